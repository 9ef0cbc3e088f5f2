//! `sharetree show`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use sharetree::export::{self, Csv, Legend, Markdown, is_command};
use sharetree::report::Report;
use sharetree::{Explanation, NodeId};

use crate::arguments::Show;
use crate::check::{plain, tally};
use crate::failure::Failure;
use crate::input::Input;
use crate::table::Widths;

pub fn run(input: &Input, arguments: &Show, out: &mut impl Write) -> Result<(), Failure> {
    if arguments.json {
        let mut serializer = Serializer::with_formatter(&mut *out, TerminalSafe);
        let written = Report(&input.document).serialize(&mut serializer);
        written.map_err(io::Error::from)?;
        writeln!(out)?;
    } else if arguments.csv {
        write!(out, "{}", Csv(input.explanation()))?;
    } else if arguments.markdown {
        write!(out, "{}", Markdown(input.explanation()))?;
    } else {
        table(input, out)?;
    }
    Ok(())
}

fn table(input: &Input, out: &mut dyn Write) -> io::Result<()> {
    let explanation = input.explanation();
    let algorithm = explanation.algorithm();
    let nodes = explanation.tree().rows();
    let mut headings = vec![algorithm.name_heading.to_string()];
    headings.extend((algorithm.columns.iter()).map(|column| format!("{} ", column.name)));

    // Building each row twice costs less than holding a large tree's rows.
    let (mut widths, mut legend) = (Widths::default(), Legend::default());
    widths.fit(&headings);
    for &node in nodes {
        widths.fit(&row(explanation, node, &mut legend));
    }
    writeln!(
        out,
        "{}: {}\n",
        input.document.scheduler().name,
        algorithm.name
    )?;
    widths.write(&headings, out)?;
    for &node in nodes {
        widths.write(&row(explanation, node, &mut legend), out)?;
    }

    let mut notes: Vec<String> = legend.lines().map(String::from).collect();
    notes.extend((explanation.verdict()).map(|verdict| plain(&verdict.summary)));
    notes.extend((explanation.agreement()).map(|agreement| plain(&agreement.summary)));
    if !explanation.findings().is_empty() {
        let tally = tally(explanation.findings());
        notes.push(format!("{tally}: see `sharetree check`."));
    }
    if notes.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{}", notes.join("\n"))
}

fn row(explanation: &dyn Explanation, id: NodeId, legend: &mut Legend) -> Vec<String> {
    let node = explanation.node(id);
    let indent = "  ".repeat(explanation.indent(id));
    let mut row = vec![match node.qualifier {
        Some(qualifier) => format!("{indent}{}@{qualifier}", node.name),
        None => format!("{indent}{}", node.name),
    }];
    // A blank stands for no mark, so that the digits line up.
    let cells = export::cells(explanation, id);
    row.extend(cells.map(|cell| format!("{}{:1}", cell.text, legend.mark(&cell))));
    row
}

/// Compact JSON that also escapes the control characters which JSON lets through.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        write_escaping_commands(text, out)
    }
}

/// Writes a piece of JSON, with an escape for each character that a terminal would obey.
pub fn write_escaping_commands(text: &str, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
    if text.bytes().all(|byte| byte < 0x7f) {
        return out.write_all(text.as_bytes());
    }
    text.chars().try_for_each(|character| {
        if is_command(character) {
            write!(out, "\\u{:04x}", u32::from(character))
        } else {
            write!(out, "{character}")
        }
    })
}
