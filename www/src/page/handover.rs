//! Starting the page, and moving it from the light build to the full one.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sharetree::scheduler::{Example, SCHEDULERS};
use sharetree::{Document, Finding};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::{AppHandle, Renderer};

use super::drafts::Saved;
use super::{Dialog, Message, Page, Props};
use crate::FULL;
use crate::state::{Action, Place, Purpose, State};

#[wasm_bindgen]
extern "C" {
    /// What `js/start.js` does for the page.
    #[derive(Clone, PartialEq)]
    pub type Helper;

    /// Fetches the full build, and then calls [`Started::leave`] or [`Started::stay`].
    #[wasm_bindgen(method, js_name = needFull)]
    pub fn need_full(this: &Helper);

    #[wasm_bindgen(method, js_name = defineElement)]
    pub fn define_element(this: &Helper);

    #[wasm_bindgen(method)]
    pub fn save(this: &Helper, name: &str, text: &str);

    #[wasm_bindgen(method, js_name = savePng)]
    pub fn save_png(this: &Helper, name: &str, svg: &str);
}

#[wasm_bindgen]
pub struct Started(AppHandle<Page>);

#[wasm_bindgen]
impl Started {
    /// Starts the page, from where another build left it if one did.
    #[wasm_bindgen(constructor)]
    pub fn new(root: Element, helper: Helper, handover: Option<String>) -> Self {
        Self(Renderer::with_root_and_props(root, Props { helper, handover }).render())
    }

    /// Stops the page, and returns what the full build needs to carry on.
    pub fn leave(self) -> Option<String> {
        let handover = self.0.get_component().filter(|_| !FULL).map(|page| {
            page.drafts.release();
            Handover::of(&page)
        });
        self.0.destroy();
        serde_json::to_string(&handover?).ok()
    }

    /// Says that the full build did not arrive.
    pub fn stay(&self) {
        let message = "This needs the rest of sharetree, which could not be downloaded.";
        let finding = Finding::error("download", message)
            .with_hint("Check your connection and reload the page. Your draft is kept.");
        self.0.send_message(Message::Stranded(finding));
    }
}

#[derive(Serialize, Deserialize)]
pub struct Handover {
    pub saved: Saved,
    pub dialog: Option<Dialog>,
    /// Where the reading that is under way leads, unless to an example.
    next: Option<Place>,
    /// Its place among all examples. The light build has not got their texts.
    example: Option<usize>,
}

impl Handover {
    fn of(page: &Page) -> Self {
        let state = page.state();
        let (mut next, mut example) = (None, None);
        if let Some(request) = &state.reading {
            let mut loaded = Place::from((*state.history).clone());
            loaded.history.load(request.draft.clone());
            match &request.purpose {
                Purpose::Example(wanted) => {
                    example = examples().position(|each| std::ptr::eq(each, *wanted));
                }
                Purpose::Revisit(place) => next = Some((**place).clone()),
                Purpose::Link(view) => {
                    loaded.view = (**view).clone();
                    next = Some(loaded);
                }
                Purpose::Own | Purpose::Settings => next = Some(loaded),
            }
        }
        Self {
            saved: page.saved(),
            dialog: page.dialog,
            next,
            example,
        }
    }

    pub fn read(json: &str) -> Option<Self> {
        FULL.then(|| serde_json::from_slice(json.as_bytes()).ok())?
    }

    /// The explainer as it was left.
    pub fn state(&self) -> Option<State> {
        let Place { history, view } = self.saved.place.clone();
        let mut state = State::new(Document::open(history.draft().clone()).ok()?, true);
        state.history = Rc::new(history);
        state.look(view);
        Some(state)
    }

    /// What the light build could not do.
    pub fn unfinished(self) -> Option<Action> {
        let example = self.example.and_then(|at| examples().nth(at));
        (example.map(Action::example)).or(self.next.map(Action::revisit))
    }
}

fn examples() -> impl Iterator<Item = &'static Example> {
    SCHEDULERS.iter().flat_map(|scheduler| scheduler.examples)
}
