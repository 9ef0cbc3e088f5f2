//! The worked cases, and other people's files.

use std::fs::{read_dir, read_to_string};
use std::path::PathBuf;

use serde_json::Value;
use sharetree::Document;
use sharetree::finding::Severity;
use sharetree::report::Report;

use crate::{CLUSTER, codes, draft, export, open, queue, quirks, values};

fn listing(folder: &str) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = read_dir(folder)
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    paths.sort();
    paths
}

fn cases() -> Vec<(String, Value)> {
    let case = |folder: PathBuf| {
        let [text, expected] = ["fair-scheduler.xml", "expected.json"]
            .map(|it| read_to_string(folder.join(it)).unwrap());
        (text, serde_json::from_str(&expected).unwrap())
    };
    listing("tests/conformance/yarn-fair/cases")
        .into_iter()
        .map(case)
        .collect()
}

/// The cases as requests to the oracle, each with its own cluster.
pub fn requests() -> impl Iterator<Item = Value> {
    cases().into_iter().map(|(text, expected)| {
        let mut request = quirks::request(&text, false);
        let cluster =
            sharetree::config::cluster::yarn(expected["cluster"].as_str().unwrap_or(CLUSTER.1));
        request["cluster"][""] = cluster.unwrap().into_iter().collect();
        request
    })
}

#[test]
fn every_case_holds() {
    assert_eq!(cases().len(), 6);
    for (text, expected) in cases() {
        let cluster = expected["cluster"].as_str().unwrap_or_default();
        let document = Document::open(draft(&text, &[("cluster", cluster)])).unwrap();
        assert_eq!(expected["accepted"], Report(&document).accepted(), "{text}");
        if let Some(blamed) = expected["blame"].as_str() {
            let first = &document.explanation().findings()[0];
            assert_eq!(
                (first.severity, first.node),
                (Severity::Error, Some(queue(&document, blamed)))
            );
        }
        let ours = values(&document);
        for (path, wanted) in expected["values"].as_object().unwrap() {
            for (key, value) in wanted.as_object().unwrap() {
                assert_eq!(ours[path][key], *value, "{key} of {path} in {text}");
            }
        }
    }
}

/// The name and text of each.
pub fn public_files() -> Vec<(String, String)> {
    let shared = std::env::var("SHARETREE_SHARED").expect("SHARETREE_SHARED names the folder");
    let mut paths = listing(&format!("{shared}/yarn-fair/public"));
    paths.retain(|path| path.extension().is_some_and(|it| it == "xml"));
    let named = |path: PathBuf| {
        (
            path.file_stem().unwrap().to_string_lossy().into(),
            read_to_string(&path).unwrap(),
        )
    };
    paths.into_iter().map(named).collect()
}

#[test]
#[ignore = "needs other people's files"]
fn shared_files_are_read_with_their_traps() {
    let files = public_files();
    assert_eq!(files.len(), 7);
    for (name, text) in files {
        let wanted: &[&str] = match &*name {
            "wikimedia-analytics" => &["out-of-range", "no-effect", "open-root"],
            "hadoop-converter-test" => &["no-effect", "default-binds-root"],
            "hadoop-old-manual-sample" => &["am-share-on-parent", "zero-maximum"],
            "hadoop-load-simulator" => &["unknown-tag", "no-default-queue"],
            "impala-pools" => &["unknown-tag", "zero-maximum"],
            "llama-policy-without-rules" => &["empty-placement"],
            _ => &["spark-pools"],
        };
        let document = open(&text);
        let found = codes(&document);
        assert!(
            wanted.iter().all(|code| found.contains(code)),
            "{name}: {found:?}"
        );
        assert_eq!(
            Report(&document).accepted(),
            name != "hadoop-old-manual-sample"
        );
        assert_eq!(export(&document), text, "{name}");
        crate::links::assert_link_keeps_all(&document);
        crate::any_input::ask_everything(&document);
    }
}
