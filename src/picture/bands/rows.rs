//! Siblings as rows on one scale: what each is sure of, against how far it can grow.

use super::family::{Family, Member};
use super::{amount, small_width};
use crate::bands::Mark;
use crate::picture::scene::{Group, Layer, Shape, fitted, text_width};

pub(super) const ROW: i32 = 40;
const PADDING: i32 = 8;

/// Draws the members from `top` down. Returns the lower edge.
pub(super) fn draw(family: &Family, top: i32, groups: &mut Vec<Group>) -> i32 {
    let Family { sheet, frame, .. } = family;
    let bands = family.members.iter().map(|member| &member.last);
    let marks = bands.flat_map(|band| [&band.share, &band.floor, &band.ceiling, &band.used]);
    let amounts = marks.filter_map(|mark| amount(mark.as_ref()));
    let longest = amounts.filter(|it| it.is_finite()).fold(0.0, f64::max);
    // Room is kept for a bar without a ceiling to be seen to go further than any other.
    let open_ended = family.members.iter().any(is_unlimited);
    let longest = longest * if open_ended { 1.15 } else { 1.0 };
    let inside = frame.width - 2 * PADDING;
    let length = |mark: &Option<Mark>| match amount(mark.as_ref()) {
        Some(amount) if amount > 0.0 => {
            ((amount / longest).min(1.0) * f64::from(inside)).ceil() as i32
        }
        _ => 0,
    };

    let mut y = top;
    for member in &family.members {
        let (node, band) = (member.node, &member.now);
        let reached = sheet.explanation.walk().visit(node).reached as usize <= sheet.step;
        let unlimited = reached && is_unlimited(member);
        let mut group = sheet.group(Layer::Member, "member", node, (frame.x, y));
        group.mark("waiting", !reached && band.share.is_none());
        group.mark("unlimited", unlimited);
        group.title = sheet.title(node, band);

        let share = match &band.share {
            Some(share) => &share.text,
            None if reached && member.last.share.is_none() => "not set",
            None => "",
        };
        let ceiling = match &band.ceiling {
            Some(ceiling) => ["up to ", &ceiling.text].concat(),
            None if unlimited => "no limit".into(),
            None => String::new(),
        };
        let ceiling = match share.is_empty() || ceiling.is_empty() {
            true => ceiling,
            false => [" · ", &ceiling].concat(),
        };
        let room = inside - small_width(share) - 8;
        let name = fitted(sheet.name(node), (room - small_width(&ceiling)).max(72));
        let fits = text_width(&name) + small_width(&ceiling) <= room;
        let weight = if band.share.is_some() {
            "strong"
        } else {
            "unset"
        };
        let amounts = Shape::text("end quiet", frame.width - PADDING, 17, "")
            .then(weight, share)
            .then("", if fits { &ceiling } else { "" });
        let reach = if unlimited {
            inside
        } else {
            length(&band.ceiling)
        };
        group.shapes = vec![
            Shape::rect("plate", [0, 0, frame.width, ROW - 2, 8]),
            Shape::text("name", PADDING, 17, &name),
            amounts,
            Shape::rect("track", [PADDING, 23, inside, 9, 3]),
            Shape::rect("reachable", [PADDING, 23, reach, 9, 3]),
            Shape::rect("bar shares", [PADDING, 23, length(&band.share), 9, 3]),
            Shape::rect("floor", [PADDING, 23, length(&band.floor), 9, 3]),
            Shape::rect("bar usage", [PADDING, 29, length(&band.used), 5, 2]),
        ];
        groups.push(group);
        y += ROW;
    }
    y
}

fn is_unlimited(member: &Member) -> bool {
    member.last.ceiling.is_none()
}
