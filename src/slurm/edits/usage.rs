//! Edits of usage, and keeping each account's counter in step with its rows.

use std::rc::Rc;

use super::{Editor, What, refusal, without_grouping};
use crate::cell::Known;
use crate::slurm::bounds::Bounds;
use crate::slurm::f80::F80;
use crate::{Finding, NodeId, prose};

impl Editor<'_> {
    /// An account's usage is changed by scaling all that is in it, which keeps the order inside.
    pub(super) fn set_usage(&mut self, node: NodeId, value: &str) -> Result<(), Finding> {
        let usage = parse(value)?;
        let (old, old_bounds) = (self.cluster[node].usage, self.cluster[node].usage_bounds);
        if node == self.cluster.root() {
            return Err(refusal(
                "The usage of root is that of the whole cluster. Change a row inside it.",
            ));
        }
        if self.cluster[node].usage_known == Known::Unknown {
            return Err(refusal(prose!(
                "The paste gives no usage for {} to change.",
                self.name(node)
            )));
        }
        // Unseen rows in a `parent` account would move among the listed peers.
        if self.cluster[node].is_account() && self.cluster[node].uses_parent() {
            self.check_whole()?;
        }
        if old == F80::ZERO && self.cluster[node].is_account() {
            self.cluster[node].left_behind = usage;
        } else {
            let scale = |part: F80| part * usage / old;
            for inner in self.subtree(node) {
                let row = &mut self.cluster[inner];
                row.left_behind = scale(row.left_behind);
                row.usage = scale(row.usage);
                row.usage_bounds = row.usage_bounds * Bounds::exactly((usage / old).to_f64());
                row.usage_known = row.usage_known.max(Known::Computed);
            }
            self.scale_unseen(node, (usage / old).to_f64());
        }
        self.cluster[node].set_usage(usage, Known::Given);
        match self.cluster.whole {
            true => self.recount(self.cluster[node].parent),
            false => self.shift_ancestors(node, old, old_bounds),
        }
        self.note(node, What::Usage);
        Ok(())
    }

    pub(super) fn set_left_behind(&mut self, account: NodeId, value: &str) -> Result<(), Finding> {
        self.check_whole()?;
        self.check_account(account)?;
        self.cluster[account].left_behind = parse(value)?;
        self.recount(Some(account));
        self.note(account, What::Usage);
        Ok(())
    }

    /// The unseen rows inside `account` have had their usage scaled too.
    fn scale_unseen(&mut self, account: NodeId, factor: f64) {
        if self.cluster[account].is_user() || self.cluster.gaps.is_empty() {
            return;
        }
        let inside = self.cluster.tree.span(account);
        let places = Rc::make_mut(&mut self.cluster.gaps)
            .iter_mut()
            .flat_map(|gap| &mut gap.places);
        for place in
            places.filter(|place| inside.contains(&self.cluster.tree.span(place.group).start))
        {
            place.merit = place.merit / Bounds::exactly(factor) * Bounds::ROUNDING;
        }
    }

    /// Adds up again the usage of `account` and of each above it.
    pub(super) fn recount(&mut self, mut account: Option<NodeId>) {
        while let Some(node) = account {
            let (mut sum, mut known) = (self.cluster[node].left_behind, Known::Computed);
            let mut bounds = Bounds::exactly(sum.to_f64());
            for &child in self.children(node) {
                let row = &self.cluster[child];
                bounds = bounds + row.usage_bounds;
                sum = sum + row.usage;
                known = known.max(row.usage_known);
            }
            self.cluster[node].set_usage(sum, known);
            if bounds.width() > 0.0 {
                self.cluster[node].usage_bounds = bounds;
            }
            account = self.cluster[node].parent;
        }
    }

    /// In a partial tree the rows do not add up to their accounts, so those change by as much.
    fn shift_ancestors(&mut self, node: NodeId, old: F80, old_bounds: Bounds) {
        let (usage, bounds) = (self.cluster[node].usage, self.cluster[node].usage_bounds);
        let mut below = node;
        while let Some(account) = self.cluster[below].parent {
            let rows = self.children(account);
            let is_idle = self.cluster[account].left_behind == F80::ZERO
                && rows.iter().all(|&row| {
                    self.cluster[row].usage == F80::ZERO
                        && (self.cluster[row].usage_known != Known::Unknown
                            || self.cluster[row].is_unseen()
                                && self.cluster[account].others != Some(row))
                });
            let floor = self.cluster[below].usage;
            let row = &mut self.cluster[account];
            row.usage = if is_idle {
                F80::ZERO
            } else {
                (row.usage.less(old) + usage).max(floor)
            };
            row.usage_bounds = row.usage_bounds.less(old_bounds) + bounds;
            row.usage_known = row.usage_known.max(Known::Inferred);
            below = account;
        }
    }
}

fn parse(value: &str) -> Result<F80, Finding> {
    // More than any cluster has run, and far from where sums would overflow.
    const MOST: f64 = 1e30;
    (F80::parse(&without_grouping(value)).filter(|usage| usage.to_f64() <= MOST)).ok_or_else(|| {
        refusal(prose!("“{}” is not an amount of usage.", value))
            .with_hint("Give 0, or a number from 1e-300 to 1e30, such as 3600 or 0.5.")
    })
}
