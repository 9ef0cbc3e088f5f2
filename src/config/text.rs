//! Places in a text, and changes to it that leave the rest as it was.

use super::Progress;

/// How much text is gone through between pauses.
const CHUNK: usize = 1 << 16;

/// A range of bytes in the source text.
pub type Span = std::ops::Range<usize>;

/// Finds the line of a byte.
#[derive(Debug)]
pub struct Lines(Vec<u32>);

impl Lines {
    pub fn new(text: &str) -> Self {
        Progress::unpaced(async |progress| Self::read(text, progress).await)
    }

    pub async fn read(text: &str, progress: &Progress<'_>) -> Self {
        let mut ends = Vec::new();
        for (start, chunk) in (0..).step_by(CHUNK).zip(text.as_bytes().chunks(CHUNK)) {
            ends.extend(
                (start..)
                    .zip(chunk)
                    .filter(|it| *it.1 == b'\n')
                    .map(|it| it.0),
            );
            progress.parsed(CHUNK / 16).await;
        }
        Self(ends)
    }

    /// From 1.
    pub fn of(&self, offset: usize) -> u32 {
        self.0.partition_point(|&end| (end as usize) < offset) as u32 + 1
    }
}

/// How often one byte and the next are a `mark`: a quick way to see that a text holds too much.
pub async fn count_marks(
    text: &str,
    mark: impl Fn(u8, u8) -> bool,
    progress: &Progress<'_>,
) -> usize {
    let mut count = 0;
    for chunk in text.as_bytes().chunks(CHUNK) {
        count += chunk
            .iter()
            .zip(&chunk[1..])
            .filter(|pair| mark(*pair.0, *pair.1))
            .count();
        progress.parsed(chunk.len() / 16).await;
    }
    count
}

/// The line of one byte, from 1.
pub fn line_at(text: &str, offset: usize) -> u32 {
    text.bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count() as u32
        + 1
}

/// The line end that `text` uses.
pub fn newline_of(text: &str) -> &'static str {
    match text.split_once('\n') {
        Some((first, _)) if first.ends_with('\r') => "\r\n",
        _ => "\n",
    }
}

/// The blanks before `offset`, if nothing else is before it on its line.
pub fn indent_at(text: &str, offset: usize) -> Option<&str> {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then(|| &text[before.len()..offset])
}

/// Changes to a text, each placed in the original.
///
/// ```
/// use sharetree::config::Patch;
///
/// let mut patch = Patch::new("a=1\n  b=2\nc=3\n");
/// patch.remove(6..9);
/// patch.replace(2..3, "7");
/// patch.insert(14, "d=4\n");
/// assert_eq!(patch.finish(), "a=7\nc=3\nd=4\n");
/// ```
#[derive(Debug)]
pub struct Patch<'a> {
    text: &'a str,
    changes: Vec<(Span, String)>,
}

impl<'a> Patch<'a> {
    pub fn new(text: &'a str) -> Self {
        let changes = Vec::new();
        Self { text, changes }
    }

    pub fn replace(&mut self, span: Span, with: impl Into<String>) {
        self.changes.push((span, with.into()));
    }

    /// Insertions at one place come out in the order in which they were made.
    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Removes `span`, and its lines too if nothing else is on them.
    pub fn remove(&mut self, span: Span) {
        let after = self.text[span.end..].trim_start_matches([' ', '\t', '\r']);
        let rest = after.strip_prefix('\n').or(after.is_empty().then_some(""));
        let span = match (indent_at(self.text, span.start), rest) {
            (Some(indent), Some(rest)) => span.start - indent.len()..self.text.len() - rest.len(),
            _ => span,
        };
        self.replace(span, "");
    }

    /// The changed text. Where two changes overlap, no byte is written twice.
    pub fn finish(self) -> String {
        Progress::unpaced(async |progress| self.finish_paced(progress).await)
    }

    /// As [`Patch::finish`], with pauses.
    pub async fn finish_paced(mut self, progress: &Progress<'_>) -> String {
        self.changes.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut parts, mut at) = (Vec::new(), 0);
        for (span, with) in &self.changes {
            parts.extend([&self.text[at..span.start.max(at)], with]);
            at = span.end.max(at);
        }
        parts.push(&self.text[at..]);
        joined(&parts, progress).await
    }
}

/// `parts` as one text. To copy the largest text in one go would hold up a dozen frames.
pub async fn joined(parts: &[&str], progress: &Progress<'_>) -> String {
    let mut whole = String::with_capacity(parts.iter().map(|part| part.len()).sum());
    for mut rest in parts.iter().copied() {
        while !rest.is_empty() {
            let chunk;
            (chunk, rest) = rest.split_at(rest.floor_char_boundary(CHUNK));
            whole += chunk;
            progress.parsed(chunk.len() / 16).await;
        }
    }
    whole
}
