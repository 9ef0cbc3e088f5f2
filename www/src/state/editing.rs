//! Changing the tree, and taking changes back.

use std::rc::Rc;

use sharetree::cell::CellId;
use sharetree::{Document, Edit, NodeId};

use super::{Action, History, Prompt, State};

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
        match self.prompt.clone() {
            Some(Prompt::Value(cell, _)) => {
                let input = self.explanation().cell(cell).input;
                if input.is_some_and(|input| input.text == name) {
                    self.prompt = None;
                } else {
                    self.set_on(cell.node, cell.column.key, &name);
                }
            }
            Some(Prompt::Add(parent, kind)) => self.edit(Edit::Add { parent, kind, name }),
            Some(Prompt::Rename(node)) => self.edit(Edit::Rename { node, name }),
            _ => {}
        }
    }

    pub(super) fn set_on(&mut self, node: NodeId, key: &str, typed: &str) {
        if self.explanation().tree().contains(node) {
            self.edit(self.explanation().setting(node, key, typed.trim()));
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        if !self.editable {
            return;
        }
        self.release();
        let tree = self.explanation().tree();
        let to_select = match edit {
            Edit::Add { .. } => Some(NodeId(tree.id_count() as u32)),
            Edit::Move { node, .. } => Some(node),
            Edit::Remove { node } if tree.contains(node) => tree.parent(node),
            _ => None,
        };
        match self.document.edited(edit.clone()) {
            Ok(document) => {
                Rc::make_mut(&mut self.history).edit(edit);
                self.show(document);
                if let Some(node) = to_select {
                    self.select(node);
                }
            }
            Err(finding) => self.refusal = Some(finding),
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
        if self.drag.as_ref().is_some_and(|drag| drag.1 == edit) {
            return;
        }
        // A drag past what is allowed stays at the last value that was.
        if let Ok(document) = base.edited(edit.clone()) {
            self.drag = Some((base, edit));
            self.show(document);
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
            return self.apply(Action::revisit(history.into()));
        }
        match self.document.with_edits(to.edits.clone()) {
            Ok(document) => {
                self.history = Rc::new(history);
                self.show(document);
            }
            Err(finding) => self.refusal = Some(finding),
        }
    }

    /// Shows another form of the same tree: at the same step if the walk is under way, else
    /// finished, so that the results are seen to follow.
    pub(super) fn show(&mut self, document: Document) {
        let under_way = self.step > 0 && !self.is_finished();
        let name = under_way.then(|| self.explanation().walk().name_of(self.step));
        let walk = document.explanation().walk();
        self.step = (name.and_then(|name| walk.find(&name))).unwrap_or(walk.last_step());
        self.document = document;
        self.playing = false;
        (self.prompt, self.refusal, self.reading) = (None, None, None);
    }
}
