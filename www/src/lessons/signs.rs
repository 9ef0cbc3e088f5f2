//! The way from a finding or a value to the stage of a lesson that covers it.

use sharetree::Explanation;
use sharetree::cell::Column;

use crate::dom::{El, div};
use crate::session::Dispatch;
use crate::state::Action;
use crate::widgets::button;

/// On each line a stage, then the codes of findings and the keys of columns and algorithms that it covers.
const COVERED: &str = "\
fair-tree/shares shares norm_shares shares-differ no-shares
fair-tree/usage usage effective_usage norm_usage no-usage
fair-tree/level level_fs level-differs
fair-tree/accounts usage-left-behind usage-conflict
fair-tree/ranks rank fairshare
departures/accounts tied-accounts-not-merged
departures/empty empty-account-lends-rank empty-account-ends-tie parent-account-ends-tie
departures/rounding tie-split-by-rounding
departures/no-shares no-shares-no-usage
sshare/rows partial taken-as-whole
sshare/count user-count-unknown
sshare/zeros hidden-usage
decay/classic classic other-algorithm algorithm-unknown dampened dampening-unknown
capacity/slices capacity absolute_capacity capacity-of-nothing
capacity/memory effective_min
capacity/ceiling max_capacity absolute_max_capacity capacity:effective_max maximum-below-capacity \
    maximum-zero maximum-above-parent
notations/percent capacity-sum capacity-sum-zero
notations/absolute scaled-down overbooked
notations/zero maximum-ignored
notations/mixing mixed-modes mixed-by-luck vector-in-legacy
water/weights weight steady_fair_share no-weight
water/cap max_resources zero-maximum
water/floor min_resources minimums-exceed-share
water/idle activity instantaneous_fair_share
masters/masters max_am_share instantaneous:am_limit steady:am_limit no-room-for-masters
masters/leaves am-share-on-parent
unset/unset max queues:effective_max max-above-ancestor
unset/used abs_used_capacity
unset/zero zero-max-ignored";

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
    let covers = |line: &&str| line.split(' ').any(|each| each == key);
    COVERED.split('\n').find(covers)?.split(' ').next()
}

fn sign(stage: &str, send: &Dispatch) -> El {
    let visit = Action::Visit(["#lesson=", stage].concat());
    button("plain sign-post", "Take the lesson").click(send, visit)
}

#[test]
fn every_sign_leads_to_a_stage() {
    for (target, _) in COVERED.lines().map(|line| line.split_once(' ').unwrap()) {
        let (lesson, stage) = target.split_once('/').unwrap();
        let path = format!("{}/lessons/{lesson}.yaml", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).unwrap();
        assert!(text.contains(&format!("- id: {stage}\n")), "{target}");
    }
}
