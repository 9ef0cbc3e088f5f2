//! Each value as a cell.

use super::allowance::{Cap, groups_in, tightest};
use super::amounts::{self, Amounts, MEMORY, called, shown, split};
use super::columns::Measure;
use super::evaluate::NO_PRIORITY;
use super::explained::Explained;
use super::fields::Setting;
use crate::NodeId;
use crate::cell::{Cell, Input, Known, Value};
use crate::config::cluster::whole;
use crate::prose::{brief, grouped};

impl Explained {
    /// Empty for a measure that is no amount of resources.
    pub(super) fn amounts(&self, node: NodeId, measure: Measure) -> Amounts {
        let own = &self[node];
        match measure {
            Measure::Guaranteed => own.guaranteed.clone(),
            Measure::Max => own.max.clone(),
            Measure::EffectiveMax | Measure::Ceiling => own.effective_max.clone(),
            Measure::Allocated => own.allocated.clone(),
            Measure::Pending => own.pending.clone(),
            Measure::Used => own.used_capacity(),
            Measure::Headroom => own.headroom.clone(),
            Measure::FairMax => own.fair_max.clone(),
            Measure::UserMax => tightest(&self.caps(node)).0,
            _ => Amounts::default(),
        }
    }

    /// The limits on the user in the settings.
    pub(super) fn caps(&self, node: NodeId) -> Vec<Cap<'_>> {
        let setting = |key| self.origin.settings.get(key).unwrap_or_default();
        (self.limits()).caps(
            &self.model,
            node,
            setting("user"),
            &groups_in(setting("groups")),
        )
    }

    /// Without the types that the reader has not picked, or that only the nodes have.
    pub(super) fn on_show(&self, amounts: &Amounts) -> Amounts {
        amounts.filtered(|kind, _| self.kinds.iter().any(|each| each == kind))
    }

    pub(super) fn text(&self, node: NodeId, measure: Measure) -> String {
        self.value_and_text(node, measure).1
    }

    fn value_and_text(&self, node: NodeId, measure: Measure) -> (Value, String) {
        let (own, is_root) = (&self[node], self.shape.parent(node).is_none());
        let count = |count: Option<u64>| {
            count.map_or((Value::Unset, String::new()), |count| {
                (Value::Whole(count), grouped(count))
            })
        };
        let standing = own.standing.filter(|_| !is_root);
        let lead = self.lead();
        let bar = |amounts: &Amounts| {
            let part = amounts
                .get(lead)
                .zip(own.effective_max.get(lead).filter(|&most| most > 0));
            (
                Value::Real(part.map_or(0.0, |(part, most)| part as f64 / most as f64)),
                String::new(),
            )
        };
        let when_unset = match measure {
            Measure::Used => return (own.used_capacity().value(), self.used_text(node)),
            Measure::Turn => return count(self.turn(node).map(u64::from)),
            Measure::Place => return count(standing.map(|standing| standing.place.into())),
            Measure::MaxApplications => {
                return count(Some(own.max_applications).filter(|&most| most > 0));
            }
            Measure::UserApplications => return count(tightest(&self.caps(node)).1),
            Measure::Priority if own.priority == NO_PRIORITY => return count(None),
            Measure::Priority => return (whole(own.priority.into()), own.priority.to_string()),
            Measure::Ratio => return (Value::Real(own.ratio), brief(own.ratio)),
            Measure::GuaranteeBar => return bar(&own.guaranteed),
            Measure::UsageBar => return bar(&own.allocated),
            Measure::Ceiling => {
                let text = own.effective_max.get(lead).map(|most| shown(lead, most));
                return (Value::Unset, text.unwrap_or_default());
            }
            Measure::Guaranteed if is_root => "none",
            Measure::Max if is_root => "the cluster",
            Measure::Max if own.ignores_max() => "0, ignored",
            Measure::Guaranteed
                if !own.written_guaranteed.is_empty() && own.guaranteed.is_empty() =>
            {
                "0, ignored"
            }
            Measure::Guaranteed | Measure::Max => "not set",
            Measure::EffectiveMax => "the cluster",
            Measure::Headroom => "whatever is free",
            Measure::Allocated | Measure::Pending => "none",
            Measure::FairMax | Measure::UserMax => "",
        };
        let amounts = self.amounts(node, measure);
        let mut listed = self.on_show(&amounts);
        // A cell without text counts as not applying, and the JSON would lose its value.
        if listed.is_empty() && when_unset.is_empty() {
            listed = amounts.clone();
        }
        let each: Vec<String> = (listed.iter())
            .map(|(kind, amount)| shown(kind, amount))
            .collect();
        let text = if each.is_empty() {
            when_unset.into()
        } else {
            each.join(", ")
        };
        let is_usage = matches!(measure, Measure::Allocated | Measure::Pending);
        (
            if amounts.is_empty() && !is_usage {
                Value::Unset
            } else {
                amounts.value()
            },
            text,
        )
    }

    /// Only a leaf has one.
    pub(super) fn turn(&self, node: NodeId) -> Option<u32> {
        let standing = self[node]
            .standing
            .filter(|_| self.shape.children(node).is_empty());
        standing
            .map(|standing| standing.turn)
            .filter(|&turn| turn > 0)
    }

    /// The plain reading, which YuniKorn's own figure can fall short of or leave out.
    fn used_text(&self, node: NodeId) -> String {
        let (own, max) = (&self[node], self.on_show(&self[node].max));
        let each =
            max.iter().map(
                |(kind, max)| match (max, own.allocated.get(kind).unwrap_or(0)) {
                    (..=0, ..=0) => format!("{} max 0", called(kind)),
                    (..=0, _) => format!("{} over max 0", called(kind)),
                    (_, used) => format!("{} {}", called(kind), plain_percent(used, max)),
                },
            );
        match max.is_empty() {
            true if own.ignores_max() => "N/A (max 0, ignored)".into(),
            true => "N/A".into(),
            false => each.collect::<Vec<_>>().join(", "),
        }
    }

    pub(super) fn known(&self, node: NodeId, measure: Measure) -> Known {
        let lacks_cluster = self.origin.cluster.is_empty();
        let is_root = self.shape.parent(node).is_none();
        // Without the cluster's size, only a guarantee gives usage something to be measured by.
        let lacks_yardstick = |node: NodeId| {
            lacks_cluster
                && self[node]
                    .allocated
                    .iter()
                    .any(|each| self[node].guaranteed.get(each.0).is_none())
        };
        let is_unsure = |node: NodeId| {
            let line = self
                .shape
                .parent(node)
                .map_or(&[][..], |parent| &self[parent].line);
            !self.is_firm(node) || lacks_cluster && line.len() > 1
        };
        let is_inferred = match measure {
            Measure::Max if is_root && lacks_cluster => return Known::Unknown,
            Measure::Guaranteed | Measure::Max | Measure::MaxApplications => return Known::Given,
            Measure::Allocated | Measure::Pending if self.shape.children(node).is_empty() => {
                return Known::Given;
            }
            Measure::EffectiveMax | Measure::Headroom => {
                lacks_cluster && !self[node].effective_max.is_empty()
            }
            Measure::Ratio => lacks_yardstick(node),
            Measure::Place => is_unsure(node),
            Measure::Turn => self.is_tied(node) || self.shape.ancestry(node).any(is_unsure),
            _ => false,
        };
        if is_inferred {
            Known::Inferred
        } else {
            Known::Computed
        }
    }

    pub(super) fn printed(&self, node: NodeId, measure: Measure) -> Option<&Amounts> {
        let printed = self.origin.printed(node)?;
        match measure {
            Measure::Headroom => printed.headroom.as_ref(),
            Measure::Used => printed.used_capacity.as_ref(),
            _ => None,
        }
    }

    /// Whether the reply's results should still hold.
    pub(super) fn is_as_printed(&self) -> bool {
        !self.is_edited() && self.origin.settings.get("cluster").is_none()
    }

    pub(super) fn differs(&self, node: NodeId, measure: Measure) -> bool {
        let printed = self.printed(node, measure).filter(|_| self.is_as_printed());
        printed.is_some_and(|printed| *printed != self.amounts(node, measure))
    }

    /// What the text box of a cell starts with, if it has one.
    fn typed(&self, node: NodeId, measure: Measure) -> Option<String> {
        let slot = self.model.slot(node);
        let is_leaf = !self.model.is_parent(node);
        match measure {
            Measure::Allocated | Measure::Pending if is_leaf => {
                Some(self.amounts(node, measure).typed())
            }
            Measure::Guaranteed | Measure::Max
                if self.shape.parent(node).is_some() && !slot.takes_template =>
            {
                Some(
                    Setting::named(measure.column().key)?
                        .written(&self.model, node)
                        .unwrap_or_default(),
                )
            }
            _ => None,
        }
    }

    /// The lead resource in a text box, as a number and its unit. A drag changes that number.
    fn dragged(&self, typed: &str) -> (f64, String) {
        let lead = self.lead();
        let quantity = typed
            .split(", ")
            .find_map(|pair| pair.strip_prefix(lead)?.strip_prefix('='));
        match quantity
            .filter(|quantity| amounts::parse(lead, quantity).is_ok_and(|amount| amount > 0))
            .map(split)
        {
            Some((digits, unit)) => (digits.parse().unwrap_or(0.0), unit.into()),
            None => (0.0, if lead == MEMORY { "Gi" } else { "" }.into()),
        }
    }

    /// The whole text of a cell, where a bare number was typed or dragged to.
    pub(super) fn with_number(&self, node: NodeId, key: &str, number: &str) -> Option<String> {
        let editable = [
            Measure::Guaranteed,
            Measure::Max,
            Measure::Allocated,
            Measure::Pending,
        ];
        let measure = editable
            .into_iter()
            .find(|measure| measure.column().key == key)?;
        number.trim().parse::<u64>().ok()?;
        let (typed, lead) = (self.typed(node, measure)?, self.lead());
        let others = typed
            .split(", ")
            .filter(|pair| !pair.is_empty() && pair.split('=').next() != Some(lead));
        let own = format!("{lead}={}{}", number.trim(), self.dragged(&typed).1);
        Some(
            [&*own]
                .into_iter()
                .chain(others)
                .collect::<Vec<_>>()
                .join(", "),
        )
    }

    pub(super) fn cell_of(&self, node: NodeId, measure: Measure) -> Cell {
        let (value, text) = self.value_and_text(node, measure);
        let input = self.typed(node, measure).map(|text| Input {
            number: self.dragged(&text).0,
            text,
            words: &[],
        });
        Cell {
            value,
            text,
            known: self.known(node, measure),
            range: None,
            revealed: self.revealed(node, measure),
            printed: self.printed(node, measure).map(Amounts::value),
            differs: self.differs(node, measure),
            input,
        }
    }
}

/// Used ÷ max × 100 to one decimal, worked exactly. It never rounds to none or all.
pub fn plain_percent(used: i64, max: i64) -> String {
    let tenths = i128::from(used) * 1000 / i128::from(max.max(1));
    match (tenths, tenths % 10) {
        (0, _) if used > 0 => "under 0.1%".into(),
        (_, 0) => format!("{}%", tenths / 10),
        (_, tenth) => format!("{}.{tenth}%", tenths / 10),
    }
}
