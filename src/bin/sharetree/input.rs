//! Opens INPUT: a file, standard input or a link.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sharetree::link::{Snapshot, View};
use sharetree::{Document, Explanation, Finding, limits};

use crate::arguments::Source;
use crate::check::Diagnostics;
use crate::failure::Failure;

pub struct Input {
    /// What messages call the text that their line numbers count in.
    pub origin: String,
    pub document: Document,
    /// Where a link or a saved file was looking.
    pub view: View,
}

impl Input {
    pub fn open(source: &Source) -> Result<Self, Failure> {
        let (origin, Snapshot { mut draft, view }) = snapshot(&source.input)?;
        draft.settings = source.over(draft.settings, &draft.text);
        let text = draft.text.clone();
        let document = Document::open(draft).map_err(|finding| {
            Failure::Refused(Diagnostics::new(&origin, &text).render(&finding, None))
        })?;
        Ok(Self {
            origin,
            view: view.within(&**document.explanation()),
            document,
        })
    }

    pub fn explanation(&self) -> &dyn Explanation {
        &**self.document.explanation()
    }
}

fn snapshot(argument: &Path) -> Result<(String, Snapshot), Finding> {
    let typed = argument.to_string_lossy();
    if !argument.exists()
        && let Some(linked) = Snapshot::read(&typed)
    {
        return Ok(("<link>".into(), linked?));
    }
    let origin = if typed == "-" { "<stdin>" } else { &typed };
    let bytes = read(argument, origin)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(match Snapshot::read(&text) {
        Some(saved) => (format!("<the tree in {origin}>"), saved?),
        None => {
            let (draft, view) = ((*text).into(), View::default());
            (origin.into(), Snapshot { draft, view })
        }
    })
}

/// Reads no further than it takes to see that the input is past the limit.
fn read(path: &Path, origin: &str) -> Result<Vec<u8>, Finding> {
    let unreadable =
        |error| Finding::error("no-input", format!("{origin} cannot be read: {error}."));
    let reader: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        let size = path.metadata().map_err(unreadable)?.len();
        limits::check_bytes(size.try_into().unwrap_or(usize::MAX))?;
        Box::new(File::open(path).map_err(unreadable)?)
    };
    let mut bytes = Vec::new();
    let mut reader = reader.take(limits::BYTES as u64 + 1);
    reader.read_to_end(&mut bytes).map_err(unreadable)?;
    limits::check_bytes(bytes.len())?;
    Ok(bytes)
}
