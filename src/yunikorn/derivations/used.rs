//! How full a queue is, and why YuniKorn's own figure can differ.

use super::Working;
use crate::prose::{Prose, Span};
use crate::yunikorn::amounts::{called, figure, spoken};
use crate::yunikorn::cells::plain_percent;
use crate::yunikorn::columns::Measure;
use crate::yunikorn::explained::Explained;
use crate::{NodeId, prose};

impl Explained {
    pub(super) fn used(&self, node: NodeId) -> Working {
        let (own, mut notes) = (&self[node], Vec::new());
        if own.max.is_empty() {
            let reason = match self.shape.parent(node) {
                None => "The size of the cluster is not known",
                Some(_) if own.ignores_max() => {
                    "Its max is written as nothing but zeros, which YuniKorn ignores"
                }
                Some(_) => "It has no max of its own",
            };
            return (
                Vec::new(),
                vec![prose!(
                    "{}, so there is nothing to divide by. A max further up does not count here.",
                    reason
                )],
            );
        }
        let (reported, mut formula) = (
            own.used_capacity(),
            vec![Prose::from("allocated ÷ its own max × 100")],
        );
        for (kind, max) in own.max.iter() {
            let (used, name) = (own.allocated.get(kind).unwrap_or(0), called(kind));
            let sum = prose!(
                "{}: {} ÷ {}",
                name,
                self.link(node, Measure::Allocated, figure(kind, used)),
                self.link(node, Measure::Max, figure(kind, max))
            );
            let plain = if max > 0 {
                plain_percent(used, max)
            } else {
                "nothing is allowed".into()
            };
            let theirs = reported
                .get(kind)
                .map_or("no entry".into(), |percent| percent.to_string());
            formula.push(prose!(
                "{}{} {}; YuniKorn reports {}",
                sum,
                if max > 0 { " × 100 =" } else { ", so" },
                plain,
                Span::code(theirs)
            ));
            let why = why_reported(kind, used, max, reported.get(kind));
            notes.extend(why.filter(|why| !notes.contains(why)));
        }
        (formula, notes)
    }

    /// Both figures and the reason, for each type that YuniKorn reports otherwise than it reads.
    pub fn misreported(&self, node: NodeId) -> Vec<Prose> {
        let (own, reported) = (&self[node], self.on_show(&self[node].used_capacity()));
        let each = reported.iter().filter_map(|(kind, percent)| {
            let (used, max) = (own.allocated.get(kind)?, own.max.get(kind)?);
            let why = why_reported(kind, used, max, Some(percent))?;
            let plain = match max {
                ..=0 => "over".into(),
                _ => format!("{} of", plain_percent(used, max)),
            };
            let both = prose!(
                "{} is {} its max of {}, but YuniKorn reports {}.",
                self.name(node),
                self.link(node, Measure::Used, format!("using {plain}")),
                spoken(kind, max),
                Span::code(percent.to_string())
            );
            Some(both.then(why))
        });
        each.collect()
    }
}

/// Why the `reported` percentage is not the plain reading, unless it is.
fn why_reported(kind: &str, used: i64, max: i64, reported: Option<i64>) -> Option<Prose> {
    let name = called(kind);
    let exact = i128::from(used) * 100 / i128::from(max.max(1));
    let why: String = match reported.map(i128::from) {
        None => "YuniKorn leaves out a resource that the queue is not using, so its own figure looks the same as with no max.".into(),
        Some(_) if max <= 0 && used > 0 => "Any use against a max of 0 is reported as 100. It happens when a max is lowered under running pods.".into(),
        Some(percent) if percent + 1 == exact => format!(
            "For {name}, YuniKorn divides first, in binary fractions, and gets a hair under {exact}. It then cuts off the decimals, which leaves {percent}."
        ),
        Some(percent) if percent < exact => format!("YuniKorn reports no more than {percent}."),
        Some(_) if plain_percent(used, max).contains('.') => "YuniKorn cuts off the decimals.".into(),
        Some(_) => return None,
    };
    Some(why.into())
}
