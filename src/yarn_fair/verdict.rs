//! Whether Hadoop would load the file, in a sentence.

use super::explained::Explained;
use crate::finding::Severity;
use crate::prose::{Prose, counted};
use crate::{Explanation, prose};

/// The release that the engine is checked against.
pub const RELEASE: &str = "Hadoop 3.4.2";

impl Explained {
    pub fn summary(&self) -> Prose {
        let errors = self
            .findings()
            .iter()
            .filter(|it| it.severity == Severity::Error);
        let missing = self.nodes.iter().filter(|&&it| !self.exists(it)).count();
        match (errors.count(), missing) {
            (0, 0) => prose!("{} loads this file.", RELEASE),
            (0, _) => prose!(
                "{} loads this file, but leaves out {}.",
                RELEASE,
                counted(missing, "queue")
            ),
            (errors, _) => prose!(
                "{} refuses this file, which has {}. A ResourceManager would not start, and a \
                 running one would keep its old queues.",
                RELEASE,
                counted(errors, "error"),
            ),
        }
    }
}
