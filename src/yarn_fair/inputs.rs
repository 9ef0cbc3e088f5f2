//! What can be typed or dragged on each queue.

use super::columns::Measure;
use super::explained::Explained;
use super::fields::{ACTIVITIES, field};
use super::keys::{Key, Policy};
use super::model::ROOT;
use super::sizes::{self, UNLIMITED};
use super::written::Provenance;
use crate::cell::{Input, Value};
use crate::explanation::NodeField;
use crate::{Edit, NodeId};

impl Explained {
    pub(super) fn input(
        &self,
        node: NodeId,
        measure: Measure,
        value: &Value,
        text: &str,
    ) -> Option<Input> {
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
