//! The file for a link: its queues, the settings that give a value, and what a finding points at.

use super::creation;
use super::explained::Explained;
use super::export::attribute;
use super::fields::field;
use super::keys::{self, ACLS, ALLOCATIONS, Key, PLACEMENT, RESERVATION, SPARK_MINIMUM, USER};
use super::model::DEFAULT;
use super::options::{ALGORITHM, BUSY, DEFAULT_QUEUE, NOBODY, could_be_registered};
use super::order::PLACE;
use super::tags::{TOP, Tag, TagId, Tags};
use super::{FILE_NAME, words};
use crate::config::spelling::meant;
use crate::config::xml::escaped;
use crate::config::{Progress, cluster, java, reduced_for};
use crate::pace::{Pace, Work};
use crate::scheduler::{NameKind, Rename, Source};
use crate::tree::NodeKind;

pub const WITHHELD: &str = "withheld";
/// What a value may hold beside numbers and resources.
const WORDS: &str = "fair fifo drf true false yes no kb mb gb tb ki mi gi ti withheld";

impl Explained {
    async fn reduce(&self, rename: Rename<'_>, pace: &dyn Pace) -> String {
        let tags = &self.model.tags;
        let progress = &Progress::over(pace, tags.count() + self.nodes.len());
        let mut cited = vec![false; tags.count()];
        for &tag in &self.review().cited {
            std::iter::successors(Some(tag), |&it| tags[it].parent).for_each(|it| cited[it] = true);
        }
        let mut writer = Writer {
            tags,
            resources: &self.resources,
            cited,
            places: creation::telling_places(&self.model, progress).await,
            progress,
            has_renamed: false,
            is_reduced: self.model.is_reduced,
            rename,
            text: format!("<!-- {} -->\n", reduced_for(&super::SCHEDULER)),
        };
        if self.origin.doctype.is_some() {
            writer.text += "<!DOCTYPE allocations>\n";
        }
        match tags[TOP].name.as_str() {
            "" => writer.children(TOP, 0).await,
            _ => writer.element(TOP, 0).await,
        }
        if self.origin.has_trailing_tags() {
            writer.text += "<withheld/>\n";
        } else if !self.origin.trailing().is_empty() {
            writer.text += "withheld\n";
        }
        writer.text
    }
}

impl Source for Explained {
    fn reduced_paced<'a>(&'a self, rename: Rename<'a>, pace: &'a dyn Pace) -> Work<'a, String> {
        Box::pin(self.reduce(rename, pace))
    }

    fn renamed(&self, key: &str, value: &str, rename: Rename) -> Option<(String, String)> {
        if [field::REMOVE, field::REMOVE_FROM_FILE].contains(&key) {
            return Some((key.into(), tag_name(value.trim(), rename)));
        }
        if key != BUSY || value == NOBODY {
            return Some((key.into(), value.into()));
        }
        let paths: Vec<String> = (value.split(',').map(|it| path(it.trim(), rename))).collect();
        Some((key.into(), paths.join(",")))
    }

    fn text_keys(&self) -> &'static [&'static str] {
        &[cluster::KEY, ALGORITHM, BUSY, DEFAULT_QUEUE]
    }

    fn is_reserved(&self, name: &str) -> bool {
        is_reserved(name)
    }

    fn file_name(&self) -> Option<&'static str> {
        Some(FILE_NAME)
    }
}

struct Writer<'a> {
    tags: &'a Tags,
    resources: &'a [String],
    cited: Vec<bool>,
    /// For each element. Empty where the order of creation makes no difference.
    places: Vec<usize>,
    has_renamed: bool,
    is_reduced: bool,
    rename: Rename<'a>,
    progress: &'a Progress<'a>,
    text: String,
}

impl Writer<'_> {
    async fn element(&mut self, id: TagId, depth: usize) {
        self.progress.visit().await;
        let tag = &self.tags[id];
        let indent = " ".repeat(depth);
        let name = match tag.queue.is_some() || tag.is_rule() {
            true => tag.name.to_string(),
            false => tag_name(&tag.name, self.rename),
        };
        // A prefix would need its namespace.
        let opening = match name.split_once(':') {
            Some((prefix, _)) => format!("{name} xmlns:{prefix}=\"_\""),
            None => name.clone(),
        };
        let mut attributes = self.attributes(tag);
        let is_stand_in = self.has_renamed || self.is_reduced && !tag.attribute(PLACE).is_empty();
        if let Some(place) = self
            .places
            .get(id)
            .filter(|_| is_stand_in && tag.queue.is_some())
        {
            attributes += &attribute(PLACE, &place.to_string());
        }
        self.text += &format!("{indent}<{opening}{attributes}>");
        // Hadoop takes any top element for `allocations`.
        if let Some(value) = value(tag).filter(|_| id != TOP) {
            let value = self.without_names(value);
            self.text += &escaped(&value);
        } else if tag.children.iter().any(|&child| self.is_kept(child)) {
            self.text.push('\n');
            Box::pin(self.children(id, depth + 1)).await;
            self.text += &indent;
        } else if tag.name == PLACEMENT && (tag.text.is_some() || !tag.children.is_empty()) {
            // A blank keeps it from being refused as empty.
            self.text.push(' ');
        } else if id != TOP && name.starts_with(ALLOCATIONS) {
            // Its closing tag would be taken for the end of the markup.
            self.text.pop();
            return self.text += "/>\n";
        }
        self.text += &format!("</{name}>\n");
    }

    async fn children(&mut self, holder: TagId, depth: usize) {
        for child in self.tags.children(holder) {
            if self.is_kept(child) {
                self.element(child, depth).await;
            }
        }
    }

    fn is_kept(&self, id: TagId) -> bool {
        let tag = &self.tags[id];
        let (parent, name) = (tag.parent.unwrap_or(TOP), tag.name.as_str());
        let holder = &self.tags[parent];
        let is_used = match () {
            () if parent == TOP => Key::in_file(name).is_some() || name == PLACEMENT,
            () if holder.queue.is_some() => Key::in_queue(name).is_some() || name == RESERVATION,
            () if holder.name == USER => name == Key::MaxApps.tag(),
            () => tag.is_rule() && (holder.name == PLACEMENT || holder.is_rule()),
        };
        is_used || self.cited[id] || tag.queue.is_some()
    }

    /// Hadoop refuses or passes over a word that it does not know in a value. It may be a name.
    fn without_names(&mut self, value: &str) -> String {
        if value.starts_with("org.apache.hadoop.") || java::double(value).is_some() {
            return value.into();
        }
        let is_gap = |each: char| !each.is_alphabetic();
        let pieces = value.split_inclusive(is_gap).map(|piece| {
            let word = piece.trim_end_matches(is_gap);
            let is_known = word.len() < 2
                || WORDS
                    .split(' ')
                    .any(|known| known.eq_ignore_ascii_case(word))
                || (self.resources.iter()).any(|name| name.split(is_gap).any(|part| part == word))
                || word.is_ascii() && !could_be_registered(word);
            match is_known || (self.rename)(NameKind::Tag, word) == word {
                true => piece.into(),
                // Hadoop finds a unit at the start of any word.
                false => {
                    let unit = ["mb", "vcores"]
                        .into_iter()
                        .find(|unit| word.to_lowercase().starts_with(unit));

                    [unit.unwrap_or_default(), WITHHELD, &piece[word.len()..]].concat()
                }
            }
        });
        pieces.collect::<Vec<String>>().concat()
    }

    fn attributes(&mut self, tag: &Tag) -> String {
        let mut text = String::new();
        for each in &tag.attributes {
            let value = match (each.name.as_str(), tag.queue.is_some(), tag.is_rule()) {
                ("name", true, _) | ("queue", _, true) => path(&each.value, self.rename),
                ("type", true, _) | ("name" | "create", _, true) => each.value.to_string(),
                _ => continue,
            };
            self.has_renamed |= value != each.value;
            text += &attribute(&each.name, &value);
        }
        text
    }
}

/// The text to write for a setting. Of an ACL only its being open or not is kept.
fn value(tag: &Tag) -> Option<&str> {
    let is_class = keys::RESERVATION_CLASSES.contains(&&*tag.name);
    if tag.text.is_none() || tag.queue.is_some() {
        return None;
    }
    let meant = (Key::in_queue(&tag.name).map(Key::tag)).or_else(|| words::tag_meant(&tag.name));
    if meant.is_none() && !is_class {
        return None;
    }
    let is_acl = meant.is_some_and(|name| ACLS.contains(&name));
    Some(match tag.value() {
        "" => " ",
        value if is_class || (is_acl && value != "*") => WITHHELD,
        value => value,
    })
}

/// A tag that is neither the format's nor a slip for one is the site's own word, and so a name.
fn tag_name(name: &str, rename: Rename) -> String {
    let others = [
        ALLOCATIONS,
        "queue",
        "pool",
        PLACEMENT,
        RESERVATION,
        SPARK_MINIMUM,
    ];
    match Key::in_queue(name).is_some()
        || keys::is_of_file(name)
        || words::tag_meant(name).or(meant(name, others)).is_some()
    {
        true => name.into(),
        false => rename(NameKind::Tag, name),
    }
}

fn is_reserved(name: &str) -> bool {
    ["", DEFAULT].contains(&name) || name.eq_ignore_ascii_case("root")
}

/// A name or a path with each part renamed.
fn path(text: &str, rename: Rename) -> String {
    let part = |part: &str| match part.trim() {
        name if is_reserved(name) => part.into(),
        name => part.replacen(name, &rename(NameKind::Node(NodeKind::Queue), name), 1),
    };
    text.split('.').map(part).collect::<Vec<String>>().join(".")
}
