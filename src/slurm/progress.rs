//! Counts small steps of work, and reports to the caller's pace now and then.

use std::cell::Cell;
use std::pin::Pin;
use std::task::{Context, Poll};

use crate::pace::{Pace, Work};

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

    pub fn of_one_pass(pace: &'a dyn Pace, rows: usize) -> Self {
        Self::expecting(pace, rows / 3)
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
    pub fn step(&self, rows: usize) -> Pause {
        let before = self.steps.replace(self.steps.get().saturating_add(rows));
        let steps = self.steps.get();
        if steps / Self::STRIDE == before / Self::STRIDE {
            return Pause(None);
        }
        // The number of passes is not known beforehand, so this only ever nears the end.
        let total = steps.saturating_add(self.expected);
        Pause(self.pace.progress(steps as f32 / total as f32))
    }
}

/// Nearly always none, and then far cheaper to wait for than an `async fn`.
#[must_use]
pub struct Pause(Option<Work<'static, ()>>);

impl Future for Pause {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<()> {
        (self.0.as_mut()).map_or(Poll::Ready(()), |pause| pause.as_mut().poll(context))
    }
}
