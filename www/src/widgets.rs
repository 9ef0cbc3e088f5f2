//! Small pieces that several panes are made of.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use sharetree::answer::{self, Effect};
use sharetree::cell::CellId;
use sharetree::finding::Severity;
use sharetree::prose::{Prose, Tone};
use sharetree::settings::Field;
use sharetree::{Explanation, Finding, NodeId, Settings};
use yew::virtual_dom::ListenerKind as On;

use crate::dom::{El, div, el, pane_near, target, uncover, value_of};
use crate::keys;
use crate::lessons::signs;
use crate::session::Dispatch;
use crate::state::Action;
use crate::writer::Writer;

/// Path data on a 16 by 16 grid.
pub mod icons {
    pub const FIRST: &str = "M4 3.5v9M12 3.5 7.5 8l4.5 4.5";
    pub const BACK: &str = "M10 3.5 5.5 8l4.5 4.5";
    pub const FORWARD: &str = "M6 3.5 10.5 8 6 12.5";
    pub const LAST: &str = "M12 3.5v9M4 3.5 8.5 8 4 12.5";
    pub const PLAY: &str = "M5 3.5v9L12 8z";
    pub const PAUSE: &str = "M5 3.5v9h1v-9zM10 3.5v9h1v-9z";
    pub const UNDO: &str = "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7";
    pub const REDO: &str = "m10 3 3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9";
    pub const PLUS: &str = "M8 3.5v9M3.5 8h9";
    pub const MINUS: &str = "M3.5 8h9";
    pub const TALL: &str = "M5 5.5 8 2.5l3 3M5 10.5l3 3 3-3";
    pub const CLOSE: &str = "m4 4 8 8M12 4l-8 8";
    pub const THEME: &str = "M8 2a6 6 0 0 0 0 12A6 6 0 0 0 8 2v12M10 3v10M12 4v8";
    pub const KEYS: &str = "M1.5 4h13v8h-13zM5.5 9.5h5M4 6.5h.1M6.7 6.5h.1M9.3 6.5h.1M12 6.5h.1";
}

pub fn icon(path: &'static str) -> El {
    let frame = el("svg", "icon").attr("viewBox", "0 0 16 16");
    (frame.attr("aria-hidden", "true")).child(el("path", "").attr("d", path))
}

pub fn button(class: &'static str, label: &str) -> El {
    el("button", class).attr("type", "button").text(label)
}

pub fn icon_button(path: &'static str, label: &str) -> El {
    let button = el("button", "square").attr("type", "button");
    button.label(label).set("title", label).child(icon(path))
}

impl El {
    /// Greys a button out. Unlike `disabled`, this leaves the keyboard's focus on it.
    pub fn usable(self, usable: bool) -> Self {
        self.attr_if(!usable, "aria-disabled", "true")
    }
}

pub fn card(class: &'static str, title: &str) -> El {
    el("section", class).child(el("h2", "").text(title))
}

pub fn tone(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "",
        Tone::Name => "name",
        Tone::Shares => "shares",
        Tone::Usage => "usage",
        Tone::Result => "result",
        Tone::Code => "code",
    }
}

/// A node's name, with what tells it from a namesake.
pub fn name_of(explanation: &dyn Explanation, node: NodeId) -> String {
    let node = explanation.node(node);
    match node.qualifier {
        Some(qualifier) => [node.name, " · ", qualifier].concat(),
        None => node.name.into(),
    }
}

/// `prose` in an element. Its names select their nodes, its numbers open their derivations, and
/// its terms their meanings.
pub fn prose(tag: &'static str, prose: &Prose, send: &Dispatch) -> El {
    let mut writer = Writer::new(send, Action::Explain);
    // A column would have the same word marked in every row.
    if tag == "td" {
        writer.terms = "";
    }
    writer.write(el(tag, ""), prose)
}

/// As [`prose`], with `follow` as what a click on a number does.
pub fn linked(into: El, prose: &Prose, send: &Dispatch, follow: fn(CellId) -> Action) -> El {
    Writer::new(send, follow).write(into, prose)
}

/// Text to type somewhere, with a button that copies it.
pub fn code(text: &str) -> El {
    (div("copyable").child(el("pre", "").text(text))).child(copy_button(text.into()))
}

pub fn copy_button(copied: Rc<str>) -> El {
    copying(button("", "Copy"), Box::new(move || (*copied).into()))
}

/// Makes `button` copy a text.
pub fn copying(button: El, text: Box<dyn Fn() -> String>) -> El {
    (button.attr("aria-live", "polite")).on(On::onclick, move |event| copy(target(event), text()))
}

/// Copies a text, and has the `button` that was just pressed say whether it could.
pub fn copy(button: web_sys::Element, text: String) {
    wasm_bindgen_futures::spawn_local(async move {
        // A page that is served without TLS has no clipboard.
        let clipboard = gloo::utils::window().navigator().clipboard();
        let done = !clipboard.is_undefined()
            && (wasm_bindgen_futures::JsFuture::from(clipboard.write_text(&text)).await).is_ok();
        let note = if done { "Copied" } else { "Select it to copy" };
        let _ = button.set_attribute("data-note", note);
        Timeout::new(2000, move || drop(button.remove_attribute("data-note"))).forget();
    });
}

/// `done` runs from 0 to 1.
pub fn progress(label: &str, done: f32) -> El {
    (el("progress", "").label(label).attr("max", "100")).number("value", (done * 100.0) as usize)
}

pub fn actions(actions: &[answer::Action], send: &Dispatch, editable: bool) -> El {
    let mut row = div("actions");
    for action in actions {
        if editable || !matches!(action.effect, Effect::Edit(_)) {
            let (send, effect) = (send.clone(), action.effect.clone());
            row = row.child(button("", &action.label).on(On::onclick, move |event| {
                // On a phone the walk is far from the answers.
                if let (Effect::Seek(_), Some(stage)) = (&effect, pane_near(event, ".stage")) {
                    uncover(&stage);
                }
                send.emit(Action::Effect(effect.clone()));
            }));
        }
    }
    row
}

pub fn finding(finding: &Finding, send: &Dispatch, editable: bool) -> El {
    placed_finding(finding, send, editable, false)
}

/// As [`finding`]. With `leads`, its line's number leads to that line of the text.
pub fn placed_finding(finding: &Finding, send: &Dispatch, editable: bool, leads: bool) -> El {
    let (class, word) = match finding.severity {
        Severity::Error => ("finding error", "Error"),
        Severity::Warning => ("finding warning", "Warning"),
        Severity::Note => ("finding note", "Note"),
    };
    let mut head = div("severity").text(word);
    if let Some(line) = finding.line {
        let place = format!("line {line}");
        head = match leads {
            true => {
                (head.text(" · ")).child(button("", &place).click(send, Action::ShowLine(line)))
            }
            false => head.text(" · ").text(&place),
        };
    }
    let mut writer = Writer::new(send, Action::Explain);
    let mut paragraph = |prose| writer.write(el("p", ""), prose);
    div(class)
        .child(head)
        .child(paragraph(&finding.message))
        .maybe(finding.hint.as_ref().map(paragraph))
        .child(
            actions(&finding.actions, send, editable).maybe(signs::for_finding(finding.code, send)),
        )
}

/// Labelled boxes for `fields`, which hold `values`.
pub fn fields(
    fields: &[Field],
    values: &Settings,
    send: &Dispatch,
    change: fn(&'static str, String) -> Action,
) -> El {
    div("fields").children(fields.iter().map(|field| {
        let (key, value) = (field.key, values.get(field.key));
        let control =
            if field.choices.is_empty() {
                let input = el("input", "").set("placeholder", &field.default);
                input.property("value", value.unwrap_or_default())
            } else {
                let default = field.choices.iter().find(|it| it.0 == field.default);
                let default = default.map_or(&field.default, |it| &it.1);
                let unset = (String::new(), format!("Automatic: {default}"));
                let choices = std::iter::once(&unset).chain(&field.choices);
                el("select", "").children(choices.map(|(choice, label)| {
                    option(choice, label, value.unwrap_or_default() == choice)
                }))
            };
        let control = control.value_to(On::onchange, send, move |value| change(key, value));
        el("label", "").text(field.label).child(control)
    }))
}

pub fn option(value: &str, label: &str, chosen: bool) -> El {
    let option = el("option", "").set("value", value).text(label);
    option.property("selected", if chosen { "true" } else { "" })
}

/// The box of the open prompt. Enter submits it.
pub fn prompt_box(label: &str, value: &str, send: &Dispatch) -> El {
    let send = send.clone();
    text_box("prompted", label)
        .set("value", value)
        .on(On::onkeydown, move |event| {
            if keys::key(event) == "Enter" {
                event.prevent_default();
                send.emit(Action::Submit(value_of(&target(event))));
            }
        })
}

/// A box for names and numbers, which a browser should neither correct nor remember.
pub fn text_box(class: &'static str, label: &str) -> El {
    (el("input", class).label(label))
        .attr("autocomplete", "off")
        .attr("autocapitalize", "off")
        .attr("spellcheck", "false")
}
