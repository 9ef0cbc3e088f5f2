//! Before and after the edits.

use super::{MOST_ROWS, SHARES, left_out};
use crate::answer::Part;
use crate::config::Progress;
use crate::prose::Prose;
use crate::yarn_fair::columns::Measure;
use crate::yarn_fair::explained::Explained;
use crate::yarn_fair::options::Share;
use crate::yarn_fair::words::agreeing;
use crate::{NodeId, prose};

impl Explained {
    pub(super) async fn changes(&self, progress: &Progress<'_>) -> Vec<Part> {
        let before = self.before.as_deref().unwrap_or(self);
        let mut parts = vec![Part::Paragraph(match before.summary() == self.summary() {
            true => self.summary(),
            false => prose!("Before: {} After: {}", before.summary(), self.summary()),
        })];
        let gone: Vec<NodeId> = before
            .nodes
            .iter()
            .copied()
            .filter(|&it| !self.tree.contains(it))
            .collect();
        if !gone.is_empty() {
            let names = before.names(&gone).to_string();
            parts.push(Part::Paragraph(prose!(
                "{} {} gone.",
                names,
                agreeing(gone.len(), "is", "are")
            )));
        }
        let mut rows = vec![
            ["Queue", "Value", "Before", "After"]
                .map(Prose::from)
                .to_vec(),
        ];
        // Numbers are far quicker to compare than their texts.
        let is_same = |node: NodeId| {
            let keeps = |share| {
                (0..self.resources.len())
                    .all(|it| before.share(share, node, it) == self.share(share, node, it))
            };
            before.tree.contains(node)
                && before.resources == self.resources
                && before.state(node) == self.state(node)
                && keeps(Share::Steady)
                && keeps(Share::Instantaneous)
                && before.am_limit(node) == self.am_limit(node)
        };
        let mut count = 0;
        for &node in &self.nodes {
            progress.visit().await;
            if is_same(node) {
                continue;
            }
            progress.visits(5).await;
            for measure in SHARES.into_iter().chain([Measure::AmLimit]) {
                let old = before
                    .tree
                    .contains(node)
                    .then(|| before.shown_value(node, measure).1);
                let [old, new] = [old.unwrap_or_default(), self.shown_value(node, measure).1];
                count += usize::from(old != new);
                if old != new && count <= MOST_ROWS {
                    let or_none = |text: String| if text.is_empty() { "none".into() } else { text };
                    let new = prose!("{}", self.linked(node, measure, or_none(new)));
                    rows.push(vec![
                        prose!("{}", self.path(node)),
                        measure.column().name.into(),
                        or_none(old).into(),
                        new,
                    ]);
                }
            }
        }

        parts.push(match count {
            0 => Part::Paragraph("No share and no AM limit has changed.".into()),
            _ => Part::Table(rows),
        });
        parts.extend(left_out(count));
        parts
    }
}
