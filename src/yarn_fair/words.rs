//! The phrases from which every sentence is built.

use super::columns::Measure;
use super::explained::Explained;
use super::keys::{self, Key};
use super::options::Share;
use super::sizes::{Fault, UNLIMITED};
use crate::cell::CellId;
use crate::config::cluster::yarn_amount;
use crate::config::lookalikes::lookalike;
use crate::config::{java, spelling};
use crate::prose::{Prose, Span, Target, brief};
use crate::{NodeId, prose};

impl Explained {
    pub fn name(&self, node: NodeId) -> Span {
        self.model.queues.mention(node)
    }

    /// `root.a.b`, which leads to the queue.
    pub fn path(&self, node: NodeId) -> Span {
        Span::name(&self.model.queues.path(node), node)
    }

    /// "a, b, c and 12 more".
    pub fn names(&self, nodes: &[NodeId]) -> Prose {
        listed(nodes, &|node| prose!("{}", self.name(node)))
    }

    /// `text` in a column's colour, leading to the derivation of the queue's value there.
    pub fn linked(&self, node: NodeId, measure: Measure, text: impl Into<String>) -> Span {
        let column = measure.column();
        Span::new(text, column.tone).leading_to(Target::Cell(CellId { node, column }))
    }

    /// A value as the table has it.
    pub fn exact(&self, node: NodeId, measure: Measure) -> Span {
        self.linked(node, measure, self.shown_value(node, measure).1)
    }

    pub fn setting_of(&self, node: NodeId, key: Key) -> Span {
        self.exact(node, Measure::Setting(key))
    }

    /// "24,000 MB".
    pub fn amount(&self, resource: usize, amount: i64) -> String {
        match amount {
            UNLIMITED => format!("unlimited {}", self.resources[resource]),
            _ => yarn_amount(&self.resources[resource], amount),
        }
    }

    /// "24,000 MB, 27 vcores".
    pub fn amounts(&self, amounts: &[i64]) -> String {
        let each = (amounts.iter().enumerate()).map(|(place, &it)| self.amount(place, it));
        each.collect::<Vec<_>>().join(", ")
    }

    pub fn share_of(&self, share: Share, node: NodeId, resource: usize) -> Span {
        let text = self.amount(resource, self.share(share, node, resource));
        self.linked(node, Measure::Share(share), text)
    }

    pub fn floor_of(&self, node: NodeId, resource: usize) -> Span {
        let text = self.amount(resource, self.floor(node, resource));
        self.linked(node, Measure::Setting(Key::Min), text)
    }

    pub fn cap_of(&self, node: NodeId, resource: usize) -> Span {
        let text = self.amount(resource, self.cap(node, resource));
        self.linked(node, Measure::Setting(Key::Max), text)
    }

    /// "24,000 MB" or "about 33.5 vcores", for each unit of weight.
    pub fn height(&self, resource: usize, level: f64) -> String {
        /// Hadoop's search ends below this where the water need not rise at all.
        const DAMP: f64 = 1e-7;
        match self.amount(resource, 2).split_once(' ') {
            Some((_, unit)) if level > 0.0 && level < DAMP => format!("almost 0 {unit}"),
            Some((_, unit)) if level.fract() != 0.0 || level > 1e15 => {
                format!("about {} {unit}", brief(level))
            }
            _ => self.amount(resource, level as i64),
        }
    }
}

/// The first few of `nodes`, each as `phrase` has it, and how many more there are.
pub fn listed(nodes: &[NodeId], phrase: &dyn Fn(NodeId) -> Prose) -> Prose {
    let shown = if nodes.len() > 4 { 3 } else { 4 };
    Prose::list(nodes.iter().take(shown).map(|&it| phrase(it)), nodes.len())
}

/// The form of a word that goes with that many things.
pub fn agreeing(count: usize, one: &'static str, many: &'static str) -> &'static str {
    if count == 1 { one } else { many }
}

/// 2, 0.25, 1.0E30.
pub fn real(number: f32) -> String {
    java::float_text(number).trim_end_matches(".0").into()
}

/// The tag that holds a value and that `typed` is, or is closest to.
pub fn tag_meant(typed: &str) -> Option<&'static str> {
    keys::value_tags()
        .find(|&tag| tag == typed)
        .or_else(|| spelling::meant(typed, keys::value_tags()))
}

/// Text from the file, cut short if it is long.
pub fn quoted(text: &str) -> Span {
    const LONGEST: usize = 100;
    let shown = &text[..text.floor_char_boundary(LONGEST)];
    Span::code([shown, if shown == text { "" } else { "…" }].concat())
}

/// Says why Hadoop refuses that value of that tag.
pub fn refusal(tag: &str, value: &str, fault: &Fault) -> Prose {
    let reason = match fault {
        Fault::Empty => return prose!("{} has no value, which Hadoop refuses.", quoted(tag)),
        _ if let Some(character) = lookalike(value) => prose!("it has {}", character),
        Fault::Because(reason) => Prose::from(*reason),
        Fault::UnknownResource(name) => prose!("the cluster has no resource {}", quoted(name)),
    };
    prose!(
        "Hadoop refuses {} for {}, because {}.",
        quoted(value),
        quoted(tag),
        reason
    )
}

/// How to write a value of `key`.
pub fn spelling(key: Key) -> Prose {
    let examples: &[&str] = match key {
        Key::Min | Key::MaxContainer => &["4096 mb, 2 vcores", "memory-mb=4096, vcores=2"],
        Key::Max | Key::MaxChild => &["4096 mb, 2 vcores", "memory-mb=4096, vcores=2", "50%"],
        Key::Weight => &["2", "0.5"],
        Key::AmShare | Key::Threshold => &["0.5"],
        Key::MaxApps | Key::UserApps | Key::MinTimeout | Key::FairTimeout => &["60"],
        Key::Policy => &["fair", "drf"],
        Key::Preemptable => &["false"],
    };
    let start = prose!("Write it as in {}", Span::code(examples[0]));
    let all =
        (examples[1..].iter()).fold(start, |all, &it| prose!("{} or {}", all, Span::code(it)));
    prose!("{}.", all)
}
