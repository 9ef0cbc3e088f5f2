//! No text, edit or question makes the engine panic.

use sharetree::answer::{Effect, Part, Question};
use sharetree::cell::CellId;
use sharetree::link::{Snapshot, View};
use sharetree::prose::{Prose, Target};
use sharetree::{Document, Edit, NodeId};

use crate::comparison::draft_of;
use crate::dice::Dice;
use crate::random_edits::randomly_edited;
use crate::{export, file, generate, open, quirks};

/// Calls all that a front end can, and checks that every offered edit can be made.
pub fn ask_everything(document: &Document) {
    let tree = document.explanation();
    let check = |prose: &Prose| {
        assert!(!prose.0.is_empty());
        for span in &prose.0 {
            if let Some(Target::Node(node) | Target::Cell(CellId { node, .. })) = span.target {
                assert!(tree.tree().contains(node), "{prose}");
            }
        }
    };
    let mut actions: Vec<_> = tree
        .findings()
        .iter()
        .flat_map(|it| it.actions.clone())
        .collect();
    tree.findings()
        .iter()
        .for_each(|finding| check(&finding.message));
    for (number, step) in tree.walk().steps.iter().enumerate() {
        check(&tree.sentence(number));
        assert_eq!(tree.walk().find(&tree.walk().name_of(number)), Some(number));
        let children = tree.tree().children(step.node);
        tree.rung(children, number);
        for scale in 0..tree.scales().len() {
            tree.level(step.node, scale, number);
            children
                .iter()
                .for_each(|&child| drop(tree.band(child, scale, number)));
        }
    }
    let rows = tree.tree().rows();
    for (place, &node) in rows.iter().enumerate() {
        for column in tree.all_columns() {
            assert!(tree.cell(CellId { node, column }).revealed <= tree.walk().last_step());
            let derivation = tree.derivation(CellId { node, column });
            derivation
                .formula
                .iter()
                .chain(&derivation.notes)
                .for_each(check);
        }
        let question = Question {
            node: Some(node),
            other: (place % 3 == 1).then(|| rows[place * 7 % rows.len()]),
            ..Question::default()
        };
        for topic in tree.topics(&question) {
            let parts = tree.answer(topic.key, &question);
            assert!(!parts.is_empty(), "{}", topic.key);
            for part in parts {
                match part {
                    Part::Paragraph(prose) => check(&prose),
                    Part::Actions(more) => actions.extend(more),
                    _ => {}
                }
            }
        }
    }
    for action in actions {
        if let Effect::Edit(edit) = action.effect {
            let outcome = document.edited(edit).map(|edited| export(&edited));
            assert!(
                outcome.is_ok(),
                "{}: {outcome:?} in {document:?}",
                action.label
            );
        }
    }
    Snapshot::anonymous(document, View::default());
}

#[test]
fn random_files_answer_everything() {
    for (seed, request) in (0..60)
        .map(generate::request)
        .chain(quirks::requests())
        .enumerate()
    {
        let mut draft = draft_of(&request);
        let shown = ["steady", "instantaneous"][seed % 2];
        draft.settings = draft.settings.with("algorithm", shown);
        let document = Document::open(draft).unwrap();
        ask_everything(&randomly_edited(document, &mut Dice::new(seed as u64)));
    }
}

#[test]
fn damaged_files_are_refused_or_answer_everything() {
    const PIECES: &[&str] = &[
        "<",
        ">",
        "/>",
        "\"",
        "é",
        "&amp;",
        "<!--",
        "-->",
        "<!-- -->",
        "<![CDATA[1]]>",
        "%",
        "=",
        ",",
        "-",
        "NaN",
        "99999999999999999999",
        "\n",
        "<e/>",
        "</queue>",
    ];
    let mut opened = 0;
    for seed in 0..400 {
        let mut dice = Dice::new(seed);
        let mut text = generate::request(seed)["config"]
            .as_str()
            .unwrap()
            .to_string();
        for _ in 0..=dice.below(2) {
            let start = text.floor_char_boundary(dice.below(text.len()));
            let end = text.floor_char_boundary(start + dice.pick(&[0, 0, 1, 30]));
            text.replace_range(start..end, dice.pick(PIECES));
        }
        if let Ok(document) = Document::open(&*text) {
            opened += 1;
            let edited = randomly_edited(document, &mut dice);
            Document::open(&*export(&edited)).unwrap();
            if opened % 4 == 0 {
                ask_everything(&edited);
            }
        }
    }
    assert!(opened > 40, "{opened}");
}

#[test]
fn edits_from_a_link_may_name_anything() {
    let fields = "activity declared type remove lift respell remove-from-file respell-in-file hand-down make-default drf-upwards add-rule keep-rules name-top weight nothing";
    let document = open(crate::example(1));
    for (node, field) in [0, 1, 3, 99]
        .into_iter()
        .flat_map(|id| fields.split(' ').map(move |it| (NodeId(id), it)))
    {
        for value in ["", "queue", "0", "no", "\u{0}", "queuePlacementPolicy"] {
            match document.edited(Edit::set(node, field, value)) {
                Ok(edited) => drop(open(&export(&edited))),
                Err(refusal) => assert_eq!(refusal.code, "bad-edit"),
            }
        }
    }
}

#[test]
fn a_tree_past_the_depth_limit_is_refused() {
    let nested = |depth| file(&("<queue name=\"q\">".repeat(depth) + &"</queue>".repeat(depth)));
    assert_eq!(open(&nested(100)).explanation().tree().rows().len(), 101);
    assert_eq!(Document::open(&*nested(101)).unwrap_err().code, "too-deep");
    assert!(Document::open(&*nested(100_000)).is_err());
}
