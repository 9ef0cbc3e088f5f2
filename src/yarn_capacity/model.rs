//! The properties and the tree that they list. Edits change this, and all else is worked out
//! from it.

use super::conf::Conf;
use super::keys::{PREFIX, QUEUES};
use crate::config::{Queues, java};
use crate::{Finding, NodeId};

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
}

impl Model {
    pub fn new(conf: Conf) -> Result<Self, Finding> {
        let mut model = Self {
            conf,
            queues: Queues::default(),
            created: Vec::new(),
        };
        model.grow(Queues::ROOT)?;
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
        let key = self.key(node, QUEUES);
        check_path(&key[PREFIX.len()..key.len() - ".queues".len()])?;
        let Some(list) = self.conf.get(&key) else {
            return Ok(());
        };
        for name in list.split(',').filter(|name| !name.is_empty()) {
            let child = self.queues.push(node, java::trim(name))?;
            self.grow(child)?;
        }
        Ok(())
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
