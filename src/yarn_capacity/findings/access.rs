//! Queues that the access lists leave to nobody.

use super::Remarks;
use crate::config::{Progress, java};
use crate::prose::Span;
use crate::yarn_capacity::keys::ACCESS;
use crate::yarn_capacity::load::Kind;
use crate::{Finding, NodeId, prose};

/// Whether an access list has no user, no group and no `*`.
pub fn names_nobody(list: &str) -> bool {
    list.split(',').all(|name| java::trim(name).is_empty())
}

impl Remarks<'_> {
    /// Hadoop takes a job from anyone on either list of its queue or of a queue above. Unset, a
    /// list holds everyone on root and nobody elsewhere.
    pub(super) async fn access(&mut self, progress: &Progress<'_>) {
        let (now, root) = (self.now, self.now.tree.root());
        let grants = |node: NodeId| {
            let lists = ACCESS.map(|key| now[node].scope.get(key));
            (lists.iter()).any(|list| list.map_or(node == root, |it| !names_nobody(&it.value)))
        };
        if grants(root) {
            return;
        }
        let mut is_open = vec![false; now.model.queues.id_count()];
        let mut closed = Vec::new();
        for &node in now.tree.rows() {
            progress.visit().await;
            let above = now.tree.parent(node);
            is_open[node.index()] = above.is_some_and(|it| is_open[it.index()]) || grants(node);
            // One that is stopped, or has a blank list of its own, was shut on purpose.
            let is_meant = now[node].is_stopped || now[node].scope.get(ACCESS[0]).is_some();
            if now[node].kind == Kind::Leaf && !is_open[node.index()] && !is_meant {
                closed.push(node);
            }
        }
        if let Some(&first) = closed.first() {
            let message = prose!(
                "Nobody may submit to {} while {} is true.",
                now.names(&closed),
                Span::code("yarn.acl.enable")
            );
            let hint = prose!(
                "Root lets nobody in, so a queue needs users or groups in {} or {}, its own or those of a queue above it.",
                Span::code(ACCESS[0]),
                Span::code(ACCESS[1])
            );
            self.about(
                first,
                None,
                Finding::warning("no-access", message).with_hint(hint),
            );
        }
    }
}
