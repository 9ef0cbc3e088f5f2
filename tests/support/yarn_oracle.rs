//! Puts requests to the real YARN schedulers, in one JVM.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::Value;

/// One reply for each request. `tests/oracles/yarn` describes both.
pub fn ask(requests: &[Value]) -> Vec<Value> {
    let mut oracle = Command::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/oracles/yarn/run"
    ))
    .stdin(Stdio::piped())
    .stdout(Stdio::piped())
    .spawn()
    .expect("the oracle starts");
    let (mut input, output) = (oracle.stdin.take().unwrap(), oracle.stdout.take().unwrap());
    let replies: Vec<Value> = std::thread::scope(|scope| {
        scope.spawn(move || {
            requests
                .iter()
                .try_for_each(|request| writeln!(input, "{request}"))
        });
        let lines = BufReader::new(output).lines();
        lines
            .map(|line| serde_json::from_str(&line.unwrap()).unwrap())
            .collect()
    });
    assert!(
        oracle.wait().unwrap().success(),
        "the oracle needs Java 17 and Maven"
    );
    assert_eq!(replies.len(), requests.len());
    replies
}

/// `COUNT` seeds from `SEED` on. Without these variables, 1,000 that no run has had yet.
pub fn fresh_seeds() -> std::ops::Range<u64> {
    let number = |name| std::env::var(name).ok().and_then(|text| text.parse().ok());
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64;
    let first = number("SEED").unwrap_or(now);
    println!("SEED={first}");
    first..first + number("COUNT").unwrap_or(1000)
}
