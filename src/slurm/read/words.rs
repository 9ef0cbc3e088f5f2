//! A table as a stream of words, for when its spacing and line breaks cannot be trusted.

use super::blocks::Line;
use super::columns::Column;
use super::header::offset;
use super::numbers;
use crate::slurm::progress::Progress;
use crate::{Finding, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Name,
    Whole,
    Real,
    /// The word `parent`.
    Parent,
    /// `inf` or `nan`, which are also people's names.
    Wordy,
}

pub struct Word<'a> {
    pub text: &'a str,
    pub class: Class,
    /// Its line's place in the block.
    pub line: u32,
    pub starts_line: bool,
    pub after_gap: bool,
}

impl Class {
    pub fn of(text: &str) -> Self {
        let is = |word: &str| text.eq_ignore_ascii_case(word);
        match () {
            () if text.bytes().all(|byte| byte.is_ascii_digit()) => Self::Whole,
            () if numbers::is_numeric(text) => Self::Real,
            () if is("parent") => Self::Parent,
            () if is("inf") || is("nan") || is("-nan") => Self::Wordy,
            () => Self::Name,
        }
    }

    /// How unusual such a word is in a column, or `None` if it cannot stand there.
    pub fn oddity(self, column: Column) -> Option<u32> {
        match self {
            _ if column == Column::Other => Some(1),
            Self::Name => column.is_name().then_some(0),
            Self::Real if column.is_name() => None,
            _ if column.is_name() => Some(3),
            Self::Parent => (column == Column::RawShares).then_some(0),
            Self::Whole => Some(if column.is_whole() { 0 } else { 4 }),
            Self::Real => Some(if column.is_whole() { 2 } else { 0 }),
            Self::Wordy => Some(if column == Column::LevelFs { 0 } else { 2 }),
        }
    }
}

/// The words of the lines, without rules, TRES lists and remarks in the margin.
/// With `elided`, an ellipsis stands for columns and not for rows.
pub async fn split<'a>(
    lines: &[Line<'a>],
    elided: bool,
    progress: &Progress<'_>,
) -> Result<(Vec<Word<'a>>, bool), Finding> {
    let mut words = Vec::new();
    let mut after_gap = false;
    for (place, line) in (0..).zip(lines) {
        after_gap |= line.text.is_empty();
        let mut starts_line = true;
        for text in without_remark(line.text).split_ascii_whitespace() {
            after_gap |= !elided && is_ellipsis(text);
            if is_filler(text) {
                continue;
            }
            progress.step(1).await;
            limits::check_nodes(words.len() / 12)?;
            let text = super::delimited::bare(text.trim_end_matches('`'));
            words.push(Word {
                text,
                class: Class::of(text),
                line: place,
                starts_line: std::mem::take(&mut starts_line),
                after_gap: std::mem::take(&mut after_gap),
            });
        }
    }
    Ok((words, after_gap))
}

/// The line up to a remark such as `<- me`, which can only follow the last real.
fn without_remark(line: &str) -> &str {
    let words = line.split_ascii_whitespace().rev();
    let tail = words.take_while(|word| !numbers::has_six_decimals(word));
    let remark = tail
        .filter(|word| word.starts_with(['#', '←']) || word.starts_with('<') && !is_ellipsis(word));
    remark
        .last()
        .map_or(line, |word| &line[..offset(line, word)])
}

fn is_ellipsis(word: &str) -> bool {
    (matches!(word.as_bytes(), [b'.' | b'[' | b'<' | b'(', ..]) || word.starts_with('…'))
        && ["...", "…", "snip"].iter().any(|mark| word.contains(mark))
}

fn is_filler(word: &str) -> bool {
    let is_marks = match word.as_bytes() {
        [b'0'..=b'9' | b'a'..=b'z', ..] | b"+" => false,
        _ => is_ellipsis(word) || !word.contains(char::is_alphanumeric),
    };
    is_marks || memchr::memchr(b'=', word.as_bytes()).is_some()
}

/// How far into its line a word starts.
pub fn indent(word: &Word, lines: &[Line]) -> u32 {
    let line = lines[word.line as usize].text;
    width(&line[..offset(line, word.text)])
}

/// The width of text on a terminal.
pub fn width(text: &str) -> u32 {
    (text.bytes()).fold(0, |width, byte| {
        if byte == b'\t' {
            (width | 7) + 1
        } else {
            width + 1
        }
    })
}

/// How many words of a line are names, and how many are numbers.
fn census(line: &str) -> (usize, usize) {
    let words = line.split([' ', '\t', '|']).filter(|word| !is_filler(word));
    words.fold((0, 0), |(names, numbers), word| match Class::of(word) {
        Class::Name => (names + 1, numbers),
        _ => (names, numbers + 1),
    })
}

pub fn has_number(line: &str) -> bool {
    census(line).1 > 0
}

/// Whether a line is more like a row, or part of one, than like a sentence.
pub fn looks_like_row(line: &str) -> bool {
    let (names, numbers) = census(line);
    numbers > 0 && names <= numbers + 1
}
