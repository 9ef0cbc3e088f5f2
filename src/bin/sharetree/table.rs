//! Columns of text, lined up for a terminal.

use std::io::{self, Write};

use sharetree::export::printable;
use unicode_width::UnicodeWidthStr;

/// A longer cell pushes its own row to the right, and leaves the others be.
const WIDEST: usize = 60;

/// The widths of a table's columns. The first is aligned to the left and the others to the right.
#[derive(Default)]
pub struct Widths(Vec<usize>);

impl Widths {
    /// Makes room for `row`.
    pub fn fit(&mut self, row: &[String]) {
        self.0.resize(self.0.len().max(row.len()), 0);
        for (width, cell) in self.0.iter_mut().zip(row) {
            *width = printable(cell).width().clamp(*width, WIDEST);
        }
    }

    pub fn write(&self, row: &[String], out: &mut dyn Write) -> io::Result<()> {
        let mut line = String::new();
        for (column, (width, cell)) in self.0.iter().zip(row).enumerate() {
            let cell = printable(cell);
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            match column {
                0 => line.extend([&*cell, &padding]),
                _ => line.extend(["  ", &padding, &cell]),
            }
        }
        writeln!(out, "{}", line.trim_end())
    }
}

/// Writes a table that is small enough to hold.
pub fn write(rows: &[Vec<String>], out: &mut dyn Write) -> io::Result<()> {
    let mut widths = Widths::default();
    rows.iter().for_each(|row| widths.fit(row));
    rows.iter().try_for_each(|row| widths.write(row, out))
}
