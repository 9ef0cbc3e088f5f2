//! What the JSON says of a cluster and of each row, beside the table's values.

use super::association::Role;
use super::cells::usage_value;
use super::explained::Explained;
use super::listing::Shares;
use crate::cell::{Known, Value};
use crate::explanation::Record;
use crate::{Explanation, NodeId};

pub fn facts(tree: &Explained) -> Vec<(&'static str, Value, Known)> {
    let (origin, cluster) = (&tree.origin, &tree.cluster);
    let (count, count_known) = match cluster.user_count {
        None => (Value::Unset, Known::Unknown),
        Some(count) if origin.complete => (Value::Whole(count.into()), Known::Computed),
        Some(count) => (
            Value::Whole(count.into()),
            origin
                .choices
                .user_count
                .map_or(Known::Inferred, |_| Known::Given),
        ),
    };
    let extent = if origin.complete { "whole" } else { "partial" };
    let mut facts = vec![
        (
            "algorithm",
            Value::Text(tree.algorithm().key.into()),
            origin.formula_known,
        ),
        ("user_count", count, count_known),
        ("extent", Value::Text(extent.into()), Known::Inferred),
    ];
    if !cluster.method.is_fair_tree() {
        facts.push((
            "dampening",
            Value::Whole(cluster.method.dampening.into()),
            origin.dampening_known,
        ));
    }
    facts
}

pub fn of(tree: &Explained, node: NodeId) -> Record {
    let row = &tree.cluster[node];
    let text = |text: Option<&str>| text.map_or(Value::Unset, |text| Value::Text(text.into()));
    let account = match row.role {
        Role::User | Role::Unseen { .. } => row.parent.unwrap_or(node),
        Role::Account | Role::Implied => node,
    };
    let account = Some(&*tree.cluster[account].name).filter(|&name| name != super::infer::UNNAMED);
    let mut configured = Vec::new();
    match row.shares.filter(|_| !row.is_unseen()) {
        Some(Shares::Count(count)) => configured.push(("shares", Value::Whole(count.into()))),
        Some(Shares::Parent) => configured.push(("shares", text(Some("parent")))),
        None => {}
    }
    let written = tree
        .cluster
        .row(node)
        .and_then(|row| row.usage)
        .map(|usage| usage.at_face_value());
    let usage = (row.usage_known == Known::Given)
        .then_some(row.usage)
        .or(written);
    configured.extend(usage.map(|usage| ("usage", usage_value(usage))));
    Record {
        path: tree.path(node),
        names: vec![
            ("account", text(account)),
            ("user", text(row.is_user().then_some(&row.name))),
            ("partition", text(row.partition.as_deref())),
        ],
        configured,
    }
}

impl Explained {
    pub(super) fn path(&self, node: NodeId) -> String {
        let mut names = Vec::new();
        for node in self.cluster.tree.ancestry(node) {
            let row = &self.cluster[node];
            names.push(&*row.name);
            if row.detached && &*row.name != super::infer::UNNAMED {
                names.push(super::infer::UNNAMED);
            }
        }
        names.reverse();
        names.join("/")
    }
}
