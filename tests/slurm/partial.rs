//! Parts of trees: whatever we state of one is true of the whole.

use sharetree::cell::{Cell, Known, Value};
use sharetree::finding::Severity;
use sharetree::{Document, Edit, Explanation, NodeId};

use crate::mangle::{self, Dice, Paste};
use crate::recording::*;

const COLUMNS: [(&str, &str); 5] = [
    ("NormShares", "norm_shares"),
    ("NormUsage", "norm_usage"),
    ("EffectvUsage", "effective_usage"),
    ("LevelFS", "level_fs"),
    ("FairShare", "fairshare"),
];

fn fact(tree: &dyn Explanation, key: &str) -> Option<Value> {
    let facts = tree.facts().into_iter();
    facts
        .filter(|fact| fact.0 == key && fact.2 != Known::Unknown)
        .map(|fact| fact.1)
        .next()
}

/// Whether a cell's value, or its range where it gives one, agrees with a printed truth.
fn holds(cell: &Cell, truth: f64) -> bool {
    // One last digit, and the rounding of the truth itself.
    let slack = 1.501e-6 + truth.min(f64::MAX) * 1e-9;
    let stated = cell
        .range
        .or(cell.value.number().map(|number| (number, number)));
    stated.is_none_or(|(least, most)| least - slack <= truth && truth <= most + slack)
}

fn falsehoods(case: &Case, document: &Document, places: &[usize]) -> Vec<String> {
    let (tree, truth) = (&**document.explanation(), case.printed());
    let mut faults = Vec::new();
    if fact(tree, "algorithm").is_some() && tree.algorithm().key != case.algorithm() {
        faults.push(format!("taken for {}", tree.algorithm().key));
    }
    let users = truth.iter().filter(|row| row.is_user()).count() as u64;
    if case.is_fair_tree()
        && fact(tree, "user_count").is_some_and(|count| count != Value::Whole(users))
    {
        faults.push(format!("{:?} users for {users}", fact(tree, "user_count")));
    }
    // Where the algorithm is only assumed, a finding says so.
    if tree.algorithm().key != case.algorithm() {
        return faults;
    }
    for (node, &place) in (0..).map(NodeId).zip(places) {
        for (heading, key) in COLUMNS
            .into_iter()
            .filter(|column| tree.column(column.1).is_some())
        {
            let (ours, truth) = (cell(tree, node, key), truth[place].get(heading));
            if truth.parse().is_ok_and(|truth| !holds(&ours, truth)) {
                faults.push(format!(
                    "{} {heading}: {} {:?} for {truth}",
                    tree.record(node).path,
                    ours.text,
                    ours.range
                ));
            }
        }
    }
    let alarms = tree
        .findings()
        .iter()
        .filter(|finding| finding.severity != Severity::Note && finding.code != "shares-overflow");
    faults.extend(alarms.map(ToString::to_string));
    faults
}

fn mangled(case: &Case) -> Vec<String> {
    let dice = &mut Dice(case.name.bytes().map(u64::from).sum());
    let forms = ["sshare-alP.txt", "sshare-al.txt", "sshare-a.txt"];
    let mut faults = Vec::new();
    for clean in forms.into_iter().filter_map(|form| case.file(form)) {
        for _ in 0..10 {
            let (text, places) = mangle::at_random(&clean, dice);
            match Document::open(&*text) {
                Ok(document) => faults.extend(
                    falsehoods(case, &document, &places)
                        .into_iter()
                        .map(|fault| format!("{fault}\n{text}")),
                ),
                Err(refusal) => assert_eq!(refusal.code, "ambiguous-columns", "{text}"),
            }
        }
    }
    faults
}

/// What `sshare` itself prints of a part: one account, users alone, one user's own view.
fn filtered(case: &Case) -> Vec<String> {
    let forms = [
        "sshare-A-a",
        "sshare-A-al",
        "sshare-aU",
        "sshare-u",
        "user-sshare",
        "user-sshare-l",
        "user-sshare-U",
        "user-sshare-al",
    ];
    let truth = case.printed();
    let check = |form| {
        let document = open(&case.file(&format!("{form}.txt"))?);
        let tree = &**document.explanation();
        let mut next = 0;
        let place = |node| {
            let (name, usage) = (
                tree.node(node).name.trim_end_matches('+'),
                tree.record(node).configured.pop()?.1.number()?,
            );
            let is_user = tree.node(node).kind == sharetree::tree::NodeKind::User;
            let fairshare = cell(tree, node, "fairshare")
                .printed
                .and_then(|printed| printed.number());
            next += truth[next..].iter().position(|row| {
                row.is_user() == is_user
                    && row
                        .get(if is_user { "User" } else { "Account" })
                        .starts_with(name)
                    && row.get("RawUsage").parse() == Ok(usage)
                    && row.get("FairShare").parse().ok() == fairshare
            })? + 1;
            Some(next - 1)
        };
        let places: Vec<_> = (0..tree.tree().id_count() as u32)
            .map(NodeId)
            .map_while(place)
            .collect();
        assert!(!places.is_empty(), "{} {form}", case.name);
        Some(
            falsehoods(case, &document, &places)
                .into_iter()
                .map(move |fault| format!("{form}: {fault}")),
        )
    };
    forms.into_iter().filter_map(check).flatten().collect()
}

/// The same edit on a part and on the whole: the whole's ranks are within the part's ranges.
fn edited(case: &Case) -> Vec<String> {
    let mut faults = Vec::new();
    if !case.is_fair_tree() {
        return faults;
    }
    let (dice, whole) = (
        &mut Dice(case.listing().len() as u64),
        open(&case.listing()),
    );
    for _ in 0..25 {
        let mut paste = Paste::of(&case.listing());
        if dice.one_in(2) {
            paste.excerpt(dice);
        } else {
            paste.elide(dice);
        }
        let (part, places) = (open(&paste.text()), paste.places());
        let row = dice.roll(places.len());
        let (field, value) = dice.pick(&[
            ("shares", "3"),
            ("shares", "700"),
            ("usage", "0"),
            ("usage", "77"),
            ("usage", "3000000"),
            ("usage", "9000000000"),
        ]);
        let edit = |document: &Document, row: usize| {
            document.edited(Edit::set(NodeId(row as u32), field, value))
        };
        let (Ok(part), Ok(whole)) = (edit(&part, row), edit(&whole, places[row])) else {
            continue;
        };
        for (node, &place) in (0..).map(NodeId).zip(&places) {
            let (ours, truth) = (
                cell(&**part.explanation(), node, "fairshare"),
                cell(&**whole.explanation(), NodeId(place as u32), "fairshare"),
            );
            if truth
                .value
                .number()
                .is_some_and(|truth| !holds(&ours, truth))
                && part.explanation().algorithm().key == "fair-tree"
            {
                let text = with_columns(
                    &paste.text().replace("...", "").replace("…", ""),
                    &[
                        "Account",
                        "User",
                        "RawShares",
                        "NormShares",
                        "RawUsage",
                        "FairShare",
                        "LevelFS",
                    ],
                );
                faults.push(format!(
                    "{field} of row {row} = {value}: row {} has {} for {}\n{text:.2500}",
                    node.0, ours.text, truth.text
                ));
            }
        }
    }
    faults
}

#[test]
fn mangled_parts_state_nothing_false() {
    check_all(&committed(), mangled);
}

#[test]
fn filtered_listings_state_nothing_false() {
    check_all(&committed(), filtered);
}

#[test]
fn edits_of_a_part_give_ranges_that_hold() {
    check_all(&committed(), edited);
}

#[test]
#[ignore = "needs recordings from `make oracles`"]
fn fresh_mangled_parts() {
    check_all(&fresh(), mangled);
}

#[test]
#[ignore = "needs recordings from `make oracles`"]
fn fresh_filtered_listings() {
    check_all(&fresh(), filtered);
}

#[test]
#[ignore = "needs recordings from `make oracles`"]
fn fresh_edits_of_parts() {
    check_all(&fresh(), edited);
}
