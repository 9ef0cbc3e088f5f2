//! `sharetree link`. The link alone goes to standard output, and advice to standard error.

use std::io::Write;

use sharetree::link::{self, SAFE_LENGTH, Snapshot, View};
use sharetree::prose::counted;

use crate::arguments::Link;
use crate::failure::Failure;
use crate::input::Input;
use crate::show::write_escaping_commands;
use crate::{lookup, tell};

pub fn run(input: &Input, arguments: &Link, out: &mut impl Write) -> Result<(), Failure> {
    let view = View {
        question: lookup::question(input, &arguments.subject)?,
        step: input.view.step.clone(),
    };
    let snapshot = if arguments.anonymous {
        Snapshot::anonymous(&input.document, view)
    } else {
        Snapshot::reduced(&input.document, view)
    };
    let base = arguments.subject.base();
    let text = match base {
        _ if arguments.file => snapshot.file(),
        Some(base) => snapshot.link(base)?,
        None => snapshot.fragment(),
    };
    write_escaping_commands(&text, out)?;
    writeln!(out)?;
    out.flush()?;

    if !link::names_replaced(&snapshot.draft.settings) {
        let names = counted(link::names(&input.document, &snapshot.view).len(), "name");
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
    }
    Ok(())
}
