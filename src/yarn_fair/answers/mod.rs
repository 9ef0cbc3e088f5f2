//! What people ask of a queue, and the answers.

mod changes;
mod created;
mod waiting;

use crate::answer::{Action, Effect, Part, Question, Topic};
use crate::cell::Known;
use crate::config::Progress;
use crate::config::changes::TITLE;
use crate::finding::Severity;
use crate::pace::Pace;
use crate::prose::{Prose, counted};
use crate::walk::StepName;
use crate::yarn_fair::columns::Measure;
use crate::yarn_fair::creation::State;
use crate::yarn_fair::explained::Explained;
use crate::yarn_fair::fields::field;
use crate::yarn_fair::findings::fix;
use crate::yarn_fair::keys::Key;
use crate::yarn_fair::model::ROOT;
use crate::yarn_fair::options::Share;
use crate::yarn_fair::story::TAKE;
use crate::{NodeId, prose};

const OVERVIEW: &str = "overview";
const WHY: &str = "why";
const AHEAD: &str = "ahead";
const WAITING: &str = "waiting";
const CREATED: &str = "created";
const CHANGES: &str = "changes";

const MOST_ROWS: usize = 30;

impl Explained {
    pub fn topics_for(&self, question: &Question) -> Vec<Topic> {
        let mut topics = Vec::new();
        let mut add = |key, open, title: Prose| topics.push(Topic { key, title, open });
        if self.before.is_some() {
            add(CHANGES, true, TITLE.into());
        }
        let node = question.node.unwrap_or(ROOT);
        let name = self.name(node);
        match question
            .other
            .filter(|&other| other != node && question.node.is_some())
        {
            Some(other) => add(
                AHEAD,
                true,
                prose!("Why do {} and {} get what they do?", name, self.name(other)),
            ),
            None if node == ROOT => add(OVERVIEW, true, "How is the cluster divided?".into()),
            None => add(WHY, true, prose!("Why does {} get this share?", name)),
        }
        if self.state(node) == State::Leaf {
            add(
                WAITING,
                false,
                prose!("Why is my application in {} stuck in ACCEPTED?", name),
            );
        }
        if node != ROOT && !self.model.is_declared(node) && self.exists(node) {
            add(
                CREATED,
                true,
                prose!("What does {} inherit, and what not?", name),
            );
        } else if self.state(node) == State::Parent {
            add(
                CREATED,
                false,
                prose!(
                    "What would a queue get that a placement rule creates in {}?",
                    name
                ),
            );
        }
        topics
    }

    pub async fn answer_to(&self, topic: &str, question: &Question, pace: &dyn Pace) -> Vec<Part> {
        let progress = &Progress::over(pace, 6 * self.nodes.len());
        let node = question.node.unwrap_or(ROOT);
        let mut parts = match (topic, question.other) {
            (CHANGES, _) => self.changes(progress).await,
            (AHEAD, Some(other)) => self.ahead(node, other),
            _ if !self.exists(node) => return vec![Part::Paragraph(self.why_absent(node))],
            (OVERVIEW, _) => self.overview(),
            (WHY, _) => self.why(node),
            (WAITING, _) if self.state(node) == State::Leaf => {
                self.waiting(node, question, progress).await
            }
            (CREATED, _) => self.created(node, progress).await,
            _ => return Vec::new(),
        };
        if (self.review().findings.iter()).any(|it| it.severity == Severity::Error) {
            let caveat = "The numbers here pass over what Hadoop refuses in this file.";
            parts.push(Part::Paragraph(caveat.into()));
        }
        if self.cluster_known() == Known::Inferred {
            let sample = prose!(
                "These amounts are for a sample cluster of {}.",
                self.amounts(&self.cluster)
            );
            parts.push(Part::Paragraph(sample));
        }
        parts
    }

    /// A row for each queue, with its weight and its two parts of the cluster.
    fn table(&self, nodes: &[NodeId]) -> Part {
        let measures = [
            Measure::Setting(Key::Weight),
            Measure::Fraction(Share::Steady),
            Measure::Fraction(Share::Instantaneous),
        ];
        let headings = ["Queue", "Weight", "Steady", "Instantaneous"].map(Prose::from);
        let mut rows = vec![headings.into()];
        for &node in nodes.iter().take(MOST_ROWS) {
            let cells = measures.map(|it| self.exact(node, it));
            rows.push(
                [self.name(node)]
                    .into_iter()
                    .chain(cells)
                    .map(|it| prose!("{}", it))
                    .collect(),
            );
        }
        Part::Table(rows)
    }

    fn assumption(&self) -> Option<&'static str> {
        (self.assumes_activity()).then_some(
            "The file does not say who is busy, so queues count as busy until you make them idle.",
        )
    }

    fn overview(&self) -> Vec<Part> {
        let children: Vec<NodeId> = self.children(ROOT).collect();
        let idea = "Each parent divides its share among its children by weight, with no \
             child below its minimum or above its maximum. The steady share \
             counts every queue. The instantaneous share counts only those with \
             an application.";
        let mut parts = vec![
            Part::Paragraph(Prose::from(idea).then(self.assumption())),
            self.table(&children),
        ];
        parts.extend(left_out(children.len()));
        parts
    }

    fn why(&self, node: NodeId) -> Vec<Part> {
        let (shown, parent) = (self.shown(), self.tree.parent(node).unwrap_or(ROOT));
        let mut chain: Vec<NodeId> = self.tree.ancestry(node).collect();
        chain.reverse();
        let mut parts = vec![Part::Paragraph(self.take(shown, node))];
        parts.extend(
            self.share_notes(shown, node)
                .into_iter()
                .map(Part::Paragraph),
        );
        parts.push(self.table(&chain[chain.len().saturating_sub(MOST_ROWS)..]));

        let tightest = chain
            .iter()
            .copied()
            .rev()
            .min_by_key(|&it| self.cap(it, 0))
            .unwrap_or(ROOT);
        let reach = match self.cap(tightest, 0) < self.cluster[0] {
            true => prose!(
                "up to the {} that the cap of {} allows",
                self.cap_of(tightest, 0),
                self.name(tightest)
            ),
            false => "up to all the cluster’s memory".into(),
        };
        let limit = prose!(
            "A share is what a queue is owed, not a limit. While others leave room, {} can use {}.",
            self.name(node),
            reach
        );
        let limit = self.why_closed(node).unwrap_or(limit);
        parts.push(Part::Paragraph(limit.then(self.assumption())));

        let kind = TAKE.key.into();
        let mut actions = vec![Action::new(
            "Show the step that decides it",
            Effect::Seek(StepName { node, kind }),
        )];
        if self.barred_by(node).is_none() && !self.leaves(node).is_empty() {
            let activity = if self.is_active(node) { "idle" } else { "busy" };
            actions.push(fix(
                format!("Make it {activity}"),
                node,
                field::ACTIVITY,
                activity,
            ));
        }
        if self.children(parent).nth(1).is_some() {
            actions.push(Action::new(
                "Compare with another queue…",
                Effect::Compare(None),
            ));
        }
        parts.push(Part::Actions(actions));
        parts
    }

    fn ahead(&self, one: NodeId, other: NodeId) -> Vec<Part> {
        if let Some(absent) = [one, other].into_iter().find(|&it| !self.exists(it)) {
            return vec![Part::Paragraph(self.why_absent(absent))];
        }
        let holds = |above: NodeId, node| self.tree.ancestry(node).any(|it| it == above);
        let fork = (self.tree.ancestry(one).find(|&it| holds(it, other))).unwrap_or(ROOT);
        let branch =
            |node| (self.tree.ancestry(node)).find(|&it| self.tree.parent(it) == Some(fork));
        let mut nodes: Vec<NodeId> = [branch(one), Some(one), branch(other), Some(other)]
            .into_iter()
            .flatten()
            .collect();
        nodes.dedup();
        let (first, second, at) = (self.name(one), self.name(other), self.name(fork));
        let meeting = match () {
            () if fork == one || fork == other => prose!(
                "One lies inside the other, so its share comes out of that of {}.",
                at
            ),
            () if nodes.len() == 2 => prose!(
                "{} and {} divide the share of {}, so their weights compare directly.",
                first,
                second,
                at
            ),
            () => prose!(
                "{} and {} part ways in {}. A weight only counts among siblings, so their own \
                 weights do not compare.",
                first,
                second,
                at
            ),
        };
        let takes = nodes
            .iter()
            .filter(|&&it| it != ROOT)
            .map(|&it| self.take(self.shown(), it));
        let mut parts: Vec<Part> = [meeting]
            .into_iter()
            .chain(takes)
            .map(Part::Paragraph)
            .collect();
        parts.push(self.table(&nodes));
        parts
    }
}

/// Says how many of that many rows a table leaves out.
fn left_out(rows: usize) -> Option<Part> {
    let more = rows.checked_sub(MOST_ROWS).filter(|&more| more > 0)?;
    Some(Part::Paragraph(prose!(
        "This leaves out {}.",
        counted(more, "more row")
    )))
}
