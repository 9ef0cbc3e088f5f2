//! Everything that there is to say about a config.

mod access;
mod dropped;
mod labels;
mod names;
mod releases;
mod traps;
mod unused;

pub use access::names_nobody;
pub use names::{meant_key, meant_prefix};

use super::evaluation::Evaluation;
use super::explained::Explained;
use super::index::Stated;
use super::keys;
use super::load::refresh;
use super::site::PARTITION;
use crate::answer::{Action, Effect};
use crate::config::{Findings, Progress};
use crate::prose::Span;
use crate::{Finding, NodeId, prose};

pub async fn all(explained: &Explained, progress: &Progress<'_>) -> Vec<Finding> {
    let (first, now) = (&explained.origin.first, &explained.now);
    let mut found = Findings::default();
    for fault in &now.faults {
        progress.visit().await;
        found.push(fault.clone());
    }
    // A refresh checks more than a start-up, so it can refuse even the file that is running.
    if first.loads {
        found.extend(refresh::refusals(first, now, progress).await);
    }
    let switches = [
        (
            first.rules.calculator != now.rules.calculator,
            keys::CALCULATOR,
        ),
        (first.rules.is_legacy != now.rules.is_legacy, keys::LEGACY),
    ];
    for (_, key) in switches
        .into_iter()
        .filter(|switch| switch.0 && first.loads)
    {
        let message = prose!(
            "A change of {} takes full effect only when the ResourceManager restarts. A refresh is not enough.",
            Span::code(key)
        );
        found.push(Finding::warning("needs-restart", message));
    }
    found.extend(explained.origin.input.remarks.iter().cloned());
    for finding in explained.disagreements(progress).await {
        progress.visit().await;
        found.push(finding);
    }
    let mut remarks = Remarks { now, found };
    remarks.unused(progress).await;
    remarks.traps(progress).await;
    remarks.releases(progress).await;
    remarks.extent(explained);
    remarks
        .found
        .finish(&now.model.queues, |finding| finding.line.unwrap_or(0))
}

struct Remarks<'a> {
    now: &'a Evaluation,
    found: Findings,
}

impl Remarks<'_> {
    /// Adds a finding about a queue, on the line of `stated` or else the queue's own.
    fn about(&mut self, node: NodeId, stated: Option<&Stated>, finding: Finding) {
        let line = stated.map_or_else(|| self.now.line(node), |stated| stated.line);
        self.found.push(finding.about(node).on_line(line));
    }

    /// What the text leaves out.
    fn extent(&mut self, explained: &Explained) {
        let (now, site) = (self.now, &self.now.site);
        if explained.origin.input.places.is_empty() {
            let message = "This is the ResourceManager’s reply alone, so the settings are worked back from its results.";
            let hint = "Paste capacity-scheduler.xml together with it to check the file itself.";
            self.found
                .push(Finding::note("reply-only", message).with_hint(hint));
        }
        if site.known_size(&site.partition).is_none() {
            let message = prose!(
                "The file does not say how large {} is, so amounts rest on a sample of {}.",
                now.whole(),
                site.text(&site.sample)
            );
            let hint = prose!(
                "Give its size, as in {}, or paste the reply of {} after the file.",
                Span::code("memory=2TB,vcores=512"),
                Span::code("/ws/v1/cluster/scheduler")
            );
            self.found
                .push(Finding::note("sample-cluster", message).with_hint(hint));
        } else if now.size().is_zero() {
            let others = site.sizes.iter().filter(|size| !size.1.is_zero()).take(4);
            let show = others.map(|size| {
                Action::new(
                    format!("Show {}", size.0),
                    Effect::Setting {
                        key: PARTITION,
                        value: size.0.clone(),
                    },
                )
            });
            let finding = Finding::note(
                "empty-partition",
                "This partition has no nodes, so every amount in it is 0.",
            );
            self.found.push(show.fold(finding, Finding::with_action));
        }
    }
}
