//! Slurm's fair share: Fair Tree, classic and depth-oblivious.
//!
//! Text is [`read`] into a [`listing`], from which a [`Cluster`] is inferred. Edits change the
//! cluster, and an algorithm's pass over it gives the values and the steps.

mod answers;
mod association;
mod bounds;
mod cells;
mod classic;
mod cluster;
mod columns;
mod deferred;
mod derivations;
mod edits;
mod explained;
pub mod f80;
pub mod fair_tree;
mod figures;
mod findings;
mod infer;
pub mod listing;
mod method;
mod placement;
mod progress;
pub mod read;
mod record;
mod trials;
mod words;
mod write;

use std::rc::Rc;

pub use cluster::Cluster;

use crate::pace::{self, Pace, Phase};
use crate::scheduler::{Example, Reading, Scheduler};
use crate::{Finding, Settings, lazy};

/// The tree that the page opens on.
pub const OPENING: Example = Example {
    title: "Three departments",
    text: include_str!("examples/departments.txt"),
    focus: "gus",
};

const EXAMPLES: &[Example] = &[
    OPENING,
    Example {
        title: "One account among 110 users",
        text: include_str!("examples/one-account.txt"),
        focus: "ida",
    },
    Example {
        title: "A campus, three levels deep",
        text: include_str!("examples/campus.txt"),
        focus: "ana",
    },
    Example {
        title: "Two accounts that tie",
        text: include_str!("examples/tied-accounts.txt"),
        focus: "b1",
    },
    Example {
        title: "The campus under the classic formula",
        text: include_str!("examples/classic.txt"),
        focus: "ana",
    },
];

pub(crate) static SCHEDULER: Scheduler = Scheduler {
    key: "slurm",
    name: "Slurm",
    command: "sshare -alP",
    fetch_examples: || lazy!(more, &'static [Example], EXAMPLES),
    empty: "Account|User|RawShares|RawUsage\nroot|||\n",
    recognises: read::recognises,
    reader: || Ok(|text, settings, pace| Box::pin(evaluate(text, settings, pace))),
};

async fn evaluate(text: &str, settings: &Settings, pace: &dyn Pace) -> Result<Reading, Finding> {
    let (listing, origin) = origin(text, settings, &Phase::new(pace, 0.0, 0.9)).await?;
    let pass = Phase::new(pace, 0.9, 1.0);
    Ok(Reading {
        source: listing,
        explanation: Rc::new(explained::Explained::unedited(Rc::new(origin), &pass).await),
    })
}

async fn origin(
    text: &str,
    settings: &Settings,
    pace: &dyn Pace,
) -> Result<(Rc<listing::Listing>, infer::Origin), Finding> {
    let choices = method::Choices::read(settings)?;
    let listing = Rc::new(read::read(text, settings, pace).await?);
    let placed = match placement::is_needed(&listing) {
        true => (deferred::fetch()?.place_by_trial)(&listing, choices, pace).await,
        false => None,
    };
    let origin = match placed {
        Some(origin) => origin,
        None => infer::infer(listing.clone(), choices, pace).await?,
    };
    Ok((listing, origin))
}

impl Cluster {
    /// The cluster that `text` lists, ready for [`fair_tree::run`].
    ///
    /// # Errors
    ///
    /// The text cannot be read.
    pub fn read(text: &str) -> Result<Self, Finding> {
        let (_, origin) =
            pace::at_once(async |pace| origin(text, &Settings::default(), pace).await)?;
        Ok(Rc::unwrap_or_clone(origin.cluster))
    }
}
