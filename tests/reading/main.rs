//! Slurm's readers, held to what real Slurm printed.

mod links;
#[path = "../support/mangle.rs"]
mod mangle;
mod mangled;
mod print_forms;
mod public_pastes;

use std::fs;
use std::path::{Path, PathBuf};

use sharetree::slurm::listing::{Listing, Row};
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
