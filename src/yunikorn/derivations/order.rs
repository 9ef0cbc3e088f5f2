//! The derivations of what decides a queue's turn.

use super::Working;
use crate::prose::{Prose, brief};
use crate::yunikorn::amounts::{called, figure};
use crate::yunikorn::columns::Measure;
use crate::yunikorn::evaluate::NO_PRIORITY;
use crate::yunikorn::explained::Explained;
use crate::yunikorn::words::{UNSURE_ORDER, ordinal};
use crate::{NodeId, prose};

impl Explained {
    pub(super) fn fair_max(&self, node: NodeId) -> Working {
        let lines = self[node].fair_max.iter().filter_map(|(kind, _)| {
            let above = self
                .shape
                .ancestry(node)
                .find(|&above| self[above].max.get(kind).is_some())?;
            Some(prose!(
                "{} from {}",
                self.told_of(above, Measure::Max, kind),
                self.holder(above)
            ))
        });
        (lines.collect(), Vec::new())
    }

    pub(super) fn ratio(&self, node: NodeId) -> Working {
        let mut formula = vec![
            "The highest allocated ÷ guaranteed, or ÷ fair max where there is no guarantee".into(),
        ];
        for share in self[node].shares() {
            let measure = if share.is_guaranteed {
                Measure::Guaranteed
            } else {
                Measure::FairMax
            };
            formula.push(prose!(
                "{}: {} ÷ {} {} {}",
                called(share.kind),
                self.link(node, Measure::Allocated, figure(share.kind, share.used)),
                self.link(node, measure, figure(share.kind, share.of)),
                if share.of > 0 { "=" } else { "counts as" },
                brief(share.ratio)
            ));
        }
        (
            formula,
            vec![prose!(
                "{} uses {}.",
                self.name(node),
                self.usage_told(node)
            )],
        )
    }

    pub(super) fn priority(&self, node: NodeId) -> Working {
        let own = &self[node];
        if own.priority == NO_PRIORITY {
            return (
                Vec::new(),
                vec!["While nothing waits in a queue, it has the lowest priority there is.".into()],
            );
        }
        let (offset, result) = (own.offset.to_string(), own.priority.to_string());
        if own.is_fenced {
            let note = "It is a fence, so the priorities inside it do not show outside.";
            return (
                vec![prose!("its offset alone = {}", offset)],
                vec![note.into()],
            );
        }
        let mut children = self.shape.children(node).iter();
        let inner =
            match children.find(|&&child| i64::from(self[child].priority) == own.inner_priority) {
                Some(&child) => prose!(
                    "{} from {}",
                    self.link(child, Measure::Priority, own.inner_priority.to_string()),
                    self.name(child)
                ),
                None => own.inner_priority.to_string().into(),
            };
        let words = "the highest priority that waits in it + its offset";
        (
            vec![words.into(), prose!("{} + {} = {}", inner, offset, result)],
            Vec::new(),
        )
    }

    /// Each comparison on the way down to `node`.
    pub fn way_to_turn(&self, node: NodeId) -> Vec<Prose> {
        let mut way: Vec<NodeId> = self.shape.ancestry(node).collect();
        way.reverse();
        if let Some(&stopped) = way.iter().find(|&&node| self.model.slot(node).is_stopped) {
            return vec![prose!(
                "{} is stopped, so it is offered nothing.",
                self.name(stopped)
            )];
        }
        if self[node].standing.is_none() {
            return vec![prose!(
                "No pod waits in {}, so it is not in line.",
                self.name(node)
            )];
        }
        let mut told = Vec::new();
        for pair in way.windows(2) {
            let (line, child) = (&self[pair[0]].line, pair[1]);
            let Some(at) = line
                .iter()
                .position(|&each| each == child)
                .filter(|_| line.len() > 1)
            else {
                continue;
            };
            let standing = self[child].standing.unwrap_or_default();
            let opening = prose!(
                "In {}, {} is {}{} of {}.",
                self.name(pair[0]),
                self.name(child),
                standing.is_tied.then_some("joint "),
                ordinal(standing.place),
                line.len()
            );
            told.push(opening.then(self.ahead_because(line[at.max(1) - 1], line[at.max(1)])));
        }
        if told.is_empty() {
            told.push("No other queue is waiting.".into());
        }
        told.extend((!way.iter().all(|&node| self.is_firm(node))).then(|| UNSURE_ORDER.into()));
        told
    }
}
