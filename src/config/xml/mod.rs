//! XML as a stream of elements that know where they stand.

mod reader;

use std::borrow::Cow;

use smol_str::SmolStr;
use xmlparser::{Reference, Stream};

use super::Span;
pub use reader::{Event, Reader};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attribute {
    pub name: SmolStr,
    pub value: SmolStr,
    /// Of the value, between its quotes.
    pub span: Span,
}

/// The part of `text` that is markup, without the prompts or remarks pasted around it: from the
/// first `<` that starts a line to the end of the last `</closing>`.
pub fn extent(text: &str, closing: &str) -> Option<Span> {
    let starts_line = |&at: &usize| {
        let before = text[..at].trim_end_matches([' ', '\t', '\u{feff}']);
        before.is_empty() || before.ends_with(['\n', '\r'])
    };
    let start = text.match_indices('<').map(|at| at.0).find(starts_line)?;
    let end = last_uncommented(&text[start..], &format!("</{closing}")).and_then(|at| {
        let at = start + at;
        Some(at + text[at..].find('>')? + 1)
    });
    Some(start..end.unwrap_or(text.len()))
}

/// The last place of `tag` outside a comment, such as an old version kept under the new one.
fn last_uncommented(text: &str, tag: &str) -> Option<usize> {
    let mut at = text.rfind(tag)?;
    while text[at..].contains("-->")
        && let Some(opening) = text[..at].rfind("<!--")
        && !text[opening..at].contains("-->")
    {
        at = text[..opening].rfind(tag)?;
    }
    Some(at)
}

/// `text` without the blanks, comments and processing instructions that it starts with.
pub fn past_comments<'a>(text: &'a str) -> &'a str {
    let mut rest = text.trim_start();
    let past = |rest: &'a str, opening, closing| rest.strip_prefix(opening)?.split_once(closing);
    while let Some((_, after)) = past(rest, "<!--", "-->")
        .or_else(|| past(rest, "<?", "?>").filter(|it| !it.0.starts_with("xml ")))
    {
        rest = after.trim_start();
    }
    rest
}

/// What text between tags stands for.
///
/// # Errors
///
/// The place of an `&` that starts no reference which XML knows.
pub fn resolved(written: &str) -> Result<Cow<'_, str>, usize> {
    if !written.bytes().any(|byte| matches!(byte, b'&' | b'\r')) {
        return Ok(written.into());
    }
    let (mut text, mut stream) = (String::new(), Stream::from(written));
    loop {
        text += &with_line_feeds(&stream.consume_bytes(|_, byte| byte != b'&'));
        let at = stream.pos();
        match stream.try_consume_reference() {
            Some(Reference::Char(character)) => text.push(character),
            _ if at == written.len() => return Ok(text.into()),
            _ => return Err(at),
        }
    }
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// `text` as it must be written between tags or quotes.
pub fn escaped(text: &str) -> String {
    let mut written = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => written.push_str("&amp;"),
            '<' => written.push_str("&lt;"),
            '>' => written.push_str("&gt;"),
            '"' | '\'' | '\t' | '\n' | '\r' => written += &format!("&#{};", character as u32),
            _ => written.push(character),
        }
    }
    written
}
