//! The settings that limit a leaf's jobs and users.

use super::faults::fix;
use super::{Loader, Queue};
use crate::config::java;
use crate::prose::Span;
use crate::yarn_capacity::index::Stated;
use crate::yarn_capacity::keys;
use crate::{Finding, NodeId, prose};
use std::rc::Rc;

impl Loader<'_> {
    /// Keeps them from the least to the most.
    pub(super) fn user_weights(&mut self, node: NodeId, queue: &mut Queue) {
        queue.user_weights = self
            .parent(node)
            .map(|parent| parent.user_weights.clone())
            .unwrap_or_default();
        let own = queue
            .scope
            .all()
            .iter()
            .filter(|stated| keys::user_of(stated.suffix()).is_some());
        let mut weights: Vec<(f32, Stated)> = own
            .filter_map(|stated| {
                Some((self.faults.float(Some(node), Some(stated))?, stated.clone()))
            })
            .collect();
        if !weights.is_empty() {
            let inherited = queue.user_weights.iter();
            weights.extend(
                inherited
                    .filter(|each| queue.scope.get(each.1.suffix()).is_none())
                    .cloned(),
            );
            weights.retain(|each| !each.0.is_nan());
            weights.sort_by(|a, b| a.0.total_cmp(&b.0));
            queue.user_weights = Rc::new(weights);
        }
    }

    pub(super) fn leaf(&mut self, node: NodeId, queue: &mut Queue) {
        let scope = queue.scope.clone();
        queue.user_percent = self
            .own_or_global(node, &scope, keys::USER_PERCENT, None)
            .unwrap_or(100.0);
        queue.user_factor = self
            .own_or_global(node, &scope, keys::USER_FACTOR, Some(-1.0))
            .unwrap_or(1.0);
        queue.applications = self
            .faults
            .int(Some(node), scope.get(keys::APPLICATIONS))
            .unwrap_or(-1);
        self.faults
            .int(Some(node), scope.get("default-application-priority"));

        // Only a leaf reads these, though they belong to no queue.
        let global = &self.index.global;
        let rules = &mut self.rules;
        for (key, rule) in [
            (keys::APPLICATIONS, &mut rules.applications),
            (keys::APPLICATIONS_EACH, &mut rules.applications_each),
        ] {
            *rule = self.faults.int(None, global.get(key)).unwrap_or(*rule);
        }
        for key in ["node-locality-delay", "rack-locality-additional-delay"] {
            self.faults.int(None, global.get(key));
        }

        let most = 100.0 / queue.user_percent.min(100.0);
        let lowest = queue.user_weights.first().filter(|each| each.0 < 0.0);
        let highest = queue
            .user_weights
            .last()
            .filter(|each| each.0 > most && !queue.user_percent.is_nan());
        if let Some((weight, stated)) = lowest.or(highest) {
            let message = prose!(
                "In {}, user {} weighs {}. A weight must be from 0 to {}, which is 100 ÷ the queue’s {}.",
                self.name(node),
                keys::user_of(stated.suffix()),
                weight.to_string(),
                most.to_string(),
                Span::code(keys::USER_PERCENT)
            );
            self.refuse(node, stated, "user-weight", message, None);
        }

        if let Some(label) = (queue.default_label.iter())
            .flat_map(|expression| expression.split("&&"))
            .map(java::trim)
            .find(|label| !queue.may_use(label))
        {
            let message = prose!(
                "Jobs in {} go to the label {} by default, but the queue may not use that label.",
                self.name(node),
                Span::code(label)
            );
            let stated = scope.get(keys::DEFAULT_LABEL);
            let mut finding = Finding::error("default-label", message);
            if stated.is_some() {
                finding = finding.with_action(fix(
                    "Remove the default label",
                    Some(node),
                    keys::DEFAULT_LABEL,
                    "",
                ));
            }
            self.faults.add(Some(node), stated, finding);
        }
    }
}
