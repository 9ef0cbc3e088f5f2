//! YuniKorn, against the real one and through the front ends' interface.

mod any_input;
mod cases;
#[cfg(all(unix, feature = "cli"))]
mod commands;
mod comparison;
#[path = "../support/dice.rs"]
mod dice;
mod editing;
mod links;
mod random_edits;
mod reading;
mod real;
mod telling;

use serde_json::Value;
use sharetree::answer::Effect;
use sharetree::cell::{Cell, CellId};
use sharetree::finding::Severity;
use sharetree::report::Report;
use sharetree::scheduler::{self, Scheduler};
use sharetree::{Document, Draft, Edit, Finding, NodeId, Settings};

fn scheduler() -> &'static Scheduler {
    scheduler::for_text("queues.yaml")
}

fn example(number: usize) -> &'static str {
    scheduler().examples()[number].text
}

/// A file whose root is open to all and has these `queues`, in flow style.
fn file(queues: &str) -> String {
    format!("partitions:\n- queues:\n  - name: root\n    submitacl: '*'\n    queues: [{queues}]\n")
}

fn try_open(text: &str, settings: &[(&str, &str)]) -> Result<Document, Finding> {
    let settings =
        (settings.iter()).fold(Settings::default(), |all, pair| all.with(pair.0, pair.1));
    Document::open(Draft {
        settings,
        ..text.into()
    })
}

fn open(text: &str, settings: &[(&str, &str)]) -> Document {
    let document = try_open(text, settings).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(document.scheduler().key, "yunikorn", "{text}");
    document
}

fn report(document: &Document) -> Value {
    serde_json::to_value(Report(document)).unwrap()
}

/// Each queue's values, by its path.
fn values(document: &Document) -> Value {
    let report = report(document);
    let nodes = report["nodes"].as_array().unwrap().iter();
    nodes
        .map(|node| (node["path"].as_str().unwrap(), node["values"].clone()))
        .collect()
}

fn find(document: &Document, path: &str) -> Option<NodeId> {
    let explanation = document.explanation();
    (explanation.tree().rows().iter().copied()).find(|&node| explanation.record(node).path == path)
}

fn node(document: &Document, path: &str) -> NodeId {
    find(document, path).unwrap_or_else(|| panic!("no {path}"))
}

fn cell_id(document: &Document, path: &str, key: &str) -> CellId {
    let column = document.explanation().column(key).unwrap();
    CellId {
        node: node(document, path),
        column,
    }
}

fn cell(document: &Document, path: &str, key: &str) -> Cell {
    document.explanation().cell(cell_id(document, path, key))
}

fn set(document: &Document, path: &str, key: &str, typed: &str) -> Document {
    let edit = document
        .explanation()
        .setting(node(document, path), key, typed);
    document.edited(edit).unwrap()
}

fn exported(document: &Document) -> String {
    document.explanation().export().unwrap().text
}

/// The codes of the findings that are at least that severe.
fn codes(document: &Document, severity: Severity) -> Vec<&'static str> {
    let findings = document.explanation().findings().iter();
    findings
        .filter(|each| each.severity <= severity)
        .map(|each| each.code)
        .collect()
}

/// The first fix of each finding that has one.
fn fixes(document: &Document) -> Vec<Edit> {
    let findings = document.explanation().findings().iter();
    let edits = findings.filter_map(|finding| match &finding.actions.first()?.effect {
        Effect::Edit(edit) => Some(edit.clone()),
        _ => None,
    });
    edits.collect()
}
