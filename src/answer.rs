//! Questions that people ask of a tree, and the parts that answers are made of.

use serde::{Deserialize, Serialize};

use crate::prose::{Prose, Tone};
use crate::settings::{Field, Settings};
use crate::walk::StepName;
use crate::{Edit, NodeId};

/// Whom a reader asks about.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Question {
    /// The selection.
    pub node: Option<NodeId>,
    /// Whom to compare it with.
    pub other: Option<NodeId>,
    /// What the reader typed into the answers' [`Part::Fields`].
    pub inputs: Settings,
}

/// Something that can be asked. Listing topics is cheap; answering one may not be.
#[derive(Clone, Debug, PartialEq)]
pub struct Topic {
    pub key: &'static str,
    /// The question, in the reader's words.
    pub title: Prose,
    /// Whether to answer without being asked.
    pub open: bool,
}

/// A piece of an answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Paragraph(Prose),
    /// The first row holds the headings.
    Table(Vec<Vec<Prose>>),
    /// Commands to copy.
    Code(String),
    /// Assumptions that the reader can change, kept in [`Question::inputs`].
    Fields(Vec<Field>),
    Plot(Plot),
    Actions(Vec<Action>),
}

/// Lines over a common horizontal axis. Both axes start at 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    pub x_label: &'static str,
    pub y_label: &'static str,
    pub lines: Vec<PlotLine>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlotLine {
    pub label: String,
    pub tone: Tone,
    pub points: Vec<(f64, f64)>,
}

/// A button.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub label: String,
    pub effect: Effect,
}

/// What a button does.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Edit(Edit),
    /// Sets a setting. Offered with text that could not be read, it reads that text again.
    Setting {
        key: &'static str,
        value: String,
    },
    /// Goes to a step.
    Seek(StepName),
    /// Sets [`Question::other`], or lets the reader pick a node for it.
    Compare(Option<NodeId>),
    /// Shares the [`excerpt`](crate::Explanation::excerpt) for this question.
    Share(Question),
}

impl Action {
    pub fn new(label: impl Into<String>, effect: Effect) -> Self {
        Self {
            label: label.into(),
            effect,
        }
    }
}
