//! What the steps and the answers say.

use sharetree::Document;
use sharetree::answer::{Part, Question};
use sharetree::cell::Known;
use sharetree::finding::Severity;

use crate::{cell, codes, example, file, node, open, set};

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
    assert_says(
        &said(&edited, "changes", &[]),
        "etl in analytics|||\nTurn|1st|▼\u{a0}3rd|",
    );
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
    let waiting = said(&document, "waiting", &["root.b"]);
    assert_says(&waiting, "b has no fixed turn");
    assert_says(&waiting, "b is joint 1st of 2");
    assert!(!waiting.contains("in line"), "{waiting}");
    assert_says(
        &said(&document, "next", &[]),
        "may be offered the next free resources. Chance decides",
    );
    let settled = set(&document, "root.a", "allocated", "vcore=1");
    assert_says(&said(&settled, "next", &[]), "b is offered the next");
}

const SIZED: [(&str, &str); 1] = [("cluster", "memory=64Gi,vcore=32")];

fn with_max(max: &str, settings: &[(&str, &str)]) -> Document {
    open(
        &file(&format!("{{name: a, resources: {{max: {{{max}}}}}}}")),
        settings,
    )
}

#[test]
fn a_type_that_no_node_has_keeps_pods_waiting() {
    let document = with_max("nvidia.com/gpu: 4", &SIZED);
    let waiting = |pending| {
        said(
            &set(&document, "root.a", "pending", pending),
            "waiting",
            &["root.a"],
        )
    };
    assert_says(
        &waiting("nvidia.com/gpu=1"),
        "no node has any nvidia.com/gpu, so no pod that needs",
    );
    assert_says(&waiting("vcore=1, pods=1"), "No max is in the way");
    assert_says(
        &said(&document, "room", &["root.a"]),
        "none can be allocated",
    );
}

#[test]
fn room_is_no_fact_without_the_size_of_the_cluster() {
    let room = |settings| said(&with_max("vcore: 10", settings), "room", &["root.a"]);
    assert_says(&room(&[]), "no queue above it sets a smaller one");
    assert_says(&room(&[]), "The size of the cluster is not known");
    assert!(!room(&SIZED).contains("not known"));
}

#[test]
fn an_answer_gives_the_reported_figure_where_it_differs() {
    let document = with_max("vcore: 100", &[]);
    let room = |used| {
        said(
            &set(&document, "root.a", "allocated", used),
            "room",
            &["root.a"],
        )
    };
    assert_says(
        &room("vcore=29"),
        "using 29% of its max of 100 cores, but YuniKorn reports `28`. For cores, YuniKorn divides first",
    );
    assert!(!room("vcore=50").contains("reports"));
}

#[test]
fn a_holder_is_named_once() {
    assert_says(
        &said(&with_max("vcore: 100", &SIZED), "room", &["root.a"]),
        "but the cluster holds it to 64Gi of memory and 32 cores.",
    );
}

#[test]
fn a_misspelt_type_gets_a_warning() {
    let found = |max| codes(&with_max(max, &[]), Severity::Warning);
    assert_eq!(found("memroy: 4Gi"), ["idle-type"]);
    assert_eq!(found("vcroe: 4"), ["idle-type"]);
    assert!(found("example.com/memory: 4").is_empty());
}

#[test]
fn usage_takes_the_decimals_that_the_table_prints() {
    let document = with_max("vcore: 10", &[("cluster", "vcore=7.5")]);
    assert_eq!(cell(&document, "root", "max").text, "7.5 cores");
    for (typed, shown) in [
        ("vcore=2.9", "2.9 cores"),
        ("vcore=1.001", "1.001 cores"),
        ("memory=3.83Gi", "~3.83Gi"),
    ] {
        let edited = set(&document, "root.a", "allocated", typed);
        assert_eq!(cell(&edited, "root.a", "allocated").text, shown);
    }
    for (key, typed) in [
        ("pending", "pods=1.5"),
        ("pending", "vcore=0.0001"),
        ("pending", "vcore=1.2.3"),
        ("max", "vcore=2.9"),
    ] {
        let edit = sharetree::Edit::set(node(&document, "root.a"), key, typed);
        assert!(document.edited(edit).is_err(), "{key} {typed}");
    }
}
