//! Phrases that sentences, derivations and answers share.

use super::amounts::{Amounts, called, figure, spoken, written};
use super::columns::Measure;
use super::evaluate::Share;
use super::explained::Explained;
use super::order::{Reason, reason};
use crate::cell::CellId;
use crate::prose::{Prose, Span, Target, percent};
use crate::{NodeId, prose};

pub const UNSURE_ORDER: &str = "When three or more queues wait, YuniKorn 1.8 can measure one’s usage \
    against a sibling’s max by mistake, and here that could change who is first. A guarantee for \
    every resource that they use avoids it.";

/// Two amounts that differ, told so that it shows.
pub fn contrasted(kind: &str, a: i64, b: i64) -> [String; 2] {
    match figure(kind, a).trim_start_matches('~') == figure(kind, b).trim_start_matches('~') {
        true => [a, b].map(|amount| format!("{} of {kind}", written(kind, amount))),
        false => [a, b].map(|amount| spoken(kind, amount)),
    }
}

/// "8Gi of memory and 2 cores".
pub fn listed(amounts: &Amounts) -> String {
    let each = amounts.iter().map(|(kind, amount)| spoken(kind, amount));
    Prose::list(each, amounts.iter().count()).to_string()
}

/// "memory and cores".
pub fn kinds_listed<'a>(kinds: impl Iterator<Item = &'a str>) -> Prose {
    let kinds: Vec<&str> = kinds.map(called).collect();
    Prose::list(&kinds, kinds.len())
}

pub fn ordinal(number: u32) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    prose!("{}{}", number, ending).to_string()
}

impl Explained {
    pub(super) fn name(&self, node: NodeId) -> Span {
        self.model.queues.mention(node)
    }

    /// The first few of `nodes`, each as `each` puts it.
    pub(super) fn some_of(&self, nodes: &[NodeId], each: impl Fn(NodeId) -> Prose) -> Prose {
        Prose::list(nodes.iter().take(4).map(|&node| each(node)), nodes.len())
    }

    /// Words that lead to a value's derivation.
    pub(super) fn link(&self, node: NodeId, measure: Measure, text: impl Into<String>) -> Span {
        let column = measure.column();
        Span::new(text, column.tone).leading_to(Target::Cell(CellId { node, column }))
    }

    /// A value's amounts, for a sentence.
    pub(super) fn told(&self, node: NodeId, measure: Measure) -> Span {
        let text = match self.on_show(&self.amounts(node, measure)) {
            none if none.is_empty() => "nothing".into(),
            amounts => listed(&amounts),
        };
        self.link(node, measure, text)
    }

    /// One amount of a value, for a sentence.
    pub(super) fn told_of(&self, node: NodeId, measure: Measure, kind: &str) -> Span {
        let amount = self.amounts(node, measure).get(kind).unwrap_or(0);
        self.link(node, measure, spoken(kind, amount))
    }

    /// "the cluster", or a queue.
    pub(super) fn holder(&self, node: NodeId) -> Span {
        match self.shape.parent(node) {
            Some(_) => self.name(node),
            None => Span::name("the cluster", node),
        }
    }

    /// The queue whose max gives `node` its effective max of `kind`.
    pub(super) fn capped_by(&self, node: NodeId, kind: &str) -> Option<NodeId> {
        let most = self[node].effective_max.get(kind)?;
        (self.shape.ancestry(node)).find(|&above| self[above].max.get(kind) == Some(most))
    }

    /// The queue that has the least of `kind` left, on the way up from `node`.
    pub(super) fn tightest(&self, node: NodeId, kind: &str) -> Option<NodeId> {
        let least = self[node].headroom.get(kind)?;
        let left = |above: NodeId| self[above].max.less(&self[above].allocated).get(kind);
        (self.shape.ancestry(node)).find(|&above| left(above) == Some(least))
    }

    /// "40% of its guaranteed cores".
    pub(super) fn usage_told(&self, node: NodeId) -> Prose {
        let Some(share) = self[node].dominant().filter(|share| share.used > 0) else {
            return match self[node].allocated.is_positive() {
                true => "nothing that it has a guarantee or a max for".into(),
                false => prose!("{}", self.link(node, Measure::Ratio, "nothing")),
            };
        };
        let Share { kind, ratio, .. } = share;
        let part = self.link(node, Measure::Ratio, percent(ratio));
        match share.is_guaranteed {
            true => prose!("{} of its guaranteed {}", part, called(kind)),
            false => prose!("{} of the {} it may have", part, called(kind)),
        }
    }

    /// Why `first` goes before its waiting sibling `second`.
    pub(super) fn ahead_because(&self, first: NodeId, second: NodeId) -> Prose {
        let parent = self.shape.parent(first).unwrap_or(first);
        let (a, b) = (self.name(first), self.name(second));
        let priority = |node| self.link(node, Measure::Priority, self[node].priority.to_string());
        match reason(&self[first], &self[second], self[parent].priority_first) {
            Reason::Priority => prose!(
                "{} goes before {} because its priority is higher: {} against {}.",
                a,
                b,
                priority(first),
                priority(second)
            ),
            Reason::Ratio => prose!(
                "{} goes before {} because it is using less of its share: it uses {}, and {} uses {}.",
                a,
                b,
                self.usage_told(first),
                b,
                self.usage_told(second)
            ),
            Reason::Pending => prose!(
                "{} and {} are level in priority and usage, so {} goes first for having more waiting.",
                a,
                b,
                a
            ),
            Reason::Chance => prose!(
                "{} and {} are level in priority and usage, so chance decides between them each time.",
                a,
                b
            ),
        }
    }

    /// What keeps the pods in a leaf from starting, whatever its turn.
    pub(super) fn blocked(&self, node: NodeId) -> Option<Prose> {
        let own = &self[node];
        own.pending
            .iter()
            .filter(|each| each.1 > 0)
            .find_map(|(kind, _)| {
                let pods = match kind {
                    "pods" => "no pod can start".into(),
                    _ => format!("no pod that needs {} can start", called(kind)),
                };
                if let Some(absence) = self.absence(kind) {
                    return Some(prose!("{}, so {}.", absence, pods));
                }
                own.headroom.get(kind).filter(|&left| left <= 0)?;
                let full = self.tightest(node, kind)?;
                let (name, max) = (self.holder(full), self.told_of(full, Measure::Max, kind));
                Some(match self.shape.parent(full) {
                    Some(_) => prose!("{} has reached its max of {}, so {}.", name, max, pods),
                    None => prose!("Nothing is left of the {} in {}, so {}.", max, name, pods),
                })
            })
    }
}
