//! Runs the reducer, and what it cannot do itself: keep time, and work without blocking.

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use sharetree::pace::Phase;
use sharetree::{Document, Finding};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::parts;
use crate::state::{Action, Purpose, Request, Revision, State};
use crate::work::{self, Job};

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

/// One explainer's life. Dropping it stops its clock and its work.
pub struct Session {
    ui: Ui,
    clock: Option<Timeout>,
    reader: Option<Reader>,
    reviser: Option<Reviser>,
    /// Replaced whenever a tree is asked for, so that one which comes late knows that it is unwanted.
    latest: Rc<()>,
    _arrivals: Option<EventListener>,
}

impl Session {
    /// What is given to `send` must come back to [`Session::apply`].
    pub fn new(state: State, send: Dispatch) -> Self {
        let (state, tell) = (Rc::new(state), send.clone());
        Self {
            _arrivals: parts::on_arrival(move || tell.emit(Action::PartArrived)),
            ui: Ui { state, send },
            clock: None,
            reader: None,
            reviser: None,
            latest: Rc::new(()),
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
        if matches!(action, Action::Open(_) | Action::OnceLoaded(_)) {
            self.latest = Rc::new(());
        }
        if let Action::OnceLoaded(wanted) = action {
            let (send, asked) = (self.ui.send.clone(), Rc::downgrade(&self.latest));
            spawn_local(async move {
                let action = parts::with_parts(async || wanted()).await;
                if asked.strong_count() > 0 {
                    send.emit(action.unwrap_or_else(Action::Refuse));
                }
            });
            return false;
        }
        let beat = |state: &State| (state.playing, state.step, state.step_millis());
        let before = beat(&self.ui.state);

        let action = match (&self.reader, action) {
            (Some(reader), Action::Worked) => Action::Progress(reader.job.progress()),
            (_, action) => action,
        };
        Rc::make_mut(&mut self.ui.state).apply(action);
        self.revise();
        let Ui { state, send } = &self.ui;
        if beat(state) != before {
            let send = send.clone();
            let tick = move || send.emit(Action::Tick);
            self.clock = (state.playing).then(|| Timeout::new(state.step_millis(), tick));
        }
        let running = self.reader.as_ref().map(|it| Rc::as_ptr(&it.request));
        if running != state.reading.as_ref().map(Rc::as_ptr) {
            self.reader = state
                .reading
                .clone()
                .map(|it| Reader::start(it, state.progress, send));
        }
        true
    }

    /// Makes the changes that the state asks for, until one takes longer than a slice.
    fn revise(&mut self) {
        let state = Rc::make_mut(&mut self.ui.state);
        while let Some(revision) = state.revision.clone() {
            let running = self
                .reviser
                .take()
                .filter(|it| Rc::ptr_eq(&it.0, &revision));
            let is_new = running.is_none();
            let Reviser(revision, job) = running.unwrap_or_else(|| {
                let (wake, wanted) = (self.ui.send.reform(|()| Action::Worked), revision.clone());
                Reviser(
                    revision,
                    Job::start(wake, async move |pace| {
                        parts::with_parts(async || wanted.make(pace).await).await
                    }),
                )
            });
            let Some(result) = job.result() else {
                if is_new {
                    state.apply(Action::Lingers);
                }
                state.progress = job.progress();
                self.reviser = Some(Reviser(revision, job));
                return;
            };
            state.apply(Action::Revised(result.clone()));
        }
        self.reviser = None;
    }
}

struct Reviser(Rc<Revision>, Job<Result<Document, Finding>>);

struct Reader {
    request: Rc<Request>,
    job: Job<()>,
    /// Has the notice shown also where the reading waits for a download, and reports nothing.
    _reminder: Timeout,
}

impl Reader {
    /// The bar goes on from `done`, where unpacking has left it.
    fn start(request: Rc<Request>, done: f32, send: &Dispatch) -> Self {
        let (asked, tell) = (request.clone(), send.clone());
        let wake = send.reform(|()| Action::Worked);
        let job = Job::start(wake.clone(), async move |pace| {
            // The host first takes note of the text, and cannot hear of the result before that.
            work::after_this_event().await;
            let Request { draft, purpose } = &*asked;
            tell.emit(match purpose {
                Purpose::Unpack => Action::Unpacked(work::unpack(&draft.text, pace).await),
                _ => Action::Opened(work::read(draft.clone(), &Phase::new(pace, done, 1.0)).await),
            });
        });
        Self {
            request,
            job,
            _reminder: Timeout::new(work::SILENCE, move || wake.emit(())),
        }
    }
}
