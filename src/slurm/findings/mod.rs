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
        let mut rows = Vec::new();
        for &node in self.cluster.tree.rows() {
            if test(node) {
                rows.push(node);
            }
        }
        rows
    }

    /// "The same goes for ada and bo.", for all but the first of `rows`.
    pub(super) fn likewise(&self, rows: &[NodeId]) -> Option<crate::prose::Prose> {
        (rows.len() > 1).then(|| crate::prose!("The same goes for {}.", self.names(&rows[1..])))
    }
}
