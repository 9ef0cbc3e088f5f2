//! Lessons: data that points at the real interface. `docs/lessons.md` describes the format.
//!
//! A lesson holds no results. Its prose and its checks name values, and the engine supplies them.
//!
//! ```
//! use sharetree::lesson::{Attempt, Lesson};
//!
//! let text = "
//! title: Two users
//! trees:
//!   pair: |
//!     Account|User|RawShares|RawUsage
//!     root|||
//!      root|ada|1|30
//!      root|bo|1|10
//! stages:
//!   - title: Who is first?
//!     tree: pair
//!     text: There are {user_count} users.
//!     ask: What is the FairShare of {ada}?
//!     answer: ada.fairshare
//!     right: Yes, {ada} is last.
//!     wrong: Divide the rank by the number of users.
//! ";
//! let lesson = Lesson::read(text, &[])?;
//! let stage = &lesson.stages[0];
//! let told = lesson.tell(stage, &stage.text, &stage.scene.document)?;
//! assert_eq!(told.to_string(), "There are 2 users.");
//! assert!(lesson.judge(stage, Attempt::Number("1/2"))?.is_right);
//! # Ok::<(), sharetree::Finding>(())
//! ```

mod course;
mod fields;
mod formula;
mod judge;
mod read;
mod rehearsal;
mod scene;
mod text;

pub use course::{Course, Entry, Section, Term};
pub use judge::{Attempt, Judgement};
pub use scene::Scene;
pub use text::{Block, Passage, Piece};

use crate::{Document, Finding};

/// A lesson whose every stage has been tried out.
#[derive(Debug)]
pub struct Lesson {
    pub title: String,
    /// Never empty.
    pub stages: Vec<Stage>,
    /// What to look for in one's own tree.
    pub ending: Written,
    /// The lesson's own terms, and then those of the glossary.
    pub terms: Vec<Term>,
    trees: Vec<(String, Document)>,
}

/// One idea.
#[derive(Debug)]
pub struct Stage {
    /// Its name in links.
    pub id: String,
    pub title: String,
    pub scene: Scene,
    pub text: Written,
    pub check: Option<Check>,
}

/// Something for the reader to predict or to bring about.
#[derive(Debug)]
pub struct Check {
    pub ask: Written,
    pub task: Task,
    /// The wrong answers that have a reason of their own. Every choice is among them, since only
    /// the engine knows which is right.
    pub cases: Vec<Case>,
    pub right: Written,
    /// The reason for any other wrong answer.
    pub wrong: Written,
    /// What a right answer uncovers.
    pub then: Option<Scene>,
}

#[derive(Debug)]
pub enum Task {
    /// Pick the case whose claim holds.
    Choose,
    /// Type the value of a sum.
    Number { answer: Written, unit: String },
    /// Edit the tree until a claim holds.
    Goal { claim: Written, solution: Written },
}

/// An answer that the author has foreseen.
#[derive(Debug)]
pub struct Case {
    /// A choice's label, the sum that gives a wrong number, or edits that miss a goal.
    pub given: Written,
    /// What makes a choice right, or what tells this way of missing a goal.
    pub claim: Written,
    pub why: Written,
}

/// Text as the author wrote it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Written {
    pub text: String,
    /// The line of the lesson on which it starts.
    pub line: u32,
}

impl Written {
    fn fault(&self, message: impl Into<String>) -> Finding {
        Finding::error("lesson", message.into()).on_line(self.line)
    }

    /// A finding about something that this text asked for, at this text's place.
    fn blame(&self, finding: Finding) -> Finding {
        finding.on_line(self.line)
    }

    fn lines(&self) -> impl Iterator<Item = Self> {
        (self.text.lines().zip(self.line..)).map(|(text, line)| Self {
            text: text.into(),
            line,
        })
    }

    fn is_empty(&self) -> bool {
        self.text.trim().is_empty()
    }
}
