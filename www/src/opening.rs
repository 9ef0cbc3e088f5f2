//! What the page, a figure and the API have in common when they open text.

use js_sys::{Error, Reflect};
use sharetree::export::full_name;
use sharetree::link::{Snapshot, View};
use sharetree::scheduler::NOT_BUILT;
use sharetree::{Document, Explanation, Finding, NodeId};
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

/// The one node whose full name is `wanted`, or ends in it.
pub fn named(explanation: &dyn Explanation, wanted: &str) -> Result<NodeId, Finding> {
    let mut found = Vec::new();
    for &node in explanation.tree().rows() {
        let name = full_name(explanation, node);
        if name == wanted {
            return Ok(node);
        }
        let start = name.strip_suffix(wanted).unwrap_or_default();
        let own = explanation.node(node).name;
        if own == wanted || wanted.contains(own) && start.ends_with(['/', '.']) {
            found.push(node);
        }
    }
    match found[..] {
        [node] => Ok(node),
        [] => Err(Finding::error(
            "no-name",
            format!("No row is named {wanted}."),
        )),
        [first, ..] => Err(Finding::error(
            "many-names",
            format!("More than one row is named {wanted}."),
        )
        .with_hint(format!(
            "Give its path, as in {}.",
            full_name(explanation, first)
        ))),
    }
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
