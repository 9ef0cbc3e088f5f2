//! Fair Tree in five lines, and each of its steps in a sentence.

use super::{ENTER, LEAVE, MEASURE, PASS, RANK, Ranking, SORT, START};
use crate::prose::{Prose, Span, Tone, counted};
use crate::slurm::association::{Placing, Role};
use crate::slurm::columns::Measure;
use crate::slurm::explained::Explained;
use crate::slurm::words::{all_of_its, counted_with};
use crate::walk::Step;
use crate::{NodeId, prose};

pub fn lines() -> Vec<Prose> {
    let (shares, usage) = (
        Span::new("shares", Tone::Shares),
        Span::new("usage", Tone::Usage),
    );
    vec![
        "Start the counter at the number of users".into(),
        prose!("For each child: LevelFS = {} ÷ {}", shares, usage),
        "Sort the children, highest first".into(),
        "A user takes the rank; count down by one".into(),
        "An account is entered, and finished first".into(),
    ]
}

/// Tells of one ranking.
pub struct Teller<'a> {
    pub tree: &'a Explained,
    pub ranking: &'a Ranking,
}

impl Teller<'_> {
    /// `asked` are the nodes that the reader asks about.
    pub fn sentence(&self, step: Step, asked: [Option<NodeId>; 2]) -> Prose {
        let node = step.node;
        match () {
            () if step.is(&START) => self.start(),
            () if step.is(&MEASURE) => self.measure(node),
            () if step.is(&SORT) => self.sort(node, asked),
            () if step.is(&ENTER) => self.enter(node),
            () if step.is(&RANK) => self.rank(node),
            () if step.is(&PASS) => self.pass(node),
            () if step.is(&LEAVE) => self.leave(node),
            () => self.finish(),
        }
    }

    fn start(&self) -> Prose {
        match self.tree.cluster.user_count {
            Some(0) => "There are no users to rank yet. Add one, or an account to hold some.".into(),
            Some(count) => prose!(
                "The cluster has {}, so the {}: the first user that the walk reaches gets that top rank.",
                counted(count, "user"),
                Span::new(prose!("counter starts at {}", count).to_string(), Tone::Result),
            ),
            None => "The counter starts at the number of users in the cluster, which this paste does not show.".into(),
        }
    }

    fn measure(&self, group: NodeId) -> Prose {
        let tree = self.tree;
        let peers = tree.cluster.peers.children(group);
        let sum = |&peer: &NodeId| {
            let measures = [
                Measure::NormShares,
                Measure::EffectiveUsage,
                Measure::LevelFs,
            ];
            measures
                .iter()
                .try_for_each(|&measure| tree.number(peer, measure).map(drop))?;
            let [shares, usage, level_fs] = measures.map(|measure| tree.short(peer, measure));
            Some(prose!(
                "{} has {} ÷ {} = {}",
                tree.name(peer),
                shares,
                usage,
                level_fs
            ))
        };
        // A row with both shares and usage shows the division best.
        let is_telling = |peer: &&NodeId| {
            tree.number(**peer, Measure::LevelFs)
                .is_some_and(f64::is_normal)
        };
        let near = || peers.iter().take(50);
        match near()
            .filter(is_telling)
            .find_map(sum)
            .or_else(|| near().find_map(sum))
        {
            Some(sum) => prose!(
                "Inside {}, each child’s part of the shares is divided by its part of the usage to give its LevelFS: {}.",
                tree.name(group),
                sum
            ),
            None if near().all(|&peer| tree.cluster[peer].uses_parent()) => {
                prose!(
                    "Inside {}, nobody has shares of their own, so there is nothing to divide.",
                    tree.name(group)
                )
            }
            None => prose!(
                "Inside {}, each child gets a LevelFS, but the paste lacks the numbers to work it out.",
                tree.name(group)
            ),
        }
    }

    fn sort(&self, group: NodeId, asked: [Option<NodeId>; 2]) -> Prose {
        let tree = self.tree;
        let peers = self.ranking.walk.sorted.children(group);
        if self.ranking.of(peers[0]).blind {
            return prose!(
                "The children of {} line up, highest LevelFS first. Here only the pasted FairShare can show their order.",
                tree.name(group)
            );
        }
        let entry = |&peer: &NodeId| prose!("{} ({})", tree.name(peer), self.level(peer));
        let mut listed = peers.to_vec();
        listed.retain(|&peer| !tree.cluster[peer].is_unseen());
        let [own, rival] = asked.map(|node| {
            let side = self.ranking.walk.sorted.child_towards(group, node?)?;
            listed.iter().position(|&peer| peer == side)
        });
        let order = match (own, rival) {
            (Some(own), Some(rival)) if own != rival => {
                let [first, second] = [own.min(rival), own.max(rival)].map(|at| listed[at]);
                let is_tie = self.ranking.of(first).level_fs == self.ranking.of(second).level_fs;
                let verb = if is_tie { "ties with" } else { "goes before" };
                prose!("{} {} {}", entry(&first), verb, entry(&second))
            }
            _ => {
                let named = if listed.len() > 4 { 3 } else { 4 };
                let own = own
                    .filter(|&at| at >= named)
                    .map(|at| prose!(", among them {}", entry(&listed[at])));
                let unseen = (listed.len() < peers.len()).then_some(", of those shown");
                let list = Prose::list(listed.iter().take(named).map(entry), listed.len());
                prose!("{}{}{}", list, own, unseen)
            }
        };

        prose!(
            "The children of {} line up, highest LevelFS first: {}.",
            tree.name(group),
            order
        )
    }

    /// A row's LevelFS, also where `sshare` leaves it blank.
    pub fn level(&self, node: NodeId) -> Span {
        match self.tree.cluster[node].uses_parent() {
            true => self.tree.linked(node, Measure::Shares, "parent"),
            false => self.tree.short(node, Measure::LevelFs),
        }
    }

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

    fn enter(&self, account: NodeId) -> Prose {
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

    fn rank(&self, user: NodeId) -> Prose {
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

    fn pass(&self, unseen: NodeId) -> Prose {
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

    fn leave(&self, account: NodeId) -> Prose {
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

    fn finish(&self) -> Prose {
        let tree = self.tree;
        let result = |user| {
            prose!(
                "{} with {}",
                tree.name(user),
                tree.short(user, Measure::FairShare)
            )
        };
        match (
            self.ranking.users().next(),
            self.ranking.users().next_back(),
            tree.cluster.user_count,
        ) {
            (Some(first), Some(last), Some(count)) if tree.cluster.whole && first != last => {
                prose!(
                    "All {} ranked, from {} down to {}.",
                    counted_with(count, "user", "is", "are"),
                    result(first),
                    result(last)
                )
            }
            (Some(first), Some(last), _)
                if tree.number(first, Measure::Rank).is_none()
                    || tree.number(last, Measure::Rank).is_none() =>
            {
                "The walk is done, but the ranks depend on what the paste does not show.".into()
            }
            (Some(first), Some(last), _) if first != last => prose!(
                "The walk is done. The users shown run from {} down to {}.",
                result(first),
                result(last)
            ),
            (Some(only), ..) => prose!("The walk is done, and leaves {}.", result(only)),
            _ if tree.cluster.whole => self.start(),
            _ => "The walk is done, but the paste shows no users.".into(),
        }
    }
}
