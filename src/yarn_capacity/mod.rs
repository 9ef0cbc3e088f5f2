//! YARN's Capacity Scheduler, as Hadoop 3.4 has it.
//!
//! Text is `read` into properties, which list a `model`'s queues. Edits change the model. To
//! evaluate it is to `load` each queue's settings, with every refusal, and to `divide` the cluster
//! among them.

use crate::lazy;
use crate::scheduler::{Example, Reader, Scheduler};

mod answers;
mod barriers;
mod cells;
mod columns;
mod conf;
mod derivations;
mod divide;
mod edits;
mod evaluation;
mod explained;
mod export;
mod fields;
mod findings;
mod index;
mod keys;
mod load;
mod model;
mod notation;
mod origin;
mod portions;
mod printed;
mod read;
mod reduced;
mod resources;
mod rounding;
mod sentences;
mod site;
mod withheld;
mod words;

/// The most partitions that a config may name.
const MOST_PARTITIONS: usize = 256;

/// What every key starts with.
const PREFIX: &str = "yarn.scheduler.capacity.";

const EXAMPLES: &[Example] = &[
    Example {
        title: "Teams by percentage",
        text: include_str!("examples/teams.xml"),
        focus: "reports",
    },
    Example {
        title: "A file that will not load",
        text: include_str!("examples/refused.xml"),
        focus: "analytics",
    },
    Example {
        title: "GPU nodes behind a label",
        text: include_str!("examples/labels.xml"),
        focus: "training",
    },
    Example {
        title: "Amounts, percentages and weights",
        text: include_str!("examples/mixed.xml"),
        focus: "adhoc",
    },
];

pub(crate) static SCHEDULER: Scheduler = Scheduler {
    key: "yarn-capacity",
    name: "YARN Capacity Scheduler",
    command: "cat $HADOOP_CONF_DIR/capacity-scheduler.xml",
    fetch_examples: || lazy!(more, &'static [Example], EXAMPLES),
    empty: include_str!("examples/empty.xml"),
    recognises: |text| {
        // A Fair Scheduler file may name this one in a comment.
        (text.contains(PREFIX) || text.contains("\"capacityScheduler\""))
            && !text.contains("</allocations>")
    },
    reader: || {
        lazy!(capacity, Reader, |text, settings, pace| Box::pin(
            origin::read(text, settings, pace)
        ))
    },
};
