//! The commonest complaint: a job that does not start.

use std::rc::Rc;

use super::causes::{self, Cause, Limit};
use super::one_user::more_for_one;
use crate::answer::{Action, Part};
use crate::config::Progress;
use crate::config::cluster;
use crate::prose::{Prose, Span, counted, grouped};
use crate::settings::Field;
use crate::yarn_capacity::columns::Measure;
use crate::yarn_capacity::evaluation::{Evaluation, Indexed};
use crate::yarn_capacity::keys;
use crate::yarn_capacity::load::faults::fix;
use crate::yarn_capacity::resources::Amounts;
use crate::yarn_capacity::site::Site;
use crate::yarn_capacity::words::{megabytes, percentage, trimmed};
use crate::{NodeId, Settings, prose};

/// The input that gives an ApplicationMaster's memory.
const MASTER: &str = "am_memory";
/// MapReduce asks for this by default, and Spark in cluster mode for a little less.
const USUAL_MASTER: i64 = 1536;

pub async fn accepted(
    now: &Evaluation,
    node: NodeId,
    inputs: &Settings,
    progress: &Progress<'_>,
) -> Vec<Part> {
    let Some(there) = on_default_label(now, node, progress).await else {
        return on_partition(now, node, inputs);
    };
    let label = &there.site.partition;
    let mut parts = on_partition(&there, node, inputs);
    // The table shows another partition, so no number may lead to it.
    let unlink = |prose: &mut Prose| *prose = prose.unlinked();
    for part in &mut parts {
        match part {
            Part::Paragraph(prose) => unlink(prose),
            Part::Table(rows) => rows.iter_mut().flatten().for_each(unlink),
            _ => {}
        }
    }
    if let Some(Part::Paragraph(first)) = parts.first_mut() {
        let is_sample = there.site.known_size(label).is_none();
        *first = prose!(
            "Jobs in {} go to the partition {} unless they ask for another, so its limits count.",
            now.name(node),
            Span::code(label)
        )
        .then(&*first)
        .then(is_sample.then_some("That partition’s size is a sample until you give it."));
    }
    parts
}

/// The config on the partition where the queue's jobs go, if the one without a label is on show.
async fn on_default_label(
    now: &Evaluation,
    node: NodeId,
    progress: &Progress<'_>,
) -> Option<Evaluation> {
    let label = now[node].default_label.as_deref()?;
    if label.is_empty() || !now.site.partition.is_empty() {
        return None;
    }
    let site = Site {
        partition: label.into(),
        ..Site::clone(&now.site)
    };
    let indexed = Indexed::of(now);
    indexed.evaluate(Rc::new(site), progress).await.ok()
}

fn on_partition(now: &Evaluation, node: NodeId, inputs: &Settings) -> Vec<Part> {
    let barrier = now.barrier(node);
    let (Some(limits), None) = (now.limits(node), &barrier) else {
        return barrier.map(Part::Paragraph).into_iter().collect();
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
        .up(&Amounts([memory, 1].into()), &now.site.step);
    let size = match master.memory() == memory {
        true => now.enforced(&master),
        false => format!(
            "{} ({} rounded up to a multiple of the smallest container)",
            now.enforced(&master),
            megabytes(memory)
        ),
    };
    if !now.rules.calculator.fits(&master, &now.figures(node).max) {
        let refusal = prose!(
            "One ApplicationMaster is larger than the ceiling of {}, {}, so no job can start. It needs {}.",
            now.name(node),
            now.told(node, Measure::Max),
            size
        );
        return vec![Part::Paragraph(refusal), Part::Fields(vec![field])];
    }
    let causes = causes::all(now, node, limits, &master);
    let least = |counts: &dyn Fn(&Cause) -> bool| {
        let tightest = causes.iter().find(|cause| counts(cause));
        tightest.map_or(i64::MAX, |cause| cause.jobs)
    };
    let (one, all) = (least(&|_| true), least(&|cause| !cause.is_per_user));
    let binds = |cause: &Cause| cause.jobs == if cause.is_per_user { one } else { all };
    let binding = |limit, is_per_user| {
        let is_it = |cause: &&Cause| cause.limit == limit && cause.is_per_user == is_per_user;
        causes.iter().filter(is_it).any(binds)
    };
    let [of_one, of_all] =
        [true, false].map(|is_per_user| binding(Limit::Applications, is_per_user));
    // A user who can reach the queue’s number is rejected there too.
    let rejects = [of_one || (of_all && one == all), of_all];
    let fraction = now.share(node).map_or(0.0, |share| share.masters);
    let purpose = (fraction < 1.0).then(|| prose!(
        "Together they may hold only {} of the queue, so that room is left for the work itself.",
        percentage(fraction)
    ));
    let shown = causes
        .iter()
        .filter(|cause| binds(cause) || cause.limit == Limit::Masters);
    let rows = shown.map(|cause| match binds(cause) {
        true => vec![cause.name.clone(), grouped(cause.jobs.max(0) as u64).into()],
        false => vec![cause.name.clone(), "not reached".into()],
    });
    let headings = vec!["What holds jobs back".into(), "Jobs at once".into()];
    let mut parts = vec![
        Part::Paragraph(opening(now.name(node), [one, all], rejects)),
        Part::Paragraph(
            prose!(
                "Each job starts with a coordinator, its ApplicationMaster, here of {}.",
                size
            )
            .then(purpose),
        ),
        Part::Table([headings].into_iter().chain(rows).collect()),
    ];
    let busy = now
        .rules
        .calculator
        .times_up(&now.figures(node).min, fraction, &now.site.step);
    let when_busy = causes::fitting(now, &master, &busy).max(1);
    if when_busy < all {
        parts.push(Part::Paragraph(prose!(
            "When other queues are busy, the queue’s AM limit falls as low as {}, or {}.",
            now.enforced(&busy),
            counted(when_busy, "job")
        )));
    }
    parts.push(Part::Paragraph("If fewer jobs than that are running, the job is waiting for free room: the queue, one above it or the cluster is full.".into()));
    // A fix is offered only if no limit that it leaves alone is as tight.
    let helps_all = all < least(&|cause| cause.limit != Limit::Masters && !cause.is_per_user);
    let helps_one = one < least(&|cause| cause.limit != Limit::Masters);
    let needs_factor = one < least(&|cause| cause.limit == Limit::Parallel || !cause.is_per_user);
    let actions: Vec<Action> = [
        more_masters(now, node).filter(|_| helps_all || helps_one),
        more_for_one(now, node).filter(|_| needs_factor),
    ]
    .into_iter()
    .flatten()
    .collect();
    parts.extend((!actions.is_empty()).then_some(Part::Actions(actions)));
    parts.push(Part::Fields(vec![field]));
    parts
}

/// Each pair is for one user, then for all: how many jobs run, and whether the next is rejected.
fn opening(name: Span, [one, all]: [i64; 2], rejects: [bool; 2]) -> Prose {
    let count = match one < all {
        true => prose!(
            "One user can run only {} at once in {}, and all users together {}.",
            counted(one, "job"),
            name,
            grouped(all as u64)
        ),
        false => prose!("{} runs only {} at once.", name, counted(all, "job")),
    };
    count.then(match rejects {
        [false, false] => "Any more wait in ACCEPTED, even while the cluster is idle.",
        [true, true] => "Any more are rejected, and do not wait.",
        [true, false] => {
            "A user’s next job is rejected. Past the queue’s number, jobs wait in ACCEPTED."
        }
        [false, true] => {
            "A user’s next job waits in ACCEPTED, and is rejected once the queue holds that many."
        }
    })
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
