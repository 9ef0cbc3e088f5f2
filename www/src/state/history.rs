//! Undo and redo. It keeps texts and edits, and never their results.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sharetree::{Draft, Edit, limits};

/// How many loaded trees an undo can go back through.
const MOST_VERSIONS: usize = 20;
/// How much text they may hold between them. Any two fit, so a load can always be undone.
const MOST_BYTES: usize = 2 * limits::BYTES;

/// Every tree that was loaded, with its edits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct History {
    versions: Vec<Version>,
    at: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Version {
    draft: Draft,
    /// How many of its edits it came with.
    inherited: usize,
    undone: Vec<Edit>,
}

impl History {
    pub fn new(draft: Draft) -> Self {
        let mut history = Self {
            versions: Vec::new(),
            at: 0,
        };
        history.load(draft);
        history
    }

    /// What is on screen.
    pub fn draft(&self) -> &Draft {
        &self.versions[self.at].draft
    }

    /// What is on screen, and then all that an undo would come to.
    pub fn latest_first(&self) -> impl Iterator<Item = &Draft> {
        (self.versions[..=self.at].iter().rev()).map(|version| &version.draft)
    }

    pub fn drafts_mut(&mut self) -> impl Iterator<Item = &mut Draft> {
        self.versions.iter_mut().map(|version| &mut version.draft)
    }

    /// Whether one that comes from storage can be used.
    pub fn is_sound(&self) -> bool {
        self.at < self.versions.len()
    }

    pub fn load(&mut self, draft: Draft) {
        self.drop_future();
        self.versions.push(Version {
            inherited: draft.edits.len(),
            draft,
            undone: Vec::new(),
        });
        while self.versions.len() > MOST_VERSIONS || self.is_too_heavy() {
            self.versions.remove(0);
        }
        self.at = self.versions.len() - 1;
    }

    /// A change of settings shares its text with the version before it, and so weighs nothing.
    fn is_too_heavy(&self) -> bool {
        let texts = (self.versions).chunk_by(|a, b| Rc::ptr_eq(&a.draft.text, &b.draft.text));
        let bytes: usize = texts.map(|same| same[0].draft.text.len()).sum();
        self.versions.len() > 2 && bytes > MOST_BYTES
    }

    pub fn edit(&mut self, edit: Edit) {
        self.drop_future();
        self.versions[self.at].draft.edits.push(edit);
    }

    pub fn can_undo(&self) -> bool {
        self.at > 0 || self.draft().edits.len() > self.versions[self.at].inherited
    }

    pub fn can_redo(&self) -> bool {
        self.at + 1 < self.versions.len() || !self.versions[self.at].undone.is_empty()
    }

    pub fn undo(&mut self) {
        let version = &mut self.versions[self.at];
        if version.draft.edits.len() > version.inherited {
            version.undone.extend(version.draft.edits.pop());
        } else {
            self.at = self.at.saturating_sub(1);
        }
    }

    pub fn redo(&mut self) {
        let version = &mut self.versions[self.at];
        match version.undone.pop() {
            Some(edit) => version.draft.edits.push(edit),
            None => self.at = (self.at + 1).min(self.versions.len() - 1),
        }
    }

    fn drop_future(&mut self) {
        self.versions.truncate(self.at + 1);
        if let Some(version) = self.versions.last_mut() {
            version.undone.clear();
        }
    }
}
