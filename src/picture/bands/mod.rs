//! The picture of a cluster divided among queues: the bar that splits level by level, and beside
//! it a close look at the children of one queue.

mod family;
mod rows;
mod split;
#[cfg(test)]
mod tests;
mod water;

use super::View;
use super::scene::{Group, Hit, Layer, Scene, Shape, fitted, text_width};
use crate::bands::{Band, Mark, Scale};
use crate::prose::Tone;
use crate::{Explanation, NodeId};
use family::Family;

/// The least width at which the two parts stand side by side.
const TWO_COLUMNS: i32 = 660;
const HEADING: i32 = 30;

/// All that both parts are made from.
struct Sheet<'a> {
    explanation: &'a dyn Explanation,
    step: usize,
    view: &'a View,
    scale: &'a Scale,
    scale_index: usize,
}

/// The top left corner and the width of a part.
#[derive(Clone, Copy)]
struct Frame {
    x: i32,
    y: i32,
    width: i32,
}

/// `None` where the scheduler has no bands.
pub(super) fn scene(
    explanation: &dyn Explanation,
    step: usize,
    view: &View,
    width: i32,
) -> Option<Scene> {
    let scales = explanation.scales();
    let scale_index = scale_on_show(explanation, step, view)?;
    let sheet = Sheet {
        explanation,
        step,
        view,
        scale: &scales[scale_index],
        scale_index,
    };
    let width = width.max(280);
    let beside = width >= TWO_COLUMNS;
    let margin = if beside { 14 } else { 8 };
    let inside = width - 2 * margin;
    let close_width = (inside * 9 / 20).min(560);
    let whole = Frame {
        x: margin,
        y: 0,
        width: inside - if beside { close_width + 28 } else { 0 },
    };
    let parent = sheet.parent_on_show();
    let mut groups = Vec::new();
    let bottom = split::draw(&sheet, parent, whole, &mut groups);
    let close = match beside {
        true => Frame {
            x: width - margin - close_width,
            y: 0,
            width: close_width,
        },
        false => Frame {
            y: bottom + 6,
            ..whole
        },
    };
    let family = Family::new(&sheet, parent, close);
    let height = family.draw(&mut groups).max(bottom) + 6;
    let groups = super::scene::in_order(groups);
    let subject_y = family.subject_y();
    Some(Scene {
        width,
        height,
        legend: family.legend(margin, width - margin),
        groups,
        walk_y: subject_y,
        selection_y: subject_y,
    })
}

/// Which of the scales is drawn, or `None` for the tree. It is the reader's choice, except during
/// a step that raises the water on another.
pub fn scale_on_show(explanation: &dyn Explanation, step: usize, view: &View) -> Option<usize> {
    let count = if view.as_tree {
        0
    } else {
        explanation.scales().len()
    };
    let chosen = view.scale.min(count.checked_sub(1)?);
    let walker = explanation.walk().steps[step].node;
    let level = |scale, step| explanation.level(walker, scale, step);
    let rises = |&scale: &usize| {
        level(scale, step).is_some_and(|now| Some(now) != level(scale, step.saturating_sub(1)))
    };
    let rising = std::iter::once(chosen).chain(0..count).find(rises);
    Some(rising.filter(|_| !view.keeps_scale).unwrap_or(chosen))
}

impl Sheet<'_> {
    fn band(&self, node: NodeId) -> Band {
        self.band_at(node, self.step)
    }

    fn band_at(&self, node: NodeId, step: usize) -> Band {
        self.explanation.band(node, self.scale_index, step)
    }

    /// The band as the walk leaves it. What it lacks is not set, as opposed to not yet revealed.
    fn last_band(&self, node: NodeId) -> Band {
        self.band_at(node, self.explanation.walk().last_step())
    }

    /// The share of `node` at `step`, as a length.
    fn width_at(&self, node: NodeId, step: usize) -> Option<f64> {
        let width = self.explanation.band_width(node, self.scale_index, step);
        width.map(|width| width.max(0.0))
    }

    fn width(&self, node: NodeId) -> Option<f64> {
        self.width_at(node, self.step)
    }

    fn last_width(&self, node: NodeId) -> Option<f64> {
        self.width_at(node, self.explanation.walk().last_step())
    }

    /// Whether the walk has come to `node`, whose band is `band`, and will give it no share.
    fn is_unset(&self, node: NodeId, band: &Band) -> bool {
        band.share.is_none() && self.has_reached(node) && self.last_band(node).share.is_none()
    }

    /// What a band's width stands for. Only shares that water fills have weights.
    fn measure(&self) -> &'static str {
        match self.last_band(self.explanation.tree().root()).weight {
            Some(_) => "share",
            None => "guarantee",
        }
    }

    /// What stands in place of the amount of a queue that [has none](Self::is_unset).
    fn unset_text(&self, node: NodeId) -> String {
        match self.explanation.tree().parent(node) {
            Some(_) => ["no ", self.measure()].concat(),
            None => "size not known".into(),
        }
    }

    fn has_reached(&self, node: NodeId) -> bool {
        self.explanation.walk().visit(node).reached as usize <= self.step
    }

    /// Whether the root's share, which is the whole, is known.
    fn has_size(&self) -> bool {
        self.last_band(self.explanation.tree().root())
            .share
            .is_some()
    }

    fn name(&self, node: NodeId) -> &str {
        self.explanation.node(node).name
    }

    fn children(&self, node: NodeId) -> &[NodeId] {
        self.explanation.tree().children(node)
    }

    /// Where the walk stands, until it is finished.
    fn walker(&self) -> Option<NodeId> {
        let walk = self.explanation.walk();
        (self.step < walk.last_step()).then(|| walk.steps[self.step].node)
    }

    fn selection(&self) -> Option<NodeId> {
        let tree = self.explanation.tree();
        (self.view.selection).filter(|&node| tree.contains(node) && !self.view.on_walk)
    }

    /// The queue that the reader's eyes should be on.
    fn subject(&self) -> NodeId {
        (self.selection().or(self.walker())).unwrap_or(self.explanation.tree().root())
    }

    /// Whose children to look at. A step that changes a queue's own band shows it among its
    /// siblings.
    fn parent_on_show(&self) -> NodeId {
        let subject = self.subject();
        let changes = || self.band(subject) != self.band_at(subject, self.step.saturating_sub(1));
        let is_walked = self.selection().is_none();
        let among_siblings = self.children(subject).is_empty() || (is_walked && changes());
        (self.explanation.tree().parent(subject))
            .filter(|_| among_siblings)
            .unwrap_or(subject)
    }

    /// An amount in small letters, never with digits cut. It may lose its unit, if that is the
    /// whole's.
    fn amount_within<'t>(&self, text: &'t str, room: i32) -> &'t str {
        let unit = self.scale.text.split_once(' ').map(|it| it.1);
        let bare = text.split_once(' ').filter(|it| Some(it.1) == unit);
        let mut forms = [text].into_iter().chain(bare.map(|it| it.0));
        (forms.find(|form| small_width(form) <= room)).unwrap_or_default()
    }

    /// A group that stands for `node`.
    fn group(&self, layer: Layer, class: &str, node: NodeId, place: (i32, i32)) -> Group {
        let mut group = Group::new(layer, node.0.into(), class, place);
        group.node = Some(node);
        group.hit = Some(Hit::Select(node));
        group.mark("selected", self.view.selection == Some(node));
        group.mark("rival", self.view.other == Some(node));
        group.mark("current", self.walker() == Some(node));
        group
    }

    /// The name and every amount, for a tooltip.
    fn title(&self, node: NodeId, band: &Band) -> Option<String> {
        let marks = [&band.share, &band.floor, &band.ceiling, &band.used];
        let lines = marks.into_iter().flatten();
        let lines = lines.map(|mark| format!("\n{}: {}", mark.column.name, mark.text));
        Some(self.name(node).to_owned() + &lines.collect::<String>())
    }
}

/// The line above a part. `number` tells it from the other part's.
fn heading(number: u64, frame: Frame, text: &str, remark: &str) -> Group {
    let mut group = Group::new(Layer::Heading, number, "caption", (frame.x, frame.y));
    let text = fitted(text, frame.width);
    let fits = !remark.is_empty() && text_width(&text) + small_width(remark) + 12 <= frame.width;
    let remark = if fits {
        [" · ", remark].concat()
    } else {
        String::new()
    };
    group.shapes = vec![Shape::text("heading", 0, 19, &text).then("quiet", &remark)];
    group
}

/// The amount of a mark, as a length: never below 0.
fn amount(mark: Option<&Mark>) -> Option<f64> {
    mark.map(|mark| mark.amount.max(0.0))
}

fn small_width(text: &str) -> i32 {
    text_width(text) * 7 / 8
}

/// A name in the smallest letters. One of which too little would be left is left out.
fn shortened(name: &str, room: i32) -> String {
    let room = room * 7 / 6;
    match room {
        ..40 if text_width(name) > room => String::new(),
        _ => fitted(name, room),
    }
}

/// The class of a bar that reaches to `ceiling`, in the colour that sentences give it.
fn reach_class(ceiling: Option<&Mark>) -> &'static str {
    match ceiling.map(|mark| mark.column.tone) {
        Some(Tone::Usage) => "reachable warm",
        _ => "reachable",
    }
}
