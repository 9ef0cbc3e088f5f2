//! Edits, made to the queues and to the YAML alike.

mod settings;

pub use settings::Target;

use super::model::{FILE, Model, ROOT, Slot, lone_root};
use super::schema::{QUEUE_NAME_RULE, is_queue_name};
use super::yaml::{ABSENT, Id, Shape};
use crate::config::refused_edit;
use crate::{Edit, Finding, NodeId, prose};

impl Model {
    /// `first_added` is the lowest id that an edit gave out.
    pub fn apply(&mut self, edit: &Edit, first_added: usize) -> Result<(), Finding> {
        let (node, new_parent, name) = match *edit {
            Edit::Set { node, .. } | Edit::Remove { node } => (Some(node), None, None),
            Edit::Add {
                parent, ref name, ..
            } => (None, Some(parent), Some(name.trim())),
            Edit::Rename { node, ref name } => (Some(node), None, Some(name.trim())),
            Edit::Move { node, parent } => (Some(node), Some(parent), None),
        };
        if [node, new_parent]
            .into_iter()
            .flatten()
            .any(|id| id == FILE || !self.queues.contains(id))
        {
            return Err(refused_edit("That queue is not in the tree."));
        }
        if let Edit::Set { node, field, value } = edit {
            return self.set(*node, field, value, first_added);
        }
        let old_parent = node.map(|node| self.parent(node)).map(|parent| {
            parent.ok_or_else(|| refused_edit("The root cannot be renamed, moved or removed."))
        });
        let old_parent = old_parent.transpose()?;
        self.check_name(node, new_parent.or(old_parent), name)?;
        new_parent
            .map(|parent| self.check_parent(parent))
            .transpose()?;

        let node = self.queues.apply(edit)?;
        if node.index() == self.slots.count() {
            let item = self.doc.make(Shape::Map(Vec::new()));
            self.slots.push(Slot {
                item,
                ..Slot::default()
            });
        }
        if let Some(name) = name {
            self.put_text(self.slot(node).item, &["name"], name);
        }
        if let Some(old) = old_parent.filter(|_| name.is_none()) {
            self.list(old, node, false);
        }
        if let Some(new) = new_parent.filter(|_| !self.slot(node).takes_template) {
            self.list(new, node, true);
        }
        for parent in [old_parent, new_parent].into_iter().flatten() {
            self.keep_meaning(parent);
        }
        Ok(())
    }

    fn check_name(
        &self,
        node: Option<NodeId>,
        parent: Option<NodeId>,
        name: Option<&str>,
    ) -> Result<(), Finding> {
        if name.is_some_and(|name| !is_queue_name(name)) {
            return Err(refused_edit(QUEUE_NAME_RULE));
        }
        let siblings = parent.map_or(&[][..], |parent| self.queues.children(parent));
        let is_moving = node.is_some_and(|node| self.parent(node) != parent);
        let name = name.or(node
            .filter(|_| is_moving)
            .map(|node| self.queues.name(node)));
        let is_namesake = |&&sibling: &&NodeId| {
            Some(sibling) != node
                && name.is_some_and(|name| self.queues.name(sibling).eq_ignore_ascii_case(name))
        };
        match siblings.iter().find(is_namesake) {
            Some(&sibling) => Err(refused_edit(prose!(
                "There is already a queue named {} there.",
                self.queues.mention(sibling)
            ))),
            None => Ok(()),
        }
    }

    fn check_parent(&self, parent: NodeId) -> Result<(), Finding> {
        let (slot, name) = (self.slot(parent), self.queues.mention(parent));
        if slot.takes_template {
            return Err(refused_edit(prose!(
                "{} is a leaf that a rule created.",
                name
            )));
        }
        if self.queues.children(parent).is_empty()
            && (slot.allocated.is_positive() || slot.pending.is_positive())
        {
            let message = prose!(
                "Pods run or wait in {}, and only a leaf can hold pods.",
                name
            );
            return Err(refused_edit(message).with_hint("Clear its Allocated and Pending first."));
        }
        Ok(())
    }

    /// Adds `node` to the list of `parent`'s queues, or takes it off.
    fn list(&mut self, parent: NodeId, node: NodeId, is_listed: bool) {
        let Slot {
            item, partition, ..
        } = *self.slot(parent);
        let holder = if item == ABSENT { partition } else { item };
        let list = self.doc.at(holder).field("queues");
        let mut items = match list.shape() {
            Shape::List(items) => items.clone(),
            _ => Vec::new(),
        };
        let (id, is_list, own) = (
            list.id,
            matches!(list.shape(), Shape::List(_)),
            self.slot(node).item,
        );
        items.retain(|&each| each != own);
        items.extend(is_listed.then_some(own));
        if items.is_empty() && item != ABSENT {
            self.doc.reshape(id, Shape::List(items));
            self.doc.put(holder, &["queues"], None);
        } else if is_list {
            self.doc.reshape(id, Shape::List(items));
        } else {
            let list = self.doc.make(Shape::List(items));
            self.doc.put(holder, &["queues"], Some(list));
        }
    }

    /// Spells out what the file would no longer imply of `parent`, now that its list has changed.
    fn keep_meaning(&mut self, parent: NodeId) {
        let listed = self.doc.at(self.slot(parent).partition).field("queues");
        if lone_root(listed).is_some() {
            self.own_item(parent);
        }
        let children = self.queues.children(parent);
        let has_only_created = !children.is_empty()
            && children
                .iter()
                .all(|&child| self.slot(child).takes_template);
        if has_only_created && !self.says_parent(parent) {
            self.put_text(self.slot(parent).item, &["parent"], "true");
        }
    }

    /// The item of `node`. A root that YuniKorn would insert is written out first.
    fn own_item(&mut self, node: NodeId) -> Id {
        let Slot {
            item, partition, ..
        } = *self.slot(node);
        if item != ABSENT {
            return item;
        }
        let root = self.doc.make(Shape::Map(Vec::new()));
        self.put_text(root, &["name"], ROOT);
        let old = self.doc.at(partition).field("queues");
        // A map in place of the list is still a fault, even once a link has emptied it.
        let children = Some(old.id).filter(|_| !old.is_empty() || old.is_map());
        self.doc.put(root, &["queues"], children);
        let list = self.doc.make(Shape::List(vec![root]));
        self.doc.put(partition, &["queues"], Some(list));
        self.slots[node.index()].item = root;
        root
    }

    fn put_text(&mut self, holder: Id, path: &[&str], text: &str) {
        let old = path
            .iter()
            .fold(self.doc.at(holder), |item, key| item.step(key));
        let shape = match old.is_scalar() && old.plain().is_none() && text != "true" {
            true => Shape::Scalar {
                text: text.into(),
                quoted: true,
            },
            false => Shape::text(text),
        };
        let value = self.doc.make(shape);
        self.doc.put(holder, path, Some(value));
    }
}
