//! What goes into a link.

use serde_json::Value;
use sharetree::link::{Snapshot, View};
use sharetree::report::Report;
use sharetree::{Document, Edit};

use crate::comparison::draft_of;
use crate::dice::Dice;
use crate::random_edits::randomly_edited;
use crate::{CLUSTER, codes, draft, export, file, generate, open, queue, quirks};

/// Each queue's id and values, and the findings' codes.
fn substance(document: &Document) -> (Vec<[Value; 2]>, Vec<&'static str>) {
    let report = serde_json::to_value(Report(document)).unwrap();
    let nodes = report["nodes"].as_array().unwrap().iter();
    let mut codes = codes(document);
    codes.sort_unstable();
    (
        nodes
            .map(|it| [it["id"].clone(), it["values"].clone()])
            .collect(),
        codes,
    )
}

pub fn assert_link_keeps_all(document: &Document) {
    for reduce in [Snapshot::reduced, Snapshot::anonymous] {
        let snapshot = reduce(document, View::default());
        let text = snapshot.draft.text.clone();
        let opened = Document::open(snapshot.draft)
            .unwrap_or_else(|it| panic!("{it} in {text} from {document:?}"));
        let (theirs, ours) = (substance(&opened), substance(document));
        assert_eq!(theirs.1, ours.1, "{document:?}\n{text}");
        assert!(theirs.0 == ours.0, "values differ: {document:?}\n{text}");
    }
}

#[test]
fn links_keep_ids_values_and_findings() {
    for (seed, request) in (0..200)
        .map(generate::request)
        .chain(quirks::requests())
        .enumerate()
    {
        let document = Document::open(draft_of(&request)).unwrap();
        assert_link_keeps_all(&document);
        assert_link_keeps_all(&randomly_edited(document, &mut Dice::new(seed as u64)));
    }
}

#[test]
fn links_hold_nothing_unrelated() {
    let text = file(
        r#"<!-- secret --><queue name="hidden" owner="secret"><aclSubmitApps>secret secret</aclSubmitApps>
        <aclAdministerApps>secret</aclAdministerApps><aclSubmitApp>secret</aclSubmitApp>
        <contact>secret<mail>secret</mail></contact>secret</queue>
        <user name="secret"><maxRunningApps>3</maxRunningApps></user>
        <reservation-agent>com.secret.Agent</reservation-agent>
        <queuePlacementPolicy><rule name="default" queue="root.hidden"/></queuePlacementPolicy>"#,
    );
    let document = Document::open(draft(&text, &[CLUSTER, ("busy", "root.hidden")])).unwrap();
    let named = Snapshot::reduced(&document, View::default()).file();
    assert!(
        named.contains("hidden") && !named.contains("secret"),
        "{named}"
    );
    let anonymous = Snapshot::anonymous(&document, View::default()).file();
    assert!(!anonymous.contains("hidden"), "{anonymous}");
    assert_link_keeps_all(&document);
}

#[test]
fn a_link_exports_only_the_changes() {
    let document = open(crate::example(0));
    let linked = Document::open(Snapshot::reduced(&document, View::default()).draft).unwrap();
    let edits = vec![
        Edit::set(queue(&linked, "root.research"), "weight", "4"),
        Edit::set(queue(&linked, "root.default"), "maxResources", ""),
        Edit::set(queue(&linked, "root.streaming"), "maxAMShare", "-1"),
    ];
    let edited = linked.with_edits(edits).unwrap();
    assert!(!edited.explanation().export().unwrap().whole);
    assert_eq!(
        export(&edited),
        "In root.research, change <weight>2</weight> to <weight>4</weight>\n\
         In root.streaming, add <maxAMShare>-1</maxAMShare>\n\
         In root.default, remove <maxResources>6400 mb, 10 vcores</maxResources>\n"
    );
}

#[test]
fn links_hold_no_user_and_anonymous_ones_no_unknown_tag() {
    let document = open(&file(
        "<queue name='a'><user name='secret'/><hidden/><hidden2/><wieght>2</wieght></queue>
        <user name='secret'><hidden/></user><hidden:x xmlns:hidden='y'/>",
    ));
    let removal = Edit::set(queue(&document, "root.a"), "remove", "hidden2");
    let document = document.edited(removal).unwrap();
    let named = Snapshot::reduced(&document, View::default()).file();
    assert!(!named.contains("secret"), "{named}");
    let anonymous = Snapshot::anonymous(&document, View::default()).file();
    assert!(
        anonymous.contains("wieght") && !anonymous.contains("hidden"),
        "{anonymous}"
    );
    assert_link_keeps_all(&document);
}
