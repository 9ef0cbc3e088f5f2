//! Reads off a ranking where a user lost their places, and which comparison set two users apart.

use super::sentences::Teller;
use crate::NodeId;
use crate::slurm::association::{Placing, Role};
use crate::slurm::cluster::{Cluster, Gap, Place};

impl Teller<'_> {
    /// From the top level down to `user`: each node on the way, and how many users rank above
    /// `user` because they are ahead of that node among its peers. `None` where unseen users may
    /// be ahead at one level or another.
    pub fn levels(&self, user: NodeId) -> Option<Vec<(NodeId, u32)>> {
        let (cluster, ranking) = (&*self.tree.cluster, self.ranking);
        let is_ahead =
            |gap: &&Gap| ranking.walk.visit(gap.node).reached < ranking.walk.visit(user).reached;
        let is_placed = |gap: &Gap| {
            let mut forks = cluster
                .likely_places(gap)
                .into_iter()
                .map(|place| cluster.fork(place.group, user));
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
        let is_unseen_level = |&(node, ahead): &(NodeId, u32)| {
            ahead > 0 && (ranking.of(node).blind || cluster[node].role == Role::Implied)
        };
        (!levels.iter().any(is_unseen_level)).then_some(levels)
    }
}

impl Cluster {
    /// Where a gap's users may be: where rows are seen to be missing, if there is such a place.
    pub(in crate::slurm) fn likely_places<'a>(&self, gap: &'a Gap) -> Vec<&'a Place> {
        let open: Vec<_> = gap
            .places
            .iter()
            .filter(|place| self.is_open(place.group))
            .collect();
        if open.is_empty() {
            gap.places.iter().collect()
        } else {
            open
        }
    }

    /// Whether all the peers in `group` are listed, so that one can be called first or last.
    pub(in crate::slurm) fn is_all_shown(&self, group: NodeId) -> bool {
        let may_be_here = |gap| {
            self.likely_places(gap)
                .iter()
                .any(|place| place.group == group)
        };
        self.whole
            || !(self.is_open(group) || self.is_blind(group) || self.gaps.iter().any(may_be_here))
    }
    /// The lowest group that holds both.
    pub(in crate::slurm) fn fork(&self, a: NodeId, b: NodeId) -> NodeId {
        let holds_b = |&above: &NodeId| self.peers.span(above).contains(&self.peers.span(b).start);
        self.peers.ancestry(a).find(holds_b).unwrap_or(self.root())
    }

    /// The peers through which `a` and `b` are compared. `None` if one holds the other.
    pub(in crate::slurm) fn rivals(&self, a: NodeId, b: NodeId) -> Option<(NodeId, NodeId)> {
        let fork = self.fork(a, b);
        let side = |node| self.peers.child_towards(fork, node);
        side(a).zip(side(b))
    }
}
