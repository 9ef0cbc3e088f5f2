//! Tries edits to see what they do for a user and a rival.
//!
//! A trial is the usual edit and the usual pass. To make it quick, it runs on a sketch of the
//! cluster, which has only the rows that those two are compared with on the way down.

use std::cell::RefCell;
use std::rc::Rc;

use super::cluster::Cluster;
use super::explained::{Explained, Outcome};
use super::progress::Progress;
use crate::pace::Pace;
use crate::pages::Pages;
use crate::tree::Tree;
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
    /// How the latest trial sorted it.
    order: RefCell<Tree>,
}

impl<'a> Trials<'a> {
    pub fn new(tree: &'a Explained, user: NodeId, rival: NodeId, pace: &'a dyn Pace) -> Self {
        /// About half of the trials that a search takes.
        const HALF_WAY: usize = 20;
        let subjects = [user, rival];
        let cluster = &*tree.cluster;
        let sketch = cluster.whole.then(|| Sketch::of(tree, subjects));
        let tried = sketch.as_ref().map_or(cluster, |sketch| &sketch.cluster);
        Self {
            tree,
            subjects,
            progress: Progress::expecting(pace, HALF_WAY * tried.associations.count()),
            sketch,
        }
    }

    /// `None` if a setting is impossible.
    pub async fn run(&self, settings: &[Setting<'_>]) -> Option<Trial> {
        if let Some(sketch) = &self.sketch {
            let order = sketch.order.borrow().clone();
            let trial = self
                .run_on(&sketch.cluster, &order, &sketch.ids, settings)
                .await?;
            sketch
                .order
                .replace(trial.tree.outcome.walk().sorted.clone());
            if !trial.has_cut_tie(trial.user) && !trial.has_cut_tie(trial.rival) {
                return Some(trial);
            }
        }
        let order = &self.tree.outcome.walk().sorted;
        self.run_on(&self.tree.cluster, order, &[], settings).await
    }

    async fn run_on(
        &self,
        cluster: &Cluster,
        order: &Tree,
        ids: &[(NodeId, NodeId)],
        settings: &[Setting<'_>],
    ) -> Option<Trial> {
        // A small tree has no pause, however many trials it takes.
        if cluster.associations.count() > FEW_ROWS {
            self.progress.step(cluster.associations.count()).await;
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
        let (origin, progress) = (&self.tree.origin, &self.progress);
        let tree = Explained::after(origin, cluster, Vec::new(), &edits, order, progress);
        Some(Trial {
            tree: tree.await.ok()?,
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
    fn of(whole: &Explained, subjects: [NodeId; 2]) -> Self {
        let cluster = &*whole.cluster;
        let (tree, rows) = (&cluster.tree, cluster.tree.rows());
        let [first, second] = subjects.map(|subject| tree.span(subject).start);
        let (mut kept, mut order, mut ids) = (Pages::default(), Vec::new(), Vec::new());
        // By depth, the ids here of the accounts above the row.
        let mut above = Vec::new();
        let mut next = 0;
        while let Some(&node) = rows.get(next) {
            let (id, span) = (NodeId(kept.count() as u32), tree.span(node));
            let mut row = cluster[node].clone();
            above.truncate(tree.depth(node));
            row.parent = above.last().copied();
            above.push(id);
            next += 1;
            if span.contains(&first) || span.contains(&second) {
                ids.push((node, id));
            } else if !row.uses_parent() {
                if let Outcome::Ranked(ranking) = &whole.outcome
                    && row.is_account()
                {
                    row.folded_users = ranking.of(node).users;
                }
                next = span.end;
            }
            kept.push(row);
            order.push(id);
        }
        let mut sketch = Cluster::new(Rc::default(), kept, NodeId(0), &order);
        (sketch.method, sketch.user_count) = (cluster.method, cluster.user_count);
        (sketch.whole, sketch.held_as_listed) = (true, cluster.held_as_listed);
        Self {
            order: sketch.peers.clone().into(),
            cluster: sketch,
            ids,
        }
    }
}
