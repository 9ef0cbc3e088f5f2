//! Settles by the printed FairShare what the other columns leave open: the order of tied
//! accounts, and whether rows that print alike are truly tied.

use std::cmp::Ordering;

use crate::NodeId;
use crate::order::sorted;
use crate::slurm::bounds::Bounds;
use crate::slurm::cluster::Cluster;
use crate::slurm::f80::F80;
use crate::slurm::fair_tree::{Ranking, level_fs};
use crate::tree::Tree;

/// Just more than an f64 rounds by, as a listing may print every digit of one.
const APART: f64 = 1.0 + 2.0 * f64::EPSILON;

pub struct Ties {
    /// For each node, the range of the FairShare printed below it.
    spans: Vec<Option<Bounds>>,
    /// Whether a tie that reaches a node gets through to its first user.
    passes_tie: Vec<bool>,
    /// The FairShare of the last user before each account.
    before: Vec<f64>,
    /// The peers as they sorted without FairShare. Sorting from there is quick.
    unsettled: Tree,
    /// For each group, whether a peer is an account, or a user who is not yet ranked as printed.
    doubtful: Vec<bool>,
}

/// A peer, with the LevelFS that it has and that it could have.
#[derive(Clone, Copy)]
struct Peer {
    node: NodeId,
    level: F80,
    room: Bounds,
    /// The range of the FairShare printed below it.
    span: Bounds,
    is_user: bool,
    passes_tie: bool,
    listed: u32,
}

impl Ties {
    /// `unsettled` is the pass that was made without looking at FairShare, and `off` the users to
    /// whom it gave another rank.
    pub fn new(cluster: &Cluster, unsettled: &Ranking, off: &[NodeId]) -> Self {
        let count = cluster.associations.count();
        let mut spans: Vec<Option<Bounds>> = vec![None; count];
        let mut passes_tie = vec![true; count];
        let tree = &unsettled.walk.sorted;
        let mut doubtful = vec![!cluster.whole; count];
        let mut doubt = |peer| doubtful[tree.parent(peer).unwrap_or(peer).index()] = true;
        off.iter().for_each(|&user| doubt(user));
        for &node in cluster.peers.rows().iter().rev() {
            if cluster[node].is_user() {
                let printed = cluster.row(node).and_then(|row| row.fairshare);
                let printed = printed.filter(|printed| printed.value > 0.0);
                spans[node.index()] = printed.map(|printed| Bounds::exactly(printed.value));
                continue;
            }
            let children = tree.children(node);
            doubt(node);
            spans[node.index()] = (children.iter().filter_map(|child| spans[child.index()]))
                .reduce(|a, b| Bounds::new(a.least.min(b.least), a.most.max(b.most)));
            let first_with_users = children
                .iter()
                .position(|&child| unsettled.of(child).users > 0);
            passes_tie[node.index()] = first_with_users.is_some_and(|place| {
                let first = children[place];
                passes_tie[first.index()] && (place == 0 || unsettled.of(first).tied)
            });
        }
        Self {
            spans,
            passes_tie,
            before: vec![1.0; count],
            unsettled: tree.clone(),
            doubtful,
        }
    }

    /// Whether `group` may sort otherwise than as printed, with its usage as it stands.
    pub fn doubts(&self, group: NodeId) -> bool {
        self.doubtful[group.index()]
    }

    /// Sets the held order of `group`'s peers, and returns the usage that some must have to sort
    /// as printed. `room` is what each row's usage may be.
    pub fn settle(
        &mut self,
        cluster: &mut Cluster,
        group: NodeId,
        room: &[Bounds],
    ) -> Vec<(NodeId, F80)> {
        let listed = cluster.peers.children(group);
        let (mut in_turn, mut empty) = (vec![None; listed.len()], Vec::new());
        for &node in listed {
            if let Some(span) = self.spans[node.index()] {
                let peer = self.peer(cluster, node, group, span, room[node.index()]);
                in_turn[self.unsettled.place(node)] = Some(peer);
            } else if !cluster[node].is_unseen() {
                empty.push(node);
            }
        }
        let mut ranked = Vec::with_capacity(listed.len());
        for &peer in in_turn.iter().flatten() {
            ranked.push(peer);
        }
        let ranked = sorted(&ranked, Peer::printed_order);

        let mut before = self.before[group.index()];
        let mut tied_with_earlier = Vec::with_capacity(ranked.len());
        for peer in &ranked {
            if !peer.is_user {
                self.before[peer.node.index()] = before;
            }
            tied_with_earlier.push(peer.span.most == before);
            before = peer.span.least;
        }

        let mut changes = Vec::new();
        if cluster.is_blind(group) {
            let all = (1..).zip(ranked.iter().map(|peer| peer.node).chain(empty));
            all.for_each(|(turn, node)| cluster[node].held = turn);
            return changes;
        }
        for rivals in rivals(&ranked) {
            Self::separate(cluster, group, &rivals, &mut changes);
        }
        changes
            .iter()
            .for_each(|&(node, usage)| cluster[node].usage = usage);
        hold_ties(cluster, group, &ranked, &tied_with_earlier, &empty);
        changes
    }

    fn peer(
        &self,
        cluster: &Cluster,
        node: NodeId,
        group: NodeId,
        span: Bounds,
        usage: Bounds,
    ) -> Peer {
        let (row, group) = (&cluster[node], &cluster[group]);
        let level = level_fs(row, group);
        let fixed = Bounds::exactly(level.to_f64());
        let scale = row.share_in(group) * group.usage.to_f64();
        let room = match row.uses_parent() || scale == 0.0 {
            true => fixed,
            false => Bounds::exactly(scale) / usage,
        };
        Peer {
            node,
            level,
            room: Bounds::new(room.least.min(fixed.least), room.most.max(fixed.most)),
            span,
            is_user: row.is_user(),
            passes_tie: self.passes_tie[node.index()],
            listed: cluster.peers.place(node) as u32,
        }
    }

    /// Moves `rivals`, who are in printed order, until those who share a rank tie and the rest
    /// do not.
    fn separate(
        cluster: &mut Cluster,
        group: NodeId,
        rivals: &[Peer],
        changes: &mut Vec<(NodeId, F80)>,
    ) {
        let share_rank = |a: &Peer, b: &Peer| a.span.least == b.span.most;
        let is_right = |pair: &[Peer]| match share_rank(&pair[0], &pair[1]) {
            true => pair[0].level == pair[1].level,
            false if pair[1].passes_tie => pair[0].level > pair[1].level,
            false => pair[0].level >= pair[1].level,
        };
        if rivals.windows(2).all(is_right) {
            return;
        }
        // Each class is to tie: where it starts, and the LevelFS that all in it can have.
        let mut classes: Vec<(usize, Bounds)> = Vec::new();
        for (index, peer) in rivals.iter().enumerate() {
            let joined = classes
                .last_mut()
                .filter(|_| share_rank(&rivals[index - 1], peer));
            match joined.and_then(|class| Some((class.1.and(peer.room)?, class))) {
                Some((room, class)) => class.1 = room,
                None => classes.push((index, peer.room)),
            }
        }
        let mut floor = 0.0;
        for (_, room) in classes.iter_mut().rev() {
            *room = room.preferably(Bounds::new(floor * APART, f64::INFINITY));
            floor = room.least;
        }
        let mut ceiling = None;
        for (index, &(start, room)) in classes.iter().enumerate() {
            let members =
                &rivals[start..classes.get(index + 1).map_or(rivals.len(), |next| next.0)];
            let below =
                |ceiling: f64| room.preferably(Bounds::new(0.0, (ceiling / APART).min(f64::MAX)));
            let room = ceiling.map_or(room, below);
            let kept = members
                .iter()
                .find(|peer| room.contains(peer.level.to_f64()));
            let level = kept.map_or_else(
                || near_top(room, classes.len() - index).into(),
                |peer| peer.level,
            );
            ceiling = Some(level.to_f64());
            if members.iter().any(|peer| peer.level != level) {
                changes.extend(tie_at(cluster, group, members, level));
            }
        }
    }
}

/// Gives accounts that tie the order of `ranked`, by swapping their places in the held order, and
/// leaves all others as listed. An empty account goes before those that it ties with only if the
/// first of them got someone else's rank, as `tied` says.
fn hold_ties(
    cluster: &mut Cluster,
    group: NodeId,
    ranked: &[Peer],
    tied: &[bool],
    empty: &[NodeId],
) {
    let turns = (1..)
        .zip(ranked.iter().zip(tied))
        .filter(|(_, (peer, _))| !peer.is_user)
        .map(|(turn, (peer, &tied))| (peer.node, turn, tied));
    let all = turns.chain(empty.iter().map(|&node| (node, u32::MAX, false)));
    let accounts = all.filter(|each| cluster[each.0].is_account());
    let accounts: Vec<_> = accounts
        .map(|(node, turn, tied)| (level_fs(&cluster[node], &cluster[group]), turn, tied, node))
        .collect();
    let accounts = sorted(&accounts, |a, b| (a.0, a.1).cmp(&(b.0, b.1)));
    for class in accounts.chunk_by(|a, b| a.0 == b.0) {
        let mut nodes: Vec<_> = class.iter().map(|each| each.3).collect();
        if class[0].2 {
            nodes.rotate_left(class.partition_point(|each| each.1 < u32::MAX));
        }
        let place = |&node: &NodeId| match cluster[node].held {
            0 => cluster.peers.place(node) as u32 + 1,
            stated => stated,
        };
        let places = sorted(&nodes.iter().map(place).collect::<Vec<_>>(), Ord::cmp);
        (nodes.into_iter().zip(places)).for_each(|(node, place)| cluster[node].held = place);
    }
}

impl Peer {
    fn printed_order(&self, other: &Self) -> Ordering {
        // Of accounts whose users all share a rank, one that drops a tie must have begun it.
        let rest = |peer: &Self| (!peer.is_user, peer.passes_tie, peer.listed);
        (other.span.most.total_cmp(&self.span.most))
            .then_with(|| other.span.least.total_cmp(&self.span.least))
            .then_with(|| rest(self).cmp(&rest(other)))
    }
}

/// Splits `ranked` into the sets whose LevelFS may overlap, each in the order given.
fn rivals(ranked: &[Peer]) -> Vec<Vec<Peer>> {
    let indexes: Vec<_> = (0..ranked.len()).collect();
    let mut sets: Vec<Vec<usize>> = Vec::new();
    let mut reach = f64::INFINITY;
    for index in sorted(&indexes, |&a, &b| {
        ranked[b].room.most.total_cmp(&ranked[a].room.most)
    }) {
        let room = ranked[index].room;
        match sets.last_mut() {
            Some(set) if room.most >= reach => set.push(index),
            _ => sets.push(vec![index]),
        }
        reach = reach.min(room.least);
    }
    let peers = |set: Vec<usize>| {
        sorted(&set, Ord::cmp)
            .into_iter()
            .map(|index| ranked[index])
            .collect()
    };
    sets.into_iter()
        .filter(|set| set.len() > 1)
        .map(peers)
        .collect()
}

/// A LevelFS that leaves room below it for the rest of `waiting` classes.
fn near_top(room: Bounds, waiting: usize) -> f64 {
    let top = room.most.min(room.least.max(1e-9) * 1e3);
    Bounds::new(room.least, top).at(waiting as f64 / (waiting as f64 + 1.0))
}

/// Usage that gives all `members` one LevelFS, at `level` or a few last bits above it.
fn tie_at(
    cluster: &mut Cluster,
    group: NodeId,
    members: &[Peer],
    level: F80,
) -> Vec<(NodeId, F80)> {
    // Not every LevelFS is the quotient of some usage.
    const TRIES: usize = 64;
    let movable: Vec<_> = members
        .iter()
        .filter(|peer| peer.room.width() > 0.0)
        .collect();
    let mut usage_for = |node: NodeId, level: F80| {
        let exact = F80::from(cluster.share_among_peers(node)) / level * cluster[group].usage;
        let kept = cluster[node].usage;
        let found = [0, 1, -1, 2, -2, 3, -3]
            .into_iter()
            .map(|bits| exact.nudged(bits))
            .find(|&usage| {
                cluster[node].usage = usage;
                level_fs(&cluster[node], &cluster[group]) == level
            });
        cluster[node].usage = kept;
        Some((node, found?))
    };
    (0..TRIES as i64)
        .find_map(|bits| {
            let level = level.nudged(bits);
            let off = movable.iter().filter(|peer| peer.level != level);
            off.map(|peer| usage_for(peer.node, level)).collect()
        })
        .unwrap_or_default()
}
