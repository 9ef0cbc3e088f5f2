//! Counts small steps of work, and reports to the caller's pace now and then.

use std::cell::Cell;

use crate::pace::Pace;

pub struct Progress<'a> {
    pace: &'a dyn Pace,
    steps: Cell<usize>,
    expected: usize,
}

impl<'a> Progress<'a> {
    /// About a millisecond of work.
    const STRIDE: usize = 2048;

    /// For reading so many bytes.
    pub fn new(pace: &'a dyn Pace, bytes: usize) -> Self {
        Self::expecting(pace, bytes / 64)
    }

    /// It shows half of the work as done after so many steps.
    pub fn expecting(pace: &'a dyn Pace, steps: usize) -> Self {
        Self {
            pace,
            steps: Cell::new(0),
            expected: steps,
        }
    }

    /// Counts the work of handling about `rows` clean rows once.
    pub async fn step(&self, rows: usize) {
        let before = self.steps.replace(self.steps.get().saturating_add(rows));
        let steps = self.steps.get();
        if steps / Self::STRIDE != before / Self::STRIDE {
            // The number of passes is not known beforehand, so this only ever nears the end.
            let total = steps.saturating_add(self.expected);
            self.pace.reached(steps, total).await;
        }
    }
}
