//! Legacy mode: siblings are all percentages, all weights or all amounts.

use super::{Figures, Group, Holder, relative};
use crate::config::Progress;
use crate::prose::Span;
use crate::yarn_capacity::evaluation::Evaluation;
use crate::yarn_capacity::keys::{self, CAPACITY};
use crate::yarn_capacity::load::{Mode, Share};
use crate::yarn_capacity::resources::Amounts;
use crate::{Finding, prose};

impl Evaluation {
    pub(super) async fn divide_legacy(
        &mut self,
        group: &Group,
        mode: Mode,
        progress: &Progress<'_>,
    ) {
        let place = self[group.parent].place_of(group.label);
        let mut above = self[group.parent]
            .share(group.label)
            .cloned()
            .unwrap_or_default();
        for (holder, has_room) in self.admissions(group, &above) {
            self.figures_mut(holder).is_crowded_out = !has_room;
        }
        let shares = group.holders.iter().map(|&holder| self.held(holder));
        if mode == Mode::Weight && place.is_some() {
            above.figures.weights = shares
                .clone()
                .fold(0.0, |sum, share| sum + share.weight.max(0.0));
        }
        let claims =
            shares.filter(|share| !share.figures.is_crowded_out && !share.amounts.is_zero());
        above.figures.claimed =
            claims.fold(Amounts::default(), |sum, share| sum.plus(&share.amounts));
        above.figures.scaling = self.scaling(group, &above.figures);

        for &holder in &group.holders {
            progress.visit().await;
            let figures = match self[holder.0].is_absolute {
                true => self.by_amounts(holder, &above),
                false => self.by_part(holder, &above.figures),
            };
            *self.figures_mut(holder) = figures;
        }
        match place {
            Some(at) => *self.figures_mut((group.parent, at)) = above.figures,
            None => self.refuse_orphans(group),
        }
    }

    fn scaling(&self, group: &Group, above: &Figures) -> Vec<Option<f32>> {
        let is_empty_root = self.tree.parent(group.parent).is_none() && above.min.is_zero();
        if is_empty_root
            || self
                .rules
                .calculator
                .compare(&self.total, &above.min, &above.claimed)
                .is_ge()
        {
            return Vec::new();
        }
        let ratio =
            |(has, claimed): (i64, i64)| (claimed != 0).then(|| has as f32 / claimed as f32);
        above.min.pairs(&above.claimed).map(ratio).collect()
    }

    fn by_part(&self, holder: Holder, above: &Figures) -> Figures {
        let share = self.held(holder);
        let size = self.site.size(&self.rules.labels[share.label]);
        let capacity = if share.figures.is_crowded_out {
            0.0
        } else {
            share.fraction
        };
        let weighed = if above.weights.abs() > 1e-6 {
            share.weight / above.weights
        } else {
            0.0
        };
        let part = if capacity.is_nan() {
            0.0
        } else {
            capacity.max(weighed)
        };
        let absolute = relative(part, above.absolute);
        let absolute_max = relative(share.max_fraction, above.absolute_max);
        Figures {
            capacity,
            max_capacity: share.max_fraction,
            part,
            absolute,
            absolute_max,
            min: size.times(if share.is_implied { 0.0 } else { absolute }),
            max: size.times(absolute_max),
            is_crowded_out: share.figures.is_crowded_out,
            ..Figures::default()
        }
    }

    fn by_amounts(&self, holder: Holder, above: &Share) -> Figures {
        let share = self.held(holder);
        let calculator = self.rules.calculator;
        let size = self.site.size(&self.rules.labels[share.label]);
        let min = share
            .amounts
            .map(|at, amount| match above.figures.scaling.get(at) {
                _ if share.figures.is_crowded_out => 0,
                Some(Some(ratio)) => (amount as f32 * ratio) as i64,
                _ => amount,
            });
        let most = if above.max_amounts.is_zero() {
            &above.figures.max
        } else {
            &above.max_amounts
        };
        let max = match share.max_amounts.is_zero() {
            true => most.clone(),
            false => calculator.smaller(size, &share.max_amounts, most).clone(),
        };
        let capacity = calculator.part(&self.total, &min, &above.figures.min);
        let max_capacity = calculator.part(&self.total, &max, &above.figures.max);
        Figures {
            capacity,
            max_capacity,
            part: capacity,
            absolute: capacity * above.figures.absolute,
            absolute_max: max_capacity * above.figures.absolute_max,
            min,
            max,
            is_crowded_out: share.figures.is_crowded_out,
            ..Figures::default()
        }
    }

    /// Hadoop looks up the parent's scaling for each amount, and crashes where there is none.
    fn refuse_orphans(&mut self, group: &Group) {
        let label = &self.rules.labels[group.label];
        if let Some(&(child, _)) = group
            .holders
            .iter()
            .find(|holder| self[holder.0].is_absolute)
        {
            let message = prose!(
                "{} has amounts on the partition {}, but its parent {} has none there. Hadoop crashes on that.",
                self.name(child),
                Span::code(label),
                self.name(group.parent)
            );
            let hint = prose!(
                "Give the parent a {} too.",
                Span::code(keys::labelled(label, CAPACITY))
            );
            let line = self[child]
                .scope
                .for_label(label, CAPACITY)
                .and_then(|stated| stated.line);
            self.faults.push(
                Finding::error("amounts-without-parent", message)
                    .with_hint(hint)
                    .about(child)
                    .on_line(line),
            );
        }
    }
}
