//! Which nodes are drawn, and which are folded away.

use std::ops::Range;

use super::View;
use crate::NodeId;
use crate::walk::Walk;

/// A tree of up to this many nodes is drawn whole.
const SMALL_TREE: usize = 64;
/// How many siblings are shown at a time in a larger one.
const WINDOW: usize = 6;

/// A box in the picture: one node, or a folded run of siblings.
pub(super) struct Item<'a> {
    /// The node, or the first of the run.
    pub first: NodeId,
    /// Empty for the root, which has no siblings.
    run: &'a [NodeId],
    /// For a fold: its number among its parent's folds, and the places that a click reveals.
    pub fold: Option<(usize, Range<usize>)>,
    /// The index of the item above it.
    pub parent: Option<usize>,
    pub depth: i32,
    /// Whether its children are drawn.
    pub open: bool,
    /// Whether a large tree's path to the walk or the selection goes through it.
    pub spine: bool,
}

impl Item<'_> {
    /// The node, unless it is a fold.
    pub fn node(&self) -> Option<NodeId> {
        self.fold.is_none().then_some(self.first)
    }

    /// The siblings that it stands for.
    pub fn run(&self) -> &[NodeId] {
        match self.run {
            [] => std::slice::from_ref(&self.first),
            run => run,
        }
    }
}

/// The branches of the two who are compared, if `step` is the one that puts them in order.
pub(super) fn rivals(walk: &Walk, step: usize, view: &View) -> Option<[NodeId; 2]> {
    let fork = walk.steps[step].node;
    let visit = walk.visit(fork);
    let side = |node| walk.sorted.child_towards(fork, node);
    let (own, other) = (side(view.selection?)?, side(view.other?)?);
    let sorts = visit.sorted as usize == step && visit.measured < visit.sorted;
    (sorts && own != other).then_some([own, other])
}

/// The items, each before those below it.
pub(super) fn visible<'a>(walk: &'a Walk, step: usize, view: &'a View) -> Vec<Item<'a>> {
    let tree = &walk.sorted;
    let path_to = |node: Option<NodeId>| -> Vec<NodeId> {
        let node = node.filter(|&node| tree.contains(node));
        node.map_or_else(Vec::new, |node| tree.ancestry(node).collect())
    };
    let rivals = rivals(walk, step, view);
    let mut outline = Outline {
        walk,
        step,
        view,
        rivals,
        small: tree.id_count() <= SMALL_TREE && rivals.is_none(),
        paths: [Some(walk.steps[step].node), view.selection, view.other].map(path_to),
        items: Vec::new(),
    };
    outline.add(&[], None, None, 0);
    outline.items
}

struct Outline<'a> {
    walk: &'a Walk,
    step: usize,
    view: &'a View,
    /// Where there are any, all else makes way so that both are in view.
    rivals: Option<[NodeId; 2]>,
    small: bool,
    /// Up to the root from the walk, from the selection and from its rival.
    paths: [Vec<NodeId>; 3],
    items: Vec<Item<'a>>,
}

impl<'a> Outline<'a> {
    fn add(
        &mut self,
        run: &'a [NodeId],
        fold: Option<(usize, Range<usize>)>,
        parent: Option<usize>,
        depth: i32,
    ) {
        let node = run.first().copied().unwrap_or(self.walk.sorted.root());
        let children = self.walk.order_at(node, self.step).children(node);
        let on_path = fold.is_none() && self.paths.iter().any(|path| path.contains(&node));
        let is_rival = self.rivals.is_some_and(|both| both.contains(&node));
        let open = fold.is_none()
            && !children.is_empty()
            && self
                .view
                .choice(node)
                .unwrap_or(self.small || on_path && !is_rival);
        let index = Some(self.items.len());
        self.items.push(Item {
            first: node,
            run,
            fold,
            parent,
            depth,
            open,
            spine: on_path && !self.small,
        });
        if !open {
            return;
        }
        let windows = self.windows(node, children.len());
        let (mut place, mut folds) = (0, 0);
        while place < children.len() {
            let ahead = windows.iter().filter(|window| window.end > place);
            let next_shown = ahead.map(|window| window.start).min();
            let end = next_shown.unwrap_or(children.len()).max(place + 1);
            let end = end.min(children.len());
            // A fold of one would take the room of what it hides.
            let fold = (end - place > 1).then(|| {
                folds += 1;
                match place {
                    0 => (0, end.saturating_sub(2 * WINDOW)..end),
                    _ if end == children.len() => (1, place..place + 2 * WINDOW),
                    _ => (folds + 1, place..place + 2 * WINDOW),
                }
            });
            self.add(&children[place..end], fold, index, depth + 1);
            place = end;
        }
    }

    /// The places of the children of `parent` to show.
    fn windows(&self, parent: NodeId, count: usize) -> Vec<Range<usize>> {
        let mut windows = Vec::new();
        if let Some(rivals) = self.rivals.filter(|_| self.paths[0][0] == parent) {
            let places = rivals.map(|rival| self.walk.sorted.place(rival));
            windows.extend(places.map(|place| place..place + 1));
            windows.extend(self.view.revealed(parent));
            return windows;
        }
        if self.small || count <= WINDOW + 2 {
            windows.push(0..count);
            return windows;
        }
        let order = self.walk.order_at(parent, self.step);
        let [walk, selection, other] = self.paths.each_ref().map(|path| {
            let child = path.windows(2).find(|pair| pair[1] == parent);
            child.map(|pair| order.place(pair[0]))
        });
        // The walk turns whole pages, so that rows stand still from one step to the next.
        let stands_here = self.paths[0][0] == parent && self.step < self.walk.last_step();
        let page = walk.or(stands_here.then_some(0)).map(|at| at / WINDOW);
        windows.extend(page.map(|page| page * WINDOW..(page + 1) * WINDOW));
        for place in [selection, other].into_iter().flatten() {
            windows.push(place.saturating_sub(2)..place + 3);
        }
        if windows.is_empty() {
            windows.push(0..WINDOW);
        }
        windows.extend(self.view.revealed(parent));
        windows
    }
}
