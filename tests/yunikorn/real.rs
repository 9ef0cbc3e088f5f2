//! Agreement with the real YuniKorn: recorded, and on fresh configs.

use std::fs::File;
use std::io::{Write, read_to_string};
use std::process::{Command, Stdio};

use flate2::read::GzDecoder;
use serde_json::{Value, json};
use sharetree::finding::Severity;

use crate::comparison::{departures, loaded, number_departures, opened, order_departures, text};
use crate::dice::Dice;
use crate::{codes, exported, open, random_edits, values};

pub fn recorded() -> Vec<Value> {
    let file = File::open("tests/conformance/yunikorn/recorded.jsonl.gz").unwrap();
    cases_in(&read_to_string(GzDecoder::new(file)).unwrap())
}

fn cases_in(lines: &str) -> Vec<Value> {
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

pub fn oracle(arguments: &[&str], cases: &[Value]) -> Vec<Value> {
    let mut command = Command::new("tests/oracles/yunikorn/run");
    let mut child = command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || {
            cases
                .iter()
                .for_each(|case| writeln!(input, "{case}").unwrap())
        });
        child.wait_with_output().unwrap()
    });
    assert!(output.status.success());
    cases_in(std::str::from_utf8(&output.stdout).unwrap())
}

fn case_departures(case: &Value) -> Vec<String> {
    let answer = &case["answer"];
    let document = match opened(case, text(&case["config"])) {
        Ok(document) if answer["refusal"].is_string() => document,
        Ok(document) => loaded(case, &document),
        Err(error)
            if error.code == "data-syntax"
                && text(&answer["refusal"]).starts_with("yaml: line") =>
        {
            return Vec::new();
        }
        Err(error) => return vec![error.to_string()],
    };
    let mut found = departures(&document, answer);
    if let Some(reply) = answer["queues_reply"].as_str() {
        let live = open(reply, &[]);
        found.extend(number_departures(
            &live,
            answer,
            &["user_max", "user_max_applications"],
        ));
        found.extend(order_departures(&live, answer));
        let complaints = ["printed-differs", "usage-sum"];
        found.extend(
            codes(&live, Severity::Warning)
                .into_iter()
                .filter(|code| complaints.contains(code))
                .map(String::from),
        );
    }
    for reply in answer["config_replies"].as_array().into_iter().flatten() {
        let read = opened(case, text(reply)).unwrap();
        found.extend(departures(&loaded(case, &read), answer));
        assert_eq!(
            values(&opened(case, &exported(&read)).unwrap()),
            values(&read)
        );
    }
    found
}

fn assert_none(found: impl Iterator<Item = (Vec<String>, String)>) {
    let failed: Vec<_> = found.filter(|each| !each.0.is_empty()).collect();
    for (departures, _) in &failed {
        println!("{}", departures[0]);
    }
    if let Some((departures, config)) = failed.iter().min_by_key(|each| each.1.len()) {
        panic!(
            "{} cases differ. The shortest: {departures:#?}\n{config}",
            failed.len()
        );
    }
}

pub fn assert_agreement(cases: &[Value]) {
    assert_none(
        cases
            .iter()
            .map(|case| (case_departures(case), text(&case["config"]).into())),
    );
    let refused = cases
        .iter()
        .filter(|case| case["answer"]["refusal"].is_string())
        .count();
    println!("{} configs agree, {refused} of them refused", cases.len());
}

#[test]
fn agrees_with_the_recordings() {
    let cases = recorded();
    assert_eq!(cases.len(), 1000);
    assert_agreement(&cases);
}

/// `SEED` repeats a run, and `COUNT` is the number of configs.
fn fresh() -> Vec<Value> {
    let setting = |name| std::env::var(name).ok().filter(|text| !text.is_empty());
    let now = std::time::UNIX_EPOCH
        .elapsed()
        .unwrap()
        .as_millis()
        .to_string();
    let seed = setting("SEED").unwrap_or(now);
    println!("SEED={seed}");
    oracle(
        &[
            "generate",
            &seed,
            &setting("COUNT").unwrap_or("1000".into()),
        ],
        &[],
    )
}

#[test]
#[ignore = "needs Go"]
fn oracle_agrees_on_fresh_configs() {
    assert_agreement(&fresh());
}

#[test]
#[ignore = "needs Go"]
fn oracle_agrees_on_edited_exports() {
    let (mut documents, mut exports) = (Vec::new(), Vec::new());
    for (number, case) in fresh().iter().enumerate() {
        if let Ok(document) = opened(case, text(&case["config"])) {
            let edited = random_edits::edited(document, &mut Dice::new(number as u64));
            exports.push(json!({"config": exported(&edited), "cluster": case["cluster"], "user": case["user"], "groups": case["groups"]}));
            documents.push(edited);
        }
    }
    let answers = oracle(&["answer"], &exports);
    assert_eq!(answers.len(), documents.len());
    // Findings keep the lines of the text that was pasted.
    let unlined =
        |answer: &Value| serde_json::from_str(&answer.to_string().replace("line ", "")).unwrap();
    assert_none((documents.iter().zip(&answers)).map(|(document, case)| {
        (
            departures(document, &unlined(&case["answer"])),
            text(&case["config"]).into(),
        )
    }));
    let accepted = answers
        .iter()
        .filter(|case| case["answer"]["refusal"].is_null())
        .count();
    println!(
        "{} exports agree, {accepted} of them accepted",
        answers.len()
    );
}
