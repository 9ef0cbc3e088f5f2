//! The page's dialogs.

use sharetree::lazy;
use sharetree::scheduler::SCHEDULERS;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;
use yew::virtual_dom::ListenerKind as On;

use super::{Message, Page, inlets, sharing};
use crate::dom::{El, div, el, find, target, value_of};
use crate::keys;
use crate::session::Ui;
use crate::state::{Action, State};
use crate::widgets::{button, code, finding, icon_button, icons};

/// The height of a line in the paste box, in pixels, as in the style sheet.
const LINE: u32 = 18;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialog {
    Paste,
    Examples,
    Keys,
    Forget,
    Link,
    Export,
    Embed,
}

pub fn view(dialog: Dialog, page: &Page, tell: &Callback<Message>) -> El {
    let ui = page.session.ui();
    let (title, class) = match dialog {
        Dialog::Paste => ("Paste your tree", "card wide"),
        Dialog::Examples => ("Start from an example", "card"),
        Dialog::Keys => ("Keys", "card"),
        Dialog::Forget => ("Forget this tab's draft?", "card"),
        Dialog::Link => ("Share a link", "card middling"),
        Dialog::Export => ("Export", "card wide"),
        Dialog::Embed => ("Embed in your own page", "card widest"),
    };
    let body = match dialog {
        Dialog::Paste => paste(ui, &page.typed, tell),
        _ => match lazy!(more, fn(Dialog, &Page, &Callback<Message>) -> El, further) {
            Ok(view) => view(dialog, page, tell),
            Err(absent) => el("p", "quiet")
                .attr("role", "status")
                .text(&absent.to_string()),
        },
    };
    // The dialog is closed by the browser, which gives the focus back to where it was.
    let close = icon_button(icons::CLOSE, "Close").attr("type", "submit");
    let head = (el("form", "head").attr("method", "dialog"))
        .child(el("h2", "").text(title))
        .child(close);
    let closed = tell.clone();
    (el("dialog", class).label(title))
        .on(On::onclose, move |_| closed.emit(Message::Show(None)))
        .child(head)
        .child(body)
}

/// The dialogs that a first download leaves out.
fn further(dialog: Dialog, page: &Page, tell: &Callback<Message>) -> El {
    match dialog {
        Dialog::Examples => examples(page.session.ui(), tell),
        Dialog::Keys => key_list(),
        Dialog::Forget => forget(tell),
        _ => sharing::view(dialog, page, tell),
    }
}

/// Opens a dialog that has just been drawn, on the line that could not be read.
pub fn present(element: &NodeRef, state: &State) {
    let Some(dialog) = element.cast::<HtmlDialogElement>() else {
        return;
    };
    let opening = !dialog.open() && dialog.show_modal().is_ok();
    let Some(text) = find(element, "textarea:not([readonly])") else {
        return;
    };
    let text: HtmlTextAreaElement = text.unchecked_into();
    let line = state.unread.as_ref().and_then(|unread| unread.1.line);
    let mark = line.map(|line| line.to_string());
    if opening || text.get_attribute("data-line") != mark {
        let _ = text.focus();
        let _ = match &mark {
            Some(mark) => text.set_attribute("data-line", mark),
            None => text.remove_attribute("data-line"),
        };
        let above = line.unwrap_or(1).saturating_sub(1);
        let value = text.value();
        let lines = value.split_inclusive('\n').take(above as usize);
        let start = lines.flat_map(str::encode_utf16).count() as u32;
        let _ = text.set_selection_range(start, start);
        text.set_scroll_top((above.saturating_sub(4) * LINE) as i32);
    }
}

fn paste(Ui { state, send }: &Ui, typed: &str, tell: &Callback<Message>) -> El {
    let scheduler = state.document.scheduler();
    let problem = state.unread.as_ref().map(|unread| &unread.1);
    let line = problem.and_then(|problem| problem.line).unwrap_or(0);
    let (typing, picked) = (tell.clone(), send.clone());
    let text = (el("textarea", "").label("Your tree"))
        .attr("wrap", "off")
        .attr("spellcheck", "false")
        .attr("autocomplete", "off")
        .property("value", typed)
        .style(&format!("--line-number:{line}"))
        .on(On::oninput, move |event| {
            typing.emit(Message::Typed(value_of(&target(event)).into()));
        });
    let file = (el("input", "").attr("type", "file")).on(On::onchange, move |event| {
        let input: HtmlInputElement = target(event).unchecked_into();
        inlets::open_file(input.files(), &picked);
        input.set_value("");
    });
    let alert = (problem.or(state.refusal.as_ref())).map(|it| finding(it, send, true));
    let buttons = div("actions")
        .child(el("label", "file").text("Choose a file").child(file))
        .child(button("", "Build by hand").click(send, Action::open(scheduler.empty)))
        .child(button("primary", "Explain it").tells(tell, Message::ReadTyped));
    let commands = SCHEDULERS.iter().fold(el("dl", "commands"), |list, each| {
        (list.child(el("dt", "").text(each.name))).child(el("dd", "").child(code(each.command)))
    });
    div("body")
        .child(el("p", "").text("Run your scheduler's command, and paste what it prints."))
        .child(commands)
        .child(text)
        .child(div("").attr("role", "alert").maybe(alert))
        .child(buttons)
        .child(el("p", "quiet").text(
            "You can also paste a tree or a link, or drop a file, anywhere on the page. Nothing leaves your browser.",
        ))
}

fn examples(Ui { state, send }: &Ui, tell: &Callback<Message>) -> El {
    let all = SCHEDULERS.iter().flat_map(|scheduler| {
        scheduler.examples().iter().map(|example| {
            (button("", example.title).click(send, Action::example(example)))
                .child(el("span", "quiet").text(scheduler.name))
        })
    });
    let empty = Action::open(state.document.scheduler().empty);
    let gallery = button("plain sign-post", "Browse a gallery of realistic clusters")
        .click(send, Action::Visit("#gallery".into()))
        .tells(tell, Message::Show(None));
    (div("body examples").child(gallery).children(all))
        .child(button("", "An empty tree, to build by hand").click(send, empty))
        .child(el("p", "quiet").text("Undo brings back the tree that you have now."))
}

fn key_list() -> El {
    keys::HELP
        .iter()
        .fold(el("dl", ""), |list, (keys, meaning)| {
            let keys = keys.split(' ').map(|key| el("kbd", "").text(key));
            (list.child(el("dt", "").children(keys))).child(el("dd", "").text(meaning))
        })
}

fn forget(tell: &Callback<Message>) -> El {
    let warning = "This removes your trees and edits from this browser. It cannot be undone.";
    div("body")
        .child(el("p", "").text(warning))
        .child(div("actions").child(button("primary", "Forget it").tells(tell, Message::Forget)))
}
