//! Edits, and exports that change no more than they must.

use sharetree::tree::NodeKind;
use sharetree::{Document, Edit};

use crate::{cell, example, exported, file, node, open, set};

const CONFIG: &str = "\
partitions:
- queues:
  - name: root # top
    queues:
    - name: a
      # why
      resources:
        max: &big
          memory: \"8Gi\" # plenty
          vcore: 2
    - name: b
      queues:
      - name: c
";

fn added(document: &Document, parent: &str, name: &str) -> Document {
    let (parent, kind, name) = (node(document, parent), NodeKind::Queue, name.into());
    document.edited(Edit::Add { parent, kind, name }).unwrap()
}

#[test]
fn only_the_edited_spans_change() {
    let document = open(CONFIG, &[]);
    let changes = [
        (
            set(&document, "root.a", "max", "memory=9Gi, vcore=2"),
            "8Gi",
            "9Gi",
        ),
        (set(&document, "root.a", "max", "12"), "8Gi", "12Gi"),
        (set(&document, "root.a", "max", "2T, 2 cores"), "8Gi", "2T"),
        (
            set(&document, "root.a", "max", "memory=8Gi, pods=1"),
            "vcore: 2",
            "pods: 1",
        ),
        (
            set(&document, "root.b", "maxapplications", "3"),
            "name: b\n",
            "name: b\n      maxapplications: 3\n",
        ),
        (set(&document, "root.a", "allocated", "vcore=1"), "", ""),
        (
            added(&document, "root.b", "d"),
            "name: c\n",
            "name: c\n      - name: d\n",
        ),
    ];
    for (edited, from, to) in changes {
        assert_eq!(exported(&edited), CONFIG.replace(from, to));
    }
}

#[test]
fn a_moved_queue_takes_its_comments() {
    let document = open(CONFIG, &[]);
    let edit = Edit::Move {
        node: node(&document, "root.a"),
        parent: node(&document, "root.b"),
    };
    let (start, end) = (
        CONFIG.find("    - name: a").unwrap(),
        CONFIG.find("    - name: b").unwrap(),
    );
    let moved: String = CONFIG[start..end]
        .lines()
        .map(|line| format!("  {line}\n"))
        .collect();
    assert_eq!(
        exported(&document.edited(edit).unwrap()),
        [&CONFIG[..start], &CONFIG[end..], &moved].concat()
    );
}

#[test]
fn an_edit_under_an_anchor_leaves_its_aliases_as_they_were() {
    let text = format!("{CONFIG}        resources:\n          max: *big\n");
    let export = exported(&set(
        &open(&text, &[]),
        "root.a",
        "max",
        "memory=8Gi, vcore=5",
    ));
    assert_eq!(
        export,
        text.replace("vcore: 2", "vcore: 5")
            .replace("*big", "{memory: 8Gi, vcore: 2}")
    );
}

#[test]
fn a_created_queue_gets_the_template_and_stays_out_of_the_file() {
    let grown = added(&open(example(1), &[]), "root.namespaces", "shop");
    assert_eq!(cell(&grown, "root.namespaces.shop", "max").text, "not set");
    let created = set(&grown, "root.namespaces.shop", "created by a rule", "true");
    assert_eq!(
        cell(&created, "root.namespaces.shop", "max").text,
        "32Gi, 8 cores"
    );
    assert_eq!(exported(&created), example(1));
}

#[test]
fn a_reply_exports_only_the_changes() {
    let edited = set(
        &open(example(0), &[]),
        "root.ci",
        "max",
        "memory=96Gi, vcore=40",
    );
    let export = edited.explanation().export().unwrap();
    assert!(!export.whole);
    assert_eq!(
        export.text,
        "# In root.ci\nresources:\n  max:\n    vcore: 40\n"
    );
}

#[test]
fn impossible_edits_are_refused() {
    let document = set(
        &open(&file("{name: a}, {name: b}"), &[]),
        "root.a",
        "pending",
        "vcore=1",
    );
    let [root, a, b] = ["root", "root.a", "root.b"].map(|path| node(&document, path));
    let edits = [
        Edit::set(root, "max", "vcore=1"),
        Edit::set(root, "allocated", "vcore=1"),
        Edit::set(a, "max", "memory=1.5Gi"),
        Edit::set(a, "pending", "cpu=1"),
        Edit::set(a, "queue > queues", "[{name: c}]"),
        Edit::Rename {
            node: b,
            name: "A".into(),
        },
        Edit::Rename {
            node: b,
            name: "x.y".into(),
        },
        Edit::Move { node: b, parent: a },
        Edit::Remove { node: root },
    ];
    for edit in edits {
        assert_eq!(
            document.edited(edit.clone()).err().map(|error| error.code),
            Some("bad-edit"),
            "{edit:?}"
        );
    }
}
