//! The queues that change most, each above its changed values, in a table that fits a narrow card.

use std::cmp::Reverse;

use super::Shift;
use super::shift::Rank;
use crate::answer::Part;
use crate::cell::CellId;
use crate::config::Queues;
use crate::prose::{Prose, Span, Target, counted};
use crate::{NodeId, prose};

const MOST_QUEUES: usize = 8;
const MOST_VALUES: usize = 10;
/// A longer value may wrap.
const LONGEST_UNBROKEN: usize = 14;

#[derive(Default)]
pub(super) struct Table<'a> {
    entries: Vec<Entry<'a>>,
    /// How many queues change, shown or not.
    count: usize,
}

struct Entry<'a> {
    node: NodeId,
    order: (Rank<'a>, Reverse<u128>),
    shifts: Vec<Shift<'a>>,
    left_out: usize,
}

impl<'a> Table<'a> {
    /// `shifts` are in the order of their ranks.
    pub fn offer(&mut self, node: NodeId, shifts: &[Shift<'a>]) {
        let Some(first) = shifts.first() else { return };
        self.count += 1;
        let order = (first.rank(), Reverse(first.size()));
        let place = self.entries.partition_point(|it| it.order <= order);
        if place < MOST_QUEUES {
            let (shown, rest) = shifts.split_at(shifts.len().min(MOST_VALUES));
            let entry = Entry {
                node,
                order,
                shifts: shown.into(),
                left_out: rest.len(),
            };
            self.entries.insert(place, entry);
            self.entries.truncate(MOST_QUEUES);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn parts(&self, queues: &Queues) -> Vec<Part> {
        let mut rows = vec![["Queue", "Before", "After"].map(Prose::from).into()];
        for entry in &self.entries {
            entry.add_rows(queues, &mut rows);
        }
        let more = self.count - self.entries.len();
        let more =
            (more > 0).then(|| prose!("That leaves out {}.", counted(more, "more changed queue")));
        let table = (!self.is_empty()).then_some(Part::Table(rows));
        table.into_iter().chain(more.map(Part::Paragraph)).collect()
    }
}

impl Entry<'_> {
    fn add_rows(&self, queues: &Queues, rows: &mut Vec<Vec<Prose>>) {
        let across = |text| vec![text, Prose::default(), Prose::default()];
        // Names repeat from parent to parent, and a path cannot wrap.
        let parent = queues.parent(self.node);
        let parent = parent.filter(|&parent| !queues.is_root(parent));
        let within = parent.map(|parent| [" in ", queues.name(parent)].concat());
        rows.push(across(prose!("{}{}", queues.mention(self.node), within)));
        let mut above = None;
        for shift in &self.shifts {
            let quantity = &shift.quantity;
            let subject = Some((quantity.heading, quantity.partition));
            let heading = match std::mem::replace(&mut above, subject) == subject {
                true => Prose::default(),
                false => prose!("{}{}", quantity.heading, quantity.on_partition()),
            };
            let before = unbroken(shift.text(shift.before)).into();
            rows.push(vec![heading, before, self.after(shift)]);
        }
        if self.left_out > 0 {
            rows.push(across(prose!("and {} more", self.left_out)));
        }
    }

    fn after(&self, shift: &Shift) -> Prose {
        let arrow = (shift.is_gain()).map(|is_gain| if is_gain { "▲\u{a0}" } else { "▼\u{a0}" });
        let (node, text) = (self.node, unbroken(shift.text(shift.after)));
        match shift.quantity.column {
            Some(column) => {
                let target = Target::Cell(CellId { node, column });
                prose!(
                    "{}{}",
                    arrow,
                    Span::new(text, column.tone).leading_to(target)
                )
            }
            None => prose!("{}{}", arrow, text),
        }
    }
}

/// Keeps an amount and its unit on one line.
fn unbroken(text: String) -> String {
    match text.len() <= LONGEST_UNBROKEN {
        true => text.replace(' ', "\u{a0}"),
        false => text,
    }
}
