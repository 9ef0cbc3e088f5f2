//! What the file says for each queue, and where a queue that it says nothing for gets its value.

use std::num::NonZeroU32;

use super::keys::{Key, Parsed, Policy};
use super::model::{Model, ROOT};
use super::sizes::{Fault, Size};
use super::tags::{TOP, Tag, TagId};
use crate::NodeId;
use crate::config::Progress;

/// The element that counts for each setting. It is never the top one.
#[derive(Clone, Copy, Default)]
struct Slots([Option<NonZeroU32>; Key::ALL.len()]);

impl Slots {
    fn get(&self, key: Key) -> Option<TagId> {
        self.0[key as usize].map(|tag| tag.get() as TagId)
    }

    fn set(&mut self, key: Key, tag: TagId) {
        self.0[key as usize] = NonZeroU32::new(tag as u32);
    }
}

pub struct Written {
    /// For each element that holds a setting.
    pub values: Vec<Option<Result<Parsed, Fault>>>,
    /// The element that counts for each setting of each queue.
    own: Vec<Slots>,
    defaults: Slots,
    /// Whether the queue's settings never reach it.
    lost: Vec<bool>,
}

/// Where a queue's value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    Own(TagId),
    /// The same setting of that queue above.
    Above(NodeId, TagId),
    /// The maxChildResources of its parent.
    ChildMax(NodeId, TagId),
    /// The default for the whole file.
    File(TagId),
    BuiltIn,
}

impl Provenance {
    pub fn tag(self) -> Option<TagId> {
        match self {
            Self::Own(tag) | Self::Above(_, tag) | Self::ChildMax(_, tag) | Self::File(tag) => {
                Some(tag)
            }
            Self::BuiltIn => None,
        }
    }
}

/// The value of an element. One without text is refused whatever it is for.
pub fn read(key: Key, tag: &Tag, resources: &[String]) -> Result<Parsed, Fault> {
    match tag.text {
        Some(_) => key.read(tag.value(), resources),
        None => Err(Fault::Empty),
    }
}

impl Written {
    pub async fn new(
        model: &Model,
        nodes: &[NodeId],
        resources: &[String],
        progress: &Progress<'_>,
    ) -> Self {
        let (tags, count) = (&model.tags, model.queues.id_count());
        let mut values = vec![None; tags.count()];
        let mut defaults = Slots::default();
        for tag in tags.children(TOP).filter(|&tag| tags[tag].queue.is_none()) {
            let Some(key) = Key::in_file(&tags[tag].name) else {
                continue;
            };
            values[tag] = Some(read(key, &tags[tag], resources));
            // The timeout's old name loses to its new one, wherever they stand.
            let is_old = |tag: TagId| Key::in_queue(&tags[tag].name).is_some();
            if !is_old(tag) || defaults.get(key).is_none_or(is_old) {
                defaults.set(key, tag);
            }
        }
        let (mut own, mut lost) = (vec![Slots::default(); count], vec![false; count]);
        for &node in nodes {
            progress.visit().await;
            let parent = model.queues.parent(node).unwrap_or(ROOT);
            lost[node.index()] = lost[parent.index()] || model.is_misspelt_root(node);
            for tag in model.contents(node) {
                let Some(key) = Key::in_queue(&tags[tag].name) else {
                    continue;
                };
                values[tag] = Some(read(key, &tags[tag], resources));
                // Once preemption is forbidden, a later element does not allow it again.
                let slots = &mut own[node.index()];
                if slots
                    .get(key)
                    .is_none_or(|earlier| values[earlier] != Some(Ok(Parsed::Flag(false))))
                {
                    slots.set(key, tag);
                }
            }
        }
        Self {
            values,
            own,
            defaults,
            lost,
        }
    }

    /// The element that counts for `key` in `node`, whether or not it has any effect.
    pub fn in_queue(&self, node: NodeId, key: Key) -> Option<TagId> {
        self.own[node.index()].get(key)
    }

    pub fn in_file(&self, key: Key) -> Option<TagId> {
        self.defaults.get(key)
    }

    pub fn is_lost(&self, node: NodeId) -> bool {
        self.lost[node.index()]
    }

    pub fn parsed(&self, tag: TagId) -> Option<&Parsed> {
        self.values[tag].as_ref()?.as_ref().ok()
    }

    /// As [`Self::in_queue`], if it reaches the queue. A refused value counts as none.
    pub fn effective(&self, node: NodeId, key: Key) -> Option<TagId> {
        let tag = self.in_queue(node, key).filter(|_| !self.is_lost(node))?;
        let has_no_effect = match self.parsed(tag)? {
            Parsed::Size(Size::Parts(_)) => key == Key::Min || key == Key::MaxContainer,
            Parsed::Flag(allowed) => *allowed,
            _ => false,
        };
        (!has_no_effect).then_some(tag)
    }

    pub fn provenance(&self, model: &Model, node: NodeId, key: Key) -> Provenance {
        if let Some(tag) = self.effective(node, key) {
            return Provenance::Own(tag);
        }
        let mut above = model.queues.ancestry(node).skip(1);
        let from_above = if key.is_inherited() {
            above.find_map(|it| Some(Provenance::Above(it, self.effective(it, key)?)))
        } else if key == Key::Max && !model.is_declared(node) {
            (above.next())
                .and_then(|it| Some(Provenance::ChildMax(it, self.effective(it, Key::MaxChild)?)))
        } else {
            None
        };
        let is_usable = |&tag: &TagId| {
            (self.parsed(tag)).is_some_and(|value| *value != Parsed::Policy(Policy::Fifo))
        };
        let from_file = self.in_file(key).filter(is_usable).map(Provenance::File);
        from_above.or(from_file).unwrap_or(Provenance::BuiltIn)
    }

    /// `None` where Hadoop's own default holds.
    pub fn value(&self, model: &Model, node: NodeId, key: Key) -> Option<&Parsed> {
        self.parsed(self.provenance(model, node, key).tag()?)
    }

    pub fn policy(&self, model: &Model, node: NodeId) -> Policy {
        match self.value(model, node, Key::Policy) {
            Some(&Parsed::Policy(policy)) => policy,
            _ => Policy::Fair,
        }
    }
}
