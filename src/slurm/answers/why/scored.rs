//! Under the classic formulas: the level that costs the most.

use super::path;
use crate::answer::{Action, Part};
use crate::slurm::answers::{headings, paragraphs, seek};
use crate::slurm::classic;
use crate::slurm::columns::Measure;
use crate::{NodeId, prose};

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
