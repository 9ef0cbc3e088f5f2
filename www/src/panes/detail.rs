//! Where a value comes from, or what a column means.

use sharetree::cell::{Cell, Known};

use crate::dom::{El, div, el};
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
        return Some(frame(el("h2", "").text(column.name)).child(el("p", "").text(column.help)));
    }
    let id = *state.trail.last()?;
    let derivation = state.explanation().derivation(id);
    let line = |tag, prose| linked(el(tag, ""), prose, send, Action::Deeper);
    let formula = div("formula").children(derivation.formula.iter().map(|it| line("p", it)));
    let cell = state.explanation().cell(id);
    let remark = standing(&cell).map(|remark| el("p", "standing").text(&remark));
    let card = frame(line("h2", &derivation.title))
        .maybe((!derivation.formula.is_empty()).then_some(formula))
        .maybe(remark)
        .children(derivation.notes.iter().map(|note| line("p", note)));
    Some(card)
}

/// The sign that a value carries in the table, and what it means.
pub fn sign(cell: &Cell) -> Option<(&'static str, &'static str)> {
    match cell.known {
        _ if cell.text.is_empty() => None,
        _ if cell.differs => Some(("≠", "Differs from the value in your text")),
        _ if cell.range.is_some() => Some(("↔", "Only its range is known")),
        Known::Inferred => Some(("≈", "Rests on something inferred from your text")),
        Known::Unknown => Some(("", "Your text does not tell")),
        Known::Given | Known::Computed => None,
    }
}

/// How a value is known, where that needs saying.
pub fn standing(cell: &Cell) -> Option<String> {
    let (sign, meaning) = sign(cell)?;
    let printed = cell.printed.as_ref().and_then(|printed| printed.number());
    Some(match printed.filter(|_| cell.differs) {
        Some(printed) => format!("{sign} {meaning}, {printed}."),
        None => format!("{sign} {meaning}."),
    })
}
