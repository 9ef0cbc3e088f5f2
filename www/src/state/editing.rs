//! Changing the tree, and taking changes back. The session makes each change, and reports back.

use std::rc::Rc;

use sharetree::cell::CellId;
use sharetree::pace::Pace;
use sharetree::{Document, Edit, Finding, NodeId};

use super::{Action, History, Prompt, State};

/// A change to make to a document.
pub struct Revision {
    base: Document,
    change: Change,
}

enum Change {
    Edit(Edit),
    Drag(Edit),
    /// An undo or a redo, with the history after it.
    Retrace(Rc<History>),
}

impl Revision {
    pub async fn make(&self, pace: &dyn Pace) -> Result<Document, Finding> {
        match &self.change {
            Change::Edit(edit) | Change::Drag(edit) => {
                self.base.edited_paced(edit.clone(), pace).await
            }
            Change::Retrace(history) => {
                self.base
                    .with_edits_paced(history.draft().edits.clone(), pace)
                    .await
            }
        }
    }
}

impl State {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Whether the next node that is chosen answers a question, and is not selected.
    pub fn is_picking(&self) -> bool {
        matches!(self.prompt, Some(Prompt::Move(_) | Prompt::Compare))
    }

    pub(super) fn ask(&mut self, prompt: Prompt) {
        if matches!(prompt, Prompt::Value(..)) {
            self.attend(false);
        }
        if self.editable || matches!(prompt, Prompt::Compare | Prompt::Find) {
            self.playing = false;
            self.refusal = None;
            self.prompt = Some(prompt);
        }
    }

    pub(super) fn submit(&mut self, text: String) {
        let name = text.trim().to_owned();
        self.carry(match self.prompt {
            Some(Prompt::Value(cell, _)) => Action::Type(cell, name),
            Some(Prompt::Add(parent, kind)) => Action::Edit(Edit::Add { parent, kind, name }),
            Some(Prompt::Rename(node)) => Action::Edit(Edit::Rename { node, name }),
            _ => return,
        });
    }

    pub(super) fn leave(&mut self, text: String) {
        let Some(Prompt::Value(cell, _)) = self.prompt else {
            return;
        };
        // A box that was only looked at must not take back a change that is under way.
        if !self.holds(cell, text.trim()) {
            self.submit(text);
        }
        self.prompt = None;
    }

    fn holds(&self, cell: CellId, text: &str) -> bool {
        let explanation = self.explanation();
        explanation.tree().contains(cell.node)
            && (explanation.cell(cell).input).is_some_and(|input| input.text == text)
    }

    pub(super) fn type_in(&mut self, cell: CellId, text: &str) {
        if !self.holds(cell, text) {
            self.set_on(cell.node, cell.column.key, text);
        } else if !self.is_behind {
            self.prompt = None;
        }
    }

    pub(super) fn set_on(&mut self, node: NodeId, key: &str, typed: &str) {
        if self.explanation().tree().contains(node) {
            self.edit(self.explanation().setting(node, key, typed.trim()));
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        if self.editable {
            self.release();
            self.revise(self.document.clone(), Change::Edit(edit));
        }
    }

    fn revise(&mut self, base: Document, change: Change) {
        self.revision = Some(Rc::new(Revision { base, change }));
    }

    pub(super) fn revised(&mut self, result: Result<Document, Finding>) {
        let Some(revision) = self.revision.take() else {
            return;
        };
        let document = match (result, &revision.change) {
            (Ok(document), _) => document,
            // A drag past what is allowed stays at the last value that was.
            (Err(_), Change::Drag(_)) => return,
            (Err(finding), _) => return self.refusal = Some(finding),
        };
        let mut to_select = None;
        match &revision.change {
            Change::Edit(edit) => {
                let tree = self.explanation().tree();
                to_select = match *edit {
                    Edit::Add { .. } => Some(NodeId(tree.id_count() as u32)),
                    Edit::Move { node, .. } => Some(node),
                    Edit::Remove { node } if tree.contains(node) => tree.parent(node),
                    _ => None,
                };
                Rc::make_mut(&mut self.history).edit(edit.clone());
            }
            Change::Drag(edit) => self.drag = Some((revision.base.clone(), edit.clone())),
            Change::Retrace(history) => self.history = history.clone(),
        }
        self.show(document);
        if let Some(node) = to_select.filter(|_| self.prompt.is_none()) {
            self.select(node);
        }
    }

    pub(super) fn drag(&mut self, CellId { node, column }: CellId, number: u64) {
        let base = (self.drag.as_ref())
            .map_or(&self.document, |drag| &drag.0)
            .clone();
        if !self.editable || !base.explanation().tree().contains(node) {
            return;
        }
        let edit = (base.explanation()).setting(node, column.key, &number.to_string());
        if self.drag.as_ref().is_none_or(|drag| drag.1 != edit) {
            self.revise(base, Change::Drag(edit));
        }
    }

    pub(super) fn release(&mut self) {
        if let Some((_, edit)) = self.drag.take() {
            Rc::make_mut(&mut self.history).edit(edit);
        }
    }

    /// Undoes or redoes. Only another text, or other settings, need reading again.
    pub(super) fn retrace(&mut self, go: fn(&mut History)) {
        self.release();
        let mut history = (*self.history).clone();
        go(&mut history);
        let (from, to) = (self.document.draft(), history.draft());
        if !Rc::ptr_eq(&from.text, &to.text) || from.settings != to.settings {
            return self.carry(Action::revisit(history.into()));
        }
        self.revise(self.document.clone(), Change::Retrace(Rc::new(history)));
    }

    /// Shows another form of the same tree: at the same step if the walk is under way, else
    /// finished, so that the results are seen to follow.
    pub(super) fn show(&mut self, document: Document) {
        let under_way = self.step > 0 && !self.is_finished();
        let name = under_way.then(|| self.explanation().walk().name_of(self.step));
        let walk = document.explanation().walk();
        self.step = (name.and_then(|name| walk.find(&name))).unwrap_or(walk.last_step());
        self.document = document;
        (self.playing, self.reading) = (false, None);
        if !self.is_behind {
            (self.prompt, self.refusal) = (None, None);
        }
    }
}
