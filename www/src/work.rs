//! Does the engine's paced work in slices, so that the browser can paint and listen between them.

use std::cell::{Cell, OnceCell};
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Waker};

use js_sys::{Date, Promise};
use sharetree::link::Snapshot;
use sharetree::pace::{Pace, Phase, Work};
use sharetree::{Document, Draft, Finding};
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::MessageChannel;
use yew::Callback;

use crate::parts::with_parts;

/// How long work may keep the browser from painting, in milliseconds.
const SLICE: f64 = 30.0;
/// How long it goes on before each report of progress, which costs a drawing.
pub const SILENCE: u32 = 120;

/// Whoever waits for work.
pub trait Watcher {
    /// `done` runs from 0 to 1.
    fn progress(&self, _done: f32) {}

    fn has_left(&self) -> bool {
        false
    }
}

/// One who only waits.
impl Watcher for () {}

/// `None` if the watcher left first.
pub async fn sliced<T>(watcher: &dyn Watcher, work: impl AsyncFnOnce(&dyn Pace) -> T) -> Option<T> {
    let slices = Slices {
        watcher,
        pause_at: Cell::new(0.0),
        report_at: Cell::new(Date::now() + f64::from(SILENCE)),
    };
    let mut work = pin!(work(&slices));
    std::future::poll_fn(|context| {
        if watcher.has_left() {
            return None.into();
        }
        slices.pause_at.set(Date::now() + SLICE);
        work.as_mut().poll(context).map(Some)
    })
    .await
}

/// It is about this part of the wait for a link's or a saved file's tree.
pub const UNPACKING: f32 = 0.1;

pub async fn unpack(text: &str, pace: &dyn Pace) -> Result<Snapshot, Finding> {
    let pace = Phase::new(pace, 0.0, UNPACKING);
    with_parts(async || Snapshot::unpack(text, &pace).await).await
}

pub async fn read(draft: Draft, pace: &dyn Pace) -> Result<Document, Finding> {
    with_parts(async || Document::open_paced(draft.clone(), pace).await).await
}

pub async fn after_this_event() {
    let _ = JsFuture::from(Promise::resolve(&JsValue::NULL)).await;
}

struct Slices<'a> {
    watcher: &'a dyn Watcher,
    pause_at: Cell<f64>,
    report_at: Cell<f64>,
}

impl Pace for Slices<'_> {
    fn progress(&self, done: f32) -> Option<Work<'static, ()>> {
        let now = Date::now();
        if now < self.pause_at.get() {
            return None;
        }
        if now >= self.report_at.get() {
            self.report_at.set(now + f64::from(SILENCE));
            self.watcher.progress(done);
        }
        // A timer would be held back: by 4 ms, and by a second in a tab that is not on show.
        let channel = MessageChannel::new().unwrap_throw();
        let heard = Promise::new(&mut |hear, _| channel.port1().set_onmessage(Some(&hear)));
        let _ = channel.port2().post_message(&JsValue::NULL);
        Some(Box::pin(async move {
            let _ = JsFuture::from(heard).await;
            channel.port1().close();
        }))
    }
}

/// Work that starts at once, and goes on for as long as this is held.
pub struct Job<T> {
    result: Rc<OnceCell<T>>,
    running: Rc<Running>,
}

impl<T: 'static> Job<T> {
    /// What fits in one slice has its result on return, and `wake` is never called. Other work
    /// calls it when there is progress to show, and when it has ended.
    pub fn start(wake: Callback<()>, work: impl AsyncFnOnce(&dyn Pace) -> T + 'static) -> Self {
        let result = Rc::new(OnceCell::new());
        let slot = result.clone();
        let running = Running::start(
            wake,
            Box::new(|pace| Box::pin(async move { drop(slot.set(work(pace).await)) })),
        );
        Self { result, running }
    }

    pub fn result(&self) -> Option<&T> {
        self.result.get()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.running.done.get()
    }
}

/// The part of a job that is the same whatever its result, and so is compiled once.
struct Running {
    wake: Callback<()>,
    done: Cell<f32>,
    /// Whether [`Job::start`] has returned. Whoever called it cannot be woken until then.
    is_late: Cell<bool>,
}

type Task = Box<dyn for<'a> FnOnce(&'a dyn Pace) -> Work<'a, ()>>;

impl Running {
    fn start(wake: Callback<()>, task: Task) -> Rc<Self> {
        let held = Rc::new(Self {
            wake,
            done: Cell::new(0.0),
            is_late: Cell::new(false),
        });
        let running = held.clone();
        let mut work: Work<()> = Box::pin(async move {
            if sliced(&running, async |pace| task(pace).await)
                .await
                .is_some()
            {
                running.progress(1.0);
            }
        });
        if (work.as_mut().poll(&mut Context::from_waker(Waker::noop()))).is_pending() {
            held.is_late.set(true);
            spawn_local(work);
        }
        held
    }
}

impl Watcher for Rc<Running> {
    fn progress(&self, done: f32) {
        self.done.set(done);
        if self.is_late.get() {
            self.wake.emit(());
            // Or rows of an old tree could be painted among a new one's.
            crate::keys::catch_up();
        }
    }

    fn has_left(&self) -> bool {
        Rc::strong_count(self) == 1
    }
}
