//! The text, read and evaluated without edits.

use super::explained::Explained;
use super::model::Model;
use super::options::{self, Options};
use super::order::EditedOrder;
use super::tags::TOP;
use crate::config::xml::past_comments;
use crate::config::{Lines, Progress, Span};
use crate::pace::Pace;
use crate::scheduler::Reading;
use crate::{Finding, Settings};
use std::cell::OnceCell;
use std::rc::{Rc, Weak};

/// The file as it was read, which edits leave alone.
pub struct Origin {
    pub text: Rc<str>,
    /// The part of the text that is markup.
    pub extent: Span,
    pub lines: Lines,
    /// Where a DOCTYPE starts.
    pub doctype: Option<usize>,
    pub model: Model,
    pub options: Options,
    pub unedited: OnceCell<Weak<Explained>>,
}

impl Origin {
    /// What follows the top element and any comments after it.
    pub fn trailing(&self) -> &str {
        past_comments(&self.text[self.extent.end..])
    }

    /// Whether that is markup, which is in the file, and no prompt, which came with the paste.
    pub fn has_trailing_tags(&self) -> bool {
        (self.trailing().lines()).any(|line| line.trim_start().starts_with('<'))
    }
}

pub async fn read(
    text: &Rc<str>,
    settings: &Settings,
    pace: &dyn Pace,
) -> Result<Reading, Finding> {
    let options = Options::read(settings)?;
    let progress = &Progress::new(pace, text, 0.4);
    let (mut model, extent) = Model::read(text, options.always_default, progress).await?;
    options::mark_busy(&mut model, settings)?;
    model.edited_order = EditedOrder::read(settings).map(Rc::new);
    progress.stage(1.0, 10 * model.queues.id_count());
    let top = model.tags[TOP].span.clone().unwrap_or_default();
    let is_outside_comments = |&at: &usize| text[..at].rfind("<!--") <= text[..at].rfind("-->");
    let doctype = (text[..top.start].rfind("<!DOCTYPE"))
        .filter(|at| *at >= extent.start && is_outside_comments(at));
    let origin = Origin {
        text: text.clone(),
        extent,
        lines: Lines::read(text, progress).await,
        doctype,
        model: model.clone(),
        options,
        unedited: OnceCell::new(),
    };
    let explained = Explained::new(Rc::new(origin), model, progress).await;
    let explained = explained.completed(progress).await;
    (explained.origin.unedited).get_or_init(|| Rc::downgrade(&explained));
    Ok(Reading {
        source: explained.clone(),
        explanation: explained,
    })
}
