//! The steps of an algorithm that goes down a tree of queues, depth first.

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
pub fn walk(tree: &Tree, stop: &dyn Fn(NodeId) -> Stop) -> Walk {
    let mut walk = Walk {
        steps: Vec::new(),
        unsorted: tree.clone(),
        sorted: tree.clone(),
        visits: vec![Visit::default(); tree.id_count()],
    };
    visit(&mut walk, tree, tree.root(), stop);
    walk.visits[tree.root().index()].left = walk.record(tree.root(), &Walk::FINISH);
    walk
}

fn visit(walk: &mut Walk, tree: &Tree, node: NodeId, stop: &dyn Fn(NodeId) -> Stop) {
    let steps = stop(node);
    let reached = walk.steps.len() as u32;
    for kind in steps.own.into_iter().chain(steps.dividing) {
        walk.record(node, kind);
    }
    let measured = walk.last_step() as u32;
    for &child in tree.children(node) {
        visit(walk, tree, child, stop);
    }
    for kind in steps.leaving {
        walk.record(node, kind);
    }
    walk.visits[node.index()] = Visit {
        reached,
        measured,
        sorted: measured,
        left: walk.last_step() as u32,
    };
}
