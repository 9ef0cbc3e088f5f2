//! Elements that Hadoop does not look for where they stand.

use super::{Reviewer, fix};
use crate::answer::Action;
use crate::config::removal_label;
use crate::config::spelling::meant;
use crate::prose::Span;
use crate::yarn_fair::fields::field;
use crate::yarn_fair::keys::{
    self, ACLS, Key, PLACEMENT, RESERVATION, RESERVATION_CLASSES, SPARK_MINIMUM, USER,
};
use crate::yarn_fair::model::ROOT;
use crate::yarn_fair::sizes::Fault;
use crate::yarn_fair::tags::{TOP, TagId};
use crate::yarn_fair::words::{self, quoted};
use crate::yarn_fair::written;
use crate::{Finding, NodeId, prose};

impl Reviewer<'_> {
    pub(super) fn check_file_elements(&mut self) {
        for tag in self.tags.children(TOP) {
            let name = self.tags[tag].name.as_str();
            match Key::in_file(name) {
                Some(key) => self.check_default(key, tag),
                None if name == USER => self.check_user(tag),
                None if RESERVATION_CLASSES.contains(&name) => self.require_text(None, tag),
                None if name == PLACEMENT || self.tags[tag].queue.is_some() => {}
                None if Key::in_queue(name).is_some() || ACLS.contains(&name) => {
                    let message = prose!(
                        "{} is ignored here, because it belongs inside a queue.",
                        quoted(name)
                    );
                    let default = Key::in_queue(name).and_then(|key| key.file_tags().first());
                    let mut finding = Finding::warning("misplaced-setting", message);
                    if let Some(&default) = default {
                        finding = finding.with_hint(prose!(
                            "The default for every queue is called {}.",
                            Span::code(default)
                        ));
                    }
                    self.at(tag, finding.with_action(removal(None, name)));
                }
                None => self.unknown(None, tag),
            }
        }
    }

    fn check_user(&mut self, user: TagId) {
        for tag in self.tags.children(user) {
            let element = &self.tags[tag];
            if element.name != Key::MaxApps.tag() {
                let message = prose!(
                    "{} is ignored: a user can only have {}.",
                    quoted(&element.name),
                    Span::code(Key::MaxApps.tag())
                );
                self.at(tag, Finding::warning("unknown-tag", message));
            } else if let Err(fault) = written::read(Key::MaxApps, element, &[]) {
                let finding = Finding::error(
                    "bad-value",
                    words::refusal(&element.name, element.value(), &fault),
                );
                self.at(tag, finding.with_hint(words::spelling(Key::MaxApps)));
            }
        }
    }

    pub(super) fn check_queue_elements(&mut self, node: NodeId) {
        for tag in self.tree.model.contents(node) {
            let name = self.tags[tag].name.as_str();
            match Key::in_queue(name) {
                _ if self.tags[tag].queue.is_some() || name == RESERVATION => {}
                Some(key) => self.check_setting(node, key, tag),
                None if ACLS.contains(&name) => self.require_text(Some(node), tag),
                None if keys::is_of_file(name) => {
                    let message = prose!(
                        "{} is ignored without a word inside {}. It only counts directly inside \
                         {}.",
                        quoted(name),
                        self.tree.path(node),
                        Span::code("<allocations>"),
                    );
                    let action = fix("Move it there", node, field::LIFT, name);
                    // Its own elements go along when it is moved.
                    self.cited.extend(self.tags.rules(tag));
                    self.at(
                        tag,
                        Finding::warning("misplaced-setting", message).with_action(action),
                    );
                }
                None if name == SPARK_MINIMUM => {
                    let message = prose!(
                        "{} is Spark’s, and YARN ignores it. This looks like a Spark pool file, \
                         which shares out tasks inside one application.",
                        quoted(name)
                    );
                    let hint = prose!(
                        "Spark reads it from spark.scheduler.allocation.file. A YARN queue’s \
                         floor is {}.",
                        Span::code(Key::Min.tag())
                    );
                    self.at(
                        tag,
                        Finding::warning("spark-pools", message).with_hint(hint),
                    );
                }
                None => self.unknown(Some(node), tag),
            }
        }
    }

    fn require_text(&mut self, node: Option<NodeId>, tag: TagId) {
        let element = &self.tags[tag];
        if element.text.is_none() {
            let mut finding = Finding::error(
                "bad-value",
                words::refusal(&element.name, "", &Fault::Empty),
            );
            if node.is_some() {
                finding = finding.with_hint(
                    "To allow nobody, put one space between the tags, or leave \
                     the element out below root.",
                );
            }
            self.at(tag, finding.with_action(removal(node, &element.name)));
        }
    }

    fn unknown(&mut self, node: Option<NodeId>, tag: TagId) {
        let name = self.tags[tag].name.as_str();
        let message = prose!(
            "YARN does not know the tag {}, and ignores it with all that it holds.",
            quoted(name)
        );
        let mut finding = Finding::warning("unknown-tag", message);
        let value_tag = words::tag_meant(name);
        if let Some(meant) = value_tag.or_else(|| meant(name, ["queue", "pool", PLACEMENT])) {
            finding = finding.with_hint(prose!("Did you mean {}?", Span::code(meant)));
        }
        if let Some(meant) = value_tag {
            let field = node.map_or(field::RESPELL_IN_FILE, |_| field::RESPELL);
            finding = finding.with_action(fix(
                format!("Change it to {meant}"),
                node.unwrap_or(ROOT),
                field,
                name,
            ));
        }
        self.at(tag, finding.with_action(removal(node, name)));
    }

    /// A grant on root holds in every queue, so an open root makes all other ACLs idle.
    pub(super) fn check_access(&mut self) {
        let (tree, tags) = (self.tree, self.tags);
        let acl = |node, name: &str| tree.model.contents(node).rfind(|&it| tags[it].name == name);
        let is_open = |tag: TagId| tags[tag].value() == "*";
        let on_root = [ACLS[0], ACLS[1]].map(|name| acl(ROOT, name));
        let Some(open) = on_root.iter().position(|tag| tag.is_none_or(is_open)) else {
            return;
        };
        let mut below = tree.nodes[1..]
            .iter()
            .filter_map(|&node| acl(node, ACLS[0]));
        let Some(tag) = below.find(|&tag| !is_open(tag) && tags[tag].text.is_some()) else {
            return;
        };
        let message = prose!(
            "This ACL keeps nobody out. The {} of root allows everyone, and whoever may use root \
             may use every queue.",
            Span::code(ACLS[open]),
        );
        let hint = prose!(
            "Give root an {} of one space, and an {} that names your administrators.",
            Span::code(ACLS[0]),
            Span::code(ACLS[1])
        );
        self.cited.extend(on_root.into_iter().flatten());
        self.at(tag, Finding::warning("open-root", message).with_hint(hint));
    }
}

/// Removes the elements of that name from a queue or, with `None`, from the file.
pub fn removal(node: Option<NodeId>, name: &str) -> Action {
    let field = node.map_or(field::REMOVE_FROM_FILE, |_| field::REMOVE);
    fix(
        removal_label(name, "element"),
        node.unwrap_or(ROOT),
        field,
        name,
    )
}
