//! One case of the oracle's, and whether a document says what YuniKorn did.

use serde_json::{Value, json};
use sharetree::finding::Severity;
use sharetree::tree::NodeKind;
use sharetree::{Document, Edit, Finding, NodeId};

use crate::{codes, find, try_open, values};

const AMOUNTS: [&str; 9] = [
    "guaranteed",
    "max",
    "effective_max",
    "fair_max",
    "allocated",
    "pending",
    "headroom",
    "abs_used_capacity",
    "user_max",
];

/// Words in YuniKorn's refusal, and our codes that stand for it. The first that matches counts.
const REFUSALS: [(&str, &str); 39] = [
    ("map merge requires", "unknown-key"),
    ("already defined", "repeated-key"),
    ("not found in type", "unknown-key"),
    ("cannot unmarshal", "wrong-kind"),
    ("duplicate partition", "repeated-partition"),
    ("queue config is not set", "no-queues"),
    ("must not have resource limits", "root-resources"),
    ("without root queue", "root-case"),
    ("are not equivalent", "limits-differ"),
    ("multiple spaces", "bad-acl"),
    ("invalid queue name", "bad-name bad-rule"),
    ("duplicate child name", "repeated-queue"),
    ("empty user and group", "limit-for-nobody"),
    ("invalid limit", "bad-limit-name"),
    ("duplicated", "repeated-limit-name"),
    ("after wildcard", "name-after-wildcard"),
    ("only one group limit", "lone-wildcard-group"),
    ("greater than zero", "limit-all-zero"),
    ("limits are null", "limit-of-nothing"),
    ("current the queue", "limit-above-queue"),
    ("ancestor parent", "limit-above-ancestor"),
    ("invalid quantity", "bad-quantity"),
    ("invalid suffix", "bad-quantity"),
    ("is larger than maximum", "guarantee-above-max"),
    ("max resource of parent", "max-above-ancestor"),
    (
        "guaranteed resource of parent",
        "guarantees-above-guarantee",
    ),
    ("smaller than sum", "guarantees-above-max"),
    ("invalid rule name", "unknown-rule"),
    ("unknown rule name", "unknown-rule"),
    ("recovery rule", "unknown-rule"),
    ("invalid rule filter", "bad-filter"),
    ("fully qualified", "rule-path-twice bad-rule"),
    ("with qualified queue", "rule-path-twice"),
    ("queue rule must have", "bad-rule"),
    ("placement rule no.", "rule-destination"),
    ("undefined policy", "node-sort-policy"),
    ("negative resource weight", "negative-weight"),
    ("must be larger than child", "applications-above-parent"),
    ("either undefined or zero", "applications-missing"),
];

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn typed(amounts: &Value) -> String {
    let pairs = entries(amounts).map(|(kind, amount)| format!("{kind}={}", text(amount)));
    pairs.collect::<Vec<_>>().join(",")
}

/// That `config` in the case's cluster, with nothing running.
pub fn opened(case: &Value, config: &str) -> Result<Document, Finding> {
    let groups: Vec<&str> = case["groups"]
        .as_array()
        .into_iter()
        .flatten()
        .map(text)
        .collect();
    let (cluster, groups) = (typed(&case["cluster"]), groups.join(","));
    try_open(
        config,
        &[
            ("cluster", &cluster),
            ("user", text(&case["user"])),
            ("groups", &groups),
        ],
    )
}

/// With the case's created queues, usage and pending requests.
pub fn loaded(case: &Value, document: &Document) -> Document {
    let mut edits = Vec::new();
    let mut next = document.explanation().tree().id_count() as u32..;
    for path in case["created"].as_array().into_iter().flatten() {
        let (parent, name) = text(path).rsplit_once('.').unwrap();
        if let Some(parent) = find(document, parent) {
            edits.push(Edit::Add {
                parent,
                kind: NodeKind::Queue,
                name: name.into(),
            });
            edits.push(Edit::set(
                NodeId(next.next().unwrap()),
                "created by a rule",
                "true",
            ));
        }
    }
    let grown = document.with_edits(edits.clone()).unwrap();
    for (path, load) in entries(&case["load"]) {
        if let Some(node) = find(&grown, path) {
            let priority = load["priority"].as_i64().unwrap_or(0).to_string();
            edits.extend(
                ["allocated", "pending"].map(|key| Edit::set(node, key, typed(&load[key]))),
            );
            edits.push(Edit::set(node, "pod priority", priority));
        }
    }
    document.with_edits(edits).unwrap()
}

/// Every way in which `document` departs from the real `answer`.
pub fn departures(document: &Document, answer: &Value) -> Vec<String> {
    let errors = codes(document, Severity::Error);
    match answer["refusal"].as_str() {
        Some(refusal) => refusal_departure(document, refusal, &errors)
            .into_iter()
            .collect(),
        None if !errors.is_empty() => {
            vec![format!("refused: {}", document.explanation().findings()[0])]
        }
        None => [
            number_departures(document, answer, &[]),
            order_departures(document, answer),
        ]
        .concat(),
    }
}

fn refusal_departure(document: &Document, refusal: &str, errors: &[&str]) -> Option<String> {
    let wanted = REFUSALS
        .iter()
        .find(|each| refusal.contains(each.0))
        .map_or("", |each| each.1);
    let findings = document.explanation().findings().iter();
    let mut matching =
        findings.filter(|finding| wanted.split(' ').any(|code| code == finding.code));
    let blamed = refusal
        .rsplit_once(" for queue ")
        .map_or("", |parts| parts.1)
        .to_lowercase();
    let line = refusal
        .split_once("line ")
        .and_then(|parts| parts.1.split(':').next()?.parse().ok());
    let line = line.filter(|_| refusal.matches('\n').count() == 1);
    let is_found = matching.any(|finding| {
        finding.message.to_string().contains(&blamed)
            && (finding.line.is_some() || !document.draft().edits.is_empty())
            && line.is_none_or(|line| finding.line == Some(line))
    });
    (!is_found).then(|| format!("{refusal}, but we found {errors:?}"))
}

/// Numbers as JSON may spell them: past 2^53 as text, and below zero with a decimal point.
fn numbers(value: &Value) -> Value {
    match value {
        Value::Object(map) if map.is_empty() => Value::Null,
        Value::Object(map) => map
            .iter()
            .map(|(key, each)| (key.clone(), numbers(each)))
            .collect(),
        Value::Number(number) if number.as_f64() < Some(0.0) => json!(number.as_f64()),
        Value::String(digits) => json!(digits.parse::<u64>().unwrap()),
        other => other.clone(),
    }
}

pub fn number_departures(document: &Document, answer: &Value, skipped: &[&str]) -> Vec<String> {
    let (ours, mut found) = (values(document), Vec::new());
    if entries(&ours).count() != entries(&answer["queues"]).count() {
        found.push("other queues".into());
    }
    for (path, theirs) in entries(&answer["queues"]) {
        for key in
            AMOUNTS
                .into_iter()
                .chain(["priority", "max_applications", "user_max_applications"])
        {
            if !skipped.contains(&key) && numbers(&ours[path][key]) != numbers(&theirs[key]) {
                found.push(format!(
                    "{path} {key}: {} for {}",
                    ours[path][key], theirs[key]
                ));
            }
        }
        if ours[path]["usage_ratio"].as_f64() != text(&theirs["usage_ratio"]).parse().ok() {
            found.push(format!(
                "{path} ratio: {} for {}",
                ours[path]["usage_ratio"], theirs["usage_ratio"]
            ));
        }
    }
    found
}

/// The same queues must wait and, unless we say that their order is unsure, come in our order.
pub fn order_departures(document: &Document, answer: &Value) -> Vec<String> {
    let (ours, explanation, mut found) = (values(document), document.explanation(), Vec::new());
    for (path, _) in entries(&answer["queues"]) {
        let Some(parent) = find(document, path) else {
            continue;
        };
        let place = |name: &str| ours[format!("{path}.{}", name.to_lowercase())]["place"].as_u64();
        let children = explanation.tree().children(parent).iter();
        let waiting = children
            .filter_map(|&child| place(explanation.node(child).name))
            .count();
        let is_unsure = (explanation.findings().iter())
            .any(|each| each.code == "unsure-order" && each.node == Some(parent));
        let none = vec![json!([])];
        for order in answer["orders"][path].as_array().unwrap_or(&none) {
            let places: Vec<_> = order
                .as_array()
                .unwrap()
                .iter()
                .map(|name| place(text(name)))
                .collect();
            if places.len() != waiting
                || places.contains(&None)
                || !is_unsure && !places.is_sorted()
            {
                found.push(format!("{path}: {order} have the places {places:?}"));
            }
        }
    }
    found
}
