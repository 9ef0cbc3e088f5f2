//! Findings appear where a recording shows the behaviour, and nowhere else.

use sharetree::finding::Severity;

use crate::recording::*;

#[test]
fn each_departure_from_the_manual_is_named_in_its_case() {
    for (name, code) in [
        ("ft-tie-accounts-not-merged", "tied-accounts-not-merged"),
        ("ft-empty-account-swallows-tie", "empty-account-ends-tie"),
        ("ft-parent-account-breaks-tie", "parent-account-ends-tie"),
        ("ft-empty-accounts-tied", "empty-account-lends-rank"),
        ("ft-usage-left-by-deleted-users", "usage-left-behind"),
        ("ft-zero-shares-zero-usage", "no-shares-no-usage"),
        ("ft-equal-fractions-split", "tie-split-by-rounding"),
        ("ft-shares-sum-overflow", "shares-overflow"),
        ("ft-usage-decayed-to-dust", "hidden-usage"),
        ("classic-dampening", "dampened"),
        ("classic-parent", "parent-under-root"),
        ("do-campus", "idle-row-spared"),
    ] {
        let codes = codes(&open(&case(name).listing()));
        assert!(codes.contains(&code), "{name}: {codes:?}");
    }
}

#[test]
fn ordinary_trees_have_none() {
    for name in [
        "ft-users-under-root",
        "ft-tie-sibling-users",
        "ft-equal-fractions-tied",
        "ft-partitions",
        "ft-zero-usage-everywhere",
    ] {
        assert_eq!(codes(&open(&case(name).listing())), [""; 0], "{name}");
    }
}

fn warnings(from: &str, to: &str) -> Vec<(&'static str, Option<u32>)> {
    let listing = case("ft-campus").listing();
    assert!(listing.contains(from));
    let document = open(&listing.replacen(from, to, 1));
    let findings = document.explanation().findings().iter();
    findings
        .filter(|finding| finding.severity == Severity::Warning)
        .map(|finding| (finding.code, finding.line))
        .collect()
}

#[test]
fn a_paste_changed_by_hand_has_the_row_named() {
    assert_eq!(
        warnings("|0.714286|2.308636|", "|0.914286|2.308636|"),
        [("fairshare-differs", Some(10))]
    );
    assert_eq!(
        warnings("|0.333333|86400|", "|0.333333|16400|"),
        [("usage-conflict", Some(10))]
    );
    assert_eq!(
        warnings("|0.200000|598400|", "|0.200000|59840|"),
        [("usage-sum", Some(9))]
    );
    assert_eq!(
        warnings("|0.714286|2.308636|", "|0.714286|4.617272|"),
        [("level-differs", Some(10))]
    );
}

#[test]
fn the_other_columns_outrank_raw_usage() {
    let case = case("ft-campus");
    let document = open(
        &case
            .listing()
            .replacen("|0.333333|86400|", "|0.333333|9986400|", 1),
    );
    assert_eq!(document.explanation().agreement().unwrap().independent, 14);
}

#[test]
fn a_listing_taken_before_depth_oblivious_settles_is_explained() {
    let text = case("do-campus").file("sshare-alP-unsettled.txt").unwrap();
    let document = open_with(&text, case("do-campus").settings());
    let finding = document
        .explanation()
        .findings()
        .iter()
        .find(|finding| finding.code == "fairshare-differs");
    assert!(finding.unwrap().to_string().contains("after a restart"));
}

#[test]
fn listings_without_usage_give_no_fairshare() {
    for form in [
        "sacctmgr-dump.txt",
        "sacctmgr-show-assoc-tree.txt",
        "sacctmgr-P-show-assoc.txt",
    ] {
        let document = open(&case("ft-campus").file(form).unwrap());
        let tree = &**document.explanation();
        assert!(codes(&document).contains(&"no-usage"), "{form}");
        assert_eq!(
            cell(tree, find(tree, "mei"), "fairshare").text,
            "?",
            "{form}"
        );
    }
}

#[test]
fn scontrol_gives_every_fairshare() {
    check_all(&committed(), |case| {
        let Some(text) = case.file("scontrol-assoc_mgr.txt") else {
            return Vec::new();
        };
        let document = open(&text);
        let findings = document.explanation().findings().iter();
        findings
            .filter(|finding| finding.severity != Severity::Note || finding.code == "partial")
            .map(ToString::to_string)
            .collect()
    });
}

#[test]
fn a_listing_cut_short_with_no_derived_column_is_not_ranked() {
    let all = with_columns(
        &case("ft-campus").listing(),
        &["Account", "User", "RawShares", "RawUsage"],
    );
    let head = open(&all.lines().take(12).collect::<Vec<_>>().join("\n"));
    let tree = &**head.explanation();
    assert_eq!(cell(tree, find(tree, "lena"), "fairshare").text, "?");
    assert!(codes(&head).contains(&"user-count-unknown"));
}

#[test]
fn one_classic_row_is_not_taken_for_fair_tree() {
    for name in ["classic-campus", "do-campus"] {
        let listing = case(name).listing();
        let lines: Vec<_> = listing
            .lines()
            .filter(|line| line.contains("Account") || line.contains("ines"))
            .collect();
        assert_ne!(
            open(&lines.join("\n")).explanation().algorithm().key,
            "fair-tree"
        );
    }
}

#[test]
fn contradictions_are_refused() {
    let listing = case("ft-campus").listing();
    let later = listing.replace("|86400|", "|186400|");
    let refusal =
        sharetree::Document::open(&*format!("$ sshare -alP\n{listing}$ sshare -alP\n{later}"))
            .unwrap_err();
    assert_eq!(refusal.code, "two-snapshots");
    let settings = sharetree::Settings::default().with("users", "15");
    let refusal = sharetree::Document::open(sharetree::Draft {
        settings,
        ..listing.as_str().into()
    })
    .unwrap_err();
    assert!(
        refusal.to_string().contains("no rank among that many"),
        "{refusal}"
    );
}

#[test]
fn a_user_typed_twice_in_one_account_is_named() {
    let table =
        "Account,User,Partition,Shares,Usage\nroot,,,,\na,,,1,\nb,,,1,\na,ada,,1,5\nb,ada,,1,5\n";
    let lines = |row: &str| -> Vec<_> {
        let document = open(&[table, row].concat());
        let findings = document.explanation().findings().iter();
        (findings
            .filter(|it| it.code == "repeated-user")
            .map(|it| it.line))
        .collect()
    };
    assert_eq!(lines("a,ada,,2,9\n"), [Some(7)]);
    assert_eq!(lines("a,ada,gpu,2,9\n"), []);
}

#[test]
fn no_finding_leads_to_a_row_that_was_removed() {
    let document = open("Account,User,Usage\nlab,ada,1\nlab,bo,2\n");
    let node = find(&**document.explanation(), "ada");
    let edited = document.edited(sharetree::Edit::Remove { node }).unwrap();
    assert!(codes(&edited).contains(&"default-shares"));
    let spans = (edited.explanation().findings().iter()).flat_map(|it| &it.message.0);
    let removed = Some(sharetree::prose::Target::Node(node));
    assert_eq!(spans.filter(|span| span.target == removed).count(), 0);
}
