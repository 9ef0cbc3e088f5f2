//! The algorithm in plain lines, with the current one lit.

use crate::dom::{El, el};
use crate::session::Ui;
use crate::widgets::{card, prose};

pub fn view(Ui { state, send }: &Ui) -> El {
    let explanation = state.explanation();
    let current = explanation.walk().steps[state.step].kind.line;
    let lines = explanation.lines();
    let lines = lines.iter().enumerate().map(|(at, line)| {
        let item = el("li", "").attr_if(current == Some(at), "aria-current", "step");
        item.child(prose("span", line, send))
    });
    card("card lines", explanation.algorithm().name).child(el("ol", "").children(lines))
}
