//! Refusals of quantities, and of maxes and guarantees that do not fit together.

use super::{Checker, code, fix, with_fixes};
use crate::answer::Action;
use crate::prose::Prose;
use crate::yunikorn::amounts::{self, Amounts, meant_type, respelt, split, written};
use crate::yunikorn::evaluate::says_anything;
use crate::yunikorn::model::Place;
use crate::yunikorn::words::contrasted;
use crate::yunikorn::yaml::At;
use crate::{Finding, NodeId, prose};

impl<'a> Checker<'a> {
    pub(super) async fn resources(&mut self) {
        let (nodes, count) = (self.nodes.clone(), self.model.slots.count());
        let mut ceilings = vec![Amounts::default(); count];
        for &node in &nodes {
            self.progress.visit().await;
            self.quantities(node);
            let above = self.model.queues.parent(node).unwrap_or(node);
            self.own_fit(node, &ceilings[above.index()]);
            ceilings[node.index()] = self.tree[node].written_max.least(&ceilings[above.index()]);
        }
        let mut promised = vec![Amounts::default(); count];
        for &node in nodes.iter().rev() {
            self.progress.visit().await;
            let children = self.model.queues.children(node).iter();
            let sum = children.fold(Amounts::default(), |sum, child| {
                sum.plus(&promised[child.index()])
            });
            self.children_fit(node, &sum, &ceilings[node.index()]);
            let own = &self.tree[node].written_guaranteed;
            promised[node.index()] = if own.is_positive() { own.clone() } else { sum };
        }
    }

    fn quantities(&mut self, node: NodeId) {
        let template = self.model.item(node).field("childtemplate");
        let reads_template = self.model.is_parent(node) && says_anything(template);
        for (place, map) in self.model.amount_maps(node) {
            if place.has("childtemplate") && !reads_template {
                continue;
            }
            for (kind, quantity) in map.entries().filter(|entry| entry.0.is_scalar()) {
                let (kind, text) = (kind.text(), quantity.text());
                let reason = match amounts::parse(kind, text) {
                    Err(reason) if quantity.is_scalar() || quantity.is_null() => reason,
                    _ => continue,
                };
                let message = prose!(
                    "YuniKorn cannot read {} as an amount of {} in {}: {}.",
                    code(text),
                    code(kind),
                    self.name(node),
                    reason
                );
                let place = place.then(kind);
                let action = match meant_type(kind) {
                    Some(meant) => Some(fix(
                        format!("Change {kind} to {meant}"),
                        node,
                        &place.key(),
                        meant,
                    )),
                    None => {
                        respelt(kind, text).map(|to| fix(format!("Write {to}"), node, &place, &to))
                    }
                };
                self.report(
                    node,
                    quantity,
                    with_fixes(Finding::error("bad-quantity", message), action),
                );
            }
        }
    }

    fn own_fit(&mut self, node: NodeId, ceiling: &Amounts) {
        let own = &self.tree[node];
        for (kind, least, most) in own.written_guaranteed.above(&own.written_max) {
            let [least_text, most_text] = contrasted(kind, least, most);
            let message = prose!(
                "{} is guaranteed {}, more than its own max of {}.",
                self.name(node),
                least_text,
                most_text
            );
            let item = self.quantity(node, "guaranteed", kind);
            let hint = units_hint(item, self.quantity(node, "max", kind));
            let fixes = [
                self.setting("Lower the guarantee", node, "guaranteed", kind, most),
                self.setting("Raise the max", node, "max", kind, least),
            ];
            self.report(
                node,
                item,
                with_fixes(
                    hinted(Finding::error("guarantee-above-max", message), hint),
                    fixes,
                ),
            );
        }
        for (kind, max, most) in own.written_max.above(ceiling) {
            let setter = self.setter(node, kind, most);
            let [max_text, most_text] = contrasted(kind, max, most);
            let message = prose!(
                "{} has a max of {}, but {} above it has a max of only {}.",
                self.name(node),
                max_text,
                self.name(setter),
                most_text
            );
            let item = self.quantity(node, "max", kind);
            let hint = units_hint(item, self.quantity(setter, "max", kind));
            let fixes = [
                self.setting("Lower the max", node, "max", kind, most),
                self.setting("Raise the max", setter, "max", kind, max),
            ];
            self.report(
                node,
                item,
                with_fixes(
                    hinted(Finding::error("max-above-ancestor", message), hint),
                    fixes,
                ),
            );
        }
    }

    fn children_fit(&mut self, node: NodeId, sum: &Amounts, ceiling: &Amounts) {
        const PASSED_UP: &str =
            "A child with no guarantee counts for the sum of its own children’s.";
        let own = &self.tree[node].written_guaranteed;
        let is_bare = |&child: &NodeId| {
            !self.tree[child].written_guaranteed.is_positive()
                && !self.model.queues.children(child).is_empty()
        };
        let hint =
            (self.model.queues.children(node).iter().any(is_bare)).then(|| Prose::from(PASSED_UP));
        for (kind, total, least) in sum.above(own) {
            let [total_text, least_text] = contrasted(kind, total, least);
            let message = prose!(
                "The queues in {} are guaranteed {} in all, but it is guaranteed only {} itself.",
                self.name(node),
                total_text,
                least_text
            );
            let finding = hinted(
                Finding::error("guarantees-above-guarantee", message),
                hint.clone(),
            )
            .with_action(self.setting(
                "Raise the guarantee",
                node,
                "guaranteed",
                kind,
                total,
            ));
            self.report(node, self.quantity(node, "guaranteed", kind), finding);
        }
        for (kind, total, most) in sum.above(ceiling) {
            let setter = self.setter(node, kind, most);
            let [total_text, most_text] = contrasted(kind, total, most);
            let message = prose!(
                "The queues in {} are guaranteed {} in all, but {} has a max of only {}.",
                self.name(node),
                total_text,
                if setter == node {
                    "it".into()
                } else {
                    prose!("{} above it", self.name(setter))
                },
                most_text
            );
            let finding = hinted(
                Finding::error("guarantees-above-max", message),
                hint.clone(),
            )
            .with_action(self.setting("Raise the max", setter, "max", kind, total));
            self.report(node, self.quantity(node, "max", kind), finding);
        }
    }

    /// The nearest queue on the way up whose max is `most`.
    fn setter(&self, node: NodeId, kind: &str, most: i64) -> NodeId {
        let sets = |&above: &NodeId| self.tree[above].written_max.get(kind) == Some(most);
        self.model.ancestry(node).find(sets).unwrap_or(node)
    }

    fn quantity(&self, node: NodeId, map: &str, kind: &str) -> At<'a> {
        self.model
            .item(node)
            .field("resources")
            .field(map)
            .get(kind)
    }

    fn setting(&self, verb: &str, node: NodeId, map: &str, kind: &str, amount: i64) -> Action {
        let (name, to) = (self.model.queues.name(node), written(kind, amount));
        let place = Place::queue("resources").then(map).then(kind);
        fix(format!("{verb} of {name} to {to}"), node, &place, &to)
    }
}

fn hinted(finding: Finding, hint: Option<Prose>) -> Finding {
    hint.into_iter().fold(finding, Finding::with_hint)
}

/// Speaks up where the larger amount only looks no larger.
fn units_hint(larger: At, smaller: At) -> Option<Prose> {
    let ((number, binary), (other, decimal)) = (split(larger.text()), split(smaller.text()));
    let looks_smaller = number.parse::<u64>().ok()? <= other.parse().ok()?;
    (binary.strip_suffix('i') == Some(decimal) && looks_smaller).then(|| {
        prose!(
            "{} counts in 1,024s and {} in 1,000s, so {} is more than {}.",
            code(binary),
            code(decimal),
            code(larger.text()),
            code(smaller.text())
        )
    })
}
