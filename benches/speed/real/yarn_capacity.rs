//! The Capacity Scheduler on 5,000 queues, beside the real one's own load.

use sharetree::{Edit, NodeId};

use super::hadoop;
use crate::Outcome;

pub fn print() -> Outcome {
    let edit = Edit::set(NodeId(3), "maximum-capacity", "70");
    hadoop::print(&config(), edit, "edit, and check as a refresh")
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
