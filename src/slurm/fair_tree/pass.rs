//! The walk itself: measure a group's peers, sort them, and take each in turn.

use std::cmp::Ordering;

use super::{ENTER, LEAVE, MEASURE, PASS, RANK, Ranking, SORT, START, Standing, level_fs};
use crate::NodeId;
use crate::slurm::association::{Placing, Role};
use crate::slurm::cluster::Cluster;
use crate::slurm::deferred::deferred;
use crate::slurm::f80::F80;
use crate::tree::Tree;
use crate::walk::{Visit, Walk};

/// `earlier` is how a pass sorted much the same cluster. The result is the same without it, but
/// sorting from there is quicker.
pub fn run(cluster: &Cluster, earlier: Option<&Tree>) -> Ranking {
    let count = cluster.associations.count();
    let earlier = earlier.filter(|order| order.is_reordering_of(&cluster.peers));
    let mut standings = vec![Standing::default(); count];
    let mut pass = Pass {
        cluster,
        walk: Walk {
            steps: Vec::with_capacity(count + count / 2),
            unsorted: cluster.peers.clone(),
            sorted: earlier.unwrap_or(&cluster.peers).clone(),
            visits: vec![Visit::default(); count],
        },
        standings: &mut standings,
        is_nearly_sorted: earlier.is_some(),
        ranked: 0,
        last_user: None,
        keys: Vec::new(),
    };
    let root = cluster.root();
    pass.walk.record(root, &START);
    pass.visit(root, false);
    pass.standings[root.index()].users = pass.ranked;
    pass.walk.visits[root.index()].left = pass.walk.record(root, &Walk::FINISH);
    Ranking {
        walk: pass.walk,
        standings,
    }
}

struct Pass<'a> {
    cluster: &'a Cluster,
    walk: Walk,
    standings: &'a mut [Standing],
    is_nearly_sorted: bool,
    /// How many users have a rank so far. Slurm's counter is the user count less this.
    ranked: u32,
    /// Whose rank a tied user would share. `None` at first, and just after unseen users.
    last_user: Option<NodeId>,
    /// The sorted peers of each group that the walk is in, from the top.
    keys: Vec<SortKey>,
}

/// Highest LevelFS first, then users before accounts, then the order that they are held in.
#[derive(Clone, Copy, Default)]
struct SortKey {
    /// LevelFS and whether it is a user, as one number: that compares the quickest.
    merit: u128,
    held: u32,
    listed: u32,
    kind: Kind,
}

impl SortKey {
    fn precedes(&self, other: &Self) -> bool {
        match self.merit == other.merit {
            true => (self.held, self.listed) < (other.held, other.listed),
            false => self.merit > other.merit,
        }
    }
}

/// What the walk must know of a peer, kept at hand because sorted rows lie all over memory.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Unseen,
    Account,
    User,
    /// See [`Placing`].
    TiedUser,
    ReadUser,
}

impl Pass<'_> {
    /// Ranks the users below `group`. `carried` is whether `group` was itself tied.
    fn visit(&mut self, group: NodeId, carried: bool) {
        let peers = self.cluster.peers.children(group);
        let mut now = self.walk.steps.len() as u32 - 1;
        if !peers.is_empty() {
            now = self.walk.record(group, &MEASURE);
        }
        self.walk.visits[group.index()].measured = now;
        let (first, blind) = (self.keys.len(), self.cluster.is_blind(group));
        self.sort(group, blind, carried);
        if peers.len() > 1 {
            now = self.walk.record(group, &SORT);
        }
        self.walk.visits[group.index()].sorted = now;

        let mut previous: Option<F80> = None;
        for place in 0..peers.len() {
            let key = self.keys.as_slice()[first + place];
            let node = peers[key.listed as usize];
            let standing = &mut self.standings[node.index()];
            let level_fs = standing.level_fs;
            standing.blind = blind;
            if blind || key.kind == Kind::Unseen {
                previous = None;
            } else {
                standing.tied = previous == Some(level_fs) || (place == 0 && carried);
                standing.nearly_tied = previous.is_some_and(|above| level_fs.is_just_below(above));
                previous = Some(level_fs);
            }
            self.reach(node, key.kind);
        }
        self.keys.truncate(first);

        let mut ahead = 0;
        for peer in peers {
            let standing = &mut self.standings[peer.index()];
            standing.ahead_unsorted = ahead;
            ahead += standing.users;
        }
    }

    /// Adds the keys of the peers in `group`, in their order.
    fn sort(&mut self, group: NodeId, blind: bool, carried: bool) {
        let (cluster, first) = (self.cluster, self.keys.len());
        let (peers, above) = (cluster.peers.children(group), &cluster[group]);
        self.keys.resize(first + peers.len(), SortKey::default());
        let (keys, sorted) = (&mut self.keys[first..], &mut self.walk.sorted);
        let mut has_unseen = false;
        for (listed, &node) in peers.iter().enumerate() {
            let (row, key) = (&cluster[node], &mut keys[sorted.place(node)]);
            key.listed = listed as u32;
            key.kind = match (&row.role, row.placing) {
                (Role::Unseen { .. }, _) => {
                    has_unseen = true;
                    continue;
                }
                (Role::Account | Role::Implied, _) => Kind::Account,
                (Role::User, Placing::Computed) => Kind::User,
                (Role::User, Placing::Tied) => Kind::TiedUser,
                (Role::User, Placing::Read) => Kind::ReadUser,
            };
            key.held = if cluster.held_as_listed { 0 } else { row.held };
            let level_fs = level_fs(row, above);
            self.standings[node.index()].level_fs = level_fs;
            if !blind {
                key.merit = level_fs.ordinal() << 1 | u128::from(key.kind != Kind::Account);
            }
        }
        let node = |key: &SortKey| peers[key.listed as usize];
        let mut is_changed = sort(keys, self.is_nearly_sorted);
        if has_unseen {
            let (mut seen, mut by_listing) = (Vec::new(), keys.to_vec());
            for key in &*keys {
                by_listing[key.listed as usize] = *key;
                seen.extend((key.kind != Kind::Unseen).then(|| node(key)));
            }
            // A carried tie goes to the first listed peer.
            let order = (deferred().partial.with_unseen)(cluster, group, seen, blind || carried);
            for (place, &peer) in order.iter().enumerate() {
                keys[place] = by_listing[cluster.peers.place(peer)];
            }
            is_changed = true;
        }
        if is_changed {
            sorted.reorder(group, keys.iter().map(node));
        }
    }

    fn reach(&mut self, node: NodeId, kind: Kind) {
        let (ahead, tied) = (self.ranked, self.standings[node.index()].tied);
        let step = match kind {
            Kind::Unseen => &PASS,
            Kind::Account => &ENTER,
            _ => &RANK,
        };
        let reached = self.walk.record(node, step);
        self.walk.visits.as_mut_slice()[node.index()] = Visit::childless(reached, reached);
        match kind {
            Kind::ReadUser => {}
            Kind::User | Kind::TiedUser => {
                let mut place = ahead;
                if let Some(last) = self.last_user
                    && (tied || kind == Kind::TiedUser)
                {
                    place = self.standings[last.index()].place;
                    self.standings[last.index()].shared_by_next = true;
                }
                self.standings[node.index()].place = place;
                self.last_user = Some(node);
                self.ranked += 1;
            }
            Kind::Unseen => {
                if let Some(gap) = self.cluster.gap(node) {
                    self.ranked += gap.users;
                    self.last_user = None;
                }
            }
            Kind::Account if self.cluster[node].folded_users > 0 => {
                self.ranked += self.cluster[node].folded_users;
                self.last_user = None;
            }
            Kind::Account => {
                if !self.cluster.peers.children(node).is_empty() {
                    self.visit(node, tied);
                    self.walk.visits[node.index()].left = self.walk.record(node, &LEAVE);
                }
            }
        }
        let standing = &mut self.standings[node.index()];
        standing.ahead = ahead;
        standing.users = self.ranked - ahead;
    }
}

/// Says whether anything may have moved. Where only a few keys are out of place, it takes linear time.
fn sort(keys: &mut [SortKey], is_nearly_sorted: bool) -> bool {
    let (mut moves, mut next) = (0, 1);
    while is_nearly_sorted && moves <= next + 4 {
        if next >= keys.len() {
            return moves > 0;
        }
        let mut at = next;
        while at > 0 && keys[at].precedes(&keys[at - 1]) {
            keys.swap(at, at - 1);
            (at, moves) = (at - 1, moves + 1);
        }
        next += 1;
    }
    // No two keys are equal.
    keys.sort_unstable_by(|a, b| match a.precedes(b) {
        true => Ordering::Less,
        false => Ordering::Greater,
    });
    true
}
