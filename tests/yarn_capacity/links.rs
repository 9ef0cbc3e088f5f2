//! A link holds the same values and findings, and nothing else.

use sharetree::link::{Snapshot, View};
use sharetree::{Document, Edit, NodeId};

use crate::dice::Dice;
use crate::random_edits::randomly_edited;
use crate::{PREFIX, all_values, codes, comparison, forms, generate, lines, open_with};

pub fn assert_links_agree(document: &Document) {
    let sorted = |document| {
        let mut codes = codes(document);
        codes.sort_unstable();
        codes
    };
    let reduced = Document::open(Snapshot::reduced(document, View::default()).draft).unwrap();
    let text = &document.draft().text;
    assert_eq!(all_values(&reduced), all_values(document), "{text}");
    assert_eq!(sorted(&reduced), sorted(document), "{text}");
    let anonymous = Document::open(Snapshot::anonymous(document, View::default()).draft).unwrap();
    assert_eq!(
        all_values(&anonymous),
        all_values(document),
        "{text}\n{}",
        anonymous.draft().text
    );
}

#[test]
fn links_keep_values_and_findings() {
    forms::texts().for_each(|text| assert_links_agree(&open_with(&text, &[])));
    for seed in 0..200 {
        let request = generate::request(seed);
        let partition = request["cluster"]
            .as_object()
            .unwrap()
            .keys()
            .next_back()
            .unwrap();
        assert_links_agree(&randomly_edited(
            comparison::open(&request, partition),
            &mut Dice::new(seed),
        ));
    }
}

#[test]
fn a_link_leaves_secrets_behind_and_can_replace_every_name() {
    let pairs = "root.queues=falcon root.falcon.capacity=100 root.falcon.accessible-node-labels=granite \
        root.falcon.accessible-node-labels.granite.capacity=100 root.falcon.acl_submit_applications=hunter2 \
        root.falcon.user-settings.odile.weight=1 queue-mappings=u:odile:falcon user.odile.max-parallel-apps=3 \
        root.heron.capacity=5 store.password=hunter2 store.user=hunter2 mapping-rule-json=hunter2";
    let text = lines(pairs).replace(
        "</configuration>",
        "<!-- hunter2 --><property name='fs.key' value='hunter2'/></configuration>",
    );
    let settings = [
        ("partition", "granite"),
        ("cluster", "granite@memory=4096,vcores=4"),
    ];
    let edits = vec![
        Edit::set(
            NodeId(1),
            "accessible-node-labels.granite.maximum-capacity",
            "50",
        ),
        Edit::Rename {
            node: NodeId(1),
            name: "kestrel".into(),
        },
    ];
    let document = open_with(&format!("{text}{}", forms::reply(1)), &settings)
        .with_edits(edits)
        .unwrap();
    assert_links_agree(&document);

    let reduced = Snapshot::reduced(&document, View::default()).file();
    assert!(
        reduced.contains("falcon") && !reduced.contains("hunter2") && !reduced.contains("ada"),
        "{reduced}"
    );
    let anonymous = Snapshot::anonymous(&document, View::default());
    for name in ["falcon", "granite", "odile", "heron", "kestrel"] {
        assert!(!anonymous.file().contains(name), "{}", anonymous.file());
    }
    assert_eq!(
        Document::open(anonymous.draft)
            .unwrap()
            .explanation()
            .export(),
        None
    );
}

#[test]
fn a_link_exports_only_the_changed_settings() {
    let document = open_with(&lines("root.queues=a root.a.capacity=100"), &[]);
    let linked = Document::open(Snapshot::reduced(&document, View::default()).draft).unwrap();
    let export = linked
        .edited(Edit::set(NodeId(1), "state", "STOPPED"))
        .unwrap()
        .explanation()
        .export()
        .unwrap();
    assert_eq!(
        (export.whole, export.text),
        (false, format!("{PREFIX}root.a.state=STOPPED\n"))
    );
}

#[test]
fn what_hadoop_cannot_read_is_withheld_and_still_refused() {
    for fault in [
        "root.a.capacity=${key}",
        "root.a.maximum-capacity=[memory=${key}]",
        "root.a.state=${key}",
        "root.a.ordering-policy=${key}",
        "queue-mappings=${key}",
        "root.a.capacity=${falcon.share}",
        "root.a.state=falcon",
        "root.a.maximum-capacity=[memory=10falcon]",
        "root.a.ordering-policy=com.falcon.Policy",
        "resource-calculator=com.falcon.DominantCalculator",
        "root.a.auto-queue-creation-v2.template.acl_submit_applications=hunter2",
    ] {
        let text = lines(&format!("root.queues=a root.a.capacity=100 {fault}")).replace(
            "</configuration>",
            "<property name='key' value='hunter2'/></configuration>",
        );
        let document = open_with(&text, &[]);
        assert_links_agree(&document);
        let reduced = Snapshot::reduced(&document, View::default()).file();
        assert!(!reduced.contains("hunter2"), "{reduced}");
        let anonymous = Snapshot::anonymous(&document, View::default());
        let file = anonymous.file();
        assert!(
            !file.contains("hunter2") && !file.contains("falcon"),
            "{file}"
        );
        let opened = Document::open(anonymous.draft).unwrap();
        let verdict = |document: &Document| document.explanation().verdict().unwrap().summary;
        assert_eq!(verdict(&opened).to_string(), verdict(&document).to_string());
    }
}
