//! Tells the columns of a table that has no header.
//!
//! Each layout that suits the kinds of value is tried on the first rows, and priced by how unusual
//! it is, how well the rows fit it, and how far its numbers keep Slurm's identities.

use super::align::{self, Table};
use super::blocks::Line;
use super::columns::Column::{self, *};
use super::columns::{Set, Shape};
use super::delimited::{self, DELIMITERS};
use super::identities::agreement;
use super::layouts::{
    MARGIN, assign, signature_of_cells, signatures_of_words, stock_layouts, unusualness,
};
use super::refusals;
use super::words::{self, Class, Word};
use crate::Finding;
use crate::slurm::listing::Row;
use crate::slurm::progress::Progress;

const SAMPLE_LINES: usize = 40;
const SAMPLE_WORDS: usize = 300;
const MOST_OFFERED: usize = 6;

/// The delimiter that most of the first lines with numbers have, outside TRES lists.
pub fn delimiter(lines: &[Line]) -> Option<u8> {
    let mut cells = Vec::new();
    let sample = lines.iter().take(SAMPLE_LINES);
    let spaced = sample
        .clone()
        .filter(|line| line.text.contains(' ') && words::looks_like_row(line.text))
        .count();
    DELIMITERS.into_iter().find(|&delimiter| {
        let split = sample.clone().filter(|line| {
            delimited::split(line.text, delimiter, &mut cells);
            let is_number = |cell: &&str| super::numbers::is_numeric(delimited::bare(cell));
            cells.len() > 1 && cells.iter().any(is_number)
        });
        split.count() > if delimiter == b'|' { 0 } else { spaced / 2 }
    })
}

struct Candidate {
    layout: Vec<Column>,
    rows: Vec<Row>,
    price: i64,
}

pub async fn columns(
    lines: &[Line<'_>],
    delimiter: Option<u8>,
    progress: &Progress<'_>,
) -> Result<Vec<Column>, Finding> {
    let is_row = |line: &Line| match delimiter {
        Some(delimiter) => line.text.as_bytes().contains(&delimiter),
        None => words::looks_like_row(line.text),
    };
    let first = lines
        .iter()
        .position(is_row)
        .ok_or_else(refusals::no_rows)?;
    let line = lines[first].number;
    let lines = &lines[first.saturating_sub(1)..lines.len().min(first + SAMPLE_LINES)];
    let mut words = words::split(lines, true, progress).await?.0;
    let signatures = match delimiter {
        Some(delimiter) => vec![signature_of_cells(lines, delimiter)],
        None => {
            trim_sample(&mut words, lines.len() >= SAMPLE_LINES);
            signatures_of_words(&words)
        }
    };
    let mut layouts = stock_layouts();
    let stock = layouts.len();
    for signature in &signatures {
        assign(signature, &mut Vec::new(), &mut layouts);
    }
    let mut best: Vec<Candidate> = Vec::new();
    for (place, layout) in layouts.into_iter().enumerate() {
        let table = Table {
            lines,
            words: &words,
            header: "",
            may_flow: Set::of(&layout).has_derived(),
        };
        let prior = if place < stock {
            0
        } else {
            unusualness(&layout)
        };
        // Nothing beats a stock layout that fits, unless its numbers say otherwise.
        if prior > MARGIN + 1
            && best
                .first()
                .is_some_and(|best| best.price <= 0 && agreement(&best.rows).1 == 0)
        {
            continue;
        }
        let fit = match delimiter {
            Some(delimiter) => {
                fit_cells(lines, &layout, delimiter, signatures[0].len(), progress).await
            }
            None => (align::read(&table, &layout, progress).await.ok())
                .map(|(section, price)| (section.rows, price)),
        };
        let is_used = |row: &Row| row.usage.is_some() || !layout.contains(&RawUsage);
        if let Some((rows, price)) = fit.filter(|fit| fit.0.iter().any(is_used)) {
            let (kept, broken) = agreement(&rows);
            let price = prior + i64::from(price) + 3 * broken - 3 * kept;
            admit(
                &mut best,
                Candidate {
                    layout,
                    rows,
                    price,
                },
            );
        }
    }
    let mut layouts: Vec<_> = best.into_iter().map(|each| each.layout).collect();
    match layouts.len() {
        0 => Err(refusals::unknown_columns(line)),
        1 => Ok(layouts.remove(0)),
        _ => Err(refusals::ambiguous_columns(line, &layouts)),
    }
}

/// Keeps the cheapest few layouts that read differently, cheapest first.
fn admit(best: &mut Vec<Candidate>, new: Candidate) {
    if !best
        .iter()
        .any(|old| old.price <= new.price && old.rows == new.rows)
    {
        best.retain(|old| old.rows != new.rows);
        best.insert(best.partition_point(|old| old.price <= new.price), new);
        let dearest = best[0].price + MARGIN;
        best.retain(|each| each.price < dearest);
        best.truncate(MOST_OFFERED);
    }
}

/// Ends the sample where a row starts, so that a row cut in two does not count against a layout.
fn trim_sample(words: &mut Vec<Word>, is_cut: bool) {
    if is_cut || words.len() > SAMPLE_WORDS {
        words.truncate(SAMPLE_WORDS);
        let by_lines = words.iter().rev().take(30).any(|word| word.starts_line);
        let starts_row = |pair: &[Word]| {
            pair[0].class != Class::Name
                && pair[1].class == Class::Name
                && (pair[1].starts_line || !by_lines)
        };
        if let Some(last) = words.windows(2).rposition(starts_row) {
            words.truncate(last + 1);
        }
    }
}

async fn fit_cells(
    lines: &[Line<'_>],
    layout: &[Column],
    delimiter: u8,
    width: usize,
    progress: &Progress<'_>,
) -> Option<(Vec<Row>, u32)> {
    // `-p` ends each line with a delimiter, and people cut the TRES columns off.
    let needed = layout.iter().rposition(|&column| column != Tres)? + 1;
    if !(needed..=layout.len() + 1).contains(&width) {
        return None;
    }
    let rows = delimited::read(lines, layout, delimiter, progress)
        .await
        .ok()?
        .rows;
    let set = Set::of(layout);
    let price = |rated| {
        rows.iter()
            .map(|row| Shape::of(row).oddity(set, rated).unwrap_or(12))
            .sum::<u32>()
    };
    let unread = |line: &&Line| {
        let mut cells = Vec::new();
        delimited::split(line.text, delimiter, &mut cells);
        let is_lost = |(cell, column): (&&str, &Column)| {
            *column == Tres && super::numbers::is_numeric(cell) || *column == Id && cell.is_empty()
        };
        cells.iter().zip(layout).any(is_lost)
    };
    let price = price(false).min(price(true)) + 12 * lines.iter().filter(unread).count() as u32;
    Some((rows, price))
}
