//! The children of one queue, a page at a time.

use std::ops::Range;

use super::water::{self, Water};
use super::{Frame, HEADING, Sheet, heading, reach_class, rows, small_width};
use crate::NodeId;
use crate::bands::{Band, Mark};
use crate::picture::scene::{Group, Hit, Layer, Shape};
use crate::prose::grouped;

const MOST_ROWS: usize = 6;
/// The room that the buttons for turning pages take, without their text.
const PAGER: i32 = 56;

pub(super) struct Family<'a> {
    pub sheet: &'a Sheet<'a>,
    pub frame: Frame,
    pub members: Vec<Member>,
    parent: NodeId,
    water: Option<Water>,
    /// The places of the members among all the children, and how many fit on a page.
    places: Range<usize>,
    page_size: usize,
}

pub(super) struct Member {
    pub node: NodeId,
    pub now: Band,
    pub last: Band,
}

impl<'a> Family<'a> {
    pub fn new(sheet: &'a Sheet<'a>, parent: NodeId, frame: Frame) -> Self {
        let tree = sheet.explanation.walk().order_at(parent, sheet.step);
        let children = tree.children(parent);
        let water = Water::among(sheet, parent);
        let page_size = match water {
            Some(_) => (frame.width / water::NARROWEST_SLOT) as usize,
            None if children.len() == MOST_ROWS + 1 => children.len(),
            None => MOST_ROWS,
        };
        let subject = sheet.subject();
        let place = (tree.parent(subject) == Some(parent)).then(|| tree.place(subject));
        let place = sheet.view.page.or(place).unwrap_or(0);
        let start = place.min(children.len().saturating_sub(1)) / page_size * page_size;
        let places = start..children.len().min(start + page_size);
        let member = |&node| Member {
            node,
            now: sheet.band(node),
            last: sheet.last_band(node),
        };
        Self {
            sheet,
            frame,
            members: children[places.clone()].iter().map(member).collect(),
            parent,
            water,
            places,
            page_size,
        }
    }

    /// Returns its lower edge.
    pub fn draw(&self, groups: &mut Vec<Group>) -> i32 {
        let taken = self.pager(groups);
        let frame = Frame {
            width: self.frame.width - taken,
            ..self.frame
        };
        let share = self.sheet.band(self.parent).share;
        let remark = match &share {
            _ if self.members.is_empty() => "no queues yet",
            _ if self.is_reordered() => "first in line at the top",
            Some(share) => &share.text,
            None => "",
        };
        let title = ["Inside ", self.sheet.name(self.parent)].concat();
        groups.push(heading(1, frame, &title, remark));
        let top = self.frame.y + HEADING;
        match &self.water {
            Some(water) => water.draw(self, top, groups),
            None => rows::draw(self, top, groups).max(top + self.most_rows() * rows::ROW),
        }
    }

    fn is_reordered(&self) -> bool {
        let order = self
            .sheet
            .explanation
            .walk()
            .order_at(self.parent, self.sheet.step);
        order.children(self.parent) != self.sheet.children(self.parent)
    }

    /// The rows of the largest family. Room is kept for them, so that the picture keeps its height.
    fn most_rows(&self) -> i32 {
        self.sheet.explanation.tree().breadth().min(MOST_ROWS) as i32
    }

    /// How far down the subject stands, if it is a member.
    pub fn subject_y(&self) -> Option<i32> {
        let subject = self.sheet.subject();
        let row = self.members.iter().position(|it| it.node == subject);
        let row = row.filter(|_| self.water.is_none()).map(|row| row as i32);
        let below = match self.water {
            Some(_) => water::DEPTH / 2,
            None => row? * rows::ROW,
        };
        Some(self.frame.y + HEADING + below)
    }

    /// Draws the buttons that turn pages, if there are several. Returns the width that they take.
    fn pager(&self, groups: &mut Vec<Group>) -> i32 {
        let count = self.sheet.children(self.parent).len();
        if count <= self.page_size {
            return 0;
        }
        let Range { start, end } = self.places;
        let [first, last, count_text] = [start + 1, end, count].map(|it| grouped(it as u64));
        let text = format!("{first}–{last} of {count_text}");
        let (right, y) = (self.frame.x + self.frame.width, self.frame.y);
        let mut label = Group::new(Layer::Heading, 2, "caption", (right - PAGER, y));
        label.shapes = vec![Shape::text("end quiet", -2, 19, &text)];
        groups.push(label);
        let turns = [
            (start.checked_sub(1), "Earlier queues", "M2-4l-4 4 4 4"),
            (
                (end < count).then_some(end),
                "Later queues",
                "M-2-4l4 4-4 4",
            ),
        ];
        for (at, (place, title, arrow)) in (0..).zip(turns) {
            let middle = (right - PAGER + 14 + 28 * at, y + 15);
            let mut button = Group::new(Layer::Heading, 3 + at as u64, "turn", middle);
            button.mark("spent", place.is_none());
            button.shapes = vec![
                Shape::rect("reach", [-14, -14, 28, 28, 8]),
                Shape::path("", arrow.into()),
            ];
            button.hit = place.map(Hit::Page);
            button.title = Some(title.into());
            groups.push(button);
        }
        PAGER + small_width(&text) + 8
    }

    /// A key to each kind of mark that a member has, from `left` to `right`, in two lines if need be.
    pub fn legend(&self, left: i32, right: i32) -> Vec<Shape> {
        let ceiling = self.members.iter().find_map(|it| it.last.ceiling.as_ref());
        type Pick = fn(&Band) -> &Option<Mark>;
        let wet = self.water.is_some();
        let kinds: [(&str, Pick); 4] = [
            (if wet { "water" } else { "bar shares" }, |it| &it.share),
            (if wet { "lid" } else { reach_class(ceiling) }, |it| {
                &it.ceiling
            }),
            ("floor", |it| &it.floor),
            ("bar usage", |it| &it.used),
        ];
        let named = kinds.into_iter().filter_map(|(class, pick)| {
            let mark = self.members.iter().find_map(|it| pick(&it.last).as_ref())?;
            Some((class, mark.column.name))
        });
        let named: Vec<_> = named.collect();
        let length: i32 = named.iter().map(|it| small_width(it.1) + 31).sum();
        let mut x = self.frame.x.min(right - length).max(left);
        let mut y = if x + length - 12 > right { 7 } else { 16 };
        let mut shapes = Vec::new();
        for (class, name) in named {
            if x + 19 + small_width(name) > right {
                (x, y) = (left, 21);
            }
            let is_thin = matches!(class, "lid" | "bar usage");
            let thick = if is_thin { 4 } else { 8 };
            shapes.push(Shape::rect(class, [x, y - thick / 2, 14, thick, 2]));
            shapes.push(Shape::text("quiet", x + 19, y + 4, name));
            x += small_width(name) + 31;
        }
        shapes
    }
}
