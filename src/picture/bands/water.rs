//! Siblings as joined vessels, each as wide as its weight, in which one level of water rises.

use super::family::{Family, Member};
use super::{Sheet, amount, small_width};
use crate::NodeId;
use crate::bands::{Level, Mark};
use crate::picture::scene::{Group, Layer, Shape, fitted};

pub(super) const NARROWEST_SLOT: i32 = 56;
/// The height of a vessel.
pub(super) const DEPTH: i32 = 150;
/// The room above the vessels for the level's words, and below them for the queues'.
const ABOVE: i32 = 22;
const BELOW: i32 = 58;

pub(super) struct Water {
    /// `None` before it begins to rise.
    level: Option<Level>,
    last_height: f64,
}

impl Water {
    /// The water among the children of `parent`, if the walk ever raises any there. It stays where
    /// it stopped.
    pub fn among(sheet: &Sheet, parent: NodeId) -> Option<Self> {
        let visit = sheet.explanation.walk().visit(parent);
        let latest = |step: usize| {
            let mut steps = (visit.reached as usize..=step.min(visit.measured as usize)).rev();
            steps.find_map(|step| sheet.explanation.level(parent, sheet.scale_index, step))
        };
        Some(Self {
            last_height: latest(usize::MAX)?.last_height,
            level: latest(sheet.step),
        })
    }

    /// Draws the members from `top` down. Returns the lower edge.
    pub fn draw(&self, family: &Family, top: i32, groups: &mut Vec<Group>) -> i32 {
        let Family { sheet, frame, .. } = family;
        let members = &family.members;
        let slot = frame.width / members.len().max(1) as i32;
        let heaviest = members.iter().filter_map(weight).fold(0.0, f64::max);
        let filled = |it: &Member| Some(amount(it.last.share.as_ref())? / weight(it)?);
        let highest = members.iter().filter_map(filled).fold(0.0, f64::max);
        // One very high floor must not flatten the rest.
        let brim = 1.2
            * match self.last_height {
                last if last > 0.0 => highest.max(last).min(last * 3.0),
                _ => highest,
            };
        let pixels = |height: f64| match height > 0.0 {
            true => ((height / brim).min(1.0) * f64::from(DEPTH)).ceil() as i32,
            false => 0,
        };
        let ground = top + ABOVE + DEPTH;

        for (at, member) in (0..).zip(members) {
            let (node, band) = (member.node, &member.now);
            let middle = frame.x + at * slot + slot / 2;
            let mut group = sheet.group(Layer::Member, "member vessel", node, (middle, ground));
            group.mark("aside", weight(member).is_none());
            group.title = sheet.title(node, band);
            let part = weight(member).map_or(0.3, |weight| weight / heaviest);
            let width = ((part * f64::from((slot - 14).min(120))) as i32).max(4);
            let height =
                |mark: &Option<Mark>| Some(pixels(amount(mark.as_ref())? / weight(member)?));
            let layer =
                |class, height: i32| Shape::rect(class, [-width / 2, -height, width, height, 0]);
            let lid = height(&band.ceiling).filter(|&height| height < DEPTH);
            let walls = lid.unwrap_or(DEPTH);
            let lid_width = if lid.is_some() { width + 8 } else { 0 };
            let share = band.share.as_ref().map_or("", |share| &share.text);
            group.shapes = vec![
                Shape::rect(
                    "plate",
                    [2 - slot / 2, -DEPTH - 4, slot - 4, DEPTH + BELOW + 2, 8],
                ),
                layer("glass", walls),
                layer("water", height(&band.share).unwrap_or(0)),
                layer("floor", height(&band.floor).unwrap_or(0)),
                Shape::path("walls", format!("M{} {}V0h{width}V{1}", -width / 2, -walls)),
                Shape::rect("lid", [-lid_width / 2, -walls - 3, lid_width, 3, 1]),
                Shape::text("name middle", 0, 19, &fitted(sheet.name(node), slot - 4)),
                Shape::text(
                    "small middle strong",
                    0,
                    35,
                    sheet.amount_within(share, slot - 4),
                ),
                Shape::text("small middle quiet", 0, 50, &state(member, slot - 2)),
            ];
            groups.push(group);
        }

        let height = self.level.as_ref().map_or(0, |level| pixels(level.height));
        let mut line = Group::new(Layer::Marker, 1, "level", (frame.x, ground - height));
        line.mark("dry", self.level.is_none());
        line.shapes = vec![Shape::path("", format!("M0 0H{}", frame.width))];
        let mut words = Group::new(Layer::Marker, 2, "level", (frame.x, top));
        if let Some(level) = &self.level {
            let text = ["Level: ", &level.text].concat();
            words.shapes = vec![
                Shape::path("", "M0 6H16".into()),
                Shape::text("", 22, 10, &fitted(&text, (frame.width - 22) * 8 / 7)),
            ];
        }
        let mut pipe = Group::new(Layer::Edge, 0, "pipe", (frame.x, ground));
        pipe.shapes = vec![Shape::rect(
            "water",
            [slot / 2, -4, frame.width - slot, 4, 0],
        )];
        pipe.mark("dry", height == 0);
        groups.extend([pipe, line, words]);
        ground + BELOW
    }
}

/// `None` for a queue that takes no part in the rise.
fn weight(member: &Member) -> Option<f64> {
    (member.now.weight.or(member.last.weight)).filter(|weight| *weight > 0.0 && weight.is_finite())
}

/// What holds the queue where it is, or else its weight.
fn state(member: &Member, room: i32) -> String {
    let band = &member.now;
    let [share, floor, ceiling] =
        [&band.share, &band.floor, &band.ceiling].map(|it| amount(it.as_ref()));
    let forms = match (share, weight(member)) {
        (_, None) => ["takes no part".into(), "left out".into()],
        (Some(share), _) if ceiling.is_some_and(|it| share >= it) => {
            ["at its cap".into(), "capped".into()]
        }
        (Some(share), _) if floor.is_some_and(|it| it > 0.0 && share <= it) => {
            ["on its floor".into(), "on floor".into()]
        }
        (_, Some(weight)) => [
            format!("weight {}", weight as f32),
            format!("× {}", weight as f32),
        ],
    };
    (forms.into_iter().find(|form| small_width(form) <= room)).unwrap_or_default()
}
