//! Aligns a stream of words with a table's columns.
//!
//! Blank cells leave no trace among words. So each way of cutting the stream into rows, and of
//! spreading a row's words over the columns, is priced by how unusual Slurm would find it, and the
//! cheapest wins.

mod rows;

use super::blocks::Line;
use super::columns::{Column, Set, Shape};
use super::header;
use super::section::Section;
use super::words::{self, Class, Word};
use crate::Finding;
use crate::slurm::progress::Progress;

/// The most columns that words are spread over.
const WIDEST: usize = 16;
/// A row that is odder than this is no row.
const ODDEST: u32 = 9;
/// The price of each word that is left over and looks like data.
const LEFT_OVER: u32 = 50;

pub struct Table<'a> {
    pub lines: &'a [Line<'a>],
    pub words: &'a [Word<'a>],
    /// The header's line, where people may have lined values up under it.
    pub header: &'a str,
    /// Whether a row may span lines, or share one.
    pub may_flow: bool,
}

/// One way to read the whole table.
#[derive(Clone, Copy)]
struct Reading<'a> {
    table: &'a Table<'a>,
    columns: &'a [Column],
    set: Set,
    /// Whether columns of no interest follow, and take the rest of each line.
    has_tail: bool,
    /// Where the heading RawUsage starts.
    usage_at: Option<usize>,
    flowing: bool,
    accounts_rated: bool,
}

/// The cheapest way to reach a word: by a row that fills some columns, or by skipping.
#[derive(Clone, Copy)]
struct Step {
    price: u32,
    from: u32,
    /// A bit for each column that took a word.
    taken: u16,
}

/// The rows, and the price of reading them so.
pub async fn read(
    table: &Table<'_>,
    columns: &[Column],
    progress: &Progress<'_>,
) -> Result<(Section, u32), Finding> {
    let mut columns: Vec<_> =
        (columns.iter().copied().filter(|&each| each != Column::Tres)).collect();
    let has_tail = columns.last() == Some(&Column::Other);
    while columns.pop_if(|last| *last == Column::Other).is_some() {}
    columns.truncate(WIDEST);
    let set = Set::of(&columns);
    let mut headings = table.header.split_ascii_whitespace();
    let usage = headings.find(|word| Column::headed(word) == Some(Column::RawUsage));
    let lined_up = table.header.contains("  ") && !set.has_derived();
    let mut reading = Reading {
        table,
        columns: &columns,
        set,
        has_tail,
        usage_at: (usage.filter(|_| lined_up)).map(|word| header::offset(table.header, word)),
        flowing: false,
        accounts_rated: false,
    };
    let mut best = (reading, reading.cheapest(progress).await);
    let price = |steps: &[Step]| steps[table.words.len()].price;
    for (flowing, accounts_rated) in [(false, true), (true, false), (true, true)] {
        let applies =
            (table.may_flow || !flowing) && (set.has(Column::FairShare) || !accounts_rated);
        if applies && price(&best.1) > 0 {
            (reading.flowing, reading.accounts_rated) = (flowing, accounts_rated);
            let steps = reading.cheapest(progress).await;
            if price(&steps) < price(&best.1) {
                best = (reading, steps);
            }
        }
    }
    Ok((best.0.section(&best.1, progress).await?, price(&best.1)))
}

impl Reading<'_> {
    async fn cheapest(&self, progress: &Progress<'_>) -> Vec<Step> {
        let words = self.table.words;
        let unreached = Step {
            price: u32::MAX,
            from: 0,
            taken: 0,
        };
        let mut steps = vec![unreached; words.len() + 1];
        steps[0].price = 0;
        let (mut line_end, mut numbers_left) = (0, 0);
        for (start, word) in words.iter().enumerate() {
            if word.starts_line {
                line_end = self.line_end(start);
                numbers_left = (words[start..line_end].iter())
                    .filter(|word| word.class != Class::Name)
                    .count();
            }
            let so_far = steps[start].price;
            if so_far != u32::MAX {
                progress.step(2).await;
                let mut offer = |end: usize, taken: u16, price: u32| {
                    let price = so_far.saturating_add(price).min(u32::MAX - 1);
                    if price < steps[end].price {
                        steps[end] = Step {
                            price,
                            from: start as u32,
                            taken,
                        };
                    }
                };
                let left = (line_end - start) as u32;
                let skip = match self.is_prose(word, numbers_left, left as usize) {
                    true => 3 * u32::from(self.flowing) + 5 * numbers_left as u32,
                    false => left.saturating_mul(LEFT_OVER),
                };
                let price = u32::from(!word.starts_line);
                self.spread(
                    Partial {
                        start,
                        next: start,
                        price,
                        ..Partial::default()
                    },
                    &mut offer,
                );
                offer(line_end, 0, skip);
            }
            numbers_left -= usize::from(word.class != Class::Name);
        }
        steps
    }

    /// The first word of the next line.
    fn line_end(&self, word: usize) -> usize {
        let rest = self.table.words[word + 1..].iter();
        word + 1 + rest.take_while(|word| !word.starts_line).count()
    }

    /// Whether the `count` words from `first` to the end of its line can be passed over.
    fn is_prose(&self, first: &Word, numbers: usize, count: usize) -> bool {
        match first.starts_line {
            true => numbers == 0 || count > 2 * numbers + 2,
            false => self.flowing && numbers == 0 && count > 2,
        }
    }

    /// Offers each row that completes `row`.
    fn spread(&self, row: Partial, offer: &mut dyn FnMut(usize, u16, u32)) {
        let words = self.table.words;
        let Some(&column) = self.columns.get(row.column) else {
            return self.finish(row, offer);
        };
        let blank = Partial {
            column: row.column + 1,
            ..row
        };
        if let Some(word) = words.get(row.next)
            && let Some(oddity) = self.oddity(word, column)
        {
            let breaks = word.starts_line && row.next > row.start;
            let mut filled = Partial {
                next: row.next + 1,
                taken: row.taken | 1 << row.column,
                price: row.price + oddity,
                breaks: row.breaks + u32::from(breaks),
                ..blank
            };
            let shape = &mut filled.shape;
            shape.filled = shape.filled.with(column);
            match column {
                Column::Account => shape.maybe_root = word.text.eq_ignore_ascii_case("root"),
                Column::RawShares => shape.shares_parent = word.class == Class::Parent,
                Column::RawUsage => shape.idle = word.text == "0",
                _ => {}
            }
            let may_take = !(breaks && !self.flowing || word.after_gap && row.next > row.start);
            if may_take && filled.price <= ODDEST {
                self.spread(filled, offer);
            }
        }
        let always_filled = [
            Column::Account,
            Column::Cluster,
            Column::Id,
            Column::NormShares,
            Column::EffectvUsage,
        ];
        if !always_filled.contains(&column) {
            self.spread(blank, offer);
        }
    }

    fn oddity(&self, word: &Word, column: Column) -> Option<u32> {
        let is_under_usage = column == Column::RawShares
            && !self.flowing
            && self
                .usage_at
                .is_some_and(|at| words::indent(word, self.table.lines) as usize >= at);
        Some(word.class.oddity(column)? + 3 * u32::from(is_under_usage))
    }

    fn finish(&self, mut row: Partial, offer: &mut dyn FnMut(usize, u16, u32)) {
        if row.next == row.start {
            return;
        }
        row.shape.maybe_root |= !self.set.has(Column::Account);
        let filled = row.shape.filled;
        let is_root = row.shape.maybe_root && !filled.has(Column::User);
        let Some(end) = self.tail_end(row.next) else {
            return;
        };
        let ends_line = (self.table.words.get(end)).is_none_or(|word| word.starts_line);
        if (is_root || filled.with(Column::Account).makes_table())
            && (ends_line || self.flowing)
            && let Some(oddity) = row.shape.oddity(self.set, self.accounts_rated)
        {
            offer(end, row.taken, row.price + row.breaks + oddity);
        }
    }

    /// Where a row ends, with the columns of no interest that start at `next`.
    fn tail_end(&self, next: usize) -> Option<usize> {
        let rest = &self.table.words[next..];
        match () {
            () if !self.has_tail => Some(next),
            () if rest.first().is_some_and(|word| word.class == Class::Real) => None,
            // Old releases of `sshare -l` end in two counts of CPU minutes.
            () if self.flowing => Some(
                next + rest
                    .iter()
                    .take(2)
                    .take_while(|word| word.class == Class::Whole)
                    .count(),
            ),
            () => Some(self.line_end(next - 1)),
        }
    }
}

/// A row whose first columns have been dealt with.
#[derive(Clone, Copy, Default)]
struct Partial {
    start: usize,
    next: usize,
    column: usize,
    taken: u16,
    shape: Shape,
    price: u32,
    breaks: u32,
}
