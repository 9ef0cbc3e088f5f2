//! Any document keeps its values, findings and edits through a link.

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};
use serde_json::Value;
use sharetree::answer::Question;
use sharetree::link::{Snapshot, View};
use sharetree::scheduler::SCHEDULERS;
use sharetree::tree::NodeKind;
use sharetree::{Document, Edit, Settings};

use crate::{read, report, through_link};

const EDIT_LISTS_FOR_EACH_RECORDING: u32 = 3;
/// Names on both sides of `root` and of the recorded ones, some of them awkward.
const NAMES: [&str; 10] = [
    "aaron", "Mia", "root", "rooted", "user005", "acct1", "zoë", "zz top", " pad ", "=1+1",
];

/// An edit to be, in terms that fit any tree: its kind, two nodes, and a number.
type Plan = (u8, Index, Index, usize);

fn recordings(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            files.extend(recordings(&path));
        } else if path.extension().is_some_and(|extension| extension == "txt") {
            files.push(path);
        }
    }
    files.sort();
    files
}

fn edit(document: &Document, (kind, first, second, number): Plan) -> Edit {
    let rows = document.explanation().tree().rows();
    let (node, parent) = (*first.get(rows), *second.get(rows));
    let name = NAMES[number % NAMES.len()].to_string();
    let add = |kind, name| Edit::Add { parent, kind, name };
    match kind {
        0 => Edit::set(node, "shares", (number % 5).to_string()),
        1 => Edit::set(node, "shares", "parent"),
        2 => Edit::set(node, "usage", format!("{}.5", number % 1000)),
        3 => Edit::set(node, "left_behind", number.to_string()),
        4 => add(NodeKind::User, name),
        5 => add(NodeKind::Account, name),
        6 => Edit::Rename { node, name },
        7 => Edit::Move { node, parent },
        _ => Edit::Remove { node },
    }
}

/// The report without the given keys of its nodes and findings.
fn report_without(document: &Document, keys: &[&str]) -> Value {
    let mut report = report(document);
    for list in ["nodes", "findings"] {
        for entry in report[list].as_array_mut().unwrap() {
            (entry.as_object_mut().unwrap()).retain(|key, _| !keys.contains(&key.as_str()));
            // The label of a YuniKorn limit is free text, which a link leaves behind.
            if let Some(limits) = entry.pointer_mut("/configured/limits") {
                *limits = without_labels(limits);
            }
        }
    }
    report.as_object_mut().unwrap().remove("settings");
    report
}

fn without_labels(limits: &Value) -> Value {
    let text = limits.as_str().unwrap();
    let after_label = |entry: &str| entry.split_once(", ").map_or("", |both| both.1).to_string();
    let mut entries = text.split("limit: ");
    let head = entries.next().unwrap().to_string();
    (head + &entries.map(after_label).collect::<String>()).into()
}

/// Compares piece by piece, so that a failure shows little more than the difference.
fn assert_same(ours: &Document, theirs: &Document, ignored: &[&str]) {
    let (before, after) = (
        report_without(ours, ignored),
        report_without(theirs, ignored),
    );
    for list in ["nodes", "findings"] {
        let pairs = (before[list].as_array().unwrap().iter()).zip(after[list].as_array().unwrap());
        pairs.for_each(|(before, after)| assert_eq!(before, after));
    }
    for (key, value) in before.as_object().unwrap() {
        assert!(
            ignored.contains(&key.as_str()) || *value == after[key],
            "{key}: {value} became {}",
            after[key]
        );
    }
    assert!(ours.explanation().walk().steps == theirs.explanation().walk().steps);
}

/// Returns the view that it was sent with.
fn assert_survives_with_names(document: &Document) -> View {
    let explanation = document.explanation();
    let view = View {
        question: Question {
            node: explanation.tree().rows().last().copied(),
            other: Some(explanation.tree().root()),
            inputs: Settings::default().with("hours", "12"),
        },
        step: Some(
            explanation
                .walk()
                .name_of(explanation.walk().last_step() / 2),
        ),
    };
    let reduced = Snapshot::reduced(document, view.clone());
    assert_eq!(read(&reduced.fragment()).view, view);
    let linked = through_link(&reduced);
    assert_eq!(linked.draft().edits, document.draft().edits);
    assert_same(document, &linked, &["line"]);
    view
}

fn assert_survives(document: &Document) {
    let view = assert_survives_with_names(document);
    let anonymous = through_link(&Snapshot::anonymous(document, view));
    assert_eq!(anonymous.draft().edits.len(), document.draft().edits.len());
    let named = [
        "line",
        "path",
        "account",
        "user",
        "partition",
        "cluster",
        "message",
        "hint",
    ];
    assert_same(document, &anonymous, &named);
}

#[test]
fn every_recording_survives_with_random_edits() {
    let config = ProptestConfig {
        cases: EDIT_LISTS_FOR_EACH_RECORDING,
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    };
    let mut seeds = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let plans = prop::collection::vec(
        (0..9_u8, any::<Index>(), any::<Index>(), 0..10_000_usize),
        1..20,
    );
    for file in recordings(Path::new("tests/conformance/slurm")) {
        println!("{}", file.display());
        let text = std::fs::read_to_string(&file).unwrap();
        let recorded = Document::open(&*text).unwrap();
        assert_survives(&recorded);

        let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seeds.random::<[u8; 32]>());
        let outcome = TestRunner::new_with_rng(config.clone(), rng).run(&plans, |plans| {
            let edited = plans.into_iter().fold(recorded.clone(), |document, plan| {
                // An edit that the scheduler refuses is never part of a document.
                document.edited(edit(&document, plan)).unwrap_or(document)
            });
            assert_survives(&edited);
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{}: {failure}", file.display()));
    }
}

#[test]
fn every_schedulers_examples_survive_with_random_edits() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for example in SCHEDULERS.iter().flat_map(|scheduler| scheduler.examples()) {
        println!("{}", example.title);
        let mut document = Document::open(example.text).unwrap();
        for _ in 0..30 {
            let explanation = document.explanation();
            let (rows, columns) = (explanation.tree().rows(), explanation.algorithm().columns);
            let [node, parent] = [(); 2].map(|()| rows[rng.random_range(0..rows.len())]);
            let name = NAMES[rng.random_range(0..NAMES.len())].to_string();
            let edit = match (rng.random_range(0..8), explanation.node(parent).accepts) {
                (0, &[kind, ..]) => Edit::Add { parent, kind, name },
                (1, _) => Edit::Rename { node, name },
                (2, _) => Edit::Move { node, parent },
                (3, _) => Edit::Remove { node },
                _ => {
                    let column = columns[rng.random_range(0..columns.len())];
                    explanation.setting(node, column.key, &rng.random_range(0..100).to_string())
                }
            };
            document = document.edited(edit).unwrap_or(document);
            assert_survives_with_names(&document);
        }
        assert!(!document.draft().edits.is_empty());
    }
}

#[test]
#[ignore = "needs SHARETREE_SHARED, a folder of other people's pastes"]
fn shared_pastes_survive() {
    let shared = PathBuf::from(std::env::var_os("SHARETREE_SHARED").unwrap());
    let mut readable = 0;
    for file in recordings(&shared.join("slurm-pastes")) {
        println!("{}", file.display());
        // Some hold no tree, and so have no link.
        if let Ok(document) = Document::open(&*std::fs::read_to_string(file).unwrap()) {
            assert_survives(&document);
            readable += 1;
        }
    }
    assert!(readable > 0);
}
