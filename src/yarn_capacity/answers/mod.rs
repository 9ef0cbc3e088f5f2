//! The questions that people ask of a queue, and of the whole file.

mod causes;
mod changes;
mod differences;
mod one_user;
mod waiting;

use super::columns::Measure;
use super::edits::CREATE;
use super::evaluation::Evaluation;
use super::explained::Explained;
use super::load::Kind;
use super::load::faults::fix;
use super::{edits, words};
use crate::answer::{Part, Question, Topic};
use crate::config::Progress;
use crate::config::changes::TITLE;
use crate::pace::Pace;

use crate::prose::Prose;
use crate::settings::Field;
use crate::{Edit, NodeId, prose};

/// The input that names a queue to create.
pub const NEW_QUEUE: &str = "new_queue";

pub fn topics(explained: &Explained, question: &Question) -> Vec<Topic> {
    let now = &explained.now;
    let mut topics = Vec::new();
    let mut offer = |key, open, title: Prose| topics.push(Topic { key, title, open });
    if explained.is_edited() {
        offer("changes", true, TITLE.into());
    }
    let (node, other) = subjects(now, question);
    if let Some(node) = node {
        let name = now.name(node);
        if let Some(other) = other {
            offer(
                "compare",
                true,
                prose!("How do {} and {} compare?", name, now.name(other)),
            );
        }
        offer(
            "why",
            other.is_none(),
            prose!("What does {} get, and why?", name),
        );
        if now[node].kind == Kind::Leaf {
            offer(
                "accepted",
                false,
                prose!("Why is my job in {} stuck in ACCEPTED?", name),
            );
            offer(
                "one-user",
                false,
                prose!("Why can one user not fill {}?", name),
            );
        }
        if now[node].is_flexible || now[node].kind == Kind::Managed {
            offer(
                "create",
                false,
                prose!("What does a new queue under {} get?", name),
            );
        }
    }
    if node.is_none_or(|node| node == now.tree.root()) {
        if node.is_none() {
            offer("overview", true, "How is the cluster divided?".into());
        }
        offer(
            "convert",
            false,
            "Can I write it in percentages, weights or amounts?".into(),
        );
    }
    topics
}

fn subjects(now: &Evaluation, question: &Question) -> (Option<NodeId>, Option<NodeId>) {
    let node = question.node.filter(|&node| now.tree.contains(node));
    (
        node,
        question
            .other
            .filter(|&other| now.tree.contains(other) && Some(other) != node),
    )
}

pub async fn answer(
    explained: &Explained,
    topic: &str,
    question: &Question,
    pace: &dyn Pace,
) -> Vec<Part> {
    let progress = |visits| explained.progress(visits, pace);
    let now = &explained.now;
    let (node, other) = subjects(now, question);
    let (mut parts, rests_on) = match (topic, node, other) {
        ("overview", ..) => (why(now, now.tree.root()), Measure::Min),
        ("convert", ..) => return changes::conversions(explained, &progress(50)).await,
        ("changes", ..) => (
            changes::of_edits(explained, &progress(2)).await,
            Measure::Min,
        ),
        ("compare", Some(node), Some(other)) => (compare(now, node, other), Measure::Min),
        ("why", Some(node), _) => (why(now, node), Measure::Min),
        ("accepted", Some(node), _) => (
            waiting::accepted(now, node, &question.inputs, &progress(5)).await,
            Measure::Masters,
        ),
        ("one-user", Some(node), _) => (one_user::answer(now, node), Measure::User),
        ("create", Some(node), _) => (
            create(explained, node, question, &progress(8)).await,
            Measure::Min,
        ),
        _ => return Vec::new(),
    };
    let doubt = explained.doubt(node.unwrap_or(now.tree.root()), rests_on);
    parts.extend(doubt.map(|doubt| Part::Paragraph(doubt.into())));
    parts
}

fn why(now: &Evaluation, node: NodeId) -> Vec<Part> {
    if let Some(refusal) = now.unreadable(node) {
        return vec![Part::Paragraph(refusal)];
    }
    let opening = now.closure(node).into_iter().chain([now.guarantee(node)]);
    let mut parts: Vec<Part> = opening.map(Part::Paragraph).collect();
    if node != now.tree.root() {
        parts.push(Part::Paragraph(now.ceiling(node)));
        let mut path: Vec<NodeId> = now.tree.ancestry(node).collect();
        path.reverse();
        let measures = [
            Measure::Capacity,
            Measure::Absolute,
            Measure::Maximum,
            Measure::AbsoluteMax,
        ];
        let headings =
            ["Queue", "Of its parent", "Guarantee", "Maximum", "Ceiling"].map(Prose::from);
        let row = |&node: &NodeId| {
            [prose!("{}", now.name(node))]
                .into_iter()
                .chain(measures.map(|measure| prose!("{}", now.told(node, measure))))
                .collect()
        };
        parts.push(Part::Table(
            [headings.into()]
                .into_iter()
                .chain(path[1..].iter().map(row))
                .collect(),
        ));
    }
    parts.push(Part::Paragraph(if now[node].kind == Kind::Leaf {
        now.users(node)
    } else {
        now.division(node)
    }));
    parts
}

fn compare(now: &Evaluation, node: NodeId, other: NodeId) -> Vec<Part> {
    let is_behind = now.figures(node).min.memory() < now.figures(other).min.memory();
    let (more, less) = if is_behind {
        (other, node)
    } else {
        (node, other)
    };
    let memory = |node| {
        words::linked(
            node,
            Measure::Min,
            words::megabytes(now.figures(node).min.memory()),
        )
    };
    let opening = match now.figures(more).min.memory() == now.figures(less).min.memory() {
        true => prose!(
            "{} and {} are each guaranteed {}.",
            now.name(more),
            now.name(less),
            memory(more)
        ),
        false => prose!(
            "{} is guaranteed {}, and {} only {}.",
            now.name(more),
            memory(more),
            now.name(less),
            memory(less)
        ),
    };
    let mut parts = vec![Part::Paragraph(opening)];
    // The two queues on their paths that are siblings.
    let branch = |node, other| {
        now.tree
            .ancestry(node)
            .take_while(|above| now.tree.ancestry(other).all(|each| each != *above))
            .last()
    };
    if let Some((a, b)) = branch(more, less)
        .zip(branch(less, more))
        .filter(|&pair| pair != (more, less))
    {
        let [first, second] = [a, b].map(|node| {
            prose!(
                "{} has {}",
                now.name(node),
                now.told(node, Measure::Capacity)
            )
        });
        parts.push(Part::Paragraph(prose!(
            "Their paths part where {} and {}.",
            first,
            second
        )));
    }
    let headings = vec![
        Prose::default(),
        prose!("{}", now.name(node)),
        prose!("{}", now.name(other)),
    ];
    let measures = Measure::ALL.into_iter().filter(|&measure| {
        [node, other]
            .iter()
            .any(|&each| !now.text(each, measure).is_empty())
    });
    let rows = measures.map(|measure| {
        vec![
            measure.column().name.into(),
            prose!("{}", now.told(node, measure)),
            prose!("{}", now.told(other, measure)),
        ]
    });
    parts.push(Part::Table([headings].into_iter().chain(rows).collect()));
    parts
}

async fn create(
    explained: &Explained,
    parent: NodeId,
    question: &Question,
    progress: &Progress<'_>,
) -> Vec<Part> {
    let now = &explained.now;
    let default = format!("new{}", now.tree.children(parent).len() + 1);
    let name = question.inputs.get(NEW_QUEUE).unwrap_or(&default);
    let edit = Edit::set(parent, CREATE, name);
    let mut parts = match edits::after(&explained.origin.first, now, &[edit], progress).await {
        Err(refusal) => vec![Part::Paragraph(refusal.message.clone())],
        Ok(then) => {
            let node = NodeId(then.tree.id_count() as u32 - 1);
            // The new queue is not in the tree, so nothing may lead to it.
            let plain = |prose: Prose| Part::Paragraph(prose.unlinked());
            match then.faults.iter().find(|fault| fault.node == Some(node)) {
                Some(fault) => vec![plain(fault.message.clone())],
                None => vec![
                    plain(
                        then.guarantee(node)
                            .then(then.ceiling(node))
                            .then(then.users(node)),
                    ),
                    Part::Actions(vec![fix("Show it in the tree", Some(parent), CREATE, name)]),
                ],
            }
        }
    };
    parts.push(Part::Fields(vec![Field {
        key: NEW_QUEUE,
        label: "Its name",
        default,
        choices: Vec::new(),
    }]));
    parts
}
