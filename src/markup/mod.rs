//! JSON and YAML, read as a stream so that a large document is never held as a tree.

pub mod comments;
pub mod json;
pub mod yaml;

/// Why a document cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// From 1.
    pub line: u32,
    /// What follows "This JSON" or "This YAML" in a sentence.
    pub reason: String,
}

/// Takes a plain value as text, with its keys joined by dots. A list's items have the list's path.
pub type Leaf<'a> = &'a mut dyn FnMut(&str, &str);

/// A list of maps.
pub trait Records {
    /// Passes each value of the next map to `leaf`, except for those under the key `skipped`.
    /// Returns the line on which the map starts, or `None` after the last.
    fn next(&mut self, skipped: &str, leaf: Leaf) -> Result<Option<u32>, Fault>;
}

impl Fault {
    fn new(line: usize, reason: impl Into<String>) -> Self {
        Self {
            line: line as u32,
            reason: reason.into(),
        }
    }
}

/// Adds a key to a path.
fn descend(path: &mut String, key: &str) {
    if !path.is_empty() {
        path.push('.');
    }
    path.push_str(key);
}
