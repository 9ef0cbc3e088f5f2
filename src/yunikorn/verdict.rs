//! Whether YuniKorn would load the config, and whether its reply has the values that we have.

use super::columns::Measure;
use super::explained::Explained;
use crate::explanation::Agreement;
use crate::finding::Severity;
use crate::prose::{Prose, counted};
use crate::{Explanation, Finding};

pub const RELEASE: &str = "YuniKorn 1.8.0";

impl Explained {
    pub(super) fn errors(&self) -> &[Finding] {
        let findings = self.findings();
        &findings[..findings.partition_point(|finding| finding.severity == Severity::Error)]
    }

    pub(super) fn summary(&self) -> Prose {
        match self.errors().len() {
            0 if self.origin.is_live() => format!("These queues pass the checks of {RELEASE}. The rest of the config is not in the reply."),
            0 => format!("{RELEASE} would load this config."),
            1 => format!("{RELEASE} would refuse this config, for 1 reason."),
            count => format!("{RELEASE} would refuse this config, for {}. It would name only the first that it met.", counted(count, "reason")),
        }
        .into()
    }

    pub(super) fn agreement_with_reply(&self) -> Option<Agreement> {
        if !self.origin.is_live() {
            return None;
        }
        let cells = (self.shape.rows().iter())
            .flat_map(|&node| Measure::PRINTED.map(|measure| (node, measure)));
        let printed = cells.filter(|&(node, measure)| self.printed(node, measure).is_some());
        let different = printed
            .clone()
            .filter(|&(node, measure)| self.differs(node, measure))
            .count();
        let total = printed.count();
        (total > 0 && self.is_as_printed()).then(|| Agreement {
            independent: total - different,
            settled: 0,
            different,
            summary: crate::prose!(
                "{} of the reply’s {} came out the same here.",
                total - different,
                counted(total, "result")
            ),
        })
    }
}
