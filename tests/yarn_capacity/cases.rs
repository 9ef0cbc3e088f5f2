//! The worked cases, with their right answers.

use std::fs::{read_dir, read_to_string};

use serde_json::Value;

use crate::{open_with, report};

/// Each config, with what is expected of it.
pub fn all() -> impl Iterator<Item = (String, Value)> {
    let folders = read_dir("tests/conformance/yarn-capacity/cases").unwrap();
    let mut folders: Vec<_> = folders.map(|entry| entry.unwrap().path()).collect();
    folders.sort();
    folders.into_iter().map(|folder| {
        let read = |name| read_to_string(folder.join(name)).unwrap();
        (
            read("capacity-scheduler.xml"),
            serde_json::from_str(&read("expected.json")).unwrap(),
        )
    })
}

#[test]
fn every_case_holds() {
    assert_eq!(all().count(), 8);
    for (config, expected) in all() {
        let setting = |key| (key, expected[key].as_str().unwrap_or_default());
        let ours = report(&open_with(
            &config,
            &[setting("cluster"), setting("partition")],
        ));
        assert_eq!(
            ours["accepted"], expected["accepted"],
            "{}",
            expected["source"]
        );
        if expected["accepted"] == false {
            assert_eq!(ours["findings"][0]["path"], expected["blame"]);
        }
        for (path, values) in expected["values"].as_object().unwrap() {
            let node = ours["nodes"]
                .as_array()
                .unwrap()
                .iter()
                .find(|node| node["path"] == **path)
                .unwrap();
            for (key, value) in values.as_object().unwrap() {
                let got = &node["values"][key];
                let is_near = got
                    .as_f64()
                    .zip(value.as_f64())
                    .is_some_and(|(a, b)| (a - b).abs() < 1e-5);
                assert!(
                    is_near || got == value,
                    "{key} of {path} is {got}, not {value}"
                );
            }
        }
    }
}
