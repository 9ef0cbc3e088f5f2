//! An evaluated config, as the front ends see it.

use std::cell::OnceCell;
use std::rc::{Rc, Weak};

use super::allowance::Index;
use super::amounts::{Amounts, MEMORY, VCORE};
use super::columns::{AT_REST, CONTENDED, DETAILS, Measure};
use super::evaluate::{Values, evaluate};
use super::fields::{self, SETTINGS};
use super::model::{Model, amounts_in};
use super::options::RESOURCE;
use super::read::Origin;
use super::steps::Steps;
use super::verdict::RELEASE;
use super::{answers, checks, export, sentences};
use crate::answer::{Part, Question, Topic};
use crate::bands::{Band, Scale};
use crate::cell::{Cell, CellId, Column, Derivation, Known, Value};
use crate::config::{Progress, cluster};
use crate::explanation::{
    Agreement, Algorithm, Edited, Export, Node, NodeField, Record, Rung, Verdict,
};
use crate::link::names_replaced;
use crate::pace::{Pace, Work};
use crate::prose::Prose;
use crate::settings::Field;
use crate::tree::Tree;
use crate::walk::Walk;
use crate::{Edit, Explanation, Finding, NodeId};

/// About how often an evaluation visits each queue.
const VISITS: usize = 11;

pub struct Explained {
    pub(super) origin: Rc<Origin>,
    pub(super) model: Rc<Model>,
    /// The tree without the edits, if there are any.
    pub(super) before: Option<Rc<Self>>,
    /// The partition on show.
    pub(super) shape: Tree,
    values: Vec<Values>,
    /// The resource types on show.
    pub(super) kinds: Vec<String>,
    pub(super) kinds_in_use: Vec<String>,
    steps: OnceCell<Steps>,
    limits: Index,
    scales: OnceCell<Vec<Scale>>,
    findings: Vec<Finding>,
    /// Whether any queue on show has limits for users or groups.
    pub(super) has_any_limits: bool,
}

impl std::ops::Index<NodeId> for Explained {
    type Output = Values;

    fn index(&self, node: NodeId) -> &Values {
        &self.values[node.index()]
    }
}

impl Explained {
    pub(super) async fn unedited(origin: Rc<Origin>, progress: &Progress<'_>) -> Self {
        progress.stage(1.0, VISITS * origin.model.slots.count());
        Self::new(origin.model.clone(), origin, progress).await
    }

    async fn new(model: Rc<Model>, origin: Rc<Origin>, progress: &Progress<'_>) -> Self {
        let nodes = model.queues.subtree(origin.root);
        let edges = (nodes.iter()).filter_map(|&node| Some((node, model.parent(node)?)));
        let mut tree = Self {
            shape: Tree::new(origin.root, model.slots.count(), edges),
            values: evaluate(&model, origin.root, &origin.cluster, progress).await,
            limits: Index::new(&model, progress).await,
            before: origin.unedited.get().and_then(Weak::upgrade),
            origin,
            model,
            kinds: Vec::new(),
            kinds_in_use: Vec::new(),
            steps: OnceCell::new(),

            scales: OnceCell::new(),
            findings: Vec::new(),
            has_any_limits: false,
        };
        (tree.kinds_in_use, tree.has_any_limits) = tree.survey(progress).await;
        tree.kinds = match tree.origin.settings.get(RESOURCE) {
            Some(kind) => vec![kind.into()],
            None => tree.kinds_in_use.clone(),
        };
        tree.steps = Steps::record(&tree, progress).await.into();
        tree.findings = checks::findings(&tree, progress).await;
        tree
    }

    /// The resource types that a queue mentions, with the cluster's memory and cores, and whether
    /// any queue has limits.
    async fn survey(&self, progress: &Progress<'_>) -> (Vec<String>, bool) {
        let mut has_limits = false;
        let mut all = (self.origin.cluster).filtered(|kind, _| matches!(kind, MEMORY | VCORE));
        let mut add = |amounts: &Amounts| {
            if amounts.iter().any(|each| all.get(each.0).is_none()) {
                all = all.least(amounts);
            }
        };
        for &node in self.shape.rows() {
            progress.parsed(16).await;
            let own = &self[node];
            [
                &own.written_guaranteed,
                &own.written_max,
                &own.allocated,
                &own.pending,
            ]
            .into_iter()
            .for_each(&mut add);
            let limits = self.model.limits(node).1;
            has_limits |= !limits.is_empty();
            for (_, limit) in limits.items() {
                add(&amounts_in(limit.field("maxresources")));
            }
        }
        (all.iter().map(|each| each.0.into()).collect(), has_limits)
    }

    pub(super) fn is_edited(&self) -> bool {
        self.before.is_some()
    }

    /// The resource that the picture and drags are about.
    pub(super) fn lead(&self) -> &str {
        self.kinds.first().map_or(MEMORY, |kind| kind)
    }

    pub(super) fn steps(&self) -> &Steps {
        self.steps
            .get()
            .expect("they are recorded before anything asks")
    }

    pub(super) fn limits(&self) -> &Index {
        &self.limits
    }

    pub(super) fn has_limits(&self, node: NodeId) -> bool {
        !self.model.limits(node).1.is_empty()
    }

    pub(super) fn is_contended(&self) -> bool {
        !self[self.origin.root].line.is_empty()
    }

    pub(super) fn is_firm(&self, node: NodeId) -> bool {
        self[node].standing.is_none_or(|standing| standing.is_firm)
    }

    /// The queue's own line, or its partition's for a root that is not written out.
    pub(super) fn line_of(&self, node: NodeId) -> Option<u32> {
        let partition = self.model.doc.at(self.model.slot(node).partition);
        (self.origin.line(self.model.item(node).span()))
            .or_else(|| self.origin.line(partition.span()))
    }
}

impl Explanation for Explained {
    fn algorithm(&self) -> &'static Algorithm {
        if self.is_contended() {
            &CONTENDED
        } else {
            &AT_REST
        }
    }

    fn lines(&self) -> Vec<Prose> {
        sentences::lines()
    }

    fn tree(&self) -> &Tree {
        &self.shape
    }

    fn node(&self, node: NodeId) -> Node<'_> {
        let mut plain = self.model.queues.node(node);
        plain.movable = self.model.parent(node).is_some();
        if self.model.slot(node).takes_template {
            plain.accepts = &[];
        }
        plain
    }

    fn cell(&self, cell: CellId) -> Cell {
        self.cell_of(cell.node, Measure::of(cell.column))
    }

    fn derivation(&self, cell: CellId) -> Derivation {
        self.derive(cell.node, Measure::of(cell.column))
    }

    fn walk(&self) -> &Walk {
        &self.steps().walk
    }

    fn sentence(&self, step: usize) -> Prose {
        self.tell(self.walk().steps[step])
    }

    fn rung(&self, run: &[NodeId], step: usize) -> Option<Rung> {
        self.rung_of(run, step)
    }

    fn counter(&self, step: usize) -> String {
        self.carried(self.walk().steps[step])
    }

    fn findings(&self) -> &[Finding] {
        &self.findings
    }

    fn agreement(&self) -> Option<Agreement> {
        self.agreement_with_reply()
    }

    fn fields(&self) -> Vec<Field> {
        self.options()
    }

    fn size_example(&self) -> &'static str {
        cluster::YUNIKORN_EXAMPLE
    }

    fn topics(&self, question: &Question) -> Vec<Topic> {
        answers::topics(self, question)
    }

    fn answer_paced<'a>(
        &'a self,
        topic: &'a str,
        question: &'a Question,
        pace: &'a dyn Pace,
    ) -> Work<'a, Vec<Part>> {
        Box::pin(answers::answer(self, topic, question, pace))
    }

    fn facts(&self) -> Vec<(&'static str, Value, Known)> {
        let root = self.cell_of(self.origin.root, Measure::Max);
        let partition = Value::Text(self.model.partition_name(self.origin.root).into());
        vec![
            ("cluster", root.value, root.known),
            ("partition", partition, Known::Given),
        ]
    }

    fn record(&self, node: NodeId) -> Record {
        let own = &self[node];
        let configured = SETTINGS.iter().filter_map(|setting| {
            let written = setting
                .written(&self.model, node)
                .filter(|_| setting.applies(&self.model, node))?;
            let value = match setting.key {
                "guaranteed" => own.written_guaranteed.value(),
                "max" => own.written_max.value(),
                _ => Value::Text(written),
            };
            Some((setting.key, value))
        });
        Record {
            path: self.model.path(node),
            names: vec![("queue", Value::Text(self.model.queues.name(node).into()))],
            configured: configured.collect(),
        }
    }

    fn edited_paced<'a>(&'a self, edits: &'a [Edit], pace: &'a dyn Pace) -> Work<'a, Edited> {
        Box::pin(async move {
            let progress = &Progress::over(pace, VISITS * self.model.slots.count());
            let mut model = Model::clone(&self.model);
            for edit in edits {
                progress.edit().await;
                model.apply(edit, self.origin.model.slots.count())?;
            }
            model.check_types(progress).await?;
            Ok(Rc::new(Self::new(model.into(), self.origin.clone(), progress).await) as _)
        })
    }

    fn setting(&self, node: NodeId, key: &str, typed: &str) -> Edit {
        Edit::set(
            node,
            key,
            self.with_number(node, key, typed)
                .unwrap_or_else(|| typed.into()),
        )
    }

    fn details(&self) -> &'static [&'static Column] {
        &DETAILS
    }

    fn node_fields(&self, node: NodeId) -> Vec<NodeField> {
        fields::node_fields(self, node)
    }

    fn verdict(&self) -> Option<Verdict> {
        (!self.origin.is_live() || self.is_edited()).then(|| Verdict {
            release: RELEASE,
            summary: self.summary(),
        })
    }

    fn line(&self, node: NodeId) -> Option<u32> {
        self.line_of(node)
    }

    fn export_paced<'a>(&'a self, pace: &'a dyn Pace) -> Work<'a, Option<Export>> {
        Box::pin(async move {
            match names_replaced(&self.origin.settings) {
                true => None,
                false => Some(export::export(self, pace).await),
            }
        })
    }

    fn scales(&self) -> Vec<Scale> {
        let scales = || self.kinds.iter().map(|kind| self.scale(kind)).collect();
        self.scales.get_or_init(scales).clone()
    }

    fn band(&self, node: NodeId, scale: usize, step: usize) -> Band {
        (self.kinds.get(scale)).map_or_else(Band::default, |kind| self.band_of(node, kind, step))
    }

    fn band_width(&self, node: NodeId, scale: usize, step: usize) -> Option<f64> {
        Some(self.width_of(node, self.kinds.get(scale)?, step)? as f64)
    }
}
