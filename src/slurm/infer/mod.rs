//! Recovers what printing lost: fractions of usage, the order of tied accounts, and the rows that
//! a paste leaves out.
//!
//! Only inputs are inferred. They then go through the same algorithm as any others.

pub(super) mod census;
mod evidence;
mod factors;
pub(super) mod formula;
pub(super) mod gaps;
pub(super) mod others;
mod ranks;
mod shape;
mod ties;
mod usage;

use std::cell::OnceCell;
use std::rc::Rc;

pub(super) use census::Census;
pub(super) use factors::Fitted;
pub(super) use formula::{Certainty, halvings};
pub(super) use shape::UNNAMED;

use super::association::Placing;
use super::cluster::Cluster;
use super::deferred::{self, deferred};
use super::listing::Listing;
use super::method::{Choices, Formula, Method};
use super::progress::Progress;
use crate::cell::Known;
use crate::pace::Pace;
use crate::tree::Tree;
use crate::{Finding, prose};

/// A listing made into a cluster, with how that was done.
#[derive(Debug)]
pub(super) struct Origin {
    /// Before any edit.
    pub cluster: Rc<Cluster>,
    pub choices: Choices,
    /// What produced the listing's numbers, as far as can be told.
    pub printed_by: Method,
    pub formula_known: Known,
    pub dampening_known: Known,
    /// Whether every association is listed, even if not with all its numbers.
    pub complete: bool,
    pub census: Census,
    /// By node id, whether its printed FairShare was used to infer something.
    pub used: Vec<bool>,
    /// The peers as Fair Tree sorted them on the way here, which is nearly how they end up.
    pub order: Option<Tree>,
    pub findings: Vec<Finding>,
    /// By node id, each user's FairShare, kept by the first edit to compare with.
    pub results: OnceCell<Vec<Option<f64>>>,
}

pub(super) async fn infer(
    listing: Rc<Listing>,
    choices: Choices,
    pace: &dyn Pace,
) -> Result<Origin, Finding> {
    let mut findings = Vec::new();
    // The text has all been read, so this stays at the end of the way.
    let (progress, size) = (&Progress::new(pace, 0), listing.rows.len());
    progress.step(size).await;
    let mut cluster = shape::build(listing, &mut findings)?;
    progress.step(size).await;
    let (fair_tree, mut certainty) = formula::pick_fair_tree(&cluster, choices);

    let unlisted = others::unlisted_shares(&cluster, fair_tree);
    progress.step(size).await;
    let listed = cluster.users().count() as u32;

    if let Some(count) = choices.user_count.filter(|_| fair_tree) {
        check_user_count(&cluster, count, listed)?;
    }
    let complete = match choices.user_count.filter(|_| fair_tree) {
        Some(count) if count > listed => false,
        Some(_) => census::has_all_shares(&cluster, &unlisted),
        None => census::is_whole(&cluster, &unlisted, listed, fair_tree)?,
    };
    let idle = choices.idle || cluster.listing.typed;
    let whole = complete && has_all_inputs(&cluster, idle);
    let will_rank = choices
        .formula
        .is_none_or(|chosen| chosen == Formula::FairTree);
    if !(whole && fair_tree && will_rank) {
        deferred::fetch()?;
    }
    let census = match fair_tree && !complete {
        true => (deferred().partial.take_census)(&cluster, &unlisted),
        false => Census::Silent,
    };
    cluster.whole = whole;
    cluster.user_count = if complete {
        Some(listed)
    } else {
        choices.user_count.or(census.count())
    };
    if !complete {
        (deferred().partial.add_others)(&mut cluster, &unlisted);
    }
    progress.step(size).await;

    let mut usage = usage::Usage::new(&cluster, fair_tree, idle, progress).await;
    usage.choose(&mut cluster, None, progress).await;
    let mut order = None;
    let used_rows = if fair_tree {
        let used;
        (used, order) = ranks::settle(&mut cluster, &mut usage, will_rank, progress).await;
        if certainty.formula == Known::Unknown && census::shows_ranks(&cluster) {
            certainty.formula = Known::Inferred;
        }
        used
    } else {
        drop(usage);
        let fitted = (deferred().classic.pick)(cluster, choices, &mut certainty, progress).await;
        cluster = fitted.cluster;
        fitted.used
    };
    progress.step(size).await;

    let printed_by = cluster.method;
    let mut used = vec![false; cluster.associations.count()];
    used_rows.iter().for_each(|node| used[node.index()] = true);
    cluster.switch_to(Method {
        formula: choices.formula.unwrap_or(printed_by.formula),
        dampening: choices.dampening.unwrap_or(printed_by.dampening),
    });
    Ok(Origin {
        cluster: Rc::new(cluster),
        choices,
        printed_by,
        formula_known: choices.formula.map_or(certainty.formula, |_| Known::Given),
        dampening_known: choices
            .dampening
            .map_or(certainty.dampening, |_| Known::Given),
        complete,
        census,
        used,
        order,
        findings,
        results: OnceCell::new(),
    })
}

fn check_user_count(cluster: &Cluster, count: u32, listed: u32) -> Result<(), Finding> {
    let but = match census::misfit(cluster, count) {
        _ if count < listed => prose!("the paste alone has {}", listed),
        Some(user) => prose!(
            "no rank among that many gives the FairShare of {}",
            &*cluster[user].name
        ),
        None => return Ok(()),
    };
    let message = prose!("The number of users is set to {}, but {}.", count, but);
    Err(Finding::error("bad-setting", message).with_hint(
        "Count one for each user in each account and partition, at the time of the paste.",
    ))
}

fn has_all_inputs(cluster: &Cluster, idle: bool) -> bool {
    cluster.tree.rows()[1..].iter().all(|&node| {
        let has_usage = idle || cluster.row(node).is_some_and(|row| row.usage.is_some());
        has_usage && cluster[node].shares.is_some()
    })
}

impl Cluster {
    /// Has another method run on this cluster. What was read from the paste holds for its own
    /// method alone.
    pub(super) fn switch_to(&mut self, method: Method) {
        if self.method.formula != method.formula {
            self.change_where(
                |row| row.placing != Placing::Computed,
                |row| row.placing = Placing::Computed,
            );
            if method.is_fair_tree() && !self.whole {
                self.user_count = None;
            }
        }
        self.method = method;
    }
}
