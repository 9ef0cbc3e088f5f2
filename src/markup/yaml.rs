//! YAML as a stream of events with its aliases expanded, and lists of maps within it.

use std::borrow::Cow;
use std::ops::Range;

use granit_parser::{ErrorKind, Options, Parser, StrInput};

use super::{Fault, Leaf, Records, descend};
use crate::limits;

/// How deep values may nest. A level of queues takes up to three.
const DEEPEST: usize = 3 * limits::DEPTH + 20;

/// How many events aliases may repeat in all.
const MOST_REPEATED: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    Map,
    List,
    /// Closes the innermost map or list.
    End,
    Scalar(Cow<'a, str>),
}

/// The events of the first document in a text.
pub struct Events<'a> {
    parser: Parser<'a, StrInput<'a>>,
    /// The line of the latest event, from 1.
    pub line: usize,
    /// The bytes of the latest event, or of the alias that repeats it.
    pub span: Range<usize>,
    /// Each open map and list's anchor, or 0, and where its events start in `kept`.
    open: Vec<(usize, usize)>,
    /// The events that lie under anchors.
    kept: Vec<Event<'a>>,
    /// Each anchor's part of `kept`.
    anchors: Vec<Range<usize>>,
    open_anchors: usize,
    replaying: Range<usize>,
    repeated: usize,
}

impl<'a> Events<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut options = Options::default();
        (options.flow_nesting_limit, options.block_nesting_limit) = (DEEPEST, DEEPEST);
        Self {
            parser: Parser::new_from_str_with_options(text, options),
            line: 1,
            span: 0..0,
            open: Vec::new(),
            kept: Vec::new(),
            anchors: Vec::new(),
            open_anchors: 0,
            replaying: 0..0,
            repeated: 0,
        }
    }

    /// `None` after the last.
    pub fn pull(&mut self) -> Result<Option<Event<'a>>, Fault> {
        let Some((event, anchor)) = self.unexpanded()? else {
            return Ok(None);
        };
        let start = self.kept.len();
        self.open_anchors += usize::from(anchor > 0);
        if self.open_anchors > 0 {
            self.kept.push(event.clone());
        }
        let closed = match event {
            Event::Map | Event::List if self.open.len() == DEEPEST => {
                return Err(too_deep(self.line));
            }
            Event::Map | Event::List => {
                self.open.push((anchor, start));
                None
            }
            Event::End => self.open.pop(),
            Event::Scalar(_) => Some((anchor, start)),
        };
        if let Some((anchor, start)) = closed.filter(|closed| closed.0 > 0) {
            self.open_anchors -= 1;
            self.anchors
                .resize(self.anchors.len().max(anchor + 1), 0..0);
            self.anchors[anchor] = start..self.kept.len();
        }
        Ok(Some(event))
    }

    /// The next event and its anchor.
    fn unexpanded(&mut self) -> Result<Option<(Event<'a>, usize)>, Fault> {
        use granit_parser::Event as Parsed;
        loop {
            if let Some(place) = self.replaying.next() {
                let event = self.kept[place].clone();
                self.repeated += match &event {
                    Event::Scalar(text) => 1 + text.len() / 64,
                    _ => 1,
                };
                if self.repeated > MOST_REPEATED {
                    return Err(Fault::new(
                        self.line,
                        "has aliases that expand past the limit of a million values",
                    ));
                }
                return Ok(Some((event, 0)));
            }
            let Some(parsed) = self.parser.next() else {
                return Ok(None);
            };
            let (parsed, span) = parsed.map_err(|error| match error.kind() {
                ErrorKind::RecursionLimitExceeded => too_deep(error.marker().line()),
                _ => Fault::new(error.marker().line(), "is not well formed"),
            })?;
            self.line = span.start.line();
            self.span = span.byte_range().unwrap_or_default();
            return Ok(Some(match parsed {
                Parsed::MappingStart { anchor_id, .. } => (Event::Map, anchor_id),
                Parsed::SequenceStart { anchor_id, .. } => (Event::List, anchor_id),
                Parsed::MappingEnd { .. } | Parsed::SequenceEnd { .. } => (Event::End, 0),
                Parsed::Scalar {
                    value, anchor_id, ..
                } => (Event::Scalar(value), anchor_id),
                Parsed::Alias { anchor_id, .. } => {
                    let complete = self
                        .anchors
                        .get(anchor_id)
                        .filter(|events| !events.is_empty());
                    let inside_itself =
                        || Fault::new(self.line, "has an alias inside its own anchor");
                    self.replaying = complete.ok_or_else(inside_itself)?.clone();
                    continue;
                }
                Parsed::DocumentEnd { .. } => return Ok(None),
                _ => continue,
            }));
        }
    }

    /// Passes over the rest of a value that began with `first`.
    pub fn skip(&mut self, first: &Event) -> Result<(), Fault> {
        let depth = self.open.len();
        while matches!(first, Event::Map | Event::List)
            && self.open.len() >= depth
            && self.pull()?.is_some()
        {}
        Ok(())
    }
}

fn too_deep(line: usize) -> Fault {
    Fault::new(
        line,
        format!("is nested past the limit of {DEEPEST} levels"),
    )
}

/// The maps in a list, one at a time.
pub struct List<'a> {
    events: Events<'a>,
    /// The key to look for, until its list is reached.
    key: Option<&'a str>,
}

impl<'a> List<'a> {
    /// The first list under `key`.
    pub fn under(key: &'a str, text: &'a str) -> Self {
        Self {
            events: Events::new(text),
            key: Some(key),
        }
    }

    fn walk(
        &mut self,
        first: Event,
        path: &mut String,
        skipped: &str,
        leaf: Leaf,
    ) -> Result<(), Fault> {
        if let Event::Scalar(text) = &first {
            // The parser spells a missing value `~`.
            leaf(path, if text == "~" { "" } else { text });
            return Ok(());
        }
        while let Some(event) = self.events.pull()?.filter(|event| *event != Event::End) {
            if first == Event::List {
                self.walk(event, path, skipped, leaf)?;
                continue;
            }
            self.events.skip(&event)?;
            let Some(value) = self.events.pull()? else {
                break;
            };
            match event {
                Event::Scalar(key) if key != skipped => {
                    let outer = path.len();
                    descend(path, &key);
                    self.walk(value, path, skipped, leaf)?;
                    path.truncate(outer);
                }
                _ => self.events.skip(&value)?,
            }
        }
        Ok(())
    }
}

impl Records for List<'_> {
    fn next(&mut self, skipped: &str, leaf: Leaf) -> Result<Option<u32>, Fault> {
        let mut after_key = false;
        while let Some(key) = self.key {
            match self.events.pull()? {
                Some(Event::List) if after_key => self.key = None,
                Some(event) => after_key = matches!(event, Event::Scalar(text) if text == key),
                None => return Ok(None),
            }
        }
        if self.events.pull()? != Some(Event::Map) {
            return Ok(None);
        }
        let line = self.events.line as u32;
        self.walk(Event::Map, &mut String::new(), skipped, leaf)?;
        Ok(Some(line))
    }
}
