//! Writes items as YAML.

use super::{At, Shape};
use crate::config::Progress;
use crate::config::data::quoted;
use crate::export::is_command;

/// Gives a list's item as it was written, in place of printing it anew.
pub type Reuse<'a> = &'a dyn Fn(At) -> Option<String>;

/// On one line. As JSON, all but flags and numbers are in quotes.
pub fn flow(item: At, as_json: bool) -> String {
    Flow::new(vec![Piece::Item(item)], as_json, false).finish()
}

pub fn flow_entry(key: At, value: At, as_json: bool) -> String {
    Flow::new(vec![Piece::Item(value), Piece::Key(key)], as_json, false).finish()
}

/// With a line for each map in a list, and no indents, so that depth takes no room.
pub async fn unindented(item: At<'_>, progress: &Progress<'_>) -> String {
    let mut writer = Flow::new(vec![Piece::Item(item)], false, true);
    while writer.step() {
        progress.parsed(4).await;
    }
    writer.text + "\n"
}

enum Piece<'a> {
    Text(&'static str),
    Key(At<'a>),
    Item(At<'a>),
}

struct Flow<'a> {
    text: String,
    /// What is still to be written, with the next piece last.
    left: Vec<Piece<'a>>,
    as_json: bool,
    breaks_lines: bool,
}

impl<'a> Flow<'a> {
    fn new(left: Vec<Piece<'a>>, as_json: bool, breaks_lines: bool) -> Self {
        Self {
            text: String::new(),
            left,
            as_json,
            breaks_lines,
        }
    }

    fn finish(mut self) -> String {
        while self.step() {}
        self.text
    }

    /// Writes one piece, if any is left.
    fn step(&mut self) -> bool {
        match self.left.pop() {
            Some(Piece::Text(text)) => self.text += text,
            Some(Piece::Key(key)) => self.key(key),
            Some(Piece::Item(item)) => self.item(item),
            None => return false,
        }
        true
    }

    fn item(&mut self, item: At<'a>) {
        let later = self.left.len();
        match item.shape() {
            Shape::Null => self.text += "null",
            Shape::Scalar { text, quoted } => {
                let is_literal = || item.real().is_some() || matches!(&**text, "true" | "false");
                self.text += &scalar(text, *quoted || self.as_json && !is_literal());
            }
            Shape::List(items) => {
                self.text.push('[');
                for (place, each) in items.iter().map(|&id| item.doc.at(id)).enumerate() {
                    let gap = match (place, self.breaks_lines && each.is_map()) {
                        (0, false) => "",
                        (0, true) => "\n",
                        (_, false) => ", ",
                        (_, true) => ",\n",
                    };
                    self.left.extend([Piece::Text(gap), Piece::Item(each)]);
                }
                self.left.push(Piece::Text("]"));
            }
            Shape::Map(_) => {
                self.text.push('{');
                for (place, (key, value)) in item.entries().enumerate() {
                    let gap = if place > 0 { ", " } else { "" };
                    self.left
                        .extend([Piece::Text(gap), Piece::Key(key), Piece::Item(value)]);
                }
                self.left.push(Piece::Text("}"));
            }
        }
        self.left[later..].reverse();
    }

    fn key(&mut self, key: At) {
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
