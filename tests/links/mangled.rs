//! Configs so mangled that their links could open to something else.

use sharetree::link::{Snapshot, View};
use sharetree::tree::NodeKind;
use sharetree::{Document, Draft, Edit, NodeId, Settings};

use crate::{ROOT, TABLE, assert_links_agree, report, through_link};

#[test]
fn a_snapshot_that_opens_to_anything_else_is_refused() {
    let fair =
        "<allocations><queue name='a'><weight>2</weight></queue><queue name='b'/></allocations>";
    let heavier = vec![Edit::set(NodeId(1), "weight", "3")];
    for (text, edits, old, new) in [
        (TABLE, Vec::new(), "450", "451"),
        (
            fair,
            Vec::new(),
            "<queue name=\"",
            "<queue name=\"\"/><queue name=\"",
        ),
        (fair, Vec::new(), "</weight>", ""),
        (
            fair,
            Vec::new(),
            "</weight>",
            "</weight><maxAMShare>x</maxAMShare>",
        ),
        // Only the tree before the edit differs.
        (fair, heavier, ">2<", ">4<"),
    ] {
        let document = Document::open(text).unwrap().with_edits(edits).unwrap();
        for reduce in [Snapshot::reduced, Snapshot::anonymous] {
            let mut snapshot = reduce(&document, View::default())
                .checked(&document)
                .unwrap();
            snapshot.draft.text = snapshot.draft.text.replacen(old, new, 1).into();
            let refusal = snapshot.checked(&document).expect_err(new);
            assert_eq!(refusal.code, "link-inexact");
        }
    }
}

#[test]
fn a_large_tree_is_checked_if_something_is_amiss() {
    let queues = String::from_iter((0..5_001).map(|at| format!("<queue name='q{at}'/>")));
    for (slip, is_checked) in [("", false), ("<wieght>2</wieght>", true)] {
        let text = format!("<allocations><queue name='a'>{slip}</queue>{queues}</allocations>");
        let document = Document::open(&*text).unwrap();
        assert_eq!(Snapshot::default().checked(&document).is_err(), is_checked);
    }
}

#[test]
fn fairs_elements_may_stand_anywhere() {
    for text in [
        "<schedulingPolicy>\n<queue name=\"a\"/></schedulingPolicy>",
        "<weight>2<queue name=\"a\"/></weight>",
        "<queue name='a'><allocations/></queue>",
        "<queue name=\"a\"><allocations2/></queue>",
        "<allocations><queue><maxResources>memory-mbwithheld=1</maxResources></queue></allocations>",
    ] {
        assert_links_agree(text, Vec::new());
    }
}

#[test]
fn a_value_counts_once_a_dot_in_its_key_is_mended() {
    for (slip, key, rest) in [
        ("queu.es", "queues", String::from("a,b")),
        ("a.capa.city", "a.capacity", format!("100\n{ROOT}.queues=a")),
    ] {
        let respell = Edit::set(
            NodeId(0),
            "!respell",
            format!("{ROOT}.{slip}\n{ROOT}.{key}"),
        );
        assert_links_agree(&*format!("{ROOT}.{slip}={rest}\n"), vec![respell]);
    }
}

#[test]
fn a_withheld_amount_is_misread_as_the_real_one_is() {
    for amount in [
        "a.b",
        "Ti",
        "abc",
        "a1",
        "a-",
        "a.Gi",
        "a-Gi",
        "1.5abcd",
        "1.2.3abcd",
        "5a-bcd",
        "-5abcd",
    ] {
        for (key, is_legacy) in [
            ("capacity", true),
            ("capacity", false),
            ("maximum-capacity", false),
        ] {
            let text = format!(
                "yarn.scheduler.capacity.legacy-queue-mode.enabled={is_legacy}\n{ROOT}.queues=a\n\
                 {ROOT}.a.capacity=100\n{ROOT}.a.{key}=[memory=2048,vcores={amount}]\n"
            );
            assert_links_agree(&*text, Vec::new());
        }
    }
}

#[test]
fn the_order_of_real_names_outlives_edits_and_a_second_link() {
    let below = |name| format!("<queue name='{name}'><queue name='{name}x'/></queue>");
    for name in ["ada", "bo", "cy", "dee", "eli", "flo", "gus", "hal"] {
        let twice = format!("<queue name='{name}'/>").repeat(2);
        let contested = format!("{twice}{}", below(name));
        let add = |parent| Edit::Add {
            parent: NodeId(parent),
            kind: NodeKind::Queue,
            name: "new".into(),
        };
        let rename = Edit::Rename {
            node: NodeId(1),
            name: name.repeat(2),
        };
        for (queues, edits) in [
            (twice, vec![add(1)]),
            (contested.clone(), Vec::new()),
            (contested, vec![rename, add(1)]),
            (
                format!("<queue name='default'>{}</queue>", below(name)),
                vec![add(1), add(2)],
            ),
        ] {
            let draft = Draft {
                settings: Settings::default().with("default-queue", "always"),
                ..Draft::from(&*format!("<allocations>{queues}</allocations>"))
            };
            let linked = assert_links_agree(draft, edits).draft().clone();
            assert_links_agree(linked.clone(), linked.edits);
        }
    }
}

#[test]
fn stand_ins_that_would_change_the_verdict_of_a_refresh_are_refused() {
    // A refresh takes siblings in the order of their names' hashes, and only one order passes.
    let refusals = [["a", "b"], ["b", "c"], ["ops", "b"], ["b", "ops"]].map(|[first, second]| {
        let text = format!(
            "{ROOT}.queues={first},{second}\n{ROOT}.{first}.capacity=10\n{ROOT}.{second}.capacity=[memory=1024]\n"
        );
        let document = Document::open(&*text).unwrap();
        let named = Snapshot::reduced(&document, View::default());
        assert_eq!(named.checked(&document).err(), None);
        let anonymous = Snapshot::anonymous(&document, View::default());
        let verdict = |document: &Document| report(document)["accepted"].take();
        let differs = verdict(&through_link(&anonymous)) != verdict(&document);
        let refusal = anonymous.checked(&document).err();
        assert_eq!(refusal.is_some(), differs);
        refusal
    });
    let refusal = refusals.into_iter().flatten().next().unwrap();
    assert!(refusal.to_string().contains("keep the names"));
}

#[test]
fn a_withheld_word_that_ends_as_a_weight_does_is_still_refused() {
    let text = format!(
        "yarn.scheduler.capacity.legacy-queue-mode.enabled=false\n{ROOT}.queues=a\n{ROOT}.a.capacity=low\n"
    );
    assert_links_agree(&*text, Vec::new());
}

#[test]
fn yunikorns_missing_dash_outlives_an_edit_of_the_root() {
    let text = "partitions:\n- name: default\n  queues:\n    name: root\n";
    assert_links_agree(text, vec![Edit::set(NodeId(1), "maxapplications", "100")]);
}
