//! Refusals of partitions, names, access lists and `maxapplications`.

use std::collections::HashSet;

use super::{Checker, code, fix, with_fixes};
use crate::answer::{Action, Effect};
use crate::prose::counted;
use crate::yunikorn::model::{Place, ROOT, applications_in};
use crate::yunikorn::schema::{QUEUE_NAME_RULE, is_queue_name};
use crate::{Edit, Finding, NodeId, prose};

impl Checker<'_> {
    pub(super) async fn queues(&mut self) {
        let mut partitions = HashSet::new();
        for &root in self.model.roots() {
            let name = self.model.partition_name(root);
            if !partitions.insert(name.to_lowercase()) {
                let message = format!("There is more than one partition named {name}.");
                let finding = Finding::error("repeated-partition", message)
                    .with_hint("Letter case does not count, and one with no name is “default”.");
                self.report(root, self.model.partition(root), finding);
            }
            self.root(root);
            self.node_sorting(root);
        }
        for node in self.nodes.clone() {
            self.progress.visit().await;
            self.names_under(node).await;
            self.access(node);
            self.applications(node);
        }
    }

    fn root(&mut self, root: NodeId) {
        let (partition, item) = (self.model.partition(root), self.model.item(root));
        if partition.field("queues").is_null() {
            let name = self.model.partition_name(root);
            let message = prose!("Partition {} has no {}.", name, code("queues"));
            let finding = Finding::error("no-queues", message)
                .with_hint("Every partition needs at least a root queue.");
            self.report(root, partition, finding);
        }
        if item.is_map() && item.field("name").text() != ROOT {
            let message = prose!(
                "The top queue is spelt {}. That passes the validator, but the scheduler then finds no root.",
                code(item.field("name").text())
            );
            let action = fix("Change it to root", root, &Place::queue("name"), ROOT);
            self.report(
                root,
                item,
                Finding::error("root-case", message).with_action(action),
            );
        }
        let resources = item.field("resources");
        if !resources.field("max").is_null() || !resources.field("guaranteed").is_null() {
            let message = prose!("{} must not have a max or a guarantee.", self.name(root));
            let finding = Finding::error("root-resources", message)
                .with_hint("Its max is always all the nodes added up.")
                .with_action(fix(
                    "Remove the root’s resources",
                    root,
                    &Place::queue("resources"),
                    "",
                ));
            self.report(root, resources, finding);
        }
    }

    fn node_sorting(&mut self, root: NodeId) {
        let policy = self.model.partition(root).field("nodesortpolicy");
        let kind = policy.field("type");
        let is_known = |kind: &str| matches!(kind, "" | "fair" | "binpacking");
        if !is_known(kind.text()) {
            let message = prose!("There is no node sort policy {}.", code(kind.text()));
            let (lower, place) = (
                kind.text().to_lowercase(),
                Place::partition("nodesortpolicy > type"),
            );
            let action =
                is_known(&lower).then(|| fix(format!("Write {lower}"), root, &place, &lower));
            let finding = Finding::error("node-sort-policy", message)
                .with_hint("It is fair or binpacking, in lower case.");
            self.report(root, kind, with_fixes(finding, action));
        }
        for (kind, weight) in policy.field("resourceweights").entries() {
            if weight.real().is_some_and(|weight| weight < 0.0) {
                let message = prose!("The weight of {} is below zero.", code(kind.text()));
                self.report(root, weight, Finding::error("negative-weight", message));
            } else if weight.real().is_some_and(|weight| !weight.is_finite()) {
                let message = prose!("The weight of {} is no finite number.", code(kind.text()));
                self.report(root, weight, Finding::warning("odd-number", message));
            }
        }
    }

    async fn names_under(&mut self, parent: NodeId) {
        let (model, mut seen) = (
            self.model,
            HashSet::with_capacity(self.model.queues.children(parent).len()),
        );
        for &node in model.queues.children(parent) {
            self.progress.visit().await;
            let (name, item) = (model.queues.name(node), model.item(node));
            if !is_queue_name(name) {
                let message = match name {
                    "" => prose!("A queue in {} has no name.", self.name(parent)),
                    _ => prose!(
                        "{} cannot be the name of a queue in {}.",
                        code(name),
                        self.name(parent)
                    ),
                };
                let name = name.trim().replace(['.', ' '], "-");
                let action = is_queue_name(&name).then(|| {
                    Action::new(
                        format!("Rename it {name}"),
                        Effect::Edit(Edit::Rename { node, name }),
                    )
                });
                let finding = Finding::error("bad-name", message).with_hint(QUEUE_NAME_RULE);
                self.report(node, item, with_fixes(finding, action));
            } else if !seen.insert(name.to_lowercase()) {
                let message = prose!("{} is listed more than once.", self.name(node));
                let finding = Finding::error("repeated-queue", message)
                    .with_hint("Letter case does not count in a queue’s name.");
                self.report(node, item, finding);
            }
        }
    }

    fn access(&mut self, node: NodeId) {
        for key in ["submitacl", "adminacl"] {
            let list = self.model.item(node).field(key);
            let text = list.text();
            if text.split_whitespace().count() <= 2 && text.matches(' ').count() <= 1 {
                continue;
            }
            let message = prose!(
                "The {} of {} has more than one space in it.",
                code(key),
                self.name(node)
            );
            let finding = Finding::error("bad-acl", message).with_hint(prose!(
                "Write the users, one space, then the groups, with only commas between names: {}.",
                code("ada,bo dev,ops")
            ));
            let words: Vec<&str> = text.split_whitespace().collect();
            let tidied = words.join(" ").replace(", ", ",");
            // A space in front makes users of nobody and groups of the rest, so leave that alone.
            let is_obvious = !text.starts_with(' ') && tidied.matches(' ').count() <= 1;
            let edit = Effect::Edit(Edit::set(node, key, &tidied));
            let action = is_obvious.then(|| Action::new(format!("Write “{tidied}”"), edit));
            self.report(node, list, with_fixes(finding, action));
        }
    }

    fn applications(&mut self, node: NodeId) {
        let Some(parent) = self.model.parent(node) else {
            return;
        };
        let item = self.model.item(node);
        let (own, most) = (
            applications_in(item),
            applications_in(self.model.item(parent)),
        );
        if most == 0 || (1..=most).contains(&own) {
            return;
        }
        let (name, above, allowed) = (
            self.name(node),
            self.name(parent),
            counted(most, "application"),
        );
        let finding = match own {
            0 => Finding::error(
                "applications-missing",
                prose!(
                    "{} has no {}, though {} above it allows only {}.",
                    name,
                    code("maxapplications"),
                    above,
                    allowed
                ),
            )
            .with_hint("It is not inherited: once a parent has it, every child must have it too."),
            _ => Finding::error(
                "applications-above-parent",
                prose!(
                    "{} allows {}, but {} above it allows only {}.",
                    name,
                    counted(own, "application"),
                    above,
                    allowed
                ),
            ),
        };
        let action = fix(
            format!("Set it to {most}"),
            node,
            &Place::queue("maxapplications"),
            &most.to_string(),
        );
        self.report(
            node,
            item.field("maxapplications"),
            finding.with_action(action),
        );
    }
}
