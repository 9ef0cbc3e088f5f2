//! Outside legacy mode: for each resource, amounts are served first, percentages take their part
//! of what is left, and weights share the rest.

use super::{Group, Holder, relative};
use crate::config::{Progress, java};
use crate::yarn_capacity::evaluation::Evaluation;
use crate::yarn_capacity::load::{Kind, Share};
use crate::yarn_capacity::notation::Unit;

/// How one queue came by one resource.
#[derive(Clone, Copy, Debug, Default)]
pub struct Serving {
    /// What was left when its kind had its turn.
    pub pool: f64,
    /// The sum of the amounts or the weights of its kind.
    pub sum: f64,
    /// What it was due.
    pub due: f64,
    pub cut: Option<Cut>,
}

/// Why a queue got less than it was due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    NoMemory,
    Maximum,
    /// The siblings before it left no more.
    Exhausted,
}

/// One resource of a parent, in Hadoop's doubles.
struct Supply {
    resource: usize,
    cluster: f64,
    min: f64,
    max: f64,
    /// After the earlier kinds.
    pool: f64,
    /// After the earlier siblings.
    left: f64,
    /// What amounts are multiplied by.
    scaling: f64,
    amounts: f64,
    weights: f64,
}

impl Evaluation {
    pub(super) async fn divide_vectors(&mut self, group: &Group, progress: &Progress<'_>) {
        let above = self[group.parent].share(group.label).cloned();
        let admissions = above
            .as_ref()
            .map(|above| self.admissions(group, above))
            .unwrap_or_default();
        // Hadoop gives these one object for their amounts, so all end up with those of the last.
        let admitted = admissions
            .iter()
            .filter(|each| each.1 && self[each.0.0].is_absolute);
        let aliased: Vec<Holder> = admitted.map(|each| each.0).collect();
        for mut supply in above
            .as_ref()
            .map_or(Vec::new(), |above| self.supplies(group, above))
        {
            for unit in [Unit::Amount, Unit::Percent, Unit::Weight] {
                self.serve(group, &mut supply, unit, progress).await;
            }
            let last = aliased
                .last()
                .map(|&last| self.held(last).figures.min.clone());
            for &holder in &aliased {
                self.figures_mut(holder).min = last.clone().unwrap_or_default();
            }
        }
        let above = above.unwrap_or_default().figures;
        let mut admissions = admissions.into_iter().peekable();
        let size = self.site.size(&self.rules.labels[group.label]).clone();
        let calculator = self.rules.calculator;
        for &holder in &group.holders {
            progress.visit().await;
            let parents = match admissions.next_if(|each| each.0 == holder) {
                Some((_, true)) => above.absolute_max,
                Some((_, false)) => 0.0,
                None => above.written_absolute_max,
            };
            let written = relative(self.held(holder).max_fraction, parents);
            let is_implied = self.held(holder).is_implied;
            let figures = self.figures_mut(holder);
            if !is_implied {
                figures.capacity = calculator.part(&size, &figures.min, &above.min);
                figures.max_capacity = calculator.part(&size, &figures.max, &above.max);
            }
            figures.part = figures.capacity;
            figures.absolute = figures.capacity * above.absolute;
            figures.written_absolute_max = written;
            figures.absolute_max = match figures.max_capacity > 0.0 {
                true => figures.max_capacity * above.absolute_max,
                false => written,
            };
        }
    }

    fn supplies(&self, group: &Group, above: &Share) -> Vec<Supply> {
        let size = self.site.size(&self.rules.labels[group.label]);
        let terms = |resource: usize, unit| {
            let terms = group
                .holders
                .iter()
                .filter_map(move |&holder| self.held(holder).vector.terms.get(resource));
            terms.filter(move |term| term.1 == unit).map(|term| term.0)
        };
        let resources = 0..self.site.resources.len();
        let claimed = |resource| {
            terms(resource, Unit::Amount).fold(0, |sum: i64, amount| (sum as f64 + amount) as i64)
        };
        let claims: Vec<i64> = resources.clone().map(claimed).collect();
        let scales = self[group.parent].kind != Kind::Managed
            && !above.vector.terms.is_empty()
            && claims.iter().any(|&claim| claim != 0);
        let supply = |resource: usize| {
            let (has, claim) = (above.figures.min.of(resource), claims[resource]);
            Supply {
                resource,
                cluster: size.of(resource) as f64,
                min: has as f64,
                max: above.figures.max.of(resource) as f64,
                pool: has as f64,
                left: has as f64,
                scaling: match claim {
                    _ if !scales => 1.0,
                    0 => 0.0,
                    _ => (has.min(claim) as f32 / claim as f32).into(),
                },
                amounts: claim as f64,
                weights: terms(resource, Unit::Weight).fold(0.0, |sum, weight| sum + weight),
            }
        };
        resources.map(supply).collect()
    }

    /// Serves the children whose term has that unit.
    async fn serve(
        &mut self,
        group: &Group,
        supply: &mut Supply,
        unit: Unit,
        progress: &Progress<'_>,
    ) {
        let is_managed = self[group.parent].kind == Kind::Managed;
        let (resource, resources) = (supply.resource, self.site.resources.len());
        let mut used = 0.0;
        for &holder in &group.holders {
            progress.parsed(16).await;
            let share = self.held(holder);
            let Some(&(number, _)) = share
                .vector
                .terms
                .get(resource)
                .filter(|term| term.1 == unit)
            else {
                continue;
            };
            let due = supply.due(number, unit);
            let max = supply.ceiling(share.max_vector.terms.get(resource));
            let (mut min, mut cut) = (due, None);
            let mut lower = |to: f64, why, applies: &dyn Fn(f64) -> bool| {
                if applies(min) {
                    cut = (min > 0.0).then_some(why).or(cut);
                    min = to;
                }
            };
            lower(0.0, Cut::NoMemory, &|_| {
                resource > 0 && share.figures.min.memory() == 0
            });
            lower(max, Cut::Maximum, &|min| max < min);
            lower(
                if is_managed { 0.0 } else { supply.left },
                Cut::Exhausted,
                &|min| min > supply.left,
            );
            supply.left -= min;
            used += min;
            let sum = if unit == Unit::Weight {
                supply.weights
            } else {
                supply.amounts
            };
            let figures = self.figures_mut(holder);
            figures.min.set(resource, min as i64);
            figures.max.set(resource, max as i64);
            figures
                .servings
                .reserve_exact(resources - figures.servings.len());
            figures.servings.push(Serving {
                pool: supply.pool,
                sum,
                due,
                cut,
            });
        }
        supply.pool -= used;
    }
}

impl Supply {
    /// The factors cancel on paper, but Hadoop rounds after each.
    fn due(&self, number: f64, unit: Unit) -> f64 {
        let (of_cluster, remaining) = (self.min / self.cluster, self.pool / self.min);
        match unit {
            Unit::Amount => (self.scaling * remaining * number).floor(),
            Unit::Percent => (self.cluster * (of_cluster * remaining * number / 100.0)).floor(),
            Unit::Weight if number / self.weights == 1.0 => java::round(self.pool) as f64,
            Unit::Weight => {
                java::round(self.cluster * (of_cluster * remaining * (number / self.weights)))
                    as f64
            }
        }
    }

    /// None, or 0, means the parent's.
    fn ceiling(&self, term: Option<&(f64, Unit)>) -> f64 {
        let own = match term {
            Some(&(percent, Unit::Percent)) => {
                (self.cluster * (self.max / self.cluster * percent / 100.0)).floor()
            }
            Some(&(amount, _)) => amount.floor(),
            None => 0.0,
        };
        if own == 0.0 || own > self.max {
            self.max
        } else {
            own
        }
    }
}
