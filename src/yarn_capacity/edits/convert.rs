//! Rewrites every capacity as a percentage, a weight or amounts, keeping what each queue gets.

use super::dividing;
use crate::config::{Progress, java, refused_edit};
use crate::prose::Span;
use crate::yarn_capacity::evaluation::Evaluation;
use crate::yarn_capacity::keys::{self, CAPACITY, MAXIMUM};
use crate::yarn_capacity::load::{Mode, Share};
use crate::yarn_capacity::model::Model;
use crate::yarn_capacity::notation::Unit;
use crate::yarn_capacity::resources::Amounts;
use crate::yarn_capacity::words::trimmed;
use crate::{Finding, NodeId, prose};

/// Each mode under its key in an edit.
pub const MODES: [(&str, Mode); 3] = [
    ("percentages", Mode::Percent),
    ("weights", Mode::Weight),
    ("absolute", Mode::Absolute),
];

/// A float holds no more of a percentage.
const DECIMALS: usize = 5;

/// Writes into `model`, of which `now` is the evaluation.
pub async fn apply(
    now: &Evaluation,
    key: &str,
    model: &mut Model,
    progress: &Progress<'_>,
) -> Result<(), Finding> {
    let mode = MODES.iter().find(|mode| mode.0 == key).map(|mode| mode.1);
    let mode =
        mode.ok_or_else(|| refused_edit("A tree converts to percentages, weights or absolute."))?;
    check(now, mode)?;
    let mut writer = Writer {
        now,
        mode,
        model,
        amounts: vec![Amounts::default(); now.queues.len()],
    };
    for label in 0..now.rules.labels.len() {
        for &parent in now.tree.rows() {
            writer.children(parent, label, progress).await;
        }
    }
    Ok(())
}

fn check(now: &Evaluation, mode: Mode) -> Result<(), Finding> {
    if !now.loads {
        return Err(refused_edit(
            "Only a file that loads can be converted. Mend its errors first.",
        ));
    }
    if now
        .tree
        .rows()
        .iter()
        .any(|&node| now.model.is_created(node))
    {
        return Err(refused_edit(
            "Queues that the scheduler creates are in no file. Remove them first.",
        ));
    }
    let needs_size =
        mode == Mode::Absolute || now.tree.rows().iter().any(|&node| now.is_derived(node));
    let is_unusable = |label: &&String| {
        now.site
            .known_size(label)
            .is_none_or(|size| size.memory() == 0)
    };
    match now
        .rules
        .labels
        .iter()
        .find(is_unusable)
        .filter(|_| needs_size)
    {
        None => Ok(()),
        Some(_) if now.rules.labels.len() == 1 => Err(refused_edit(
            "That needs the cluster’s real size. Give it first.",
        )),
        Some(label) => Err(refused_edit(prose!(
            "That needs the real size of every partition. Add {} to the cluster’s size.",
            Span::code(format!(";{label}@memory=…,vcores=…"))
        ))),
    }
}

struct Writer<'a> {
    now: &'a Evaluation,
    mode: Mode,
    model: &'a mut Model,
    /// By node: the amounts written for it on the partition in hand.
    amounts: Vec<Amounts>,
}

impl Writer<'_> {
    async fn children(&mut self, parent: NodeId, label: usize, progress: &Progress<'_>) {
        let now = self.now;
        let children = now.tree.children(parent).iter();
        let shares: Vec<(NodeId, &Share)> = children
            .filter_map(|&child| Some((child, now[child].share(label)?)))
            .collect();
        let Some(above) = now[parent].share(label).filter(|_| !shares.is_empty()) else {
            return;
        };
        let capacities = match self.mode {
            Mode::Absolute => written(self.amounts(parent, &shares), progress).await,
            _ if now.rules.is_legacy => written(self.parts(above, &shares), progress).await,
            _ => written(self.vectors(above, &shares), progress).await,
        };
        for ((node, share), capacity) in shares.into_iter().zip(capacities) {
            progress.visit().await;
            let key = |name| {
                now.model
                    .key(node, &keys::labelled(&now.rules.labels[label], name))
            };
            self.model.conf.set(&key(CAPACITY), &capacity);
            if let Some(maximum) = self.maximum(node, share, above) {
                self.model.conf.set(&key(MAXIMUM), &maximum);
            }
        }
    }

    fn amounts(
        &mut self,
        parent: NodeId,
        shares: &[(NodeId, &Share)],
    ) -> impl Iterator<Item = String> {
        // Rounding can leave children a little above their parent, which Hadoop refuses.
        let mut left =
            (parent != self.now.tree.root()).then(|| self.amounts[parent.index()].clone());
        shares.iter().map(move |&(node, share)| {
            let mut amounts = share.figures.min.clone();
            if let Some(left) = &mut left {
                amounts = amounts.map(|at, amount| amount.min(left.of(at)));
                *left = left.map(|at, amount| amount - amounts.of(at));
            }
            let text = format!("[{}]", self.now.site.spelt(&amounts));
            self.amounts[node.index()] = if amounts.memory() == 0 {
                Amounts::default()
            } else {
                amounts
            };
            text
        })
    }

    fn parts(&self, above: &Share, shares: &[(NodeId, &Share)]) -> impl Iterator<Item = String> {
        let now = self.now;
        let part = |&(node, share): &(NodeId, &Share)| match now.is_derived(node) {
            true => share.figures.min.memory() as f64,
            // Beneath a queue with nothing, legacy mode wants percentages of nothing.
            false if self.mode == Mode::Percent && above.figures.absolute == 0.0 => 0.0,
            false => f64::from(share.figures.part),
        };
        let parts: Vec<f64> = shares.iter().map(part).collect();
        let suffix = if self.mode == Mode::Weight { "w" } else { "" };
        dividing(100.0, &parts, DECIMALS)
            .into_iter()
            .zip(shares)
            .map(move |(percent, (_, share))| match self.mode {
                Mode::Weight if share.weight >= 0.0 => {
                    format!("{}w", share.weight)
                }
                _ => format!("{}{suffix}", trimmed(percent, DECIMALS)),
            })
    }

    /// Outside legacy mode each resource can have a part of its own.
    fn vectors(&self, above: &Share, shares: &[(NodeId, &Share)]) -> impl Iterator<Item = String> {
        let (now, label) = (self.now, &self.now.rules.labels[above.label]);
        let (unit, suffix) = match self.mode {
            Mode::Weight => (Unit::Weight, "w"),
            _ => (Unit::Percent, "%"),
        };
        let is_even = shares
            .iter()
            .all(|each| is_proportional(&each.1.figures.min, &above.figures.min));
        let is_so_already = shares.iter().all(|each| each.1.vector.is_all(unit));
        let written = move |&(node, share): &(NodeId, &Share)| {
            if let Some(stated) = now[node]
                .scope
                .for_label(label, CAPACITY)
                .filter(|_| is_so_already)
            {
                return stated.value.to_string();
            }
            let pairs = (0..now.site.resources.len())
                .map(|at| (share.figures.min.of(at), above.figures.min.of(at)));
            let parts: Vec<String> = pairs.clone().map(|pair| shortest(pair, unit)).collect();
            let is_uniform = match unit {
                Unit::Weight => is_even,
                _ => pairs.clone().all(|pair| gives(&parts[0], pair)),
            };
            if is_uniform || share.figures.min.memory() == 0 {
                return format!("{}{}", parts[0], suffix.trim_end_matches('%'));
            }
            let terms = now
                .site
                .resources
                .iter()
                .zip(parts)
                .map(|(name, part)| format!("{name}={part}{suffix}"));
            format!("[{}]", terms.collect::<Vec<_>>().join(","))
        };
        shares.iter().map(written)
    }

    /// `None` leaves it as it is, and "" unsets it.
    fn maximum(&self, node: NodeId, share: &Share, above: &Share) -> Option<String> {
        let (own, parents) = (&share.figures.max, &above.figures.max);
        match self.mode {
            Mode::Absolute if own == parents => Some(String::new()),
            Mode::Absolute => Some(format!("[{}]", self.now.site.spelt(own))),
            _ if !self.now.rules.is_legacy || !self.now[node].is_absolute => None,
            _ if own.memory() >= parents.memory() => Some(String::new()),
            _ => Some(trimmed(
                own.memory() as f64 / parents.memory() as f64 * 100.0,
                DECIMALS,
            )),
        }
    }
}

async fn written(capacities: impl Iterator<Item = String>, progress: &Progress<'_>) -> Vec<String> {
    let mut all = Vec::new();
    for capacity in capacities {
        progress.visit().await;
        all.push(capacity);
    }
    all
}

/// Whether `percent` of `whole`, rounded down, is `amount`.
fn gives(percent: &str, (amount, whole): (i64, i64)) -> bool {
    java::float(percent)
        .is_some_and(|percent| (whole as f64 * f64::from(percent) / 100.0) as i64 == amount)
}

/// The part that `amount` is of `whole`. A percentage gets the fewest decimals that give it back.
fn shortest((amount, whole): (i64, i64), unit: Unit) -> String {
    let exact = if whole > 0 {
        amount as f64 / whole as f64 * 100.0
    } else {
        0.0
    };
    let mut candidates = (0..=DECIMALS)
        .filter(|_| unit == Unit::Percent)
        .map(|decimals| {
            let scale = 10_f64.powi(decimals as i32);
            trimmed((exact * scale - 1e-9).ceil().abs() / scale, decimals)
        });
    (candidates.find(|percent| gives(percent, (amount, whole)))).unwrap_or(trimmed(exact, DECIMALS))
}

/// Whether `amounts` is the same part of `whole` in every resource.
fn is_proportional(amounts: &Amounts, whole: &Amounts) -> bool {
    let cross = |a: i64, b: i64| i128::from(a) * i128::from(b);
    amounts
        .pairs(whole)
        .all(|(amount, all)| cross(amount, whole.memory()) == cross(all, amounts.memory()))
}
