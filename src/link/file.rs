//! A snapshot as JSON: the whole of a saved file, and what a link compresses.

use serde::{Deserialize, Serialize};

use super::{Snapshot, VERSION, View, from_newer_version};
use crate::markup::{Fault, comments};
use crate::pace::Pace;
use crate::{Draft, Finding};

#[derive(Serialize, Deserialize)]
struct Saved {
    sharetree: u32,
    draft: Draft,
    #[serde(default)]
    view: View,
}

/// The one key that every version will have.
#[derive(Deserialize)]
struct Version {
    sharetree: u32,
}

/// How many bytes of text are escaped or unescaped between two pauses.
const PIECE: usize = 256 << 10;

pub(super) async fn write(snapshot: &Snapshot, pace: &dyn Pace) -> String {
    const OPENING: &str = "\"text\":\"";
    const SURE: &str = "a snapshot holds only strings and whole numbers";
    let Snapshot { mut draft, view } = snapshot.clone();
    // The text is nearly all of it, so it goes into its place piece by piece.
    let text = std::mem::take(&mut draft.text);
    let saved = Saved {
        sharetree: VERSION,
        draft,
        view,
    };
    let frame = serde_json::to_string(&saved).expect(SURE);
    let (before, after) = frame.split_once(OPENING).expect("a draft has a text");
    let (mut json, mut rest) = ([before, OPENING].concat(), &*text);
    // To grow would be to copy it all at once.
    json.reserve(text.len() + text.len() / 8);
    loop {
        let piece;
        (piece, rest) = rest.split_at(rest.floor_char_boundary(PIECE));
        let quoted = serde_json::to_string(piece).expect(SURE);
        json += &quoted[1..quoted.len() - 1];
        if rest.is_empty() {
            return json + after;
        }
        pace.reached(text.len() - rest.len(), text.len()).await;
    }
}

/// `text` without the Markdown code fence that a ticket or a chat puts around it.
pub(super) fn unfenced(text: &str) -> &str {
    match text.strip_prefix("```") {
        Some(rest) => rest
            .trim_start_matches("json")
            .trim()
            .trim_end_matches("```"),
        None => text,
    }
}

/// Whether `text` opens with one of our keys, which a tool may have put in another order.
pub(super) fn is_saved(text: &str) -> bool {
    let keys = ["\"sharetree\"", "\"draft\"", "\"view\""];
    // One under a comment is damaged, and must not be taken for the text that it holds.
    let (before, object) = text.split_once('{').unwrap_or_default();
    (before.is_empty() || before.starts_with("//") || before.starts_with("/*"))
        && (keys.iter().any(|key| object.trim_start().starts_with(key)))
}

pub(super) async fn read(json: &[u8], pace: &dyn Pace) -> Result<Snapshot, Finding> {
    match read_in_pieces(json, pace).await {
        Some(snapshot) => Ok(snapshot),
        None => parse(json),
    }
}

/// Undoes [`write`] for a long text. `None` for any other JSON, and for a fault, whose place only
/// the whole can give.
async fn read_in_pieces(json: &[u8], pace: &dyn Pace) -> Option<Snapshot> {
    const LONGEST_ESCAPE: usize = r"\u0000".len();
    let opening = format!(r#"{{"sharetree":{VERSION},"draft":{{"text":""#);
    let mut rest = (json.strip_prefix(opening.as_bytes())).filter(|rest| rest.len() > PIECE)?;
    let mut text = String::with_capacity(rest.len());
    let is_between_letters = |bytes: &[u8], at: usize| {
        bytes[at].is_ascii() && !bytes[at - LONGEST_ESCAPE..at].contains(&b'\\')
    };
    while let Some(cut) = (PIECE..rest.len()).find(|&at| is_between_letters(rest, at)) {
        let quoted = [b"\"", &rest[..cut], b"\""].concat();
        // A piece in which the text ends is no string.
        let Ok(piece) = serde_json::from_slice::<String>(&quoted) else {
            break;
        };
        text += &piece;
        rest = &rest[cut..];
        pace.reached(json.len() - rest.len(), json.len()).await;
    }
    let mut snapshot = parse(&[opening.as_bytes(), rest].concat()).ok()?;
    snapshot.draft.text = (text + &snapshot.draft.text).into();
    pace.reached(1, 1).await;
    Some(snapshot)
}

fn parse(json: &[u8]) -> Result<Snapshot, Finding> {
    let Version { sharetree } =
        serde_json::from_slice(json).map_err(|error| {
            match str::from_utf8(json).ok().and_then(comments::fault) {
                Some(Fault { line, reason }) => Finding::error(
                    "file-damaged",
                    format!("Line {line} of this saved tree {reason}."),
                ),
                None => damaged(error),
            }
        })?;
    if sharetree > VERSION {
        return Err(from_newer_version("file"));
    }
    let Saved { draft, view, .. } = serde_json::from_slice(json).map_err(damaged)?;
    Ok(Snapshot { draft, view })
}

fn damaged(error: serde_json::Error) -> Finding {
    let finding = if error.is_eof() {
        Finding::error("file-cut", "This saved tree was cut short.")
    } else {
        Finding::error(
            "file-damaged",
            format!("This saved tree is damaged: {error}."),
        )
    };
    finding.with_hint("Save it again, or ask its sender to.")
}
