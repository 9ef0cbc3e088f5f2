//! Each value of an evaluated cluster, with how well it is known.

use super::bounds::Bounds;
use super::deferred::deferred;

use super::association::Role;
use super::columns::Measure;
use super::explained::{Explained, Outcome};

use super::listing::Printed;
use crate::NodeId;
use crate::cell::Known;

/// A number that we worked out.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    /// A stand-in, where it is unknown.
    pub number: f64,
    pub known: Known,
    pub bounds: Bounds,
}

impl Figure {
    pub const UNKNOWN: Self = Self {
        number: 0.0,
        known: Known::Unknown,
        bounds: Bounds::ANY,
    };

    pub fn new(number: f64, known: Known) -> Self {
        let bounds = if known == Known::Unknown {
            Bounds::ANY
        } else {
            Bounds::exactly(number)
        };
        Self {
            number,
            known,
            bounds,
        }
    }

    /// `number`, which was got by dividing these two.
    pub fn quotient(number: f64, over: Self, under: Self) -> Self {
        Self {
            number,
            known: over.known.max(under.known).max(Known::Computed),
            bounds: over.bounds / under.bounds,
        }
    }

    pub fn within(self, bounds: Bounds) -> Self {
        Self {
            bounds: self.bounds.preferably(bounds),
            ..self
        }
    }

    pub fn value(self) -> Option<f64> {
        (self.known != Known::Unknown).then_some(self.number)
    }
}

impl Explained {
    /// `None` where the measure does not apply to the node.
    pub(super) fn figure(&self, node: NodeId, measure: Measure) -> Option<Figure> {
        let cluster = &*self.cluster;
        let (row, root) = (&cluster[node], cluster.root());
        let figure = match (measure, &self.outcome) {
            (Measure::Shares, _) if node == root => return None,
            (Measure::Shares | Measure::Usage, _)
                if row.is_unseen() && !self.holds_others(node) =>
            {
                return None;
            }
            (Measure::Shares, _) => self.shares(node),
            // What the paste shows may be the usage of an account further up.
            (Measure::Usage | Measure::NormUsage, _)
                if row.role == Role::Implied && node != root =>
            {
                Figure::UNKNOWN
            }
            (Measure::Usage, _) => self.usage(node),
            _ if row.is_unseen() && !self.holds_others(node) => return None,
            (Measure::NormUsage, _) if node == root => return None,
            (Measure::NormUsage, _) => self.usage_part(node, root),
            (_, Outcome::Ranked(ranking)) => self.ranked(ranking, node, measure)?,
            (_, Outcome::Scored(scores)) => {
                (deferred().classic.figure)(self, scores, node, measure)?
            }
        };
        if matches!(measure, Measure::Shares | Measure::Usage) {
            return Some(figure);
        }
        let is_plainly_idle = figure.number.is_infinite() && row.usage_known == Known::Given;
        let mut figure = figure.within(Bounds::of(self.printed(node, measure)));
        let Bounds { least, most } = figure.bounds;
        if figure.known != Known::Unknown
            && figure.bounds.width() > 0.0
            && !(figure.bounds * Bounds::ROUNDING).contains(figure.number)
        {
            // The inputs were chosen with less to go by than this column's own digits.
            figure.number = figure.bounds.middle();
            figure.known = Known::Inferred;
        }
        if most > 1.1 * least + 2e-6 && !row.is_unseen() {
            // A guess among values far apart is no value, unless it is the paste at face value.
            let is_face_value = figure.known <= Known::Computed || is_plainly_idle;
            figure.known = figure.known.max(if is_face_value {
                Known::Inferred
            } else {
                Known::Unknown
            });
        }
        Some(figure)
    }

    /// What the paste printed for the node, as long as it is what we compute.
    pub(super) fn printed(&self, node: NodeId, measure: Measure) -> Option<Printed> {
        if self.is_comparable() {
            self.as_pasted(node, measure)
        } else {
            None
        }
    }

    /// Whether we compute what the paste printed: the same tree by the same method.
    pub(super) fn is_comparable(&self) -> bool {
        !self.cluster.edited && self.cluster.method.matches(self.origin.printed_by)
    }

    /// What the paste printed for the node, whatever has changed since.
    pub(super) fn as_pasted(&self, node: NodeId, measure: Measure) -> Option<Printed> {
        let row = self.cluster.row(node)?;
        match measure {
            Measure::NormShares => row.norm_shares,
            Measure::NormUsage => row.norm_usage,
            Measure::EffectiveUsage => row.effective_usage,
            Measure::LevelFs => row.level_fs,
            Measure::FairShare => row.fairshare,
            Measure::Shares | Measure::Usage | Measure::Rank => None,
        }
    }

    /// Our number or, failing that, the paste's.
    pub(super) fn number(&self, node: NodeId, measure: Measure) -> Option<f64> {
        let printed = || {
            self.printed(node, measure)
                .map(|printed| printed.value)
                .filter(|_| !(measure == Measure::FairShare && self.is_not_yet_ranked(node)))
        };
        self.figure(node, measure)?.value().or_else(printed)
    }

    /// By node id, each user's FairShare before any edit. The first edit asks, so that it is kept.
    pub(super) fn fairshares_before(&self) -> &[Option<f64>] {
        self.origin.results.get_or_init(|| {
            let mut all = vec![None; self.cluster.associations.count()];
            (self.cluster.users()).for_each(|user| all[user.index()] = self.fairshare(user));
            all
        })
    }

    /// A user's FairShare, for going through them all.
    pub(super) fn fairshare(&self, user: NodeId) -> Option<f64> {
        (self.ranked_fairshare(user)).or_else(|| self.number(user, Measure::FairShare))
    }

    /// The same from a whole tree's ranks, which need no bounds worked out.
    pub(super) fn ranked_fairshare(&self, node: NodeId) -> Option<f64> {
        match (&self.outcome, self.cluster.user_count) {
            (Outcome::Ranked(ranking), Some(count))
                if self.cluster.whole && self.cluster[node].is_user() =>
            {
                Some(f64::from(ranking.rank(&self.cluster, node)?) / f64::from(count))
            }
            _ => None,
        }
    }

    /// Whether the paste gives a user the FairShare of 0 that stands for "added since the last pass".
    pub(super) fn is_not_yet_ranked(&self, node: NodeId) -> bool {
        let is_ranked = self.cluster[node].is_user() && self.cluster.method.is_fair_tree();
        is_ranked
            && self
                .printed(node, Measure::FairShare)
                .is_some_and(|printed| printed.value == 0.0)
    }

    /// Whether `node` is the row with its group's unlisted shares and usage.
    pub(super) fn holds_others(&self, node: NodeId) -> bool {
        (self.cluster[node].parent).is_some_and(|group| self.cluster[group].others == Some(node))
    }

    pub(super) fn shares(&self, node: NodeId) -> Figure {
        let row = &self.cluster[node];
        let count = row.share_count().into();
        match (row.shares, row.role) {
            (None, _) => Figure::UNKNOWN,
            (_, Role::Unseen { shares, .. }) => Figure {
                number: count,
                known: Known::Inferred,
                bounds: shares,
            },
            _ => Figure::new(count, Known::Given),
        }
    }

    pub(super) fn usage(&self, node: NodeId) -> Figure {
        let row = &self.cluster[node];
        Figure {
            number: row.usage.to_f64(),
            known: row.usage_known,
            bounds: row.usage_bounds,
        }
    }

    /// The sum of the shares of `group`'s peers.
    pub(super) fn share_total(&self, group: NodeId) -> Figure {
        let (bounds, known) = self.cluster.share_total(group);
        Figure {
            number: self.cluster[group].share_total().into(),
            known,
            bounds,
        }
    }

    pub(super) fn usage_part(&self, node: NodeId, whole: NodeId) -> Figure {
        let (own, part) = (
            self.usage(node),
            self.cluster.usage_within(node, whole).to_f64(),
        );
        let figure = Figure::quotient(part, own, self.usage(whole)).within(Bounds::new(0.0, 1.0));
        match own.known {
            // None of anything is none.
            Known::Given | Known::Computed if own.number == 0.0 => Figure {
                known: Known::Computed,
                ..figure
            },
            _ => figure,
        }
    }
}
