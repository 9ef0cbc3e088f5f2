//! A YARN scheduler on one config, beside the real one's own load.

use std::time::Duration;

use serde_json::json;
use sharetree::{Document, Draft, Edit, Settings};

use super::clock::{median, warm};
use super::yarn_oracle;
use crate::Outcome;

/// The JVM's first loads only warm it up.
const WARMING: usize = 2;
const TIMED: usize = 3;

/// `editing` says what it takes to make `edit`.
pub fn print(config: &str, edit: Edit, editing: &str) -> Outcome {
    let settings = Settings::default().with("cluster", "memory=104857600,vcores=25600");
    let draft = Draft {
        settings,
        ..config.into()
    };
    let document = Document::open(draft.clone())?;
    let count = document.explanation().tree().rows().len() - 1;
    println!(
        "\n{} on {count} queues ({} KB of XML)",
        document.scheduler().name,
        config.len() / 1000
    );

    let with_findings = |document: Document| document.explanation().findings().len();
    let ours = warm(|| Document::open(draft.clone()).map(with_findings));
    println!("{:28}{ours:>14.2?}", "read, evaluate and check");
    println!(
        "{:28}{:>14.2?}",
        editing,
        warm(|| document.edited(edit.clone()).map(with_findings))
    );
    let edited = document.edited(edit)?;
    println!(
        "{:28}{:>14.2?}",
        "export",
        warm(|| edited.explanation().export())
    );

    let request = json!({
        "scheduler": document.scheduler().key, "config": config, "timed": true,
        "cluster": {"": {"memory": 104_857_600, "vcores": 25_600}},
    });
    let replies = yarn_oracle::ask(&vec![request; WARMING + TIMED]);
    let times = replies[WARMING..]
        .iter()
        .map(|reply| reply["nanoseconds"].as_u64().map(Duration::from_nanos));
    let times: Vec<Duration> = times
        .collect::<Option<_>>()
        .ok_or("Hadoop refused the config")?;
    let theirs = median(times.clone());
    println!(
        "{:28}{theirs:>14.2?}  the median of {times:.2?}",
        "Hadoop's load, warm JVM"
    );
    println!(
        "{:28}{:>13.0}x",
        "we are faster by",
        theirs.div_duration_f64(ours)
    );
    Ok(())
}
