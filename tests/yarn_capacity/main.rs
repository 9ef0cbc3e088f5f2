//! The Capacity Scheduler, against the real one and through the front ends' interface.

mod any_input;
mod cases;
mod comparison;
#[path = "../support/dice.rs"]
mod dice;
mod editing;
mod findings;
mod forms;
mod generate;
mod links;
mod public;
mod quirks;
mod random_edits;
mod real;
#[path = "../support/seeds.rs"]
mod seeds;
mod spoil;
mod telling;
#[path = "../support/yarn_oracle.rs"]
mod yarn_oracle;

use serde_json::Value;
use sharetree::report::Report;
use sharetree::{Document, Draft, Explanation, NodeId, Settings};

const PREFIX: &str = "yarn.scheduler.capacity.";

/// A file of these keys, which leave out the prefix, and values.
fn xml<'a>(properties: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let property = |(key, value)| {
        format!(
            "  <property>\n    <name>{PREFIX}{key}</name>\n    <value>{value}</value>\n  </property>\n"
        )
    };
    format!(
        "<configuration>\n{}</configuration>\n",
        properties.into_iter().map(property).collect::<String>()
    )
}

fn open_with(text: &str, settings: &[(&str, &str)]) -> Document {
    let settings = settings
        .iter()
        .fold(Settings::default(), |all, (key, value)| {
            all.with(key, value)
        });
    Document::open(Draft {
        settings,
        ..text.into()
    })
    .unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn report(document: &Document) -> Value {
    serde_json::to_value(Report(document)).unwrap()
}

fn node(explanation: &dyn Explanation, path: &str) -> NodeId {
    let mut rows = explanation.tree().rows().iter().copied();
    rows.find(|&node| explanation.record(node).path == path)
        .unwrap_or_else(|| panic!("no {path}"))
}

/// A file of `key=value` pairs that are written between blanks.
fn lines(pairs: &str) -> String {
    xml(pairs
        .split_whitespace()
        .map(|pair| pair.split_once('=').unwrap()))
}

fn scheduler() -> &'static sharetree::scheduler::Scheduler {
    sharetree::scheduler::for_text(PREFIX)
}

const CLUSTER: (&str, &str) = ("cluster", "memory=102400,vcores=100");

/// The [`lines`] on a cluster of known size.
fn open(pairs: &str) -> Document {
    open_with(&lines(pairs), &[CLUSTER])
}

/// One value in the JSON.
fn value(document: &Document, path: &str, key: &str) -> Value {
    let report = report(document);
    let mut nodes = report["nodes"].as_array().unwrap().iter();
    nodes
        .find(|node| node["path"] == path)
        .unwrap_or_else(|| panic!("no {path}"))["values"][key]
        .clone()
}

/// The values of every queue, without its name.
fn all_values(document: &Document) -> Vec<Value> {
    let report = report(document);
    report["nodes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|node| node["values"].clone())
        .collect()
}

fn codes(document: &Document) -> Vec<&'static str> {
    document
        .explanation()
        .findings()
        .iter()
        .map(|finding| finding.code)
        .collect()
}

/// `document` after the first button of the finding with that code.
fn fixed(document: &Document, code: &str) -> Document {
    let finding = document
        .explanation()
        .findings()
        .iter()
        .find(|finding| finding.code == code);
    match &finding
        .unwrap_or_else(|| panic!("no {code} in {:?}", codes(document)))
        .actions[0]
        .effect
    {
        sharetree::answer::Effect::Edit(edit) => document.edited(edit.clone()).unwrap(),
        other => panic!("{other:?} is no edit"),
    }
}

fn exported(document: &Document) -> String {
    document.explanation().export().unwrap().text
}
