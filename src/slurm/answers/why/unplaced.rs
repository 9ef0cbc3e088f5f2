//! Under Fair Tree, for a paste that leaves out too much to tell where the places were lost.

use super::path;
use crate::prose::{Prose, brief, counted};
use crate::slurm::columns::Measure;
use crate::slurm::fair_tree::sentences::Teller;
use crate::slurm::words::counted_with;
use crate::{NodeId, prose};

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
