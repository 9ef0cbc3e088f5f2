//! The edits in words, for a document from a link, which has no whole file to patch.

use super::export::attribute;
use super::model::{Model, ROOT};
use super::order::PLACE;
use super::tags::{TOP, Tag, TagId};
use crate::config::Progress;
use crate::config::xml::escaped;
use crate::export::printable;

/// A line for each change.
pub async fn changes(before: &Model, after: &Model, progress: &Progress<'_>) -> String {
    let mut lines = Vec::new();
    list_changes(before, after, TOP, &mut lines, progress).await;
    (lines.iter()).fold(String::new(), |text, line| text + &printable(line) + "\n")
}

async fn list_changes(
    before: &Model,
    after: &Model,
    id: TagId,
    lines: &mut Vec<String>,
    progress: &Progress<'_>,
) {
    progress.visit().await;
    let described = |tag: &Tag| {
        let attributes = tag
            .attributes
            .iter()
            .filter(|it| it.name != PLACE)
            .map(|it| attribute(&it.name, &it.value));
        let (name, attributes) = (&tag.name, attributes.collect::<String>());
        match tag.value() {
            "" => format!("<{name}{attributes}>"),
            value => format!("<{name}{attributes}>{}</{name}>", escaped(value)),
        }
    };
    let new = &after.tags[id];
    let place = match new.queue {
        None if id != TOP => new.name.to_string(),
        None => "the file".into(),
        node => after.queues.path(node.unwrap_or(ROOT)),
    };
    if new.span.is_some() {
        let old = &before.tags[id];
        if id == TOP && old.name != new.name {
            lines.push(format!("Make the top element <{}>", new.name));
        }
        for &child in old
            .children
            .iter()
            .filter(|&&it| after.tags[it].parent.is_none())
        {
            lines.push(format!(
                "In {place}, remove {}",
                described(&before.tags[child])
            ));
        }
    }
    for &child in &new.children {
        let now = described(&after.tags[child]);
        if after.tags[child].span.is_none() {
            lines.push(format!("In {place}, add {now}"));
        } else {
            let was = described(&before.tags[child]);
            if after.tags[child].placed {
                let from = before.tags[child]
                    .parent
                    .and_then(|it| before.tags[it].queue);
                let from = from.map_or("the file".into(), |node| before.queues.path(node));
                lines.push(format!("Move {was} from {from} into {place}"));
            }
            if was != now {
                lines.push(format!("In {place}, change {was} to {now}"));
            }
        }
        Box::pin(list_changes(before, after, child, lines, progress)).await;
    }
}
