//! Queues that the scheduler creates as jobs arrive, and the templates for them.

use super::{Kind, Loader, Mode, Queue, Share};
use crate::prose::{Prose, Span};
use crate::yarn_capacity::index::Scope;
use crate::yarn_capacity::keys::{self, CAPACITY};
use crate::yarn_capacity::notation::{self, Unit, Vector};
use crate::{Finding, NodeId, prose};

impl Loader<'_> {
    fn creator(&self, node: NodeId) -> Option<(NodeId, Kind)> {
        let parent = self
            .model
            .queues
            .parent(node)
            .filter(|_| self.model.is_created(node))?;
        Some((parent, self.queues[parent.index()].kind))
    }

    pub(super) fn scope_of(&mut self, node: NodeId) -> Scope {
        match self.creator(node) {
            None => self.index.of(node).clone(),
            Some((parent, Kind::Managed)) => self.index.managed(node, parent),
            Some((parent, _)) => {
                let depth = self.creation_depth(parent, self.index.of(parent));
                self.index.flexible(self.model, node, parent, depth)
            }
        }
    }

    /// The keys that decide which partitions a queue has. Of templates, only the common one counts.
    pub(super) fn labelled_scope(&self, node: NodeId) -> Scope {
        let template = self.creator(node).map(|(parent, kind)| {
            let prefix = if kind == Kind::Managed {
                keys::MANAGED_TEMPLATE
            } else {
                keys::TEMPLATE
            };
            self.index.of(parent).under(prefix)
        });
        template
            .filter(|template| !template.labels().is_empty())
            .unwrap_or(self.index.of(node).clone())
    }

    /// How many levels of queues may be created below a queue.
    pub(super) fn creation_depth(&mut self, node: NodeId, scope: &Scope) -> usize {
        let global = self
            .faults
            .int(None, self.index.global.get(keys::FLEXIBLE_DEPTH));
        let depth = self
            .faults
            .int(Some(node), scope.get(keys::FLEXIBLE_DEPTH))
            .or(global);
        depth.unwrap_or(2).max(0) as usize
    }

    /// A created queue has defaults of its own, and a foothold on each partition of its parent.
    pub(super) fn furnish_created(&self, node: NodeId, queue: &mut Queue) {
        let Some((parent, kind)) = self.creator(node) else {
            return;
        };
        let (above, is_flexible) = (&self.queues[parent.index()], kind != Kind::Managed);
        let uniform = |number, unit| Vector::uniform(number, unit, self.site.resources.len());
        for share in &mut queue.shares {
            let label = &self.rules.labels[share.label];
            let is_unset = |key| queue.scope.for_label(label, key).is_none();
            if is_flexible && share.vector.terms.is_empty() {
                (share.vector, share.weight) = (uniform(1.0, Unit::Weight), 1.0);
                share.max_vector = uniform(100.0, Unit::Percent);
            } else if !is_flexible && is_unset(CAPACITY) {
                share.vector = uniform(0.0, Unit::Percent);
            }
            if above.is_absolute && !is_flexible {
                self.rework_from_amounts(share, above);
            }
            if !is_flexible && is_unset(keys::MAXIMUM) {
                share.max_vector = uniform(100.0, Unit::Percent);
            }
        }
        if is_flexible != self.rules.is_legacy {
            return;
        }
        let weight = if is_flexible { 1.0 } else { -1.0 };
        for label in above.shares.iter().map(|share| share.label) {
            match queue
                .shares
                .binary_search_by_key(&label, |share| share.label)
            {
                Ok(at) if queue.shares[at].weight == -1.0 => queue.shares[at].weight = weight,
                Ok(_) => {}
                Err(at) => queue.shares.insert(
                    at,
                    Share {
                        label,
                        weight,
                        is_implied: true,
                        ..Share::default()
                    },
                ),
            }
        }
    }

    /// Under amounts, Hadoop drops a template's percentages and works others out from its amounts.
    fn rework_from_amounts(&self, share: &mut Share, parent: &Queue) {
        let (calculator, total) = (self.rules.calculator, self.site.total(&self.rules.labels));
        let most = parent
            .share(share.label)
            .map(|above| above.max_amounts.clone())
            .unwrap_or_default();
        let own = if share.max_amounts.is_zero() {
            &most
        } else {
            &share.max_amounts
        };
        share.max_fraction = calculator.part(&total, calculator.smaller(&total, own, &most), &most);
        share.fraction = 0.0;
    }

    pub(super) fn check_creation(&mut self, node: NodeId) {
        if self.queues[node.index()].kind == Kind::Managed {
            self.check_template(node);
        }
        let children = self.model.queues.children(node);
        if let Some(&last) = children
            .iter()
            .rfind(|&&child| self.model.is_created(child))
            && let Some(reason) = self.obstacle(node, last)
        {
            let message = prose!(
                "Hadoop would not create {}, and would reject its job: {}.",
                self.name(last),
                reason
            );
            self.faults
                .add(Some(last), None, Finding::error("not-created", message));
        }
    }

    /// What keeps `parent` from creating `child`, the last that it is asked for.
    fn obstacle(&mut self, parent: NodeId, child: NodeId) -> Option<Prose> {
        let queues = &self.model.queues;
        let children = queues.children(parent);
        let Queue {
            scope,
            kind,
            is_flexible,
            ..
        } = self.queues[parent.index()].clone();
        let key = if kind == Kind::Managed {
            keys::MANAGED_MOST
        } else {
            keys::FLEXIBLE_MOST
        };
        let most = self
            .faults
            .int(Some(parent), scope.get(key))
            .unwrap_or(1000);
        let (levels, anchor) = queues
            .ancestry(child)
            .enumerate()
            .find(|each| !self.model.is_created(each.1))?;
        let depth = self.creation_depth(anchor, self.index.of(anchor));
        let modes = |children| Mode::of(&self.queues, &self.queues[parent.index()], children);
        let listed: Vec<NodeId> = children
            .iter()
            .copied()
            .filter(|&child| !self.model.is_created(child))
            .collect();
        let is_weighted = modes(&listed).0 == Mode::Weight && modes(children).1.len() == 1;
        match kind {
            Kind::Parent if !is_flexible => {
                Some(prose!("{} does not create queues", self.name(parent)))
            }
            _ if children.len() as i64 > most.into() => {
                Some(prose!("{} allows no more queues there", Span::code(key)))
            }
            Kind::Managed if !queues.children(child).is_empty() => {
                Some(prose!("{} creates only leaves", self.name(parent)))
            }
            Kind::Managed => None,
            _ if levels > depth => Some(prose!(
                "it is deeper than {} allows",
                Span::code(keys::FLEXIBLE_DEPTH)
            )),
            _ if self.rules.is_legacy && !is_weighted => Some(prose!(
                "in legacy mode, it and all its siblings must use weights"
            )),
            _ => None,
        }
    }

    fn check_template(&mut self, node: NodeId) {
        let queue = self.queues[node.index()].clone();
        let template = queue.scope.under(keys::MANAGED_TEMPLATE);
        self.faults
            .float(Some(node), template.get(keys::AM_PERCENT));
        for label in self.labels_of(&template) {
            self.relative(node, &template, label, false, 0.0);
            let name = self.rules.labels[label].clone();
            let stated = template.for_label(&name, CAPACITY);
            let resources = &self.site.resources;
            let parse = |text: &str| notation::amounts(text, resources).ok();
            let amounts = self
                .faults
                .read(Some(node), stated, "amounts", &parse)
                .unwrap_or_default();
            if queue.is_absolute {
                self.faults.read(
                    Some(node),
                    template.for_label(&name, keys::MAXIMUM),
                    "amounts",
                    &parse,
                );
            }
            let is_known = match *queue.access == ["*"] {
                true => queue.share(label).is_some(),
                false => queue.may_use(&name),
            };
            let (code, message) = match () {
                () if !amounts.is_zero() && !queue.is_absolute => (
                    "template-mode",
                    prose!(
                        "The template of {} is written as amounts, but the queue itself is not.",
                        self.name(node)
                    ),
                ),
                () if !is_known => (
                    "template-label",
                    prose!(
                        "The template of {} is for the label {}, which the queue itself does not have.",
                        self.name(node),
                        Span::code(&name)
                    ),
                ),
                () => continue,
            };
            self.faults
                .add(Some(node), stated, Finding::error(code, message));
        }
    }
}
