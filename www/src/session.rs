//! Runs the reducer, and what it cannot do itself: keep time, and read without blocking.

use std::cell::Cell;
use std::pin::pin;
use std::rc::Rc;
use std::task::Poll;

use gloo::timers::callback::Timeout;
use gloo::timers::future::TimeoutFuture;
use js_sys::Date;
use sharetree::Document;
use sharetree::pace::{Pace, Work};
use yew::prelude::*;

use crate::state::{Action, Request, State};

/// How long reading may keep the browser from painting, in milliseconds.
const SLICE: f64 = 30.0;

pub type Dispatch = Callback<Action>;

/// What a pane needs: the state to draw, and where to send actions.
#[derive(Clone, Properties)]
pub struct Ui {
    pub state: Rc<State>,
    pub send: Dispatch,
}

impl PartialEq for Ui {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}

/// One explainer's life. Dropping it stops its clock and its reading.
pub struct Session {
    ui: Ui,
    clock: Option<Timeout>,
    reader: Option<Rc<Reader>>,
}

impl Session {
    /// What is given to `send` must come back to [`Session::apply`].
    pub fn new(state: State, send: Dispatch) -> Self {
        let state = Rc::new(state);
        Self {
            ui: Ui { state, send },
            clock: None,
            reader: None,
        }
    }

    pub fn ui(&self) -> &Ui {
        &self.ui
    }

    /// Returns whether anything may have changed.
    pub fn apply(&mut self, action: Action) -> bool {
        if matches!(action, Action::Hover(node) if node == self.ui.state.hover) {
            return false;
        }
        let beat = |state: &State| (state.playing, state.step, state.step_millis());
        let before = beat(&self.ui.state);
        Rc::make_mut(&mut self.ui.state).apply(action);
        let Ui { state, send } = &self.ui;
        if beat(state) != before {
            let send = send.clone();
            let tick = move || send.emit(Action::Tick);
            self.clock = (state.playing).then(|| Timeout::new(state.step_millis(), tick));
        }
        let running = self.reader.as_ref().map(|it| Rc::as_ptr(&it.request));
        if running != state.reading.as_ref().map(Rc::as_ptr) {
            self.reader = state.reading.clone().map(|it| Reader::start(it, send));
        }
        true
    }
}

struct Reader {
    request: Rc<Request>,
    send: Dispatch,
    pause_at: Cell<f64>,
}

impl Reader {
    /// Reads for as long as the result is held.
    fn start(request: Rc<Request>, send: &Dispatch) -> Rc<Self> {
        let held = Rc::new(Self {
            request,
            send: send.clone(),
            pause_at: Cell::new(Date::now() + SLICE),
        });
        let reader = held.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let mut work = pin!(Document::open_paced(reader.request.draft.clone(), &*reader));
            let unless_cancelled = std::future::poll_fn(|context| {
                if Rc::strong_count(&reader) == 1 {
                    return Poll::Ready(None);
                }
                work.as_mut().poll(context).map(Some)
            });
            if let Some(result) = unless_cancelled.await {
                reader.send.emit(Action::Opened(result));
            }
        });
        held
    }
}

impl Pace for Reader {
    fn progress(&self, done: f32) -> Option<Work<'static, ()>> {
        let now = Date::now();
        if now < self.pause_at.get() {
            return None;
        }
        self.pause_at.set(now + SLICE);
        self.send.emit(Action::Progress(done));
        Some(Box::pin(TimeoutFuture::new(0)))
    }
}
