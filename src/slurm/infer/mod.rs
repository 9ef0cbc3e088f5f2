//! Recovers what printing lost: fractions of usage, the order of tied accounts, and the rows that
//! a paste leaves out.
//!
//! Only inputs are inferred. They then go through the same algorithm as any others.

mod census;
mod evidence;
mod factors;
mod formula;
mod gaps;
mod others;
mod shape;
mod ties;
mod usage;

use std::cell::OnceCell;
use std::rc::Rc;

pub(super) use census::Census;
pub(super) use formula::halvings;
pub(super) use shape::UNNAMED;

use super::cluster::{Cluster, Placing};
use super::fair_tree;
use super::listing::Listing;
use super::method::{Choices, Formula, Method};
use crate::cell::Known;
use crate::pace::Pace;
use crate::{Finding, NodeId, prose};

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
    pub findings: Vec<Finding>,
    /// By node id, each user's FairShare, once an edit has been compared with it.
    pub results: OnceCell<Vec<Option<f64>>>,
}

pub(super) async fn infer(
    listing: Rc<Listing>,
    choices: Choices,
    pace: &dyn Pace,
) -> Result<Origin, Finding> {
    let mut findings = Vec::new();
    let mut cluster = shape::build(listing, &mut findings)?;
    let told = formula::is_fair_tree(&cluster);
    let fair_tree = told.unwrap_or(
        choices
            .formula
            .map_or(formula::looks_like_fair_tree(&cluster), |formula| {
                formula == Formula::FairTree
            }),
    );
    pace.reached(1, 1).await;

    let unlisted = others::unlisted_shares(&cluster, fair_tree);
    let listed = cluster.users().count() as u32;

    if let Some(count) = choices.user_count.filter(|_| fair_tree) {
        check_user_count(&cluster, count, listed)?;
    }
    let complete = match choices.user_count.filter(|_| fair_tree) {
        Some(count) if count > listed => false,
        Some(_) => census::has_all_shares(&cluster, &unlisted),
        None => census::is_whole(&cluster, &unlisted, fair_tree),
    };
    let census = match fair_tree && !complete {
        true => census::take(&cluster, &unlisted),
        false => Census::Silent,
    };
    let idle = choices.idle || cluster.listing.typed;
    cluster.whole = complete && has_all_inputs(&cluster, idle);
    cluster.user_count = if complete {
        Some(listed)
    } else {
        choices.user_count.or(census.count())
    };
    if !complete {
        others::add_rows(&mut cluster, &unlisted);
    }
    pace.reached(1, 1).await;

    let mut usage = usage::Usage::new(&cluster, fair_tree, idle);
    pace.reached(1, 1).await;
    usage.choose(&mut cluster, None);
    pace.reached(1, 1).await;

    let mut formula_known = if told.is_some() {
        Known::Inferred
    } else {
        Known::Unknown
    };
    let mut dampening_known = Known::Unknown;
    if !fair_tree {
        let dampening = formula::dampening(&cluster);
        cluster.method.dampening = if dampening.width() == 0.0 {
            dampening_known = Known::Inferred;
            dampening.least as u32
        } else {
            choices.dampening.unwrap_or(dampening.least as u32)
        };
        cluster.printed_dampening = cluster.method.dampening;
        let told_apart = tell_classic_apart(&cluster);
        cluster.method.formula = match (told_apart, choices.formula) {
            (Some(formula), _) => formula,
            (None, Some(Formula::DepthOblivious)) => Formula::DepthOblivious,
            (None, _) => Formula::Classic,
        };
        if told_apart.is_none() {
            formula_known = Known::Unknown;
        }
    }
    let printed_by = cluster.method;
    let method = Method {
        formula: choices.formula.unwrap_or(printed_by.formula),
        dampening: choices.dampening.unwrap_or(printed_by.dampening),
    };
    let used_rows = match fair_tree {
        true => settle_ranks(&mut cluster, &mut usage, method.is_fair_tree(), pace).await,
        false => factors::fit(&mut cluster),
    };
    if told.is_none() && fair_tree && census::shows_ranks(&cluster) {
        formula_known = Known::Inferred;
    }
    let mut used = vec![false; cluster.associations.len()];
    used_rows.iter().for_each(|node| used[node.index()] = true);
    cluster.switch_to(method);
    Ok(Origin {
        cluster: Rc::new(cluster),
        choices,
        printed_by,
        formula_known: choices.formula.map_or(formula_known, |_| Known::Given),
        dampening_known: choices.dampening.map_or(dampening_known, |_| Known::Given),
        complete,
        census,
        used,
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

/// Classic or depth-oblivious, if one of them gives more of the printed values.
fn tell_classic_apart(cluster: &Cluster) -> Option<Formula> {
    if formula::rules_out_classic(cluster) {
        return Some(Formula::DepthOblivious);
    }
    let [classic, oblivious] = [Formula::Classic, Formula::DepthOblivious].map(|formula| {
        let mut trial = cluster.clone();
        trial.method.formula = formula;
        factors::fit(&mut trial);
        let read = trial
            .associations
            .iter()
            .filter(|row| row.placing == Placing::Read)
            .count();
        factors::matches(&trial) as isize - read as isize
    });
    // In a part, a row or two may miss through what is unseen, whichever formula is right.
    let margin = if cluster.whole { 1 } else { 3 };
    (classic.abs_diff(oblivious) >= margin).then_some(if classic > oblivious {
        Formula::Classic
    } else {
        Formula::DepthOblivious
    })
}

/// Brings in the printed FairShare where the other columns do not give it, and returns the users
/// for whom it was needed. `will_rank` is whether Fair Tree is also what will be shown.
async fn settle_ranks(
    cluster: &mut Cluster,
    usage: &mut usage::Usage,
    will_rank: bool,
    pace: &dyn Pace,
) -> Vec<NodeId> {
    let has_fairshare = |cluster: &Cluster, user| cluster.row(user).and_then(|row| row.fairshare);
    if cluster
        .users()
        .all(|user| has_fairshare(cluster, user).is_none())
    {
        if !cluster.whole {
            cluster.leave_unplaced();
        }
        return Vec::new();
    }
    let unsettled = fair_tree::run(cluster);
    let is_off = |&user: &NodeId| {
        let printed = cluster
            .user_count
            .and_then(|count| fair_tree::printed_rank(cluster, user, count));
        has_fairshare(cluster, user).is_some() && unsettled.rank(cluster, user) != printed
    };
    let off: Vec<_> = cluster.users().filter(is_off).collect();
    pace.reached(1, 1).await;
    if cluster.whole && off.is_empty() {
        return off;
    }
    let mut ties = ties::Ties::new(cluster, &unsettled);
    usage.choose(cluster, Some(&mut ties));
    pace.reached(1, 1).await;
    match cluster.user_count {
        _ if cluster.whole => off,
        Some(count) if will_rank => {
            let settled = fair_tree::run(cluster);
            let reordered = |&user: &NodeId| settled.of(user).place != unsettled.of(user).place;
            let mut used: Vec<_> = cluster.users().filter(reordered).collect();
            used.extend(gaps::add_rows(cluster, &settled, count));
            used
        }
        _ => Vec::new(),
    }
}

impl Cluster {
    /// Has another method run on this cluster. What was read from the paste holds for its own
    /// method alone.
    pub(super) fn switch_to(&mut self, method: Method) {
        if self.method.formula != method.formula {
            (self.associations.iter_mut()).for_each(|row| row.placing = Placing::Computed);
            if method.is_fair_tree() && !self.whole {
                self.user_count = None;
            }
        }
        self.method = method;
    }

    fn leave_unplaced(&mut self) {
        let users = self.associations.iter_mut().filter(|row| row.is_user());
        users.for_each(|user| user.placing = Placing::Read);
    }
}
