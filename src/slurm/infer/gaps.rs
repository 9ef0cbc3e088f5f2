//! Counts the unlisted users between the listed ones, from the ranks that FairShare shows.

use std::rc::Rc;

use crate::NodeId;
use crate::prose::counted;
use crate::slurm::association::{Association, Placing, Role};
use crate::slurm::bounds::Bounds;
use crate::slurm::cluster::{Cluster, Gap, Place};
use crate::slurm::fair_tree::{Ranking, printed_rank};

/// Adds a row for each run of unlisted users, and returns the users whose FairShare placed one.
/// `listed` is a pass over the listed rows alone.
pub fn add_rows(cluster: &mut Cluster, listed: &Ranking, count: u32) -> Vec<NodeId> {
    let mut tour = Tour {
        cluster,
        listed,
        count,
        counter: count,
        last_rank: count,
        places: Vec::new(),
        gaps: Vec::new(),
        placings: Vec::new(),
        used: Vec::new(),
        doubtful: cluster.associations.iter().any(|row| row.detached),
    };
    tour.visit(cluster.root());
    if tour.counter > 0 {
        tour.places.reverse();
        tour.add_gap(tour.counter);
    }
    let Tour {
        mut gaps,
        placings,
        used,
        ..
    } = tour;
    for (user, placing) in placings {
        cluster[user].placing = placing;
    }

    let mut gaps_in = vec![0; cluster.associations.count()];
    (gaps.iter()).for_each(|gap| gaps_in[gap.places[gap.home].group.index()] += 1);
    let is_alone = |gap: &Gap| {
        let group = gap.places[gap.home].group;
        gaps_in[group.index()] == 1 && cluster[group].others.is_some()
    };
    // Links name rows by id. A gap that is alone in its group seldom needs one, and takes it last.
    let (alone, mut order): (Vec<u32>, Vec<u32>) =
        (0..gaps.len() as u32).partition(|&index| is_alone(&gaps[index as usize]));
    order.extend(alone);
    let mut added = Vec::new();
    for index in order {
        let gap = &mut gaps[index as usize];
        let group = gap.places[gap.home].group;
        let adrift = (cluster.likely_places(gap).iter()).any(|place| place.group != group);
        let name = match gap.users {
            0 => "unseen accounts".into(),
            users => counted(users, "more user"),
        };
        let name = (name + if adrift { ", somewhere" } else { "" }).into();
        // A group's only gap is one row with its unlisted shares and usage.
        if let Some(others) = cluster[group]
            .others
            .filter(|_| gaps_in[group.index()] == 1 && !adrift)
        {
            gap.node = others;
            cluster[others].name = name;
            if let Role::Unseen { gap, .. } = &mut cluster[others].role {
                *gap = Some(index);
            }
        } else {
            gap.node = NodeId((cluster.associations.count() + added.len()) as u32);
            let role = Role::Unseen {
                shares: Bounds::ANY,
                gap: Some(index),
            };
            added.push(Association {
                adrift,
                ..Association::new(name, role, Some(group))
            });
        }
    }
    cluster.gaps = Rc::new(gaps);
    cluster.extend(added);
    used
}

struct Tour<'a> {
    cluster: &'a Cluster,
    listed: &'a Ranking,
    count: u32,
    counter: u32,
    /// 0 just after a gap, which no tie crosses.
    last_rank: u32,
    /// Those passed since the last user.
    places: Vec<Place>,
    gaps: Vec<Gap>,
    placings: Vec<(NodeId, Placing)>,
    used: Vec<NodeId>,
    /// Whether some rows may really be inside others.
    doubtful: bool,
}

impl Tour<'_> {
    fn visit(&mut self, group: NodeId) {
        let (mut after, floor) = (None, self.least_unseen_merit(group));
        for &node in self.listed.walk.sorted.children(group) {
            if self.cluster[node].is_unseen() {
                continue;
            }
            self.pass_place(group, after, Some(node), floor);
            if self.cluster[node].is_user() {
                self.rank(node);
            } else if !self.cluster[node].uses_parent() {
                self.catch_up(node);
                self.visit(node);
            }
            after = Some(node);
        }
        self.pass_place(group, after, None, floor);
    }

    /// That of an unlisted peer in `group` with one share, and all of the unlisted usage.
    fn least_unseen_merit(&self, group: NodeId) -> f64 {
        let cluster = self.cluster;
        // The usage of a `parent` account may hold that of more unlisted peers.
        let may_lift = |&peer: &NodeId| {
            let row = &cluster[peer];
            row.is_account() && (row.uses_parent() || row.shares.is_none())
        };
        match cluster[group].others {
            Some(others) if !cluster.peers.children(group).iter().any(may_lift) => {
                1.0 / cluster[others].usage_bounds.most
            }
            _ => 0.0,
        }
    }

    fn pass_place(
        &mut self,
        group: NodeId,
        after: Option<NodeId>,
        before: Option<NodeId>,
        floor: f64,
    ) {
        let merit = |peer: Option<NodeId>, or| peer.map_or(or, |peer| self.cluster.merit(peer));
        let (mut least, most) = (merit(before, 0.0), merit(after, f64::INFINITY));
        // Ahead of a row that has shares, any other has some too.
        if least > 0.0 {
            least = least.max(most.min(floor));
        }
        self.places.push(Place {
            group,
            after,
            before,
            merit: Bounds::new(least, most),
        });
    }

    /// Brings the counter to where the listing says that it stands at `account`, if it does.
    fn catch_up(&mut self, account: NodeId) {
        let Some(ahead) = self.cluster.row(account).and_then(|row| row.users_ahead) else {
            return;
        };
        let counter = self.count.saturating_sub(ahead);
        if counter < self.counter {
            self.add_gap(self.counter - counter);
            (self.counter, self.last_rank) = (counter, 0);
        }
        self.places.clear();
    }

    fn rank(&mut self, user: NodeId) {
        let standing = self.listed.of(user);
        let would_tie = standing.place < standing.ahead && self.last_rank > 0;
        match printed_rank(self.cluster, user, self.count) {
            Some(rank) if rank == self.last_rank && rank > self.counter => {
                if !would_tie {
                    self.placings.push((user, Placing::Tied));
                    self.used.push(user);
                }
            }
            Some(rank) if rank <= self.counter => {
                if rank < self.counter || would_tie {
                    self.add_gap(self.counter - rank);
                    self.used.push(user);
                } else if standing.blind {
                    self.used.push(user);
                }
                (self.counter, self.last_rank) = (rank, rank);
            }
            Some(_) if !self.doubtful => {}
            _ => {
                self.placings.push((user, Placing::Read));
                self.used.push(user);
                return;
            }
        }
        self.counter = self.counter.saturating_sub(1);
        self.places.clear();
    }

    /// Has the walk pass the users in the likeliest place: the highest group that lacks rows.
    fn add_gap(&mut self, users: u32) {
        let cluster = self.cluster;
        let likelihood = |place: &Place| {
            (
                cluster.is_open(place.group),
                std::cmp::Reverse(cluster.peers.depth(place.group)),
            )
        };
        let places = std::mem::take(&mut self.places);
        let home = (0..places.len()).max_by_key(|&index| likelihood(&places[index]));
        self.gaps.extend(home.map(|home| Gap {
            node: cluster.root(),
            users,
            places,
            home,
        }));
    }
}
