//! The associations as slurmctld would hold them: the input of every algorithm.

use std::rc::Rc;

use super::association::{Association, Role};
use super::bounds::Bounds;
use super::f80::F80;
use super::listing::{Listing, Row};
use super::method::Method;
use crate::NodeId;
use crate::cell::Known;
use crate::pages::Pages;
use crate::tree::Tree;

/// A cluster's associations, with the parts that its listing leaves out.
#[derive(Clone, Debug)]
pub struct Cluster {
    pub(super) listing: Rc<Listing>,
    /// By node id. The listing's rows come first.
    pub(super) associations: Pages<Association>,
    /// As `sshare` lists it.
    pub(super) tree: Tree,
    /// Each row under its share parent: its nearest ancestor whose shares are not `parent`.
    pub(super) peers: Tree,
    /// Whether the listing prints anything that was worked out from shares and usage.
    pub(super) has_results: bool,
    pub(super) method: Method,
    /// The dampening factor behind the listing's FairShare, which `method` may override.
    pub(super) printed_dampening: u32,
    /// Whether every association is here, with its shares and usage.
    pub(super) whole: bool,
    /// How many user associations the whole cluster has.
    pub(super) user_count: Option<u32>,
    /// The runs of users that the listing leaves out.
    pub(super) gaps: Rc<Vec<Gap>>,
    pub(super) edited: bool,
    /// Whether a change has had slurmctld sort all of its rows, so that no row's `held` counts.
    pub(super) held_as_listed: bool,
}

/// Unlisted users who rank between two listed ones.
#[derive(Clone, Debug)]
pub struct Gap {
    pub node: NodeId,
    pub users: u32,
    /// Everywhere that they may be.
    pub places: Vec<Place>,
    /// Which of `places` they are drawn in.
    pub home: usize,
}

/// A spot among the sorted peers of `group`, before any edit.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub group: NodeId,
    pub after: Option<NodeId>,
    pub before: Option<NodeId>,
    /// The [`Cluster::merit`] that a row here can have.
    pub merit: Bounds,
}

impl std::ops::Index<NodeId> for Cluster {
    type Output = Association;

    fn index(&self, node: NodeId) -> &Association {
        &self.associations[node.index()]
    }
}

impl std::ops::IndexMut<NodeId> for Cluster {
    fn index_mut(&mut self, node: NodeId) -> &mut Association {
        &mut self.associations[node.index()]
    }
}

impl Cluster {
    /// Hangs `associations` under `root`, with siblings as in `order`. Nothing is known of it yet.
    pub(super) fn new(
        listing: Rc<Listing>,
        associations: Pages<Association>,
        root: NodeId,
        order: &[NodeId],
    ) -> Self {
        let lone_root = Tree::new(root, 0, [].iter().copied());
        let mut cluster = Self {
            listing,
            associations,
            tree: lone_root.clone(),
            peers: lone_root,
            has_results: false,
            method: Method::FAIR_TREE,
            printed_dampening: 1,
            whole: false,
            user_count: None,
            gaps: Rc::default(),
            edited: false,
            held_as_listed: false,
        };
        cluster.arrange(order);
        cluster
    }

    pub(super) fn root(&self) -> NodeId {
        self.tree.root()
    }

    /// What the listing printed for `node`.
    pub(super) fn row(&self, node: NodeId) -> Option<&Row> {
        self.listing.rows.get(node.index())
    }

    /// The listed users, in table order.
    pub(super) fn users(&self) -> impl Iterator<Item = NodeId> + Clone {
        (self.tree.rows().iter().copied()).filter(|&node| self[node].is_user())
    }

    pub(super) fn gap(&self, node: NodeId) -> Option<&Gap> {
        match self[node].role {
            Role::Unseen { gap, .. } => Some(&self.gaps[gap? as usize]),
            _ => None,
        }
    }

    /// Whether anything shows that rows may be missing from `group`.
    pub(super) fn is_open(&self, group: NodeId) -> bool {
        let shows_none = || {
            self.peers
                .children(group)
                .iter()
                .all(|&peer| self[peer].is_unseen())
        };
        let has_spare_usage = !self.whole && self[group].left_behind != F80::ZERO;
        self[group].others.is_some() || has_spare_usage || shows_none()
    }

    /// A row's shares as a fraction of its peers'. A `parent` row shows its share parent's.
    pub(super) fn share_among_peers(&self, node: NodeId) -> f64 {
        let Some(group) = self.peers.parent(node) else {
            return 0.0;
        };
        match &self[node] {
            row if row.uses_parent() => self.share_among_peers(group),
            row => row.share_in(&self[group]),
        }
    }

    /// A row's usage as a fraction of `whole`'s.
    pub(super) fn usage_within(&self, node: NodeId, whole: NodeId) -> F80 {
        self[node].usage_in(&self[whole])
    }

    /// What the shares of `group`'s peers may come to, and how that is known.
    pub(super) fn share_total(&self, group: NodeId) -> (Bounds, Known) {
        let total = Bounds::exactly(self[group].share_total().into());
        let Some(others) = self[group].others else {
            return (total, Known::Computed);
        };
        match (self[others].role, self[others].shares) {
            (Role::Unseen { shares, .. }, Some(_)) if shares.width() == 0.0 => {
                (total, Known::Inferred)
            }
            (Role::Unseen { shares, .. }, Some(estimate)) => {
                let listed = total.less(Bounds::exactly(estimate.count().into()));
                (listed + shares, Known::Inferred)
            }
            _ => (total + Bounds::ANY, Known::Unknown),
        }
    }

    /// Whether some peer lacks the shares or usage to sort `group` by.
    pub(super) fn is_blind(&self, group: NodeId) -> bool {
        let lacking = |peer: &Association| {
            !peer.is_unseen() && (peer.shares.is_none() || peer.usage_known == Known::Unknown)
        };
        !self.whole && (self.peers.children(group).iter()).any(|&peer| lacking(&self[peer]))
    }

    /// Rebuilds the trees and totals from each association's `parent` and `shares`.
    /// `order` has siblings in the order in which they are listed.
    pub(super) fn arrange(&mut self, order: &[NodeId]) {
        let (root, count) = (self.root(), self.associations.count());
        let mut edges = Vec::with_capacity(order.len());
        let mut totals = vec![0_u64; count];
        let mut is_lifted = false;
        for &node in order {
            let row = &self[node];
            if let Some(parent) = row.parent {
                edges.push((node, if row.adrift { root } else { parent }));
                totals[parent.index()] += u64::from(row.share_count());
                is_lifted |= row.adrift || self[parent].uses_parent();
            }
        }
        self.tree = Tree::new(root, count, edges.iter().copied());
        self.peers = self.tree.clone();
        if is_lifted {
            let mut groups = vec![root; count];
            totals.fill(0);
            edges.clear();
            for &node in &self.tree.rows()[1..] {
                let mut group = self[node].parent.unwrap_or(root);
                if self[group].uses_parent() {
                    group = groups[group.index()];
                }
                groups[node.index()] = group;
                edges.push((node, group));
                totals[group.index()] += u64::from(self[node].share_count());
            }
            self.peers = Tree::new(root, count, edges.iter().copied());
        }
        for (node, total) in (0..).map(NodeId).zip(totals) {
            if self[node].peer_shares != total {
                self[node].peer_shares = total;
            }
        }
    }

    /// Changes each association for which `test` holds. The rest stay shared with other copies.
    pub(super) fn change_where(
        &mut self,
        test: fn(&Association) -> bool,
        change: fn(&mut Association),
    ) {
        for index in 0..self.associations.count() {
            if test(&self.associations[index]) {
                change(&mut self.associations[index]);
            }
        }
    }

    /// Adds associations, each after its siblings.
    pub(super) fn extend(&mut self, added: Vec<Association>) {
        if added.is_empty() {
            return;
        }
        let mut order = self.tree.rows().to_vec();
        for row in added {
            order.push(NodeId(self.associations.push(row) as u32));
        }
        self.arrange(&order);
    }
}
