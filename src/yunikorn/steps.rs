//! The steps: once through the tree for limits and usage, and again for headroom and turns.

use super::columns::Measure;
use super::explained::Explained;
use crate::NodeId;
use crate::config::Progress;
use crate::config::descent::{self, Stop};
use crate::walk::{StepKind, Walk};

pub const START: StepKind = StepKind::on_line("start", 0);
pub const LIMIT: StepKind = StepKind::on_line("limit", 1);
pub const ADD: StepKind = StepKind::on_line("add", 2);
pub const ROOM: StepKind = StepKind::on_line("room", 3);
pub const COMPARE: StepKind = StepKind::on_line("compare", 4);
pub const OFFER: StepKind = StepKind::on_line("offer", 5);

pub struct Steps {
    pub walk: Walk,
    moments: Vec<Moments>,
}

/// When a queue's values of the second pass show.
#[derive(Clone, Copy, Default)]
struct Moments {
    room: u32,
    compared: u32,
    offered: u32,
}

impl Steps {
    pub async fn record(tree: &Explained, progress: &Progress<'_>) -> Self {
        let root = tree.origin.root;
        let is_loaded =
            |node: NodeId| !tree[node].allocated.is_empty() || !tree[node].pending.is_empty();
        let walk = descent::walk(
            &tree.shape,
            &|node| Stop {
                own: vec![if node == root { &START } else { &LIMIT }],
                leaving: Vec::from_iter(
                    (is_loaded(node) && !tree.shape.children(node).is_empty()).then_some(&ADD),
                ),
                ..Stop::default()
            },
            progress,
        )
        .await;
        let moments = walk.visits.iter().map(|visit| Moments {
            room: visit.reached,
            compared: visit.reached,
            offered: visit.reached,
        });
        let mut steps = Self {
            moments: moments.collect(),
            walk,
        };
        if is_loaded(root) {
            steps.walk.steps.pop();
            let mut pending = vec![(root, 0)];
            while let Some((node, compared)) = pending.pop() {
                progress.visit().await;
                let comparing = steps.revisit(tree, node, compared);
                let children = steps.walk.sorted.children(node).iter();
                pending.extend(children.rev().map(|&child| (child, comparing)));
            }
            steps.walk.visits[root.index()].left = steps.walk.record(root, &Walk::FINISH);
        }
        steps
    }

    /// `compared` is the step at which `node` was compared with its siblings. Returns the step at
    /// which its children are.
    fn revisit(&mut self, tree: &Explained, node: NodeId, compared: u32) -> u32 {
        let (own, walk) = (&tree[node], &mut self.walk);
        // A queue with no max simply has its parent's headroom.
        let room = match tree.shape.parent(node) {
            Some(parent) if own.max.is_empty() => self.moments[parent.index()].room,
            _ => walk.record(node, &ROOM),
        };
        let offered = tree.turn(node).map_or(room, |_| walk.record(node, &OFFER));
        self.moments[node.index()] = Moments {
            room,
            compared: compared.max(walk.visit(node).reached),
            offered,
        };
        let idle =
            (tree.shape.children(node).iter()).filter(|&&child| tree[child].standing.is_none());
        let order: Vec<NodeId> = own.line.iter().chain(idle).copied().collect();
        let comparing = match own.line[..] {
            [] => room,
            _ => walk.record(node, &COMPARE),
        };
        walk.visits[node.index()].sorted = comparing;
        walk.sorted.reorder(node, order.iter().copied());
        comparing
    }
}

impl Explained {
    pub(super) fn revealed(&self, node: NodeId, measure: Measure) -> usize {
        let Steps { walk, moments } = self.steps();
        let (visit, moments) = (walk.visit(node), moments[node.index()]);
        // The root's visit lasts to the end, but its sum is ready before its headroom.
        let summed = match self.shape.parent(node) {
            Some(_) => visit.left,
            None => moments.room.saturating_sub(1),
        };
        let is_leaf = self.shape.children(node).is_empty();
        (match measure {
            Measure::Guaranteed | Measure::Max | Measure::MaxApplications => 0,
            Measure::Allocated | Measure::Pending if is_leaf => 0,
            Measure::Allocated | Measure::Pending | Measure::Used | Measure::UsageBar => summed,
            Measure::Headroom => moments.room,
            Measure::Ratio | Measure::Priority | Measure::Place => moments.compared,
            Measure::Turn => moments.offered,
            _ => visit.reached,
        }) as usize
    }
}
