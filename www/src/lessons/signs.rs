//! The way from a finding or a value to the stage of a lesson that covers it.

use sharetree::Explanation;
use sharetree::cell::Column;

use crate::dom::{El, div};
use crate::session::Dispatch;
use crate::state::Action;
use crate::widgets::button;

/// Each stage, and the codes of findings and the keys of columns and algorithms that it covers.
const COVERED: [(&str, &str); 24] = [
    ("fair-tree/shares", "shares norm_shares"),
    ("fair-tree/usage", "usage effective_usage norm_usage"),
    ("fair-tree/level", "level_fs"),
    ("fair-tree/ranks", "rank fairshare"),
    ("ties/accounts", "tied-accounts-not-merged"),
    (
        "ties/rounding",
        "empty-account-lends-rank empty-account-ends-tie tie-split-by-rounding no-shares-no-usage",
    ),
    ("ties/parent-accounts", "parent-account-ends-tie"),
    ("sshare/rows", "partial"),
    ("sshare/count", "user-count-unknown"),
    ("sshare/zeros", "hidden-usage"),
    ("decay/classic", "classic"),
    ("capacity/slices", "capacity absolute_capacity"),
    ("capacity/memory", "effective_min"),
    (
        "capacity/ceiling",
        "max_capacity absolute_max_capacity capacity:effective_max maximum-below-capacity",
    ),
    ("notations/percent", "capacity-sum"),
    ("notations/zero", "maximum-ignored"),
    ("notations/mixing", "mixed-modes mixed-by-luck"),
    ("water/weights", "weight steady_fair_share"),
    ("water/cap", "max_resources min_resources"),
    ("water/idle", "activity instantaneous_fair_share"),
    (
        "water/masters",
        "max_am_share instantaneous:am_limit steady:am_limit am-share-on-parent",
    ),
    ("unset/unset", "max yunikorn:effective_max"),
    ("unset/used", "abs_used_capacity"),
    ("unset/zero", "zero-max-ignored"),
];

pub fn for_finding(code: &str, send: &Dispatch) -> Option<El> {
    Some(sign(stage_for(code)?, send))
}

pub fn for_column(explanation: &dyn Explanation, column: &Column, send: &Dispatch) -> El {
    let algorithm = explanation.algorithm().key;
    let stage = match algorithm {
        // Their columns have Fair Tree's keys, and other meanings.
        "classic" | "depth-oblivious" => stage_for("classic"),
        _ => stage_for(column.key).or_else(|| stage_for(&[algorithm, ":", column.key].concat())),
    };
    let glossary =
        button("plain sign-post", "Glossary").click(send, Action::Visit("#glossary".into()));
    (div("actions").maybe(stage.map(|stage| sign(stage, send)))).child(glossary)
}

fn stage_for(key: &str) -> Option<&'static str> {
    let mut all = COVERED.iter();
    let found = all.find(|covered| covered.1.split(' ').any(|each| each == key));
    found.map(|covered| covered.0)
}

fn sign(stage: &str, send: &Dispatch) -> El {
    let visit = Action::Visit(["#lesson=", stage].concat());
    button("plain sign-post", "Take the lesson").click(send, visit)
}

#[test]
fn every_sign_leads_to_a_stage() {
    for (target, _) in COVERED {
        let (lesson, stage) = target.split_once('/').unwrap();
        let path = format!("{}/lessons/{lesson}.yaml", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).unwrap();
        assert!(text.contains(&format!("- id: {stage}\n")), "{target}");
    }
}
