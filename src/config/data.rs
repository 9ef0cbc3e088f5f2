//! JSON or YAML as a tree of values that know where they stand. JSON is read as the YAML it is.

use super::lookalikes::with_odd_space;
use super::text::count_marks;
use super::{Progress, Span, line_at};
use crate::markup::yaml::{Event, Events};
use crate::markup::{Fault, comments};
use crate::{Finding, limits};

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
    Progress::unpaced(async |progress| read_paced(text, span, progress).await)
}

/// As [`read`], with pauses.
pub async fn read_paced(text: &str, span: Span, progress: &Progress<'_>) -> Result<Datum, Finding> {
    let mut reader = Reader::new(text, span.clone());
    let mut items: Vec<Datum> = Vec::new();
    while let Some(piece) = reader.next(progress).await? {
        let (mut span, mut inner) = (piece.span, items.drain(items.len() - piece.count..));
        if let Some(last) = inner.as_slice().last().filter(|_| !piece.is_bracketed) {
            span.end = last.span.end.max(span.start);
        }
        let shape = match piece.event {
            Event::Scalar(value) => Shape::Scalar(value.into()),
            Event::List => Shape::List(inner.by_ref().collect()),
            _ => {
                let mut entries = Vec::with_capacity(piece.count / 2);
                entries.extend(std::iter::from_fn(|| inner.next().zip(inner.next())));
                Shape::Map(entries)
            }
        };
        drop(inner);
        items.push(Datum { shape, span });
    }
    let (shape, span) = (Shape::Scalar("~".into()), span.start..span.start);
    Ok(items.pop().unwrap_or(Datum { shape, span }))
}

/// A scalar, or a list or map that has just ended.
pub struct Piece<'a> {
    /// The one that it began with.
    pub event: Event<'a>,
    /// Of a list or map without brackets, only the start counts.
    pub span: Span,
    /// How many of the values before it are its own, keys included.
    pub count: usize,
    pub is_bracketed: bool,
    /// Whether it is a list under one of [`QUEUE_LISTS`].
    lists_queues: bool,
}

/// The keys under which the schedulers list queues.
const QUEUE_LISTS: [&str; 3] = ["queues", "queue", "children"];

/// Gives each value of a document after all that it holds, and stops once it is past a limit.
pub struct Reader<'a> {
    text: &'a str,
    start: usize,
    end: usize,
    events: Events<'a>,
    open: Vec<Piece<'a>>,
    is_after_list_key: bool,
    queues: usize,
    values: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, span: Span) -> Self {
        Self {
            text,
            start: span.start,
            end: span.end,
            events: Events::new(&text[span]),
            open: Vec::new(),
            is_after_list_key: false,
            queues: 0,
            values: 0,
        }
    }

    /// `None` after the top value.
    pub async fn next(&mut self, progress: &Progress<'_>) -> Result<Option<Piece<'a>>, Finding> {
        /// A longer value may be a document of its own, which is counted when it is read.
        const LONGEST: usize = 1024;
        if self.values == 0 && self.end - self.start > limits::VALUES * "a,".len() {
            let leads_to_value =
                |first, second| first == b',' || matches!(first, b'-' | b':') && second == b' ';
            limits::check_values(
                count_marks(&self.text[self.start..self.end], leads_to_value, progress).await,
            )?;
        }
        while self.values == 0 || !self.open.is_empty() {
            let before = self.events.span.end;
            let Some(event) = self.events.pull().map_err(|fault| self.refusal(fault))? else {
                break;
            };
            progress
                .parsed(
                    self.events
                        .span
                        .end
                        .saturating_sub(before)
                        .clamp(1, LONGEST),
                )
                .await;
            if let Some(piece) = self.take(event)? {
                if let Some(holder) = self.open.last_mut() {
                    holder.count += 1;
                }
                return Ok(Some(piece));
            }
        }
        Ok(None)
    }

    fn take(&mut self, event: Event<'a>) -> Result<Option<Piece<'a>>, Finding> {
        let span = self.start + self.events.span.start..self.start + self.events.span.end;
        let is_list_key = matches!(&event, Event::Scalar(key) if QUEUE_LISTS.contains(&&**key));
        let is_after_list_key = std::mem::replace(&mut self.is_after_list_key, is_list_key);
        if event == Event::End {
            return Ok(self.open.pop().map(|mut piece| {
                if piece.is_bracketed {
                    piece.span.end = span.end.max(piece.span.start);
                }
                piece
            }));
        }
        self.values += 1;
        limits::check_values(self.values)?;
        if event == Event::Map && self.open.last().is_some_and(|list| list.lists_queues) {
            self.queues += 1;
            limits::check_nodes(self.queues)?;
            // The root may be in a list too.
            limits::check_depth(self.open.iter().filter(|it| it.lists_queues).count() - 1)?;
        }
        let piece = Piece {
            is_bracketed: self.text[span.start..].starts_with(['{', '[']),
            lists_queues: is_after_list_key && event == Event::List,
            event,
            span,
            count: 0,
        };
        if matches!(piece.event, Event::Scalar(_)) {
            return Ok(Some(piece));
        }
        self.open.push(piece);
        Ok(None)
    }

    fn refusal(&self, fault: Fault) -> Finding {
        let text = &self.text[self.start..self.end];
        let is_json = is_json(text);
        let comment = is_json.then(|| comments::fault(text)).flatten();
        let fault = comment.filter(|it| it.line <= fault.line).unwrap_or(fault);
        let format = if is_json { "JSON" } else { "YAML" };
        with_odd_space(
            refusal(format, line_at(self.text, self.start), fault),
            self.text,
        )
    }
}

fn is_json(text: &str) -> bool {
    let opening = text.trim_start_matches('\u{feff}').trim_start();
    ["{", "[", "//", "/*"]
        .iter()
        .any(|mark| opening.starts_with(mark))
}

/// Refuses JSON with a comment, which as YAML has become part of a key or a value.
pub fn check_uncommented(text: &str) -> Result<(), Finding> {
    let start = if is_json(text) {
        Some(0)
    } else {
        text.find("\n{")
    };
    match start.and_then(|start| Some((start, comments::fault(&text[start..])?))) {
        Some((start, fault)) => Err(refusal("JSON", line_at(text, start), fault)),
        None => Ok(()),
    }
}

fn refusal(format: &str, first_line: u32, Fault { line, reason }: Fault) -> Finding {
    Finding::error("data-syntax", format!("This {format} {reason}."))
        .on_line(first_line + line.saturating_sub(1))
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
