//! The reader's changes, made one at a time and in the order in which they came.

use std::rc::Rc;

use super::{Action, State};

impl State {
    /// Whether the tree on show is about to be replaced by another form of itself.
    fn is_changing(&self) -> bool {
        let text = &self.document.draft().text;
        let is_reread = (self.reading.as_ref()).is_some_and(|it| Rc::ptr_eq(&it.draft.text, text));
        is_reread || self.revision.is_some()
    }

    /// Keeps `action` for later if it would build on a tree that is not there yet. Gives any other back.
    pub(super) fn unless_early(&mut self, action: Action) -> Option<Action> {
        let is_early = match action {
            // It takes the place of a reading that nothing waits for.
            Action::Open(_) if self.revision.is_none() && self.waiting.is_empty() => false,
            Action::Open(_)
            | Action::Edit(_)
            | Action::Type(..)
            | Action::Set(..)
            | Action::Setting(..)
            | Action::Drag(..)
            | Action::Release
            | Action::Undo
            | Action::Redo => self.is_changing(),
            _ => false,
        };
        if !is_early {
            return Some(action);
        }
        // Of a drag, only where it has got to matters.
        if let (Some(Action::Drag(..)), Action::Drag(..)) = (self.waiting.last(), &action) {
            self.waiting.pop();
        }
        self.waiting.push(action);
        (self.is_behind, self.prompt) = (true, None);
        None
    }

    /// Takes up what has waited, as far as that can be done now.
    pub(super) fn catch_up(&mut self) {
        while !self.waiting.is_empty() && !self.is_changing() {
            let next = self.waiting.remove(0);
            self.carry(next);
        }
        self.is_behind &= self.is_changing();
    }

    /// The change in hand will take a while, so the reader is let go on to the next.
    pub(super) fn linger(&mut self) {
        if !self.is_behind {
            (self.prompt, self.refusal) = (None, None);
        }
        (self.is_behind, self.reading, self.playing) = (true, None, false);
    }

    pub(super) fn cancel(&mut self) {
        (self.reading, self.revision) = (None, None);
        self.waiting.clear();
        self.release();
    }

    /// How many of the reader's changes are not on show yet.
    pub fn changes_left(&self) -> usize {
        let is_change = |action: &&Action| !matches!(action, Action::Drag(..) | Action::Release);
        usize::from(self.revision.is_some()) + self.waiting.iter().filter(is_change).count()
    }
}
