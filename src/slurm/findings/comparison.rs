//! Checks our results against those that the paste printed.

use super::those;
use crate::cell::Known;
use crate::explanation::Agreement;
use crate::prose::{Prose, Span, counted};
use crate::slurm::cells::sshare_real;
use crate::slurm::columns::Measure;
use crate::slurm::explained::{Explained, Outcome};
use crate::slurm::figures::Figure;
use crate::slurm::method::Formula;
use crate::slurm::words::counted_with;
use crate::{Finding, NodeId, prose};

/// What became of each printed FairShare.
#[derive(Default)]
pub struct Comparison {
    independent: usize,
    settled: usize,
    unchecked: usize,
    different: Vec<NodeId>,
}

impl Explained {
    pub(in crate::slurm) fn compare(&self) -> &Comparison {
        self.comparison.get_or_init(|| {
            let mut comparison = Comparison::default();
            if !self.is_comparable() || !self.cluster.has_results {
                return comparison;
            }
            for &node in self.cluster.tree.rows() {
                let Some(printed) = self.as_pasted(node, Measure::FairShare) else {
                    continue;
                };
                // Nearly every rank matches outright, and needs no bounds worked out.
                let plain = self
                    .ranked_fairshare(node)
                    .filter(|&plain| printed.admits(plain));
                let plain = plain.map(|plain| Figure::new(plain, Known::Computed));
                match plain.or_else(|| self.figure(node, Measure::FairShare)) {
                    None => {}
                    Some(figure) if figure.known == Known::Unknown => comparison.unchecked += 1,
                    Some(figure) if self.differs(node, Measure::FairShare, figure) => {
                        comparison.different.push(node)
                    }
                    Some(_) if self.origin.used[node.index()] => comparison.settled += 1,
                    Some(_) => comparison.independent += 1,
                }
            }
            comparison
        })
    }

    fn is_off(&self, node: NodeId, measure: Measure) -> bool {
        // Nearly every row matches outright, and needs no bounds worked out.
        let plain = || match (&self.outcome, measure) {
            (Outcome::Ranked(ranking), Measure::LevelFs) => ranking.of(node).level_fs.to_f64(),
            (Outcome::Ranked(_), _) => self.cluster.share_among_peers(node),
            (Outcome::Scored(scores), _) => scores.of(node).shares,
        };
        self.printed(node, measure)
            .is_some_and(|printed| !printed.admits(plain()))
            && self
                .figure(node, measure)
                .is_some_and(|figure| self.differs(node, measure, figure))
    }

    /// "bo has 0.5 in the paste, but works out at 0.4."
    fn contrast(&self, node: NodeId, measure: Measure) -> Prose {
        let printed = self
            .printed(node, measure)
            .map(|printed| sshare_real(printed.value));
        let column = measure.column(self.cluster.method.formula).name;
        prose!(
            "The {} of {} is {} in the paste, but works out at {}.",
            column,
            self.name(node),
            printed,
            self.exact(node, measure)
        )
    }
}

impl Comparison {
    pub fn agreement(&self, tree: &Explained) -> Option<Agreement> {
        let (independent, settled, different) =
            (self.independent, self.settled, self.different.len());
        let total = independent + settled + different;
        let purpose = match (tree.cluster.whole, tree.cluster.method.is_fair_tree()) {
            (true, true) => "to settle ties",
            (true, false) => "to recover fractions of usage",
            (false, _) => "to stand in for what the paste leaves out",
        };
        let matching = match (total, different) {
            (0, _) => return None,
            (1, 0) => "The one FairShare value matches the paste.".into(),
            (_, 0) => prose!("All {} FairShare values match the paste.", total),
            _ => prose!(
                "{} of {} the paste.",
                total - different,
                counted_with(total as u32, "FairShare value", "matches", "match")
            ),
        };
        let how = match (independent, settled) {
            (0, 0) => Prose::default(),
            (1, 0) => "It was worked out without looking at that column.".into(),
            (_, 0) => "They were worked out without looking at that column.".into(),
            (0, _) => prose!(
                "The pasted values were used {}, so this is no independent check.",
                purpose
            ),
            _ => prose!(
                "{} came out without looking at that column, and {} used {}.",
                independent,
                counted_with(settled as u32, "pasted value", "was", "were"),
                purpose
            ),
        };
        let unchecked =
            (self.unchecked > 0).then(|| prose!("{} more could not be checked.", self.unchecked));
        Some(Agreement {
            independent,
            settled,
            different,
            summary: matching.then(how).then(unchecked),
        })
    }

    pub fn findings(&self, tree: &Explained) -> Vec<Finding> {
        if !tree.is_comparable() {
            return other_algorithm(tree).into_iter().collect();
        }
        let mut findings = Vec::new();
        if !tree.cluster.has_results {
            return findings;
        }
        let is_new = |node| tree.is_not_yet_ranked(node);
        let odd = tree.rows_where(&|node| {
            tree.is_off(node, Measure::NormShares)
                || tree.is_off(node, Measure::LevelFs)
                || is_new(node)
        });
        let again = prose!(
            "Run {} again after Slurm’s next pass, which comes every 5 minutes by default.",
            Span::code("sshare -alP")
        );
        let shares_off = those(&odd, &|node| tree.is_off(node, Measure::NormShares));
        findings.extend(tree.for_rows(&shares_off, |first| {
            let message = tree
                .contrast(first, Measure::NormShares)
                .then(tree.likewise(&shares_off));
            Finding::warning("shares-differ", message).with_hint(
                "RawShares may have been changed by hand. The values here follow RawShares.",
            )
        }));
        let levels_off = those(&odd, &|node| {
            tree.is_off(node, Measure::LevelFs) && !tree.is_off(node, Measure::NormShares)
        });
        findings.extend(tree.for_rows(&levels_off, |first| {
            let message = tree.contrast(first, Measure::LevelFs).then(tree.likewise(&levels_off));
            let why = Prose::from("Just after a change of shares, sshare prints the new shares beside the old LevelFS and FairShare.");
            Finding::warning("level-differs", message).with_hint(why.then(&again))
        }));

        let new = those(&odd, &is_new);
        findings.extend(tree.for_rows(&new, |_| {
            let message = prose!("The paste gives {} a FairShare of 0, which no rank can give. Slurm prints that for users added since its last pass.", tree.names(&new));
            Finding::warning("not-yet-ranked", message).with_hint(again.clone())
        }));

        let different: Vec<_> = self
            .different
            .iter()
            .copied()
            .filter(|&node| !is_new(node))
            .collect();
        findings.extend(tree.for_rows(&different, |first| {
            let why = match tree.cluster.method.formula {
                _ if !shares_off.is_empty() || !levels_off.is_empty() => "That follows from the rows whose columns disagree with each other.".into(),
                _ if !new.is_empty() => "The pasted values date from before the newest users were added.".into(),
                Formula::DepthOblivious => Prose::from("Depth-oblivious uses each sibling’s usage as of the last time that something asked for it, so its values lag, most of all after a restart.").then(&again),
                Formula::FairTree if tree.as_pasted(first, Measure::LevelFs).is_none() => prose!("Without LevelFS, the fractions that RawUsage drops cannot all be recovered. {} prints it.", Span::code("sshare -alP")),
                _ => "No order that the other columns allow gives the pasted value, so it may have been changed by hand, or rows may be missing.".into(),
            };
            let message = tree.contrast(first, Measure::FairShare).then(tree.likewise(&different));
            Finding::warning("fairshare-differs", message).with_hint(why)
        }));
        findings
    }
}

fn other_algorithm(tree: &Explained) -> Option<Finding> {
    let first = tree
        .cluster
        .users()
        .next()
        .filter(|_| !tree.cluster.edited)?;
    tree.as_pasted(first, Measure::FairShare)?;
    let by = tree.origin.printed_by;
    let dampening =
        (!by.is_fair_tree()).then(|| prose!(" with a dampening factor of {}", by.dampening));
    let users = counted(tree.cluster.users().count(), "user");
    let message = prose!(
        "The paste’s numbers come from {}{}. What is shown for its {} is what the chosen settings would give instead.",
        by.formula.algorithm().name,
        dampening,
        users
    );
    Some(Finding::note("other-algorithm", message))
}
