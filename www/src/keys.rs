//! The keys that work anywhere in an explainer.

use std::pin::pin;
use std::task::{Context, Waker};

use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent};

use crate::dom::{is_from, is_typing};
use crate::session::Dispatch;
use crate::state::{Action, Move, Prompt};

/// Each key or pair of keys, and what it does.
pub const HELP: &[(&str, &str)] = &[
    ("Space", "Play or pause"),
    ("← →", "Back or forward a step"),
    (", .", "The same, also in the table"),
    ("Home End", "First or last step"),
    ("S", "Skip this branch"),
    ("J", "Jump to the selection's step"),
    ("- +", "Slower or faster"),
    ("/", "Find by name"),
    ("Ctrl+Z Ctrl+Y", "Undo or redo"),
    ("Esc", "Close what was opened last"),
    ("↑ ↓ ← →", "In the table: move, and fold a row"),
    ("Enter", "In the table: edit or explain a value"),
    ("F2 Delete", "In the table: rename or delete a row"),
];

/// Carries out a `keydown` that nothing nearer to it has a use for.
pub fn handle(event: &Event, send: &Dispatch) {
    // Browsers' autofill sends a `keydown` that is no keyboard event.
    if let Some(action) = event.dyn_ref().and_then(action) {
        event.prevent_default();
        send.emit(action);
    }
    catch_up();
}

/// Finishes all that this event sets off before the next key is heard. After a slow drawing Yew
/// leaves the rest to a timer, and waiting keys would overtake it, to meet an old state or miss
/// the box that is to get the focus.
pub fn catch_up() {
    wasm_bindgen_futures::spawn_local(async {
        // One poll does the work. Two of these that were awaited would wake each other for ever.
        let _ = pin!(yew::scheduler::flush()).poll(&mut Context::from_waker(Waker::noop()));
    });
}

fn action(event: &KeyboardEvent) -> Option<Action> {
    if event.default_prevented() || event.alt_key() || is_from(event, "dialog") {
        return None;
    }
    let key = event.key().to_ascii_lowercase();
    let command = event.ctrl_key() || event.meta_key();
    Some(match key.as_str() {
        "escape" => Action::Escape,
        _ if is_typing(event) => return None,
        "z" if command && !event.shift_key() => Action::Undo,
        "z" | "y" if command => Action::Redo,
        _ if command || is_from(event, "select") => return None,
        " " if !is_from(event, "button,[role=button]") => Action::TogglePlay,
        "arrowleft" | "," => Action::Move(Move::Back),
        "arrowright" | "." => Action::Move(Move::Forward),
        "home" => Action::Move(Move::First),
        "end" => Action::Move(Move::Last),
        "s" => Action::Move(Move::Skip),
        "j" => Action::Move(Move::ToSelection),
        "-" => Action::Speed(-1),
        "+" | "=" => Action::Speed(1),
        "/" => Action::Prompt(Prompt::Find),
        _ => return None,
    })
}

/// The key of a `keydown`, unless it is part of composing a letter.
pub fn key(event: &Event) -> String {
    let event = event.dyn_ref::<KeyboardEvent>();
    (event.filter(|event| !event.is_composing())).map_or_else(String::new, KeyboardEvent::key)
}
