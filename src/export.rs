//! The table as CSV and as Markdown. Whatever a name holds, it stays text.

use std::borrow::Cow;
use std::fmt::{self, Write};

use crate::cell::{Cell, CellId, Known, Value};
use crate::config::Progress;
use crate::pace::{self, Pace};
use crate::tree::NodeKind;
use crate::{Explanation, NodeId};

/// Putting a row into words is as much work as so many visits to a queue.
const VISITS_PER_ROW: usize = 4;

/// The table for a spreadsheet. Values carry no marks, so that they stay numbers: the last two
/// columns say which of them are inferred or unknown. An amount of several resources is followed
/// by a number for each.
pub struct Csv<'a>(pub &'a dyn Explanation);

/// The table for a ticket or a wiki, with its legend.
pub struct Markdown<'a>(pub &'a dyn Explanation);

/// Marks the values that are not firm, and remembers which marks need explaining.
#[derive(Default)]
pub struct Legend {
    inferred: bool,
    unknown: bool,
    differs: bool,
}

impl Legend {
    /// The mark that follows the text of `cell`.
    pub fn mark(&mut self, cell: &Cell) -> &'static str {
        let (used, mark) = match cell.known {
            _ if cell.text.is_empty() => return "",
            Known::Unknown if cell.text == "?" => (&mut self.unknown, ""),
            Known::Unknown => (&mut self.unknown, "?"),
            Known::Inferred if cell.differs => {
                self.inferred = true;
                (&mut self.differs, "*!")
            }
            Known::Inferred => (&mut self.inferred, "*"),
            _ if cell.differs => (&mut self.differs, "!"),
            Known::Given | Known::Computed => return "",
        };
        *used = true;
        mark
    }

    /// A line for each mark that was given out.
    pub fn lines(&self) -> impl Iterator<Item = &'static str> + use<> {
        let lines = [
            (
                self.inferred,
                "* Inferred: it rests on something that the input does not state.",
            ),
            (
                self.unknown,
                "? Unknown: the input does not fix it. A range gives its bounds.",
            ),
            (self.differs, "! The input printed another value."),
        ];
        (lines.into_iter()).filter_map(|(used, line)| used.then_some(line))
    }
}

/// The cells in the row of `node`.
pub fn cells(explanation: &dyn Explanation, node: NodeId) -> impl Iterator<Item = Cell> {
    let columns = explanation.algorithm().columns.iter();
    columns.map(move |&column| explanation.cell(CellId { node, column }))
}

/// The path of `node`, with what tells it from a namesake: `root/physics/ada@gpu`.
pub fn full_name(explanation: &dyn Explanation, node: NodeId) -> String {
    let path = explanation.record(node).path;
    match explanation.node(node).qualifier {
        Some(qualifier) => format!("{path}@{qualifier}"),
        None => path,
    }
}

/// Whether a terminal or an editor would obey `character` and not show it.
pub fn is_command(character: char) -> bool {
    let turns_or_breaks_lines =
        matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || turns_or_breaks_lines
}

/// `text` on one line, with each character that [`is_command`] spelt out, as in `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_command) {
        return text.into();
    }
    let mut shown = String::new();
    for character in text.chars() {
        if is_command(character) {
            shown.extend(character.escape_unicode());
        } else {
            shown.push(character);
        }
    }
    shown.into()
}

/// Work on `explanation` that goes `passes` times through its rows.
fn through_rows<'a>(
    explanation: &dyn Explanation,
    passes: usize,
    pace: &'a dyn Pace,
) -> Progress<'a> {
    Progress::over(
        pace,
        passes * VISITS_PER_ROW * explanation.tree().rows().len(),
    )
}

impl fmt::Display for Csv<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pace::at_once(async |pace| self.write(f, pace).await)
    }
}

impl Csv<'_> {
    /// Writes it to `f`, pausing whenever `pace` asks.
    pub async fn write(&self, f: &mut dyn Write, pace: &dyn Pace) -> fmt::Result {
        let Self(explanation) = *self;
        let columns = explanation.algorithm().columns;
        let root = explanation.tree().root();
        let names = explanation.record(root).names;
        let is_config = explanation.node(root).kind == NodeKind::Queue;
        // Only Slurm's headings are single words.
        let separator = if is_config { ";" } else { " " };
        let progress = &through_rows(explanation, 1 + usize::from(is_config), pace);
        let resources = match is_config {
            true => resources_by_column(explanation, progress).await,
            false => vec![Vec::new(); columns.len()],
        };

        f.write_str("path,kind")?;
        (names.iter()).try_for_each(|name| write!(f, ",{}", name.0))?;
        for (column, resources) in columns.iter().zip(&resources) {
            write!(f, ",{}", column.name)?;
            for resource in resources {
                write!(f, ",{}", CsvText(&[column.name, ": ", resource].concat()))?;
            }
        }
        f.write_str(",inferred,unknown\n")?;

        for &node in explanation.tree().rows() {
            progress.visits(VISITS_PER_ROW).await;
            let record = explanation.record(node);
            let kind = match explanation.node(node).kind {
                NodeKind::Account => "account",
                NodeKind::User => "user",
                NodeKind::Queue => "queue",
                NodeKind::Unseen => "unseen",
            };
            write!(f, "{},{kind}", CsvText(&record.path))?;
            for (key, _) in &names {
                match record.names.iter().find(|name| name.0 == *key) {
                    Some((_, Value::Text(name))) => write!(f, ",{}", CsvText(name))?,
                    _ => f.write_char(',')?,
                }
            }
            let cells: Vec<Cell> = cells(explanation, node).collect();
            for (Cell { text, value, .. }, resources) in cells.iter().zip(&resources) {
                if text.chars().all(|c| c.is_ascii_digit() || c == '.') {
                    write!(f, ",{text}")?;
                } else {
                    write!(f, ",{}", CsvText(text))?;
                }
                for resource in resources {
                    match amount_of(value, resource) {
                        Value::Whole(whole) => write!(f, ",{whole}")?,
                        Value::Real(real) => write!(f, ",{real}")?,
                        Value::Unlimited => f.write_str(",unlimited")?,
                        _ => f.write_char(',')?,
                    }
                }
            }
            for known in [Known::Inferred, Known::Unknown] {
                let marked: Vec<&str> = (columns.iter().zip(&cells))
                    .filter(|(_, cell)| cell.known == known && !cell.text.is_empty())
                    .map(|(column, _)| column.name)
                    .collect();
                write!(f, ",{}", marked.join(separator))?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

/// For each column, the resources that its cells have amounts of.
async fn resources_by_column(
    explanation: &dyn Explanation,
    progress: &Progress<'_>,
) -> Vec<Vec<String>> {
    /// Else a file with other resources in each queue would give a table of its size squared.
    const MOST: usize = 64;
    let mut all: Vec<Vec<String>> = vec![Vec::new(); explanation.algorithm().columns.len()];
    for &node in explanation.tree().rows() {
        progress.visits(VISITS_PER_ROW).await;
        for (cell, resources) in cells(explanation, node).zip(&mut all) {
            let Value::Vector(amounts) = cell.value else {
                continue;
            };
            for (resource, _) in amounts {
                if resources.len() < MOST && !resources.contains(&resource) {
                    resources.push(resource);
                }
            }
        }
    }
    all
}

fn amount_of<'a>(value: &'a Value, resource: &str) -> &'a Value {
    match value {
        Value::Vector(amounts) => {
            (amounts.iter().find(|it| it.0 == resource)).map_or(&Value::Unset, |it| &it.1)
        }
        Value::Unlimited => value,
        _ => &Value::Unset,
    }
}

struct CsvText<'a>(&'a str);

impl fmt::Display for CsvText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = printable(self.0);
        // Quotes alone do not stop a spreadsheet from running a formula.
        let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
        let guard = if is_formula { "'" } else { "" };
        write!(f, "\"{guard}{}\"", text.replace('"', "\"\""))
    }
}

impl fmt::Display for Markdown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pace::at_once(async |pace| self.write(f, pace).await)
    }
}

impl Markdown<'_> {
    /// Writes it to `f`, pausing whenever `pace` asks.
    pub async fn write(&self, f: &mut dyn Write, pace: &dyn Pace) -> fmt::Result {
        let Self(explanation) = *self;
        let progress = through_rows(explanation, 1, pace);
        let algorithm = explanation.algorithm();
        let mut legend = Legend::default();

        write!(f, "| {} |", MarkdownText(algorithm.name_heading))?;
        (algorithm.columns.iter()).try_for_each(|column| write!(f, " {} |", column.name))?;
        writeln!(f, "\n|:--|{}", "--:|".repeat(algorithm.columns.len()))?;
        for &node in explanation.tree().rows() {
            progress.visits(VISITS_PER_ROW).await;
            write!(f, "| {} |", MarkdownText(&full_name(explanation, node)))?;
            for cell in cells(explanation, node) {
                let mark = MarkdownText(legend.mark(&cell));
                write!(f, " {}{mark} |", MarkdownText(&cell.text))?;
            }
            f.write_char('\n')?;
        }
        (legend.lines()).try_for_each(|line| writeln!(f, "\n{}", line.replace('*', "\\*")))
    }
}

struct MarkdownText<'a>(&'a str);

impl fmt::Display for MarkdownText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (printable(self.0).chars()).try_for_each(|character| match character {
            '*' | '_' | '[' | ']' => write!(f, "\\{character}"),
            // Not every dialect lets a backslash escape these.
            '\\' | '`' | '|' | '<' | '>' | '&' | '~' | '$' | '{' | '}' | ':' | '#' => {
                write!(f, "&#{};", u32::from(character))
            }
            _ => f.write_char(character),
        })
    }
}
