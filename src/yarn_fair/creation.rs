//! Which queues come to exist. A file can load and still lose some of those that it declares.

use super::keys::Policy;
use super::model::{DEFAULT, Model, ROOT};
use super::order::{EditedOrder, PLACE};
use super::tags::{TOP, TagId};
use super::written::Written;
use crate::config::{Progress, java};
use crate::{NodeId, order};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Absent,
    Leaf,
    Parent,
}

/// The state and the policy of each queue once the file is loaded.
pub async fn create(
    model: &Model,
    written: &Written,
    nodes: &[NodeId],
    progress: &Progress<'_>,
) -> (Vec<State>, Vec<Policy>) {
    let count = model.queues.id_count();
    let mut wanted = vec![Policy::Fair; count];
    for &node in nodes {
        progress.visit().await;
        wanted[node.index()] = written.policy(model, node);
    }
    let mut manager = Manager {
        model,
        default: model.queues.child(ROOT, DEFAULT),
        states: vec![State::Absent; count],
        policies: wanted.clone(),
        wanted,
    };
    manager.start();
    if does_order_tell(model, progress).await {
        for state in [State::Leaf, State::Parent] {
            for (_, _, node) in declared(model, state, progress).await {
                progress.visit().await;
                manager.clear_way(node, state);
                manager.create(node, state);
            }
        }
    } else {
        for &node in nodes {
            progress.visit().await;
            match model.blocks(node).first() {
                Some(&block) if model.declares_leaf(block) => manager.create(node, State::Leaf),
                Some(_) => manager.create(node, State::Parent),
                None => {}
            }
        }
    }
    for &node in nodes {
        if model.is_run_time(node) && model.queues.children(node).is_empty() {
            manager.create(node, State::Leaf);
        }
    }
    (manager.states, manager.policies)
}

/// The elements that declare a queue to be in `state`, each with its place in Hadoop's hash set of
/// such queues. The places decide what survives below a queue that is both leaf and parent.
async fn declared(
    model: &Model,
    state: State,

    progress: &Progress<'_>,
) -> Vec<(usize, TagId, NodeId)> {
    let (mut found, mut pending) = (Vec::new(), Vec::from_iter(model.tags.queues(TOP)));
    while let Some(block) = pending.pop() {
        progress.parsed(16).await;
        pending.extend(model.tags.queues(block));
        if model.declares_leaf(block) == (state == State::Leaf) {
            found.extend(model.tags[block].queue.map(|node| (0, block, node)));
        }
    }
    // Hadoop files a queue after those in it.
    found.reverse();
    let mut seen = vec![false; model.queues.id_count()];
    found.retain(|it| !std::mem::replace(&mut seen[it.2.index()], true));

    let size = found.len();
    for (place, block, node) in &mut found {
        progress.visit().await;
        let kept = match model
            .edited_order
            .as_ref()
            .filter(|it| model.edits >= it.edits)
        {
            Some(order) => Some(order.place(*node, state)),
            None => model.tags[*block].attribute(PLACE).parse().ok(),
        };
        *place = (kept.filter(|_| model.is_reduced))
            .unwrap_or_else(|| java::hash_place(&filed_name(model, *node), size));
    }
    order::sorted(&found, |a, b| a.0.cmp(&b.0))
}

/// The name under which Hadoop files a queue: its path, but a misspelt root starts its own.
fn filed_name(model: &Model, node: NodeId) -> String {
    let path = model.queues.path(node);
    match model
        .queues
        .ancestry(node)
        .any(|it| model.is_misspelt_root(it))
    {
        true => path["root.".len()..].into(),
        false => path,
    }
}

/// Whether some queue is both leaf and parent, so that the order could change what is created.
async fn does_order_tell(model: &Model, progress: &Progress<'_>) -> bool {
    for node in model.queues.subtree(ROOT) {
        progress.parsed(16).await;
        let (blocks, is_default) = (model.blocks(node), model.queues.name(node) == DEFAULT);
        let has = |leaf: bool| blocks.iter().any(|&it| model.declares_leaf(it) == leaf);
        if (is_default || blocks.len() > 1 && has(true)) && has(false) {
            return true;
        }
    }
    false
}

/// The place of each element in the order of creation. Empty where that makes no difference.
pub async fn telling_places(model: &Model, progress: &Progress<'_>) -> Vec<usize> {
    if !does_order_tell(model, progress).await {
        return Vec::new();
    }
    let mut places = vec![0; model.tags.count()];
    for state in [State::Leaf, State::Parent] {
        for (place, block, _) in declared(model, state, progress).await {
            places[block] = place;
        }
    }
    places
}

/// The order of creation after the edits, as a setting's value, where it makes a difference.
pub async fn edited_order(model: &Model, progress: &Progress<'_>) -> Option<String> {
    if model.edits == 0 || !does_order_tell(model, progress).await {
        return None;
    }
    let nodes = async |state| {
        let declared = declared(model, state, progress).await;
        declared.into_iter().map(|it| it.2).collect()
    };
    let lists = [nodes(State::Leaf).await, nodes(State::Parent).await];
    Some(EditedOrder::write(model.edits, lists))
}

struct Manager<'a> {
    model: &'a Model,
    default: Option<NodeId>,
    states: Vec<State>,
    /// As the file has them.
    wanted: Vec<Policy>,
    policies: Vec<Policy>,
}

impl Manager<'_> {
    /// The queues that are there before the file is read. If it gives them policies that do not
    /// go together, they stay `fair`.
    fn start(&mut self) {
        self.states[ROOT.index()] = State::Parent;
        if let Some(default) = self.model.standing_default {
            self.states[default.index()] = State::Leaf;
            if !self.wanted[ROOT.index()].allows(self.wanted[default.index()]) {
                self.policies[ROOT.index()] = Policy::Fair;
                self.policies[default.index()] = Policy::Fair;
            }
        }
    }

    /// Removes what stands in the way of `node`, unless that is root or below root.default.
    fn clear_way(&mut self, node: NodeId, state: State) {
        let queues = &self.model.queues;
        if node == ROOT || (queues.ancestry(node).skip(1)).any(|it| Some(it) == self.default) {
            return;
        }
        let obstacle = match self.states[node.index()] {
            State::Absent => {
                (queues.ancestry(node)).find(|it| self.states[it.index()] == State::Leaf)
            }
            present => (present != state).then_some(node),
        };
        for gone in obstacle.map(|it| queues.subtree(it)).unwrap_or_default() {
            self.states[gone.index()] = State::Absent;
        }
    }

    /// Creates `node` and whatever is missing above it, as far as the policies allow.
    fn create(&mut self, node: NodeId, state: State) {
        let parent = self.model.queues.parent(node);
        let Some(parent) = parent.filter(|_| self.states[node.index()] == State::Absent) else {
            return;
        };
        self.create(parent, State::Parent);
        let policy = self.wanted[node.index()];
        if self.states[parent.index()] == State::Parent
            && self.policies[parent.index()].allows(policy)
            && (state, policy) != (State::Parent, Policy::Fifo)
        {
            self.states[node.index()] = state;
            self.policies[node.index()] = policy;
        }
    }
}
