//! Adding, renaming, moving and removing associations.

use std::rc::Rc;

use super::{Editor, What, refusal};
use crate::cell::Known;
use crate::slurm::association::{Association, Role};
use crate::slurm::f80::F80;
use crate::slurm::listing::Shares;
use crate::tree::NodeKind;
use crate::{Finding, NodeId, lazy, limits, prose};

/// These edits, for a page that downloads them only when one is made.
pub(super) struct Reshaping {
    pub add: fn(&mut Editor, NodeId, NodeKind, &str) -> Result<(), Finding>,
    pub rename: fn(&mut Editor, NodeId, &str) -> Result<(), Finding>,
    pub relocate: fn(&mut Editor, NodeId, NodeId) -> Result<(), Finding>,
    pub remove: fn(&mut Editor, NodeId) -> Result<(), Finding>,
}

pub(super) fn fetch() -> Result<&'static Reshaping, Finding> {
    static ALL: Reshaping = Reshaping {
        add: |editor, parent, kind, name| editor.add(parent, kind, name),
        rename: |editor, node, name| editor.rename(node, name),
        relocate: |editor, node, parent| editor.relocate(node, parent),
        remove: |editor, node| editor.remove(node),
    };
    lazy!(pastes, &'static Reshaping, &ALL)
}

impl Editor<'_> {
    fn add(&mut self, parent: NodeId, kind: NodeKind, name: &str) -> Result<(), Finding> {
        self.check_whole()?;
        self.check_account(parent)?;
        let count = self.cluster.associations.count();
        limits::check_nodes(count + 1)?;
        limits::check_depth(self.ancestry(parent).count())?;
        let role = match kind {
            NodeKind::User => Role::User,
            NodeKind::Account => Role::Account,
            _ => return Err(refusal("Only users and accounts can be added.")),
        };
        let node = NodeId(count as u32);
        let mut row = Association::new(checked(name)?, role, None);
        row.shares = Some(Shares::Count(1));
        row.set_usage(F80::ZERO, Known::Given);
        self.cluster.associations.push(row);
        self.restructure().push(Vec::new());
        self.attach(node, parent)?;
        self.note_added(node);
        Ok(())
    }

    fn rename(&mut self, node: NodeId, name: &str) -> Result<(), Finding> {
        let parent = self.detach(node)?;
        self.note(node, What::Renamed);
        self.cluster[node].name = checked(name)?;
        self.attach(node, parent)
    }

    /// An account takes its usage along. A user cannot be moved in Slurm, only deleted and added
    /// again, so their usage stays behind.
    fn relocate(&mut self, node: NodeId, parent: NodeId) -> Result<(), Finding> {
        self.check_account(parent)?;
        if self.ancestry(parent).any(|above| above == node) {
            return Err(refusal(prose!(
                "{} cannot be moved into itself.",
                self.name(node)
            )));
        }
        let from = self.detach(node)?;
        if from == parent {
            return self.attach(node, parent);
        }
        if self.cluster[node].is_user() {
            let removal = self.changes.len();
            self.note(node, What::Removed);
            self.leave_usage(node, from);
            self.cluster[node].set_usage(F80::ZERO, Known::Given);
            self.attach(node, parent)?;
            self.note_added(node);
            // Added first, as Slurm forgets a user who is in no account.
            self.changes.swap(removal, removal + 1);
        } else {
            self.attach(node, parent)?;
            let deepest = self.subtree(node).pop().unwrap_or(node);
            limits::check_depth(self.ancestry(deepest).count() - 1)?;
            self.recount(Some(from));
            self.recount(Some(parent));
            self.note(node, What::Moved);
        }
        Ok(())
    }

    fn remove(&mut self, node: NodeId) -> Result<(), Finding> {
        let parent = self.detach(node)?;
        self.leave_usage(node, parent);
        for inner in self.subtree(node).into_iter().rev() {
            self.note(inner, What::Removed);
            self.cluster[inner].parent = None;
        }
        Ok(())
    }

    /// Slurm keeps a deleted row's usage in the account above, so that deleting gains nothing.
    fn leave_usage(&mut self, node: NodeId, account: NodeId) {
        self.cluster[account].left_behind =
            self.cluster[account].left_behind + self.cluster[node].usage;
    }

    fn note_added(&mut self, node: NodeId) {
        let shares = self.cluster[node].shares.unwrap_or(Shares::Count(1));
        self.note(node, What::Added(shares));
    }

    pub(super) fn check_account(&self, node: NodeId) -> Result<(), Finding> {
        self.check_listed(node)?;
        let not_one = || refusal(prose!("{} is a user, not an account.", self.name(node)));
        self.cluster[node]
            .is_account()
            .then_some(())
            .ok_or_else(not_one)
    }

    /// Takes `node` out of its parent's list, and returns that parent.
    fn detach(&mut self, node: NodeId) -> Result<NodeId, Finding> {
        self.check_whole()?;
        self.check_listed(node)?;
        let parent = self.cluster[node]
            .parent
            .ok_or_else(|| refusal("root cannot be renamed, moved or removed."))?;
        self.restructure()[parent.index()].retain(|&child| child != node);
        Ok(parent)
    }

    /// Puts `node` where `sshare` would list it: users first, each kind by name.
    fn attach(&mut self, node: NodeId, parent: NodeId) -> Result<(), Finding> {
        let (cluster, row) = (&self.cluster, &self.cluster[node]);
        let siblings = self.children(parent);
        let is_namesake = |&other: &NodeId| {
            let (other_id, other) = (other, &cluster[other]);
            let is_present = other.parent.is_some() || other_id == cluster.root();
            other_id != node
                && other.role == row.role
                && other.name.eq_ignore_ascii_case(&row.name)
                && is_present
                && other.partition == row.partition
        };
        // Rows that were pasted alike may differ in a partition or the end of a cut name.
        let was_here = row.parent == Some(parent)
            && cluster
                .row(node)
                .is_some_and(|pasted| *pasted.user.as_ref().unwrap_or(&pasted.account) == row.name);
        if !was_here && !row.name_is_cut() {
            if row.is_user() && siblings.iter().any(is_namesake) {
                return Err(refusal(prose!(
                    "{} already has a user called {}.",
                    self.name(parent),
                    &*row.name
                )));
            }
            if row.is_account()
                && (0..cluster.associations.count() as u32)
                    .map(NodeId)
                    .any(|other| is_namesake(&other))
            {
                let message = prose!("There is already an account called {}.", &*row.name);
                return Err(refusal(message)
                    .with_hint("In Slurm no two accounts have the same name, wherever they are."));
            }
        }
        let key = |node: NodeId| (cluster[node].is_account(), &cluster[node].name);
        let place = siblings
            .iter()
            .position(|&sibling| key(sibling) > key(node));
        let place = place.unwrap_or(siblings.len());
        self.restructure()[parent.index()].insert(place, node);
        self.cluster[node].parent = Some(parent);
        Ok(())
    }
}

fn checked(name: &str) -> Result<Rc<str>, Finding> {
    const LONGEST: usize = 255;
    match name.trim() {
        "" => Err(refusal("A name cannot be empty.")),
        name if name.len() > LONGEST => Err(refusal(prose!(
            "Slurm keeps at most {} bytes of a name.",
            LONGEST
        ))),
        name if name.contains(char::is_control) => {
            Err(refusal("A name cannot hold a line break or a tab."))
        }
        name => Ok(name.into()),
    }
}
