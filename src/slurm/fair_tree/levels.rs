//! Reads off a ranking where a user lost their places, and which comparison set two users apart.

use super::sentences::Teller;
use crate::NodeId;
use crate::slurm::cluster::{Cluster, Gap, Placing};

impl Teller<'_> {
    /// From the top level down to `user`: each node on the way, and how many users rank above
    /// `user` because they are ahead of that node among its peers. `None` where unseen users may
    /// be ahead at one level or another.
    pub fn levels(&self, user: NodeId) -> Option<Vec<(NodeId, u32)>> {
        let (cluster, ranking) = (&*self.tree.cluster, self.ranking);
        let is_ahead =
            |gap: &&Gap| ranking.walk.visit(gap.node).reached < ranking.walk.visit(user).reached;
        let is_placed = |gap: &Gap| {
            let open = gap
                .places
                .iter()
                .filter(|place| cluster.is_open(place.group));
            let mut forks = open.map(|place| cluster.fork(place.group, user));
            forks
                .next()
                .is_none_or(|first| forks.all(|fork| fork == first))
        };
        let is_sure = cluster[user].placing != Placing::Read
            && self
                .tree
                .number(user, crate::slurm::columns::Measure::Rank)
                .is_some();
        if !is_sure || !cluster.gaps.iter().filter(is_ahead).all(is_placed) {
            return None;
        }
        let ahead = |node| ranking.of(node).ahead.min(ranking.of(user).place);
        let level = |node| Some((node, ahead(node) - ahead(cluster.peers.parent(node)?)));
        let mut levels: Vec<_> = cluster.peers.ancestry(user).filter_map(level).collect();
        levels.reverse();
        Some(levels)
    }
}

impl Cluster {
    /// The lowest group that holds both.
    pub(in crate::slurm) fn fork(&self, a: NodeId, b: NodeId) -> NodeId {
        let holds_b = |&above: &NodeId| self.peers.span(above).contains(&self.peers.span(b).start);
        self.peers.ancestry(a).find(holds_b).unwrap_or(self.root())
    }

    /// The peers through which `a` and `b` are compared. `None` if one holds the other.
    pub(in crate::slurm) fn rivals(&self, a: NodeId, b: NodeId) -> Option<(NodeId, NodeId)> {
        let fork = Some(self.fork(a, b));
        let side = |node| {
            self.peers
                .ancestry(node)
                .find(|&above| self.peers.parent(above) == fork)
        };
        side(a).zip(side(b))
    }
}
