//! One queue's own settings, apart from its capacities and its containers.

use std::rc::Rc;

use super::faults::{change, unknown_class};
use super::{Kind, Loader, Queue};
use crate::config::{java, spelling};
use crate::prose::{Prose, Span};
use crate::yarn_capacity::index::{Scope, Stated};
use crate::yarn_capacity::keys;
use crate::{Finding, NodeId, prose};

pub const LEAF_POLICIES: [&str; 4] = [
    "fifo",
    "fair",
    "fifo-with-partitions",
    "fifo-for-pending-apps",
];
pub const PARENT_POLICIES: [&str; 2] = ["utilization", "priority-utilization"];

impl Loader<'_> {
    pub(super) fn queue(&mut self, node: NodeId) -> Queue {
        let scope = self.scope_of(node);
        let is_created = self.model.is_created(node);
        let has_children = !self.model.queues.children(node).is_empty();
        let is_flexible =
            scope.flag(keys::FLEXIBLE, false) && !is_created || is_created && has_children;
        let kind = match () {
            () if scope.flag(keys::MANAGED, false) && !is_created => Kind::Managed,
            () if has_children || is_flexible => Kind::Parent,
            () => Kind::Leaf,
        };
        let mut queue = Queue {
            scope: scope.clone(),
            kind,
            is_flexible,
            ..Queue::default()
        };
        if kind == Kind::Leaf && self.parent(node).is_none() {
            let finding = Finding::error(
                "no-queues",
                "The root lists no queues, so there is nowhere to run a job.",
            );
            let hint = prose!(
                "Add a queue, or set {}.",
                Span::code("yarn.scheduler.capacity.root.queues")
            );
            self.faults.add(Some(node), None, finding.with_hint(hint));
        }
        if let Some(stated) = scope
            .get(keys::RESERVABLE)
            .filter(|_| kind != Kind::Leaf && scope.flag(keys::RESERVABLE, false))
        {
            let message = prose!(
                "{} is a parent, and only a leaf can be reservable.",
                self.name(node)
            );
            self.refuse(node, stated, "reservable-parent", message, Some(""));
        }
        self.labels(node, &mut queue);
        self.shares(node, &mut queue);
        self.allocation(node, &mut queue);
        self.state(node, &mut queue);
        self.lifetimes(node, &mut queue);
        self.ordering(node, &queue);
        self.user_weights(node, &mut queue);
        self.faults.int(Some(node), scope.get("priority"));
        queue.parallel = match scope.get(keys::PARALLEL) {
            own @ Some(_) => self
                .faults
                .read(Some(node), own, "a whole number", &java::int),
            None => self.faults.int(None, self.index.global.get(keys::PARALLEL)),
        }
        .unwrap_or(i32::MAX);
        if kind == Kind::Leaf {
            self.leaf(node, &mut queue);
        } else {
            self.creation_depth(node, &scope);
        }
        queue
    }

    /// Notes an error in `stated`. `mended` is a value that would put it right, "" being none.
    pub(super) fn refuse(
        &mut self,
        node: NodeId,
        stated: &Stated,
        code: &'static str,
        message: Prose,
        mended: Option<&str>,
    ) {
        let finding = Finding::error(code, message);
        let finding = mended
            .into_iter()
            .map(|value| change(stated, value))
            .fold(finding, Finding::with_action);
        self.faults.add(Some(node), Some(stated), finding);
    }

    /// A leaf's own number, else the global one. Hadoop reads both.
    pub(super) fn own_or_global(
        &mut self,
        node: NodeId,
        scope: &Scope,
        key: &str,
        created: Option<f32>,
    ) -> Option<f32> {
        let global = self.faults.float(None, self.index.global.get(key));
        let is_flexible = self.model.is_created(node)
            && self
                .parent(node)
                .is_some_and(|parent| parent.kind != Kind::Managed);
        self.faults
            .float(Some(node), scope.get(key))
            .or(created.filter(|_| is_flexible))
            .or(global)
    }

    fn labels(&mut self, node: NodeId, queue: &mut Queue) {
        let own_default = queue.scope.get(keys::DEFAULT_LABEL);
        queue.default_label = own_default.map(|stated| java::trim(&stated.value).into());
        let Some((above, above_default)) = self
            .parent(node)
            .map(|parent| (parent.access.clone(), parent.default_label.clone()))
        else {
            queue.access = Rc::new(["*".into()]);
            return;
        };
        let stated = queue.scope.get(keys::LABELS).cloned();
        queue.access = stated.as_ref().map_or(above.clone(), |stated| {
            let mut labels: Vec<&str> = stated.value.split(',').map(java::trim).collect();
            let is_all = labels.contains(&"*");
            labels.retain(|&label| !label.is_empty() && (label == "*" || !is_all));
            labels.sort_unstable();
            labels.dedup();
            labels.into_iter().map(String::from).collect()
        });
        let covers = |all: &[String], label: &String| all.binary_search(label).is_ok();
        if own_default.is_none()
            && (stated.is_none() || above.iter().all(|label| covers(&queue.access, label)))
        {
            queue.default_label = above_default;
        }
        let Some((stated, parent)) = stated
            .zip(self.model.queues.parent(node))
            .filter(|_| *above != ["*"])
        else {
            return;
        };
        let extra: Vec<&String> = queue
            .access
            .iter()
            .filter(|label| !covers(&above, label))
            .collect();
        if !extra.is_empty() {
            let message = prose!(
                "{} asks for {}, but a queue can only use labels that its parent {} can.",
                self.name(node),
                Prose::list(
                    extra.iter().take(4).map(|&label| Span::code(label)),
                    extra.len()
                ),
                self.name(parent)
            );
            self.refuse(node, &stated, "label-not-in-parent", message, Some(""));
        }
    }

    fn state(&mut self, node: NodeId, queue: &mut Queue) {
        let is_above_stopped = self.parent(node).is_some_and(|parent| parent.is_stopped);
        queue.is_stopped = is_above_stopped;
        let Some(stated) = queue.scope.get(keys::STATE) else {
            return;
        };
        match &*stated.value.to_uppercase() {
            "STOPPED" => queue.is_stopped = true,
            "RUNNING" if is_above_stopped => {
                let message = prose!(
                    "{} is set to RUNNING, but the queue above it is stopped.",
                    self.name(node)
                );
                self.refuse(node, stated, "running-under-stopped", message, Some(""));
            }
            "RUNNING" => {}
            other => {
                let message = prose!(
                    "The state of {} is {}. It must be RUNNING or STOPPED, with no blanks around it.",
                    self.name(node),
                    Span::code(format!("\"{}\"", stated.value))
                );
                let meant = spelling::meant(other.trim(), ["RUNNING", "STOPPED"])
                    .or(Some("STOPPED")
                        .filter(|_| ["PAUSED", "DRAINING", "DISABLED", "STOP"].contains(&other)));
                self.refuse(node, stated, "bad-state", message, meant);
            }
        }
    }

    fn lifetimes(&mut self, node: NodeId, queue: &mut Queue) {
        let [longest, default] = [keys::LONGEST_LIFE, keys::DEFAULT_LIFE].map(|key| {
            self.faults
                .long(Some(node), queue.scope.get(key))
                .unwrap_or(-1)
        });
        let Some(parent) = self.parent(node) else {
            (queue.longest_life, queue.default_life) =
                (longest, Some(default).filter(|&life| life >= 0));
            return;
        };
        let longest = if longest >= 0 {
            longest
        } else {
            parent.longest_life
        };
        let inherited = parent.default_life.map(|life| life.min(longest));
        let life = Some(default).filter(|&life| life >= 0).or(inherited);
        queue.longest_life = longest;
        queue.default_life = life.map(|life| if life <= 0 { longest } else { life });
        if let Some(stated) = queue
            .scope
            .get(keys::DEFAULT_LIFE)
            .filter(|_| longest > 0 && default > longest)
        {
            let message = prose!(
                "Jobs in {} may live {} seconds at most, but its default lifetime is {}.",
                self.name(node),
                longest.to_string(),
                default.to_string()
            );
            self.refuse(
                node,
                stated,
                "lifetime",
                message,
                Some(&longest.to_string()),
            );
        }
    }

    fn ordering(&mut self, node: NodeId, queue: &Queue) {
        let Some(stated) = queue.scope.get(keys::ORDERING) else {
            return;
        };
        let policy = java::trim(&stated.value);
        let (allowed, others, kind): (&[&str], &[&str], _) = match queue.kind {
            Kind::Leaf => (&LEAF_POLICIES, &PARENT_POLICIES, "leaf"),
            _ => (&PARENT_POLICIES, &LEAF_POLICIES, "parent"),
        };
        if allowed.contains(&policy) {
            return;
        }
        let finding = match others.contains(&policy) {
            true => Finding::error(
                "ordering-policy",
                prose!(
                    "{} is a {}, so it cannot have the ordering policy {}.",
                    self.name(node),
                    kind,
                    Span::code(policy)
                ),
            ),
            false => unknown_class(policy, "ordering policy"),
        };
        let hint = prose!("A {} takes {}.", kind, allowed.join(" or "));
        let meant = spelling::meant(policy, allowed.iter().copied()).unwrap_or_default();
        self.faults.add(
            Some(node),
            Some(stated),
            finding.with_hint(hint).with_action(change(stated, meant)),
        );
    }
}
