//! The classic formula and its depth-oblivious variant: each row's FairShare falls by half for
//! each time that its usage covers its shares.

pub(super) mod departures;
mod derivations;
mod figures;
mod score;
pub(super) mod sentences;

pub use self::score::{Peers, Rule, Score};
use super::cluster::Cluster;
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
pub fn run(cluster: &Cluster) -> Scores {
    let count = cluster.associations.count();
    let mut scores = Scores {
        walk: Walk {
            steps: Vec::with_capacity(2 * count),
            unsorted: cluster.peers.clone(),
            sorted: cluster.peers.clone(),
            visits: vec![Visit::default(); count],
        },
        scores: vec![Score::ROOT; count],
    };
    let root = cluster.root();
    scores.walk.record(root, &START);
    scores.visit(cluster, root);
    scores.walk.visits[root.index()].left = scores.walk.record(root, &Walk::FINISH);
    scores
}

impl Scores {
    pub fn of(&self, node: NodeId) -> &Score {
        &self.scores[node.index()]
    }

    fn visit(&mut self, cluster: &Cluster, group: NodeId) {
        let measured = self.walk.record(group, &SHARE_OUT);
        let visit = &mut self.walk.visits[group.index()];
        (visit.measured, visit.sorted) = (measured, measured);
        let peers = Peers::new(cluster, group, *self.of(group));
        for &node in cluster.peers.children(group) {
            self.scores[node.index()] = peers.score(cluster, node);
            let reached = self.walk.record(node, &WEIGH);
            let scored = match cluster[node].is_unseen() {
                true => reached,
                false => self.walk.record(node, &SCORE),
            };
            self.walk.visits[node.index()] = Visit::childless(reached, scored);
            if !cluster.peers.children(node).is_empty() {
                self.visit(cluster, node);
                self.walk.visits[node.index()].left = self.walk.record(node, &LEAVE);
            }
        }
    }
}
