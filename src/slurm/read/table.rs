//! Reads a table by the surest means that it allows.

use super::align::{self, Table};
use super::blocks::{Block, Line};
use super::columns::{Column, Set};
use super::command::{self, Tool};
use super::section::{Section, is_cut};
use super::{Reading, delimited, fixed, guess, numbers, refusals, words};
use crate::slurm::progress::Progress;
use crate::{Finding, Settings, lazy};

pub fn is_sshare_row(line: &str) -> bool {
    let reals = line
        .split([' ', '\t', '|'])
        .filter(|word| numbers::has_six_decimals(word));
    reals.count() > 1 && words::looks_like_row(line)
}

/// Whether lines without a header are surely rows, and not talk or another program's output.
pub fn is_evident(block: &Block) -> bool {
    let is_announced = block.command.tool != Tool::Other;
    block.header.is_some()
        || (block.lines.iter()).any(|line| {
            is_sshare_row(line.text) || is_announced && words::looks_like_row(line.text)
        })
}

pub async fn read(
    block: &Block<'_>,
    settings: &Settings,
    progress: &Progress<'_>,
) -> Result<Section, Finding> {
    let delimiter = match &block.header {
        Some(header) => header.delimiter,
        None => guess::delimiter(&block.lines),
    };
    let columns = match (
        &block.header,
        settings.get("columns"),
        &block.command.columns,
    ) {
        (Some(header), ..) => as_meant(&header.columns, &block.lines),
        (_, Some(list), _) => (command::columns(list)
            .filter(|columns| Set::of(columns).makes_table()))
        .ok_or_else(|| refusals::bad_columns_setting(list))?,
        (.., Some(columns)) if Set::of(columns).makes_table() => columns.clone(),
        _ => {
            type Guesser =
                for<'a> fn(&'a [Line], Option<u8>, &'a Progress) -> Reading<'a, Vec<Column>>;
            let guess = lazy!(more, Guesser, |lines, delimiter, progress| Box::pin(
                guess::columns(lines, delimiter, progress)
            ))?;
            guess(&block.lines, delimiter, progress).await?
        }
    };
    let mut section = match delimiter {
        Some(delimiter) => match delimited::read(&block.lines, &columns, delimiter, progress).await
        {
            // Tabs may be there to line words up, and not one to a cell.
            Err(refusal) if delimiter == b'\t' => {
                let named: Vec<_> = columns
                    .iter()
                    .copied()
                    .filter(|&each| each != Column::Other)
                    .collect();
                spaced(block, &named, progress).await.map_err(|other| {
                    if other.is_about_download() {
                        other
                    } else {
                        refusal
                    }
                })?
            }
            read => read?,
        },
        None => spaced(block, &columns, progress).await?,
    };
    let has_run = |line: &Line| line.text.trim_ascii().contains("   ");
    section.aligned = delimiter.is_none() && block.lines.iter().rev().take(8).any(has_run);
    section.shows_partitions = columns.contains(&Column::Partition);
    let has_cut_names = (section.rows.iter())
        .any(|row| is_cut(&row.account) || row.user.as_deref().is_some_and(is_cut));
    section.typed =
        !(is_printed(block, &columns) || section.cut || block.command.cut || has_cut_names);
    if section.typed
        && section.rows.last().is_some_and(|row| {
            row.user.is_none() && matches!(&*row.account, "Total" | "TOTAL" | "Sum")
        })
    {
        section.rows.pop();
        section.clues.pop();
    }
    Ok(section)
}

/// `sacctmgr` calls shares Fairshare, and so do people. Such a column has no fractions.
fn as_meant(columns: &[Column], lines: &[Line]) -> Vec<Column> {
    let is_shares = |column: &Column| {
        if *column == Column::FairShare {
            Column::RawShares
        } else {
            *column
        }
    };
    let renamed: Vec<_> = columns.iter().map(is_shares).collect();
    let has_fraction = |line: &Line| {
        let mut words = line.text.split([' ', '\t', '|', ',', ';', '"']);
        words.any(|word| word.starts_with("0.") || numbers::has_six_decimals(word))
    };
    let is_factor = columns.contains(&Column::RawShares)
        || Set::of(&renamed).has_derived()
        || lines.iter().any(has_fraction);
    if is_factor { columns.to_vec() } else { renamed }
}

async fn spaced(
    block: &Block<'_>,
    columns: &[Column],
    progress: &Progress<'_>,
) -> Result<Section, Finding> {
    lazy!(pastes, Spacer, |block, columns, progress| Box::pin(ruled(
        block, columns, progress
    )))?(block, columns, progress)
    .await
}

type Spacer = for<'a> fn(&'a Block, &'a [Column], &'a Progress) -> Reading<'a, Section>;

/// Reads words by the rule above them, if there is one that fits.
async fn ruled(
    block: &Block<'_>,
    columns: &[Column],
    progress: &Progress<'_>,
) -> Result<Section, Finding> {
    let lines = &block.lines[..];
    if let Some(rule) = block.rule
        && let Some(section) = fixed::read(lines, columns, rule, progress).await
    {
        return Ok(section);
    }
    let align = lazy!(more, Spacer, |block, columns, progress| Box::pin(aligned(
        block, columns, progress
    )))?;
    align(block, columns, progress).await
}

/// Reads words that no rule places in their columns.
async fn aligned(
    block: &Block<'_>,
    columns: &[Column],
    progress: &Progress<'_>,
) -> Result<Section, Finding> {
    let lines = &block.lines[..];
    let header = block.header.as_ref().map_or("", |header| header.text);
    let (words, ends_in_gap) = words::split(lines, header.contains(['.', '…']), progress).await?;
    let may_flow = is_printed(block, columns) || lines.len() == 1;
    let table = Table {
        lines,
        words: &words,
        header,
        may_flow,
    };
    let mut section = align::read(&table, columns, progress).await?.0;
    section.cut |= ends_in_gap;
    Ok(section)
}

/// Whether the table bears marks of Slurm's own programs.
fn is_printed(block: &Block, columns: &[Column]) -> bool {
    let set = Set::of(columns);
    let is_slurms = |rule: &str| {
        !rule.contains('|')
            && rule.split_ascii_whitespace().any(|run| run.len() == 20)
            && rule.contains("- -")
    };
    let from_sacctmgr = block.command.tool == Tool::Sacctmgr
        || set.has(Column::Cluster) && !set.has(Column::RawUsage);
    let flowed_rule = block.lines.first().map(|line| line.text);
    set.has_derived() || from_sacctmgr || block.rule.or(flowed_rule).is_some_and(is_slurms)
}
