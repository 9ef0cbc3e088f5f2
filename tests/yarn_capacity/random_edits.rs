//! Edits such as a person makes in the page.

use sharetree::answer::Effect;
use sharetree::tree::NodeKind;
use sharetree::{Document, Edit};

use crate::dice::Dice;

pub fn random_edit(document: &Document, dice: &mut Dice) -> Edit {
    let explanation = document.explanation();
    let rows = explanation.tree().rows();
    let (node, parent) = (dice.pick(rows), dice.pick(rows));
    let actions = explanation
        .findings()
        .iter()
        .flat_map(|finding| &finding.actions);
    let fixes: Vec<&Edit> = actions
        .filter_map(|action| match &action.effect {
            Effect::Edit(edit) => Some(edit),
            _ => None,
        })
        .collect();
    let name = dice.pick(&["new", "a", "Übung", "etl"]).into();
    match dice.below(14) {
        0..6 if !fixes.is_empty() && dice.chance(75) => dice.pick(&fixes).clone(),
        0..4 => Edit::set(
            rows[0],
            "!convert",
            dice.pick(&["percentages", "weights", "absolute"]),
        ),
        4 | 5 => Edit::Add {
            parent,
            kind: NodeKind::Queue,
            name,
        },
        6 => Edit::Rename { node, name },
        7 => Edit::Move { node, parent },
        8 => Edit::Remove { node },
        9 | 10 => explanation.setting(
            node,
            dice.pick(&["capacity", "max_capacity"]),
            dice.pick(&["5", "70", "2048", "", "30%"]),
        ),
        _ => {
            let (key, values) = dice.pick(&[
                ("state", &["STOPPED", "RUNNING", ""][..]),
                ("user-limit-factor", &["4", ""]),
                ("maximum-allocation-mb", &["1024", "8192", ""]),
                ("acl_submit_applications", &["<ada> & \"bo\""]),
                ("auto-create-child-queue.enabled", &["true", ""]),
            ]);
            explanation.setting(node, key, dice.pick(values))
        }
    }
}

/// `document` after a few edits that it allows.
pub fn randomly_edited(mut document: Document, dice: &mut Dice) -> Document {
    for _ in 0..dice.pick(&[1, 1, 2, 4]) {
        document = document
            .edited(random_edit(&document, dice))
            .unwrap_or(document);
    }
    document
}
