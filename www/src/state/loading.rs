//! Taking in another tree. The session does the reading, and reports back.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sharetree::link::{Snapshot, View};
use sharetree::scheduler::Example;
use sharetree::{Document, Finding};

use super::{History, Move, Purpose, Request, State};

/// A history, and what the reader is looking at in its present tree.
#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    pub history: History,
    pub view: View,
}

impl From<History> for Place {
    fn from(history: History) -> Self {
        let view = View::default();
        Self { history, view }
    }
}

impl State {
    pub fn looking_at(&self) -> View {
        View {
            question: self.question(),
            step: (!self.is_finished()).then(|| self.explanation().walk().name_of(self.step)),
        }
    }

    /// Turns a tree that has just been opened to where a link was looking.
    pub fn look(&mut self, view: View) {
        let View { question, step } = view.within(self.explanation());
        if let Some(node) = question.node {
            self.select(node);
        }
        (self.view.other, self.inputs) = (question.other, question.inputs);
        if let Some(step) = step.and_then(|name| self.explanation().walk().find(&name)) {
            self.travel(Move::To(step));
        }
        self.forget_missing();
    }

    /// Rewinds to the start, with an example's own selection.
    pub fn present(&mut self, example: &Example) {
        self.step = 0;
        self.view.selection = self.explanation().search(example.focus).first().copied();
        // The walk comes first, so only one answer is open beside it.
        let topics = self.explanation().topics(&self.question()).into_iter();
        self.toggled = topics
            .filter(|topic| topic.open)
            .skip(1)
            .map(|topic| topic.key)
            .collect();
        self.attend(true);
    }

    pub(super) fn read(&mut self, request: Request) {
        self.release();
        self.playing = false;
        (self.progress, self.reads_slowly) = (0.0, false);
        self.reading = Some(Rc::new(request));
    }

    /// Reads again with a setting changed: the unread text if there is one, else the tree's.
    pub(super) fn set(&mut self, key: &str, value: &str) {
        let (mut draft, purpose) = match &self.unread {
            Some(unread) => (unread.0.clone(), Purpose::Own),
            None => (self.document.draft().clone(), Purpose::Settings),
        };
        draft.settings = draft.settings.changed(key, value);
        self.read(Request { draft, purpose });
    }

    pub(super) fn unpacked(&mut self, result: Result<Snapshot, Finding>) {
        match (self.reading.take(), result) {
            (None, _) => {}
            (_, Ok(snapshot)) => self.reading = Some(Rc::new(snapshot.into())),
            (_, Err(finding)) => self.refusal = Some(finding),
        }
    }

    pub(super) fn opened(&mut self, result: Result<Document, Finding>) {
        let Some(request) = self.reading.take() else {
            return;
        };
        let document = match (result, &request.purpose) {
            (Ok(document), _) => document,
            (Err(finding), Purpose::Settings) => return self.refusal = Some(finding),
            // Their text alone, in the paste box, would lack the edits and settings.
            (Err(finding), Purpose::Link(_) | Purpose::Revisit(_))
                if finding.is_about_download() =>
            {
                return self.refusal = Some(finding);
            }
            (Err(finding), _) => {
                return self.unread = Some(Rc::new((request.draft.clone(), finding)));
            }
        };
        match &request.purpose {
            Purpose::Revisit(place) => self.history = Rc::new(place.history.clone()),
            _ => Rc::make_mut(&mut self.history).load(request.draft.clone()),
        }
        if Rc::ptr_eq(&request.draft.text, &self.document.draft().text) {
            return self.show(document);
        }
        *self = Self {
            history: self.history.clone(),
            speed: self.speed,
            attention: self.attention,
            ..Self::new(document, self.editable)
        };
        self.attend(false);
        match &request.purpose {
            Purpose::Example(example) => return self.present(example),
            Purpose::Link(view) => self.look((**view).clone()),
            Purpose::Revisit(place) => self.look(place.view.clone()),
            Purpose::Own => self.view.selection = self.explanation().focus(),
            Purpose::Settings | Purpose::Unpack => {}
        }
        self.came_asking = self.view.selection.is_some();
    }
}
