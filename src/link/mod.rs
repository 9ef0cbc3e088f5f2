//! Links and saved files: a document and a view of it, as text that opens them again.
//!
//! ```
//! use sharetree::Document;
//! use sharetree::link::{Snapshot, View};
//!
//! let text = "my notes\nAccount|User|RawShares|RawUsage\nroot|||\n root|ada|1|5\n";
//! let document = Document::open(text)?;
//! let fragment = Snapshot::reduced(&document, View::default()).checked(&document)?.fragment();
//!
//! let opened = Snapshot::read(&fragment).expect("it is a link")?;
//! assert!(opened.draft.text.contains("ada") && !opened.draft.text.contains("notes"));
//! # Ok::<(), sharetree::Finding>(())
//! ```

mod file;
mod fragment;
mod names;
mod proof;

use serde::{Deserialize, Serialize};

pub use names::{Name, names, names_paced, names_replaced};

use crate::answer::Question;
use crate::pace::{self, Pace, Phase, Work};
use crate::walk::StepName;
use crate::{Document, Draft, Explanation, Finding, NodeId, lazy};

/// Where the page is published, if `SHARETREE_URL` said so when this was built.
pub const PUBLIC_ADDRESS: Option<&str> = option_env!("SHARETREE_URL");

/// The most characters of a link that mail and chat can be trusted with.
pub const SAFE_LENGTH: usize = 2000;

/// The format of links and files. It goes up whenever an older release would misread them.
const VERSION: u32 = 1;

/// What a link or a saved file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub draft: Draft,
    pub view: View,
}

/// What a reader is looking at.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    pub question: Question,
    /// `None` is the finished tree.
    pub step: Option<StepName>,
}

impl Snapshot {
    /// What to put in a link: only what the explanation uses. Have it [`checked`](Self::checked).
    pub fn reduced(document: &Document, view: View) -> Self {
        pace::at_once(async |pace| Self::reduced_paced(document, view, pace).await)
    }

    /// As [`Snapshot::reduced`], pausing whenever `pace` asks.
    pub async fn reduced_paced(document: &Document, view: View, pace: &dyn Pace) -> Self {
        names::reduce(document, view, &mut |_, name| name.into(), pace).await
    }

    /// As [`Snapshot::reduced`], with all of the [`names`] replaced and no value changed.
    pub fn anonymous(document: &Document, view: View) -> Self {
        pace::at_once(async |pace| Self::anonymous_paced(document, view, pace).await)
    }

    /// As [`Snapshot::anonymous`], pausing whenever `pace` asks.
    pub async fn anonymous_paced(document: &Document, view: View, pace: &dyn Pace) -> Self {
        names::replace(document, view, pace).await.0
    }

    /// As [`Snapshot::anonymous_paced`], with a sentence for the sender alone that says what the
    /// one or two who are selected are now called.
    pub async fn anonymous_with_key(
        document: &Document,
        view: View,
        pace: &dyn Pace,
    ) -> (Self, Option<String>) {
        names::replace(document, view, pace).await
    }

    /// This snapshot of `document`, if it opens to the same rows, values and verdict. It is opened
    /// to see, unless the tree is large and has no error or warning.
    ///
    /// # Errors
    ///
    /// It would not, as the text is so mangled that it rests on what a link leaves behind.
    pub fn checked(self, document: &Document) -> Result<Self, Finding> {
        pace::at_once(async |pace| self.checked_paced(document, pace).await)
    }

    /// As [`Snapshot::checked`], pausing whenever `pace` asks.
    pub async fn checked_paced(
        self,
        document: &Document,
        pace: &dyn Pace,
    ) -> Result<Self, Finding> {
        proof::check(&self, document, pace).await?;
        Ok(self)
    }

    /// The end of a link, from its `#` on.
    pub fn fragment(&self) -> String {
        pace::at_once(async |pace| self.fragment_paced(pace).await)
    }

    /// As [`Snapshot::fragment`], pausing whenever `pace` asks.
    pub async fn fragment_paced(&self, pace: &dyn Pace) -> String {
        let json = self.file_paced(&Phase::new(pace, 0.0, 0.1)).await;
        fragment::write(&json, &Phase::new(pace, 0.1, 1.0)).await
    }

    /// A link to the page at `base`.
    ///
    /// # Errors
    ///
    /// `base` is not a web address. A path would tell the reader about the sender's disk.
    pub fn link(&self, base: &str) -> Result<String, Finding> {
        let page = base.split('#').next().unwrap_or_default().trim();
        if fragment::is_web_address(page) {
            return Ok(format!("{page}{}", self.fragment()));
        }
        Err(
            Finding::error("link-base", "A link needs the web address of the page.")
                .with_hint("Give one that starts with https:// or http://, or send a saved file."),
        )
    }

    /// The contents of a saved file.
    pub fn file(&self) -> String {
        pace::at_once(async |pace| self.file_paced(pace).await)
    }

    /// As [`Snapshot::file`], pausing whenever `pace` asks.
    pub async fn file_paced(&self, pace: &dyn Pace) -> String {
        file::write(self, pace).await
    }

    /// Opens a link, its fragment alone, or a saved file. `None` if `text` is none of them.
    pub fn read(text: &str) -> Option<Result<Self, Finding>> {
        let is_packed = Self::is_packed_in(text);
        is_packed.then(|| pace::at_once(async |pace| Self::unpack(text, pace).await))
    }

    /// Whether `text` is meant as a link or a saved file, sound or not. It is quick to tell.
    pub fn is_packed_in(text: &str) -> bool {
        let text = trimmed(text);
        file::is_saved(file::unfenced(text)) || fragment::is_link(text)
    }

    /// As [`Snapshot::read`] for a text that one [is packed in](Self::is_packed_in), pausing
    /// whenever `pace` asks.
    ///
    /// # Errors
    ///
    /// It is damaged, cut short, too large, or from a newer version.
    pub async fn unpack(text: &str, pace: &dyn Pace) -> Result<Self, Finding> {
        type Reader = for<'a> fn(&'a str, &'a dyn Pace) -> Work<'a, Result<Snapshot, Finding>>;
        let read = lazy!(links, Reader, |text, pace| Box::pin(unpacked(text, pace)))?;
        read(trimmed(text), pace).await
    }
}

async fn unpacked(text: &str, pace: &dyn Pace) -> Result<Snapshot, Finding> {
    if file::is_saved(file::unfenced(text)) {
        return file::read(file::unfenced(text).as_bytes(), pace).await;
    }
    let json = fragment::read(text, &Phase::new(pace, 0.0, 0.5)).await?;
    file::read(&json, &Phase::new(pace, 0.5, 1.0)).await
}

fn trimmed(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_start()
}

impl View {
    /// This view without the nodes that are not in the tree, as a link may name any.
    #[must_use]
    pub fn within(mut self, explanation: &dyn Explanation) -> Self {
        let is_absent = |node: &mut NodeId| !explanation.tree().contains(*node);
        self.question.node.take_if(is_absent);
        self.question.other.take_if(is_absent);
        self.step.take_if(|step| is_absent(&mut step.node));
        self
    }
}

fn from_newer_version(what: &str) -> Finding {
    let message = format!("This {what} was made by a newer version of sharetree.");
    Finding::error("newer-version", message).with_hint("Open it with the latest version.")
}
