//! Taking in another tree. The session does the reading, and reports back.

use std::rc::Rc;

use sharetree::scheduler::Example;
use sharetree::{Document, Finding};

use super::{Purpose, Request, State};

impl State {
    /// Rewinds to the start, with an example's own selection.
    pub fn present(&mut self, example: &Example) {
        self.step = 0;
        self.view.selection = self.explanation().search(example.focus).first().copied();
        self.attend(true);
    }

    pub(super) fn read(&mut self, request: Request) {
        self.release();
        self.playing = false;
        self.progress = 0.0;
        self.reading = Some(Rc::new(request));
    }

    /// Reads again with a setting changed: the unread text if there is one, else the tree's.
    pub(super) fn set(&mut self, key: &str, value: &str) {
        let (mut draft, purpose) = match &self.unread {
            Some(unread) => (unread.0.clone(), Purpose::Own),
            None => (self.document.draft().clone(), Purpose::Settings),
        };
        draft.settings = draft.settings.with(key, value);
        self.read(Request { draft, purpose });
    }

    pub(super) fn opened(&mut self, result: Result<Document, Finding>) {
        let Some(request) = self.reading.take() else {
            return;
        };
        let document = match (result, &request.purpose) {
            (Ok(document), _) => document,
            (Err(finding), Purpose::Settings) => return self.refusal = Some(finding),
            (Err(finding), _) => {
                return self.unread = Some(Rc::new((request.draft.clone(), finding)));
            }
        };
        match &request.purpose {
            Purpose::Revisit(history) => self.history = history.clone(),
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
        if let Purpose::Example(example) = request.purpose {
            self.present(example);
        }
    }
}
