//! Siblings as rows on one scale: what each is sure of, against how far it can grow.

use super::family::{Family, Member};
use super::{amount, reach_class, small_width};
use crate::bands::{Band, Mark};
use crate::picture::scene::{Group, Layer, Shape, fitted, text_width};

pub(super) const ROW: i32 = 40;
const PADDING: i32 = 8;
/// A ceiling of more than this many times the largest share is drawn broken.
const FURTHEST: f64 = 12.0;

/// Draws the members from `top` down. Returns the lower edge.
pub(super) fn draw(family: &Family, top: i32, groups: &mut Vec<Group>) -> i32 {
    let Family { sheet, frame, .. } = family;
    let largest = |pick: fn(&Band) -> [&Option<Mark>; 2]| {
        let marks = family.members.iter().flat_map(|member| pick(&member.last));
        (marks.filter_map(|mark| amount(mark.as_ref()))).fold(0.0, f64::max)
    };
    let held = largest(|band| [&band.share, &band.used]);
    let limit = largest(|band| [&band.floor, &band.ceiling]);
    let longest = match held > 0.0 {
        true => limit.max(held).min(held * FURTHEST),
        false => limit,
    };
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
        let reached = sheet.has_reached(node);
        let unlimited = reached && is_unlimited(member);
        let mut group = sheet.group(Layer::Member, "member", node, (frame.x, y));
        group.mark("waiting", !reached && band.share.is_none());
        group.mark("unlimited", unlimited);
        group.title = sheet.title(node, band);

        let share = match &band.share {
            Some(share) => &share.text,
            None if sheet.is_unset(node, band) => &sheet.unset_text(node),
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
        let used = band
            .used
            .as_ref()
            .map(|used| ["\u{2002}uses ", &used.text].concat());
        let left = room - text_width(&name) - small_width(&ceiling);
        let used = used
            .filter(|used| small_width(used) <= left)
            .unwrap_or_default();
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
            Shape::text("name", PADDING, 17, &name).then("used", &used),
            amounts,
            Shape::rect("track", [PADDING, 23, inside, 9, 3]),
            Shape::rect(
                reach_class(member.last.ceiling.as_ref()),
                [PADDING, 23, reach, 9, 3],
            ),
            Shape::rect("bar shares", [PADDING, 23, length(&band.share), 9, 3]),
            Shape::rect("floor", [PADDING, 23, length(&band.floor), 9, 3]),
            Shape::rect("bar usage", [PADDING, 29, length(&band.used), 5, 2]),
        ];
        if amount(band.ceiling.as_ref()).is_some_and(|ceiling| ceiling > longest) {
            let slashes = format!("M{} 33l4-11m2 11l4-11", frame.width - 40);
            group.shapes.push(Shape::path("break", slashes));
        }
        groups.push(group);
        y += ROW;
    }
    y
}

fn is_unlimited(member: &Member) -> bool {
    member.last.ceiling.is_none()
}
