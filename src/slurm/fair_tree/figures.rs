//! Fair Tree's values, with how well each is known.

use super::Ranking;
use crate::NodeId;
use crate::cell::Known;
use crate::slurm::association::{Placing, Role};
use crate::slurm::bounds::Bounds;
use crate::slurm::columns::Measure;
use crate::slurm::deferred::deferred;
use crate::slurm::explained::Explained;
use crate::slurm::figures::Figure;

impl Explained {
    pub(in crate::slurm) fn ranked(
        &self,
        ranking: &Ranking,
        node: NodeId,
        measure: Measure,
    ) -> Option<Figure> {
        let (row, group) = (&self.cluster[node], self.cluster.peers.parent(node));
        Some(match (measure, group) {
            (Measure::NormShares, _) => self.share_part(node),
            (Measure::EffectiveUsage, None) => Figure::new(1.0, Known::Computed),
            (Measure::EffectiveUsage, Some(_)) if row.role == Role::Implied => Figure::UNKNOWN,
            (Measure::EffectiveUsage, Some(group)) => self.usage_part(node, group),
            (Measure::LevelFs, Some(_)) if !row.uses_parent() && !row.is_unseen() => {
                let part = |measure| self.figure(node, measure).unwrap_or(Figure::UNKNOWN);
                let (shares, usage) = (
                    self.share_part(node),
                    self.ranked(ranking, node, Measure::EffectiveUsage)?,
                );
                let level_fs = ranking.of(node).level_fs.to_f64();
                let bounds =
                    part(Measure::NormShares).bounds / part(Measure::EffectiveUsage).bounds;
                match shares.value() {
                    Some(0.0) => Figure::new(0.0, Known::Computed),
                    _ if usage.value() == Some(0.0) && row.shares.is_some() => Figure {
                        known: usage.known,
                        ..Figure::quotient(level_fs, shares, usage)
                    },
                    _ => Figure::quotient(level_fs, shares, usage).within(bounds),
                }
            }
            (Measure::Rank, _) if row.is_user() => self.rank(ranking, node),
            (Measure::FairShare, _) if row.is_user() => {
                let rank = self.rank(ranking, node);
                match self.cluster.user_count.map(f64::from) {
                    Some(count) => Figure::quotient(
                        rank.number / count,
                        rank,
                        Figure::new(count, Known::Computed),
                    ),
                    None => Figure::UNKNOWN,
                }
            }
            _ => return None,
        })
    }

    fn rank(&self, ranking: &Ranking, user: NodeId) -> Figure {
        let cluster = &*self.cluster;
        let Some(rank) = ranking.rank(cluster, user) else {
            return Figure::UNKNOWN;
        };
        if cluster.whole {
            let murky = self.murky_groups.get_or_init(|| self.find_murky_groups());
            let is_murky = cluster
                .peers
                .parent(user)
                .is_some_and(|group| murky[group.index()]);
            return Figure::new(
                rank.into(),
                if is_murky {
                    Known::Inferred
                } else {
                    Known::Computed
                },
            );
        }
        if !cluster.edited {
            return Figure::new(rank.into(), Known::Inferred);
        }
        match self
            .rank_ranges
            .get_or_init(|| (deferred().partial.rank_ranges)(cluster, ranking))[user.index()]
        {
            (worst, best) if worst == best && cluster[user].placing != Placing::Read => {
                Figure::new(best.into(), Known::Inferred)
            }
            (worst, best) => Figure {
                number: rank.into(),
                known: Known::Unknown,
                bounds: Bounds::new(worst.into(), best.into()),
            },
        }
    }

    /// By node id, whether the order of its peers, or of any above, rests on something inferred.
    fn find_murky_groups(&self) -> Vec<bool> {
        let cluster = &*self.cluster;
        let mut murky = vec![false; cluster.associations.count()];
        for &group in cluster.peers.rows() {
            let is_inferred = |&peer: &NodeId| {
                let was_settled = !cluster.edited && self.origin.used[peer.index()];
                cluster[peer].usage_known == Known::Inferred || was_settled
            };
            murky[group.index()] = cluster
                .peers
                .parent(group)
                .is_some_and(|above| murky[above.index()])
                || cluster.peers.children(group).iter().any(is_inferred);
        }
        murky
    }

    fn share_part(&self, node: NodeId) -> Figure {
        let Some(group) = self.cluster.peers.parent(node) else {
            return Figure::new(0.0, Known::Computed);
        };
        match self.cluster.share_among_peers(node) {
            _ if self.cluster[node].uses_parent() => self.share_part(group),
            _ if self.cluster[node].shares.is_none() => Figure::UNKNOWN,
            0.0 if !self.cluster[node].is_unseen() => Figure::new(0.0, Known::Computed),
            part => Figure::quotient(part, self.shares(node), self.share_total(group)),
        }
    }
}
