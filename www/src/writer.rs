//! Draws the engine's prose, with its links and the glossary behind its terms.

use sharetree::cell::CellId;
use sharetree::prose::{Prose, Span, Target, Tone};
use sharetree::terms;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::virtual_dom::ListenerKind as On;

use crate::dom::{El, el, target};
use crate::keys;
use crate::session::Dispatch;
use crate::state::Action;
use crate::widgets::tone;

/// Writes one passage, in which a term is marked only where it first comes.
pub struct Writer<'a> {
    send: &'a Dispatch,
    /// What a click on a number does.
    follow: fn(CellId) -> Action,
    /// The terms to mark, and those that need it no more.
    pub terms: &'static str,
    pub met: Vec<&'a str>,
}

impl<'a> Writer<'a> {
    pub fn new(send: &'a Dispatch, follow: fn(CellId) -> Action) -> Self {
        Self {
            send,
            follow,
            terms: terms::MARKED,
            met: Vec::new(),
        }
    }

    pub fn write(&mut self, into: El, prose: &Prose) -> El {
        prose
            .0
            .iter()
            .fold(into, |into, span| self.span(into, span))
    }

    fn span(&mut self, into: El, span: &Span) -> El {
        let piece = el("span", tone(span.tone));
        let piece = match span.may_hold_terms() {
            true if span.tone == Tone::Plain => return self.marked(into, &span.text),
            true => self.marked(piece, &span.text),
            false => piece.text(&span.text),
        };
        let (node, action) = match span.target {
            None => return into.child(piece),
            Some(Target::Node(node)) => (node, Action::Choose(node)),
            Some(Target::Cell(cell)) => (cell.node, (self.follow)(cell)),
        };
        let link = (pressable(piece).click(self.send, action))
            .sends(On::onpointerover, self.send, Action::Hover(Some(node)))
            .sends(On::onpointerout, self.send, Action::Hover(None));
        into.child(link)
    }

    fn marked(&mut self, mut into: El, text: &str) -> El {
        let mut written = 0;
        for (place, name) in terms::uses(text, self.terms) {
            if !self.met.iter().any(|met| met.eq_ignore_ascii_case(name)) {
                self.met.push(name);
                into = into.text(&text[written..place.start]);
                written = place.end;
                into = into.child(term("term", &text[place], name));
            }
        }
        into.text(&text[written..])
    }
}

/// Words that stand for the term `name`. `js/terms.js` answers a click on them.
pub fn term(class: &'static str, words: &str, name: &str) -> El {
    pressable(el("span", class).set("data-term", name).text(words))
}

/// A real button would not wrap with its sentence.
fn pressable(words: El) -> El {
    (words.attr("role", "button").attr("tabindex", "0")).on(On::onkeydown, |event| {
        if matches!(keys::key(event).as_str(), "Enter" | " ") {
            event.prevent_default();
            target(event).unchecked_into::<HtmlElement>().click();
        }
    })
}
