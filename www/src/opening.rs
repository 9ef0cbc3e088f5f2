//! What the page, a figure and the API have in common when they open or share text.

use js_sys::{Error, Reflect};
use sharetree::Finding;
use sharetree::answer::Question;
use sharetree::explanation::Excerpt;
use sharetree::link::{Snapshot, View};
use sharetree::pace::Pace;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use crate::parts::with_parts;
use crate::session::Ui;
use crate::state::Action;
use crate::work;

/// What a tree's text, a link or a saved file holds. `settings` are keys and values in turn.
pub async fn snapshot(
    text: &str,
    settings: &[String],
    pace: &dyn Pace,
) -> Result<Snapshot, Finding> {
    let mut snapshot = match Snapshot::is_packed_in(text) {
        true => work::unpack(text, pace).await?,
        false => Snapshot {
            draft: text.into(),
            view: View::default(),
        },
    };
    for [key, value] in settings.as_chunks().0 {
        snapshot.draft.settings = snapshot.draft.settings.with(key, value);
    }
    Ok(snapshot)
}

/// Hands the excerpt for `question` to `then`, once the parts that make it are here.
pub fn share(Ui { state, send }: &Ui, question: Question, then: Callback<Excerpt>) {
    let (explanation, send) = (state.document.explanation().clone(), send.clone());
    spawn_local(async move {
        match with_parts(async || explanation.excerpt(&question)).await {
            Ok(Some(excerpt)) => then.emit(excerpt),
            Ok(None) => {}
            Err(finding) => send.emit(Action::Refuse(finding)),
        }
    });
}

/// A finding as a JavaScript error, with its `code` and its `line`.
pub fn thrown(finding: Finding) -> JsValue {
    let error = Error::new(&finding.to_string());
    let set = |key: &str, value: JsValue| drop(Reflect::set(&error, &key.into(), &value));
    set("code", finding.code.into());
    set("line", finding.line.map_or(JsValue::NULL, JsValue::from));
    error.into()
}
