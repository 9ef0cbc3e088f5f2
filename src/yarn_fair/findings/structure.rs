//! The shape of the file and of each queue's element.

use super::elements::removal;
use super::{Reviewer, fix};
use crate::answer::{Action, Effect};
use crate::cell::Known;
use crate::prose::{Prose, Span, counted};
use crate::yarn_fair::fields::field;
use crate::yarn_fair::keys::Parsed;
use crate::yarn_fair::keys::{ALLOCATIONS, Key, RESERVATION};
use crate::yarn_fair::model::{DEFAULT, ROOT};
use crate::yarn_fair::options::{ALWAYS, DEFAULT_QUEUE};
use crate::yarn_fair::outcome::HALF;
use crate::yarn_fair::tags::{TOP, TagId};
use crate::yarn_fair::words::{self, quoted};
use crate::{Edit, Finding, NodeId, prose};

impl Reviewer<'_> {
    pub(super) fn check_document(&mut self) {
        let (origin, model) = (&self.tree.origin, &self.tree.model);
        if self.tags[TOP].name != ALLOCATIONS {
            let message = prose!(
                "The whole file must be inside one {} element.",
                Span::code("<allocations>")
            );
            let action = fix("Put it inside <allocations>", ROOT, field::NAME_TOP, "");
            self.at(
                TOP,
                Finding::error("top-element", message).with_action(action),
            );
        }
        if let Some(at) = origin.doctype {
            let finding = Finding::error("doctype", "Hadoop refuses a file with a DOCTYPE.");
            let finding = finding
                .with_hint("Remove the DOCTYPE.")
                .on_line(origin.lines.of(at));
            self.findings.push(finding);
        }
        if !origin.trailing().is_empty() {
            let finding = match origin.has_trailing_tags() {
                true => Finding::error(
                    "after-allocations",
                    "There are elements after </allocations>, so Hadoop cannot read the file.",
                )
                .with_hint("Move them inside it. Until then they are missing from these numbers."),
                false => Finding::note(
                    "text-around",
                    "This text is passed over. If it is in the file too, Hadoop refuses the file.",
                ),
            };
            let line = origin.lines.of(origin.text.len() - origin.trailing().len());
            self.findings.push(finding.on_line(line));
        }
        let before = origin.text[..origin.extent.start].trim_start_matches('\u{feff}');
        if origin.text[origin.extent.start..].starts_with("<?xml ")
            && !before.is_empty()
            && before.trim().is_empty()
        {
            let message = "Blank space comes before <?xml. If it is in the file itself, \
                 and did not come with the paste, Hadoop refuses the file.";
            let finding = Finding::warning("late-declaration", message)
                .with_hint("The export leaves it out.");
            self.findings
                .push(finding.on_line(origin.lines.of(origin.extent.start)));
        }
        let Some(root) = self.tags.queues(TOP).find(|&it| model.passes_for_root(it)) else {
            return;
        };
        for block in self.tags.queues(TOP).filter(|&it| it != root) {
            let node = self.tags[block].queue.unwrap_or(ROOT);
            let name = quoted(self.tags[block].attribute("name"));
            let message = prose!(
                "The queue {} stands beside root. Once root is written out, every other queue \
                 must be inside it.",
                name
            );
            let finding = Finding::error("beside-root", message);
            let moving = Effect::Edit(Edit::Move { node, parent: ROOT });
            self.at(
                block,
                match node != ROOT && !model.blocks(ROOT).is_empty() {
                    true => finding.with_action(Action::new("Move it into root", moving)),
                    false => finding,
                },
            );
        }
    }

    pub(super) fn check_blocks(&mut self, node: NodeId) {
        let (tree, model) = (self.tree, &self.tree.model);
        let renaming = |name: String| {
            Action::new(
                format!("Rename it to {name}"),
                Effect::Edit(Edit::Rename { node, name }),
            )
        };
        for (place, &block) in model.blocks(node).iter().enumerate() {
            let (tag, name) = (&self.tags[block], model.queues.name(node));
            if name.is_empty() {
                let finding = Finding::error("bad-name", "This queue has no name.");
                self.at(
                    block,
                    finding.with_hint(prose!(
                        "Give it one, as in {}. Letter case counts.",
                        Span::code("<queue name=\"etl\">")
                    )),
                );
            } else if name.contains('.') {
                let finding = Finding::error(
                    "bad-name",
                    prose!(
                        "The queue name {} holds a dot, which Hadoop refuses.",
                        quoted(name)
                    ),
                );
                let finding =
                    finding.with_hint("To put one queue inside another, nest their elements.");
                let undotted = name.replace('.', "_");
                let parent = model.queues.parent(node).unwrap_or(ROOT);
                self.at(
                    block,
                    match tree.tree.children(parent).len() > 1000
                        || model.queues.child(parent, &undotted).is_some()
                    {
                        true => finding,
                        false => finding.with_action(renaming(undotted)),
                    },
                );
            }
            if node != ROOT
                && model.passes_for_root(block)
                && self.tags.queues(TOP).nth(1).is_none()
            {
                let message = prose!(
                    "Hadoop takes {} for root, then creates it as {} and loses every setting in \
                     it and below it.",
                    quoted(name),
                    tree.path(node)
                );
                let finding = Finding::warning("root-spelling", message)
                    .with_hint("Write root in small letters.");
                self.at(
                    block,
                    match model.can_become_root(node) {
                        true => finding.with_action(renaming("root".into())),
                        false => finding,
                    },
                );
            }
            if place > 0 && node != ROOT {
                let message = prose!(
                    "{} is declared more than once. Hadoop merges the elements, and the last \
                     value of each setting wins.",
                    tree.path(node)
                );
                self.at(block, Finding::warning("repeated-queue", message));
            }
            if !["queue", "pool"].contains(&&*tag.name) {
                let message = prose!(
                    "Hadoop takes the tag {} for {}.",
                    quoted(&tag.name),
                    Span::code("queue")
                );
                self.at(block, Finding::warning("odd-queue-tag", message));
            }
            self.check_type(node, block);
            if model.declares_parent(block) {
                self.check_parent(node, block);
            }
        }
    }

    fn check_type(&mut self, node: NodeId, block: TagId) {
        let written = self.tags[block].attribute("type");
        if !["", "parent", "leaf"].contains(&written) && !self.tree.model.declares_parent(block) {
            let message = prose!(
                "The type {} is ignored: only {} makes a parent.",
                quoted(written),
                Span::code("parent")
            );
            let action = fix("Make it a parent", node, field::TYPE, "parent");
            self.at(
                block,
                Finding::warning("ignored-type", message).with_action(action),
            );
        }
    }

    fn check_parent(&mut self, node: NodeId, block: TagId) {
        let tree = self.tree;
        let is_parent = match self.tags.queues(block).next() {
            Some(_) => prose!("{} has child queues", tree.path(node)),
            None => prose!("{} has {}", tree.path(node), Span::code("type=\"parent\"")),
        };
        if let Some(tag) = self.tags.named(block, RESERVATION).next() {
            let message = prose!(
                "{}, so it cannot also have {}.",
                is_parent,
                Span::code(RESERVATION)
            );
            let action = removal(Some(node), RESERVATION);
            self.at(
                tag,
                Finding::error("reservation-on-parent", message).with_action(action),
            );
        }
        let Some(tag) = self.tags.named(block, Key::AmShare.tag()).next_back() else {
            return;
        };
        let message = prose!(
            "{}, so it cannot have {}: only a leaf can.",
            is_parent,
            Span::code(Key::AmShare.tag())
        );
        let finding =
            self.explain_am_share(node, tag, Finding::error("am-share-on-parent", message));
        self.at(tag, finding);
    }

    /// Says what the children of `node` get in place of its maxAMShare, and offers what was meant.
    pub(super) fn explain_am_share(
        &self,
        node: NodeId,
        tag: TagId,
        mut finding: Finding,
    ) -> Finding {
        let tree = self.tree;
        let default_tag = Key::AmShare.file_tags()[0];
        let default = match tree
            .written
            .in_file(Key::AmShare)
            .and_then(|it| tree.written.parsed(it))
        {
            Some(&Parsed::Real(default)) => default,
            _ => HALF,
        };
        let mut hint = prose!(
            "Its children would not have inherited it: each leaf without its own gets the \
             default of {}. Releases before 3.2.3 and 3.3.1 load the file and ignore it.",
            words::real(default),
        );
        if tree.written.parsed(tag).is_some() {
            let (heirs, value) = (tree.model.heirs(node), self.tags[tag].value());
            if !heirs.is_empty() {
                hint = hint.then(prose!("Set it on {} instead.", tree.names(&heirs)));
                let label = format!(
                    "Move it to the {} below",
                    counted(heirs.len(), "leaf queue")
                );
                finding = finding.with_action(fix(label, node, field::HAND_DOWN, ""));
            }
            hint = hint.then(prose!(
                "Queues that a placement rule creates can only get it from {}, which also holds \
                 for every other leaf without its own.",
                Span::code(default_tag),
            ));
            finding = finding.with_action(fix(
                format!("Set {default_tag} to {value} instead"),
                node,
                field::MAKE_DEFAULT,
                "",
            ));
        }
        (finding.with_hint(hint)).with_action(removal(Some(node), Key::AmShare.tag()))
    }

    pub(super) fn check_assumptions(&mut self) {
        let tree = self.tree;
        if tree.model.queues.child(ROOT, DEFAULT).is_none() {
            let finding = Finding::note(
                "no-default-queue",
                "The file has no root.default. Releases before Hadoop 3.4 create it anyway, with \
                 a weight of 1, and it takes a part of the steady shares.",
            );
            let (key, value) = (DEFAULT_QUEUE, ALWAYS.into());
            let action = Action::new(
                "Show it for an older release",
                Effect::Setting { key, value },
            );
            self.findings.push(finding.with_action(action));
        }
        if tree.cluster_known() == Known::Inferred {
            let others = &tree.resources[2..];
            let registered = (!others.is_empty()).then(|| {
                prose!(
                    "Hadoop refuses the file unless yarn.resource-types lists {}.",
                    Prose::list(others, others.len()),
                )
            });
            let message = prose!(
                "The file does not say how big the cluster is, so the shares are for a sample of \
                 {}.",
                tree.amounts(&tree.cluster)
            );
            let hint =
                Prose::from("Give the cluster’s size to see your own numbers.").then(registered);
            self.findings
                .push(Finding::note("sample-cluster", message).with_hint(hint));
        }
    }
}
