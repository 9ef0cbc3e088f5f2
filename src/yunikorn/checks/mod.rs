//! Every refusal at once, where YuniKorn stops at its first, and what it takes in silence.

mod limits;
mod live;
mod misread;
mod queues;
mod resources;
mod rules;
mod shape;
mod traps;

use super::explained::Explained;
use super::model::{Model, Place};
use super::yaml::At;
use crate::answer::{Action, Effect};
use crate::config::{Findings, Progress};
use crate::prose::{Span, Tone};
use crate::{Edit, Finding, NodeId};

pub async fn findings(tree: &Explained, progress: &Progress<'_>) -> Vec<Finding> {
    let model = &tree.model;
    let mut checker = Checker {
        tree,
        model,
        nodes: model.nodes(),
        found: Findings::default(),
        progress,
    };
    // A running scheduler has accepted its queues, and those that rules made answer to no check.
    checker.nodes.retain(|&node| !model.slot(node).is_created);
    if !tree.origin.is_live() || tree.is_edited() {
        checker.shape().await;
        checker.queues().await;
        checker.resources().await;
        checker.limits().await;
        checker.rules().await;
    }
    checker.traps().await;
    checker.live().await;
    checker.found.finish(&model.queues, |_| 0)
}

struct Checker<'a> {
    tree: &'a Explained,
    model: &'a Model,
    /// The queues in the config, each before its children.
    nodes: Vec<NodeId>,
    found: Findings,
    progress: &'a Progress<'a>,
}

impl Checker<'_> {
    /// Adds a finding about `node`, on the line of `item` or else that of the queue.
    fn report(&mut self, node: NodeId, item: At, finding: Finding) {
        let line = (self.tree.origin.line(item.span())).or_else(|| self.tree.line_of(node));
        self.found.push(match self.tree.shape.contains(node) {
            true => finding.on_line(line).about(node),
            false => finding.on_line(line),
        });
    }

    /// The queue's path, and its partition if that is not on show.
    fn name(&self, node: NodeId) -> Span {
        let path = self.model.path(node);
        if self.tree.shape.contains(node) {
            return Span::name(&path, node);
        }
        let partition = self.model.partition_name(node);
        Span::new(format!("{path} (partition {partition})"), Tone::Name)
    }
}

/// A button that puts the YAML `value` at `place`, or removes what is there if it is blank.
fn fix(label: impl Into<String>, node: NodeId, place: &Place, value: &str) -> Action {
    Action::new(label, Effect::Edit(Edit::set(node, &place.0, value)))
}

fn with_fixes(finding: Finding, fixes: impl IntoIterator<Item = Action>) -> Finding {
    fixes.into_iter().fold(finding, Finding::with_action)
}

/// What someone wrote, cut short.
fn code(text: &str) -> Span {
    const LONGEST: usize = 80;
    match text.floor_char_boundary(LONGEST) {
        0 => Span::code("\"\""),
        end if end < text.len() => Span::code(format!("{}…", &text[..end])),
        _ => Span::code(text),
    }
}
