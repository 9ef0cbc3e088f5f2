//! The properties, sorted by the queue that they belong to.

use std::collections::HashMap;
use std::rc::Rc;

use super::conf::Entry;
use super::keys::{self, PREFIX};
use super::model::Model;
use crate::NodeId;
use crate::config::java;

/// A property that counts, with its variables filled in.
#[derive(Clone, Debug)]
pub struct Stated {
    pub name: Rc<str>,
    /// Where the part after the queue's path starts.
    from: usize,
    pub value: Rc<str>,
    pub line: Option<u32>,
}

/// The properties of one queue, or of none, sorted by suffix.
#[derive(Clone, Debug, Default)]
pub struct Scope(Rc<[Stated]>);

pub struct Index {
    /// A key under an unlisted queue is with the nearest listed one.
    own: Vec<Scope>,
    pub global: Scope,
    /// Where two siblings have one name, the first.
    pub by_path: HashMap<String, NodeId>,
}

impl Stated {
    pub fn suffix(&self) -> &str {
        &self.name[self.from..]
    }

    /// The name without what every name starts with.
    pub fn short_name(&self) -> &str {
        self.name.strip_prefix(PREFIX).unwrap_or(&self.name)
    }
}

impl Scope {
    /// Of two with one suffix, the first stays.
    fn new(mut stated: Vec<Stated>) -> Self {
        stated.sort_by(|a, b| a.suffix().cmp(b.suffix()));
        stated.dedup_by(|a, b| a.suffix() == b.suffix());
        Self(stated.into())
    }

    pub fn get(&self, suffix: &str) -> Option<&Stated> {
        let found = self.0.binary_search_by(|each| each.suffix().cmp(suffix));
        found.ok().map(|at| &self.0[at])
    }

    pub fn for_label(&self, label: &str, name: &str) -> Option<&Stated> {
        match label {
            "" => self.get(name),
            _ => self.get(&keys::labelled(label, name)),
        }
    }

    pub fn all(&self) -> &[Stated] {
        &self.0
    }

    /// A boolean, which takes its default if it is mistyped.
    pub fn flag(&self, suffix: &str, default: bool) -> bool {
        let opposite = if default { "false" } else { "true" };
        let is_opposite =
            |stated: &Stated| java::trim(&stated.value).eq_ignore_ascii_case(opposite);
        default != self.get(suffix).is_some_and(is_opposite)
    }

    /// The keys that start with `prefix`, without it.
    pub fn under(&self, prefix: &str) -> Self {
        let inner = self
            .0
            .iter()
            .filter(|each| each.suffix().starts_with(prefix));
        Self(
            inner
                .map(|each| Stated {
                    from: each.from + prefix.len(),
                    ..each.clone()
                })
                .collect(),
        )
    }

    /// The labels that its keys are for, once each.
    pub fn labels(&self) -> Vec<&str> {
        let labels = self
            .0
            .iter()
            .filter_map(|each| keys::label_of(each.suffix()));
        let mut labels: Vec<&str> = labels.map(|pair| pair.0).collect();
        labels.dedup();
        labels
    }
}

impl Index {
    pub fn new(model: &Model, rows: &[NodeId]) -> Self {
        let mut by_path = HashMap::with_capacity(rows.len());
        let mut twins = Vec::new();
        let mut longest = 0;
        for &node in rows {
            let path = model.queues.path(node);
            longest = longest.max(path.len());
            let first = *by_path.entry(path).or_insert(node);
            twins.extend((first != node).then_some((first, node)));
        }
        let mut own = vec![Vec::new(); model.queues.id_count()];
        let mut global = Vec::new();
        for (_, entry) in model.conf.winners() {
            let Some(rest) = entry.name.strip_prefix(PREFIX) else {
                continue;
            };
            let dots = rest[..rest.floor_char_boundary(longest + 1)].rmatch_indices('.');
            let mut owners = dots.filter_map(|(at, _)| Some((at, by_path.get(&rest[..at])?)));
            match owners.next() {
                Some((at, node)) => own[node.index()].push(stated(model, entry, at + 1)),
                None => global.push(stated(model, entry, 0)),
            }
        }
        let mut own: Vec<Scope> = own.into_iter().map(Scope::new).collect();
        for (first, twin) in twins {
            own[twin.index()] = own[first.index()].clone();
        }
        Self {
            own,
            global: Scope::new(global),
            by_path,
        }
    }

    /// What the file says of a queue.
    pub fn of(&self, node: NodeId) -> &Scope {
        &self.own[node.index()]
    }

    /// What holds for a queue that `parent` creates the flexible way: its own keys, then the
    /// template for its kind, then the common one. An exact path beats one with `*`.
    pub fn flexible(&self, model: &Model, node: NodeId, parent: NodeId, depth: usize) -> Scope {
        let is_leaf = model.queues.children(node).is_empty();
        let special = if is_leaf {
            keys::LEAF_TEMPLATE
        } else {
            keys::PARENT_TEMPLATE
        };
        let own = self.of(node).all().iter();
        // Hadoop overwrites these two on a new leaf, and then takes them for set.
        let is_lost =
            |suffix: &str| is_leaf && [keys::USER_FACTOR, keys::AM_PERCENT].contains(&suffix);
        let mut stated: Vec<Stated> = own.cloned().collect();
        for template in [special, keys::TEMPLATE] {
            for (stars, holder) in model.queues.ancestry(parent).enumerate().take(depth + 1) {
                let prefix = format!("{}{template}", "*.".repeat(stars));
                stated.extend_from_slice(self.of(holder).under(&prefix).all());
            }
        }
        stated.retain(|each| !is_lost(each.suffix()) || self.of(node).get(each.suffix()).is_none());
        Scope::new(stated)
    }

    /// What holds for a queue that `parent` creates the older way: the template, then its own keys.
    pub fn managed(&self, node: NodeId, parent: NodeId) -> Scope {
        let template = self.of(parent).under(keys::MANAGED_TEMPLATE);
        Scope::new([template.all(), self.of(node).all()].concat())
    }
}

fn stated(model: &Model, entry: &Entry, after_prefix: usize) -> Stated {
    Stated {
        name: entry.name.clone(),
        from: PREFIX.len() + after_prefix,
        value: entry
            .value
            .as_ref()
            .map(|value| model.conf.expanded(value))
            .unwrap_or_default(),
        line: entry.line,
    }
}
