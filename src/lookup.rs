//! Finds nodes by what a person typed.

use crate::export::full_name;
use crate::tree::NodeKind;
use crate::{Explanation, Finding, NodeId};

/// How well a name fits, from the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    FullName,
    EndOfFullName,
    /// A bare name, or the end of a path without its qualifier.
    EndOfPath,
    OtherCase,
}

impl dyn Explanation + '_ {
    /// The nodes whose name holds `text`, in any case: exact names first, then in table order.
    pub fn search(&self, text: &str) -> Vec<NodeId> {
        let wanted = text.trim().as_bytes();
        if wanted.is_empty() {
            return Vec::new();
        }
        let name = |node| self.node(node).name.as_bytes();
        let rows = self.tree().rows().iter().copied();
        let (mut exact, partial): (Vec<_>, Vec<_>) = rows
            .filter(|&node| {
                (name(node).windows(wanted.len())).any(|part| part.eq_ignore_ascii_case(wanted))
            })
            .partition(|&node| name(node).len() == wanted.len());
        exact.extend(partial);
        exact
    }

    /// The nodes that `wanted` may mean: those whose full name it is, or else the end of it, or
    /// else the same in other letter case.
    pub fn matching(&self, wanted: &str) -> Vec<NodeId> {
        let (mut best, mut found) = (Fit::OtherCase, Vec::new());
        for &node in self.tree().rows() {
            let Some(fit) = self.fit(node, wanted).filter(|&fit| fit <= best) else {
                continue;
            };
            if fit < best {
                best = fit;
                found.clear();
            }
            found.push(node);
        }
        found
    }

    /// The one node [`matching`](Self::matching) `wanted`, or the first whose full name it is.
    ///
    /// # Errors
    ///
    /// There is none, or more than one.
    pub fn named(&self, wanted: &str) -> Result<NodeId, Finding> {
        match self.matching(wanted)[..] {
            [node] => Ok(node),
            [] => Err(Finding::error(
                "no-name",
                format!("No row is named {wanted}."),
            )),
            [first, ..] if full_name(self, first) == wanted => Ok(first),
            [first, ..] => Err(Finding::error(
                "many-names",
                format!("More than one row is named {wanted}."),
            )
            .with_hint(format!("Give its path, as in {}.", full_name(self, first)))),
        }
    }

    fn fit(&self, id: NodeId, wanted: &str) -> Option<Fit> {
        let node = self.node(id);
        // Paths are costly to make, and each ends in its node's name.
        let may_fit = ends_like(wanted, node.name)
            || node
                .qualifier
                .is_some_and(|qualifier| ends_like(wanted, qualifier))
            || node.kind == NodeKind::Unseen;
        if !may_fit {
            return None;
        }
        let name = full_name(self, id);
        let path = &name[..name.len() - node.qualifier.map_or(0, |it| it.len() + 1)];
        let separator = if node.kind == NodeKind::Queue {
            b'.'
        } else {
            b'/'
        };
        let is_end_of = |whole: &str| {
            let start = &whole.as_bytes()[..whole.len().saturating_sub(wanted.len())];
            ends_like(whole, wanted) && start.last().is_none_or(|&last| last == separator)
        };
        Some(match (is_end_of(&name), is_end_of(path)) {
            _ if name == wanted => Fit::FullName,
            _ if node.name == wanted => Fit::EndOfPath,
            (true, _) if name.ends_with(wanted) => Fit::EndOfFullName,
            (_, true) if path.ends_with(wanted) => Fit::EndOfPath,
            (false, false) => return None,
            _ => Fit::OtherCase,
        })
    }
}

/// Whether `text` ends in `end`, in any letter case.
fn ends_like(text: &str, end: &str) -> bool {
    let start = text.len().saturating_sub(end.len());
    text.as_bytes()[start..].eq_ignore_ascii_case(end.as_bytes())
}
