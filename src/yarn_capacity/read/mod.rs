//! Finds the properties in whatever form they come, and the ResourceManager's reply beside them.

mod data;
mod lines;
pub mod reply;
mod restate;
mod xml;

use serde::de::IgnoredAny;

use super::conf::{Conf, Entry};
use super::keys::PREFIX;
use crate::config::{self, Lines, Progress, Span};
use crate::markup::comments;
use crate::{Finding, limits, prose};
use reply::Reply;

/// In a reduced text's first line, it says that the properties were a cloud's overrides.
pub const OVERRIDES: &str = "overrides";

/// The codes of the remarks that a reduced text must bring about again.
pub const INCLUDE: &str = "include";
pub const OUTSIDE: &str = "outside-configuration";

const UNKNOWN_TAG: &str = "unknown-tag";

/// About as much as a property takes in XML.
const BYTES_PER_KEY: usize = 128;

/// What the text holds.
#[derive(Default)]
pub struct Input {
    pub conf: Conf,
    /// Where each of the first entries stands. Those after them were supplied by us.
    pub places: Vec<Place>,
    /// The part of the text that is the config.
    pub extent: Span,
    pub reply: Option<Reply>,
    /// Whether the properties are laid over a vendor's file, as a cloud's are.
    pub overrides: bool,
    /// What there is to say about the text itself.
    pub remarks: Vec<Finding>,
}

/// Where one definition stands.
#[derive(Clone, Debug)]
pub struct Place {
    pub style: Style,
    pub whole: Span,
    pub name: Span,
    /// `None` where the value cannot be changed by itself.
    pub value: Option<Span>,
    /// In a list with commas: where the item before it ends, and where the one after it starts.
    pub neighbours: (Option<usize>, Option<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Xml,
    /// `{"name": .., "value": ..}`.
    Object,
    /// `"name": "value"`, between commas.
    Member,
    /// `name: value`, on a line of its own.
    Yaml,
    /// `name=value`, on a line of its own.
    Line,
    /// Within a command or other text that cannot be safely changed.
    Embedded,
}

/// Collects definitions.
struct Collector<'a> {
    text: &'a str,
    lines: Lines,
    progress: &'a Progress<'a>,
    input: Input,
}

impl Collector<'_> {
    fn add(&mut self, mut entry: Entry, place: Place) -> Result<(), Finding> {
        /// Far more than any queue has.
        const KEYS_PER_QUEUE: usize = 10;
        limits::check_nodes(self.input.places.len() / KEYS_PER_QUEUE)?;
        entry.line = Some(
            self.lines
                .of(place.value.as_ref().unwrap_or(&place.name).start),
        );
        self.input.conf.push(entry);
        self.input.places.push(place);
        Ok(())
    }
}

pub async fn read(text: &str, progress: &Progress<'_>) -> Result<Input, Finding> {
    // Read as YAML, a comment in JSON would become part of a key or a value.
    let first = text.find(PREFIX).filter(|_| !is_xml(text));
    let json = first.and_then(|first| json_start(text, 0..first));
    let text = &*json.map_or(text.into(), |start| comments::blanked(text, start));
    let mut collector = Collector {
        text,
        lines: Lines::read(text, progress).await,
        progress,
        input: Input {
            conf: Conf::with_capacity(text.len() / BYTES_PER_KEY),
            ..Input::default()
        },
    };
    let mut extent = 0..text.len();
    if let Some(span) = reply_span(text) {
        let datum = config::data::read_paced(text, span.clone(), progress).await?;
        collector.input.reply = Some(Reply::read(&datum, &collector.lines, progress).await?);
        let is_after = text[span.end..].contains(PREFIX);
        let after = text.len() - text[span.end..].trim_start().len();
        extent = if is_after {
            after..text.len()
        } else {
            0..span.start
        };
    }
    if let Some(first) = text[extent.clone()].find(PREFIX) {
        collect(&mut collector, extent.clone(), extent.start + first).await?;
    }
    let mut input = collector.input;
    let first_line = text.lines().next().unwrap_or_default();
    input.overrides |= config::is_reduced(text) && first_line.contains(OVERRIDES);
    let is_empty = !input
        .conf
        .entries
        .iter()
        .any(|entry| entry.name.starts_with(PREFIX));
    match &input.reply {
        Some(reply) if is_empty => reply.restate(&mut input.conf, progress).await,
        None if is_empty => return Err(nothing_found(text, &input.remarks)),
        _ if input.overrides => supply_vendor_queue(&mut input),
        _ => {}
    }
    Ok(input)
}

/// `first` is where the first of the scheduler's keys stands.
async fn collect(collector: &mut Collector<'_>, extent: Span, first: usize) -> Result<(), Finding> {
    let text = collector.text;
    collector.input.extent = extent.clone();
    let extent = unfenced(text, extent, first);
    let part = &text[extent.clone()];
    let after_key = text[first..].trim_start_matches(lines::is_key_character);
    let after_key = after_key.trim_start_matches(['"', '\'', ' ']);
    if is_xml(part) {
        xml::collect(collector, extent).await
    } else if let Some(start) = json_start(text, extent.start..first) {
        let end = json_end(text, start).unwrap_or(extent.end);
        data::collect(collector, start..end).await
    } else if after_key.starts_with(':') && !lines::is_json_member(text, first) {
        data::collect(collector, extent).await
    } else {
        lines::collect(collector, extent).await
    }
}

fn is_xml(text: &str) -> bool {
    let has_tag = |text: &str| text.contains("<property") || text.contains("<configuration");
    has_tag(&text[..text.floor_char_boundary(4096)].to_ascii_lowercase()) || has_tag(text)
}

/// The Markdown code block around `first`, if it is in one.
fn unfenced(text: &str, extent: Span, first: usize) -> Span {
    let opening = text[extent.start..first]
        .rfind("```")
        .map(|at| extent.start + at);
    let start = opening.and_then(|at| Some(at + text[at..first].find('\n')? + 1));
    let end = text[first..extent.end].find("\n```").map(|at| first + at);
    start.zip(end).map_or(extent, |(start, end)| start..end)
}

/// Where JSON starts a line within `span`. A prompt such as `[me@host ~]$` is none.
fn json_start(text: &str, span: Span) -> Option<usize> {
    let mut at = span.start;
    text[span].split_inclusive(['\n', '\r']).find_map(|line| {
        let start = at + line.len() - line.trim_start_matches([' ', '\t', '\u{feff}']).len();
        at += line.len();
        let inside = text[start..].strip_prefix(['{', '['])?;
        let marks = ["{", "\"", "//", "/*"];
        (marks
            .iter()
            .any(|mark| inside.trim_start().starts_with(mark)))
        .then_some(start)
    })
}

fn json_end(text: &str, start: usize) -> Option<usize> {
    let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    Some(start + values.byte_offset())
}

fn reply_span(text: &str) -> Option<Span> {
    let inner = text[..text.find("\"schedulerInfo\"")?].rfind('{')?;
    let outer = text[..inner].trim_end_matches([' ', '\t', '\r', '\n', ':']);
    let outer = outer
        .strip_suffix("\"scheduler\"")
        .and_then(|before| before.rfind('{'));
    let start = outer.unwrap_or(inner);
    Some(start..json_end(text, start).unwrap_or(text.len()))
}

/// The clouds' own files have one queue, `default`, which holds everything.
fn supply_vendor_queue(input: &mut Input) {
    for (suffix, value) in [("root.queues", "default"), ("root.default.capacity", "100")] {
        let name = format!("{PREFIX}{suffix}");
        let list = input.conf.get(&format!("{PREFIX}root.queues"));
        let is_listed =
            list.is_none_or(|list| list.split(',').any(|name| name.trim() == "default"));
        if input.conf.winner(&name).is_none() && is_listed {
            input.conf.push(Entry::new(&name, value));
            input.remarks.push(Finding::note(
                "vendor-file",
                prose!(
                    "These settings are laid over the vendor’s own file, which is not here. It is taken to hold Hadoop’s default, {}.",
                    crate::prose::Span::code(format!("{suffix}={value}"))
                ),
            ));
        }
    }
}

fn nothing_found(text: &str, remarks: &[Finding]) -> Finding {
    if let Some(slip) = remarks.iter().find(|it| it.code == UNKNOWN_TAG) {
        let refusal = Finding::error(UNKNOWN_TAG, slip.message.clone());
        return refusal
            .with_hint(slip.hint.clone().unwrap_or_default())
            .on_line(slip.line);
    }
    if text.contains("<schedulerInfo") {
        return Finding::error("xml-reply", "The ResourceManager’s reply is read only as JSON.")
            .with_hint("Ask for it with: curl -H 'Accept: application/json' http://RM:8088/ws/v1/cluster/scheduler");
    }
    Finding::error(
        "no-properties",
        "This names the Capacity Scheduler, but sets none of its properties.",
    )
    .with_hint(
        "Paste capacity-scheduler.xml, or lines such as yarn.scheduler.capacity.root.queues=a,b.",
    )
}
