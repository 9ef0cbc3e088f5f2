//! `sharetree link`. The link alone goes to standard output, and advice to standard error.

use std::io::Write;

use sharetree::answer::Question;
use sharetree::explanation::Excerpt;
use sharetree::export::printable;
use sharetree::link::{self, SAFE_LENGTH, Snapshot, View};
use sharetree::prose::counted;
use sharetree::{Finding, pace};

use crate::arguments::Link;
use crate::failure::Failure;
use crate::input::Input;
use crate::show::write_escaping_commands;
use crate::{lookup, tell};

pub fn run(input: &Input, arguments: &Link, out: &mut impl Write) -> Result<(), Failure> {
    let question = lookup::question(input, &arguments.subject)?;
    let (document, view) = if arguments.answer {
        excerpt(input, &question)?
    } else {
        let step = input.view.step.clone();
        (input.document.clone(), View { question, step })
    };
    let (snapshot, key) = if arguments.anonymous {
        pace::at_once(async |pace| Snapshot::anonymous_with_key(&document, view, pace).await)
    } else {
        (Snapshot::reduced(&document, view), None)
    };
    let snapshot = snapshot.checked(&document)?;
    let base = arguments.subject.base();
    let text = match base {
        _ if arguments.file => snapshot.file(),
        Some(base) => snapshot.link(base)?,
        None => snapshot.fragment(),
    };
    write_escaping_commands(&text, out)?;
    writeln!(out)?;
    out.flush()?;

    if let Some(key) = key {
        tell(&format!("note: {}", printable(&key)));
    }
    if !link::names_replaced(&snapshot.draft.settings) {
        let names = counted(link::names(&document, &snapshot.view).len(), "name");
        tell(&format!(
            "note: It carries {names}. With --anonymous each gets a stand-in."
        ));
    }
    if input.document.source().file_name().is_some() {
        tell("note: Resource types, such as example.com/fpga, are kept even with --anonymous.");
    }
    if !arguments.file && base.is_none() {
        tell(
            "note: Add this to the address of a sharetree page, or paste it into one. With --base URL it is a whole link.",
        );
    }
    if !arguments.file && text.len() > SAFE_LENGTH {
        let length = counted(text.len(), "character");
        tell(&format!(
            "note: Mail and chat may cut a link of {length}. With --file it is a file to attach."
        ));
        if !arguments.answer
            && matches!(
                input.explanation().excerpt(&snapshot.view.question),
                Ok(Some(_))
            )
        {
            tell("note: With --answer it holds only the rows that the answer needs.");
        }
    }
    Ok(())
}

/// What a link to the answer to `question` holds.
pub fn excerpt(input: &Input, question: &Question) -> Result<Excerpt, Finding> {
    input.explanation().excerpt(question)?.ok_or_else(|| {
Finding::error("no-answer-link", "There is no answer to link to here.")
 .with_hint("Name a user of a Slurm tree after the input. A part of a tree must have no edits, and its own algorithm.")
})
}
