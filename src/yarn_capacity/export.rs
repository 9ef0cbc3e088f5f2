//! Writes the edits back into the text that was pasted, and changes nothing else.

use std::collections::{HashMap, HashSet};

use super::conf::{Conf, Entry};
use super::keys::PREFIX;
use super::origin::Origin;
use super::read::{Place, Style};
use crate::config::{self, Patch, Progress, data, indent_at, newline_of, xml};
use crate::explanation::Export;
use crate::pace::Pace;
use crate::prose;
use crate::prose::Span;

/// A key with its value before and after.
pub type Change<'a> = (&'a str, Option<&'a str>, Option<&'a str>);

pub async fn changes<'a>(old: &'a Conf, new: &'a Conf, progress: &Progress<'_>) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    for entry in new.winners_beyond(old) {
        progress.visit().await;
        let was = (old.winner(&entry.name)).and_then(|at| old.entries[at].value.as_deref());
        if was != entry.value.as_deref() {
            changes.push((&*entry.name, was, entry.value.as_deref()));
        }
    }
    for entry in old.winners_beyond(new) {
        progress.parsed(16).await;
        if new.winner(&entry.name).is_none() {
            changes.push((&*entry.name, entry.value.as_deref(), None));
        }
    }
    changes
}

pub async fn export(origin: &Origin, new: &Conf, pace: &dyn Pace) -> Export {
    let progress = &Progress::over(pace, new.entries.count());
    let old = &origin.first.model.conf;
    let places = &origin.input.places;
    let patched = match config::is_reduced(&origin.text) || places.is_empty() {
        true => None,
        false => patched(origin, old, new, progress).await,
    };
    let Some(text) = patched else {
        let line = |(name, _, value): Change| match value {
            Some(value) => format!("{name}={}\n", value.replace(['\n', '\r'], " ")),
            None => format!("# Remove {}\n", name.replace(['\n', '\r'], " ")),
        };
        return Export {
            file_name: "capacity-scheduler-changes.txt",
            text: changes(old, new, progress).await.into_iter().map(line).collect(),
            whole: false,
            note: "These are only the settings that changed, not a file to deploy. Make the same changes in your own.".into(),
        };
    };
    let note = match places[0].style {
        Style::Xml => prose!(
            "Only what you edited has changed. Apply it with {}.",
            Span::code("yarn rmadmin -refreshQueues")
        ),
        _ => "Only what you edited has changed. Put it back where it came from.".into(),
    };
    Export {
        file_name: file_name(places),
        text,
        whole: true,
        note,
    }
}

pub fn file_name(places: &[Place]) -> &'static str {
    match places.first().map(|place| place.style) {
        Some(Style::Xml) => "capacity-scheduler.xml",
        Some(Style::Object | Style::Member) | None => "capacity-scheduler.json",
        Some(Style::Yaml) => "capacity-scheduler.yaml",
        Some(Style::Line | Style::Embedded) => "capacity-scheduler.txt",
    }
}

/// `None` where a change falls in text that cannot be safely rewritten.
async fn patched(
    origin: &Origin,
    old: &Conf,
    new: &Conf,
    progress: &Progress<'_>,
) -> Option<String> {
    let (text, places) = (&*origin.text, &origin.input.places);
    let mut patch = Patch::new(text);
    // The end of the run of removed items with which a list starts.
    let mut leading = None;
    // The last definition under each part of a path, for new keys to go after.
    let mut anchors: HashMap<&str, &Place> = HashMap::new();
    let added = new.entries.iter().skip(places.len());
    let wanted: HashSet<&str> = added.flat_map(|entry| holders(&entry.name)).collect();
    for ((place, was), is) in places
        .iter()
        .zip(old.entries.iter())
        .zip(new.entries.iter())
    {
        progress.visit().await;
        if was != is && place.style == Style::Embedded {
            return None;
        }
        if is.removed {
            match (place.style, place.neighbours) {
                (Style::Object | Style::Member, (before @ Some(end), _)) if before != leading => {
                    patch.replace(end..place.whole.end, "")
                }
                (Style::Object | Style::Member, (_, after)) => {
                    patch.replace(place.whole.start..after.unwrap_or(place.whole.end), "");
                    leading = Some(place.whole.end);
                }
                _ => patch.remove(place.whole.clone()),
            }
            continue;
        }
        if was.name != is.name {
            patch.replace(place.name.clone(), spelt_name(place.style, &is.name)?);
        }
        if let Some(value) = is.value.as_ref().filter(|_| was.value != is.value) {
            patch.replace(place.value.clone()?, spelt_value(place.style, value));
        }
        if !wanted.is_empty() && is.name.starts_with(PREFIX) && place.style != Style::Embedded {
            anchors.extend(
                holders(&is.name)
                    .take(crate::limits::DEPTH)
                    .filter(|holder| wanted.contains(holder))
                    .map(|holder| (holder, place)),
            );
        }
    }
    for (at, entry) in new.entries.iter().enumerate().skip(places.len()) {
        progress.visit().await;
        if !entry.removed && old.entries.get(at) != Some(entry) {
            // Between tags, even a place that was emptied will do.
            let emptied = places.first().filter(|place| place.style == Style::Xml);
            let anchor = holders(&entry.name)
                .find_map(|holder| anchors.get(holder).copied())
                .or(emptied)?;
            patch.insert(anchor.whole.end, definition(text, anchor, entry)?);
        }
    }
    let extent = &origin.input.extent;
    patch.replace(0..extent.start, "");
    patch.replace(extent.end..text.len(), "");
    Some(patch.finish_paced(progress).await)
}

/// What a name starts with, from the longest part to the shortest.
fn holders(name: &str) -> impl Iterator<Item = &str> {
    name.rmatch_indices('.').map(|(at, _)| &name[..at])
}

/// Outside XML a name keeps whatever quotes it had, so it must need none.
fn spelt_name(style: Style, name: &str) -> Option<String> {
    let is_plain = |character: char| character.is_alphanumeric() || "._-*/".contains(character);
    match style {
        Style::Xml => Some(xml::escaped(name)),
        _ => name.chars().all(is_plain).then(|| name.into()),
    }
}

fn spelt_value(style: Style, value: &str) -> String {
    match style {
        Style::Xml => xml::escaped(value),
        Style::Object | Style::Member | Style::Yaml => data::quoted(value),
        Style::Line | Style::Embedded => value.into(),
    }
}

/// A definition to follow `anchor`, laid out as that is.
fn definition(text: &str, anchor: &Place, entry: &Entry) -> Option<String> {
    let (name, value) = (
        spelt_name(anchor.style, &entry.name)?,
        spelt_value(anchor.style, entry.value.as_deref()?),
    );
    let newline = newline_of(text);
    let outer = indent_at(text, anchor.whole.start).map(|indent| format!("{newline}{indent}"));
    let written = &text[anchor.whole.clone()];
    // All that is before, between and after its name and its value.
    let around = |value: &config::Span| {
        let parts = [
            anchor.whole.start..anchor.name.start,
            anchor.name.end..value.start,
            value.end..anchor.whole.end,
        ];
        parts
            .iter()
            .all(|part| part.start <= part.end)
            .then(|| parts.map(|part| &text[part]))
    };
    Some(match anchor.style {
        Style::Xml => {
            let second = written.lines().nth(1).filter(|_| outer.is_some());
            let inner = second
                .map(|line| format!("{newline}{}", &line[..line.len() - line.trim_start().len()]));
            let (outer, closing) = (
                outer.clone().unwrap_or_default(),
                second.and(outer).unwrap_or_default(),
            );
            let inner = inner.unwrap_or_default();
            format!(
                "{outer}<property>{inner}<name>{name}</name>{inner}<value>{value}</value>{closing}</property>"
            )
        }
        Style::Object => {
            let key = if written.contains("\"key\"") {
                "key"
            } else {
                "name"
            };
            format!(
                ",{}{{\"{key}\": \"{name}\", \"value\": {value}}}",
                outer.unwrap_or_default()
            )
        }
        Style::Member | Style::Yaml => {
            let [before, between, _] = around(anchor.value.as_ref()?)?;
            let lead = if anchor.style == Style::Member {
                format!(",{}", outer.unwrap_or_default())
            } else {
                outer?
            };
            format!("{lead}{before}{name}{between}{value}")
        }
        Style::Line | Style::Embedded => {
            format!("{}{name}={value}", outer.unwrap_or(newline.into()))
        }
    })
}
