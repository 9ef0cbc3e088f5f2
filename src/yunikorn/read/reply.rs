//! The REST reply that lists a partition's queues, read as the config that would give them.

use crate::config::{Lines, Progress};
use crate::yunikorn::amounts::{Amounts, written};
use crate::yunikorn::model::{Model, ROOT, check_type_count};
use crate::yunikorn::schema::Form::{self, Count, Flag, List, Properties, Record, Text};
use crate::yunikorn::schema::{AMOUNTS, Meaning, OFFSET, PRIORITY_POLICY, SORT_PRIORITY, WORD};
use crate::yunikorn::yaml::{At, Doc, Id, Shape};
use crate::{Finding, NodeId};

/// The fields that are read.
pub static REPLY: Form = Record(&[
    ("queuename", &Text(Meaning::Path)),
    ("partition", &Text(Meaning::Partition)),
    ("status", &WORD),
    ("maxResource", &AMOUNTS),
    ("guaranteedResource", &AMOUNTS),
    ("allocatedResource", &AMOUNTS),
    ("pendingResource", &AMOUNTS),
    ("headroom", &AMOUNTS),
    ("absUsedCapacity", &AMOUNTS),
    ("isLeaf", &Flag),
    ("isManaged", &Flag),
    ("maxRunningApps", &Count),
    ("currentPriority", &WORD),
    ("priorityOffset", &WORD),
    ("isPriorityFence", &Flag),
    ("prioritySorting", &Flag),
    ("properties", &Properties),
    ("template", &TEMPLATE),
    ("children", &List(&REPLY)),
]);

static TEMPLATE: Form = Record(&[
    ("maxApplications", &Count),
    ("maxResource", &AMOUNTS),
    ("guaranteedResource", &AMOUNTS),
    ("properties", &Properties),
]);

/// What the reply itself says of a queue.
#[derive(Clone, Default)]
pub struct Printed {
    pub max: Amounts,
    pub headroom: Option<Amounts>,
    pub used_capacity: Option<Amounts>,
}

/// The top queue, if `doc` is such a reply.
pub fn top(doc: &Doc) -> Option<At<'_>> {
    let top = doc.top().items().next().map_or(doc.top(), |item| item.1);
    (["queuename", "isLeaf"]
        .iter()
        .any(|key| top.get(key).is_scalar()))
    .then_some(top)
}

pub async fn read(
    reply: &Doc,
    lines: &Lines,
    progress: &Progress<'_>,
) -> Result<(Model, Vec<Printed>), Finding> {
    let top = top(reply).unwrap_or(reply.top());
    let mut reader = Reader {
        doc: Doc::default(),
        lines,
        sources: Vec::new(),
    };
    let name = top.get("queuename").text();
    if !name.is_empty() && name != ROOT {
        let message = format!(
            "This reply starts at “{name}”, and not at the root, whose max is the cluster."
        );
        return Err(reader.refusal(top, &message));
    }
    let root = reader.queue(top, progress).await?;
    let doc = &mut reader.doc;
    let (queues, name) = (doc.make(Shape::List(vec![root])), top.get("partition"));
    let partition = doc.make(Shape::Map(Vec::new()));
    let name = doc.copy(name, true);
    doc.put(partition, &["name"], Some(name));
    doc.put(partition, &["queues"], Some(queues));
    let partitions = doc.make(Shape::List(vec![partition]));
    doc.top = doc.make(Shape::Map(Vec::new()));
    doc.put(doc.top, &["partitions"], Some(partitions));

    let mut model = Model::new(std::mem::take(doc), progress).await?;
    let mut printed = vec![Printed::default()];
    // Both number the queues in the order of the text.
    for (index, &source) in (1..).zip(&reader.sources) {
        progress.visit().await;
        let slot = &mut model.slots[index];
        let given = |key| (source.get(key).is_map()).then(|| reader.amounts(source.get(key)));
        slot.allocated = reader.amounts(source.get("allocatedResource"))?;
        slot.pending = reader.amounts(source.get("pendingResource"))?;
        slot.is_stopped = source.get("status").text() == "Stopped";
        slot.is_created = source.get("isManaged").flag() == Some(false)
            || source.get("status").text() == "Draining";
        slot.priority = own_priority(source);
        printed.push(Printed {
            max: reader.amounts(source.get("maxResource"))?,
            headroom: given("headroom").transpose()?,
            used_capacity: given("absUsedCapacity").transpose()?,
        });
    }
    model.check_types(progress).await?;
    for node in model.nodes() {
        progress.visit().await;
        keep_own_part(&mut model, node);
    }
    Ok((model, printed))
}

/// Takes the children's amounts off their parent's, which as a rule leaves nothing.
fn keep_own_part(model: &mut Model, node: NodeId) {
    let (mut allocated, mut pending) = (Amounts::default(), Amounts::default());
    for &child in model.queues.children(node) {
        allocated = allocated.plus(&model.slot(child).allocated);
        pending = pending.plus(&model.slot(child).pending);
    }
    let slot = &mut model.slots[node.index()];
    for (own, below) in [
        (&mut slot.allocated, allocated),
        (&mut slot.pending, pending),
    ] {
        let rest = own.joined(&below.less(&below), |own, _| own).less(&below);
        *own = rest.filtered(|kind, amount| amount != 0 || below.get(kind).is_none());
    }
}

/// Later releases print what a property comes to in a field of its own.
fn offset(source: At) -> i32 {
    let stated = source.get("priorityOffset").text().parse();
    (stated.or_else(|_| source.get("properties").get(OFFSET).text().parse())).unwrap_or(0)
}

fn own_priority(source: At) -> i64 {
    match source.get("currentPriority").text().parse::<i32>() {
        Ok(i32::MIN) if !source.get("pendingResource").is_empty() => i32::MIN.into(),
        Ok(i32::MIN) | Err(_) => 0,
        Ok(current) => i64::from(current) - i64::from(offset(source)),
    }
}

struct Reader<'a> {
    doc: Doc,
    lines: &'a Lines,
    sources: Vec<At<'a>>,
}

impl<'a> Reader<'a> {
    async fn queue(&mut self, source: At<'a>, progress: &Progress<'_>) -> Result<Id, Finding> {
        progress.parsed(256).await;
        let is_root = self.sources.is_empty();
        self.sources.push(source);
        let path = source.get("queuename");
        if path.text().is_empty() {
            return Err(self.refusal(source, "This queue has no queuename."));
        }
        let item = self.doc.add(Shape::Map(Vec::new()), path.span());
        self.set(
            item,
            &["name"],
            path.text().rsplit('.').next().unwrap_or_default(),
            path,
        );
        if source.get("isLeaf").flag() == Some(false) {
            self.set(item, &["parent"], "true", path);
        }
        self.settings(item, &[], source, !is_root)?;
        self.settings(item, &["childtemplate"], source.get("template"), true)?;
        let flags = [
            ("isPriorityFence", PRIORITY_POLICY, ["default", "fence"]),
            ("prioritySorting", SORT_PRIORITY, ["disabled", "enabled"]),
        ];
        for (field, property, words) in flags {
            if let Some(flag) = source.get(field).flag() {
                self.set(
                    item,
                    &["properties", property],
                    words[usize::from(flag)],
                    path,
                );
            }
        }
        if offset(source) != 0 {
            self.set(
                item,
                &["properties", OFFSET],
                &offset(source).to_string(),
                path,
            );
        }
        let mut children = Vec::new();
        for (_, child) in source.get("children").items() {
            children.push(Box::pin(self.queue(child, progress)).await?);
        }
        let children = self.doc.make(Shape::List(children));
        self.doc.put(item, &["queues"], Some(children));
        Ok(item)
    }

    /// What a queue and a template have in common.
    fn settings(
        &mut self,
        item: Id,
        under: &[&str],
        source: At,
        with_resources: bool,
    ) -> Result<(), Finding> {
        let maps = [("guaranteed", "guaranteedResource"), ("max", "maxResource")];
        for (key, field) in maps.into_iter().filter(|_| with_resources) {
            for (kind, amount) in self.amounts(source.get(field))?.iter() {
                let path = [under, &["resources", key, kind]].concat();
                self.set(
                    item,
                    &path,
                    &written(kind, amount),
                    source.get(field).get(kind),
                );
            }
        }
        for field in ["maxRunningApps", "maxApplications"].map(|field| source.get(field)) {
            if field.count().is_some_and(|count| count > 0) {
                self.set(
                    item,
                    &[under, &["maxapplications"]].concat(),
                    field.text(),
                    field,
                );
            }
        }
        if source.get("properties").entries().next().is_some() {
            let properties = self.doc.copy(source.get("properties"), true);
            (self.doc).put(item, &[under, &["properties"]].concat(), Some(properties));
        }
        Ok(())
    }

    fn set(&mut self, item: Id, path: &[&str], text: &str, from: At) {
        let value = self.doc.add(Shape::text(text), from.span());
        self.doc.put(item, path, Some(value));
    }

    fn amounts(&self, map: At) -> Result<Amounts, Finding> {
        const UNREADABLE: &str = "These amounts are not whole numbers by resource type, as YuniKorn has given them since 1.0.";
        if !map.is_map() && !map.is_null() {
            return Err(self.refusal(map, UNREADABLE));
        }
        check_type_count(map.entries().count())?;
        let mut amounts = Amounts::default();
        for (kind, amount) in map.entries() {
            let number = (amount.text().strip_suffix(".0").unwrap_or(amount.text())).parse();
            amounts.set(
                kind.text(),
                number.map_err(|_| self.refusal(amount, UNREADABLE))?,
            );
        }
        Ok(amounts)
    }

    fn refusal(&self, item: At, message: &str) -> Finding {
        Finding::error("bad-reply", message)
            .with_hint("Paste the whole reply of /ws/v1/partition/default/queues.")
            .on_line(self.lines.of(item.span().start))
    }
}
