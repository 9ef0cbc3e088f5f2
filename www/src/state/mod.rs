//! An explainer's whole state and its one reducer. Nothing here needs a browser.

mod action;
mod editing;
mod history;
mod loading;
mod playback;
#[cfg(test)]
mod tests;
mod waiting;

use std::rc::Rc;

use sharetree::answer::{Effect, Question};
use sharetree::cell::{CellId, Column};
use sharetree::picture::{Hit, View};
use sharetree::{Document, Draft, Edit, Explanation, Finding, NodeId, Settings};

pub use action::{Action, Move, Prompt, Purpose, Request, Tab};
pub use editing::Revision;
pub use history::History;
pub use loading::Place;
use playback::NORMAL_SPEED;

#[derive(Clone)]
pub struct State {
    pub document: Document,
    pub history: Rc<History>,
    pub editable: bool,
    /// While a value is dragged: the document before the drag, and the edit so far.
    drag: Option<(Document, Edit)>,
    pub reading: Option<Rc<Request>>,
    /// The change that the session is to make.
    pub revision: Option<Rc<Revision>>,
    /// The changes that came after it.
    waiting: Vec<Action>,
    /// Whether the reader has gone on without waiting, so that a prompt that is open is a new one.
    is_behind: bool,
    pub progress: f32,
    /// Whether the reading has gone on for long enough to be told of.
    pub reads_slowly: bool,
    /// How many parts of the program have arrived, or failed to, since this began.
    pub arrivals: u32,
    /// Text that could not be read, and why.
    pub unread: Option<Rc<(Draft, Finding)>>,
    /// Why the last thing that was tried could not be done.
    pub refusal: Option<Finding>,

    pub step: usize,
    pub playing: bool,
    speed: usize,

    pub view: View,
    /// Whether the tree came with someone to ask about, as from a link to an answer.
    pub came_asking: bool,
    pub hover: Option<NodeId>,
    /// Replaced by every action but a hover.
    moment: Rc<()>,
    pub tab: Tab,
    /// The line of the text that was asked for, until the attention moves on.
    pub line: Option<u32>,
    /// The column of the table's cursor, of which 0 is the names. Its row is the selection.
    pub column: usize,
    /// The only columns that the table is to show. Empty for all of the algorithm's.
    pub chosen_columns: Vec<&'static Column>,
    /// The table's folded rows.
    pub folded: Vec<NodeId>,
    /// What the panes should bring into view.
    pub attention: Attention,
    /// The derivations that were followed, with the open one last.
    pub trail: Vec<CellId>,
    pub column_help: Option<&'static Column>,
    pub prompt: Option<Prompt>,
    /// The topics that the reader has opened or closed against their default.
    pub toggled: Vec<&'static str>,
    pub inputs: Settings,
}

/// Where the reader's eyes should go. It differs each time that it is asked for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Attention {
    /// On the walk, or else on the selection.
    pub on_walk: bool,
    serial: u32,
}

impl State {
    /// Shows a document, finished.
    pub fn new(document: Document, editable: bool) -> Self {
        Self {
            step: document.explanation().walk().last_step(),
            history: Rc::new(History::new(document.draft().clone())),
            document,
            editable,
            drag: None,
            reading: None,
            revision: None,
            waiting: Vec::new(),
            is_behind: false,
            progress: 0.0,
            reads_slowly: false,
            arrivals: 0,
            unread: None,
            refusal: None,
            playing: false,
            speed: NORMAL_SPEED,
            view: View::default(),
            came_asking: false,
            hover: None,
            moment: Rc::new(()),
            tab: Tab::Values,
            line: None,
            column: 0,
            chosen_columns: Vec::new(),
            folded: Vec::new(),
            attention: Attention::default(),
            trail: Vec::new(),
            column_help: None,
            prompt: None,
            toggled: Vec::new(),
            inputs: Settings::default(),
        }
    }

    pub fn explanation(&self) -> &(dyn Explanation + 'static) {
        &**self.document.explanation()
    }

    /// The table's columns.
    pub fn columns(&self) -> &[&'static Column] {
        match self.chosen_columns.is_empty() {
            true => self.explanation().algorithm().columns,
            false => &self.chosen_columns,
        }
    }

    pub fn question(&self) -> Question {
        Question {
            node: self.view.selection,
            other: self.view.other,
            inputs: self.inputs.clone(),
        }
    }

    /// Whether only the hover has moved since `earlier`, so that nothing needs drawing again.
    pub fn only_hovered_since(&self, earlier: &Self) -> bool {
        Rc::ptr_eq(&self.moment, &earlier.moment) && self.hover != earlier.hover
    }

    pub fn has_tree_of(&self, other: &Self) -> bool {
        Rc::ptr_eq(self.document.explanation(), other.document.explanation())
    }

    pub fn apply(&mut self, action: Action) {
        if !matches!(action, Action::Hover(_)) {
            self.moment = Rc::new(());
        }
        self.carry(action);
        self.catch_up();
        self.forget_missing();
    }

    fn carry(&mut self, action: Action) {
        let Some(action) = self.unless_early(action) else {
            return;
        };
        match action {
            Action::Move(way) => self.travel(way),
            Action::TogglePlay => self.toggle_play(),
            Action::Tick => self.tick(),
            Action::Speed(notches) => self.change_speed(notches),
            Action::NextSpeed => self.next_speed(),

            Action::Hover(node) => self.hover = node,
            Action::Choose(node) | Action::Hit(Hit::Select(node)) => self.choose(node),
            Action::Hit(Hit::Open(node, open)) => self.view.open(node, open),
            Action::Hit(Hit::Reveal(node, places)) => self.view.reveal(node, places),
            Action::Hit(Hit::Page(place)) => self.view.page = Some(place),
            Action::Cursor(node, column) => {
                self.column = column;
                self.choose(node);
            }
            Action::Fold(node) => self.fold(node),
            Action::Explain(cell) => {
                self.close_detail();
                self.trail.push(cell);
            }
            Action::Deeper(cell) if self.trail.last() != Some(&cell) => self.trail.push(cell),
            Action::Deeper(_) => {}
            Action::Shallower => drop(self.trail.pop()),
            Action::ExplainColumn(column) => {
                self.close_detail();
                self.column_help = Some(column);
            }
            Action::ShowTab(tab) => (self.tab, self.prompt) = (tab, None),
            Action::ShowLine(line) => {
                self.attend(self.attention.on_walk);
                (self.tab, self.line) = (Tab::Source, Some(line));
            }
            Action::Draw(scale) => {
                self.view.as_tree = scale.is_none();
                self.view.scale = scale.unwrap_or(0);
                self.attend(self.attention.on_walk);
                self.view.keeps_scale = true;
            }
            Action::ToggleTopic(key) => toggle(&mut self.toggled, key),
            Action::Input(key, value) => self.inputs = self.inputs.clone().with(key, &value),
            Action::Effect(effect) => self.carry_out(effect),
            Action::Prompt(prompt) => self.ask(prompt),
            Action::Escape => self.escape(),
            Action::StopComparing => self.view.other = None,
            Action::CloseDetail => self.close_detail(),

            Action::Submit(text) => self.submit(text),
            Action::Leave(text) => self.leave(text),
            Action::Edit(edit) => self.edit(edit),
            Action::Type(cell, text) => self.type_in(cell, &text),
            Action::Setting(key, value) => self.set(key, &value),
            Action::Set(node, key, typed) => self.set_on(node, key, &typed),
            Action::Drag(cell, number) => self.drag(cell, number),
            Action::Release => self.release(),
            Action::Undo => self.retrace(History::undo),
            Action::Redo => self.retrace(History::redo),
            Action::Lingers => self.linger(),
            Action::Revised(result) => self.revised(result),

            Action::Open(request) => self.read(request),
            Action::Progress(done) => {
                self.progress = self.progress.max(done);
                (self.is_behind, self.reads_slowly, self.unread) = (true, true, None);
            }
            Action::Unpacked(result) => self.unpacked(result),
            Action::Opened(result) => self.opened(result),
            Action::Cancel => self.cancel(),
            Action::PartArrived => self.arrivals += 1,
            Action::Refuse(finding) => self.refusal = Some(finding),
            Action::Visit(_) | Action::OnceLoaded(_) | Action::Worked | Action::Nothing => {}
        }
    }

    fn choose(&mut self, node: NodeId) {
        match self.prompt {
            Some(Prompt::Move(moved)) => self.carry(Action::Edit(Edit::Move {
                node: moved,
                parent: node,
            })),
            Some(Prompt::Compare) => {
                self.prompt = None;
                self.view.other = Some(node);
            }
            _ => {
                self.prompt = None;
                self.select(node);
            }
        }
    }

    /// Selects a node, and uncovers it in every pane.
    fn select(&mut self, node: NodeId) {
        let explanation = self.document.explanation();
        if !explanation.tree().contains(node) {
            return;
        }
        for above in explanation.tree().ancestry(node).skip(1) {
            self.view.unclose(above);
            self.folded.retain(|&folded| folded != above);
        }
        self.view.selection = Some(node);
        self.attend(false);
    }

    fn attend(&mut self, on_walk: bool) {
        let serial = self.attention.serial.wrapping_add(1);
        self.attention = Attention { on_walk, serial };
        (self.view.on_walk, self.view.page, self.line) = (on_walk, None, None);
        self.view.keeps_scale = false;
    }

    fn fold(&mut self, node: NodeId) {
        toggle(&mut self.folded, node);
        let tree = self.explanation().tree();
        let selection = self.view.selection;
        if selection.is_some_and(|selected| tree.ancestry(selected).any(|above| above == node)) {
            self.view.selection = Some(node);
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Edit(edit) => self.carry(Action::Edit(edit)),
            Effect::Setting { key, value } => self.carry(Action::Setting(key, value)),
            Effect::Seek(name) => {
                if let Some(step) = self.explanation().walk().find(&name) {
                    self.travel(Move::To(step));
                }
            }
            Effect::Compare(None) => self.ask(Prompt::Compare),
            Effect::Compare(other) => self.view.other = other,
            // The host takes this one before it comes here.
            Effect::Share(_) => {}
        }
    }

    fn escape(&mut self) {
        if self.prompt.is_some() || self.refusal.is_some() || self.unread.is_some() {
            (self.prompt, self.refusal, self.unread) = (None, None, None);
        } else if self.column_help.is_some() || !self.trail.is_empty() {
            self.close_detail();
        } else if self.view.other.take().is_none() {
            self.view.selection = None;
        }
    }

    fn close_detail(&mut self) {
        self.trail.clear();
        self.column_help = None;
    }

    /// Drops every id that the tree does not hold, so that the panes can trust the rest.
    fn forget_missing(&mut self) {
        let explanation = self.document.explanation();
        let has = |node| explanation.tree().contains(node);
        let has_cell = |cell: &CellId| {
            has(cell.node) && explanation.column(cell.column.key) == Some(cell.column)
        };
        self.view.selection.take_if(|node| !has(*node));
        let selection = self.view.selection;
        (self.view.other).take_if(|node| !has(*node) || selection.is_none_or(|it| it == *node));
        self.hover.take_if(|node| !has(*node));
        self.folded.retain(|&node| has(node));
        self.trail.retain(has_cell);
        self.column = self.column.min(self.columns().len());
        self.prompt.take_if(|prompt| match *prompt {
            Prompt::Value(cell, _) => !has_cell(&cell),
            Prompt::Add(node, _) | Prompt::Rename(node) | Prompt::Move(node) => !has(node),
            Prompt::Compare | Prompt::Find => false,
        });
    }
}

fn toggle<T: PartialEq>(list: &mut Vec<T>, item: T) {
    match list.iter().position(|each| *each == item) {
        Some(at) => drop(list.swap_remove(at)),
        None => list.push(item),
    }
}
