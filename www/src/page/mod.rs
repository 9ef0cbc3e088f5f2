//! The whole page: an explainer, with a header, ways to bring in a tree, and a draft.

mod dialogs;
mod drafts;
mod header;
mod inlets;
mod shelf;

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::{document, document_element};
use sharetree::scheduler::SCHEDULERS;
use sharetree::{Document, Finding};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::dom::{component, div, el};
use crate::explainer::{Explainer, Panes, Props};
use crate::session::Session;
use crate::state::{Action, State};
use dialogs::Dialog;
use drafts::{Drafts, Saved};

pub struct Page {
    session: Session,
    drafts: Rc<Drafts>,
    /// Whether the tab's draft is still on its way back. Nothing is shown or saved until then.
    restoring: bool,
    /// Text that was unreadable before a reload, to offer again after the tree is back.
    unread: Option<Rc<str>>,
    keeping: Keeping,
    dialog: Option<Dialog>,
    dialog_element: NodeRef,
    /// What stands in the paste dialog's box.
    typed: Rc<str>,
    _listeners: Vec<EventListener>,
}

/// How the draft stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keeping {
    Nothing,
    Saving,
    Kept,
    Failed,
}

#[derive(Clone)]
pub enum Message {
    Explainer(Action),
    Restored(Option<Saved>),
    Keeping(Keeping),
    Forget,
    Show(Option<Dialog>),
    Typed(Rc<str>),
    ReadTyped,
    SwitchTheme,
}

impl Component for Page {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let tell = context.link().callback(|message| message);
        let send = tell.reform(Message::Explainer);
        header::restore_theme();
        Self {
            _listeners: inlets::listen(&send),
            session: Session::new(opening(), send),
            drafts: Drafts::start(tell),
            restoring: true,
            unread: None,
            keeping: Keeping::Nothing,
            dialog: None,
            dialog_element: NodeRef::default(),
            typed: "".into(),
        }
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Explainer(action) => return self.apply(action),
            Message::Restored(Some(saved)) if self.state().reading.is_none() => {
                self.unread = saved.unread;
                // Should the reading be cancelled, the draft is still one undo away.
                let mut state = opening();
                let mut history = saved.history.clone();
                history.load(state.document.draft().clone());
                state.history = Rc::new(history);
                self.session = Session::new(state, self.session.ui().send.clone());
                self.apply(Action::revisit(saved.history));
            }
            Message::Restored(_) => self.restoring = false,
            Message::Keeping(keeping) => {
                if keeping == Keeping::Failed && self.keeping != keeping {
                    self.session.apply(Action::Refuse(unkept()));
                }
                self.keeping = keeping;
            }
            Message::Forget => {
                self.session = Session::new(opening(), self.session.ui().send.clone());
                (self.dialog, self.typed) = (None, "".into());
                self.drafts.save(None);
            }
            Message::Show(dialog) => {
                if dialog.is_none() && self.state().unread.is_some() {
                    self.session.apply(Action::Escape);
                }
                self.dialog = dialog;
            }
            Message::Typed(text) => {
                self.typed = text;
                return false;
            }
            Message::ReadTyped => return self.apply(Action::open(&self.typed)),
            Message::SwitchTheme => header::switch_theme(),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let tell = context.link().callback(|message| message);
        let ui = self.session.ui();
        let props = Props {
            ui: ui.clone(),
            panes: Panes::ALL,
        };
        let main = el("main", if self.restoring { "restoring" } else { "" });
        div("shell")
            .child(header::view(ui, self.keeping, &tell))
            .child(main.html(component::<Explainer>(props)))
            .maybe(self.dialog.map(|dialog| {
                dialogs::view(dialog, ui, &self.typed, &tell).node_ref(&self.dialog_element)
            }))
            .into()
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        dialogs::present(&self.dialog_element, self.state());
    }
}

impl Page {
    fn state(&self) -> &Rc<State> {
        &self.session.ui().state
    }

    fn apply(&mut self, action: Action) -> bool {
        let before = self.state().clone();
        let opened = matches!(action, Action::Opened(_));
        let changed = self.session.apply(action);
        let state = self.state().clone();
        let draft = (state.reading.as_ref()).map_or(state.document.draft(), |it| &it.draft);
        if state.reading.as_ref().map(Rc::as_ptr) != before.reading.as_ref().map(Rc::as_ptr) {
            entrust(&draft.text);
        }
        match &state.unread {
            Some(unread) if opened => {
                (self.dialog, self.typed) = (Some(Dialog::Paste), unread.0.text.clone());
            }
            None if opened => (self.dialog, self.typed) = (None, "".into()),
            _ => {}
        }
        if self.restoring {
            self.restoring = state.reading.is_some();
            if let Some(text) = self.unread.take_if(|_| opened) {
                self.typed = text;
            }
        }
        if opened || !Rc::ptr_eq(&state.history, &before.history) {
            self.drafts.save(Some(Saved {
                history: (*state.history).clone(),
                unread: Some(self.typed.clone()).filter(|text| !text.is_empty()),
            }));
        }
        changed
    }
}

/// The first example, ready to play.
fn opening() -> State {
    let example = &SCHEDULERS[0].examples[0];
    let Ok(document) = Document::open(example.text) else {
        wasm_bindgen::throw_str("the first example cannot be read");
    };
    let mut state = State::new(document, true);
    state.present(example);
    state
}

/// Leaves a copy of the text with `start.js`, which hands it back if the program should stop.
fn entrust(text: &str) {
    let rescue = document().get_element_by_id("rescue");
    let holder = rescue.unwrap_or_else(document_element);
    let _ = js_sys::Reflect::set(&holder, &"entrusted".into(), &JsValue::from_str(text));
}

fn unkept() -> Finding {
    Finding::warning("draft", "This browser would not store your draft.")
        .with_hint("You can go on working, but a reload will lose your changes.")
}
