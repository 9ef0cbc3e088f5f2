//! The value in each cell.

use super::columns::Measure;
use super::creation::State;
use super::explained::Explained;
use super::fields::ACTIVITIES;
use super::keys::{Key, Parsed};
use super::options::Share;
use super::sizes::{Size, UNLIMITED};
use super::words;
use crate::NodeId;
use crate::cell::{Cell, Known, Value};
use crate::config::cluster::whole;
use crate::prose::{grouped, percent};

impl Explained {
    pub fn cell_of(&self, node: NodeId, measure: Measure) -> Cell {
        let (value, text) = self.shown_value(node, measure);
        Cell {
            input: self.input(node, measure, &value, &text),
            known: self.known(node, measure),
            revealed: self.revealed(node, measure),
            value,
            text,
            range: None,
            printed: None,
            differs: false,
        }
    }

    /// A value and its text, which is empty where the column does not apply.
    pub fn shown_value(&self, node: NodeId, measure: Measure) -> (Value, String) {
        let state = self.state(node);
        match measure {
            Measure::Existence => word(match state {
                State::Absent => "never created",
                _ if self.model.is_run_time(node) => "by placement",
                _ if self.model.is_declared(node) => "in the file",
                _ => "always",
            }),
            Measure::Setting(key) if self.applies(node, key) => self.setting_value(node, key),
            _ if state == State::Absent => (Value::Unset, String::new()),
            Measure::Activity => word(ACTIVITIES[usize::from(!self.is_active(node))]),
            Measure::Share(share) => self.vector(&self.each(|it| self.share(share, node, it))),
            Measure::Fraction(share) => {
                let fraction = self.fraction(share, node);
                (Value::Real(fraction), percent(fraction))
            }
            Measure::AmLimit if state == State::Leaf => {
                (self.am_limit(node)).map_or_else(|| no_limit("unlimited"), |it| self.vector(&it))
            }
            Measure::AmLimit | Measure::Setting(_) => (Value::Unset, String::new()),
        }
    }

    fn applies(&self, node: NodeId, key: Key) -> bool {
        let kind = match self.state(node) {
            State::Absent => self.model.intended(node),
            state => state,
        };
        match key {
            Key::AmShare => kind == State::Leaf,
            Key::MaxChild => kind == State::Parent,
            _ => true,
        }
    }

    fn setting_value(&self, node: NodeId, key: Key) -> (Value, String) {
        let value = self.value(node, key);
        match key {
            Key::Weight | Key::AmShare | Key::Threshold => {
                let real = self.real(node, key);
                // The digits that were meant, not those that widening to 64 bits adds.
                let wide = real.to_string().parse().unwrap_or_default();
                (Value::Real(wide), words::real(real))
            }
            Key::Policy => word(self.policy(node).name()),
            Key::Preemptable => word(if value.is_none() { "true" } else { "false" }),
            Key::Max if value.is_none() => no_limit("unlimited"),
            Key::Max => self.vector(&self.each(|it| self.cap(node, it))),
            _ if key.is_size() && value.is_none() => (Value::Unset, "none".into()),
            Key::Min | Key::MaxChild | Key::MaxContainer => {
                self.vector(&self.each(|it| self.asked(node, key, it).unwrap_or_default()))
            }
            Key::MaxApps | Key::UserApps | Key::MinTimeout | Key::FairTimeout => {
                let is_time = matches!(key, Key::MinTimeout | Key::FairTimeout);
                let Some(number) = self.whole(node, key) else {
                    return no_limit(if is_time { "never" } else { "unlimited" });
                };
                let (sign, unit) = (
                    if number < 0 { "-" } else { "" },
                    if is_time { " s" } else { "" },
                );
                (
                    whole(number),
                    format!("{sign}{}{unit}", grouped(number.unsigned_abs())),
                )
            }
        }
    }

    pub fn vector(&self, amounts: &[i64]) -> (Value, String) {
        let value = |&amount| match amount {
            UNLIMITED => Value::Unlimited,
            _ => whole(amount),
        };
        let pairs = self
            .resources
            .iter()
            .cloned()
            .zip(amounts.iter().map(value));
        (Value::Vector(pairs.collect()), self.amounts(amounts))
    }

    fn known(&self, node: NodeId, measure: Measure) -> Known {
        let cluster = self.cluster_known().max(Known::Computed);
        let activity = if self.assumes_activity() {
            Known::Inferred
        } else {
            Known::Computed
        };
        match measure {
            Measure::Setting(key) => match self.value(node, key) {
                Some(Parsed::Size(Size::Parts(_))) => cluster,
                _ if self.written.effective(node, key).is_some() => Known::Given,
                _ => Known::Computed,
            },
            Measure::Activity => match (self.state(node), self.model.busy[node.index()]) {
                (State::Leaf, _) if self.barred_by(node).is_some() => Known::Computed,
                (State::Leaf, Some(_)) => Known::Given,
                (State::Leaf, None) => Known::Inferred,
                _ => activity,
            },
            Measure::Share(Share::Steady) | Measure::Fraction(Share::Steady) => cluster,
            Measure::Share(_) | Measure::Fraction(_) => cluster.max(activity),
            Measure::AmLimit if self.am_limit(node).is_none() => Known::Computed,
            Measure::AmLimit if !self.unshared(node).is_empty() => Known::Inferred,
            Measure::AmLimit => cluster.max(activity),
            Measure::Existence => Known::Computed,
        }
    }

    /// The resources of which `leaf` has no instantaneous share.
    pub fn unshared(&self, leaf: NodeId) -> Vec<usize> {
        let all = 0..self.resources.len();
        (all.filter(|&it| self.share(Share::Instantaneous, leaf, it) == 0)).collect()
    }
}

fn word(word: &str) -> (Value, String) {
    (Value::Text(word.into()), word.into())
}

fn no_limit(word: &str) -> (Value, String) {
    (Value::Unlimited, word.into())
}
