//! Where each value comes from.

use super::columns::Measure;
use super::divide::limits::{Basis, Limits};
use super::evaluation::Evaluation;
use super::keys;
use super::notation::Unit;
use super::resources::Calculator;
use super::words::{linked, on_label, percentage, trimmed};
use crate::cell::Derivation;
use crate::config::cluster::yarn_amount;
use crate::config::java;
use crate::prose::{Prose, Span, grouped};
use crate::{NodeId, prose};

type Parts = (Vec<Prose>, Vec<Prose>);

impl Evaluation {
    pub fn derive(&self, node: NodeId, measure: Measure) -> Derivation {
        let column = measure.column();
        let (formula, mut notes) = match (self.tree.parent(node), self.limits(node)) {
            (_, Some(limits)) if measure.is_limit() => self.limit(node, measure, limits),
            _ if measure.is_limit() => (Vec::new(), vec!["Only a leaf has this limit.".into()]),
            _ if measure == Measure::State => (
                Vec::new(),
                vec![self.source(node, keys::STATE, "its parent’s")],
            ),
            (None, _) => (Vec::new(), vec![self.start()]),
            (Some(parent), _) => self.part(node, parent, measure),
        };
        notes.insert(0, column.help.into());
        let title = prose!(
            "{} of {}{}",
            Span::new(column.name, column.tone),
            self.name(node),
            on_label(&self.site.partition)
        );
        Derivation {
            title,
            formula,
            notes,
        }
    }

    /// Says which key a setting comes from.
    pub fn source(&self, node: NodeId, key: &str, otherwise: &str) -> Prose {
        let own = self[node]
            .scope
            .for_label(&self.site.partition, key)
            .filter(|_| keys::BY_LABEL.contains(&key));
        let is_by_partition = [keys::CAPACITY, keys::MAXIMUM].contains(&key);
        let unlabelled = self[node].scope.get(key).or(self.index.global.get(key));
        match own.or(unlabelled.filter(|_| !is_by_partition)) {
            Some(stated) => prose!(
                "{} is {}.",
                Span::code(stated.short_name()),
                Span::code(java::trim(&stated.value))
            ),
            None => prose!("{} is not set, so it is {}.", Span::code(key), otherwise),
        }
    }

    fn part(&self, node: NodeId, parent: NodeId, measure: Measure) -> Parts {
        let is_guarantee = [Measure::Capacity, Measure::Absolute, Measure::Min].contains(&measure);
        let (own, absolute, amounts, noun, story) = match is_guarantee {
            true => (
                Measure::Capacity,
                Measure::Absolute,
                Measure::Min,
                "guarantee",
                self.guarantee(node),
            ),
            false => (
                Measure::Maximum,
                Measure::AbsoluteMax,
                Measure::Max,
                "ceiling",
                self.ceiling(node),
            ),
        };
        let Some(share) = self.share(node) else {
            return (Vec::new(), vec![story]);
        };
        let is_from_amounts = !self.rules.is_legacy || self[node].is_absolute;
        let fraction = if is_guarantee {
            share.figures.part
        } else {
            share.figures.max_capacity
        };
        let part = linked(node, own, percentage(fraction));
        let result = self.told(node, measure);
        let mut notes = vec![story];
        let formula = match () {
            () if measure == absolute => vec![
                prose!(
                    "its part of its parent’s {} × its parent’s part of {}",
                    noun,
                    self.whole()
                ),
                prose!("{} × {} = {}", part, self.told(parent, absolute), result),
            ],
            () if measure == own => {
                notes[0] = match is_guarantee {
                    true => self.source(
                        node,
                        keys::CAPACITY,
                        if share.weight == 1.0 { "1w" } else { "0" },
                    ),
                    false => self.source(node, keys::MAXIMUM, "all of its parent’s"),
                };
                if is_from_amounts {
                    notes.push(match self.rules.calculator {
                        Calculator::Default => "Hadoop works this percentage back from the memory.".into(),
                        Calculator::Dominant => "Hadoop works this percentage back from the resource of which each has the largest part.".into(),
                    });
                    vec![
                        prose!("its {} ÷ its parent’s", noun),
                        prose!(
                            "{} ÷ {} = {}",
                            self.told(node, amounts),
                            self.told(parent, amounts),
                            percentage(fraction)
                        ),
                    ]
                } else if is_guarantee && share.weight >= 0.0 {
                    notes.push("In legacy mode Hadoop reports the capacity of a weighted queue as 0, and this as its normalized weight.".into());
                    let weights = trimmed(self.figures(parent).weights.into(), 4);
                    vec![
                        "its weight ÷ all the weights beside it".into(),
                        prose!(
                            "{} ÷ {} = {}",
                            trimmed(share.weight.into(), 4),
                            weights,
                            percentage(fraction)
                        ),
                    ]
                } else {
                    Vec::new()
                }
            }
            () if !is_from_amounts => vec![
                prose!(
                    "the size of {} × its part of it, rounded down",
                    self.whole()
                ),
                prose!(
                    "{} × {} = {}",
                    self.told(self.tree.root(), Measure::Min),
                    self.told(node, absolute),
                    result
                ),
            ],
            () if !is_guarantee => vec![
                "its own maximum, but no more than its parent’s".into(),
                prose!(
                    "{}, within {} = {}",
                    self.told(node, own),
                    self.told(parent, amounts),
                    result
                ),
            ],
            () => self.by_resource(node, parent),
        };
        (formula, notes)
    }

    /// A guarantee that is worked out for each resource by itself.
    fn by_resource(&self, node: NodeId, parent: NodeId) -> Vec<Prose> {
        let Some(share) = self.share(node) else {
            return Vec::new();
        };
        let above = self.figures(parent);
        let line = |(at, name): (usize, &String)| {
            let amount = |amount: i64| yarn_amount(name, amount);
            let got = amount(share.figures.min.of(at));
            let has = |text| linked(parent, Measure::Min, text);
            let scaled = |asked, supply, claimed| {
                prose!(
                    "{} × {} ÷ {}",
                    amount(asked),
                    has(amount(supply)),
                    amount(claimed)
                )
            };
            let Some((serving, &(number, unit))) = share
                .figures
                .servings
                .get(at)
                .zip(share.vector.terms.get(at))
            else {
                return match above.scaling.get(at) {
                    Some(Some(_)) => prose!(
                        "{} = {}",
                        scaled(share.amounts.of(at), above.min.of(at), above.claimed.of(at)),
                        got
                    ),
                    _ => got.into(),
                };
            };
            let pool = has(amount(serving.pool as i64));
            let sum = match unit {
                Unit::Amount if serving.sum > serving.pool => {
                    scaled(number as i64, serving.pool as i64, serving.sum as i64)
                }
                Unit::Amount => prose!("a fixed {}", amount(number as i64)),
                Unit::Percent => prose!("{} × {}%", pool, trimmed(number, 4)),
                Unit::Weight => prose!(
                    "{} × {} ÷ {}",
                    pool,
                    trimmed(number, 4),
                    trimmed(serving.sum, 4)
                ),
            };
            match serving.cut {
                Some(_) => prose!("{} = {}, cut to {}", sum, amount(serving.due as i64), got),
                None => prose!("{} = {}", sum, got),
            }
        };
        let words = match self.rules.is_legacy {
            true => {
                "what it asks for, scaled down if its siblings and it ask for more than there is"
            }
            false => "for each resource, its part of what is on offer when its turn comes",
        };
        [words.into()]
            .into_iter()
            .chain(self.site.resources.iter().enumerate().map(line))
            .collect()
    }

    fn limit(&self, node: NodeId, measure: Measure, limits: &Limits) -> Parts {
        let queue = &self[node];
        let result = self.told(node, measure);
        let masters = self
            .share(node)
            .map_or(0.0, |share| share.masters)
            .to_string();
        let factor = queue.user_factor.to_string();
        let factor_source = self.source(node, keys::USER_FACTOR, &factor);
        let masters_source = self
            .source(node, keys::AM_PERCENT, &masters)
            .then("Despite its name it is a fraction: 0.1 is a tenth.");
        let guarantee = linked(node, Measure::Min, self.enforced(&self.figures(node).min));
        let steps = prose!(
            "It is rounded to whole containers of {}.",
            self.enforced(&self.site.step)
        );
        let sum =
            |words: &str, numbers: Prose| vec![words.into(), prose!("{} = {}", numbers, result)];
        match (measure, limits.basis) {
            (Measure::Applications, Basis::Own) => (Vec::new(), vec![self.source(node, keys::APPLICATIONS, "derived")]),
            (Measure::Applications, Basis::Flat) => (Vec::new(), vec![self.source(node, keys::APPLICATIONS_EACH, "the cluster’s limit while it has no nodes")]),
            (Measure::Applications, Basis::Part { total, label }) => {
                let part = percentage(queue.share(label).map_or(0.0, |share| share.figures.absolute));
                let numbers = prose!("{} × {}", grouped(total.max(0) as u64), linked(node, Measure::Absolute, part));
                let elsewhere = on_label(&self.rules.labels[label]).map(|there| prose!("Its largest part is{}.", there));
                let notes = [self.source(node, keys::APPLICATIONS, "10,000 for the whole cluster")].into_iter().chain(elsewhere);
                (sum("the jobs that the cluster takes × its part of the cluster, rounded down", numbers), notes.collect())
            }
            (Measure::UserApplications, _) if queue.user_factor == -1.0 => (Vec::new(), vec![factor_source.then("That lets one user have them all.")]),
            (Measure::UserApplications, _) => (
                sum("its jobs × the user percentage × the user factor, but no more than its jobs", prose!("{} × {}% × {}", self.told(node, Measure::Applications), queue.user_percent.to_string(), factor)),
                vec![self.source(node, keys::USER_PERCENT, "100"), factor_source],
            ),
            (Measure::Masters, _) => {
                let is_guarantee = limits.masters_base == self.figures(node).min;
                let base = linked(node, if is_guarantee { Measure::Min } else { Measure::Max }, self.enforced(&limits.masters_base));
                let words = if is_guarantee { "its guarantee × the AM fraction, rounded up" } else { "its ceiling × the AM fraction, rounded up" };
                let busy = (!is_guarantee).then(|| prose!("This holds on an idle cluster. As other queues fill up, the guarantee of {} takes the ceiling’s place.", guarantee));
                (sum(words, prose!("{} × {}", base, masters)), [masters_source, steps].into_iter().chain(busy).collect())
            }
            (Measure::UserMasters, _) => {
                let times = (queue.user_factor != -1.0).then(|| prose!(" × {}", factor));
                let numbers = prose!("{} × {}{}, within {}", guarantee, masters, times, self.told(node, Measure::Masters));
                (sum("its guarantee × the AM fraction × the user factor, but no more than the AM limit", numbers), vec![masters_source, factor_source, steps])
            }
            _ if limits.is_user_unbound => (
                sum("its ceiling, rounded down", prose!("{}", self.told(node, Measure::Max))),
                vec![factor_source.then("With a factor of -1, or with no guarantee, only the ceiling holds a user back."), steps],
            ),
            _ => (sum("its guarantee × the user factor, rounded up", prose!("{} × {}", guarantee, factor)), vec![factor_source, steps]),
        }
    }
}
