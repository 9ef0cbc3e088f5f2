//! What would it take to pass the next rival?

mod ways;

use self::ways::Way;
use super::{ahead, paragraphs, why};
use crate::answer::{Action, Effect, Part};
use crate::cell::Known;
use crate::pace::Pace;
use crate::prose::{Prose, Span, Tone, counted, grouped};
use crate::slurm::association::Role;
use crate::slurm::columns::Measure;
use crate::slurm::explained::Explained;
use crate::slurm::fair_tree::sentences::Teller;
use crate::slurm::words::amount;
use crate::{NodeId, prose};

pub async fn answer(
    tree: &Explained,
    user: NodeId,
    other: Option<NodeId>,
    pace: &dyn Pace,
) -> Vec<Part> {
    let name = tree.name(user);
    let chosen = other.filter(|&other| ahead::in_order(tree, user, other) == Some((other, user)));
    let unseen = tree
        .by_algorithm((), |teller, ()| unseen_rivals(&teller, user), |_, ()| None)
        .filter(|_| chosen.is_none());
    let account = || tree.by_algorithm((), |teller, ()| next_account(&teller, user), |_, ()| None);
    let Some(rival) = chosen.or_else(|| next_rival(tree, user)).or_else(account) else {
        let is_unknown = !tree.cluster.whole && tree.number(user, Measure::FairShare) != Some(1.0);
        let text = match is_unknown {
            false => prose!("Nobody is ahead of {}.", name),
            true => prose!(
                "The paste does not show who is ahead of {}, so it cannot tell what passing them would take.",
                name
            ),
        };
        return paragraphs([
            unseen.or(Some(text)),
            is_unknown.then(|| advice(tree, user)),
        ]);
    };
    let ways = ways::find(tree, user, rival, pace).await;
    let Some(first) = ways.first() else {
        return paragraphs([unseen.or_else(|| Some(why_not(tree, user, rival)))]);
    };
    let passed = tree
        .cluster
        .rivals(user, rival)
        .filter(|_| tree.cluster.method.is_fair_tree());
    let (mover, passed) = passed.unwrap_or((user, rival));
    let options = ways.iter().map(|way| way.words(tree, mover));
    let options = options.reduce(|first, second| prose!("{}, or {}", first, second));
    let results: Vec<_> = ways
        .iter()
        .map(|way| {
            way.after
                .tree
                .short(way.after.user, Measure::FairShare)
                .text
        })
        .collect();
    let result = match first
        .after
        .tree
        .figure(first.after.user, Measure::FairShare)
    {
        Some(figure) if figure.known == Known::Unknown && figure.bounds.most > 1.0 => {
            "What FairShare that gives depends on rows that the paste does not show.".into()
        }
        _ => {
            let mut results = results;
            results.dedup();
            prose!(
                "{} would go from {} to {}.",
                name,
                tree.short(user, Measure::FairShare).text,
                Span::new(
                    results.join(" the first way, or to ")
                        + if results.len() > 1 { " the second" } else { "" },
                    Tone::Result
                )
            )
        }
    };
    let mut parts = paragraphs([
        unseen,
        Some(
            prose!(
                "{} passes {} {}.",
                tree.name(mover),
                tree.name(passed),
                options
            )
            .then(result),
        ),
    ]);
    parts.push(Part::Actions(ways.into_iter().map(Way::action).collect()));
    parts
}

/// What holds however the unseen rows stand, and how to see them.
fn advice(tree: &Explained, user: NodeId) -> Prose {
    let general = prose!(
        "More shares or less usage, for {} or an account above, never hurts.",
        tree.name(user)
    );
    let weakest = why::weakest_level(tree, user).map(|(node, _)| {
        prose!(
            "Start with {}, which is the furthest over its share of the levels shown.",
            tree.name(node)
        )
    });
    general.then(weakest).then(prose!(
        "For exact numbers, paste all of {}.",
        Span::code("sshare -alP")
    ))
}

/// The listed user who is ahead of `user` by the least.
fn next_rival(tree: &Explained, user: NodeId) -> Option<NodeId> {
    let is_ahead = |&other: &NodeId| {
        // In a part, a namesake is the same person in another account, and there may be nobody else.
        let is_rival = tree.cluster.whole || tree.cluster[other].name != tree.cluster[user].name;
        is_rival && ahead::in_order(tree, user, other) == Some((other, user))
    };
    tree.by_algorithm(
        (),
        |teller, ()| {
            let earlier = teller
                .ranking
                .users()
                .rev()
                .skip_while(|&other| other != user);
            let is_level = |other| {
                tree.cluster.whole
                    && teller.ranking.of(other).place == teller.ranking.of(user).place
            };
            earlier.filter(|&other| !is_level(other)).find(is_ahead)
        },
        |teller, ()| {
            let fairshare = |user| {
                teller
                    .scores
                    .of(user)
                    .fairshare(tree.cluster.method.dampening)
            };
            let ahead = tree
                .cluster
                .users()
                .filter(|&other| fairshare(other) > fairshare(user));
            ahead
                .min_by(|&a, &b| fairshare(a).total_cmp(&fairshare(b)))
                .filter(is_ahead)
        },
    )
}

/// Plain `sshare` lists accounts without their users. This is the one just ahead of `user`'s
/// branch, at the level where its lead is the smallest.
fn next_account(teller: &Teller, user: NodeId) -> Option<NodeId> {
    let (cluster, sorted) = (&teller.tree.cluster, &teller.ranking.walk.sorted);
    let is_passable = |&peer: &NodeId| {
        cluster[peer].role == Role::Account
            && !cluster[peer].uses_parent()
            && cluster.merit(peer).is_finite()
    };
    let ahead = |node| {
        sorted.children(sorted.parent(node)?)[..sorted.place(node)]
            .iter()
            .copied()
            .rfind(is_passable)
    };
    let levels = sorted
        .ancestry(user)
        .filter(|&node| !teller.ranking.of(node).blind);
    let leads = levels.filter_map(|node| {
        ahead(node).map(|peer| (peer, cluster.merit(peer) / cluster.merit(node)))
    });
    let nearest = leads.min_by(|a, b| a.1.total_cmp(&b.1))?;
    (!teller.tree.origin.complete).then_some(nearest.0)
}

/// Says so if those just ahead of `user` are not in the paste.
fn unseen_rivals(teller: &Teller, user: NodeId) -> Option<Prose> {
    let (tree, ranking) = (teller.tree, teller.ranking);
    let ends_here =
        |node| ranking.of(node).ahead + ranking.of(node).users == ranking.of(user).place;
    let gap = tree
        .cluster
        .gaps
        .iter()
        .find(|gap| gap.users > 0 && ends_here(gap.node))?;
    let lever = tree
        .cluster
        .rivals(user, gap.node)
        .map(|sides| sides.0)
        .filter(|&node| tree.cluster[node].role != Role::Implied);
    let lever = lever.filter(|_| teller.levels(user).is_some()).map(|node| {
        prose!(
            "It is the LevelFS of {} that would have to rise, through more shares or less usage.",
            tree.name(node)
        )
    });
    let text = prose!(
        "The paste does not show the {} just ahead of {}, so it cannot tell what passing them would take.",
        counted(gap.users, "user"),
        tree.name(user)
    );
    Some(text.then(lever))
}

fn why_not(tree: &Explained, user: NodeId, ahead: NodeId) -> Prose {
    let cluster = &tree.cluster;
    let (name, rival) = (tree.name(user), tree.name(ahead));
    let sides = cluster
        .rivals(user, ahead)
        .filter(|_| cluster.method.is_fair_tree());
    match sides {
        Some((mine, theirs))
            if cluster.merit(theirs).is_infinite()
                && cluster[theirs].usage_known != Known::Unknown =>
        {
            let reason = if cluster[theirs].uses_parent() {
                "has parent shares"
            } else {
                "has run nothing"
            };
            prose!(
                "No change gets {} past {}. {} {}, which gives an infinite LevelFS that no number of shares can beat. {} can only tie with that, by having no usage at all.",
                name,
                rival,
                tree.name(theirs),
                reason,
                tree.name(mine)
            )
        }
        _ if cluster.whole => prose!(
            "No one change to the shares or usage of {}, or of an account above, is enough to pass {}.",
            name,
            rival
        ),
        _ => prose!(
            "What it takes to pass {} depends on rows or columns that the paste does not show.",
            rival
        ),
    }
}

impl Way {
    /// "with 21 shares instead of 20".
    fn words(&self, before: &Explained, mover: NodeId) -> Prose {
        let (text, tone) = match self.measure {
            Measure::Shares => (counted(self.value as u64, "share"), Tone::Shares),
            _ => (format!("usage of {}", amount(self.value)), Tone::Usage),
        };
        let whose = (self.node != mover).then(|| prose!(" for {}", before.name(self.node)));
        prose!(
            "with {}{} instead of {}",
            Span::new(text, tone),
            whose,
            before.short(self.node, self.measure).text
        )
    }

    fn action(self) -> Action {
        let label = match self.measure {
            Measure::Shares => format!("Try {}", counted(self.value as u64, "share")),
            _ if self.value >= 1.0 => format!("Try usage {}", grouped(self.value as u64)),
            _ => format!("Try usage {}", amount(self.value)),
        };
        Action::new(label, Effect::Edit(self.edit))
    }
}
