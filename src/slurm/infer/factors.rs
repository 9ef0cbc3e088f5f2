//! Fits a listing to the classic and depth-oblivious formulas.

use crate::NodeId;
use crate::cell::Known;
use crate::slurm::association::Placing;
use crate::slurm::bounds::Bounds;
use crate::slurm::classic::{Peers, Score};
use crate::slurm::cluster::Cluster;
use crate::slurm::f80::F80;
use crate::slurm::method::Formula;
use crate::slurm::progress::Progress;

/// A cluster whose usage has been fitted to its formula.
pub struct Fitted {
    pub cluster: Cluster,
    /// The rows whose printed values this took.
    pub used: Vec<NodeId>,
    /// 1 for each row that the formula does not give the printed values for, and 1 for each that
    /// has to be read from the paste.
    pub faults: usize,
}

/// Makes `formula` give the printed values, where the listing leaves room for that. It gives up
/// once it has `most_faults`.
///
/// A lost fraction of usage can be found from the EffectvUsage that it led to. In a partial tree,
/// a row that still does not fit rests on unlisted rows, so its own printed values are used.
pub async fn fit(
    mut cluster: Cluster,
    formula: Formula,
    most_faults: usize,
    progress: &Progress<'_>,
) -> Fitted {
    /// Under depth-oblivious, each row's usage bears on its peers, so it takes a few rounds.
    const MOST_ROUNDS: usize = 8;
    cluster.method.formula = formula;
    let (tree, mut used, mut faults) = (cluster.peers.clone(), Vec::new(), 0);
    let mut scores = vec![Score::ROOT; cluster.associations.count()];
    let mut misses = Vec::new();
    for &group in tree.rows() {
        let nodes = tree.children(group);
        if nodes.is_empty() || faults >= most_faults {
            continue;
        }
        for round in 0..=MOST_ROUNDS {
            let (mut peers, before) = (
                Peers::new(&cluster, group, scores[group.index()]),
                used.len(),
            );
            misses.clear();
            for &node in nodes {
                progress.step(2).await;
                scores[node.index()] = peers.score(&cluster, node);
                match miss(&cluster, node, &scores[node.index()]) {
                    Some(0.0) => {}
                    Some(by)
                        if round < MOST_ROUNDS
                            && refine_usage(&mut cluster, &mut peers, node, by) =>
                    {
                        used.push(node)
                    }
                    _ => misses.push(node),
                }
            }
            if used.len() == before {
                break;
            }
        }
        let peers = Peers::new(&cluster, group, scores[group.index()]);
        for &node in &misses {
            faults += 1;
            if cluster.row(node).is_none() {
                continue;
            }
            used.push(node);
            let score = &mut scores[node.index()];
            // Depth-oblivious also counts the usage of peers without shares, whose absence leaves no trace.
            let is_sure = score.known() <= Known::Computed && formula != Formula::DepthOblivious;
            if !cluster.whole && !is_sure {
                cluster[node].placing = Placing::Read;
                *score = peers.score(&cluster, node);
                faults += usize::from(miss(&cluster, node, score) != Some(0.0));
            }
        }
    }
    Fitted {
        cluster,
        used,
        faults,
    }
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

/// Moves the usage of a row that misses `by` so much within its bounds until it gives the printed
/// values, if it can.
fn refine_usage(cluster: &mut Cluster, peers: &mut Peers, node: NodeId, by: f64) -> bool {
    let (bounds, kept, peer_usage) = (cluster[node].usage_bounds, cluster[node].usage, peers.usage);
    if !bounds.width().is_normal() || cluster[node].uses_parent() {
        return false;
    }
    let of_the_rest = (peer_usage - cluster.norm_usage(node)).max(0.0);
    let mut miss_at = |bits| {
        cluster[node].usage = F80::from(f64::from_bits(bits));
        peers.usage = of_the_rest + cluster.norm_usage(node);
        miss(cluster, node, &peers.score(cluster, node))
    };
    // Halving the bit patterns finds dust as quickly as whole numbers.
    let (mut low, mut high) = (bounds.least.to_bits(), bounds.most.to_bits());
    // Under the wrong formula nearly every row misses, even at the far end of its bounds.
    let far = miss_at(if by < 0.0 { high } else { low });
    let is_hopeless = far.is_some_and(|far| far != 0.0 && (far < 0.0) == (by < 0.0));
    while !is_hopeless && low <= high && high > 0 {
        let middle = low.midpoint(high);
        match miss_at(middle) {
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
