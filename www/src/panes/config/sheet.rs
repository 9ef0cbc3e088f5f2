//! The tabs that share the table's place.

use sharetree::prose::grouped;
use yew::Html;

use super::{export, node, source};
use crate::dom::{El, component, div, el};
use crate::session::Ui;
use crate::state::{Action, Tab};
use crate::widgets::button;

/// `None` where the text is no config.
pub fn tabs(Ui { state, send }: &Ui) -> Option<El> {
    state.document.source().file_name()?;
    let explanation = state.explanation();
    let tab = |tab, label: &str| {
        (button("", label).flag("aria-pressed", state.tab == tab)).click(send, Action::ShowTab(tab))
    };
    let node = state.view.selection.unwrap_or(explanation.tree().root());
    let whose = el("span", "whose").text(&[" of ", explanation.node(node).name].concat());
    let edits = state.document.draft().edits.len();
    let count = el("span", "count").attr("aria-hidden", "true");
    let count = (edits > 0).then(|| count.text(&grouped(edits as u64)));
    let tabs = (div("switch tabs")
        .attr("role", "group")
        .label("What to show"))
    .child(tab(Tab::Values, "Values"))
    .child(tab(Tab::Node, "").child(el("span", "").text("Settings").child(whose)))
    .child(tab(Tab::Source, "Your file"))
    .child(tab(Tab::Export, "Edited file").maybe(count));
    Some(tabs)
}

/// What stands in the table's place, if anything does.
pub fn body(ui: &Ui) -> Option<Html> {
    match ui.state.tab {
        Tab::Values => None,
        Tab::Node => Some(node::view(ui).into()),
        Tab::Source => Some(component::<source::Source>(ui.clone())),
        Tab::Export => Some(component::<export::Export>(ui.clone())),
    }
}
