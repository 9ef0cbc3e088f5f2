//! Edits and fixes at random. Each export must read back as what was on screen.

use sharetree::finding::Severity;
use sharetree::tree::NodeKind;
use sharetree::{Document, Edit};

use crate::comparison::{opened, text};
use crate::dice::Dice;
use crate::real::recorded;
use crate::{codes, exported, fixes, values};

const SETTINGS: [(&str, &[&str]); 10] = [
    (
        "max",
        &[
            "",
            "memory=300Gi",
            "vcore=0",
            "memory=90Gi, vcore=150, pods=400",
        ],
    ),
    ("guaranteed", &["", "memory=1Gi", "vcore=500m, pods=1"]),
    ("maxapplications", &["", "8"]),
    ("parent", &["", "true"]),
    ("priority.offset", &["", "-7"]),
    ("application.sort.priority", &["disabled"]),
    ("submitacl", &["", "*", " ops", "a: #b"]),
    ("childtemplate.max", &["", "memory=2Gi"]),
    (
        "limits",
        &[
            "",
            "[{users: [ada], maxapplications: 1, maxresources: {vcore: 1m}}]",
        ],
    ),
    (
        "placementrules",
        &["", "[{name: tag, value: namespace, create: true}]"],
    ),
];

pub fn edited(mut document: Document, dice: &mut Dice) -> Document {
    for _ in 0..=dice.below(6) {
        let rows = document.explanation().tree().rows();
        let (node, parent) = (dice.pick(rows), dice.pick(rows));
        let name = dice
            .pick(&["fresh", "null", "a:b", "#1", "root", "Web"])
            .to_string();
        let (key, choices) = dice.pick(&SETTINGS);
        let fixes = fixes(&document);
        let edit = match dice.below(10) {
            0 => Edit::Add {
                parent,
                kind: NodeKind::Queue,
                name,
            },
            1 => Edit::Rename { node, name },
            2 => Edit::Move { node, parent },
            3 => Edit::Remove { node },
            4..=6 if !fixes.is_empty() => dice.pick(&fixes),
            _ if dice.chance(10) => Edit::set(node, key, ""),
            _ => Edit::set(node, key, dice.pick(choices)),
        };
        document = document.edited(edit).unwrap_or(document);
    }
    document
}

#[test]
fn exports_read_back_and_keep_their_comments() {
    for (number, case) in recorded().iter().take(400).enumerate() {
        let config = text(&case["config"]);
        let Ok(document) = opened(case, config) else {
            continue;
        };
        assert_eq!(exported(&document), config);
        let edited = edited(document, &mut Dice::new(number as u64));
        let export = exported(&edited);
        let context = format!("{:?}\n{config}\n{export}", edited.draft().edits);
        let again = opened(case, &export).unwrap_or_else(|error| panic!("{error}\n{context}"));
        assert_eq!(values(&again), values(&edited), "{context}");
        let sorted = |document| {
            let mut codes = codes(document, Severity::Note);
            codes.sort_unstable();
            codes
        };
        assert_eq!(sorted(&again), sorted(&edited), "{context}");

        // A comment inside the top map would go if the file had to be written anew.
        if let Some((first, rest)) = config
            .split_once('\n')
            .filter(|parts| parts.0.trim_end() == "partitions:")
        {
            let marked = opened(case, &format!("{first}\n# Ours.\n{rest}")).unwrap();
            let export = exported(&marked.with_edits(edited.draft().edits.clone()).unwrap());
            assert!(export.contains("# Ours."), "{context}");
        }
    }
}

#[test]
fn every_fix_can_be_made() {
    for case in recorded().iter().take(400) {
        let Ok(document) = opened(case, text(&case["config"])) else {
            continue;
        };
        for fix in fixes(&document) {
            let fixed = document
                .edited(fix.clone())
                .unwrap_or_else(|error| panic!("{fix:?}: {error}\n{}", text(&case["config"])));
            assert_ne!(
                fixed.explanation().findings(),
                document.explanation().findings(),
                "{fix:?}"
            );
        }
    }
}
