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
