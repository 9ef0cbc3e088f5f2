//! Settings that load, and do something other than what they seem to say.

use super::Remarks;
use crate::answer::{Action, Effect};
use crate::config::java;
use crate::prose::{Prose, Span};
use crate::yarn_capacity::divide::{Cut, Serving};
use crate::yarn_capacity::index::Stated;
use crate::yarn_capacity::keys::{self, CAPACITY, MAXIMUM, PREFIX};
use crate::yarn_capacity::load::faults::{change, fix};
use crate::yarn_capacity::load::{Kind, Mode, Share};
use crate::yarn_capacity::notation;
use crate::yarn_capacity::resources::Calculator;
use crate::yarn_capacity::words::{on_label, percentage};
use crate::{Edit, Finding, NodeId, prose};

impl Remarks<'_> {
    pub(super) fn traps(&mut self) {
        let now = self.now;
        self.masters(None, now.index.global.get(keys::AM_PERCENT));
        for &node in now.tree.rows() {
            for share in now[node].shares.iter().filter(|share| !share.is_implied) {
                if node != now.tree.root() {
                    self.notation(node, share);
                    self.ceiling(node, share);
                }
                self.outcome(node, share);
            }
            match now[node].kind {
                Kind::Leaf => self.leaf(node),
                _ => self.parent(node),
            }
        }
        self.labels();
        self.unchecked();
    }

    /// Values that one of Hadoop's readers drops, in part or whole.
    fn notation(&mut self, node: NodeId, share: &Share) {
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
                let fate = if now.rules.is_legacy {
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
                let mended = meant.map(|meant| {
                    stated
                        .value
                        .replace(pair.1.trim(), &pair.1.trim().replace(&unit(pair), meant))
                });
                mended
                    .map(|mended| change(stated, &mended))
                    .into_iter()
                    .fold(finding, Finding::with_action)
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

    fn ceiling(&mut self, node: NodeId, share: &Share) {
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

    fn outcome(&mut self, node: NodeId, share: &Share) {
        let now = self.now;
        let (label, figures) = (&now.rules.labels[share.label], &share.figures);
        let stated = now[node].scope.for_label(label, CAPACITY);
        if !now[node].may_use(label) && figures.absolute > 0.0 {
            let message = prose!(
                "{} is guaranteed {} of the partition {}, but may not use that label.",
                now.name(node),
                percentage(figures.absolute),
                Span::code(label)
            );
            let access: Vec<&str> = now[node]
                .access
                .iter()
                .take(100)
                .chain([label])
                .map(String::as_str)
                .collect();
            let grant = fix(
                "Let it use the label",
                Some(node),
                keys::LABELS,
                &access.join(","),
            );
            self.about(
                node,
                stated,
                Finding::warning("capacity-without-access", message).with_action(grant),
            );
        }
        if !figures.scaling.is_empty() && !figures.min.is_zero() {
            let message = prose!(
                "The queues under {} ask for {}{}, but there are only {}, so all are scaled to fit.",
                now.name(node),
                now.site.text(&figures.claimed),
                on_label(label),
                now.site.text(&figures.min)
            );
            self.about(node, stated, Finding::warning("scaled-down", message));
        }
        // Rounding alone can leave the last queue a little short.
        let is_short = |(at, serving): (usize, &Serving)| {
            serving.cut == Some(Cut::Exhausted)
                && serving.due - figures.min.of(at) as f64 > (serving.due / 50.0).max(2.0)
        };
        if figures.servings.iter().enumerate().any(is_short) {
            let message = prose!(
                "{} gets less than it asks for{}, because the queues served before it leave too little.",
                now.name(node),
                on_label(label)
            );
            let hint = "A refresh serves siblings in another order than a restart, so another of them may go short.";
            self.about(
                node,
                stated,
                Finding::warning("overbooked", message).with_hint(hint),
            );
        }
    }

    fn masters(&mut self, node: Option<NodeId>, stated: Option<&Stated>) {
        let number = stated.and_then(|stated| java::double(&stated.value));
        if let Some((stated, number)) = stated.zip(number).filter(|pair| pair.1 > 1.0) {
            let message = prose!(
                "{} is a fraction, despite its name. At {} it limits nothing.",
                Span::code(stated.short_name()),
                number.to_string()
            );
            let finding = Finding::warning("am-percent", message)
                .on_line(stated.line)
                .with_action(change(stated, &(number / 100.0).to_string()));
            self.found
                .push(node.into_iter().fold(finding, Finding::about));
        }
    }

    fn leaf(&mut self, node: NodeId) {
        let now = self.now;
        self.masters(Some(node), now[node].scope.get(keys::AM_PERCENT));
        let is_sized = now.rules.is_legacy && !now[node].is_absolute || !now.total.is_zero();
        if now
            .limits(node)
            .is_some_and(|limits| limits.applications == 0)
            && now[node].applications < 0
            && !now[node].is_stopped
            && now.loads
            && is_sized
        {
            let message = prose!(
                "{} rejects every job: its part of the cluster’s limit on jobs comes to 0.",
                now.name(node)
            );
            let allow = fix(
                "Let it take 100 jobs",
                Some(node),
                keys::APPLICATIONS,
                "100",
            );
            self.about(
                node,
                None,
                Finding::warning("no-applications", message).with_action(allow),
            );
        }
    }

    fn parent(&mut self, node: NodeId) {
        let now = self.now;
        let (children, list) = (now.tree.children(node), now[node].scope.get(keys::QUEUES));
        let is_repeat = |child: &&NodeId| {
            now.index.by_path.get(&now.model.queues.path(**child)) != Some(*child)
        };
        let is_first = now.index.by_path.get(&now.model.queues.path(node)) == Some(&node);
        if let Some(&child) = children.iter().filter(|_| is_first).find(is_repeat) {
            let message = prose!(
                "{} lists {} twice, so its capacity counts twice.",
                now.name(node),
                now.name(child)
            );
            let remove = Action::new("List it once", Effect::Edit(Edit::Remove { node: child }));
            self.about(
                node,
                list,
                Finding::warning("listed-twice", message).with_action(remove),
            );
        }
        if !now.rules.is_legacy || !now.loads {
            return;
        }
        let mode = now.mode(node);
        if now[node].is_flexible && now[node].kind == Kind::Parent && mode != Mode::Weight {
            let message = prose!(
                "{} can never create a queue: in legacy mode its children must use weights for that.",
                now.name(node)
            );
            self.about(
                node,
                now[node].scope.get(keys::FLEXIBLE),
                Finding::warning("creation-needs-weights", message),
            );
        }
        let is_percent = |child: &NodeId| now[*child].shares[0].fraction > 0.0;
        if let Some(child) = children
            .iter()
            .copied()
            .find(is_percent)
            .filter(|_| mode == Mode::Absolute)
        {
            let message = prose!(
                "{} uses a percentage beside amounts. That loads only because it is listed before them, and a refresh may refuse it.",
                now.name(child)
            );
            self.about(node, list, Finding::warning("mixed-by-luck", message));
        }
        let has_vcores = children
            .iter()
            .any(|&child| now[child].shares[0].amounts.of(1) > 0);
        if node == now.tree.root() && has_vcores && now.rules.calculator == Calculator::Default {
            let dominant = fix(
                "Use the dominant calculator",
                None,
                &format!("{PREFIX}{}", keys::CALCULATOR),
                Calculator::DOMINANT,
            );
            let message = "The default calculator looks only at memory, so the vcores in these capacities are shown but not enforced.";
            self.found
                .push(Finding::note("vcores-unenforced", message).with_action(dominant));
        }
    }

    /// Leaves that may ask for a label, and would wait there for ever.
    fn labels(&mut self) {
        let now = self.now;
        for label in now
            .partitions()
            .into_iter()
            .skip(1)
            .take(crate::yarn_capacity::MOST_PARTITIONS)
        {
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

    /// Settings with faults of their own, which we do not look for.
    fn unchecked(&mut self) {
        let now = self.now;
        let ends = [
            "mapping-rule-json",
            "mapping-rule-json-file",
            "workflow-priority-mappings",
            "multi-node-sorting.policy",
            "management-policy",
        ];
        let scopes = now
            .tree
            .rows()
            .iter()
            .map(|&node| now.index.of(node))
            .chain([&now.index.global]);
        let is_reservable = |stated: &Stated| {
            stated.suffix() == keys::RESERVABLE
                && java::trim(&stated.value).eq_ignore_ascii_case("true")
        };
        let all = scopes.flat_map(|scope| scope.all());
        let found: Vec<&Stated> = all
            .filter(|stated| {
                is_reservable(stated) || ends.iter().any(|end| stated.name.ends_with(end))
            })
            .collect();
        if let Some(first) = found.first() {
            let keys = Prose::list(
                found
                    .iter()
                    .take(3)
                    .map(|stated| Span::code(stated.short_name())),
                found.len(),
            );
            self.found.push(
                Finding::note(
                    "not-checked",
                    prose!("The verdict does not cover {}.", keys),
                )
                .on_line(first.line),
            );
        }
    }
}
