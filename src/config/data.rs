//! JSON or YAML as a tree of values that know where they stand. JSON is read as the YAML it is.

use super::{Lines, Span};
use crate::Finding;
use crate::markup::Fault;
use crate::markup::yaml::{Event, Events};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Datum {
    pub shape: Shape,
    /// A scalar's includes its quotes. A block's ends with its last value. All that an alias
    /// repeats has the span of the alias.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Numbers and booleans stay text. A missing value is `~`.
    Scalar(String),
    List(Vec<Datum>),
    /// Keys and values as written, repeated keys included.
    Map(Vec<(Datum, Datum)>),
}

/// The first document in that `span` of `text`.
///
/// # Errors
///
/// It is empty, not well formed or past a limit.
pub fn read(text: &str, span: Span) -> Result<Datum, Finding> {
    let part = &text[span.clone()];
    let mut events = Events::new(part);
    let datum = events.pull().and_then(|first| {
        let first = first.unwrap_or(Event::Scalar("~".into()));
        build(first, &mut events, part, span.start)
    });
    datum.map_err(|Fault { line, reason }| {
        let is_json = part.trim_start().starts_with(['{', '[']);
        let format = if is_json { "JSON" } else { "YAML" };
        let first = Lines::new(&text[..span.start]).of(span.start);
        Finding::error("data-syntax", format!("This {format} {reason}."))
            .on_line(first + line.saturating_sub(1))
    })
}

fn build(first: Event, events: &mut Events, text: &str, base: usize) -> Result<Datum, Fault> {
    let mut span = base + events.span.start..base + events.span.end;
    if let Event::Scalar(value) = first {
        let shape = Shape::Scalar(value.into());
        return Ok(Datum { shape, span });
    }
    let is_bracketed = text[events.span.start..].starts_with(['{', '[']);
    let mut items = Vec::new();
    while let Some(event) = events.pull()?.filter(|event| *event != Event::End) {
        items.push(build(event, events, text, base)?);
    }
    span.end = match items.last() {
        _ if is_bracketed => base + events.span.end,
        Some(last) => last.span.end,
        None => span.end,
    }
    .max(span.start);
    let shape = if first == Event::List {
        Shape::List(items)
    } else {
        let mut items = items.into_iter();
        Shape::Map(std::iter::from_fn(|| items.next().zip(items.next())).collect())
    };
    Ok(Datum { shape, span })
}

impl Datum {
    pub fn text(&self) -> Option<&str> {
        match &self.shape {
            Shape::Scalar(text) => Some(text),
            _ => None,
        }
    }

    /// Empty unless it is a list.
    pub fn items(&self) -> &[Self] {
        match &self.shape {
            Shape::List(items) => items,
            _ => &[],
        }
    }

    /// Empty unless it is a map.
    pub fn entries(&self) -> &[(Self, Self)] {
        match &self.shape {
            Shape::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The last value under `key`.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let entry = (self.entries().iter()).rfind(|entry| entry.0.text() == Some(key));
        entry.map(|entry| &entry.1)
    }
}

/// `text` in double quotes, as both JSON and YAML read it back.
pub fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}
