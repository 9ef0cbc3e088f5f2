//! A document is its source text, its settings and a list of edits.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::pace::{self, Pace, Phase};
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
        // Where only carriage returns end the lines, every reader is given line feeds.
        let lines = text.trim_end();
        let text = match lines.contains('\n') || !lines.contains('\r') {
            true => text.into(),
            false => text.replace('\r', "\n").into(),
        };
        Self {
            text,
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
    pub async fn open_paced(mut draft: Draft, pace: &dyn Pace) -> Result<Self, Finding> {
        limits::check_bytes(draft.text.len())?;

        let scheduler = scheduler::for_text(&draft.text);
        let read = if draft.edits.is_empty() { 1.0 } else { 0.7 };
        let phase = Phase::new(pace, 0.0, read);
        let reading = (scheduler.reader)()?(&draft.text, &draft.settings, &phase).await;
        let reading = reading.map_err(|refusal| {
            scheduler::or_letter_case(refusal, &draft.text).or_encoding_of(&draft.text)
        })?;
        let edits = std::mem::take(&mut draft.edits);
        let unedited = Self {
            explanation: reading.explanation.clone(),
            draft,
            scheduler,
            reading,
        };
        (unedited.with_edits_paced(edits, &Phase::new(pace, read, 1.0))).await
    }

    /// This document with one more edit.
    ///
    /// # Errors
    ///
    /// The scheduler would not allow the edit.
    pub fn edited(&self, edit: Edit) -> Result<Self, Finding> {
        pace::at_once(async |pace| self.edited_paced(edit, pace).await)
    }

    /// As [`Document::edited`], pausing whenever `pace` asks.
    pub async fn edited_paced(&self, edit: Edit, pace: &dyn Pace) -> Result<Self, Finding> {
        limits::check_edits(self.draft.edits.len() + 1)?;
        let mut edited = self.clone();
        edited.explanation = self
            .explanation
            .edited_paced(std::slice::from_ref(&edit), pace)
            .await?;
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
        pace::at_once(async |pace| self.with_edits_paced(edits, pace).await)
    }

    /// As [`Document::with_edits`], pausing whenever `pace` asks.
    pub async fn with_edits_paced(
        &self,
        edits: Vec<Edit>,
        pace: &dyn Pace,
    ) -> Result<Self, Finding> {
        // A saved file may hold any number, so they go in batches with a pause after each.
        let (mut explanation, mut done) = (self.before().clone(), 0.0);
        for batch in edits.chunks(limits::EDITS) {
            let until = done + batch.len() as f32 / edits.len() as f32;
            let phase = Phase::new(pace, done, until.min(1.0));
            explanation = explanation.edited_paced(batch, &phase).await?;
            <dyn Pace>::reached(&phase, 1, 1).await;
            done = until.min(1.0);
        }
        let mut edited = self.clone();
        (edited.explanation, edited.draft.edits) = (explanation, edits);
        Ok(edited)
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
