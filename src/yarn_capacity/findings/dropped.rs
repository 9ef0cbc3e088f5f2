//! Capacities and maximums that Hadoop drops, in part or whole, or takes for something else.

use super::Remarks;
use crate::config::java;
use crate::prose::Span;
use crate::yarn_capacity::index::Stated;
use crate::yarn_capacity::keys::{self, CAPACITY, MAXIMUM, PREFIX};
use crate::yarn_capacity::load::Share;
use crate::yarn_capacity::load::faults::{change, fix};
use crate::yarn_capacity::notation;
use crate::yarn_capacity::words::{on_label, percentage};
use crate::{Finding, NodeId, prose};

impl Remarks<'_> {
    /// Values that one of Hadoop's readers drops, in part or whole.
    pub(super) fn notation(&mut self, node: NodeId, share: &Share) {
        let now = self.now;
        let label = &now.rules.labels[share.label];
        let [capacity, maximum] =
            [CAPACITY, MAXIMUM].map(|key| now[node].scope.for_label(label, key));
        let legacy_off = || {
            fix(
                "Turn legacy mode off",
                None,
                &format!("{PREFIX}{}", keys::LEGACY),
                "false",
            )
        };
        for stated in [capacity, maximum]
            .into_iter()
            .flatten()
            .filter(|stated| notation::is_bracketed(&stated.value))
        {
            let key = Span::code(stated.short_name());
            let pairs: Vec<(&str, &str)> =
                notation::pairs(stated.value.trim().trim_matches(['[', ']'])).collect();
            let is_relative = |pair: &(&str, &str)| pair.1.trim().ends_with(['%', 'w']);
            let place = |pair: &(&str, &str)| notation::place(pair.0, &now.site.resources);
            let unit = |pair: &(&str, &str)| notation::unit_of(pair.1.trim()).to_string();
            let finding = if now.rules.is_legacy && pairs.iter().any(is_relative) {
                Finding::warning(
                    "vector-in-legacy",
                    prose!(
                        "{} has percentages or weights in brackets, which legacy mode ignores.",
                        key
                    ),
                )
                .with_action(legacy_off())
            } else if now.rules.is_legacy && !notation::is_amounts(&stated.value) {
                Finding::warning(
                    "blanks-around",
                    prose!(
                        "{} has blanks around its brackets, so Hadoop ignores it.",
                        key
                    ),
                )
                .with_action(change(stated, stated.value.trim()))
            } else if let Some(pair) = pairs
                .iter()
                .find(|pair| !is_relative(pair) && !notation::is_unit(&unit(pair)))
            {
                let fate = if now.rules.is_legacy && place(pair) == Some(0) {
                    "drops the memory, and the rest with it: the whole value counts as zero"
                } else if now.rules.is_legacy {
                    "drops that amount"
                } else {
                    "ignores the unit"
                };
                let finding = Finding::warning(
                    "unknown-unit",
                    prose!(
                        "{} uses the unit {}, which Hadoop does not know, so it {}.",
                        key,
                        Span::code(unit(pair)),
                        fate
                    ),
                );
                let meant = ["Mi", "Gi", "Ti"]
                    .into_iter()
                    .find(|meant| unit(pair).to_uppercase().starts_with(&meant[..1]));
                match meant.map(|meant| pair.1.trim().replace(&unit(pair), meant)) {
                    Some(amount) => finding
                        .with_hint(prose!("Write {}.", Span::code(&amount)))
                        .with_action(change(
                            stated,
                            &stated.value.replace(pair.1.trim(), &amount),
                        )),
                    None => finding,
                }
            } else if let Some(pair) = pairs.iter().find(|pair| place(pair).is_none()) {
                Finding::warning(
                    "unknown-resource",
                    prose!(
                        "{} names {}, which is no resource of this cluster, so Hadoop drops it.",
                        key,
                        Span::code(pair.0)
                    ),
                )
                .with_hint("If the cluster has it, add it to the cluster’s size.")
            } else if !pairs.iter().any(|pair| {
                place(pair) == Some(0) && pair.1.contains(|digit| ('1'..='9').contains(&digit))
            }) && pairs
                .iter()
                .any(|pair| pair.1.contains(|digit| ('1'..='9').contains(&digit)))
            {
                Finding::warning(
                    "no-memory",
                    prose!(
                        "{} has no memory, so Hadoop drops its other resources too.",
                        key
                    ),
                )
            } else {
                continue;
            };
            self.about(node, Some(stated), finding);
        }
        let is_lost = !now.rules.is_legacy && share.vector.terms.is_empty() && share.fraction > 0.0;
        if let Some(stated) = capacity.filter(|_| is_lost) {
            let message = prose!(
                "Outside legacy mode a capacity must be plain digits on one line, so {} gets nothing.",
                now.name(node)
            );
            let plain = java::float(&stated.value).unwrap_or_default().to_string();
            self.about(
                node,
                capacity,
                Finding::warning("capacity-lost", message).with_action(change(stated, &plain)),
            );
        }
    }

    /// Numbers that Hadoop takes without a look at their range.
    pub(super) fn odd_number(&mut self, node: Option<NodeId>, stated: &Stated) {
        let is_odd: fn(f32) -> bool = match stated.suffix().rsplit('.').next().unwrap_or_default() {
            CAPACITY | MAXIMUM => f32::is_nan,
            keys::USER_FACTOR => |number| !(0.0..f32::INFINITY).contains(&number) && number != -1.0,
            keys::USER_PERCENT => |number| !(0.0..f32::INFINITY).contains(&number),
            // One above 1 has a finding of its own.
            keys::AM_PERCENT => |number| number.is_nan() || number < 0.0,
            _ => return,
        };
        if let Some(number) =
            java::float(stated.value.trim_end_matches('w')).filter(|&it| is_odd(it))
        {
            let message = prose!(
                "{} is {}. Hadoop does not check it, and computes with it as it is.",
                Span::code(stated.short_name()),
                java::float_text(number)
            );
            let finding = Finding::warning("odd-number", message)
                .on_line(stated.line)
                .with_action(change(stated, ""));
            self.found
                .push(node.into_iter().fold(finding, Finding::about));
        }
    }

    pub(super) fn ceiling(&mut self, node: NodeId, share: &Share) {
        let now = self.now;
        let label = &now.rules.labels[share.label];
        let Some(stated) = now[node]
            .scope
            .for_label(label, MAXIMUM)
            .filter(|_| now.rules.is_legacy)
        else {
            return;
        };
        let (name, figures) = (
            prose!("{}{}", now.name(node), on_label(label)),
            &share.figures,
        );
        let (code, message) = match now[node].is_absolute {
            true if share.max_fraction != 1.0 => (
                "maximum-ignored",
                prose!(
                    "The maximum of {} is a percentage, which does nothing where the capacity is in amounts.",
                    name
                ),
            ),
            true => return,
            false if notation::is_amounts(&stated.value) => (
                "maximum-ignored",
                prose!(
                    "The maximum of {} is in amounts, which does nothing unless the capacity is too.",
                    name
                ),
            ),
            false if share.max_fraction > 1.0 => (
                "maximum-above-100",
                prose!(
                    "The maximum of {} is above 100%, but its parent’s ceiling still holds it back.",
                    name
                ),
            ),
            false if share.max_fraction <= 0.0 => (
                "maximum-zero",
                prose!(
                    "The maximum of {} leaves it no room at all, so no job can run there.",
                    name
                ),
            ),
            false if figures.absolute > figures.absolute_max + 0.001 => (
                "maximum-below-capacity",
                prose!(
                    "{} is guaranteed {} of {}, but its ceiling is {}, so it can never use all of that. Hadoop 3.3 and older refuse this.",
                    name,
                    percentage(figures.absolute),
                    now.whole(),
                    percentage(figures.absolute_max)
                ),
            ),
            false => return,
        };
        self.about(
            node,
            Some(stated),
            Finding::warning(code, message).with_action(change(stated, "")),
        );
    }
}
