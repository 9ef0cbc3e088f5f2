//! The widths of the table's columns. They fit every value that has been drawn and never shrink,
//! so no number is cut and scrolling does not shake them. The key to their signs grows likewise.

use sharetree::cell::Cell;

use super::detail::standing;
use crate::dom::{El, el};
use crate::state::State;

/// What each sign beside a value means, in a word or two.
const SIGNS: [(&str, &str); 3] = [
    ("*", "inferred"),
    ("†", "as pasted"),
    ("≠", "not as pasted"),
];

#[derive(Default)]
pub struct Widths {
    /// The most characters that each column has held.
    lengths: Vec<usize>,
    /// The widest name with its indent, in pixels.
    names: usize,
    /// Which of the [`SIGNS`] have been drawn.
    signs: [bool; 3],
}

impl Widths {
    pub fn fit(&mut self, name: &str, depth: usize, row: &[Cell]) {
        self.names = self.names.max(name.len() * 8 + depth * 14 + 32);
        self.lengths.resize(row.len(), 0);
        for (longest, cell) in self.lengths.iter_mut().zip(row) {
            *longest = (*longest).max(cell.text.chars().count() + 2 * usize::from(cell.differs));
            let sign = standing(cell).unwrap_or_default().0;
            for (drawn, known) in self.signs.iter_mut().zip(SIGNS) {
                *drawn |= known.0 == sign;
            }
        }
    }

    /// Whether the results would leave a narrow table no room if they stood still.
    pub fn has_wide_result(&self, state: &State) -> bool {
        let algorithm = state.explanation().algorithm();
        let mut columns = algorithm.columns.iter().zip(&self.lengths);
        columns.any(|(&column, &length)| {
            column == algorithm.result && length.max(column.name.len()) > 13
        })
    }

    /// The key to the signs, if any has been drawn.
    pub fn key(&self) -> Option<El> {
        let drawn = SIGNS.iter().zip(self.signs).filter(|it| it.1);
        let entries =
            drawn.map(|((sign, meaning), _)| el("span", "").text(sign).text(" ").text(meaning));
        (self.signs.contains(&true)).then(|| el("p", "signs").children(entries))
    }

    /// The custom properties that the style sheet lays rows out by.
    pub fn style(&self, state: &State) -> String {
        let algorithm = state.explanation().algorithm();
        let edited = !state.document.draft().edits.is_empty();
        let mut style = format!("--longest:{}px;--columns:", self.names);
        for (&column, length) in algorithm.columns.iter().zip(&self.lengths) {
            let pixels = (length * 17 / 2 + 14).max(column.name.len() * 7 + 15);
            let was = if edited && column == algorithm.result {
                "var(--was)"
            } else {
                "0px"
            };
            style += &format!(" minmax(calc({pixels}px + {was}),1fr)");
        }
        style
    }
}
