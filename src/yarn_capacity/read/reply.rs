//! What `/ws/v1/cluster/scheduler` printed: results to check ours against, and the cluster's size.

use crate::config::Progress;
use crate::config::data::{Datum, quoted};
use crate::config::{Lines, cluster, java};
use crate::yarn_capacity::resources::Calculator;
use crate::{Finding, limits};

const QUEUE_FIELDS: [&str; 12] = [
    "state",
    "creationMethod",
    "capacity",
    "maxCapacity",
    "absoluteCapacity",
    "absoluteMaxCapacity",
    "maxApplications",
    "maxApplicationsPerUser",
    "userLimit",
    "userLimitFactor",
    "configuredMaxAMResourceLimit",
    "maxParallelApps",
];
const PARTITION_FIELDS: [&str; 6] = [
    "capacity",
    "maxCapacity",
    "absoluteCapacity",
    "absoluteMaxCapacity",
    "weight",
    "maxAMLimitPercentage",
];
const PARTITION_AMOUNTS: [&str; 4] = [
    "effectiveMinResource",
    "effectiveMaxResource",
    "configuredMinResource",
    "configuredMaxResource",
];
const BY_PARTITION: [(&str, &str); 2] = [
    ("capacities", "queueCapacitiesByPartition"),
    ("resources", "resourceUsagesByPartition"),
];

type Named = Vec<(String, i64)>;

pub struct Reply {
    /// Each before its children.
    pub queues: Vec<Printed>,
    /// The smallest container's memory and vcores, then the largest's.
    containers: [Option<[i64; 2]>; 2],
}

pub struct Printed {
    pub path: String,
    pub parent: Option<usize>,
    pub name: String,
    pub line: u32,
    pub own: Figures,
    pub labels: Vec<String>,
    pub partitions: Vec<(String, Figures)>,
}

/// Printed values under their names in the reply.
#[derive(Default)]
pub struct Figures {
    texts: Vec<(&'static str, String)>,
    amounts: Vec<(&'static str, Named)>,
}

impl Figures {
    fn take(&mut self, datum: &Datum, texts: &[&'static str], amounts: &[&'static str]) {
        let text = |&key: &&'static str| Some((key, datum.get(key)?.text()?.to_string()));
        self.texts.extend(texts.iter().filter_map(text));
        let named = |&key: &&'static str| Some((key, resource(datum.get(key)?)?));
        self.amounts.extend(amounts.iter().filter_map(named));
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.texts
            .iter()
            .find(|each| each.0 == key)
            .map(|each| &*each.1)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        java::double(self.text(key)?)
    }

    pub fn whole(&self, key: &str) -> Option<i64> {
        whole_number(self.text(key)?)
    }

    pub fn amounts(&self, key: &str) -> Option<&[(String, i64)]> {
        self.amounts
            .iter()
            .find(|each| each.0 == key)
            .map(|each| &*each.1)
    }

    fn members(&self) -> Vec<String> {
        let texts = self
            .texts
            .iter()
            .map(|(key, text)| format!("\"{key}\":{}", quoted(text)));
        let amounts = self.amounts.iter().map(|(key, named)| {
            let each = named
                .iter()
                .map(|(name, amount)| format!("{}:{amount}", quoted(name)));
            format!("\"{key}\":{{{}}}", each.collect::<Vec<_>>().join(","))
        });
        texts.chain(amounts).collect()
    }
}

/// A list, which the ResourceManager writes as a bare object where it has one item.
fn listed(datum: Option<&Datum>) -> &[Datum] {
    match datum {
        Some(datum) if !datum.entries().is_empty() => std::slice::from_ref(datum),
        Some(datum) => datum.items(),
        None => &[],
    }
}

fn details(datum: Option<&Datum>) -> &[Datum] {
    listed(datum.and_then(|datum| {
        datum
            .get("resourceInformations")?
            .get("resourceInformation")
    }))
}

/// A tool that the reply went through may have written 1024 as `1024.0`.
fn whole_number(text: &str) -> Option<i64> {
    java::long(text.strip_suffix(".0").unwrap_or(text))
}

fn resource(datum: &Datum) -> Option<Named> {
    let whole = |datum: Option<&Datum>| whole_number(datum?.text()?);
    let mut named: Named = vec![
        (cluster::MEMORY.into(), whole(datum.get("memory"))?),
        (
            cluster::VCORES.into(),
            whole(datum.get("vCores").or(datum.get(cluster::VCORES)))?,
        ),
    ];
    let detailed = details(Some(datum))
        .iter()
        .map(|each| (each.get("name"), each.get("value")));
    let plain = datum
        .entries()
        .iter()
        .map(|entry| (Some(&entry.0), Some(&entry.1)));
    let others = detailed
        .chain(plain)
        .filter_map(|(name, amount)| Some((name?.text()?, whole(amount)?)));
    let is_other = |name: &str| !["memory", "memory-mb", "vCores", "vcores"].contains(&name);
    named.extend(
        others
            .filter(|each| is_other(each.0))
            .map(|each| (each.0.into(), each.1)),
    );
    Some(named)
}

impl Reply {
    pub async fn read(
        datum: &Datum,
        lines: &Lines,
        progress: &Progress<'_>,
    ) -> Result<Self, Finding> {
        let root = datum.get("scheduler").unwrap_or(datum).get("schedulerInfo");
        let kind = root.and_then(|root| root.get("type")?.text());
        let Some(root) = root.filter(|_| kind == Some("capacityScheduler")) else {
            return Err(Finding::error(
                "other-scheduler",
                "This reply is not from the Capacity Scheduler.",
            ));
        };
        let pair = |named: Named| [named[0].1, named[1].1];
        let largest = root.get("maximumAllocation").and_then(resource).map(pair);
        let types = details(root.get("maximumAllocation"));
        let least = |at: usize| whole_number(types.get(at)?.get("minimumAllocation")?.text()?);
        let smallest = (least(0).zip(least(1)).map(<[i64; 2]>::from))
            .or(root.get("minimumAllocation").and_then(resource).map(pair));
        let containers = [smallest, largest].map(|size| size.filter(|size| size[0] > 0));
        let mut reply = Self {
            queues: Vec::new(),
            containers,
        };
        let mut pending = vec![(root, None)];
        while let Some((datum, parent)) = pending.pop() {
            progress.visit().await;
            let place = Some(reply.queues.len());
            reply.add(datum, parent, lines)?;
            let children = listed(datum.get("queues").and_then(|queues| queues.get("queue")));
            pending.extend(children.iter().rev().map(|child| (child, place)));
        }
        Ok(reply)
    }

    fn add(&mut self, datum: &Datum, parent: Option<usize>, lines: &Lines) -> Result<(), Finding> {
        limits::check_nodes(self.queues.len())?;
        let name = datum
            .get("queueName")
            .and_then(Datum::text)
            .unwrap_or_default();
        let name = name.rsplit('.').next().unwrap_or_default();
        let path = parent.map_or("root".into(), |at| {
            format!("{}.{name}", self.queues[at].path)
        });
        crate::yarn_capacity::model::check_path(&path)?;
        let mut own = Figures::default();
        own.take(datum, &QUEUE_FIELDS, &[]);
        let mut partitions: Vec<(String, Figures)> = Vec::new();
        for (outer, inner) in BY_PARTITION {
            let list = listed(datum.get(outer).and_then(|outer| outer.get(inner)));
            for item in list.iter().take(crate::yarn_capacity::MOST_PARTITIONS) {
                let label = item
                    .get("partitionName")
                    .and_then(Datum::text)
                    .unwrap_or_default();
                if let Some(known) = partitions.iter_mut().find(|each| each.0 == label) {
                    known.1.take(item, &[], &["amLimit"]);
                } else if outer == BY_PARTITION[0].0 {
                    let mut figures = Figures::default();
                    figures.take(
                        item,
                        &PARTITION_FIELDS,
                        &[&PARTITION_AMOUNTS[..], &["amLimit"]].concat(),
                    );
                    let vector = item.get("queueCapacityVectorInfo").unwrap_or(item);
                    figures.take(vector, &["configuredCapacityVector"], &[]);
                    partitions.push((label.into(), figures));
                }
            }
        }
        let labels = datum.get("nodeLabels").map_or(&[][..], Datum::items);
        let labels = labels
            .iter()
            .filter_map(|label| Some(label.text()?.into()))
            .collect();
        let line = lines.of(datum.span.start);
        self.queues.push(Printed {
            path,
            parent,
            name: name.into(),
            line,
            own,
            labels,
            partitions,
        });
        Ok(())
    }

    /// The root holds all of each partition.
    pub fn sizes(&self) -> Vec<(String, Named)> {
        let size = |(label, figures): &(String, Figures)| {
            Some((
                label.clone(),
                figures.amounts("effectiveMinResource")?.to_vec(),
            ))
        };
        self.queues[0].partitions.iter().filter_map(size).collect()
    }

    pub fn container(&self, which: usize) -> Option<[i64; 2]> {
        self.containers[which]
    }

    /// The default calculator never puts more than one vcore in a limit, nor runs with a third resource.
    pub fn calculator(&self) -> Calculator {
        let partitions = self.queues.iter().flat_map(|queue| &queue.partitions);
        let mut limits = partitions.filter_map(|partition| partition.1.amounts("amLimit"));
        match limits.any(|limit| limit[1].1 > 1 || limit.len() > 2) {
            true => Calculator::Dominant,
            false => Calculator::Default,
        }
    }

    /// A reply with only what is read of it, and with every name put through `rename`, which is
    /// told whether the name is a label.
    pub async fn reduced(
        &self,
        rename: &mut dyn FnMut(bool, &str) -> String,
        progress: &Progress<'_>,
    ) -> String {
        let mut text = String::from("{\"scheduler\":{\"schedulerInfo\":");
        let mut open: Vec<usize> = Vec::new();
        for (at, queue) in self.queues.iter().enumerate() {
            progress.visits(4).await;
            while open.pop_if(|last| Some(*last) != queue.parent).is_some() {
                text.push_str("]}}");
            }
            let mut members = vec![format!(
                "\"queueName\":{}",
                quoted(&rename(false, &queue.name))
            )];
            if at == 0 {
                members.push("\"type\":\"capacityScheduler\"".into());
                let containers = ["minimumAllocation", "maximumAllocation"]
                    .iter()
                    .zip(self.containers);
                members.extend(containers.filter_map(|(key, size)| {
                    Some(format!(
                        "\"{key}\":{{\"memory\":{},\"vCores\":{}}}",
                        size?[0], size?[1]
                    ))
                }));
            }
            members.extend(queue.own.members());
            let labels: Vec<String> = queue
                .labels
                .iter()
                .map(|label| quoted(&rename(true, label)))
                .collect();
            members.push(format!("\"nodeLabels\":[{}]", labels.join(",")));
            let partitions = queue.partitions.iter().map(|(label, figures)| {
                let name = format!("\"partitionName\":{}", quoted(&rename(true, label)));
                format!("{{{}}}", [vec![name], figures.members()].concat().join(","))
            });
            let partitions = partitions.collect::<Vec<_>>().join(",");
            let (outer, inner) = BY_PARTITION[0];
            members.push(format!("\"{outer}\":{{\"{inner}\":[{partitions}]}}"));
            let comma = if text.ends_with('}') { "," } else { "" };
            text += &format!("{comma}\n{{{},\"queues\":{{\"queue\":[", members.join(","));
            open.push(at);
        }
        text + &"]}}".repeat(open.len()) + "}}\n"
    }
}
