//! Gathers all that the printed columns say of each row's usage.
//!
//! RawUsage bounds it directly. EffectvUsage and LevelFS tie it to its share parent's. Those ties
//! form a tree, so after one sweep up, any choice made on the way down can be completed.

use crate::NodeId;
use crate::slurm::bounds::Bounds;
use crate::slurm::cluster::Cluster;
use crate::slurm::f80::F80;
use crate::slurm::progress::Progress;

/// Less than any usage that Slurm prints a finite LevelFS for.
const SOME_USAGE: Bounds = Bounds::new(1e-300, f64::INFINITY);

/// What is known of one row's usage from its own columns and the rows below it.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    pub usage: Bounds,
    /// Its usage as a fraction of its share parent's.
    pub part: Bounds,
    /// The printed number, if the text has one.
    pub face_value: Option<F80>,
    /// Whether the printed numbers fit it and all below it just as they stand.
    pub plain: bool,
}

/// How to read the columns.
#[derive(Clone, Copy)]
pub struct Reading {
    pub fair_tree: bool,
    /// Whether a missing usage is none.
    pub idle: bool,
    /// Whether to take the estimate of each group's unlisted shares as true.
    pub trust_shares: bool,
}

pub async fn gather(cluster: &Cluster, reading: Reading, progress: &Progress<'_>) -> Vec<Evidence> {
    // With no other column to go by, the lost fractions are beyond telling.
    let can_refine = cluster.has_results
        && cluster.listing.rows.iter().any(|row| {
            (row.norm_usage
                .or(row.effective_usage)
                .or(row.level_fs)
                .or(row.fairshare))
            .is_some()
        });
    let mut all = Vec::with_capacity(cluster.associations.count());
    for index in 0..cluster.associations.count() as u32 {
        progress.step(1).await;
        all.push(own_evidence(cluster, NodeId(index), reading, can_refine));
    }
    let root = cluster.root();
    let mut claims = Vec::new();
    for &node in cluster.tree.rows().iter().rev() {
        let own = all[node.index()];
        let children = cluster.tree.children(node);
        if children.is_empty() && node != root {
            continue;
        }
        progress.step(children.len()).await;
        claims.clear();
        claims.push(own.usage);
        for peer in cluster.peers.children(node) {
            let Evidence { usage, part, .. } = all[peer.index()];
            if part != Bounds::ANY && usage.most > 0.0 {
                claims.push(usage / part);
            }
        }
        if node == root && own.face_value.is_none() {
            let rows = cluster.listing.rows.iter().zip(&all);
            claims.extend(rows.map(|(row, own)| own.usage / Bounds::of(row.norm_usage)));
        }
        let mut usage = Bounds::consensus(&claims);
        if own.face_value.is_none() && reading.trust_shares {
            usage = plainest(cluster, node, usage, &all);
        }
        let counted = children.iter().filter(|&&child| !cluster[child].detached);
        let sum = counted.fold(Bounds::default(), |sum, child| {
            sum + all[child.index()].usage
        });
        let mut plain = children.iter().all(|child| all[child.index()].plain);
        if !children.is_empty() {
            let enough = sum * Bounds::ROUNDING + Bounds::ANY;
            usage = match usage.and(enough) {
                Some(usage) => usage,
                None if usage == own.usage && own.part == Bounds::ANY && claims.len() == 1 => sum,
                None => usage,
            };
            if own.face_value.is_none() && is_closed(cluster, node, reading) {
                usage = usage.preferably(sum);
            } else if is_filled(cluster, node, &all) && usage.and(sum * Bounds::ROUNDING).is_some()
            {
                usage = usage.preferably(sum * Bounds::ROUNDING);
                plain &= own.face_value == face_sum(children, &all);
            }
        }
        plain &= own
            .face_value
            .is_some_and(|face| usage.contains(face.to_f64()));
        all[node.index()] = Evidence {
            usage,
            plain,
            ..own
        };
    }
    all
}

/// Narrows the usage of an account that has none printed to what lets its rows keep theirs.
fn plainest(cluster: &Cluster, account: NodeId, usage: Bounds, all: &[Evidence]) -> Bounds {
    let by_row = |usage: Bounds, row: NodeId, part: Bounds| match all[row.index()].face_value {
        Some(face) if face != F80::ZERO => usage.preferably(Bounds::exactly(face.to_f64()) / part),
        _ => usage,
    };
    let mut usage = (cluster.peers.children(account).iter()).fold(usage, |usage, &peer| {
        by_row(usage, peer, all[peer.index()].part)
    });
    if account == cluster.root() {
        for (node, row) in (0..).map(NodeId).zip(&cluster.listing.rows) {
            usage = by_row(usage, node, Bounds::of(row.norm_usage));
        }
    }
    usage
}

/// Whether an account without a usage of its own has just that of its rows.
pub fn is_closed(cluster: &Cluster, account: NodeId, reading: Reading) -> bool {
    reading.idle || (cluster.whole && cluster[account].is_account())
}

/// Whether an account's rows may hold all of its usage.
fn is_filled(cluster: &Cluster, account: NodeId, all: &[Evidence]) -> bool {
    let children = cluster.tree.children(account).iter();
    let parts: f64 = children.map(|child| all[child.index()].part.most).sum();
    cluster[account].others.is_none() && (parts >= 1.0 || cluster[account].uses_parent())
}

pub fn face_sum(nodes: &[NodeId], all: &[Evidence]) -> Option<F80> {
    (nodes.iter()).try_fold(F80::ZERO, |sum, node| {
        Some(sum + all[node.index()].face_value?)
    })
}

fn own_evidence(cluster: &Cluster, node: NodeId, reading: Reading, can_refine: bool) -> Evidence {
    let printed = cluster.row(node).and_then(|row| row.usage);
    let is_idle = reading.idle && printed.is_none() && cluster.tree.children(node).is_empty();
    let face_value = printed
        .map(|usage| usage.at_face_value())
        .or(is_idle.then_some(F80::ZERO));
    let mut usage = match (printed, face_value) {
        (Some(printed), _) if can_refine => printed.bounds(),
        (_, Some(face)) => Bounds::exactly(face.to_f64()),
        _ => Bounds::ANY,
    };
    let part = part_of_group(cluster, node, reading);
    if part.least > 0.0 {
        usage = usage.preferably(SOME_USAGE);
    } else if part.most == 0.0 {
        usage = Bounds::exactly(0.0);
    }
    Evidence {
        usage,
        part,
        face_value,
        plain: face_value.is_some_and(|face| usage.contains(face.to_f64())),
    }
}

fn part_of_group(cluster: &Cluster, node: NodeId, reading: Reading) -> Bounds {
    let (Some(row), Some(group)) = (cluster.row(node), cluster.peers.parent(node)) else {
        return Bounds::ANY;
    };
    let effective = Bounds::of(row.effective_usage);
    if !reading.fair_tree {
        return if group == cluster.root() {
            effective
        } else {
            Bounds::ANY
        };
    }
    let shares = cluster[node].share_count();
    if shares == 0 || row.level_fs.is_none() {
        return effective;
    }
    let share = match cluster.share_total(group).0 {
        total if total.width() == 0.0 => Bounds::exactly(cluster.share_among_peers(node)),
        total if reading.trust_shares && total.most.is_finite() => {
            Bounds::exactly(cluster.share_among_peers(node))
        }
        total => Bounds::exactly(shares.into()) / total,
    };
    // Where the two disagree, LevelFS is from before a change of shares.
    effective.preferably(share / Bounds::of(row.level_fs))
}
