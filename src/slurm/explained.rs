//! An evaluated cluster, as the front ends see it.

use std::cell::OnceCell;
use std::rc::Rc;

use super::association::Role;
use super::classic::{self, Scores};
use super::cluster::Cluster;
use super::columns::Measure;
use super::deferred::deferred;
use super::edits::{self, Change};
use super::fair_tree::{self, Ranking};
use super::infer::Origin;
use super::method::Formula;
use super::progress::Progress;
use super::{answers, findings, record};
use crate::answer::{Part, Question, Topic};
use crate::cell::{Cell, CellId, Derivation, Known, Value};
use crate::explanation::{Agreement, Algorithm, Edited, Excerpt, Node, Record, Rung};
use crate::pace::{Pace, Work};
use crate::prose::Prose;
use crate::settings::Field;
use crate::tree::{NodeKind, Tree};
use crate::walk::Walk;
use crate::{Edit, Explanation, Finding, NodeId, lazy};

pub struct Explained {
    pub(super) origin: Rc<Origin>,
    pub(super) cluster: Rc<Cluster>,
    /// What the edits did, in order.
    pub(super) changes: Vec<Change>,
    pub(super) outcome: Outcome,
    pub(super) murky_groups: OnceCell<Vec<bool>>,
    pub(super) rank_ranges: OnceCell<Vec<(u32, u32)>>,
    pub(super) comparison: OnceCell<findings::Comparison>,
    pub(super) special_rows: OnceCell<Vec<NodeId>>,
    findings: OnceCell<Vec<Finding>>,
}

pub enum Outcome {
    Ranked(Ranking),
    Scored(Scores),
}

impl Outcome {
    pub fn walk(&self) -> &Walk {
        match self {
            Self::Ranked(ranking) => &ranking.walk,
            Self::Scored(scores) => &scores.walk,
        }
    }
}

impl Explained {
    /// `earlier` is the order of much the same cluster, which speeds the sorting. Fair Tree's pass
    /// takes a frame or two even on the largest tree, so only the others pause.
    pub(super) async fn new(
        origin: Rc<Origin>,
        cluster: Rc<Cluster>,
        changes: Vec<Change>,
        earlier: Option<&Tree>,
        progress: &Progress<'_>,
    ) -> Self {
        let outcome = match cluster.method.formula {
            Formula::FairTree => Outcome::Ranked(fair_tree::pass::run(&cluster, earlier)),
            Formula::Classic | Formula::DepthOblivious => {
                Outcome::Scored((deferred().classic.run)(&cluster, progress).await)
            }
        };
        Self {
            origin,
            cluster,
            changes,
            outcome,
            murky_groups: OnceCell::new(),
            rank_ranges: OnceCell::new(),
            comparison: OnceCell::new(),
            special_rows: OnceCell::new(),
            findings: OnceCell::new(),
        }
    }

    pub(super) async fn unedited(origin: Rc<Origin>, pace: &dyn Pace) -> Self {
        let (cluster, earlier) = (origin.cluster.clone(), origin.order.as_ref());
        let progress = Progress::of_one_pass(pace, cluster.associations.count());
        Self::new(origin.clone(), cluster, Vec::new(), earlier, &progress).await
    }

    /// `cluster`, to which `changes` have been made, after `edits`.
    pub(super) async fn after(
        origin: &Rc<Origin>,
        cluster: &Cluster,
        mut changes: Vec<Change>,
        edits: &[Edit],
        earlier: &Tree,
        progress: &Progress<'_>,
    ) -> Result<Self, Finding> {
        let cluster = edits::apply(&origin.cluster, cluster, edits, &mut changes)?;
        let (origin, cluster) = (origin.clone(), Rc::new(cluster));
        Ok(Self::new(origin, cluster, changes, Some(earlier), progress).await)
    }

    /// Hands `with` to whichever algorithm's teller applies.
    pub(super) fn by_algorithm<With, T>(
        &self,
        with: With,
        ranked: impl FnOnce(fair_tree::sentences::Teller, With) -> T,
        scored: impl FnOnce(classic::sentences::Teller, With) -> T,
    ) -> T {
        let tree = self;
        match &self.outcome {
            Outcome::Ranked(ranking) => {
                ranked(fair_tree::sentences::Teller { tree, ranking }, with)
            }
            Outcome::Scored(scores) => scored(classic::sentences::Teller { tree, scores }, with),
        }
    }
}

impl Explanation for Explained {
    fn algorithm(&self) -> &'static Algorithm {
        self.cluster.method.formula.algorithm()
    }

    fn lines(&self) -> Vec<Prose> {
        match self.cluster.method.formula {
            Formula::FairTree => fair_tree::sentences::lines(),
            formula => (deferred().classic.lines)(formula),
        }
    }

    fn tree(&self) -> &Tree {
        &self.cluster.tree
    }

    fn node(&self, node: NodeId) -> Node<'_> {
        let row = &self.cluster[node];
        let is_listed = matches!(row.role, Role::Account | Role::User);
        // Where rows are missing, nobody can tell what a change of structure would do.
        let can_restructure = is_listed && self.cluster.whole;
        Node {
            name: row.shown_name(),
            kind: match row.role {
                Role::User => NodeKind::User,
                Role::Account => NodeKind::Account,
                Role::Implied | Role::Unseen { .. } => NodeKind::Unseen,
            },
            qualifier: row.partition.as_deref(),
            accepts: match can_restructure && row.is_account() {
                true => &[NodeKind::User, NodeKind::Account],
                false => &[],
            },
            movable: can_restructure && node != self.cluster.root(),
        }
    }

    fn is_adrift(&self, node: NodeId) -> bool {
        self.cluster[node].adrift
    }

    fn cell(&self, cell: CellId) -> Cell {
        self.cell_of(cell.node, Measure::of(cell.column))
    }

    fn derivation(&self, cell: CellId) -> Derivation {
        match lazy!(
            more,
            fn(&Explained, NodeId, Measure) -> Derivation,
            Explained::derive
        ) {
            Ok(derive) => derive(self, cell.node, Measure::of(cell.column)),
            Err(absent) => Derivation {
                title: absent.to_string().into(),
                ..Derivation::default()
            },
        }
    }

    fn walk(&self) -> &Walk {
        self.outcome.walk()
    }

    fn sentence(&self, step: usize) -> Prose {
        self.caption(step, [None; 2])
    }

    fn caption(&self, step: usize, asked: [Option<NodeId>; 2]) -> Prose {
        let step = self.walk().steps[step];
        self.by_algorithm(
            step,
            |teller, step| teller.sentence(step, asked),
            |teller, step| (deferred().classic.sentence)(teller, step),
        )
    }

    fn rung(&self, run: &[NodeId], step: usize) -> Option<Rung> {
        self.by_algorithm(
            run,
            |teller, run| teller.rung(run, step),
            |teller, run| (deferred().classic.rung)(teller, run, step),
        )
    }

    fn counter(&self, step: usize) -> String {
        self.by_algorithm(step, |teller, step| teller.counter(step), |_, _| None)
            .unwrap_or_default()
    }

    fn focus(&self) -> Option<NodeId> {
        // Without -a, sshare prints the rows of whoever ran it.
        let mut users = self.cluster.users();
        let first = users.next().filter(|_| !self.origin.complete)?;
        users
            .all(|user| self.cluster[user].name == self.cluster[first].name)
            .then_some(first)
    }

    fn findings(&self) -> &[Finding] {
        self.findings.get_or_init(|| findings::all(self))
    }

    fn agreement(&self) -> Option<Agreement> {
        self.compare().agreement(self)
    }

    fn fields(&self) -> Vec<Field> {
        let (origin, method) = (&self.origin, self.cluster.method);
        let choice = |formula: Formula| {
            (
                formula.algorithm().key.into(),
                formula.algorithm().name.into(),
            )
        };
        let mut fields = vec![Field {
            choices: Formula::ALL.map(choice).into(),
            ..Field::typed(
                "algorithm",
                "Algorithm",
                origin.printed_by.formula.algorithm().key.into(),
            )
        }];
        if !method.is_fair_tree() {
            fields.push(Field::typed(
                "dampening",
                "Dampening factor",
                origin.printed_by.dampening.to_string(),
            ));
        } else if !origin.complete || origin.choices.user_count.is_some() {
            let counted = origin.census.count().map(|count| count.to_string());
            fields.push(Field::typed(
                "users",
                "Users in the cluster",
                counted.unwrap_or_default(),
            ));
        }
        fields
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
        answers::answer(self, topic, question, pace)
    }

    fn excerpt(&self, question: &Question) -> Result<Option<Excerpt>, Finding> {
        type Maker = fn(&Explained, &Question) -> Result<Option<Excerpt>, Finding>;
        lazy!(more, Maker, answers::excerpt)?(self, question)
    }

    fn facts(&self) -> Vec<(&'static str, Value, Known)> {
        record::facts(self)
    }

    fn record(&self, node: NodeId) -> Record {
        record::of(self, node)
    }

    fn edited_paced<'a>(&'a self, edits: &'a [Edit], pace: &'a dyn Pace) -> Work<'a, Edited> {
        Box::pin(async move {
            self.fairshares_before();
            let progress = &Progress::of_one_pass(pace, self.cluster.associations.count());
            let (changes, order) = (self.changes.clone(), &self.walk().sorted);
            let edited = Self::after(&self.origin, &self.cluster, changes, edits, order, progress);
            Ok(Rc::new(edited.await?) as _)
        })
    }
}
