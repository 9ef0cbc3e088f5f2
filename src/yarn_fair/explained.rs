//! An evaluated file, as the front ends see it.

use std::cell::OnceCell;
use std::rc::{Rc, Weak};

use super::columns::{DETAILS, INSTANTANEOUS_SHARES, Measure, STEADY_SHARES};
use super::creation::{self, State};
use super::findings::Review;
use super::keys::Key;
use super::model::{Model, ROOT};
use super::options::{self, Options, Share};
use super::order::{self};
use super::origin::Origin;
use super::outcome::Outcome;
use super::story::Story;
use super::tags::{TOP, TagId};
use super::verdict::RELEASE;
use super::written::Provenance;
use super::{export, sentences};
use crate::answer::{Part, Question, Topic};
use crate::bands::{Band, Level, Scale};
use crate::cell::{Cell, CellId, Column, Derivation, Known, Value};
use crate::config::Progress;
use crate::explanation::{
    Agreement, Algorithm, Edited, Export, Node, NodeField, Record, Rung, Verdict,
};
use crate::pace::{Pace, Work};
use crate::prose::Prose;
use crate::settings::Field;
use crate::tree::Tree;
use crate::walk::Walk;
use crate::{Edit, Explanation, Finding, NodeId};

pub struct Explained {
    pub origin: Rc<Origin>,
    pub tree: Tree,
    /// The tree without the edits, if there are any.
    pub before: Option<Rc<Self>>,
    outcome: Outcome,
    assumes_activity: bool,
    story: OnceCell<Story>,
    review: OnceCell<Review>,
    /// The cluster that stands in where none is given.
    sample: Vec<(String, i64)>,
}

impl std::ops::Deref for Explained {
    type Target = Outcome;

    fn deref(&self) -> &Outcome {
        &self.outcome
    }
}

impl Explained {
    pub async fn new(origin: Rc<Origin>, model: Model, progress: &Progress<'_>) -> Self {
        let outcome = Outcome::new(model, &origin.options, progress).await;
        let is_assumed = |&node: &NodeId| {
            outcome.state(node) == State::Leaf && outcome.model.busy[node.index()].is_none()
        };
        Self {
            tree: outcome.model.queues.tree(),
            assumes_activity: outcome.nodes.iter().any(is_assumed),
            before: origin.unedited.get().and_then(Weak::upgrade),
            origin,
            outcome,
            story: OnceCell::new(),
            review: OnceCell::new(),
            sample: Vec::new(),
        }
    }

    /// Works out what only a tree on show needs, and a what-if does not.
    pub async fn completed(mut self, progress: &Progress<'_>) -> Rc<Self> {
        self.story = self.tell(progress).await.into();
        self.review = Review::of(&self, progress).await.into();
        let options = &self.origin.options;
        self.sample = match options.cluster {
            None => (self
                .resources
                .iter()
                .cloned()
                .zip(self.cluster.iter().copied()))
            .collect(),
            Some(_) => {
                let without = Options {
                    cluster: None,
                    ..*options
                };
                without.cluster_for(&self.model, progress).await
            }
        };
        Rc::new(self)
    }

    pub async fn after(&self, edits: &[Edit], progress: &Progress<'_>) -> Result<Self, Finding> {
        let mut model = self.model.clone();
        for edit in edits {
            progress.edit().await;
            model.apply(edit, &self.origin.options)?;
        }
        Ok(Self::new(self.origin.clone(), model, progress).await)
    }

    pub fn story(&self) -> &Story {
        self.story
            .get_or_init(|| Progress::unpaced(async |progress| self.tell(progress).await))
    }

    pub fn review(&self) -> &Review {
        self.review
            .get_or_init(|| Progress::unpaced(async |progress| Review::of(self, progress).await))
    }

    pub fn shown(&self) -> Share {
        self.origin.options.shown
    }

    pub fn assumes_activity(&self) -> bool {
        self.assumes_activity
    }

    pub fn cluster_known(&self) -> Known {
        (self.origin.options.cluster.as_ref()).map_or(Known::Inferred, |_| Known::Given)
    }

    pub fn provenance(&self, node: NodeId, key: Key) -> Provenance {
        self.written.provenance(&self.model, node, key)
    }

    /// `None` for an element that an edit made.
    pub fn line_of(&self, tag: TagId) -> Option<u32> {
        Some(
            self.origin
                .lines
                .of(self.model.tags[tag].span.as_ref()?.start),
        )
    }
}

fn measure(cell: CellId) -> Measure {
    Measure::of(cell.column.key).unwrap_or(Measure::Existence)
}

impl Explanation for Explained {
    fn algorithm(&self) -> &'static Algorithm {
        match self.shown() {
            Share::Steady => &STEADY_SHARES,
            Share::Instantaneous => &INSTANTANEOUS_SHARES,
        }
    }

    fn lines(&self) -> Vec<Prose> {
        sentences::lines(self.shown())
    }

    fn tree(&self) -> &Tree {
        &self.tree
    }

    fn node(&self, node: NodeId) -> Node<'_> {
        let mut described = self.model.queues.node(node);

        described.movable &= Some(node) != self.model.standing_default;
        described
    }

    fn cell(&self, cell: CellId) -> Cell {
        self.cell_of(cell.node, measure(cell))
    }

    fn derivation(&self, cell: CellId) -> Derivation {
        self.derive(cell.node, measure(cell))
    }

    fn walk(&self) -> &Walk {
        &self.story().walk
    }

    fn sentence(&self, step: usize) -> Prose {
        self.sentence_at(step)
    }

    fn rung(&self, run: &[NodeId], step: usize) -> Option<Rung> {
        self.rung_of(run, step)
    }

    fn findings(&self) -> &[Finding] {
        &self.review().findings
    }

    fn agreement(&self) -> Option<Agreement> {
        None
    }

    fn fields(&self) -> Vec<Field> {
        options::fields(options::cluster_text(&self.sample))
    }

    fn topics(&self, question: &Question) -> Vec<Topic> {
        self.topics_for(question)
    }

    fn answer_paced<'a>(
        &'a self,
        topic: &'a str,
        question: &'a Question,
        pace: &'a dyn Pace,
    ) -> Work<'a, Vec<Part>> {
        Box::pin(self.answer_to(topic, question, pace))
    }

    fn facts(&self) -> Vec<(&'static str, Value, Known)> {
        vec![(
            "cluster",
            self.vector(&self.cluster).0,
            self.cluster_known(),
        )]
    }

    fn record(&self, node: NodeId) -> Record {
        let text = |text: &str| Value::Text(text.into());
        let own = |key: Key| Some((key.tag(), text(self.typed(node, key)?)));
        let default = |key: Key| {
            let tag = self.written.in_file(key).filter(|_| node == ROOT)?;
            Some((key.file_tags()[0], text(self.model.tags[tag].value())))
        };
        let keys = Key::ALL.into_iter();
        Record {
            path: self.model.queues.path(node),
            names: vec![("queue", text(self.model.queues.name(node)))],
            configured: keys
                .flat_map(|key| [own(key), default(key)])
                .flatten()
                .collect(),
        }
    }

    fn edited_paced<'a>(&'a self, edits: &'a [Edit], pace: &'a dyn Pace) -> Work<'a, Edited> {
        Box::pin(async move {
            let progress = &Progress::over(pace, 10 * self.nodes.len());
            Ok(self.after(edits, progress).await?.completed(progress).await as _)
        })
    }

    fn effect_of_names<'a>(
        &'a self,
        pace: &'a dyn Pace,
    ) -> Work<'a, Option<(&'static str, String)>> {
        Box::pin(async move {
            let progress = &Progress::over(pace, 2 * self.nodes.len());
            Some((
                order::SETTING,
                creation::edited_order(&self.model, progress).await?,
            ))
        })
    }

    fn setting(&self, node: NodeId, key: &str, typed: &str) -> Edit {
        self.edit_for(node, key, typed)
    }

    fn details(&self) -> &'static [&'static Column] {
        DETAILS
    }

    fn node_fields(&self, node: NodeId) -> Vec<NodeField> {
        self.fields_of(node)
    }

    fn verdict(&self) -> Option<Verdict> {
        Some(Verdict {
            release: RELEASE,
            summary: self.summary(),
        })
    }

    fn line(&self, node: NodeId) -> Option<u32> {
        let block = self
            .model
            .blocks(node)
            .first()
            .and_then(|&it| self.line_of(it));
        block.or_else(|| self.line_of(TOP).filter(|_| node == ROOT))
    }

    fn export_paced<'a>(&'a self, pace: &'a dyn Pace) -> Work<'a, Option<Export>> {
        Box::pin(async move { Some(export::export(&self.origin, &self.model, pace).await) })
    }

    fn scales(&self) -> Vec<Scale> {
        let scale = |(resource, &total): (usize, &i64)| Scale {
            name: self.resources[resource].clone(),
            total: total as f64,
            text: self.amount(resource, total),
            known: self.cluster_known(),
        };
        self.cluster.iter().enumerate().map(scale).collect()
    }

    fn band(&self, node: NodeId, scale: usize, step: usize) -> Band {
        self.band_of(node, scale, step)
    }

    fn band_width(&self, node: NodeId, scale: usize, step: usize) -> Option<f64> {
        self.share_at(node, scale, step).map(|share| share as f64)
    }

    fn level(&self, parent: NodeId, scale: usize, step: usize) -> Option<Level> {
        self.level_of(parent, scale, step)
    }
}
