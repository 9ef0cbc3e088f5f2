//! What every front end draws from. Front ends know no scheduler: all that is particular to one
//! is described here.

use std::rc::Rc;

use serde::Serialize;

use crate::answer::{Part, Question, Topic};
use crate::bands::{Band, Level, Scale};
use crate::cell::{Cell, CellId, Column, Derivation, Known, Value};
use crate::link::View;
use crate::pace::{self, Pace, Work};
use crate::prose::Prose;
use crate::settings::Field;
use crate::tree::{NodeKind, Tree};
use crate::walk::Walk;
use crate::{Document, Edit, Finding, NodeId};

/// A tree with its values, the steps that led to them, and remarks on it.
///
/// Values are computed once. Words are built on demand, so ask only for what is on screen.
/// What can take long has a paced form, which is the one that a scheduler writes.
/// Methods that take a [`NodeId`] expect one that [`Tree::contains`].
pub trait Explanation {
    fn algorithm(&self) -> &'static Algorithm;

    /// The algorithm in a few plain lines, which [`crate::walk::StepKind::line`] counts.
    fn lines(&self) -> Vec<Prose>;

    /// The tree as the scheduler lists it.
    fn tree(&self) -> &Tree;

    fn node(&self, node: NodeId) -> Node<'_>;

    /// Whether the input leaves open which node holds `node`. It then hangs from the root in
    /// [`tree`](Self::tree), and is drawn with no parent.
    fn is_adrift(&self, _node: NodeId) -> bool {
        false
    }

    fn cell(&self, cell: CellId) -> Cell;

    fn derivation(&self, cell: CellId) -> Derivation;

    fn walk(&self) -> &Walk;

    /// What happens at `step`, with its real numbers.
    fn sentence(&self, step: usize) -> Prose;

    /// The [`sentence`](Self::sentence) for a reader who has selected a node, and may be comparing
    /// it with another. Where the step sets their branches apart, it names those.
    fn caption(&self, step: usize, _asked: [Option<NodeId>; 2]) -> Prose {
        self.sentence(step)
    }

    /// The ladder's rung beside `run`: siblings, with all below them, that stand side by side in
    /// [`Walk::order_at`] `step`. `None` where there is nobody to place.
    fn rung(&self, run: &[NodeId], step: usize) -> Option<Rung>;

    /// The number that the marker carries as it walks the tree, if the algorithm keeps one.
    fn counter(&self, _step: usize) -> String {
        String::new()
    }

    /// The node that the input is evidently about, to select when it is opened.
    fn focus(&self) -> Option<NodeId> {
        None
    }

    /// The most severe first.
    fn findings(&self) -> &[Finding];

    /// How our results compare with those that the input printed, if it printed any.
    fn agreement(&self) -> Option<Agreement>;

    /// The settings that apply to this tree.
    fn fields(&self) -> Vec<Field>;

    /// How to write a cluster's size, for a box to show while no size holds.
    fn size_example(&self) -> &'static str {
        ""
    }

    /// What can be asked about the selection, or about the whole tree.
    fn topics(&self, question: &Question) -> Vec<Topic>;

    /// The answer to the [`Topic`] with that key.
    fn answer(&self, topic: &str, question: &Question) -> Vec<Part> {
        pace::at_once(async |pace| self.answer_paced(topic, question, pace).await)
    }

    /// As [`answer`](Self::answer), pausing whenever `pace` asks.
    fn answer_paced<'a>(
        &'a self,
        topic: &'a str,
        question: &'a Question,
        pace: &'a dyn Pace,
    ) -> Work<'a, Vec<Part>>;

    /// A small document that gives the same answer to `question`, and a view of its deciding step.
    /// `None` where no answer offers [`Effect::Share`](crate::answer::Effect::Share).
    fn excerpt(&self, _question: &Question) -> Result<Option<Excerpt>, Finding> {
        Ok(None)
    }

    /// A setting that keeps what the names decide in this edited tree, for a link that replaces them.
    fn effect_of_names<'a>(&'a self, _: &'a dyn Pace) -> Work<'a, Option<(&'static str, String)>> {
        pace::done(None)
    }

    /// Facts about the whole tree, by their names in JSON.
    fn facts(&self) -> Vec<(&'static str, Value, Known)>;

    /// What a node is called and how it is set up, by their names in JSON.
    fn record(&self, node: NodeId) -> Record;

    /// This tree after `edits`, or why the first impossible one is so.
    fn edited(&self, edits: &[Edit]) -> Edited {
        pace::at_once(async |pace| self.edited_paced(edits, pace).await)
    }

    /// As [`edited`](Self::edited), pausing whenever `pace` asks. No long work is left for later.
    fn edited_paced<'a>(&'a self, edits: &'a [Edit], pace: &'a dyn Pace) -> Work<'a, Edited>;

    /// The edit that puts `typed` in a cell or a [`NodeField`], whose key is `key`. Always ask:
    /// the edit may have to hold more, such as the partition on show or the unit of a drag.
    fn setting(&self, node: NodeId, key: &str, typed: &str) -> Edit {
        Edit::set(node, key, typed)
    }

    /// Values beyond the table's, to show for the selected node. They have cells and derivations
    /// like the others, and are in the JSON.
    fn details(&self) -> &'static [&'static Column] {
        &[]
    }

    /// What can be set on a node beyond its cells. The root's include those of the whole file.
    fn node_fields(&self, _node: NodeId) -> Vec<NodeField> {
        Vec::new()
    }

    /// Whether the config would load. `None` where the input is no config.
    fn verdict(&self) -> Option<Verdict> {
        None
    }

    /// The line that best stands for `node`. Like those of findings, it counts in the document's
    /// own text, whatever the edits. See [`crate::scheduler::Source::file_name`].
    fn line(&self, _node: NodeId) -> Option<u32> {
        None
    }

    /// The config with the edits made. `None` where the input is no config.
    fn export(&self) -> Option<Export> {
        pace::at_once(async |pace| self.export_paced(pace).await)
    }

    /// As [`export`](Self::export), pausing whenever `pace` asks.
    fn export_paced<'a>(&'a self, _pace: &'a dyn Pace) -> Work<'a, Option<Export>> {
        pace::done(None)
    }

    /// The resources that the picture of [bands](crate::bands) can show. Without any, there is no
    /// such picture. A partition is picked among the [`fields`](Self::fields).
    fn scales(&self) -> Vec<Scale> {
        Vec::new()
    }

    /// The band of `node` at `step`. `scale` counts in [`scales`](Self::scales).
    fn band(&self, _node: NodeId, _scale: usize, _step: usize) -> Band {
        Band::default()
    }

    /// The amount of that band's share. It is asked of thousands of siblings, so it words nothing.
    fn band_width(&self, node: NodeId, scale: usize, step: usize) -> Option<f64> {
        self.band(node, scale, step).share.map(|share| share.amount)
    }

    /// The water among the children of `parent` at `step`, while it is rising.
    fn level(&self, _parent: NodeId, _scale: usize, _step: usize) -> Option<Level> {
        None
    }
}

/// A document to give away, and what its reader is to look at.
pub type Excerpt = (Document, View);

/// A tree after edits, or why the first impossible one is so.
pub type Edited = Result<Rc<dyn Explanation>, Finding>;

/// A setting of one node. Change it through [`Explanation::setting`]. Blank text unsets it.
#[derive(Clone, Debug, PartialEq)]
pub struct NodeField {
    /// The scheduler's name for it, which is also its label.
    pub key: &'static str,
    /// What it means, for a newcomer.
    pub help: &'static str,
    /// As written. `None` where it is unset.
    pub value: Option<String>,
    /// What holds while it is unset.
    pub default: String,
    /// Values to pick from. Empty where it is typed.
    pub choices: &'static [&'static str],
}

/// Whether a config would load. It would if no finding is an error.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The release that it holds for: "Hadoop 3.4.2".
    pub release: &'static str,
    /// A sentence that names the release.
    pub summary: Prose,
}

/// An edited config, to copy or save.
#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    pub file_name: &'static str,
    pub text: String,
    /// Whether it is the whole file, with only the edited spans changed. A link does not carry the
    /// whole file, so from one come only the changed settings.
    pub whole: bool,
    /// What it is and how to apply it.
    pub note: Prose,
}

/// An algorithm's name, and what to show of it.
#[derive(Debug, PartialEq, Eq)]
pub struct Algorithm {
    /// Its name in JSON and settings.
    pub key: &'static str,
    pub name: &'static str,
    /// The heading over the names in the table.
    pub name_heading: &'static str,
    pub columns: &'static [&'static Column],
    /// The bars on each node of the picture: a fraction from 0 to 1, and its legend.
    pub bars: &'static [(&'static Column, &'static str)],
    /// The number on each node of the picture.
    pub figure: &'static Column,
    /// What it is all for.
    pub result: &'static Column,
    /// The heading over the ladder. Empty where there is no ladder.
    pub ladder: &'static str,
}

/// What to call a node, and what can be done to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Node<'a> {
    pub name: &'a str,
    pub kind: NodeKind,
    /// What tells it from a namesake, such as its partition.
    pub qualifier: Option<&'a str>,
    /// The kinds of node that can be added or moved under it.
    pub accepts: &'static [NodeKind],
    /// Whether it can be renamed, moved and removed.
    pub movable: bool,
}

/// A place on the ladder.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rung {
    /// "4", or "120–31" for many.
    pub place: String,
    /// Who stands there: "bo", or "90 users". Empty until the walk has put someone there.
    pub holder: String,
    /// "4 ÷ 7 =", where there is a sum to show.
    pub sum: String,
    /// "0.571". Empty until it is revealed.
    pub result: String,
    /// The same number on the rungs of all who share one place.
    pub tie: Option<u32>,
}

/// How many printed results we reproduced.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Agreement {
    /// Reproduced without looking at them.
    pub independent: usize,
    /// Used to settle what the other columns leave open.
    pub settled: usize,
    /// Not reproduced. A finding says why.
    pub different: usize,
    pub summary: Prose,
}

/// The scheduler's own fields of a node in JSON.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub path: String,
    pub names: Vec<(&'static str, Value)>,
    /// The settings as written.
    pub configured: Vec<(&'static str, Value)>,
}

impl dyn Explanation + '_ {
    /// Whether `node` is one that holds others: an account, or a queue with children.
    pub fn is_branch(&self, node: NodeId) -> bool {
        self.node(node).kind == NodeKind::Account || !self.tree().children(node).is_empty()
    }

    /// How many levels a table indents `node` by.
    pub fn indent(&self, node: NodeId) -> usize {
        self.tree().depth(node) - usize::from(self.is_adrift(node))
    }

    /// The table's columns, and then the details.
    pub fn all_columns(&self) -> impl Iterator<Item = &'static Column> + use<> {
        (self.algorithm().columns.iter().chain(self.details())).copied()
    }

    /// The column with that key.
    pub fn column(&self, key: &str) -> Option<&'static Column> {
        self.all_columns().find(|column| column.key == key)
    }
}
