//! The classic formula and its depth-oblivious variant: each row's FairShare falls by half for
//! each time that its usage covers its shares.

pub(super) mod departures;
mod derivations;
pub(super) mod sentences;

use super::bounds::Bounds;
use super::cluster::{Cluster, Placing};
use super::f80::F80;
use super::infer::halvings;
use super::method::Formula;
use crate::NodeId;
use crate::cell::Known;
use crate::walk::{StepKind, Visit, Walk};

pub(super) static START: StepKind = StepKind::on_line("start", 0);
pub(super) static SHARE_OUT: StepKind = StepKind::on_line("measure", 1);
pub(super) static WEIGH: StepKind = StepKind::on_line("weigh", 2);
pub(super) static SCORE: StepKind = StepKind::on_line("score", 3);
pub(super) static LEAVE: StepKind = StepKind::on_line("leave", 4);

/// What a pass gives.
#[derive(Debug)]
pub struct Scores {
    pub walk: Walk,
    pub scores: Vec<Score>,
}

/// One row's NormShares and EffectvUsage, both as parts of the whole cluster.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub shares: f64,
    pub shares_known: Known,
    pub effective: f64,
    /// `effective` in Slurm's 80 bits, which decide a sixth decimal that falls on a half.
    precise: F80,
    pub effective_known: Known,
    /// About how far the fractions that RawUsage drops can move `effective`.
    pub slack: f64,
    pub rule: Rule,
}

/// Which rule gave a row its EffectvUsage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    Root,
    /// Its own usage, because it is directly under root.
    TopLevel,
    /// Its share parent's, because it has `parent` shares or its peers have none.
    Inherited,
    /// Its own usage, moved towards its share parent's by its part of the shares.
    Blended,
    /// Its own usage, because depth-oblivious has a zero to work with.
    Own,
    /// Depth-oblivious: `inherited × local ^ weight × NormShares`.
    Oblivious {
        inherited: f64,
        local: f64,
        weight: f64,
    },
    /// Taken from the paste.
    Read,
}

impl Score {
    pub const ROOT: Self = Self {
        shares: 1.0,
        shares_known: Known::Computed,
        effective: 1.0,
        precise: F80::ONE,
        effective_known: Known::Computed,
        slack: 0.0,
        rule: Rule::Root,
    };

    pub fn fairshare(&self, dampening: u32) -> f64 {
        if self.shares == 0.0 {
            return 0.0;
        }
        (-self.effective / self.shares / f64::from(dampening)).exp2()
    }

    /// This score with `slack` more EffectvUsage.
    pub fn shifted(self, slack: f64) -> Self {
        let effective = (self.effective + slack).max(0.0);
        Self {
            effective,
            precise: effective.into(),
            ..self
        }
    }

    /// How many times its usage covers its shares, where that is known.
    pub fn times_its_share(&self) -> Option<f64> {
        (self.known() != Known::Unknown && self.shares > 0.0).then(|| self.effective / self.shares)
    }

    pub fn known(&self) -> Known {
        self.shares_known.max(self.effective_known)
    }
}

/// Scores every row, and records each step on the way.
pub fn run(cluster: &Cluster) -> Scores {
    let count = cluster.associations.len();
    let mut scores = Scores {
        walk: Walk {
            steps: Vec::with_capacity(2 * count),
            unsorted: cluster.peers.clone(),
            sorted: cluster.peers.clone(),
            visits: vec![Visit::default(); count],
        },
        scores: vec![Score::ROOT; count],
    };
    let root = cluster.root();
    scores.walk.record(root, &START);
    scores.visit(cluster, root);
    scores.walk.visits[root.index()].left = scores.walk.record(root, &Walk::FINISH);
    scores
}

impl Scores {
    pub fn of(&self, node: NodeId) -> &Score {
        &self.scores[node.index()]
    }

    fn visit(&mut self, cluster: &Cluster, group: NodeId) {
        let measured = self.walk.record(group, &SHARE_OUT);
        let visit = &mut self.walk.visits[group.index()];
        (visit.measured, visit.sorted) = (measured, measured);
        let peers = Peers::new(cluster, group, *self.of(group));
        for &node in cluster.peers.children(group) {
            self.scores[node.index()] = peers.score(cluster, node);
            let reached = self.walk.record(node, &WEIGH);
            let scored = match cluster[node].is_unseen() {
                true => reached,
                false => self.walk.record(node, &SCORE),
            };
            self.walk.visits[node.index()] = Visit::childless(reached, scored);
            if !cluster.peers.children(node).is_empty() {
                self.visit(cluster, node);
                self.walk.visits[node.index()].left = self.walk.record(node, &LEAVE);
            }
        }
    }
}

/// What the peers of one group have in common.
pub struct Peers {
    group: NodeId,
    above: Score,
    /// The usage of those that are not `parent`, as a part of the cluster's.
    pub usage: f64,
    known: Known,
}

impl Peers {
    pub fn new(cluster: &Cluster, group: NodeId, above: Score) -> Self {
        let peers = cluster.peers.children(group).iter();
        let counted = peers.filter(|&&peer| !cluster[peer].uses_parent());
        Self {
            group,
            above,
            usage: counted.clone().map(|&peer| cluster.norm_usage(peer)).sum(),
            known: counted.fold(Known::Computed, |known, &peer| {
                known.max(cluster[peer].usage_known)
            }),
        }
    }

    pub fn score(&self, cluster: &Cluster, node: NodeId) -> Score {
        let (row, above) = (&cluster[node], self.above);
        let precise_own = cluster.usage_within(node, cluster.root()).min(F80::ONE);
        let own = precise_own.to_f64();
        let own_known =
            (row.usage_known.max(cluster[cluster.root()].usage_known)).max(Known::Computed);
        let (part, part_known) = match row.shares {
            None => (0.0, Known::Unknown),
            Some(_) if row.uses_parent() => (1.0, Known::Computed),
            Some(_) => (
                cluster.share_among_peers(node),
                cluster.share_total(self.group).1,
            ),
        };
        let shares_known = above.shares_known.max(part_known);
        let shares = match shares_known {
            Known::Computed => cluster.share_of_cluster(node),
            _ => above.shares * part,
        };
        let all_known = own_known.max(shares_known).max(above.effective_known);
        let (rule, precise, effective_known) = if row.detached {
            (Rule::Read, F80::ZERO, Known::Unknown)
        } else if self.group == cluster.root() {
            (Rule::TopLevel, precise_own, own_known)
        } else if row.uses_parent() {
            (Rule::Inherited, above.precise, above.effective_known)
        } else if cluster.method.formula == Formula::DepthOblivious {
            let (rule, effective) = self.oblivious(shares, own);
            (rule, effective.into(), all_known.max(self.known))
        } else if cluster.share_totals[self.group.index()] == 0 {
            (Rule::Inherited, above.precise, all_known)
        } else {
            let [count, total] = [row.share_count(), cluster.share_totals[self.group.index()]]
                .map(|shares| F80::from(u64::from(shares)));
            let blended = precise_own + above.precise.less(precise_own) * (count / total);
            (Rule::Blended, blended, all_known)
        };
        let effective = precise.to_f64();
        let own_slack = (row.usage_bounds / cluster[cluster.root()].usage_bounds).width();
        let slack = match rule {
            Rule::Oblivious { .. } => {
                2.0 * effective * (own_slack / own + above.slack / above.effective)
            }
            _ => own_slack + above.slack,
        };
        let computed = Score {
            shares,
            shares_known,
            effective,
            precise,
            effective_known,
            slack,
            rule,
        };
        match row.placing {
            Placing::Read => read(cluster, node, computed),
            _ => computed,
        }
    }

    fn oblivious(&self, shares: f64, own: f64) -> (Rule, f64) {
        let above = self.above;
        if [shares, own, above.shares, above.effective].contains(&0.0) {
            return (Rule::Own, own);
        }
        let inherited = above.effective / above.shares;
        let local = (own / shares) / (self.usage / above.shares);
        // A row's own record counts for less where it pulls against its account's.
        let weight = match inherited.ln() * local.ln() {
            0.0.. => 1.0,
            _ => 1.0 / (1.0 + (5.0 * inherited.ln()).powi(2)),
        };
        let rule = Rule::Oblivious {
            inherited,
            local,
            weight,
        };
        (rule, inherited * local.powf(weight) * shares)
    }
}

/// A row's printed NormShares and EffectvUsage, given the further digits that its FairShare
/// shows. They hold only for the tree as it was pasted.
fn read(cluster: &Cluster, node: NodeId, computed: Score) -> Score {
    let row = cluster.row(node).filter(|_| !cluster.edited);
    let (shares, effective) =
        row.map_or((None, None), |row| (row.norm_shares, row.effective_usage));
    let ratio = halvings(Bounds::of(row.and_then(|row| row.fairshare)))
        * Bounds::exactly(cluster.printed_dampening.into());
    let mut score = Score {
        effective_known: Known::Unknown,
        rule: Rule::Read,
        ..computed
    };
    let is_exact = computed.shares_known == Known::Computed;
    if let Some(printed) = shares.filter(|_| !is_exact) {
        let bounds = Bounds::of(shares).preferably(Bounds::of(effective) / ratio);
        score.shares = if printed.value == 0.0 && cluster[node].share_count() == 0 {
            0.0
        } else {
            bounds.middle()
        };
        score.shares_known = Known::Inferred;
    }
    if effective.is_some() {
        let bounds = Bounds::of(effective).preferably(Bounds::exactly(score.shares) * ratio);
        score.effective = if bounds.least == 0.0 {
            0.0
        } else {
            bounds.middle()
        };
        score.precise = score.effective.into();
        score.effective_known = Known::Inferred;
    }
    score
}

impl Cluster {
    /// Multiplied from the row upwards, as Slurm does: the order can show in the last digit.
    fn share_of_cluster(&self, node: NodeId) -> f64 {
        let holders = self
            .peers
            .ancestry(node)
            .filter(|&node| node != self.root() && !self[node].uses_parent());
        holders.map(|node| self.share_among_peers(node)).product()
    }

    /// A row's usage as a part of the cluster's.
    pub(super) fn norm_usage(&self, node: NodeId) -> f64 {
        self.usage_within(node, self.root()).to_f64().min(1.0)
    }
}
