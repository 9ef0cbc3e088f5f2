//! The Fair Scheduler, against the real one and through the front ends' interface.

mod any_input;
mod cases;
mod comparison;
#[path = "../support/dice.rs"]
mod dice;
mod editing;
mod findings;
mod generate;
mod links;
mod quirks;
mod random_edits;
mod real;
#[path = "../support/seeds.rs"]
mod seeds;
mod telling;
#[path = "../support/yarn_oracle.rs"]
mod yarn_oracle;

use serde_json::Value;
use sharetree::answer::Effect;
use sharetree::report::Report;
use sharetree::{Document, Draft, Finding, NodeId, Settings};

const CLUSTER: (&str, &str) = ("cluster", "memory=102400,vcores=100");

/// A file that holds these elements.
fn file(elements: &str) -> String {
    format!("<allocations>{elements}</allocations>")
}

fn draft(text: &str, settings: &[(&str, &str)]) -> Draft {
    let with = |all: Settings, &(key, value): &(&str, &str)| all.with(key, value);
    Draft {
        settings: settings.iter().fold(Settings::default(), with),
        ..text.into()
    }
}

fn open(text: &str) -> Document {
    Document::open(draft(text, &[CLUSTER])).unwrap()
}

fn example(place: usize) -> &'static str {
    sharetree::scheduler::for_text("<allocations/>").examples()[place].text
}

fn queue(document: &Document, path: &str) -> NodeId {
    let tree = document.explanation();
    let found = tree
        .tree()
        .rows()
        .iter()
        .find(|&&it| tree.record(it).path == path);
    *found.unwrap_or_else(|| panic!("there is no {path}"))
}

/// The values of each queue in the JSON, by path.
fn values(document: &Document) -> Value {
    let report = serde_json::to_value(Report(document)).unwrap();
    let nodes = report["nodes"].as_array().unwrap().iter();
    (nodes.map(|node| (node["path"].as_str().unwrap(), node["values"].clone()))).collect()
}

fn codes(document: &Document) -> Vec<&'static str> {
    (document.explanation().findings().iter())
        .map(|finding| finding.code)
        .collect()
}

fn finding<'a>(document: &'a Document, code: &str) -> &'a Finding {
    let found = document
        .explanation()
        .findings()
        .iter()
        .find(|it| it.code == code);
    found.unwrap_or_else(|| panic!("no {code} in {:?} of {document:?}", codes(document)))
}

/// The document after that action of its first finding with that code.
fn fixed(document: &Document, code: &str, action: usize) -> Document {
    let Effect::Edit(edit) = &finding(document, code).actions[action].effect else {
        panic!("{code} offers no edit");
    };
    document.edited(edit.clone()).unwrap()
}

fn export(document: &Document) -> String {
    document.explanation().export().unwrap().text
}
