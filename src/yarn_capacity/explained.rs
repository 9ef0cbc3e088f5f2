//! An evaluated config, as the front ends see it.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::columns::{ALGORITHM, DETAILS, Measure};
use super::evaluation::Evaluation;
use super::load::refresh;
use super::origin::Origin;
use super::resources::{Amounts, Calculator};
use super::words::{megabytes, percentage};
use super::{answers, edits, export, findings, sentences};
use crate::answer::{Part, Question, Topic};
use crate::bands::{Band, Mark, Scale};
use crate::cell::{Cell, CellId, Column, Derivation, Known, Value};
use crate::config::Progress;
use crate::config::cluster::yarn_amount;
use crate::explanation::{
    Agreement, Algorithm, Edited, Export, Node, NodeField, Record, Rung, Verdict,
};
use crate::finding::Severity;
use crate::pace::{Pace, Work};
use crate::prose::{Prose, counted};
use crate::settings::Field;
use crate::tree::Tree;
use crate::walk::Walk;
use crate::{Edit, Explanation, Finding, NodeId, prose};

/// The release that the numbers and refusals were checked against.
pub const RELEASE: &str = "Hadoop 3.4.2";

pub struct Explained {
    pub(super) origin: Rc<Origin>,
    pub(super) now: Rc<Evaluation>,
    walk: Walk,
    /// Where each queue stands in the reply.
    pub(super) replied: OnceCell<HashMap<NodeId, usize>>,
    findings: Vec<Finding>,
    agreement: Option<Agreement>,
    fields: Vec<Field>,
}

impl Explained {
    /// How much of one resource a measure holds, once `step` has revealed it.
    fn amount_at(
        &self,
        node: NodeId,
        measure: Measure,
        resource: usize,
        step: usize,
    ) -> Option<i64> {
        let is_shown =
            resource < self.now.site.resources.len() && self.revealed(node, measure) <= step;
        is_shown.then(|| Some(self.now.amounts(node, measure)?.of(resource)))?
    }

    pub(super) async fn new(
        origin: Rc<Origin>,
        now: Rc<Evaluation>,
        progress: &Progress<'_>,
    ) -> Self {
        let mut explained = Self {
            walk: now.walk(progress).await,
            fields: now.fields(),
            origin,
            now,
            replied: OnceCell::new(),
            findings: Vec::new(),
            agreement: None,
        };
        explained.findings = findings::all(&explained, progress).await;
        explained.agreement = explained.compare(progress).await;
        explained
    }

    /// For work that comes to about so many visits to each queue.
    pub(super) fn progress<'a>(&self, visits: usize, pace: &'a dyn Pace) -> Progress<'a> {
        Progress::over(pace, visits * self.now.tree.id_count())
    }

    pub(super) fn is_edited(&self) -> bool {
        !Rc::ptr_eq(&self.now, &self.origin.first)
    }

    pub(super) fn summary(&self) -> Prose {
        let errors = || {
            self.findings()
                .iter()
                .filter(|finding| finding.severity == Severity::Error)
        };
        match errors().count() {
            0 if self.is_edited() && self.origin.first.loads => prose!(
                "{} would load this, both on a restart and as a refresh.",
                RELEASE
            ),
            0 => prose!("{} would load this.", RELEASE),
            _ if errors().all(|error| error.code.starts_with(refresh::CODE)) => {
                prose!(
                    "{} would start on this, but would refuse it as a refresh{}.",
                    RELEASE,
                    if self.is_edited() {
                        " of the original"
                    } else {
                        ", even unchanged"
                    }
                )
            }
            count => prose!(
                "{} would refuse this, for {}.",
                RELEASE,
                counted(count, "reason")
            ),
        }
    }

    fn size_known(&self) -> Known {
        self.now
            .site
            .known_size(&self.now.site.partition)
            .map_or(Known::Inferred, |_| Known::Given)
    }
}

fn measure(cell: CellId) -> Measure {
    Measure::named(cell.column.key).unwrap_or(Measure::Capacity)
}

impl Explanation for Explained {
    fn algorithm(&self) -> &'static Algorithm {
        &ALGORITHM
    }

    fn lines(&self) -> Vec<Prose> {
        sentences::lines()
    }

    fn tree(&self) -> &Tree {
        &self.now.tree
    }

    fn node(&self, node: NodeId) -> Node<'_> {
        let described = self.now.model.queues.node(node);
        match self.now.model.is_created(node) {
            true => Node {
                accepts: &[],
                ..described
            },
            false => described,
        }
    }

    fn cell(&self, cell: CellId) -> Cell {
        self.cell_of(cell.node, measure(cell))
    }

    fn derivation(&self, cell: CellId) -> Derivation {
        let mut derivation = self.now.derive(cell.node, measure(cell));
        let doubt = self
            .doubt(cell.node, measure(cell))
            .filter(|_| self.cell(cell).known != Known::Given);
        derivation.notes.extend(doubt.map(Prose::from));
        derivation
    }

    fn walk(&self) -> &Walk {
        &self.walk
    }

    fn sentence(&self, step: usize) -> Prose {
        self.now.sentence(self.walk().steps[step])
    }

    fn rung(&self, run: &[NodeId], step: usize) -> Option<Rung> {
        if self.revealed(*run.last()?, Measure::Min) > step {
            return Some(Rung::default());
        }
        let figures = || run.iter().map(|&node| self.now.figures(node));
        Some(Rung {
            place: percentage(figures().map(|figures| figures.absolute).sum()),
            holder: match run {
                [node] => self.node(*node).name.into(),
                _ => counted(run.len(), "queue"),
            },
            result: megabytes(
                figures()
                    .fold(Amounts::default(), |sum, each| sum.plus(&each.min))
                    .memory(),
            ),
            ..Rung::default()
        })
    }

    fn counter(&self, step: usize) -> String {
        percentage(self.now.figures(self.walk().steps[step].node).absolute)
    }

    fn findings(&self) -> &[Finding] {
        &self.findings
    }

    fn agreement(&self) -> Option<Agreement> {
        self.agreement.clone()
    }

    fn fields(&self) -> Vec<Field> {
        self.fields.clone()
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
        let now = &self.now;
        let word = |word: &str| Value::Text(word.into());
        let is_dominant = now.rules.calculator == Calculator::Dominant;
        let is_told = !is_dominant || now.index.global.get(super::keys::CALCULATOR).is_some();
        let partition = Some(&now.site.partition).filter(|label| !label.is_empty());
        vec![
            ("cluster", now.site.value(now.size()), self.size_known()),
            (
                "partition",
                partition.map_or(Value::Unset, |label| word(label)),
                Known::Given,
            ),
            (
                "queue_mode",
                word(if now.rules.is_legacy {
                    "legacy"
                } else {
                    "mixed"
                }),
                Known::Computed,
            ),
            (
                "calculator",
                word(if is_dominant { "dominant" } else { "default" }),
                if is_told {
                    Known::Computed
                } else {
                    Known::Inferred
                },
            ),
        ]
    }

    fn record(&self, node: NodeId) -> Record {
        self.now.record(node)
    }

    fn edited_paced<'a>(&'a self, edits: &'a [Edit], pace: &'a dyn Pace) -> Work<'a, Edited> {
        Box::pin(async move {
            let progress = &self.progress(12, pace);
            let now = edits::after(&self.origin.first, &self.now, edits, progress).await?;
            Ok(Rc::new(Self::new(self.origin.clone(), Rc::new(now), progress).await) as _)
        })
    }

    fn setting(&self, node: NodeId, key: &str, typed: &str) -> Edit {
        self.now.setting(node, key, typed)
    }

    fn details(&self) -> &'static [&'static Column] {
        DETAILS
    }

    fn node_fields(&self, node: NodeId) -> Vec<NodeField> {
        self.now.node_fields(node)
    }

    fn verdict(&self) -> Option<Verdict> {
        Some(Verdict {
            release: RELEASE,
            summary: self.summary(),
        })
    }

    fn line(&self, node: NodeId) -> Option<u32> {
        self.now.line(node)
    }

    fn export_paced<'a>(&'a self, pace: &'a dyn Pace) -> Work<'a, Option<Export>> {
        Box::pin(async move {
            match self.origin.are_names_replaced {
                true => None,
                false => Some(export::export(&self.origin, &self.now.model.conf, pace).await),
            }
        })
    }

    fn scales(&self) -> Vec<Scale> {
        let scale = |(at, name): (usize, &String)| Scale {
            name: name.clone(),
            total: self.now.size().of(at) as f64,
            text: yarn_amount(name, self.now.size().of(at)),
            known: self.size_known(),
        };
        self.now
            .site
            .resources
            .iter()
            .enumerate()
            .map(scale)
            .collect()
    }

    fn band(&self, node: NodeId, scale: usize, step: usize) -> Band {
        let mark = |measure| {
            let amount = self.amount_at(node, measure, scale, step)?;
            Some(Mark {
                amount: amount.max(0) as f64,
                text: yarn_amount(&self.now.site.resources[scale], amount),
                column: measure.column(),
            })
        };
        Band {
            share: mark(Measure::Min),
            ceiling: mark(Measure::Max),
            ..Band::default()
        }
    }

    fn band_width(&self, node: NodeId, scale: usize, step: usize) -> Option<f64> {
        let amount = self.amount_at(node, Measure::Min, scale, step)?;
        Some(amount.max(0) as f64)
    }
}
