//! The order in which Hadoop creates queues, which rests on their names. A link that replaces the
//! names carries it along: in an attribute for the file, and in a setting for the edited file.

use std::collections::HashMap;

use super::creation::State;
use crate::{NodeId, Settings};

/// The attribute that keeps the place which a queue's real name had.
pub const PLACE: &str = "hash-place";
/// The setting: the number of edits, the ids of the leaves and those of the parents, as `1;3,2;1`.
pub const SETTING: &str = "hash-order";

/// The order after a link's edits.
#[derive(Debug)]
pub struct EditedOrder {
    /// How many edits it holds from.
    pub edits: usize,
    /// Of the leaves and of the parents, by id.
    places: [HashMap<usize, usize>; 2],
}

impl EditedOrder {
    pub fn read(settings: &Settings) -> Option<Self> {
        let mut parts = settings.get(SETTING)?.split(';');
        let edits = parts.next()?.parse().ok()?;
        let places = [parts.next()?, parts.next()?].map(|list| {
            let ids = list.split(',').filter_map(|id| id.parse().ok());
            ids.zip(0..).collect()
        });
        Some(Self { edits, places })
    }

    pub fn write(edits: usize, lists: [Vec<NodeId>; 2]) -> String {
        let [leaves, parents] = lists
            .map(|list| Vec::from_iter(list.iter().map(|node| node.index().to_string())).join(","));
        format!("{edits};{leaves};{parents}")
    }

    /// A queue that came later comes last.
    pub fn place(&self, node: NodeId, state: State) -> usize {
        let places = &self.places[usize::from(state == State::Parent)];
        places.get(&node.index()).copied().unwrap_or(usize::MAX)
    }
}
