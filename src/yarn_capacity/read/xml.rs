//! `capacity-scheduler.xml`, read as Hadoop's `Configuration` reads it.

use std::borrow::Cow;

use super::{Collector, INCLUDE, OUTSIDE, Place, Style, UNKNOWN_TAG};
use crate::config::xml::{self, Attribute, Event, Reader};
use crate::config::{Span, java, spelling};
use crate::yarn_capacity::conf::Entry;
use crate::{Finding, prose};

pub async fn collect(collector: &mut Collector<'_>, extent: Span) -> Result<(), Finding> {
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
    } else if let Some(after) = xml::past_comments(&text[span.end..extent.end]).strip_prefix('<') {
        let tag = after.split(['>', ' ']).next().unwrap_or(after);
        remark_on_slip(collector, tag, &["property"]);
    }
    let mut reader = Reader::new(text, span, !is_whole);
    while let Some(event) = reader.next(collector.progress).await? {
        let Event::Open { name, attributes } = event else {
            continue;
        };
        if !["property", "include"].contains(&unprefixed(name)) {
            remark_on_slip(collector, name, &["property"]);
            continue;
        }
        let element = Element::read(&mut reader, attributes, collector).await?;
        match unprefixed(name) {
            "property" => property(collector, &element)?,
            _ => collector.input.remarks.push(
                Finding::warning(INCLUDE, "This includes another file, which is not here. Whatever that file sets is missing from these numbers.")
                    .with_hint("Paste its properties in place of this line.")
                    .on_line(collector.lines.of(element.span.start)),
            ),
        }
    }
    Ok(())
}

/// Warns if `tag`, a part of the text that Hadoop passes over, is nearly one of the `known`.
fn remark_on_slip(collector: &mut Collector, tag: &str, known: &[&str]) {
    const MOST_REMARKS: usize = 20;
    if collector.input.remarks.len() < MOST_REMARKS
        && let Some(meant) = spelling::meant(unprefixed(tag), known.iter().copied())
        && meant != unprefixed(tag)
    {
        let place = tag.as_ptr().addr() - collector.text.as_ptr().addr();
        let [tag, meant] = [tag, meant].map(|name| prose::Span::code(format!("<{name}>")));
        let message = prose!("Hadoop passes over {}, so what it holds does nothing.", tag);
        let finding = Finding::warning(UNKNOWN_TAG, message)
            .with_hint(prose!("Did you mean {}? Letter case counts.", meant));
        collector
            .input
            .remarks
            .push(finding.on_line(collector.lines.of(place)));
    }
}

fn unprefixed(name: &str) -> &str {
    name.split_once(':').map_or(name, |parts| parts.1)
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

/// The tags or attributes of a property.
const PARTS: [&str; 3] = ["name", "value", "final"];

/// An element with all that may make it a property.
#[derive(Default)]
struct Element<'a> {
    span: Span,
    attributes: Vec<Attribute>,
    /// For each of [`PARTS`], the last such child that has text.
    children: [Option<(Cow<'a, str>, Span)>; 3],
}

impl<'a> Element<'a> {
    /// Reads on to the end of the element that was just opened.
    async fn read(
        reader: &mut Reader<'a>,
        attributes: Vec<Attribute>,
        collector: &mut Collector<'_>,
    ) -> Result<Self, Finding> {
        let mut element = Self {
            attributes,
            ..Self::default()
        };
        let (mut depth, mut part, mut text) = (0, None, Cow::from(""));
        while let Some(event) = reader.next(collector.progress).await? {
            match event {
                Event::Open { name, .. } => {
                    depth += 1;
                    if depth == 1 {
                        part = PARTS.iter().position(|&part| part == unprefixed(name));
                        if part.is_none() && name != "description" {
                            remark_on_slip(collector, name, &PARTS);
                        }
                    }
                }
                Event::Text(more) if depth == 1 => text += more,
                Event::Text(_) => {}
                Event::Close { span, .. } if depth == 0 => {
                    element.span = span;
                    break;
                }
                Event::Close { inside, .. } => {
                    depth -= 1;
                    let text = (depth == 0).then(|| std::mem::take(&mut text));
                    if let Some((part, text)) = part.zip(text).filter(|it| !it.1.is_empty()) {
                        element.children[part] = inside.map(|inside| (text, inside));
                    }
                }
            }
        }
        Ok(element)
    }

    fn part(&self, at: usize) -> Option<(&str, Span)> {
        let attribute = self.attributes.iter().find(|each| each.name == PARTS[at]);
        (self.children[at]
            .as_ref()
            .map(|(text, span)| (&**text, span.clone())))
        .or(attribute.map(|each| (&*each.value, each.span.clone())))
    }
}

fn property(collector: &mut Collector, element: &Element) -> Result<(), Finding> {
    let [Some((name, name_span)), value, is_final] = [0, 1, 2].map(|at| element.part(at)) else {
        return Ok(());
    };
    let (value, value_span) = value.unzip();
    let entry = Entry {
        is_final: is_final.is_some_and(|part| part.0 == "true"),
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
