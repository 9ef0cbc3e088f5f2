//! The widths of the table's columns. They fit every value that has been drawn and never shrink,
//! so no number is cut and scrolling does not shake them.

use sharetree::cell::Cell;

use crate::state::State;

/// The most characters that each column has held.
#[derive(Default)]
pub struct Widths(Vec<usize>);

impl Widths {
    pub fn fit(&mut self, column: usize, cell: &Cell) {
        if self.0.len() <= column {
            self.0.resize(column + 1, 0);
        }
        let length = cell.text.chars().count() + 2 * usize::from(cell.differs);
        self.0[column] = self.0[column].max(length);
    }

    /// The custom property that the style sheet lays rows out by.
    pub fn style(&self, state: &State) -> String {
        let algorithm = state.explanation().algorithm();
        let edited = !state.document.draft().edits.is_empty();
        let mut style = String::from("--columns:");
        for (&column, length) in algorithm.columns.iter().zip(&self.0) {
            let pixels = (length * 17 / 2 + 14).max(column.name.len() * 7 + 12);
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
