//! Settings that load, and do something other than what they seem to say.

use super::Remarks;
use crate::answer::{Action, Effect};
use crate::config::{Progress, java};
use crate::prose::{Prose, Span};
use crate::yarn_capacity::divide::{Cut, Serving};
use crate::yarn_capacity::index::Stated;
use crate::yarn_capacity::keys::{self, CAPACITY, PREFIX};
use crate::yarn_capacity::load::faults::{change, fix};
use crate::yarn_capacity::load::{Kind, Mode, Share};
use crate::yarn_capacity::resources::Calculator;
use crate::yarn_capacity::words::{on_label, percentage};
use crate::{Edit, Finding, NodeId, prose};

impl Remarks<'_> {
    pub(super) async fn traps(&mut self, progress: &Progress<'_>) {
        let now = self.now;
        self.masters(None, now.index.global.get(keys::AM_PERCENT));
        for &node in now.tree.rows() {
            progress.visit().await;
            for share in now[node].shares.iter().filter(|share| !share.is_implied) {
                if node != now.tree.root() && !now.model.is_created(node) {
                    self.notation(node, share);
                    self.ceiling(node, share);
                }
                self.outcome(node, share);
            }
            self.parallel(node);
            match now[node].kind {
                Kind::Leaf => self.leaf(node),
                _ => self.parent(node),
            }
        }
        self.labels(progress).await;
        self.access(progress).await;
        self.unchecked();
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
            .job_limits(node)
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
        let is_shut = now
            .job_limits(node)
            .is_some_and(|limits| limits.applications > 0 && limits.applications_per_user <= 0);
        if let Some(message) = now
            .closure(node)
            .filter(|_| is_shut && !now[node].is_stopped && now.loads)
        {
            let stated = now[node].scope.get(keys::USER_FACTOR);
            self.about(
                node,
                stated,
                Finding::warning("no-user-applications", message),
            );
        }
    }

    /// Said of the highest queue that lets no job run.
    fn parallel(&mut self, node: NodeId) {
        let now = self.now;
        let is_shut = |node: NodeId| now[node].parallel <= 0;
        if !is_shut(node) || now.tree.ancestry(node).skip(1).any(is_shut) {
            return;
        }
        let own = now[node].scope.get(keys::PARALLEL);
        if let Some(stated) = own.or(now.index.global.get(keys::PARALLEL)) {
            let message = prose!(
                "{} is {}, so no job in {} ever starts.",
                Span::code(stated.short_name()),
                now[node].parallel.to_string(),
                now.name(node)
            );
            let finding = Finding::warning("no-parallel-apps", message);
            self.about(node, Some(stated), finding.with_action(change(stated, "")));
        }
    }

    fn parent(&mut self, node: NodeId) {
        let now = self.now;
        let (children, list) = (now.tree.children(node), now[node].scope.get(keys::QUEUES));
        let is_repeat = |child: &&NodeId| now.index.first_of(**child) != **child;
        let is_first = now.index.first_of(node) == node;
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
