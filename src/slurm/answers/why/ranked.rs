//! Under Fair Tree: the comparison that costs the most places.

use super::{Unplaced, path};
use crate::answer::{Action, Part};
use crate::cell::Known;
use crate::prose::{Prose, counted, grouped};
use crate::slurm::answers::{headings, paragraphs, seek};
use crate::slurm::columns::Measure;
use crate::slurm::deferred::{self};
use crate::slurm::explained::Explained;
use crate::slurm::fair_tree::{self, sentences::Teller};
use crate::slurm::words::{counted_with, ordinal};
use crate::{NodeId, prose};

pub fn ranked(teller: Teller, user: NodeId) -> (Vec<Part>, Action) {
    let (tree, standing) = (teller.tree, teller.ranking.of(user));
    let levels = teller.levels(user);
    let costliest = levels
        .iter()
        .flatten()
        .copied()
        .max_by_key(|level| level.1)
        .filter(|level| level.1 > 0);
    let mut opening = prose!(
        "{}{}.",
        own_record(tree, user),
        position(&teller, user).map(|place| prose!(", and is {}", place))
    );
    let mut decisive = costliest.map(|level| level.0);
    let cost = match (costliest, &levels) {
        (Some((node, ahead)), _) if node != user => {
            let but = if teller.ranking.walk.sorted.place(user) == 0 {
                "But"
            } else {
                "What costs the most places is that"
            };
            let parts = tree
                .parts(node)
                .filter(|_| !tree.cluster[node].uses_parent());
            let place = position(&teller, node).map(|place| prose!(", which puts it {}", place));
            opening =
                opening
                    .then(parts.map(|parts| {
                        prose!("{} {} has {}{}.", but, tree.name(node), parts, place)
                    }));
            Some(cost_of_account(&teller, user, node, ahead))
        }
        (Some((_, ahead)), _) => Some(prose!(
            "That costs the most places: {} ahead in {} itself, of {} in all.",
            counted_with(ahead, "user", "is", "are"),
            tree.group_name(user),
            standing.place
        )),
        (None, Some(_)) => Some(prose!(
            "Nobody is ahead of {}, so FairShare is the highest there is.",
            tree.name(user)
        )),
        (None, None) => Some(match deferred::fetch() {
            Ok(deferred) => {
                let Unplaced { weakest, text } = (deferred.partial.unplaced)(&teller, user);
                if let Some((node, sentence)) = weakest {
                    (decisive, opening) = (Some(node), opening.then(sentence));
                }
                text
            }
            Err(absent) => absent.to_string().into(),
        }),
    };
    let tie = teller
        .tie(user)
        .filter(|_| standing.place < standing.ahead)
        .map(|tie| prose!("{}, and so shares a rank.", tie));
    let mut parts = paragraphs([Some(opening), cost, tie, from_place_to_rank(tree, user)]);

    let path = path(tree, user);
    if path.len() > 2 {
        let row = |&node: &NodeId| {
            let ahead = levels
                .iter()
                .flatten()
                .find(|level| level.0 == node)
                .map(|level| prose!("{}", level.1));
            vec![
                prose!("{}", tree.name(node)),
                prose!("{}", teller.level(node)),
                ahead.unwrap_or("?".into()),
            ]
        };
        let rows = [headings(&["On the way down", "LevelFS", "Places lost"])]
            .into_iter()
            .chain(path.iter().map(row));
        parts.push(Part::Table(rows.collect()));
    }
    let step = match decisive.and_then(|node| tree.cluster.peers.parent(node)) {
        Some(group) => seek("Show that step", group, &fair_tree::SORT),
        None => seek("Show that step", user, &fair_tree::RANK),
    };
    (parts, step)
}

/// The title counts from the top, and the table from the bottom.
fn from_place_to_rank(tree: &Explained, user: NodeId) -> Option<Prose> {
    Some(prose!(
        "Slurm counts ranks down from {}, so {} in line is rank {}, for a FairShare of {}.",
        tree.cluster.user_count?,
        tree.in_line(tree.number(user, Measure::Rank)?),
        tree.short(user, Measure::Rank),
        tree.short(user, Measure::FairShare)
    ))
}

/// "gus has run nothing".
fn own_record(tree: &Explained, user: NodeId) -> Prose {
    let (name, row) = (tree.name(user), &tree.cluster[user]);
    match (tree.usage(user).value(), tree.parts(user)) {
        _ if row.uses_parent() => prose!(
            "{} has {} shares, which set their own usage aside",
            name,
            tree.short(user, Measure::Shares)
        ),
        _ if row.shares.is_some() && row.share_count() == 0 => prose!(
            "{} has {}",
            name,
            tree.linked(user, Measure::Shares, "no shares")
        ),
        (Some(0.0), _) => prose!(
            "{} has {}",
            name,
            tree.linked(user, Measure::Usage, "run nothing")
        ),
        (Some(..1.0), _) if row.usage_known == Known::Inferred => prose!(
            "{} still has {}, too small for RawUsage to show",
            name,
            tree.linked(user, Measure::Usage, "a trace of old usage")
        ),
        (_, Some(parts)) => prose!("Among their siblings, {} has {}", name, parts),
        _ => prose!(
            "The paste does not show how {} compares with their siblings in shares and usage",
            name
        ),
    }
}

/// "last in root", where all of the group is shown.
pub fn position(teller: &Teller, node: NodeId) -> Option<Prose> {
    let (tree, ranking) = (teller.tree, teller.ranking);
    let group = tree
        .cluster
        .peers
        .parent(node)
        .filter(|&group| tree.cluster.is_all_shown(group))?;
    if tree.number(node, Measure::LevelFs).is_none() && !tree.cluster[node].uses_parent() {
        return None;
    }
    let peers = ranking.walk.sorted.children(group).iter().filter(|&&peer| {
        ranking.of(peer).users > 0
            || !(tree.cluster.whole
                || tree.cluster[peer].is_account() && tree.cluster[peer].uses_parent())
    });
    let level = |node| ranking.of(node).level_fs;
    let ahead = peers
        .clone()
        .filter(|&&peer| level(peer) > level(node))
        .count();
    let level_with = peers
        .clone()
        .filter(|&&peer| level(peer) == level(node))
        .count();
    let count = peers.count();
    let place = match ahead {
        _ if count == 1 => "alone".into(),
        0 => "first".into(),
        _ if ahead + level_with == count => "last".into(),
        _ => [ordinal(ahead + 1), grouped(count as u64)].join(" of "),
    };
    let joint = if level_with > 1 { "joint " } else { "" };
    Some(prose!("{}{} in {}", joint, place, tree.name(group)))
}

fn cost_of_account(teller: &Teller, user: NodeId, account: NodeId, ahead: u32) -> Prose {
    let (tree, sorted) = (teller.tree, &teller.ranking.walk.sorted);
    let peers = sorted.parent(account).map_or(&[][..], |group| {
        &sorted.children(group)[..sorted.place(account)]
    });
    let users = peers
        .iter()
        .flat_map(|&peer| &tree.cluster.peers.rows()[tree.cluster.peers.span(peer)]);
    let is_ahead = |&&node: &&NodeId| {
        tree.cluster[node].is_user()
            && teller.ranking.of(node).place < teller.ranking.of(user).place
    };
    let heaviest = users
        .filter(is_ahead)
        .max_by_key(|&&node| tree.cluster[node].usage);
    let even = heaviest
        .filter(|&&node| tree.cluster[node].usage > tree.cluster[user].usage)
        .and_then(|&node| {
            let used = tree.part(node, Measure::NormUsage, "the cluster’s usage")?;
            Some(prose!(", even {}, who has {}", tree.name(node), used))
        });
    let in_all = Some(teller.ranking.of(user).place)
        .filter(|&all| all > ahead)
        .map(|all| prose!("With the other levels, {} are ahead.", all));
    prose!("Everyone in a better-placed branch of {} goes first, whatever they ran themselves. That puts {} ahead of {}{}.", tree.group_name(account), counted(ahead, "user"), tree.name(user), even).then(in_all)
}
