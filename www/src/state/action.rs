//! All that can happen to an explainer.

use std::rc::Rc;

use sharetree::answer::Effect;
use sharetree::cell::{CellId, Column};
use sharetree::link::{Snapshot, View};
use sharetree::picture::Hit;
use sharetree::scheduler::{Example, Scheduler, for_text};
use sharetree::tree::NodeKind;
use sharetree::{Document, Draft, Edit, Finding, NodeId};

use super::{History, Place};

#[derive(Clone)]
pub enum Action {
    Move(Move),
    TogglePlay,
    /// Playback's clock has struck.
    Tick,
    /// Plays this many notches faster.
    Speed(isize),
    /// Plays at the next speed, going round.
    NextSpeed,

    Hover(Option<NodeId>),
    /// Selects a node, or picks it where one is being asked for.
    Choose(NodeId),
    Hit(Hit),
    /// Puts the table's cursor on a row and a column, of which 0 is the names.
    Cursor(NodeId, usize),
    /// Folds or unfolds a row of the table.
    Fold(NodeId),
    /// Opens a value's derivation.
    Explain(CellId),
    /// Follows an operand of the open derivation, keeping the way back.
    Deeper(CellId),
    Shallower,
    ExplainColumn(&'static Column),
    ShowTab(Tab),
    /// Shows this line of the text.
    ShowLine(u32),
    /// Draws the bands on this scale, or else the tree.
    Draw(Option<usize>),
    ToggleTopic(&'static str),
    /// Sets an assumption of the answers.
    Input(&'static str, String),
    Effect(Effect),
    Prompt(Prompt),
    /// Closes whatever was opened last.
    Escape,
    CloseDetail,
    StopComparing,

    /// Answers the open prompt with what was typed.
    Submit(String),
    /// As `Submit`, because the reader has gone elsewhere.
    Leave(String),
    Edit(Edit),
    /// Gives a cell what was typed, unless it holds that already.
    Type(CellId, String),
    /// Reads again with a setting changed.
    Setting(&'static str, String),
    /// Gives one of a node's settings what was typed.
    Set(NodeId, &'static str, String),
    /// Shows a cell with this number, in place of the last one of this drag.
    Drag(CellId, u64),
    /// Ends a drag, which becomes one step to undo.
    Release,
    Undo,
    Redo,
    /// The session has made some progress with the state's revision.
    Worked,
    /// The revision will not be ready for this frame.
    Lingers,
    Revised(Result<Document, Finding>),

    Open(Request),
    /// Does what this gives, once the parts of the program that it needs are here.
    OnceLoaded(Rc<dyn Fn() -> Result<Action, Finding>>),
    Progress(f32),
    Unpacked(Result<Snapshot, Finding>),
    Opened(Result<Document, Finding>),
    /// Gives up the reading, and every change that is not on show yet.
    Cancel,
    /// A part of the program has arrived or failed to, so there may be more to draw.
    PartArrived,
    /// Says why something that the host tried did not work.
    Refuse(Finding),
    /// Asks the host to open the whole page on a fragment, such as a lesson's.
    Visit(String),
    /// What was asked for is already so.
    Nothing,
}

/// A way through the steps.
#[derive(Clone, Copy)]
pub enum Move {
    First,
    Back,
    Forward,
    Last,
    To(usize),
    /// Past the rest of the branch that the walk is in.
    Skip,
    ToSelection,
}

/// What stands in the table's place. Only a config has more than the values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Values,
    /// The selection's settings.
    Node,
    Source,
    Export,
}

/// Something that the reader is being asked for.
#[derive(Clone, PartialEq)]
pub enum Prompt {
    /// A new value, and what its box starts with.
    Value(CellId, String),
    /// The name of a new node under this one.
    Add(NodeId, NodeKind),
    Rename(NodeId),
    /// A new parent for this node.
    Move(NodeId),
    /// A node to compare the selection with.
    Compare,
    /// A node to select.
    Find,
}

/// Text to read, and why.
#[derive(Clone)]
pub struct Request {
    pub draft: Draft,
    pub purpose: Purpose,
}

impl From<Snapshot> for Request {
    fn from(Snapshot { draft, view }: Snapshot) -> Self {
        let purpose = Purpose::Link(Rc::new(view));
        Self { draft, purpose }
    }
}

#[derive(Clone)]
pub enum Purpose {
    /// The reader's own tree, which opens finished.
    Own,
    /// A link or a saved file, whose tree is yet to be taken out.
    Unpack,
    /// What a link or a saved file held, which opens where its sender was looking.
    Link(Rc<View>),
    /// An example, which opens ready to play.
    Example(&'static Example),
    /// The same tree with other settings.
    Settings,
    /// A place in a history, reached by undo, redo or a reload.
    Revisit(Rc<Place>),
}

impl Action {
    /// Opens the reader's own text, a link or a saved file.
    pub fn open(text: &str) -> Self {
        let draft = Draft::from(text);
        let purpose = match Snapshot::is_packed_in(&draft.text) {
            true => Purpose::Unpack,
            false => Purpose::Own,
        };
        Self::Open(Request { draft, purpose })
    }

    pub fn once_loaded(action: impl Fn() -> Result<Self, Finding> + 'static) -> Self {
        Self::OnceLoaded(Rc::new(action))
    }

    pub fn link(snapshot: Snapshot) -> Self {
        Self::Open(snapshot.into())
    }

    pub fn example(example: &'static Example) -> Self {
        Self::Open(Request {
            draft: example.text.into(),
            purpose: Purpose::Example(example),
        })
    }

    /// Opens the reader's last tree for `scheduler`, or else its first example.
    pub fn switch(scheduler: &Scheduler, history: &History) -> Result<Self, Finding> {
        let examples = (scheduler.fetch_examples)()?;
        let is_own = |draft: &&Draft| {
            let is_example = examples.iter().any(|example| *example.text == *draft.text);
            for_text(&draft.text).key == scheduler.key && !(is_example && draft.edits.is_empty())
        };
        Ok(match history.latest_first().find(is_own) {
            Some(draft) if std::ptr::eq(draft, history.draft()) => Self::Nothing,
            Some(draft) => Self::Open(Request {
                draft: draft.clone(),
                purpose: Purpose::Own,
            }),
            None => Self::example(&examples[0]),
        })
    }

    pub fn revisit(place: Place) -> Self {
        Self::Open(Request {
            draft: place.history.draft().clone(),
            purpose: Purpose::Revisit(Rc::new(place)),
        })
    }
}
