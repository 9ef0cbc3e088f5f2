//! What the scheduler does as it starts: it reads each queue's settings and checks them. Hadoop
//! stops at the first fault. We note each one, and go on with the default.

mod allocation;
mod created;
pub mod faults;
mod leaf;
mod mappings;
mod queue;
pub mod refresh;
mod shares;
mod siblings;

use std::borrow::Cow;
use std::rc::Rc;

use super::MOST_PARTITIONS;
use super::divide::Figures;
use super::index::{Index, Scope, Stated};
use super::keys::{self, PREFIX};
use super::model::Model;
use super::notation::Vector;
use super::resources::{Amounts, Calculator};
use super::site::Site;
use crate::config::{Progress, java};
use crate::prose::Span;
use crate::{Finding, NodeId, prose};
use faults::Faults;
pub use queue::{LEAF_POLICIES, PARENT_POLICIES};
pub use siblings::Mode;

/// The settings that belong to no queue.
#[derive(Clone, Debug)]
pub struct Rules {
    pub is_legacy: bool,
    pub calculator: Calculator,
    pub applications: i32,
    pub applications_each: i32,
    /// Every label that a key is for, in the order in which Java walks them. The first is "".
    pub labels: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Leaf,
    Parent,
    /// A parent that creates leaves the older way.
    Managed,
}

/// One queue's settings, with what it inherits.
#[derive(Clone, Debug, Default)]
pub struct Queue {
    /// Its keys, or for a created queue those that it takes from templates.
    pub scope: Scope,
    pub kind: Kind,
    /// Whether it creates queues the newer way.
    pub is_flexible: bool,
    pub is_stopped: bool,
    /// Whether its capacity is written as amounts.
    pub is_absolute: bool,
    /// The labels that it may use. `*` stands for all.
    pub access: Rc<[String]>,
    pub default_label: Option<Rc<str>>,
    /// One for each partition that it has a key for, in the order of [`Rules::labels`].
    pub shares: Vec<Share>,
    pub largest: [Option<i64>; 2],
    /// Other resources of its largest container, which are unlimited unless it is written whole.
    pub largest_others: Option<Amounts>,
    pub longest_life: i64,
    pub default_life: Option<i64>,
    pub user_weights: Rc<Vec<(f32, Stated)>>,
    pub user_percent: f32,
    pub user_factor: f32,
    /// Below 0 where it is derived.
    pub applications: i32,
    pub parallel: i32,
}

/// One queue on one partition.
#[derive(Clone, Debug, Default)]
pub struct Share {
    /// Counts in [`Rules::labels`].
    pub label: usize,
    /// From 0 to 1. It is 0 unless a percentage was written.
    pub fraction: f32,
    pub max_fraction: f32,
    /// -1 unless a weight was written.
    pub weight: f32,
    pub masters: f32,
    pub amounts: Amounts,
    pub max_amounts: Amounts,
    pub vector: Vector,
    pub max_vector: Vector,
    /// Whether it is there only because the queue was created under a parent that has this partition.
    pub is_implied: bool,
    /// Whether Hadoop refuses the capacity as no number. It then counts as 0.
    pub is_unreadable: bool,
    pub figures: Figures,
}

impl Queue {
    pub fn share(&self, label: usize) -> Option<&Share> {
        self.place_of(label).map(|at| &self.shares[at])
    }

    pub fn place_of(&self, label: usize) -> Option<usize> {
        self.shares
            .binary_search_by_key(&label, |share| share.label)
            .ok()
    }

    pub fn may_use(&self, label: &str) -> bool {
        label.is_empty() || self.access.iter().any(|each| each == label || each == "*")
    }
}

/// Reads and checks.
pub struct Loader<'a> {
    pub model: &'a Model,
    pub index: &'a Index,
    pub site: &'a Site,
    pub rules: Rules,
    /// The cluster that amounts are compared against. At start-up it is still empty.
    pub cluster: Option<Amounts>,
    /// By node.
    pub queues: Cow<'a, [Queue]>,
    pub faults: Faults,
}

impl<'a> Loader<'a> {
    /// `rows` has each queue before its children.
    ///
    /// # Errors
    ///
    /// There are too many partitions.
    pub async fn run(
        (model, index, site): (&'a Model, &'a Index, &'a Site),
        rows: &[NodeId],
        cluster: Option<Amounts>,
        progress: &Progress<'_>,
    ) -> Result<Self, Finding> {
        let mut faults = Faults::default();
        let global = &index.global;
        let rules = Rules {
            is_legacy: global.flag(keys::LEGACY, true),
            calculator: calculator(global, site, &mut faults),
            applications: 10_000,
            applications_each: -1,
            labels: labels(model, &mut faults, progress).await?,
        };
        for key in [
            "per-node-heartbeat.maximum-offswitch-assignments",
            "per-node-heartbeat.maximum-container-assignments",
        ] {
            faults.int(None, global.get(key));
        }
        let queues = vec![Queue::default(); model.queues.id_count()].into();
        let mut loader = Self {
            model,
            index,
            site,
            rules,
            cluster,
            queues,
            faults,
        };
        loader.check_containers();
        for &node in rows {
            progress.visit().await;
            let queue = loader.queue(node);
            loader.queues.to_mut()[node.index()] = queue;
        }
        for &node in rows {
            progress.visit().await;
            let listed = model
                .queues
                .children(node)
                .iter()
                .filter(|&&child| !model.is_created(child));
            let listed: Vec<NodeId> = listed.copied().collect();
            if !listed.is_empty() {
                loader.check_siblings(node, &listed, index.of(node).flag(keys::ALLOW_ZERO, false));
            }
            loader.check_creation(node);
        }
        loader.check_mappings();
        Ok(loader)
    }

    fn name(&self, node: NodeId) -> Span {
        self.model.queues.mention(node)
    }

    fn parent(&self, node: NodeId) -> Option<&Queue> {
        Some(&self.queues[self.model.queues.parent(node)?.index()])
    }

    /// Whether `a` is more than `b`, as the calculator sees it.
    fn exceeds(&self, a: &Amounts, b: &Amounts) -> bool {
        let empty = Amounts::default();
        self.rules
            .calculator
            .compare(self.cluster.as_ref().unwrap_or(&empty), a, b)
            .is_gt()
    }
}

fn calculator(global: &Scope, site: &Site, faults: &mut Faults) -> Calculator {
    let stated = global.get(keys::CALCULATOR);
    let choose = |label: &str, class: &str| {
        faults::fix(label, None, &format!("{PREFIX}{}", keys::CALCULATOR), class)
    };
    let calculator = match stated.map(|stated| java::trim(&stated.value)) {
        None => site.calculator,
        Some(Calculator::DEFAULT) => Calculator::Default,
        Some(Calculator::DOMINANT) => Calculator::Dominant,
        Some(class) => {
            let is_dominant = class.to_lowercase().contains("dominant");
            let meant = if is_dominant {
                Calculator::DOMINANT
            } else {
                Calculator::DEFAULT
            };
            let finding = faults::unknown_class(class, "resource calculator");
            faults.add(
                None,
                stated,
                finding.with_action(choose("Use Hadoop’s full class name", meant)),
            );
            return if is_dominant {
                Calculator::Dominant
            } else {
                Calculator::Default
            };
        }
    };
    if calculator == Calculator::Default && site.resources.len() > 2 {
        let message = prose!(
            "The cluster has {}, but the default calculator knows only memory, and will not start beside other resources.",
            Span::code(&site.resources[2])
        );
        let finding = Finding::error("calculator-resources", message);
        faults.add(
            None,
            stated,
            finding.with_action(choose("Use the dominant calculator", Calculator::DOMINANT)),
        );
    }
    calculator
}

/// Hadoop takes a label from any key that has one, whether or not its queue exists.
async fn labels(
    model: &Model,
    faults: &mut Faults,
    progress: &Progress<'_>,
) -> Result<Vec<String>, Finding> {
    let mut labels = vec![String::new()];
    for (_, entry) in model.conf.winners() {
        progress.parsed(8).await;
        let Some(rest) = entry
            .name
            .strip_prefix(PREFIX)
            .filter(|rest| rest.contains("accessible-node-labels."))
        else {
            continue;
        };
        let start = rest.find(keys::LABELS).unwrap_or_default();
        match keys::label_of(&rest[start..]).filter(|_| start > 0) {
            Some((label, _)) if labels.iter().any(|known| known == label) => {}
            Some(_) if labels.len() == MOST_PARTITIONS => {
                let message = prose!("This is past the limit of {} partitions.", MOST_PARTITIONS);
                return Err(Finding::error("too-many-partitions", message));
            }
            Some((label, _)) => labels.push(label.into()),
            None => faults.add(
                None,
                None,
                Finding::error("label-key", prose!("Hadoop crashes on the key {}: it needs a queue before the label and a setting after it.", Span::code(rest)))
                    .on_line(entry.line)
                    .with_action(faults::fix("Remove this key", None, &entry.name, "")),
            ),
        }
    }
    let count = labels.len();
    labels.sort_by_key(|label| java::hash_place(label, count));
    Ok(labels)
}
