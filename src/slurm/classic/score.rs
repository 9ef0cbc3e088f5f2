//! One row's score, from its share parent's.

use crate::NodeId;
use crate::cell::Known;
use crate::slurm::association::Placing;
use crate::slurm::bounds::Bounds;
use crate::slurm::cluster::Cluster;
use crate::slurm::f80::F80;
use crate::slurm::infer::halvings;
use crate::slurm::method::Formula;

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

/// What the peers of one group have in common.
pub struct Peers {
    group: NodeId,
    above: Score,
    /// The part of its own peers' shares that the group has, and each account above it.
    factors: Vec<f64>,
    /// For depth-oblivious, the usage of those that are not `parent`, as a part of the cluster's.
    pub usage: f64,
    known: Known,
}

impl Peers {
    pub fn new(cluster: &Cluster, group: NodeId, above: Score) -> Self {
        let (mut usage, mut known) = (0.0, Known::Computed);
        if cluster.method.formula == Formula::DepthOblivious {
            for &peer in cluster.peers.children(group) {
                if !cluster[peer].uses_parent() {
                    usage += cluster.norm_usage(peer);
                    known = known.max(cluster[peer].usage_known);
                }
            }
        }
        // From the group upwards, as Slurm multiplies them: the order can show in the last digit.
        let (mut factors, mut holder) = (Vec::new(), group);
        while let Some(next) = cluster.peers.parent(holder) {
            factors.push(cluster.share_among_peers(holder));
            holder = next;
        }
        Self {
            group,
            above,
            factors,
            usage,
            known,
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
            Known::Computed => self
                .factors
                .iter()
                .fold(part, |shares, factor| shares * factor),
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
        } else if cluster[self.group].share_total() == 0 {
            (Rule::Inherited, above.precise, all_known)
        } else {
            let [count, total] = [row.share_count(), cluster[self.group].share_total()]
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
    /// A row's usage as a part of the cluster's.
    pub(in crate::slurm) fn norm_usage(&self, node: NodeId) -> f64 {
        self.usage_within(node, self.root()).to_f64().min(1.0)
    }
}
