//! Makes Fair Tree give the printed ranks, where the other columns leave them open.

use super::ties::Ties;
use super::usage::Usage;
use crate::NodeId;
use crate::slurm::association::{Association, Placing};
use crate::slurm::cluster::Cluster;
use crate::slurm::deferred::deferred;
use crate::slurm::fair_tree;
use crate::slurm::progress::Progress;
use crate::tree::Tree;

/// Returns the users whose printed FairShare was needed, and the order that the peers had without
/// it. `will_rank` is whether Fair Tree is also what will be shown.
pub async fn settle(
    cluster: &mut Cluster,
    usage: &mut Usage,
    will_rank: bool,
    progress: &Progress<'_>,
) -> (Vec<NodeId>, Option<Tree>) {
    let size = cluster.associations.count();
    let mut off = Vec::new();
    if cluster.has_results {
        for &node in cluster.tree.rows() {
            if cluster
                .row(node)
                .is_some_and(|row| row.user.is_some() && row.fairshare.is_some())
            {
                off.push(node);
            }
        }
    }
    if off.is_empty() {
        if !cluster.whole {
            cluster.change_where(Association::is_user, |row| row.placing = Placing::Read);
        }
        return (off, None);
    }
    let unsettled = fair_tree::run(cluster);
    let order = Some(unsettled.walk.sorted.clone());
    progress.step(size).await;
    off.retain(|&user| {
        let printed =
            (cluster.user_count).and_then(|count| fair_tree::printed_rank(cluster, user, count));
        unsettled.rank(cluster, user) != printed
    });
    if cluster.whole && off.is_empty() {
        return (off, order);
    }
    progress.step(size).await;
    let mut ties = Ties::new(cluster, &unsettled, &off);
    usage.choose(cluster, Some(&mut ties), progress).await;
    let used = match cluster.user_count {
        _ if cluster.whole => off,
        Some(count) if will_rank => {
            let settled = fair_tree::run(cluster);
            progress.step(size).await;
            let reordered = |&user: &NodeId| settled.of(user).place != unsettled.of(user).place;
            let mut used: Vec<_> = cluster.users().filter(reordered).collect();
            used.extend((deferred().partial.fill_gaps)(cluster, &settled, count));
            used
        }
        _ => Vec::new(),
    };
    (used, order)
}
