//! Decides whether a listing is the whole cluster, and else how many users the cluster has.

use crate::order::sorted;
use crate::slurm::association::Role;
use crate::slurm::bounds::Bounds;
use crate::slurm::cluster::Cluster;
use crate::slurm::deferred;
use crate::slurm::listing::Printed;
use crate::{Finding, NodeId};

/// Past this, six decimals no longer tell one count from the next.
const MOST_USERS: u32 = 500_000;
/// With so many different values, it is safe to rule out that twice the count is the true one.
const AMPLE_VALUES: usize = 20;

/// What the printed FairShare values say of the number of users.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Census {
    /// Nothing.
    Silent,
    /// This is the smallest count that fits, but larger ones do too.
    AtLeast(u32),
    /// These two are next to each other in the ranking, so they differ by 1 ÷ the count.
    Neighbours(u32, NodeId, NodeId),
    /// So many values are all multiples of 1 ÷ the count that it cannot be chance.
    Multiples(u32, usize),
}

impl Census {
    pub fn count(self) -> Option<u32> {
        match self {
            Self::Neighbours(count, ..) | Self::Multiples(count, _) => Some(count),
            Self::Silent | Self::AtLeast(_) => None,
        }
    }
}

/// A user whose FairShare is no rank among `count`, if that is so for more than a few.
pub fn misfit(cluster: &Cluster, count: u32) -> Option<NodeId> {
    let fairshare = |user| {
        cluster
            .row(user)?
            .fairshare
            .filter(|printed| printed.value > 0.0)
    };
    let mut misfits = cluster
        .users()
        .filter(|&user| fairshare(user).is_some_and(|printed| printed.as_rank(count).is_none()));
    let first = misfits.next()?;
    (10 * (misfits.count() + 1) > cluster.users().count()).then_some(first)
}

/// Whether nothing shows that an account, or a row with shares, is left out.
pub fn has_all_shares(cluster: &Cluster, unlisted: &[Bounds]) -> bool {
    let mut rows = cluster.associations.iter().zip(unlisted);
    rows.all(|(row, unlisted)| row.role != Role::Implied && unlisted.least == 0.0)
}

/// Whether every association is listed. It has `count` users, and `ranked` is whether FairShare
/// comes from ranks.
pub fn is_whole(
    cluster: &Cluster,
    unlisted: &[Bounds],
    count: u32,
    ranked: bool,
) -> Result<bool, Finding> {
    let listing = &cluster.listing;
    let rows = || {
        cluster
            .tree
            .rows()
            .iter()
            .map(|&node| (node, &cluster[node]))
    };
    if !has_all_shares(cluster, unlisted) {
        return Ok(false);
    }
    if root_has_unexplained_usage(cluster) {
        return Ok(false);
    }
    if listing.typed {
        return Ok(!listing.cut);
    }
    let (fits, misfits) = if ranked {
        tally(cluster, count)
    } else {
        (0, 0)
    };
    // A value or two may have been changed by hand.
    if misfits > 0 && (fits < 3 || misfits > 1 + fits / 10) {
        return Ok(false);
    }
    // Without -a, sshare lists every account but only the caller's own rows.
    let mut names = cluster.users().map(|user| &cluster[user].name);
    let one_name = names
        .next()
        .is_none_or(|first| names.all(|name| name == first));
    if fits >= 4 && !one_name {
        return Ok(true);
    }
    let mut empty =
        rows().filter(|&(node, row)| row.is_account() && cluster.tree.children(node).is_empty());
    let used = |node| {
        (cluster.row(node).and_then(|row| row.usage))
            .is_some_and(|usage| usage.bounds().least > 0.0)
    };
    let doubtful = empty.any(|(node, _)| one_name || (used(node) && fits + misfits > 0));
    if !(listing.cut || doubtful) {
        return Ok(true);
    }
    let take = deferred::fetch()?.partial.take_census;
    Ok(ranked && take(cluster, unlisted).count() == Some(count))
}

/// How many different FairShare values are ranks among `count`, and how many are not.
fn tally(cluster: &Cluster, count: u32) -> (usize, usize) {
    let (mut taken, mut fits, mut misfits) = (vec![false; count as usize + 1], 0, values(cluster));
    misfits.retain(|value| {
        let rank = value.as_rank(count);
        if let Some(rank) = rank {
            fits += usize::from(!std::mem::replace(&mut taken[rank as usize], true));
        }
        rank.is_none()
    });
    (fits, distinct(&misfits).len())
}

/// Whether much of root's usage is in no row, with no other column to show that none is missing.
fn root_has_unexplained_usage(cluster: &Cluster) -> bool {
    let usage = |&node: &NodeId| Some(cluster.row(node)?.usage?.bounds());
    let rows = cluster.tree.children(cluster.root()).iter();
    let listed: Option<f64> = rows.map(|node| usage(node).map(|usage| usage.most)).sum();
    let can_check = cluster.has_results
        && cluster
            .listing
            .rows
            .iter()
            .any(|row| row.norm_shares.or(row.fairshare).is_some());
    !can_check
        && usage(&cluster.root())
            .zip(listed)
            .is_some_and(|(root, listed)| listed < 0.99 * root.least)
}

/// Whether the FairShare values fit the user count too well to be anything but ranks.
pub fn shows_ranks(cluster: &Cluster) -> bool {
    let mut values = distinct(&values(cluster));
    // Halvings are what the classic formula gives for round numbers.
    values.retain(|value| value.value.log2().fract() != 0.0);
    let fits =
        |count: u32| count < 10_000 && values.iter().all(|value| value.as_rank(count).is_some());
    values.len() >= 2 && cluster.user_count.is_some_and(fits)
}

/// Counts the cluster's users from the FairShare of some.
pub fn take(cluster: &Cluster, unlisted: &[Bounds]) -> Census {
    let values = distinct(&values(cluster));
    if values.is_empty() {
        return Census::Silent;
    }
    let listed = cluster.users().count() as u32;
    let fit = |counts: Bounds, misfits: usize| {
        let counts = listed.max(counts.least.ceil() as u32)..=MOST_USERS.min(counts.most as u32);
        let values = &values;
        counts.filter(move |&count| {
            let mut unfit = values.iter().filter(|value| value.as_rank(count).is_none());
            unfit.nth(misfits).is_none()
        })
    };
    let misfits = usize::from(values.len() >= 8);
    if let Some((counts, upper, lower)) = neighbours(cluster, unlisted) {
        for misfits in 0..=misfits {
            let mut counts = fit(counts, misfits);
            if let (Some(count), None) = (counts.next(), counts.next()) {
                return Census::Neighbours(count, upper, lower);
            }
        }
    }
    match fit(Bounds::ANY, 0).next() {
        Some(count)
            if values.len() >= AMPLE_VALUES
                && fit(Bounds::new(0.0, 1.5 * f64::from(count)), 0).count() == 1 =>
        {
            Census::Multiples(count, values.len())
        }
        Some(count) => Census::AtLeast(count),
        None => Census::Silent,
    }
}

/// The FairShare values above 0. A new user has 0 until the next pass.
fn values(cluster: &Cluster) -> Vec<Printed> {
    let mut values = Vec::new();
    if !cluster.has_results {
        return values;
    }
    for row in &cluster.listing.rows {
        if let Some(printed) = row.fairshare
            && printed.value > 0.0
            && row.user.is_some()
        {
            values.push(printed);
        }
    }
    values
}

fn distinct(values: &[Printed]) -> Vec<Printed> {
    let mut values = sorted(values, |a, b| a.value.total_cmp(&b.value));
    values.dedup();
    values
}

/// The user counts that follow from two users with nobody between them: those next in rank in a
/// group that is all users and all listed. Unlisted users without shares could stand only
/// beside the idle or the shareless, and a tie skips ranks, so those are passed over.
fn neighbours(cluster: &Cluster, unlisted: &[Bounds]) -> Option<(Bounds, NodeId, NodeId)> {
    let mut pairs = Vec::new();
    for &group in cluster.peers.rows() {
        let peers = cluster.peers.children(group);
        let member = |&peer: &NodeId| {
            Some((
                peer,
                cluster
                    .row(peer)
                    .filter(|row| row.user.is_some())?
                    .fairshare?,
            ))
        };
        let members: Option<Vec<_>> = peers.iter().map(member).collect();
        let Some(members) = members.filter(|_| unlisted[group.index()].most == 0.0) else {
            continue;
        };
        let members = sorted(&members, |a, b| b.1.value.total_cmp(&a.1.value));
        for run in members.windows(3) {
            let [(_, before), (upper, high), (lower, low)] = *run else {
                continue;
            };
            // The best of a group may share its rank with users outside it.
            if before.value > high.value
                && high.value > low.value
                && cluster[lower].share_count() > 0
            {
                let step = Bounds::of(Some(high)).less(Bounds::of(Some(low)));
                pairs.push((Bounds::exactly(1.0) / step, upper, lower));
            }
        }
    }
    let counts = Bounds::consensus(&pairs.iter().map(|pair| pair.0).collect::<Vec<_>>());
    let pair = pairs.iter().find(|pair| pair.0.and(counts).is_some())?;
    Some((counts, pair.1, pair.2))
}
