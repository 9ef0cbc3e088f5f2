//! The Capacity Scheduler, against the real one and through the front ends' interface.

mod cases;
mod comparison;
#[path = "../support/dice.rs"]
mod dice;
mod generate;
mod quirks;
mod random_edits;
mod real;
mod spoil;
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
