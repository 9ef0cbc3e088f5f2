//! From text to a [`Doc`].

use super::{ABSENT, Doc, Id, Shape, scalars};
use crate::Finding;
use crate::config::data::Reader;
use crate::config::{Progress, Span};
use crate::markup::yaml::Event;

impl Doc {
    /// The first document in that `span` of `text`.
    pub fn read(text: &str, span: Span) -> Result<Self, Finding> {
        Progress::unpaced(async |progress| Self::read_paced(text, span, progress).await)
    }

    /// Each item's span is its own bytes. A missing value stands where its key ends.
    pub async fn read_paced(
        text: &str,
        span: Span,
        progress: &Progress<'_>,
    ) -> Result<Self, Finding> {
        let (mut doc, mut after) = (Self::default(), span.start);
        let mut reader = Reader::new(text, span);
        let mut ids: Vec<Id> = Vec::new();
        while let Some(piece) = reader.next(progress).await? {
            let (start, first) = (piece.span.start, ids.len() - piece.count);
            let raw = text[piece.span].trim_end();
            let own = start..start + raw.len();
            let whole = if piece.is_bracketed {
                own.clone()
            } else {
                start..after.max(start)
            };
            let (shape, span) = match piece.event {
                Event::Scalar(value) if value == "~" && !raw.contains(['~', '*']) => {
                    (Shape::Null, after..after)
                }
                Event::Scalar(value) => (scalar(&value, raw), own),
                Event::List => (Shape::List(ids[first..].to_vec()), whole),
                _ => {
                    let entries = ids[first..].chunks_exact(2).map(|pair| (pair[0], pair[1]));
                    (Shape::Map(entries.collect()), whole)
                }
            };
            after = span.end;
            ids.truncate(first);
            ids.push(doc.add(shape, span));
        }
        doc.top = ids.pop().unwrap_or(ABSENT);
        Ok(doc)
    }
}

/// `raw` is how it is written.
fn scalar(value: &str, raw: &str) -> Shape {
    let quoted = value.is_empty() || raw != value && !raw.starts_with('*');
    match !quoted && scalars::is_null(value) {
        true => Shape::Null,
        false => Shape::Scalar {
            text: value.into(),
            quoted,
        },
    }
}
