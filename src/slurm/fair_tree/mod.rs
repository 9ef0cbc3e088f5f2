//! Fair Tree, Slurm's default: users are ranked by a walk that always takes the best peer first.

pub(super) mod departures;
mod derivations;
mod figures;
mod ladder;
mod levels;
pub(super) mod pass;
pub(super) mod ranges;
pub(super) mod sentences;

use super::association::{Association, Placing};
use super::cluster::Cluster;

use super::f80::F80;
use super::listing::Shares;
use crate::NodeId;
use crate::walk::{StepKind, Walk};

pub(super) static START: StepKind = StepKind::on_line("start", 0);
pub(super) static MEASURE: StepKind = StepKind::on_line("measure", 1);
pub(super) static SORT: StepKind = StepKind::on_line("sort", 2);
pub(super) static RANK: StepKind = StepKind::on_line("rank", 3);
pub(super) static PASS: StepKind = StepKind::on_line("pass", 3);
pub(super) static ENTER: StepKind = StepKind::on_line("enter", 4);
pub(super) static LEAVE: StepKind = StepKind::on_line("leave", 4);

/// The LevelFS that Slurm gives a `parent` account, which is its marker for "no value".
pub(super) const PARENT_ACCOUNT_LEVEL: f64 = 4_294_967_294.0;

/// What a pass gives.
#[derive(Debug)]
pub struct Ranking {
    pub(super) walk: Walk,
    pub(super) standings: Vec<Standing>,
}

/// What the walk found at one node. Places count users from 0 at the top.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Standing {
    pub level_fs: F80,
    /// How many users were ranked before the walk came here.
    pub ahead: u32,
    /// How many users it is, or holds.
    pub users: u32,
    /// How many users its elder peers hold before they are sorted.
    pub ahead_unsorted: u32,
    /// The place whose rank a user takes: less than `ahead` in a tie.
    pub place: u32,
    /// Whether it ties with the peer before it or, if it is the first, its account was tied.
    pub tied: bool,
    /// Whether its LevelFS is less than that of the peer before it by no more than a rounding.
    pub nearly_tied: bool,
    /// Whether the next user shares its rank.
    pub shared_by_next: bool,
    /// Whether its peers were in their printed FairShare's order, for lack of anything to sort by.
    pub blind: bool,
}

/// Ranks every user, and records each step on the way.
pub fn run(cluster: &Cluster) -> Ranking {
    pass::run(cluster, None)
}

/// LevelFS: a row's part of its peers' shares over its part of their usage.
pub(super) fn level_fs(row: &Association, group: &Association) -> F80 {
    match row.shares {
        Some(Shares::Parent) if row.is_user() => F80::INFINITY,
        Some(Shares::Parent) => PARENT_ACCOUNT_LEVEL.into(),
        _ => F80::from(row.share_in(group)) / row.usage_in(group),
    }
}

impl Cluster {
    /// Shares for each unit of usage. Peers sort by it as by LevelFS, but an edit of one row
    /// leaves that of the others alone.
    pub(super) fn merit(&self, node: NodeId) -> f64 {
        let row = &self[node];
        match (row.shares, self.peers.parent(node)) {
            (Some(Shares::Parent), _) if row.is_user() => f64::INFINITY,
            (Some(Shares::Parent), Some(group)) => {
                let total = f64::from(self[group].share_total());
                (PARENT_ACCOUNT_LEVEL * total / self[group].usage.to_f64()).min(f64::MAX)
            }
            _ => (F80::from(u64::from(row.share_count())) / row.usage).to_f64(),
        }
    }
}

impl Ranking {
    pub(super) fn of(&self, node: NodeId) -> &Standing {
        &self.standings[node.index()]
    }

    /// The rank that the walk gave `user`, where the cluster's size is known.
    pub(super) fn rank(&self, cluster: &Cluster, user: NodeId) -> Option<u32> {
        let count = cluster.user_count?;
        match cluster[user].placing {
            Placing::Read => printed_rank(cluster, user, count),
            _ => count
                .checked_sub(self.of(user).place)
                .filter(|&rank| rank > 0),
        }
    }

    /// The peer that the walk took just before `node`.
    pub(super) fn peer_before(&self, node: NodeId) -> Option<NodeId> {
        let tree = &self.walk.sorted;
        let place = tree.place(node).checked_sub(1)?;
        Some(tree.children(tree.parent(node)?)[place])
    }

    /// The users, in the order of the walk.
    pub(super) fn users(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        let steps = self.walk.steps.iter();
        steps.filter(|step| step.is(&RANK)).map(|step| step.node)
    }
}

/// The rank among `count` that gives the FairShare printed for `user`, if one does.
pub(super) fn printed_rank(cluster: &Cluster, user: NodeId, count: u32) -> Option<u32> {
    cluster.row(user)?.fairshare?.as_rank(count)
}
