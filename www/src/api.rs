//! The engine for scripts. `js/engine.js` gives it its published form.

use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use sharetree::export::{Csv, Markdown};
use sharetree::link::{Snapshot, View};
use sharetree::report::Report;
use sharetree::{Document, Explanation, pace, picture};
use wasm_bindgen::prelude::*;

use crate::opening::{self, thrown};

/// An open document, and a view of it.
#[wasm_bindgen]
pub struct Opened {
    document: Document,
    view: View,
}

#[wasm_bindgen]
impl Opened {
    /// Opens a tree's text, a link or a saved file. `settings` are keys and values in turn.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, settings: Vec<String>) -> Result<Self, JsValue> {
        let snapshot = pace::at_once(async |pace| opening::snapshot(text, &settings, pace).await);
        let Snapshot { draft, view } = snapshot.map_err(thrown)?;
        let document = Document::open(draft).map_err(thrown)?;
        let view = view.within(&**document.explanation());
        Ok(Self { document, view })
    }

    pub fn select(&mut self, name: &str) -> Result<(), JsValue> {
        let node = self.explanation().named(name).map_err(thrown)?;
        (self.view.question.node, self.view.question.other) = (Some(node), None);
        Ok(())
    }

    pub fn seek(&mut self, step: &str) -> Result<(), JsValue> {
        let walk = self.explanation().walk();
        self.view.step = Some(walk.name_of(walk.numbered(step).map_err(thrown)?));
        Ok(())
    }

    pub fn report(&self) -> Result<JsValue, JsValue> {
        Ok(Report(&self.document).serialize(&Serializer::json_compatible())?)
    }

    pub fn sentences(&self) -> Vec<String> {
        let steps = 0..self.explanation().walk().steps.len();
        (steps.map(|step| self.explanation().sentence(step).to_string())).collect()
    }

    pub fn svg(&self, width: Option<u16>, dark: bool) -> String {
        let walk = self.explanation().walk();
        let step = (self.view.step.as_ref()).and_then(|name| walk.find(name));
        let step = step.unwrap_or(walk.last_step());
        let view = picture::View::asking(&self.view.question, step < walk.last_step());
        picture::svg(self.explanation(), step, &view, width, dark)
    }

    pub fn csv(&self) -> String {
        Csv(self.explanation()).to_string()
    }

    pub fn markdown(&self) -> String {
        Markdown(self.explanation()).to_string()
    }

    pub fn link(&self, base: Option<String>, anonymous: bool) -> Result<String, JsValue> {
        let snapshot = match anonymous {
            true => Snapshot::anonymous(&self.document, self.view.clone()),
            false => Snapshot::reduced(&self.document, self.view.clone()),
        };
        let snapshot = snapshot.checked(&self.document).map_err(thrown)?;
        match base.as_deref().or(sharetree::link::PUBLIC_ADDRESS) {
            Some(base) => snapshot.link(base).map_err(thrown),
            None => Ok(snapshot.fragment()),
        }
    }
}

impl Opened {
    fn explanation(&self) -> &dyn Explanation {
        &**self.document.explanation()
    }
}
