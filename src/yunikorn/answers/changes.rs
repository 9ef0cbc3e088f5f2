//! Before and after.

use super::paragraphs;
use crate::answer::Part;
use crate::cell::Known;
use crate::config::Progress;
use crate::config::changes::{Changes, Quantity, Reading};
use crate::pace::Pace;
use crate::prose::counted;
use crate::yunikorn::allowance::tightest;
use crate::yunikorn::amounts::{Amounts, shown};
use crate::yunikorn::columns::Measure;
use crate::yunikorn::explained::Explained;
use crate::yunikorn::words::ordinal;
use crate::{NodeId, prose};

/// The most telling first, each as a sentence names it.
const COMPARED: [(Measure, &str); 7] = [
    (Measure::Guaranteed, "guarantee"),
    (Measure::EffectiveMax, "effective max"),
    (Measure::Turn, "line"),
    (Measure::MaxApplications, "applications allowed"),
    (Measure::UserMax, "user max"),
    (Measure::UserApplications, "applications allowed to a user"),
    (Measure::Headroom, "headroom"),
];
const NO_LIMIT: Reading = Reading::Unlimited("no limit");

pub async fn answer(new: &Explained, pace: &dyn Pace) -> Vec<Part> {
    let old = new.before.as_deref().unwrap_or(new);
    let mended =
        (!old.errors().is_empty() && old.errors().len() != new.errors().len()).then(|| {
            format!(
                "Before, it had {} to refuse it.",
                counted(old.errors().len(), "reason")
            )
        });
    let mut told = Vec::new();
    let only_in = |one: &Explained, other: &Explained| -> Vec<NodeId> {
        (one.shape
            .rows()
            .iter()
            .copied()
            .filter(|&node| !other.shape.contains(node)))
        .collect()
    };
    let (added, removed) = (only_in(new, old), only_in(old, new));
    if !added.is_empty() {
        told.push(prose!(
            "New: {}.",
            new.some_of(&added, |node| prose!("{}", new.name(node)))
        ));
    }
    if !removed.is_empty() {
        told.push(prose!(
            "Gone: {}.",
            old.some_of(&removed, |node| old.model.queues.name(node).into())
        ));
    }
    let mut kinds = [&old.kinds_in_use[..], &new.kinds_in_use].concat();
    kinds.sort_unstable();
    kinds.dedup();
    let mut changes = Changes::default();
    let progress = Progress::over(pace, 3 * new.shape.rows().len());
    for &node in new.shape.rows() {
        progress.visits(3).await;
        if old.shape.contains(node) {
            compare([old, new], node, &kinds, &mut changes);
            changes.close(node);
        }
    }
    if changes.is_empty() {
        told.push("No limit, guarantee or turn of the queues that were there has changed.".into());
    }
    let (queues, verdict) = (&new.model.queues, new.summary().then(mended));
    let mut parts = changes.opening(queues, verdict, !new.errors().is_empty());
    parts.extend(paragraphs(told));
    parts.extend(changes.table(queues));
    parts
}

fn compare<'a>(
    sides: [&'a Explained; 2],
    node: NodeId,
    kinds: &'a [String],
    changes: &mut Changes<'a>,
) {
    let has_limits = sides.iter().any(|side| side.has_any_limits);
    let user_limits = has_limits.then(|| sides.map(|side| tightest(&side.caps(node))));
    let count = |most: Option<u64>| {
        most.map_or(NO_LIMIT, |most| {
            Reading::Amount(most.try_into().unwrap_or(i64::MAX))
        })
    };
    let values = sides.map(|side| &side[node]);
    for (rank, (measure, noun)) in COMPARED.into_iter().enumerate() {
        let quantity = Quantity {
            rank,
            heading: measure.column().name,
            noun,
            partition: "",
            column: Some(measure.column()),
            spell: match measure {
                Measure::Turn => |_, turn| ordinal(turn as u32),
                _ => shown,
            },
        };
        let mut by_type = |amounts: [&Amounts; 2], unset| {
            if amounts[0] == amounts[1] {
                return false;
            }
            let mut has_changed = false;
            for kind in kinds {
                let readings = amounts.map(|it| it.get(kind).map_or(unset, Reading::Amount));
                has_changed |= changes.compare(quantity, kind, readings);
            }
            has_changed
        };
        let has_changed = match (measure, &user_limits) {
            (Measure::Guaranteed, _) => {
                by_type(values.map(|it| &it.guaranteed), Reading::Nothing("not set"))
            }
            (Measure::EffectiveMax, _) => by_type(values.map(|it| &it.effective_max), NO_LIMIT),
            // In an idle cluster, headroom only repeats the effective max.
            (Measure::Headroom, _) if values.iter().any(|it| it.headroom != it.effective_max) => {
                by_type(values.map(|it| &it.headroom), NO_LIMIT)
            }
            (Measure::UserMax, Some([old, new])) => by_type([&old.0, &new.0], NO_LIMIT),
            (Measure::UserApplications, Some([old, new])) => {
                changes.compare(quantity, "", [old.1, new.1].map(count))
            }
            (Measure::MaxApplications, _) => {
                let limits = values.map(|it| Some(it.max_applications).filter(|&most| most > 0));
                changes.compare(quantity, "", limits.map(count))
            }
            (Measure::Turn, _) => {
                let place = |turn: u32| Reading::Place(turn.into());
                let turns = sides.map(|side| side.turn(node).map_or(Reading::Word("none"), place));
                changes.compare(quantity, "", turns)
            }
            _ => false,
        };
        if has_changed
            && sides
                .iter()
                .any(|side| side.known(node, measure) == Known::Inferred)
        {
            changes.doubt(match measure {
                Measure::Turn => "The order of turns is not certain.",
                _ => "The cluster’s size is not known, and may be the tighter limit.",
            });
        }
    }
}
