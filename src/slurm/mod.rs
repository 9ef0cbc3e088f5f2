//! Slurm's fair share.

pub mod f80;
pub mod listing;
pub mod read;
mod write;

use crate::Finding;
use crate::scheduler::{Example, Scheduler};

pub(crate) static SCHEDULER: Scheduler = Scheduler {
    key: "slurm",
    name: "Slurm",
    command: "sshare -alP",
    examples: &[Example {
        title: "Three departments",
        text: include_str!("examples/departments.txt"),
        focus: "gus",
    }],
    empty: "Account|User|RawShares|RawUsage\nroot|||\n",
    recognises: |_| true,
    read: |_, _, _| {
        Box::pin(async { Err(Finding::error("unread", "Nothing evaluates this yet.")) })
    },
};
