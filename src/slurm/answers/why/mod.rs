//! Why is my number this?

mod ranked;
mod scored;
mod unplaced;

pub use ranked::position;
pub use scored::scored;
pub use unplaced::{Unplaced, unplaced, weakest_level};

use super::excerpt;
use crate::answer::{Action, Effect, Part};
use crate::prose::Prose;
use crate::slurm::association::Role;
use crate::slurm::columns::Measure;
use crate::slurm::deferred::deferred;
use crate::slurm::explained::Explained;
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
    let (mut parts, step) = tree.by_algorithm(user, ranked::ranked, |teller, user| {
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
