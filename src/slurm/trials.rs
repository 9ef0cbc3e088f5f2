//! Tries edits to see what they do for a user and a rival.
//!
//! A trial is the usual edit and the usual pass. To make it quick, it runs on a sketch of the
//! cluster, which has only the rows that those two are compared with on the way down.

use std::rc::Rc;

use super::association::Association;
use super::cluster::Cluster;
use super::explained::{Explained, Outcome};
use super::progress::Progress;
use crate::pace::Pace;
use crate::{Edit, NodeId};

const FEW_ROWS: usize = 100;

pub struct Trials<'a> {
    tree: &'a Explained,
    subjects: [NodeId; 2],
    /// `None` for a part of a cluster, where a result rests on all that the paste shows.
    sketch: Option<Sketch>,
    progress: Progress<'a>,
}

/// What a trial gave. It holds only for these two, whose ids are its own.
pub struct Trial {
    pub tree: Explained,
    pub user: NodeId,
    pub rival: NodeId,
}

/// A node, which is a subject or above one, with a field of it and a value.
pub type Setting<'a> = (NodeId, &'a str, String);

struct Sketch {
    cluster: Cluster,
    /// The subjects and the accounts above them, each with its id here.
    ids: Vec<(NodeId, NodeId)>,
}

impl<'a> Trials<'a> {
    pub fn new(tree: &'a Explained, user: NodeId, rival: NodeId, pace: &'a dyn Pace) -> Self {
        /// About half of the trials that a search takes.
        const HALF_WAY: usize = 20;
        let subjects = [user, rival];
        let cluster = &*tree.cluster;
        let sketch = cluster.whole.then(|| Sketch::of(cluster, subjects));
        let tried = sketch.as_ref().map_or(cluster, |sketch| &sketch.cluster);
        Self {
            tree,
            subjects,
            progress: Progress::expecting(pace, HALF_WAY * tried.associations.len()),
            sketch,
        }
    }

    /// `None` if a setting is impossible.
    pub async fn run(&self, settings: &[Setting<'_>]) -> Option<Trial> {
        if let Some(sketch) = &self.sketch {
            let trial = self.run_on(&sketch.cluster, &sketch.ids, settings).await?;
            if !trial.has_cut_tie(trial.user) && !trial.has_cut_tie(trial.rival) {
                return Some(trial);
            }
        }
        self.run_on(&self.tree.cluster, &[], settings).await
    }

    async fn run_on(
        &self,
        cluster: &Cluster,
        ids: &[(NodeId, NodeId)],
        settings: &[Setting<'_>],
    ) -> Option<Trial> {
        // A small tree has no pause, however many trials it takes.
        if cluster.associations.len() > FEW_ROWS {
            self.progress.step(cluster.associations.len()).await;
        }
        let id = |node| {
            ids.iter()
                .find(|ids| ids.0 == node)
                .map_or(node, |ids| ids.1)
        };
        let mut edits = Vec::new();
        for (node, field, value) in settings {
            edits.push(Edit::set(id(*node), field, value));
        }
        Some(Trial {
            tree: Explained::after(&self.tree.origin, cluster, Vec::new(), &edits).ok()?,
            user: id(self.subjects[0]),
            rival: id(self.subjects[1]),
        })
    }
}

impl Trial {
    /// Whether `user` may share the rank of someone who was left out.
    fn has_cut_tie(&self, user: NodeId) -> bool {
        let Outcome::Ranked(ranking) = &self.tree.outcome else {
            return false;
        };
        let place = ranking.of(user).place;
        let is_cut = |first| ranking.of(first).ahead == place && ranking.of(first).tied;
        place > 0 && ranking.of(user).tied && ranking.users().any(is_cut)
    }
}

impl Sketch {
    fn of(cluster: &Cluster, subjects: [NodeId; 2]) -> Self {
        let (tree, rows) = (&cluster.tree, cluster.tree.rows());
        let [first, second] = subjects.map(|subject| tree.span(subject).start);
        let (mut kept, mut order, mut ids) = (Vec::<Association>::new(), Vec::new(), Vec::new());
        // By depth, the ids here of the accounts above the row.
        let mut above = Vec::new();
        let mut next = 0;
        while let Some(&node) = rows.get(next) {
            let (id, span) = (NodeId(kept.len() as u32), tree.span(node));
            let mut row = cluster[node].clone();
            above.truncate(tree.depth(node));
            row.parent = above.last().copied();
            above.push(id);
            next += 1;
            if span.contains(&first) || span.contains(&second) {
                ids.push((node, id));
            } else if !row.uses_parent() {
                for &inner in &rows[next..span.end] {
                    row.folded_users += u32::from(cluster[inner].is_user());
                }
                next = span.end;
            }
            kept.push(row);
            order.push(id);
        }
        let mut sketch = Cluster::new(Rc::default(), kept, NodeId(0), &order);
        (sketch.method, sketch.user_count) = (cluster.method, cluster.user_count);
        sketch.whole = true;
        Self {
            cluster: sketch,
            ids,
        }
    }
}
