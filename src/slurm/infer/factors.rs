//! Fits a listing to the classic and depth-oblivious formulas.

use crate::NodeId;
use crate::cell::Known;
use crate::slurm::bounds::Bounds;
use crate::slurm::classic::{self, Peers, Score};
use crate::slurm::cluster::{Cluster, Placing};
use crate::slurm::f80::F80;
use crate::slurm::method::Formula;

/// Makes the formula give the printed values, where the listing leaves room for that, and returns
/// the rows whose printed values this took.
///
/// A lost fraction of usage can be found from the EffectvUsage that it led to. In a partial tree,
/// a row that still does not fit rests on unlisted rows, so its own printed values are used.
pub fn fit(cluster: &mut Cluster) -> Vec<NodeId> {
    let mut used = Vec::new();
    let mut scores = vec![Score::ROOT; cluster.associations.len()];
    for group in cluster.peers.rows().to_vec() {
        let nodes = cluster.peers.children(group).to_vec();
        let above = scores[group.index()];
        // Under depth-oblivious, each row's usage bears on its peers, so it takes a few rounds.
        for _ in 0..if nodes.is_empty() { 0 } else { 8 } {
            let mut peers = Peers::new(cluster, group, above);
            let before = used.len();
            used.extend(
                nodes
                    .iter()
                    .filter(|&&node| refine_usage(cluster, &mut peers, node)),
            );
            if used.len() == before {
                break;
            }
        }
        let peers = Peers::new(cluster, group, above);
        for node in nodes {
            let score = peers.score(cluster, node);
            // Depth-oblivious also counts the usage of peers without shares, whose absence leaves no trace.
            let is_sure = score.known() <= Known::Computed
                && cluster.method.formula != Formula::DepthOblivious;
            if cluster.row(node).is_some() && miss(cluster, node, &score) != Some(0.0) {
                used.push(node);
                if !cluster.whole && !is_sure {
                    cluster[node].placing = Placing::Read;
                }
            }
            scores[node.index()] = peers.score(cluster, node);
        }
    }
    used
}

/// How many rows the formula gives the printed values for.
pub fn matches(cluster: &Cluster) -> usize {
    let scores = classic::run(cluster);
    let rows = cluster.tree.rows().iter();
    rows.filter(|&&node| miss(cluster, node, scores.of(node)) == Some(0.0))
        .count()
}

/// By how much a score's EffectvUsage is too high for what was printed: 0 if it fits.
/// `None` if it cannot be told, or if NormShares is off too.
fn miss(cluster: &Cluster, node: NodeId, score: &Score) -> Option<f64> {
    let row = cluster.row(node)?;
    if score.known() == Known::Unknown || !Bounds::of(row.norm_shares).contains(score.shares) {
        return None;
    }
    let scale = Bounds::exactly(score.shares * f64::from(cluster.method.dampening));
    let by_fairshare = super::halvings(Bounds::of(row.fairshare)) * scale;
    let wanted = match score.shares {
        0.0 => Bounds::of(row.effective_usage),
        _ => Bounds::of(row.effective_usage).and(by_fairshare)?,
    };
    Some(score.effective - score.effective.max(wanted.least).min(wanted.most))
}

/// Moves a row's usage within its bounds until it gives the printed values, if it can.
fn refine_usage(cluster: &mut Cluster, peers: &mut Peers, node: NodeId) -> bool {
    let (bounds, kept, peer_usage) = (cluster[node].usage_bounds, cluster[node].usage, peers.usage);
    let is_off = miss(cluster, node, &peers.score(cluster, node)).is_some_and(|miss| miss != 0.0);
    if !is_off || !bounds.width().is_normal() || cluster[node].uses_parent() {
        return false;
    }
    let of_the_rest = (peer_usage - cluster.norm_usage(node)).max(0.0);
    // Halving the bit patterns finds dust as quickly as whole numbers.
    let (mut low, mut high) = (bounds.least.to_bits(), bounds.most.to_bits());
    while low <= high && high > 0 {
        let middle = low.midpoint(high);
        cluster[node].usage = F80::from(f64::from_bits(middle));
        peers.usage = of_the_rest + cluster.norm_usage(node);
        match miss(cluster, node, &peers.score(cluster, node)) {
            Some(0.0) => {
                cluster[node].usage_known = Known::Inferred;
                return true;
            }
            Some(..0.0) => low = middle + 1,
            _ => high = middle.saturating_sub(1),
        }
    }
    (cluster[node].usage, peers.usage) = (kept, peer_usage);
    false
}
