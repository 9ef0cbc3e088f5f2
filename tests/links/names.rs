//! Which names go along, and what stands in for them.

use sharetree::link::{self, Snapshot, View};
use sharetree::tree::NodeKind;
use sharetree::{Document, Draft, Edit, NodeId, Settings};

use crate::{TABLE, through_link};

/// Has names in its text, its settings and its edits, one of them of a user who is gone again.
fn edited() -> Document {
    let add = |name: &str| Edit::Add {
        parent: NodeId(3),
        kind: NodeKind::User,
        name: name.into(),
    };
    let rename = |node, name: &str| Edit::Rename {
        node: NodeId(node),
        name: name.into(),
    };
    let next = Document::open(TABLE).unwrap().before().tree().id_count() as u32;
    Document::open(Draft {
        text: format!("admin@login:~$ export TOKEN=hunter2\n{TABLE}").into(),
        settings: Settings::default().with("cluster", "bigiron"),
        edits: vec![
            add("abe"),
            add("eve"),
            rename(next + 1, "evelyn"),
            Edit::Remove {
                node: NodeId(next + 1),
            },
            rename(3, "optics"),
        ],
    })
    .unwrap()
}

/// Has a name that was typed into an answer.
fn view() -> View {
    let mut view = View::default();
    view.question.inputs = Settings::default().with("cluster", "tinycpu");
    view
}

fn rows(document: &Document) -> Vec<&str> {
    let explanation = document.explanation();
    let rows = explanation.tree().rows().iter();
    rows.map(|&node| explanation.node(node).name).collect()
}

#[test]
fn every_name_is_listed_and_nothing_else_goes_along() {
    let document = edited();
    let names: Vec<_> = (link::names(&document, &view())
        .into_iter()
        .map(|name| name.text))
    .collect();
    assert_eq!(
        names.join(" "),
        "optics physics bigiron tinycpu abe ada bo eve evelyn zed"
    );

    let reduced = Snapshot::reduced(&document, View::default());
    assert!(!link::names_replaced(&reduced.draft.settings));
    for private in ["admin", "login", "hunter2"] {
        assert!(!reduced.file().contains(private), "{private}");
    }
}

#[test]
fn stand_ins_keep_the_order_of_names_around_root() {
    let document = edited();
    let anonymous = Snapshot::anonymous(&document, view());
    for name in link::names(&document, &view()) {
        assert!(!anonymous.file().contains(&name.text), "{}", name.text);
    }
    assert!(link::names_replaced(&anonymous.draft.settings));
    assert_eq!(rows(&document).join(" "), "root root zed optics abe ada bo");
    assert_eq!(
        rows(&through_link(&anonymous)).join(" "),
        "root root user6 account1 person1 person2 person3"
    );
}

#[test]
fn a_cut_name_keeps_its_mark() {
    let document = Document::open(&*TABLE.replace("bo", "bartholom+")).unwrap();
    let anonymous = through_link(&Snapshot::anonymous(&document, View::default()));
    assert_eq!(rows(&anonymous).last(), Some(&"person2+"));
}
