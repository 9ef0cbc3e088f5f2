//! Before and after.

use super::{paragraphs, table};
use crate::answer::Part;
use crate::config::Progress;
use crate::pace::Pace;
use crate::prose::{Prose, counted};
use crate::yunikorn::columns::Measure;
use crate::yunikorn::explained::Explained;
use crate::{NodeId, prose};

/// The most telling first.
const COMPARED: [Measure; 7] = [
    Measure::Turn,
    Measure::EffectiveMax,
    Measure::Guaranteed,
    Measure::MaxApplications,
    Measure::UserMax,
    Measure::UserApplications,
    Measure::Headroom,
];

pub async fn answer(new: &Explained, pace: &dyn Pace) -> Vec<Part> {
    let old = new.before.as_deref().unwrap_or(new);
    let mended =
        (!old.errors().is_empty() && old.errors().len() != new.errors().len()).then(|| {
            format!(
                "Before, it had {} to refuse it.",
                counted(old.errors().len(), "reason")
            )
        });
    let mut told = vec![new.summary().then(mended)];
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
    let has_limits = old.has_any_limits || new.has_any_limits;
    // Numbers are far quicker to compare than their texts.
    let may_differ = |node, measure| {
        let (was, is) = (&old[node], &new[node]);
        match measure {
            Measure::Turn => was.standing.or(is.standing).is_some(),
            Measure::UserMax | Measure::UserApplications => has_limits,
            _ if old.kinds != new.kinds => true,
            Measure::EffectiveMax => was.effective_max != is.effective_max,
            Measure::Guaranteed => {
                was.written_guaranteed != is.written_guaranteed || was.guaranteed != is.guaranteed
            }
            Measure::Headroom => was.headroom != is.headroom,
            _ => was.max_applications != is.max_applications,
        }
    };
    let mut changed = Vec::new();
    let progress = Progress::over(pace, 3 * new.shape.rows().len());
    for measure in COMPARED {
        for &node in new.shape.rows() {
            progress.parsed(8).await;
            if !(old.shape.contains(node) && may_differ(node, measure)) {
                continue;
            }
            progress.visit().await;
            let texts = [old, new].map(|tree| tree.text(node, measure));
            // In an idle cluster, headroom only repeats the effective max.
            let repeats = measure == Measure::Headroom
                && [old, new]
                    .iter()
                    .all(|tree| tree[node].headroom == tree[node].effective_max);
            changed.extend((texts[0] != texts[1] && !repeats).then_some((node, measure, texts)));
        }
    }
    if changed.is_empty() {
        told.push("No limit, guarantee or turn of the queues that were there has changed.".into());
        return paragraphs(told);
    }
    let row = |(node, measure, texts): (NodeId, Measure, [String; 2])| -> Vec<Prose> {
        let [before, after] = texts.map(|text| if text.is_empty() { "none".into() } else { text });
        let after = prose!("{}", new.link(node, measure, after));
        vec![
            prose!("{}", new.name(node)),
            measure.column().name.into(),
            before.into(),
            after,
        ]
    };
    let mut parts = paragraphs(told);
    parts.extend(table(
        &["Queue", "Value", "Before", "After"],
        changed.into_iter().map(row),
    ));
    parts
}
