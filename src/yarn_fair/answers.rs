//! What people ask of a queue, and the answers.

use super::columns::Measure;
use super::creation::State;
use super::explained::Explained;
use super::fields::field;
use super::findings::fix;
use super::keys::Key;
use super::model::ROOT;
use super::options::Share;
use super::story::TAKE;
use super::words::agreeing;
use crate::answer::{Action, Effect, Part, Question, Topic};
use crate::cell::Known;
use crate::prose::{Prose, counted};
use crate::settings::Field;
use crate::tree::NodeKind;
use crate::walk::StepName;
use crate::{Edit, NodeId, prose};

const OVERVIEW: &str = "overview";
const WHY: &str = "why";
const AHEAD: &str = "ahead";
const WAITING: &str = "waiting";
const CREATED: &str = "created";
const CHANGES: &str = "changes";
/// The assumption of how much memory one application master takes.
const MASTER: &str = "master-mb";
const USUAL_MASTER: i64 = 2048;
const MOST_ROWS: usize = 30;
const SHARES: [Measure; 2] = [
    Measure::Share(Share::Steady),
    Measure::Share(Share::Instantaneous),
];

impl Explained {
    pub fn topics_for(&self, question: &Question) -> Vec<Topic> {
        let mut topics = Vec::new();
        let mut add = |key, open, title: Prose| topics.push(Topic { key, title, open });
        if self.is_edited {
            add(CHANGES, true, "What did the edits change?".into());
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

    pub fn answer_to(&self, topic: &str, question: &Question) -> Vec<Part> {
        let node = question.node.unwrap_or(ROOT);
        let mut parts = match (topic, question.other) {
            (CHANGES, _) => self.changes(),
            (AHEAD, Some(other)) => self.ahead(node, other),
            _ if !self.exists(node) => return vec![Part::Paragraph(self.why_absent(node))],
            (OVERVIEW, _) => self.overview(),
            (WHY, _) => self.why(node),
            (WAITING, _) if self.state(node) == State::Leaf => self.waiting(node, question),
            (CREATED, _) => self.created(node),
            _ => return Vec::new(),
        };
        if self.cluster_known() == Known::Inferred {
            let sample = prose!(
                "These amounts are for a sample cluster of {}.",
                self.amounts(&self.cluster)
            );
            parts.push(Part::Paragraph(sample));
        }
        parts
    }

    /// A row for each queue, with its weight, floor, cap and shares.
    fn table(&self, nodes: &[NodeId]) -> Part {
        let settings = [Key::Weight, Key::Min, Key::Max].map(Measure::Setting);
        let measures = settings.into_iter().chain(SHARES);
        let headings = measures.clone().map(|it| Prose::from(it.column().name));
        let mut rows = vec![["Queue".into()].into_iter().chain(headings).collect()];
        for &node in nodes.iter().take(MOST_ROWS) {
            let cells = measures.clone().map(|it| self.exact(node, it));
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
        let idea = "Each parent divides its share among its children by weight, with no child below its minimum or above its maximum. The steady share counts every queue. The instantaneous share counts only those with an application.";
        let mut parts = vec![
            Part::Paragraph(self.summary().then(idea).then(self.assumption())),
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
                "{} and {} part ways in {}. A weight only counts among siblings, so their own weights do not compare.",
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

    fn waiting(&self, leaf: NodeId, question: &Question) -> Vec<Part> {
        let typed = question
            .inputs
            .get(MASTER)
            .map(|it| it.parse().ok().filter(|&it| it > 0));
        let field = Field::typed(
            MASTER,
            "Memory of one master, in MB",
            USUAL_MASTER.to_string(),
        );
        let Some(master) = typed.unwrap_or(Some(USUAL_MASTER)) else {
            let message = "The memory of a master must be a whole number of megabytes, above 0.";
            return vec![Part::Paragraph(message.into()), Part::Fields(vec![field])];
        };
        let mut paragraphs = Vec::new();
        if !self.is_active(leaf) && self.barred_by(leaf).is_none() {
            paragraphs.push(prose!("{} is idle here. An application makes it busy, so this is how it would stand then.", self.name(leaf)));
        }
        let woken = self.after(&[Edit::set(leaf, field::ACTIVITY, "busy")]);
        let tree = woken.as_ref().unwrap_or(self);
        paragraphs.push(tree.limit(leaf));
        if let Some(limit) = tree.am_limit(leaf) {
            let masters = (limit[0] / master).min(limit[1]).max(0);
            let each = prose!("{} and 1 vcore", tree.amount(0, master));
            paragraphs.push(match masters {
                0 => prose!("Not even one master of {} fits in that, so no such application starts.", each),
                _ => prose!("That is room for {} of {}. The next application waits in ACCEPTED, even if the cluster is half empty.", counted(masters, "master"), each),
            });
            paragraphs.extend(tree.am_notes(leaf).into_iter().skip(1));
        }
        let limits = tree
            .tree
            .ancestry(leaf)
            .filter_map(|it| Some((tree.whole(it, Key::MaxApps)?, it)));
        if let Some((most, holder)) = limits.min_by_key(|pair| pair.0) {
            paragraphs.push(prose!(
                "Applications also wait once {} {} running in {}. That limit comes from {}.",
                counted(most.max(0), "application"),
                agreeing(most as usize, "is", "are"),
                tree.name(holder),
                tree.source_of(holder, Key::MaxApps),
            ));
        }
        paragraphs.push(
            "A user’s own maxRunningApps, or userMaxAppsDefault, can hold an application back too."
                .into(),
        );
        let mut parts: Vec<Part> = paragraphs.into_iter().map(Part::Paragraph).collect();
        parts.push(Part::Fields(vec![field]));
        parts
    }

    fn created(&self, node: NodeId) -> Vec<Part> {
        if !self.model.is_declared(node) {
            return vec![
                Part::Paragraph(self.how_it_exists(node)),
                self.inheritance(node),
            ];
        }
        let names = (1..).map(|number| {
            format!(
                "newcomer{}",
                if number == 1 {
                    String::new()
                } else {
                    number.to_string()
                }
            )
        });
        let name = names
            .into_iter()
            .find(|it| self.model.queues.child(node, it).is_none());
        let (parent, kind, name) = (node, NodeKind::User, name.unwrap_or_default());
        let edit = Edit::Add { parent, kind, name };
        let child = NodeId(self.tree.id_count() as u32);
        let mut parts = match self.after(std::slice::from_ref(&edit)) {
            Err(refusal) => return vec![Part::Paragraph(refusal.message.clone())],
            Ok(after) if !after.exists(child) => vec![Part::Paragraph(after.why_absent(child))],
            Ok(after) => vec![
                Part::Paragraph(after.take(Share::Steady, child)),
                after.inheritance(child),
            ],
        };
        // The new queue is not in the tree, so nothing may lead to it.
        for part in &mut parts {
            let prose = match part {
                Part::Table(rows) => rows.iter_mut().flatten().collect(),
                Part::Paragraph(prose) => vec![prose],
                _ => Vec::new(),
            };
            (prose.into_iter().flat_map(|it| &mut it.0)).for_each(|span| span.target = None);
        }
        parts.push(Part::Actions(vec![Action::new(
            "Add such a queue",
            Effect::Edit(edit),
        )]));
        parts
    }

    fn inheritance(&self, node: NodeId) -> Part {
        let parent = self.tree.parent(node).unwrap_or(ROOT);
        let headings = [
            "Setting".into(),
            prose!("In {}", self.name(parent)),
            prose!("In {}", self.name(node)),
            "Inherited?".into(),
            "It comes from".into(),
        ];
        let keys = Key::ALL
            .into_iter()
            .filter(|key| ![Key::UserApps, Key::MaxChild].contains(key));
        let row = |key: Key| {
            let [above, own] = [parent, node].map(|it| prose!("{}", self.setting_of(it, key)));
            let inherited = if key.is_inherited() { "yes" } else { "no" };
            vec![
                key.tag().into(),
                above,
                own,
                inherited.into(),
                self.source_of(node, key),
            ]
        };
        Part::Table([headings.into()].into_iter().chain(keys.map(row)).collect())
    }

    fn changes(&self) -> Vec<Part> {
        let before = Self::new(self.origin.clone(), self.origin.model.clone(), false);
        let mut parts = vec![Part::Paragraph(match before.summary() == self.summary() {
            true => self.summary(),
            false => prose!("Before: {} After: {}", before.summary(), self.summary()),
        })];
        let gone: Vec<NodeId> = before
            .nodes
            .iter()
            .copied()
            .filter(|&it| !self.tree.contains(it))
            .collect();
        if !gone.is_empty() {
            let names = before.names(&gone).to_string();
            parts.push(Part::Paragraph(prose!(
                "{} {} gone.",
                names,
                agreeing(gone.len(), "is", "are")
            )));
        }
        let mut rows = vec![
            ["Queue", "Value", "Before", "After"]
                .map(Prose::from)
                .to_vec(),
        ];
        for &node in &self.nodes {
            for measure in SHARES.into_iter().chain([Measure::AmLimit]) {
                let old = before
                    .tree
                    .contains(node)
                    .then(|| before.shown_value(node, measure).1);
                let [old, new] = [old.unwrap_or_default(), self.shown_value(node, measure).1];
                if old != new {
                    let or_none = |text: String| if text.is_empty() { "none".into() } else { text };
                    let new = prose!("{}", self.linked(node, measure, or_none(new)));
                    rows.push(vec![
                        prose!("{}", self.path(node)),
                        measure.column().name.into(),
                        or_none(old).into(),
                        new,
                    ]);
                }
            }
        }
        let count = rows.len() - 1;
        rows.truncate(MOST_ROWS + 1);
        parts.push(match count {
            0 => Part::Paragraph("No share and no AM limit has changed.".into()),
            _ => Part::Table(rows),
        });
        parts.extend(left_out(count));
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
