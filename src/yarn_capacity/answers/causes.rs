//! Each limit on how many jobs run at once in a leaf.

use crate::prose::{Prose, Span};
use crate::yarn_capacity::columns::Measure;
use crate::yarn_capacity::divide::limits::Limits;
use crate::yarn_capacity::evaluation::Evaluation;
use crate::yarn_capacity::keys;
use crate::yarn_capacity::resources::{Amounts, Calculator};
use crate::{NodeId, prose};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Masters,
    /// A job past this one is rejected. Past any other it waits.
    Applications,
    Parallel,
    Room,
}

pub struct Cause {
    pub limit: Limit,
    pub is_per_user: bool,
    pub jobs: i64,
    pub name: Prose,
}

/// How many of `master` fit in `room`.
pub fn fitting(now: &Evaluation, master: &Amounts, room: &Amounts) -> i64 {
    let each = |at| room.of(at) / master.of(at).max(1);
    match now.rules.calculator {
        Calculator::Default => each(0),
        Calculator::Dominant => each(0).min(each(1)),
    }
}

/// How many of `master` start under a user limit. A user is stopped only once past it, as the
/// calculator compares them, so the last one does not fit.
fn until_past(now: &Evaluation, master: &Amounts, limit: &Amounts) -> i64 {
    let (mut within, mut past) = (0, i64::MAX);
    while past - within > 1 {
        let count = within + (past - within) / 2;
        let held = Amounts(
            master
                .0
                .iter()
                .map(|each| each.saturating_mul(count))
                .collect(),
        );
        match now
            .rules
            .calculator
            .compare(&now.total, &held, limit)
            .is_gt()
        {
            true => past = count,
            false => within = count,
        }
    }
    past
}

/// The tightest comes first.
pub fn all(now: &Evaluation, node: NodeId, limits: &Limits, master: &Amounts) -> Vec<Cause> {
    let fitting = |room: &Amounts| fitting(now, master, room);
    let told = |what: &str, measure| prose!("{}, {}", what, now.told(node, measure));
    let mut causes: Vec<Cause> = Vec::new();
    let mut add = |limit, is_per_user, jobs: i64, name| {
        let place = causes.partition_point(|cause| cause.jobs <= jobs);
        causes.insert(
            place,
            Cause {
                limit,
                is_per_user,
                jobs,
                name,
            },
        );
    };
    // Under an AM limit, the first one always starts.
    let name = told("The queue’s AM limit", Measure::Masters);
    add(Limit::Masters, false, fitting(&limits.masters).max(1), name);
    let name = told("One user’s AM limit", Measure::UserMasters);
    add(
        Limit::Masters,
        true,
        fitting(&limits.user_masters).max(1),
        name,
    );
    let own = now.job_limits(node);
    if let Some(limits) = own {
        let name = prose!(
            "The queue’s limit on jobs, {}",
            Span::code(keys::APPLICATIONS)
        );
        add(Limit::Applications, false, limits.applications.into(), name);
        let name = "One user’s limit on jobs".into();
        add(
            Limit::Applications,
            true,
            limits.applications_per_user.into(),
            name,
        );
    }
    if own.is_none_or(|own| now.rules.applications < own.applications) {
        let name = prose!(
            "The cluster’s limit on jobs, {}",
            Span::code(keys::APPLICATIONS)
        );
        add(
            Limit::Applications,
            false,
            now.rules.applications.into(),
            name,
        );
    }
    if let Some(above) = now.least_parallel(node) {
        let name = prose!("{} of {}", Span::code(keys::PARALLEL), now.name(above));
        add(Limit::Parallel, false, now[above].parallel.into(), name);
    }
    let stated = now.index.global.get("user.max-parallel-apps");
    if let Some(most) = stated.and_then(|stated| stated.value.trim().parse::<u32>().ok()) {
        let name = prose!("{}", Span::code("user.max-parallel-apps"));
        add(Limit::Parallel, true, most.into(), name);
    }
    let room = |above: &NodeId| fitting(&now.figures(*above).max);
    let lowest = now.tree.ancestry(node).min_by_key(room).unwrap_or(node);
    let name = prose!(
        "The ceiling of {}, {}",
        now.name(lowest),
        now.told(lowest, Measure::Max)
    );
    add(Limit::Room, false, room(&lowest), name);
    let name = told("The user limit", Measure::User);
    add(
        Limit::Room,
        true,
        until_past(now, master, &limits.user),
        name,
    );
    causes
}
