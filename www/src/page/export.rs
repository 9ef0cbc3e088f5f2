//! The dialog that turns what is on show into files.

use std::rc::Rc;

use sharetree::Finding;
use sharetree::export::{Csv, Markdown};
use sharetree::link::Snapshot;
use sharetree::picture;
use sharetree::prose::grouped;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;
use yew::virtual_dom::ListenerKind as On;

use super::Message;
use super::sharing::{FILE_NAME, Sharing};
use super::start::Helper;
use crate::dom::{El, div, el};
use crate::files;
use crate::state::{Action, Move, State, Tab};
use crate::widgets::{button, copying};

const DARK: &str = "dark";

pub fn view(state: &Rc<State>, sharing: &Sharing, helper: &Helper, tell: &Callback<Message>) -> El {
    let svg = picture::svg(
        state.explanation(),
        state.step,
        &state.view,
        None,
        sharing.has(DARK),
    );
    let encoded = String::from(js_sys::encode_uri_component(&svg));
    let preview = (el("img", "preview").attr("alt", "The picture as it will be saved"))
        .set("src", &["data:image/svg+xml,", &encoded].concat());
    let svg: Rc<str> = svg.into();
    let save_svg = {
        let svg = svg.clone();
        move |_: &_| files::save("sharetree.svg", &(*svg).into())
    };
    let (helper, told) = (helper.clone(), tell.clone());
    let save_png = move |_: &_| {
        let (helper, svg, tell) = (helper.clone(), svg.clone(), told.clone());
        spawn_local(async move {
            let Ok(png) = helper.png(&svg).await else {
                let failure = Finding::error("png", "The browser could not make the PNG.");
                let failure = failure.with_hint("Save the SVG instead.");
                tell.emit(Message::Show(None));
                return tell.emit(Message::Explainer(Action::Refuse(failure)));
            };
            files::save("sharetree.png", &png);
        });
    };
    let saving = |label, name: &'static str, write: fn(&State) -> String| {
        let state = state.clone();
        button("", label).on(On::onclick, move |_| {
            files::save(name, &write(&state).into())
        })
    };
    let markdown: fn(&State) -> String = |state| Markdown(state.explanation()).to_string();
    let copied = state.clone();
    let config = state.explanation().export().map(|export| {
        let tell = tell.clone();
        let show = button("", "Show the changes").on(On::onclick, move |_| {
            tell.emit(Message::Explainer(Action::ShowTab(Tab::Export)));
            tell.emit(Message::Show(None));
        });
        offer("The edited config", note(export.file_name), [show])
    });
    div("body")
        .child(preview)
        .child(offer(
            "The picture",
            stepper(state, tell),
            [
                sharing.tick(DARK, "Dark", false, tell),
                button("", "Save SVG").on(On::onclick, save_svg),
                button("", "Save PNG").on(On::onclick, save_png),
            ],
        ))
        .child(offer(
            "The table",
            note("Every row, with its final values."),
            [
                copying(
                    button("", "Copy Markdown"),
                    Box::new(move || markdown(&copied)),
                ),
                saving("Save Markdown", "sharetree.md", markdown),
                saving("Save CSV", "sharetree.csv", |state| {
                    Csv(state.explanation()).to_string()
                }),
            ],
        ))
        .maybe(config)
        .child(offer(
            "The whole document",
            note("All that you pasted, with your edits. Drop it on this page to open it."),
            [saving("Save document", FILE_NAME, |state| {
                let (draft, view) = (state.document.draft().clone(), state.looking_at());
                Snapshot { draft, view }.file()
            })],
        ))
}

fn stepper(state: &State, tell: &Callback<Message>) -> El {
    let seek = |step: String| Action::Move(Move::To(step.parse().unwrap_or(0)));
    let slider = (el("input", "")
        .attr("type", "range")
        .label("Step to export"))
    .number("max", state.last_step())
    .property("valueAsNumber", &state.step.to_string())
    .value_to(On::oninput, &tell.reform(Message::Explainer), seek);
    div("group")
        .child(slider)
        .child(note(&["Step ", &grouped(state.step as u64 + 1)].concat()))
}

fn note(text: &str) -> El {
    el("p", "quiet").text(text)
}

fn offer(title: &str, detail: El, controls: impl IntoIterator<Item = El>) -> El {
    let words = div("").child(el("h3", "").text(title)).child(detail);
    div("offer")
        .child(words)
        .child(div("actions").children(controls))
}
