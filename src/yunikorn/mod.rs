//! Apache YuniKorn, as release 1.8.0 has it.
//!
//! Text is `read` into a `model`: editable `yaml`, with an id for each queue in it. Edits change
//! the model. It is then `evaluate`d, put in `order`, and put through the `checks`.

use crate::lazy;
use crate::scheduler::{Example, Reader, Scheduler};

mod allowance;
mod amounts;
mod answers;
mod caveats;
mod cells;
mod checks;
mod columns;
mod derivations;
mod edits;
mod evaluate;
mod explained;
mod export;
mod fields;
mod model;
mod options;
mod order;
mod pattern;
mod picture;
mod read;
mod reduced;
mod schema;
mod sentences;
mod steps;
mod verdict;
mod words;
mod yaml;

const EXAMPLES: &[Example] = &[
    Example {
        title: "A busy cluster: who goes next?",
        text: include_str!("examples/busy.json"),
        focus: "training",
    },
    Example {
        title: "Teams, namespaces and user limits",
        text: include_str!("examples/teams.yaml"),
        focus: "notebooks",
    },
    Example {
        title: "A ConfigMap that loads, and misleads",
        text: include_str!("examples/traps.yaml"),
        focus: "frozen",
    },
    Example {
        title: "Helm values that will not load",
        text: include_str!("examples/refused.yaml"),
        focus: "encode",
    },
];

pub(crate) static SCHEDULER: Scheduler = Scheduler {
    key: "yunikorn",
    name: "YuniKorn",
    command: "kubectl get configmap yunikorn-configs -n yunikorn -o yaml",
    fetch_examples: || lazy!(more, &'static [Example], EXAMPLES),
    empty: include_str!("examples/empty.yaml"),
    recognises,
    reader: || {
        lazy!(yunikorn, Reader, |text, settings, pace| Box::pin(
            read::open(text, settings, pace)
        ))
    },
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
