//! Chooses each row's usage within its evidence, from the root down.

use super::evidence::{self, Evidence, Reading};
use super::ties::Ties;
use crate::NodeId;
use crate::cell::Known;
use crate::slurm::association::Association;
use crate::slurm::bounds::Bounds;
use crate::slurm::cluster::Cluster;
use crate::slurm::f80::F80;
use crate::slurm::progress::Progress;

/// The usage of every row, ready to be chosen.
pub struct Usage {
    reading: Reading,
    /// To choose by.
    evidence: Vec<Evidence>,
    /// To state bounds by, where the unlisted shares are themselves uncertain.
    wide: Option<Vec<Evidence>>,
    /// What each row could have been given, once its share parent's usage was chosen.
    room: Vec<Bounds>,
    /// Whether each row's usage has been chosen anew since it was last divided.
    fresh: Vec<bool>,
    /// Whether the choices stand as they were made, so that only what ties change needs redoing.
    standing: bool,
}

impl Usage {
    pub async fn new(
        cluster: &Cluster,
        fair_tree: bool,
        idle: bool,
        progress: &Progress<'_>,
    ) -> Self {
        let reading = Reading {
            fair_tree,
            idle,
            trust_shares: true,
        };
        let doubting = Reading {
            trust_shares: false,
            ..reading
        };
        Self {
            reading,
            evidence: evidence::gather(cluster, reading, progress).await,
            wide: match cluster.whole {
                true => None,
                false => Some(evidence::gather(cluster, doubting, progress).await),
            },
            fresh: vec![false; cluster.associations.count()],
            standing: false,
            room: vec![Bounds::ANY; cluster.associations.count()],
        }
    }

    /// Sets every usage. With `ties`, each group is then made to sort as its FairShare shows.
    pub async fn choose(
        &mut self,
        cluster: &mut Cluster,
        mut ties: Option<&mut Ties>,
        progress: &Progress<'_>,
    ) {
        let (root, peers) = (cluster.root(), cluster.peers.clone());
        if !self.standing {
            self.bound(cluster, root);
            let Evidence { usage, plain, .. } = self.evidence[root.index()];
            let chosen = self
                .face_within_room(root)
                .filter(|_| plain || !cluster.whole || usage.width() == 0.0);
            self.assign(cluster, root, chosen.unwrap_or(usage.middle().into()));
        }
        for &group in peers.rows() {
            if cluster[group].is_account() && !cluster[group].uses_parent() {
                progress.step(1 + peers.children(group).len()).await;
                let is_fresh = std::mem::take(&mut self.fresh[group.index()]);
                if is_fresh {
                    self.divide(cluster, group);
                }
                if let Some(ties) = ties.as_mut().filter(|it| is_fresh || it.doubts(group)) {
                    for (node, usage) in ties.settle(cluster, group, &self.room) {
                        self.assign(cluster, node, usage);
                    }
                }
            }
        }
        self.standing = cluster.whole;
        self.total_up(cluster);
    }

    /// Chooses for the rows of `account`, whose own usage is chosen.
    fn divide(&mut self, cluster: &mut Cluster, account: NodeId) {
        let mut rows = cluster.tree.children(account).to_vec();
        rows.retain(|&row| !cluster[row].is_unseen());
        rows.iter().for_each(|&row| self.bound(cluster, row));
        let total = cluster[account].usage;
        let fits_as_printed = rows.iter().all(|&row| self.face_within_room(row).is_some())
            && evidence::face_sum(&rows, &self.evidence) == Some(total);
        let rooms = rows.iter().map(|row| self.room[row.index()]);
        let has_spare = cluster[account].others.is_some()
            || rooms.map(|room| room.most).sum::<f64>() < total.to_f64() * (1.0 - 1e-12);

        // The fractions that the rows lost are shared out so that they make up their account's.
        let pinned = |row: NodeId| {
            let is_sure = self.room[row.index()].width() < 0.01
                || (self.evidence[row.index()].plain && cluster[row].is_account());
            (self.face_within_room(row))
                .filter(|&face| fits_as_printed || has_spare || is_sure || face == F80::ZERO)
        };
        let pinned: Vec<_> = rows.iter().map(|&row| pinned(row)).collect();
        let room = |(row, pinned): (&NodeId, &Option<F80>)| {
            pinned.map_or(self.room[row.index()], |face| {
                Bounds::exactly(face.to_f64())
            })
        };
        let sum =
            (rows.iter().zip(&pinned).map(room)).fold(Bounds::default(), |sum, room| sum + room);
        let fraction = match (total.to_f64() - sum.least) / sum.width() {
            fraction if fraction.is_finite() && !has_spare => fraction.clamp(0.02, 0.98),
            _ => 0.5,
        };
        for (&row, pinned) in rows.iter().zip(pinned) {
            let usage = pinned.unwrap_or(self.room[row.index()].at(fraction).into());
            self.assign(cluster, row, usage);
        }

        let listed = rows.iter().filter(|&&row| !cluster[row].detached);
        let spare = match has_spare {
            true => total.less(
                listed
                    .clone()
                    .fold(F80::ZERO, |sum, &row| sum + cluster[row].usage),
            ),
            false => F80::ZERO,
        };
        if let Some(others) = cluster[account].others {
            let bounds = listed.fold(cluster[account].usage_bounds, |rest, &row| {
                rest.less(cluster[row].usage_bounds)
            });
            // A branch whose place is not shown may be inside any row, listed or not.
            let known_of = |&row: &NodeId| {
                if cluster[row].detached && row != account {
                    Known::Unknown
                } else {
                    cluster[row].usage_known
                }
            };
            let known = rows.iter().chain([&account]).map(known_of).max();
            cluster[others].set_usage(
                spare,
                known.map_or(Known::Inferred, |known| known.max(Known::Inferred)),
            );
            cluster[others].usage_bounds = if known == Some(Known::Unknown) {
                Bounds::ANY
            } else {
                bounds
            };
        } else {
            cluster[account].left_behind = spare;
        }
        for row in rows {
            if cluster[row].uses_parent() && cluster[row].is_account() {
                self.divide(cluster, row);
            }
        }
    }

    /// Narrows a row's evidence by what has been chosen above it.
    fn bound(&mut self, cluster: &mut Cluster, node: NodeId) {
        let root = cluster.root();
        let norm_usage = Bounds::of(cluster.row(node).and_then(|row| row.norm_usage));
        let group = cluster.peers.parent(node);
        let narrow = |evidence: &[Evidence], is_chosen: bool| {
            let Evidence { usage, part, .. } = evidence[node.index()];
            let Some(group) = group else { return usage };
            let of = |whole: &Association, part: Bounds| match whole.usage_known {
                Known::Unknown => Bounds::ANY,
                _ if is_chosen => Bounds::exactly(whole.usage.to_f64()) * part,
                _ => whole.usage_bounds * part,
            };
            // The ratios outrank RawUsage.
            let by_ratio = of(&cluster[group], part);
            by_ratio
                .preferably(usage)
                .preferably(of(&cluster[root], norm_usage))
        };
        let bounds = narrow(self.wide.as_ref().unwrap_or(&self.evidence), false);
        let room = narrow(&self.evidence, true);
        self.room[node.index()] = bounds.preferably(room);
        cluster[node].usage_bounds = bounds;
    }

    fn face_within_room(&self, node: NodeId) -> Option<F80> {
        let room = self.room[node.index()];
        // An f64 cannot tell the fractions of very large numbers.
        (self.evidence[node.index()].face_value).filter(|face| room.contains(face.to_f64()))
    }

    fn assign(&mut self, cluster: &mut Cluster, node: NodeId, usage: F80) {
        self.fresh[node.index()] = true;
        let face_value = self.evidence[node.index()].face_value;
        let row = &mut cluster[node];
        (row.usage, row.usage_known) = match face_value {
            // Past 2^53 an f64 falls short of the digits that were printed.
            Some(face)
                if face == usage
                    || (face.to_f64() == usage.to_f64() && face.truncated() > 1 << 53) =>
            {
                (face, Known::Given)
            }
            None if row.usage_bounds.least == 0.0 && row.usage_bounds.most > 0.0 => {
                (usage, Known::Unknown)
            }
            None if row.usage_bounds.most.is_infinite() => (usage, Known::Unknown),
            _ => (usage, Known::Inferred),
        };
    }

    /// An account that has no usage printed, or less than its rows, has their sum.
    fn total_up(&mut self, cluster: &mut Cluster) {
        let tree = cluster.tree.clone();
        for &node in tree.rows().iter().rev() {
            let children = tree.children(node);
            if children.is_empty() {
                continue;
            }
            let Evidence {
                face_value, usage, ..
            } = self.evidence[node.index()];
            let is_summed = match face_value {
                None => evidence::is_closed(cluster, node, self.reading),
                Some(face) => usage.width() == 0.0 && face.to_f64() < usage.least,
            };
            if is_summed {
                self.standing = false;
                let rows = children.iter().map(|&child| &cluster[child]);
                let sum = rows.clone().fold(F80::ZERO, |sum, row| sum + row.usage);
                let known = rows.fold(Known::Computed, |known, row| known.max(row.usage_known));
                cluster[node].set_usage(sum, known);
                cluster[node].left_behind = F80::ZERO;
            }
        }
    }
}
