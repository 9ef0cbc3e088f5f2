//! Why a command could not be carried out.

use std::{fmt, io};

use sharetree::Finding;

use crate::check::Diagnostics;

pub enum Failure {
    /// The input or an argument will not do. The text is ready to print.
    Refused(String),
    Output(io::Error),
}

impl From<Finding> for Failure {
    fn from(finding: Finding) -> Self {
        Self::Refused(Diagnostics::new("", "").render(&finding, None))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(message) => f.write_str(message),
            Self::Output(error) => write!(f, "error: The output cannot be written: {error}."),
        }
    }
}
