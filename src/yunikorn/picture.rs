//! What the ladder, the marker and the bands show.

use super::amounts::{called, shown};
use super::columns::Measure;
use super::explained::Explained;
use super::steps::{ADD, LIMIT, ROOM, START};
use crate::NodeId;
use crate::bands::{Band, Mark, Scale};
use crate::cell::Known;
use crate::explanation::Rung;
use crate::prose::counted;
use crate::walk::Step;

impl Explained {
    pub(super) fn rung_of(&self, run: &[NodeId], step: usize) -> Option<Rung> {
        let is_shown = |node, measure| self.revealed(node, measure) <= step;
        if !self.is_contended() {
            let &[node] = run else { return None };
            let rung = is_shown(node, Measure::EffectiveMax).then(|| Rung {
                holder: self.model.queues.name(node).into(),
                result: Some(self.text(node, Measure::Ceiling))
                    .filter(|text| !text.is_empty())
                    .unwrap_or("all".into()),
                ..Rung::default()
            });
            return Some(rung.unwrap_or_default());
        }
        let waiting = run
            .iter()
            .filter_map(|&node| Some((node, self[node].standing?)));
        let waiting = waiting.filter(|(_, standing)| standing.leaves > 0);
        let (node, first) = waiting.clone().min_by_key(|(_, standing)| standing.turn)?;
        let leaves: u32 = waiting.map(|(_, standing)| standing.leaves).sum();
        if !is_shown(node, Measure::Place) {
            return Some(Rung::default());
        }
        let mut rung = Rung {
            place: first.turn.to_string(),
            ..Rung::default()
        };
        if leaves > 1 {
            rung.place = format!("{}–{}", first.turn, first.turn + leaves - 1);
        }
        if self.turn(node).is_none() || leaves > 1 {
            rung.holder = counted(leaves, "queue");
        } else if is_shown(node, Measure::Turn) {
            rung.holder = self.model.queues.name(node).into();
            rung.result = self
                .blocked(node)
                .map(|_| "no room".into())
                .unwrap_or_default();
        }
        Some(rung)
    }

    /// The amount that goes down or up the tree with the marker.
    pub(super) fn carried(&self, step: Step) -> String {
        let measure = match () {
            () if step.is(&START) || step.is(&LIMIT) => Measure::EffectiveMax,
            () if step.is(&ADD) => Measure::Allocated,
            () if step.is(&ROOM) => Measure::Headroom,
            () => {
                return self[step.node]
                    .standing
                    .map(|standing| standing.turn.to_string())
                    .unwrap_or_default();
            }
        };
        let amount = self.amounts(step.node, measure).get(self.lead());
        amount
            .map(|amount| shown(self.lead(), amount))
            .unwrap_or_default()
    }

    /// Without the cluster's size, the bar is as long as the queues need.
    pub(super) fn scale(&self, kind: &str) -> Scale {
        let size = self.origin.cluster.get(kind);
        let total = size.unwrap_or_else(|| {
            let (mut longest, mut promised) = (0, 0_i64);
            for &node in self.shape.rows() {
                let own = &self[node];
                let amounts = [&own.max, &own.guaranteed, &own.allocated]
                    .map(|amounts| amounts.get(kind).unwrap_or(0));
                longest = amounts.into_iter().fold(longest, i64::max);
                promised = promised.saturating_add(if self.shape.depth(node) == 1 {
                    amounts[1]
                } else {
                    0
                });
            }
            longest.max(promised)
        });
        Scale {
            name: called(kind).into(),
            total: total as f64,
            text: shown(kind, total),
            known: size.map_or(Known::Inferred, |_| Known::Given),
        }
    }

    fn width_measure(&self, node: NodeId) -> Measure {
        match self.shape.parent(node) {
            Some(_) => Measure::Guaranteed,
            None => Measure::Max,
        }
    }

    pub(super) fn width_of(&self, node: NodeId, kind: &str, step: usize) -> Option<i64> {
        let is_shown = self.revealed(node, Measure::EffectiveMax) <= step;
        is_shown.then(|| self.amounts(node, self.width_measure(node)).get(kind))?
    }

    pub(super) fn band_of(&self, node: NodeId, kind: &str, step: usize) -> Band {
        let mark = |measure: Measure, shows_with| {
            let amount = self.amounts(node, measure).get(kind);
            amount
                .filter(|_| self.revealed(node, shows_with) <= step)
                .map(|amount| Mark {
                    amount: amount as f64,
                    text: shown(kind, amount),
                    column: measure.column(),
                })
        };
        Band {
            share: mark(self.width_measure(node), Measure::EffectiveMax),
            ceiling: mark(Measure::EffectiveMax, Measure::EffectiveMax),
            used: mark(Measure::Allocated, Measure::UsageBar),
            ..Band::default()
        }
    }
}
