//! Apache YuniKorn, as release 1.8.0 has it.
//!
//! Text is `read` into a `model`: editable `yaml`, with an id for each queue in it. Edits change
//! the model. It is then `evaluate`d, put in `order`, and put through the `checks`.

use crate::scheduler::{Example, Scheduler};

#[cfg(feature = "yunikorn")]
mod allowance;
#[cfg(feature = "yunikorn")]
mod amounts;
#[cfg(feature = "yunikorn")]
mod answers;
#[cfg(feature = "yunikorn")]
mod caveats;
#[cfg(feature = "yunikorn")]
mod cells;
#[cfg(feature = "yunikorn")]
mod checks;
#[cfg(feature = "yunikorn")]
mod columns;
#[cfg(feature = "yunikorn")]
mod derivations;
#[cfg(feature = "yunikorn")]
mod edits;
#[cfg(feature = "yunikorn")]
mod evaluate;
#[cfg(feature = "yunikorn")]
mod explained;
#[cfg(feature = "yunikorn")]
mod export;
#[cfg(feature = "yunikorn")]
mod fields;
#[cfg(feature = "yunikorn")]
mod model;
#[cfg(feature = "yunikorn")]
mod order;
#[cfg(feature = "yunikorn")]
mod pattern;
#[cfg(feature = "yunikorn")]
mod picture;
#[cfg(feature = "yunikorn")]
mod read;
#[cfg(feature = "yunikorn")]
mod reduced;
#[cfg(feature = "yunikorn")]
mod schema;
#[cfg(feature = "yunikorn")]
mod sentences;
#[cfg(feature = "yunikorn")]
mod steps;
#[cfg(feature = "yunikorn")]
mod words;
#[cfg(feature = "yunikorn")]
mod yaml;

/// An example's text, or in a build without this scheduler just enough to be recognised.
macro_rules! example {
    ($file:literal) => {
        match cfg!(feature = "yunikorn") {
            true => include_str!(concat!("examples/", $file)),
            false => "queues.yaml",
        }
    };
}

pub(crate) static SCHEDULER: Scheduler = Scheduler {
    key: "yunikorn",
    name: "YuniKorn",
    command: "kubectl get configmap yunikorn-configs -n yunikorn -o yaml",
    examples: &[
        Example {
            title: "A busy cluster: who goes next?",
            text: example!("busy.json"),
            focus: "training",
        },
        Example {
            title: "Teams, namespaces and user limits",
            text: example!("teams.yaml"),
            focus: "notebooks",
        },
        Example {
            title: "A ConfigMap that loads, and misleads",
            text: example!("traps.yaml"),
            focus: "frozen",
        },
        Example {
            title: "Helm values that will not load",
            text: example!("refused.yaml"),
            focus: "encode",
        },
    ],
    empty: example!("empty.yaml"),
    recognises,
    #[cfg(feature = "yunikorn")]
    read: |text, settings, pace| Box::pin(read::open(text, settings, pace)),
    #[cfg(not(feature = "yunikorn"))]
    read: crate::scheduler::LEFT_OUT,
};

fn recognises(text: &str) -> bool {
    let has = |marks: &str| marks.split('|').any(|mark| text.contains(mark));
    !text
        .trim_start_matches(['\u{feff}', ' ', '\r', '\n'])
        .starts_with('<')
        && (has("queues.yaml|yunikorn-|\"queuename\"|queuename:|queues:|Queues:")
            || has("partitions:|Partitions:|\"partitions\"|\"Partitions\"")
                && has("name|Name|queues"))
}
