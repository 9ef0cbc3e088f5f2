//! Finds the config: bare, in a ConfigMap, or in Helm values.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::GzDecoder;

use crate::config::{Progress, Span, line_at};
use crate::yunikorn::yaml::{At, Doc};
use crate::{Finding, limits};

pub struct Found {
    pub doc: Doc,
    pub holder: Holder,
}

/// What the spans of a config's items count in.
pub enum Holder {
    /// The text itself.
    Text,
    /// The `inner` text of the string at `span`.
    Quoted { span: Span, inner: String },
    /// The `inner` text that the base64 at `span` inflates to.
    Packed { span: Span, inner: String },
}

pub async fn unwrap(text: &str, progress: &Progress<'_>) -> Result<Found, Finding> {
    let mut docs = Vec::new();
    for span in documents(text, progress).await {
        let marks = ["artitions", "queue", "policyGroup"];
        let part = &text[span.clone()];
        if marks.iter().any(|mark| part.contains(mark)) || crate::config::is_reduced(part) {
            let doc = Doc::read_paced(text, span, progress).await?;
            let is_bare = !doc.top().field("partitions").is_null();
            docs.push(doc);
            // Like YuniKorn, read no further.
            if is_bare {
                break;
            }
        }
    }
    let mut entries = Vec::new();
    (docs.iter()).for_each(|doc| gather(doc.top(), false, &mut entries));
    // Of equals, `max_by_key` takes the last.
    entries.reverse();
    let best = |key: &str| {
        let under_key = entries.iter().filter(|entry| entry.key.text() == key);
        under_key.max_by_key(|entry| entry.overrides)
    };
    let group = best("service.policyGroup").map_or("queues", |entry| entry.value.text());
    let candidates = [format!("{group}.yaml"), format!("{group}.yaml.gz")];
    let held = (candidates.iter().filter_map(|key| best(key))).max_by_key(|entry| entry.overrides);
    match held.or_else(|| best("configuration")) {
        Some(entry) => open(entry, text, progress).await,
        None => Ok(Found {
            doc: docs.pop().unwrap_or_default(),
            holder: Holder::Text,
        }),
    }
}

/// The parts between lines of `---`, without a fence or a shell's prompt.
async fn documents(text: &str, progress: &Progress<'_>) -> Vec<Span> {
    let mut at = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut spans = Vec::from([Span { start: at, end: at }]);
    for line in text[at..].split_inclusive('\n') {
        at += line.len();
        progress.parsed(2).await;
        let is_break =
            line.starts_with("---") && line.split('#').next().map(str::trim_end) == Some("---");
        let is_frame = ["```", "$ ", "kubectl ", "curl "].map(|mark| line.starts_with(mark));
        match spans.last_mut() {
            Some(span) if !is_break && !is_frame.contains(&true) => span.end = at,
            _ => spans.push(at..at),
        }
    }
    spans
}

/// A key with a text under it, anywhere in a wrapper.
struct Entry<'a> {
    key: At<'a>,
    value: At<'a>,
    /// Whether it is in `yunikorn-configs`, which wins over `yunikorn-defaults`.
    overrides: bool,
}

fn gather<'a>(item: At<'a>, overrides: bool, entries: &mut Vec<Entry<'a>>) {
    let overrides = overrides || item.get("metadata").get("name").text() == "yunikorn-configs";
    (item.items()).for_each(|(_, item)| gather(item, overrides, entries));
    for (key, value) in item.entries() {
        match key.text() {
            "partitions" | "Partitions" | "extra" | "Extra" | "children" | "properties" => {}
            _ if value.text().is_empty() => gather(value, overrides, entries),
            _ => entries.push(Entry {
                key,
                value,
                overrides,
            }),
        }
    }
}

async fn open(entry: &Entry<'_>, text: &str, progress: &Progress<'_>) -> Result<Found, Finding> {
    let (span, value) = (entry.value.span(), entry.value.text());
    let after_key = entry.key.span().end;
    let rest = text.get(after_key..span.end).unwrap_or_default();
    let (header, block) = rest.split_once('\n').unwrap_or_default();
    let is_packed = entry.key.text().ends_with(".gz");
    if header.trim_start_matches([':', ' ']).starts_with('|') && !is_packed {
        // A literal block is YAML where it stands, so its lines are those of the text.
        let mut start = span.end - block.len();
        let is_preamble =
            |line: &&str| matches!(line.trim(), "" | "---") || line.trim().starts_with('#');
        start += (block
            .split_inclusive('\n')
            .take_while(is_preamble)
            .map(str::len))
        .sum::<usize>();
        let (doc, holder) = (
            Doc::read_paced(text, start..span.end, progress).await?,
            Holder::Text,
        );
        return Ok(Found { doc, holder });
    }
    let on_line = |finding: Finding| finding.on_line(line_at(text, span.start));
    let inner = match is_packed {
        true => inflate(value).map_err(on_line)?,
        false => value.into(),
    };
    let doc = Doc::read_paced(&inner, 0..inner.len(), progress)
        .await
        .map_err(on_line)?;
    let holder = match is_packed {
        true => Holder::Packed { span, inner },
        false => Holder::Quoted { span, inner },
    };
    Ok(Found { doc, holder })
}

fn inflate(packed: &str) -> Result<String, Finding> {
    let damaged = || {
        Finding::error(
            "bad-packing",
            "This value is not the base64 of a gzip file.",
        )
    };
    let bytes = STANDARD.decode(packed.split_whitespace().collect::<String>());
    let mut inner = String::new();
    (GzDecoder::new(&bytes.map_err(|_| damaged())?[..]).take(limits::BYTES as u64 + 1))
        .read_to_string(&mut inner)
        .map_err(|_| damaged())?;
    limits::check_bytes(inner.len())?;
    Ok(inner)
}
