//! The maps of a lesson's YAML, read so that every fault has its line.

use super::Written;
use crate::config::Lines;
use crate::config::data::{self, Datum, Shape};
use crate::config::lookalikes::with_odd_space;
use crate::{Draft, Finding};

/// The most bytes in a lesson, with its aliases expanded.
const MOST_BYTES: usize = 128 << 10;
const MOST_ITEMS: usize = 100;

/// A value, and the file that it is in.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    datum: &'a Datum,
    lines: &'a Lines,
}

/// Gives `read` the top of a file.
pub fn read<T>(text: &str, read: impl Fn(Field) -> Result<T, Finding>) -> Result<T, Finding> {
    within_limit(text.len())?;
    let text = &*Draft::from(text).text;
    if text
        .trim_start_matches('\u{feff}')
        .trim_start()
        .starts_with("```")
    {
        return Err(
            Finding::error("lesson", "This lesson is inside a Markdown code fence.")
                .with_hint("Delete the ``` lines before and after it."),
        );
    }
    let datum = &data::read(text, 0..text.len()).map_err(|fault| fault.or_encoding_of(text))?;
    within_limit(size(datum))?;
    let lines = &Lines::new(text);
    read(Field { datum, lines }).map_err(|fault| match datum.entries() {
        [] => with_odd_space(fault, text).or_encoding_of(text),
        _ => fault,
    })
}

pub fn within_limit(bytes: usize) -> Result<(), Finding> {
    match bytes <= MOST_BYTES {
        true => Ok(()),
        false => Err(Finding::error(
            "lesson",
            format!("This lesson is past the limit of {} KiB.", MOST_BYTES >> 10),
        )),
    }
}

fn size(datum: &Datum) -> usize {
    1 + match &datum.shape {
        Shape::Scalar(text) => text.len(),
        Shape::List(items) => items.iter().map(size).sum(),
        Shape::Map(entries) => entries.iter().map(|it| size(&it.0) + size(&it.1)).sum(),
    }
}

impl<'a> Field<'a> {
    pub fn fault(self, message: impl Into<String>) -> Finding {
        Finding::error("lesson", message.into()).on_line(self.line())
    }

    pub fn is_text(self) -> bool {
        self.datum.text().is_some()
    }

    pub fn written(self) -> Result<Written, Finding> {
        let Some(text) = self.datum.text() else {
            let hint = "Put it in quotes if it starts with { or [, or holds a colon.";
            return Err(self.fault("Text was expected here.").with_hint(hint));
        };
        Ok(Written {
            // The parser spells a missing value `~`.
            text: if text == "~" { "" } else { text }.into(),
            line: self.line(),
        })
    }

    pub fn items(self) -> Result<Vec<Self>, Finding> {
        let Shape::List(items) = &self.datum.shape else {
            return Err(self.fault("A list was expected here."));
        };
        self.check_length(items.len())?;
        Ok(items.iter().map(|item| self.at(item)).collect())
    }

    pub fn entries(self) -> Result<Vec<(Written, Self)>, Finding> {
        let Shape::Map(entries) = &self.datum.shape else {
            return Err(self.fault("Keys with their values were expected here."));
        };
        self.check_length(entries.len())?;
        let mut read: Vec<(Written, Self)> = Vec::new();
        for (key, value) in entries {
            let key = self.at(key).written()?;
            if read.iter().any(|earlier| earlier.0.text == key.text) {
                return Err(key.fault(format!("“{}” is given twice.", key.text)));
            }
            read.push((key, self.at(value)));
        }
        Ok(read)
    }

    /// Refuses a map that has any other key than these.
    pub fn allow(self, keys: &[&str]) -> Result<Self, Finding> {
        let entries = self.entries()?;
        match entries.iter().find(|it| !keys.contains(&&*it.0.text)) {
            Some((key, _)) => Err(unknown(key, "key", &key.text, keys)),
            None => Ok(self),
        }
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.datum.get(key).map(|value| self.at(value))
    }

    pub fn need(self, key: &str) -> Result<Self, Finding> {
        (self.get(key)).ok_or_else(|| self.fault(format!("“{key}” is missing here.")))
    }

    pub fn needed_text(self, key: &str) -> Result<Written, Finding> {
        let written = self.need(key)?.written()?;
        match written.is_empty() {
            true => Err(self.fault(format!("“{key}” is empty here."))),
            false => Ok(written),
        }
    }

    /// Empty if the key is missing.
    pub fn text(self, key: &str) -> Result<Written, Finding> {
        let text = String::new();
        let line = self.line();
        (self.get(key)).map_or(Ok(Written { text, line }), Self::written)
    }

    /// Empty if the key is missing.
    pub fn entries_of(self, key: &str) -> Result<Vec<(Written, Self)>, Finding> {
        self.get(key).map_or(Ok(Vec::new()), Self::entries)
    }

    fn check_length(self, length: usize) -> Result<(), Finding> {
        match length <= MOST_ITEMS {
            true => Ok(()),
            false => Err(self.fault(format!("This is past the limit of {MOST_ITEMS} entries."))),
        }
    }

    fn line(self) -> u32 {
        self.lines.of(self.datum.span.start)
    }

    fn at(self, datum: &'a Datum) -> Self {
        Self { datum, ..self }
    }
}

/// Says that there is no `kind` of thing called `name`, and what there is.
pub fn unknown(place: &Written, kind: &str, name: &str, known: &[&str]) -> Finding {
    let fault = place.fault(format!("There is no {kind} “{name}”."));
    match known {
        [] => fault,
        _ => fault.with_hint(format!("Try one of: {}.", known.join(", "))),
    }
}
