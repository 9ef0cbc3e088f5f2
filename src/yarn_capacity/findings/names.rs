//! Keys that are misspelt or written twice.

use super::Remarks;
use crate::config::{Progress, spelling};
use crate::prose::Span;
use crate::yarn_capacity::edits::RESPELL;
use crate::yarn_capacity::keys::{self, PREFIX};
use crate::yarn_capacity::load::faults::fix;
use crate::{Finding, prose};

impl Remarks<'_> {
    pub(super) fn with_respelling(&self, finding: Finding, old: &str, new: &str) -> Finding {
        match self.now.model.conf.winner(new) {
            None if !old.contains(char::is_control) => finding.with_action(fix(
                "Correct the key",
                None,
                RESPELL,
                &format!("{old}\n{new}"),
            )),
            _ => finding,
        }
    }

    /// Definitions that lose to another of the same name, and names that start wrongly.
    pub(super) async fn overridden(&mut self, progress: &Progress<'_>) {
        let conf = &self.now.model.conf;
        let strays = conf.winners().filter(|it| !it.1.name.starts_with(PREFIX));
        for (at, entry) in strays.chain(conf.losers()) {
            progress.visit().await;
            let Some(name) = entry.name.strip_prefix(PREFIX) else {
                if let Some(meant) = meant_prefix(&entry.name) {
                    let message = prose!(
                        "Hadoop never reads {}: its keys start with {}.",
                        Span::code(&*entry.name),
                        Span::code(PREFIX)
                    );
                    let finding = Finding::warning("unknown-key", message).on_line(entry.line);
                    self.found
                        .push(self.with_respelling(finding, &entry.name, &meant));
                }
                continue;
            };
            let winner = conf.winner(&entry.name);
            let other = winner.map(|winner| &conf.entries[winner]);
            if other.is_some_and(|other| other.value == entry.value) {
                continue;
            }
            let reason = match other.and_then(|other| other.line) {
                Some(line) if winner > Some(at) => prose!(
                    "line {} sets it again, and the last one wins",
                    line.to_string()
                ),
                _ => "an earlier definition is final".into(),
            };
            let message = prose!(
                "This value of {} does nothing: {}.",
                Span::code(name),
                reason
            );
            self.found
                .push(Finding::warning("duplicate-key", message).on_line(entry.line));
        }
    }
}

/// The key that the last part of an unknown one was meant to be.
pub fn meant_key(word: &str) -> Option<&'static str> {
    let known = || keys::of_queues().chain(keys::GLOBAL.iter().copied());
    let long = |word: &str| {
        word.replacen("max-", "maximum-", 1)
            .replacen("min-", "minimum-", 1)
    };
    match word {
        "acl_submit_jobs" => Some("acl_submit_applications"),
        "acl_administer_jobs" | "acl_administer_queues" => Some("acl_administer_queue"),
        _ => (spelling::meant(word, known()))
            .or_else(|| spelling::meant(&long(word), known()))
            .or_else(|| spelling::meant(&word.replacen("maximum-", "max-", 1), known())),
    }
}

/// The name that was meant, if `name` starts with a slip of the scheduler's prefix.
pub fn meant_prefix(name: &str) -> Option<String> {
    if name.starts_with(PREFIX) {
        return None;
    }
    let end = name.match_indices('.').nth(2)?.0 + 1;
    spelling::meant(&name[..end].to_ascii_lowercase(), [PREFIX])
        .map(|prefix| format!("{prefix}{}", &name[end..]))
}
