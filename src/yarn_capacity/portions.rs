//! The sentences that give one queue its guarantee and its ceiling.

use super::columns::Measure;
use super::divide::Cut;
use super::evaluation::Evaluation;
use super::notation::Unit;
use super::words::{linked, megabytes, percentage, trimmed};
use crate::prose::Prose;
use crate::{NodeId, prose};

impl Evaluation {
    pub fn guarantee(&self, node: NodeId) -> Prose {
        let Some(parent) = self.tree.parent(node) else {
            return self.start();
        };
        if let Some(refusal) = self.unreadable(node) {
            return refusal;
        }
        let (name, above) = (self.name(node), self.name(parent));
        let Some(share) = self.share(node).filter(|share| !share.is_implied) else {
            return prose!(
                "{} has no key for this partition, so it is guaranteed {} of it.",
                name,
                linked(node, Measure::Min, "none")
            );
        };
        let [written, absolute, min] = [Measure::Capacity, Measure::Absolute, Measure::Min]
            .map(|measure| self.told(node, measure));
        let figures = &share.figures;
        if figures.is_crowded_out {
            return prose!(
                "{} was created after {} had given away all it has, so it is guaranteed {}.",
                name,
                above,
                linked(node, Measure::Min, "nothing")
            );
        }
        if figures.min.is_zero()
            && figures
                .part
                .partial_cmp(&0.0)
                .is_none_or(|order| order.is_le())
            && figures.servings.iter().all(|serving| serving.cut.is_none())
        {
            let is_open = self.barrier(node).is_none();
            return prose!(
                "With a capacity of {}, {} is guaranteed {}.",
                written,
                name,
                linked(node, Measure::Min, "nothing")
            )
            .then(is_open.then_some("It runs only on what others leave idle."));
        }
        let of_parent = match parent == self.tree.root() {
            true => prose!("{}", self.whole()),
            false => prose!(
                "{}’s {}, which is {} of {}",
                above,
                self.told(parent, Measure::Absolute),
                absolute,
                self.whole()
            ),
        };
        let sentence = match () {
            () if !self.rules.is_legacy => self.served(node),
            () if self[node].is_absolute && figures.min == share.amounts => {
                prose!(
                    "{} is guaranteed what it asks for, {}. That is {} of {}.",
                    name,
                    min,
                    absolute,
                    self.whole()
                )
            }
            () if self[node].is_absolute => {
                prose!(
                    "{} asks for {}. Scaled to fit, it is guaranteed {}, or {} of {}.",
                    name,
                    self.site.text(&share.amounts),
                    min,
                    absolute,
                    self.whole()
                )
            }
            () if share.weight >= 0.0 => prose!(
                "{} weighs {} out of {}, so it gets {} of {}. It is guaranteed {}.",
                name,
                linked(node, Measure::Capacity, trimmed(share.weight.into(), 4)),
                trimmed(self.figures(parent).weights.into(), 4),
                percentage(figures.part),
                of_parent,
                min
            ),
            () => prose!(
                "{} gets {} of {}. It is guaranteed {}.",
                name,
                written,
                of_parent,
                min
            ),
        };
        sentence.then(self.rounding(node, Measure::Min))
    }

    /// Outside legacy mode, told by memory.
    fn served(&self, node: NodeId) -> Prose {
        let (name, figures) = (self.name(node), self.figures(node));
        let term = self
            .share(node)
            .and_then(|share| share.vector.terms.first());
        let result = prose!(
            "It is guaranteed {}, or {} of {}.",
            self.told(node, Measure::Min),
            self.told(node, Measure::Absolute),
            self.whole()
        );
        let Some((&(number, unit), serving)) = term.zip(figures.servings.first()) else {
            return result;
        };
        let pool = megabytes(serving.pool as i64);
        let written = |text| linked(node, Measure::Capacity, text);
        let opening = match unit {
            Unit::Amount if serving.sum > serving.pool => prose!(
                "{} asks for {}, but fixed amounts come to {} and there are only {}, so all are scaled to fit.",
                name,
                written(megabytes(number as i64)),
                megabytes(serving.sum as i64),
                pool
            ),
            Unit::Amount => prose!(
                "{} asks for a fixed {}.",
                name,
                written(megabytes(number as i64))
            ),
            Unit::Percent => prose!(
                "{} takes {} of the {} on offer.",
                name,
                written(format!("{}%", trimmed(number, 4))),
                pool
            ),
            Unit::Weight => prose!(
                "{} weighs {} out of {}, and takes that part of the {} on offer.",
                name,
                written(trimmed(number, 4)),
                trimmed(serving.sum, 4),
                pool
            ),
        };
        opening
            .then(
                figures
                    .servings
                    .iter()
                    .find_map(|serving| serving.cut)
                    .map(Cut::reason),
            )
            .then(result)
    }

    pub fn ceiling(&self, node: NodeId) -> Prose {
        let name = self.name(node);
        let [written, absolute, max] = [Measure::Maximum, Measure::AbsoluteMax, Measure::Max]
            .map(|measure| self.told(node, measure));
        let Some(parent) = self.tree.parent(node) else {
            return prose!("{} can hold all of it.", name);
        };
        let (figures, above) = (self.figures(node), self.figures(parent));
        if figures.max.is_zero() && !self.size().is_zero() {
            return prose!(
                "The ceiling of {} here is {}, so it cannot run anything, even when all else is idle.",
                name,
                linked(node, Measure::Max, "zero")
            );
        }
        let caveat = match () {
            () if self.closure(node).is_some() => Some("No new job can use any of it."),
            () if figures.absolute > figures.absolute_max + 0.001 => {
                Some("That is below its guarantee, so it can never hold more than the ceiling.")
            }
            () => None,
        };
        if caveat.is_some() {
            return prose!(
                "The ceiling of {} is {} of {}: {}.",
                name,
                absolute,
                self.whole(),
                max
            )
            .then(caveat);
        }
        let is_percent = self
            .written(node, Measure::Maximum)
            .is_some_and(|stated| !stated.value.contains('['));
        let opening = prose!("When others are idle, {} can grow", name);
        let sentence = match parent == self.tree.root() && above.absolute_max == 1.0 {
            true if figures.max == above.max => {
                prose!("{} to all of {}: {}.", opening, self.whole(), max)
            }
            false if figures.max == above.max => prose!(
                "{} as far as {} can: {}, or {} of {}.",
                opening,
                self.name(parent),
                max,
                absolute,
                self.whole()
            ),
            false if is_percent && !self[node].is_absolute => prose!(
                "{} to {} of {}’s ceiling of {}, which is {} of {}: {}.",
                opening,
                written,
                self.name(parent),
                self.told(parent, Measure::AbsoluteMax),
                absolute,
                self.whole(),
                max
            ),
            _ => prose!("{} to {} of {}: {}.", opening, absolute, self.whole(), max),
        };
        sentence.then(self.rounding(node, Measure::Max))
    }
}
