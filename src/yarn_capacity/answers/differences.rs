//! The values that differ between two evaluations.

use crate::NodeId;
use crate::config::Progress;
use crate::config::changes::{Changes, IN_A_SAMPLE, Quantity, Reading};
use crate::config::cluster::yarn_amount;
use crate::yarn_capacity::columns::Measure;
use crate::yarn_capacity::evaluation::Evaluation;
use crate::yarn_capacity::resources::Calculator;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Guarantees and ceilings on any partition, and the limits on the one on show.
    Edits,
    /// No limits, and no links, since the new values are not on show.
    Conversion,
}

/// Each as a sentence names it.
const LIMITS: [(Measure, &str); 5] = [
    (Measure::User, "user limit"),
    (Measure::Masters, "AM limit"),
    (Measure::UserMasters, "AM limit for a user"),
    (Measure::Applications, "applications allowed"),
    (Measure::UserApplications, "applications allowed to a user"),
];

pub async fn between<'a>(
    old: &'a Evaluation,
    new: &'a Evaluation,
    extent: Extent,
    progress: &Progress<'_>,
) -> Changes<'a> {
    let mut changes = Changes::default();
    for &node in new
        .tree
        .rows()
        .iter()
        .filter(|&&node| old.tree.contains(node))
    {
        progress.visits(2).await;
        compare_shares([old, new], node, extent, &mut changes);
        if extent == Extent::Edits {
            compare_limits([old, new], node, &mut changes);
        }
        changes.close(node);
    }
    changes
}

fn compare_shares<'a>(
    sides: [&'a Evaluation; 2],
    node: NodeId,
    extent: Extent,
    changes: &mut Changes<'a>,
) {
    let site = &sides[1].site;
    let labels_of = |side: &'a Evaluation| {
        (side[node].shares.iter()).map(|share| side.rules.labels[share.label].as_str())
    };
    let mut labels: Vec<&str> = sides.into_iter().flat_map(labels_of).collect();
    labels.sort_unstable();
    labels.dedup();
    for partition in labels {
        let figures = sides.map(|side| {
            let place = side
                .rules
                .labels
                .iter()
                .position(|known| known == partition)?;
            Some(&side[node].share(place)?.figures)
        });
        let is_on_show = extent == Extent::Edits && partition == site.partition;
        let compared = [
            (
                Measure::Min,
                "Guarantee",
                "guarantee",
                figures.map(|it| Some(&it?.min)),
            ),
            (
                Measure::Max,
                "Ceiling",
                "ceiling",
                figures.map(|it| Some(&it?.max)),
            ),
        ];
        for (rank, (measure, heading, noun, amounts)) in compared.into_iter().enumerate() {
            let quantity = Quantity {
                rank,
                heading,
                noun,
                partition,
                column: is_on_show.then(|| measure.column()),
                spell: yarn_amount,
            };
            for (at, resource) in site.resources.iter().enumerate() {
                let readings = amounts.map(|it| Reading::Amount(it.map_or(0, |it| it.of(at))));
                if changes.compare(quantity, resource, readings)
                    && site.known_size(partition).is_none()
                {
                    changes.doubt(IN_A_SAMPLE);
                }
            }
        }
    }
}

fn compare_limits<'a>(sides: [&'a Evaluation; 2], node: NodeId, changes: &mut Changes<'a>) {
    let new = sides[1];
    // They rank after the guarantee and the ceiling.
    let quantity = |place: usize, measure: Measure, noun| Quantity {
        rank: 2 + place,
        heading: measure.column().name,
        noun,
        partition: "",
        column: Some(measure.column()),
        spell: yarn_amount,
    };
    let states = sides.map(|side| {
        Reading::Word(if side[node].is_stopped {
            "STOPPED"
        } else {
            "RUNNING"
        })
    });
    changes.compare(quantity(0, Measure::State, ""), "", states);
    for (place, (measure, noun)) in (1..).zip(LIMITS) {
        let quantity = quantity(place, measure, noun);
        let mut has_changed = false;
        if let [Some(was), Some(is)] = sides.map(|side| side.count(node, measure)) {
            has_changed =
                changes.compare(quantity, "", [was, is].map(|it| Reading::Amount(it.into())));
        }
        if let [Some(was), Some(is)] = sides.map(|side| side.amounts(node, measure)) {
            for (at, resource) in new.site.resources.iter().enumerate() {
                let readings = [(sides[0], was), (new, is)].map(|(side, amounts)| {
                    match at == 0 || side.rules.calculator == Calculator::Dominant {
                        true => Reading::Amount(amounts.of(at)),
                        false => Reading::Unlimited("no limit"),
                    }
                });
                has_changed |= changes.compare(quantity, resource, readings);
            }
        }
        if has_changed && new.rests_on_sample(node, measure) {
            changes.doubt(IN_A_SAMPLE);
        } else if has_changed && measure >= Measure::Masters && !new.site.is_step_known {
            changes.doubt("Limits assume Hadoop’s default for the smallest container.");
        }
    }
}
