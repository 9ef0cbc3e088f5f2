//! Why is my number this?

use super::{excerpt, headings, paragraphs, seek};
use crate::answer::{Action, Effect, Part};
use crate::cell::Known;
use crate::prose::{Prose, brief, counted};
use crate::slurm::association::Role;
use crate::slurm::classic;
use crate::slurm::columns::Measure;
use crate::slurm::deferred::{self, deferred};
use crate::slurm::explained::Explained;
use crate::slurm::fair_tree::{self, sentences::Teller};
use crate::slurm::words::{counted_with, ordinal};
use crate::{NodeId, prose};

pub fn title(tree: &Explained, user: NodeId) -> Prose {
    let name = tree.name(user);
    match (tree.number(user, Measure::Rank), tree.cluster.user_count) {
        (Some(rank), Some(count)) => prose!("Why is {} {} of {}?", name, tree.in_line(rank), count),
        _ if tree.number(user, Measure::FairShare).is_some() => prose!(
            "Why is the FairShare of {} {}?",
            name,
            tree.short(user, Measure::FairShare).text
        ),
        _ => prose!("What decides the FairShare of {}?", name),
    }
}

pub fn answer(tree: &Explained, user: NodeId) -> Vec<Part> {
    let (mut parts, step) = tree.by_algorithm(user, ranked, |teller, user| {
        (deferred().classic.why)(teller, user)
    });
    let compare = Action::new("Compare with another user", Effect::Compare(None));
    let actions = [compare, step]
        .into_iter()
        .chain(excerpt::action(tree, user, None));
    parts.push(Part::Actions(actions.collect()));
    parts
}

/// From the top level down to `user`, leaving out the accounts that have no row.
fn path(tree: &Explained, user: NodeId) -> Vec<NodeId> {
    let is_shown =
        |&node: &NodeId| node != tree.cluster.root() && tree.cluster[node].role != Role::Implied;
    let mut path: Vec<_> = tree.cluster.peers.ancestry(user).filter(is_shown).collect();
    path.reverse();
    path
}

fn ranked(teller: Teller, user: NodeId) -> (Vec<Part>, Action) {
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
        (None, None) => {
            let text;
            (text, decisive) = match deferred::fetch() {
                Ok(deferred) => (deferred.partial.unplaced)(&teller, user),
                Err(absent) => (absent.to_string().into(), None),
            };
            Some(text)
        }
    };
    let tie = teller
        .tie(user)
        .filter(|_| standing.place < standing.ahead)
        .map(|tie| prose!("{}, and so shares a rank.", tie));
    let mut parts = paragraphs([Some(opening), cost, tie]);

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
        _ => format!("{} of {count}", ordinal(ahead + 1)),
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

/// A paragraph, and the row that it names as the weakest.
pub type Unplaced = (Prose, Option<NodeId>);

/// What can be said where the paste does not show at which level the places were lost.
pub fn unplaced(teller: &Teller, user: NodeId) -> Unplaced {
    let tree = teller.tree;
    let level = |&node: &NodeId| Some((node, tree.number(node, Measure::LevelFs)?));
    if tree.is_not_yet_ranked(user) {
        let text = prose!(
            "Slurm has not ranked {} yet: a FairShare of 0 means that they were added since its last pass.",
            tree.name(user)
        );
        return (text, None);
    }
    let lowest = path(tree, user)
        .iter()
        .filter_map(level)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .filter(|lowest| lowest.1 < 1.0 && lowest.1 > 0.0);
    let weakest = lowest.map(|(node, level_fs)| {
        let sorted = &teller.ranking.walk.sorted;
        let peers = sorted
            .parent(node)
            .map_or(&[][..], |group| sorted.children(group));
        let is_listed = |&&peer: &&NodeId| !tree.cluster[peer].is_unseen();
        let ahead = peers[..sorted.place(node)].iter().filter(is_listed).count();
        let behind =
            (ahead > 0).then(|| prose!(", and behind {} shown", counted(ahead, "sibling")));
        prose!(
            "Of the levels shown, the weakest is {}, with {} times its share of the usage{}.",
            tree.name(node),
            brief(1.0 / level_fs),
            behind
        )
    });
    let ahead = match (
        tree.number(user, Measure::Rank),
        tree.number(user, Measure::FairShare),
        tree.cluster.user_count,
    ) {
        (Some(rank), _, Some(count)) => prose!(
            "{} ahead.",
            counted_with(count - rank as u32, "user", "is", "are")
        ),
        (_, Some(fairshare), _) => prose!(
            "FairShare is a place in the ranking of all users, so {} of them are ahead.",
            crate::prose::percent((1.0 - fairshare).max(0.0))
        ),
        _ => prose!("{} has {}.", tree.name(user), tree.rank_words(user)),
    };
    let text = ahead.then("Each account above a user is compared with its own siblings first, and the paste does not show how many places are lost at which level.").then(weakest);
    (text, lowest.map(|lowest| lowest.0))
}

pub fn scored(teller: classic::sentences::Teller, user: NodeId) -> (Vec<Part>, Action) {
    let tree = teller.tree;
    let path = path(tree, user);
    let times = |node| teller.scores.of(node).times_its_share();
    // How much worse each level makes it than the one above.
    let worsening = |&node: &NodeId| {
        Some((
            node,
            times(node)? - tree.cluster.peers.parent(node).and_then(times)?,
        ))
    };
    let costliest = path
        .iter()
        .filter_map(worsening)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .filter(|level| level.1 > 0.0);
    let cost = costliest.map(|(node, _)| {
        let above = tree.cluster.peers.parent(node).unwrap_or(node);
        prose!(
            "The level that costs the most is {}: FairShare falls from {} for {} to {} there.",
            tree.name(node),
            tree.short(above, Measure::FairShare),
            tree.name(above),
            tree.short(node, Measure::FairShare)
        )
    });
    let mut parts = paragraphs([Some(teller.weigh(user)), Some(teller.score(user)), cost]);
    if path.len() > 1 {
        let row = |&node: &NodeId| {
            let values = [
                Measure::NormShares,
                Measure::EffectiveUsage,
                Measure::FairShare,
            ]
            .map(|measure| tree.short(node, measure));
            [tree.name(node)]
                .iter()
                .chain(&values)
                .map(|span| prose!("{}", span))
                .collect()
        };
        let rows = [headings(&[
            "On the way down",
            "Shares",
            "Charged",
            "FairShare",
        ])]
        .into_iter()
        .chain(path.iter().map(row));
        parts.push(Part::Table(rows.collect()));
    }
    (parts, seek("Show that step", user, &classic::SCORE))
}
