//! Works settings back from a reply that comes without its file.

use super::reply::{Figures, Reply};
use crate::config::Progress;
use crate::yarn_capacity::conf::{Conf, Entry};
use crate::yarn_capacity::keys::{self, PREFIX};

impl Reply {
    /// Puts into `conf` the settings that the reply shows, for when there is no file.
    pub async fn restate(&self, conf: &mut Conf, progress: &Progress<'_>) {
        let mut lists = vec![Vec::new(); self.queues.len()];
        for queue in &self.queues[1..] {
            lists[queue.parent.unwrap_or(0)].push(&*queue.name);
        }
        for (queue, list) in self.queues.iter().zip(lists) {
            progress.parsed(256).await;
            let mut set = |suffix: &str, value: Option<&str>| {
                let entry = Entry::new(
                    &format!("{PREFIX}{}.{suffix}", queue.path),
                    value.unwrap_or_default(),
                );
                if entry.value.is_some() {
                    conf.push(Entry {
                        line: Some(queue.line),
                        ..entry
                    });
                }
            };
            set(keys::QUEUES, Some(&list.join(",")));
            if queue.parent.is_none() {
                continue;
            }
            let labels = queue.labels.join(",");
            set(
                keys::LABELS,
                Some(if labels.is_empty() { " " } else { &labels }),
            );
            set(
                keys::STATE,
                queue
                    .own
                    .text("state")
                    .filter(|&state| state != "RUNNING")
                    .and(Some("STOPPED")),
            );
            set(keys::USER_PERCENT, queue.own.text("userLimit"));
            set(keys::USER_FACTOR, queue.own.text("userLimitFactor"));
            let applications = queue.own.whole("maxApplications");
            let parallel =
                (queue.own.whole("maxParallelApps")).filter(|&most| most != i64::from(i32::MAX));
            for (key, most) in [
                (keys::APPLICATIONS, applications),
                (keys::PARALLEL, parallel),
            ] {
                set(key, most.map(|most| most.to_string()).as_deref());
            }
            let unlabelled = queue.partitions.is_empty().then_some(("", &queue.own));
            let partitions = queue.partitions.iter().map(|each| (&*each.0, &each.1));
            for (label, figures) in partitions.chain(unlabelled) {
                let [capacity, maximum] = restated(figures);
                if !label.is_empty() && figures.number("absoluteMaxCapacity") == Some(0.0) {
                    continue;
                }
                set(&keys::labelled(label, keys::CAPACITY), capacity.as_deref());
                set(&keys::labelled(label, keys::MAXIMUM), maximum.as_deref());
                let masters = figures
                    .number("maxAMLimitPercentage")
                    .filter(|_| list.is_empty());
                let masters = masters.map(|percent| tidy(percent / 100.0));
                set(&keys::labelled(label, keys::AM_PERCENT), masters.as_deref());
            }
        }
    }
}

/// A printed float without the noise of its last bit.
fn tidy(number: f64) -> String {
    ((number * 1e4).round() / 1e4).to_string()
}

/// The capacity and the maximum that would have printed so.
fn restated(figures: &Figures) -> [Option<String>; 2] {
    let amounts = |key| {
        let named = figures.amounts(key).filter(|named| named[0].1 > 0)?;
        let each = named
            .iter()
            .map(|(name, amount)| format!("{name}={amount}"));
        Some(format!("[{}]", each.collect::<Vec<_>>().join(",")))
    };
    let percent = |key| figures.number(key).map(tidy);
    let weight = figures.number("weight").filter(|&weight| weight >= 0.0);
    let vector = figures
        .text("configuredCapacityVector")
        .filter(|vector| vector.contains('='));
    let terms: Vec<&str> = vector
        .iter()
        .flat_map(|vector| vector.trim_matches(['[', ']']).split(','))
        .collect();
    let terms: Vec<&str> = terms
        .iter()
        .filter_map(|term| term.rsplit('=').next())
        .collect();
    let is_uniform = terms.windows(2).all(|pair| pair[0] == pair[1]);
    let is_relative = terms.iter().any(|term| term.ends_with(['%', 'w']));
    let exact = terms
        .first()
        .and_then(|term| term.strip_suffix('%'))
        .filter(|_| is_uniform);
    let capacity = amounts("configuredMinResource")
        .or(weight.map(|weight| format!("{weight}w")))
        .or(exact.map(|number| number.trim_end_matches(".0").into()))
        .or(vector
            .filter(|_| is_relative)
            .map(|vector| vector.replace("memory-mb", "memory")));
    [
        capacity.or(percent("capacity")),
        amounts("configuredMaxResource").or(percent("maxCapacity")),
    ]
}
