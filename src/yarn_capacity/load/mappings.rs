//! `queue-mappings`: the rules that send a user's or a group's jobs to a queue.

use std::collections::HashMap;

use super::{Kind, Loader};
use crate::config::java;
use crate::prose::{Prose, Span};
use crate::yarn_capacity::keys;
use crate::{Finding, NodeId, prose};

const VARIABLES: [&str; 6] = [
    "%user",
    "%primary_group",
    "%secondary_group",
    "%application",
    "%specified",
    "%default",
];

/// Each name, and its queue unless several have it.
type ShortNames<'a> = HashMap<&'a str, Option<NodeId>>;

impl Loader<'_> {
    pub(super) fn check_mappings(&mut self) {
        let format = self.index.global.get("mapping-rule-format");
        match format.map(|stated| &*stated.value) {
            None | Some("legacy") => {}
            Some("json") => return,
            Some(other) => {
                let message = prose!(
                    "The format of mapping rules is {}. It must be legacy or json.",
                    Span::code(other)
                );
                return self
                    .faults
                    .add(None, format, Finding::error("mapping-format", message));
            }
        }
        let Some(stated) = self.index.global.get(keys::MAPPINGS) else {
            return;
        };
        let mut names = ShortNames::new();
        for &node in self
            .index
            .by_path
            .values()
            .filter(|&&node| !self.model.is_created(node))
        {
            let entry = names.entry(self.model.queues.name(node));
            entry
                .and_modify(|first| *first = None)
                .or_insert(Some(node));
        }
        for rule in stated
            .value
            .split([',', '\n'])
            .map(java::trim)
            .filter(|rule| !rule.is_empty())
        {
            let parts = rule
                .split(':')
                .map(java::trim)
                .filter(|part| !part.is_empty());
            let fault = match parts.collect::<Vec<_>>()[..] {
                ["u" | "g", _, target] => self.target_fault(target, &names),
                _ => Some("is not of the form u:user:queue or g:group:queue".into()),
            };
            if let Some(fault) = fault {
                let message = prose!("The mapping {} {}.", Span::code(rule), fault);
                self.faults
                    .add(None, Some(stated), Finding::error("mapping", message));
            }
        }
    }

    fn target_fault(&self, target: &str, names: &ShortNames) -> Option<Prose> {
        let parts = java::split(target, '.');
        let fixed = parts
            .iter()
            .take_while(|part| !VARIABLES.contains(part))
            .count();
        if parts.is_empty() || parts[..fixed].contains(&"") {
            return Some("has an empty part in its path".into());
        }
        if fixed == 0 {
            return None;
        }
        let start = match names.get(parts[0]) {
            _ if parts[0] == "root" => "root".into(),
            Some(Some(node)) => self.model.queues.path(*node),
            Some(None) => {
                return Some(prose!(
                    "names {}, which several queues are called",
                    Span::code(parts[0])
                ));
            }
            None => {
                return Some(prose!(
                    "names {}, but there is no such queue",
                    Span::code(parts[0])
                ));
            }
        };
        // The queue that is so many levels above the end of the fixed part.
        let queue = |levels: usize| {
            let inner = parts.get(1..fixed.checked_sub(levels)?)?;
            let node = self
                .index
                .by_path
                .get(&[&[&*start], inner].concat().join("."))?;
            Some(&self.queues[node.index()]).filter(|_| !self.model.is_created(*node))
        };
        let creates = |levels| {
            queue(levels).is_some_and(|queue| queue.kind == Kind::Managed || queue.is_flexible)
        };
        let is_whole = fixed == parts.len();
        match queue(0).map(|queue| queue.kind) {
            Some(Kind::Leaf) if !is_whole => Some("goes below a leaf".into()),
            Some(Kind::Parent | Kind::Managed) if is_whole => {
                Some("ends at a parent, where no job can run".into())
            }
            Some(_) => None,
            None if creates(1) => None,
            None if is_whole
                && queue(1).is_none()
                && queue(2).is_some_and(|queue| queue.is_flexible) =>
            {
                None
            }
            None => Some("names a queue that does not exist, and that nothing creates".into()),
        }
    }
}
