//! What the scheduler's file leaves out: the cluster's size and the sizes of containers.

use super::index::Index;
use super::keys::{self, CAPACITY, MAXIMUM};
use super::model::Model;
use super::notation;
use super::read::reply::Reply;
use super::resources::{Amounts, Calculator};
use crate::cell::Value;
use crate::config::{Queues, cluster, java};
use crate::{Finding, Settings};

pub const PARTITION: &str = "partition";
pub const SMALLEST: &str = "minimum-allocation";
pub const LARGEST: &str = "maximum-allocation";
/// What Hadoop takes for the smallest container and the largest.
pub const CONTAINER_DEFAULTS: [[i64; 2]; 2] = [[1024, 1], [8192, 4]];

#[derive(Clone, Debug)]
pub struct Site {
    /// Memory, vcores, then any others.
    pub resources: Vec<String>,
    /// The partitions whose size is known. The default one is "".
    pub sizes: Vec<(String, Amounts)>,
    /// The size of the others.
    pub sample: Amounts,
    /// The partition on show.
    pub partition: String,
    /// The smallest container, to which limits are rounded.
    pub step: Amounts,
    pub is_step_known: bool,
    /// The largest container's memory and vcores, where they are known.
    pub largest: [Option<i64>; 2],
    /// The calculator that holds unless the file names one.
    pub calculator: Calculator,
}

type Named = Vec<(String, i64)>;

impl Site {
    pub fn read(
        settings: &Settings,
        model: &Model,
        index: &Index,
        reply: Option<&Reply>,
    ) -> Result<Self, Finding> {
        let partition = settings.get(PARTITION).unwrap_or_default();
        let mut named: Vec<(String, Named)> = reply.map(Reply::sizes).unwrap_or_default();
        let parts = settings
            .get(cluster::KEY)
            .into_iter()
            .flat_map(|text| text.split(';'));
        for part in parts.filter(|part| !part.trim().is_empty()) {
            let (label, size) = part.split_once('@').unwrap_or((partition, part));
            named.retain(|known| known.0 != label.trim());
            named.push((label.trim().into(), cluster::yarn(size)?));
        }
        let [smallest, largest] = [(SMALLEST, 0), (LARGEST, 1)].map(|(setting, which)| {
            let typed = settings.get(setting).map(cluster::yarn).transpose()?;
            let replied = reply.and_then(|reply| reply.container(which));
            Ok::<_, Finding>([0, 1].map(|at| {
                let written = model.conf.get(keys::SITE[which][at]);
                (typed.as_ref().map(|typed| typed[at].1))
                    .or(written.and_then(|text| java::long(java::trim(&text))))
                    .or(replied.map(|replied| replied[at]))
            }))
        });
        let (smallest, largest) = (smallest?, largest?);
        let calculator = reply.map_or(Calculator::Default, Reply::calculator);

        let sample = cluster::yarn(cluster::YARN_SAMPLE)?;
        let mut resources: Vec<String> = sample.iter().map(|amount| amount.0.clone()).collect();
        let mut register = |name: &str| {
            if notation::place(name, &resources).is_none() && resources.len() < 64 {
                resources.push(name.into());
            }
        };
        named
            .iter()
            .flat_map(|size| &size.1)
            .for_each(|amount| register(&amount.0));
        // Only this calculator can run with more resources, so with the other a name is a slip.
        let class = index.global.get(keys::CALCULATOR);
        if named.is_empty() && class.is_some_and(|class| class.value.contains("Dominant")) {
            let bracketed = top_level(model, index).filter(|text| notation::is_bracketed(text));
            let pairs =
                bracketed.flat_map(|text| notation::pairs(text.trim().trim_matches(['[', ']'])));
            let builtin = |name: &&str| crate::config::spelling::meant(name, ["memory", "vcores"]);
            pairs
                .map(|pair| pair.0)
                .filter(|name| builtin(name).is_none())
                .for_each(register);
        }
        let amounts = |named: &Named| {
            let amount = |name: &String| named.iter().find(|each| each.0 == *name);
            Amounts(
                resources
                    .iter()
                    .map(|name| amount(name).map_or(0, |each| each.1))
                    .collect(),
            )
        };
        Ok(Self {
            sizes: named
                .iter()
                .map(|(label, size)| (label.clone(), amounts(size)))
                .collect(),
            sample: roomy(amounts(&sample), model, index, &resources),
            partition: partition.into(),
            step: Amounts(
                [0, 1]
                    .map(|at| smallest[at].unwrap_or(CONTAINER_DEFAULTS[0][at]))
                    .into(),
            ),
            is_step_known: smallest[0].is_some(),
            largest,
            calculator,
            resources,
        })
    }

    pub fn known_size(&self, label: &str) -> Option<&Amounts> {
        self.sizes
            .iter()
            .find(|size| size.0 == label)
            .map(|size| &size.1)
    }

    pub fn size(&self, label: &str) -> &Amounts {
        self.known_size(label).unwrap_or(&self.sample)
    }

    /// All partitions together: those of known size, and any other `labels`.
    pub fn total(&self, labels: &[String]) -> Amounts {
        let unknown = labels
            .iter()
            .filter(|label| self.known_size(label).is_none());
        let sizes = self
            .sizes
            .iter()
            .map(|size| &size.1)
            .chain(unknown.map(|_| &self.sample));
        sizes.fold(Amounts::default(), |total, size| total.plus(size))
    }

    /// "40,960 MB, 40 vcores".
    pub fn text(&self, amounts: &Amounts) -> String {
        let each = self.resources.iter().enumerate();
        let each = each.map(|(at, name)| cluster::yarn_amount(name, amounts.of(at)));
        each.collect::<Vec<_>>().join(", ")
    }

    /// "memory=40960,vcores=40".
    pub fn spelt(&self, amounts: &Amounts) -> String {
        let each = self.resources.iter().enumerate();
        let each = each.map(|(at, name)| format!("{name}={}", amounts.of(at)));
        each.collect::<Vec<_>>().join(",")
    }

    pub fn value(&self, amounts: &Amounts) -> Value {
        let each = self.resources.iter().enumerate();
        Value::Vector(
            each.map(|(at, name)| (name.clone(), cluster::whole(amounts.of(at))))
                .collect(),
        )
    }
}

/// The capacities and maximums of the root's children, on every partition.
fn top_level<'a>(model: &'a Model, index: &'a Index) -> impl Iterator<Item = &'a str> {
    let children = model.queues.children(Queues::ROOT).iter();
    let stated = children.flat_map(|&child| index.of(child).all());
    stated
        .filter(|each| matches!(each.suffix().rsplit('.').next(), Some(CAPACITY | MAXIMUM)))
        .map(|each| &*each.value)
}

/// `sample`, grown to hold the amounts that the file hands out, so that it scales nothing down.
fn roomy(sample: Amounts, model: &Model, index: &Index, resources: &[String]) -> Amounts {
    let mut needs: Vec<(&str, Amounts)> = Vec::new();
    let mut grown = sample;
    let children = model.queues.children(Queues::ROOT).iter();
    for stated in children.flat_map(|&child| index.of(child).all()) {
        let (label, name) = keys::label_of(stated.suffix()).unwrap_or(("", stated.suffix()));
        let mut amounts = notation::amounts(&stated.value, resources).unwrap_or_default();
        if amounts.is_zero() || ![CAPACITY, MAXIMUM].contains(&name) {
            continue;
        }
        match needs
            .iter_mut()
            .take(super::MOST_PARTITIONS)
            .find(|need| need.0 == label)
        {
            _ if name == MAXIMUM => {}
            Some(need) => {
                need.1 = need.1.plus(&amounts);
                amounts = need.1.clone();
            }
            None => needs.push((label, amounts.clone())),
        }
        grown = grown.map(|at, amount| amount.max(amounts.of(at).min(i32::MAX.into())));
    }
    grown
}
