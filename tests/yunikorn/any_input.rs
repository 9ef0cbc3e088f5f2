//! No text and no edit makes anything panic.

use sharetree::answer::Question;
use sharetree::cell::CellId;
use sharetree::link::{Snapshot, View};
use sharetree::{Document, Edit, NodeId};

use crate::comparison::{loaded, opened, text};
use crate::dice::Dice;
use crate::real::recorded;
use crate::{random_edits, scheduler, try_open};

const SCRAPS: [&str; 28] = [
    "",
    " ",
    "\n",
    "\r",
    "\t",
    "- ",
    ": ",
    "? ",
    "{",
    "}",
    "[",
    "]",
    "\"",
    "'",
    "&a ",
    "*a",
    "<<: ",
    "|\n",
    ">-\n",
    "!!str ",
    "#",
    "~",
    "é",
    "-",
    "9223372036854775807",
    "-9223372036854775808",
    "\n---\n",
    "0",
];

/// Asks all that a front end can.
pub fn ask_everything(document: &Document) {
    let explanation = document.explanation();
    let (rows, walk) = (explanation.tree().rows(), explanation.walk());
    for step in 0..walk.steps.len() {
        assert!(explanation.sentence(step).to_string().ends_with('.'));
        assert_eq!(walk.find(&walk.name_of(step)), Some(step));
        explanation.counter(step);
        explanation.rung(&[walk.steps[step].node], step);
        let node = walk.steps[step].node;
        let share = explanation.band(node, 0, step).share;
        assert_eq!(
            explanation.band_width(node, 0, step),
            share.map(|it| it.amount)
        );
    }
    let algorithm = explanation.algorithm();
    let pictured = algorithm
        .bars
        .iter()
        .map(|bar| &bar.0)
        .chain([&algorithm.figure]);
    for (&node, other) in rows
        .iter()
        .zip([None, rows.last().copied()].into_iter().cycle())
    {
        for column in explanation.all_columns().chain(pictured.clone().copied()) {
            assert!(explanation.cell(CellId { node, column }).revealed <= walk.last_step());
            explanation.derivation(CellId { node, column });
        }
        explanation.node_fields(node);
        for node in [Some(node).filter(|&node| node != rows[0]), Some(node)] {
            let question = Question {
                node,
                other,
                ..Question::default()
            };
            for topic in explanation.topics(&question) {
                assert!(!explanation.answer(topic.key, &question).is_empty());
            }
        }
    }
    explanation.scales();
    explanation.fields();
    explanation.agreement();
    explanation.export();
    Snapshot::anonymous(document, View::default());
}

#[test]
fn busy_trees_can_be_told() {
    for case in recorded()
        .iter()
        .filter(|case| case["answer"]["refusal"].is_null())
        .take(60)
    {
        ask_everything(&loaded(case, &opened(case, text(&case["config"])).unwrap()));
    }
}

#[test]
fn damaged_text_is_read_or_refused() {
    let count = std::env::var("COUNT")
        .ok()
        .and_then(|count| count.parse().ok());
    let mut read = 0;
    for seed in 0..count.unwrap_or(600) {
        let dice = &mut Dice::new(seed);
        let mut text = scheduler().examples()[dice.below(4)].text.to_string();
        for _ in 0..=dice.below(2) {
            let gaps: Vec<usize> = text
                .match_indices([' ', '\n', ',', '}'])
                .map(|gap| gap.0 + 1)
                .collect();
            let words: Vec<usize> = (0..gaps.len() - 1)
                .filter(|&at| gaps[at + 1] - gaps[at] > 1)
                .collect();
            let at = dice.pick(&words);
            text.replace_range(gaps[at]..gaps[at + 1] - 1, dice.pick(&SCRAPS));
        }
        let Some(document) = try_open(&text, &[])
            .ok()
            .filter(|read| read.scheduler().key == "yunikorn")
        else {
            continue;
        };
        let field = dice.pick(&[
            "queue > resources > max > 0",
            "partition > limits (key)",
            "file > checksum",
            "limits",
            "pending",
            "created by a rule",
        ]);
        let wild = Edit::set(NodeId(dice.below(12) as u32), field, dice.pick(&SCRAPS));
        let document = document.edited(wild).unwrap_or(document);
        ask_everything(&random_edits::edited(document, dice));
        read += 1;
    }
    assert!(read > 100);
}
