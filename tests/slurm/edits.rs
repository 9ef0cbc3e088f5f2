//! Edits do what the same change does in Slurm.

use sharetree::cell::Known;
use sharetree::tree::NodeKind;
use sharetree::{Document, Edit, NodeId};

use crate::recording::*;

fn set(document: &Document, name: &str, field: &str, value: &str) -> Document {
    document
        .edited(Edit::set(
            find(&**document.explanation(), name),
            field,
            value,
        ))
        .unwrap()
}

fn fairshares(document: &Document) -> Vec<String> {
    let tree = &**document.explanation();
    tree.tree()
        .rows()
        .iter()
        .map(|&node| digits(tree, node, "fairshare"))
        .collect()
}

fn recorded(name: &str) -> Vec<String> {
    case(name)
        .printed()
        .iter()
        .map(|row| row.get("FairShare").into())
        .collect()
}

#[test]
fn a_change_of_shares_puts_tied_accounts_in_printed_order() {
    let pasted = open(&case("ft-tie-accounts-hidden-order").listing());
    let agreement = pasted.explanation().agreement().unwrap();
    assert_eq!(
        (
            agreement.independent,
            agreement.settled,
            agreement.different
        ),
        (1, 6, 0)
    );
    let there_and_back = set(&set(&pasted, "a1", "shares", "0"), "a1", "shares", "1");
    assert_eq!(
        fairshares(&there_and_back),
        recorded("ft-tie-accounts-after-edit")
    );
}

#[test]
fn a_change_of_usage_keeps_the_held_order() {
    let pasted = open(&case("ft-tie-accounts-hidden-order").listing());
    assert_eq!(
        fairshares(&set(&pasted, "a1", "usage", "10")),
        recorded("ft-tie-accounts-hidden-order")
    );
}

#[test]
fn inferred_usage_survives_edits() {
    let pasted = open(&case("ft-usage-below-one").listing());
    let edited = set(&set(&pasted, "gus", "usage", "2,000"), "c", "shares", "2");
    assert_eq!(fairshares(&edited), recorded("ft-usage-below-one"));
    let tree = &**edited.explanation();
    let usage = cell(tree, find(tree, "ana"), "usage");
    assert_eq!(usage.known, Known::Inferred);
    assert!((usage.value.number().unwrap() - 0.25).abs() < 1e-3);
}

#[test]
fn the_large_tree_keeps_its_ranks_through_an_edit_that_moves_nobody() {
    let pasted = open(&large());
    assert!(fairshares(&set(&pasted, "root", "usage", "0")) == fairshares(&pasted));
}

#[test]
fn every_case_can_be_built_by_hand() {
    check_all(&committed(), |case| {
        let is_plain = |row: &serde_json::Value| {
            row["partition"].is_null()
                && row["usage"]
                    .as_str()
                    .is_none_or(|usage| usage.parse::<u32>().is_ok())
        };
        if case.name.contains("hidden-order")
            || case.associations().len() > 120
            || !case.associations().iter().all(is_plain)
        {
            return Vec::new();
        }
        let empty = open_with(open(&case.listing()).scheduler().empty, case.settings());
        let (mut edits, mut accounts) = (Vec::new(), vec![("root", NodeId(0))]);
        for (node, row) in (1..).map(NodeId).zip(case.associations()) {
            let text = |key: &str| row[key].as_str();
            let (kind, name, above, usage) = match text("user") {
                Some(user) => (NodeKind::User, user, text("account").unwrap(), "usage"),
                None => (
                    NodeKind::Account,
                    text("account").unwrap(),
                    text("parent").unwrap(),
                    "left_behind",
                ),
            };
            let parent = accounts
                .iter()
                .find(|account| account.0 == above)
                .unwrap()
                .1;
            edits.push(Edit::Add {
                parent,
                kind,
                name: name.into(),
            });
            edits.push(Edit::set(
                node,
                "shares",
                row["shares"].to_string().replace('"', ""),
            ));
            edits.push(Edit::set(node, usage, text("usage").unwrap_or("0")));
            accounts.extend((kind == NodeKind::Account).then_some((name, node)));
        }
        let ours = fairshares(&empty.with_edits(edits).unwrap());
        if ours == recorded(&case.name) {
            Vec::new()
        } else {
            vec![format!("{ours:?}")]
        }
    });
}

#[test]
fn a_deleted_user_leaves_their_usage_behind() {
    let typed = "Account|User|RawShares|RawUsage\nroot|||\n root|root|1|0\n a||1|\n  a|ana|1|10\n  a|ben|1|30\n  a|old|1|500\n b||1|\n  b|cho|1|200\n c||1|\n  c|gone|1|50\n";
    let mut document = open(typed);
    for name in ["old", "gone"] {
        let node = find(&**document.explanation(), name);
        document = document.edited(Edit::Remove { node }).unwrap();
    }
    let tree = &**document.explanation();
    let levels: Vec<_> = tree
        .tree()
        .rows()
        .iter()
        .map(|&node| digits(tree, node, "level_fs"))
        .collect();
    let printed = case("ft-usage-left-by-deleted-users").printed();
    assert_eq!(
        levels,
        printed
            .iter()
            .map(|row| row.get("LevelFS"))
            .collect::<Vec<_>>()
    );
    assert!(codes(&document).contains(&"usage-left-behind"));
}

#[test]
fn impossible_edits_are_refused_with_the_reason() {
    let document = open(&case("ft-campus").listing());
    let node = |name| find(&**document.explanation(), name);
    let add = |parent, kind, name: &str| Edit::Add {
        parent: node(parent),
        kind,
        name: name.into(),
    };
    for (edit, reason) in [
        (
            Edit::set(node("ana"), "shares", "1.5"),
            "not a number of shares",
        ),
        (
            Edit::set(node("ana"), "shares", "-1"),
            "not a number of shares",
        ),
        (Edit::set(node("ana"), "usage", "NaN"), "not an amount"),
        (Edit::set(node("ana"), "usage", "1,5"), "not an amount"),
        (Edit::set(NodeId(999), "usage", "1"), "not in the tree"),
        (
            add("arts", NodeKind::Account, "Physics"),
            "already an account",
        ),
        (add("arts", NodeKind::User, "ines"), "already has a user"),
        (add("ines", NodeKind::User, "x"), "not an account"),
        (add("arts", NodeKind::User, " "), "cannot be empty"),
        (
            Edit::Move {
                node: node("science"),
                parent: node("biology"),
            },
            "into itself",
        ),
        (Edit::Remove { node: NodeId(0) }, "root cannot"),
    ] {
        let refusal = document.edited(edit).expect_err(reason).to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn accounts_that_come_to_tie_go_in_listed_order_although_other_ties_were_settled() {
    // The hidden-order tree, with a tenth of b's usage gone so that b leads outright.
    let pasted = "Account|User|RawShares|RawUsage|FairShare\nroot|||190|\n root|root|1|0|1.000000\n a||1|100|\n  a|a1|1|10|0.428571\n  a|a2|1|30|0.285714\n  a|a3|1|60|0.142857\n b||1|90|\n  b|b1|1|0|0.857143\n  b|b2|1|0|0.714286\n  b|b3|1|90|0.571429\n";
    let pasted = open(pasted);
    assert_eq!(pasted.explanation().agreement().unwrap().settled, 1);
    let tied = [("b1", "5"), ("b2", "20"), ("b3", "75")]
        .iter()
        .fold(pasted, |document, (name, usage)| {
            set(&document, name, "usage", usage)
        });
    assert_eq!(fairshares(&tied), recorded("ft-tie-accounts-after-edit"));
}
