//! The buttons that change the tree's shape, and undo.

use sharetree::Edit;
use sharetree::prose::counted;
use sharetree::tree::NodeKind;
use web_sys::Event;
use yew::virtual_dom::ListenerKind as On;

use crate::dom::{El, div, el, pane_near, target, value_of};
use crate::keys;
use crate::session::Ui;
use crate::state::{Action, Prompt, Tab};
use crate::widgets::{button, icon_button, icons, name_of, prompt_box};

/// `None` where there is nothing to change, and only the table to show.
pub fn view(ui: &Ui, tabs: Option<El>) -> Option<El> {
    let Ui { state, send } = ui;
    if !state.editable {
        return tabs.map(|tabs| div("toolbar").child(tabs));
    }
    let explanation = state.explanation();
    let tools = match state.prompt {
        Some(Prompt::Add(parent, kind)) => {
            let label = format!("New {} in {}", noun(kind), name_of(explanation, parent));
            naming(ui, &label, "", "Add")
        }
        Some(Prompt::Rename(node)) => naming(ui, "New name", explanation.node(node).name, "Rename"),
        _ => tools(ui),
    };
    let edits = state.document.draft().edits.len();
    let undo = icon_button(icons::UNDO, "Undo").usable(state.history.can_undo());
    let redo = icon_button(icons::REDO, "Redo").usable(state.history.can_redo());
    let history = div("group")
        .maybe((edits > 0).then(|| {
            button("edits", &counted(edits, "edit"))
                .attr("title", "Show what they change")
                .on(On::onclick, show_changes)
        }))
        .child(undo.click(send, Action::Undo))
        .child(redo.click(send, Action::Redo));
    let toolbar = div("toolbar").on(On::onclick, |_| keys::catch_up());
    Some(toolbar.maybe(tabs).child(tools).child(history))
}

/// The card that says who gains and who loses is often out of view.
fn show_changes(event: &Event) {
    if let Some(card) = pane_near(event, "[data-topic=changes]") {
        card.scroll_into_view();
    }
}

fn tools(Ui { state, send }: &Ui) -> El {
    let explanation = state.explanation();
    let tree = explanation.tree();
    let node = state.view.selection.unwrap_or(tree.root());
    let mut tools = div("tools");
    // Beside a selection that holds nothing, or else inside it.
    let mut above = tree.ancestry(node);
    if let Some(parent) = above.find(|&node| !explanation.node(node).accepts.is_empty()) {
        for &kind in explanation.node(parent).accepts {
            let add = button("plain", &["Add ", noun(kind)].concat());
            tools = tools.child(add.click(send, Action::Prompt(Prompt::Add(parent, kind))));
        }
    }
    if explanation.node(node).movable {
        tools = tools
            .child(el("b", "").text(&name_of(explanation, node)))
            .child(button("plain", "Rename").click(send, Action::Prompt(Prompt::Rename(node))))
            .child(button("plain", "Move").click(send, Action::Prompt(Prompt::Move(node))))
            .child(button("plain", "Delete").click(send, Action::Edit(Edit::Remove { node })));
    } else if state.tab == Tab::Values {
        tools = tools.child(el("span", "tip").text("Click an underlined value to change it."));
    }
    tools
}

fn naming(Ui { send, .. }: &Ui, label: &str, name: &str, verb: &str) -> El {
    let submit = send.clone();
    let form = el("form", "tools").on(On::onsubmit, move |event| {
        event.prevent_default();
        if let Ok(Some(input)) = target(event).query_selector("input") {
            submit.emit(Action::Submit(value_of(&input)));
        }
    });
    form.child(
        el("label", "")
            .text(label)
            .child(prompt_box(label, name, send)),
    )
    .child(el("button", "primary").text(verb))
    .child(button("plain", "Cancel").click(send, Action::Escape))
}

fn noun(kind: NodeKind) -> &'static str {
    match kind {
        NodeKind::Account => "account",
        NodeKind::User => "user",
        NodeKind::Queue => "queue",
        NodeKind::Unseen => "unseen part",
    }
}
