//! Makes Fair Tree give the printed ranks, where the other columns leave them open.

use super::ties::Ties;
use super::usage::Usage;
use crate::NodeId;
use crate::slurm::association::Placing;
use crate::slurm::cluster::Cluster;
use crate::slurm::deferred::deferred;
use crate::slurm::fair_tree;
use crate::slurm::progress::Progress;

/// Returns the users whose printed FairShare was needed. `will_rank` is whether Fair Tree is also
/// what will be shown.
pub async fn settle(
    cluster: &mut Cluster,
    usage: &mut Usage,
    will_rank: bool,
    progress: &Progress<'_>,
) -> Vec<NodeId> {
    let size = cluster.associations.len();
    let mut printed = cluster.tree.rows().to_vec();
    printed.retain(|&node| {
        cluster[node].is_user() && cluster.row(node).is_some_and(|row| row.fairshare.is_some())
    });
    if printed.is_empty() {
        for row in &mut cluster.associations {
            if row.is_user() && !cluster.whole {
                row.placing = Placing::Read;
            }
        }
        return printed;
    }
    let unsettled = fair_tree::run(cluster);
    progress.step(size).await;
    let mut off = printed;
    off.retain(|&user| {
        let printed =
            (cluster.user_count).and_then(|count| fair_tree::printed_rank(cluster, user, count));
        unsettled.rank(cluster, user) != printed
    });
    if cluster.whole && off.is_empty() {
        return off;
    }
    progress.step(size).await;
    let mut ties = Ties::new(cluster, &unsettled);
    usage.choose(cluster, Some(&mut ties), progress).await;
    match cluster.user_count {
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
    }
}
