//! Before and after the edits.

use crate::answer::Part;
use crate::cell::Known;
use crate::config::Progress;
use crate::config::changes::{Changes, IN_A_SAMPLE, Quantity, Reading};
use crate::config::cluster::yarn_amount;
use crate::finding::Severity;
use crate::yarn_fair::columns::Measure;
use crate::yarn_fair::creation::State;
use crate::yarn_fair::explained::Explained;
use crate::yarn_fair::options::Share;
use crate::yarn_fair::words::agreeing;
use crate::{NodeId, prose};

impl Explained {
    pub(super) async fn changes(&self, progress: &Progress<'_>) -> Vec<Part> {
        let before = self.before.as_deref().unwrap_or(self);
        let mut changes = Changes::default();
        if self.cluster_known() == Known::Inferred {
            changes.doubt(IN_A_SAMPLE);
        }
        for &node in &self.nodes {
            progress.visits(2).await;
            self.compare(before, node, &mut changes);
            changes.close(node);
        }

        let verdict = match before.summary() == self.summary() {
            true => self.summary(),
            false => prose!("Before: {} After: {}", before.summary(), self.summary()),
        };
        let is_refused = (self.review().findings.iter()).any(|it| it.severity == Severity::Error);
        let mut parts = changes.opening(&self.model.queues, verdict, is_refused);
        let gone: Vec<NodeId> = before
            .nodes
            .iter()
            .copied()
            .filter(|&it| !self.tree.contains(it))
            .collect();
        if !gone.is_empty() {
            let names = before.names(&gone).to_string();
            parts.push(Part::Paragraph(prose!(
                "{} {} gone.",
                names,
                agreeing(gone.len(), "is", "are")
            )));
        }
        if changes.is_empty() {
            parts.push(Part::Paragraph(
                "No share and no AM limit has changed.".into(),
            ));
        }
        parts.extend(changes.table(&self.model.queues));
        parts
    }

    fn compare<'a>(&'a self, before: &Self, node: NodeId, changes: &mut Changes<'a>) {
        let quantity = |rank, measure: Measure, noun| Quantity {
            rank,
            heading: measure.column().name,
            noun,
            partition: "",
            column: Some(measure.column()),
            spell: yarn_amount,
        };
        let instantaneous = quantity(
            0,
            Measure::Share(Share::Instantaneous),
            "instantaneous share",
        );
        let steady = quantity(1, Measure::Share(Share::Steady), "steady share");
        let both = Quantity {
            heading: "Both shares",
            ..instantaneous
        };
        let sides = [before, self];
        let states = sides.map(|side| match side.tree.contains(node) {
            true => side.state(node),
            false => State::Absent,
        });
        let limits = [0, 1].map(|at| (states[at] == State::Leaf).then(|| sides[at].am_limit(node)));
        for resource in &self.resources {
            // A sample cluster has the resources that the file names, so an edit can add one.
            let places = sides.map(|side| side.resources.iter().position(|it| it == resource));
            let shares = |share| {
                [0, 1].map(|at| match places[at] {
                    _ if states[at] == State::Absent => Reading::Amount(0),
                    Some(place) => Reading::Amount(sides[at].share(share, node, place)),
                    None => Reading::Amount(0),
                })
            };
            let (now, at_rest) = (shares(Share::Instantaneous), shares(Share::Steady));
            if now != at_rest {
                changes.compare(steady, resource, at_rest);
            }
            let shown = if now == at_rest { both } else { instantaneous };
            if changes.compare(shown, resource, now) && self.assumes_activity() {
                changes.doubt("Queues count as busy unless marked idle.");
            }
            let limits = [0, 1].map(|at| match (&limits[at], places[at]) {
                (Some(None), _) => Reading::Unlimited("unlimited"),
                (Some(Some(limit)), Some(place)) => Reading::Amount(limit[place]),
                _ => Reading::Word("none"),
            });
            let is_unshared = |at: usize| {
                now[at] == Reading::Amount(0) && matches!(limits[at], Reading::Amount(_))
            };
            if changes.compare(quantity(2, Measure::AmLimit, "AM limit"), resource, limits)
                && (0..2).any(is_unshared)
            {
                changes.doubt("An AM limit with no share behind it assumes an empty cluster.");
            }
        }
        let exists = states.map(|it| Reading::Word(if it == State::Absent { "no" } else { "yes" }));
        let existence = Quantity {
            heading: "Exists",
            ..quantity(3, Measure::Existence, "")
        };
        changes.compare(existence, "", exists);
    }
}
