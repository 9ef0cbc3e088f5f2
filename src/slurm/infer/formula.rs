//! Tells from the printed numbers which formula gave them, and with what dampening factor.

use super::factors::{self, Fitted};
use crate::NodeId;
use crate::cell::Known;
use crate::slurm::bounds::Bounds;
use crate::slurm::cluster::Cluster;
use crate::slurm::listing::{Row, Shares};
use crate::slurm::method::{Choices, Formula};
use crate::slurm::progress::Progress;

/// How unlikely a chance fit must be before it counts as proof.
const LONG_ODDS: f64 = 1e-3;

/// How the formula and the dampening factor behind a listing are known.
pub struct Certainty {
    pub formula: Known,
    pub dampening: Known,
}

/// Whether to take the listing for Fair Tree's. The numbers outrank `choices`.
pub fn pick_fair_tree(cluster: &Cluster, choices: Choices) -> (bool, Certainty) {
    let (fair_tree, formula) = match (is_fair_tree(cluster), choices.formula) {
        (Some(told), _) => (told, Known::Inferred),
        (None, Some(chosen)) => (chosen == Formula::FairTree, Known::Unknown),
        (None, None) => (looks_like_fair_tree(cluster), Known::Unknown),
    };
    (
        fair_tree,
        Certainty {
            formula,
            dampening: Known::Unknown,
        },
    )
}

/// Fits the cluster to classic or to depth-oblivious, whichever gives more of the printed values.
pub async fn pick_other(
    mut cluster: Cluster,
    choices: Choices,
    certainty: &mut Certainty,
    progress: &Progress<'_>,
) -> Fitted {
    let factors = dampening(&cluster);
    let mut factor = factors.least as u32;
    match factors.width() {
        0.0 => certainty.dampening = Known::Inferred,
        _ => factor = choices.dampening.unwrap_or(factor),
    }
    (cluster.method.dampening, cluster.printed_dampening) = (factor, factor);
    progress.step(cluster.associations.count()).await;

    // In a part, a row or two may miss through what is unseen, whichever formula is right.
    let margin = if cluster.whole { 1 } else { 3 };
    let classic = match rules_out_classic(&cluster) {
        true => None,
        false => Some(factors::fit(cluster.clone(), Formula::Classic, usize::MAX, progress).await),
    };
    let beaten = classic
        .as_ref()
        .map_or(usize::MAX, |classic| classic.faults + margin);
    let oblivious = factors::fit(cluster, Formula::DepthOblivious, beaten, progress).await;
    let Some(classic) = classic else {
        return oblivious;
    };
    let mut is_oblivious = oblivious.faults < classic.faults;
    // With peers unseen, classic also misses where their shares are not pinned down.
    let is_unproven = is_oblivious && !classic.cluster.whole && allows_classic(&classic.cluster);
    if is_unproven || oblivious.faults.abs_diff(classic.faults) < margin {
        certainty.formula = Known::Unknown;
        is_oblivious = choices.formula == Some(Formula::DepthOblivious);
    }
    if is_oblivious { oblivious } else { classic }
}

/// Whether Fair Tree printed the listing. `None` where the numbers do not say.
fn is_fair_tree(cluster: &Cluster) -> Option<bool> {
    if !cluster.has_results {
        return None;
    }
    let rows = &cluster.listing.rows;
    let above_zero = |printed| Bounds::of(printed).least > 0.0;
    if rows.iter().any(|row| above_zero(row.level_fs)) {
        return Some(true);
    }
    if let Some(printed) = cluster
        .row(cluster.root())
        .and_then(|root| root.norm_shares)
    {
        return Some(printed.value < 0.5);
    }
    if (rows.iter()).any(|row| row.user.is_none() && above_zero(row.fairshare)) {
        return Some(false);
    }
    // Under Fair Tree, shares over NormShares is a whole number of shares.
    let totals = rows.iter().filter_map(|row| {
        let shares = row.shares.map(Shares::count).filter(|&count| count > 0)?;
        Some(Bounds::exactly(shares.into()) / Bounds::of(Some(row.norm_shares?)))
    });
    if 2 * totals
        .clone()
        .filter(|total| total.whole().is_none())
        .count()
        > totals.count()
    {
        return Some(false);
    }
    let claims: Vec<_> = rows.iter().filter_map(dampening_of).collect();
    let agreed = Bounds::consensus(&claims).whole().filter(|d| d.most >= 1.0);
    let fits = |claim: &&Bounds| agreed.is_some_and(|d| claim.and(d).is_some());
    let fitting = claims.iter().filter(fits);
    if 4 * fitting.clone().count() < 3 * claims.len() {
        return Some(true);
    }
    // Rows that print alike are one piece of evidence.
    let distinct = fitting
        .clone()
        .zip(std::iter::once(&Bounds::ANY).chain(fitting));
    let odds = distinct
        .filter(|(claim, before)| claim != before)
        .map(|(claim, _)| claim.width().min(1.0));
    let is_usual = agreed.is_some_and(|d| d.least <= 100.0);
    (is_usual && odds.product::<f64>() < LONG_ODDS).then_some(false)
}

/// Where the numbers do not say: under Fair Tree, `sshare -l` prints LevelFS beside NormUsage.
fn looks_like_fair_tree(cluster: &Cluster) -> bool {
    let lacks_level = |row: &Row| {
        row.norm_usage.is_some()
            && row.level_fs.is_none()
            && matches!(row.shares, Some(Shares::Count(_)))
    };
    let rows = &cluster.listing.rows;
    !cluster.has_results
        || rows.iter().any(|row| row.peer_shares.is_some())
        || !rows.iter().any(lacks_level)
}

/// A row's printed charge, and what classic blends it from.
struct Blend {
    charged: Bounds,
    node: NodeId,
    of_account: Bounds,
    /// Its part of the account's shares.
    part: Bounds,
}

/// One for each row that is listed with its account, below the top level.
fn blends(cluster: &Cluster) -> impl Iterator<Item = Blend> {
    cluster.tree.rows().iter().filter_map(|&node| {
        let group = (cluster.peers.parent(node)).filter(|&group| group != cluster.root())?;
        let (row, account) = (cluster.row(node)?, cluster.row(group)?);
        Some(Blend {
            charged: Bounds::of(row.effective_usage),
            node,
            of_account: Bounds::of(account.effective_usage),
            part: Bounds::of(row.norm_shares) / Bounds::of(account.norm_shares),
        })
    })
}

/// Whether some row is charged less than its part of its account's usage, as classic never does.
fn rules_out_classic(cluster: &Cluster) -> bool {
    // A live cluster's columns are not all from the same moment.
    blends(cluster).any(|it| it.charged.most < 0.9 * (it.of_account * it.part).least)
}

/// Whether classic can give each row's charge from the printed numbers, whatever is unseen.
fn allows_classic(cluster: &Cluster) -> bool {
    blends(cluster).all(|it| {
        let own = cluster[it.node].usage_bounds / cluster[cluster.root()].usage_bounds;
        let blended = own * Bounds::exactly(1.0).less(it.part) + it.of_account * it.part;
        blended.and(it.charged).is_some()
    })
}

/// The dampening factors that the most rows fit.
fn dampening(cluster: &Cluster) -> Bounds {
    let claims: Vec<_> = cluster
        .listing
        .rows
        .iter()
        .filter_map(dampening_of)
        .collect();
    let allowed = Bounds::new(1.0, u16::MAX.into());
    allowed.preferably(Bounds::consensus(&claims).whole().unwrap_or(Bounds::ANY))
}

/// Solves FairShare = 2^(−EffectvUsage ÷ NormShares ÷ d) for d.
fn dampening_of(row: &Row) -> Option<Bounds> {
    let (shares, usage) = (row.norm_shares?, row.effective_usage?);
    let ratio = Bounds::of(Some(usage)) / Bounds::of(Some(shares));
    Some(ratio / halvings(Bounds::of(Some(row.fairshare?))))
}

/// How often 1 must be halved to give `fairshare`.
pub fn halvings(fairshare: Bounds) -> Bounds {
    let of = |fairshare: f64| fairshare.min(1.0).log2().abs();
    Bounds::new(of(fairshare.most), of(fairshare.least))
}
