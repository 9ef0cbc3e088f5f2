//! The forms in which people have a config, and YAML's own quirks.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
use sharetree::finding::Severity;

use crate::{cell, codes, example, exported, file, node, open, set, try_open, values};

/// Lists of queues. The oracle's tests put each to the real YuniKorn.
pub const QUIRKS: [&str; 12] = [
    "{name: a, maxapplications: 010}, {name: b, maxapplications: 0x10}, {name: c, maxapplications: 1_0}",
    "{name: a, maxapplications: 1e2}, {name: b, maxapplications: 08}",
    "{name: a, parent: 'yes'}, {name: 'null'}, null, {name: true}",
    "{name: a, parent: 'true'}",
    "&a {name: a, resources: {max: {vcore: 1}}}, {<<: *a, name: b}",
    "{name: a, resources: {max: &m {vcore: 1, pods: 2}}}, {name: b, resources: {max: {<<: [*m], pods: 3}}}",
    "{name: a, <<: 3}",
    "{name: a, resources: {max: {vcore: 1, vcore: 2}}}",
    "{name: a, resources: {max: {memory: 010}}}",
    "{name: a, resources: {max: {memory: 7Ei}}, queues: [{name: b, resources: {guaranteed: {memory: 7Ei}}}, {name: c, resources: {guaranteed: {memory: 7Ei}}}]}",
    "{name: a, resources: {max: {vcore: 0}}, queues: [{name: b, resources: {max: {vcore: 1}}}]}",
    "{name: Abc, limits: [{users: ['*'], maxresources: {vcore: 1}}]}",
];

fn indented(text: &str, columns: usize) -> String {
    text.lines()
        .map(|line| format!("{:columns$}{line}\n", ""))
        .collect()
}

fn config_map(name: &str, config: &str) -> String {
    format!(
        "kind: ConfigMap\nmetadata:\n  name: {name}\ndata:\n  queues.yaml: |\n{}  log.level: WARN\n",
        indented(config, 4)
    )
}

fn packed(config: &str) -> String {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(config.as_bytes()).unwrap();
    STANDARD.encode(encoder.finish().unwrap())
}

#[test]
fn every_wrapper_gives_the_same_tree_and_takes_an_edit() {
    let (config, decoy) = (example(1), file("{name: decoy}"));
    let wrappers = [
        format!("\u{feff}{}", config.replace('\n', "\r\n")),
        format!("$ cat queues.yaml\n{config}$ "),
        format!("```yaml\n{}```\n", indented(config, 3)),
        format!("# Ours\n---\n{}", config.trim_end()),
        config_map("yunikorn-configs", &format!("# Ours\n---\n{config}")),
        format!(
            "{}---\n{}",
            config_map("yunikorn-defaults", &decoy),
            config_map("yunikorn-configs", config)
        ),
        format!(
            "kind: List\nitems:\n-\n{}",
            indented(&config_map("yunikorn-configs", config), 2)
        ),
        format!(
            "yunikorn:\n  yunikornDefaults:\n    queues.yaml: |-\n{}",
            indented(config, 6)
        ),
        format!("configuration: |\n{}", indented(config, 2)),
        json!({"data": {"queues.yaml": config}}).to_string(),
        json!({"data": {"service.policyGroup": "ours", "queues.yaml": decoy, "ours.yaml": config}})
            .to_string(),
        json!({"binaryData": {"queues.yaml.gz": packed(config)}, "data": {"queues.yaml": decoy}})
            .to_string(),
    ];
    let edit = |text: &str| {
        set(
            &open(text, &[]),
            "root.research.training",
            "max",
            "vcore=30",
        )
    };
    for text in wrappers {
        assert_eq!(
            values(&open(&text, &[])),
            values(&open(config, &[])),
            "{text}"
        );
        let export = exported(&edit(&text));
        assert_eq!(
            values(&open(&export, &[])),
            values(&edit(config)),
            "{export}"
        );
        assert!(export.contains("# A pod that names a queue"), "{export}");
    }
}

#[test]
fn lines_count_in_the_wrapper() {
    let document = open(example(2), &[]);
    assert_eq!(
        document.explanation().line(node(&document, "root.web")),
        Some(17)
    );
}

#[test]
fn aliases_and_merges_are_followed() {
    let document = open(&file(QUIRKS[5]), &[]);
    assert_eq!(cell(&document, "root.b", "max").text, "1 core, 3 pods");
}

#[test]
fn another_partitions_faults_refuse_the_file() {
    let text = "partitions:\n- name: gpu\n  queues: [{name: a.b}]\n- queues: [{name: c}]\n";
    let document = open(text, &[]);
    assert_eq!(codes(&document, Severity::Error), ["bad-name"]);
    assert_eq!(document.explanation().findings()[0].node, None);
    node(&document, "root.c");
    node(&open(text, &[("partition", "GPU")]), "root.a.b");
}

#[test]
fn what_cannot_be_read_says_why() {
    let types: Vec<String> = (0..65).map(|number| format!("t{number}: 1")).collect();
    let refused = [
        ("queues:\n- name: root\n".into(), "no-partitions", None),
        (
            "partitions:\n- name: a\n  queues: ]\n".into(),
            "data-syntax",
            Some(3),
        ),
        (
            "binaryData:\n  queues.yaml.gz: AAAA\n".into(),
            "bad-packing",
            Some(2),
        ),
        (r#"{"queuename": "root.a"}"#.into(), "bad-reply", Some(1)),
        (
            "{\"queuename\": \"root\",\n\"maxResource\": \"[memory:1]\"}".into(),
            "bad-reply",
            Some(2),
        ),
        (
            file(&format!(
                "{{name: a, resources: {{max: {{{}}}}}}}",
                types.join(", ")
            )),
            "too-many-types",
            None,
        ),
    ];
    for (text, code, line) in refused {
        let error = try_open(&text, &[]).err().unwrap();
        assert_eq!((error.code, error.line), (code, line), "{text}");
    }
    for (space, cause) in [
        ("\t", "Line 2 is indented with a tab"),
        ("\u{a0}", "Line 2 has a no-break space"),
    ] {
        let error = try_open(&example(1).replace("  ", space), &[])
            .err()
            .unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let error = try_open(example(1), &[("cluster", "memory=1Gi,vcores=4")])
        .err()
        .unwrap();
    assert!(
        error
            .to_string()
            .ends_with("YuniKorn calls that resource vcore.")
    );
}

#[test]
fn a_cluster_may_be_given_in_cores_as_the_page_calls_them() {
    let sized = |size| try_open(example(1), &[("cluster", size)]);
    let document = sized("memory=64Gi,cores=16").unwrap();
    assert_eq!(crate::cell(&document, "root", "max").text, "64Gi, 16 cores");
    let twice = sized("vcore=8,cores=16").err().unwrap().to_string();
    assert!(twice.contains("Name each resource once"), "{twice}");
}
