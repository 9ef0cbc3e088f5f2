//! The order in which siblings are offered free resources.

use std::cmp::Ordering;

use super::amounts::Amounts;
use super::evaluate::{Values, ratio};
use super::model::Model;
use crate::NodeId;
use crate::config::Progress;
use crate::order::sorted;

/// Where a waiting queue stands.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    /// Among its siblings, from 1. Those that chance puts in order share a place.
    pub place: u32,
    pub is_tied: bool,
    /// Whether YuniKorn's sort is sure to follow its rule among these siblings.
    pub is_firm: bool,
    /// Its first leaf's turn among all leaves, from 1, and how many leaves wait in it.
    pub turn: u32,
    pub leaves: u32,
}

/// What puts one sibling before another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Priority,
    Ratio,
    Pending,
    Chance,
}

/// Lines up the waiting children of every queue under `root`.
pub async fn arrange(model: &Model, root: NodeId, all: &mut [Values], progress: &Progress<'_>) {
    let nodes = model.queues.subtree(root);
    for &node in &nodes {
        if model.queues.children(node).is_empty() {
            continue;
        }
        progress.visit().await;
        line_up(model, node, all);
    }
    if !all[root.index()].line.is_empty() {
        all[root.index()].standing = Some(Standing {
            place: 1,
            is_firm: true,
            ..Standing::default()
        });
        number(model, root, 1, all);
    }
}

fn line_up(model: &Model, parent: NodeId, all: &mut [Values]) {
    let of = |node: &NodeId| &all[node.index()];
    let mut waiting = model.queues.children(parent).to_vec();
    waiting.retain(|node| of(node).pending.is_positive() && !model.slot(*node).is_stopped);
    let priority_first = of(&parent).priority_first;
    let compare = |a: &NodeId, b: &NodeId| before_pending(of(a), of(b), priority_first).0;
    let bulk =
        |node: &NodeId| -> i128 { of(node).pending.iter().map(|each| i128::from(each.1)).sum() };
    let line = sorted(&waiting, |a, b| compare(a, b).then(bulk(b).cmp(&bulk(a))));

    let is_firm = is_firm(&line.iter().map(of).collect::<Vec<_>>(), priority_first);
    let mut standings = Vec::new();
    for equals in line.chunk_by(|a, b| compare(a, b).is_eq()) {
        let covers = |a: &NodeId, b: &NodeId| covers(&of(a).pending, &of(b).pending);
        // Where two cannot be compared, the sort can stop short anywhere among them all.
        let is_chain = equals.windows(2).all(|pair| covers(&pair[0], &pair[1]));
        for tied in equals.chunk_by(|a, b| !is_chain || covers(b, a)) {
            let standing = Standing {
                place: standings.len() as u32 + 1,
                is_tied: tied.len() > 1,
                is_firm,
                ..Standing::default()
            };
            standings.extend(tied.iter().map(|_| standing));
        }
    }
    for (node, standing) in line.iter().zip(standings) {
        all[node.index()].standing = Some(standing);
    }
    all[parent.index()].line = line;
}

/// Gives out turns from `turn` on, and returns the next.
fn number(model: &Model, node: NodeId, turn: u32, all: &mut [Values]) -> u32 {
    let line = all[node.index()].line.clone();
    let next = match model.queues.children(node) {
        [] => turn + 1,
        _ => (line.into_iter()).fold(turn, |turn, child| number(model, child, turn, all)),
    };
    if let Some(standing) = &mut all[node.index()].standing {
        (standing.turn, standing.leaves) = (turn, next - turn);
    }
    next
}

fn before_pending(a: &Values, b: &Values, priority_first: bool) -> (Ordering, Reason) {
    let mut tests = [
        (a.ratio.total_cmp(&b.ratio), Reason::Ratio),
        (b.priority.cmp(&a.priority), Reason::Priority),
    ];
    tests.rotate_left(priority_first.into());
    (tests.into_iter().find(|test| test.0.is_ne())).unwrap_or((Ordering::Equal, Reason::Pending))
}

/// What decides between two waiting siblings.
pub fn reason(a: &Values, b: &Values, priority_first: bool) -> Reason {
    let place = |values: &Values| values.standing.map(|standing| standing.place);
    match place(a) == place(b) {
        true => Reason::Chance,
        false => before_pending(a, b, priority_first).1,
    }
}

fn covers(larger: &Amounts, smaller: &Amounts) -> bool {
    smaller.less(larger).iter().all(|each| each.1 <= 0)
}

/// The sort moves the queues but not their fair maxes, so from its second comparison on it may
/// measure a queue against a sibling's. This asks whether that could never change a comparison.
fn is_firm(line: &[&Values], priority_first: bool) -> bool {
    if line.len() < 3 {
        return true;
    }
    let used = (line.iter()).fold(Amounts::default(), |all, next| all.plus(&next.allocated));
    // For each type in use, the fair maxes that give the highest and the lowest ratios.
    let mut extremes: Vec<(&str, Option<i64>)> = Vec::new();
    for (kind, _) in used.iter() {
        let all = line.iter().map(|values| values.fair_max.get(kind));
        let positive = all.clone().filter(|&of| of > Some(0));
        let odd = [None, Some(0)].map(|odd| all.clone().find(|&of| of == odd));
        let found = [positive.clone().min(), positive.max(), odd[0], odd[1]];
        extremes.extend(found.into_iter().flatten().map(|of| (kind, of)));
    }
    let bounds = |values: &Values| {
        let (mut low, mut high) = (0.0_f64, 0.0_f64);
        for (kind, used) in values.allocated.iter() {
            let fair = extremes.iter().filter(|each| each.0 == kind);
            let ratios = fair.map(|each| values.guaranteed.get(kind).or(each.1));
            let ratios = ratios.map(|of| of.map_or(0.0, |of| ratio(used, of)));
            low = low.max(ratios.clone().fold(f64::INFINITY, f64::min));
            high = ratios.fold(high, f64::max);
        }
        (low, high)
    };
    line.windows(2).all(|pair| {
        let (a, b) = (bounds(pair[0]), bounds(pair[1]));
        priority_first && pair[0].priority != pair[1].priority
            || a.1 < b.0
            || a.0 == a.1 && b.0 == b.1
    })
}
