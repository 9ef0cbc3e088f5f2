//! A document is its source text, its settings and a list of edits.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::pace::{self, Pace};
use crate::scheduler::{self, Reading, Scheduler, Source};
use crate::{Edit, Explanation, Finding, Settings, limits};

/// All that is needed to open a document again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub text: Rc<str>,
    #[serde(default)]
    pub settings: Settings,
    #[serde(default)]
    pub edits: Vec<Edit>,
}

impl From<&str> for Draft {
    fn from(text: &str) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }
}

/// A draft that has been read and evaluated. It never changes; an edit gives a new one.
#[derive(Clone)]
pub struct Document {
    draft: Draft,
    scheduler: &'static Scheduler,
    reading: Reading,
    explanation: Rc<dyn Explanation>,
}

impl std::fmt::Debug for Document {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.draft.fmt(f)
    }
}

impl Document {
    /// Reads the text and applies the edits.
    ///
    /// # Errors
    ///
    /// The text cannot be read or is past a limit, or a setting or an edit is impossible.
    pub fn open(draft: impl Into<Draft>) -> Result<Self, Finding> {
        pace::at_once(async |pace| Self::open_paced(draft.into(), pace).await)
    }

    /// As [`Document::open`], pausing whenever `pace` asks.
    pub async fn open_paced(draft: Draft, pace: &dyn Pace) -> Result<Self, Finding> {
        limits::check_bytes(draft.text.len())?;
        let scheduler = scheduler::for_text(&draft.text);
        let reading = (scheduler.reader)()?(&draft.text, &draft.settings, pace).await?;
        Self::replay(draft, scheduler, reading)
    }

    /// This document with one more edit.
    ///
    /// # Errors
    ///
    /// The scheduler would not allow the edit.
    pub fn edited(&self, edit: Edit) -> Result<Self, Finding> {
        let mut edited = self.clone();
        edited.explanation = self.explanation.edited(std::slice::from_ref(&edit))?;
        edited.draft.edits.push(edit);
        Ok(edited)
    }

    /// This document's text and settings with other edits, as an undo needs. The text is not read
    /// again.
    ///
    /// # Errors
    ///
    /// The scheduler would not allow one of the edits.
    pub fn with_edits(&self, edits: Vec<Edit>) -> Result<Self, Finding> {
        let draft = Draft {
            text: self.draft.text.clone(),
            settings: self.draft.settings.clone(),
            edits,
        };
        Self::replay(draft, self.scheduler, self.reading.clone())
    }

    fn replay(
        draft: Draft,
        scheduler: &'static Scheduler,
        reading: Reading,
    ) -> Result<Self, Finding> {
        let explanation = match draft.edits.as_slice() {
            [] => reading.explanation.clone(),
            edits => reading.explanation.edited(edits)?,
        };
        Ok(Self {
            draft,
            scheduler,
            reading,
            explanation,
        })
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn scheduler(&self) -> &'static Scheduler {
        self.scheduler
    }

    pub fn source(&self) -> &dyn Source {
        &*self.reading.source
    }

    /// The tree with its edits.
    pub fn explanation(&self) -> &Rc<dyn Explanation> {
        &self.explanation
    }

    /// The tree without its edits.
    pub fn before(&self) -> &Rc<dyn Explanation> {
        &self.reading.explanation
    }
}
