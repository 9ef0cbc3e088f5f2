//! Every reason why a paste cannot be read, with what to do about it.

use super::columns::Column;
use crate::answer::{Action, Effect};
use crate::prose::{Prose, Span, Tone};
use crate::slurm::listing::Row;
use crate::{Finding, prose};

fn run_sshare() -> Prose {
    prose!(
        "Run {} and paste all that it prints.",
        Span::code("sshare -alP")
    )
}

/// The start of some text, as it was typed.
fn quoted(text: &str) -> Span {
    const LONGEST: usize = 60;
    let text = text.trim();
    let shown = &text[..text.floor_char_boundary(LONGEST)];
    let more = if shown == text { "" } else { "…" };
    Span::code(format!("{}{more}", shown.replace(char::is_control, " ")))
}

fn named(name: &str) -> Span {
    Span::new(name, Tone::Name)
}

fn setting(label: &str, key: &'static str, value: &str) -> Action {
    let value = value.into();
    Action::new(label, Effect::Setting { key, value })
}

pub fn no_rows() -> Finding {
    let header = Span::code("Account,User,RawShares,RawUsage");
    Finding::error("no-rows", "This text has no rows of shares or usage.")
        .with_hint(run_sshare().then(prose!("Or type a table headed {}.", header)))
}

pub fn only_jobs() -> Finding {
    let message = prose!(
        "This is from {}, which shows jobs but no shares.",
        Span::code("sprio")
    );
    Finding::error("no-rows", message).with_hint(prose!(
        "Paste the output of {} along with it.",
        Span::code("sshare -alP")
    ))
}

pub fn unreadable_row(line: u32, text: &str) -> Finding {
    let message = prose!("The row {} does not fit the table's columns.", quoted(text));
    let hint = Prose::from("Look for a missing or extra value, or remove the row.");
    Finding::error("unreadable-row", message)
        .on_line(line)
        .with_hint(hint.then(run_sshare()))
}

pub fn bad_value(line: u32, column: Column, text: &str) -> Finding {
    let expected = match column {
        Column::RawShares => "a whole number from 0 to 4,294,967,295, or the word parent",
        Column::FairShare => "a number from 0 to 1",
        Column::LevelFs => "a number from 0 up, or inf",
        _ => "a finite number from 0 up",
    };
    let message = prose!(
        "{} is {}, but must be {}.",
        column.heading(),
        quoted(text),
        expected
    );
    Finding::error("bad-value", message)
        .on_line(line)
        .with_hint("Correct the value, or check that it is in the right column.")
}

pub fn ambiguous_number(line: u32, text: &str) -> Finding {
    let message = prose!("{} could be thousands or a fraction.", quoted(text));
    Finding::error("ambiguous-number", message)
        .on_line(line)
        .with_hint(
            "Write numbers without thousands separators, and with a point before a fraction.",
        )
}

pub fn ambiguous_columns(line: u32, layouts: &[Vec<Column>]) -> Finding {
    let listed = |layout: &[Column], separator| {
        let headings: Vec<_> = layout.iter().map(|column| column.heading()).collect();
        headings.join(separator)
    };
    let differing = layouts[0].iter().zip(&layouts[1]).find(|(a, b)| a != b);
    let example =
        differing.map(|(a, b)| prose!("One column could be {} or {}.", a.heading(), b.heading()));
    let message =
        Prose::from("There is no header, and the numbers fit more than one set of columns.");
    let finding = Finding::error("ambiguous-columns", message.then(example))
        .on_line(line)
        .with_hint("Pick the columns, or paste the header too.");
    layouts.iter().fold(finding, |finding, layout| {
        finding.with_action(setting(
            &listed(layout, ", "),
            "columns",
            &listed(layout, ","),
        ))
    })
}

pub fn unknown_columns(line: u32) -> Finding {
    let message = "There is no header, and these rows fit no columns that Slurm prints.";
    Finding::error("unknown-columns", message)
        .on_line(line)
        .with_hint(run_sshare())
}

pub fn bad_columns_setting(value: &str) -> Finding {
    let message = prose!(
        "{} is not a list of columns with a name and a number.",
        quoted(value)
    );
    let example = Span::code("Account,User,RawShares,RawUsage");
    Finding::error("bad-setting", message).with_hint(prose!("Give one such as {}.", example))
}

pub fn several_clusters(clusters: &[&str]) -> Finding {
    let names = Prose::list(clusters.iter().map(|name| named(name)), clusters.len());
    let message = prose!(
        "These rows are from {}, and each cluster has its own tree.",
        names
    );
    let finding = Finding::error("several-clusters", message).with_hint("Pick one cluster.");
    (clusters.iter()).fold(finding, |finding, name| {
        finding.with_action(setting(name, "cluster", name))
    })
}

pub fn repeated_account(row: &Row, first_line: u32) -> Finding {
    let account = named(&row.account);
    let message = prose!(
        "The account {} already has a row, on line {}.",
        account,
        first_line
    );
    Finding::error("repeated-account", message)
        .on_line(row.line)
        .with_hint("Remove or rename one of them, or fill in the user if this is a user's row.")
}

pub fn missing_parent(row: &Row, parent: &str) -> Finding {
    let message = prose!(
        "The parent of {} is {}, which has no row.",
        named(&row.account),
        named(parent)
    );
    Finding::error("missing-parent", message)
        .on_line(row.line)
        .with_hint("Add a row for it, or check its spelling.")
}

pub fn cycle(row: &Row) -> Finding {
    let message = prose!(
        "The parents of {} go round in a circle.",
        named(&row.account)
    );
    Finding::error("cycle", message)
        .on_line(row.line)
        .with_hint("Change a parent so that they lead to root.")
}

/// JSON or YAML that is broken, or that is not a list of shares.
pub fn bad_markup(line: u32, language: &str, fault: &str) -> Finding {
    Finding::error("bad-markup", prose!("This {} {}.", language, fault))
        .on_line(line)
        .with_hint(run_sshare())
}
