//! Tells the columns of a table that has no header.
//!
//! Each layout that suits the kinds of value is tried on the first rows, and priced by how unusual
//! it is, how well the rows fit it, and how far its numbers keep Slurm's identities.

use super::align::{self, Table};
use super::blocks::Line;
use super::columns::Column::{self, *};
use super::columns::{DERIVED, Set, Shape};
use super::delimited::{self, DELIMITERS};
use super::progress::Progress;
use super::range::Range;
use super::refusals;
use super::words::{self, Class, Word};
use crate::Finding;
use crate::slurm::listing::Row;

const SAMPLE_LINES: usize = 40;
const SAMPLE_WORDS: usize = 300;
/// Layouts whose prices are closer than this are both possible.
const MARGIN: i64 = 3;
const MOST_LAYOUTS: usize = 1500;
const MOST_OFFERED: usize = 6;

/// What `sshare` prints without `-o`, and what people type. Each also comes with Partition.
const STOCK: [&[Column]; 4] = [
    &[
        Account,
        User,
        RawShares,
        NormShares,
        RawUsage,
        EffectvUsage,
        FairShare,
    ],
    &[
        Account,
        User,
        RawShares,
        NormShares,
        RawUsage,
        NormUsage,
        EffectvUsage,
        FairShare,
        LevelFs,
        Tres,
        Tres,
    ],
    &[
        Account,
        User,
        RawShares,
        NormShares,
        RawUsage,
        NormUsage,
        EffectvUsage,
        FairShare,
        Tres,
        Tres,
    ],
    &[Account, User, RawShares, RawUsage],
];

/// The order in which people tend to ask for columns.
const USUAL_ORDER: [Column; 12] = [
    Cluster,
    Account,
    User,
    Partition,
    RawShares,
    NormShares,
    RawUsage,
    NormUsage,
    EffectvUsage,
    FairShare,
    LevelFs,
    Id,
];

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

fn stock_layouts() -> Vec<Vec<Column>> {
    let mut layouts: Vec<_> = STOCK.iter().map(|layout| layout.to_vec()).collect();
    layouts.extend(
        STOCK[..3]
            .iter()
            .map(|layout| [&layout[..2], &[Partition], &layout[2..]].concat()),
    );
    layouts
}

fn unusualness(layout: &[Column]) -> i64 {
    let places = layout
        .iter()
        .filter_map(|column| USUAL_ORDER.iter().position(|each| each == column));
    let rare = [Cluster, Id]
        .iter()
        .filter(|rare| layout.contains(rare))
        .count()
        + usize::from(!layout.contains(&Account));
    MARGIN + 1 + MARGIN * (rare as i64 + i64::from(!places.is_sorted()))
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

/// The kind of value in each column, or `None` where there is nothing to read.
type Signature = Vec<Option<Class>>;

fn kind(class: Class) -> Class {
    match class {
        Class::Parent => Class::Whole,
        Class::Wordy => Class::Real,
        other => other,
    }
}

fn signature_of_cells(lines: &[Line], delimiter: u8) -> Signature {
    let (mut signature, mut cells) = (Signature::new(), Vec::new());
    for line in lines {
        delimited::split(line.text, delimiter, &mut cells);
        if cells.len() > 1 {
            signature.resize(signature.len().max(cells.len()), None);
            for (slot, cell) in signature.iter_mut().zip(&cells) {
                let cell = delimited::bare(cell);
                if !cell.is_empty() && !cell.contains('=') && *slot != Some(Class::Name) {
                    *slot = Some(kind(Class::of(cell)));
                }
            }
        }
    }
    signature
}

/// The fullest and commonest rows, taking a row to be a line, and then a run of names and numbers.
fn signatures_of_words(words: &[Word]) -> Vec<Signature> {
    let lines = words.chunk_by(|_, next| !next.starts_line);
    let runs = words.chunk_by(|last, next| last.class == Class::Name || next.class != Class::Name);
    let of =
        |words: &[Word]| -> Signature { words.iter().map(|word| Some(kind(word.class))).collect() };
    let mut signatures = Vec::new();
    for rows in [lines.map(of).collect::<Vec<_>>(), runs.map(of).collect()] {
        let is_row = |row: &&Signature| {
            let names = row
                .iter()
                .filter(|class| **class == Some(Class::Name))
                .count();
            matches!(names, 1..=4) && names < row.len() && row.len() <= USUAL_ORDER.len()
        };
        let count = |row: &Signature| rows.iter().filter(|other| *other == row).count();
        let fullest = rows
            .iter()
            .filter(is_row)
            .max_by_key(|row| (row.len(), count(row)));
        let commonest = rows
            .iter()
            .filter(is_row)
            .max_by_key(|row| count(row) * row.len());
        for signature in fullest.into_iter().chain(commonest) {
            if !signatures.contains(signature) {
                signatures.push(signature.clone());
            }
        }
    }
    signatures
}

/// Adds each layout that starts as `layout` and suits the rest of the signature.
fn assign(signature: &[Option<Class>], layout: &mut Vec<Column>, layouts: &mut Vec<Vec<Column>>) {
    let names = signature
        .iter()
        .filter(|class| **class == Some(Class::Name))
        .count();
    let choices: &[Column] = match signature.get(layout.len()) {
        _ if layouts.len() >= MOST_LAYOUTS => return,
        None => return layouts.extend(Set::of(layout).makes_table().then(|| layout.clone())),
        Some(None) => &[Tres],
        Some(Some(Class::Name)) => &[Account, User, Partition, Cluster][..names.clamp(2, 4)],
        Some(Some(Class::Whole)) => &[RawShares, RawUsage, Id],
        Some(Some(_)) => &DERIVED,
    };
    for &column in choices {
        if column == Tres || !layout.contains(&column) {
            layout.push(column);
            assign(signature, layout, layouts);
            layout.pop();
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

/// How many of Slurm's identities the rows keep, and how many they break. Only numbers that are
/// precise enough to tell count.
fn agreement(rows: &[Row]) -> (i64, i64) {
    let (mut kept, mut broken) = (0, 0);
    let mut check = |a: Range, b: Range, always_holds: bool| match a.meets(b, 1e-3) {
        true => kept += i64::from(a.spread() < 0.1 && b.spread() < 0.1),
        false => broken += i64::from(always_holds),
    };
    let of = Range::of;
    for row in rows {
        let ratio = of(row.norm_shares) / of(row.effective_usage);
        if row.level_fs.is_some_and(|level| level.value > 0.0) {
            check(of(row.level_fs), ratio, true);
        } else if row.fairshare.is_some()
            && row.norm_shares.is_some()
            && row.effective_usage.is_some()
        {
            let (least, most) = ((-1.0 / ratio.least).exp2(), (-1.0 / ratio.most).exp2());
            check(of(row.fairshare), Range { least, most }, false);
        }
        let fractions = [row.norm_shares, row.norm_usage];
        for fraction in fractions
            .into_iter()
            .flatten()
            .filter(|real| real.value > 1.0)
        {
            check(of(Some(fraction)), Range::exactly(1.0), true);
        }
    }
    for pair in rows.windows(2) {
        let mut alike =
            |of: fn(&Row) -> Range, always_holds| check(of(&pair[0]), of(&pair[1]), always_holds);
        alike(|row| Range::usage(row) / Range::of(row.norm_usage), true);
        alike(
            |row| Range::usage(row) / Range::of(row.effective_usage),
            false,
        );
        let together = pair[0].account == pair[1].account && !pair[0].account.is_empty();
        if together && pair[0].user.is_some() {
            alike(|row| Range::shares(row) / Range::of(row.norm_shares), true);

            alike(
                |row| Range::of(row.level_fs) * Range::usage(row) / Range::shares(row),
                false,
            );
        } else if together {
            check(
                Range::usage(&pair[0]),
                Range::usage(&pair[1]) / of(pair[1].effective_usage),
                false,
            );
        }
    }
    (kept, broken)
}
