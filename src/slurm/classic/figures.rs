//! The classic formulas' values, with how well each is known.

use super::{Rule, Scores};
use crate::NodeId;
use crate::cell::Known;
use crate::slurm::bounds::Bounds;
use crate::slurm::columns::Measure;
use crate::slurm::explained::Explained;
use crate::slurm::figures::Figure;

impl Explained {
    pub(in crate::slurm) fn scored(
        &self,
        scores: &Scores,
        node: NodeId,
        measure: Measure,
    ) -> Option<Figure> {
        let (score, dampening) = (scores.of(node), self.cluster.method.dampening);
        let of = |number, known, measure| match self.printed(node, measure) {
            Some(printed) if score.rule == Rule::Read && known == Known::Inferred => Figure {
                number,
                known,
                bounds: Bounds::of(Some(printed)),
            },
            _ if known != Known::Unknown
                && score.slack.is_normal()
                && score.rule != Rule::Read
                && measure != Measure::NormShares =>
            {
                let [low, high] = [-score.slack, score.slack].map(|slack| score.shifted(slack));
                let bounds = match measure {
                    Measure::FairShare => {
                        Bounds::new(high.fairshare(dampening), low.fairshare(dampening))
                    }
                    _ => Bounds::new(low.effective, high.effective),
                };
                Figure {
                    number,
                    known,
                    bounds,
                }
            }
            _ => Figure::new(number, known),
        };
        Some(match measure {
            Measure::NormShares => of(score.shares, score.shares_known, measure),
            _ if self.cluster[node].is_unseen() => return None,
            Measure::EffectiveUsage => of(score.effective, score.effective_known, measure),
            Measure::FairShare
                if score.rule == Rule::Read && self.printed(node, measure).is_none() =>
            {
                let [shares, effective] =
                    [Measure::NormShares, Measure::EffectiveUsage].map(|measure| {
                        self.as_pasted(node, measure)
                            .filter(|_| !self.cluster.edited)
                    });
                let ratio =
                    Bounds::of(effective) / Bounds::of(shares) / Bounds::exactly(dampening.into());
                Figure {
                    number: score.fairshare(dampening),
                    known: score.known(),
                    bounds: Bounds::new((-ratio.most).exp2(), (-ratio.least).exp2()),
                }
            }
            Measure::FairShare => of(score.fairshare(dampening), score.known(), measure),
            _ => return None,
        })
    }
}
