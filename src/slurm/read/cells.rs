//! Makes a row out of the text of its cells.

use std::cell::OnceCell;

use super::blocks::Line;
use super::columns::{Column, Set};
use super::section::{Clue, Names, name};
use super::{delimited, numbers, refusals};
use crate::Finding;
use crate::slurm::listing::{Row, Usage};

/// Reads the cells of one table.
pub struct Cells<'a> {
    lines: &'a [Line<'a>],
    delimiter: Option<u8>,
    /// The table's decimal mark. It is looked for only when a number such as `1,200` needs it.
    mark: OnceCell<Option<char>>,
    names: Names,
}

impl<'a> Cells<'a> {
    pub fn new(lines: &'a [Line<'a>], delimiter: Option<u8>) -> Self {
        Self {
            lines,
            delimiter,
            mark: OnceCell::new(),
            names: Names::default(),
        }
    }

    /// Reads `cells`, which are trimmed and in the order of `columns`.
    pub fn row(
        &mut self,
        line: u32,
        columns: &[Column],
        cells: &[&str],
    ) -> Result<(Row, Clue), Finding> {
        let mut row = Row {
            line,
            account: self.names.get(cell(Column::Account, columns, cells)),
            user: name(cell(Column::User, columns, cells)),
            ..Row::default()
        };
        let mut clue = Clue::default();
        for (&column, &text) in columns.iter().zip(cells) {
            match column {
                _ if text.is_empty() => {}
                Column::Partition => row.partition = name(text),
                Column::Parent => clue.parent = Some(self.names.get(text)),
                Column::Cluster => clue.cluster = name(text),
                Column::Account | Column::User | Column::Id | Column::Tres | Column::Other => {}
                _ => self.number(&mut row, column, text)?,
            }
        }
        // Slurm prints no exponent here, so a spreadsheet has rounded it.
        if matches!(row.usage, Some(Usage::Exact(_))) && Set::of(columns).has_derived() {
            let text = cell(Column::RawUsage, columns, cells);
            let rounded = numbers::printed(text).filter(|_| text.contains(['e', 'E']));
            row.usage = rounded.map(Usage::Rounded).or(row.usage);
        }
        Ok((row, clue))
    }

    fn number(&self, row: &mut Row, column: Column, text: &str) -> Result<(), Finding> {
        let could_be_thousands = text.len() > 4 && text.as_bytes()[text.len() - 4] == b'.';
        if !could_be_thousands && set(row, column, text).is_some() {
            return Ok(());
        }
        let plain = match (numbers::plain(text, '.'), numbers::plain(text, ',')) {
            (Some(point), Some(comma)) if point != comma => match self.mark(text) {
                Some('.') => Some(point),
                Some(_) => Some(comma),
                None => return Err(refusals::ambiguous_number(row.line, text)),
            },
            (point, comma) => point.or(comma),
        };
        (plain.and_then(|plain| set(row, column, &plain)))
            .ok_or_else(|| refusals::bad_value(row.line, column, text))
    }

    /// The decimal mark to read `text` by: that of the table's other numbers, or of its delimiter.
    fn mark(&self, text: &str) -> Option<char> {
        let proven = self.mark.get_or_init(|| {
            let mut cells = Vec::new();
            self.lines.iter().find_map(|line| {
                delimited::split(line.text, self.delimiter.unwrap_or(b' '), &mut cells);
                (cells.iter()).find_map(|cell| numbers::proven_mark(delimited::bare(cell)))
            })
        });
        let usual = match self.delimiter {
            Some(b',') => true,
            Some(b';') => false,
            _ => text.contains('.'),
        };
        proven.or(usual.then_some('.'))
    }
}

fn cell<'a>(wanted: Column, columns: &[Column], cells: &[&'a str]) -> &'a str {
    let found = columns.iter().zip(cells).find(|each| *each.0 == wanted);
    found.map_or("", |each| each.1)
}

/// Puts a number in its place in a row. `None` if it cannot stand there.
pub fn set(row: &mut Row, column: Column, text: &str) -> Option<()> {
    let (slot, most) = match column {
        Column::RawShares => return numbers::shares(text).map(|shares| row.shares = Some(shares)),
        Column::RawUsage => return numbers::usage(text).map(|usage| row.usage = Some(usage)),
        Column::NormShares => (&mut row.norm_shares, f64::MAX),
        Column::NormUsage => (&mut row.norm_usage, f64::MAX),
        Column::EffectvUsage => (&mut row.effective_usage, f64::MAX),
        Column::FairShare => (&mut row.fairshare, 1.0),
        Column::LevelFs => (&mut row.level_fs, f64::INFINITY),
        _ => return Some(()),
    };
    *slot = Some(numbers::printed(text).filter(|real| real.value <= most)?);
    Some(())
}
