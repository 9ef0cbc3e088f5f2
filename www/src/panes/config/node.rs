//! The selected node's settings, and its values beyond the table's.

use sharetree::NodeId;
use sharetree::cell::{CellId, Column};
use sharetree::explanation::NodeField;
use yew::virtual_dom::ListenerKind as On;

use crate::dom::{El, div, el};
use crate::panes::cell::kind;
use crate::panes::detail::standing;
use crate::session::Ui;
use crate::state::Action;
use crate::widgets::{button, option, text_box};

pub fn view(ui: &Ui) -> El {
    let explanation = ui.state.explanation();
    let node = ui.state.view.selection.unwrap_or(explanation.tree().root());
    let fields = explanation.node_fields(node);
    let columns = explanation.algorithm().columns.iter();
    let values = columns.chain(explanation.details());
    let values = values.filter_map(|column| value(ui, node, column));
    let settings = (div("node-settings").child(el("h3", "").text("Settings")))
        .child(el("p", "quiet").text(match fields.is_empty() {
            true => "Nothing more can be set here.",
            false => "An empty box is not set, and shows in grey what holds instead.",
        }))
        .children(fields.iter().map(|field| setting(ui, node, field)));
    let values = (div("node-values").child(el("h3", "").text("What comes of them")))
        .child(el("dl", "").children(values));
    // The key drops text that was typed for one node, and refused, before the next is shown.
    let both = div("node-columns")
        .key(node.0.into())
        .child(settings)
        .child(values);
    (div("node-pane").attr("tabindex", "0")).child(both)
}

fn setting(Ui { state, send }: &Ui, node: NodeId, field: &NodeField) -> El {
    let (key, written) = (field.key, field.value.as_deref().unwrap_or_default());
    let control = if field.choices.is_empty() {
        let unset = if field.default.is_empty() {
            "not set"
        } else {
            &field.default
        };
        (text_box("", key).set("placeholder", unset)).property("value", written)
    } else {
        let unset = match field.default.as_str() {
            "" => "not set".into(),
            default => ["not set: ", default].concat(),
        };
        let other = (!written.is_empty() && !field.choices.contains(&written)).then_some(written);
        let choices = field.choices.iter().copied().chain(other);
        (el("select", "").label(key))
            .child(option("", &unset, written.is_empty()))
            .children(choices.map(|choice| option(choice, choice, choice == written)))
    };
    let control = (control.attr_if(!state.editable, "disabled", "")).value_to(
        On::onchange,
        send,
        move |typed| Action::Set(node, key, typed),
    );
    el("label", if field.value.is_some() { "set" } else { "" })
        .child(
            el("span", "")
                .text(key)
                .child(el("small", "").text(field.help)),
        )
        .child(control)
}

fn value(Ui { state, send }: &Ui, node: NodeId, column: &'static Column) -> Option<El> {
    let id = CellId { node, column };
    let cell = Some(state.explanation().cell(id)).filter(|cell| !cell.text.is_empty())?;
    let (sign, meaning) = standing(&cell).unwrap_or_default();
    let shown = (button(kind(&cell), &[&cell.text, sign].concat()).set("title", &meaning))
        .click(send, Action::Explain(id));
    let name = el("dt", "").attr("title", column.help).text(column.name);
    Some((div("").attr("data-column", column.key).child(name)).child(el("dd", "").child(shown)))
}
