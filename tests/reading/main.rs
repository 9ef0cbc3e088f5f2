//! Slurm's readers, held to what real Slurm printed.

mod any_input;
mod commands;
mod links;
#[path = "../support/mangle.rs"]
mod mangle;
mod mangled;
mod print_forms;
mod public_pastes;
mod typed;

use std::fs;
use std::path::{Path, PathBuf};

use sharetree::slurm::listing::{Listing, Row, Usage};
use sharetree::{Finding, Settings, pace, slurm};

fn read_with(text: &str, settings: &Settings) -> Result<Listing, Finding> {
    pace::at_once(async |pace| slurm::read::read(text, settings, pace).await)
}

fn try_read(text: &str) -> Result<Listing, Finding> {
    read_with(text, &Settings::default())
}

#[track_caller]
fn read(text: &str) -> Listing {
    try_read(text).unwrap_or_else(|refusal| panic!("{refusal}\n{text}"))
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

/// The recorded cases, or those in the folder `SHARETREE_RECORDINGS`.
fn cases() -> Vec<PathBuf> {
    let folder = std::env::var("SHARETREE_RECORDINGS").unwrap_or("tests/conformance/slurm".into());
    let mut cases = files_in(folder.as_ref());
    cases.retain(|case| case.join("sshare-alP.txt").exists());
    assert!(!cases.is_empty());
    cases
}

fn recorded(path: &str) -> String {
    fs::read_to_string(format!("tests/conformance/slurm/{path}")).unwrap()
}

/// The rows without their line numbers.
fn unnumbered(rows: &[Row]) -> Vec<Row> {
    rows.iter()
        .map(|row| Row {
            line: 0,
            ..row.clone()
        })
        .collect()
}

/// The code and line of the refusal of `text`.
#[track_caller]
fn refusal(text: &str) -> (&'static str, Option<u32>) {
    let refusal = try_read(text).expect_err(text);
    (refusal.code, refusal.line)
}

/// Each row as `user@account<parent shares usage`.
fn outline(listing: &Listing) -> String {
    let outline = |row: &Row| {
        let usage = row.usage.map(|usage| match usage {
            Usage::Truncated(whole) => format!(" {whole}"),
            other => format!(" {other:?}"),
        });
        let parts = [
            row.user.as_ref().map(|user| format!("{user}@")),
            Some(row.account.to_string()),
            row.parent
                .map(|parent| format!("<{}", listing.rows[parent as usize].account)),
            row.shares.map(|shares| format!(" {shares}")),
            usage,
        ];
        parts.into_iter().flatten().collect::<String>()
    };
    listing
        .rows
        .iter()
        .map(outline)
        .collect::<Vec<_>>()
        .join("; ")
}
