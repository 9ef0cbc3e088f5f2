//! The tabs that share the table's place.

use sharetree::Explanation;
use sharetree::finding::Severity;
use sharetree::prose::{counted, grouped};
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
    let badge = |class, count: usize, noun| {
        let badge = el("span", class)
            .attr("role", "img")
            .label(&counted(count, noun));
        (count > 0).then(|| badge.text(&grouped(count as u64)))
    };
    let errors = errors_in(explanation);
    // The text is not blamed for what the edits brought about.
    let given = match errors {
        0 => 0,
        _ => errors.min(errors_in(&**state.document.before())),
    };
    let edits = state.document.draft().edits.len();
    let tabs = (div("switch tabs")
        .attr("role", "group")
        .label("What to show"))
    .child(tab(Tab::Values, "Values"))
    .child(tab(Tab::Node, "").child(el("span", "").text("Settings").child(whose)))
    .child(tab(Tab::Source, "Your file").maybe(badge("count errors", given, "error")))
    .child(
        tab(Tab::Export, "Edited file")
            .maybe(badge("count", edits, "edit"))
            .maybe(badge("count errors", errors - given, "error")),
    );
    Some(tabs)
}

fn errors_in(explanation: &dyn Explanation) -> usize {
    (explanation.findings()).partition_point(|it| it.severity == Severity::Error)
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
