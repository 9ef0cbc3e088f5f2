//! What a reader has chosen to see.

use std::ops::Range;

use crate::NodeId;
use crate::answer::Question;

/// The oldest choices lapse past this many, which keeps the picture bounded.
const MOST_CHOICES: usize = 24;

/// The selection, and what was opened and closed by hand. Ids that the tree lacks are ignored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    pub selection: Option<NodeId>,
    /// Whom the selection is compared with.
    pub other: Option<NodeId>,
    /// Whether the reader's eyes are on the walk, though there may be a selection.
    pub on_walk: bool,
    /// Whether to draw the tree where there are bands too.
    pub as_tree: bool,
    /// Which of [`crate::Explanation::scales`] the bands show.
    pub scale: usize,
    /// Whether to show that scale even if the step is about another.
    pub keeps_scale: bool,
    /// A place among the siblings beside the bands, whose page the reader has turned to.
    pub page: Option<usize>,
    opened: Vec<(NodeId, bool)>,
    revealed: Vec<(NodeId, Range<usize>)>,
}

impl View {
    /// The view of a reader who has asked `question`, and has opened nothing by hand.
    pub fn asking(question: &Question, on_walk: bool) -> Self {
        Self {
            selection: question.node,
            other: question.other,
            on_walk,
            ..Self::default()
        }
    }

    /// The selection, and whom it is compared with.
    pub fn asked(&self) -> [Option<NodeId>; 2] {
        [self.selection, self.other]
    }

    /// Shows or hides the children of `node`.
    pub fn open(&mut self, node: NodeId, open: bool) {
        self.opened.retain(|choice| choice.0 != node);
        self.revealed.retain(|choice| choice.0 != node);
        remember(&mut self.opened, (node, open));
    }

    /// Shows the children of `node` that stand at `places`.
    pub fn reveal(&mut self, node: NodeId, places: Range<usize>) {
        remember(&mut self.revealed, (node, places));
    }

    /// Undoes the closing of `node`.
    pub fn unclose(&mut self, node: NodeId) {
        self.opened.retain(|&choice| choice != (node, false));
    }

    pub(super) fn choice(&self, node: NodeId) -> Option<bool> {
        let choice = self.opened.iter().find(|choice| choice.0 == node);
        choice.map(|choice| choice.1)
    }

    pub(super) fn revealed(&self, node: NodeId) -> impl Iterator<Item = Range<usize>> {
        let choices = self.revealed.iter().filter(move |choice| choice.0 == node);
        choices.map(|choice| choice.1.clone())
    }
}

fn remember<T>(choices: &mut Vec<T>, choice: T) {
    if choices.len() == MOST_CHOICES {
        choices.remove(0);
    }
    choices.push(choice);
}
