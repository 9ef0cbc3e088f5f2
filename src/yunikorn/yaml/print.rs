//! Writes items as YAML.

use super::{At, Shape};
use crate::config::data::quoted;
use crate::export::is_command;

/// Gives a list's item as it was written, in place of printing it anew.
pub type Reuse<'a> = &'a dyn Fn(At) -> Option<String>;

/// On one line. As JSON, all but flags and numbers are in quotes.
pub fn flow(item: At, as_json: bool) -> String {
    let mut writer = Flow::new(as_json, false);
    writer.item(item);
    writer.text
}

pub fn flow_entry(key: At, value: At, as_json: bool) -> String {
    let mut writer = Flow::new(as_json, false);
    writer.entry(key, value);
    writer.text
}

/// With a line for each map in a list, and no indents, so that depth takes no room.
pub fn unindented(item: At) -> String {
    let mut writer = Flow::new(false, true);
    writer.item(item);
    writer.text + "\n"
}

struct Flow {
    text: String,
    as_json: bool,
    breaks_lines: bool,
}

impl Flow {
    fn new(as_json: bool, breaks_lines: bool) -> Self {
        Self {
            text: String::new(),
            as_json,
            breaks_lines,
        }
    }

    fn item(&mut self, item: At) {
        match item.shape() {
            Shape::Null => self.text += "null",
            Shape::Scalar { text, quoted } => {
                let is_literal = || item.real().is_some() || matches!(&**text, "true" | "false");
                self.text += &scalar(text, *quoted || self.as_json && !is_literal());
            }
            Shape::List(items) => {
                self.text.push('[');
                for (place, each) in items.iter().map(|&id| item.doc.at(id)).enumerate() {
                    self.text += match (place, self.breaks_lines && each.is_map()) {
                        (0, false) => "",
                        (0, true) => "\n",
                        (_, false) => ", ",
                        (_, true) => ",\n",
                    };
                    self.item(each);
                }
                self.text.push(']');
            }
            Shape::Map(_) => {
                self.text.push('{');
                for (place, (key, value)) in item.entries().enumerate() {
                    self.text += if place > 0 { ", " } else { "" };
                    self.entry(key, value);
                }
                self.text.push('}');
            }
        }
    }

    fn entry(&mut self, key: At, value: At) {
        let key = match key.is_scalar() {
            true => scalar(
                key.text(),
                self.as_json || super::scalars::is_null(key.text()),
            ),
            false => flow(key, self.as_json),
        };
        // A reader looks only so far ahead for the colon.
        let mark = if key.len() > 1000 { "? " } else { "" };
        self.text.extend([mark, &key, ": "]);
        self.item(value);
    }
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
