//! What edits do to the ranks of a partial tree. An edited row may have passed unseen users or
//! not, so the ranks near it become ranges.

use std::ops::Range;

use super::Ranking;
use crate::NodeId;
use crate::cell::Known;
use crate::order::sorted;
use crate::slurm::association::Placing;
use crate::slurm::cluster::{Cluster, Gap, Place};
use crate::slurm::f80::F80;

/// Where all usage is below this, exact ties with unseen rows are too likely to rule out.
const COARSE_USAGE: u64 = 100;
/// More than rounding does to a merit when usage is scaled.
const SCALING_ERROR: f64 = 1e-11;

/// The sorted, listed peers of `group` with its unseen rows put among them. Unless
/// `others_last`, the row for all unlisted peers stands where their shares and usage together put it.
pub(in crate::slurm) fn with_unseen(
    cluster: &Cluster,
    group: NodeId,
    listed: Vec<NodeId>,
    others_last: bool,
) -> Vec<NodeId> {
    let peers = cluster.peers.children(group);
    let mut places = vec![0; peers.len()];
    let mut entries = Vec::with_capacity(peers.len());
    for (place, &node) in listed.iter().enumerate() {
        places[cluster.peers.place(node)] = place;
        entries.push((2 * place + 1, node));
    }
    for &node in peers.iter().filter(|&&node| cluster[node].is_unseen()) {
        let row = &cluster[node];
        let by_merit =
            match others_last || row.shares.is_none() || row.usage_known == Known::Unknown {
                true => listed.len() + 1,
                false => listed.partition_point(|&peer| cluster.merit(peer) >= cluster.merit(node)),
            };
        let place = cluster.gap(node).map_or(by_merit, |gap| {
            let place_of = |peer| places[cluster.peers.place(peer)];
            undecided(cluster, &gap.places[gap.home], &listed, &place_of).start
        });
        entries.push((2 * place, node));
    }
    let entries = sorted(&entries, |a, b| a.0.cmp(&b.0));
    entries.into_iter().map(|entry| entry.1).collect()
}

/// Which of the sorted `listed` peers may stand on either side of a row at `place`.
fn undecided(
    cluster: &Cluster,
    place: &Place,
    listed: &[NodeId],
    place_of: &dyn Fn(NodeId) -> usize,
) -> Range<usize> {
    let is_firm = |peer: NodeId, merit: f64| {
        let row = &cluster[peer];
        // An edit of an account's usage scales the listed and the unseen rows in it alike.
        let has_moved = row.drift.moved()
            && !(0.0..SCALING_ERROR).contains(&(cluster.merit(peer) / merit - 1.0).abs());
        // Edits reshuffle tied accounts, among which may be unseen ones.
        let may_tie = cluster.edited && row.is_account() && !cluster.merit(peer).is_normal();
        cluster.peers.parent(peer) == Some(place.group)
            && (row.shares.is_none() || !(has_moved || may_tie))
    };
    let above = || listed.partition_point(|&peer| cluster.merit(peer) > place.merit.most);
    let not_below = || listed.partition_point(|&peer| cluster.merit(peer) >= place.merit.least);
    let start = match place.after {
        None => 0,
        Some(peer) if is_firm(peer, place.merit.most) => place_of(peer) + 1,
        Some(_) => above(),
    };
    let end = match place.before {
        None => listed.len(),
        Some(peer) if is_firm(peer, place.merit.least) => place_of(peer),
        Some(_) => not_below(),
    };
    start.min(end)..start.max(end)
}

/// For each node, the lowest and highest rank that it may have, if the user count is known.
pub(in crate::slurm) fn rank_ranges(cluster: &Cluster, ranking: &Ranking) -> Vec<(u32, u32)> {
    let count = i64::from(cluster.user_count.unwrap_or(0));
    if may_tie_with_unseen(cluster) {
        return vec![(1, count as u32); cluster.associations.count()];
    }
    let mut leeway = Leeway(vec![(0, 0); ranking.walk.steps.len() + 1]);

    leeway.for_gaps(cluster, ranking);
    leeway.for_blind_groups(cluster, ranking, count);

    let neighbours = Neighbours::new(cluster, ranking);
    let mut ranges = vec![(0, 0); cluster.associations.count()];
    let (mut up, mut down, mut previous_best) = (0, 0, count);
    for (step, change) in ranking.walk.steps.iter().zip(&leeway.0) {
        (up, down) = (up + change.0, down + change.1);
        if !step.is(&super::RANK) {
            continue;
        }
        let standing = ranking.of(step.node);
        let rank = count - i64::from(standing.place);
        let (ahead, behind) = neighbours.certain(cluster, ranking, step.node);
        let (mut worst, mut best) = (
            (rank - down).max(behind + 1),
            (rank + up).min(count - ahead),
        );
        let path = || {
            cluster
                .peers
                .ancestry(step.node)
                .filter(|&node| node != cluster.root() && !ranking.of(node).blind)
        };
        let may_tie = |node| {
            let leads_it = ranking.of(node).ahead >= standing.place;
            is_extreme(ranking.of(node).level_fs) || (leads_it && cluster[node].drift.moved())
        };
        if up + down > 0 && path().any(may_tie) {
            // Unseen rows may make a tie here, or break one.
            best = best.max(previous_best);
            worst = count - i64::from(standing.ahead) - down;
        }
        if cluster[step.node].placing == Placing::Read {
            (worst, best) = (1, count);
        } else {
            previous_best = best;
        }
        let within = |rank: i64| rank.min(count).max(1) as u32;
        ranges[step.node.index()] = (within(worst), within(best));
    }
    ranges
}

/// Whether ties may run through unseen rows, so that an edit can join or part any two users.
fn may_tie_with_unseen(cluster: &Cluster) -> bool {
    let is_unexplained =
        |gap: &Gap| gap.users == 0 || !gap.places.iter().any(|place| cluster.is_open(place.group));
    let users = cluster.listing.rows.iter().filter(|row| row.user.is_some());
    let most_usage = users
        .filter_map(|row| Some(row.usage?.at_face_value().truncated()))
        .max();
    most_usage.is_some_and(|most| (1..COARSE_USAGE).contains(&most))
        || cluster.gaps.iter().any(is_unexplained)
        || cluster
            .associations
            .iter()
            .any(|row| row.placing == Placing::Tied)
}

/// The listed users in the order of the walk.
struct Neighbours(Vec<NodeId>);

impl Neighbours {
    fn new(cluster: &Cluster, ranking: &Ranking) -> Self {
        Self(
            ranking
                .users()
                .filter(|&user| cluster[user].placing != Placing::Read)
                .collect(),
        )
    }

    /// How many listed users are sure to be ahead of `user`, and how many behind: those in the
    /// branch that was sorted by its numbers all the way down.
    fn certain(&self, cluster: &Cluster, ranking: &Ranking, user: NodeId) -> (i64, i64) {
        let branch = cluster
            .peers
            .ancestry(user)
            .find(|&node| ranking.of(node).blind);
        let visit = |node| ranking.walk.visit(node);
        let before =
            |step: u32| self.0.partition_point(|&other| visit(other).reached < step) as i64;
        let branch = visit(branch.unwrap_or(cluster.root()));
        let ahead = self
            .0
            .partition_point(|&other| ranking.of(other).place < ranking.of(user).place);
        let behind = before(branch.left + 1) - before(visit(user).reached + 1);
        ((ahead as i64 - before(branch.reached)).max(0), behind)
    }
}

fn is_extreme(level_fs: F80) -> bool {
    level_fs == F80::ZERO || level_fs == F80::INFINITY
}

/// For each step, the change in how far up and down the ranks from there on may be.
struct Leeway(Vec<(i64, i64)>);

impl Leeway {
    fn allow(&mut self, steps: Range<u32>, up: i64, down: i64) {
        for (step, sign) in [(steps.start, 1), (steps.end.max(steps.start), -1)] {
            self.0[step as usize].0 += sign * up;
            self.0[step as usize].1 += sign * down;
        }
    }

    /// The users of a gap may be anywhere from its first possible place to its last.
    fn for_gaps(&mut self, cluster: &Cluster, ranking: &Ranking) {
        let walk = &ranking.walk;
        let mut listed = vec![Vec::new(); cluster.associations.count()];
        let mut places = vec![0; cluster.associations.count()];
        for &node in walk.sorted.rows() {
            if let Some(group) = walk
                .sorted
                .parent(node)
                .filter(|_| !cluster[node].is_unseen())
            {
                places[node.index()] = listed[group.index()].len();
                listed[group.index()].push(node);
            }
        }
        for gap in cluster.gaps.iter() {
            let drawn = walk.visit(gap.node).reached;
            let (mut first, mut last) = (drawn, drawn);
            for place in &gap.places {
                let peers = &listed[place.group.index()];
                let span = undecided(cluster, place, peers, &|peer| places[peer.index()]);
                let step_at = |index: usize| match peers.get(index) {
                    Some(&peer) => walk.visit(peer).reached,
                    None => walk.visit(place.group).left,
                };
                first = first.min(step_at(span.start));
                last = last.max(step_at(span.end));
            }
            self.allow(first..drawn, 0, gap.users.into());
            self.allow(drawn..last, gap.users.into(), 0);
        }
    }

    /// A row that has no LevelFS to show may have gone anywhere in the way that it was pushed,
    /// and a branch whose place is not shown may be kin to any other.
    fn for_blind_groups(&mut self, cluster: &Cluster, ranking: &Ranking, count: i64) {
        let (walk, root) = (&ranking.walk, cluster.root());
        let mut branches = cluster
            .peers
            .children(root)
            .iter()
            .filter(|&&node| !cluster[node].is_unseen());
        let has_strays =
            branches.clone().count() > 1 && branches.any(|&node| cluster[node].detached);
        for &node in walk.sorted.rows() {
            let drift = cluster[node].drift;
            let Some(group) = walk.sorted.parent(node) else {
                continue;
            };
            let may_pass_strays =
                has_strays && (cluster[node].is_account() || cluster.is_open(group));
            if drift.moved() && (ranking.of(node).blind || may_pass_strays) {
                let (own, all) = (
                    walk.visit(node),
                    walk.visit(if may_pass_strays { root } else { group }),
                );
                let reach = |moved| if moved { count } else { 0 };
                self.allow(
                    own.reached..own.left + 1,
                    reach(drift.up),
                    reach(drift.down),
                );
                self.allow(all.reached..own.reached, count, count);
                self.allow(own.left + 1..all.left, count, count);
            }
        }
    }
}
