//! Is fair share even why my job waits?

use super::paragraphs;
use crate::answer::Part;
use crate::prose::{Prose, Span, Tone, percent};
use crate::settings::Field;
use crate::slurm::explained::Explained;
use crate::slurm::listing::Job;
use crate::slurm::words::amount;
use crate::{NodeId, Settings, prose};

const FAIRSHARE: &str = "FAIRSHARE";

pub fn answer(tree: &Explained, user: Option<NodeId>, inputs: &Settings) -> Vec<Part> {
    let jobs = &tree.cluster.listing.jobs;
    let is_theirs = |job: &&Job| {
        user.is_some_and(|user| {
            let (row, account) = (
                &tree.cluster[user],
                tree.cluster[user].parent.unwrap_or(user),
            );
            job.user.as_ref() == Some(&row.name)
                && job
                    .account
                    .as_ref()
                    .is_none_or(|name| *name == tree.cluster[account].name)
        })
    };
    let chosen = inputs
        .get("job")
        .and_then(|id| jobs.iter().find(|job| &*job.id == id));
    let lowest = || jobs.iter().min_by(|a, b| total(a).total_cmp(&total(b)));
    let Some(job) = chosen
        .or_else(|| jobs.iter().find(is_theirs))
        .or_else(lowest)
    else {
        let text = prose!(
            "Perhaps not. FairShare is one part of a job’s priority, beside its age, size, partition and QOS. Paste the output of {} together with this tree to see them side by side.",
            Span::code("sprio -l")
        );
        return paragraphs([Some(text), Some(other_reasons())]);
    };
    let mut parts = Vec::new();
    if jobs.len() > 1 {
        parts.push(Part::Fields(vec![Field::typed(
            "job",
            "Job",
            job.id.to_string(),
        )]));
    }
    let unknown_id = inputs
        .get("job")
        .filter(|_| chosen.is_none())
        .map(|id| prose!("The paste has no job {}.", id));
    let is_other = user.filter(|_| chosen.is_none() && !is_theirs(&job));
    let unknown_id = unknown_id.or(is_other.map(|user| {
        prose!(
            "The paste has no job of {}, so this is the last in line.",
            tree.name_in_account(user)
        )
    }));
    if job.normalized {
        let text = prose!(
            "These are the factors before their weights, so they cannot be set beside each other. Paste {}, without {}.",
            Span::code("sprio -l"),
            Span::code("-n")
        );
        parts.extend(paragraphs([unknown_id, Some(text)]));
        return parts;
    }
    let rivals = jobs
        .iter()
        .filter(|other| other.partition == job.partition && total(other) > total(job));
    let first = rivals.max_by(|a, b| total(a).total_cmp(&total(b)));
    let points = |job: &Job, factor| {
        Span::new(
            signed(factor_of(job, factor)),
            if factor == FAIRSHARE {
                Tone::Result
            } else {
                Tone::Plain
            },
        )
    };
    let row = |heading: Prose, cell: &dyn Fn(&Job) -> Prose| {
        [heading]
            .into_iter()
            .chain([Some(job), first].into_iter().flatten().map(cell))
            .collect()
    };
    let mut table = vec![row("Points from".into(), &|job| prose!("job {}", &*job.id))];
    table.extend(
        job.factors
            .iter()
            .map(|&(factor, _)| row(factor.into(), &|job| prose!("{}", points(job, factor)))),
    );
    table.push(row("Priority".into(), &|job| signed(total(job)).into()));
    parts.extend(paragraphs([
        unknown_id,
        Some(verdict(job, first, jobs.len())),
    ]));
    parts.extend([Part::Table(table), Part::Paragraph(other_reasons())]);
    parts
}

fn verdict(job: &Job, first: Option<&Job>, count: usize) -> Prose {
    let owner = job
        .user
        .as_deref()
        .map(|user| prose!(" of {}", Span::new(user, Tone::Name)));
    if !job.factors.iter().any(|factor| factor.0 == FAIRSHARE) {
        return prose!(
            "The paste has no FAIRSHARE column for job {}{}. By default sprio leaves out the factors that have no weight, and then FairShare plays no part.",
            &*job.id,
            owner
        );
    }
    let own = factor_of(job, FAIRSHARE);
    let part = (total(job) >= own && total(job) > 0.0)
        .then(|| prose!(", which is {}", percent(own / total(job))));
    let share = prose!(
        "Job {}{} has a priority of {}. FairShare gives it {} points{}.",
        &*job.id,
        owner,
        signed(total(job)),
        Span::new(amount(own), Tone::Result),
        part
    );
    let Some(first) = first else {
        return share.then(match count {
            1 => "Whether that holds it back depends on the other waiting jobs, which the paste does not show.",
            _ => "No job in the paste is ahead of it in its partition, so priority is not why it waits behind them.",
        });
    };
    let lead = |factor| factor_of(first, factor) - factor_of(job, factor);
    let widest = job
        .factors
        .iter()
        .map(|factor| factor.0)
        .max_by(|a, b| lead(a).total_cmp(&lead(b)))
        .unwrap_or(FAIRSHARE);
    let behind = total(first) - total(job);
    let because = match widest {
        FAIRSHARE if lead(FAIRSHARE) >= behind => {
            "So yes: with the same FairShare it would not be behind.".into()
        }
        FAIRSHARE => prose!(
            "So mostly yes: the widest gap is in FairShare, at {} points.",
            amount(lead(FAIRSHARE))
        ),
        _ => prose!(
            "So not mainly: the widest gap is in {}, at {} points, and FairShare accounts for {}.",
            widest,
            amount(lead(widest)),
            if lead(FAIRSHARE) > 0.0 {
                amount(lead(FAIRSHARE))
            } else {
                "none".into()
            }
        ),
    };
    share
        .then(prose!(
            "It is {} points behind job {}, the first in line.",
            amount(behind),
            &*first.id
        ))
        .then(because)
}

fn other_reasons() -> Prose {
    prose!(
        "A job can also wait for a limit, a dependency or free nodes, whatever its priority. {} gives Slurm’s reason.",
        Span::code("squeue --me -o '%i %r'")
    )
}

/// The points that a factor adds. A nice value takes some away.
fn factor_of(job: &Job, heading: &str) -> f64 {
    let points = job
        .factors
        .iter()
        .find(|factor| factor.0 == heading)
        .map_or(0.0, |factor| factor.1);
    if heading == "NICE" {
        0.0 - points
    } else {
        points
    }
}

fn total(job: &Job) -> f64 {
    job.priority.unwrap_or_else(|| {
        job.factors
            .iter()
            .map(|factor| factor_of(job, factor.0))
            .sum()
    })
}

fn signed(points: f64) -> String {
    format!(
        "{}{}",
        if points < 0.0 { "−" } else { "" },
        amount(points.abs())
    )
}
