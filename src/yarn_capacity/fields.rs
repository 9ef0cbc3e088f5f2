//! What a person can set: beside the text, and on each queue.

use super::columns::Measure;
use super::evaluation::Evaluation;
use super::keys::{self, PREFIX};
use super::load::Kind;
use super::notation;
use super::resources::{Amounts, Calculator};
use super::site::{CONTAINER_DEFAULTS, LARGEST, PARTITION, SMALLEST};
use crate::cell::Value;
use crate::config::{cluster, java};
use crate::explanation::{NodeField, Record};
use crate::settings::Field;
use crate::{Edit, NodeId};

/// A key, what it means, what holds without it, and its choices.
type Described = (
    &'static str,
    &'static str,
    &'static str,
    &'static [&'static str],
);

/// Typed for the single blank that gives a queue no labels.
const NO_LABELS: &str = "none";

const FLAG: &[&str] = &["true", "false"];

const OF_FILE: &[Described] = &[
    (
        "yarn.scheduler.capacity.resource-calculator",
        "Whether only memory counts, or every resource.",
        "memory only",
        &[Calculator::DEFAULT, Calculator::DOMINANT],
    ),
    (
        "yarn.scheduler.capacity.legacy-queue-mode.enabled",
        "Turn it off to mix percentages, weights and amounts.",
        "true",
        FLAG,
    ),
    (
        "yarn.scheduler.capacity.maximum-applications",
        "How many jobs the whole cluster takes. Leaves get their part of it.",
        "10000",
        &[],
    ),
    (
        "yarn.scheduler.capacity.maximum-am-resource-percent",
        "The AM fraction of each leaf that sets none.",
        "0.1",
        &[],
    ),
    (
        "yarn.scheduler.capacity.user-limit-factor",
        "The user factor of each leaf that sets none.",
        "1",
        &[],
    ),
    (
        "yarn.scheduler.capacity.queue-mappings",
        "Which queue the jobs of a user or a group go to.",
        "none",
        &[],
    ),
];

const OF_LEAF: &[Described] = &[
    (
        keys::USER_FACTOR,
        "How many times the guarantee one user may hold. -1 lifts the limit.",
        "1",
        &[],
    ),
    (
        keys::USER_PERCENT,
        "The least percentage of the queue that a user is cut to when many compete.",
        "100",
        &[],
    ),
    (
        keys::AM_PERCENT,
        "The fraction of the queue, from 0 to 1, that ApplicationMasters may hold.",
        "0.1",
        &[],
    ),
    (
        keys::APPLICATIONS,
        "How many jobs may be in the queue, running or waiting.",
        "its part of the cluster’s",
        &[],
    ),
    (
        keys::ORDERING,
        "Which of its jobs is served first.",
        "fifo",
        &["fifo", "fair"],
    ),
];

const OF_PARENT: &[Described] = &[
    (
        keys::ALLOW_ZERO,
        "Lets its children add up to 0%.",
        "false",
        FLAG,
    ),
    (
        keys::FLEXIBLE,
        "Lets it create queues as jobs arrive.",
        "false",
        FLAG,
    ),
];

const OF_ANY: &[Described] = &[
    (
        keys::STATE,
        "A stopped queue takes no new jobs.",
        "its parent’s",
        &["RUNNING", "STOPPED"],
    ),
    (
        keys::PARALLEL,
        "How many jobs may run at once in it and below it.",
        "unlimited",
        &[],
    ),
    (
        keys::LABELS,
        "The labels that it may use, with commas between. * is all, and the word none is no label. The file holds that as a single blank.",
        "its parent’s",
        &[],
    ),
    (
        keys::DEFAULT_LABEL,
        "Where jobs go that ask for no label.",
        "its parent’s",
        &[],
    ),
];

impl Evaluation {
    pub fn fields(&self) -> Vec<Field> {
        let site = &self.site;
        let typed = |key, label, default| Field {
            key,
            label,
            default,
            choices: Vec::new(),
        };
        let partitions = self.partitions();
        let label = match (site.known_size(&site.partition), partitions.len()) {
            (Some(_), 1) => "Cluster size",
            (Some(_), _) => "Size of this partition",
            (None, 1) => "Cluster size (a sample until you give it)",
            (None, _) => "Size of this partition (a sample until you give it)",
        };
        let mut fields = vec![typed(cluster::KEY, label, site.spelt(self.size()))];
        if partitions.len() > 1 {
            let choice = |&label: &&str| {
                (
                    label.into(),
                    (if label.is_empty() { "No label" } else { label }).into(),
                )
            };
            fields.push(Field {
                choices: partitions.iter().map(choice).collect(),
                ..typed(PARTITION, "Partition", String::new())
            });
        }
        let pair = |amounts: Amounts| format!("memory={},vcores={}", amounts.of(0), amounts.of(1));
        fields.push(typed(
            SMALLEST,
            "Smallest container",
            pair(site.step.clone()),
        ));
        if self
            .tree
            .rows()
            .iter()
            .any(|&node| self[node].largest != site.largest)
        {
            let largest = [0, 1].map(|at| site.largest[at].unwrap_or(CONTAINER_DEFAULTS[1][at]));
            fields.push(typed(
                LARGEST,
                "Largest container",
                pair(Amounts(largest.into())),
            ));
        }
        fields
    }

    pub fn node_fields(&self, node: NodeId) -> Vec<NodeField> {
        let described: &[&[Described]] = match self[node].kind {
            _ if self.model.is_created(node) => &[],
            _ if node == self.tree.root() => &[OF_FILE, OF_PARENT],
            Kind::Leaf => &[OF_LEAF, OF_ANY, &OF_PARENT[1..]],
            Kind::Parent | Kind::Managed => &[OF_ANY, OF_PARENT],
        };
        let field = |&(key, help, default, choices): &Described| {
            let global = self
                .index
                .global
                .get(key.strip_prefix(PREFIX).unwrap_or(key));
            let (own, inherited) = match key.starts_with(PREFIX) {
                true => (global, None),
                false => (
                    self[node].scope.get(key),
                    global.filter(|_| key != keys::APPLICATIONS && keys::is_global(key)),
                ),
            };
            NodeField {
                key,
                help,
                value: own.map(|stated| match java::trim(&stated.value) {
                    "" if key == keys::LABELS => NO_LABELS.into(),
                    _ => stated.value.to_string(),
                }),
                default: inherited.map_or(default, |stated| &stated.value).into(),
                choices,
            }
        };
        described.iter().copied().flatten().map(field).collect()
    }

    /// A bare number keeps the unit that the cell has. `40%` is always a percentage.
    pub fn setting(&self, node: NodeId, key: &str, typed: &str) -> Edit {
        let Some(measure) = Measure::named(key).filter(|&measure| measure <= Measure::Maximum)
        else {
            let is_none = typed.trim().eq_ignore_ascii_case(NO_LABELS)
                && !self.partitions().contains(&typed.trim());
            let is_blank = key == keys::LABELS && (typed == " " || is_none);
            return Edit::set(node, key, if is_blank { " " } else { typed.trim() });
        };
        let typed = typed.trim();
        let written = self
            .written(node, measure)
            .map_or("", |stated| java::trim(&stated.value));
        let mut amounts = notation::amounts(written, &self.site.resources).unwrap_or_default();
        let value = match (typed.strip_suffix('%'), typed.parse::<f64>()) {
            (Some(percent), _) => percent.trim().into(),
            (_, Ok(_)) if written.ends_with('w') => format!("{typed}w"),
            (_, Ok(memory)) if notation::is_amounts(written) => {
                amounts.set(0, memory as i64);
                format!("[{}]", self.site.spelt(&amounts))
            }
            _ => typed.into(),
        };
        let name = if measure == Measure::Capacity {
            keys::CAPACITY
        } else {
            keys::MAXIMUM
        };
        Edit::set(node, &keys::labelled(&self.site.partition, name), value)
    }

    pub fn record(&self, node: NodeId) -> Record {
        let scope = &self[node].scope;
        let settings = [
            ("capacity", self.written(node, Measure::Capacity)),
            ("max_capacity", self.written(node, Measure::Maximum)),
            ("state", scope.get(keys::STATE)),
            ("accessible_node_labels", scope.get(keys::LABELS)),
            ("user_limit_factor", scope.get(keys::USER_FACTOR)),
            ("minimum_user_limit_percent", scope.get(keys::USER_PERCENT)),
            ("maximum_am_resource_percent", scope.get(keys::AM_PERCENT)),
            ("maximum_applications", scope.get(keys::APPLICATIONS)),
        ];
        let configured = settings.map(|(key, stated)| {
            let value = stated.map(|stated| {
                stated
                    .value
                    .parse()
                    .map_or(Value::Text(stated.value.to_string()), Value::Real)
            });
            (key, value.unwrap_or(Value::Unset))
        });
        let creation = if self.model.is_created(node) {
            "dynamic"
        } else {
            "static"
        };
        Record {
            path: self.model.queues.path(node),
            names: vec![
                ("queue", Value::Text(self.model.queues.name(node).into())),
                ("creation", Value::Text(creation.into())),
            ],
            configured: configured.into(),
        }
    }
}
