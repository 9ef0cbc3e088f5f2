//! Fixed-width tables that are still as Slurm printed them, which the rule under the header slices.

use super::blocks::Line;
use super::cells::Cells;
use super::columns::{Column, Set, Shape};
use super::header::offset;
use super::section::Section;
use super::words;
use crate::slurm::progress::Progress;

/// `None` unless every row fits, in which case the lines have to be read word by word.
pub async fn read(
    lines: &[Line<'_>],
    columns: &[Column],
    rule: &str,
    progress: &Progress<'_>,
) -> Option<Section> {
    let dashes = rule.split_ascii_whitespace();
    let ends: Vec<_> = dashes.map(|run| offset(rule, run) + run.len()).collect();
    if ends.len() != columns.len() {
        return None;
    }
    let set = Set::of(columns);
    let account = columns.iter().position(|&each| each == Column::Account);
    let mut reader = Cells::new(lines, None);
    let mut section = Section::with_room(lines.len());
    let mut cells = Vec::new();
    for line in lines {
        progress.step(2).await;
        if line.text.is_empty() {
            section.gap();
            continue;
        }
        let sliced = slice(line.text, columns, &ends, &mut cells);
        let read = sliced.and_then(|()| reader.row(line.number, columns, &cells).ok());
        let fits = read.filter(|(row, _)| {
            let has_number = row.shares.is_some() || row.usage.is_some() || set.has_derived();
            (has_number || &*row.account == "root")
                && row.account.is_empty() == account.is_none()
                && Shape::of(row).is_printable(set)
        });
        match fits {
            Some((row, mut clue)) => {
                clue.indent = account.map(|at| offset(line.text, cells[at]) as u32);
                section.push(row, clue).ok()?;
            }
            None if words::has_number(line.text) => return None,
            None if line.text.split_ascii_whitespace().next() == section.last_account() => {
                return None;
            }
            None => {}
        }
    }
    Some(section)
}

fn slice<'a>(
    line: &'a str,
    columns: &[Column],
    ends: &[usize],
    cells: &mut Vec<&'a str>,
) -> Option<()> {
    cells.clear();
    let bytes = line.as_bytes();
    let (mut start, mut pushed) = (0, 0);
    for (column, end) in columns.iter().zip(ends) {
        // Integers are never cut. One that is too long pushes the rest of its row right.
        while column.is_whole() && bytes.get(end + pushed).is_some_and(u8::is_ascii_digit) {
            pushed += 1;
        }
        let end = (end + pushed).min(line.len());
        let cell = line.get(start..end)?;
        let text = cell.trim_ascii();
        let has_space = memchr::memchr(b' ', text.as_bytes()).is_some();
        let is_number = column.is_whole() || column.is_derived();
        let is_adrift = is_number && !text.is_empty() && (has_space || bytes[end - 1] == b' ');
        if is_adrift
            || bytes.get(end).is_some_and(|byte| *byte != b' ')
            || has_space && text.contains("  ")
        {
            return None;
        }
        cells.push(text);
        start = end;
    }
    line[start..].trim_ascii().is_empty().then_some(())
}
