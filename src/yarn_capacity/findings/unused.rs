//! Keys that load without complaint and do nothing.

use std::collections::HashSet;

use super::{Remarks, meant_key};
use crate::answer::{Action, Effect};
use crate::config::{Progress, java, spelling};
use crate::prose::Span;
use crate::tree::NodeKind;
use crate::yarn_capacity::edits::{FORGET, PUSH_DOWN};
use crate::yarn_capacity::index::Stated;
use crate::yarn_capacity::keys::{self, On};
use crate::yarn_capacity::load::Kind;
use crate::yarn_capacity::load::faults::{change, fix};
use crate::{Edit, Finding, NodeId, prose};

/// Whether something at the end of `suffix` is a queue's key.
fn ends_in_key(suffix: &str) -> bool {
    suffix
        .match_indices('.')
        .take(crate::limits::DEPTH)
        .any(|(at, _)| keys::effect(&suffix[at + 1..]).is_some())
}

impl Remarks<'_> {
    pub(super) async fn unused(&mut self, progress: &Progress<'_>) {
        let now = self.now;
        for &node in now
            .tree
            .rows()
            .iter()
            .filter(|&&node| !now.model.is_created(node))
        {
            let mut unlisted = HashSet::new();
            for stated in now.index.of(node).all() {
                progress.visit().await;
                let suffix = stated.suffix();
                self.odd_number(Some(node), stated);
                let first = suffix.split('.').next().unwrap_or_default();
                match keys::effect(suffix) {
                    Some(on) => self.misplaced(node, stated, on),
                    None if suffix.contains('.')
                        && ends_in_key(suffix)
                        && first != keys::LABELS =>
                    {
                        // That is how a refresh is told that a removed queue may go.
                        let is_farewell = suffix.ends_with(".state") && &*stated.value == "STOPPED";
                        if !is_farewell && unlisted.insert(first) {
                            self.unlisted(node, stated, first);
                        }
                    }
                    None => self.unknown(Some(node), stated),
                }
            }
        }
        for stated in now.index.global.all() {
            progress.visit().await;
            self.odd_number(None, stated);
            match keys::is_global(stated.suffix()) {
                true => self.mistyped_flag(stated),
                false => self.unknown(None, stated),
            }
        }
        self.overridden(progress).await;
    }

    fn misplaced(&mut self, node: NodeId, stated: &Stated, on: On) {
        let (now, key) = (self.now, || Span::code(stated.suffix()));
        let name = keys::label_of(stated.suffix()).map_or(stated.suffix(), |pair| pair.1);
        let value = java::trim(&stated.value);
        let is_root = node == now.tree.root();
        let finding = match (on, now[node].kind) {
            (On::Leaf, Kind::Parent | Kind::Managed) => {
                let message = prose!(
                    "{} does nothing on {}, which is a parent. The queues below do not inherit it.",
                    key(),
                    now.name(node)
                );
                let down = fix(
                    "Move it to the leaves",
                    Some(node),
                    PUSH_DOWN,
                    stated.suffix(),
                );
                let finding = Finding::warning("leaf-setting-on-parent", message);
                if now.tree.children(node).is_empty() {
                    finding
                } else {
                    finding.with_action(down)
                }
            }
            (On::Parent, Kind::Leaf) => Finding::warning(
                "parent-setting-on-leaf",
                prose!(
                    "{} does nothing on {}, which is a leaf.",
                    key(),
                    now.name(node)
                ),
            ),
            _ if is_root
                && name == keys::CAPACITY
                && java::float(value).is_some_and(|percent| percent != 100.0) =>
            {
                Finding::warning(
                    "root-setting",
                    prose!("{} does nothing on the root, which always has 100%.", key()),
                )
            }
            _ if is_root && name == keys::LABELS && !["", "*"].contains(&value) => Finding::note(
                "root-setting",
                prose!(
                    "{} does nothing on the root, which may always use every label.",
                    key()
                ),
            ),
            _ => return self.mistyped_flag(stated),
        };
        self.about(node, Some(stated), finding.with_action(change(stated, "")));
    }

    fn mistyped_flag(&mut self, stated: &Stated) {
        let ends = [
            ".enabled",
            ".enable",
            keys::ALLOW_ZERO,
            keys::RESERVABLE,
            "disable_preemption",
            keys::MANAGED_STRICT,
        ];
        if !ends.iter().any(|end| stated.name.ends_with(end)) {
            return;
        }
        let value = java::trim(&stated.value).to_lowercase();
        if !["true", "false"].contains(&&*value) {
            let message = prose!(
                "{} is {}, which is neither true nor false, so Hadoop takes its default.",
                Span::code(stated.short_name()),
                Span::code(&value)
            );
            let meant = match &*value {
                "yes" | "on" | "1" => Some("true"),
                "no" | "off" | "0" => Some("false"),
                other => spelling::meant(other, ["true", "false"]),
            };
            let finding = Finding::warning("mistyped-boolean", message).on_line(stated.line);
            self.found.push(
                meant
                    .map(|meant| change(stated, meant))
                    .into_iter()
                    .fold(finding, Finding::with_action),
            );
        }
    }

    fn unlisted(&mut self, parent: NodeId, stated: &Stated, name: &str) {
        let now = self.now;
        let message = prose!(
            "{} has settings, but {} does not list it among its queues, so it does not exist.",
            Span::code(format!("{}.{name}", now.model.queues.path(parent))),
            now.name(parent)
        );
        let mut finding = Finding::warning("unlisted-queue", message);
        let listed = now
            .tree
            .children(parent)
            .iter()
            .take(50)
            .map(|&child| now.model.queues.name(child));
        if let Some(meant) = spelling::meant(name, listed) {
            finding = finding.with_hint(prose!(
                "It does list {}. Names must match exactly, in letter case too.",
                Span::code(meant)
            ));
            finding = self.with_respelling(
                finding,
                &stated.name,
                &now.model
                    .key(parent, &stated.suffix().replacen(name, meant, 1)),
            );
        }
        if !name.is_empty()
            && name
                .chars()
                .all(|character| character.is_alphanumeric() || "-_".contains(character))
        {
            finding = finding.with_action(Action::new(
                "List it",
                Effect::Edit(Edit::Add {
                    parent,
                    kind: NodeKind::Queue,
                    name: name.into(),
                }),
            ));
        }
        let forget = fix(
            "Remove its settings",
            None,
            FORGET,
            &now.model.key(parent, &format!("{name}.")),
        );
        self.about(parent, Some(stated), finding.with_action(forget));
    }

    fn unknown(&mut self, node: Option<NodeId>, stated: &Stated) {
        let message = prose!(
            "Hadoop never reads {}, so it does nothing.",
            Span::code(stated.short_name())
        );
        let mut finding = Finding::warning("unknown-key", message).on_line(stated.line);
        let suffix = stated.suffix();
        let last = suffix.rsplit('.').next().unwrap_or_default();
        let holder = &stated.name[..stated.name.len() - suffix.len()];
        let is_read = |suffix: &String| {
            if node.is_some() {
                keys::effect(suffix).is_some()
            } else {
                keys::is_global(suffix)
            }
        };
        let guesses = [
            meant_key(suffix).map(String::from),
            meant_key(last).map(|meant| format!("{}{meant}", &suffix[..suffix.len() - last.len()])),
        ];
        let rooted = format!("root.{suffix}");
        let is_rootless = node.is_none()
            && suffix.contains('.')
            && ends_in_key(suffix)
            && self
                .now
                .listed(&format!(
                    "root.{}",
                    suffix.split('.').next().unwrap_or_default()
                ))
                .is_some();
        let rooted = (is_rootless || (node.is_none() && suffix == keys::QUEUES)).then_some(rooted);
        if let Some(meant) = rooted.or(guesses.into_iter().flatten().find(is_read)) {
            finding =
                finding.with_hint(prose!("It is probably meant to be {}.", Span::code(&meant)));
            finding = self.with_respelling(finding, &stated.name, &format!("{holder}{meant}"));
        }
        if !stated.name.ends_with(".queues") {
            finding = finding.with_action(change(stated, ""));
        }
        self.found
            .push(node.into_iter().fold(finding, Finding::about));
    }
}
