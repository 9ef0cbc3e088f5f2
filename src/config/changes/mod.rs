//! What edits changed: who gains and who loses, and a table of the queues that change most.
//!
//! A scheduler gives the numbers of one queue at a time. Only what is shown is kept and worded.

mod shift;
mod table;
mod tally;

use super::Queues;
use crate::NodeId;
use crate::answer::Part;
use crate::prose::Prose;
pub use shift::{Quantity, Reading, Shift};
use table::Table;
use tally::Tally;

pub const TITLE: &str = "What did the edits change?";
pub const IN_A_SAMPLE: &str = "That is in a sample cluster.";

#[derive(Default)]
pub struct Changes<'a> {
    /// Of the queue that is being compared.
    shifts: Vec<Shift<'a>>,
    gains: Option<Tally<'a>>,
    losses: Option<Tally<'a>>,
    table: Table<'a>,
    doubts: Vec<&'static str>,
}

impl<'a> Changes<'a> {
    /// Takes note of one value of the present queue. Returns whether it changed.
    pub fn compare(
        &mut self,
        quantity: Quantity<'a>,
        resource: &'a str,
        [before, after]: [Reading; 2],
    ) -> bool {
        self.shifts.extend((before != after).then_some(Shift {
            quantity,
            resource,
            before,
            after,
        }));
        before != after
    }

    /// Says that the values since the last call were those of `node`.
    pub fn close(&mut self, node: NodeId) {
        self.shifts.sort_by_key(Shift::rank);
        for shift in &self.shifts {
            match shift.is_gain() {
                Some(true) => Tally::count(&mut self.gains, node, shift),
                Some(false) => Tally::count(&mut self.losses, node, shift),
                None => {}
            }
        }
        self.table.offer(node, &self.shifts);
        self.shifts.clear();
    }

    /// Adds a sentence, once, on a guess that the numbers rest on.
    pub fn doubt(&mut self, sentence: &'static str) {
        if !self.doubts.contains(&sentence) {
            self.doubts.push(sentence);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    /// Who gains and who loses, and the `verdict` on the file. A refusal comes first, since nobody
    /// then gains anything.
    pub fn opening(&self, queues: &Queues, verdict: Prose, is_refused: bool) -> Vec<Part> {
        let (gains, losses) = (self.gains.as_ref(), self.losses.as_ref());
        let told = Prose::default()
            .then(gains.map(|gains| gains.sentence(queues, None)))
            .then(losses.map(|losses| losses.sentence(queues, gains)));
        if told.0.is_empty() {
            return vec![Part::Paragraph(verdict)];
        }
        let told = self.doubts.iter().fold(told, Prose::then);
        let paragraphs = match is_refused {
            true => [verdict, Prose::from("As written,").then(told)],
            false => [told, verdict],
        };
        paragraphs.map(Part::Paragraph).into()
    }

    pub fn table(&self, queues: &Queues) -> Vec<Part> {
        self.table.parts(queues)
    }
}
