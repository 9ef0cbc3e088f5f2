//! Why 90% of 102,400 is 92,159.

use super::columns::Measure;
use super::evaluation::Evaluation;
use super::notation::Unit;
use super::words::{trimmed, wide};
use crate::config::cluster::yarn_amount;
use crate::config::java;
use crate::prose::Prose;
use crate::{NodeId, prose};

impl Evaluation {
    /// Says why an amount is not the round number that it is on paper, if it is not.
    pub fn rounding(&self, node: NodeId, measure: Measure) -> Option<Prose> {
        let got = self.amounts(node, measure)?;
        let part = self
            .rules
            .is_legacy
            .then(|| self.on_paper(node, measure))
            .flatten();
        let share = self.share(node)?;
        self.site.resources.iter().enumerate().find_map(|(at, name)| {
            let exact = match (part, share.figures.servings.get(at), share.vector.terms.get(at)) {
                (Some(part), ..) => self.size().of(at) as f64 * part,
                (_, Some(serving), Some(&(percent, Unit::Percent))) if measure == Measure::Min && serving.cut.is_none() => {
                    serving.pool * wide(percent as f32) / 100.0
                }
                _ => return None,
            };
            ((exact - exact.round()).abs() < 1e-6 && exact.round() as i64 != got.of(at)).then(|| {
                let stored = self.fraction(node, if measure == Measure::Min { Measure::Absolute } else { Measure::AbsoluteMax });
                let stored = stored.filter(|_| part.is_some()).map(|stored| prose!(" (here as {})", trimmed(stored.into(), 9)));
                prose!(
                    "On paper it is {}, but Hadoop stores fractions slightly off{} and rounds down.",
                    yarn_amount(name, exact.round() as i64), stored
                )
            })
        })
    }

    /// A queue's part of the cluster by exact arithmetic, where it has only percentages and weights above it.
    fn on_paper(&self, node: NodeId, measure: Measure) -> Option<f64> {
        let steps = self
            .tree
            .ancestry(node)
            .filter_map(|node| Some((node, self.tree.parent(node)?)));
        let parts = steps.map(|(node, parent)| {
            let share = self
                .share(node)
                .filter(|share| !self[node].is_absolute && !share.figures.is_crowded_out)?;
            let written =
                |measure| Some(java::double(&self.written(node, measure)?.value)? / 100.0);
            match measure {
                Measure::Min if share.weight >= 0.0 => {
                    Some(wide(share.weight) / wide(self.figures(parent).weights))
                }
                Measure::Min => written(Measure::Capacity),
                _ if share.max_fraction == 1.0 => Some(1.0),
                _ => written(Measure::Maximum).filter(|&part| part > 0.0),
            }
        });
        let is_root_whole =
            measure == Measure::Min || self.figures(self.tree.root()).absolute_max == 1.0;
        parts
            .product::<Option<f64>>()
            .filter(|_| is_root_whole && self.loads)
    }
}
