//! An explainer in someone else's page. `js/element.js` drives it.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use js_sys::Promise;
use sharetree::answer::Effect;
use sharetree::explanation::Excerpt;
use sharetree::export::full_name;
use sharetree::link::{Snapshot, View};
use sharetree::pace::{Pace, Phase, Work};
use sharetree::walk::Walk;
use sharetree::{Document, Finding, NodeId, lazy};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{future_to_promise, spawn_local};
use web_sys::Element;
use yew::{AppHandle, Callback, Renderer};

use crate::explainer::{Explainer, Panes, Props};
use crate::opening::{self, thrown};
use crate::parts::with_parts;
use crate::session::Session;
use crate::state::{Action, Move, State};
use crate::work::{self, Watcher};

#[wasm_bindgen]
extern "C" {
    /// The element that holds a figure.
    #[derive(Clone)]
    pub type Holder;

    #[wasm_bindgen(method)]
    fn changed(this: &Holder);

    /// Opens the whole page on a link's fragment.
    #[wasm_bindgen(method)]
    fn visit(this: &Holder, fragment: &str);

    #[wasm_bindgen(method, js_name = progress)]
    fn show_progress(this: &Holder, done: f32);

    #[wasm_bindgen(method, js_name = isCancelled)]
    fn is_cancelled(this: &Holder) -> bool;
}

impl Watcher for Holder {
    fn progress(&self, done: f32) {
        self.show_progress(done);
    }

    fn has_left(&self) -> bool {
        self.is_cancelled()
    }
}

#[wasm_bindgen]
pub struct Figure(Rc<RefCell<Running>>);

struct Running {
    session: Session,
    panes: Panes,
    app: Option<AppHandle<Explainer>>,
    holder: Holder,
}

#[wasm_bindgen]
impl Figure {
    /// Opens a tree's text, a link or a saved file. `settings` are keys and values in turn.
    /// It needs the part `figures`.
    pub fn open(
        text: String,
        settings: Vec<String>,
        editable: bool,
        holder: Holder,
    ) -> Result<Promise, JsValue> {
        type Opener = fn(String, Vec<String>, bool, Holder) -> Promise;
        let open = lazy!(figures, Opener, |text, settings, editable, holder| {
            let reading = Figure::read(text, settings, editable, holder);
            future_to_promise(async { reading.await.map(JsValue::from) })
        });
        Ok(open.map_err(thrown)?(text, settings, editable, holder))
    }

    /// Draws the named panes in `root`, which is the same each time.
    pub fn show(&self, root: Element, panes: &str) {
        let running = &mut *self.0.borrow_mut();
        running.panes = Panes::named(panes);
        match running.app {
            Some(_) => running.draw(),
            None => {
                running.app = Some(Renderer::with_root_and_props(root, running.props()).render())
            }
        }
    }

    pub fn play(&self, playing: bool) {
        if self.playing() != playing {
            self.apply(Action::TogglePlay);
        }
    }

    /// Goes to `first`, `last` or a number from 1.
    pub fn seek(&self, step: &str) -> Result<(), JsValue> {
        type Counter = fn(&Walk, &str) -> Result<usize, Finding>;
        let numbered = lazy!(figures, Counter, Walk::numbered).map_err(thrown)?;
        let step = numbered(self.state().explanation().walk(), step).map_err(thrown)?;
        self.apply(Action::Move(Move::To(step)));
        Ok(())
    }

    pub fn select(&self, name: &str) -> Result<(), JsValue> {
        type Finder = fn(&State, &str) -> Result<NodeId, Finding>;
        let named = lazy!(figures, Finder, |state, name| state
            .explanation()
            .named(name));
        let node = named
            .and_then(|named| named(&self.state(), name))
            .map_err(thrown)?;
        self.apply(Action::Choose(node));
        Ok(())
    }

    /// The number of the step, from 1.
    pub fn step(&self) -> usize {
        self.state().step + 1
    }

    pub fn steps(&self) -> usize {
        self.state().last_step() + 1
    }

    pub fn playing(&self) -> bool {
        self.state().playing
    }

    pub fn selection(&self) -> Option<String> {
        let state = self.state();
        Some(full_name(state.explanation(), state.view.selection?))
    }

    pub fn edits(&self) -> usize {
        self.state().history.draft().edits.len()
    }

    /// The end of a link to what is on show.
    pub fn fragment(&self) -> Result<Promise, JsValue> {
        let promise = lazy!(figures, fn(Rc<State>) -> Promise, |state| {
            future_to_promise(async move {
                let fragment = fragment_of(&state.document, state.looking_at()).await;
                fragment.map(JsValue::from).map_err(thrown)
            })
        });
        Ok(promise.map_err(thrown)?(self.state()))
    }
}

impl Figure {
    async fn read(
        text: String,
        settings: Vec<String>,
        editable: bool,
        holder: Holder,
    ) -> Result<Self, JsValue> {
        let read = async move |pace: &dyn Pace| {
            let Snapshot { draft, view } = opening::snapshot(&text, &settings, pace).await?;
            drop(text);
            let document = work::read(draft, &Phase::new(pace, work::UNPACKING, 1.0)).await?;
            Ok((document, view))
        };
        let cancelled = || Err(Finding::error("cancelled", "The reading was cancelled."));
        let read = work::sliced(&holder, read).await;
        let (document, view) = read.unwrap_or_else(cancelled).map_err(thrown)?;
        let mut state = State::new(document, editable);
        state.look(view);
        Ok(Self(Rc::new_cyclic(|this: &Weak<RefCell<Running>>| {
            let this = this.clone();
            let send = Callback::from(move |action| {
                if let Some(this) = this.upgrade() {
                    this.borrow_mut().apply(action);
                }
            });
            RefCell::new(Running {
                session: Session::new(state, send),
                panes: Panes::ALL,
                app: None,
                holder,
            })
        })))
    }

    fn state(&self) -> Rc<State> {
        self.0.borrow().session.ui().state.clone()
    }

    /// As a pane would, which keeps [`Running::apply`] out of the first download.
    fn apply(&self, action: Action) {
        let send = self.0.borrow().session.ui().send.clone();
        send.emit(action);
    }
}

impl Running {
    fn apply(&mut self, action: Action) {
        if let Action::Effect(Effect::Share(question)) = action {
            let (holder, send) = (self.holder.clone(), self.session.ui().send.clone());
            let visit = move |(document, view): Excerpt| {
                let (holder, send) = (holder.clone(), send.clone());
                spawn_local(async move {
                    match fragment_of(&document, view).await {
                        Ok(fragment) => holder.visit(&fragment),
                        Err(refusal) => send.emit(Action::Refuse(refusal)),
                    }
                });
            };
            opening::share(self.session.ui(), question, visit.into());
        } else if let Action::Visit(fragment) = action {
            self.holder.visit(&fragment);
        } else if self.session.apply(action) {
            self.draw();
            self.holder.changed();
        }
    }

    fn props(&self) -> Props {
        Props {
            ui: self.session.ui().clone(),
            panes: self.panes,
        }
    }

    fn draw(&mut self) {
        let props = self.props();
        if let Some(app) = &mut self.app {
            app.update(props);
        }
    }
}

async fn fragment_of(document: &Document, view: View) -> Result<String, Finding> {
    type Maker = for<'a> fn(&'a Document, View) -> Work<'a, Result<String, Finding>>;
    let maker = async || {
        lazy!(more, Maker, |document, view| Box::pin(linked(
            document, view
        )))
    };
    with_parts(maker).await?(document, view).await
}

async fn linked(document: &Document, view: View) -> Result<String, Finding> {
    let make = async |pace: &dyn Pace| {
        let snapshot = Snapshot::reduced_paced(document, view, pace).await;
        let snapshot = snapshot.checked_paced(document, pace).await?;
        Ok(snapshot.fragment_paced(pace).await)
    };
    work::sliced(&(), make).await.expect("nobody can leave")
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(app) = self.app.take() {
            app.destroy();
        }
    }
}
