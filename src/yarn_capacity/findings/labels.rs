//! Labels that a queue may use but has no share of.

use super::Remarks;
use crate::config::Progress;
use crate::prose::Span;
use crate::yarn_capacity::keys::{self, CAPACITY};
use crate::yarn_capacity::load::Kind;
use crate::{Finding, NodeId, prose};

impl Remarks<'_> {
    /// Leaves that may ask for a label, and would wait there for ever.
    pub(super) async fn labels(&mut self, progress: &Progress<'_>) {
        let now = self.now;
        for label in now
            .partitions()
            .into_iter()
            .skip(1)
            .take(crate::yarn_capacity::MOST_PARTITIONS)
        {
            progress.parsed(now.tree.rows().len()).await;
            let place = now.rules.labels.iter().position(|known| known == label);
            let has_room = |node: NodeId| {
                place
                    .and_then(|at| now[node].share(at))
                    .is_some_and(|share| share.figures.absolute_max != 0.0)
            };
            let is_stuck = |node: &NodeId| {
                now[*node].kind == Kind::Leaf && now[*node].may_use(label) && !has_room(*node)
            };
            let stuck: Vec<NodeId> = now.tree.rows().iter().copied().filter(is_stuck).collect();
            let Some(&first) = stuck.first() else {
                continue;
            };
            let has = if stuck.len() == 1 { "has" } else { "have" };
            let message = prose!(
                "{} may use the label {} but {} no share of it, so jobs that ask for it there wait for ever.",
                now.names(&stuck),
                Span::code(label),
                has
            );
            let hint = prose!(
                "Access is inherited, but capacity is not. The queue and each one above it need {}.",
                Span::code(keys::labelled(label, CAPACITY))
            );
            let granted = now
                .tree
                .ancestry(first)
                .find_map(|node| now[node].scope.get(keys::LABELS));
            self.about(
                first,
                granted,
                Finding::warning("label-without-capacity", message).with_hint(hint),
            );
        }
    }
}
