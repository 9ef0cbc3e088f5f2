//! Finds a node by name: to select it, to compare with it, or to move something into it.

use sharetree::NodeId;
use sharetree::cell::CellId;
use sharetree::prose::grouped;
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;
use yew::prelude::*;
use yew::virtual_dom::ListenerKind as On;

use crate::dom::{El, div, el, find, target, value_of};
use crate::keys;
use crate::session::Ui;
use crate::state::{Action, Prompt, State};
use crate::widgets::{button, name_of, text_box};

const MOST_LISTED: usize = 8;

#[derive(Default)]
pub struct Finder {
    root: NodeRef,
    /// `None` while the list is closed.
    matches: Option<Vec<NodeId>>,
    active: usize,
}

pub enum Message {
    Typed(String),
    Arrow(isize),
    /// Takes this match, or the active one.
    Take(Option<usize>),
    Close,
}

impl Component for Finder {
    type Message = Message;
    type Properties = Ui;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let Ui { state, send } = context.props();
        match message {
            Message::Typed(text) => {
                self.matches = (!text.trim().is_empty()).then(|| candidates(state, &text));
                self.active = 0;
            }
            Message::Arrow(by) => {
                let count = self.matches.as_ref().map_or(0, Vec::len);
                self.active = (self.active.saturating_add_signed(by)).min(count.saturating_sub(1));
            }
            Message::Take(at) => {
                let at = at.unwrap_or(self.active);
                if let Some(&node) = self.matches.as_ref().and_then(|all| all.get(at)) {
                    self.close();
                    send.emit(Action::Choose(node));
                }
            }
            Message::Close => {
                self.close();
                if state.prompt == Some(Prompt::Find) {
                    send.emit(Action::Escape);
                }
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Ui { state, send } = context.props();
        let tell = context.link().callback(|message| message);
        let named = |node| name_of(state.explanation(), node);
        let request = match (&state.prompt, state.view.selection) {
            (Some(Prompt::Move(node)), _) => Some(format!("Move {} to…", named(*node))),
            (Some(Prompt::Compare), Some(node)) => Some(format!("Compare {} with…", named(node))),
            _ => None,
        };
        let prompted = request.is_some() || state.prompt == Some(Prompt::Find);
        let label = request.as_deref().unwrap_or("Find a name");
        let (typed, keyed, left) = (tell.clone(), tell.clone(), tell.clone());
        let input = text_box(if prompted { "prompted" } else { "" }, label)
            .set("placeholder", label)
            .attr("role", "combobox")
            .attr("aria-controls", "matches")
            .flag("aria-expanded", self.matches.is_some())
            .attr_if(self.has_match(), "aria-activedescendant", "match")
            .on(On::oninput, move |event| {
                typed.emit(Message::Typed(value_of(&target(event))))
            })
            .on(On::onblur, move |_| left.emit(Message::Close))
            .on(On::onkeydown, move |event| {
                keyed.emit(match keys::key(event).as_str() {
                    "ArrowDown" => Message::Arrow(1),
                    "ArrowUp" => Message::Arrow(-1),
                    "Enter" => Message::Take(None),
                    "Escape" => Message::Close,
                    _ => return,
                });
                if !prompted || keys::key(event) != "Escape" {
                    event.prevent_default();
                }
            });
        let hint = request.is_some().then(|| {
            (div("hint").text("Type a name or click one."))
                .child(button("plain", "Cancel").click(send, Action::Escape))
        });
        (div("finder").node_ref(&self.root).child(input))
            .maybe(
                self.matches
                    .as_ref()
                    .map(|all| self.list(state, all, &tell)),
            )
            .maybe(hint)
            .into()
    }
}

impl Finder {
    fn has_match(&self) -> bool {
        self.matches.as_ref().is_some_and(|all| !all.is_empty())
    }

    fn close(&mut self) {
        self.matches = None;
        if let Some(input) = find(&self.root, "input") {
            input.unchecked_into::<HtmlInputElement>().set_value("");
        }
    }

    fn list(&self, state: &State, all: &[NodeId], tell: &Callback<Message>) -> El {
        let explanation = state.explanation();
        let tree = explanation.tree();
        let first = (self.active + 1).saturating_sub(MOST_LISTED);
        let listed = all
            .iter()
            .copied()
            .enumerate()
            .skip(first)
            .take(MOST_LISTED);
        let options = listed.filter(|it| tree.contains(it.1)).map(|(at, node)| {
            let tell = tell.clone();
            let parent = tree.parent(node).map_or("", |it| explanation.node(it).name);
            let column = explanation.algorithm().result;
            (div("")
                .attr("role", "option")
                .flag("aria-selected", at == self.active))
            .attr_if(at == self.active, "id", "match")
            .on(On::onclick, move |_| tell.emit(Message::Take(Some(at))))
            .child(el("b", "").text(&name_of(explanation, node)))
            .child(el("span", "quiet").text(parent))
            .text(&explanation.cell(CellId { node, column }).text)
        });
        let list = div("").attr("id", "matches").attr("role", "listbox");
        let count = match all.len() {
            0 => "No such name here.".into(),
            count => format!("{} found", grouped(count as u64)),
        };
        // A press on the list must not take the focus, which would close it.
        (div("card matches").on(On::onmousedown, Event::prevent_default))
            .child(list.label("Matches").children(options))
            .child(el("p", "quiet").attr("role", "status").text(&count))
    }
}

/// The nodes of that name which could answer the open prompt.
fn candidates(state: &State, text: &str) -> Vec<NodeId> {
    let explanation = state.explanation();
    let mut found = explanation.search(text);
    if let Some(Prompt::Move(moved)) = state.prompt {
        let kind = explanation.node(moved).kind;
        found.retain(|&node| explanation.node(node).accepts.contains(&kind));
    }
    found
}
