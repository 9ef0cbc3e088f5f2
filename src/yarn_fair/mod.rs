//! YARN's Fair Scheduler, as Hadoop 3.4 has it.
//!
//! The file is read into `tags`, which declare a `model`'s queues and which edits change. From
//! what is `written` follow the `creation` of the queues, and the `water` level in each parent.

use crate::lazy;
use crate::scheduler::{Example, Reader, Scheduler};

mod answers;
mod cells;
mod change_list;
mod columns;
mod creation;
mod derivations;
mod edits;
mod explained;
mod export;
mod fields;
mod findings;
mod inputs;
mod keys;
mod model;
mod options;
mod order;
mod origin;
mod outcome;
mod reduced;
mod sentences;
mod sizes;
mod story;
mod tags;
mod verdict;
mod water;
mod words;
mod written;

const FILE_NAME: &str = "fair-scheduler.xml";

const EMPTY: &str =
    "<?xml version=\"1.0\"?>\n<allocations>\n  <queue name=\"default\"/>\n</allocations>\n";

const EXAMPLES: &[Example] = &[
    Example {
        title: "Weights, floors and caps",
        text: include_str!("examples/teams.xml"),
        focus: "reports",
    },
    Example {
        title: "A queue for each user",
        text: include_str!("examples/users.xml"),
        focus: "users",
    },
    Example {
        title: "Memory, cores and GPUs",
        text: include_str!("examples/gpus.xml"),
        focus: "training",
    },
    Example {
        title: "A file that misleads",
        text: include_str!("examples/traps.xml"),
        focus: "analysts",
    },
];

pub(crate) static SCHEDULER: Scheduler = Scheduler {
    key: "yarn-fair",
    name: "YARN Fair Scheduler",
    command: "cat $HADOOP_CONF_DIR/fair-scheduler.xml",
    fetch_examples: || lazy!(more, &'static [Example], EXAMPLES),
    empty: EMPTY,
    recognises: |text| {
        ["<allocations", "<queue name=", "<pool name="]
            .iter()
            .any(|tag| text.contains(tag))
    },
    reader: || {
        lazy!(fair, Reader, |text, settings, pace| Box::pin(origin::read(
            text, settings, pace
        )))
    },
};
