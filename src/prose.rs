//! Sentences with coloured and linked parts. They are never markup, so names stay text.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::NodeId;
use crate::cell::CellId;

/// Fills each `{}` of a template with the next phrase.
///
/// ```
/// use sharetree::prose::{Span, Tone};
///
/// let sentence = sharetree::prose!("{} takes {}.", "bo", Span::new("rank 4", Tone::Result));
/// assert_eq!(sentence.to_string(), "bo takes rank 4.");
/// ```
#[macro_export]
macro_rules! prose {
    ($template:expr $(, $phrase:expr)* $(,)?) => {
        $crate::prose::Prose::fill($template, &[$(&$phrase),*])
    };
}

/// A run of text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prose(pub Vec<Span>);

/// Text of one tone.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub text: String,
    pub tone: Tone,
    pub target: Option<Target>,
}

/// What a span means. Each meaning has one colour throughout the product.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// The name of a node, or another word to stress.
    Name,
    /// What someone is entitled to.
    Shares,
    /// What someone has consumed.
    Usage,
    /// What the algorithm concludes.
    Result,
    /// Something to type.
    Code,
}

/// Where a span leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Selects the node.
    Node(NodeId),
    /// Opens the derivation of the value.
    Cell(CellId),
}

/// Anything that can stand in a sentence.
pub trait Phrase {
    fn add_to(&self, prose: &mut Prose);
}

impl Prose {
    /// See [`prose!`].
    pub fn fill(template: &str, phrases: &[&dyn Phrase]) -> Self {
        debug_assert_eq!(template.matches("{}").count(), phrases.len(), "{template}");
        let mut prose = Self::default();
        let mut phrases = phrases.iter();
        for text in template.split("{}") {
            text.add_to(&mut prose);
            if let Some(phrase) = phrases.next() {
                phrase.add_to(&mut prose);
            }
        }
        prose
    }

    /// Adds a further sentence.
    #[must_use]
    pub fn then(mut self, next: impl Phrase) -> Self {
        let next = prose!("{}", next);
        if !self.0.is_empty() && !next.0.is_empty() {
            " ".add_to(&mut self);
        }
        next.add_to(&mut self);
        self
    }

    /// The same words in the same tones, with none leading anywhere.
    #[must_use]
    pub fn unlinked(&self) -> Self {
        Self(
            self.0
                .iter()
                .map(|it| Span::new(&*it.text, it.tone))
                .collect(),
        )
    }

    /// "a, b and c", or "a, b, c and 12 more" where `total` is more than the items given.
    pub fn list(items: impl IntoIterator<Item = impl Phrase>, total: usize) -> Self {
        let mut prose = Self::default();
        let mut shown = 0;
        for item in items {
            if shown > 0 {
                (if shown + 1 == total { " and " } else { ", " }).add_to(&mut prose);
            }
            item.add_to(&mut prose);
            shown += 1;
        }
        if shown < total {
            prose!(" and {} more", total - shown).add_to(&mut prose);
        }
        prose
    }
}

impl Span {
    pub fn new(text: impl Into<String>, tone: Tone) -> Self {
        Self {
            text: text.into(),
            tone,
            target: None,
        }
    }

    /// The name of a node, which leads to it.
    pub fn name(name: &str, node: NodeId) -> Self {
        Self::new(name, Tone::Name).leading_to(Target::Node(node))
    }

    /// Something to type.
    pub fn code(text: impl Into<String>) -> Self {
        Self::new(text, Tone::Code)
    }

    /// Whether its words may be terms of the glossary. Names, code and links are not.
    pub fn may_hold_terms(&self) -> bool {
        self.target.is_none() && !matches!(self.tone, Tone::Name | Tone::Code)
    }

    #[must_use]
    pub fn leading_to(self, target: Target) -> Self {
        Self {
            target: Some(target),
            ..self
        }
    }
}

impl Phrase for str {
    fn add_to(&self, prose: &mut Prose) {
        match prose.0.last_mut() {
            _ if self.is_empty() => {}
            Some(last) if last.tone == Tone::Plain && last.target.is_none() => {
                last.text.push_str(self);
            }
            _ => prose.0.push(Span::new(self, Tone::Plain)),
        }
    }
}

impl Phrase for String {
    fn add_to(&self, prose: &mut Prose) {
        self.as_str().add_to(prose);
    }
}

impl Phrase for Span {
    fn add_to(&self, prose: &mut Prose) {
        prose.0.push(self.clone());
    }
}

impl Phrase for Prose {
    fn add_to(&self, prose: &mut Prose) {
        prose.0.extend_from_slice(&self.0);
    }
}

impl Phrase for u32 {
    fn add_to(&self, prose: &mut Prose) {
        grouped((*self).into()).add_to(prose);
    }
}

impl Phrase for usize {
    fn add_to(&self, prose: &mut Prose) {
        grouped(*self as u64).add_to(prose);
    }
}

impl<T: Phrase> Phrase for Option<T> {
    fn add_to(&self, prose: &mut Prose) {
        if let Some(phrase) = self {
            phrase.add_to(prose);
        }
    }
}

impl<T: Phrase + ?Sized> Phrase for &T {
    fn add_to(&self, prose: &mut Prose) {
        (**self).add_to(prose);
    }
}

impl From<&str> for Prose {
    fn from(text: &str) -> Self {
        prose!("{}", text)
    }
}

impl From<String> for Prose {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl fmt::Display for Prose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| match span.tone {
            Tone::Code => write!(f, "`{}`", span.text),
            _ => f.write_str(&span.text),
        })
    }
}

impl Serialize for Prose {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// 20001 as "20,001".
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// "1 user", "2 users".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(count))
}

/// A number as a reader wants it: 0.83, 12.5, 48,639, 5.0e35, ∞.
pub fn brief(number: f64) -> String {
    match number.abs() {
        f64::INFINITY => "∞".into(),
        0.0 => "0".into(),
        1e9.. | ..0.001 => format!("{number:.1e}"),
        100.0.. if number > 0.0 => grouped(number.round() as u64),
        10.0.. => format!("{number:.1}"),
        0.1.. => format!("{number:.2}"),
        _ => format!("{number:.4}"),
    }
}

/// A fraction as a percentage that never rounds to none or all: 33%, 0.42%, over 99.9%.
pub fn percent(fraction: f64) -> String {
    let percent = fraction * 100.0;
    match percent {
        0.0 | 100.0.. => format!("{percent:.0}%"),
        99.9.. => "over 99.9%".into(),
        99.0.. => format!("{percent:.1}%"),
        10.0.. => format!("{percent:.0}%"),
        1.0.. => format!("{}%", format!("{percent:.1}").trim_end_matches(".0")),
        0.01.. => format!("{percent:.2}%"),
        _ => "under 0.01%".into(),
    }
}
