//! Reading and evaluating a large queues.yaml, beside YuniKorn's own load of it.

use std::fmt::Write as _;
use std::io::Write as _;
use std::process::{Command, Stdio};
use std::time::Duration;

use sharetree::Document;

use super::clock;
use crate::Outcome;

const TEAMS: usize = 100;
const QUEUES_IN_A_TEAM: usize = 49;

pub fn print() -> Outcome {
    let config = config()?;
    let findings = |document: Document| document.explanation().findings().len();
    Document::open(&*config)?;
    let ours = clock::warm(|| Document::open(&*config).map(findings));
    println!("\nYuniKorn, {} queues", TEAMS * (QUEUES_IN_A_TEAM + 1));
    println!("  sharetree reads, checks and evaluates  {ours:>8.1?}");
    let works = ["YuniKorn only validates", "YuniKorn loads"];
    for (work, theirs) in works.into_iter().zip(real(&config)?) {
        println!(
            "  {work:<38} {theirs:>8.1?}  {:.1}x",
            theirs.div_duration_f64(ours)
        );
    }
    Ok(())
}

fn config() -> Outcome<String> {
    let mut text =
        String::from("partitions:\n- queues:\n  - name: root\n    submitacl: '*'\n    queues:\n");
    let mut queue = |indent: usize, name: String, size: usize, last: &str| {
        let lines = format!(
            "- name: {name}\n  resources:\n    guaranteed:\n      memory: {size}Gi\n      vcore: {size}\n    \
             max:\n      memory: {most}Gi\n      vcore: {most}\n{last}",
            most = 2 * size
        );
        (lines.lines()).try_for_each(|line| writeln!(text, "{:indent$}{line}", ""))
    };
    for team in 0..TEAMS {
        queue(4, format!("team{team}"), 500, "  queues:")?;
        (0..QUEUES_IN_A_TEAM)
            .try_for_each(|leaf| queue(6, format!("queue{leaf}"), 1 + leaf % 10, ""))?;
    }
    Ok(text)
}

fn real(config: &str) -> Outcome<Vec<Duration>> {
    let mut oracle = Command::new("tests/oracles/yunikorn/run");
    let mut oracle = oracle
        .arg("time")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    (oracle.stdin.take().ok_or("no pipe")?).write_all(config.as_bytes())?;
    let output = oracle.wait_with_output()?;
    if !output.status.success() {
        return Err("YuniKorn could not be timed. It needs Go.".into());
    }
    let times = str::from_utf8(&output.stdout)?.split_whitespace();
    times
        .map(|nanoseconds| Ok(Duration::from_nanos(nanoseconds.parse()?)))
        .collect()
}
