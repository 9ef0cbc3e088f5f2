//! Seeded edits of every kind, with the findings' own fixes among them.

use sharetree::answer::Effect;
use sharetree::tree::NodeKind;
use sharetree::{Document, Edit};

use crate::dice::Dice;
use crate::generate::{NAMES, size};

/// An edit that is refused is passed over.
pub fn randomly_edited(mut document: Document, dice: &mut Dice) -> Document {
    for _ in 0..3 + dice.below(6) {
        let edit = fix(&document, dice).unwrap_or_else(|| edit(&document, dice));
        document = document.edited(edit).unwrap_or(document);
    }
    document
}

fn fix(document: &Document, dice: &mut Dice) -> Option<Edit> {
    let findings = document.explanation().findings();
    // The errors come first, and mending them leaves more numbers to compare.
    let place = if dice.chance(50) {
        0
    } else {
        dice.below(findings.len().max(1))
    };
    let actions = &findings.get(place).filter(|_| dice.chance(40))?.actions;
    match &actions.get(dice.below(actions.len().max(1)))?.effect {
        Effect::Edit(edit) => Some(edit.clone()),
        _ => None,
    }
}

fn edit(document: &Document, dice: &mut Dice) -> Edit {
    let tree = document.explanation();
    let (node, parent) = (dice.pick(tree.tree().rows()), dice.pick(tree.tree().rows()));
    let name = dice
        .pick(&[NAMES, &["a&b <\"c\">", "ann.lee"]].concat())
        .to_string();
    match dice.below(12) {
        0..=2 => {
            let kind = dice.pick(&[NodeKind::Queue, NodeKind::User, NodeKind::User]);
            Edit::Add { parent, kind, name }
        }
        3 => Edit::Rename { node, name },
        4 => Edit::Move { node, parent },
        5 => Edit::Remove { node },
        6 | 7 => tree.setting(node, "activity", dice.pick(&["idle", "0", "busy"])),
        8 => tree.setting(node, "weight", dice.pick(&["", "5", "0.2", "0"])),
        9 => {
            let typed = size(dice, 50_000, false);
            let key = dice.pick(&["min_resources", "max_resources", "max_child_resources"]);
            tree.setting(node, key, dice.pick(&["", "4096", &typed, &typed]))
        }
        _ => {
            let node = dice.pick(&[node, tree.tree().root()]);
            let field = dice.pick(&tree.node_fields(node));
            let typed = match field.choices {
                [] => dice.pick(&["", "3", "0.2", "40%"]),
                choices => dice.pick(&[choices, &[""]].concat()),
            };
            tree.setting(node, field.key, typed)
        }
    }
}
