//! Joins XML's tokens into events, and checks that they fit together.

use std::borrow::Cow;

use xmlparser::{ElementEnd, StrSpan, Token, Tokenizer};

use super::{Attribute, resolved, with_line_feeds};
use crate::config::lookalikes::lookalike;
use crate::config::text::count_marks;
use crate::config::{Progress, Span, line_at};
use crate::{Finding, limits};

/// How deep elements may nest: a little more than queues may.
const DEEPEST: usize = limits::DEPTH + 28;
/// The most attributes of one element, and the most prefixes in force.
const MOST_ATTRIBUTES: usize = 256;
const BREAKS_OFF: &str = "it breaks off before its last closing tag";

pub enum Event<'a> {
    Open {
        /// With its prefix.
        name: &'a str,
        attributes: Vec<Attribute>,
    },
    /// With references and CDATA resolved, and not trimmed.
    Text(Cow<'a, str>),
    Close {
        /// From the element's first `<` to its last `>`.
        span: Span,
        /// Between its tags. `None` for `<a/>`.
        inside: Option<Span>,
    },
}

pub struct Reader<'a> {
    text: &'a str,
    /// Where the markup stands in `text`.
    extent: Span,
    tokens: Tokenizer<'a>,
    /// Where the latest token ends in `text`.
    at: usize,
    open: Vec<Opened<'a>>,
    /// Those of the tag that is being read.
    attributes: Vec<Attribute>,
    prefixes: Vec<&'a str>,
    /// Whether the latest tag was like `<a/>`, and has yet to be closed.
    is_empty: bool,
    has_element: bool,
    is_fragment: bool,
}

struct Opened<'a> {
    name: &'a str,
    start: usize,
    inside: usize,
    /// How many prefixes were in force before it.
    prefixes: usize,
}

impl<'a> Reader<'a> {
    /// Reads that `extent` of `text`. A fragment is elements without the one around them.
    pub fn new(text: &'a str, extent: Span, is_fragment: bool) -> Self {
        let markup = &text[extent.clone()];
        Self {
            text,
            at: extent.start,
            extent,
            tokens: match is_fragment {
                true => Tokenizer::from_fragment(markup, 0..markup.len()),
                false => Tokenizer::from(markup),
            },
            open: Vec::new(),
            attributes: Vec::new(),
            prefixes: vec!["xml"],
            is_empty: false,
            has_element: false,
            is_fragment,
        }
    }

    /// `None` after the last.
    ///
    /// # Errors
    ///
    /// It is not well formed, declares entities or is past a limit.
    pub async fn next(&mut self, progress: &Progress<'_>) -> Result<Option<Event<'a>>, Finding> {
        if self.at == self.extent.start && self.extent.len() > limits::ELEMENTS * "<a>".len() {
            let opens = |first, second| first == b'<' && second != b'/';
            limits::check_elements(
                count_marks(&self.text[self.extent.clone()], opens, progress).await,
            )?;
        }
        if std::mem::take(&mut self.is_empty) {
            return Ok(self.close(None));
        }
        while let Some(token) = self.tokens.next() {
            let token = token.map_err(|error| self.refusal(error))?;
            self.at = self.extent.start + token.span().end();
            progress.parsed(token.span().len()).await;
            if let Some(event) = self.take(token)? {
                return Ok(Some(event));
            }
        }
        match self.open.is_empty() && (self.has_element || self.is_fragment) {
            true => Ok(None),
            false => Err(self.malformed(BREAKS_OFF, self.last())),
        }
    }

    fn take(&mut self, token: Token<'a>) -> Result<Option<Event<'a>>, Finding> {
        let start = self.extent.start + token.span().start();
        match token {
            Token::ElementStart { span, .. } => {
                self.has_element = true;
                if self.open.len() > DEEPEST {
                    limits::check_depth(self.open.len())?;
                }
                let (name, prefixes) = (&span.as_str()[1..], self.prefixes.len());
                self.open.push(Opened {
                    name,
                    start,
                    inside: start,
                    prefixes,
                });
            }
            Token::Attribute { local, value, .. } => {
                let name = &self.text[start..self.extent.start + local.end()];
                self.attribute(name, value)?;
            }
            Token::ElementEnd {
                end: ElementEnd::Close(_, local),
                ..
            } => {
                let name = &self.text[start + "</".len()..self.extent.start + local.end()];
                let reason = match self.open.last() {
                    Some(last) if last.name == name => return Ok(self.close(Some(start))),
                    Some(last) => format!("</{name}> comes while <{}> is still open", last.name),
                    None => format!("</{name}> closes nothing"),
                };
                return Err(self.malformed(&reason, start));
            }
            Token::ElementEnd { end, .. } => {
                self.is_empty = end == ElementEnd::Empty;
                return self.opened();
            }
            Token::Text { text } => return Ok(Some(Event::Text(self.resolved(text)?))),
            Token::Cdata { text, .. } => {
                return Ok(Some(Event::Text(with_line_feeds(&text).into())));
            }
            // A few entities can expand to gigabytes.
            Token::EntityDeclaration { .. } => {
                let message = "XML that declares entities cannot be read.";
                return Err(Finding::error("xml-entities", message)
                    .with_hint("Expand them first, as xmllint --noent --dropdtd does."));
            }
            _ => {}
        }
        Ok(None)
    }

    fn attribute(&mut self, name: &'a str, written: StrSpan<'a>) -> Result<(), Finding> {
        let start = self.extent.start + written.start();
        if self.attributes.iter().any(|known| known.name == name) {
            return Err(self.malformed(&format!("the attribute {name} comes twice"), start));
        }
        if self.attributes.len().max(self.prefixes.len()) == MOST_ATTRIBUTES {
            let message = format!("This tag is past the limit of {MOST_ATTRIBUTES} attributes.");
            return Err(
                Finding::error("too-many-nodes", message).on_line(line_at(self.text, start))
            );
        }
        self.prefixes.extend(name.strip_prefix("xmlns:"));
        let mut value = self.resolved(written)?;
        if written.contains(['\t', '\n', '\r']) {
            let spaced = with_line_feeds(&written).replace(['\t', '\n'], " ");
            value = resolved(&spaced).unwrap_or_default().into_owned().into();
        }
        self.attributes.push(Attribute {
            name: name.into(),
            value: (*value).into(),
            span: start..start + written.len(),
        });
        Ok(())
    }

    fn opened(&mut self) -> Result<Option<Event<'a>>, Finding> {
        let Some(last) = self.open.last_mut() else {
            return Ok(None);
        };
        last.inside = self.at;
        let (name, start) = (last.name, last.start);
        (self.attributes).retain(|each| each.name.split(':').next() != Some("xmlns"));
        let names = self.attributes.iter().map(|each| &*each.name).chain([name]);
        let undeclared = (names.filter_map(|name| Some(name.split_once(':')?.0)))
            .find(|prefix| !self.prefixes.contains(prefix));
        if let Some(prefix) = undeclared {
            return Err(self.malformed(&format!("no xmlns:{prefix} declares that prefix"), start));
        }
        let attributes = std::mem::take(&mut self.attributes);
        Ok(Some(Event::Open { name, attributes }))
    }

    /// `closing` is where the closing tag starts.
    fn close(&mut self, closing: Option<usize>) -> Option<Event<'a>> {
        let opened = self.open.pop()?;
        self.prefixes.truncate(opened.prefixes);
        Some(Event::Close {
            span: opened.start..self.at,
            inside: closing.map(|end| opened.inside..end),
        })
    }

    fn resolved(&self, written: StrSpan<'a>) -> Result<Cow<'a, str>, Finding> {
        resolved(written.as_str()).map_err(|at| {
            let reason = "an & starts no reference that XML knows, such as &amp;";
            self.malformed(reason, self.extent.start + written.start() + at)
        })
    }

    fn last(&self) -> usize {
        self.text[..self.extent.end].trim_end().len()
    }

    fn refusal(&self, error: xmlparser::Error) -> Finding {
        let reason = (error.to_string()).replace(&format!(" at {} cause", error.pos()), ",");
        if reason.ends_with("end of stream") {
            return self.malformed(BREAKS_OFF, self.last());
        }
        // A place at the end is that of the cause.
        let place = reason.rsplit_once(" at ");
        let row = place.and_then(|(_, place)| place.split_once(':')?.0.parse().ok());
        let line = line_at(self.text, self.extent.start) + row.unwrap_or(error.pos().row) - 1;
        let written = self.text.lines().nth(line as usize - 1).unwrap_or_default();
        let reason = match (place.map_or(&*reason, |parts| parts.0), lookalike(written)) {
            ("unknown token", _) if written.contains("<?xml ") => {
                "<?xml ?> can only come first".into()
            }
            (_, Some(character)) => format!("this line has {character}"),
            (reason, None) => reason.into(),
        };
        self.malformed(&reason, 0).on_line(line)
    }

    fn malformed(&self, reason: &str, at: usize) -> Finding {
        Finding::error(
            "xml-syntax",
            format!("This XML is not well formed: {reason}."),
        )
        .on_line(line_at(self.text, at))
    }
}
