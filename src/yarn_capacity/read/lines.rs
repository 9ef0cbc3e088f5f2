//! `key=value` lines, as Ambari shows them, and properties within a command or a template.

use super::{Collector, Place, Style};
use crate::Finding;
use crate::config::Span;
use crate::config::java;
use crate::yarn_capacity::conf::Entry;

/// What the keys that we look at start with.
const SCHEDULER: &str = "yarn.scheduler.";
/// What Dataproc puts before a key to name its file.
pub const CLOUD_PREFIXES: [&str; 2] = ["capacity-scheduler:", "yarn:"];

/// In any letter case, so that a key which Hadoop passes over for its capitals can be pointed out.
pub fn is_looked_at(key: &str) -> bool {
    (key.get(..SCHEDULER.len())).is_some_and(|start| start.eq_ignore_ascii_case(SCHEDULER))
}

pub fn is_key_character(character: char) -> bool {
    !character.is_whitespace() && !"=:\"'".contains(character)
}

/// Whether the key at `at` is on a line cut out of a JSON object, which is not YAML.
pub fn is_json_member(text: &str, at: usize) -> bool {
    let line = text[at..].split(['\n', '\r']).next().unwrap_or_default();
    text[..at].ends_with('"') && line.trim_end().ends_with(',')
}

pub async fn collect(collector: &mut Collector<'_>, extent: Span) -> Result<(), Finding> {
    let text = collector.text;
    let mut start = extent.start;
    for line in text[extent].split_inclusive(['\n', '\r']) {
        let end = start + line.trim_end_matches(['\n', '\r']).len();
        let is_comment = line.trim_start().starts_with(['#', '!']);
        let mut at = start;
        let key = line.trim_start_matches([' ', '\t']);
        if is_looked_at(key) && key.trim_start_matches(is_key_character).starts_with('=') {
            at = definition(collector, start..end, start + line.len() - key.len())?;
        }
        while let Some(found) = text[at..end].find(SCHEDULER).filter(|_| !is_comment) {
            at = definition(collector, start..end, at + found)?;
        }
        start += line.len();
        collector.progress.parsed(line.len()).await;
    }
    Ok(())
}

/// Reads the definition whose key starts at `at`, and returns where it ends.
fn definition(collector: &mut Collector, line: Span, at: usize) -> Result<usize, Finding> {
    let text = collector.text;
    let offset = |rest: &str| line.end - rest.len();
    let after_key = text[at..line.end].trim_start_matches(is_key_character);
    let name = at..offset(after_key);
    let before = &text[line.start..at];
    let is_cloud = CLOUD_PREFIXES.iter().any(|prefix| before.ends_with(prefix));
    let starts_line = before
        .trim_start_matches([' ', '\t', '\u{feff}'])
        .is_empty();
    let is_quoted = after_key.starts_with(['"', '\'']);
    let separator = after_key[usize::from(is_quoted)..].trim_start_matches(' ');
    let Some(rest) = separator.strip_prefix(['=', ':', '\t']) else {
        if !starts_line {
            return Ok(name.end);
        }
        return Err(
            Finding::error("no-separator", "This key is not followed by = and a value.")
                .on_line(collector.lines.of(at)),
        );
    };
    let quoted = rest.trim_start().strip_prefix('"').filter(|_| is_quoted);
    let (rest, written) = match quoted {
        Some(inside) => (inside, inside.split('"').next().unwrap_or_default()),
        None if is_cloud => (rest, flag_value(rest)),
        None if is_quoted => (rest, rest.trim_end_matches([',', ' '])),
        None => (rest, rest),
    };
    // A lone blank is a value: it stands for nobody, or for no label.
    let value = Some(written.trim())
        .filter(|value| !value.is_empty())
        .unwrap_or(written);
    let start = offset(rest) + written.find(value).unwrap_or(0);
    let is_own_line = starts_line && !is_quoted && separator.starts_with('=');
    collector.input.overrides |= is_cloud;
    let place = Place {
        style: if is_own_line {
            Style::Line
        } else {
            Style::Embedded
        },
        whole: at..offset(rest) + written.len(),
        name: name.clone(),
        value: Some(start..start + value.len()),
        neighbours: (None, None),
    };
    collector.add(Entry::new(java::trim(&text[name]), value), place)?;
    Ok(offset(rest) + written.len())
}

/// The value at the start of the rest of a `--properties` flag.
fn flag_value(rest: &str) -> &str {
    let starts_property = |after: &str| {
        let word = after.trim_start_matches(|each: char| each.is_ascii_lowercase() || each == '-');
        let key = word.strip_prefix(':').filter(|_| word.len() < after.len());
        key.is_some_and(|key| {
            let is_plain = |each: char| each.is_ascii_alphanumeric() || "._-".contains(each);
            key.trim_start_matches(is_plain).starts_with('=')
        })
    };
    let end = rest
        .char_indices()
        .find(|&(at, character)| match character {
            '"' | '\'' | '\\' => true,
            ' ' => rest[at..].starts_with(" --"),
            ',' | '#' | ';' | '|' | '~' => starts_property(&rest[at + 1..]),
            _ => false,
        });
    rest[..end.map_or(rest.len(), |end| end.0)].trim_end_matches([',', '#', ';', '|', '~'])
}
