//! YARN's Fair Scheduler, as Hadoop 3.4 has it.
//!
//! The file is read into `tags`, which declare a `model`'s queues and which edits change. From
//! what is `written` follow the `creation` of the queues, and the `water` level in each parent.

use crate::scheduler::{Example, Scheduler};

#[cfg(feature = "yarn-fair")]
mod answers;
#[cfg(feature = "yarn-fair")]
mod cells;
#[cfg(feature = "yarn-fair")]
mod change_list;
#[cfg(feature = "yarn-fair")]
mod columns;
#[cfg(feature = "yarn-fair")]
mod creation;
#[cfg(feature = "yarn-fair")]
mod derivations;
#[cfg(feature = "yarn-fair")]
mod edits;
#[cfg(feature = "yarn-fair")]
mod explained;
#[cfg(feature = "yarn-fair")]
mod export;
#[cfg(feature = "yarn-fair")]
mod fields;
#[cfg(feature = "yarn-fair")]
mod findings;
#[cfg(feature = "yarn-fair")]
mod inputs;
#[cfg(feature = "yarn-fair")]
mod keys;
#[cfg(feature = "yarn-fair")]
mod model;
#[cfg(feature = "yarn-fair")]
mod options;
#[cfg(feature = "yarn-fair")]
mod outcome;
#[cfg(feature = "yarn-fair")]
mod reduced;
#[cfg(feature = "yarn-fair")]
mod sentences;
#[cfg(feature = "yarn-fair")]
mod sizes;
#[cfg(feature = "yarn-fair")]
mod story;
#[cfg(feature = "yarn-fair")]
mod tags;
#[cfg(feature = "yarn-fair")]
mod water;
#[cfg(feature = "yarn-fair")]
mod words;
#[cfg(feature = "yarn-fair")]
mod written;

#[cfg(feature = "yarn-fair")]
const FILE_NAME: &str = "fair-scheduler.xml";

const EMPTY: &str =
    "<?xml version=\"1.0\"?>\n<allocations>\n  <queue name=\"default\"/>\n</allocations>\n";

/// A build without this scheduler has just enough of an example to recognise it.
const fn example(title: &'static str, text: &'static str, focus: &'static str) -> Example {
    let text = if cfg!(feature = "yarn-fair") {
        text
    } else {
        EMPTY
    };
    Example { title, text, focus }
}

pub(crate) static SCHEDULER: Scheduler = Scheduler {
    key: "yarn-fair",
    name: "YARN Fair Scheduler",
    command: "cat $HADOOP_CONF_DIR/fair-scheduler.xml",
    examples: &[
        example(
            "Weights, floors and caps",
            include_str!("examples/teams.xml"),
            "reports",
        ),
        example(
            "A queue for each user",
            include_str!("examples/users.xml"),
            "users",
        ),
        example(
            "Memory, cores and GPUs",
            include_str!("examples/gpus.xml"),
            "training",
        ),
        example(
            "A file that misleads",
            include_str!("examples/traps.xml"),
            "analysts",
        ),
    ],
    empty: EMPTY,
    recognises: |text| {
        ["<allocations", "<queue name=", "<pool name="]
            .iter()
            .any(|tag| text.contains(tag))
    },
    #[cfg(feature = "yarn-fair")]
    read: |text, settings, pace| Box::pin(explained::read(text, settings, pace)),
    #[cfg(not(feature = "yarn-fair"))]
    read: crate::scheduler::LEFT_OUT,
};
