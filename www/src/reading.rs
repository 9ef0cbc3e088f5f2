//! Reads a draft without blocking the browser.

use std::cell::Cell;

use gloo::timers::future::TimeoutFuture;
use js_sys::Date;
use sharetree::pace::{Pace, Work};
use sharetree::{Document, Draft, Finding};

use crate::parts::with_parts;

/// How long reading may keep the browser from painting, in milliseconds.
const SLICE: f64 = 30.0;

/// Whoever waits for a document.
pub trait Watcher {
    /// `done` runs from 0 to 1.
    fn progress(&self, done: f32);

    fn has_left(&self) -> bool;
}

/// `None` if the watcher left first.
pub async fn read(draft: Draft, watcher: &dyn Watcher) -> Option<Result<Document, Finding>> {
    let pause_at = Cell::new(Date::now() + SLICE);
    let slices = Slices { watcher, pause_at };
    let mut work = std::pin::pin!(with_parts(async || {
        Document::open_paced(draft.clone(), &slices).await
    }));
    std::future::poll_fn(|context| match watcher.has_left() {
        true => None.into(),
        false => work.as_mut().poll(context).map(Some),
    })
    .await
}

struct Slices<'a> {
    watcher: &'a dyn Watcher,
    pause_at: Cell<f64>,
}

impl Pace for Slices<'_> {
    fn progress(&self, done: f32) -> Option<Work<'static, ()>> {
        let now = Date::now();
        if now < self.pause_at.get() {
            return None;
        }
        self.pause_at.set(now + SLICE);
        self.watcher.progress(done);
        Some(Box::pin(TimeoutFuture::new(0)))
    }
}
