//! The places where Fair Tree does not do what Slurm's manual says, and this tree shows it.

use super::sentences::Teller;
use crate::slurm::bounds::Bounds;
use crate::slurm::columns::Measure;
use crate::slurm::f80::F80;
use crate::slurm::listing::Shares;
use crate::{Finding, NodeId, prose};

pub fn findings(teller: &Teller) -> Vec<Finding> {
    // Only an account can be at fault in a tie.
    let (cluster, ranking) = (&teller.tree.cluster, teller.ranking);
    let tied = teller
        .tree
        .special_rows_where(&|node| ranking.of(node).tied && cluster[node].is_account());
    let findings = [
        accounts_not_merged(teller, &tied),
        borrowed_rank(teller, &tied),
        lost_tie(teller, &tied),
        no_shares(teller),
        split_by_rounding(teller),
        shares_wrap(teller),
    ];
    findings.into_iter().flatten().collect()
}

/// Those of `rows` whose order was worked out, each with the peer before it, for which `test` holds.
fn neighbours(
    teller: &Teller,
    rows: &[NodeId],
    test: &dyn Fn(NodeId, NodeId) -> bool,
) -> Vec<NodeId> {
    let (ranking, mut found) = (teller.ranking, Vec::new());
    for &node in rows {
        if !ranking.of(node).blind
            && let Some(before) = ranking.peer_before(node)
            && test(before, node)
        {
            found.push(node);
        }
    }
    found
}

fn before(teller: &Teller, node: NodeId) -> NodeId {
    teller.ranking.peer_before(node).unwrap_or(node)
}

fn accounts_not_merged(teller: &Teller, tied: &[NodeId]) -> Option<Finding> {
    let (tree, ranking) = (teller.tree, teller.ranking);
    let is_peopled = |node| tree.cluster[node].is_account() && ranking.of(node).users > 0;
    // Where nobody has run anything, merging would give the same ranks.
    let matters = |first: NodeId, second: NodeId| {
        ranking.of(first).users + ranking.of(second).users > 2
            && tree.cluster[first].usage.max(tree.cluster[second].usage) != F80::ZERO
    };
    let rows = neighbours(teller, tied, &|first, second| {
        is_peopled(first) && is_peopled(second) && matters(first, second)
    });
    tree.for_rows(&rows, |second| {
        let (first, second_name) = (tree.name(before(teller, second)), tree.name(second));
        let message = prose!("{} and {} tie at LevelFS {}. Slurm’s manual says that the users of tied accounts are ranked together, but Slurm ranks all of {} first, and the best of {} only shares the rank of its worst.", first, second_name, teller.level(second), first, second_name);
        Finding::note("tied-accounts-not-merged", message.then(tree.likewise(&rows)))
            .with_hint("Which goes first depends on the order in slurmctld’s memory. After any change of shares or accounts, that is the order in which sshare lists them.")
    })
}

fn borrowed_rank(teller: &Teller, tied: &[NodeId]) -> Option<Finding> {
    let (tree, ranking) = (teller.tree, teller.ranking);
    let rows = neighbours(teller, tied, &|empty, account| {
        let earlier = || {
            std::iter::successors(Some(empty), |&node| {
                ranking.peer_before(node).filter(|_| ranking.of(node).tied)
            })
        };
        let is_first_with_users =
            ranking.of(account).users > 0 && earlier().all(|node| ranking.of(node).users == 0);
        let was_tied_anyway = || earlier().last().is_some_and(|first| ranking.of(first).tied);
        tree.cluster.whole
            && is_first_with_users
            && !was_tied_anyway()
            && first_user(teller, account).is_some_and(|user| is_tied(teller, user))
    });
    tree.for_rows(&rows, |account| {
        let user = first_user(teller, account).unwrap_or(account);
        let message = prose!("{} ties with {}, which has no users. So {} shares {} with whoever was ranked just before, although that user’s branch did better.", tree.name(account), tree.name(before(teller, account)), tree.name(user), tree.rank_words(user));
        Finding::note("empty-account-lends-rank", message.then(tree.likewise(&rows)))
            .with_hint("Slurm’s manual says that all users of a better account outrank all users of a worse one. Empty accounts break that.")
    })
}

fn lost_tie(teller: &Teller, tied: &[NodeId]) -> Option<Finding> {
    let (tree, ranking) = (teller.tree, teller.ranking);
    let rows = neighbours(teller, tied, &|earlier, account| {
        tree.cluster.whole
            && ranking.of(earlier).users > 0
            && first_user(teller, account).is_some_and(|user| !is_tied(teller, user))
    });
    tree.for_rows(&rows, |account| {
        let user = first_user(teller, account).unwrap_or(account);
        let sorted = &ranking.walk.sorted;
        let mut descent = std::iter::successors(Some(account), |&node| sorted.children(node).first().copied());
        let culprit = descent.find(|&node| ranking.of(node).users == 0).unwrap_or(account);
        let (code, kind) = match tree.cluster[culprit].uses_parent() {
            true => ("parent-account-ends-tie", "has parent shares"),
            false => ("empty-account-ends-tie", "has no users"),
        };
        let message = prose!("{} ties with {}, so by Slurm’s manual {} should share the rank given just before. But {}, which {}, sorts first and uses up the tie, and {} gets {}.", tree.name(account), tree.name(before(teller, account)), tree.name(user), tree.name(culprit), kind, tree.name(user), tree.rank_words(user));
        Finding::note(code, message.then(tree.likewise(&rows)))
    })
}

fn first_user(teller: &Teller, account: NodeId) -> Option<NodeId> {
    let (sorted, ranking) = (&teller.ranking.walk.sorted, teller.ranking);
    let first_peopled = |&node: &NodeId| {
        sorted
            .children(node)
            .iter()
            .copied()
            .find(|&child| ranking.of(child).users > 0)
    };
    std::iter::successors(Some(account), first_peopled)
        .find(|&node| teller.tree.cluster[node].is_user())
}

fn is_tied(teller: &Teller, user: NodeId) -> bool {
    teller.ranking.of(user).place < teller.ranking.of(user).ahead
}

fn no_shares(teller: &Teller) -> Option<Finding> {
    let tree = teller.tree;
    let rows = tree.special_rows_where(&|node| {
        let row = &tree.cluster[node];
        matches!(row.shares, Some(Shares::Count(0)))
            && !row.is_unseen()
            && tree.number(node, Measure::Usage) == Some(0.0)
    });
    tree.for_rows(&rows, |first| {
        let message = prose!("{} has run nothing, which by Slurm’s manual gives an infinite LevelFS. But it has no shares, so Slurm gives it 0 and puts it last.", tree.name(first));
        Finding::note("no-shares-no-usage", message.then(tree.likewise(&rows)))
    })
}

fn split_by_rounding(teller: &Teller) -> Option<Finding> {
    let (tree, cluster) = (teller.tree, &teller.tree.cluster);
    let cross = |a: NodeId, b: NodeId| {
        u128::from(cluster[a].share_count()) * u128::from(cluster[b].usage.truncated())
    };
    let near = tree.rows_where(&|node| teller.ranking.of(node).nearly_tied);
    let rows = neighbours(teller, &near, &|first, second| {
        let level = |node| teller.ranking.of(node).level_fs.to_f64();
        level(first) < level(second) * Bounds::ROUNDING.most
            && cross(first, second) == cross(second, first)
            && cross(first, second) > 0
            && [first, second]
                .iter()
                .all(|&node| cluster[node].usage.is_whole() && !cluster[node].is_unseen())
    });
    tree.for_rows(&rows, |second| {
        let first = tree.name(before(teller, second));
        let message = prose!("{} and {} have shares and usage in the same proportion, so on paper they tie. Slurm rounds the two sides of the division differently, and that alone puts {} first.", first, tree.name(second), first);
        Finding::note("tie-split-by-rounding", message.then(tree.likewise(&rows)))
    })
}

fn shares_wrap(teller: &Teller) -> Option<Finding> {
    let (tree, cluster) = (teller.tree, &teller.tree.cluster);
    let rows = tree.special_rows_where(&|group| cluster[group].peer_shares > u32::MAX.into());
    tree.for_rows(&rows, |group| {
        let message = prose!("The shares in {} add up to more than Slurm can count, so its total wraps round to {} and NormShares comes out too large.", tree.name(group), cluster[group].share_total());
        Finding::warning("shares-overflow", message.then(tree.likewise(&rows))).with_hint("Use smaller numbers in the same proportion.")
    })
}
