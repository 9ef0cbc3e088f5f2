//! Finds the shares of the peers that a listing leaves out, from what the listed ones are a
//! fraction of.

use crate::NodeId;
use crate::slurm::association::{Association, Role};
use crate::slurm::bounds::Bounds;
use crate::slurm::cluster::Cluster;
use crate::slurm::listing::{Shares, Usage};

/// What each share parent's unlisted peers may hold, by node id.
pub fn unlisted_shares(cluster: &Cluster, fair_tree: bool) -> Vec<Bounds> {
    let count = cluster.associations.count();
    let mut unlisted = vec![Bounds::ANY; count];
    // What NormShares is a fraction of: the peers' shares, or the cluster's under classic.
    let mut scales = vec![Bounds::exactly(1.0); count];
    for &group in cluster.peers.rows() {
        let peers = cluster.peers.children(group);
        let listed = Bounds::exactly(cluster[group].share_total().into());
        let scale = scales[group.index()];
        let claims = |fraction: &dyn Fn(NodeId) -> Bounds| {
            let holders = peers
                .iter()
                .filter(|&&peer| cluster[peer].share_count() > 0);
            let totals = holders.map(|&peer| shares_of(cluster, peer) * scale / fraction(peer));
            Bounds::consensus(&totals.collect::<Vec<_>>()).whole()
        };
        let norm_shares = |peer| Bounds::of(cluster.row(peer).and_then(|row| row.norm_shares));
        let mut total = claims(&norm_shares).unwrap_or(listed);
        if let Some(stated) = peers
            .iter()
            .find_map(|&peer| cluster.row(peer)?.peer_shares)
        {
            total = Bounds::exactly(stated.into());
        }
        if fair_tree && total.width() > 0.0 {
            let by_level = claims(&|peer| share_by_level_fs(cluster, peer, group));
            total = total.preferably(by_level.unwrap_or(Bounds::ANY));
        }
        let has_wrapped = |&peer: &NodeId| norm_shares(peer).least > 1.0;
        if total.most < listed.least && peers.iter().any(has_wrapped) {
            total = total + Bounds::exactly(2_f64.powi(32));
        }
        unlisted[group.index()] = total.less(listed);
        if !fair_tree {
            for &peer in peers {
                let computed = match cluster[peer].shares {
                    Some(_) => scale * shares_of(cluster, peer) / (listed + total.less(listed)),
                    None => Bounds::new(0.0, 1.0),
                };
                scales[peer.index()] = norm_shares(peer).preferably(computed * Bounds::ROUNDING);
            }
        }
    }
    unlisted
}

fn shares_of(cluster: &Cluster, node: NodeId) -> Bounds {
    Bounds::exactly(cluster[node].share_count().into())
}

/// NormShares as LevelFS × EffectvUsage, which often has more digits.
fn share_by_level_fs(cluster: &Cluster, node: NodeId, group: NodeId) -> Bounds {
    let Some(row) = cluster.row(node) else {
        return Bounds::ANY;
    };
    let usage =
        |node| (cluster.row(node).and_then(|row| row.usage)).map_or(Bounds::ANY, Usage::bounds);
    let part = Bounds::of(row.effective_usage).preferably(usage(node) / usage(group));
    match Bounds::of(row.level_fs) {
        level_fs if level_fs.most.is_finite() => level_fs * part,
        _ => Bounds::ANY,
    }
}

/// Gives each group that may have unlisted peers one row for them all.
pub fn add_rows(cluster: &mut Cluster, unlisted: &[Bounds]) {
    let mut added = Vec::new();
    for group in cluster.peers.rows().to_vec() {
        let shares = unlisted[group.index()];
        if shares.most == 0.0 || cluster.peers.children(group).is_empty() {
            continue;
        }
        cluster[group].others = Some(NodeId((cluster.associations.count() + added.len()) as u32));
        let estimate = Shares::Count(shares.middle().round() as u32);
        added.push(Association {
            shares: shares.most.is_finite().then_some(estimate),
            ..Association::new(
                "others".into(),
                Role::Unseen { shares, gap: None },
                Some(group),
            )
        });
    }
    cluster.extend(added);
}
