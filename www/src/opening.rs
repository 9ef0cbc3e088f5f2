//! What the page, a figure and the API have in common when they open text.

use js_sys::{Error, Reflect};
use sharetree::answer::Question;
use sharetree::link::{Snapshot, View};
use sharetree::scheduler::NOT_BUILT;
use sharetree::{Document, Draft, Finding};
use wasm_bindgen::JsValue;

/// Whether the full build could read what this one could not.
pub fn needs_full(finding: &Finding) -> bool {
    !crate::FULL && matches!(finding.code, NOT_BUILT | "needs-yaml")
}

/// Opens a tree's text, a link or a saved file. `settings` are keys and values in turn.
pub fn open(text: &str, settings: &[String]) -> Result<(Document, View), Finding> {
    let Snapshot { mut draft, view } = Snapshot::read(text).unwrap_or_else(|| {
        let (draft, view) = (text.into(), View::default());
        Ok(Snapshot { draft, view })
    })?;
    for [key, value] in settings.as_chunks().0 {
        draft.settings = draft.settings.with(key, value);
    }
    let document = Document::open(draft)?;
    let view = view.within(&**document.explanation());
    Ok((document, view))
}

/// A smaller document that an answer offers, finished and open on that question.
pub fn shared((draft, question): (Draft, Question)) -> Snapshot {
    let step = None;
    let view = View { question, step };
    Snapshot { draft, view }
}

/// A finding as a JavaScript error, with its `code`, its `line` and whether it `needsFull`.
pub fn thrown(finding: Finding) -> JsValue {
    let error = Error::new(&finding.to_string());
    let set = |key: &str, value: JsValue| drop(Reflect::set(&error, &key.into(), &value));
    set("code", finding.code.into());
    set("line", finding.line.map_or(JsValue::NULL, JsValue::from));
    if needs_full(&finding) {
        set("needsFull", JsValue::TRUE);
    }
    error.into()
}
