//! Where each item stands: in a column for each level where they fit, else as an indented list.

use super::outline::Item;

pub(super) const BOX_HEIGHT: i32 = 40;
const ROW: i32 = 48;
const MARGIN: i32 = 14;
const NARROWEST: i32 = 300;
const NARROWEST_COLUMN: i32 = 130;
const ROOT_WIDTH: i32 = 72;
/// The room right of the ladder, for the brackets of ties.
const TIE_ROOM: i32 = 14;

pub(super) struct Grid {
    pub width: i32,
    pub height: i32,
    /// Whether every item has a row of its own.
    pub indented: bool,
    pub margin: i32,
    pub ladder_x: i32,
    pub ladder_width: i32,
    /// From one level's left edge to the next's.
    level: i32,
    box_width: i32,
    /// The left edge, the middle and the width of each item.
    places: Vec<[i32; 3]>,
}

impl Grid {
    pub fn new(items: &[Item], width: i32, has_ladder: bool) -> Self {
        let depth = items.iter().map(|item| item.depth).fold(1, i32::max);
        let width = width.max(NARROWEST).max(240 + 4 * depth);
        let margin = if width < 560 { 8 } else { MARGIN };
        let ladder_x = |ladder_width| width - margin - TIE_ROOM - ladder_width;
        let column = |ladder_width| (ladder_x(ladder_width) - margin - ROOT_WIDTH - 16) / depth;
        let ladder_width = match width {
            _ if !has_ladder => -TIE_ROOM,
            ..560 => 84,
            // The ladder gives up its sums before the tree gives up its columns.
            800.. if column(236) >= 160 || column(150) < NARROWEST_COLUMN => 236,
            _ => 150,
        };
        let (ladder_x, column) = (ladder_x(ladder_width), column(ladder_width));
        let indented = column < NARROWEST_COLUMN;
        let (level, box_width) = if indented {
            let room = ladder_x - margin - 12;
            let level = ((room - 150) / depth).clamp(4, 28);
            (level, (room - level).min(280))
        } else {
            let level = column.min(320);
            (level, (level * 3 / 4).clamp((level - 20).min(140), 210))
        };
        let mut grid = Self {
            width,
            height: 0,
            indented,
            margin,
            ladder_x,
            ladder_width,
            level,
            box_width,
            places: Vec::new(),
        };
        grid.place(items);
        grid
    }

    fn place(&mut self, items: &[Item]) {
        let mut y = MARGIN + BOX_HEIGHT / 2;
        for item in items {
            let x = self.margin + item.depth * self.level;
            let (x, width) = match item.depth {
                0 => (x, ROOT_WIDTH),
                _ if self.indented => (x, self.box_width.min(self.ladder_x - 12 - x)),
                _ => (x + ROOT_WIDTH - self.box_width, self.box_width),
            };
            self.places.push([x, y, width]);
            if self.indented || !item.open {
                y += ROW;
            }
        }
        self.height = y - ROW + BOX_HEIGHT / 2 + MARGIN;
        if self.indented {
            return;
        }
        // A parent stands level with the path through it, so that a large tree's path is straight
        // and on screen. Else it stands midway between its children, or near the first of many
        // rows, so that the accounts above those rows are on screen together.
        let first_rows: Vec<_> = self.places.iter().map(|place| place[1]).collect();
        let mut lowest_child = vec![None; items.len()];
        let mut on_spine = vec![false; items.len()];
        for (at, item) in items.iter().enumerate().rev() {
            let Some(parent) = item.parent else { continue };
            let y = self.y(at);
            let lowest = *lowest_child[parent].get_or_insert(y);
            if item.spine || !on_spine[parent] {
                self.places[parent][1] = if item.spine {
                    y
                } else {
                    ((y + lowest) / 2).min(first_rows[parent] + 3 * ROW)
                };
            }
            on_spine[parent] |= item.spine;
        }
    }

    pub fn x(&self, item: usize) -> i32 {
        self.places[item][0]
    }

    pub fn y(&self, item: usize) -> i32 {
        self.places[item][1]
    }

    pub fn box_width(&self, item: usize) -> i32 {
        self.places[item][2]
    }

    pub fn right(&self, item: usize) -> i32 {
        self.x(item) + self.box_width(item)
    }

    /// The path data of the line from `parent` to `child`.
    pub fn edge(&self, parent: usize, child: usize) -> String {
        let (x, y) = (self.x(child), self.y(child));
        if self.indented {
            let stem = self.x(parent) + self.level / 2;
            let (top, bend) = (self.y(parent) + BOX_HEIGHT / 2, y - self.level / 2);
            format!("M{stem} {top}V{bend}Q{stem} {y} {x} {y}")
        } else {
            let (from_x, from_y) = (self.right(parent), self.y(parent));
            let middle = (from_x + x) / 2;
            format!("M{from_x} {from_y}C{middle} {from_y} {middle} {y} {x} {y}")
        }
    }
}
