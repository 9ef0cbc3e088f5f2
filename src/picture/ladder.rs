//! The ladder of results beside the tree.

use super::draw::Canvas;
use super::scene::{Group, Hit, Layer, Shape, fitted, text_width};
use crate::explanation::Rung;

const HEIGHT: i32 = 34;
const PADDING: i32 = 10;

impl Canvas<'_> {
    pub fn ladder(&self, groups: &mut Vec<Group>) {
        // The first and last items of each run of rungs that share a place.
        let mut ties: Vec<(u32, usize, usize)> = Vec::new();
        let ends = self.items.iter().enumerate().filter(|item| !item.1.open);
        for (row, (at, item)) in ends.enumerate() {
            let Some(rung) = self.explanation.rung(item.run(), self.step) else {
                continue;
            };
            groups.push(self.slot(row, at, &rung));
            groups.push(self.traveller(at, &rung));
            match (rung.tie.filter(|_| is_held(&rung)), ties.last_mut()) {
                (Some(tie), Some(last)) if last.0 == tie => last.2 = at,
                (Some(tie), _) => ties.push((tie, at, at)),
                (None, _) => {}
            }
        }
        // A rung stands alone in its bracket if the rest of the tie is folded away.
        let follows_fold = |at: usize| self.items[at.saturating_sub(1)].fold.is_some();
        let shared = (ties.into_iter())
            .filter(|&(_, first, last)| first != last || self.is_finished() || follows_fold(first));
        groups.extend(shared.map(|(_, first, last)| self.bracket(first, last)));
    }

    /// An empty rung. It belongs to its row, so it stands still while nodes are sorted.
    fn slot(&self, row: usize, at: usize, rung: &Rung) -> Group {
        let place = (self.grid.ladder_x, self.grid.y(at));
        let mut group = Group::new(Layer::Slot, row as u64, "slot", place);
        let lead = self.grid.right(at) - self.grid.ladder_x;
        group.shapes = vec![
            Shape::path("lead", format!("M{lead} 0H0")),
            self.plate(),
            self.empty_place(rung),
        ];
        group.mark("held", is_held(rung));
        group.mark("current", self.is_current(at));
        group
    }

    /// A filled rung. It waits unseen on its node, so that it is seen to travel from there.
    fn traveller(&self, at: usize, rung: &Rung) -> Group {
        let held = is_held(rung);
        let x = if held {
            self.grid.ladder_x
        } else {
            self.grid.x(at)
        };
        let mut group = Group::new(Layer::Rung, self.id(at), "rung", (x, self.grid.y(at)));
        group.mark("held", held);
        if !held {
            return group;
        }
        group.node = self.items[at].node();
        group.hit = group.node.map(Hit::Select);
        group.mark("current", self.is_current(at));
        group.mark(
            "selected",
            group.node.is_some() && group.node == self.view.selection,
        );
        group.shapes = vec![self.plate()];
        let right = self.grid.ladder_width - PADDING;
        let holder_x = match text_width(&rung.place) {
            0 => PADDING,
            // It is bold.
            width => 2 * PADDING + width.max(16) * 7 / 6 - 2,
        };
        let room = right - holder_x - text_width(&rung.result) - 4;
        if room < 0 || rung.result.is_empty() && room < text_width(&rung.holder) {
            let second = if rung.result.is_empty() {
                &rung.holder
            } else {
                &rung.result
            };
            let second = &fitted(second, self.grid.ladder_width * 9 / 8);
            let middle = self.grid.ladder_width / 2;
            group.shapes.extend([
                Shape::text("small middle", middle, -3, &self.small_place(rung)),
                Shape::text("small middle strong", middle, 11, second),
            ]);
        } else {
            let has_sum = text_width(&rung.holder) + text_width(&rung.sum) + 8 <= room;
            let sum = if has_sum {
                [&rung.sum, " "].concat()
            } else {
                String::new()
            };
            let holder = if room < 30 {
                String::new()
            } else {
                fitted(&rung.holder, room)
            };
            group.shapes.extend([
                Shape::text("strong", PADDING, 4, &rung.place),
                Shape::text("", holder_x, 4, &holder),
                Shape::text("end quiet", right, 4, &sum).then("strong", &rung.result),
            ]);
        }
        group.title = Some(format!("{}: {} {}", rung.holder, rung.sum, rung.result));
        group
    }

    fn bracket(&self, first: usize, last: usize) -> Group {
        let place = (
            self.grid.ladder_x + self.grid.ladder_width + 3,
            self.grid.y(first),
        );
        let mut group = Group::new(Layer::Tie, self.id(first), "tie", place);
        let length = self.grid.y(last) - self.grid.y(first);
        let mut label = Shape::text("small middle", length / 2, -8, "tie");
        label.attributes.push(("transform", "rotate(90)".into()));
        group.shapes = vec![
            Shape::path("", format!("M-1 -12q5 0 5 5V{}q0 5-5 5", length + 7)),
            label,
        ];
        group
    }

    fn plate(&self) -> Shape {
        Shape::rect("plate", [0, -HEIGHT / 2, self.grid.ladder_width, HEIGHT, 8])
    }

    fn empty_place(&self, rung: &Rung) -> Shape {
        let width = self.grid.ladder_width;
        match width >= 100 && text_width(&rung.place) + PADDING <= width {
            true => Shape::text("quiet", PADDING, 4, &rung.place),
            false => Shape::text("quiet small middle", width / 2, 4, &self.small_place(rung)),
        }
    }

    /// As much of it as fits a rung in small type.
    fn small_place(&self, rung: &Rung) -> String {
        fitted(&rung.place, self.grid.ladder_width * 8 / 7)
    }

    fn is_current(&self, at: usize) -> bool {
        !self.is_finished() && self.items[at].node() == Some(self.walker())
    }
}

fn is_held(rung: &Rung) -> bool {
    !rung.holder.is_empty()
}
