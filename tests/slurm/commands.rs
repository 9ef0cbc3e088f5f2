//! The `sacctmgr` commands. `make oracles` runs them on real Slurm.

use sharetree::link::{Snapshot, View};
use sharetree::tree::NodeKind;
use sharetree::{Document, Edit, NodeId};

use crate::asking::*;
use crate::recording::*;

fn commands(text: &str, edit: impl Fn(&dyn Fn(&str) -> NodeId) -> Vec<Edit>) -> String {
    let document = open(text);
    let edits = edit(&|name| find(&**document.explanation(), name));
    ask(&document.with_edits(edits).unwrap(), "commands", &[])
}

#[test]
fn commands_are_scoped_and_quoted() {
    let text = commands(
        &case("ft-partitions").file("sshare-almP.txt").unwrap(),
        |node| {
            let added = Edit::Add {
                parent: node("b"),
                kind: NodeKind::User,
                name: "$(id)".into(),
            };
            vec![
                Edit::set(node("ben"), "shares", "9"),
                Edit::set(node("ben"), "shares", "3"),
                Edit::set(node("dev"), "shares", "parent"),
                added,
            ]
        },
    );
    assert_says(
        &text,
        &[
            "sacctmgr modify user where name=ben cluster=\"${cluster:?}\" account=a partition=gpu set fairshare=3\n",
            "name=dev cluster=\"${cluster:?}\" account=b partition='\"\"' set fairshare=parent\n",
            "sacctmgr add user name='$(id)' cluster=",
        ],
    );
    assert!(!text.contains("fairshare=9"));
}

#[test]
fn no_command_is_given_that_could_hit_the_wrong_row() {
    let (partitions, long_names) = (
        case("ft-partitions").listing(),
        case("ft-long-names").file("sshare-al.txt").unwrap(),
    );
    for (text, name, field, reason) in [
        (&partitions, "ana", "shares", "a row for each partition"),
        (&partitions, "dev", "usage", "usage comes from jobs"),
        (&long_names, "alexandri+", "shares", "cut short"),
        (&long_names, "bo", "shares", "cut short"),
    ] {
        let answer = commands(text, |node| vec![Edit::set(node(name), field, "5")]);
        assert!(
            answer.contains(reason) && !answer.contains("sacctmgr modify"),
            "{answer}"
        );
    }
    let edited = open(&partitions)
        .edited(Edit::set(NodeId(2), "shares", "5"))
        .unwrap();
    let anonymous = Document::open(Snapshot::anonymous(&edited, View::default()).draft).unwrap();
    assert_says(
        &ask(&anonymous, "commands", &[]),
        &["names in this tree were replaced"],
    );
}
