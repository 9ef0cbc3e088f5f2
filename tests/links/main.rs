//! Links and saved files.

mod frozen;
mod names;
mod odd_trees;
mod round_trip;
mod transport;

use serde_json::Value;
use sharetree::Document;
use sharetree::link::Snapshot;
use sharetree::report::Report;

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
