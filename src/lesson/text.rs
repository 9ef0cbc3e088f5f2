//! A lesson's prose, with the engine's numbers filled in. It never becomes markup.

use std::fmt;
use std::rc::Rc;

use super::fields::unknown;
use super::formula::{Scope, settled};
use super::{Lesson, Stage, Written};
use crate::prose::{Prose, Span, Target, Tone, brief, grouped, percent};
use crate::{Document, Finding};

const FENCE: &str = "```";
/// What opens each kind of piece, and what closes it.
const MARKS: [(&str, &str); 5] = [
    ("{", "}"),
    ("[[", "]]"),
    ("[", "]"),
    ("`", "`"),
    ("**", "**"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Passage(pub Vec<Block>);

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Paragraph(Vec<Piece>),
    /// Numbered steps.
    List(Vec<Vec<Piece>>),
    Code(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Prose(Prose),
    /// Words, and the place in [`Lesson::terms`] of what they mean.
    Term(String, usize),
    /// The same, where the passage itself explains the term.
    NewTerm(String, usize),
}

impl Lesson {
    /// A piece of `stage`, about its tree as the stage begins, for a reader who now sees `shown`.
    ///
    /// # Errors
    ///
    /// It names something that is not there. No text of a lesson that was read does.
    pub fn tell(
        &self,
        stage: &Stage,
        written: &Written,
        shown: &Document,
    ) -> Result<Passage, Finding> {
        let scope = self.scope(stage, &stage.scene.document);
        Scope { shown, ..scope }.tell(written)
    }
}

impl Scope<'_> {
    pub fn tell(&self, written: &Written) -> Result<Passage, Finding> {
        let mut blocks = Vec::new();
        let (mut in_code, mut goes_on) = (false, false);
        for line in written.lines() {
            let text = line.text.trim();
            let item = text
                .split_once(". ")
                .filter(|it| it.0.parse::<u8>().is_ok());
            match (blocks.last_mut(), item) {
                _ if text.starts_with(FENCE) => {
                    in_code = !in_code;
                    blocks.extend(in_code.then(|| Block::Code(String::new())));
                }
                (Some(Block::Code(code)), _) if in_code => code.extend([&line.text, "\n"]),
                _ if text.is_empty() => {}
                (Some(Block::List(items)), Some(item)) => items.push(self.pieces(&line, item.1)?),
                (_, Some(item)) if !goes_on => {
                    blocks.push(Block::List(vec![self.pieces(&line, item.1)?]));
                }
                (Some(Block::Paragraph(pieces)), _) if goes_on => {
                    pieces.extend(self.pieces(&line, &[" ", text].concat())?);
                }
                (Some(Block::List(items)), _) if goes_on => {
                    let more = self.pieces(&line, &[" ", text].concat())?;
                    items
                        .last_mut()
                        .into_iter()
                        .for_each(|it| it.extend_from_slice(&more));
                }
                _ => blocks.push(Block::Paragraph(self.pieces(&line, text)?)),
            }
            goes_on = !text.is_empty();
        }
        Ok(Passage(blocks))
    }

    fn pieces(&self, line: &Written, mut rest: &str) -> Result<Vec<Piece>, Finding> {
        let one = |span| Piece::Prose(Prose(vec![span]));
        let mut pieces = Vec::new();
        let opening = |text: &str| {
            let mark_at = |at: usize| MARKS.iter().find(|mark| text[at..].starts_with(mark.0));
            (text.char_indices()).find_map(|(at, _)| Some((at, *mark_at(at)?)))
        };
        while let Some((at, (open, close))) = opening(rest) {
            pieces.push(Piece::Prose(rest[..at].into()));
            let Some((inner, after)) = rest[at + open.len()..].split_once(close) else {
                return Err(line.fault(format!("This {open} is not closed on its line.")));
            };
            pieces.push(match open {
                "{" => one(self.filled(line, inner)?),
                "[" => self.term(line, inner, Piece::Term)?,
                "[[" => self.term(line, inner, Piece::NewTerm)?,
                "`" => one(Span::code(inner)),
                _ => one(Span::new(inner, Tone::Name)),
            });
            rest = after;
        }
        pieces.push(Piece::Prose(rest.into()));
        Ok(pieces)
    }

    /// `[shares]`, or `[ranked|rank]`.
    fn term(
        &self,
        line: &Written,
        inner: &str,
        piece: fn(String, usize) -> Piece,
    ) -> Result<Piece, Finding> {
        let (shown, name) = inner.split_once('|').unwrap_or((inner, inner));
        let place = |name: &str| {
            (self.lesson.terms.iter()).position(|it| it.name.eq_ignore_ascii_case(name))
        };
        let found = place(name).or_else(|| place(name.strip_suffix('s')?));
        found.map(|at| piece(shown.into(), at)).ok_or_else(|| {
            unknown(line, "term", name, &[])
                .with_hint("Add it under “glossary”, or put the brackets in backticks.")
        })
    }

    /// `{ada}`, `{ada.shares}`, or `{ada.usage / root.usage|%}`.
    fn filled(&self, line: &Written, inner: &str) -> Result<Span, Finding> {
        let (sum, form) = inner.split_once('|').unwrap_or((inner, ""));
        let (sum, form) = (sum.trim(), form.trim());
        let explanation = self.now.explanation();
        // What is said of one tree must not lead into another.
        let is_on_show = !sum.contains(':') && Rc::ptr_eq(explanation, self.shown.explanation());
        if let Ok(node) = explanation.named(sum) {
            return Ok(Span {
                target: is_on_show.then_some(Target::Node(node)),
                ..Span::new(explanation.node(node).name, Tone::Name)
            });
        }
        let is_value = !sum.contains(' ') && sum.parse::<f64>().is_err();
        let value = is_value.then(|| self.value(line, sum)).transpose()?;
        let text = match (form, &value) {
            ("", Some(value)) if !value.text.is_empty() => value.text.clone(),
            ("" | "n", _) => plain(self.number(line, sum)?),
            ("%", _) => percent(settled(self.number(line, sum)?)),
            _ => return Err(unknown(line, "form", form, &["n", "%"])),
        };
        let cell = value.and_then(|value| value.cell);
        Ok(Span {
            text,
            tone: cell.map_or(Tone::Name, |cell| cell.column.tone),
            target: cell.filter(|_| is_on_show).map(Target::Cell),
        })
    }
}

/// A number as one would write it by hand: 0.5, 0.667, 20,480.
pub fn plain(number: f64) -> String {
    match settled(number) {
        0.001..1000.0 => {
            let digits = format!("{number:.3}");
            digits.trim_end_matches('0').trim_end_matches('.').into()
        }
        1000.0..1e15 => grouped(number.round() as u64),
        _ => brief(number),
    }
}

impl Passage {
    /// All but its code, in the order in which it is read.
    pub fn lines(&self) -> impl Iterator<Item = &Vec<Piece>> {
        self.0.iter().flat_map(|block| match block {
            Block::Paragraph(pieces) => std::slice::from_ref(pieces),
            Block::List(items) => items,
            Block::Code(_) => &[],
        })
    }
}

impl fmt::Display for Passage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |pieces: &[Piece]| -> String {
            let texts = pieces.iter().map(|piece| match piece {
                Piece::Prose(prose) => prose.to_string(),
                Piece::Term(shown, _) | Piece::NewTerm(shown, _) => shown.clone(),
            });
            texts.collect()
        };
        let blocks = self.0.iter().map(|block| match block {
            Block::Paragraph(pieces) => line(pieces),
            Block::List(items) => {
                let items = (1..)
                    .zip(items)
                    .map(|(at, it)| format!("{at}. {}", line(it)));
                items.collect::<Vec<_>>().join("\n")
            }
            Block::Code(code) => code.trim_end().into(),
        });
        f.write_str(&blocks.collect::<Vec<_>>().join("\n\n"))
    }
}
