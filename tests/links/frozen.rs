//! Links and files that earlier releases made. Never make them again: people hold such links.

use std::fs::read_to_string;

use sharetree::cell::CellId;
use sharetree::link::View;
use sharetree::tree::NodeKind;
use sharetree::{Document, NodeId};

use crate::read;

/// Opens a sample, and checks that each user has the FairShare that Slurm printed in `recording`.
fn open(sample: &str, recording: &str, account: Option<&str>) -> (Document, View) {
    let snapshot = read(&read_to_string(format!("tests/links/samples/{sample}")).unwrap());
    let document = Document::open(snapshot.draft).unwrap();
    let explanation = &**document.explanation();
    let column = explanation.algorithm().result;
    let ours: Vec<String> = (explanation.tree().rows().iter())
        .filter(|&&node| explanation.node(node).kind == NodeKind::User)
        .map(|&node| explanation.cell(CellId { node, column }).text)
        .collect();

    let listing = format!("tests/conformance/slurm/{recording}/sshare-alP.txt");
    let listing = read_to_string(listing).unwrap();
    let slurms: Vec<&str> = (listing.lines().skip(1))
        .map(|line| line.split('|').collect::<Vec<_>>())
        .filter(|row| !row[1].is_empty() && account.is_none_or(|name| row[0].trim() == name))
        .map(|row| row[7])
        .collect();
    assert_eq!(ours, slurms, "{sample}");
    (document, snapshot.view)
}

fn name(document: &Document, node: Option<NodeId>) -> &str {
    document.explanation().node(node.unwrap()).name
}

#[test]
fn a_whole_tree_opens_on_its_selection() {
    let (document, View { question, .. }) = open("v1-whole.txt", "ft-campus", None);
    assert_eq!(name(&document, question.node), "mei");
    assert_eq!(name(&document, question.other), "ana");
}

#[test]
fn a_part_of_a_tree_opens_with_its_settings() {
    let (document, _) = open("v1-one-account.txt", "ft-campus", Some("robotics"));
    assert_eq!(document.draft().settings.get("users"), Some("14"));
}

#[test]
fn an_anonymous_classic_tree_opens() {
    let (document, _) = open("v1-anonymous.txt", "classic-campus", None);
    assert!(sharetree::link::names_replaced(&document.draft().settings));
}

/// Edits of every kind turn the sample's text into the recorded tree.
#[test]
fn edits_and_the_step_open_from_a_link_and_from_a_file() {
    for sample in ["v1-edited.txt", "v1-edited.json"] {
        let (document, view) = open(sample, "ft-tie-sibling-users", None);
        assert_eq!(name(&document, view.question.node), "eli");
        let walk = document.explanation().walk();
        let step = walk.steps[walk.find(&view.step.unwrap()).unwrap()];
        assert_eq!(
            (name(&document, Some(step.node)), step.kind.key),
            ("lab", "sort")
        );
    }
}
