//! What an older release would refuse or get wrong. Each is said once, of the first queue that shows it.

use std::collections::HashSet;

use super::Remarks;
use crate::config::Progress;
use crate::prose::{Prose, Span};
use crate::yarn_capacity::keys;
use crate::yarn_capacity::load::Kind;
use crate::yarn_capacity::words::percentage;
use crate::{Finding, NodeId, prose};

impl Remarks<'_> {
    pub(super) async fn releases(&mut self, progress: &Progress<'_>) {
        let now = self.now;
        let mut note = async |code, remark: &mut dyn FnMut(NodeId) -> Option<Prose>| {
            for &node in now.tree.rows()[1..]
                .iter()
                .filter(|&&node| !now.model.is_created(node))
            {
                progress.parsed(16).await;
                if let Some(message) = remark(node) {
                    return self.about(node, None, Finding::note(code, message));
                }
            }
        };
        note("needs-3.4", &mut |node| {
            let is_weighted = now[node].shares.iter().any(|share| share.weight >= 0.0);
            is_weighted.then(|| {
                prose!(
                    "{} has a weight. Releases before Hadoop 3.4 refuse weights.",
                    now.name(node)
                )
            })
        })
        .await;
        note("needs-3.1", &mut |node| {
            now[node].is_absolute.then(|| {
                prose!(
                    "{} is written in amounts. Releases before Hadoop 3.1 refuse those.",
                    now.name(node)
                )
            })
        })
        .await;
        note("yarn-8917", &mut |node| {
            let (own, above) = (now.figures(node), now.figures(now.tree.parent(node)?));
            (now[node].is_absolute && own.absolute > 0.0 && above.absolute < 1.0).then(|| prose!(
                "Before Hadoop 3.2.1, {} shows an absolute capacity of {} in place of {}: those releases divide by the parent’s where they should multiply (YARN-8917).",
                now.name(node), percentage(own.capacity / above.absolute), percentage(own.absolute)
            ))
        }).await;
        note("yarn-10364", &mut |node| {
            let is_nested = now.tree.parent(node) != Some(now.tree.root());
            (now[node].is_absolute && now[node].shares[0].amounts.is_zero() && is_nested && now.rules.is_legacy).then(|| prose!(
                "{} has no memory. Releases without YARN-10364 take that for a percentage, and refuse it under amounts.", now.name(node)
            ))
        }).await;
        let mut leaves = HashSet::new();
        note("same-leaf-name", &mut |node| {
            (now[node].kind == Kind::Leaf && !leaves.insert(now.model.queues.name(node))).then(|| prose!(
                "More than one leaf is called {}. Hadoop 3.2 and older refuse that, and jobs must name it by its full path.", now.name(node)
            ))
        }).await;
        let global = [keys::LEGACY, keys::USER_FACTOR, keys::USER_PERCENT]
            .into_iter()
            .filter_map(|key| now.index.global.get(key));
        let own = now.tree.rows().iter().flat_map(|&node| {
            [keys::FLEXIBLE, keys::ALLOW_ZERO].map(|key| now.index.of(node).get(key))
        });
        let mut said = HashSet::new();
        for stated in global
            .chain(own.flatten())
            .filter(|stated| said.insert(stated.suffix()))
        {
            let message = prose!(
                "{} came with Hadoop 3.4. Older releases ignore it.",
                Span::code(stated.short_name())
            );
            self.found
                .push(Finding::note("needs-3.4", message).on_line(stated.line));
        }
    }
}
