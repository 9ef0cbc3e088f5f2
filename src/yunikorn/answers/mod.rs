//! The questions that people ask of a YuniKorn tree.

mod changes;
mod queue;
mod turns;

use super::explained::Explained;
use crate::answer::{Part, Question, Topic};
use crate::config::changes::TITLE;
use crate::pace::Pace;
use crate::prose::Prose;
use crate::{NodeId, prose};

/// The most rows of a table.
const MOST_ROWS: usize = 12;

fn subjects(tree: &Explained, question: &Question) -> (Option<NodeId>, Option<NodeId>) {
    let [node, other] =
        [question.node, question.other].map(|node| node.filter(|&node| tree.shape.contains(node)));
    (node, other.filter(|_| other != node))
}

pub fn topics(tree: &Explained, question: &Question) -> Vec<Topic> {
    let mut topics = Vec::new();
    let mut add = |key, open, title: Prose| topics.push(Topic { key, title, open });
    if tree.is_edited() {
        add("changes", true, TITLE.into());
    }
    match subjects(tree, question) {
        (Some(node), Some(other)) => {
            add(
                "ahead",
                true,
                prose!(
                    "Who goes first, {} or {}?",
                    tree.name(node),
                    tree.name(other)
                ),
            );
        }
        (Some(node), None) => {
            let name = tree.name(node);
            if tree[node].pending.is_positive() && tree.shape.parent(node).is_some() {
                add("waiting", true, prose!("Why are pods waiting in {}?", name));
            }
            add("room", true, prose!("How much can {} use?", name));
            if tree
                .shape
                .ancestry(node)
                .any(|above| tree.has_limits(above))
            {
                add(
                    "limits",
                    false,
                    prose!("How much can one user have in {}?", name),
                );
            }
            if tree.model.is_parent(node) {
                add(
                    "template",
                    false,
                    prose!("What does a queue that a rule creates in {} get?", name),
                );
            }
        }
        (None, _) => {
            add("next", tree.is_contended(), "Who goes next?".into());
        }
    }
    topics
}

pub async fn answer(
    tree: &Explained,
    topic: &str,
    question: &Question,
    pace: &dyn Pace,
) -> Vec<Part> {
    match (topic, subjects(tree, question)) {
        ("changes", _) => changes::answer(tree, pace).await,

        ("next", _) => turns::next(tree),
        ("ahead", (Some(node), Some(other))) => turns::ahead(tree, node, other),
        ("waiting", (Some(node), _)) => turns::waiting(tree, node),
        ("room", (Some(node), _)) => queue::room(tree, node),
        ("limits", (Some(node), _)) => queue::limits(tree, node, &question.inputs),
        ("template", (Some(node), _)) => queue::template(tree, node),
        _ => Vec::new(),
    }
}

fn paragraphs(all: impl IntoIterator<Item = Prose>) -> Vec<Part> {
    all.into_iter().map(Part::Paragraph).collect()
}

/// The first rows under their headings, and how many are left out.
fn table(headings: &[&str], rows: impl ExactSizeIterator<Item = Vec<Prose>>) -> Vec<Part> {
    let left_out = rows.len().saturating_sub(MOST_ROWS);
    let headings = headings.iter().map(|&heading| heading.into()).collect();
    let mut parts = vec![Part::Table(
        [headings].into_iter().chain(rows.take(MOST_ROWS)).collect(),
    )];
    parts.extend(
        (left_out > 0).then(|| Part::Paragraph(prose!("That leaves out {} more.", left_out))),
    );
    parts
}
