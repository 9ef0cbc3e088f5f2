//! The whole page: an explainer, with a header, ways to bring in a tree, and a draft.

mod address;
mod arrival;
mod dialogs;
mod drafts;
mod embed;
mod export;
mod handover;
mod header;
mod inlets;
mod sharing;
mod shelf;

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::{document, document_element, window};
use sharetree::answer::Effect;
use sharetree::link::View;
use sharetree::scheduler::SCHEDULERS;
use sharetree::{Document, Draft, Finding};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::dom::{component, div, el};
use crate::explainer::{self, Explainer, Panes};
use crate::opening::needs_full;
use crate::session::Session;
use crate::state::{Action, Place, Purpose, State};
use dialogs::Dialog;
use drafts::{Drafts, Saved};
use handover::{Handover, Helper};
use sharing::Sharing;

pub struct Page {
    session: Session,
    helper: Helper,
    drafts: Rc<Drafts>,
    /// Whether the tab's draft or its link is still on its way. Nothing is shown until then.
    restoring: bool,
    /// Why the link in the address did not open, to say once the draft is back.
    bad_link: Option<Finding>,
    /// What the link in the address holds.
    linked: Option<Draft>,
    keeping: Keeping,
    dialog: Option<Dialog>,
    dialog_element: NodeRef,
    sharing: Option<Sharing>,
    /// What stands in the paste dialog's box.
    typed: Rc<str>,
    _listeners: Vec<EventListener>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    helper: Helper,
    handover: Option<String>,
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
    /// A choice in the dialog that is giving something away.
    Choose(&'static str, String),
    AddressChanged,
    /// The full build did not arrive.
    Stranded(Finding),
}

impl Component for Page {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let tell = context.link().callback(|message| message);
        let send = tell.reform(Message::Explainer);
        header::restore_theme();
        let mut listeners = inlets::listen(&send);
        let moved = tell.clone();
        let moved = move |_: &_| moved.emit(Message::AddressChanged);
        listeners.push(EventListener::new(&window(), "hashchange", moved));
        let handover = context.props().handover.as_deref().and_then(Handover::read);
        let state = handover.as_ref().and_then(Handover::state);
        let mut page = Self {
            _listeners: listeners,
            session: Session::new(state.unwrap_or_else(opening), send),
            helper: context.props().helper.clone(),
            drafts: Drafts::start(tell),
            restoring: handover.is_none(),
            bad_link: None,
            linked: None,
            keeping: Keeping::Nothing,
            dialog: None,
            dialog_element: NodeRef::default(),
            sharing: None,
            typed: "".into(),
        };
        if let Some(handover) = handover {
            page.carry_on(handover);
        }
        page
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Explainer(action) => return self.apply(action),
            Message::Restored(saved) => self.restore(saved),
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
                address::unlink();
            }
            Message::Show(dialog) => self.show(dialog),
            Message::Typed(text) => {
                self.typed = text;
                self.drafts.save(Some(self.saved()));
                return false;
            }
            Message::ReadTyped => return self.apply(Action::open(&self.typed)),
            Message::SwitchTheme => header::switch_theme(),
            Message::Choose(key, value) => {
                (self.sharing.iter_mut()).for_each(|sharing| sharing.choose(key, &value));
            }
            Message::AddressChanged => self.follow_address(),
            Message::Stranded(finding) => {
                self.dialog.take_if(|dialog| dialog.needs_full());
                // The reader's own text goes to the paste box, where it is kept.
                if matches!(&self.state().reading, Some(it) if matches!(it.purpose, Purpose::Own)) {
                    return self.apply(Action::Opened(Err(finding)));
                }
                self.apply(Action::CancelReading);
                self.apply(Action::Refuse(finding));
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let tell = context.link().callback(|message| message);
        let ui = self.session.ui();
        let props = explainer::Props {
            ui: ui.clone(),
            panes: Panes::ALL,
        };
        let main = el("main", if self.restoring { "restoring" } else { "" });
        let dialog = self.dialog.map(|dialog| dialogs::view(dialog, self, &tell));
        div("shell")
            .child(header::view(ui, self.keeping, &tell))
            .child(main.html(component::<Explainer>(props)))
            .maybe(dialog.map(|dialog| dialog.node_ref(&self.dialog_element)))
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

    fn saved(&self) -> Saved {
        let (history, view) = ((*self.state().history).clone(), self.state().looking_at());
        Saved {
            place: Place { history, view },
            typed: Some(self.typed.clone()).filter(|text| !text.is_empty()),
        }
    }

    fn show(&mut self, dialog: Option<Dialog>) {
        if dialog.is_none() && self.state().unread.is_some() {
            self.session.apply(Action::Escape);
        }
        (self.dialog, self.sharing) = (dialog, None);
        match dialog {
            Some(dialog) if dialog.needs_full() => self.helper.need_full(),
            Some(Dialog::Link | Dialog::Export | Dialog::Embed) => {
                if self.state().playing {
                    self.session.apply(Action::TogglePlay);
                }
                let state = self.state();
                self.sharing = Some(Sharing::new(state.document.clone(), state.looking_at()));
            }
            _ => {}
        }
        if crate::FULL && dialog == Some(Dialog::Embed) {
            self.helper.define_element();
        }
    }

    fn apply(&mut self, action: Action) -> bool {
        match action {
            Action::Opened(Err(finding)) if needs_full(&finding) => self.helper.need_full(),
            Action::Effect(Effect::Share(shared)) => match Document::open(shared.0) {
                Ok(document) => {
                    let (question, step) = (shared.1, None);
                    self.sharing = Some(Sharing::new(document, View { question, step }));
                    self.dialog = Some(Dialog::Link);
                }
                Err(finding) => return self.apply(Action::Refuse(finding)),
            },
            Action::Visit(fragment) => drop(window().location().set_hash(&fragment)),
            action => return self.pass_on(action),
        }
        true
    }

    /// Gives the explainer an action, and keeps the page around it in step.
    fn pass_on(&mut self, action: Action) -> bool {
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
            None if opened => {
                if self.is_typed(&draft.text) {
                    self.typed = "".into();
                }
                self.dialog = None;
            }
            _ => {}
        }
        if self.restoring && state.reading.is_none() {
            self.finish_restoring();
        }
        if opened || !Rc::ptr_eq(&state.history, &before.history) {
            self.drafts.save(Some(self.saved()));
            if self.linked.as_ref() != Some(state.history.draft()) {
                address::unlink();
            }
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
