//! Fair Tree in five lines, and each of its steps in a sentence.

mod groups;
mod turns;

use super::{ENTER, LEAVE, MEASURE, PASS, RANK, Ranking, SORT, START};
use crate::prose::{Prose, Span, Tone, counted};
use crate::slurm::columns::Measure;
use crate::slurm::explained::Explained;
use crate::slurm::words::counted_with;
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
