//! Splits a paste into the output of each command, and strips what mail and forums add.

use std::borrow::Cow;

use super::columns::Set;
use super::command::Command;
use super::header::Header;
use super::{dump, numbers, scan, scontrol, sprio};
use crate::slurm::progress::Progress;
use crate::{Finding, limits};

/// A line without its quoting. One that is empty stands for rows that were left out.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u32,
    pub text: &'a str,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Table,
    Rare(Rare),
}

/// The kinds whose readers a browser downloads later.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rare {
    Dump,
    Scontrol,
    Jobs,
}

/// The output of one command.
#[derive(Default)]
pub struct Block<'a> {
    pub kind: Kind,
    pub command: Command,
    pub cluster: Option<&'a str>,
    pub header: Option<Header<'a>>,
    /// The dashes under the header.
    pub rule: Option<&'a str>,
    pub lines: Vec<Line<'a>>,
    /// Whether its header is commented out, so that a `#` before a row does not hide it.
    commented: bool,
}

/// The text with plain spaces and line ends, and without colours or invisible marks.
pub fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    // The bytes that start the characters below.
    let lacks = |[one, other]: [u8; 2]| memchr::memchr2(one, other, text.as_bytes()).is_none();
    if [[0x1b, 0], [0xc2, 0xe2], [0xef, 0xef]]
        .into_iter()
        .all(lacks)
        && text.contains('\n')
    {
        return text.into();
    }
    let mut tidied = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\x1b' => drop(characters.find(char::is_ascii_alphabetic)),
            '\0' | '\u{feff}' | '\u{200b}' => {}
            '\r' if characters.peek() != Some(&'\n') => tidied.push('\n'),
            '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' => tidied.push(' '),
            _ => tidied.push(character),
        }
    }
    tidied.into()
}

/// The line after its `>` and `#` marks, and whether it had a `#`.
pub fn unquoted(line: &str) -> (&str, bool) {
    let (mut end, mut commented) = (0, false);
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            b' ' | b'\t' => {}
            b'>' | b'#' => (end, commented) = (at + 1, commented || byte == b'#'),
            _ => break,
        }
    }
    (&line[end..], commented)
}

pub async fn split<'a>(text: &'a str, progress: &Progress<'_>) -> Result<Vec<Block<'a>>, Finding> {
    let mut blocks = Blocks::default();
    let mut lines = scan::Lines(text).map(unquoted);
    let (mut number, mut kept) = (0, 0);
    while let Some((mut text, commented)) = lines.next() {
        number += 1;
        progress.step(1).await;
        let content = text.trim_ascii();
        if content.is_empty() {
            continue;
        }
        kept += 1;
        if kept == limits::NODES {
            check_lines(lines.clone().map(|line| line.0), kept)?;
        }
        limits::check_nodes(blocks.done.len())?;
        let is_setting = || {
            content
                .split(' ')
                .next()
                .is_some_and(|word| word.contains('='))
        };
        let continues_record = blocks.open.kind == Kind::Rare(Rare::Scontrol) && is_setting();
        if !continues_record && !is_plain_row(content) {
            progress.step(4).await;
            let mut following = lines.clone().map(|line| line.0);
            let kind = kind_of(content);
            if let Some(kind) = kind {
                if kind != blocks.open.kind || kind == Kind::Rare(Rare::Jobs) {
                    blocks.start(kind);
                }
            } else if let Some(found) = Header::find(text, &mut following) {
                if let Some(command) = Command::on(found.before) {
                    blocks.start_command(command);
                }
                blocks.start_table(found.header, commented);
                number += lines.by_ref().take(found.wrapped).count() as u32;
                text = found.after;
            } else if !blocks.is_output(text) {
                continue;
            }
        }
        let block = &mut blocks.open;
        if is_ellipsis(text.trim_ascii()) {
            block.lines.push(Line { number, text: "" });
        } else if !text.is_empty() && (!commented || block.commented || block.header.is_none()) {
            block.lines.push(Line { number, text });
        }
    }
    blocks.done.push(blocks.open);
    Ok(blocks.done)
}

/// Refuses too many lines by counting the `rest`, which is far quicker than reading them.
fn check_lines<'a>(rest: impl Iterator<Item = &'a str>, mut kept: usize) -> Result<(), Finding> {
    /// No form takes more lines for a row than `scontrol` does.
    const LINES_PER_ROW: usize = 16;
    for line in rest {
        kept += usize::from(!line.trim_ascii().is_empty());
        limits::check_nodes(kept / LINES_PER_ROW)?;
    }
    Ok(())
}

/// A quick look that spares the bulk of a large listing any closer one.
fn is_plain_row(content: &str) -> bool {
    // A number must start the second or third word, not counting `parent`, and only names may come before it.
    let (mut words, mut start) = (0, 0);
    let bytes = content.as_bytes();
    for at in 0..=bytes.len() {
        match bytes.get(at) {
            None | Some(b' ' | b'\t' | b'|' | b',' | b';') => {
                match bytes[start..at] {
                    [b'0'..=b'9', ..] if words > 0 => return true,
                    [] => {}
                    [b'p', b'a', b'r', b'e', b'n', b't'] if words > 0 => {}
                    _ if words == 2 => return false,
                    _ => words += 1,
                }
                start = at + 1;
            }
            Some(b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z') => {}
            Some(b'-' | b'_' | b'.' | b'+') if at > start => {}
            _ => return false,
        }
    }
    false
}

/// The kind of block that a line belongs to, if the line alone shows it.
fn kind_of(content: &str) -> Option<Kind> {
    match () {
        () if dump::is_line(content) => Some(Kind::Rare(Rare::Dump)),
        () if content.starts_with(scontrol::RECORD) => Some(Kind::Rare(Rare::Scontrol)),
        () => sprio::is_header(content).then_some(Kind::Rare(Rare::Jobs)),
    }
}

fn is_ellipsis(content: &str) -> bool {
    if let [b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z', ..] = content.as_bytes() {
        return false;
    }
    let inner = content.trim_start_matches(['[', '(', '<', '|', ' ']);
    let is_note = inner != content
        && ["snip", "omitted", "more", "truncated"]
            .iter()
            .any(|word| inner.contains(word));
    (inner.starts_with("..") || inner.starts_with(['…', '⋮']) || is_note || content == "--")
        && !content.split([' ', '|']).any(numbers::has_six_decimals)
}

#[derive(Default)]
struct Blocks<'a> {
    done: Vec<Block<'a>>,
    open: Block<'a>,
}

impl<'a> Blocks<'a> {
    /// Starts a block. The last command and cluster carry over until they have had their output.
    fn start(&mut self, kind: Kind) {
        let last = std::mem::take(&mut self.open);
        if last.header.is_none() && last.kind == Kind::Table {
            (self.open.command, self.open.cluster) = (last.command.clone(), last.cluster);
        }
        self.open.kind = kind;
        if !last.lines.is_empty() {
            self.done.push(last);
        }
    }

    fn start_command(&mut self, command: Command) {
        self.start(Kind::Table);
        (self.open.command, self.open.cluster) = (command, None);
    }

    fn start_table(&mut self, header: Header<'a>, commented: bool) {
        // A spreadsheet repeats its header on each page.
        let typed = !Set::of(&header.columns).has_derived() && self.open.rule.is_none();
        if !(typed && self.open.header.as_ref() == Some(&header)) {
            self.start(Kind::Table);
            (self.open.header, self.open.commented) = (Some(header), commented);
        }
    }

    /// Takes note of what a line announces, and says whether it belongs among a block's lines.
    fn is_output(&mut self, text: &'a str) -> bool {
        let content = text.trim_ascii();
        if let Some(cluster) = content.strip_prefix("CLUSTER:") {
            let command = self.open.command.clone();
            self.start_command(command);
            self.open.cluster = cluster.split_ascii_whitespace().next();
        } else if let Some(command) = Command::on(content) {
            self.start_command(command);
        } else if content.contains("---") && content.bytes().all(|byte| b"-+|: \t".contains(&byte))
        {
            self.open.rule.get_or_insert(text);
        } else {
            return !content.starts_with("```") && !content.starts_with("~~~");
        }
        false
    }
}
