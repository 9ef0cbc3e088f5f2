//! Edits, refreshes and conversions.

use serde_json::json;
use sharetree::report::Report;
use sharetree::tree::NodeKind;
use sharetree::{Document, Edit, NodeId};

use crate::{
    CLUSTER, codes, exported, fixed, lines, node, open, open_with, report, scheduler, value,
};

const ROOT: NodeId = NodeId(0);

fn converted(document: &Document, mode: &str) -> Document {
    document.edited(Edit::set(ROOT, "!convert", mode)).unwrap()
}

/// `quirks` has Hadoop load this same export.
pub fn yarn_10364() -> Document {
    let document = open(
        "root.queues=A root.A.capacity=100 root.A.queues=B,C root.A.B.capacity=0 root.A.C.capacity=100",
    );
    converted(&document, "absolute")
}

#[test]
fn a_queue_with_nothing_converts_to_zero_memory() {
    let document = yarn_10364();
    assert!(Report(&document).accepted());
    assert!(
        exported(&document).contains("root.A.B.capacity</name>\n    <value>[memory=0,vcores=0]<")
    );
    assert_eq!(
        value(&document, "root.A.C", "effective_min"),
        json!({"memory": 102_400, "vcores": 100})
    );
}

#[test]
fn conversions_keep_what_each_queue_gets() {
    let sizes = (
        "cluster",
        "memory=1048576,vcores=640;gpu@memory=262144,vcores=64",
    );
    let amounts = |document: &Document| {
        let report = report(document);
        let nodes = report["nodes"].as_array().unwrap().iter();
        nodes
            .flat_map(|node| {
                ["effective_min", "effective_max"].map(|key| node["values"][key].clone())
            })
            .collect::<Vec<_>>()
    };
    for example in [0, 2, 3].map(|at| &scheduler().examples()[at]) {
        let document = open_with(example.text, &[sizes]);
        for mode in ["percentages", "weights", "absolute"] {
            let after = converted(&document, mode);
            assert!(
                Report(&after).accepted(),
                "{} in {mode}: {:?}",
                example.title,
                codes(&after)
            );
            assert_eq!(
                amounts(&after),
                amounts(&document),
                "{} in {mode}",
                example.title
            );
        }
    }
}

#[test]
fn amounts_are_never_made_from_a_sample() {
    let document = open_with(scheduler().examples()[0].text, &[]);
    let error = document
        .edited(Edit::set(ROOT, "!convert", "absolute"))
        .err()
        .unwrap();
    assert!(error.to_string().contains("real size"), "{error}");
}

#[test]
fn a_running_queue_cannot_be_removed_by_a_refresh() {
    let document = open("root.queues=a,b root.a.capacity=0 root.b.capacity=100");
    let removed = document
        .edited(Edit::Remove {
            node: node(&**document.explanation(), "root.a"),
        })
        .unwrap();
    assert_eq!(codes(&removed), ["refresh-removal"]);
    assert!(
        removed
            .explanation()
            .verdict()
            .unwrap()
            .summary
            .to_string()
            .contains("would start on this")
    );
    assert_eq!(codes(&fixed(&removed, "refresh-removal")), [""; 0]);
}

#[test]
fn a_typed_number_keeps_the_unit_and_the_partition_of_its_cell() {
    let typed = |pairs: &str, partition, text| {
        let document = open_with(
            &lines(&format!("root.queues=a {pairs}")),
            &[CLUSTER, ("partition", partition)],
        );
        match document.explanation().setting(NodeId(1), "capacity", text) {
            Edit::Set { field, value, .. } => format!("{field}={value}"),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(typed("root.a.capacity=2w", "", "5"), "capacity=5w");
    assert_eq!(typed("root.a.capacity=2w", "", "5%"), "capacity=5");
    assert_eq!(
        typed("root.a.capacity=[memory=1Gi,vcores=3]", "", "2048"),
        "capacity=[memory=2048,vcores=3]"
    );
    assert_eq!(
        typed("root.a.accessible-node-labels=gpu", "gpu", "5"),
        "accessible-node-labels.gpu.capacity=5"
    );
}

#[test]
fn a_new_queue_leaves_the_file_valid() {
    for capacity in ["100", "2w", "[memory=1024,vcores=1]"] {
        let document = open(&format!(
            "root.queues=a root.a.capacity={capacity} root.a.state=STOPPED"
        ));
        for parent in [ROOT, NodeId(1)] {
            let added = document
                .edited(Edit::Add {
                    parent,
                    kind: NodeKind::Queue,
                    name: "new".into(),
                })
                .unwrap();
            assert!(Report(&added).accepted(), "{capacity}: {:?}", codes(&added));
            assert_eq!(added.explanation().node(NodeId(2)).name, "new");
        }
    }
}

#[test]
fn impossible_edits_are_refused() {
    let document = open("root.queues=a,b root.a.capacity=50 root.b.capacity=50");
    let (a, gone) = (NodeId(1), NodeId(9));
    let edits = [
        Edit::Rename {
            node: a,
            name: "b".into(),
        },
        Edit::Rename {
            node: a,
            name: "x.y".into(),
        },
        Edit::Move { node: a, parent: a },
        Edit::Remove { node: ROOT },
        Edit::Remove { node: gone },
        Edit::set(a, "queues", "x"),
        Edit::set(a, "colour", "red"),
        Edit::set(a, "capacity", "1\nx=2"),
        Edit::set(ROOT, "!forget", "yarn."),
    ];
    for edit in edits {
        assert_eq!(
            document.edited(edit.clone()).err().map(|error| error.code),
            Some("bad-edit"),
            "{edit:?}"
        );
    }
}

#[test]
fn a_removal_is_refused_together_with_the_sum_that_it_breaks() {
    let document = open("root.queues=a,b root.a.capacity=50 root.b.capacity=50");
    let removed = document.edited(Edit::Remove { node: NodeId(1) }).unwrap();
    assert_eq!(codes(&removed), ["refresh-removal", "capacity-sum"]);
}

#[test]
fn the_word_none_gives_a_queue_no_labels() {
    let document = open("root.queues=a root.a.capacity=100");
    let edit = document
        .explanation()
        .setting(NodeId(1), "accessible-node-labels", "none");
    let text = exported(&document.edited(edit).unwrap());
    assert!(text.contains("<value> </value>"), "{text}");
}

#[test]
fn the_first_fix_for_a_broken_sum_keeps_the_capacity_that_was_typed() {
    let document =
        open("root.queues=a,b,c root.a.capacity=10 root.b.capacity=60 root.c.capacity=30");
    let typed = document
        .edited(Edit::set(NodeId(1), "capacity", "40"))
        .unwrap();
    let mended = fixed(&typed, "capacity-sum");
    assert!(codes(&mended).is_empty());
    let text = exported(&mended);
    let values = text.split("<value>").skip(2).map(|rest| &rest[..2]);
    assert_eq!(values.collect::<Vec<_>>(), ["40", "40", "20"]);
}
