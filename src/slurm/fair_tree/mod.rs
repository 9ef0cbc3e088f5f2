//! Fair Tree, Slurm's default: users are ranked by a walk that always takes the best peer first.

pub(super) mod departures;
mod derivations;
mod figures;
mod ladder;
mod levels;
pub(super) mod ranges;
pub(super) mod sentences;

use std::cmp::Reverse;

use super::association::{Placing, Role};
use super::cluster::Cluster;
use super::deferred::deferred;
use super::f80::F80;
use super::listing::Shares;
use crate::NodeId;
use crate::walk::{StepKind, Visit, Walk};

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
    /// Whether the next user shares its rank.
    pub shared_by_next: bool,
    /// Whether its peers were in their printed FairShare's order, for lack of anything to sort by.
    pub blind: bool,
}

/// Ranks every user, and records each step on the way.
pub fn run(cluster: &Cluster) -> Ranking {
    let count = cluster.associations.len();
    let mut pass = Pass {
        cluster,
        ranking: Ranking {
            walk: Walk {
                steps: Vec::with_capacity(count + count / 2),
                unsorted: cluster.peers.clone(),
                sorted: cluster.peers.clone(),
                visits: vec![Visit::default(); count],
            },
            standings: vec![Standing::default(); count],
        },
        ranked: 0,
        last_user: None,
        keys: Vec::new(),
    };
    let root = cluster.root();
    pass.ranking.walk.record(root, &START);
    pass.visit(root, false);
    pass.ranking.standings[root.index()].users = pass.ranked;
    pass.ranking.walk.visits[root.index()].left = pass.ranking.walk.record(root, &Walk::FINISH);
    pass.ranking
}

/// LevelFS: a row's part of its peers' shares over its part of their usage.
pub(super) fn level_fs(cluster: &Cluster, node: NodeId, group: NodeId) -> F80 {
    let row = &cluster[node];
    match row.shares {
        Some(Shares::Parent) if row.is_user() => F80::INFINITY,
        Some(Shares::Parent) => PARENT_ACCOUNT_LEVEL.into(),
        _ => F80::from(cluster.share_among_peers(node)) / cluster.usage_within(node, group),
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
                let total = f64::from(self.share_totals[group.index()]);
                (PARENT_ACCOUNT_LEVEL * total / self[group].usage.to_f64()).min(f64::MAX)
            }
            _ => (F80::from(u64::from(row.share_count())) / row.usage).to_f64(),
        }
    }
}

struct Pass<'a> {
    cluster: &'a Cluster,
    ranking: Ranking,
    /// How many users have a rank so far. Slurm's counter is the user count less this.
    ranked: u32,
    /// Whose rank a tied user would share. `None` at first, and just after unseen users.
    last_user: Option<NodeId>,
    keys: Vec<SortKey>,
}

/// Highest LevelFS first, then users before accounts, then the order that they are held in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    level_fs: Reverse<F80>,
    is_account: bool,
    held: u32,
    listed: u32,
    node: NodeId,
}

impl Pass<'_> {
    /// Ranks the users below `group`. `carried` is whether `group` was itself tied.
    fn visit(&mut self, group: NodeId, carried: bool) {
        let peers = self.cluster.peers.children(group);
        let mut now = self.ranking.walk.steps.len() as u32 - 1;
        if !peers.is_empty() {
            now = self.ranking.walk.record(group, &MEASURE);
        }
        self.ranking.walk.visits[group.index()].measured = now;
        let blind = self.cluster.is_blind(group);
        self.sort(group, blind, carried);
        if peers.len() > 1 {
            now = self.ranking.walk.record(group, &SORT);
        }
        self.ranking.walk.visits[group.index()].sorted = now;

        let mut previous = None;
        for place in 0..peers.len() {
            let node = self.ranking.walk.sorted.children(group)[place];
            let standing = &mut self.ranking.standings[node.index()];
            let level_fs = (!blind && !self.cluster[node].is_unseen()).then_some(standing.level_fs);
            standing.tied = level_fs.is_some() && (level_fs == previous || (place == 0 && carried));
            standing.blind = blind;
            previous = level_fs;
            self.reach(node);
        }

        let mut ahead = 0;
        for peer in peers {
            let standing = &mut self.ranking.standings[peer.index()];
            standing.ahead_unsorted = ahead;
            ahead += standing.users;
        }
    }

    fn sort(&mut self, group: NodeId, blind: bool, carried: bool) {
        let cluster = self.cluster;
        let peers = cluster.peers.children(group);
        self.keys.clear();
        for (listed, &node) in (0..).zip(peers) {
            let row = &cluster[node];
            if row.is_unseen() {
                continue;
            }
            let level_fs = level_fs(cluster, node, group);
            self.ranking.standings[node.index()].level_fs = level_fs;
            self.keys.push(SortKey {
                level_fs: Reverse(if blind { F80::ZERO } else { level_fs }),
                is_account: !blind && !row.is_user(),
                held: row.held,
                listed,
                node,
            });
        }
        self.keys.sort_unstable();
        let sorted = &mut self.ranking.walk.sorted;
        let order = self.keys.iter().map(|key| key.node);
        if self.keys.len() == peers.len() {
            sorted.reorder(group, order);
        } else {
            // A carried tie goes to the first listed peer.
            let with_unseen = deferred().partial.with_unseen;
            let order = with_unseen(cluster, group, order.collect(), blind || carried);
            sorted.reorder(group, order.into_iter());
        }
    }

    fn reach(&mut self, node: NodeId) {
        let row = &self.cluster[node];
        let ahead = self.ranked;
        let tied = self.ranking.standings[node.index()].tied;
        let kind = match row.role {
            Role::User => &RANK,
            Role::Unseen { .. } => &PASS,
            Role::Account | Role::Implied => &ENTER,
        };
        let reached = self.ranking.walk.record(node, kind);
        self.ranking.walk.visits[node.index()] = Visit::childless(reached, reached);
        match row.role {
            Role::User if row.placing == Placing::Read => {}
            Role::User => {
                let mut place = ahead;
                if let Some(last) = self
                    .last_user
                    .filter(|_| tied || row.placing == Placing::Tied)
                {
                    place = self.ranking.of(last).place;
                    self.ranking.standings[last.index()].shared_by_next = true;
                }
                self.ranking.standings[node.index()].place = place;
                self.last_user = Some(node);
                self.ranked += 1;
            }
            Role::Unseen { .. } => {
                if let Some(gap) = self.cluster.gap(node) {
                    self.ranked += gap.users;
                    self.last_user = None;
                }
            }
            Role::Account if row.folded_users > 0 => {
                self.ranked += row.folded_users;
                self.last_user = None;
            }
            Role::Account | Role::Implied => {
                if !self.cluster.peers.children(node).is_empty() {
                    self.visit(node, tied);
                    self.ranking.walk.visits[node.index()].left =
                        self.ranking.walk.record(node, &LEAVE);
                }
            }
        }
        let standing = &mut self.ranking.standings[node.index()];
        standing.ahead = ahead;
        standing.users = self.ranked - ahead;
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
