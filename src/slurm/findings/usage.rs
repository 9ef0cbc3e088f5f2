//! Findings about usage: columns that disagree, fractions that were recovered, and usage that
//! has outlived its users.

use crate::answer::{Action, Effect};
use crate::cell::Known;
use crate::prose::{Prose, counted};
use crate::slurm::bounds::Bounds;
use crate::slurm::columns::Measure;
use crate::slurm::explained::Explained;
use crate::slurm::f80::F80;
use crate::slurm::words::amount;
use crate::{Edit, Finding, NodeId, prose};

/// How far apart a live cluster's columns can be, as they are not all from the same moment.
const DRIFT: f64 = 0.01;

pub fn findings(tree: &Explained) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !tree.cluster.edited {
        findings.extend(conflicts(tree));
        findings.extend(dust(tree));
    }
    findings.extend(left_behind(tree));
    findings
}

fn printed(tree: &Explained, node: NodeId) -> Option<Bounds> {
    Some(tree.cluster.row(node)?.usage?.bounds())
}

fn conflicts(tree: &Explained) -> impl Iterator<Item = Finding> {
    let cluster = &tree.cluster;
    let sum = |node| {
        let rows = cluster
            .tree
            .children(node)
            .iter()
            .filter_map(|&child| printed(tree, child));
        // Fractions in a listing that nobody typed were inferred, and may be a little off.
        rows.map(|usage| {
            if cluster.listing.typed {
                usage.least
            } else {
                usage.least.floor()
            }
        })
        .sum::<f64>()
    };
    let allowance = if cluster.listing.typed { 1e-12 } else { DRIFT };
    let is_short = |node| {
        cluster[node].is_account()
            && printed(tree, node).is_some_and(|usage| sum(node) > usage.most * (1.0 + allowance))
    };
    let short = tree.special_rows_where(&is_short);
    let short_finding = tree.for_rows(&short, |first| {
        let face = printed(tree, first).map(|usage| amount(usage.least));
        let message = prose!("The RawUsage of {} is {}, but its rows add up to {}, and an account never has less than its rows.", tree.name(first), face, amount(sum(first)));
        let hint = prose!("It may have been mistyped. The rest of the paste points to {}, which is used instead.", tree.short(first, Measure::Usage));
        Finding::warning("usage-sum", message.then(tree.likewise(&short))).with_hint(hint)
    });

    let is_overruled = |node| {
        printed(tree, node).is_some_and(|usage| usage.and(cluster[node].usage_bounds).is_none())
    };
    let overruled = tree.rows_where(&|node| is_overruled(node) && !is_short(node));

    let is_drift = |&node: &NodeId| {
        let usage = cluster[node].usage.to_f64();
        printed(tree, node).is_some_and(|printed| (printed.least - usage).abs() < DRIFT * usage)
    };
    let (drifted, overruled): (Vec<_>, Vec<_>) = overruled.into_iter().partition(is_drift);
    let message = |rows: &[NodeId]| {
        let face = printed(tree, rows[0]).map(|usage| amount(usage.least));
        let used = tree.short(rows[0], Measure::Usage);
        prose!(
            "The RawUsage of {} is {}, but its other columns point to {}.",
            tree.name(rows[0]),
            face,
            used
        )
        .then(tree.likewise(rows))
    };
    let followed =
        Prose::from("The other columns are what Slurm last ranked by, so they are followed.");
    let overruled = tree.for_rows(&overruled, |_| {
        let hint = followed
            .clone()
            .then("To try another usage, edit it in the table.");
        Finding::warning("usage-conflict", message(&overruled)).with_hint(hint)
    });
    let drifted = tree.for_rows(&drifted, |_| {
        let hint = Prose::from("A gap this small is usual while jobs run.").then(&followed);
        Finding::note("usage-drift", message(&drifted)).with_hint(hint)
    });
    [short_finding, overruled, drifted].into_iter().flatten()
}

fn dust(tree: &Explained) -> Option<Finding> {
    let cluster = &tree.cluster;
    let looks_idle = |node| {
        cluster[node].is_user() && printed(tree, node).is_some_and(|usage| usage.least == 0.0)
    };
    let dusty = tree.rows_where(&|node| {
        let row = &cluster[node];
        row.usage_known == Known::Inferred
            && row.usage != F80::ZERO
            && row.usage < F80::ONE
            && looks_idle(node)
    });
    tree.for_rows(&dusty, |_| {
        let message = prose!("The paste shows RawUsage 0 for {} who did run something long ago: {}.", counted(dusty.len(), "user"), tree.names(&dusty));
        let mut hint = Prose::from("Old usage fades but never reaches 0, and sshare drops the fraction.");
        if cluster.method.is_fair_tree() {
            hint = hint.then("Slurm still sorts by that trace, so they rank apart, and after those who have run nothing at all.");
        }
        Finding::note("hidden-usage", message).with_hint(hint)
    })
}

fn left_behind(tree: &Explained) -> Option<Finding> {
    let cluster = &tree.cluster;
    let grew = |node: NodeId| {
        tree.origin
            .cluster
            .associations
            .get(node.index())
            .is_none_or(|was| was.left_behind != cluster[node].left_behind)
    };
    // Less than one for each row may be no more than the fractions that they lost.
    let is_notable = |node: NodeId| {
        let left = cluster[node].left_behind;
        left != F80::ZERO
            && (grew(node) || left.to_f64() >= cluster.tree.children(node).len() as f64)
    };
    let mut keeping = tree.special_rows_where(&|node| cluster.whole && is_notable(node));
    if let Some(edited) = keeping.iter().position(|&node| grew(node)) {
        keeping.swap(0, edited);
    }
    tree.for_rows(&keeping, |first| {
        let message = prose!("{} of the usage of {} is in none of its rows.", amount(cluster[first].left_behind.to_f64()), tree.name(first));
        let manual = cluster.method.is_fair_tree().then_some("Slurm also divides each member’s usage by this larger total, where its manual says to add up the members.");
        let hint = Prose::from("When a user is deleted or moved, their usage stays with the account and goes on counting against it.");
        let or_cut = (!grew(first) && !cluster.method.is_fair_tree()).then_some("If rows were cut from the paste, it may be theirs instead.");
        let clear = Action::new("Try without it", Effect::Edit(Edit::set(first, "left_behind", "0")));
        Finding::note("usage-left-behind", message.then(tree.likewise(&keeping))).with_hint(hint.then(manual).then(or_cut)).with_action(clear)
    })
}
