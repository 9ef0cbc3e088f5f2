//! The rules that legacy mode has for the children of one queue.

use super::faults::fix;
use super::{Loader, Queue};
use crate::config::Queues;
use crate::prose::{Prose, Span};
use crate::yarn_capacity::edits::{MAKE_ROOM, RESCALE};
use crate::yarn_capacity::index::Stated;
use crate::yarn_capacity::keys::{self, ALLOW_ZERO, CAPACITY, PREFIX};
use crate::yarn_capacity::resources::Amounts;
use crate::yarn_capacity::words::{on_label, percentage};
use crate::{Finding, NodeId, prose};

/// How far a sum may be from 1 or from 0.
const PRECISION: f32 = 0.0005;

/// How the children of one queue are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Percent,
    Weight,
    Absolute,
}

impl Mode {
    /// The mode of `children` on the partitions of `parent`, and one child for each mode that Hadoop
    /// sees among them. Amounts make it forget the percentages before them.
    pub fn of(
        queues: &[Queue],
        parent: &Queue,
        children: &[NodeId],
    ) -> (Self, Vec<(Self, NodeId)>) {
        let (mut percent, mut weight, mut absolute) = (None, None, None);
        for &child in children {
            let shares = queues[child.index()].shares.iter();
            for share in shares.filter(|share| parent.share(share.label).is_some()) {
                percent = percent.or((share.fraction > 0.0).then_some((Self::Percent, child)));
                weight = weight.or((share.weight >= 0.0).then_some((Self::Weight, child)));
                if !share.amounts.is_zero() {
                    (percent, absolute) = (None, Some((Self::Absolute, child)));
                }
            }
        }
        let mode = weight.or(absolute).map_or(Self::Percent, |seen| seen.0);
        let mode = if children.is_empty() {
            Self::Weight
        } else {
            mode
        };
        (
            mode,
            [percent, weight, absolute].into_iter().flatten().collect(),
        )
    }

    /// "percentages".
    pub fn plural(self) -> &'static str {
        match self {
            Self::Percent => "percentages",
            Self::Weight => "weights",
            Self::Absolute => "amounts",
        }
    }
}

impl Loader<'_> {
    pub(super) fn check_siblings(&mut self, node: NodeId, children: &[NodeId], allows_zero: bool) {
        if !self.rules.is_legacy {
            return;
        }
        let parent = &self.queues[node.index()];
        let (mode, seen) = Mode::of(&self.queues, parent, children);
        let (own_mode, own_seen) = Mode::of(&self.queues, parent, &[node]);
        let mut found = Vec::new();
        let leave_legacy = || {
            fix(
                "Turn legacy mode off",
                None,
                &format!("{PREFIX}{}", keys::LEGACY),
                "false",
            )
        };
        if seen.len() > 1 || (own_seen.len() > 1 && node != Queues::ROOT) {
            let seen = if seen.len() > 1 { seen } else { own_seen };
            let each = seen
                .iter()
                .map(|&(mode, child)| prose!("{} uses {}", self.name(child), mode.plural()));
            let message = prose!(
                "The queues under {} must all be written one way, but {}.",
                self.name(node),
                Prose::list(each, seen.len())
            );
            found.push(Finding::error("mixed-modes", message).with_action(leave_legacy()));
        } else if (mode == Mode::Absolute) != (own_mode == Mode::Absolute) && node != Queues::ROOT {
            let is_idle = |child: &NodeId| self.queues[child.index()].is_absolute;
            let message = match children.iter().all(is_idle) && mode != Mode::Absolute {
                _ if children.is_empty() => prose!(
                    "{} uses amounts and lists no children, which Hadoop takes for weights under amounts.",
                    self.name(node)
                ),
                true => prose!(
                    "Every queue under {} has no memory, so Hadoop takes them for percentages, which cannot stand under amounts.",
                    self.name(node)
                ),
                false => prose!(
                    "{} uses {} and its children use {}. Amounts must be used by both or by neither.",
                    self.name(node),
                    own_mode.plural(),
                    mode.plural()
                ),
            };
            found.push(Finding::error("amounts-in-part", message).with_action(leave_legacy()));
        } else {
            let is_strict = own_mode == Mode::Percent && !allows_zero;
            for share in &parent.shares {
                found.extend(self.check_amounts(node, children, share.label));
                found.extend(
                    (mode == Mode::Percent)
                        .then(|| self.check_sum(node, children, share.label, is_strict))
                        .flatten(),
                );
            }
        }
        let list: Option<Stated> = parent.scope.get(keys::QUEUES).cloned();
        for finding in found {
            self.faults.add(Some(node), list.as_ref(), finding);
        }
    }

    fn check_amounts(&self, node: NodeId, children: &[NodeId], label: usize) -> Option<Finding> {
        let own = &self.queues[node.index()].share(label)?.amounts;
        if own.is_zero() {
            return None;
        }
        let shares = children
            .iter()
            .filter_map(|child| self.queues[child.index()].share(label));
        let sum = shares.fold(Amounts::default(), |sum, share| sum.plus(&share.amounts));
        let name = &self.rules.labels[label];
        let partition = self
            .cluster
            .as_ref()
            .map_or(Amounts::default(), |_| self.site.size(name).clone());
        self.rules
            .calculator
            .compare(&partition, own, &sum)
            .is_lt()
            .then(|| {
                let message = prose!(
                    "The queues under {} are guaranteed {} in all{}, but it has only {} to give.",
                    self.name(node),
                    self.site.text(&sum),
                    on_label(name),
                    self.site.text(own)
                );
                let raised = format!("[{}]", self.site.spelt(&sum));
                let raise = fix(
                    "Raise the parent to match",
                    Some(node),
                    &keys::labelled(name, CAPACITY),
                    &raised,
                );
                Finding::error("amounts-sum", message).with_action(raise)
            })
    }

    fn check_sum(
        &self,
        node: NodeId,
        children: &[NodeId],
        label: usize,
        is_strict: bool,
    ) -> Option<Finding> {
        let parent = &self.queues[node.index()];
        let own = parent.share(label)?.fraction;
        // A capacity that cannot be read has its own refusal, and leaves the sum unknown.
        let is_unreadable = |node: &NodeId| {
            let share = self.queues[node.index()].share(label);
            share.is_some_and(|share| share.is_unreadable)
        };
        if children.iter().any(is_unreadable) {
            return None;
        }
        let is_strict = is_strict && !is_unreadable(&node);
        let fractions = children
            .iter()
            .filter_map(|child| Some(self.queues[child.index()].share(label)?.fraction));
        let sum = fractions.fold(0.0, |sum, fraction| sum + fraction);
        let name = &self.rules.labels[label];

        let rescale = |label| fix(label, Some(node), RESCALE, name);
        let allow = || fix("Allow it", Some(node), ALLOW_ZERO, "true");
        let opening = prose!(
            "The queues under {} add up to {}{}",
            self.name(node),
            percentage(sum),
            on_label(name)
        );
        if (1.0 - sum).abs() > PRECISION {
            if sum.abs() > PRECISION {
                let mut finding = Finding::error(
                    "capacity-sum",
                    prose!("{}. They must add up to 100%, give or take 0.05.", opening),
                );
                let fits = |kept: &NodeId| {
                    children.len() > 1
                        && children.contains(kept)
                        && self.queues[kept.index()]
                            .share(label)
                            .is_some_and(|share| share.fraction <= 1.0)
                };
                if let Some(kept) = self.model.sized.filter(fits) {
                    let keep = format!(
                        "Keep {}, and scale the others",
                        self.model.queues.name(kept)
                    );
                    finding = finding.with_action(fix(&keep, Some(kept), MAKE_ROOM, name));
                }
                return Some(finding.with_action(rescale("Scale them to 100%")));
            }
            let finding = Finding::error(
                "capacity-sum-zero",
                prose!(
                    "{}, so nobody gets the {} that it has.",
                    opening,
                    percentage(own)
                ),
            );
            let finding = match node == Queues::ROOT && label > 0 {
                true => finding.with_hint("The root holds all of any label that a key names, even a key of a queue that is gone."),
                false => finding,
            };
            return (is_strict && own > PRECISION).then(|| {
                finding
                    .with_action(rescale("Share it equally"))
                    .with_action(allow())
            });
        }
        (is_strict && own == 0.0).then(|| {
            let hint = prose!(
                "Give it a {} above 0.",
                Span::code(keys::labelled(name, CAPACITY))
            );
            Finding::error(
                "capacity-of-nothing",
                prose!("{}, but it has 0% to give.", opening),
            )
            .with_hint(hint)
            .with_action(allow())
        })
    }
}
