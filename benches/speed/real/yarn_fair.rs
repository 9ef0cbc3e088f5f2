//! The Fair Scheduler on 5,000 queues, beside the real one's own load.

use sharetree::{Edit, NodeId};

use super::hadoop;
use crate::Outcome;

pub fn print() -> Outcome {
    let policy = "<defaultQueueSchedulingPolicy>drf</defaultQueueSchedulingPolicy>";
    // 20 divisions of 10 teams of 24 leaves.
    let config = format!(
        "<allocations>\n{policy}\n{}</allocations>\n",
        queues(&[20, 10, 24])
    );
    hadoop::print(
        &config,
        Edit::set(NodeId(3), "weight", "7"),
        "edit and check",
    )
}

/// So many queues on each level, with weights, and floors and caps on some.
fn queues(counts: &[usize]) -> String {
    let Some((&count, below)) = counts.split_first() else {
        return String::new();
    };
    let queue = |number: usize| {
        let limit = match number % 3 {
            0 => "<minResources>8192 mb, 2 vcores</minResources>",
            1 => "<maxResources>memory-mb=4%, vcores=4%</maxResources>",
            _ => "",
        };
        let (weight, children) = (1 + number % 5, queues(below));
        format!(
            "<queue name=\"q{number}\">\n<weight>{weight}</weight>{limit}\n{children}</queue>\n"
        )
    };
    (0..count).map(queue).collect()
}
