//! A lesson's prose, with the glossary behind its terms.

use sharetree::lesson::{Block, Passage, Piece, Written};
use yew::Callback;

use super::player::{Message, Player};
use crate::dom::{El, div, el};
use crate::state::Action;
use crate::widgets::{button, finding, linked};

impl Player {
    /// A piece of the present stage.
    pub(super) fn told(&self, class: &'static str, written: &Written) -> El {
        let (progress, ui) = (&self.progress, self.session.ui());
        match (progress.lesson).tell(progress.stage(), written, &ui.state.document) {
            Ok(passage) => self.passage(class, &passage),
            Err(fault) => finding(&fault, &ui.send, false),
        }
    }

    pub(super) fn passage(&self, class: &'static str, passage: &Passage) -> El {
        let blocks = passage.0.iter().map(|block| match block {
            Block::Paragraph(pieces) => self.line("p", pieces),
            Block::List(items) => el("ol", "").children(items.iter().map(|it| self.line("li", it))),
            Block::Code(code) => el("pre", "").text(code),
        });
        div(class).children(blocks)
    }

    /// The pieces, and under them the meaning of the open term if it is among them.
    fn line(&self, tag: &'static str, pieces: &[Piece]) -> El {
        let (send, terms) = (&self.session.ui().send, &self.progress.lesson.terms);
        let mut open = None;
        let line = pieces.iter().fold(el(tag, ""), |line, piece| match *piece {
            Piece::Prose(ref prose) => linked(line, prose, send, Action::Explain),
            Piece::Term(ref shown, at) => {
                let is_open = self.term == Some(at);
                open = open.or(terms.get(at).filter(|_| is_open));
                let term = button("term", shown).flag("aria-expanded", is_open);
                line.child(term.asks(&self.tell, Message::Term(at)))
            }
        });
        line.maybe(open.map(|term| {
            (el("span", "meaning").attr("role", "note"))
                .child(el("b", "").text(&term.name))
                .text(&term.meaning)
        }))
    }
}

impl El {
    pub(super) fn asks(self, tell: &Callback<Message>, message: Message) -> Self {
        let tell = tell.clone();
        let kind = yew::virtual_dom::ListenerKind::onclick;
        self.on(kind, move |_| tell.emit(message.clone()))
    }
}
