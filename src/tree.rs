//! The shape of a tree: who is under whom, and in what order.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

/// A node's identity. It survives edits, and is never used again after a removal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NodeId(pub u32);

impl NodeId {
    /// The id as an index into a vector with one entry for each node.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a node stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NodeKind {
    Account,
    User,
    Queue,
    /// A part of the tree that the input leaves out.
    Unseen,
}

/// An ordered tree over node ids. Every look-up takes constant time, and so does a clone.
#[derive(Clone, Debug)]
pub struct Tree {
    root: NodeId,
    links: Rc<[Links]>,
    /// All child lists, end to end.
    children: Rc<[NodeId]>,
    outline: OnceCell<Rc<Outline>>,
    /// Shared by the trees that differ only in the order of siblings.
    kin: Rc<()>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Links {
    parent: Option<NodeId>,
    place: u32,
    first_child: u32,
    child_count: u32,
}

#[derive(Debug)]
struct Outline {
    rows: Vec<NodeId>,
    spans: Vec<Range<u32>>,
    depths: Vec<u16>,
    height: usize,
    breadth: usize,
}

impl Tree {
    /// Builds a tree from `(child, parent)` pairs, with siblings in the order given.
    /// All ids are below `id_count`.
    pub fn new(
        root: NodeId,
        id_count: usize,
        edges: impl Iterator<Item = (NodeId, NodeId)> + Clone,
    ) -> Self {
        let mut links = vec![Links::default(); id_count];
        for (child, parent) in edges.clone() {
            links[child.index()].parent = Some(parent);
            links[child.index()].place = links[parent.index()].child_count;
            links[parent.index()].child_count += 1;
        }
        let mut total = 0;
        for node in &mut links {
            node.first_child = total;
            total += node.child_count;
        }
        let mut children = vec![root; total as usize];
        for (child, parent) in edges {
            let at = links[parent.index()].first_child + links[child.index()].place;
            children[at as usize] = child;
        }
        Self {
            root,
            links: links.into(),
            children: children.into(),
            outline: OnceCell::new(),
            kin: Rc::new(()),
        }
    }

    pub fn root(&self) -> NodeId {
        self.root
    }

    /// One more than the highest id ever used: the id that the next added node gets.
    pub fn id_count(&self) -> usize {
        self.links.len()
    }

    /// Whether `node` is in the tree. Ask before using an id from elsewhere.
    pub fn contains(&self, node: NodeId) -> bool {
        node == self.root || (node.index() < self.links.len() && self.parent(node).is_some())
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.links[node.index()].parent
    }

    pub fn children(&self, node: NodeId) -> &[NodeId] {
        let links = &self.links[node.index()];
        match links.child_count {
            0 => &[],
            count => &self.children[links.first_child as usize..][..count as usize],
        }
    }

    /// The index of `node` among its siblings.
    pub fn place(&self, node: NodeId) -> usize {
        self.links[node.index()].place as usize
    }

    /// `node`, its parent, and so on up to the root.
    pub fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    /// Every node, each before its children: the rows of a table.
    pub fn rows(&self) -> &[NodeId] {
        &self.outline().rows
    }

    /// Where `node` and its descendants stand in [`Tree::rows`].
    pub fn span(&self, node: NodeId) -> Range<usize> {
        let span = &self.outline().spans[node.index()];
        span.start as usize..span.end as usize
    }

    /// The child of `parent` that is or holds `node`. `None` too if the tree lacks `node`.
    pub fn child_towards(&self, parent: NodeId, node: NodeId) -> Option<NodeId> {
        let mut above = self.ancestry(self.contains(node).then_some(node)?);
        above.find(|&each| self.parent(each) == Some(parent))
    }

    /// How many levels `node` is below the root.
    pub fn depth(&self, node: NodeId) -> usize {
        self.outline().depths[node.index()].into()
    }

    /// The greatest depth.
    pub fn height(&self) -> usize {
        self.outline().height
    }

    /// The most children that any node has.
    pub fn breadth(&self) -> usize {
        self.outline().breadth
    }

    /// Whether one of the two was made from the other by no more than [`Tree::reorder`].
    pub(crate) fn is_reordering_of(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.kin, &other.kin)
    }

    /// Puts the children of `node` in a new order.
    pub(crate) fn reorder(&mut self, node: NodeId, order: impl Iterator<Item = NodeId>) {
        let first = self.links[node.index()].first_child as usize;
        let slots = &mut Rc::make_mut(&mut self.children)[first..];
        let links = Rc::make_mut(&mut self.links);
        for (place, child) in order.enumerate() {
            slots[place] = child;
            links[child.index()].place = place as u32;
        }
        self.outline.take();
    }

    fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| {
            let mut rows = Vec::with_capacity(self.children.len() + 1);
            let mut spans = vec![0..0; self.links.len()];
            let mut depths = vec![0_u16; self.links.len()];
            let (mut height, mut breadth) = (0, 0);
            let mut pending = vec![self.root];
            while let Some(node) = pending.pop() {
                spans[node.index()] = rows.len() as u32..rows.len() as u32 + 1;
                rows.push(node);
                if let Some(parent) = self.parent(node) {
                    depths[node.index()] = depths[parent.index()].saturating_add(1);
                }
                let children = self.children(node);
                height = height.max(depths[node.index()].into());
                breadth = breadth.max(children.len());
                pending.extend(children.iter().rev());
            }
            for &node in rows.iter().rev() {
                if let Some(last) = self.children(node).last() {
                    spans[node.index()].end = spans[last.index()].end;
                }
            }
            Rc::new(Outline {
                rows,
                spans,
                depths,
                height,
                breadth,
            })
        })
    }
}
