//! Why is she ahead of me?

use super::{excerpt, paragraphs, seek};
use crate::answer::{Action, Part};
use crate::prose::{Prose, Span, brief};
use crate::slurm::association::{Placing, Role};
use crate::slurm::classic;
use crate::slurm::columns::Measure;
use crate::slurm::explained::Explained;
use crate::slurm::fair_tree::{self, sentences::Teller};
use crate::{NodeId, prose};

/// The two with the one ahead first, or `None` if they are level or it cannot be told.
pub fn in_order(tree: &Explained, a: NodeId, b: NodeId) -> Option<(NodeId, NodeId)> {
    let by_number = || {
        tree.number(a, Measure::FairShare)?
            .partial_cmp(&tree.number(b, Measure::FairShare)?)
    };
    // Listed users keep their order among themselves, wherever the unseen ones stand.
    let by_walk = |teller: Teller, ()| {
        let (side_a, side_b) = tree.cluster.rivals(a, b)?;
        let is_blind = teller.ranking.of(side_a).blind || teller.ranking.of(side_b).blind;
        let [first, second] = [a, b].map(|user| teller.ranking.of(user));
        (!is_blind).then(|| {
            match [a, b]
                .iter()
                .any(|&user| tree.cluster[user].placing == Placing::Read)
            {
                true => teller
                    .ranking
                    .of(side_a)
                    .level_fs
                    .cmp(&teller.ranking.of(side_b).level_fs),
                false => second.place.cmp(&first.place),
            }
        })
    };
    let order = by_number().or_else(|| tree.by_algorithm((), by_walk, |_, ()| None))?;
    order
        .is_ne()
        .then_some(if order.is_gt() { (a, b) } else { (b, a) })
}

pub fn title(tree: &Explained, user: NodeId, other: NodeId) -> Prose {
    match in_order(tree, user, other) {
        Some((first, second)) => prose!(
            "Why is {} ahead of {}?",
            tree.name(first),
            tree.name(second)
        ),
        None => prose!(
            "How do {} and {} compare?",
            tree.name(user),
            tree.name(other)
        ),
    }
}

pub fn answer(tree: &Explained, user: NodeId, other: NodeId) -> Vec<Part> {
    let pair = in_order(tree, user, other).unwrap_or((user, other));
    let (mut parts, step) = tree.by_algorithm(pair, ranked, scored);
    let actions = step
        .into_iter()
        .chain(excerpt::action(tree, user, Some(other)));
    parts.push(Part::Actions(actions.collect()));
    parts
}

fn results(tree: &Explained, first: NodeId, second: NodeId) -> Prose {
    if [first, second]
        .iter()
        .any(|&user| tree.short(user, Measure::FairShare).text == "?")
    {
        return Prose::default();
    }
    let [a, b] = [first, second].map(|user| tree.short(user, Measure::FairShare));
    // One person may be in several accounts, with another FairShare in each.
    let accounts = [first, second].map(|user| tree.cluster[user].parent);
    let [in_a, in_b] = accounts.map(|account| {
        let named = account
            .filter(|&it| accounts[0] != accounts[1] && tree.cluster[it].role == Role::Account);
        named.map(|account| prose!(" in {}", tree.name(account)))
    });
    prose!(
        "{} has FairShare {}{}, and {} has {}{}.",
        tree.name(first),
        a,
        in_a,
        tree.name(second),
        b,
        in_b
    )
}

fn ranked(teller: Teller, (first, second): (NodeId, NodeId)) -> (Vec<Part>, Option<Action>) {
    let (tree, ranking) = (teller.tree, teller.ranking);
    let (winner, loser) = tree
        .cluster
        .rivals(first, second)
        .unwrap_or((first, second));
    let fork = tree.cluster.fork(first, second);
    if [winner, loser]
        .iter()
        .any(|&side| tree.cluster[side].role == Role::Implied)
    {
        let why = prose!(
            "The one comparison that decides it is where their branches part, which the paste does not show. {} lists it.",
            Span::code("sshare -alP")
        );
        return (
            paragraphs([Some(results(tree, first, second).then(why))]),
            None,
        );
    }
    let side = |node| {
        let parts = tree
            .parts(node)
            .filter(|_| !tree.cluster[node].uses_parent());
        match parts {
            Some(parts) => prose!(
                "{} has {}, for a LevelFS of {}.",
                tree.name(node),
                parts,
                teller.level(node)
            ),
            None if tree.cluster[node].uses_parent() => prose!(
                "{} has {} shares, which count as an infinite LevelFS.",
                tree.name(node),
                teller.level(node)
            ),
            None if tree.number(node, Measure::LevelFs).is_none() => Prose::default(),
            None => prose!(
                "{} has a LevelFS of {}.",
                tree.name(node),
                teller.level(node)
            ),
        }
    };
    let meeting = match (winner, loser) == (first, second) {
        true => prose!("They are compared directly, in {}.", tree.name(fork)),
        false => prose!(
            "Their branches part in {}, where {} is compared with {}.",
            tree.name(fork),
            tree.name(winner),
            tree.name(loser)
        ),
    };
    let is_tie =
        !ranking.of(winner).blind && ranking.of(winner).level_fs == ranking.of(loser).level_fs;
    let verdict = match (in_order(tree, first, second), is_tie) {
        (None, _) if tree.number(first, Measure::FairShare).is_none() && !is_tie => {
            "The paste does not show enough to tell who is ahead.".into()
        }
        (None, true) => "That is a tie, and they share a rank.".into(),
        (None, false) => {
            "They share a rank all the same, through a tie with a row between them.".into()
        }
        (Some(_), true) => prose!(
            "That is a tie, but tied branches are still ranked one after the other, and Slurm holds {} first.",
            tree.name(winner)
        ),
        (Some(_), false) if (winner, loser) == (first, second) => {
            "The higher LevelFS goes first.".into()
        }
        (Some(_), false) => {
            let is_thriftier = tree
                .usage(second)
                .value()
                .zip(tree.usage(first).value())
                .is_some_and(|(second, first)| second < first);
            let although = is_thriftier.then(|| {
                prose!(
                    ", although {} ran less than {}",
                    tree.name(second),
                    tree.name(first)
                )
            });
            prose!(
                "The higher LevelFS goes first with everyone in it. Nothing further down can change that{}.",
                although
            )
        }
    };
    let texts = [
        meeting.then(side(winner)).then(side(loser)),
        verdict.then(results(tree, first, second)),
    ];
    (
        paragraphs(texts.map(Some)),
        Some(seek("Show the deciding step", fork, &fair_tree::SORT)),
    )
}

fn scored(
    teller: classic::sentences::Teller,
    (first, second): (NodeId, NodeId),
) -> (Vec<Part>, Option<Action>) {
    let tree = teller.tree;
    let side = |user| {
        let [usage, shares] =
            [Measure::EffectiveUsage, Measure::NormShares].map(|measure| tree.short(user, measure));
        let times = teller
            .scores
            .of(user)
            .times_its_share()
            .map(|times| prose!(", which is {} times their share", brief(times)));
        prose!(
            "{} is charged for {} of the cluster and has {} of its shares{}.",
            tree.name(user),
            usage,
            shares,
            times
        )
    };
    let verdict = Prose::from(
        "Whoever is charged for fewer times their share is ahead, wherever they are in the tree.",
    );
    let texts = [
        side(first).then(side(second)),
        verdict.then(results(tree, first, second)),
    ];
    (
        paragraphs(texts.map(Some)),
        Some(seek("Show the deciding step", second, &classic::SCORE)),
    )
}
