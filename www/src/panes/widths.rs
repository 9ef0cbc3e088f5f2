//! The widths of the table's columns. They fit every value that has been drawn and never shrink,
//! so no number is cut and scrolling does not shake them. The key to their signs grows likewise.

use sharetree::cell::Cell;
use sharetree::picture::text_width;

use super::detail::standing;
use crate::dom::{El, el};
use crate::state::State;

/// What each sign beside a value means, in a word or two.
const SIGNS: [(&str, &str); 3] = [
    ("*", "inferred"),
    ("†", "as pasted"),
    ("≠", "not as pasted"),
];

/// The room that an old value is given, in pixels. A longer one is cut.
const MOST_FOR_OLD: usize = 96;

#[derive(Default)]
pub struct Widths {
    /// The widest text that each column has held, in pixels.
    lengths: Vec<usize>,
    /// The widest name with its indent, in pixels.
    names: usize,
    /// Which of the [`SIGNS`] have been drawn.
    signs: [bool; 3],
}

impl Widths {
    /// `beside` gives the old value that stands beside a cell, if one does.
    pub fn fit(
        &mut self,
        name: &str,
        depth: usize,
        row: &[Cell],
        beside: &dyn Fn(usize) -> Option<String>,
    ) {
        self.names = self.names.max(pixels(name) + depth * 14 + 32);
        self.lengths.resize(row.len(), 0);
        for (at, (longest, cell)) in self.lengths.iter_mut().zip(row).enumerate() {
            let old = beside(at).map_or(0, |old| pixels(&old).min(MOST_FOR_OLD));
            *longest = (*longest).max(pixels(&cell.text) + old + 16 * usize::from(cell.differs));
            let sign = standing(cell).unwrap_or_default().0;
            for (drawn, known) in self.signs.iter_mut().zip(SIGNS) {
                *drawn |= known.0 == sign;
            }
        }
    }

    /// Whether the results would hide too much of the other columns if they stood still.
    pub fn has_wide_result(&self, state: &State) -> bool {
        let algorithm = state.explanation().algorithm();
        let mut columns = state.columns().iter().zip(&self.lengths);
        columns.any(|(&column, &length)| {
            column == algorithm.result && length.max(pixels(column.name)) > 96
        })
    }

    /// The key to the signs that have been drawn.
    pub fn key(&self) -> impl Iterator<Item = El> {
        let drawn = SIGNS.iter().zip(self.signs).filter(|it| it.1);
        drawn.map(|((sign, meaning), _)| el("span", "").text(sign).text(" ").text(meaning))
    }

    /// The custom property that the style sheet fits the names by.
    pub fn names(&self) -> String {
        format!("--longest:{}px", self.names)
    }

    /// The columns of a row. Their sum is given too, or the browser would measure every row for it.
    pub fn columns(&self, state: &State) -> String {
        let result = state.explanation().algorithm().result;
        let edited = !state.document.draft().edits.is_empty();
        let (mut tracks, mut sum) = (String::new(), String::new());
        for (&column, length) in state.columns().iter().zip(&self.lengths) {
            let pixels = (length * 11 / 10 + 16).max(pixels(column.name) + 16);
            let was = if edited && column == result {
                " + var(--was)"
            } else {
                ""
            };
            tracks += &format!(" minmax(calc({pixels}px{was}),1fr)");
            sum += &format!(" + {pixels}px{was}");
        }
        format!(
            "grid-template-columns:minmax(var(--names),1.6fr){tracks};min-width:calc(var(--names){sum})"
        )
    }
}

fn pixels(text: &str) -> usize {
    text_width(text) as usize
}
