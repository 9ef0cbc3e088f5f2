//! The tree's boxes and edges, and the marker that walks them.

use super::View;
use super::grid::{BOX_HEIGHT, Grid};
use super::outline::Item;
use super::scene::{Group, Hit, Layer, Shape, fitted, text_width};
use crate::cell::{Cell, CellId, Column};
use crate::prose::{Tone, brief, grouped};
use crate::tree::NodeKind;
use crate::{Explanation, NodeId};

const TOP: i32 = -BOX_HEIGHT / 2;
const PADDING: i32 = 10;

/// All that a drawing is made from.
pub(super) struct Canvas<'a> {
    pub explanation: &'a dyn Explanation,
    pub step: usize,
    pub view: &'a View,
    pub items: &'a [Item<'a>],
    pub grid: &'a Grid,
}

impl Canvas<'_> {
    /// The node that the walk stands on.
    pub fn walker(&self) -> NodeId {
        self.explanation.walk().steps[self.step].node
    }

    pub fn is_finished(&self) -> bool {
        self.step == self.explanation.walk().last_step()
    }

    /// The item of `node`, or of the closed node that hides it.
    pub fn find(&self, node: NodeId) -> Option<usize> {
        let tree = &self.explanation.walk().sorted;
        let item_of = |node| self.items.iter().position(|item| item.node() == Some(node));
        tree.ancestry(tree.contains(node).then_some(node)?)
            .find_map(item_of)
    }

    /// The part of a group's key that tells this item from the others.
    pub fn id(&self, at: usize) -> u64 {
        match &self.items[at] {
            Item {
                fold: Some((number, _)),
                parent: Some(parent),
                ..
            } => (*number as u64 + 1) << 32 | self.id(*parent),
            item => item.first.0.into(),
        }
    }

    pub fn tree(&self) -> Vec<Group> {
        let path_to = |item| std::iter::successors(item, |&at: &usize| self.items[at].parent);
        let walker = self.find(self.walker()).filter(|_| !self.is_finished());
        let selected = self.view.selection.and_then(|node| self.find(node));
        let mut groups = Vec::new();
        for (at, item) in self.items.iter().enumerate() {
            let walked = path_to(walker).any(|each| each == at);
            let mut group = match item.node() {
                Some(node) => self.node(at, node),
                None => self.fold(at),
            };
            group.mark("walked", walked);
            group.mark("current", walker == Some(at));
            groups.push(group);
            groups.extend(self.handle(at));
            let is_adrift = item
                .node()
                .is_some_and(|node| self.explanation.is_adrift(node));
            let Some(parent) = item.parent.filter(|_| !is_adrift) else {
                continue;
            };
            let chosen = path_to(selected).any(|each| each == at);
            for (layer, class, drawn) in [
                (Layer::Edge, "edge", true),
                (Layer::Chosen, "edge chosen", chosen),
                (Layer::Walked, "edge walked", walked),
            ] {
                groups.extend(drawn.then(|| Group {
                    shapes: vec![Shape::path("", self.grid.edge(parent, at))],
                    ends: Some([parent, at].map(|end| self.grid.y(end))),
                    ..Group::new(layer, self.id(at), class, (0, 0))
                }));
            }
        }
        groups.extend(walker.map(|at| self.marker(at)));
        groups
    }

    fn boxed(&self, at: usize, class: &str) -> Group {
        let place = (self.grid.x(at), self.grid.y(at));
        let mut group = Group::new(Layer::Node, self.id(at), class, place);
        let outline = [0, TOP, self.grid.box_width(at), BOX_HEIGHT, 8];
        group.shapes.push(Shape::rect("box", outline));
        group
    }

    fn fold(&self, at: usize) -> Group {
        let item = &self.items[at];
        let mut group = self.boxed(at, "node fold");
        let label = format!("{} more", grouped(item.run().len() as u64));
        let middle = self.grid.box_width(at) / 2;
        (group.shapes).push(Shape::text("middle quiet", middle, 4, &label));
        if let (Some(parent), Some((_, places))) = (item.parent, &item.fold) {
            group.hit = Some(Hit::Reveal(self.items[parent].first, places.clone()));
        }
        group
    }

    fn node(&self, at: usize, id: NodeId) -> Group {
        let node = self.explanation.node(id);
        let name = match node.qualifier {
            Some(qualifier) => [node.name, " · ", qualifier].concat(),
            None => node.name.into(),
        };
        let mut group = self.boxed(at, "node");
        group.node = Some(id);
        group.hit = Some(Hit::Select(id));
        group.mark("branch", self.explanation.is_branch(id));
        group.mark("unseen", node.kind == NodeKind::Unseen);
        group.mark("selected", self.view.selection == Some(id));
        group.mark("rival", self.view.other == Some(id));
        let width = self.grid.box_width(at);
        match self.items[at].parent {
            None => {
                let name = fitted(&name, width - 2 * PADDING);
                (group.shapes).push(Shape::text("name middle", width / 2, 4, &name));
            }
            Some(_) if self.explanation.is_adrift(id) => {
                for (y, line) in [-3, 12].into_iter().zip(name.splitn(2, ", ")) {
                    let line = fitted(line, width - PADDING);
                    group.shapes.push(Shape::text("name", PADDING, y, &line));
                }
            }
            Some(parent) => {
                let visit = self.explanation.walk().visit(self.items[parent].first);
                group.mark("waiting", self.step < visit.measured as usize);
                self.fill(&mut group.shapes, id, &name, width);
            }
        }
        group.title = Some(name);
        group
    }

    /// A node's name, figure and bars.
    fn fill(&self, shapes: &mut Vec<Shape>, node: NodeId, name: &str, width: i32) {
        let algorithm = self.explanation.algorithm();
        let inside = width - 2 * PADDING;
        let column = algorithm.figure;
        let cell = self.explanation.cell(CellId { node, column });
        let figure = if cell.revealed <= self.step {
            figure(cell)
        } else {
            String::new()
        };
        let room = inside - text_width(&figure) - 10;
        let label = [algorithm.figure.name, " "].concat();
        let labelled = !figure.is_empty() && text_width(name) + text_width(&label) <= room;
        shapes.push(Shape::text("name", PADDING, -3, &fitted(name, room)));
        let label = if labelled { &label } else { "" };
        shapes.push(Shape::text("end quiet", width - PADDING, -3, label).then("strong", &figure));
        for (y, (column, _)) in (4..).step_by(6).zip(algorithm.bars) {
            let cell = self.explanation.cell(CellId { node, column });
            let fraction = cell.value.number().unwrap_or(0.0);
            let length = (fraction.clamp(0.0, 1.0) * f64::from(inside)).ceil() as i32;
            shapes.push(Shape::rect("track", [PADDING, y, inside, 4, 2]));
            shapes.push(Shape::rect(bar(column), [PADDING, y, length, 4, 2]));
        }
    }

    /// The knob that opens or closes a node.
    fn handle(&self, at: usize) -> Option<Group> {
        let item = &self.items[at];
        let node = item.node().filter(|_| item.parent.is_some())?;
        self.explanation.walk().sorted.children(node).first()?;
        let place = (self.grid.right(at), self.grid.y(at));
        let mut group = Group::new(Layer::Handle, self.id(at), "handle", place);
        let (sign, title) = match item.open {
            true => ("M-3 0H3", "Close"),
            false => ("M-3 0H3M0-3V3", "Open"),
        };
        group.shapes = vec![
            Shape::rect("reach", [-14, -14, 28, 28, 0]),
            Shape::rect("knob", [-7, -7, 14, 14, 7]),
            Shape::path("", sign.into()),
        ];
        group.hit = Some(Hit::Open(node, !item.open));
        group.title = Some(title.into());
        Some(group)
    }

    fn marker(&self, at: usize) -> Group {
        let place = (self.grid.x(at) + PADDING, self.grid.y(at) + TOP - 3);
        let mut group = Group::new(Layer::Marker, 0, "marker", place);
        let counter = self.explanation.counter(self.step);
        let width = text_width(&counter) * 7 / 8 + 16;
        group.shapes = vec![
            Shape::rect("", [-4, -9, width, 17, 8]),
            Shape::text("middle", width / 2 - 4, 3, &counter),
        ];
        group
    }

    pub fn legend(&self) -> Vec<Shape> {
        let algorithm = self.explanation.algorithm();
        let heading_x = self.grid.width - self.grid.margin - text_width(algorithm.ladder);
        let heading_x = heading_x.min(self.grid.ladder_x);
        let mut shapes = Vec::new();
        let mut x = self.grid.margin;
        let rows = || (11..).step_by(6).zip(algorithm.bars);
        for (y, (column, label)) in rows() {
            // Each stands among the others as it does in a box, so that colour is not all that tells.
            shapes.extend(rows().map(|(y, _)| Shape::rect("vacant", [x, y, 14, 4, 2])));
            shapes.push(Shape::rect(bar(column), [x, y, 14, 4, 2]));
            shapes.push(Shape::text("quiet", x + 19, 20, label));
            x += text_width(label) * 7 / 8 + 34;
        }
        if x < heading_x {
            shapes.push(Shape::text(
                "quiet heading",
                heading_x,
                20,
                algorithm.ladder,
            ));
        }
        shapes
    }
}

fn bar(column: &Column) -> &'static str {
    match column.tone {
        Tone::Shares => "bar shares",
        Tone::Usage => "bar usage",
        _ => "bar result",
    }
}

fn figure(cell: Cell) -> String {
    // Without a value there may be the input's own word for it.
    match (cell.text.parse()).map(|printed| cell.value.number().unwrap_or(printed)) {
        Ok(number @ 1e5..1e9) => format!("{number:.1e}"),
        Ok(number) => brief(number),
        // A range, a word, or amounts with units, of which the first is the most telling.
        Err(_) => cell.text.split(", ").next().unwrap_or_default().into(),
    }
}
