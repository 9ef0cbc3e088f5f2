//! Why do the members of one account have different scores?

use super::{paragraphs, seek, why};
use crate::answer::Part;
use crate::prose::{Prose, counted};
use crate::slurm::columns::Measure;
use crate::slurm::explained::Explained;
use crate::slurm::fair_tree::{self, sentences::Teller};
use crate::slurm::words::counted_with;
use crate::{NodeId, prose};

/// The account that a partial paste is evidently about: the one with most of its users.
pub fn of_partial_paste(tree: &Explained) -> Option<NodeId> {
    let cluster = &tree.cluster;
    if tree.origin.complete {
        return None;
    }
    let middle = cluster.users().nth(cluster.users().count() / 2)?;
    let account = cluster[middle]
        .parent
        .filter(|&account| account != cluster.root())?;
    (members(tree, account).len() > 1.max(cluster.users().count() / 2)).then_some(account)
}

fn members(tree: &Explained, account: NodeId) -> Vec<NodeId> {
    let cluster = &tree.cluster;
    let below = cluster.tree.rows()[cluster.tree.span(account)]
        .iter()
        .copied();
    below.filter(|&node| cluster[node].is_user()).collect()
}

pub fn title(tree: &Explained, account: NodeId) -> Prose {
    prose!(
        "How do the users of {} get their FairShare?",
        tree.name(account)
    )
}

pub fn answer(tree: &Explained, account: NodeId) -> Vec<Part> {
    tree.by_algorithm(account, ranked, |teller, account| {
        let members = "Each user in it has a FairShare of their own, from their part of its shares and from both their own usage and the account’s.";
        paragraphs([Some(teller.weigh(account).then(teller.score(account))), Some(members.into())])
    })
}

fn ranked(teller: Teller, account: NodeId) -> Vec<Part> {
    let tree = teller.tree;
    let name = tree.name(account);
    if tree.cluster[account].uses_parent() {
        return paragraphs([Some(prose!(
            "{} has parent shares, so it plays no part. Those in it are compared directly in {}.",
            name,
            tree.group_name(account)
        ))]);
    }
    let members = members(tree, account);
    let place = |&user: &NodeId| teller.ranking.of(user).place;
    let (Some(best), Some(worst)) = (
        members.iter().copied().min_by_key(place),
        members.iter().copied().max_by_key(place),
    ) else {
        return paragraphs([Some(prose!(
            "{} has no users here. Only users get a FairShare.",
            name
        ))]);
    };
    let standing = tree.parts(account).map(|parts| {
        let position =
            why::position(&teller, account).map(|place| prose!(", which puts it {}", place));
        prose!(
            "{} has {}, for a LevelFS of {}{}.",
            name,
            parts,
            teller.level(account),
            position
        )
    });
    let span = tree
        .number(best, Measure::Rank)
        .zip(tree.number(worst, Measure::Rank))
        .zip(tree.cluster.user_count);
    let span = span.map(|((best, worst), count)| match best == worst {
        true => prose!("It comes {} of {}.", tree.in_line(best), count),
        false => prose!(
            "Its users stand from {} to {} of {}.",
            tree.in_line(best),
            tree.in_line(worst),
            count
        ),
    });
    let turn = Prose::from(
        "An account has no FairShare. Its LevelFS only decides when its users get their turn in one ranking of the whole cluster.",
    );

    let inside = (best != worst).then(|| {
        let result = |user| prose!("{} for {}", tree.short(user, Measure::FairShare), tree.name(user));
        prose!("Inside it, they are sorted again by their own shares and usage, and each takes the next place. So one account has many scores, from {} to {}.", result(best), result(worst))
    });
    let count = |test: &dyn Fn(f64) -> bool| {
        members
            .iter()
            .filter(|&&user| tree.usage(user).value().is_some_and(test))
            .count() as u32
    };
    let at_top = members
        .iter()
        .filter(|&user| place(user) == place(&best))
        .count();
    let tied = (at_top > 1 && at_top as u32 == count(&|usage| usage == 0.0)).then(|| {
        prose!(
            "The {} who have run nothing tie for the first of those places.",
            counted(at_top, "user")
        )
    });
    let dusty = Some(count(&|usage| usage > 0.0 && usage < 1.0)).filter(|&count| count > 0).map(|count| {
        prose!("{} RawUsage 0 but a LevelFS that is not infinite: a trace of old usage is left, too small to print, and Slurm sorts by it.", counted_with(count, "user", "shows", "show"))
    });
    let rest = Some(Prose::default().then(tied).then(dusty)).filter(|rest| !rest.0.is_empty());
    let mut parts = paragraphs([Some(turn.then(standing).then(span)), inside, rest]);
    parts.push(Part::Actions(vec![seek(
        "Show that step",
        account,
        &fair_tree::ENTER,
    )]));
    parts
}
