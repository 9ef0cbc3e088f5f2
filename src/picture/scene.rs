//! What a picture is made of.

use std::ops::Range;

use crate::NodeId;

/// A picture, in pixels from its top left corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub width: i32,
    pub height: i32,
    /// A strip of [`Scene::LEGEND_HEIGHT`] to put above the rest.
    pub legend: Vec<Shape>,
    /// From back to front, which is also the order of their keys: two groups never swap places.
    pub groups: Vec<Group>,
    /// How far down the walk stands.
    pub walk_y: Option<i32>,
    /// How far down the selection stands.
    pub selection_y: Option<i32>,
}

impl Scene {
    pub const LEGEND_HEIGHT: i32 = 28;

    /// Leaves out the boxes and edges of a large tree that do not reach into `heights`. Few are ever
    /// in view, and a browser lays out all that it is given.
    pub fn crop(&mut self, heights: Range<i32>) {
        const FEW: usize = 100;
        const TALLEST_BOX: i32 = 80;
        if self.groups.len() > FEW {
            let near = heights.start - TALLEST_BOX..heights.end + TALLEST_BOX;
            self.groups.retain(|group| {
                (group.ends).is_none_or(|[a, b]| a.min(b) < near.end && a.max(b) >= near.start)
            });
        }
    }
}

/// Shapes that move as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// The same from step to step, so that a change of place can be animated.
    pub key: u64,
    pub class: String,
    pub x: i32,
    pub y: i32,
    /// Placed from the group's `x` and `y`.
    pub shapes: Vec<Shape>,
    /// The node that it belongs to.
    pub node: Option<NodeId>,
    pub hit: Option<Hit>,
    /// In full, what its text may have cut short.
    pub title: Option<String>,
    /// The heights of the rows that it runs between, if it may be cropped.
    pub(super) ends: Option<[i32; 2]>,
}

/// What a click on a group asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hit {
    Select(NodeId),
    /// To show or hide the children of a node.
    Open(NodeId, bool),
    /// To show these of a node's children.
    Reveal(NodeId, Range<usize>),
    /// To turn to the page of siblings that holds this place.
    Page(usize),
}

/// One SVG element.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// `rect`, `path` or `text`.
    pub tag: &'static str,
    pub class: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    /// The runs of a `text`, each a `tspan` with a class. They may hold any character.
    pub spans: Vec<(&'static str, String)>,
}

/// Kinds of group, from back to front.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    Edge,
    /// The edges that lead to the selection.
    Chosen,
    /// The edges that lead to the walk.
    Walked,
    Slot,
    Tie,
    Node,
    Handle,
    Rung,
    Heading,
    Crowd,
    Band,
    Excess,
    Member,
    Marker,
}

impl Group {
    pub(super) fn new(layer: Layer, id: u64, class: &str, (x, y): (i32, i32)) -> Self {
        let is_box = matches!(
            layer,
            Layer::Slot | Layer::Node | Layer::Handle | Layer::Rung
        );
        Self {
            key: (layer as u64) << 48 | id,
            class: class.into(),
            x,
            y,
            shapes: Vec::new(),
            node: None,
            hit: None,
            title: None,
            ends: is_box.then_some([y, y]),
        }
    }

    pub(super) fn mark(&mut self, class: &str, applies: bool) {
        if applies {
            self.class.push(' ');
            self.class.push_str(class);
        }
    }
}

impl Shape {
    /// `[x, y, width, height, corner radius]`.
    pub(super) fn rect(class: &'static str, numbers: [i32; 5]) -> Self {
        Self::new(
            "rect",
            class,
            &["x", "y", "width", "height", "rx"],
            &numbers,
        )
    }

    pub(super) fn path(class: &'static str, data: String) -> Self {
        let mut path = Self::new("path", class, &[], &[]);
        path.attributes.push(("d", data));
        path
    }

    pub(super) fn text(class: &'static str, x: i32, y: i32, text: &str) -> Self {
        Self::new("text", class, &["x", "y"], &[x, y]).then("", text)
    }

    pub(super) fn then(mut self, class: &'static str, text: &str) -> Self {
        self.spans.push((class, text.into()));
        self
    }

    fn new(tag: &'static str, class: &'static str, names: &[&'static str], at: &[i32]) -> Self {
        let values = at.iter().map(i32::to_string);
        Self {
            tag,
            class,
            attributes: names.iter().copied().zip(values).collect(),
            spans: Vec::new(),
        }
    }
}

/// About how wide `text` is drawn, in pixels. The engine has no fonts to measure with.
pub fn text_width(text: &str) -> i32 {
    text.chars().map(letter_width).sum()
}

fn letter_width(letter: char) -> i32 {
    match letter {
        ' ' | '.' | ',' | 'i' | 'j' | 'l' => 4,
        'f' | 'r' | 't' => 6,
        'm' | 'w' | 'M' | 'W' | '…' => 12,
        'A'..='Z' => 9,
        '\u{2e80}'.. => 13,
        _ => 8,
    }
}

/// `text`, without its middle if it is wider than `room`: long names mostly differ at their ends.
pub(super) fn fitted(text: &str, room: i32) -> String {
    if text_width(text) <= room {
        return text.into();
    }
    let half = |letters: &mut dyn Iterator<Item = char>| -> usize {
        let mut left = (room - letter_width('…')) / 2;
        let fitting = letters.take_while(|&letter| {
            left -= letter_width(letter);
            left >= 0
        });
        fitting.map(char::len_utf8).sum()
    };
    let (head, tail) = (half(&mut text.chars()), half(&mut text.chars().rev()));
    [&text[..head], "…", &text[text.len() - tail..]].concat()
}

/// By their keys, which is the order in which they are painted.
pub(super) fn in_order(groups: Vec<Group>) -> Vec<Group> {
    let places: Vec<usize> = (0..groups.len()).collect();
    let places = crate::order::sorted(&places, |&a, &b| groups[a].key.cmp(&groups[b].key));
    let mut groups: Vec<_> = groups.into_iter().map(Some).collect();
    places.iter().filter_map(|&at| groups[at].take()).collect()
}
