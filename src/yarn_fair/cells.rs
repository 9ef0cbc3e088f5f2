//! The value in each cell, and what can be set on each queue.

use super::columns::Measure;
use super::creation::State;
use super::explained::Explained;
use super::fields::{ACTIVITIES, field};
use super::keys::{Key, Parsed, Policy};
use super::model::ROOT;
use super::options::Share;
use super::sizes::{self, Size, UNLIMITED};
use super::words;
use super::written::Provenance;
use crate::cell::{Cell, Input, Known, Value};
use crate::config::cluster::whole;
use crate::explanation::NodeField;
use crate::prose::{grouped, percent};
use crate::{Edit, NodeId};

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

    fn input(&self, node: NodeId, measure: Measure, value: &Value, text: &str) -> Option<Input> {
        let (text, words) = match measure {
            _ if text.is_empty() => return None,
            Measure::Activity => (text, ACTIVITIES),
            Measure::Setting(key) => (self.typed(node, key).unwrap_or_default(), choices(key)),
            _ => return None,
        };
        let number = match (measure, value.number()) {
            (Measure::Activity, _) => self.is_active(node).into(),
            (Measure::Setting(Key::Max), Some(f64::INFINITY)) => self.cluster[0] as f64,
            (_, number) => number.filter(|it| it.is_finite()).unwrap_or_default(),
        };
        Some(Input {
            text: text.into(),
            number,
            words,
        })
    }

    /// The queue's own value, as it is written.
    pub fn typed(&self, node: NodeId, key: Key) -> Option<&str> {
        Some(self.model.tags[self.written.in_queue(node, key)?].value())
    }

    /// A number alone, as a drag gives, is the memory of a size, or 0 for idle.
    pub fn edit_for(&self, node: NodeId, name: &str, typed: &str) -> Edit {
        let number = typed.trim().parse::<i64>().ok();
        let key = match (Measure::of(name), number) {
            (Some(Measure::Setting(key)), _) => key,
            (Some(Measure::Activity), Some(number)) => {
                return Edit::set(node, field::ACTIVITY, ACTIVITIES[usize::from(number == 0)]);
            }
            _ => return Edit::set(node, name, typed),
        };
        let Some(memory) = number.filter(|_| key.is_size()) else {
            return Edit::set(node, key.tag(), typed);
        };
        let unset = |resource: usize| {
            if key == Key::Min {
                0
            } else {
                self.cluster[resource]
            }
        };
        let amount = |it| (self.asked(node, key, it)).filter(|it| (0..UNLIMITED).contains(it));
        let amounts = self.each(|it| amount(it).unwrap_or_else(|| unset(it)));
        let others =
            (2..amounts.len()).map(|it| format!(", {}={}", self.resources[it], amounts[it]));
        let text = match others.collect::<String>() {
            others if others.is_empty() => sizes::spelt(memory, amounts[1]),
            others => format!(
                "{}={memory}, vcores={}{others}",
                sizes::MEMORY_MB,
                amounts[1]
            ),
        };
        Edit::set(node, key.tag(), text)
    }

    pub fn fields_of(&self, node: NodeId) -> Vec<NodeField> {
        let mut fields = Vec::new();
        let in_table = [Key::Weight, Key::Min, Key::Max, Key::UserApps];
        for key in Key::ALL.into_iter().filter(|key| !in_table.contains(key)) {
            let value = self.typed(node, key).map(String::from);
            let is_own = matches!(self.provenance(node, key), Provenance::Own(_));
            let shown = self.shown_value(node, Measure::Setting(key)).1;
            if value.is_some() || !shown.is_empty() {
                fields.push(NodeField {
                    key: key.tag(),
                    help: Measure::Setting(key).column().help,
                    value,
                    default: if is_own { String::new() } else { shown },
                    choices: choices(key),
                });
            }
        }
        if node == ROOT {
            fields.extend(Key::ALL.into_iter().filter_map(|key| self.file_field(key)));
            return fields;
        }
        let written_type = self
            .model
            .blocks(node)
            .last()
            .map(|&it| self.model.tags[it].attribute("type"));
        fields.push(NodeField {
            key: field::TYPE,
            help: "parent makes it a parent even without children, so that a placement rule can \
                   create queues in it.",
            value: written_type.filter(|it| !it.is_empty()).map(String::from),
            default: String::new(),
            choices: &["parent"],
        });
        fields.push(NodeField {
            key: field::DECLARED,
            help: "Whether the queue is in the file. With no, it is shown as a placement rule \
                   would create it.",
            value: (!self.model.is_declared(node)).then(|| "no".into()),
            default: "yes".into(),
            choices: &["yes", "no"],
        });
        fields
    }

    fn file_field(&self, key: Key) -> Option<NodeField> {
        let value = self
            .written
            .in_file(key)
            .map(|tag| self.model.tags[tag].value().into());
        let (help, default) = match key {
            Key::UserApps => (
                "How many applications each user may run at once.",
                "unlimited",
            ),
            Key::AmShare => ("The maxAMShare of every leaf without its own.", "0.5"),
            Key::Policy => (
                "The policy of every queue without its own, root included.",
                "fair",
            ),
            Key::Max => (
                "The cap of every queue without its own, parents and root included.",
                "unlimited",
            ),
            Key::MaxApps => (
                "The limit of every queue without its own, parents and root included.",
                "unlimited",
            ),
            _ => (
                "What root takes if it has no value of its own, and passes down.",
                if key == Key::Threshold {
                    "0.5"
                } else {
                    "never"
                },
            ),
        };
        Some(NodeField {
            key: key.file_tags().first()?,
            help,
            value,
            default: default.into(),
            choices: if key == Key::Policy {
                &Policy::NAMES[..2]
            } else {
                &[]
            },
        })
    }
}

fn choices(key: Key) -> &'static [&'static str] {
    match key {
        Key::Policy => Policy::NAMES,
        Key::Preemptable => &["true", "false"],
        _ => &[],
    }
}

fn word(word: &str) -> (Value, String) {
    (Value::Text(word.into()), word.into())
}

fn no_limit(word: &str) -> (Value, String) {
    (Value::Unlimited, word.into())
}
