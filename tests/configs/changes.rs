//! The answer to what the edits changed.

use sharetree::answer::{Part, Question};
use sharetree::{Document, Edit};

use crate::texts::{SCHEDULERS, capacity_lines};

fn edited(text: &str, edits: &[(&str, &str, &str)]) -> Document {
    let edit = |document: Document, &(name, field, value): &(&str, &str, &str)| {
        let tree = document.explanation();
        let node = tree
            .tree()
            .rows()
            .iter()
            .find(|&&it| tree.node(it).name == name);
        document
            .edited(Edit::set(*node.unwrap(), field, value))
            .unwrap()
    };
    edits.iter().fold(Document::open(text).unwrap(), edit)
}

/// A line for each paragraph and each row.
fn lines(document: &Document) -> Vec<String> {
    let parts = document
        .explanation()
        .answer("changes", &Question::default());
    let row = |row: &Vec<_>| Vec::from_iter(row.iter().map(ToString::to_string)).join("|");
    let lines = parts.into_iter().flat_map(|part| match part {
        Part::Paragraph(prose) => vec![prose.to_string()],
        Part::Table(rows) => rows.iter().map(row).collect(),
        _ => Vec::new(),
    });
    lines.map(|line| line.replace('\u{a0}', "~")).collect()
}

fn weighted(weights: &[(&str, u32)]) -> String {
    let queue = |(name, weight): &(&str, u32)| {
        format!("<queue name='{name}'><weight>{weight}</weight></queue>")
    };
    format!(
        "<allocations>{}</allocations>",
        String::from_iter(weights.iter().map(queue))
    )
}

#[test]
fn it_says_who_gains_and_loses_and_then_lists_only_what_changed() {
    let text = weighted(&[("small", 1), ("default", 4), ("large", 3)]);
    assert_eq!(
        lines(&edited(&text, &[("default", "weight", "12")]))[..12],
        [
            "default gains 25,600 MB of instantaneous share. 2 queues lose, large most, by 19,200 MB. \
             That is in a sample cluster. Queues count as busy unless marked idle.",
            "Hadoop 3.4.2 loads this file.",
            "Queue|Before|After",
            "default||",
            "Both shares|51,200~MB|▲~76,800~MB",
            "AM limit|25,600~MB|▲~38,400~MB",
            "large||",
            "Both shares|38,400~MB|▼~19,200~MB",
            "AM limit|19,200~MB|▼~9,600~MB",
            "small||",
            "Both shares|12,800~MB|▼~6,400~MB",
            "AM limit|6,400~MB|▼~3,200~MB",
        ]
    );
}

#[test]
fn no_queue_is_said_to_lose_most_where_another_loses_as_much() {
    let text = weighted(&[("a", 3), ("b", 2), ("c", 2), ("d", 1)]);
    let opening = &lines(&edited(&text, &[("a", "weight", "11")]))[0];
    assert!(
        opening.contains("3 queues lose, none more than b, which loses 12,800 MB."),
        "{opening}"
    );
    let opening = &lines(&edited(&capacity_lines(3, 1), &[("q0", "capacity", "2w")]))[0];
    assert!(
        opening
            .contains("2 queues lose 8,533 MB each, q1 among them. That is in a sample cluster."),
        "{opening}"
    );
}

#[test]
fn a_refusal_comes_before_any_gain() {
    let text = capacity_lines(2, 1).replace("1w", "50");
    let lines = lines(&edited(&text, &[("q0", "capacity", "75")]));
    assert!(lines[0].contains("would refuse"), "{lines:?}");
    assert!(
        lines[1].starts_with("As written, q0 gains 25,600 MB of guarantee."),
        "{lines:?}"
    );
}

#[test]
fn a_new_limit_is_a_loss_and_a_new_guarantee_a_gain() {
    let text =
        "partitions: [{name: default, queues: [{name: root, queues: [{name: a}, {name: b}]}]}]";
    let edits = [("a", "guaranteed", "vcore=2"), ("b", "max", "memory=8Gi")];
    assert_eq!(
        lines(&edited(text, &edits)),
        [
            "a gains 2 cores of guarantee. b loses in effective max, from no limit to 8Gi. \
             The cluster’s size is not known, and may be the tighter limit.",
            "YuniKorn 1.8.0 would load this config.",
            "Queue|Before|After",
            "a||",
            "Guaranteed|not~set|▲~2~cores",
            "b||",
            "Effective max|no~limit|▼~8Gi",
        ]
    );
}

#[test]
fn it_has_one_title_and_stays_short_however_many_queues_change() {
    let edits = [
        ("q0", "capacity", "2000w"),
        ("q0", "weight", "2000"),
        ("a", "max", "vcore=1"),
    ];
    for ((scheduler, write), edit) in SCHEDULERS.into_iter().zip(edits) {
        let document = edited(&write(1000, 2), &[edit]);
        let topics = document.explanation().topics(&Question::default());
        assert_eq!(topics[0].title.to_string(), "What did the edits change?");
        let lines = lines(&document);
        let left_out = if scheduler == "YuniKorn" { 993 } else { 992 };
        let last = format!("That leaves out {left_out} more changed queues.");
        assert!(lines.len() < 80 && lines.contains(&last), "{lines:?}");
    }
}
