//! Holds the engine against one of the oracle's replies.

use serde_json::Value;
use sharetree::finding::Severity;
use sharetree::{Document, Edit};

use crate::{node, open_with, report};

/// The request's config, on its cluster, with one partition on show.
pub fn open(request: &Value, partition: &str) -> Document {
    let size = |(label, amounts): (&String, &Value)| {
        let each = amounts
            .as_object()
            .unwrap()
            .iter()
            .map(|(name, amount)| format!("{name}={amount}"));
        format!("{label}@{}", each.collect::<Vec<_>>().join(","))
    };
    let cluster = request["cluster"]
        .as_object()
        .unwrap()
        .iter()
        .map(size)
        .collect::<Vec<_>>()
        .join(";");
    // The oracle has no nodes for a label that the request gives no size.
    let cluster = format!("gpu@memory=0,vcores=0;tape@memory=0,vcores=0;{cluster}");
    let least = |name: &str, default| {
        request["site"][format!("yarn.scheduler.minimum-allocation-{name}")]
            .as_u64()
            .unwrap_or(default)
    };
    let smallest = format!("memory={},vcores={}", least("mb", 1024), least("vcores", 1));
    let settings = [
        ("cluster", &*cluster),
        ("partition", partition),
        ("minimum-allocation", &smallest),
        ("maximum-allocation", "memory=8192,vcores=4"),
    ];
    open_with(request["config"].as_str().unwrap(), &settings)
}

/// `None` if one of them has nowhere to go.
fn with_created(mut document: Document, request: &Value) -> Option<Document> {
    for path in request["create"].as_array().into_iter().flatten() {
        let root = node(&**document.explanation(), "root");
        document = document
            .edited(Edit::set(root, "!create", &path.as_str()?["root.".len()..]))
            .ok()?;
    }
    Some(document)
}

/// The errors that do, or do not, come from a refresh.
fn errors(document: &Document, of_refresh: bool) -> Vec<String> {
    let findings = document.explanation().findings().iter();
    let errors = findings.filter(|each| {
        each.severity == Severity::Error && each.code.starts_with("refresh-") == of_refresh
    });
    errors
        .map(|error| format!("{}: {}", error.code, error.message))
        .collect()
}

fn same(ours: &Value, theirs: &Value) -> bool {
    match (ours, theirs) {
        (Value::Object(ours), Value::Object(theirs)) => {
            ours.len() == theirs.len() && ours.iter().all(|(key, value)| same(value, &theirs[key]))
        }
        (Value::Number(_), Value::Number(_)) if theirs.is_f64() => {
            ours.as_f64().map(|ours| ours as f32) == theirs.as_f64().map(|theirs| theirs as f32)
        }
        (Value::Number(_), Value::Number(_)) => ours.as_f64() == theirs.as_f64(),
        _ => ours == theirs,
    }
}

/// Checks acceptance and every number, to the last bit. `edits` are made first. Returns how many
/// numbers there were.
pub fn check(request: &Value, edits: &[Edit], reply: &Value) -> Result<usize, String> {
    let mut count = 0;
    for partition in request["cluster"].as_object().unwrap().keys() {
        let document = open(request, partition)
            .with_edits(edits.to_vec())
            .map_err(|error| error.to_string())?;
        let mut refusals = errors(&document, false);
        let document = refusals
            .is_empty()
            .then(|| with_created(document, request))
            .flatten();
        refusals.extend(document.iter().flat_map(|document| errors(document, false)));
        let document = match (
            document.filter(|_| refusals.is_empty()),
            reply["accepted"] == true,
        ) {
            (Some(document), true) => document,
            (None, false) => return Ok(0),
            _ => {
                return Err(format!(
                    "we say {refusals:?}, and Hadoop {}",
                    reply["refusal"]
                ));
            }
        };
        let (ours, theirs) = (
            report(&document),
            reply["values"][partition].as_object().unwrap(),
        );
        let nodes = ours["nodes"].as_array().unwrap();
        if let Some(path) = theirs
            .keys()
            .find(|path| nodes.iter().all(|node| node["path"] != **path))
        {
            return Err(format!("we lack {path}"));
        }
        for node in nodes {
            let path = node["path"].as_str().unwrap();
            let values = theirs.get(path).ok_or(format!("Hadoop lacks {path}"))?;
            for (key, value) in values.as_object().unwrap() {
                count += 1;
                if !same(&node["values"][key], value) {
                    return Err(format!(
                        "{key} of {path} on \"{partition}\" is {}, and in Hadoop {value}",
                        node["values"][key]
                    ));
                }
            }
        }
    }
    Ok(count)
}

/// Checks the verdict on applying `edited` to a running scheduler.
pub fn check_refresh(edited: &Document, reply: &Value) -> Result<usize, String> {
    let refusals = [errors(edited, false), errors(edited, true)].concat();
    match reply["refreshed"].as_bool() {
        Some(refreshed) if refreshed != refusals.is_empty() => Err(format!(
            "as a refresh we say {refusals:?}, and Hadoop {}",
            reply["refresh_refusal"]
        )),
        _ => Ok(0),
    }
}
