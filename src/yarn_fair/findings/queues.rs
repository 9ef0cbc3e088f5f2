//! Settings that are each in order, and together do not do what they seem to.

use super::elements::removal;
use super::{Reviewer, fix};
use crate::prose::{Span, counted};
use crate::yarn_fair::creation::State;
use crate::yarn_fair::explained::Explained;
use crate::yarn_fair::fields::field;
use crate::yarn_fair::keys::{Key, Parsed, Policy};
use crate::yarn_fair::model::ROOT;
use crate::yarn_fair::options::Share;
use crate::yarn_fair::written::Provenance;
use crate::{Finding, NodeId, prose};

impl Explained {
    /// A resource whose cap is raised to meet the minimum.
    pub fn raised_cap(&self, node: NodeId) -> Option<usize> {
        let is_raised = |&it: &usize| {
            (self.asked(node, Key::Max, it)).is_some_and(|cap| cap.max(0) < self.floor(node, it))
        };
        (0..self.resources.len()).find(is_raised)
    }
}

impl Reviewer<'_> {
    pub(super) fn check_queue(&mut self, node: NodeId) {
        let tree = self.tree;
        if !tree.exists(node) {
            return self.check_absent(node);
        }
        self.check_idle_settings(node);
        if let Some(resource) = tree.raised_cap(node) {
            let asked = tree.amount(
                resource,
                tree.asked(node, Key::Max, resource).unwrap_or(0).max(0),
            );
            let message = prose!(
                "The minimum of {} ({}) is above its maximum ({}), so Hadoop raises the maximum \
                 to match.",
                tree.path(node),
                tree.floor_of(node, resource),
                asked,
            );
            let tag = tree.written.in_queue(node, Key::Min);
            self.about(
                node,
                tag,
                Finding::warning("minimum-above-maximum", message),
            );
        }
        if tree.state(node) == State::Parent {
            self.check_division(node);
        }
        if node == ROOT {
            self.check_root();
        }
    }

    fn check_absent(&mut self, node: NodeId) {
        let tree = self.tree;
        let parent = tree.tree.parent(node).unwrap_or(ROOT);
        if !tree.exists(parent) {
            return;
        }
        let below = tree.tree.span(node).len() - 1;
        let more = (below > 0).then(|| format!("Nor are the queues below it, {below} in all."));
        let message = tree
            .why_absent(node)
            .then(more)
            .then("The file still loads, with no more than a line in the log.");
        let (policy, tag) = (tree.written.policy(&tree.model, node), Key::Policy.tag());
        let finding = match (tree.state(parent), tree.policy(parent), policy) {
            (State::Parent, Policy::Fair, Policy::Drf) => Finding::warning(
                "drf-under-fair",
                message,
            )
            .with_hint(
                "A drf queue needs drf in every queue above it. A policy is never inherited.",
            )
            .with_action(fix(
                "Give the queues above it drf",
                parent,
                field::DRF_UPWARDS,
                "",
            ))
            .with_action(fix("Give it fair", node, tag, "fair")),
            (State::Parent, Policy::Fifo, _) => Finding::warning("fifo-parent", message)
                .with_action(fix("Give root fair", parent, tag, "fair")),
            (State::Parent, above, Policy::Fifo) if tree.model.intended(node) == State::Parent => {
                let action = fix(format!("Give it {}", above.name()), node, tag, above.name());
                Finding::warning("fifo-parent", message).with_action(action)
            }
            _ => Finding::warning("not-created", message),
        };
        self.about(node, tree.written.in_queue(node, Key::Policy), finding);
    }

    /// Settings that nothing reads on this queue.
    fn check_idle_settings(&mut self, node: NodeId) {
        let tree = self.tree;
        let is_leaf = tree.state(node) == State::Leaf;
        for key in [
            Key::Weight,
            Key::Min,
            Key::MaxChild,
            Key::MinTimeout,
            Key::AmShare,
        ] {
            let Some(tag) = tree.written.effective(node, key) else {
                continue;
            };
            let reason = match key {
                Key::Weight if node == ROOT && tree.real(node, key) != 1.0 => {
                    "root has no siblings"
                }
                Key::Min if node == ROOT => "root’s share is always the whole cluster",
                Key::MaxChild if is_leaf => "no queue can be created in a leaf",
                Key::MinTimeout if is_leaf && tree.value(node, Key::Min).is_none() => {
                    "the queue has no minimum"
                }
                Key::AmShare
                    if !is_leaf
                        && self.tags[tag]
                            .parent
                            .is_some_and(|it| !tree.model.declares_parent(it)) =>
                {
                    "the queue is a parent, and only a leaf’s is used"
                }
                _ => continue,
            };
            let message = prose!(
                "The {} of {} has no effect, because {}.",
                Span::code(key.tag()),
                tree.path(node),
                reason
            );
            self.at(
                tag,
                Finding::warning("no-effect", message).with_action(removal(Some(node), key.tag())),
            );
        }
    }

    fn check_division(&mut self, parent: NodeId) {
        let tree = self.tree;
        let shares = [Share::Steady, Share::Instantaneous];
        let is_endless = |it| {
            shares
                .iter()
                .any(|&share| !tree.water_level(share, parent, it).is_finite())
        };
        if (0..tree.divided(parent)).any(is_endless) {
            let message = prose!(
                "Hadoop would search for ever for the shares in {}, and the ResourceManager \
                 would hang: a child’s weight is NaN, which takes nothing at any level.",
                tree.path(parent)
            );
            let is_nan = |&it: &NodeId| tree.real(it, Key::Weight).is_nan();
            let child = tree.children(parent).find(is_nan).unwrap_or(parent);
            let action = removal(Some(child), Key::Weight.tag());
            let finding = Finding::error("endless-search", message).with_action(action);
            return self.about(child, tree.written.in_queue(child, Key::Weight), finding);
        }
        for resource in 0..tree.divided(parent) {
            let floors = tree.sum(parent, |it| tree.floor(it, resource));
            let pool = tree.share(Share::Steady, parent, resource);
            // What a parent gets depends on the cluster, so a sample proves nothing.
            if floors > pool && tree.origin.options.cluster.is_some() {
                let message = prose!(
                    "The minimums in {} add up to {}, more than its share of {}. Hadoop does not \
                     scale them down, so they cannot all be met at once.",
                    tree.path(parent),
                    tree.amount(resource, floors),
                    tree.share_of(Share::Steady, parent, resource),
                );
                self.about(
                    parent,
                    None,
                    Finding::warning("minimums-exceed-share", message),
                );
                break;
            }
        }
        let default = tree
            .written
            .in_file(Key::Policy)
            .and_then(|tag| tree.written.parsed(tag));
        let is_for_placement = tree
            .model
            .blocks(parent)
            .iter()
            .any(|&it| self.tags[it].attribute("type") == "parent");
        if is_for_placement
            && tree.policy(parent) == Policy::Fair
            && default == Some(&Parsed::Policy(Policy::Drf))
        {
            let message = prose!(
                "No placement rule can create a queue in {}. A new queue gets the default \
                 policy, drf, which a fair parent does not allow.",
                tree.path(parent)
            );
            let action = fix("Give it drf", parent, field::DRF_UPWARDS, "");
            let tag = tree.written.in_queue(parent, Key::Policy);
            self.about(
                parent,
                tag,
                Finding::warning("drf-under-fair", message).with_action(action),
            );
        }
    }

    /// Defaults for queues also land on root, where they hold for the whole cluster.
    fn check_root(&mut self) {
        let tree = self.tree;
        if let (Provenance::File(tag), Some(most @ 1..)) = (
            tree.provenance(ROOT, Key::MaxApps),
            tree.whole(ROOT, Key::MaxApps),
        ) {
            let message = prose!(
                "This default also holds for root and every other parent, so the whole cluster \
                 runs no more than {} at once.",
                counted(most, "application")
            );
            let action = fix(
                "Lift the limit on root",
                ROOT,
                Key::MaxApps.tag(),
                &i32::MAX.to_string(),
            );
            self.at(
                tag,
                Finding::warning("default-binds-root", message).with_action(action),
            );
        }
        let is_capped = (0..2).any(|it| tree.cap(ROOT, it) < tree.cluster[it]);
        if let (Provenance::File(tag), true) = (tree.provenance(ROOT, Key::Max), is_capped) {
            let message = prose!(
                "This default also holds for root and every other parent, so all queues together \
                 use no more than {}. The shares do not show it.",
                tree.setting_of(ROOT, Key::Max)
            );
            let action = fix("Lift the cap on root", ROOT, Key::Max.tag(), "100%");
            self.at(
                tag,
                Finding::warning("default-binds-root", message).with_action(action),
            );
        }
    }
}
