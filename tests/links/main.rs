//! Links and saved files.

mod frozen;
mod mangled;
mod names;
mod odd_trees;
mod round_trip;
mod transport;

use serde_json::Value;
use sharetree::link::{Snapshot, View};
use sharetree::report::Report;
use sharetree::{Document, Draft, Edit};

const ROOT: &str = "yarn.scheduler.capacity.root";

const TABLE: &str = "\
Account|User|RawShares|RawUsage
root|||
 root|root|1|0
 root|zed|1|0
 physics||50|600
  physics|ada|1|450
  physics|bo|1|150
";

fn read(text: &str) -> Snapshot {
    Snapshot::read(text)
        .expect("a link or a saved file")
        .unwrap()
}

fn through_link(snapshot: &Snapshot) -> Document {
    Document::open(read(&snapshot.fragment()).draft).unwrap()
}

fn report(document: &Document) -> Value {
    serde_json::to_value(Report(document)).unwrap()
}

/// Gives the document that the anonymous link opens to.
#[track_caller]
fn assert_links_agree(draft: impl Into<Draft>, edits: Vec<Edit>) -> Document {
    let document = Document::open(draft).unwrap().with_edits(edits).unwrap();
    let values = |document: &Document| -> Vec<Value> {
        let nodes = report(document)["nodes"].take();
        (nodes
            .as_array()
            .unwrap()
            .iter()
            .map(|node| node["values"].clone()))
        .collect()
    };
    let [_, anonymous] = [Snapshot::reduced, Snapshot::anonymous].map(|reduce| {
        let snapshot = reduce(&document, View::default());
        let opened = through_link(&snapshot);
        assert_eq!(
            opened.scheduler().key,
            document.scheduler().key,
            "{document:?}"
        );
        assert_eq!(
            values(&opened),
            values(&document),
            "{document:?}\n{opened:?}"
        );
        assert_eq!(snapshot.checked(&document).err(), None, "{document:?}");
        opened
    });
    anonymous
}
