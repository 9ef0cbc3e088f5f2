//! What arrives at the page as a whole: pastes, dropped files and keys.

use gloo::events::{EventListener, EventListenerOptions};
use sharetree::{Finding, limits};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::js_sys::Promise;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Event, File, FileList, FileReader};

use crate::dom::is_typing;
use crate::keys;
use crate::session::Dispatch;
use crate::state::Action;

pub fn listen(send: &Dispatch) -> Vec<EventListener> {
    let on = |kind: &'static str, handle: fn(&Event, &Dispatch)| {
        let (send, options) = (send.clone(), EventListenerOptions::enable_prevent_default());
        let handle = move |event: &Event| handle(event, &send);
        EventListener::new_with_options(&gloo::utils::document(), kind, options, handle)
    };
    vec![
        on("keydown", keys::handle),
        on("paste", |event, send| {
            take(
                event,
                event.unchecked_ref::<ClipboardEvent>().clipboard_data(),
                send,
            );
        }),
        on("dragover", |event, _| event.prevent_default()),
        on("drop", |event, send| {
            take(
                event,
                event.unchecked_ref::<DragEvent>().data_transfer(),
                send,
            );
        }),
    ]
}

/// Opens what was pasted or dropped. Text that is meant for one of our boxes stays there.
fn take(event: &Event, data: Option<DataTransfer>, send: &Dispatch) {
    let Some(data) = data else { return };
    // Spreadsheets put a picture of the cells beside their text, so text comes first.
    let text = data
        .get_data("text/plain")
        .unwrap_or_else(|trap| wasm_bindgen::throw_val(trap));
    let files = data.files().filter(|files| files.length() > 0);
    if files.is_some() && (text.is_empty() || event.type_() == "drop") {
        event.prevent_default();
        open_file(files, send);
    } else if !is_typing(event) && !text.trim().is_empty() {
        event.prevent_default();
        send.emit(Action::open(&text));
    }
}

pub fn open_file(files: Option<FileList>, send: &Dispatch) {
    let Some(file) = files.and_then(|files| files.get(0)) else {
        return;
    };
    if let Err(finding) = limits::check_bytes(file.size() as usize) {
        return send.emit(Action::Refuse(finding));
    }
    let send = send.clone();
    spawn_local(async move {
        send.emit(match text_of(&file).await {
            Some(text) => Action::open(&text),
            None => Action::Refuse(
                Finding::error(
                    "file",
                    format!("The browser could not read {}.", file.name()),
                )
                .with_hint("Choose a text file, or paste its text."),
            ),
        });
    });
}

/// Unlike `File::text`, a `FileReader` heeds the byte order mark of UTF-16.
async fn text_of(file: &File) -> Option<String> {
    let reader = FileReader::new().ok()?;
    reader.read_as_text(file).ok()?;
    let ended = Promise::new(&mut |end, _| reader.set_onloadend(Some(&end)));
    JsFuture::from(ended).await.ok()?;
    reader.result().ok()?.as_string()
}
