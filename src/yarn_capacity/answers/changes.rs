//! Before and after: what edits changed, and what a conversion would.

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
use crate::yarn_capacity::resources::Amounts;
use crate::yarn_capacity::words::on_label;
use crate::{Edit, NodeId, prose};

/// The most rows of a table.
const MOST: usize = 12;

/// One value that is not what it was.
struct Difference {
    node: NodeId,
    what: Prose,
    texts: [String; 2],
    /// How much it matters, to list the largest first.
    size: u64,
}

/// The largest differences, and how many there are in all.
#[derive(Default)]
struct Differences {
    largest: Vec<Difference>,
    count: usize,
}

impl Differences {
    fn push(&mut self, difference: Difference) {
        let place = self
            .largest
            .partition_point(|it| it.size >= difference.size);
        self.largest.insert(place, difference);
        self.largest.truncate(MOST);
        self.count += 1;
    }
}

/// The guarantees and ceilings that differ, on any partition. `with_limits`, they are followed by
/// the limits on the one on show.
async fn differences(
    old: &Evaluation,
    new: &Evaluation,
    with_limits: bool,
    progress: &Progress<'_>,
) -> Differences {
    let mut found = Differences::default();
    let none = Amounts::default();
    for &node in new
        .tree
        .rows()
        .iter()
        .filter(|&&node| old.tree.contains(node))
    {
        progress.visits(2).await;
        let labels = |side: &'_ Evaluation| {
            side[node]
                .shares
                .iter()
                .map(|share| side.rules.labels[share.label].clone())
                .collect::<Vec<_>>()
        };
        let mut labels = [labels(old), labels(new)].concat();
        labels.sort_unstable();
        labels.dedup();
        for label in &labels {
            let figures = [old, new].map(|side| {
                Some(
                    &side[node]
                        .share(side.rules.labels.iter().position(|known| known == label)?)?
                        .figures,
                )
            });
            let guarantees = figures.map(|figures| figures.map_or(&none, |figures| &figures.min));
            let ceilings = figures.map(|figures| figures.map_or(&none, |figures| &figures.max));
            for (what, [was, is]) in [("Guarantee", guarantees), ("Ceiling", ceilings)]
                .into_iter()
                .filter(|(_, [was, is])| was != is)
            {
                let texts = [was, is].map(|amounts| new.site.text(amounts));
                found.push(Difference {
                    node,
                    what: prose!("{}{}", what, on_label(label)),
                    texts,
                    size: was.memory().abs_diff(is.memory()).saturating_add(1),
                });
            }
        }
        // Numbers are far quicker to compare than their texts.
        if !with_limits
            || old.limits(node) == new.limits(node)
                && old[node].is_stopped == new[node].is_stopped
                && old.rules.calculator == new.rules.calculator
        {
            continue;
        }
        for measure in Measure::ALL
            .into_iter()
            .filter(|&measure| measure >= Measure::State)
        {
            let texts = [old, new].map(|side| side.text(node, measure));
            if texts[0] != texts[1] && texts.iter().all(|text| !text.is_empty()) {
                found.push(Difference {
                    node,
                    what: measure.column().name.into(),
                    texts,
                    size: 0,
                });
            }
        }
    }

    found
}

fn table(new: &Evaluation, found: &Differences) -> Vec<Part> {
    let row = |each: &Difference| {
        vec![
            prose!("{}", new.name(each.node)),
            each.what.clone(),
            each.texts[0].as_str().into(),
            each.texts[1].as_str().into(),
        ]
    };
    let headings = ["Queue", "Value", "Before", "After"]
        .map(Prose::from)
        .into();
    let mut parts = vec![Part::Table(
        [headings]
            .into_iter()
            .chain(found.largest.iter().map(row))
            .collect(),
    )];
    parts.extend((found.count > MOST).then(|| {
        Part::Paragraph(prose!(
            "That leaves out {}.",
            counted(found.count - MOST, "lesser change")
        ))
    }));
    parts
}

pub async fn of_edits(explained: &Explained, progress: &Progress<'_>) -> Vec<Part> {
    let (old, new) = (&explained.origin.first, &explained.now);
    let mut parts = vec![Part::Paragraph(explained.summary())];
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
    let found = differences(old, new, true, progress).await;
    if found.count > 0 {
        parts.extend(table(new, &found));
    } else if added.is_empty() && removed.is_empty() {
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
        let found = differences(now, &then, false, progress).await;
        let growth =
            (mode == Mode::Absolute).then_some("Amounts do not grow when nodes are added.");
        if found.count == 0 {
            parts.push(Part::Paragraph(
                opening
                    .then("every guarantee and ceiling stays exactly as it is.")
                    .then(growth),
            ));
        } else {
            parts.push(Part::Paragraph(
                opening.then("these cannot be kept exactly.").then(growth),
            ));
            parts.extend(table(&then, &found));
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
