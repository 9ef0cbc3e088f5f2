//! How the page comes by its tree: from the tab's draft, or from a link.

use std::rc::Rc;

use sharetree::link::Snapshot;

use super::address::Linked;
use super::drafts::Saved;
use super::{Keeping, Page, opening};
use crate::session::Session;
use crate::state::{Action, Place};

impl Page {
    /// Opens the link in the address on top of the tab's draft, or whichever of them there is.
    pub(super) fn restore(&mut self, saved: Option<Saved>, linked: Linked) {
        if saved.is_some() && self.keeping == Keeping::Nothing {
            self.keeping = Keeping::Kept;
        }
        if !self.restoring || self.state().reading.is_some() {
            return;
        }
        let link = self.take_link(linked);
        let Some(Saved { mut place, typed }) = saved else {
            return match link {
                Some(link) => drop(self.apply(Action::link(link))),
                None => self.finish_restoring(),
            };
        };
        self.typed = typed.unwrap_or_default();
        // Should the reading be cancelled, the draft is still one undo away.
        let mut state = opening();
        let mut history = place.history.clone();
        history.load(state.document.draft().clone());
        state.history = Rc::new(history);
        self.session = Session::new(state, self.session.ui().send.clone());
        if let Some(Snapshot { draft, view }) = link {
            let mut history = place.history;
            if *history.draft() != draft {
                history.load(draft);
            }
            place = Place { history, view };
        }
        self.apply(Action::revisit(place));
    }

    pub(super) fn finish_restoring(&mut self) {
        self.restoring = false;
        if let Some(finding) = self.unopened.take() {
            self.session.apply(Action::Refuse(finding));
        }
    }

    pub(super) fn follow_address(&mut self, linked: Linked) {
        match self.take_link(linked) {
            Some(link) => drop(self.apply(Action::link(link))),
            None if self.restoring => {}
            None => self.finish_restoring(),
        }
    }

    /// Whether the paste box holds `text`, or a link to it.
    pub(super) fn is_typed(&self, text: &str) -> bool {
        *self.typed == *text
            || matches!(Snapshot::read(&self.typed), Some(Ok(link)) if *link.draft.text == *text)
    }

    fn take_link(&mut self, linked: Linked) -> Option<Snapshot> {
        let link = linked?.map_err(|finding| self.unopened = Some(finding));
        self.linked = link.as_ref().ok().map(|link| link.draft.clone());
        link.ok()
    }
}
