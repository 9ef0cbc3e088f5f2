//! The `//` and `/* */` comments that people write into JSON, which has none.

use std::borrow::Cow;
use std::ops::Range;

use super::Fault;

/// The comments outside strings, up to the end of the first object or list in `text`.
fn comments(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut at, mut depth, mut is_quoted) = (text.as_bytes(), 0, 0_usize, false);
    std::iter::from_fn(move || {
        while at < bytes.len() {
            let start = at;
            at += 1;
            let closing = match bytes[start..] {
                [b'"', ..] => {
                    is_quoted = !is_quoted;
                    continue;
                }
                [b'\\', ..] if is_quoted => {
                    at += 1;
                    continue;
                }
                _ if is_quoted => continue,
                [b'}' | b']', ..] if depth <= 1 => break,
                [bracket @ (b'{' | b'[' | b'}' | b']'), ..] => {
                    depth = if b"{[".contains(&bracket) {
                        depth + 1
                    } else {
                        depth - 1
                    };
                    continue;
                }
                // YAML needs no quotes around an address or a path.
                _ if start > 0 && !b" \t\r\n,\"{}[]".contains(&bytes[start - 1]) => continue,
                [b'/', b'/', ..] => text[at..].find(['\r', '\n']),
                [b'/', b'*', ..] => text[at + 1..].find("*/").map(|end| end + 3),
                _ => continue,
            };
            at = closing.map_or(bytes.len(), |length| at + length);
            return Some(start..at);
        }
        None
    })
}

/// The fault to name in place of another, if the JSON in `text` has a comment.
pub fn fault(text: &str) -> Option<Fault> {
    let line = text[..comments(text).next()?.start].split('\n').count();
    Some(Fault::new(line, "has a comment, which JSON does not allow"))
}

/// `text` with blanks for the comments in the JSON at `start`. All else keeps its place and line.
pub fn blanked(text: &str, start: usize) -> Cow<'_, str> {
    let json = &text[start..];
    if !json.contains("//") && !json.contains("/*") {
        return text.into();
    }
    let (mut clean, mut at) = (String::from(&text[..start]), 0);
    for comment in comments(json) {
        clean += &json[at..comment.start];
        at = comment.end;
        clean.extend(
            json[comment]
                .bytes()
                .map(|byte| if byte == b'\n' { '\n' } else { ' ' }),
        );
    }
    (clean + &json[at..]).into()
}
