//! `capacity-scheduler.xml`, read as Hadoop's `Configuration` reads it.

use super::{Collector, INCLUDE, OUTSIDE, Place, Style};
use crate::Finding;
use crate::config::xml::{self, Element};
use crate::config::{Span, java};
use crate::yarn_capacity::conf::Entry;

pub fn collect(collector: &mut Collector, extent: Span) -> Result<(), Finding> {
    let text = collector.text;
    let part = &text[extent.clone()];
    let is_whole = part.contains("<configuration") || part.contains("<?xml");
    let closing = if is_whole {
        "configuration"
    } else {
        "property"
    };
    let span = xml::extent(part, closing).unwrap_or(0..part.len());
    let span = extent.start + span.start..extent.start + span.end;
    let before = text[extent.start..span.start].trim_start_matches('\u{feff}');
    let is_late = extent.start == 0 && !before.is_empty() && before.trim().is_empty();
    if is_late && text[span.start..].starts_with("<?xml ") {
        collector.input.remarks.push(
            Finding::warning("late-declaration", "There are blanks before the XML declaration. Hadoop refuses a file that starts so.")
                .with_hint("If they are in the file too, remove them. The exported file has none.")
                .on_line(collector.lines.of(span.start)),
        );
        collector.input.extent.start = span.start;
    }
    if is_whole {
        surroundings(collector, [extent.start..span.start, span.end..extent.end]);
    }
    let top = match is_whole {
        true => xml::document(text, span)?,
        false => xml::fragment(text, span)?,
    };
    visit(collector, &top)
}

/// Hadoop refuses anything but comments around the top element. A prompt, though, is only in the paste.
fn surroundings(collector: &mut Collector, sides: [Span; 2]) {
    for side in sides {
        let rest = xml::past_comments(collector.text[side.clone()].trim_start_matches('\u{feff}'));
        let finding = match rest {
            "" => continue,
            _ if rest.contains("<property") => Finding::error(OUTSIDE, "There are properties outside the configuration element, so Hadoop cannot read this file.")
                .with_hint("Move them inside it. Until then they are missing from these numbers."),
            _ => Finding::note("text-around", "This text is no part of the XML, and is passed over. If it is in the file too, Hadoop refuses the file."),
        };
        let line = collector.lines.of(side.end - rest.len());
        collector.input.remarks.push(finding.on_line(line));
    }
}

fn visit(collector: &mut Collector, element: &Element) -> Result<(), Finding> {
    match &*element.name {
        "property" => property(collector, element),
        "include" => {
            collector.input.remarks.push(
                Finding::warning(INCLUDE, "This includes another file, which is not here. Whatever that file sets is missing from these numbers.")
                    .with_hint("Paste its properties in place of this line.")
                    .on_line(collector.lines.of(element.span.start)),
            );
            Ok(())
        }
        _ => element
            .children
            .iter()
            .try_for_each(|child| visit(collector, child)),
    }
}

fn property(collector: &mut Collector, element: &Element) -> Result<(), Finding> {
    let part = |tag: &str| {
        let mut children = element.children.iter();
        let child = children.rfind(|child| child.name == tag && !child.text.is_empty());
        (child.and_then(|child| Some((&*child.text, child.inside.clone()?)))).or_else(|| {
            element
                .attribute(tag)
                .map(|each| (&*each.value, each.span.clone()))
        })
    };
    let Some((name, name_span)) = part("name") else {
        return Ok(());
    };
    let (value, value_span) = part("value").unzip();
    let entry = Entry {
        is_final: part("final").is_some_and(|part| part.0 == "true"),
        ..Entry::new(java::trim(name), value.unwrap_or_default())
    };
    let place = Place {
        style: Style::Xml,
        whole: element.span.clone(),
        name: name_span,
        value: value_span,
        neighbours: (None, None),
    };
    collector.add(entry, place)
}
