//! Worked cases, the examples, and other people's files.

use std::fs::{read_dir, read_to_string};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sharetree::finding::Severity;

use crate::real::{assert_agreement, oracle};
use crate::{cell, cell_id, codes, example, exported, file, fixes, open, report, set, values};

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

#[test]
fn every_case_holds() {
    let folders: Vec<_> = files(Path::new("tests/conformance/yunikorn/cases")).collect();
    assert_eq!(folders.len(), 6);
    for folder in folders {
        let read = |name| read_to_string(folder.join(name));
        let expected: Value = serde_json::from_str(&read("expected.json").unwrap()).unwrap();
        let text = read("queues.yaml")
            .or_else(|_| read("queues.json"))
            .unwrap();
        let document = open(
            &text,
            &[("cluster", expected["cluster"].as_str().unwrap_or_default())],
        );
        let (report, values) = (report(&document), values(&document));
        assert_eq!(report["accepted"], expected["accepted"], "{folder:?}");
        if expected["blame"].is_string() {
            assert_eq!(report["findings"][0]["path"], expected["blame"]);
        }
        for (path, wanted) in expected["values"].as_object().unwrap() {
            for (key, wanted) in wanted.as_object().unwrap() {
                assert_eq!(
                    values[path].get(key),
                    Some(wanted),
                    "{folder:?} {path} {key}"
                );
            }
        }
    }
}

#[test]
fn unset_and_zero_never_look_alike() {
    let queues = "{name: unset}, {name: idle, resources: {max: {vcore: 100}}}, \
        {name: busy, resources: {max: {vcore: 100}}}, {name: zero, resources: {max: {vcore: 0, pods: 5}}}, \
        {name: zeros, resources: {max: {vcore: 0}}}";
    let document = set(
        &open(&file(queues), &[]),
        "root.busy",
        "allocated",
        "vcore=29",
    );
    let expected = [
        ("unset", "not set", "N/A", json!({})),
        ("idle", "100 cores", "cores 0%", json!({})),
        ("busy", "100 cores", "cores 29%", json!({"vcore": 28})),
        ("zero", "0 cores, 5 pods", "cores max 0, pods 0%", json!({})),
        ("zeros", "0, ignored", "N/A (max 0, ignored)", json!({})),
    ];
    for (name, max, used, reported) in expected {
        let path = format!("root.{name}");
        assert_eq!(cell(&document, &path, "max").text, max);
        assert_eq!(cell(&document, &path, "abs_used_capacity").text, used);
        assert_eq!(values(&document)[&path]["abs_used_capacity"], reported);
    }
    let derive = |path| {
        document
            .explanation()
            .derivation(cell_id(&document, path, "abs_used_capacity"))
    };
    assert_eq!(
        derive("root.busy").formula[1].to_string(),
        "cores: 29 ÷ 100 × 100 = 29%; YuniKorn reports `28`"
    );
    assert!(
        derive("root.busy").notes[0]
            .to_string()
            .contains("a hair under 29")
    );
    assert_eq!(
        derive("root.idle").formula[1].to_string(),
        "cores: 0 ÷ 100 × 100 = 0%; YuniKorn reports `no entry`"
    );
}

#[test]
fn values_hold_the_types_that_are_not_on_show() {
    let cluster = ("cluster", "nvidia.com/gpu=6,pods=500");
    let unmentioned = values(&open(&file("{name: a}"), &[cluster]));
    for path in ["root", "root.a"] {
        assert_eq!(
            unmentioned[path]["fair_max"],
            json!({"nvidia.com/gpu": 6, "pods": 500})
        );
    }

    let limited = file("{name: a, limits: [{users: ['*'], maxresources: {pods: 3}}]}");
    let all = values(&open(&limited, &[cluster]));
    assert_eq!(all["root.a"]["user_max"], json!({"pods": 3}));
    for kind in ["memory", "nvidia.com/gpu", "pods"] {
        let picked = open(&limited, &[cluster, ("resource", kind)]);
        assert_eq!(values(&picked), all, "{kind}");
    }
}

#[test]
fn the_examples_show_what_they_are_for() {
    let found = |number| codes(&open(example(number), &[]), Severity::Note);
    assert_eq!(found(0), [""; 0]);
    assert_eq!(found(1), ["no-cluster"]);
    assert_eq!(
        found(2),
        [
            "zero-max-ignored",
            "idle-type",
            "old-units",
            "idle-limits",
            "decimal-units",
            "no-cluster"
        ]
    );
    let refused = open(example(3), &[]);
    let errors = refused
        .explanation()
        .findings()
        .iter()
        .filter(|each| each.severity == Severity::Error);
    assert_eq!(
        errors
            .map(|each| (each.code, each.line.unwrap()))
            .collect::<Vec<_>>(),
        [
            ("wrong-kind", 6),
            ("unknown-key", 9),
            ("applications-missing", 28),
            ("max-above-ancestor", 19),
            ("bad-quantity", 22),
            ("guarantees-above-guarantee", 13)
        ]
    );
}

#[test]
fn the_fixes_mend_the_examples() {
    for number in [2, 3] {
        let document = open(example(number), &[]);
        let mended = open(
            &exported(&document.with_edits(fixes(&document)).unwrap()),
            &[],
        );
        assert_eq!(codes(&mended, Severity::Warning), [""; 0]);
    }
}

fn public() -> Vec<(String, String)> {
    let folder = Path::new(&std::env::var("SHARETREE_SHARED").unwrap()).join("yunikorn/public");
    let inputs = files(&folder).filter(|path| path.extension().unwrap() != "md");
    inputs
        .map(|path| {
            (
                path.file_name().unwrap().to_string_lossy().into(),
                read_to_string(path).unwrap(),
            )
        })
        .collect()
}

#[test]
#[ignore = "needs SHARETREE_SHARED"]
fn shared_files_are_read() {
    let files = public();
    assert_eq!(files.len(), 8);
    for (name, text) in files {
        let document = open(&text, &[]);
        let wanted: &[&str] = match &*name {
            "core-limits.yaml" => &[
                "lone-wildcard-group",
                "name-after-wildcard",
                "limit-above-ancestor",
            ],
            "core-two-partitions.yaml" => &["replaced-limits", "unknown-property"],
            "namespaces-old-units.yaml" => &["old-units", "old-units"],
            "rest-reply-web-mock.json" => &["usage-sum"],
            _ => &[],
        };
        assert_eq!(codes(&document, Severity::Warning), wanted, "{name}");
        crate::any_input::ask_everything(&document);
        crate::links::assert_reduces(&document);
    }
}

#[test]
#[ignore = "needs Go"]
fn oracle_agrees_on_the_cases() {
    let configs = files(Path::new("tests/conformance/yunikorn/cases"))
        .filter_map(|folder| read_to_string(folder.join("queues.yaml")).ok());
    let configs = configs
        .chain([example(1).into()])
        .chain(crate::reading::QUIRKS.map(file));
    let cases: Vec<_> = configs
        .map(|config| json!({"config": config, "user": "ada", "cluster": {"memory": "64Gi", "vcore": "32"}}))
        .collect();
    assert_agreement(&oracle(&["answer"], &cases));
}
