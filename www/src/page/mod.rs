//! The whole page: an explainer, with a header, ways to bring in a tree, and a draft.

mod address;
mod arrival;
mod dialogs;
mod drafts;
mod embed;
mod export;
mod header;
mod inlets;
mod output;
mod sharing;
mod shelf;
mod start;

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::window;
use sharetree::answer::Effect;
use sharetree::explanation::Excerpt;
use sharetree::slurm;
use sharetree::{Document, Draft, Finding};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::dom::{component, div, el};
use crate::explainer::{self, Explainer, Panes};
use crate::session::Session;
use crate::state::{Action, Place, State};
use address::Linked;
use dialogs::Dialog;
use drafts::{Drafts, Saved};
use sharing::Sharing;
use start::Helper;

pub struct Page {
    session: Session,
    helper: Helper,
    tell: Callback<Message>,
    drafts: Rc<Drafts>,
    /// Whether the tab's draft or its link is still on its way. Nothing is shown until then.
    restoring: bool,
    /// Until the draft is back, the trees that were given meanwhile. They go on top of it.
    early: Option<Vec<Action>>,
    /// Why the address's link or the draft did not open, to say once the page is shown.
    unopened: Option<Finding>,
    /// What the link in the address holds.
    linked: Option<Draft>,
    keeping: Keeping,
    dialog: Option<Dialog>,
    dialog_element: NodeRef,
    /// What the dialog is to give away, until the code for that is here.
    offered: Option<Excerpt>,
    sharing: Option<Sharing>,
    /// What stands in the paste dialog's box.
    typed: Rc<str>,
    /// Held so that it stays where the helper was told that it is.
    entrusted: Option<Rc<str>>,
    _listeners: Vec<EventListener>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    helper: Helper,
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
    Restored(Option<Saved>, Linked),
    Keeping(Keeping),
    Forget,
    Show(Option<Dialog>),
    Typed(Rc<str>),
    ReadTyped,
    SwitchTheme,
    /// The excerpt for a link to an answer is ready.
    Share(Excerpt),
    /// A choice in the dialog that is giving something away.
    Choose(&'static str, String),
    /// The link that is being made has come further.
    Worked,
    AddressChanged(Linked),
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
        let moved = move |_: &_| {
            let moved = moved.clone();
            spawn_local(async move {
                moved.emit(Message::AddressChanged(address::linked().await));
            });
        };
        listeners.push(EventListener::new(&window(), "hashchange", moved));
        Self {
            _listeners: listeners,
            session: Session::new(opening(), send),
            helper: context.props().helper.clone(),
            drafts: Drafts::start(tell.clone()),
            tell,
            restoring: true,
            early: Some(Vec::new()),
            unopened: None,
            linked: None,
            keeping: Keeping::Nothing,
            dialog: None,
            dialog_element: NodeRef::default(),
            offered: None,
            sharing: None,
            typed: "".into(),
            entrusted: None,
        }
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Explainer(action) => return self.apply(action),
            Message::Restored(saved, linked) => {
                let early = self.early.take();
                self.restore(saved, linked);
                for action in early.into_iter().flatten() {
                    self.apply(action);
                }
            }
            Message::Share(offer) => {
                self.dialog = Some(Dialog::Link);
                self.offer(offer);
            }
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
                if let Some(sharing) = &mut self.sharing
                    && let Ok(ways) = sharing::ways()
                {
                    (ways.choose)(sharing, key, &value);
                }
            }
            Message::Worked => {}
            Message::AddressChanged(linked) => self.follow_address(linked),
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let tell = &self.tell;
        let ui = self.session.ui();
        let props = explainer::Props {
            ui: ui.clone(),
            panes: Panes::ALL,
        };
        let main = el("main", if self.restoring { "restoring" } else { "" });
        let dialog = self.dialog.map(|dialog| dialogs::view(dialog, self, tell));
        div("shell")
            .child(header::view(ui, self.keeping, tell))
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
        (self.dialog, self.offered, self.sharing) = (dialog, None, None);
        if matches!(dialog, Some(Dialog::Link | Dialog::Export | Dialog::Embed)) {
            if self.state().playing {
                self.session.apply(Action::TogglePlay);
            }
            self.offer((self.state().document.clone(), self.state().looking_at()));
        }
        if dialog == Some(Dialog::Embed) {
            self.helper.define_element();
        }
    }

    fn offer(&mut self, offer: Excerpt) {
        match (sharing::ways(), self.dialog) {
            (Ok(ways), Some(dialog)) => {
                self.sharing = Some((ways.begin)(offer, dialog, &self.tell))
            }
            _ => self.offered = Some(offer),
        }
    }

    fn apply(&mut self, action: Action) -> bool {
        match action {
            Action::PartArrived => {
                if let Some(offer) = self.offered.take() {
                    self.offer(offer);
                }
                self.pass_on(action);
            }
            Action::Effect(Effect::Share(question)) => {
                crate::opening::share(
                    self.session.ui(),
                    question,
                    self.tell.reform(Message::Share),
                );
            }
            Action::Open(_) if self.early.is_some() => {
                self.early.get_or_insert_default().push(action)
            }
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
            let text = draft.text.clone();
            (self.helper).entrust(wasm_bindgen::memory(), text.as_ptr(), text.len());
            self.entrusted = Some(text);
        }
        match &state.unread {
            Some(unread) if opened => {
                (self.dialog, self.typed) = (Some(Dialog::Paste), unread.0.text.clone());
            }
            None if opened => {
                if self.is_typed(&draft.text) {
                    self.typed = "".into();
                }
                (self.dialog, self.sharing) = (None, None);
            }
            // It would cover the progress, and Cancel.
            _ if state.reads_slowly && !before.reads_slowly => {
                self.dialog.take_if(|it| *it == Dialog::Paste);
            }
            _ => {}
        }
        if !state.has_tree_of(&before)
            && let Some(sharing) = &mut self.sharing
            && let Ok(ways) = sharing::ways()
        {
            (ways.follow)(sharing, &before, &state);
        }
        if self.restoring && before.reading.is_some() && state.reading.is_none() {
            if !opened && state.history.can_undo() {
                self.unopened
                    .get_or_insert_with(|| Finding::note("draft", "Undo brings back your draft."));
            }
            self.finish_restoring();
        }
        // What failed to download is still in the address or the draft, for a reload.
        let stranded = opened
            && state
                .refusal
                .as_ref()
                .is_some_and(Finding::is_about_download);
        if !stranded && (opened || !Rc::ptr_eq(&state.history, &before.history)) {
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
    let example = &slurm::OPENING;
    let Ok(document) = Document::open(example.text) else {
        wasm_bindgen::throw_str("the first example cannot be read");
    };
    let mut state = State::new(document, true);
    state.present(example);
    state
}

fn unkept() -> Finding {
    Finding::warning("draft", "Your draft could not be stored.")
        .with_hint("You can go on working, but a reload will lose your changes.")
}
