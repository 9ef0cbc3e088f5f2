//! Before and after: what edits changed, and what a conversion would.

use super::differences::{self, Extent};
use crate::answer::Part;
use crate::config::Progress;
use crate::finding::Severity;
use crate::prose::{Prose, Span, counted};
use crate::yarn_capacity::columns::Measure;
use crate::yarn_capacity::edits::convert::MODES;
use crate::yarn_capacity::edits::{self, CONVERT};
use crate::yarn_capacity::evaluation::Evaluation;
use crate::yarn_capacity::explained::Explained;
use crate::yarn_capacity::export;
use crate::yarn_capacity::keys::PREFIX;
use crate::yarn_capacity::load::faults::fix;
use crate::yarn_capacity::load::{Mode, refresh};
use crate::{Edit, prose};

/// The most changed settings that are listed.
const MOST: usize = 12;

pub async fn of_edits(explained: &Explained, progress: &Progress<'_>) -> Vec<Part> {
    let (old, new) = (&explained.origin.first, &explained.now);
    let found = differences::between(old, new, Extent::Edits, progress).await;
    let mut parts = found.opening(&new.model.queues, explained.summary(), !new.loads);
    let only_in = |a: &Evaluation, b: &Evaluation| {
        a.tree
            .rows()
            .iter()
            .copied()
            .filter(|&node| !b.tree.contains(node))
            .collect::<Vec<_>>()
    };
    let (added, removed) = (only_in(new, old), only_in(old, new));
    if !added.is_empty() {
        let list = new.listing(&added, &|node| {
            prose!("{} with {}", new.name(node), new.told(node, Measure::Min))
        });
        parts.push(Part::Paragraph(prose!("New: {}.", list)));
    }
    if !removed.is_empty() {
        parts.push(Part::Paragraph(prose!(
            "Gone: {}.",
            old.listing(&removed, &|node| old.model.queues.name(node).into())
        )));
    }
    parts.extend(found.table(&new.model.queues));
    if found.is_empty() && added.is_empty() && removed.is_empty() {
        parts.push(Part::Paragraph("No queue’s numbers change.".into()));
    }
    let changes = export::changes(&old.model.conf, &new.model.conf, progress).await;
    let row = |&(name, was, is): &export::Change| {
        let shown = |value: Option<&str>| {
            value.map_or("unset".into(), |value| prose!("{}", Span::code(value)))
        };
        vec![
            prose!("{}", Span::code(name.strip_prefix(PREFIX).unwrap_or(name))),
            shown(was),
            shown(is),
        ]
    };
    if (1..=MOST).contains(&changes.len()) {
        parts.push(Part::Table(
            [["Setting", "Before", "After"].map(Prose::from).into()]
                .into_iter()
                .chain(changes.iter().map(row))
                .collect(),
        ));
    } else if !changes.is_empty() {
        parts.push(Part::Paragraph(prose!(
            "{} change. The exported file has them all.",
            counted(changes.len(), "setting")
        )));
    }
    parts
}

pub async fn conversions(explained: &Explained, progress: &Progress<'_>) -> Vec<Part> {
    let now = &explained.now;
    let mut parts = Vec::new();
    for (key, mode) in MODES {
        let opening = prose!("In {}:", mode.plural());
        let edit = [Edit::set(now.tree.root(), CONVERT, key)];
        let then = match edits::after(&explained.origin.first, now, &edit, progress).await {
            Ok(then) => then,
            Err(refusal) if !now.loads => return vec![Part::Paragraph(refusal.message.clone())],
            Err(refusal) => {
                parts.push(Part::Paragraph(
                    opening.then(refusal.message.to_string().replacen("That", "that", 1)),
                ));
                continue;
            }
        };
        let refusals = if then.loads {
            refresh::refusals(now, &then, progress).await
        } else {
            then.faults.clone()
        };
        if let Some(error) = refusals
            .iter()
            .find(|fault| fault.severity == Severity::Error)
        {
            parts.push(Part::Paragraph(
                opening
                    .then("Hadoop would refuse the result.")
                    .then(&error.message),
            ));
            continue;
        }
        let changes = export::changes(&now.model.conf, &then.model.conf, progress).await;
        if changes.is_empty() {
            parts.push(Part::Paragraph(opening.then("it is written so already.")));
            continue;
        }
        let found = differences::between(now, &then, Extent::Conversion, progress).await;
        let growth =
            (mode == Mode::Absolute).then_some("Amounts do not grow when nodes are added.");
        if found.is_empty() {
            parts.push(Part::Paragraph(
                opening
                    .then("every guarantee and ceiling stays exactly as it is.")
                    .then(growth),
            ));
        } else {
            parts.push(Part::Paragraph(
                opening.then("these cannot be kept exactly.").then(growth),
            ));
            parts.extend(found.table(&then.model.queues));
        }
        parts.push(Part::Actions(vec![fix(
            &format!("Convert to {}", mode.plural()),
            None,
            CONVERT,
            key,
        )]));
    }
    parts
}
