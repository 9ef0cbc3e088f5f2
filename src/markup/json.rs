//! Lists of JSON objects.

use std::borrow::Cow;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Fault, Leaf, Records, comments, descend};

/// Values nested deeper than this are passed over. Each level scans its text once more.
const LEVELS: usize = 4;

/// The objects in a list, one at a time.
pub struct List<'a> {
    text: Cow<'a, str>,
    at: usize,
    line: usize,
    /// Whether a `]` must end it.
    bracketed: bool,
}

impl<'a> List<'a> {
    /// The first list under `key`. Without one, it is the objects that the text starts with, as
    /// `jq` leaves them.
    pub fn under(key: &str, text: &'a str) -> Self {
        let quoted = format!("\"{key}\"");
        let listed = text.match_indices(&quoted).find_map(|(at, _)| {
            let value = text[at + quoted.len()..].trim_start().strip_prefix(':')?;
            value.trim_start().strip_prefix('[')
        });
        let items = listed.or(text.trim_start().strip_prefix('['));
        let mut list = Self {
            text: text.into(),
            at: 0,
            line: 1,
            bracketed: items.is_some(),
        };
        list.advance(text.len() - items.unwrap_or(text).len());
        list
    }

    fn advance(&mut self, bytes: usize) {
        let passed = &self.text.as_bytes()[self.at..self.at + bytes];
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
        self.at += bytes;
    }
}

impl Records for List<'_> {
    fn next(&mut self, skipped: &str, leaf: Leaf) -> Result<Option<u32>, Fault> {
        let record = self.record(skipped, leaf);
        record.map_err(|fault| match comments::fault(&self.text[self.at..]) {
            Some(mut comment) => {
                comment.line += self.line as u32 - 1;
                comment
            }
            None => fault,
        })
    }
}

impl List<'_> {
    fn record(&mut self, skipped: &str, leaf: Leaf) -> Result<Option<u32>, Fault> {
        let rest = &self.text[self.at..];
        self.advance(rest.len() - rest.trim_start_matches([' ', '\t', '\r', '\n', ',']).len());
        let rest = &self.text[self.at..];
        match rest.bytes().next() {
            Some(b'{') => {}
            Some(b']') => return Ok(None),
            _ if !self.bracketed => return Ok(None),
            _ => {
                return Err(Fault::new(
                    self.line,
                    "breaks off before the end of its list",
                ));
            }
        }
        let mut end = rest.as_ptr() as usize;
        let walk = Walk {
            path: &mut String::new(),
            level: 0,
            end: &mut end,
            skipped,
            leaf,
        };
        match walk.deserialize(&mut serde_json::Deserializer::from_str(rest)) {
            Ok(()) => {
                let last_value = end - rest.as_ptr() as usize;
                let length = last_value + rest[last_value..].find('}').map_or(0, |at| at + 1);
                let line = self.line as u32;
                self.advance(length);
                Ok(Some(line))
            }
            // json-c writes infinity as a bare word, which is not JSON.
            Err(_) if matches!(self.text, Cow::Borrowed(_)) && rest.contains("Infinity") => {
                let mended = rest
                    .replace(": Infinity", ": 1e999")
                    .replace(":Infinity", ":1e999");
                (self.text, self.at) = (mended.into(), 0);
                self.record(skipped, leaf)
            }
            Err(error) => {
                let reason = if error.is_eof() {
                    "breaks off inside a record"
                } else {
                    "is not well formed"
                };
                Err(Fault::new(
                    self.line + error.line().saturating_sub(1),
                    reason,
                ))
            }
        }
    }
}

/// Visits the values of an object or list. Numbers stay text, so that none is rounded.
struct Walk<'a> {
    path: &'a mut String,
    level: usize,
    /// The address after the last value seen.
    end: &'a mut usize,
    skipped: &'a str,
    leaf: Leaf<'a>,
}

impl Walk<'_> {
    fn value(&mut self, text: &str) -> Result<(), serde_json::Error> {
        match text.as_bytes()[0] {
            b'{' | b'[' if self.level < LEVELS => {
                let inner = Walk {
                    path: self.path,
                    level: self.level + 1,
                    end: &mut 0,
                    skipped: self.skipped,
                    leaf: self.leaf,
                };
                inner.deserialize(&mut serde_json::Deserializer::from_str(text))?;
            }
            b'{' | b'[' | b'n' => {}
            b'"' => (self.leaf)(self.path, &string(text)?),
            _ => (self.leaf)(self.path, text),
        }
        Ok(())
    }
}

fn string(quoted: &str) -> Result<Cow<'_, str>, serde_json::Error> {
    match quoted.contains('\\') {
        true => serde_json::from_str::<String>(quoted).map(Cow::from),
        false => Ok(quoted.trim_matches('"').into()),
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: serde::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        let outer = self.path.len();
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            let (key, value) = (key.get().trim_matches('"'), value.get());
            *self.end = value.as_ptr() as usize + value.len();
            if key != self.skipped {
                descend(self.path, key);
                self.value(value)
                    .map_err(|_| A::Error::custom("bad string"))?;
                self.path.truncate(outer);
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        while let Some(item) = list.next_element::<&RawValue>()? {
            self.value(item.get())
                .map_err(|_| A::Error::custom("bad string"))?;
        }
        Ok(())
    }
}
