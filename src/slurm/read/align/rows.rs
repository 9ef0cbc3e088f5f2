//! Makes rows out of the cheapest alignment.

use super::{Reading, Step, Table};
use crate::Finding;
use crate::slurm::progress::Progress;
use crate::slurm::read::cells::Cells;
use crate::slurm::read::columns::Column;
use crate::slurm::read::refusals;
use crate::slurm::read::section::Section;
use crate::slurm::read::words::{self, Class};

impl Reading<'_> {
    pub(super) async fn section(
        &self,
        steps: &[Step],
        progress: &Progress<'_>,
    ) -> Result<Section, Finding> {
        let Table { lines, words, .. } = *self.table;
        let mut path = Vec::new();
        let mut end = words.len();
        while end > 0 {
            path.push((steps[end], end));
            end = steps[end].from as usize;
        }
        let mut reader = Cells::new(lines, None);
        let mut section = Section::default();
        let mut cells = Vec::new();
        let mut all_start_lines = true;
        for &(step, end) in path.iter().rev() {
            progress.step(1).await;
            let span = &words[step.from as usize..end];
            let line = lines[span[0].line as usize];
            if span.iter().any(|word| word.after_gap) {
                section.gap();
            }
            if step.taken == 0 {
                let numbers = span.iter().filter(|word| word.class != Class::Name).count();
                let continues_account = span.len() <= self.columns.len()
                    && section.last_account() == Some(span[0].text);
                // Such as a telephone number in a signature.
                let is_apart = self.set.has_derived()
                    && span
                        .iter()
                        .all(|word| matches!(word.class, Class::Name | Class::Whole))
                    && span[0].class == Class::Name
                    && section
                        .rows
                        .last()
                        .is_none_or(|row| row.line + 1 < line.number)
                    && !self.flowing;
                if continues_account || !(is_apart || self.is_prose(&span[0], numbers, span.len()))
                {
                    return Err(refusals::unreadable_row(line.number, line.text));
                }
                continue;
            }
            all_start_lines &= span[0].starts_line;
            let (mut next, mut indent) = (span.iter(), None);
            cells.clear();
            for (place, &column) in self.columns.iter().enumerate() {
                let word = (step.taken >> place & 1 == 1)
                    .then(|| next.next())
                    .flatten();
                if column == Column::Account && all_start_lines {
                    indent = word
                        .filter(|word| word.line == span[0].line)
                        .map(|word| words::indent(word, lines));
                }
                cells.push(word.map_or("", |word| word.text));
            }
            let (row, mut clue) = reader.row(line.number, self.columns, &cells)?;
            clue.indent = indent;
            section.push(row, clue)?;
        }
        Ok(section)
    }
}
