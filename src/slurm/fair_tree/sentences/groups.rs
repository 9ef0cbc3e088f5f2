//! The steps about all the children of an account: measuring them, and lining them up.

use super::Teller;
use crate::prose::{Prose, Span};
use crate::slurm::columns::Measure;
use crate::{NodeId, prose};

impl Teller<'_> {
    pub(super) fn measure(&self, group: NodeId) -> Prose {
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

    pub(super) fn sort(&self, group: NodeId, asked: [Option<NodeId>; 2]) -> Prose {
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
}
