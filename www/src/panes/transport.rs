//! The step's sentence, and the buttons that move through the steps.

use sharetree::prose::grouped;
use yew::virtual_dom::ListenerKind as On;

use crate::dom::{El, div, el};
use crate::session::Ui;
use crate::state::{Action, Move};
use crate::widgets::{button, icon, icon_button, icons, prose};

pub fn view(Ui { state, send }: &Ui) -> El {
    let explanation = state.explanation();
    let goes = |button: El, way| {
        let usable = state.destination(way) != state.step;
        button.usable(usable).click(send, Action::Move(way))
    };
    let (sign, label) = match state.playing {
        true => (icons::PAUSE, "Pause"),
        false if state.is_finished() => (icons::PLAY, "Replay"),
        false => (icons::PLAY, "Play"),
    };
    let play = (el("button", "primary play").attr("type", "button"))
        .click(send, Action::TogglePlay)
        .child(icon(sign))
        .text(label);
    let buttons = div("group")
        .child(goes(icon_button(icons::FIRST, "First step"), Move::First))
        .child(goes(icon_button(icons::BACK, "Previous step"), Move::Back))
        .child(play)
        .child(goes(
            icon_button(icons::FORWARD, "Next step"),
            Move::Forward,
        ))
        .child(goes(icon_button(icons::LAST, "Last step"), Move::Last));

    let count = |step: usize| grouped(step as u64 + 1);
    let position = format!("Step {} of {}", count(state.step), count(state.last_step()));
    let scrubber = (el("input", "scrubber").attr("type", "range").label("Step"))
        .number("max", state.last_step())
        .property("valueAsNumber", &state.step.to_string())
        .set("aria-valuetext", &position)
        .style(&format!(
            "--done:{}%",
            state.step * 100 / state.last_step().max(1)
        ))
        .value_to(On::oninput, send, |step| {
            Action::Move(Move::To(step.parse().unwrap_or(0)))
        });
    let speed = button("plain speed", state.speed_name())
        .label(&["Speed ", state.speed_name()].concat())
        .click(send, Action::NextSpeed);

    let named = |verb: &str, node| [verb, explanation.node(node).name].concat();
    let skip = state.branch_to_skip().map(|node| {
        button("plain leap", &named("Skip ", node)).click(send, Action::Move(Move::Skip))
    });
    let jump = (state.view.selection).map(|node| {
        goes(
            button("plain leap", &named("Jump to ", node)),
            Move::ToSelection,
        )
    });
    let sentence = prose(
        "p",
        &explanation.caption(state.step, state.view.asked()),
        send,
    )
    .attr("class", "sentence")
    .attr("aria-live", "polite")
    .attr("aria-atomic", "true");
    let controls = div("controls")
        .child(buttons)
        .child(scrubber)
        .child(el("span", "position").text(&position))
        .child(speed)
        .child(div("leaps").maybe(skip).maybe(jump));
    div("transport").child(sentence).child(controls)
}
