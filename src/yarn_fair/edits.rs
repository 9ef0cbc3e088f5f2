//! Edits of the tree's structure, carried out on the file's elements.

use super::creation::State;
use super::model::{Model, ROOT};
use super::options::Options;
use super::tags::{TOP, TagId};
use crate::config::refused_edit;
use crate::prose::Span;
use crate::tree::NodeKind;
use crate::{Edit, Finding, NodeId, prose};

impl Model {
    pub fn apply(&mut self, edit: &Edit, options: &Options) -> Result<(), Finding> {
        self.edits += 1;
        match *edit {
            Edit::Set {
                node,
                ref field,
                ref value,
            } => {
                self.queues.apply(edit)?;
                self.set(node, field, writable(value)?, options)
            }
            Edit::Add {
                parent,
                kind,
                ref name,
            } => self.add(parent, kind, writable(name)?),
            Edit::Rename { node, ref name } => self.rename(node, undotted(writable(name)?)?),
            Edit::Move { node, parent } => {
                self.check_not_standing(node)?;
                self.queues.apply(edit)?;
                for block in self.blocks(node).to_vec() {
                    self.put(block, parent);
                }
                Ok(())
            }
            Edit::Remove { node } => {
                self.check_not_standing(node)?;
                self.queues.apply(edit)?;
                self.undeclare(node);
                Ok(())
            }
        }
    }

    /// What a queue is meant to be, whether or not it comes to exist.
    pub fn intended(&self, node: NodeId) -> State {
        let blocks = self.blocks(node);
        let is_parent = node == ROOT
            || blocks.iter().any(|&block| !self.declares_leaf(block))
            || (self.is_run_time(node) && !self.queues.children(node).is_empty());
        if is_parent {
            State::Parent
        } else {
            State::Leaf
        }
    }

    /// A user stands for the queue that a placement rule would create for them.
    fn add(&mut self, parent: NodeId, kind: NodeKind, name: &str) -> Result<(), Finding> {
        let is_user = kind == NodeKind::User;
        let node = self.queues.apply(&Edit::Add {
            parent,
            kind: if is_user { NodeKind::Queue } else { kind },
            name: if is_user {
                name.replace('.', "_dot_")
            } else {
                undotted(name)?.into()
            },
        })?;
        self.grow();
        if !is_user {
            self.declare(node);
        } else if self.intended(parent) == State::Leaf {
            return Err(refused_edit(prose!(
                "A placement rule cannot create a queue in {}, which is a leaf. Set its {} first.",
                self.queues.mention(parent),
                Span::code("type=\"parent\""),
            )));
        }
        Ok(())
    }

    fn rename(&mut self, node: NodeId, name: &str) -> Result<(), Finding> {
        self.check_not_standing(node)?;
        if name == "root" && self.queues.contains(node) && self.can_become_root(node) {
            return self.become_root(node);
        }
        let name = name.to_string();
        self.queues.apply(&Edit::Rename { node, name })?;
        for block in self.blocks(node).to_vec() {
            self.tags[block].set_attribute("name", self.queues.name(node));
            if self.passes_for_root(block) {
                self.put(block, ROOT);
            }
        }
        Ok(())
    }

    /// Whether `node` is a misspelt root whose children can all take their places under root.
    pub fn can_become_root(&self, node: NodeId) -> bool {
        let is_free = |&child: &NodeId| self.queues.child(ROOT, self.queues.name(child)).is_none();
        self.is_misspelt_root(node)
            && self.tags.queues(TOP).nth(1).is_none()
            && self.queues.children(node).iter().all(is_free)
    }

    fn become_root(&mut self, misspelt: NodeId) -> Result<(), Finding> {
        for node in self.queues.children(misspelt).to_vec() {
            self.queues.apply(&Edit::Move { node, parent: ROOT })?;
        }
        self.queues.apply(&Edit::Remove { node: misspelt })?;
        self.blocks[ROOT.index()] = std::mem::take(&mut self.blocks[misspelt.index()]);
        let block = self.declare(ROOT);
        self.tags[block].set_attribute("name", "root");
        self.tags[block].queue = Some(ROOT);
        Ok(())
    }

    fn check_not_standing(&self, node: NodeId) -> Result<(), Finding> {
        match Some(node) == self.standing_default {
            true => Err(refused_edit("In this release, root.default always exists.")),
            false => Ok(()),
        }
    }

    /// The last element of `node`. If it has none, it gets one.
    pub fn declare(&mut self, node: NodeId) -> TagId {
        if let Some(&block) = self.blocks(node).last() {
            return block;
        }
        let block = self.tags.create("queue");
        self.tags[block].set_attribute("name", self.queues.name(node));
        self.tags[block].queue = Some(node);
        match self.queues.parent(node) {
            Some(parent) => self.put(block, parent),
            None => {
                let is_queue = |&tag: &TagId| self.tags[tag].queue.is_some();
                let place = self.tags[TOP].children.iter().position(is_queue);
                for queue in self.tags.detach(TOP, &|_, tag| tag.queue.is_some()) {
                    self.tags.attach(queue, block);
                }
                self.tags.attach(block, TOP);
                if let Some(place) = place {
                    self.tags[TOP].children[place..].rotate_right(1);
                }
            }
        }
        self.blocks[node.index()].push(block);
        block
    }

    pub fn undeclare(&mut self, node: NodeId) {
        for block in std::mem::take(&mut self.blocks[node.index()]) {
            self.tags.remove(block);
        }
    }

    /// Puts the element of a queue into that of `parent`. Root stays unwritten where it can.
    fn put(&mut self, block: TagId, parent: NodeId) {
        self.tags.remove(block);
        let tag = &self.tags[block];
        let can_stand_at_top = ["queue", "pool"].contains(&&*tag.name)
            && !tag.attribute("name").eq_ignore_ascii_case("root");
        let holder = match parent == ROOT && self.blocks(ROOT).is_empty() && can_stand_at_top {
            true => TOP,
            false => self.declare(parent),
        };
        self.tags.attach(block, holder);
    }
}

/// `typed` without the blanks around it, if XML can hold it.
fn writable(typed: &str) -> Result<&str, Finding> {
    let is_barred = |each: char| each.is_control() || matches!(each, '\u{fffe}' | '\u{ffff}');
    match typed.trim().contains(is_barred) {
        true => Err(refused_edit("The file cannot hold control characters.")),
        false => Ok(typed.trim()),
    }
}

fn undotted(name: &str) -> Result<&str, Finding> {
    match name.contains('.') {
        true => Err(refused_edit("A queue’s name cannot hold a dot.")),
        false => Ok(name),
    }
}
