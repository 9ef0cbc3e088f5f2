//! A tree of named queues, and the edits of its structure.

use smol_str::SmolStr;

use super::Pages;
use crate::explanation::Node;
use crate::prose::{Prose, Span};
use crate::tree::{NodeKind, Tree};
use crate::{Edit, Finding, NodeId, limits, prose};

/// Names and places only: a scheduler keeps the rest in vectors indexed by [`NodeId`].
#[derive(Clone, Debug)]
pub struct Queues {
    all: Pages<Queue>,
    /// 1 where the top node only holds the roots, and so counts towards no limit.
    spare: usize,
    /// The queues of the latest edits, newest first. Only a few, as every edit copies them.
    edited: [Option<NodeId>; 8],
}

#[derive(Clone, Debug)]
struct Queue {
    name: SmolStr,
    /// `None` for the root, and for a removed queue.
    parent: Option<NodeId>,
    children: Vec<NodeId>,
}

/// Says why an edit cannot be made.
pub fn refused_edit(message: impl Into<Prose>) -> Finding {
    Finding::error("bad-edit", message)
}

impl Default for Queues {
    fn default() -> Self {
        let root = Queue {
            name: "root".into(),
            parent: None,
            children: Vec::new(),
        };
        Self {
            all: Pages::starting_with(root),
            spare: 0,
            edited: Default::default(),
        }
    }
}

impl Queues {
    pub const ROOT: NodeId = NodeId(0);

    /// For a file with several trees, whose roots are the children of [`Self::ROOT`].
    pub fn forest() -> Self {
        Self {
            spare: 1,
            ..Self::default()
        }
    }

    /// Adds a queue as a file names it, whether or not the name is a good one.
    ///
    /// # Errors
    ///
    /// The tree would be past a limit.
    pub fn push(&mut self, parent: NodeId, name: &str) -> Result<NodeId, Finding> {
        limits::check_nodes(self.all.count() + 1 - self.spare)?;
        limits::check_depth(self.ancestry(parent).count() - self.spare)?;
        let node = NodeId(self.all.count() as u32);
        self.all[parent.index()].children.push(node);
        self.all.push(Queue {
            name: name.into(),
            parent: Some(parent),
            children: Vec::new(),
        });
        Ok(node)
    }

    /// Carries out an edit of structure. Of an [`Edit::Set`] it only checks the node. Returns the
    /// queue that the edit is about. Rules of the scheduler's own, such as on names, come first.
    ///
    /// # Errors
    ///
    /// A node is not in the tree, the root would be changed, a name is empty or taken, or a queue
    /// would be moved into itself.
    pub fn apply(&mut self, edit: &Edit) -> Result<NodeId, Finding> {
        let node = self.carry_out(edit)?;
        // The root also carries the edits that are about the whole file.
        if !self.is_root(node) {
            let place = self.edited.iter().position(|&it| it == Some(node));
            let last = place.unwrap_or(self.edited.len() - 1);
            self.edited[..=last].rotate_right(1);
            self.edited[0] = Some(node);
        }
        Ok(node)
    }

    pub fn was_just_edited(&self, node: NodeId) -> bool {
        self.edited.contains(&Some(node))
    }

    fn carry_out(&mut self, edit: &Edit) -> Result<NodeId, Finding> {
        match *edit {
            Edit::Set { node, .. } => self.present(node),
            Edit::Add {
                parent,
                kind,
                ref name,
            } => {
                if kind != NodeKind::Queue {
                    return Err(refused_edit("Only a queue can be added here."));
                }
                self.check_free(self.present(parent)?, name.trim(), None)?;
                self.push(parent, name.trim())
            }
            Edit::Rename { node, ref name } => {
                self.check_free(self.holder(node)?, name.trim(), Some(node))?;
                self.all[node.index()].name = name.trim().into();
                Ok(node)
            }
            Edit::Move { node, parent } => {
                let old = self.holder(node)?;
                if (self.ancestry(self.present(parent)?)).any(|above| above == node) {
                    return Err(refused_edit("A queue cannot be moved into itself."));
                }
                self.check_free(parent, self.name(node), Some(node))?;
                let depth = |node| self.ancestry(node).count();
                let deepest = self.subtree(node).into_iter().map(depth).max();
                let below = deepest.unwrap_or_default() - depth(node);
                limits::check_depth(below + depth(parent) - self.spare)?;
                self.all[old.index()]
                    .children
                    .retain(|&child| child != node);
                self.all[parent.index()].children.push(node);
                self.all[node.index()].parent = Some(parent);
                Ok(node)
            }
            Edit::Remove { node } => {
                let old = self.holder(node)?;
                self.all[old.index()]
                    .children
                    .retain(|&child| child != node);
                for gone in self.subtree(node) {
                    self.all[gone.index()].parent = None;
                }
                Ok(node)
            }
        }
    }

    fn present(&self, node: NodeId) -> Result<NodeId, Finding> {
        match self.contains(node) {
            true => Ok(node),
            false => Err(refused_edit("That queue is not in the tree.")),
        }
    }

    fn holder(&self, node: NodeId) -> Result<NodeId, Finding> {
        (self.parent(self.present(node)?))
            .ok_or_else(|| refused_edit("The root cannot be renamed, moved or removed."))
    }

    fn check_free(&self, parent: NodeId, name: &str, own: Option<NodeId>) -> Result<(), Finding> {
        if name.is_empty() {
            return Err(refused_edit("A queue needs a name."));
        }
        match self.child(parent, name).filter(|&child| Some(child) != own) {
            Some(child) => Err(refused_edit(prose!(
                "{} already has a queue named {}.",
                self.mention(parent),
                self.mention(child)
            ))),
            None => Ok(()),
        }
    }

    /// One more than the highest id ever used.
    pub fn id_count(&self) -> usize {
        self.all.count()
    }

    pub fn contains(&self, node: NodeId) -> bool {
        node == Self::ROOT
            || (self.all.get(node.index())).is_some_and(|queue| queue.parent.is_some())
    }

    pub fn name(&self, node: NodeId) -> &str {
        &self.all[node.index()].name
    }

    /// The name for a sentence, which leads to the queue.
    pub fn mention(&self, node: NodeId) -> Span {
        Span::name(self.name(node), node)
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.all[node.index()].parent
    }

    /// Whether it is the top of its tree, which in a forest has a parent all the same.
    pub fn is_root(&self, node: NodeId) -> bool {
        self.ancestry(node).nth(1 + self.spare).is_none()
    }

    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.all[node.index()].children
    }

    /// Looks through all the children, so keep an index where it is asked for each of them.
    pub fn child(&self, parent: NodeId, name: &str) -> Option<NodeId> {
        (self.children(parent).iter().copied()).find(|&child| self.name(child) == name)
    }

    /// `node`, its parent, and so on up to the root.
    pub fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    /// `node` and all below it, each before its children.
    pub fn subtree(&self, node: NodeId) -> Vec<NodeId> {
        let (mut nodes, mut pending) = (Vec::new(), vec![node]);
        while let Some(node) = pending.pop() {
            nodes.push(node);
            pending.extend(self.children(node).iter().rev());
        }
        nodes
    }

    /// `root.a.b`.
    pub fn path(&self, node: NodeId) -> String {
        let mut names: Vec<&str> = self.ancestry(node).map(|node| self.name(node)).collect();
        names.reverse();
        names.join(".")
    }

    /// For [`crate::Explanation::tree`].
    pub fn tree(&self) -> Tree {
        let nodes = self.subtree(Self::ROOT);
        let edges = (nodes.iter()).filter_map(|&node| Some((node, self.parent(node)?)));
        Tree::new(Self::ROOT, self.id_count(), edges)
    }

    /// For [`crate::Explanation::node`].
    pub fn node(&self, node: NodeId) -> Node<'_> {
        Node {
            name: self.name(node),
            kind: NodeKind::Queue,
            qualifier: None,
            accepts: &[NodeKind::Queue],
            movable: node != Self::ROOT,
        }
    }
}
