//! Refusals of placement rules.

use std::collections::HashMap;

use super::{Checker, code, fix, with_fixes};
use crate::config::spelling::meant;
use crate::prose::Prose;
use crate::yunikorn::allowance::Whom;
use crate::yunikorn::model::{Model, Place, ROOT};
use crate::yunikorn::pattern::is_pattern;
use crate::yunikorn::schema::{QUEUE_NAME_RULE, is_group_name, is_queue_name, is_user_name};
use crate::yunikorn::yaml::At;
use crate::{Finding, NodeId, prose};

const RULES: [&str; 4] = ["provided", "user", "tag", "fixed"];
/// A rule that YuniKorn has for its own tests, and takes from anyone.
const TEST_RULE: &str = "test";
const PAST_VALIDATOR: &str = "The validator misses this. A running scheduler refuses the change, \
                              and one that starts with it has no placement rules at all.";

/// Each queue by its parent and its name as written.
type Directory<'a> = HashMap<(NodeId, &'a str), NodeId>;

struct Rule<'a> {
    root: NodeId,
    item: At<'a>,
    place: Place,
    /// From 1. A parent rule has that of the rule that it serves.
    number: usize,
}

impl Rule<'_> {
    fn error(&self, key: &'static str, fault: Prose) -> Finding {
        Finding::error(key, prose!("Placement rule {} {}.", self.number, fault))
    }
}

/// A rule, its parent rule, and so on.
fn chain(rule: At<'_>) -> impl Iterator<Item = At<'_>> {
    std::iter::successors(Some(rule), |rule| Some(rule.field("parent")))
        .take_while(|rule| rule.is_map())
}

/// Whether any rule in the partition of `root` may create a queue.
pub fn creates_queues(model: &Model, root: NodeId) -> bool {
    let mut rules = model.partition(root).field("placementrules").items();
    rules.any(|(_, rule)| chain(rule).any(|rule| rule.field("create").is_true()))
}

impl Checker<'_> {
    pub(super) async fn rules(&mut self) {
        let (model, mut directory) = (self.model, None);
        for &root in model.roots() {
            let listed = model.partition(root).field("placementrules").items();
            for (number, (at, item)) in (1..).zip(listed.filter(|item| item.1.is_map())) {
                self.progress.visit().await;
                let mut rule = Rule {
                    root,
                    item,
                    place: Place::partition("placementrules").then(at),
                    number,
                };
                let directory = directory.get_or_insert_with(|| {
                    let entry = |&node: &NodeId| {
                        Some(((model.parent(node)?, model.queues.name(node)), node))
                    };
                    self.nodes.iter().rev().filter_map(entry).collect()
                });
                self.destination(&rule, directory);
                for item in chain(item) {
                    rule.item = item;
                    self.rule(&rule);
                    self.filter(&rule);
                    rule.place = rule.place.then("parent");
                }
            }
        }
    }

    fn rule(&mut self, rule: &Rule) {
        let (name, value) = (
            rule.item.field("name").text(),
            rule.item.field("value").text(),
        );
        let unbuilt = |fault: Prose| rule.error("bad-rule", fault).with_hint(PAST_VALIDATOR);
        let lower = value.to_lowercase();
        let finding = match &*name.to_lowercase() {
            "fixed" | "tag" if value.is_empty() => unbuilt(prose!(
                "has a {} rule with no {}",
                code(name),
                code("value")
            )),
            "fixed" if !lower.split('.').all(is_queue_name) => rule
                .error(
                    "bad-rule",
                    prose!("leads to {}, which cannot be a queue’s path", code(value)),
                )
                .with_hint(Prose::from(QUEUE_NAME_RULE).then(PAST_VALIDATOR)),
            "fixed" if lower.starts_with(ROOT) && rule.item.field("parent").is_map() => rule.error(
                "rule-path-twice",
                prose!(
                    "has a parent rule, though {} starts with “root” and so is a whole path",
                    code(value)
                ),
            ),
            known if RULES.contains(&known) && name.is_ascii() || known == TEST_RULE => return,
            _ => {
                let place = rule.place.then("name");
                let action = meant(name, RULES)
                    .map(|to| fix(format!("Change it to {to}"), rule.root, &place, to));
                let finding = rule.error(
                    "unknown-rule",
                    prose!("is named {}, and there is no such rule", code(name)),
                );
                with_fixes(
                    finding.with_hint("The rules are provided, user, tag and fixed."),
                    action,
                )
            }
        };
        self.report(rule.root, rule.item, finding);
    }

    fn filter(&mut self, rule: &Rule) {
        let filter = rule.item.field("filter");
        let kind = filter.field("type");
        if !matches!(&*kind.text().to_lowercase(), "" | "allow" | "deny") {
            let fault = prose!(
                "has a filter of type {}, which is neither allow nor deny",
                code(kind.text())
            );
            self.report(rule.root, kind, rule.error("bad-filter", fault));
        }
        for whom in Whom::BOTH {
            let listed: Vec<_> = filter.field(whom.key()).items().collect();
            if let [(_, lone)] = listed[..]
                && ![is_user_name, is_group_name][whom as usize](lone.text())
                && !is_pattern(lone.text())
            {
                let fault = prose!(
                    "filters on {}, which is neither a {}’s name nor a regular expression",
                    code(lone.text()),
                    whom.word()
                );
                self.report(rule.root, lone, rule.error("bad-filter", fault));
            }
        }
    }

    /// Follows the part of the path that is the same for every application.
    fn destination(&mut self, rule: &Rule, directory: &Directory) {
        let (path, goes_on) = fixed_part(rule.item);
        let (model, mut reached, mut is_missing) = (self.model, None, false);
        for name in path.to_lowercase().split('.').filter(|_| !path.is_empty()) {
            let next = match reached {
                None => (name == model.queues.name(rule.root)).then_some(rule.root),
                Some(parent) => directory.get(&(parent, name)).copied(),
            };
            is_missing = next.is_none();
            if is_missing {
                break;
            }
            reached = next;
        }
        let says_parent = |node| fix("Add parent: true", node, &Place::queue("parent"), "true");
        let leads = |fault: Prose| {
            rule.error(
                "rule-destination",
                prose!("leads to {}, {}", code(&path), fault),
            )
        };
        let finding = match reached {
            Some(last) if is_missing && !model.is_parent(last) => leads(prose!(
                "but {} is a leaf and can have no children",
                self.name(last)
            ))
            .with_action(says_parent(last)),
            _ if is_missing && !rule.item.field("create").is_true() => {
                leads("which is not in the file, and the rule may not create it".into())
                    .with_hint("The check finds only queues whose names are written in lower case.")
                    .with_action(fix(
                        "Add create: true",
                        rule.root,
                        &rule.place.then("create"),
                        "true",
                    ))
            }
            Some(last) if !is_missing && goes_on && !model.says_parent(last) => leads(prose!(
                "to put queues under it, but it does not say {}",
                code("parent: true")
            ))
            .with_hint("For this check, having children is not enough.")
            .with_action(says_parent(last)),
            Some(last) if !is_missing && !goes_on && model.says_parent(last) => {
                leads("which is a parent, and applications run only in leaves".into())
            }
            _ => return,
        };
        self.report(rule.root, rule.item, finding);
    }
}

/// The path that the `fixed` rules at the top of a chain give, and whether other rules add to it.
fn fixed_part(rule: At) -> (String, bool) {
    let mut path = String::new();
    for rule in chain(rule).collect::<Vec<_>>().into_iter().rev() {
        let value = rule.field("value").text();
        match (
            rule.field("name").text(),
            value.starts_with(ROOT),
            path.is_empty(),
        ) {
            ("fixed", true, true) => path = value.into(),
            ("fixed", true, false) => return (String::new(), false),
            ("fixed", false, true) => path = format!("{ROOT}.{value}"),
            ("fixed", false, false) => path = format!("{path}.{value}"),
            _ => return (path, true),
        }
    }
    (path, false)
}
