//! Properties in JSON or YAML: Ambari's and the clouds' maps, and the list of `scheduler-conf`.

use super::lines::{CLOUD_PREFIXES, is_looked_at};
use super::{Collector, Place, Style};
use crate::Finding;
use crate::config::Span;
use crate::config::data::{self, Datum};
use crate::config::java;
use crate::yarn_capacity::conf::Entry;

pub async fn collect(collector: &mut Collector<'_>, extent: Span) -> Result<(), Finding> {
    let top = data::read_paced(collector.text, extent, collector.progress).await?;
    visit(collector, &top).await
}

async fn visit(collector: &mut Collector<'_>, datum: &Datum) -> Result<(), Finding> {
    let has_commas = collector.text[datum.span.start..].starts_with(['{', '[']);
    let items = datum.items();
    for (at, item) in items.iter().enumerate() {
        collector.progress.visit().await;
        let name = item.get("name").or(item.get("key"));
        let Some((name, value)) = name.zip(item.get("value")) else {
            Box::pin(visit(collector, item)).await?;
            continue;
        };
        let style = if has_commas {
            Style::Object
        } else {
            Style::Embedded
        };
        let before = at.checked_sub(1).map(|at| items[at].span.end);
        let neighbours = (before, items.get(at + 1).map(|item| item.span.start));
        let is_final = item.get("isFinal").and_then(Datum::text) == Some("true");
        add(
            collector,
            [name, value],
            is_final,
            (style, item.span.clone(), neighbours),
        )?;
    }
    let entries = datum.entries();
    for (at, (name, value)) in entries.iter().enumerate() {
        collector.progress.visit().await;
        match name.text() {
            Some("Classification" | "classification") => collector.input.overrides = true,
            // Ambari lists the final properties a second time there.
            Some("properties_attributes") => continue,
            _ => {}
        }
        let style = if has_commas {
            Style::Member
        } else {
            Style::Yaml
        };
        let before = at.checked_sub(1).map(|at| entries[at].1.span.end);
        let neighbours = (before, entries.get(at + 1).map(|entry| entry.0.span.start));
        add(
            collector,
            [name, value],
            false,
            (style, name.span.start..value.span.end, neighbours),
        )?;
        if value.text().is_none() {
            Box::pin(visit(collector, value)).await?;
        }
    }
    Ok(())
}

type Standing = (Style, Span, (Option<usize>, Option<usize>));

fn add(
    collector: &mut Collector,
    [name, value]: [&Datum; 2],
    is_final: bool,
    (mut style, whole, neighbours): Standing,
) -> Result<(), Finding> {
    let Some((written, text)) = name.text().zip(value.text()) else {
        return Ok(());
    };
    let cloud = CLOUD_PREFIXES
        .iter()
        .find_map(|prefix| written.strip_prefix(prefix));
    let key = java::trim(cloud.unwrap_or(written).trim());
    if !is_looked_at(key) {
        return Ok(());
    }
    collector.input.overrides |= cloud.is_some();
    let as_written = &collector.text[value.span.clone()];
    let is_null = matches!(as_written, "" | "~" | "null");
    let is_plain = !is_null && (as_written == text || as_written.starts_with(['"', '\'']));
    let found = collector.text[name.span.clone()].find(key);
    if found.is_none() || !(is_plain || is_null) || whole.is_empty() {
        style = Style::Embedded;
    }
    let start = name.span.start + found.unwrap_or(0);
    let place = Place {
        style,
        whole,
        name: start..start + found.map_or(0, |_| key.len()),
        value: is_plain.then(|| value.span.clone()),
        neighbours,
    };
    let entry = Entry::new(key, if is_null { "" } else { text });
    collector.add(Entry { is_final, ..entry }, place)
}
