//! Chooses each row's usage within its evidence, from the root down.

use super::evidence::{self, Evidence, Reading};
use super::ties::Ties;
use crate::NodeId;
use crate::cell::Known;
use crate::slurm::bounds::Bounds;
use crate::slurm::cluster::Cluster;
use crate::slurm::f80::F80;

/// The usage of every row, ready to be chosen.
pub struct Usage {
    reading: Reading,
    /// To choose by.
    evidence: Vec<Evidence>,
    /// To state bounds by, where the unlisted shares are themselves uncertain.
    wide: Option<Vec<Evidence>>,
    /// What each row could have been given, once its share parent's usage was chosen.
    room: Vec<Bounds>,
}

impl Usage {
    pub fn new(cluster: &Cluster, fair_tree: bool, idle: bool) -> Self {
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
            evidence: evidence::gather(cluster, reading),
            wide: (!cluster.whole).then(|| evidence::gather(cluster, doubting)),
            room: vec![Bounds::ANY; cluster.associations.len()],
        }
    }

    /// Sets every usage. With `ties`, each group is then made to sort as its FairShare shows.
    pub fn choose(&mut self, cluster: &mut Cluster, mut ties: Option<&mut Ties>) {
        let root = cluster.root();
        self.bound(cluster, root);
        let Evidence { usage, plain, .. } = self.evidence[root.index()];
        let chosen = self
            .face_within_room(root)
            .filter(|_| plain || !cluster.whole || usage.width() == 0.0);
        self.assign(cluster, root, chosen.unwrap_or(usage.middle().into()));
        for group in cluster.peers.rows().to_vec() {
            if cluster[group].is_account() && !cluster[group].uses_parent() {
                self.divide(cluster, group);
                if let Some(ties) = &mut ties {
                    for (node, usage) in ties.settle(cluster, group, &self.room) {
                        self.assign(cluster, node, usage);
                    }
                }
            }
        }
        self.total_up(cluster);
    }

    /// Chooses for the rows of `account`, whose own usage is chosen.
    fn divide(&mut self, cluster: &mut Cluster, account: NodeId) {
        let mut rows = cluster.tree.children(account).to_vec();
        rows.retain(|&row| !cluster[row].is_unseen());
        rows.iter().for_each(|&row| self.bound(cluster, row));
        let total = cluster[account].usage;
        let fits_as_printed = evidence::face_sum(&rows, &self.evidence) == Some(total)
            && rows.iter().all(|&row| self.face_within_room(row).is_some());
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
        let sum = listed
            .clone()
            .fold(F80::ZERO, |sum, &row| sum + cluster[row].usage);
        let spare = if has_spare {
            total.less(sum)
        } else {
            F80::ZERO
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
        let narrow = |evidence: &[Evidence], usage_of: &dyn Fn(NodeId) -> Bounds| {
            let Evidence { usage, part, .. } = evidence[node.index()];
            let Some(group) = cluster.peers.parent(node) else {
                return usage;
            };
            let of = |whole: NodeId, part: Bounds| match cluster[whole].usage_known {
                Known::Unknown => Bounds::ANY,
                _ => usage_of(whole) * part,
            };
            // The ratios outrank RawUsage.
            let by_ratio = of(group, part);
            by_ratio.preferably(usage).preferably(of(root, norm_usage))
        };
        let wide = self.wide.as_ref().unwrap_or(&self.evidence);
        let bounds = narrow(wide, &|whole| cluster[whole].usage_bounds);
        let room = narrow(&self.evidence, &|whole| {
            Bounds::exactly(cluster[whole].usage.to_f64())
        });
        self.room[node.index()] = bounds.preferably(room);
        cluster[node].usage_bounds = bounds;
    }

    fn face_within_room(&self, node: NodeId) -> Option<F80> {
        let room = self.room[node.index()];
        // An f64 cannot tell the fractions of very large numbers.
        (self.evidence[node.index()].face_value).filter(|face| room.contains(face.to_f64()))
    }

    fn assign(&self, cluster: &mut Cluster, node: NodeId, usage: F80) {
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
    fn total_up(&self, cluster: &mut Cluster) {
        for node in cluster.tree.rows().to_vec().into_iter().rev() {
            let children = cluster.tree.children(node);
            let Evidence {
                face_value, usage, ..
            } = self.evidence[node.index()];
            let is_summed = match face_value {
                None => evidence::is_closed(cluster, node, self.reading),
                Some(face) => usage.width() == 0.0 && face.to_f64() < usage.least,
            };
            if is_summed && !children.is_empty() {
                let rows = children.iter().map(|&child| &cluster[child]);
                let sum = rows.clone().fold(F80::ZERO, |sum, row| sum + row.usage);
                let known = rows.fold(Known::Computed, |known, row| known.max(row.usage_known));
                cluster[node].set_usage(sum, known);
                cluster[node].left_behind = F80::ZERO;
            }
        }
    }
}
