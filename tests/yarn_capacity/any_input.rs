//! No text, setting or edit makes the engine panic, and what it says always leads somewhere.

use sharetree::answer::{Part, Question};
use sharetree::cell::CellId;
use sharetree::link::{Snapshot, View};
use sharetree::prose::{Prose, Target};
use sharetree::{Document, Draft, Settings, limits, picture};

use crate::dice::Dice;
use crate::random_edits::randomly_edited;
use crate::{PREFIX, comparison, forms, generate, lines, report, scheduler};

/// Asks for all that a front end can.
pub fn exercise(document: &Document, dice: &mut Dice) {
    let explanation = &**document.explanation();
    let (tree, last) = (explanation.tree(), explanation.walk().last_step());
    let check = |prose: &Prose| {
        for target in prose.0.iter().filter_map(|span| span.target) {
            let (Target::Node(node) | Target::Cell(CellId { node, .. })) = target;
            assert!(tree.contains(node), "{prose}");
        }
    };
    report(document);
    (0..=last).for_each(|step| check(&explanation.sentence(step)));
    explanation
        .findings()
        .iter()
        .for_each(|finding| check(&finding.message));
    for &node in tree.rows() {
        for column in explanation.all_columns() {
            let derivation = explanation.derivation(CellId { node, column });
            derivation
                .formula
                .iter()
                .chain(&derivation.notes)
                .for_each(check);
            assert!(explanation.cell(CellId { node, column }).revealed <= last);
        }
        assert!(explanation.band(node, 0, last).share.is_some());
        explanation.node_fields(node);
    }
    for node in [
        None,
        Some(dice.pick(tree.rows())),
        tree.rows().last().copied(),
    ] {
        let question = Question {
            node,
            other: Some(dice.pick(tree.rows())),
            ..Question::default()
        };
        for topic in explanation.topics(&question) {
            let parts = explanation.answer(topic.key, &question);
            assert!(!parts.is_empty(), "{}", topic.key);
            for part in parts {
                match part {
                    Part::Paragraph(prose) => check(&prose),
                    Part::Table(rows) => rows.iter().flatten().for_each(check),
                    _ => {}
                }
            }
        }
    }
    picture::scene(
        explanation,
        dice.below(last + 1),
        &picture::View::default(),
        900,
    );
    explanation.fields();
    explanation.export();
    Snapshot::anonymous(document, View::default());
}

fn damaged(text: &str, dice: &mut Dice) -> String {
    const PIECES: &[&str] = &[
        "",
        ".",
        ",",
        "=",
        ":",
        "\n",
        "\"",
        "<",
        ">",
        "[",
        "]",
        "{",
        "}",
        "${",
        "é",
        "w",
        "%",
        "-",
        "*",
        "&a ",
        "*a",
        " ",
        "9999999999999999999",
        "9223372036854775807",
        "1e38",
        "NaN",
        ".queues",
        "root.",
        PREFIX,
    ];
    let mut text = text.to_string();
    for _ in 0..=dice.below(3) {
        let start = text.floor_char_boundary(dice.below(text.len() + 1));
        let end = text.floor_char_boundary(start + dice.pick(&[0, 0, 1, 2, 40]));
        text.replace_range(start..end, dice.pick(PIECES));
    }
    text
}

#[test]
fn damaged_text_never_panics() {
    let examples = scheduler()
        .examples()
        .iter()
        .map(|example| example.text.into());
    let texts: Vec<String> = forms::texts().chain(examples).collect();
    let sizes = [
        "",
        "",
        "memory=0,vcores=0",
        "memory=1e15,vcores=2147483647,x=1e15",
        "memory=1,vcores=1",
    ];
    let mut opened = 0;
    for seed in 0..1500 {
        let mut dice = Dice::new(seed);
        let text = damaged(&dice.pick(&texts), &mut dice);
        let settings = Settings::default()
            .with("cluster", dice.pick(&sizes))
            .with("minimum-allocation", dice.pick(&sizes));
        if let Ok(document) = Document::open(Draft {
            settings,
            ..(&*text).into()
        }) && document.scheduler().key == scheduler().key
        {
            opened += 1;
            exercise(&randomly_edited(document, &mut dice), &mut dice);
        }
    }
    assert!(opened > 500, "{opened}");
}

#[test]
fn random_configs_can_be_explained() {
    for seed in 0..200 {
        let (request, mut dice) = (generate::request(seed), Dice::new(seed));
        let partition = request["cluster"]
            .as_object()
            .unwrap()
            .keys()
            .next_back()
            .unwrap();
        exercise(
            &randomly_edited(comparison::open(&request, partition), &mut dice),
            &mut dice,
        );
    }
}

#[test]
fn limits_are_refused_by_name() {
    let chain = |name: &str, list: &str, depth| {
        let pairs = (0..depth)
            .map(|level| format!("root{}.queues={list} ", format!(".{name}").repeat(level)));
        lines(&pairs.collect::<String>())
    };
    let labels: String = (0..300)
        .map(|at| format!("root.a.accessible-node-labels.l{at}.capacity=1 "))
        .collect();
    let long = "x".repeat(600);
    let texts = [
        (chain("a", "a", limits::DEPTH + 1), "too-deep"),
        (chain(&long, &long, 2), "path-too-long"),
        (lines(&labels), "too-many-partitions"),
        (
            format!(
                "<configuration>{PREFIX}{}{}</configuration>",
                "<a>".repeat(200),
                "</a>".repeat(200)
            ),
            "too-deep",
        ),
    ];
    for (text, code) in texts {
        assert_eq!(
            Document::open(&*text).err().map(|error| error.code),
            Some(code)
        );
    }
}
