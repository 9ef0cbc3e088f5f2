//! Remarks on the tree, how it compares with what was pasted, and its settings.

use sharetree::answer::Effect;
use sharetree::prose::counted;

use crate::dom::{El, div, el};
use crate::session::Ui;
use crate::state::Action;
use crate::widgets::{button, card, fields, finding, prose};

const SHOWN_AT_FIRST: usize = 4;
const MOST_SHOWN: usize = 200;
/// Stands among the keys of toggled topics while the longer list is open.
const MORE: &str = "more findings";

pub fn view(Ui { state, send }: &Ui) -> El {
    let explanation = state.explanation();
    let agreement = explanation.agreement().map(|agreement| {
        let (class, sign) = match agreement.different {
            0 => ("agreement good", "✓"),
            _ => ("agreement bad", "≠"),
        };
        (div(class).child(el("b", "").attr("aria-hidden", "true").text(sign))).child(prose(
            "p",
            &agreement.summary,
            send,
        ))
    });
    let all = explanation.findings();
    let long = state.toggled.contains(&MORE);
    let shown = all
        .len()
        .min(if long { MOST_SHOWN } else { SHOWN_AT_FIRST });
    let list = all[..shown].iter();
    let list = div("").children(list.map(|each| finding(each, send, state.editable)));
    let more = (all.len() > SHOWN_AT_FIRST).then(|| {
        let label = format!("Show more of {}", counted(all.len(), "finding"));
        button("", if long { "Show fewer" } else { &label }).click(send, Action::ToggleTopic(MORE))
    });
    let none = all.is_empty() && agreement.is_none();
    card("card findings", "Findings")
        .maybe(agreement)
        .maybe(none.then(|| el("p", "quiet").text("Nothing unusual in this tree.")))
        .child(list)
        .maybe(more)
}

pub fn settings(Ui { state, send }: &Ui) -> Option<El> {
    let described = state.explanation().fields();
    let values = &state.document.draft().settings;
    let change = |key, value| Action::Effect(Effect::Setting { key, value });
    (state.editable && !described.is_empty())
        .then(|| card("card settings", "Settings").child(fields(&described, values, send, change)))
}
