//! Writes items as YAML.

use super::{At, Shape};
use crate::config::data::quoted;
use crate::export::is_command;

/// Gives a list's item as it was written, in place of printing it anew.
pub type Reuse<'a> = &'a dyn Fn(At) -> Option<String>;

/// On one line. As JSON, all but flags and numbers are in quotes.
pub fn flow(item: At, as_json: bool) -> String {
    let at = |id| item.doc.at(id);
    let joined = |parts: Vec<String>| parts.join(", ");
    match item.shape() {
        Shape::Null => "null".into(),
        Shape::Scalar { text, quoted } => {
            let is_literal = item.real().is_some() || matches!(&**text, "true" | "false");
            scalar(text, *quoted || as_json && !is_literal)
        }
        Shape::List(items) => {
            let items = items.iter().map(|&id| flow(at(id), as_json));
            format!("[{}]", joined(items.collect()))
        }
        Shape::Map(_) => {
            let entries = (item.entries()).map(|(key, value)| flow_entry(key, value, as_json));
            format!("{{{}}}", joined(entries.collect()))
        }
    }
}

pub fn flow_entry(key: At, value: At, as_json: bool) -> String {
    let key = match key.is_scalar() {
        true => scalar(key.text(), as_json || super::scalars::is_null(key.text())),
        false => flow(key, as_json),
    };
    // A reader looks only so far ahead for the colon.
    let mark = if key.len() > 1000 { "? " } else { "" };
    format!("{mark}{key}: {}", flow(value, as_json))
}

fn scalar(text: &str, in_quotes: bool) -> String {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "_./+-".contains(c);
    if !in_quotes && text.chars().all(is_safe) && !text.trim_matches(['-', '.']).is_empty() {
        return text.into();
    }
    let escaped = |c: char| match is_command(c) || ('\u{feff}'..='\u{ffff}').contains(&c) {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.into(),
    };
    quoted(text).chars().map(escaped).collect()
}

/// In lines, each with its line end.
pub fn block(item: At, reuse: Reuse) -> String {
    let is_simple = |(key, _): (At, At)| key.is_scalar() && key.text().len() < 100;
    match item.shape() {
        Shape::List(items) if !items.is_empty() => {
            (items.iter().map(|&id| block_item(item.doc.at(id), reuse))).collect()
        }
        Shape::Map(_) if item.entries().next().is_some() && item.entries().all(is_simple) => (item
            .entries()
            .map(|(key, value)| block_entry(key, value, reuse)))
        .collect(),
        _ => flow(item, false) + "\n",
    }
}

pub fn block_item(item: At, reuse: Reuse) -> String {
    let lines = reuse(item).unwrap_or_else(|| block(item, reuse));
    format!("- {}", indented(&lines, 2, "\n").trim_start())
}

pub fn block_entry(key: At, value: At, reuse: Reuse) -> String {
    if value.is_scalar() || value.is_empty() {
        return flow_entry(key, value, false) + "\n";
    }
    let key = scalar(key.text(), super::scalars::is_null(key.text()));
    format!("{key}:\n{}", indented(&block(value, reuse), 2, "\n"))
}

pub fn indented(lines: &str, columns: usize, newline: &str) -> String {
    let indent = " ".repeat(columns);
    (lines.lines())
        .flat_map(|line| [if line.is_empty() { "" } else { &indent }, line, newline])
        .collect()
}
