//! Tables whose cells are set apart by pipes, tabs, semicolons or commas.

use super::blocks::Line;
use super::cells::Cells;
use super::columns::{Column, Set, Shape};
use super::header::MOST_COLUMNS;
use super::section::Section;
use super::{refusals, words};
use crate::Finding;
use crate::slurm::progress::Progress;

/// Those that are least likely inside a cell come first.
pub const DELIMITERS: [u8; 4] = *b"|\t;,";

/// Splits a line at each delimiter that is not in double quotes.
pub fn split<'a>(line: &'a str, delimiter: u8, cells: &mut Vec<&'a str>) {
    cells.clear();
    let (bytes, mut start, mut quoted) = (line.as_bytes(), 0, false);
    let mut from = 0;
    while let Some(ahead) = memchr::memchr2(delimiter, b'"', &bytes[from..]) {
        let at = from + ahead;
        from = at + 1;
        if bytes[at] == b'"' {
            quoted = !quoted;
        } else if !quoted && cells.len() < MOST_COLUMNS {
            cells.push(&line[start..at]);
            start = from;
        }
    }
    cells.push(&line[start..]);
}

/// A cell without its padding, quotes and Markdown emphasis.
pub fn bare(cell: &str) -> &str {
    // Nearly every cell has none of them.
    if let [first, .., last] = *cell.as_bytes()
        && first > b'*'
        && first != b'`'
        && last > b' '
    {
        return cell;
    }
    let mut cell = cell.trim_ascii();
    while let [first @ (b'"' | b'\'' | b'`' | b'*'), .., last] = cell.as_bytes()
        && first == last
    {
        cell = cell[1..cell.len() - 1].trim_ascii();
    }
    cell
}

pub async fn read(
    lines: &[Line<'_>],
    columns: &[Column],
    delimiter: u8,
    progress: &Progress<'_>,
) -> Result<Section, Finding> {
    let set = Set::of(columns);
    let account = columns.iter().position(|&each| each == Column::Account);
    let mut reader = Cells::new(lines, Some(delimiter));
    let mut section = Section::with_room(lines.len());
    let mut cells = Vec::new();
    // A word or two are a row if more rows follow, and a signature if none do.
    let mut doubtful = None;
    for line in lines {
        progress.step(1).await;
        if line.text.is_empty() {
            section.gap();
            continue;
        }
        split(line.text, delimiter, &mut cells);
        let padded = account.and_then(|at| cells.get(at).copied()).unwrap_or("");
        cells.iter_mut().for_each(|cell| *cell = bare(cell));
        let unreadable = || refusals::unreadable_row(line.number, line.text);
        let filled = cells.iter().rposition(|cell| !cell.is_empty());
        let Some(last) = filled else { continue };
        let is_short = cells.len() < columns.len();
        let is_sparse = is_short || last == 0 && cells[0].contains(' ');
        if is_sparse && !is_data(&cells, &section) {
            let is_terse = !section.rows.is_empty() && cells.iter().all(|cell| !cell.contains(' '));
            if is_terse && cells[0].starts_with(char::is_alphabetic) {
                doubtful.get_or_insert_with(unreadable);
            }
            continue;
        }
        if let Some(refusal) = doubtful.take() {
            return Err(refusal);
        }
        let is_unclosed = is_short && line.text.matches('"').count() % 2 == 1;
        if last >= columns.len() || is_unclosed || last == 0 && cells[0] != "root" && is_sparse {
            return Err(unreadable());
        }
        let (mut row, mut clue) = reader.row(line.number, columns, &cells)?;
        if is_short && set.has_derived() && !Shape::of(&row).is_printable(set) {
            return Err(unreadable());
        }
        if account.is_some() && row.account.is_empty() {
            // People name an account once, and leave the cell blank for its users.
            let above = section.rows.last().filter(|_| row.user.is_some());
            row.account = above.ok_or_else(unreadable)?.account.clone();
        } else if account.is_some() {
            let margin = padded
                .bytes()
                .take_while(|byte| matches!(byte, b' ' | b'\t' | b'"'));
            clue.indent = Some(words::width(&padded[..margin.count()]));
        }
        section.push(row, clue)?;
    }
    Ok(section)
}

/// Whether a line with too few cells is still meant as a row.
fn is_data(cells: &[&str], above: &Section) -> bool {
    let is_number = |cell: &&str| super::numbers::is_numeric(cell) || *cell == "parent";
    match cells {
        ["root", ..] => true,
        [first, _, ..] if above.last_account() == Some(first) => true,
        [only] => {
            words::looks_like_row(only)
                || only.contains('"') && words::has_number(&only.replace([',', ';'], " "))
        }
        _ => cells.iter().any(is_number),
    }
}
