//! Holds the figures to their targets.

use serde::Serialize;

use super::Row;
use super::features::COMMAND;

/// For ten times the nodes.
const MOST_GROWTH: f64 = 13.0;
/// For a step or a seek in the largest tree, against the smallest.
const MOST_SLOWING: f64 = 2.0;
/// For the command line on the largest tree, against the size of its input.
const MOST_MEMORY: f64 = 10.0;
/// Below these, a ratio tells of caches and rounding, and nobody would notice.
const LEAST_SECONDS: f64 = 2e-3;
const LEAST_BYTES: usize = 1 << 20;

/// One figure over another, and the most that this should be.
#[derive(Serialize)]
pub struct Ratio {
    pub of: &'static str,
    pub times: f64,
    pub target: f64,
    pub missed: bool,
}

/// `input` is the size of the largest tree's text.
pub fn ratios(row: &Row, input: usize) -> Vec<Ratio> {
    let mut ratios = Vec::new();
    let mut add = |of, times: f64, target, counts: bool| {
        ratios.push(Ratio {
            of,
            times,
            target,
            missed: counts && times > target,
        });
    };
    let [small, _, large, Some(largest)] = row.costs else {
        return ratios;
    };
    if let Some(large) = large {
        let time = largest.seconds / large.seconds;
        add("time", time, MOST_GROWTH, largest.seconds > LEAST_SECONDS);
        let memory = largest.bytes as f64 / large.bytes.max(1) as f64;
        add("memory", memory, MOST_GROWTH, largest.bytes > LEAST_BYTES);
    }
    if let ("step" | "seek", Some(small)) = (&*row.feature, small) {
        let slowing = largest.seconds / small.seconds;
        add("the smallest's time", slowing, MOST_SLOWING, true);
    }
    if row.feature.starts_with(COMMAND) {
        let memory = largest.bytes as f64 / input as f64;
        add("the input", memory, MOST_MEMORY, true);
    }
    ratios
}
