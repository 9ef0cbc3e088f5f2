//! YARN's Capacity Scheduler, as Hadoop 3.4 has it.
//!
//! Text is `read` into properties, which list a `model`'s queues. Edits change the model. To
//! evaluate it is to `load` each queue's settings, with every refusal, and to `divide` the cluster
//! among them.

use crate::scheduler::{Example, Scheduler};

#[cfg(feature = "yarn-capacity")]
mod answers;
#[cfg(feature = "yarn-capacity")]
mod barriers;
#[cfg(feature = "yarn-capacity")]
mod cells;
#[cfg(feature = "yarn-capacity")]
mod columns;
#[cfg(feature = "yarn-capacity")]
mod conf;
#[cfg(feature = "yarn-capacity")]
mod derivations;
#[cfg(feature = "yarn-capacity")]
mod divide;
#[cfg(feature = "yarn-capacity")]
mod edits;
#[cfg(feature = "yarn-capacity")]
mod evaluation;
#[cfg(feature = "yarn-capacity")]
mod explained;
#[cfg(feature = "yarn-capacity")]
mod export;
#[cfg(feature = "yarn-capacity")]
mod fields;
#[cfg(feature = "yarn-capacity")]
mod findings;
#[cfg(feature = "yarn-capacity")]
mod index;
#[cfg(feature = "yarn-capacity")]
mod keys;
#[cfg(feature = "yarn-capacity")]
mod load;
#[cfg(feature = "yarn-capacity")]
mod model;
#[cfg(feature = "yarn-capacity")]
mod notation;
#[cfg(feature = "yarn-capacity")]
mod origin;
#[cfg(feature = "yarn-capacity")]
mod portions;
#[cfg(feature = "yarn-capacity")]
mod printed;
#[cfg(feature = "yarn-capacity")]
mod read;
#[cfg(feature = "yarn-capacity")]
mod reduced;
#[cfg(feature = "yarn-capacity")]
mod resources;
#[cfg(feature = "yarn-capacity")]
mod rounding;
#[cfg(feature = "yarn-capacity")]
mod sentences;
#[cfg(feature = "yarn-capacity")]
mod site;
#[cfg(feature = "yarn-capacity")]
mod withheld;
#[cfg(feature = "yarn-capacity")]
mod words;

/// The most partitions that a config may name.
#[cfg(feature = "yarn-capacity")]
const MOST_PARTITIONS: usize = 256;

/// What every key starts with.
const PREFIX: &str = "yarn.scheduler.capacity.";

/// An example's text, or in a build without this scheduler just enough to be recognised.
macro_rules! example {
    ($file:literal) => {
        match cfg!(feature = "yarn-capacity") {
            true => include_str!(concat!("examples/", $file)),
            false => PREFIX,
        }
    };
}

pub(crate) static SCHEDULER: Scheduler = Scheduler {
    key: "yarn-capacity",
    name: "YARN Capacity Scheduler",
    command: "cat $HADOOP_CONF_DIR/capacity-scheduler.xml",
    examples: &[
        Example {
            title: "Teams by percentage",
            text: example!("teams.xml"),
            focus: "reports",
        },
        Example {
            title: "A file that will not load",
            text: example!("refused.xml"),
            focus: "analytics",
        },
        Example {
            title: "GPU nodes behind a label",
            text: example!("labels.xml"),
            focus: "training",
        },
        Example {
            title: "Amounts, percentages and weights",
            text: example!("mixed.xml"),
            focus: "adhoc",
        },
    ],
    empty: example!("empty.xml"),
    recognises: |text| {
        // A Fair Scheduler file may name this one in a comment.
        (text.contains(PREFIX) || text.contains("\"capacityScheduler\""))
            && !text.contains("</allocations>")
    },
    #[cfg(feature = "yarn-capacity")]
    read: |text, settings, pace| Box::pin(origin::read(text, settings, pace)),
    #[cfg(not(feature = "yarn-capacity"))]
    read: crate::scheduler::LEFT_OUT,
};
