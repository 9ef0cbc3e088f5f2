//! The places where the classic formulas do not do what Slurm's manual says, and this tree shows
//! it.

use super::Rule;
use super::sentences::Teller;
use crate::slurm::columns::Measure;
use crate::slurm::method::Formula;
use crate::{Finding, prose};

pub fn findings(teller: &Teller) -> Vec<Finding> {
    let (tree, method) = (teller.tree, teller.tree.cluster.method);
    let mut findings = Vec::new();
    if method.dampening > 1 {
        let message = prose!(
            "The dampening factor is {}, so FairShare halves only for every {} times that a row has had its share. Being just on target gives {}, not 0.5.",
            method.dampening,
            method.dampening,
            format!("{:.3}", teller.on_target())
        );
        findings.push(Finding::note("dampened", message).with_hint(
            "The final formula in Slurm’s manual leaves the factor out, but Slurm applies it.",
        ));
    }
    let top_level = tree.special_rows_where(&|node| {
        tree.cluster[node].uses_parent() && teller.scores.of(node).rule == Rule::TopLevel
    });
    findings.extend(tree.for_rows(&top_level, |first| {
        let message = prose!("{} has parent shares, so by Slurm’s manual it would be charged the same as its parent. Directly under root it is charged its own usage, against all of the cluster’s shares.", tree.name(first));
        Finding::note("parent-under-root", message.then(tree.likewise(&top_level)))
    }));
    if method.formula != Formula::DepthOblivious {
        return findings;
    }
    let spared = tree.rows_where(&|node| {
        let is_spared = teller.scores.of(node).rule == Rule::Own
            && tree.number(node, Measure::FairShare) == Some(1.0);
        let account_ran = || {
            tree.cluster
                .peers
                .parent(node)
                .is_some_and(|group| teller.scores.of(group).effective > 0.0)
        };
        is_spared && account_ran()
    });
    findings.extend(tree.for_rows(&spared, |first| {
        let message = prose!("{} has run nothing, so it gets FairShare 1 however much {} has used. Slurm’s manual does not mention this rule.", tree.name(first), tree.group_name(first));
        Finding::note("idle-row-spared", message.then(tree.likewise(&spared)))
    }));
    findings
}
