//! Turns pasted text into a [`Listing`].
//!
//! `blocks` splits a paste by command, and each block's reader gives a `Section` of rows.
//! `hierarchy` links a section's rows, and `merge` joins the sections.

mod align;
mod blocks;
mod cells;
mod columns;
mod command;
mod delimited;
mod dump;
mod fit;
mod fixed;
mod guess;
mod header;
mod hierarchy;
mod identities;
mod layouts;
mod merge;
mod numbers;
mod order;
mod records;
mod reduced;
mod refusals;
mod scan;
mod scontrol;
mod section;
mod sprio;
mod table;
mod tolerance;
mod words;

use std::rc::Rc;

use self::blocks::{Kind, Line, Rare};
use self::section::Section;
use super::listing::{Job, Listing, Row};
use super::progress::Progress;
use super::write::MARKER;
use crate::pace::{Pace, Work};
use crate::{Finding, Settings, lazy, limits};

type Reading<'a, T> = Work<'a, Result<T, Finding>>;

/// A quick look at the start of the text, to tell Slurm's from other schedulers' XML and YAML.
pub fn recognises(text: &str) -> bool {
    const MARKS: &str =
        "sshare sacctmgr rawshares rawusage effectv levelfs shares_normalized sharesraw fairshare=";
    let head = &text[..text.floor_char_boundary(4096)];
    let lower = head.to_ascii_lowercase();
    // A queue may be called `opsshared`.
    let starts_word = |mark: &str| {
        let is_inside = |at: usize| at > 0 && lower.as_bytes()[at - 1].is_ascii_alphabetic();
        lower.find(mark).is_some_and(|at| !is_inside(at))
    };
    let is_table = |line| {
        let line = blocks::unquoted(line).0;
        header::Header::find(line, &mut std::iter::empty()).is_some() || table::is_sshare_row(line)
    };
    !head
        .trim_start_matches(['\u{feff}', ' ', '\r', '\n'])
        .starts_with('<')
        && (head.starts_with(MARKER)
            || MARKS.split(' ').any(starts_word)
            || head.lines().any(is_table))
}

/// Reads the output of `sshare`, `sacctmgr`, `scontrol` and `sprio`, or a typed table.
///
/// The setting `columns` names the columns of rows without a header, and `cluster` picks one of
/// several.
pub async fn read(text: &str, settings: &Settings, pace: &dyn Pace) -> Result<Listing, Finding> {
    limits::check_bytes(text.len())?;
    let progress = &Progress::new(pace, text.len());
    if text.starts_with(MARKER) {
        type Reduced = for<'a> fn(&'a str, &'a Progress) -> Reading<'a, Listing>;
        let read = lazy!(links, Reduced, |text, progress| Box::pin(reduced::read(
            text, progress
        )))?;
        return read(text, progress).await;
    }
    let tidied = blocks::tidy(text);
    // Of UTF-16 without its mark, dropping the zeros recovers only ASCII.
    if text.bytes().take(2).any(|byte| byte == 0) && tidied.len() > text.len().div_ceil(2) {
        return Err(refusals::no_rows());
    }
    let text = &*tidied;
    let mut jobs = Vec::new();
    let mut sections = match records::find(text) {
        Some((language, markup)) => {
            type Records = for<'a> fn(
                &'a str,
                records::Language,
                &'a str,
                &'a Progress,
            ) -> Reading<'a, Section>;
            let read = lazy!(configs, Records, |text, language, markup, progress| {
                Box::pin(records::read(text, language, markup, progress))
            })?;
            vec![read(text, language, markup, progress).await?]
        }
        None => sections(text, settings, &mut jobs, progress).await?,
    };
    let cluster = choose_cluster(&mut sections, settings)?;
    sections.retain(|section| !section.rows.is_empty());
    if sections.is_empty() {
        return Err(if jobs.is_empty() {
            refusals::no_rows()
        } else {
            refusals::only_jobs()
        });
    }
    for section in &mut sections {
        hierarchy::link(section, progress).await?;
        if section.unordered {
            type Orderer = fn(&mut Vec<Row>) -> Result<(), Finding>;
            lazy!(pastes, Orderer, order::as_printed)?(&mut section.rows)?;
        }
    }
    let all = |is: fn(&Section) -> bool| sections.iter().all(is);
    let (typed, cut) = (all(|section| section.typed), all(|section| section.cut));
    let partitioned = sections.iter().filter(|section| section.shows_partitions);
    let most_partitioned = partitioned.map(|section| section.rows.len()).max();
    let mut rows = match sections.len() {
        1 => sections.remove(0).rows,
        _ => {
            type Merger = for<'a> fn(Vec<Section>, &'a Progress) -> Reading<'a, Vec<Row>>;
            lazy!(pastes, Merger, |sections, progress| Box::pin(merged(
                sections, progress
            )))?(sections, progress)
            .await?
        }
    };
    order::parents_first(&mut rows)?;
    let shows_partitions = most_partitioned == Some(rows.len());
    Ok(Listing {
        rows,
        cluster,
        typed,
        shows_partitions,
        cut,
        jobs,
    })
}

async fn sections(
    text: &str,
    settings: &Settings,
    jobs: &mut Vec<Job>,
    progress: &Progress<'_>,
) -> Result<Vec<Section>, Finding> {
    let mut blocks = blocks::split(text, progress).await?;
    blocks.retain(|block| !block.lines.is_empty());
    let is_evident = |block: &blocks::Block| block.kind != Kind::Table || table::is_evident(block);
    if blocks.iter().any(is_evident) {
        blocks.retain(is_evident);
    }
    let mut sections = Vec::new();
    for block in &blocks {
        let mut section = match block.kind {
            Kind::Table => table::read(block, settings, progress).await?,
            Kind::Rare(kind) => {
                type Rarer = for<'a> fn(
                    Rare,
                    &'a [Line],
                    &'a mut Vec<Job>,
                    &'a Progress,
                ) -> Reading<'a, Option<Section>>;
                let read = lazy!(more, Rarer, |kind, lines, jobs, progress| Box::pin(rare(
                    kind, lines, jobs, progress
                )))?;
                let Some(section) = read(kind, &block.lines, jobs, progress).await? else {
                    continue;
                };
                section
            }
        };
        section.cut |= block.command.cut;
        let cluster: Option<Rc<str>> = block.cluster.map(Rc::from);
        for (row, clue) in section.rows.iter_mut().zip(&mut section.clues) {
            clue.after_gap |= block.command.sieved;
            clue.cluster = clue.cluster.take().or(cluster.clone());
            // Root has no peers, so the share that `sacctmgr` shows for it means nothing.
            row.shares
                .take_if(|_| row.user.is_none() && &*row.account == "root");
        }
        sections.push(section);
    }
    Ok(sections)
}

async fn merged(sections: Vec<Section>, progress: &Progress<'_>) -> Result<Vec<Row>, Finding> {
    let mut rows = merge::merge(sections, progress).await?;
    let accounts = hierarchy::accounts(&rows)?;
    hierarchy::link_users(&mut rows, &accounts);
    Ok(rows)
}

/// Reads a block that is no table. Jobs make no section.
async fn rare(
    kind: Rare,
    lines: &[Line<'_>],
    jobs: &mut Vec<Job>,
    progress: &Progress<'_>,
) -> Result<Option<Section>, Finding> {
    match kind {
        Rare::Dump => dump::read(lines, progress).await.map(Some),
        Rare::Scontrol => scontrol::read(lines, progress).await.map(Some),
        Rare::Jobs => sprio::read(lines, jobs, progress).await.map(|()| None),
    }
}

/// Leaves the rows of only one cluster, and names it.
fn choose_cluster(
    sections: &mut [Section],
    settings: &Settings,
) -> Result<Option<Rc<str>>, Finding> {
    const MOST_OFFERED: usize = 20;
    let named = || {
        (sections.iter().flat_map(|section| &section.clues))
            .filter_map(|clue| clue.cluster.as_ref())
    };
    if let Some(chosen) = named()
        .find(|name| settings.get("cluster") == Some(name))
        .cloned()
    {
        sections
            .iter_mut()
            .for_each(|section| section.keep_cluster(&chosen));
        return Ok(Some(chosen));
    }
    let mut clusters: Vec<&str> = Vec::new();
    for name in named() {
        if clusters.len() < MOST_OFFERED && !clusters.contains(&&**name) {
            clusters.push(name);
        }
    }
    match clusters.len() {
        0 | 1 => Ok(named().next().cloned()),
        _ => Err(refusals::several_clusters(&clusters)),
    }
}
