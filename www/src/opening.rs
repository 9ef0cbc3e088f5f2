//! What the page, a figure and the API have in common when they open text.

use js_sys::{Error, Reflect};
use sharetree::answer::Question;
use sharetree::link::{Snapshot, View};
use sharetree::{Draft, Finding};
use wasm_bindgen::JsValue;

/// What a tree's text, a link or a saved file holds. `settings` are keys and values in turn.
pub fn snapshot(text: &str, settings: &[String]) -> Result<Snapshot, Finding> {
    let mut snapshot = Snapshot::read(text).unwrap_or_else(|| {
        let (draft, view) = (text.into(), View::default());
        Ok(Snapshot { draft, view })
    })?;
    for [key, value] in settings.as_chunks().0 {
        snapshot.draft.settings = snapshot.draft.settings.with(key, value);
    }
    Ok(snapshot)
}

/// A smaller document that an answer offers, finished and open on that question.
pub fn shared((draft, question): (Draft, Question)) -> Snapshot {
    let step = None;
    let view = View { question, step };
    Snapshot { draft, view }
}

/// A finding as a JavaScript error, with its `code` and its `line`.
pub fn thrown(finding: Finding) -> JsValue {
    let error = Error::new(&finding.to_string());
    let set = |key: &str, value: JsValue| drop(Reflect::set(&error, &key.into(), &value));
    set("code", finding.code.into());
    set("line", finding.line.map_or(JsValue::NULL, JsValue::from));
    error.into()
}
