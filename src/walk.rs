//! The record of an algorithm's way through a tree. Nothing in it is replayed: whatever a step
//! shows is looked up.

use serde::{Deserialize, Serialize};

use crate::Finding;
use crate::tree::{NodeId, Tree};

/// One thing that an algorithm does.
#[derive(Debug, PartialEq, Eq)]
pub struct StepKind {
    /// Its name in links, which never changes.
    pub key: &'static str,
    /// Which of the algorithm's plain lines it carries out.
    pub line: Option<usize>,
}

/// One idea, told in one sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// Where the walk stands. A step about all the children of a node stands on that node.
    pub node: NodeId,
    pub kind: &'static StepKind,
}

/// A step named so that it outlives edits and releases, as its number would not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepName {
    pub node: NodeId,
    pub kind: String,
}

/// The numbers of the steps that matter to one node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Visit {
    /// The walk arrives.
    pub reached: u32,
    /// Its children get their values.
    pub measured: u32,
    /// Its children take their final order.
    pub sorted: u32,
    /// The walk has finished with it and all below it.
    pub left: u32,
}

/// The steps, and the tree that they walk.
#[derive(Debug)]
pub struct Walk {
    /// Never empty. The last step shows every value.
    pub steps: Vec<Step>,
    /// Who is compared with whom, before sorting. A node may hang higher here than in the table.
    pub unsorted: Tree,
    /// The same tree in the order of the walk.
    pub sorted: Tree,
    pub(crate) visits: Vec<Visit>,
}

impl StepKind {
    pub(crate) const fn on_line(key: &'static str, line: usize) -> Self {
        Self {
            key,
            line: Some(line),
        }
    }
}

impl Visit {
    /// The visit of a node that has no children to look at.
    pub(crate) fn childless(reached: u32, left: u32) -> Self {
        Self {
            reached,
            measured: left,
            sorted: left,
            left,
        }
    }
}

impl Step {
    pub fn is(self, kind: &StepKind) -> bool {
        self.kind.key == kind.key
    }
}

impl Walk {
    /// The last step of every walk.
    pub const FINISH: StepKind = StepKind {
        key: "finish",
        line: None,
    };

    /// Adds a step, and returns its number.
    pub(crate) fn record(&mut self, node: NodeId, kind: &'static StepKind) -> u32 {
        self.steps.push(Step { node, kind });
        self.last_step() as u32
    }

    pub fn last_step(&self) -> usize {
        self.steps.len() - 1
    }

    pub fn visit(&self, node: NodeId) -> Visit {
        self.visits[node.index()]
    }

    /// The tree that has the children of `parent` in the order they are in at `step`.
    pub fn order_at(&self, parent: NodeId, step: usize) -> &Tree {
        if step < self.visit(parent).sorted as usize {
            &self.unsorted
        } else {
            &self.sorted
        }
    }

    pub fn name_of(&self, step: usize) -> StepName {
        let Step { node, kind } = self.steps[step];
        StepName {
            node,
            kind: kind.key.into(),
        }
    }

    /// The step that a person means by `first`, `last` or a number from 1.
    ///
    /// # Errors
    ///
    /// There is no such step.
    pub fn numbered(&self, typed: &str) -> Result<usize, Finding> {
        let count = self.steps.len();
        match (typed.trim(), typed.trim().parse()) {
            ("first", _) => Ok(0),
            ("last", _) => Ok(self.last_step()),
            (_, Ok(number)) if (1..=count).contains(&number) => Ok(number - 1),
            _ => Err(
                Finding::error("no-step", format!("There is no step {typed}."))
                    .with_hint(format!("Give first, last or a number from 1 to {count}.")),
            ),
        }
    }

    /// The step of that name, else the one that reaches its node. `None` if the node is gone.
    pub fn find(&self, name: &StepName) -> Option<usize> {
        let visit = self
            .sorted
            .contains(name.node)
            .then(|| self.visit(name.node))?;
        let exact = (visit.reached as usize..self.steps.len()).find(|&step| {
            self.steps[step].node == name.node && self.steps[step].kind.key == name.kind
        });
        Some(exact.unwrap_or(visit.reached as usize))
    }
}
