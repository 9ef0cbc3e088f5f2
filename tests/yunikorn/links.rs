//! What a link carries.

use serde_json::Value;
use sharetree::Document;
use sharetree::finding::Severity;
use sharetree::link::{Snapshot, View};

use crate::comparison::{opened, text};
use crate::dice::Dice;
use crate::real::recorded;
use crate::{codes, example, file, open, random_edits, report, set};

/// Both kinds of link give the same ids, values and findings.
pub fn assert_reduces(document: &Document) {
    let gist = |document: &Document| {
        let nodes = report(document)["nodes"].as_array().unwrap().clone();
        let nodes: Vec<[Value; 2]> = (nodes
            .iter()
            .map(|node| ["id", "values"].map(|key| node[key].clone())))
        .collect();
        (nodes, codes(document, Severity::Note))
    };
    for reduce in [Snapshot::reduced, Snapshot::anonymous] {
        let draft = reduce(document, View::default()).draft;
        let context = format!(
            "{:?}\n{}\n{:?}\n{}",
            document.draft().edits,
            document.draft().text,
            draft.edits,
            draft.text
        );
        let again = Document::open(draft).unwrap_or_else(|error| panic!("{error}\n{context}"));
        assert_eq!(gist(&again), gist(document), "{context}");
    }
}

#[test]
fn links_keep_values_and_findings() {
    for (number, case) in recorded().iter().take(300).enumerate() {
        if let Ok(document) = opened(case, text(&case["config"])) {
            assert_reduces(&document);
            assert_reduces(&random_edits::edited(
                document,
                &mut Dice::new(number as u64),
            ));
        }
        if let Some(reply) = case["answer"]["queues_reply"].as_str() {
            assert_reduces(&open(reply, &[]));
        }
    }
}

#[test]
fn nothing_unrelated_goes_into_a_link() {
    let text = "\
image: {pullSecret: SECRET}
yunikornDefaults:
  ldap.password: SECRET
  queues.yaml: |
    checksum: SECRET
    partitions: # SECRET
    - name: private
      placementrules:
      - {name: fixed, value: root.private, filter: {users: ['private.*']}}
      - {name: tag, value: private}
      queues:
      - name: private
        owner: SECRET
        private: 1
        submitacl: private private
        properties: {private: SECRET}
        limits: [{limit: SECRET, users: [private], groups: private, maxapplications: 1}]
";
    let document = open(
        text,
        &[
            ("user", "private"),
            ("groups", "private"),
            ("partition", "private"),
        ],
    );
    let document = set(&document, "root.private", "adminacl", "private2");
    let document = set(
        &document,
        "root",
        "limits",
        "[{limit: SECRET, users: [private2], maxapplications: 1}]",
    );
    assert!(
        !Snapshot::reduced(&document, View::default())
            .file()
            .contains("SECRET")
    );
    let anonymous = Snapshot::anonymous(&document, View::default()).file();
    assert!(
        !anonymous.contains("SECRET") && !anonymous.contains("private"),
        "{anonymous}"
    );
    assert_reduces(&document);
}

#[test]
fn a_link_exports_only_the_changes() {
    let edited = set(
        &open(example(1), &[]),
        "root.research",
        "maxapplications",
        "5",
    );
    let linked = Document::open(Snapshot::reduced(&edited, View::default()).draft).unwrap();
    let export = linked.explanation().export().unwrap();
    assert_eq!(
        (export.whole, &*export.text),
        (false, "# In root.research\nmaxapplications: 5\n")
    );
}

#[test]
fn a_link_withholds_acls_and_unknown_values_but_keeps_their_findings() {
    let text = file(
        "{name: a, submitacl: 'SECRET,SECRET SECRET', adminacl: 'SECRET  SECRET', \
         properties: {application.sort.policy: SECRET, priority.offset: '5'}, \
         resources: {max: {memory: SECRET, vcore: 1.5}}}, {name: b}",
    ) + "  nodesortpolicy: {type: SECRET}\n  placementrules: [{name: SECRET, filter: {type: SECRET}}]\n";
    let mut document = open(&text, &[]);
    for key in [
        "submitacl",
        "queue > adminacl",
        "priority.policy",
        "queue > properties > preemption.delay",
    ] {
        document = set(&document, "root.b", key, "SECRET");
    }
    let found = codes(&document, Severity::Note);
    assert!(found.contains(&"bad-acl") && found.contains(&"bad-property"));
    let link = Snapshot::reduced(&document, View::default()).file();
    assert!(!link.contains("SECRET") && link.contains("1.5"), "{link}");
    assert_reduces(&document);
}
