//! Holds our values against those that the ResourceManager's reply printed.

use std::collections::HashMap;

use super::columns::Measure;
use super::divide::Figures;
use super::explained::Explained;
use super::read::reply::Printed;
use crate::cell::Value;
use crate::config::{Progress, cluster};
use crate::explanation::Agreement;
use crate::prose::{Prose, Span, counted};
use crate::{Finding, NodeId, prose};

impl Explained {
    fn replied(&self, node: NodeId) -> Option<&Printed> {
        let reply = self.origin.input.reply.as_ref()?;
        let first = &self.origin.first;
        let places = self.replied.get_or_init(|| {
            let each = reply.queues.iter().enumerate();
            each.filter_map(|(at, queue)| Some((*first.index.by_path.get(&queue.path)?, at)))
                .collect::<HashMap<_, _>>()
        });
        Some(&reply.queues[*places.get(&node)?])
    }

    pub(super) fn printed(&self, node: NodeId, label: &str, measure: Measure) -> Option<Value> {
        let queue = self.replied(node)?;
        let partition = queue
            .partitions
            .iter()
            .find(|each| each.0 == label)
            .map(|each| &each.1);
        let figures = partition.or(label.is_empty().then_some(&queue.own));
        let percent = |key| Some(Value::Real(figures?.number(key)? / 100.0));
        let count = |key| Some(cluster::whole(queue.own.number(key)? as i64));
        let amounts = |key| {
            let each = figures?.amounts(key)?.iter();
            Some(Value::Vector(
                each.map(|(name, amount)| (name.clone(), cluster::whole(*amount)))
                    .collect(),
            ))
        };
        match measure {
            Measure::Capacity => percent("capacity"),
            Measure::Maximum => percent("maxCapacity"),
            Measure::Absolute => percent("absoluteCapacity"),
            Measure::AbsoluteMax => percent("absoluteMaxCapacity"),
            Measure::Min => amounts("effectiveMinResource"),
            Measure::Max => amounts("effectiveMaxResource"),
            Measure::Applications => count("maxApplications"),
            Measure::UserApplications => count("maxApplicationsPerUser"),
            Measure::Masters => amounts("amLimit"),
            Measure::State | Measure::UserMasters | Measure::User => None,
        }
    }

    /// Whether the unedited value is the printed one. `None` where they cannot be compared.
    pub(super) fn agrees(&self, node: NodeId, label: &str, measure: Measure) -> Option<bool> {
        let printed = self.printed(node, label, measure)?;
        let first = &self.origin.first;
        let place = first.rules.labels.iter().position(|known| known == label);
        let none = Figures::default();
        let figures = place
            .and_then(|at| first[node].share(at))
            .map_or(&none, |share| &share.figures);
        // The reply clamps what it prints, and shows a maximum of 0 as 100.
        let near = |ours: f32| {
            printed.number().map(|theirs| {
                (f64::from(ours) - theirs).abs() < 1e-5 || (ours.is_nan() && theirs.is_nan())
            })
        };
        match measure {
            Measure::Capacity => near(figures.capacity),
            Measure::Maximum => near(
                Some(figures.max_capacity)
                    .filter(|most| (1e-8..=1.0).contains(most))
                    .unwrap_or(1.0),
            ),
            Measure::Absolute => near(figures.absolute.clamp(0.0, 1.0)),
            Measure::AbsoluteMax => near(figures.absolute_max.clamp(0.0, 1.0)),
            Measure::Min => Some(first.site.value(&figures.min) == printed),
            Measure::Max => Some(first.site.value(&figures.max) == printed),
            Measure::Masters if label != first.site.partition => None,
            // On the default partition it moves with what other queues are using.
            Measure::Masters if label.is_empty() => {
                (first.value(node, measure) == printed).then_some(true)
            }
            _ => Some(first.value(node, measure) == printed),
        }
    }

    /// Every comparison that can be made.
    async fn comparisons(&self, progress: &Progress<'_>) -> Vec<(NodeId, &str, Measure, bool)> {
        let mut all = Vec::new();
        for &node in self.origin.first.tree.rows() {
            let Some(queue) = self.replied(node) else {
                continue;
            };
            progress.parsed(128).await;
            let labels = queue
                .partitions
                .iter()
                .map(|each| &*each.0)
                .filter(|label| !label.is_empty());
            for label in [""].into_iter().chain(labels) {
                let counts_once = |measure: &Measure| {
                    label.is_empty()
                        || ![Measure::Applications, Measure::UserApplications].contains(measure)
                };
                let measures = Measure::ALL.into_iter().filter(counts_once);
                all.extend(measures.filter_map(|measure| {
                    Some((node, label, measure, self.agrees(node, label, measure)?))
                }));
            }
        }
        all
    }

    pub(super) async fn compare(&self, progress: &Progress<'_>) -> Option<Agreement> {
        let all = self.comparisons(progress).await;
        let is_restated = |measure| {
            self.origin.input.places.is_empty()
                && [Measure::Capacity, Measure::Maximum, Measure::Applications].contains(&measure)
        };
        let different = all.iter().filter(|each| !each.3).count();
        let settled = all
            .iter()
            .filter(|each| each.3 && is_restated(each.2))
            .count();
        let independent = all.len() - different - settled;
        let summary = match different {
            0 => prose!(
                "All {} that can be checked against the ResourceManager’s reply match it.",
                counted(independent, "value")
            ),
            _ => prose!(
                "Of {} in the ResourceManager’s reply, {} did not come out the same here.",
                counted(all.len(), "value"),
                different
            ),
        };
        (!all.is_empty()).then_some(Agreement {
            independent,
            settled,
            different,
            summary,
        })
    }

    /// Says where the reply and the file part ways.
    pub(super) async fn disagreements(&self, progress: &Progress<'_>) -> Vec<Finding> {
        let (Some(reply), first) = (&self.origin.input.reply, &self.origin.first) else {
            return Vec::new();
        };
        let hint = "The running scheduler may have another version of the file, settings from yarn-site.xml, or another release.";
        let mut found = Vec::new();
        let strangers: Vec<&Printed> = reply
            .queues
            .iter()
            .filter(|queue| !first.index.by_path.contains_key(&queue.path))
            .collect();
        if !strangers.is_empty() {
            let paths = Prose::list(
                strangers
                    .iter()
                    .take(4)
                    .map(|queue| Span::code(&queue.path)),
                strangers.len(),
            );
            found.push(
                Finding::warning(
                    "reply-queues",
                    prose!(
                        "The reply has queues that the file does not list: {}.",
                        paths
                    ),
                )
                .with_hint(hint),
            );
        }
        let mut wrong = self.comparisons(progress).await;
        wrong.retain(|each| !each.3 && self.now.tree.contains(each.0));
        wrong.dedup_by_key(|each| each.0);
        for (node, label, measure, _) in wrong {
            progress.visit().await;
            let message = prose!(
                "The reply shows another {} for {}{} than this file gives.",
                Span::new(measure.column().name, measure.column().tone),
                first.name(node),
                super::words::on_label(label)
            );
            found.push(
                Finding::warning("reply-differs", message)
                    .with_hint(hint)
                    .about(node)
                    .on_line(first.line(node)),
            );
        }
        found
    }
}
