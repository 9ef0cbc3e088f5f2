//! What YuniKorn accepts, but does not do as it reads.

use std::collections::HashSet;

use super::misread::is_decimal;
use super::rules::creates_queues;
use super::{Checker, code, fix, with_fixes};
use crate::answer::{Action, Effect};
use crate::prose::Prose;
use crate::yunikorn::allowance::hidden_by;
use crate::yunikorn::amounts::MEMORY;
use crate::yunikorn::evaluate::says_anything;
use crate::yunikorn::model::{Place, ROOT};
use crate::yunikorn::schema::{PROPERTIES, property_meant, wanted};
use crate::yunikorn::yaml::At;
use crate::{Edit, Finding, NodeId, prose};

impl Checker<'_> {
    pub(super) async fn traps(&mut self) {
        let is_config = !self.tree.origin.is_live();
        let roots = self.model.roots().iter().copied();
        let creating: HashSet<NodeId> = roots
            .filter(|&root| creates_queues(self.model, root))
            .collect();
        let mut decimal = Vec::new();
        for node in self.nodes.clone() {
            self.progress.visit().await;
            for (place, map) in self.model.amount_maps(node) {
                self.all_zero(node, &place, map);
                self.idle_types(node, &place, map);
                if is_config {
                    self.old_units(node, &place, map);
                    let memory = map.get(MEMORY);
                    decimal.extend(is_decimal(memory).then_some((node, place, memory)));
                }
            }
            if is_config {
                let item = self.model.item(node);
                self.properties(node, "properties", item);
                self.properties(
                    node,
                    "childtemplate > properties",
                    item.field("childtemplate"),
                );
                self.idle_settings(node, &creating);
            }
        }
        self.decimal_units(&decimal);
        if is_config {
            self.closed_leaves().await;
        }
    }

    fn properties(&mut self, node: NodeId, path: &str, holder: At) {
        for (key, value) in holder.field("properties").entries() {
            let (name, text) = (key.text(), value.text());
            let finding = match PROPERTIES.iter().find(|each| each.0 == name) {
                Some((_, takes)) => match wanted(takes, text) {
                    None => continue,
                    Some(wanted) => Finding::warning(
                        "bad-property",
                        prose!(
                            "{} in {} is ignored, since {} is not {}.",
                            code(name),
                            self.name(node),
                            code(text),
                            wanted
                        ),
                    ),
                },
                None => {
                    let message = prose!(
                        "{} in {} does nothing: YuniKorn 1.8 has no such property.",
                        code(name),
                        self.name(node)
                    );
                    let action = property_meant(name).map(|to| {
                        fix(
                            format!("Change it to {to}"),
                            node,
                            &Place::queue(path).then(name).key(),
                            to,
                        )
                    });
                    with_fixes(Finding::warning("unknown-property", message), action)
                }
            };
            self.report(node, key, finding);
        }
    }

    fn idle_settings(&mut self, node: NodeId, creating: &HashSet<NodeId>) {
        let (model, item) = (self.model, self.model.item(node));
        let template = item.field("childtemplate");
        if says_anything(template) && !model.is_parent(node) {
            let message = prose!(
                "The child template of {} does nothing, since that queue is a leaf.",
                self.name(node)
            );
            let action = fix("Add parent: true", node, &Place::queue("parent"), "true");
            self.report(
                node,
                template,
                Finding::warning("idle-template", message).with_action(action),
            );
        } else if says_anything(template) && !creating.contains(&model.root_of(node)) {
            let message = prose!(
                "The child template of {} does nothing, since no placement rule creates queues.",
                self.name(node)
            );
            let finding = Finding::warning("idle-template", message).with_hint(
                "A template is only for queues that a rule creates, never for those in the file.",
            );
            self.report(node, template, finding);
        }
        let is_namesake =
            model.parent(node).is_some() && model.queues.name(node).eq_ignore_ascii_case(ROOT);
        if is_namesake && !item.field("resources").is_empty() {
            let message = prose!(
                "The resources of {} are ignored, as they are for any queue named root.",
                self.name(node)
            );
            self.report(
                node,
                item.field("resources"),
                Finding::warning("inner-root", message).with_hint("Rename the queue."),
            );
        }
        let limits = model.limits(node).1;
        if let Some(&last) = model
            .roots()
            .last()
            .filter(|&&last| !limits.is_empty() && last != model.root_of(node))
        {
            let message = prose!(
                "The limits of {} hold nobody back, because partition {} comes later in the file.",
                self.name(node),
                model.partition_name(last)
            );
            let finding = Finding::warning("replaced-limits", message)
                .with_hint("YuniKorn keeps one set of limits for all partitions, and the last one’s replace the others’.");
            self.report(node, limits, finding);
        }
        if let Some(capital) = (!limits.is_empty())
            .then(|| hidden_by(model, node))
            .flatten()
        {
            let written = model.queues.name(capital);
            let message = prose!(
                "The limits of {} hold nobody back, because {} has a capital letter.",
                self.name(node),
                code(written)
            );
            let name = written.to_lowercase();
            let label = format!("Write it as {name}");
            let finding = Finding::warning("idle-limits", message)
                .with_hint("YuniKorn files limits under the path as it is written, but looks for them in lower case.")
                .with_action(Action::new(label, Effect::Edit(Edit::Rename { node: capital, name })));
            self.report(node, limits, finding);
        }
    }

    async fn closed_leaves(&mut self) {
        let (model, root) = (self.model, self.tree.origin.root);
        let grants = |node| {
            ["submitacl", "adminacl"]
                .iter()
                .any(|key| !model.item(node).field(key).text().trim().is_empty())
        };
        let (mut closed, mut is_open) = (Vec::new(), vec![false; model.slots.count()]);
        for &node in self.tree.shape.rows() {
            self.progress.parsed(16).await;
            is_open[node.index()] = model
                .parent(node)
                .is_some_and(|parent| is_open[parent.index()])
                || grants(node);
            closed.extend((!is_open[node.index()] && !model.is_parent(node)).then_some(node));
        }
        if let Some(&first) = closed.first() {
            let names = Prose::list(
                closed.iter().take(3).map(|&node| self.name(node)),
                closed.len(),
            );
            let finding = Finding::note("no-access", prose!("Nobody may submit to {}.", names))
                .with_hint(prose!(
                    "A queue needs a {} or an {}, on itself or on a queue above it.",
                    code("submitacl"),
                    code("adminacl")
                ));
            self.report(
                if closed.len() == 1 { first } else { root },
                model.item(first),
                finding,
            );
        }
    }
}
