//! XML as a tree of elements that know where they stand.

use roxmltree::{Document, Error, Node, ParsingOptions};

use super::{Lines, Span};
use crate::{Finding, limits};

/// How deep elements may nest: a little more than queues may.
const DEEPEST: usize = limits::DEPTH + 28;
const MOST_NODES: u32 = 40 * limits::NODES as u32;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Element {
    /// Without its prefix.
    pub name: String,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Element>,
    /// The text directly inside it, with references and CDATA resolved, and not trimmed.
    pub text: String,
    /// From its first `<` to its last `>`.
    pub span: Span,
    /// Between its tags. `None` for `<a/>`.
    pub inside: Option<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attribute {
    pub name: String,
    pub value: String,
    /// Of the value, between its quotes.
    pub span: Span,
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|each| each.name == name)
    }
}

/// The part of `text` that is markup, without the prompts or remarks pasted around it: from the
/// first `<` that starts a line to the end of the last `</closing>`.
pub fn extent(text: &str, closing: &str) -> Option<Span> {
    let starts_line = |&at: &usize| {
        let before = text[..at].trim_end_matches([' ', '\t', '\u{feff}']);
        before.is_empty() || before.ends_with(['\n', '\r'])
    };
    let start = text.match_indices('<').map(|at| at.0).find(starts_line)?;
    let end = text[start..].rfind(&format!("</{closing}")).and_then(|at| {
        let at = start + at;
        Some(at + text[at..].find('>')? + 1)
    });
    Some(start..end.unwrap_or(text.len()))
}

/// `text` without the blanks and comments that it starts with.
pub fn past_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while let Some((_, after)) = (rest.strip_prefix("<!--")).and_then(|it| it.split_once("-->")) {
        rest = after.trim_start();
    }
    rest
}

/// The top element of the document in that `span` of `text`.
///
/// # Errors
///
/// It is not well formed, declares entities or is past a limit.
pub fn document(text: &str, span: Span) -> Result<Element, Finding> {
    Reader::new(text, span.start, 0).read(&text[span])
}

/// As [`document`], for elements that were pasted without the one around them. They become the
/// children of an element without a name.
pub fn fragment(text: &str, span: Span) -> Result<Element, Finding> {
    let wrapped = format!("<_>{}</_>", &text[span.clone()]);
    let element = Reader::new(text, span.start, "<_>".len()).read(&wrapped)?;
    Ok(Element {
        children: element.children,
        inside: Some(span.clone()),
        span,
        ..Element::default()
    })
}

/// `text` as it must be written between tags or quotes.
pub fn escaped(text: &str) -> String {
    let mut written = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => written.push_str("&amp;"),
            '<' => written.push_str("&lt;"),
            '>' => written.push_str("&gt;"),
            '"' | '\'' | '\t' | '\n' | '\r' => written += &format!("&#{};", character as u32),
            _ => written.push(character),
        }
    }
    written
}

struct Reader<'a> {
    text: &'a str,
    /// Where the markup starts in `text`.
    start: usize,
    /// How many bytes were put before it for the parser.
    added: usize,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, start: usize, added: usize) -> Self {
        Self { text, start, added }
    }

    fn read(&self, markup: &str) -> Result<Element, Finding> {
        let options = ParsingOptions {
            // A few entities can expand to gigabytes.
            allow_dtd: !markup.contains("<!ENTITY"),
            nodes_limit: MOST_NODES,
            ..ParsingOptions::default()
        };
        let document = Document::parse_with_options(markup, options);
        let document = document.map_err(|error| self.refusal(&error, markup))?;
        self.element(document.root_element(), markup, 0)
    }

    fn placed(&self, span: Span) -> Span {
        let place = |at: usize| (self.start + at).saturating_sub(self.added);
        place(span.start)..place(span.end)
    }

    fn element(&self, node: Node, markup: &str, depth: usize) -> Result<Element, Finding> {
        if depth > DEEPEST {
            limits::check_depth(depth)?;
        }
        let range = node.range();
        let closing = markup[range.clone()].rfind('<').filter(|&at| at > 0);
        let inside = closing.map(|at| {
            let end = range.start + at;
            // An attribute may hold a `>`.
            let last = node.attributes().map(|each| each.range().end).max();
            let from = last.unwrap_or(range.start);
            markup[from..end].find('>').map_or(end, |at| from + at + 1)..end
        });
        let attributes = node.attributes().map(|attribute| Attribute {
            name: attribute.name().into(),
            value: attribute.value().into(),
            span: self.placed(attribute.range_value()),
        });
        let texts = node.children().filter(Node::is_text);
        let children = node.children().filter(Node::is_element);
        Ok(Element {
            name: node.tag_name().name().into(),
            attributes: attributes.collect(),
            children: (children.map(|child| self.element(child, markup, depth + 1)))
                .collect::<Result<_, _>>()?,
            text: texts.filter_map(|child| child.text()).collect(),
            span: self.placed(range),
            inside: inside.map(|inside| self.placed(inside)),
        })
    }

    fn refusal(&self, error: &Error, markup: &str) -> Finding {
        let first = Lines::new(&self.text[..self.start]).of(self.start);
        let last = first + markup.trim_end().matches('\n').count() as u32;
        let malformed = |reason: &str, line: u32| {
            let message = format!("This XML is not well formed: {reason}.");
            Finding::error("xml-syntax", message).on_line(line)
        };
        match error {
            Error::DtdDetected => {
                Finding::error("xml-entities", "XML that declares entities cannot be read.")
                    .with_hint("Expand them first, as xmllint --noent --dropdtd does.")
            }
            Error::NodesLimitReached => {
                Finding::error("too-many-nodes", "This XML has too many elements to read.")
            }
            Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
                malformed("it breaks off before its last closing tag", last)
            }
            _ => {
                let reason = (error.to_string()).replace(&format!(" at {}", error.pos()), "");
                malformed(&reason, first + error.pos().row - 1)
            }
        }
    }
}
