//! Applies edits as Slurm would take the same changes from `sacctmgr`.

mod structure;
mod usage;

use super::association::{Drift, Role};
use super::cluster::Cluster;
use super::listing::Shares;
use crate::cell::Known;
use crate::prose::Span;
use crate::{Edit, Finding, NodeId, lazy, prose};

/// What an edit did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub node: NodeId,
    /// The account that it was in at the time, or was put in.
    pub parent: NodeId,
    pub what: What,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum What {
    Shares(Shares),
    Usage,
    Added(Shares),
    Renamed,
    Moved,
    Removed,
}

/// `cluster` after `edits`. `original` is the same cluster before any edit.
pub fn apply(
    original: &Cluster,
    cluster: &Cluster,
    edits: &[Edit],
    changes: &mut Vec<Change>,
) -> Result<Cluster, Finding> {
    let mut editor = Editor {
        cluster: cluster.clone(),
        lists: Vec::new(),
        changes,
        resorted: false,
    };
    edits.iter().try_for_each(|edit| editor.apply(edit))?;
    editor.finish(original)
}

struct Editor<'a> {
    /// Its trees are stale until [`Editor::finish`].
    cluster: Cluster,
    /// Each node's children. Empty until the structure changes.
    lists: Vec<Vec<NodeId>>,
    changes: &'a mut Vec<Change>,
    /// Whether Slurm would sort its lists afresh, as it does when shares or structure change.
    resorted: bool,
}

impl Editor<'_> {
    fn apply(&mut self, edit: &Edit) -> Result<(), Finding> {
        match *edit {
            Edit::Set {
                node,
                ref field,
                ref value,
            } => {
                self.check_listed(node)?;
                match field.as_str() {
                    "shares" => self.set_shares(node, value),
                    "usage" => self.set_usage(node, value),
                    "left_behind" => self.set_left_behind(node, value),
                    _ => Err(refusal(prose!("{} cannot be set.", Span::code(field)))),
                }
            }
            Edit::Add {
                parent,
                kind,
                ref name,
            } => (structure::fetch()?.add)(self, parent, kind, name),
            Edit::Rename { node, ref name } => (structure::fetch()?.rename)(self, node, name),
            Edit::Move { node, parent } => (structure::fetch()?.relocate)(self, node, parent),
            Edit::Remove { node } => (structure::fetch()?.remove)(self, node),
        }
    }

    fn check_listed(&self, node: NodeId) -> Result<(), Finding> {
        let row = self.cluster.associations.get(node.index());
        match row.filter(|row| row.parent.is_some() || node == self.cluster.root()) {
            Some(row) if matches!(row.role, Role::Account | Role::User) => Ok(()),
            Some(_) => Err(refusal(
                "Rows that the paste does not show cannot be edited.",
            )),
            None => Err(refusal("That row is not in the tree.")),
        }
    }

    fn set_shares(&mut self, node: NodeId, value: &str) -> Result<(), Finding> {
        // Slurm keeps the two highest values for "unset" and "cleared".
        let shares =
            Shares::parse(&without_grouping(value)).filter(|shares| shares.count() < u32::MAX - 1);
        let shares = shares.ok_or_else(|| {
            refusal(prose!("“{}” is not a number of shares.", value))
                .with_hint("Give a whole number from 0 to 4,294,967,293, or “parent”.")
        })?;
        let row = &self.cluster[node];
        let Some(old) = row.shares else {
            return Err(refusal(prose!(
                "{} has no shares here to change.",
                self.name(node)
            )));
        };
        if row.is_account() && (old == Shares::Parent) != (shares == Shares::Parent) {
            self.check_whole()?;
            self.restructure();
        }
        if self.lists.is_empty()
            && let Some(group) = self.cluster.peers.parent(node)
        {
            let total = &mut self.cluster[group].peer_shares;
            *total = *total - u64::from(old.count()) + u64::from(shares.count());
        }
        self.cluster[node].shares = Some(shares);
        self.resorted = true;
        self.note(node, What::Shares(shares));
        Ok(())
    }

    fn check_whole(&self) -> Result<(), Finding> {
        let hint = prose!("Paste all of {} to try it.", Span::code("sshare -alP"));
        let unknowable = refusal("What this would do depends on what the paste does not show.");
        self.cluster
            .whole
            .then_some(())
            .ok_or(unknowable.with_hint(hint))
    }

    fn name(&self, node: NodeId) -> Span {
        Span::name(&self.cluster[node].name, node)
    }

    fn children(&self, node: NodeId) -> &[NodeId] {
        match self.lists.get(node.index()) {
            Some(list) => list,
            None => self.cluster.tree.children(node),
        }
    }

    /// Each node's children, to be changed.
    fn restructure(&mut self) -> &mut Vec<Vec<NodeId>> {
        let tree = &self.cluster.tree;
        for node in self.lists.len()..tree.id_count() {
            self.lists.push(tree.children(NodeId(node as u32)).to_vec());
        }
        self.resorted = true;
        &mut self.lists
    }

    fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.cluster[node].parent)
    }

    /// `node` and all below it, each before its children.
    fn subtree(&self, node: NodeId) -> Vec<NodeId> {
        let (mut nodes, mut next) = (vec![node], 0);
        while let Some(&node) = nodes.get(next) {
            nodes.extend(self.children(node));
            next += 1;
        }
        nodes
    }

    fn note(&mut self, node: NodeId, what: What) {
        let parent = self.cluster[node].parent.unwrap_or(node);
        self.changes.push(Change { node, parent, what });
    }

    fn finish(mut self, original: &Cluster) -> Result<Cluster, Finding> {
        if !self.lists.is_empty() {
            self.cluster.arrange(&self.subtree(self.cluster.root()));
            self.cluster.user_count = Some(self.cluster.users().count() as u32);
        }
        let mut cluster = self.cluster;
        cluster.edited = true;
        if !cluster.whole {
            lazy!(pastes, fn(&mut Cluster, &Cluster, bool), finish_part)?(
                &mut cluster,
                original,
                self.resorted,
            );
        } else {
            cluster.held_as_listed |= self.resorted;
        }
        Ok(cluster)
    }
}

fn finish_part(cluster: &mut Cluster, original: &Cluster, resorted: bool) {
    for node in (0..cluster.associations.count() as u32).map(NodeId) {
        // Where nothing else shows the order, it must stay.
        if resorted && !cluster.is_blind(node) {
            for place in 0..cluster.peers.children(node).len() {
                let peer = cluster.peers.children(node)[place];
                cluster[peer].held = 0;
            }
        }
        track_drift(cluster, original, node);
    }
}

/// Notes which way a row of a partial tree has moved among its peers.
fn track_drift(cluster: &mut Cluster, original: &Cluster, node: NodeId) {
    let (was, is) = (&original[node], &cluster[node]);
    let change = match is.shares {
        // Against the number that stands for `parent`, everyone else has moved.
        Some(Shares::Parent) if is.is_account() => None,
        Some(_) if is.usage_known != Known::Unknown => {
            cluster.merit(node).partial_cmp(&original.merit(node))
        }
        Some(_) if is.shares != was.shares => None,
        _ => was.usage.partial_cmp(&is.usage),
    };
    cluster[node].drift = Drift {
        up: change.is_none_or(|change| change.is_gt()),
        down: change.is_none_or(|change| change.is_lt()),
    };
}

fn refusal(message: impl Into<crate::prose::Prose>) -> Finding {
    Finding::error("bad-edit", message)
}

/// A typed number without its spaces and thousands commas. "1,5" stays, and is then refused.
fn without_grouping(value: &str) -> String {
    let value = value.replace([' ', '_', '\u{a0}', '\u{202f}'], "");
    let whole = value.split('.').next().unwrap_or_default();
    match whole.split(',').skip(1).all(|group| group.len() == 3) && !whole.starts_with("0,") {
        true => value.replacen(',', "", whole.matches(',').count()),
        false => value,
    }
}
