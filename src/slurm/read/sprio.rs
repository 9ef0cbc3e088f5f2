//! The jobs that `sprio` lists.

use super::blocks::Line;
use super::header::MOST_COLUMNS;
use super::refusals;
use super::section::name;
use crate::slurm::listing::Job;
use crate::slurm::progress::Progress;
use crate::{Finding, limits};

/// The headings of the parts of a priority.
pub const FACTORS: [&str; 9] = [
    "SITE",
    "AGE",
    "ASSOC",
    "FAIRSHARE",
    "JOBSIZE",
    "PARTITION",
    "QOS",
    "NICE",
    "TRES",
];

/// `sprio` cuts a longer list of TRES, whose sum is then unknown.
const TRES_WIDTH: usize = 20;

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', '|'])
        .filter(|word| !word.is_empty())
        .take(MOST_COLUMNS)
}

pub fn is_header(line: &str) -> bool {
    let is_measure = |word: &str| matches!(word, "PRIORITY" | "FAIRSHARE");
    line.contains("JOBID")
        && words(line).any(is_measure)
        && words(line).all(|word| word.bytes().all(|byte| byte.is_ascii_uppercase()))
}

/// Adds the jobs under a header, which is the first line.
pub async fn read(
    lines: &[Line<'_>],
    jobs: &mut Vec<Job>,
    progress: &Progress<'_>,
) -> Result<(), Finding> {
    let Some((header, lines)) = lines.split_first() else {
        return Ok(());
    };
    let headings: Vec<_> = words(header.text).collect();
    for line in lines {
        progress.step(4).await;
        let cells: Vec<_> = words(line.text).collect();
        let numbers = cells.iter().filter(|cell| number(cell).is_some()).count();
        if numbers * 2 < cells.len().min(4) || cells.first().is_none_or(|first| *first == "Weights")
        {
            continue;
        }
        jobs.push(
            job(&headings, &cells)
                .ok_or_else(|| refusals::unreadable_row(line.number, line.text))?,
        );
        limits::check_nodes(jobs.len())?;
    }
    Ok(())
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn job(headings: &[&str], cells: &[&str]) -> Option<Job> {
    let mut job = Job::default();
    let mut fractions = Vec::new();
    let lacks_tres = headings.contains(&"TRES") && !cells.iter().any(|cell| cell.contains('='));
    let mut blanks = headings
        .len()
        .checked_sub(cells.len() + usize::from(lacks_tres))?;
    let mut cells = cells.iter().copied().peekable();
    for (place, &heading) in headings.iter().enumerate() {
        let is_number = cells.peek().is_none_or(|cell| number(cell).is_some());
        if heading == "TRES" && lacks_tres {
            continue;
        } else if blanks > 0 && is_number && matches!(heading, "ACCOUNT" | "QOSNAME" | "CLUSTER") {
            blanks -= 1;
            continue;
        }
        let cell = cells.next()?;
        // The heading stands for the partition's name, and further right for its factor.
        let names_partition = !is_number || headings[place + 1..].contains(&"PARTITION");
        let value = match heading {
            "JOBID" => {
                job.id = cell.into();
                continue;
            }
            "USER" => {
                job.user = name(cell);
                continue;
            }
            "ACCOUNT" => {
                job.account = name(cell);
                continue;
            }
            "PARTITION" if names_partition => {
                job.partition = name(cell);
                continue;
            }
            "PRIORITY" => {
                job.priority = Some(number(cell)?);
                continue;
            }
            "TRES" if cell.len() == TRES_WIDTH => continue,
            "TRES" => cell
                .split(',')
                .map(|part| number(part.split_once('=')?.1))
                .sum(),
            _ => number(cell),
        };
        if let Some(&factor) = FACTORS.iter().find(|factor| **factor == heading) {
            let list = if cell.contains('.') {
                &mut fractions
            } else {
                &mut job.factors
            };
            list.push((factor, value?));
        }
    }
    // `-o` can ask for both kinds, of which points say more.
    if !fractions.is_empty()
        && job
            .factors
            .iter()
            .all(|factor| matches!(factor.0, "SITE" | "NICE"))
    {
        job.factors.append(&mut fractions);
        job.normalized = true;
    }
    Some(job)
}
