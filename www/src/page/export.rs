//! The dialog that turns what is on show into files.

use std::rc::Rc;

use sharetree::Finding;
use sharetree::config::is_reduced;
use sharetree::export::{Csv, Markdown};
use sharetree::link::{Snapshot, names_replaced};
use sharetree::picture;
use sharetree::prose::grouped;
use wasm_bindgen_futures::spawn_local;
use yew::virtual_dom::ListenerKind as On;
use yew::{Callback, Html};

use super::Message;
use super::output::{self, Output, Writer};
use super::sharing::{FILE_NAME, Sharing};
use super::start::Helper;
use crate::dom::{El, component, div, el};
use crate::files;
use crate::state::{Action, Move, State, Tab};
use crate::widgets::button;

const DARK: &str = "dark";

const MARKDOWN: Writer = |state, pace| {
    Box::pin(async {
        let mut text = String::new();
        let _ = Markdown(state.explanation()).write(&mut text, pace).await;
        text
    })
};
const CSV: Writer = |state, pace| {
    Box::pin(async {
        let mut text = String::new();
        let _ = Csv(state.explanation()).write(&mut text, pace).await;
        text
    })
};
const DOCUMENT: Writer = |state, pace| {
    let (draft, view) = (state.document.draft().clone(), state.looking_at());
    Box::pin(async { Snapshot { draft, view }.file_paced(pace).await })
};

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
    let output = |label, file_name, write| {
        let state = state.clone();
        component::<Output>(output::Props {
            label,
            file_name,
            write,
            state,
        })
    };
    let draft = state.document.draft();
    let file_name =
        (state.document.source().file_name()).filter(|_| !names_replaced(&draft.settings));
    let config = file_name.map(|file_name| {
        let what = if is_reduced(&draft.text) {
            "Only what you changed, as a link lacks the whole file."
        } else {
            file_name
        };
        let tell = tell.clone();
        let show = button("", "Show the changes").on(On::onclick, move |_| {
            tell.emit(Message::Explainer(Action::ShowTab(Tab::Export)));
            tell.emit(Message::Show(None));
        });
        offer("The edited config", note(what), [show.into()])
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
            ]
            .map(Html::from),
        ))
        .child(offer(
            "The table",
            note("Every row, with its final values."),
            [
                output("Copy Markdown", None, MARKDOWN),
                output("Save Markdown", Some("sharetree.md"), MARKDOWN),
                output("Save CSV", Some("sharetree.csv"), CSV),
            ],
        ))
        .maybe(config)
        .child(offer(
            "The whole document",
            note("All that you pasted, with your edits. Drop it on this page to open it."),
            [output("Save document", Some(FILE_NAME), DOCUMENT)],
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

fn offer(title: &str, detail: El, controls: impl IntoIterator<Item = Html>) -> El {
    let words = div("").child(el("h3", "").text(title)).child(detail);
    div("offer")
        .child(words)
        .child(controls.into_iter().fold(div("actions"), El::html))
}
