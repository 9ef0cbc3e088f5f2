//! The two commonest complaints: a job that does not start, and a user who cannot fill a queue.

use crate::answer::{Action, Part};
use crate::config::cluster;
use crate::prose::{Prose, Span, counted};
use crate::settings::Field;
use crate::yarn_capacity::columns::Measure;
use crate::yarn_capacity::evaluation::Evaluation;
use crate::yarn_capacity::keys;
use crate::yarn_capacity::load::faults::fix;
use crate::yarn_capacity::resources::{Amounts, Calculator};
use crate::yarn_capacity::words::{linked, on_label, percentage, trimmed};
use crate::{NodeId, Settings, prose};

/// The input that gives an ApplicationMaster's memory.
const MASTER: &str = "am_memory";
/// MapReduce asks for this by default, and Spark in cluster mode for a little less.
const USUAL_MASTER: i64 = 1536;

/// What keeps every job out, if anything does.
fn barrier(now: &Evaluation, node: NodeId) -> Option<Prose> {
    let (name, label) = (now.name(node), &now.site.partition);
    Some(match () {
        () if now[node].is_stopped => prose!(
            "{} is {}, so new jobs are rejected before they get that far.",
            name,
            linked(node, Measure::State, "stopped")
        ),
        () if !now[node].may_use(label) => prose!(
            "{} may not use the label {}, so jobs that ask for it are rejected.",
            name,
            Span::code(label)
        ),
        () if now.size().is_zero() => {
            "This partition has no nodes, so nothing can start on it.".into()
        }
        () if now.figures(node).max.is_zero() => prose!(
            "The ceiling of {}{} is {}, so jobs wait there for ever.",
            name,
            on_label(label),
            linked(node, Measure::Max, "zero")
        ),
        () if now.limits(node)?.applications <= 0 => prose!(
            "{} takes {}, so every job is rejected.",
            name,
            linked(node, Measure::Applications, "0 jobs")
        ),
        () => return None,
    })
}

pub fn accepted(now: &Evaluation, node: NodeId, inputs: &Settings) -> Vec<Part> {
    let (Some(limits), None) = (now.limits(node), barrier(now, node)) else {
        return barrier(now, node)
            .map(Part::Paragraph)
            .into_iter()
            .collect();
    };
    let field = Field {
        key: MASTER,
        label: "Memory of one ApplicationMaster, in MB",
        default: USUAL_MASTER.to_string(),
        choices: Vec::new(),
    };
    let typed = inputs
        .get(MASTER)
        .map(|typed| cluster::yarn(&format!("memory={typed},vcores=1")).map(|size| size[0].1));
    let Ok(memory @ 1..) = typed.unwrap_or(Ok(USUAL_MASTER)) else {
        return vec![
            Part::Paragraph("Give that memory as a number above 0, such as 2048.".into()),
            Part::Fields(vec![field]),
        ];
    };
    let master = now
        .rules
        .calculator
        .up(&Amounts(vec![memory, 1]), &now.site.step);
    // The first one always starts.
    let fitting = |limit: &Amounts| {
        let counted = if now.rules.calculator == Calculator::Default {
            1
        } else {
            2
        };
        (0..counted)
            .map(|at| limit.of(at) / master.of(at).max(1))
            .min()
            .unwrap_or(0)
            .max(1)
    };
    let (in_queue, for_user) = (fitting(&limits.masters), fitting(&limits.user_masters));
    let name = now.name(node);
    let mut causes = vec![
        (
            in_queue,
            prose!("The queue’s AM limit, {}", now.told(node, Measure::Masters)),
        ),
        (
            for_user,
            prose!(
                "One user’s AM limit, {}",
                now.told(node, Measure::UserMasters)
            ),
        ),
    ];
    let strictest = now
        .tree
        .ancestry(node)
        .min_by_key(|&above| now[above].parallel)
        .filter(|&above| now[above].parallel < i32::MAX);
    causes.extend(strictest.map(|above| {
        (
            now[above].parallel.max(0).into(),
            prose!("{} of {}", Span::code(keys::PARALLEL), now.name(above)),
        )
    }));
    let each_user = now
        .index
        .global
        .get("user.max-parallel-apps")
        .and_then(|stated| stated.value.trim().parse::<u32>().ok());
    causes.extend(each_user.map(|most| {
        (
            most.into(),
            prose!("{}", Span::code("user.max-parallel-apps")),
        )
    }));

    let parallel = strictest.map_or(i64::MAX, |above| now[above].parallel.max(0).into());
    let (all, one) = (
        in_queue.min(parallel),
        causes.iter().map(|cause| cause.0).min().unwrap_or(0),
    );
    let opening = match one < all {
        true => prose!(
            "One user can run only {} at once in {}, and all users together {}.",
            counted(one, "job"),
            name,
            all.to_string()
        ),
        false => prose!("{} runs only {} at once.", name, counted(all, "job")),
    };
    let mut parts = vec![
        Part::Paragraph(opening.then("Any more wait in ACCEPTED, even while the cluster is idle.")),
        Part::Paragraph(prose!(
            "Each job starts with a coordinator, its ApplicationMaster, here of {}. Together they may hold only {} of the queue, so that room is left for the work itself.",
            now.enforced(&master),
            percentage(now.share(node).map_or(0.0, |share| share.masters))
        )),
        Part::Table(
            [vec!["What holds jobs back".into(), "Jobs at once".into()]]
                .into_iter()
                .chain(
                    causes
                        .into_iter()
                        .map(|(most, cause)| vec![cause, most.to_string().into()]),
                )
                .collect(),
        ),
    ];
    if limits.masters_base != now.figures(node).min {
        let busy = now.rules.calculator.times_up(
            &now.figures(node).min,
            now.share(node).map_or(0.0, |share| share.masters),
            &now.site.step,
        );
        parts.push(Part::Paragraph(prose!(
            "When other queues are busy, the queue’s AM limit falls as low as {}, or {}.",
            now.enforced(&busy),
            counted(fitting(&busy), "job")
        )));
    }
    if !now.rules.calculator.fits(&master, &now.figures(node).max) {
        parts[0] = Part::Paragraph(prose!(
            "One ApplicationMaster is larger than the ceiling of {}, {}, so no job can start.",
            name,
            now.told(node, Measure::Max)
        ));
    }
    parts.push(Part::Paragraph("If fewer jobs than that are running, the job is waiting for free room: the queue, one above it or the cluster is full.".into()));
    let actions: Vec<Action> = [
        more_masters(now, node),
        (for_user < in_queue)
            .then(|| more_for_one(now, node))
            .flatten(),
    ]
    .into_iter()
    .flatten()
    .collect();
    parts.extend((!actions.is_empty()).then_some(Part::Actions(actions)));
    parts.push(Part::Fields(vec![field]));
    parts
}

fn more_masters(now: &Evaluation, node: NodeId) -> Option<Action> {
    let masters = f64::from(now.share(node)?.masters);
    let raised = trimmed((masters * 2.0).clamp(0.1, 0.5), 3);
    let key = keys::labelled(&now.site.partition, keys::AM_PERCENT);
    (masters < 0.5 && !now.model.is_created(node)).then(|| {
        fix(
            &format!("Raise {} to {raised}", keys::AM_PERCENT),
            Some(node),
            &key,
            &raised,
        )
    })
}

/// The least user factor that reaches the ceiling.
fn more_for_one(now: &Evaluation, node: NodeId) -> Option<Action> {
    let figures = now.figures(node);
    let enforced = if now.rules.calculator == Calculator::Default {
        1
    } else {
        usize::MAX
    };
    let ratios = figures
        .max
        .pairs(&figures.min)
        .take(enforced)
        .filter(|pair| pair.1 > 0);
    let needed = ratios
        .map(|(max, min)| max as f64 / min as f64)
        .fold(0.0, f64::max);
    let factor = trimmed((needed * 10.0 - 0.001).ceil() / 10.0, 1);
    (now.is_user_held_back(node) && needed > 0.0 && !now.model.is_created(node)).then(|| {
        fix(
            &format!("Raise {} to {factor}", keys::USER_FACTOR),
            Some(node),
            keys::USER_FACTOR,
            &factor,
        )
    })
}

pub fn one_user(now: &Evaluation, node: NodeId) -> Vec<Part> {
    if let Some(barrier) = barrier(now, node) {
        return vec![Part::Paragraph(barrier)];
    }
    let queue = &now[node];
    let mut opening = now.users(node);
    if now.is_user_held_back(node) {
        opening = opening
            .then(prose!(
                "The queue could grow to {}, but only if several users are in it.",
                linked(node, Measure::Max, now.enforced(&now.figures(node).max))
            ))
            .then("The user factor says how many times the guarantee one user may hold.")
            .then(now.source(node, keys::USER_FACTOR, "1"));
    }
    let sharing = match queue.user_percent {
        100.0.. => prose!(
            "{} is 100, so whoever comes first is not held back to make room for others.",
            Span::code(keys::USER_PERCENT)
        ),
        percent => prose!(
            "When several users compete, each gets an equal part of the queue, but is never held below {}% of it ({}).",
            percent.to_string(),
            Span::code(keys::USER_PERCENT)
        ),
    };
    let weighted = queue
        .user_weights
        .iter()
        .rev()
        .take(3)
        .map(|(weight, stated)| {
            prose!("{} {}", keys::user_of(stated.suffix()), weight.to_string())
        });
    let weights = (!queue.user_weights.is_empty()).then(|| {
        prose!(
            "Some users’ limits are multiplied by a weight: {}.",
            Prose::list(weighted, queue.user_weights.len())
        )
    });
    let mut parts = vec![
        Part::Paragraph(opening),
        Part::Paragraph(sharing.then(weights)),
    ];
    parts.extend(more_for_one(now, node).map(|action| Part::Actions(vec![action])));
    parts
}
