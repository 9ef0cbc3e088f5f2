//! The matrix as text.

use std::time::Duration;

use sharetree::prose::grouped;

use super::Row;
use super::targets::Ratio;
use crate::trees::SIZES;

const MOST_LISTED: usize = 10;

/// The rows of one scheduler and shape.
pub fn table(rows: &[Row]) {
    let Some(first) = rows.first() else { return };
    print!("\n{:24}", format!("{}, {}", first.scheduler, first.shape));
    (SIZES.iter()).for_each(|&nodes| print!("{:>10}", grouped(nodes as u64)));
    println!("{:>10}  growth from 20,000; ! is a miss", "peak");
    for row in rows {
        print!("{:24}", row.feature);
        for cost in row.costs {
            print!("{:>10}", cost.map_or("-".into(), |cost| time(cost.seconds)));
        }
        let peak = row
            .costs
            .iter()
            .flatten()
            .last()
            .map_or(0, |cost| cost.bytes);
        let ratios: Vec<String> = row.ratios.iter().map(ratio).collect();
        let mark = if row.too_slow {
            "too slow to go on!"
        } else {
            ""
        };
        println!("{:>7.1} MB  {}{mark}", peak as f64 / 1e6, ratios.join(", "));
    }
}

pub fn summary(rows: &[Row]) {
    let name = |row: &Row| format!("{}, {}: {}", row.scheduler, row.shape, row.feature);
    let mut misses = Vec::new();
    for row in rows {
        let missed = row.ratios.iter().filter(|each| each.missed);
        misses.extend(missed.map(|each| (each.times / each.target, name(row), ratio(each))));
        if row.too_slow {
            misses.push((f64::INFINITY, name(row), "too slow to go on".into()));
        }
    }
    let targets: usize = rows.iter().map(|row| row.ratios.len().max(1)).sum();
    list(
        &format!("{} misses in {targets}. The worst:", misses.len()),
        misses,
    );

    let [_, _, large, _] = SIZES;
    let times = rows.iter().filter_map(|row| {
        let seconds = row.costs[2]?.seconds;
        Some((seconds, name(row), time(seconds)))
    });
    let heading = format!("The slowest at {} nodes:", grouped(large as u64));
    list(&heading, times.collect());
}

/// The entries that weigh the most, each with its name and its figure.
fn list(heading: &str, mut entries: Vec<(f64, String, String)>) {
    println!("\n{heading}");
    entries.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, name, figure) in entries.iter().take(MOST_LISTED) {
        println!("  {name:52}{figure}");
    }
}

fn time(seconds: f64) -> String {
    format!("{:.1?}", Duration::from_secs_f64(seconds))
}

fn ratio(ratio: &Ratio) -> String {
    let mark = if ratio.missed { "!" } else { "" };
    format!("{:.1}x {}{mark}", ratio.times, ratio.of)
}
