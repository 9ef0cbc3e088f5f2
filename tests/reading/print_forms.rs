//! Every form in which Slurm printed a tree gives that tree.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::Value;
use sharetree::slurm::listing::{Listing, Printed, Row, Shares, Usage};

use crate::{cases, files_in, read};

fn clean(case: &Path) -> Listing {
    read(&fs::read_to_string(case.join("sshare-alP.txt")).unwrap())
}

/// Each association as (account, user, parent, shares), in the order that Slurm holds them.
fn associations(case: &Path) -> Vec<(String, String, String, String)> {
    let tree: Value = serde_json::from_slice(&fs::read(case.join("tree.json")).unwrap()).unwrap();
    let text = |value: &Value| value.as_str().unwrap_or("").to_string();
    let association = |each: &Value| {
        let parent = text(each.get("parent").unwrap_or(&each["account"]));
        let shares = each["shares"].to_string().replace('"', "");
        (text(&each["account"]), text(&each["user"]), parent, shares)
    };
    tree["associations"]
        .as_array()
        .unwrap()
        .iter()
        .map(association)
        .collect()
}

fn association(listing: &Listing, row: &Row) -> (String, String, String, String) {
    let parent = &listing.rows[row.parent.unwrap() as usize];
    let user = row.user.as_deref().unwrap_or("").into();
    (
        row.account.to_string(),
        user,
        parent.account.to_string(),
        row.shares.unwrap().to_string(),
    )
}

#[test]
fn parsable_listing_is_the_recorded_tree() {
    for case in cases() {
        let listing = clean(&case);
        let mut found: Vec<_> = (listing.rows[1..].iter())
            .map(|row| association(&listing, row))
            .collect();
        let mut expected = associations(&case);
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{case:?}");
        assert!(!listing.typed && !listing.cut);

        let text = fs::read_to_string(case.join("sshare-alP.txt")).unwrap();
        for row in &listing.rows {
            let line = text.lines().nth(row.line as usize - 1).unwrap();
            let cells: Vec<_> = line.split('|').collect();
            assert_eq!(row.usage, Some(Usage::Truncated(cells[4].parse().unwrap())));
            let reals = [
                row.norm_shares,
                row.norm_usage,
                row.effective_usage,
                row.fairshare,
                row.level_fs,
            ];
            let printed = [3, 5, 6, 7, 8].map(|place| cells[place].parse().ok());
            assert_eq!(
                reals.map(|real| real.map(|real| real.value)),
                printed,
                "{line}"
            );
        }
    }
}

#[test]
fn scontrol_gives_the_held_order_and_the_sum_of_shares() {
    for case in cases() {
        let Ok(text) = fs::read_to_string(case.join("scontrol-assoc_mgr.txt")) else {
            continue;
        };
        let listing = read(&text);
        let mut accounts: Vec<_> = listing.rows[1..]
            .iter()
            .filter(|row| row.user.is_none())
            .collect();
        accounts.sort_by_key(|row| row.held.unwrap());
        let found: Vec<_> = accounts
            .iter()
            .map(|row| association(&listing, row))
            .collect();
        let mut expected = associations(&case);
        expected.retain(|each| each.1.is_empty());
        assert_eq!(found, expected, "{case:?}");
    }
    let campus = read(&crate::recorded("ft-campus/scontrol-assoc_mgr.txt"));
    assert_eq!(campus.rows[1].peer_shares, Some(101));
}

fn names_agree(found: &str, whole: &str) -> bool {
    found
        .strip_suffix('+')
        .map_or(found == whole, |stem| whole.starts_with(stem))
}

fn overlap(a: Printed, b: Printed) -> bool {
    a.bounds().0 <= b.bounds().1 && b.bounds().0 <= a.bounds().1
}

/// Whether all that `found` states is true of `whole`.
fn agrees(found: &Row, whole: &Row) -> bool {
    let same =
        |a: Option<Printed>, b: Option<Printed>| a.is_none_or(|a| b.is_some_and(|b| overlap(a, b)));
    let usage = match (found.usage, whole.usage) {
        (Some(Usage::Rounded(real)), Some(Usage::Truncated(whole))) => {
            (real.value - whole as f64).abs() <= 1.0 + real.value * 1e-15
        }
        (found, whole) => found.is_none() || found == whole,
    };
    names_agree(&found.account, &whole.account)
        && names_agree(found.user.as_deref().unwrap_or(""), whole.user.as_deref().unwrap_or(""))
        && found.shares == whole.shares
        && usage
        && same(found.norm_shares, whole.norm_shares)
        && same(found.norm_usage, whole.norm_usage)
        && same(found.effective_usage, whole.effective_usage)
        && same(found.fairshare, whole.fairshare)
        // Asked for by name, the LevelFS of classic prints as zero.
        && same(found.level_fs.filter(|level| level.value > 0.0), whole.level_fs)
}

/// The place in `whole` of each row of `part`. Only one user's partitions may change their order.
fn places(part: &Listing, whole: &Listing, file: &Path) -> Vec<usize> {
    let mut places = Vec::new();
    for row in &part.rows {
        let is_free = |place: &usize| !places.contains(place);
        let fits = |place: &usize| agrees(row, &whole.rows[*place]);
        let place = (0..whole.rows.len()).filter(is_free).find(fits);
        let place = place.unwrap_or_else(|| panic!("{file:?}: {row:?}"));
        let follows =
            |&last: &usize| last < place || whole.rows[last].user == whole.rows[place].user;
        assert!(places.last().is_none_or(follows), "{file:?}: {row:?}");
        places.push(place);
    }
    places
}

#[test]
fn every_form_gives_the_same_rows_and_parents() {
    // For each form, how many accounts it placed, and how many it could have.
    let mut placed = BTreeMap::<String, (usize, usize)>::new();
    for case in cases() {
        let whole = clean(&case);
        let mut files = files_in(&case);
        files.extend(
            Some(case.join("24.11"))
                .filter(|newer| newer.exists())
                .iter()
                .flat_map(|newer| files_in(newer)),
        );
        for file in files {
            let form = file.file_name().unwrap().to_str().unwrap();
            let has_other_values =
                form.contains("unsettled") || file.ends_with("24.11/sshare-alP.txt");
            if !form.ends_with(".txt") || has_other_values {
                continue;
            }
            let text = fs::read_to_string(&file).unwrap();
            assert!(sharetree::slurm::read::recognises(&text), "{file:?}");
            let part =
                crate::try_read(&text).unwrap_or_else(|refusal| panic!("{file:?}: {refusal}"));
            assert!(!part.typed, "{file:?}");
            let is_filtered = ["user-", "sshare-A", "sshare-aU", "sshare-u"]
                .iter()
                .any(|start| form.starts_with(start));
            assert!(
                is_filtered || part.rows.len() == whole.rows.len(),
                "{file:?}"
            );
            let places = places(&part, &whole, &file);
            for (row, &place) in part.rows.iter().zip(&places) {
                let truth = whole.rows[place].parent.map(|parent| parent as usize);
                let shown = truth.filter(|parent| places.contains(parent));
                let found = row.parent.map(|parent| places[parent as usize]);
                let lacks_indent = row.user.is_none()
                    && (matches!(form, "sshare-a-o.txt" | "sacctmgr-P-show-assoc.txt")
                        || &*row.account == "+");
                assert!(
                    found == shown || found.is_none() && lacks_indent,
                    "{file:?}: {row:?}"
                );
                if lacks_indent && shown.is_some() {
                    let tally = placed.entry(form.into()).or_default();
                    *tally = (tally.0 + usize::from(found.is_some()), tally.1 + 1);
                }
            }
        }
    }
    println!("{placed:?}");
}

#[test]
fn numbers_recover_the_depth_that_fixed_width_loses() {
    let parents = |form| -> Vec<_> {
        let listing = read(&crate::recorded(&format!("ft-deep-chain/{form}.txt")));
        listing.rows.iter().map(|row| row.parent).collect()
    };
    assert_eq!(parents("sshare-a"), parents("sshare-alP"));
}

#[test]
fn json_keeps_every_digit_and_blanks_what_sshare_would() {
    let nested = read(&crate::recorded("ft-parent-nested/24.11/sshare-a-json.txt"));
    let [root, user, dept, ana, outer, ..] = &nested.rows[..] else {
        panic!()
    };
    assert_eq!((root.shares, root.norm_shares.unwrap().value), (None, 0.0));
    assert_eq!(user.level_fs.unwrap().value, f64::INFINITY);
    assert_eq!((dept.fairshare, dept.line), (None, 426));
    assert_eq!(ana.norm_shares.unwrap().value, 1.0 / 7.0);
    assert_eq!((outer.shares, outer.level_fs), (Some(Shares::Parent), None));
    assert_eq!(nested.cluster.as_deref(), Some("demo"));

    let classic = read(&crate::recorded("classic-campus/24.11/sshare-a-json.txt"));
    assert!((classic.rows.iter()).all(|row| row.fairshare.is_none() && row.level_fs.is_none()));
}
