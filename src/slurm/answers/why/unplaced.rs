//! Under Fair Tree, for a paste that leaves out too much to tell where the places were lost.

use super::path;
use crate::prose::{Prose, brief, counted};
use crate::slurm::columns::Measure;
use crate::slurm::explained::Explained;
use crate::slurm::fair_tree::sentences::Teller;
use crate::slurm::words::counted_with;
use crate::{NodeId, prose};

pub struct Unplaced {
    /// The row that is furthest over its share, and a sentence on it.
    pub weakest: Option<(NodeId, Prose)>,
    pub text: Prose,
}

/// What can be said where the paste does not show at which level the places were lost.
pub fn unplaced(teller: &Teller, user: NodeId) -> Unplaced {
    let tree = teller.tree;
    if tree.is_not_yet_ranked(user) {
        let text = prose!(
            "Slurm has not ranked {} yet: a FairShare of 0 means that they were added since its last pass.",
            tree.name(user)
        );
        return Unplaced {
            weakest: None,
            text,
        };
    }
    let lowest = weakest_level(tree, user);
    let weakest = lowest.map(|(node, level_fs)| {
        let sorted = &teller.ranking.walk.sorted;
        let peers = sorted
            .parent(node)
            .map_or(&[][..], |group| sorted.children(group));
        let is_listed = |&&peer: &&NodeId| !tree.cluster[peer].is_unseen();
        let ahead = peers[..sorted.place(node)].iter().filter(is_listed).count();
        let behind =
            (ahead > 0).then(|| prose!(", and behind {} shown", counted(ahead, "sibling")));
        let parts = tree.parts(node).filter(|_| node != user);
        let excess = prose!(
            "Of the levels shown, the weakest is {}, with {} times its share of the usage{}.",
            tree.name(node),
            brief(1.0 / level_fs),
            behind
        );
        excess.then(parts.map(|parts| prose!("It has {}.", parts)))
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
    let text = ahead.then("Each account above a user is compared with its own siblings first, and the paste does not show how many places are lost at which level.");
    Unplaced {
        weakest: lowest.map(|it| it.0).zip(weakest),
        text,
    }
}

/// The row on the way down to `user` that is furthest over its share, and its LevelFS.
pub fn weakest_level(tree: &Explained, user: NodeId) -> Option<(NodeId, f64)> {
    let level = |&node: &NodeId| Some((node, tree.number(node, Measure::LevelFs)?));
    (path(tree, user).iter().filter_map(level))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .filter(|lowest| lowest.1 < 1.0 && lowest.1 > 0.0)
}
