//! The properties, sorted by the queue that they belong to.

use std::collections::HashMap;
use std::rc::Rc;

use super::conf::Entry;
use super::keys::{self, PREFIX};
use super::model::Model;
use crate::NodeId;
use crate::config::{Progress, java};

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

#[derive(Clone)]
pub struct Index {
    /// A key under an unlisted queue is with the nearest listed one.
    own: Vec<Scope>,
    pub global: Scope,
    /// Where two siblings have one name, the first.
    pub by_path: Rc<HashMap<String, NodeId>>,
    /// Each queue that has the path of an earlier one, with that one.
    twins: HashMap<NodeId, NodeId>,
    /// The length of the longest path.
    longest: usize,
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
        // Most queues have a few keys, which their lengths alone tell apart.
        if self.0.len() <= 16 {
            return self.0.iter().find(|each| each.suffix() == suffix);
        }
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
    pub async fn new(model: &Model, rows: &[NodeId], progress: &Progress<'_>) -> Self {
        let mut by_path = HashMap::with_capacity(rows.len());
        let mut twins = HashMap::new();
        let mut longest = 0;
        for &node in rows {
            progress.visit().await;
            let path = model.queues.path(node);
            longest = longest.max(path.len());
            let first = *by_path.entry(path).or_insert(node);
            twins.extend((first != node).then_some((node, first)));
        }
        let mut index = Self {
            own: Vec::new(),
            global: Scope::default(),
            by_path: by_path.into(),
            twins,
            longest,
        };
        let mut own = vec![Vec::new(); model.queues.id_count()];
        let mut global = Vec::new();
        for (_, entry) in model.conf.winners() {
            progress.visit().await;
            match index.owner(&entry.name) {
                Some((Some(node), from)) => own[node.index()].push(stated(model, entry, from)),
                Some((None, from)) => global.push(stated(model, entry, from)),
                None => {}
            }
        }
        index.global = Scope::new(global);
        for stated in own {
            progress.visit().await;
            index.own.push(Scope::new(stated));
        }
        index.share_with_twins();
        index
    }

    /// The queue that a key belongs to, and where its suffix starts. `None` if it is not the
    /// scheduler's.
    fn owner(&self, name: &str) -> Option<(Option<NodeId>, usize)> {
        let rest = name.strip_prefix(PREFIX)?;
        let mut dots = rest[..rest.floor_char_boundary(self.longest + 1)].rmatch_indices('.');
        let owner = dots.find_map(|(at, _)| Some((*self.by_path.get(&rest[..at])?, at + 1)));
        let (node, after) = owner.unzip();
        Some((node, PREFIX.len() + after.unwrap_or(0)))
    }

    fn share_with_twins(&mut self) {
        for (twin, first) in &self.twins {
            self.own[twin.index()] = self.own[first.index()].clone();
        }
    }

    /// Takes in a change to the one key `name`, on which no other value depends.
    pub fn update(&mut self, model: &Model, name: &str) {
        let Some((node, from)) = self.owner(name) else {
            return;
        };
        let scope = node.map_or(&mut self.global, |node| &mut self.own[node.index()]);
        let others = scope
            .all()
            .iter()
            .filter(|each| *each.name != *name)
            .cloned();
        let own = (model.conf.winner(name)).map(|at| stated(model, &model.conf.entries[at], from));
        *scope = Scope::new(others.chain(own).collect());
        self.share_with_twins();
    }

    /// The first queue that has the path of `node`.
    pub fn first_of(&self, node: NodeId) -> NodeId {
        self.twins.get(&node).copied().unwrap_or(node)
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

fn stated(model: &Model, entry: &Entry, from: usize) -> Stated {
    Stated {
        name: entry.name.clone(),
        from,
        value: entry
            .value
            .as_ref()
            .map(|value| model.conf.expanded(value))
            .unwrap_or_default(),
        line: entry.line,
    }
}
