//! The steps at which one row has its turn.

use super::Teller;
use crate::prose::{Prose, Span, Tone, counted};
use crate::slurm::association::{Placing, Role};
use crate::slurm::columns::Measure;
use crate::slurm::words::all_of_its;
use crate::{NodeId, prose};

impl Teller<'_> {
    /// "bo is next in physics, with 33% of the shares and 25% of the usage".
    fn arrival(&self, node: NodeId) -> Prose {
        let tree = self.tree;
        let sorted = &self.ranking.walk.sorted;
        let siblings = sorted
            .parent(node)
            .map_or(0, |group| sorted.children(group).len());
        let turn = match sorted.place(node) {
            _ if !sorted
                .parent(node)
                .is_some_and(|group| tree.cluster.is_all_shown(group)) =>
            {
                "the next shown"
            }
            _ if siblings == 1 => "alone",
            0 => "first",
            place if place + 1 == siblings => "last",
            _ => "next",
        };
        let with = match tree.parts(node) {
            _ if tree.cluster[node].uses_parent() => prose!(
                ", because {} shares go ahead whatever the usage",
                self.level(node)
            ),
            Some(parts) => prose!(", with {}", parts),
            None => Prose::default(),
        };
        prose!(
            "{} is {} in {}{}",
            tree.name(node),
            turn,
            tree.group_name(node),
            with
        )
    }

    pub(super) fn enter(&self, account: NodeId) -> Prose {
        let tree = self.tree;
        let (row, standing) = (&tree.cluster[account], self.ranking.of(account));
        let name = tree.name(account);
        if row.uses_parent() {
            return prose!(
                "{} has {} shares, so those in it compete directly in {}, and the walk passes it by.",
                name,
                self.level(account),
                tree.group_name(account)
            );
        }
        if row.role == Role::Implied {
            return prose!(
                "The walk comes down to {}, past levels that the paste does not show.",
                name
            );
        }
        let arrival = self.arrival(account);
        match self.ranking.peer_before(account).filter(|_| standing.tied) {
            _ if standing.users == 0 && !tree.cluster.whole => {
                prose!("{}, but the paste shows none of its users.", arrival)
            }
            _ if standing.users == 0 => prose!("{}, but it has no users to rank.", arrival),
            Some(before) => prose!(
                "{} ties with {} at LevelFS {}, so the walk goes in, and the first user there will share the last rank given.",
                name,
                tree.name(before),
                self.level(account)
            ),
            None if tree.cluster.whole => prose!(
                "{}, so the walk goes in to rank {}.",
                arrival,
                all_of_its(standing.users, "user")
            ),
            None => prose!("{}, so the walk goes in to rank its users.", arrival),
        }
    }

    pub(super) fn rank(&self, user: NodeId) -> Prose {
        let tree = self.tree;
        let (name, rank, standing) = (
            tree.name(user),
            tree.rank_words(user),
            self.ranking.of(user),
        );
        let so = match (
            tree.figure(user, Measure::Rank)
                .and_then(|rank| rank.value()),
            tree.cluster.user_count,
        ) {
            (Some(rank), Some(count)) => prose!(
                ", so FairShare is {} ÷ {} = {}",
                rank as u32,
                count,
                tree.short(user, Measure::FairShare)
            ),
            _ => Prose::default(),
        };
        if tree.cluster[user].placing == Placing::Read {
            return prose!(
                "The paste does not show enough for the walk to place {}, who has {}{}.",
                name,
                rank,
                so
            );
        }
        match self.tie(user).filter(|_| standing.place < standing.ahead) {
            Some(tie) => prose!("{}, and shares {}{}.", tie, rank, so),
            None => prose!("{}. {} takes {}{}.", self.arrival(user), name, rank, so),
        }
    }

    /// "bo ties with cy at LevelFS 2.00", for a user whose tie may come from further up.
    pub fn tie(&self, user: NodeId) -> Option<Prose> {
        let (tree, ranking) = (self.tree, self.ranking);
        let name = tree.name(user);
        if tree.cluster[user].placing == Placing::Tied {
            return Some(prose!(
                "{} ties with the user before, through rows that the paste does not show",
                name
            ));
        }
        let mut tied = tree
            .cluster
            .peers
            .ancestry(user)
            .take_while(|&node| ranking.of(node).tied);
        let (node, before) = tied.find_map(|node| Some((node, ranking.peer_before(node)?)))?;
        let level = match tree.cluster[node].uses_parent() {
            true => Span::new("∞", Tone::Name),
            false => self.level(node),
        };
        Some(match node == user {
            true => prose!(
                "{} ties with {} at LevelFS {}",
                name,
                tree.name(before),
                level
            ),
            false => prose!(
                "{} is first in {}, which ties with {} at LevelFS {}",
                name,
                tree.name(node),
                tree.name(before),
                level
            ),
        })
    }

    pub(super) fn pass(&self, unseen: NodeId) -> Prose {
        let (tree, standing) = (self.tree, self.ranking.of(unseen));
        match (tree.cluster.gap(unseen), tree.cluster.user_count) {
            (Some(gap), Some(count)) if gap.users > 0 => {
                let users = Span::name(&counted(gap.users, "user"), unseen);
                let from = count.saturating_sub(standing.ahead);
                match tree.cluster.edited {
                    true => prose!(
                        "{} that the paste does not show ranked here before your edits, which may have moved some rows past them.",
                        users
                    ),
                    false => prose!(
                        "{} that the paste does not show must rank here, so the counter goes from {} to {}.",
                        users,
                        from,
                        from.saturating_sub(gap.users)
                    ),
                }
            }
            (Some(_), _) => "An account that the paste does not show ends the tie here.".into(),
            _ => match tree.parts(unseen) {
                Some(parts) => prose!(
                    "{} also has children that the paste does not show, with {}.",
                    tree.group_name(unseen),
                    parts
                ),
                None => prose!(
                    "{} may have children that the paste does not show.",
                    tree.group_name(unseen)
                ),
            },
        }
    }

    pub(super) fn leave(&self, account: NodeId) -> Prose {
        let (tree, standing) = (self.tree, self.ranking.of(account));
        let counter = (tree.cluster.user_count)
            .filter(|_| tree.cluster.whole || !tree.cluster.edited)
            .and_then(|count| count.checked_sub(standing.ahead + standing.users));
        let with = counter.map(|counter| prose!(", with the counter at {}", counter));
        prose!(
            "{} is finished, so the walk goes back up to {}{}.",
            tree.name(account),
            tree.group_name(account),
            with
        )
    }
}
