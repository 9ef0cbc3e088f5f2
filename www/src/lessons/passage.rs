//! A lesson's prose, with the glossary behind its terms.

use sharetree::lesson::{Block, Passage, Piece, Written};
use sharetree::prose::{Prose, Tone};
use yew::Callback;

use super::player::{Message, Player};
use crate::dom::{El, div, el};
use crate::state::Action;
use crate::widgets::finding;
use crate::writer::{Writer, term};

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
        let terms = &self.progress.lesson.terms;
        let mut writer = Writer::new(&self.session.ui().send, Action::Explain);
        // The author says where these are marked, and what a term of the lesson's own means.
        let marked = passage.lines().flatten().filter_map(|piece| match piece {
            Piece::Term(_, at) | Piece::NewTerm(_, at) => terms.get(*at),
            Piece::Prose(_) => None,
        });
        let own = terms.iter().take(self.own_terms);
        writer.met = marked.chain(own).map(|it| &*it.name).collect();
        let mut line = |tag, pieces: &[Piece]| {
            pieces.iter().fold(el(tag, ""), |line, piece| {
                let (class, words, meant) = match piece {
                    Piece::Prose(prose) => return writer.write(line, &unbroken(prose)),
                    Piece::Term(words, at) => ("term", words, &terms[*at]),
                    Piece::NewTerm(words, at) => ("term new", words, &terms[*at]),
                };
                line.child(term(class, words, &meant.name).set("data-meaning", &meant.meaning))
            })
        };
        let blocks = passage.0.iter().map(|block| match block {
            Block::Paragraph(pieces) => line("p", pieces),
            Block::List(items) => el("ol", "").children(items.iter().map(|it| line("li", it))),
            Block::Code(code) => el("pre", "").text(code),
        });
        div(class).children(blocks)
    }
}

/// `prose` with no line break beside a sign of arithmetic, nor before a unit.
fn unbroken(prose: &Prose) -> Prose {
    let mut prose = prose.clone();
    for span in prose.0.iter_mut().filter(|span| span.tone == Tone::Plain) {
        let blanks = match &*span.text {
            " ÷ " | " × " | " + " | " = " | " ÷ (" | ") = " => 2,
            text => usize::from(text.starts_with(" MB")),
        };
        span.text = span.text.replacen(' ', "\u{a0}", blanks);
    }
    prose
}

impl El {
    pub(super) fn asks(self, tell: &Callback<Message>, message: Message) -> Self {
        let tell = tell.clone();
        let kind = yew::virtual_dom::ListenerKind::onclick;
        self.on(kind, move |_| tell.emit(message.clone()))
    }
}
