//! Amounts that YuniKorn accepts, but reads otherwise than they were meant.

use super::{Checker, code, fix, with_fixes};
use crate::config::removal_label;
use crate::prose::counted;
use crate::yunikorn::amounts::{self, MEMORY, VCORE, figure, meant_type, shown, split};
use crate::yunikorn::model::{Place, amounts_in};
use crate::yunikorn::yaml::print::flow;
use crate::yunikorn::yaml::{ABSENT, At};
use crate::{Finding, NodeId, prose};

/// Less memory than this, as a bare number of bytes, was meant as megabytes.
const LEAST_BYTES: i64 = 16 << 20;

impl Checker<'_> {
    pub(super) fn all_zero(&mut self, node: NodeId, place: &Place, map: At) {
        if !map
            .entries()
            .any(|entry| entry.1.text().trim_start().starts_with('0'))
        {
            return;
        }
        let zeros = amounts_in(map);
        let is_read = !zeros.is_empty() && zeros.iter().count() == map.entries().count();
        if !place.has("max") || !is_read || zeros.is_positive() {
            return;
        }
        let whose = if place.has("childtemplate") {
            "template’s max"
        } else {
            "max"
        };
        let message = prose!(
            "The {} of {} has nothing but zeros, so YuniKorn ignores it: this sets no limit at all.",
            whose,
            self.name(node)
        );
        let finding = Finding::warning("zero-max-ignored", message)
            .with_hint("A 0 forbids a resource only beside an amount above 0.");
        let spare = ["pods", "ephemeral-storage"]
            .into_iter()
            .find(|kind| zeros.get(kind).is_none());
        let action = spare.map(|kind| {
            let above = self
                .model
                .ancestry(node)
                .filter_map(|above| self.tree[above].written_max.get(kind));
            let plenty = above
                .min()
                .unwrap_or(if kind == "pods" { 1_000_000 } else { 1 << 50 });
            let plenty = amounts::written(kind, plenty);
            fix(
                format!("Add {kind}: {plenty}, so that the zeros count"),
                node,
                &place.then(kind),
                &plenty,
            )
        });
        self.report(node, map, with_fixes(finding, action));
    }

    pub(super) fn idle_types(&mut self, node: NodeId, place: &Place, map: At) {
        for (key, _) in map.entries() {
            let (kind, Some(meant)) = (key.text(), meant_type(key.text())) else {
                continue;
            };
            let message = prose!(
                "{} in {} does nothing: pods reach YuniKorn asking for {}, never for {}.",
                code(kind),
                self.name(node),
                code(meant),
                code(kind)
            );
            let action = match map.get(meant).id {
                ABSENT => fix(
                    format!("Change it to {meant}"),
                    node,
                    &place.then(kind).key(),
                    meant,
                ),
                _ => fix(removal_label(kind, "key"), node, &place.then(kind), ""),
            };
            self.report(
                node,
                key,
                Finding::warning("idle-type", message).with_action(action),
            );
        }
    }

    pub(super) fn old_units(&mut self, node: NodeId, place: &Place, map: At) {
        let bare = |kind| {
            map.get(kind)
                .text()
                .parse::<i64>()
                .ok()
                .filter(|&number| number > 0)
        };
        let Some(megabytes) = bare(MEMORY).filter(|&bytes| bytes < LEAST_BYTES) else {
            return;
        };
        let mut mended = vec![format!("{MEMORY}: {megabytes}M")];
        let mut reading = prose!(
            "{} means {}",
            code(&format!("{MEMORY}: {megabytes}")),
            figure(MEMORY, megabytes)
        );
        // A small number of cores was never meant as thousandths.
        let cores = bare(VCORE).filter(|&cores| cores >= 100);
        if let Some(cores) = cores {
            mended.push(format!("{VCORE}: {cores}m"));
            let now = shown(VCORE, cores.saturating_mul(1000));
            reading = prose!(
                "{}, and {} means {}",
                reading,
                code(&format!("{VCORE}: {cores}")),
                now
            );
        }
        let label = format!("Write {}", mended.join(", "));
        let others = (map.entries())
            .filter(|(key, _)| key.text() != MEMORY && (key.text() != VCORE || cores.is_none()));
        mended.extend(
            others.map(|(key, value)| format!("{}: {}", flow(key, false), flow(value, false))),
        );
        let finding = Finding::warning("old-units", prose!("In {}, {}.", self.name(node), reading))
            .with_hint(
                "Before YuniKorn 1.0, bare numbers were megabytes and thousandths of a core.",
            )
            .with_action(fix(
                label,
                node,
                place,
                &format!("{{{}}}", mended.join(", ")),
            ));
        self.report(node, map.get(MEMORY), finding);
    }

    pub(super) fn decimal_units(&mut self, found: &[(NodeId, Place, At)]) {
        let Some((node, place, memory)) = found.first() else {
            return;
        };
        let (number, unit) = split(memory.text());
        let binary = format!("{number}{unit}i");
        let bytes = |text: &str| amounts::parse(MEMORY, text).unwrap_or(i64::MAX) as f64;
        let message = prose!(
            "{} in {} is {}% less memory than {}: {} counts in 1,000s, and {}, as most pods are sized, in 1,024s.",
            code(memory.text()),
            self.name(*node),
            format!(
                "{:.0}",
                100.0 * (1.0 - bytes(memory.text()) / bytes(&binary))
            ),
            code(&binary),
            code(unit),
            code(&format!("{unit}i"))
        );
        let finding = Finding::note("decimal-units", message);
        let finding = match found.len() {
            1 => finding.with_action(fix(
                format!("Write {binary}"),
                *node,
                &place.then(MEMORY),
                &binary,
            )),
            all => finding.with_hint(format!(
                "The same goes for {}.",
                counted(all - 1, "other amount")
            )),
        };
        self.report(*node, *memory, finding);
    }
}

pub fn is_decimal(memory: At) -> bool {
    matches!(split(memory.text()).1, "M" | "G" | "T")
        && amounts::parse(MEMORY, memory.text()).is_ok_and(|bytes| bytes > 0)
}
