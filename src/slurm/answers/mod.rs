//! Answers to what people ask of their FairShare, in words that can go into a ticket.

mod account;
mod ahead;
mod algorithms;
mod changes;
mod commands;
mod excerpt;
mod forecast;
mod move_up;
mod priority;
mod standing;
pub(super) mod why;

use super::columns::Measure;
use super::explained::Explained;
use crate::answer::{Action, Effect, Part, Question, Topic};
use crate::explanation::Excerpt;
use crate::pace::{self, Pace, Work};
use crate::prose::Prose;
use crate::walk::{StepKind, StepName};
use crate::{Explanation, Finding, NodeId, Settings, lazy, prose};

/// Up to this many rows, an answer that takes dozens of passes is still given unasked.
const SMALL_TREE: usize = 2000;

/// Whom a question is about, as far as they are in the tree.
struct Subject {
    user: Option<NodeId>,
    account: Option<NodeId>,
    other: Option<NodeId>,
}

impl Subject {
    fn of(tree: &Explained, question: &Question) -> Self {
        let cluster = &tree.cluster;
        let present = |node: Option<NodeId>| node.filter(|&node| cluster.tree.contains(node));
        let (node, other) = (
            present(question.node).or_else(|| tree.focus()),
            present(question.other),
        );
        let user = node.filter(|&node| cluster[node].is_user());
        Self {
            user,
            account: match node {
                Some(node) => {
                    Some(node).filter(|&node| cluster[node].is_account() && node != cluster.root())
                }
                None => account::of_partial_paste(tree),
            },
            other: other.filter(|&other| {
                cluster[other].is_user() && user.is_some_and(|user| user != other)
            }),
        }
    }
}

pub fn topics(tree: &Explained, question: &Question) -> Vec<Topic> {
    let (subject, cluster) = (Subject::of(tree, question), &tree.cluster);
    let mut topics = Vec::new();
    let mut add = |key, open, title: Prose| topics.push(Topic { key, title, open });
    let has_jobs = !cluster.listing.jobs.is_empty();
    if let Some(user) = subject.user {
        let name = tree.name(user);
        if let Some(other) = subject.other {
            add("ahead", true, ahead::title(tree, user, other));
        }
        add("why", true, why::title(tree, user));
        let is_quick = cluster.method.is_fair_tree() || cluster.associations.count() <= SMALL_TREE;
        add("move-up", is_quick, prose!("What would move {} up?", name));
        if tree.number(user, Measure::FairShare).is_some() {
            add(
                "good",
                false,
                prose!("Is {} good?", tree.short(user, Measure::FairShare).text),
            );
        }
        add(
            "labmates",
            false,
            prose!("Do other people’s jobs count against {}?", name),
        );
        add("forecast", false, prose!("What would a job cost {}?", name));
    }
    if let Some(account) = subject.account {
        add("account", true, account::title(tree, account));
    }
    if subject.user.is_some() || has_jobs {
        add(
            "priority",
            has_jobs,
            "Is FairShare why the job waits?".into(),
        );
    }
    if !tree.changes.is_empty() {
        add("changes", true, "Who gains and who loses?".into());
        add(
            "commands",
            false,
            "How is this change made in Slurm?".into(),
        );
    }
    if cluster.users().next().is_some() {
        add(
            "algorithms",
            false,
            "What would the other algorithms give?".into(),
        );
    }
    topics
}

pub fn answer<'a>(
    tree: &'a Explained,
    topic: &'a str,
    question: &'a Question,
    pace: &'a dyn Pace,
) -> Work<'a, Vec<Part>> {
    let subject = Subject::of(tree, question);
    pace::done(match (topic, subject.user) {
        ("why", Some(user)) => why::answer(tree, user),
        _ => match lazy!(more, Answerer, |tree, topic, subject, inputs, pace| {
            Box::pin(further_answer(tree, topic, subject, inputs, pace))
        }) {
            Ok(answer) => return answer(tree, topic, subject, &question.inputs, pace),
            Err(absent) => vec![Part::Paragraph(absent.to_string().into())],
        },
    })
}

type Answerer =
    for<'a> fn(&'a Explained, &'a str, Subject, &'a Settings, &'a dyn Pace) -> Work<'a, Vec<Part>>;

/// The answers that a first look at a tree does not show.
async fn further_answer(
    tree: &Explained,
    topic: &str,
    subject: Subject,
    inputs: &Settings,
    pace: &dyn Pace,
) -> Vec<Part> {
    let Subject {
        user,
        account,
        other,
    } = subject;
    match (topic, user, other, account) {
        ("ahead", Some(user), Some(other), _) => ahead::answer(tree, user, other),
        ("move-up", Some(user), ..) => move_up::answer(tree, user, other, pace).await,
        ("good", Some(user), ..) => standing::is_it_good(tree, user),
        ("labmates", Some(user), ..) => standing::labmates(tree, user, pace).await,
        ("forecast", Some(user), ..) => forecast::answer(tree, user, inputs, pace).await,
        ("account", .., Some(account)) => account::answer(tree, account),
        ("priority", ..) => priority::answer(tree, user, inputs),
        ("changes", ..) => changes::answer(tree, inputs, pace).await,
        ("commands", ..) => commands::answer(tree, inputs),
        ("algorithms", ..) => algorithms::answer(tree, user, pace).await,
        _ => Vec::new(),
    }
}

pub fn excerpt(tree: &Explained, question: &Question) -> Result<Option<Excerpt>, Finding> {
    let Subject { user, other, .. } = Subject::of(tree, question);
    let user = user.filter(|_| excerpt::is_possible(tree));
    user.map(|user| excerpt::of(tree, user, other)).transpose()
}

fn paragraphs(texts: impl IntoIterator<Item = Option<Prose>>) -> Vec<Part> {
    texts.into_iter().flatten().map(Part::Paragraph).collect()
}

fn headings(texts: &[&str]) -> Vec<Prose> {
    texts.iter().map(|&text| text.into()).collect()
}

fn seek(label: &str, node: NodeId, kind: &StepKind) -> Action {
    let kind = kind.key.into();
    Action::new(label, Effect::Seek(StepName { node, kind }))
}
