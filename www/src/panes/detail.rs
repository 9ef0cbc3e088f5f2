//! Where a value comes from, or what a column means.

use sharetree::cell::{Cell, Known, Value};

use crate::dom::{El, div, el};
use crate::lessons::signs;
use crate::session::Ui;
use crate::state::Action;
use crate::widgets::{icon_button, icons, linked};

pub fn view(Ui { state, send }: &Ui) -> Option<El> {
    let back = icon_button(icons::BACK, "Back to the last value").click(send, Action::Shallower);
    let frame = |title: El| {
        let head = (div("head").maybe((state.trail.len() > 1).then_some(back)))
            .child(title)
            .child(icon_button(icons::CLOSE, "Close").click(send, Action::CloseDetail));
        (el("section", "card detail").attr("aria-live", "polite")).child(head)
    };
    if let Some(column) = state.column_help {
        let card = frame(el("h2", "").text(column.name)).child(el("p", "").text(column.help));
        return Some(card.child(signs::for_column(state.explanation(), column, send)));
    }
    let id = *state.trail.last()?;
    let derivation = state.explanation().derivation(id);
    let line = |tag, prose| linked(el(tag, ""), prose, send, Action::Deeper);
    let formula = div("formula").children(derivation.formula.iter().map(|it| line("p", it)));
    let cell = state.explanation().cell(id);
    let remark = standing(&cell)
        .map(|(sign, meaning)| el("p", "standing").text(&[sign, " ", &meaning].concat()));
    let card = frame(line("h2", &derivation.title))
        .maybe((!derivation.formula.is_empty()).then_some(formula))
        .maybe(remark)
        .children(derivation.notes.iter().map(|note| line("p", note)));
    Some(card.child(signs::for_column(state.explanation(), id.column, send)))
}

/// The sign that a value carries in the table and what it means, where it is not simply known.
pub fn standing(cell: &Cell) -> Option<(&'static str, String)> {
    let printed = cell.printed.as_ref().and_then(Value::number);
    let (sign, meaning) = match (cell.known, printed) {
        _ if cell.text.is_empty() => return None,
        (_, Some(printed)) if cell.differs => {
            return Some(("≠", format!("Your text has {printed} here.")));
        }
        (_, Some(_)) if cell.value == Value::Unset => (
            "†",
            "As pasted. Working it out again would take more than your text holds.",
        ),
        _ if cell.value == Value::Unset && cell.range.is_some() => {
            ("", "Your text fixes only a range.")
        }
        (Known::Unknown, _) => ("", "Your text does not tell."),
        (Known::Inferred, _) => ("*", "It rests on something that your text does not state."),
        (Known::Given | Known::Computed, _) => return None,
    };
    Some((sign, meaning.into()))
}
