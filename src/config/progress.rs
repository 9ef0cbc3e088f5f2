//! Counts the work on a config or a long text, and reports to the caller's pace now and then.

use std::cell::Cell;

use crate::pace::{self, Pace};

/// Work is counted in bytes of text that would take as long to parse.
pub struct Progress<'a> {
    pace: &'a dyn Pace,
    unreported: Cell<usize>,
    done: Cell<f64>,
    /// Where the present stage ends, and how far each byte of work goes towards that.
    stage: Cell<(f64, f64)>,
}

impl<'a> Progress<'a> {
    /// About a millisecond of work.
    const STRIDE: usize = 32 << 10;
    const QUEUE: usize = 64;

    /// Its first stage is the parsing of `text`, which ends at `until`.
    pub fn new(pace: &'a dyn Pace, text: &str, until: f64) -> Self {
        Self {
            pace,
            unreported: Cell::new(0),
            done: Cell::new(0.0),
            stage: Cell::new((until, until / text.len().max(1) as f64)),
        }
    }

    /// For work that is one stage of about so many `visits` to a queue.
    pub fn over(pace: &'a dyn Pace, visits: usize) -> Self {
        let progress = Self::new(pace, "", 1.0);
        progress.stage(1.0, visits);
        progress
    }

    /// Does `work` without a pause.
    pub fn unpaced<T>(work: impl AsyncFnOnce(&Progress) -> T) -> T {
        pace::at_once(async |pace| work(&Progress::new(pace, "", 1.0)).await)
    }

    /// Starts a stage that ends at `until`, after about so many `visits` to a queue.
    pub fn stage(&self, until: f64, visits: usize) {
        let left = (until - self.done.get()).max(0.0);
        (self.stage).set((until, left / visits.max(1) as f64 / Self::QUEUE as f64));
    }

    /// Counts the work of parsing so many bytes.
    pub async fn parsed(&self, bytes: usize) {
        let work = self.unreported.get() + bytes;
        self.unreported.set(work);
        if work >= Self::STRIDE
            && let Some(pause) = self.report()
        {
            pause.await;
        }
    }

    /// Counts one visit to a queue, or as much work.
    pub fn visit(&self) -> impl Future<Output = ()> {
        self.visits(1)
    }

    /// Counts one edit, which may have to look at all of a queue's siblings.
    pub fn edit(&self) -> impl Future<Output = ()> {
        self.visits(32)
    }

    pub fn visits(&self, count: usize) -> impl Future<Output = ()> {
        self.parsed(count * Self::QUEUE)
    }

    fn report(&self) -> Option<pace::Work<'static, ()>> {
        let ((until, rate), before) = (self.stage.get(), self.done.get());
        let done = (before + self.unreported.take() as f64 * rate).min(until);
        self.done.set(done.max(before));
        self.pace.progress(self.done.get() as f32)
    }
}
