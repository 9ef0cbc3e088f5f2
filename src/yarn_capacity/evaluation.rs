//! A model with all its numbers.

use std::rc::Rc;

use super::divide::Figures;
use super::divide::limits::Limits;
use super::index::Index;
use super::keys;
use super::load::{Loader, Mode, Queue, Rules, Share};
use super::model::Model;
use super::resources::Amounts;
use super::site::Site;
use crate::config::Progress;
use crate::finding::Severity;
use crate::prose::Span;
use crate::tree::Tree;
use crate::{Finding, NodeId};

pub struct Evaluation {
    pub model: Model,
    pub tree: Tree,
    pub index: Index,
    pub site: Rc<Site>,
    pub rules: Rules,
    /// By node.
    pub queues: Vec<Queue>,
    /// By node, for leaves.
    pub limits: Vec<Option<Limits>>,
    /// All partitions together.
    pub total: Amounts,
    /// Where the partition on show stands among the labels, if any key is for it.
    pub shown: Option<usize>,
    /// What loading found.
    pub faults: Vec<Finding>,
    /// Whether the scheduler would start.
    pub loads: bool,
    nothing: Figures,
}

/// A model with its tree and its index, which is enough to tell the site.
pub struct Indexed {
    pub model: Model,
    tree: Tree,
    pub index: Index,
}

impl Indexed {
    pub async fn new(model: Model, progress: &Progress<'_>) -> Self {
        let tree = model.queues.tree();
        let index = Index::new(&model, tree.rows(), progress).await;
        Self { model, tree, index }
    }

    pub fn of(evaluation: &Evaluation) -> Self {
        Self {
            model: evaluation.model.clone(),
            tree: evaluation.tree.clone(),
            index: evaluation.index.clone(),
        }
    }

    pub async fn evaluate(
        self,
        site: Rc<Site>,
        progress: &Progress<'_>,
    ) -> Result<Evaluation, Finding> {
        let Self { model, tree, index } = self;
        let Loader {
            rules,
            queues,
            faults,
            ..
        } = Loader::run((&model, &index, &site), tree.rows(), None, progress).await?;
        let queues = queues.into_owned();
        let mut evaluation = Evaluation {
            total: site.total(&rules.labels),
            shown: rules
                .labels
                .iter()
                .position(|label| *label == site.partition),
            faults: faults.found,
            limits: Vec::new(),
            loads: true,
            nothing: Figures::default(),
            model,
            tree,
            index,
            site,
            rules,
            queues,
        };
        evaluation.divide(progress).await;
        evaluation.limit_leaves(progress).await;
        evaluation.loads = evaluation
            .faults
            .iter()
            .all(|fault| fault.severity != Severity::Error);
        Ok(evaluation)
    }
}

impl std::ops::Index<NodeId> for Evaluation {
    type Output = Queue;

    fn index(&self, node: NodeId) -> &Queue {
        &self.queues[node.index()]
    }
}

impl Evaluation {
    /// The share of the partition on show.
    pub fn share(&self, node: NodeId) -> Option<&Share> {
        self[node].share(self.shown?)
    }

    /// What a queue gets of the partition on show: all zero where it has no share.
    pub fn figures(&self, node: NodeId) -> &Figures {
        self.share(node)
            .map_or(&self.nothing, |share| &share.figures)
    }

    /// The size of the partition on show.
    pub fn size(&self) -> &Amounts {
        self.site.size(&self.site.partition)
    }

    pub fn limits(&self, node: NodeId) -> Option<&Limits> {
        self.limits[node.index()].as_ref()
    }

    /// How the children of `parent` are written, as legacy mode sees it.
    pub fn mode(&self, parent: NodeId) -> Mode {
        Mode::of(&self.queues, &self[parent], self.tree.children(parent)).0
    }

    /// The queue that the file lists under that path.
    pub fn listed(&self, path: &str) -> Option<NodeId> {
        self.index
            .by_path
            .get(path)
            .copied()
            .filter(|&node| !self.model.is_created(node))
    }

    pub fn name(&self, node: NodeId) -> Span {
        self.model.queues.mention(node)
    }

    /// That of its capacity, else of another of its keys, else of the list that names it.
    pub fn line(&self, node: NodeId) -> Option<u32> {
        let scope = &self[node].scope;
        let listing = self
            .tree
            .parent(node)
            .and_then(|parent| self[parent].scope.get(keys::QUEUES));
        let own = [
            scope.for_label(&self.site.partition, keys::CAPACITY),
            scope.get(keys::QUEUES),
        ];
        own.into_iter()
            .flatten()
            .chain(scope.all())
            .chain(listing)
            .find_map(|stated| stated.line)
    }

    /// Every partition that is named anywhere, by name. The first is "".
    pub fn partitions(&self) -> Vec<&str> {
        let listed = self
            .tree
            .rows()
            .iter()
            .filter(|&&node| self[node].scope.get(keys::LABELS).is_some());
        let accessible = listed.flat_map(|&node| self[node].access.iter());
        let sized = self.site.sizes.iter().map(|size| &size.0);
        let all = self.rules.labels.iter().chain(sized).chain(accessible);
        let mut labels: Vec<&str> = all
            .map(String::as_str)
            .filter(|&label| label != "*")
            .collect();
        labels.sort_unstable();
        labels.dedup();
        labels
    }
}
