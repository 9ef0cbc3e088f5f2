//! What the file leaves out: the cluster, the release, and who is busy.

use super::columns::{INSTANTANEOUS_SHARES, STEADY_SHARES};
use super::keys::Key;
use super::model::Model;
use super::sizes::{self, MEMORY_MB};
use crate::config::Progress;
use crate::config::cluster::{self, MEMORY, VCORES};
use crate::config::spelling::meant;
use crate::settings::Field;
use crate::{Finding, NodeId, Settings};

pub const BUSY: &str = "busy";
pub const DEFAULT_QUEUE: &str = "default-queue";
pub const ALWAYS: &str = "always";
/// The value of [`BUSY`] that makes every queue idle.
pub const NOBODY: &str = "none";
pub const ALGORITHM: &str = "algorithm";
/// How much a sample cluster has of a resource that only the file names.
pub const SAMPLE_AMOUNT: i64 = 16;

/// Which children a parent divides its share among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    /// All of them.
    Steady,
    /// Those with an application.
    Instantaneous,
}

#[derive(Clone, Debug)]
pub struct Options {
    /// `None` where a sample must stand in.
    pub cluster: Option<Vec<(String, i64)>>,
    /// The share that the steps and pictures follow.
    pub shown: Share,
    pub always_default: bool,
}

impl Options {
    pub fn read(settings: &Settings) -> Result<Self, Finding> {
        let is_second = |key: &str, choices: [&str; 2]| match settings.get(key) {
            None => Ok(false),
            Some(value) => (choices.iter().position(|it| it.eq_ignore_ascii_case(value)))
                .map(|place| place == 1)
                .ok_or_else(|| {
                    Finding::error("bad-setting", format!("“{value}” is no choice for {key}."))
                        .with_hint(format!("Use {} or {}.", choices[0], choices[1]))
                }),
        };
        let is_steady = is_second(ALGORITHM, [INSTANTANEOUS_SHARES.key, STEADY_SHARES.key])?;
        Ok(Self {
            cluster: settings.get(cluster::KEY).map(cluster::yarn).transpose()?,
            shown: if is_steady {
                Share::Steady
            } else {
                Share::Instantaneous
            },
            always_default: is_second(DEFAULT_QUEUE, ["declared", ALWAYS])?,
        })
    }

    /// The cluster that was given, or else a sample with every resource that the file names.
    pub async fn cluster_for(&self, model: &Model, progress: &Progress<'_>) -> Vec<(String, i64)> {
        const MOST_RESOURCES: usize = 64;
        if let Some(given) = &self.cluster {
            return given.clone();
        }
        let mut sample = cluster::yarn(cluster::YARN_SAMPLE).unwrap_or_default();
        let nodes = model.queues.subtree(super::model::ROOT);
        let in_queues = nodes.iter().flat_map(|&node| model.contents(node));
        for tag in model.tags.children(super::tags::TOP).chain(in_queues) {
            progress.parsed(16).await;
            let tag = &model.tags[tag];
            if !(Key::in_queue(&tag.name).or(Key::in_file(&tag.name))).is_some_and(Key::is_size) {
                continue;
            }
            for name in sizes::names(tag.value()) {
                let is_new = sample.iter().all(|known| known.0 != name);
                // A link withholds only words that were no resource.
                let is_resource =
                    could_be_registered(name) && !name.contains(super::reduced::WITHHELD);
                if is_new && sample.len() < MOST_RESOURCES && is_resource {
                    sample.push((name.into(), SAMPLE_AMOUNT));
                }
            }
        }
        sample
    }
}

/// Whether a site could have added a resource of that name, and it is no slip for a built-in one.
pub fn could_be_registered(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && (name.chars()).all(|each| each.is_ascii_alphanumeric() || "-_./".contains(each))
        && name != MEMORY_MB
        && meant(name, [MEMORY, MEMORY_MB, VCORES]).is_none()
        && !["cpu", "cpus", "cores", "mem", "mb"].contains(&&*name.to_lowercase())
}

/// Marks the queues that the setting lists as busy, with all below them, and the rest as idle.
pub fn mark_busy(model: &mut Model, settings: &Settings) -> Result<(), Finding> {
    let Some(list) = settings.get(BUSY) else {
        return Ok(());
    };
    model.busy.fill(Some(false));
    for path in list.split(',').map(str::trim) {
        if list == NOBODY || path.is_empty() {
            continue;
        }
        let node = model
            .find(path)
            .map_or_else(|| by_last_name(model, path), Ok)?;
        if model.busy[node.index()] != Some(true) {
            for below in model.queues.subtree(node) {
                model.busy[below.index()] = Some(true);
            }
        }
    }
    Ok(())
}

/// The one queue that is called `name`.
fn by_last_name(model: &Model, name: &str) -> Result<NodeId, Finding> {
    let mut nodes = model.queues.subtree(super::model::ROOT);
    nodes.retain(|&it| model.queues.name(it) == name);
    let message = match nodes[..] {
        [only] => return Ok(only),
        [] => format!("There is no queue “{name}” to be busy."),
        [one, other, ..] => format!(
            "More than one queue is called “{name}”, such as {} and {}.",
            model.queues.path(one),
            model.queues.path(other)
        ),
    };
    Err(Finding::error("bad-setting", message)
        .with_hint("List whole paths, as in root.etl,root.teams.web, or say none."))
}

/// `sample` is the cluster that holds while none is given.
pub fn fields(sample: String) -> Vec<Field> {
    let picked = |key, label, choices: [(&str, &str); 2]| Field {
        choices: (choices.map(|(value, label)| (value.into(), label.into()))).into(),
        ..Field::typed(key, label, choices[0].0.into())
    };
    let shares = [&INSTANTANEOUS_SHARES, &STEADY_SHARES].map(|each| (each.key, each.name));
    let releases = [
        ("declared", "Only if declared (Hadoop 3.4)"),
        (ALWAYS, "Always (Hadoop 3.3 and older)"),
    ];
    vec![
        Field::typed(cluster::KEY, "Cluster size", sample),
        picked(ALGORITHM, "Follow", shares),
        Field::typed(BUSY, "Busy queues", "root".into()),
        picked(DEFAULT_QUEUE, "root.default exists", releases),
    ]
}

/// A cluster as the setting takes it.
pub fn cluster_text(cluster: &[(String, i64)]) -> String {
    let pairs = cluster
        .iter()
        .map(|(name, amount)| format!("{name}={amount}"));
    pairs.collect::<Vec<_>>().join(",")
}
