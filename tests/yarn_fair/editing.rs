//! Edits, and the export that changes no more than they did.

use serde_json::json;
use sharetree::tree::NodeKind;
use sharetree::{Document, Edit, NodeId};

use crate::{CLUSTER, draft, example, export, file, generate, open, queue, values};

const FILE: &str = "<?xml version='1.0'?>
<allocations>
    <!-- About a. -->
    <queue name='a' note='kept'>
        <weight> 2 <!-- was 1 --></weight> <!-- beside -->
        <custom/>
    </queue>
    <pool name=\"b\" />
</allocations>
<!-- The end. -->
";
const A: NodeId = NodeId(1);
const B: NodeId = NodeId(2);

fn exported(edit: Edit) -> String {
    let [plain, windows] = [FILE.into(), FILE.replace('\n', "\r\n")]
        .map(|text: String| export(&open(&text).edited(edit.clone()).unwrap()));
    assert_eq!(windows, plain.replace('\n', "\r\n"));
    plain
}

#[test]
fn an_unedited_file_comes_back_byte_for_byte() {
    for seed in 0..50 {
        let request = generate::request(seed);
        assert_eq!(
            request["config"],
            export(&open(request["config"].as_str().unwrap()))
        );
    }
}

#[test]
fn only_the_edited_span_changes() {
    let (name, kind) = (String::from("x&y"), NodeKind::Queue);
    for (edit, old, new) in [
        (Edit::set(A, "weight", "3"), " 2 ", " 3 "),
        (
            Edit::set(A, "type", "parent"),
            "'kept'",
            "'kept' type=\"parent\"",
        ),
        (
            Edit::set(A, "maxAMShare", "0.2"),
            "<custom/>",
            "<custom/>\n        <maxAMShare>0.2</maxAMShare>",
        ),
        (
            Edit::set(B, "weight", "5"),
            "\"b\" />",
            "\"b\">\n        <weight>5</weight>\n    </pool>",
        ),
        (
            Edit::Rename {
                node: A,
                name: name.clone(),
            },
            "'a'",
            "'x&amp;y'",
        ),
        (Edit::Remove { node: B }, "    <pool name=\"b\" />\n", ""),
        (
            Edit::Add {
                parent: NodeId(0),
                kind,
                name,
            },
            "\"b\" />",
            "\"b\" />\n    <queue name=\"x&amp;y\"/>",
        ),
        (Edit::set(A, "activity", "idle"), "", ""),
    ] {
        assert_eq!(exported(edit), FILE.replacen(old, new, 1));
    }
}

#[test]
fn a_moved_queue_takes_its_remarks_along() {
    let moved = "<?xml version='1.0'?>
<allocations>
    <pool name=\"b\">
        <!-- About a. -->
        <queue name='a' note='kept'>
            <weight> 2 <!-- was 1 --></weight> <!-- beside -->
            <custom/>
        </queue>
    </pool>
</allocations>
<!-- The end. -->
";
    assert_eq!(exported(Edit::Move { node: A, parent: B }), moved);
}

#[test]
fn what_was_pasted_around_the_file_is_passed_over() {
    let pasted = open(&format!("$ cat fair-scheduler.xml\n{}$ ", example(0)));
    assert_eq!(values(&pasted), values(&open(example(0))));
    assert_eq!(export(&pasted), example(0));
}

#[test]
fn an_idle_queue_leaves_its_share_to_its_siblings() {
    let text = file("<queue name='a'><weight>3</weight></queue><queue name='b'/>");
    let edited = open(&text)
        .edited(Edit::set(A, "activity", "idle"))
        .unwrap();
    let set = Document::open(draft(&text, &[CLUSTER, ("busy", "b")])).unwrap();
    for document in [edited, set] {
        let values = values(&document);
        let memory = |path: &str, key: &str| values[path][key]["memory"].clone();
        assert_eq!(memory("root.a", "instantaneous_fair_share"), 0);
        assert_eq!(memory("root.b", "instantaneous_fair_share"), 102_400);
        assert_eq!(memory("root.b", "steady_fair_share"), 25_600);
    }
    let unknown = Document::open(draft(&text, &[("busy", "c")])).unwrap_err();
    assert_eq!(unknown.code, "bad-setting");
}

#[test]
fn a_users_queue_inherits_only_some_settings_and_stays_out_of_the_file() {
    let document = open(example(1));
    let add = |path| {
        let (parent, kind, name) = (queue(&document, path), NodeKind::User, "ann.lee".into());
        document.edited(Edit::Add { parent, kind, name })
    };
    let edited = add("root.users").unwrap();
    let created = &values(&edited)["root.users.ann_dot_lee"];
    assert_eq!(
        created["max_resources"],
        json!({"memory": 20480, "vcores": 20})
    );
    assert_eq!(created["fair_share_preemption_timeout"], 120);
    assert_eq!(created["max_running_apps"], "unlimited");
    assert_eq!(
        (&created["weight"], &created["max_am_share"]),
        (&json!(1.0), &json!(0.25))
    );
    assert_eq!(export(&edited), example(1));
    assert!(
        add("root.nightly")
            .unwrap_err()
            .to_string()
            .contains("is a leaf")
    );
}

#[test]
fn edits_outlive_a_change_of_release() {
    let (parent, kind, name) = (A, NodeKind::Queue, "c".into());
    let added = NodeId(open(FILE).explanation().tree().id_count() as u32);
    let mut older = draft(FILE, &[CLUSTER, ("default-queue", "always")]);
    older.edits = vec![
        Edit::Add { parent, kind, name },
        Edit::set(added, "weight", "9"),
    ];
    let values = values(&Document::open(older).unwrap());
    assert_eq!(values["root.a.c"]["weight"], 9.0);
    assert_eq!(
        values["root.default"]["steady_fair_share"]["memory"],
        25_600
    );
}

#[test]
fn a_value_that_hadoop_refuses_is_refused_with_its_right_spelling() {
    let refusal = open(FILE)
        .edited(Edit::set(A, "maxResources", "4 GB, 2 cores"))
        .unwrap_err();
    assert!(
        refusal
            .to_string()
            .ends_with("Write it as `4096 mb, 2 vcores`."),
        "{refusal}"
    );
}
