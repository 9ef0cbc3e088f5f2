//! Lets long work hand control back to its caller, which is how a page stays responsive.

use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Work that may pause. Dropping it cancels it.
pub type Work<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Told of progress every millisecond or so of work.
pub trait Pace {
    /// `done` runs from 0 to 1. The work waits for the pause, if one is returned.
    fn progress(&self, done: f32) -> Option<Work<'static, ()>>;
}

impl dyn Pace + '_ {
    /// Reports that `done` of `total` is behind us, and pauses if asked to.
    pub async fn reached(&self, done: usize, total: usize) {
        if let Some(pause) = self.progress(done as f32 / total.max(1) as f32) {
            pause.await;
        }
    }
}

/// One phase of a longer work, which runs `from` one fraction of it `to` another.
pub struct Phase<'a> {
    pace: &'a dyn Pace,
    from: f32,
    to: f32,
}

impl<'a> Phase<'a> {
    pub fn new(pace: &'a dyn Pace, from: f32, to: f32) -> Self {
        Self { pace, from, to }
    }
}

impl Pace for Phase<'_> {
    fn progress(&self, done: f32) -> Option<Work<'static, ()>> {
        self.pace.progress(self.from + (self.to - self.from) * done)
    }
}

/// Work that was too short to need a pause.
pub fn done<'a, T: 'a>(result: T) -> Work<'a, T> {
    Box::pin(std::future::ready(result))
}

struct Unpaused;

impl Pace for Unpaused {
    fn progress(&self, _: f32) -> Option<Work<'static, ()>> {
        None
    }
}

/// Runs paced work to its end without a pause.
pub fn at_once<T>(work: impl AsyncFnOnce(&dyn Pace) -> T) -> T {
    match pin!(work(&Unpaused)).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("the engine waits only for its pace"),
    }
}
