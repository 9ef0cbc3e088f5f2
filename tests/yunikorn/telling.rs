//! What the steps and the answers say.

use sharetree::Document;
use sharetree::answer::{Part, Question};
use sharetree::cell::Known;

use crate::{cell, example, file, node, open, set};

fn said(document: &Document, topic: &str, paths: &[&str]) -> String {
    let at = |place: usize| paths.get(place).map(|path| node(document, path));
    let question = Question {
        node: at(0),
        other: at(1),
        ..Question::default()
    };
    let parts = document.explanation().answer(topic, &question).into_iter();
    let lines = parts.flat_map(|part| match part {
        Part::Paragraph(prose) => vec![prose.to_string()],
        Part::Table(rows) => (rows
            .iter()
            .map(|row| row.iter().map(|cell| format!("{cell}|")).collect()))
        .collect(),
        _ => Vec::new(),
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn assert_says(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{text}");
}

#[test]
fn limits_go_down_usage_goes_up_and_then_come_the_turns() {
    let document = open(example(0), &[]);
    let explanation = document.explanation();
    let steps = &explanation.walk().steps;
    let kinds: Vec<&str> = steps.iter().map(|step| step.kind.key).collect();
    assert_eq!(kinds[..5], ["start", "limit", "limit", "limit", "add"]);
    let all: String = (0..steps.len())
        .map(|step| format!("{}\n", explanation.sentence(step)))
        .collect();

    assert_says(
        &all,
        "etl sets no max, so it may use as much as analytics can: 384Gi of memory and 100 cores.",
    );
    assert_says(
        &all,
        "Together, the queues in research are using 184Gi of memory and 48 cores",
    );
    assert_says(
        &all,
        "In root, analytics goes before research because it is using less of its share",
    );
    let turn = cell(&document, "root.analytics.etl", "turn");
    assert_eq!((&*turn.text, steps[turn.revealed].kind.key), ("1", "offer"));
}

#[test]
fn answers_name_what_decides() {
    let busy = open(example(0), &[]);
    assert_says(
        &said(&busy, "waiting", &["root.research.notebooks"]),
        "notebooks has reached its max of 8 cores",
    );
    assert_says(
        &said(
            &busy,
            "ahead",
            &["root.research.training", "root.analytics.etl"],
        ),
        "settled in root, between research and analytics",
    );
    let teams = open(example(1), &[]);
    assert_says(
        &said(&teams, "room", &["root.research.notebooks"]),
        "memory|not set|384Gi|research|0|384Gi|",
    );
    assert_says(
        &said(&teams, "limits", &["root.research.notebooks"]),
        "use up to 16Gi of memory and 4 cores, and run up to 2 applications",
    );
    assert_says(
        &said(&teams, "template", &["root.namespaces"]),
        "a max of 32Gi of memory and 8 cores",
    );
}

#[test]
fn before_and_after_shows_who_moves() {
    let edited = set(
        &open(example(0), &[]),
        "root.research",
        "priority.offset",
        "10",
    );
    assert_says(&said(&edited, "changes", &[]), "etl|Turn|1|3|");
}

#[test]
fn an_order_that_chance_decides_is_not_shown_as_fact() {
    let mut document = open(&file("{name: a}, {name: b}"), &[("cluster", "vcore=8")]);
    for path in ["root.a", "root.b"] {
        document = set(&document, path, "pending", "vcore=1");
    }
    assert_eq!(cell(&document, "root.b", "place").text, "1");
    assert_eq!(cell(&document, "root.b", "turn").known, Known::Inferred);
    assert_says(
        &said(&document, "ahead", &["root.a", "root.b"]),
        "chance decides",
    );
}
