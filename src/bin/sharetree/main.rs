//! The command line.

mod arguments;
mod check;
mod explain;
mod failure;
mod input;
mod link;
mod lookup;
mod show;
mod svg;
mod table;

use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;
use std::process::ExitCode;

use clap::Parser;
use sharetree::report::Report;

use crate::arguments::{Arguments, Command};
use crate::failure::Failure;
use crate::input::Input;

const REFUSED_BY_SCHEDULER: u8 = 1;
const FAILED: u8 = 2;

fn main() -> ExitCode {
    run(&Arguments::parse().command).unwrap_or_else(|failure| {
        tell(&failure.to_string());
        FAILED.into()
    })
}

fn run(command: &Command) -> Result<ExitCode, Failure> {
    // The system takes the memory back far sooner than a large tree could be dropped.
    let input = ManuallyDrop::new(Input::open(command.source())?);
    let out = &mut BufWriter::new(io::stdout().lock());
    let written = match command {
        Command::Show(arguments) => show::run(&input, arguments, out),
        Command::Check(_) => check::run(&input, out),
        Command::Explain(arguments) => explain::run(&input, arguments, out),
        Command::Link(arguments) => link::run(&input, arguments, out),
        Command::Svg(arguments) => svg::run(&input, arguments, out),
    };
    match written.and_then(|()| Ok(out.flush()?)) {
        // A reader such as `head` has seen all that it wants.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
        written => written?,
    }
    let refused = matches!(command, Command::Check(_)) && !Report(&input.document).accepted();
    Ok(if refused {
        REFUSED_BY_SCHEDULER.into()
    } else {
        ExitCode::SUCCESS
    })
}

/// Writes to standard error. If that is closed, there is nobody to tell.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
