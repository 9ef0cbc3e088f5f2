//! What Hadoop refuses, and what it loads and then ignores.

mod elements;
mod placement;
mod queues;
mod structure;
mod values;

use super::explained::Explained;
use super::tags::{TagId, Tags};
use crate::answer::{Action, Effect};
use crate::config::{Findings, Progress};
use crate::{Edit, Explanation, Finding, NodeId};

pub struct Review {
    /// The most severe first, then those about edited queues, then by line.
    pub findings: Vec<Finding>,
    /// The elements that the findings rest on.
    pub cited: Vec<TagId>,
}

struct Reviewer<'a> {
    tree: &'a Explained,
    tags: &'a Tags,
    findings: Findings,
    cited: Vec<TagId>,
}

impl Review {
    pub async fn of(tree: &Explained, progress: &Progress<'_>) -> Self {
        let mut reviewer = Reviewer {
            tree,
            tags: &tree.model.tags,
            findings: Findings::default(),
            cited: Vec::new(),
        };
        reviewer.check_document();
        reviewer.check_file_elements();
        reviewer.check_placement();
        for &node in &tree.nodes {
            progress.visit().await;
            reviewer.check_blocks(node);
            reviewer.check_queue_elements(node);
            reviewer.check_queue(node);
        }
        reviewer.check_access();
        reviewer.check_assumptions();

        let rank = |finding: &Finding| finding.line.unwrap_or(u32::MAX);
        Self {
            findings: reviewer.findings.finish(&tree.model.queues, rank),
            cited: reviewer.cited,
        }
    }
}

impl Reviewer<'_> {
    /// Adds a finding on the line of `tag`, about the queue that the element is or is in.
    fn at(&mut self, tag: TagId, finding: Finding) {
        let mut around = std::iter::successors(Some(tag), |&it| self.tags[it].parent);
        let line = around.clone().find_map(|it| self.tree.line_of(it));
        let finding = match around.find_map(|it| self.tags[it].queue) {
            Some(node) => finding.about(node),
            None => finding,
        };
        self.cited.push(tag);
        self.findings.push(finding.on_line(line));
    }

    /// Adds a finding about `node`, on the line of `tag` if there is one.
    fn about(&mut self, node: NodeId, tag: Option<TagId>, finding: Finding) {
        let line = tag.and_then(|tag| self.tree.line_of(tag));
        let finding = finding.about(node).on_line(line.or(self.tree.line(node)));
        self.findings.push(finding);
    }
}

/// A button that sets `field` of `node`.
pub fn fix(label: impl Into<String>, node: NodeId, field: &str, value: &str) -> Action {
    Action::new(label, Effect::Edit(Edit::set(node, field, value)))
}
