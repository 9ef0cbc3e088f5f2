//! A document as one object, for `sharetree show --json` and the JS API.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::cell::{Cell, CellId, Value};
use crate::finding::Severity;
use crate::{Document, Explanation, Finding, NodeId};

/// A document's values and findings. Each node is built as it is written, so a large tree is
/// never held twice.
#[derive(Clone, Copy)]
pub struct Report<'a>(pub &'a Document);

impl Report<'_> {
    /// Whether the scheduler would take the tree.
    pub fn accepted(self) -> bool {
        let findings = self.0.explanation().findings();
        findings.iter().all(|each| each.severity != Severity::Error)
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let explanation = &**self.0.explanation();
        let facts = explanation.facts();
        let nodes = explanation.tree().rows().iter();
        let findings = explanation.findings().iter();

        let mut map = object(serializer)?;
        map.serialize_field("scheduler", self.0.scheduler().key)?;
        map.serialize_field("algorithm", explanation.algorithm().key)?;
        map.serialize_field("accepted", &self.accepted())?;
        if let Some(verdict) = explanation.verdict() {
            map.serialize_field("release", verdict.release)?;
        }
        // A fact about the algorithm only adds how it is known.
        for (key, value, _) in facts.iter().filter(|fact| fact.0 != "algorithm") {
            map.serialize_field(key, value)?;
        }
        map.serialize_field("known", &Object(facts.iter().map(|fact| (fact.0, fact.2))))?;
        map.serialize_field("settings", &self.0.draft().settings)?;
        map.serialize_field("agreement", &explanation.agreement())?;
        map.serialize_field("nodes", &Array(nodes.map(|&node| Row(explanation, node))))?;
        let findings = findings.map(|finding| Remark(explanation, finding));
        map.serialize_field("findings", &Array(findings))?;
        map.end()
    }
}

/// One of `nodes`.
struct Row<'a>(&'a dyn Explanation, NodeId);

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(explanation, node) = *self;
        let record = explanation.record(node);
        let cells: Vec<(&str, Cell)> = explanation
            .all_columns()
            .map(|column| (column.key, explanation.cell(CellId { node, column })))
            .collect();
        let applying = cells.iter().filter(|(_, cell)| !cell.text.is_empty());
        let values = applying.clone().map(|(key, cell)| (*key, &cell.value));
        let known = applying.clone().map(|(key, cell)| (*key, cell.known));
        let printed = (cells.iter()).filter_map(|(key, cell)| Some((*key, cell.printed.as_ref()?)));
        let ranges = applying.filter_map(|(key, cell)| {
            let (least, most) = cell.range?;
            Some((*key, [Value::Real(least), Value::Real(most)]))
        });
        let differs = (cells.iter()).filter_map(|(key, cell)| cell.differs.then_some(*key));
        let configured = record.configured.iter().map(|(key, value)| (*key, value));

        let mut map = object(serializer)?;
        map.serialize_field("id", &node)?;
        map.serialize_field("parent", &explanation.tree().parent(node))?;
        map.serialize_field("path", &record.path)?;
        map.serialize_field("kind", &explanation.node(node).kind)?;
        for (key, name) in &record.names {
            map.serialize_field(key, name)?;
        }
        map.serialize_field("configured", &Object(configured))?;
        map.serialize_field("values", &Object(values))?;
        map.serialize_field("known", &Object(known))?;
        map.serialize_field("printed", &Object(printed))?;
        if ranges.clone().next().is_some() {
            map.serialize_field("ranges", &Object(ranges))?;
        }
        if differs.clone().next().is_some() {
            map.serialize_field("differs", &Array(differs))?;
        }
        map.end()
    }
}

/// One of `findings`.
struct Remark<'a>(&'a dyn Explanation, &'a Finding);

impl Serialize for Remark<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(explanation, finding) = *self;
        let path = finding.node.map(|node| explanation.record(node).path);

        let mut map = object(serializer)?;
        map.serialize_field("code", finding.code)?;
        map.serialize_field("severity", &finding.severity)?;
        map.serialize_field("node", &finding.node)?;
        map.serialize_field("path", &path)?;
        map.serialize_field("line", &finding.line)?;
        map.serialize_field("message", &finding.message)?;
        map.serialize_field("hint", &finding.hint)?;
        map.end()
    }
}

/// Written as a struct, whose keys the JS API turns into strings only once.
fn object<S: Serializer>(serializer: S) -> Result<S::SerializeStruct, S::Error> {
    const SOME_FIELDS: usize = 1;
    serializer.serialize_struct("", SOME_FIELDS)
}

struct Object<I>(I);

impl<V: Serialize, I: Iterator<Item = (&'static str, V)> + Clone> Serialize for Object<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = object(serializer)?;
        (self.0.clone()).try_for_each(|(key, value)| map.serialize_field(key, &value))?;
        map.end()
    }
}

struct Array<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Array<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
