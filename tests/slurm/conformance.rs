//! Whole trees: every value is what Slurm printed.

use sharetree::cell::{Known, Value};
use sharetree::finding::Severity;
use sharetree::{Document, NodeId};

use crate::recording::*;

const DERIVED: [(&str, &str); 5] = [
    ("NormShares", "norm_shares"),
    ("NormUsage", "norm_usage"),
    ("EffectvUsage", "effective_usage"),
    ("LevelFS", "level_fs"),
    ("FairShare", "fairshare"),
];

/// From the exact inputs, every digit of every column.
fn exact_inputs(case: &Case) -> Vec<String> {
    let document = open_with(&case.exact_table(), case.settings());
    let tree = &**document.explanation();
    let mut faults = Vec::new();
    let names = |node| -> Vec<String> {
        let text = |value| {
            if let Value::Text(text) = value {
                text
            } else {
                String::new()
            }
        };
        tree.record(node)
            .names
            .into_iter()
            .map(|name| text(name.1))
            .collect()
    };
    let nodes: Vec<_> = tree
        .tree()
        .rows()
        .iter()
        .map(|&node| (names(node), node))
        .collect();
    assert_eq!(nodes.len(), case.printed().len());
    for row in case.printed() {
        let key = ["Account", "User", "Partition"].map(|heading| row.get(heading));
        let node = nodes.iter().find(|node| node.0 == key).unwrap().1;
        for (heading, column) in DERIVED
            .into_iter()
            .filter(|column| tree.column(column.1).is_some())
        {
            let ours = digits(tree, node, column);
            if ours != row.get(heading) {
                faults.push(format!(
                    "{key:?} {heading}: {ours} for {}",
                    row.get(heading)
                ));
            }
        }
    }
    faults
}

/// FairShare from a paste, which must also raise no false alarm.
fn fairshare_of(document: &Document, printed: &[Printed]) -> Vec<String> {
    let tree = &**document.explanation();
    let rows = (0..).map(NodeId).zip(printed);
    let wrong = rows.filter(|(node, row)| digits(tree, *node, "fairshare") != row.get("FairShare"));
    let mut faults: Vec<_> = wrong
        .map(|(node, row)| {
            format!(
                "{}: {:?} for {}",
                tree.record(node).path,
                cell(tree, node, "fairshare").text,
                row.get("FairShare")
            )
        })
        .collect();
    let alarms = tree
        .findings()
        .iter()
        .filter(|finding| finding.severity != Severity::Note && finding.code != "shares-overflow");
    faults.extend(alarms.map(ToString::to_string));
    faults
}

fn long_listing(case: &Case) -> Vec<String> {
    let document = open(&case.listing());
    let tree = &**document.explanation();
    let mut faults = fairshare_of(&document, &case.printed());
    for &node in tree.tree().rows() {
        let columns = tree.algorithm().columns.iter();
        let differing = columns.filter(|column| cell(tree, node, column.key).differs);
        faults.extend(differing.map(|column| {
            format!(
                "{} {} is said to differ",
                tree.record(node).path,
                column.name
            )
        }));
    }
    let is_told = tree
        .facts()
        .iter()
        .any(|fact| fact.0 == "algorithm" && fact.2 == Known::Inferred);
    if is_told && tree.algorithm().key != case.algorithm() {
        faults.push(format!("taken for {}", tree.algorithm().key));
    }
    faults
}

/// With no derived column, where usage is whole and tied accounts are held in printed order.
fn inputs_alone(case: &Case) -> Vec<String> {
    let is_whole = |row: &serde_json::Value| {
        row["usage"]
            .as_str()
            .is_none_or(|usage| usage.parse::<u64>().is_ok())
    };
    let held = case
        .associations()
        .iter()
        .filter(|row| row["parent"].is_string())
        .map(|row| row["account"].as_str().unwrap());
    let printed = case.printed();
    let listed = printed[1..]
        .iter()
        .filter(|row| !row.is_user())
        .map(|row| row.get("Account"));
    if !case.associations().iter().all(is_whole)
        || !(case.tree["edited"] == true || held.eq(listed))
    {
        return Vec::new();
    }
    let text = with_columns(
        &case.listing(),
        &["Account", "User", "RawShares", "RawUsage"],
    );
    fairshare_of(&open_with(&text, case.settings()), &printed)
}

fn other_forms(case: &Case) -> Vec<String> {
    let forms = [
        "a",
        "al",
        "aP",
        "al-parsable",
        "alPn",
        "aln",
        "am",
        "almP",
        "a-o",
        "aP-o",
    ]
    .map(|form| format!("sshare-{form}.txt"));
    let forms = forms
        .iter()
        .map(String::as_str)
        .chain(["24.11/sshare-a-json.txt", "24.11/sshare-a-yaml.txt"]);
    let check = |form| {
        let faults = fairshare_of(&open(&case.file(form)?), &case.printed());
        Some(
            faults
                .into_iter()
                .map(move |fault| format!("{form}: {fault}")),
        )
    };
    forms
        .filter(|_| case.is_fair_tree())
        .filter_map(check)
        .flatten()
        .collect()
}

#[test]
fn exact_inputs_give_every_printed_digit() {
    check_all(&committed(), exact_inputs);
}

#[test]
fn long_listings_give_every_fairshare() {
    check_all(&committed(), long_listing);
}

#[test]
fn whole_numbers_need_no_derived_column() {
    check_all(&committed(), inputs_alone);
}

#[test]
fn every_whole_print_form_gives_every_fairshare() {
    check_all(&committed(), other_forms);
}

#[test]
fn the_large_tree_comes_out_exact() {
    let text = large();
    let document = open(&text);
    assert_eq!(fairshare_of(&document, &parse(&text)), [""; 0]);
    let agreement = document.explanation().agreement().unwrap();
    assert_eq!(
        (
            agreement.independent + agreement.settled,
            agreement.different
        ),
        (20_001, 0)
    );
    println!("{}", agreement.summary);
}

#[test]
#[ignore = "needs recordings from `make oracles`"]
fn fresh_exact_inputs() {
    check_all(&fresh(), exact_inputs);
}

#[test]
#[ignore = "needs recordings from `make oracles`"]
fn fresh_long_listings() {
    check_all(&fresh(), long_listing);
}

#[test]
#[ignore = "needs recordings from `make oracles`"]
fn fresh_whole_numbers() {
    check_all(&fresh(), inputs_alone);
}

#[test]
#[ignore = "needs recordings from `make oracles`"]
fn fresh_print_forms() {
    check_all(&fresh(), other_forms);
}
