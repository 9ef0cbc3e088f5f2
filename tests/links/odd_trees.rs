//! Trees whose links could be taken for something else.

use sharetree::answer::{Effect, Part, Question};
use sharetree::link::Snapshot;
use sharetree::tree::NodeKind;
use sharetree::{Document, Draft, Edit, NodeId, Settings, limits};

use crate::{ROOT, TABLE, assert_links_agree, read, report, through_link};

#[test]
fn a_link_opens_under_the_scheduler_that_made_it() {
    for text in [
        "<?xml version=\"1.0\"?>\n<allocations><queue name=\"sshare\"/></allocations>",
        "$ grep '<queue name=' fair-scheduler.xml\n<weight>2</weight>",
        "$ grep -v '<!DOCTYPE' fair-scheduler.xml\n<queue name=\"a\"/><queue name=\"b\"/>",
        "partitions:\n- lanes: [{name: c}]\n",
        "# queues.yaml\nPARTITIONS:\n- name: gpu\n",
    ] {
        assert_links_agree(text, Vec::new());
    }
}

#[test]
fn a_capacity_link_keeps_what_its_edits_rest_on() {
    let add = Edit::Add {
        parent: NodeId(0),
        kind: NodeKind::Queue,
        name: "default".into(),
    };
    let unlisted = format!("{ROOT}.queues=a\n{ROOT}.a.capacity=70\n{ROOT}.default.capacity=30\n");
    assert_links_agree(&*unlisted, vec![add]);
    let rescale = Edit::set(NodeId(0), "!rescale", "");
    assert_links_agree(&*format!("{ROOT}.queues=a,b\0c,\0d\n"), vec![rescale]);
}

#[test]
fn a_capital_letter_that_an_edit_brings_still_hides_yunikorns_limits() {
    let text = "partitions:\n- name: default\n  queues:\n  - name: root\n    queues:\n    \
                - {name: a, limits: [{users: ['*'], maxresources: {vcore: 1}}]}\n";
    let (node, name) = (NodeId(2), "Batch".into());
    assert_links_agree(text, vec![Edit::Rename { node, name }]);
}

#[test]
fn a_value_counts_in_a_link_once_its_key_is_mended() {
    let key = |end| format!("yarn.scheduler.capacity.legacy-queue-mode{end}");
    for slip in ["-enabled", ".enabeld"].map(key) {
        let text = format!(
            "{slip}=false\n{ROOT}.queues=a,b\n{ROOT}.a.capacity=50\n{ROOT}.b.capacity=1w\n"
        );
        let respell = Edit::set(NodeId(0), "!respell", [slip, key(".enabled")].join("\n"));
        assert_links_agree(&*text, vec![respell]);
    }
}

#[test]
fn a_stand_in_for_a_word_that_can_be_no_resource_is_none() {
    let cap = "<maxResources>memory-mb=20, cœurs=2, me/mory-mb=1</maxResources>";
    let text = format!("<allocations><queue name=\"a\">{cap}</queue></allocations>");
    assert_links_agree(&*text, Vec::new());
}

#[test]
fn a_link_to_an_answer_opens_though_a_fairshare_was_changed_by_hand() {
    let text = include_str!("../../src/slurm/examples/one-account.txt");
    let document = Document::open(Draft {
        settings: Settings::default().with("users", "110"),
        ..Draft::from(&*text.replacen("0.009091", "0.009500", 1))
    });
    let tree = document.unwrap().explanation().clone();
    let mut opened = 0;
    for &node in tree.tree().rows() {
        let question = Question {
            node: Some(node),
            ..Question::default()
        };
        let topics = tree.topics(&question);
        for part in topics.iter().flat_map(|it| tree.answer(it.key, &question)) {
            let Part::Actions(actions) = part else {
                continue;
            };
            for action in actions {
                if let Effect::Share(question) = action.effect {
                    tree.excerpt(&question).unwrap().unwrap();
                    opened += 1;
                }
            }
        }
    }
    assert!(opened > 10);
}

#[test]
fn a_doubled_equals_sign_is_misread_alike_in_a_link() {
    let text = format!(
        "yarn.scheduler.capacity.legacy-queue-mode.enabled=false\n\
         {ROOT}.queues=a\n{ROOT}.a.capacity=[memory=32768, vcores==26]\n"
    );
    assert_links_agree(&*text, Vec::new());
}

#[test]
fn a_key_that_hadoop_ignores_brings_no_resource() {
    let text = format!(
        "yarn.scheduler.capacity.resource-calculator=org.apache.hadoop.yarn.util.resource.DominantResourceCalculator\n\
         {ROOT}.queues=a\n{ROOT}.a.capacity=100\n{ROOT}.a.spare-capacity=[fpga=1]\n"
    );
    assert_links_agree(&*text, Vec::new());
}

#[test]
fn a_saved_file_opens_inside_a_code_fence() {
    let draft = Draft::from(TABLE);
    let file = Snapshot {
        draft,
        ..Snapshot::default()
    }
    .file();
    for opening in ["```\n", "```json\r\n"] {
        assert_eq!(read(&format!("{opening}{file}\n```\n")), read(&file));
    }
}

#[test]
fn a_file_opens_with_any_number_of_edits_and_takes_no_more_past_the_limit() {
    let edit = |shares: usize| Edit::set(NodeId(1), "shares", shares.to_string());
    let with = |edits| {
        let draft = Draft {
            edits,
            ..TABLE.into()
        };
        through_link(&Snapshot {
            draft,
            ..Snapshot::default()
        })
    };
    let count = 2 * limits::EDITS + 1;
    let full = with((1..=count).map(edit).collect());
    assert_eq!(full.draft().edits.len(), count);
    assert_eq!(
        report(&full)["nodes"],
        report(&with(vec![edit(count)]))["nodes"]
    );

    let refusal = full.edited(edit(2)).unwrap_err();
    assert_eq!(refusal.code, "too-many-edits");
    assert!(refusal.to_string().contains("10,000 edits"));
    let nearly = full.with_edits(vec![edit(2); limits::EDITS - 1]).unwrap();
    assert!(nearly.edited(edit(3)).unwrap().edited(edit(4)).is_err());
}

#[test]
fn a_control_character_after_a_key_is_trimmed_as_in_xml() {
    let lines = format!("{ROOT}.queues\u{2}=a,b\n{ROOT}.a.capacity=30\n{ROOT}.b.capacity=70\n");
    let json = format!(r#"{{"{ROOT}.queues\u0002": "a", "{ROOT}.a.capacity": "100"}}"#);
    for text in [lines, json] {
        assert_links_agree(&*text, Vec::new());
    }
}
