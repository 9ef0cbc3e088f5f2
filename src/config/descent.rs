//! The steps of an algorithm that goes down a tree of queues, depth first.

use super::Progress;
use crate::NodeId;
use crate::tree::Tree;
use crate::walk::{StepKind, Visit, Walk};

/// What happens at one queue.
#[derive(Default)]
pub struct Stop {
    /// Steps about the queue itself. There must be at least one.
    pub own: Vec<&'static StepKind>,
    /// Steps about all its children, before the first is visited.
    pub dividing: Vec<&'static StepKind>,
    /// Steps after the last child.
    pub leaving: Vec<&'static StepKind>,
}

/// Walks `tree` with the steps that `stop` gives for each queue, and ends on [`Walk::FINISH`].
pub async fn walk(tree: &Tree, stop: &dyn Fn(NodeId) -> Stop, progress: &Progress<'_>) -> Walk {
    let mut walk = Walk {
        steps: Vec::new(),
        unsorted: tree.clone(),
        sorted: tree.clone(),
        visits: vec![Visit::default(); tree.id_count()],
    };
    let mut open: Vec<(NodeId, Vec<&StepKind>)> = Vec::new();
    for &node in tree.rows() {
        progress.visit().await;
        let steps = stop(node);
        let reached = walk.steps.len() as u32;
        for kind in steps.own.into_iter().chain(steps.dividing) {
            walk.record(node, kind);
        }
        walk.visits[node.index()] = Visit::childless(reached, walk.last_step() as u32);
        open.push((node, steps.leaving));
        let end = tree.span(node).start + 1;
        while let Some((node, leaving)) = open.pop_if(|last| tree.span(last.0).end == end) {
            for kind in leaving {
                walk.record(node, kind);
            }
            walk.visits[node.index()].left = walk.last_step() as u32;
        }
    }
    walk.visits[tree.root().index()].left = walk.record(tree.root(), &Walk::FINISH);
    walk
}
