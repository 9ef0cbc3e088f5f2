//! Remarks on a tree: where it disagrees with its paste, what the paste lacks, and where Slurm
//! does not do what its manual says.

mod comparison;
pub(super) mod extent;
mod usage;

pub(super) use comparison::Comparison;

use super::deferred::deferred;
use super::explained::Explained;
use super::fair_tree::departures;
use crate::order::sorted;
use crate::{Finding, NodeId};

pub fn all(tree: &Explained) -> Vec<Finding> {
    let mut findings = tree.origin.findings.clone();
    findings.retain(|finding| {
        finding
            .node
            .is_none_or(|node| tree.cluster.tree.contains(node))
    });
    findings.extend(extent::findings(tree));
    findings.extend(tree.compare().findings(tree));
    findings.extend(usage::findings(tree));
    findings.extend(tree.by_algorithm(
        (),
        |teller, ()| departures::findings(&teller),
        |teller, ()| (deferred().classic.departures)(&teller),
    ));
    let by_severity = sorted(&findings.iter().collect::<Vec<_>>(), |a, b| {
        a.severity.cmp(&b.severity)
    });
    by_severity.into_iter().cloned().collect()
}

impl Explained {
    /// Pins a finding to a node and to its line in the paste.
    pub(super) fn at(&self, node: NodeId, finding: Finding) -> Finding {
        finding
            .about(node)
            .on_line(self.cluster.row(node).map(|row| row.line))
    }

    /// One finding for all the rows that it holds for, pinned to the first.
    pub(super) fn for_rows(
        &self,
        rows: &[NodeId],
        finding: impl FnOnce(NodeId) -> Finding,
    ) -> Option<Finding> {
        let &first = rows.first()?;
        Some(self.at(first, finding(first)))
    }

    /// The rows, in table order, for which `test` holds.
    pub(super) fn rows_where(&self, test: &dyn Fn(NodeId) -> bool) -> Vec<NodeId> {
        those(self.cluster.tree.rows(), test)
    }

    /// The same, for a test that no user with a positive number of shares passes. Most rows are such.
    pub(super) fn special_rows_where(&self, test: &dyn Fn(NodeId) -> bool) -> Vec<NodeId> {
        let is_special = |node| {
            let row = &self.cluster[node];
            !row.is_user() || row.share_count() == 0
        };
        those(
            self.special_rows
                .get_or_init(|| self.rows_where(&is_special)),
            test,
        )
    }

    /// "The same goes for ada and bo.", for all but the first of `rows`.
    pub(super) fn likewise(&self, rows: &[NodeId]) -> Option<crate::prose::Prose> {
        (rows.len() > 1).then(|| crate::prose!("The same goes for {}.", self.names(&rows[1..])))
    }
}

fn those(rows: &[NodeId], test: &dyn Fn(NodeId) -> bool) -> Vec<NodeId> {
    let mut found = Vec::new();
    for &node in rows {
        if test(node) {
            found.push(node);
        }
    }
    found
}
