//! The phrases from which sentences about queues are built.

use super::columns::Measure;
use super::evaluation::Evaluation;
use super::resources::{Amounts, Calculator};
use crate::cell::CellId;
use crate::config::cluster::{MEMORY, yarn_amount};
use crate::prose::{Prose, Span, Target};
use crate::{NodeId, prose};

/// "12.5%", with as many decimals as it takes to show that a sum is off or a share is not nothing.
pub fn percentage(fraction: f32) -> String {
    let percent = f64::from(fraction) * 100.0;
    let digits = if percent.abs() < 0.1 { 4 } else { 2 };
    match percent {
        _ if !percent.is_finite() => "NaN".into(),
        _ if percent > 0.0 && percent < 0.0001 => "under 0.0001%".into(),
        _ => format!("{}%", trimmed(percent, digits)),
    }
}

/// `number` with at most so many decimals.
pub fn trimmed(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.').into()
    } else {
        text
    }
}

/// A float as the decimal that Java prints for it: 0.4, not 0.4000000059.
pub fn wide(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(f64::NAN)
}

/// " on the partition `gpu`", or nothing for the default one.
pub fn on_label(label: &str) -> Option<Prose> {
    (!label.is_empty()).then(|| prose!(" on the partition {}", Span::code(label)))
}

pub fn megabytes(amount: i64) -> String {
    yarn_amount(MEMORY, amount)
}

/// `text` in a column's colour, leading to the derivation of the queue's value there.
pub fn linked(node: NodeId, measure: Measure, text: impl Into<String>) -> Span {
    let column = measure.column();
    Span::new(text, column.tone).leading_to(Target::Cell(CellId { node, column }))
}

impl Evaluation {
    /// A value as the table has it.
    pub fn told(&self, node: NodeId, measure: Measure) -> Span {
        linked(node, measure, self.text(node, measure))
    }

    /// "a, b, c and 12 more".
    pub fn names(&self, nodes: &[NodeId]) -> Prose {
        self.listing(nodes, &|node| prose!("{}", self.name(node)))
    }

    pub fn listing(&self, nodes: &[NodeId], item: &dyn Fn(NodeId) -> Prose) -> Prose {
        let shown = if nodes.len() > 4 { 3 } else { 4 };
        Prose::list(
            nodes.iter().take(shown).map(|&node| item(node)),
            nodes.len(),
        )
    }

    /// "the cluster", or "the partition" where there are several.
    pub fn whole(&self) -> &'static str {
        if self.rules.labels.len() > 1 || !self.site.partition.is_empty() {
            "the partition"
        } else {
            "the cluster"
        }
    }

    /// A limit, without the resources that the calculator does not enforce.
    pub fn enforced(&self, amounts: &Amounts) -> String {
        match self.rules.calculator {
            Calculator::Default => megabytes(amounts.memory()),
            Calculator::Dominant => self.site.text(amounts),
        }
    }
}
