//! A queue's capacity and maximum on each partition.

use super::faults::fix;
use super::{Kind, Loader, Queue, Share};
use crate::config::java;
use crate::prose::Span;
use crate::yarn_capacity::index::{Scope, Stated};
use crate::yarn_capacity::keys::{self, CAPACITY, MAXIMUM};
use crate::yarn_capacity::notation::{self, Unit, Vector};
use crate::yarn_capacity::words::on_label;
use crate::{Finding, NodeId, prose};

const A_CAPACITY: &str = "a percentage (40), a weight (3w) or amounts ([memory=4096,vcores=4])";

impl Loader<'_> {
    pub(super) fn shares(&mut self, node: NodeId, queue: &mut Queue) {
        let scope = queue.scope.clone();
        let is_root = self.parent(node).is_none();
        let labels: Vec<usize> = match is_root {
            true => (0..self.rules.labels.len()).collect(),
            false => self.labels_of(&self.labelled_scope(node)),
        };
        let created = (queue.kind == Kind::Leaf).then_some(1.0);
        let masters = self
            .own_or_global(node, &scope, keys::AM_PERCENT, created)
            .unwrap_or(0.1);
        queue.shares.reserve_exact(labels.len());
        for label in labels {
            let mut share = self.relative(node, &scope, label, is_root, masters);
            self.amounts(node, &scope, &mut share);
            self.vectors(node, &scope, &mut share, is_root);
            let capacity = scope.for_label(&self.rules.labels[label], CAPACITY);
            share.is_unreadable = capacity.is_some_and(|stated| self.faults.is_unreadable(stated));
            queue.shares.push(share);
        }
        let is_amounts = |label: &str| {
            scope
                .for_label(label, CAPACITY)
                .is_some_and(|stated| notation::is_amounts(&stated.value))
        };
        queue.is_absolute = match self.rules.is_legacy {
            true => is_amounts(""),
            false => queue.shares[0].vector.is_all(Unit::Amount),
        };
        let mut labels = queue
            .shares
            .iter()
            .map(|share| &*self.rules.labels[share.label]);
        let odd = labels.find(|label| is_amounts(label) != queue.is_absolute);
        if let Some(label) = odd.filter(|_| self.rules.is_legacy && !is_root) {
            let (with, without) = if queue.is_absolute {
                ("", label)
            } else {
                (label, "")
            };
            let partition = |label: &str| match label {
                "" => prose!("the default partition"),
                _ => prose!("the partition {}", Span::code(label)),
            };
            let message = prose!(
                "The capacity of {} is written as amounts on {} but not on {}. It must be written the same way on all.",
                self.name(node),
                partition(with),
                partition(without)
            );
            let stated = scope.for_label(label, CAPACITY).or(scope.get(CAPACITY));
            self.faults.add(
                Some(node),
                stated,
                Finding::error("mixed-partitions", message),
            );
        }
        self.furnish_created(node, queue);
    }

    /// The partitions that `scope` has a key for, and the default one.
    pub(super) fn labels_of(&self, scope: &Scope) -> Vec<usize> {
        let place = |label| self.rules.labels.iter().position(|known| known == label);
        let mut labels: Vec<usize> = scope
            .labels()
            .into_iter()
            .filter_map(place)
            .chain([0])
            .collect();
        labels.sort_unstable();
        labels.dedup();
        labels
    }

    /// Reads the percentages and the weight.
    pub(super) fn relative(
        &mut self,
        node: NodeId,
        scope: &Scope,
        label: usize,
        is_root: bool,
        masters: f32,
    ) -> Share {
        let name = self.rules.labels[label].clone();
        let [capacity, maximum, own_masters] =
            keys::BY_LABEL.map(|key| scope.for_label(&name, key));
        let is_plain = |stated: &&Stated| !notation::is_bracketed(&stated.value);
        let is_percent = |stated: &&Stated| is_plain(stated) && !stated.value.ends_with('w');

        let weight = self.faults.read(Some(node), capacity, A_CAPACITY, &|text| {
            notation::weight(text).ok()
        });
        let weight = weight.unwrap_or(-1.0);
        if let Some(stated) = capacity
            .filter(|_| weight > 10_000.0 || (weight < -1e-6 && (weight + 1.0).abs() > 1e-6))
        {
            let message = prose!(
                "{} weighs {}{}. A weight must be from 0 to 10,000.",
                self.name(node),
                weight.to_string(),
                on_label(&name)
            );
            self.refuse(node, stated, "weight-range", message, None);
        }
        let percent = match is_root {
            true => 100.0,
            false => self
                .percent(node, capacity.filter(is_percent), true)
                .unwrap_or(0.0),
        };
        let max_percent = match label {
            0 => self
                .percent(node, maximum.filter(is_plain), false)
                .filter(|&percent| percent != -1.0),
            _ => self.percent(
                node,
                maximum.filter(|stated| is_percent(stated) && !is_root),
                true,
            ),
        };
        let own_masters = own_masters.filter(|_| label > 0);
        Share {
            label,
            fraction: percent / 100.0,
            max_fraction: max_percent.unwrap_or(100.0) / 100.0,
            weight,
            masters: self
                .faults
                .float(Some(node), own_masters)
                .unwrap_or(masters),
            ..Share::default()
        }
    }

    fn percent(&mut self, node: NodeId, stated: Option<&Stated>, is_bounded: bool) -> Option<f32> {
        let stated = stated?;
        let is_capacity = !stated.name.ends_with(MAXIMUM);
        let Some(percent) = java::float(&stated.value) else {
            let is_weight = |text: &str| {
                is_capacity && notation::weight(text).is_ok_and(|weight| weight >= 0.0)
            };
            let reads = |text: &str| {
                java::float(text).is_some() || is_weight(text) || notation::is_bracketed(text)
            };
            let wanted = if is_capacity {
                A_CAPACITY
            } else {
                "a percentage (80) or amounts ([memory=4096,vcores=4])"
            };
            self.faults.unreadable(Some(node), stated, wanted, &reads);
            return None;
        };
        if is_bounded && !percent.is_nan() && !(0.0..=100.0).contains(&percent) {
            let message = prose!(
                "{} is {}, but a percentage must be from 0 to 100.",
                Span::code(stated.short_name()),
                percent.to_string()
            );
            self.refuse(
                node,
                stated,
                "percent-range",
                message,
                (!is_capacity).then_some("100"),
            );
            return Some(if is_capacity {
                percent.clamp(0.0, 100.0)
            } else {
                100.0
            });
        }
        Some(percent)
    }

    fn amounts(&mut self, node: NodeId, scope: &Scope, share: &mut Share) {
        let name = self.rules.labels[share.label].clone();
        let site = self.site;
        let [capacity, maximum] = [CAPACITY, MAXIMUM].map(|key| scope.for_label(&name, key));
        [share.amounts, share.max_amounts] = [capacity, maximum].map(|stated| {
            let parse = |text: &str| notation::amounts(text, &site.resources).ok();
            self.faults
                .read(Some(node), stated, "amounts", &parse)
                .unwrap_or_default()
        });
        let above = self
            .parent(node)
            .and_then(|parent| parent.share(share.label));
        let above = above
            .map(|above| above.max_amounts.clone())
            .filter(|most| !most.is_zero());
        if let Some(above) = above {
            if let Some(stated) = maximum.filter(|_| self.exceeds(&share.max_amounts, &above)) {
                let message = prose!(
                    "The maximum of {}{} is {}, which is more than its parent’s {}.",
                    self.name(node),
                    on_label(&name),
                    site.text(&share.max_amounts),
                    site.text(&above)
                );
                let mended = format!("[{}]", site.spelt(&above));
                self.refuse(node, stated, "maximum-above-parent", message, Some(&mended));
            }
            if share.max_amounts.is_zero() && !share.amounts.is_zero() {
                share.max_amounts = above;
            }
        }
        if !share.max_amounts.is_zero() && self.exceeds(&share.amounts, &share.max_amounts) {
            let message = prose!(
                "{} is guaranteed {}{}, which is more than its maximum of {}.",
                self.name(node),
                site.text(&share.amounts),
                on_label(&name),
                site.text(&share.max_amounts)
            );
            let mut finding = Finding::error("minimum-above-maximum", message);
            if let Some(stated) = maximum {
                let raised = format!("[{}]", site.spelt(&share.amounts));
                finding = finding.with_action(fix(
                    "Raise the maximum to match",
                    None,
                    &stated.name,
                    &raised,
                ));
            }
            self.faults.add(Some(node), maximum.or(capacity), finding);
        }
    }

    fn vectors(&mut self, node: NodeId, scope: &Scope, share: &mut Share, is_root: bool) {
        let resources = &self.site.resources;
        if is_root {
            share.vector = Vector::uniform(100.0, Unit::Percent, resources.len());
            return;
        }
        let name = &self.rules.labels[share.label];
        let [capacity, maximum] = [CAPACITY, MAXIMUM].map(|key| scope.for_label(name, key));
        [share.vector, share.max_vector] = [capacity, maximum].map(|stated| {
            let parse = |text: &str| notation::vector(text, resources).ok();
            self.faults
                .read(Some(node), stated, A_CAPACITY, &parse)
                .unwrap_or_default()
        });
        share.weight = share.vector.weight().unwrap_or(share.weight);
        if self.rules.is_legacy {
            return;
        }
        let is_served = !share.vector.terms.is_empty()
            && self
                .parent(node)
                .is_some_and(|parent| parent.share(share.label).is_some());
        if let Some(stated) = maximum.filter(|_| {
            is_served
                && share
                    .max_vector
                    .terms
                    .iter()
                    .any(|term| term.1 == Unit::Weight)
        }) {
            let message = prose!(
                "The maximum of {} is written as a weight. It must be a percentage or an amount.",
                self.name(node)
            );
            self.refuse(node, stated, "weighted-maximum", message, Some(""));
            share.max_vector = Vector::default();
        }
        let divides =
            !self.model.queues.children(node).is_empty() && !scope.flag(keys::MANAGED, false);
        if let Some((stated, term)) = capacity
            .zip(share.vector.foreign.first())
            .filter(|_| divides)
        {
            let message = prose!(
                "The capacity of {} names {}, which is no resource of this cluster.",
                self.name(node),
                Span::code(&term.0)
            );
            self.refuse(node, stated, "unknown-resource", message, None);
        }
    }
}
