//! The Capacity Scheduler on 5,000 queues, beside the real one's own load.

use std::time::Duration;

use serde_json::json;
use sharetree::{Document, Draft, Edit, NodeId, Settings};

use crate::clock::{median, warm};
use crate::{Outcome, yarn_oracle};

/// The JVM's first loads only warm it up.
const WARMING: usize = 2;
const TIMED: usize = 3;

pub fn print() -> Outcome {
    let config = config();
    let settings = Settings::default().with("cluster", "memory=104857600,vcores=25600");
    let draft = Draft {
        settings,
        ..(&*config).into()
    };
    let document = Document::open(draft.clone())?;
    let count = document.explanation().tree().rows().len() - 1;
    println!(
        "\nThe Capacity Scheduler on {count} queues ({} KB of XML)",
        config.len() / 1000
    );

    let with_findings = |document: Document| document.explanation().findings().len();
    let ours = warm(|| Document::open(draft.clone()).map(with_findings));
    let edit = Edit::set(NodeId(3), "maximum-capacity", "70");
    println!("{:28}{ours:>14.2?}", "read, evaluate and check");
    println!(
        "{:28}{:>14.2?}",
        "edit, and check as a refresh",
        warm(|| document.edited(edit.clone()).map(with_findings))
    );
    let edited = document.edited(edit)?;
    println!(
        "{:28}{:>14.2?}",
        "export",
        warm(|| edited.explanation().export())
    );

    let request = json!({
        "scheduler": "yarn-capacity", "config": config, "timed": true,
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

/// 20 divisions of 10 teams, with 24 leaves in each team but one.
fn config() -> String {
    let mut text = String::from("<configuration>\n");
    let mut set = |path: &str, key: &str, value: &str| {
        text += &format!(
            "  <property>\n    <name>yarn.scheduler.capacity.{path}.{key}</name>\n    <value>{value}</value>\n  </property>\n"
        );
    };
    let mut parents = vec!["root".to_string()];
    for level in 0..3 {
        let mut children = Vec::new();
        for (at, parent) in parents.iter().enumerate() {
            let count = [20, 10, 24 - usize::from(at % 10 == 0)][level];
            let names: Vec<String> = (0..count)
                .map(|number| format!("q{level}x{at}x{number}"))
                .collect();
            set(parent, "queues", &names.join(","));
            for path in names.iter().map(|name| format!("{parent}.{name}")) {
                set(&path, "capacity", &format!("{:.4}", 100.0 / count as f64));
                set(&path, "maximum-capacity", "80");
                if level == 2 {
                    set(&path, "user-limit-factor", "2");
                }
                children.push(path);
            }
        }
        parents = children;
    }
    text + "</configuration>\n"
}
