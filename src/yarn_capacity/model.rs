//! The properties and the tree that they list. Edits change this, and all else is worked out
//! from it.

use smol_str::SmolStr;

use super::conf::Conf;
use super::keys::{PREFIX, QUEUES};
use crate::config::{Progress, Queues, java};
use crate::{Finding, NodeId, limits};

/// Each queue holds its path, so a long one must not be multiplied by many children.
pub fn check_path(path: &str) -> Result<(), Finding> {
    let message = "A queue’s path is past the limit of 1,000 characters.";
    match path.len() {
        0..=1000 => Ok(()),
        _ => Err(Finding::error("path-too-long", message)),
    }
}

#[derive(Clone, Debug)]
pub struct Model {
    pub conf: Conf,
    pub queues: Queues,
    /// The queues that the scheduler creates as jobs arrive, in order. They are in no file.
    pub created: Vec<NodeId>,
    /// The queue whose capacity was typed last, which a fix should leave alone.
    pub sized: Option<NodeId>,
}

impl Model {
    pub async fn new(conf: Conf, progress: &Progress<'_>) -> Result<Self, Finding> {
        let mut model = Self {
            conf,
            queues: Queues::default(),
            created: Vec::new(),
            sized: None,
        };
        model.grow_paced(Queues::ROOT, progress).await?;
        Ok(model)
    }

    /// The full name of a queue's key.
    pub fn key(&self, node: NodeId, suffix: &str) -> String {
        format!("{PREFIX}{}.{suffix}", self.queues.path(node))
    }

    pub fn is_created(&self, node: NodeId) -> bool {
        self.created.binary_search(&node).is_ok()
    }

    /// Adds all the queues that the properties list below `node`.
    pub fn grow(&mut self, node: NodeId) -> Result<(), Finding> {
        Progress::unpaced(async |progress| self.grow_paced(node, progress).await)
    }

    async fn grow_paced(
        &mut self,
        mut node: NodeId,
        progress: &Progress<'_>,
    ) -> Result<(), Finding> {
        let mut pending: Vec<(NodeId, SmolStr)> = Vec::new();
        loop {
            progress.visit().await;
            let key = self.key(node, QUEUES);
            check_path(&key[PREFIX.len()..key.len() - ".queues".len()])?;
            let list = self.conf.get(&key);
            let names = list.as_deref().unwrap_or_default().rsplit(',');
            for name in names.filter(|name| !name.is_empty()) {
                pending.push((node, java::trim(name).into()));
                limits::check_nodes(self.queues.id_count() + pending.len())?;
            }
            let Some((parent, name)) = pending.pop() else {
                return Ok(());
            };
            node = self.queues.push(parent, &name)?;
        }
    }

    /// Adds the queue that a job sent to `name` under `parent` would bring about.
    pub fn create(&mut self, parent: NodeId, name: &str) -> Result<NodeId, Finding> {
        let node = self.queues.push(parent, name)?;
        self.created.push(node);
        Ok(node)
    }

    /// Makes the `queues` key of `parent` list its children.
    pub fn relist(&mut self, parent: NodeId) {
        let key = self.key(parent, QUEUES);
        let is_spaced = self.conf.get(&key).is_some_and(|list| list.contains(", "));
        let names: Vec<&str> = (self.queues.children(parent).iter())
            .filter(|&&child| !self.is_created(child))
            .map(|&child| self.queues.name(child))
            .collect();
        self.conf
            .set(&key, &names.join(if is_spaced { ", " } else { "," }));
    }
}
