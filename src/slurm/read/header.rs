//! Finds the line that names a table's columns.

use super::columns::{Column, Set};
use super::delimited::{self, DELIMITERS};

/// More columns than any of Slurm's listings has.
pub const MOST_COLUMNS: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header<'a> {
    pub columns: Vec<Column>,
    /// `None` for columns set apart by spaces.
    pub delimiter: Option<u8>,
    /// Its first line.
    pub text: &'a str,
}

/// A header, and where in the text it lies.
pub struct Found<'a> {
    pub header: Header<'a>,
    /// What precedes it on its first line.
    pub before: &'a str,
    /// How many further lines it takes.
    pub wrapped: usize,
    /// What follows it on its last line.
    pub after: &'a str,
}

impl<'a> Header<'a> {
    fn new(
        named: impl Iterator<Item = Option<Column>>,
        delimiter: Option<u8>,
        text: &'a str,
    ) -> Option<Self> {
        let mut columns = Vec::new();
        for column in named.take(MOST_COLUMNS) {
            let fresh = |column: &Column| *column == Column::Tres || !columns.contains(column);
            columns.push(column.filter(fresh).unwrap_or(Column::Other));
        }
        Set::of(&columns).makes_table().then_some(Self {
            columns,
            delimiter,
            text,
        })
    }

    /// Looks for a header that starts in `line` and perhaps runs on into the `following` lines.
    pub fn find(line: &'a str, following: &mut dyn Iterator<Item = &'a str>) -> Option<Found<'a>> {
        let whole_line = |header| Found {
            header,
            before: "",
            wrapped: 0,
            after: "",
        };
        let mut cells = Vec::new();
        for delimiter in DELIMITERS
            .into_iter()
            .filter(|byte| line.as_bytes().contains(byte))
        {
            delimited::split(line, delimiter, &mut cells);
            let named = cells
                .iter()
                .map(|cell| Column::headed(delimited::bare(cell)));
            if let Some(header) = Self::new(named, Some(delimiter), line) {
                return Some(whole_line(header));
            }
        }
        Self::run_of_headings(line, following)
            .or_else(|| Self::mostly_headings(line).map(whole_line))
    }

    /// Headings one after another, however the lines were broken or joined.
    fn run_of_headings(
        line: &'a str,
        following: &mut dyn Iterator<Item = &'a str>,
    ) -> Option<Found<'a>> {
        let mut words = line.split_ascii_whitespace().take(16);
        let start = words.find_map(|word| {
            let rest = &line[offset(line, word)..];
            heading(rest)
                .filter(|found| found.0 != Column::Tres)
                .map(|_| rest)
        })?;
        let before = &line[..line.len() - start.len()];
        let (mut columns, mut after, mut wrapped) = (Vec::new(), start, 0);
        loop {
            after = headings(after, &mut columns);
            if !after.is_empty() || columns.len() >= MOST_COLUMNS {
                break;
            }
            let Some(next) = following.next() else { break };
            let mut more = columns.clone();
            let rest = headings(next, &mut more);
            let repeats = |column: &Column| {
                *column as u8 <= Column::LevelFs as u8 && columns.contains(column)
            };
            let added = &more[columns.len()..];
            if added.is_empty()
                || added.iter().any(repeats)
                || !(rest.is_empty() || rest.starts_with("---"))
            {
                break;
            }
            (after, wrapped) = (next, wrapped + 1);
        }
        // A sentence may name a few columns too.
        let alone = before.trim().is_empty() && after.is_empty();
        let by_rows =
            Set::of(&columns).has_derived() && columns.len() > 3 && after.contains(['.', '0']);
        let stands_out = alone || after.starts_with("---") || by_rows;
        let text = if wrapped == 0 {
            &line[..offset(line, after)]
        } else {
            line
        };
        let header = Self::new(columns.into_iter().map(Some), None, text).filter(|_| stands_out)?;
        Some(Found {
            header,
            before,
            wrapped,
            after,
        })
    }

    /// A line of headings among which a few are not Slurm's.
    fn mostly_headings(line: &'a str) -> Option<Self> {
        let (mut named, mut rest) = (Vec::new(), line.trim());
        while !rest.is_empty() && named.len() < MOST_COLUMNS {
            let found = heading(rest);
            named.push(found.map(|found| found.0));
            rest = found.map_or(first_word(rest).1, |found| found.1);
        }
        let known = named.iter().flatten().count();
        let plain = !line.contains([',', '.', '?', ':']);
        Self::new(named.iter().copied(), None, line)
            .filter(|_| plain && known * 3 >= named.len() * 2)
    }
}

/// Adds the headings that `text` starts with, and returns the rest.
fn headings<'a>(text: &'a str, columns: &mut Vec<Column>) -> &'a str {
    let mut rest = text.trim();
    while let Some((column, after)) = heading(rest).filter(|_| columns.len() < MOST_COLUMNS) {
        columns.push(column);
        rest = after;
    }
    rest
}

/// The heading that `text` starts with, which is two words in old releases, and the rest.
fn heading(text: &str) -> Option<(Column, &str)> {
    let (first, rest) = first_word(text);
    let (second, after) = first_word(rest);
    if first.len() > 24 || first.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let pair = &text[..offset(text, second) + second.len()];
    let joins = second.starts_with(char::is_alphabetic)
        && !["Grp", "Max"].iter().any(|limit| first.starts_with(limit));
    let joined = Column::headed(pair)
        .filter(|_| joins)
        .map(|column| (column, after));
    joined.or_else(|| Some((Column::headed(first)?, rest)))
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find([' ', '\t']).unwrap_or(text.len()));
    (word, &rest[rest.len() - rest.trim_start().len()..])
}

/// Where `part`, a slice of `whole`, starts.
pub fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr() as usize - whole.as_ptr() as usize
}
