//! The selected node's settings, and its values beyond the table's.

use sharetree::NodeId;
use sharetree::cell::{Cell, CellId, Column, Input};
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

    let (mut fields, mut values) = (Vec::new(), Vec::new());
    for column in explanation.all_columns() {
        let id = CellId { node, column };
        let cell = explanation.cell(id);
        match &cell.input {
            Some(input) => fields.push((column.name, as_field(column, &cell, input))),
            None => values.extend(value(ui, id, &cell)),
        }
    }
    let further = explanation.node_fields(node).into_iter();
    let further: Vec<_> = further
        .filter(|it| fields.iter().all(|cell| cell.1.key != it.key))
        .collect();
    fields.extend(further.into_iter().map(|field| (field.key, field)));
    let title = ["Settings of ", explanation.node(node).name].concat();
    let settings = (div("node-settings").child(el("h2", "").text(&title)))
        .child(el("p", "quiet").text(match fields.is_empty() {
            true => "Nothing can be set here.",
            false => "A dashed box is not set, and shows what holds instead.",
        }))
        .children(
            fields
                .iter()
                .map(|(label, field)| setting(ui, node, label, field)),
        );
    let values = (div("node-values").child(el("h2", "").text("What comes of them")))
        .child(el("dl", "").children(values));
    // The key drops text that was typed for one node, and refused, before the next is shown.
    let both = div("node-columns")
        .key(node.0.into())
        .child(settings)
        .child(values);
    (div("node-pane").attr("tabindex", "0")).child(both)
}

/// An editable cell, as one more setting.
fn as_field(column: &Column, cell: &Cell, input: &Input) -> NodeField {
    let value = Some(input.text.clone()).filter(|text| !text.is_empty());
    NodeField {
        key: column.key,
        help: column.help,
        default: if value.is_none() {
            cell.text.clone()
        } else {
            String::new()
        },
        value,
        choices: &[],
    }
}

fn setting(Ui { state, send }: &Ui, node: NodeId, label: &str, field: &NodeField) -> El {
    let (key, written) = (field.key, field.value.as_deref().unwrap_or_default());
    let control = if field.choices.is_empty() {
        let unset = if field.default.is_empty() {
            "not set"
        } else {
            &field.default
        };
        (text_box("", label).set("placeholder", unset)).property("value", written)
    } else {
        let unset = match field.default.as_str() {
            "" => "not set".into(),
            default => ["not set: ", default].concat(),
        };
        let other = (!written.is_empty() && !field.choices.contains(&written)).then_some(written);
        let choices = field.choices.iter().copied().chain(other);
        (el("select", "").label(label))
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
                .text(label)
                .child(el("small", "").text(field.help)),
        )
        .child(control)
}

fn value(Ui { send, .. }: &Ui, id: CellId, cell: &Cell) -> Option<El> {
    if cell.text.is_empty() {
        return None;
    }
    let (column, (sign, meaning)) = (id.column, standing(cell).unwrap_or_default());
    let shown = (button(kind(cell), &[&cell.text, sign].concat()).set("title", &meaning))
        .click(send, Action::Explain(id));
    let name = el("dt", "").attr("title", column.help).text(column.name);
    Some((div("").attr("data-column", column.key).child(name)).child(el("dd", "").child(shown)))
}
