//! Named values that a person supplies beside the text.

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// What the text leaves out, such as the algorithm, as it was typed. In JSON it is an object of
/// strings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings(Vec<(String, String)>);

/// A setting or a question's input, described so that a front end can ask for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub key: &'static str,
    pub label: &'static str,
    /// What holds while it is not set.
    pub default: String,
    /// `(value, label)` pairs to pick from. Empty where it is typed.
    pub choices: Vec<(String, String)>,
}

impl Field {
    /// A field that is typed into.
    pub fn typed(key: &'static str, label: &'static str, default: String) -> Self {
        Self {
            key,
            label,
            default,
            choices: Vec::new(),
        }
    }
}

impl Settings {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter().find(|pair| pair.0 == key).map(|pair| pair.1)
    }

    /// These settings with `key` set, or unset if `value` is blank.
    #[must_use]
    pub fn with(mut self, key: &str, value: &str) -> Self {
        self.0.retain(|pair| pair.0 != key);
        if !value.trim().is_empty() {
            let place = self.0.partition_point(|pair| pair.0.as_str() < key);
            self.0.insert(place, (key.into(), value.trim().into()));
        }
        self
    }

    /// As [`Settings::with`], for a reader who changes one setting of an open tree. A cluster size
    /// that names no partition was that of the one on show, so it does not pass to another.
    #[must_use]
    pub fn changed(self, key: &str, value: &str) -> Self {
        let is_stale =
            key == "partition" && self.get("cluster").is_some_and(|size| !size.contains('@'));
        if is_stale {
            self.with("cluster", "")
        } else {
            self
        }
        .with(key, value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (&**key, &**value))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

// By hand, because a map type would add several kilobytes to the page.
impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Settings {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("settings")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        const MOST: usize = 100;
        while let Some((key, value)) = map.next_entry::<String, String>()? {
            if self.0.len() == MOST {
                return Err(serde::de::Error::invalid_length(MOST, &self));
            }
            self = self.with(&key, &value);
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::Settings;

    #[test]
    fn a_size_stays_with_its_partition() {
        let after = |size| {
            Settings::default()
                .with("cluster", size)
                .changed("partition", "gpu")
        };
        assert_eq!(after("memory=1024").get("cluster"), None);
        assert_eq!(after("@memory=1024").get("cluster"), Some("@memory=1024"));
    }
}
