//! What is within a limit is read, and what is past one is refused by name before memory grows.

use sharetree::limits::{BYTES, DEPTH, ELEMENTS, NODES, VALUES};
use sharetree::{Document, Draft, Edit, NodeId};

use crate::allocations;
use crate::texts::{OTHER_FORMS, SCHEDULERS};

const MIB: usize = 1 << 20;

#[track_caller]
fn assert_refused(text: &str, code: &str, words: &str, most_bytes: usize) {
    let draft = Draft::from(text);
    let (refusal, peak) = allocations::peak(|| Document::open(draft).map(drop).unwrap_err());
    assert!(
        refusal.code == code && refusal.to_string().contains(words),
        "{refusal}"
    );
    assert!(peak < most_bytes, "{peak} bytes: {refusal}");
}

#[test]
fn a_hundred_levels_are_read_and_one_more_is_refused() {
    for (form, write) in SCHEDULERS.into_iter().chain(OTHER_FORMS) {
        let document = Document::open(&*write(2, DEPTH)).expect(form);
        let tree = document.explanation().tree();
        let [.., one, other] = *tree.rows() else {
            panic!("{form}")
        };
        assert_eq!(tree.depth(other), DEPTH, "{form}");
        let refusal = document
            .edited(Edit::Move {
                node: one,
                parent: other,
            })
            .err();
        assert!(refusal.is_some(), "{form}");
        assert_refused(&write(2, DEPTH + 1), "too-deep", "100 levels", 4 * MIB);
    }
}

#[test]
fn nesting_without_end_is_refused_at_once() {
    let tags = "<a>".repeat(MIB);
    assert_refused(
        &format!("<allocations>{tags}"),
        "too-deep",
        "100 levels",
        MIB,
    );
    let capacity = format!("<configuration>yarn.scheduler.capacity.{tags}");
    assert_refused(&capacity, "too-deep", "100 levels", 4 * MIB);
    for opening in ["[", "- "] {
        let text = format!("partitions:\n queues:\n  {}", opening.repeat(MIB));
        assert_refused(&text, "data-syntax", "nested past the limit", 4 * MIB);
    }
}

#[test]
fn too_much_text_is_refused_unread() {
    let blanks = " ".repeat(BYTES);
    for (_, write) in SCHEDULERS {
        assert_refused(&(write(1, 1) + &blanks), "too-large", "128 MiB", MIB);
    }
}

#[test]
fn too_many_queues_are_refused_where_the_limit_is_passed() {
    let many = |queue: &str| queue.repeat(4 * NODES);
    for text in [
        format!("yarn.scheduler.capacity.root.queues={}", many("a,")),
        format!("<allocations>{}", many("<pool/>")),
        format!("partitions:\n- queues:\n{}", many("  - {}\n")),
    ] {
        assert_refused(&text, "too-many-nodes", "500,000 rows", 128 * MIB);
    }
}

#[test]
fn too_much_that_is_no_queue_is_refused_unparsed() {
    let tags = format!("<allocations>{}", "<a/>".repeat(ELEMENTS + NODES));
    assert_refused(&tags, "too-many-nodes", "6,000,000 elements", MIB);
    let values = format!("partitions:\n queues: [{}", "a,".repeat(VALUES + NODES));
    assert_refused(&values, "too-many-nodes", "15,000,000 values", MIB);
}

#[test]
fn entities_and_aliases_are_not_expanded_without_end() {
    let entity = |at: usize| {
        format!(
            "<!ENTITY e{} \"{}\">",
            at + 1,
            format!("&e{at};").repeat(10)
        )
    };
    let entities: String = (0..12).map(entity).collect();
    for top in ["allocations", "configuration"] {
        let text = format!(
            "<!DOCTYPE {top} [<!ENTITY e0 \"yarn.scheduler.capacity.\">{entities}]>\n<{top}>&e12;</{top}>"
        );
        assert_refused(&text, "xml-entities", "declares entities", MIB);
    }
    let alias = |at: usize| format!("a{0}: &a{0} [{1}]\n", at + 1, format!("*a{at},").repeat(10));
    let aliases: String = (0..12).map(alias).collect();
    for first in [
        "queues: &a0 x",
        "yarn.scheduler.capacity.root.queues: &a0 x",
    ] {
        assert_refused(
            &format!("{first}\n{aliases}"),
            "data-syntax",
            "aliases that expand",
            128 * MIB,
        );
    }
    assert_refused(
        "partitions: &a\n- queues: *a\n",
        "data-syntax",
        "inside its own anchor",
        MIB,
    );
}

#[test]
fn a_queue_cannot_be_moved_into_itself() {
    for (form, write) in SCHEDULERS {
        let document = Document::open(&*write(1, 3)).unwrap();
        let rows: &[NodeId] = document.explanation().tree().rows();
        let refusal = document.edited(Edit::Move {
            node: rows[1],
            parent: rows[2],
        });
        assert!(
            refusal.unwrap_err().to_string().contains("into itself"),
            "{form}"
        );
    }
}

#[test]
fn malformed_xml_is_refused_on_its_line() {
    for (markup, words) in [
        (
            "<queue name='a'></pool>",
            "</pool> comes while <queue> is still open",
        ),
        ("<queue name='a' name='b'/>", "name comes twice"),
        ("<queue name='a&b'/>", "an & starts no reference"),
        ("<weight>&nbsp;</weight>", "an & starts no reference"),
        ("<weight>&#0;</weight>", "an & starts no reference"),
        ("<x:queue/>", "no xmlns:x"),
        ("<queue name=a/>", "expected quote mark"),
        ("<!-- a -- b -->", "not allowed in comments"),
    ] {
        let refusal = Document::open(&*format!("$ cat\n<allocations>\n{markup}\n</allocations>"))
            .unwrap_err();
        assert_eq!(
            (refusal.code, refusal.line),
            ("xml-syntax", Some(3)),
            "{refusal}"
        );
        assert!(refusal.to_string().contains(words), "{refusal}");
    }
}
