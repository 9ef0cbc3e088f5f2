//! What the schedulers that are set up by a file have in common. None of it knows a scheduler.
//!
//! A scheduler reads its text with [`xml`] or [`data`], and keeps the byte [`Span`] of each thing
//! that it may have to change. It holds its queues in [`Queues`], which carries out the edits of
//! structure, and records its steps with [`descent`]. To export, it compares the edited model with
//! the original and writes the difference with a [`Patch`].

pub mod changes;
pub mod cluster;
pub mod data;
pub mod descent;
mod findings;
pub mod java;
pub mod lookalikes;

mod progress;
mod queues;
pub mod spelling;
mod text;
pub mod xml;

pub use crate::pages::Pages;
pub use findings::{Findings, removal_label};
pub use progress::Progress;
pub use queues::{Queues, refused_edit};
pub use text::{Lines, Patch, Span, indent_at, joined, line_at, newline_of};

use crate::scheduler::Scheduler;

/// Stands in a comment on the first line of a [reduced](crate::scheduler::Source::reduced) text.
const REDUCED: &str = "Reduced by sharetree: not a file to deploy";

/// The first comment of a reduced text. It names the scheduler, as the rest may not show which it is.
pub fn reduced_for(scheduler: &Scheduler) -> String {
    [REDUCED, " to ", scheduler.key].concat()
}

/// Whether `text` came from a link, so that only the changed settings may be exported from it.
pub fn is_reduced(text: &str) -> bool {
    (text.lines().next()).is_some_and(|line| line.contains(REDUCED))
}
