//! Puts figures into cells, and says how each is known.

use super::columns::Measure;
use super::evaluation::Evaluation;
use super::explained::Explained;
use super::index::Stated;
use super::keys::{CAPACITY, MAXIMUM};
use super::notation;
use super::resources::{Amounts, Calculator};
use super::words::{percentage, wide};
use crate::Explanation;
use crate::NodeId;
use crate::cell::{Cell, Input, Known, Value};
use crate::config::{cluster, java};
use crate::prose::grouped;

impl Evaluation {
    /// The key behind the capacity or the maximum, on the partition on show.
    pub fn written(&self, node: NodeId, measure: Measure) -> Option<&Stated> {
        let key = if measure == Measure::Capacity {
            CAPACITY
        } else {
            MAXIMUM
        };
        self[node].scope.for_label(&self.site.partition, key)
    }

    pub fn fraction(&self, node: NodeId, measure: Measure) -> Option<f32> {
        let figures = self.figures(node);
        match measure {
            Measure::Capacity => Some(figures.capacity),
            Measure::Maximum => Some(figures.max_capacity),
            // Hadoop multiplies out even the nothing of a leaf that only has access, which shows
            // where the parent's is NaN.
            Measure::Absolute if self.has_only_access(node) => {
                Some(0.0 * self.figures(self.tree.parent(node)?).absolute)
            }
            Measure::Absolute => Some(figures.absolute),
            Measure::AbsoluteMax => Some(figures.absolute_max),
            _ => None,
        }
    }

    fn has_only_access(&self, node: NodeId) -> bool {
        let is_bare_leaf = self.share(node).is_none() && self.limits(node).is_some();
        !self.rules.is_legacy && is_bare_leaf && self[node].access.contains(&self.site.partition)
    }

    pub fn amounts(&self, node: NodeId, measure: Measure) -> Option<&Amounts> {
        match measure {
            Measure::Min => Some(&self.figures(node).min),
            Measure::Max => Some(&self.figures(node).max),
            Measure::Masters => Some(&self.limits(node)?.masters),
            Measure::UserMasters => Some(&self.limits(node)?.user_masters),
            Measure::User => Some(&self.limits(node)?.user),
            _ => None,
        }
    }

    pub fn count(&self, node: NodeId, measure: Measure) -> Option<i32> {
        match measure {
            Measure::Applications => Some(self.limits(node)?.applications),
            Measure::UserApplications => Some(self.limits(node)?.applications_per_user),
            _ => None,
        }
    }

    pub fn value(&self, node: NodeId, measure: Measure) -> Value {
        (self
            .fraction(node, measure)
            .map(|fraction| Value::Real(wide(fraction))))
        .or_else(|| Some(self.site.value(self.amounts(node, measure)?)))
        .or_else(|| Some(cluster::whole(self.count(node, measure)?.into())))
        .or_else(|| (measure == Measure::State).then(|| Value::Text(self.text(node, measure))))
        .unwrap_or(Value::Unset)
    }

    /// The capacity and the maximum show as they were written.
    pub fn text(&self, node: NodeId, measure: Measure) -> String {
        let amounts = self.amounts(node, measure);
        match measure {
            Measure::Capacity if self.tree.parent(node).is_none() => "100%".into(),
            Measure::Capacity | Measure::Maximum => match self
                .written(node, measure)
                .map(|stated| java::trim(&stated.value))
            {
                Some("-1") if measure == Measure::Maximum => "-1".into(),
                Some(text) if java::float(text).is_some() => {
                    format!("{}%", text.strip_suffix(".0").unwrap_or(text))
                }
                Some(text) if !text.is_empty() => text.into(),
                _ if measure == Measure::Capacity
                    && self.share(node).is_some_and(|share| share.weight == 1.0) =>
                {
                    "1w".into()
                }
                _ => "unset".into(),
            },
            Measure::Absolute | Measure::AbsoluteMax => self
                .fraction(node, measure)
                .map(percentage)
                .unwrap_or_default(),
            Measure::Min | Measure::Max => amounts
                .map(|amounts| self.site.text(amounts))
                .unwrap_or_default(),
            Measure::State => (if self[node].is_stopped {
                "STOPPED"
            } else {
                "RUNNING"
            })
            .into(),
            Measure::Applications | Measure::UserApplications => match self.count(node, measure) {
                Some(count @ 0..) => grouped(count as u64),
                count => count.map(|count| count.to_string()).unwrap_or_default(),
            },
            _ => amounts
                .map(|amounts| self.enforced(amounts))
                .unwrap_or_default(),
        }
    }

    /// Whether its fractions are worked back from amounts, and so depend on the cluster's size.
    pub fn is_derived(&self, node: NodeId) -> bool {
        let mut below_root = self
            .tree
            .ancestry(node)
            .filter(|&node| node != self.tree.root());
        below_root.any(|node| !self.rules.is_legacy || self[node].is_absolute)
    }

    /// Whether the value would change with a size that we were not given.
    pub fn rests_on_sample(&self, node: NodeId, measure: Measure) -> bool {
        let is_sample = |label: &String| self.site.known_size(label).is_none();
        let is_any_sample = self.rules.labels.iter().any(is_sample);
        // The dominant calculator compares amounts against all partitions together.
        let compares = self.rules.calculator == Calculator::Dominant && is_any_sample;
        let is_derived = self.is_derived(node);
        let is_own = is_sample(&self.site.partition) && self.share(node).is_some();
        match measure {
            Measure::State => false,
            Measure::Applications | Measure::UserApplications => {
                is_derived && is_any_sample && self[node].applications < 0
            }
            Measure::Masters | Measure::UserMasters | Measure::User => is_own || compares,
            Measure::Min | Measure::Max => {
                is_own || (is_derived && compares && self.rules.is_legacy)
            }
            _ => is_derived && (is_own || (compares && self.rules.is_legacy)),
        }
    }
}

impl Explained {
    /// Why a value is only inferred, if it is.
    pub(super) fn doubt(&self, node: NodeId, measure: Measure) -> Option<&'static str> {
        let now = &self.now;
        match () {
            () if !now.loads => {
                Some("Hadoop would refuse this file. This is what it would work out if it went on.")
            }
            () if now.rests_on_sample(node, measure) => {
                Some("This rests on a sample size. Give the cluster’s real size to make it exact.")
            }
            () if self.origin.input.places.is_empty() => Some(
                "This rests on settings worked back from the ResourceManager’s reply. Paste the file too to make it exact.",
            ),
            () if measure >= Measure::Masters && !now.site.is_step_known => Some(
                "This takes the smallest container to be Hadoop’s default, 1,024 MB and 1 vcore. yarn-site.xml may say otherwise.",
            ),
            () => None,
        }
    }

    pub(super) fn cell_of(&self, node: NodeId, measure: Measure) -> Cell {
        let now = &self.now;
        let is_setting = measure <= Measure::Maximum;
        let written = now.written(node, measure).filter(|_| is_setting);
        let is_as_written = written.is_some_and(|stated| java::float(&stated.value).is_some())
            && now.rules.is_legacy
            && !now[node].is_absolute
            && !self.origin.input.places.is_empty();
        let printed = self.printed(node, &now.site.partition, measure);
        let is_editable = is_setting && node != now.tree.root() && !now.model.is_created(node);
        Cell {
            value: now.value(node, measure),
            text: now.text(node, measure),
            known: match self.doubt(node, measure) {
                _ if is_as_written => Known::Given,
                Some(_) => Known::Inferred,
                None => Known::Computed,
            },
            range: None,
            revealed: self.revealed(node, measure),
            differs: !self.is_edited()
                && self.agrees(node, &now.site.partition, measure) == Some(false),
            printed,
            input: is_editable.then(|| self.input(written, measure)),
        }
    }

    fn input(&self, written: Option<&Stated>, measure: Measure) -> Input {
        let text = written.map_or("", |stated| java::trim(&stated.value));
        let amounts = notation::amounts(text, &self.now.site.resources).unwrap_or_default();
        let unset = if measure == Measure::Maximum {
            100.0
        } else {
            0.0
        };
        let number = java::double(text.trim_end_matches('w')).filter(|number| *number >= 0.0);
        Input {
            text: text.into(),
            number: number.unwrap_or(if amounts.is_zero() {
                unset
            } else {
                amounts.memory() as f64
            }),
            words: &[],
        }
    }

    /// The steps of a queue come in the order of its measures.
    pub(super) fn revealed(&self, node: NodeId, measure: Measure) -> usize {
        let later = match measure {
            _ if node == self.now.tree.root() => return 0,
            Measure::Capacity | Measure::Maximum | Measure::State => return 0,
            _ if measure.is_limit() && self.now.limits(node).is_none() => return 0,
            Measure::Absolute | Measure::Min => 0,
            Measure::AbsoluteMax | Measure::Max => 1,
            Measure::User => 3,
            _ => 2,
        };
        self.walk().visit(node).reached as usize + later
    }
}
