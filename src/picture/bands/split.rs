//! The bar that splits level by level. Only bands that are wide enough to see are drawn.

use std::collections::HashMap;

use super::{Frame, HEADING, Sheet, amount, heading, shortened, small_width};
use crate::NodeId;
use crate::bands::Band;
use crate::cell::Known;
use crate::picture::scene::{Group, Hit, Layer, Shape, text_width};
use crate::prose::{counted, grouped, percent};

/// The height of a band, and of one above the queue that is zoomed in on.
const TALL: i32 = 50;
const SHORT: i32 = 22;
const GAP: i32 = 4;
/// Narrower siblings are drawn as one.
const NARROWEST: f64 = 7.0;
/// The width kept for a queue that gets nothing, and the most of their parent's that all such take.
const EMPTY_WIDTH: f64 = 104.0;
const MOST_EMPTY: f64 = 0.25;
/// A queue narrower than this part of the bar is zoomed in on when its children are on show.
const ZOOM_BELOW: f64 = 0.2;
/// Children may hold this much of their parent's share before it is pointed out.
const ROUNDING: f64 = 1.03;
/// Among this many siblings, one without width waits unseen, so that it is seen to grow.
const MOST_UNSEEN: usize = 12;
/// Siblings beyond this many are not looked at, so that a step costs the same in any tree.
const MOST_MEASURED: usize = 5000;
const MOST_LEVELS: usize = 5;
const MOST_ABOVE: usize = 3;

struct Split<'a> {
    sheet: &'a Sheet<'a>,
    /// The queue whose children are on show, and those above it.
    path: Vec<NodeId>,
    /// For a queue without a share, what those below it hold.
    held: HashMap<NodeId, f64>,
    groups: &'a mut Vec<Group>,
    bottom: i32,
}

/// Where a band lies along the bar, and the amount that this stands for.
#[derive(Clone, Copy)]
struct Stretch {
    x: f64,
    width: f64,
    amount: f64,
}

/// Draws the bar so that the children of `parent` can be seen. Returns its lower edge.
pub(super) fn draw(sheet: &Sheet, parent: NodeId, frame: Frame, groups: &mut Vec<Group>) -> i32 {
    let tree = sheet.explanation.tree();
    let mut split = Split {
        sheet,
        path: tree.ancestry(parent).collect(),
        held: HashMap::new(),
        groups,
        bottom: 0,
    };
    let (top, amount) = split.top();
    let whole = Stretch {
        x: frame.x.into(),
        width: frame.width.into(),
        amount,
    };
    let above: Vec<_> = tree.ancestry(top).skip(1).take(MOST_ABOVE).collect();
    let mut y = frame.y + HEADING;
    for &node in above.iter().rev() {
        split.band(node, &sheet.band(node), whole, y, SHORT);
        y += SHORT + GAP;
    }
    split.descend(top, whole, y, 1);
    let remark = match sheet.scale.known {
        _ if !sheet.has_size() => ["bands show ", sheet.measure(), "s"].concat(),
        _ if sheet.scale.total == 0.0 => "there is nothing to divide".into(),
        _ if !above.is_empty() => ["zoomed in on ", sheet.name(top)].concat(),
        Known::Inferred => "a sample size".into(),
        _ => String::new(),
    };
    let size = if sheet.has_size() {
        &sheet.scale.text
    } else {
        "size not known"
    };
    let title = ["The whole: ", size].concat();
    split.groups.push(heading(0, frame, &title, &remark));
    // What stands below keeps its place from step to step.
    let levels = (tree.height() + 1).min(MOST_LEVELS) as i32;
    (split.bottom).max(frame.y + HEADING + levels * (TALL + GAP) - GAP)
}

impl Split<'_> {
    /// The queue that takes the whole width, and the amount that this stands for.
    fn top(&mut self) -> (NodeId, f64) {
        let root = self.sheet.explanation.tree().root();
        let (mut top, mut levels) = ((root, self.whole()), 1);
        for node in self.path.clone().into_iter().rev().skip(1) {
            let size = self.size(node, self.sheet.width(node));
            levels += 1;
            if levels == MOST_LEVELS || (size > 0.0 && size < top.1 * ZOOM_BELOW) {
                (top, levels) = ((node, size), 1);
            }
        }
        top
    }

    /// What the root's band stands for. Without a size, that is what its queues hold, and some
    /// room for those that hold nothing.
    fn whole(&mut self) -> f64 {
        let (sheet, root) = (self.sheet, self.sheet.explanation.tree().root());
        if sheet.has_size() {
            return sheet.scale.total;
        }
        let children = measured(sheet.children(root)).iter();
        let sizes: Vec<_> = children
            .map(|&it| self.size(it, sheet.last_width(it)))
            .collect();
        sizes.iter().sum::<f64>() * if sizes.contains(&0.0) { 1.5 } else { 1.0 }
    }

    fn size(&mut self, node: NodeId, share: Option<f64>) -> f64 {
        if let Some(known) = share.or_else(|| self.held.get(&node).copied()) {
            return known;
        }
        let sheet = self.sheet;
        let mut sum = 0.0;
        if sheet.has_reached(node) {
            for &child in measured(sheet.children(node)) {
                sum += self.size(child, sheet.width(child));
            }
        }
        if !sheet.children(node).is_empty() {
            self.held.insert(node, sum);
        }
        sum
    }

    fn descend(&mut self, node: NodeId, room: Stretch, y: i32, level: usize) {
        let (sheet, band) = (self.sheet, self.sheet.band(node));
        self.band(node, &band, room, y, TALL);
        let children = measured(sheet.children(node));
        let rest = &sheet.children(node)[children.len()..];
        if children.is_empty() || level == MOST_LEVELS || room.width < 2.0 * NARROWEST {
            return;
        }
        let y = y + TALL + GAP;
        let shares: Vec<_> = children.iter().map(|&child| sheet.width(child)).collect();
        let sizes = children.iter().zip(&shares);
        let sizes: Vec<_> = sizes
            .map(|(&child, &share)| self.size(child, share))
            .collect();
        let sum: f64 = sizes.iter().sum();
        // A queue that gets nothing is still to be seen, even if its siblings must shrink for it.
        let gets_nothing = |(&child, &size): (&NodeId, &f64)| {
            size == 0.0 && sheet.last_width(child).unwrap_or(0.0) == 0.0
        };
        let empties: Vec<bool> = children.iter().zip(&sizes).map(gets_nothing).collect();
        let empty_count = empties.iter().filter(|&&it| it).count() as f64;
        let kept = (empty_count * EMPTY_WIDTH).min(room.width * MOST_EMPTY);
        let per_unit = room.width / sum.max(room.amount).max(f64::MIN_POSITIVE);
        let per_unit = per_unit.min((room.width - kept) / sum);
        let pixels = |size: f64| if size > 0.0 { size * per_unit } else { 0.0 };
        // Queues without a share divide what is left, so that the tree's shape shows. So do all,
        // where there is nothing to divide.
        let is_empty = sum.max(room.amount) == 0.0;
        let is_open = |share: &Option<f64>| share.is_none() || is_empty;
        let open = shares.iter().filter(|share| is_open(share)).count() + rest.len();
        let spare = (room.width - kept - pixels(sum)).max(0.0) / open.max(1) as f64;
        if band.share.is_some()
            && room.amount > 0.0
            && sum > room.amount * ROUNDING
            && rest.is_empty()
        {
            self.excess(node, room, y, sum / room.amount);
        }

        let mut x = room.x;
        // The first of a run of narrow siblings, its left edge, and how many there are.
        let mut run: Option<(NodeId, f64, usize)> = None;
        for (at, (&child, share)) in children.iter().zip(&shares).enumerate() {
            let size = sizes[at];
            let least = if empties[at] { kept / empty_count } else { 0.0 };
            let extra = least + if is_open(share) { spare } else { 0.0 };
            let width = pixels(size) + extra;
            if width >= NARROWEST || (width > 0.0 && sheet.subject() == child) {
                self.crowd(run.take(), x, y);
                let amount = if is_empty || (empties[at] && share.is_some()) {
                    0.0
                } else {
                    size + extra / per_unit
                };
                self.descend(child, Stretch { x, width, amount }, y, level + 1);
            } else if width > 0.0 {
                run.get_or_insert((child, x, 0)).2 += 1;
            } else if children.len() <= MOST_UNSEEN {
                self.band(
                    child,
                    &sheet.band(child),
                    Stretch {
                        x,
                        width,
                        amount: 0.0,
                    },
                    y,
                    TALL,
                );
            }
            x += width;
        }
        self.crowd(run, x, y);
        let right = room.x + room.width;
        if let Some(&first) = rest.first().filter(|_| right - x >= NARROWEST) {
            let title = [&counted(rest.len(), "more queue"), ", not to scale"].concat();
            self.block(
                first,
                (x, right),
                y,
                true,
                [title, grouped(rest.len() as u64)],
            );
        }
    }

    fn band(&mut self, node: NodeId, band: &Band, room: Stretch, y: i32, height: i32) {
        let sheet = self.sheet;
        let (x, width) = edges(room.x, room.x + room.width);
        let mut group = sheet.group(Layer::Band, "band", node, (x, y));
        group.mark(
            "open",
            band.share.is_none() || (room.amount == 0.0 && room.width > 0.0),
        );
        group.mark("unseen", room.width == 0.0);
        group.mark("above", height == SHORT);
        let parent = sheet.explanation.tree().parent(node);
        group.mark("on-show", parent == self.path.first().copied());
        group.title = sheet.title(node, band);

        let padding = if width < 64 { 4 } else { 9 };
        let inside = width - 2 * padding;
        let name = sheet.name(node);
        let (lettering, name) = match text_width(name) <= inside {
            true => ("name", name.into()),
            false => ("name small", shortened(name, inside + padding - 2)),
        };
        let share = band.share.as_ref().filter(|_| !name.is_empty());
        let share = share.map_or("", |share| &share.text);
        let used = amount(band.used.as_ref())
            .filter(|_| height == TALL && !share.is_empty() && room.amount > 0.0);
        let used = used.map_or(0.0, |used| (used / room.amount).min(1.0));
        let used = (used * f64::from(inside.max(0))).ceil() as i32;
        group.shapes = vec![Shape::rect("body", [0, 0, width, height, 6.min(width / 3)])];
        group.shapes.extend(match height {
            SHORT => [
                Shape::text("name small", padding, 15, &name),
                Shape::text(
                    "small end",
                    width - padding,
                    15,
                    sheet.amount_within(share, inside - text_width(&name)),
                ),
            ],
            _ => [
                Shape::text(lettering, padding, 20, &name),
                match sheet.is_unset(node, band) && !name.is_empty() {
                    true => {
                        let forms = [&sheet.unset_text(node), "none"];
                        let text = forms.into_iter().find(|form| small_width(form) <= inside);
                        Shape::text("quiet unset", padding, 36, text.unwrap_or_default())
                    }
                    false => Shape::text("amount", padding, 36, sheet.amount_within(share, inside)),
                },
            ],
        });
        (group.shapes).push(Shape::rect("bar usage", [padding, TALL - 8, used, 4, 2]));
        if name.is_empty() && height == TALL && width >= 13 {
            let name = shortened(sheet.name(node), TALL - 6);
            let mut upright = Shape::text("name small middle", -TALL / 2, width / 2 + 4, &name);
            upright.attributes.push(("transform", "rotate(-90)".into()));
            group.shapes.push(upright);
        }
        self.groups.push(group);
        self.bottom = self.bottom.max(y + height);
    }

    /// Points out that the bands from `y` down were squeezed to fit under `parent`.
    fn excess(&mut self, parent: NodeId, room: Stretch, y: i32, ratio: f64) {
        let (x, width) = edges(room.x, room.x + room.width);
        let mut group = Group::new(Layer::Excess, parent.0.into(), "excess", (x, y - GAP / 2));
        let text = format!("its queues hold {} of it", percent(ratio));
        let fits = text_width(&text) + 100 <= width;
        group.shapes = vec![
            Shape::rect("", [0, -1, width, 2, 1]),
            Shape::text("end", width - 9, -16, if fits { &text } else { "" }),
        ];
        group.title = Some(text);
        self.groups.push(group);
    }

    /// One block for a run of siblings that ends at `right`.
    fn crowd(&mut self, run: Option<(NodeId, f64, usize)>, right: f64, y: i32) {
        let Some((first, left, count)) = run else {
            return;
        };
        let title = match count {
            1 => self.sheet.name(first).into(),
            _ => counted(count, "small queue"),
        };
        let is_open = self.sheet.width(first).unwrap_or(0.0) == 0.0;
        self.block(
            first,
            (left, right),
            y,
            is_open,
            [title, grouped(count as u64)],
        );
    }

    /// Stands for several siblings, under the first of `forms` that fits.
    fn block(
        &mut self,
        first: NodeId,
        (left, right): (f64, f64),
        y: i32,
        is_open: bool,
        forms: [String; 2],
    ) {
        let (x, width) = edges(left, right);
        let mut group = Group::new(Layer::Crowd, first.0.into(), "band crowd", (x, y));
        group.mark("open", is_open);
        let label = forms.iter().find(|form| text_width(form) + 4 <= width);
        group.shapes = vec![
            Shape::rect("body", [0, 0, width, TALL, 6.min(width / 3)]),
            Shape::text("middle quiet", width / 2, 29, label.map_or("", |it| it)),
        ];
        group.hit = Some(Hit::Select(first));
        group.title = forms.into_iter().next();
        self.groups.push(group);
        self.bottom = self.bottom.max(y + TALL);
    }
}

fn measured(siblings: &[NodeId]) -> &[NodeId] {
    &siblings[..siblings.len().min(MOST_MEASURED)]
}

/// The left edge and the width in whole pixels, with a gap before the next band.
fn edges(left: f64, right: f64) -> (i32, i32) {
    let x = left.round() as i32;
    (x, (right.round() as i32 - x - 3).max(1))
}
