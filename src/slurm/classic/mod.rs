//! The classic formula and its depth-oblivious variant: each row's FairShare falls by half for
//! each time that its usage covers its shares.

pub(super) mod departures;
mod derivations;
mod figures;
mod score;
pub(super) mod sentences;

pub use self::score::{Peers, Rule, Score};
use super::cluster::Cluster;
use super::progress::Progress;
use crate::NodeId;
use crate::walk::{StepKind, Visit, Walk};

pub(super) static START: StepKind = StepKind::on_line("start", 0);
pub(super) static SHARE_OUT: StepKind = StepKind::on_line("measure", 1);
pub(super) static WEIGH: StepKind = StepKind::on_line("weigh", 2);
pub(super) static SCORE: StepKind = StepKind::on_line("score", 3);
pub(super) static LEAVE: StepKind = StepKind::on_line("leave", 4);

/// What a pass gives.
#[derive(Debug)]
pub struct Scores {
    pub walk: Walk,
    pub scores: Vec<Score>,
}

/// Scores every row, and records each step on the way.
pub async fn run(cluster: &Cluster, progress: &Progress<'_>) -> Scores {
    /// A tree of fewer rows has no pause.
    const BATCH: usize = 256;
    let (count, root) = (cluster.associations.count(), cluster.root());
    let mut scores = Scores {
        walk: Walk {
            steps: Vec::with_capacity(2 * count),
            unsorted: cluster.peers.clone(),
            sorted: cluster.peers.clone(),
            visits: vec![Visit::default(); count],
        },
        scores: vec![Score::ROOT; count],
    };
    scores.walk.record(root, &START);
    let (mut path, mut done) = (vec![scores.enter(cluster, root)], 0);
    while let Some(level) = path.last_mut() {
        let Some(&node) = level.waiting.next() else {
            let group = level.group;
            let kind = if group == root { &Walk::FINISH } else { &LEAVE };
            scores.walk.visits[group.index()].left = scores.walk.record(group, kind);
            path.pop();
            continue;
        };
        scores.score(cluster, node, &level.peers);
        if !cluster.peers.children(node).is_empty() {
            path.push(scores.enter(cluster, node));
        }
        done += 1;
        if done % BATCH == 0 {
            progress.step(BATCH).await;
        }
    }
    scores
}

/// An account that the walk is in.
struct Level<'a> {
    group: NodeId,
    peers: Peers,
    waiting: std::slice::Iter<'a, NodeId>,
}

impl Scores {
    pub fn of(&self, node: NodeId) -> &Score {
        &self.scores[node.index()]
    }

    fn enter<'a>(&mut self, cluster: &'a Cluster, group: NodeId) -> Level<'a> {
        let measured = self.walk.record(group, &SHARE_OUT);
        let visit = &mut self.walk.visits[group.index()];
        (visit.measured, visit.sorted) = (measured, measured);
        Level {
            group,
            peers: Peers::new(cluster, group, *self.of(group)),
            waiting: cluster.peers.children(group).iter(),
        }
    }

    fn score(&mut self, cluster: &Cluster, node: NodeId, peers: &Peers) {
        self.scores[node.index()] = peers.score(cluster, node);
        let reached = self.walk.record(node, &WEIGH);
        let scored = match cluster[node].is_unseen() {
            true => reached,
            false => self.walk.record(node, &SCORE),
        };
        self.walk.visits[node.index()] = Visit::childless(reached, scored);
    }
}
