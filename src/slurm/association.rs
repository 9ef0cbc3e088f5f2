//! One row of a cluster, with all that is known of it.

use std::rc::Rc;

use super::bounds::Bounds;
use super::f80::F80;
use super::listing::Shares;
use crate::NodeId;
use crate::cell::Known;

/// An account, a user's membership of one, or a stand-in for some that are not listed.
#[derive(Clone, Debug)]
pub struct Association {
    pub name: Rc<str>,
    pub partition: Option<Rc<str>>,
    pub role: Role,
    /// `None` for the root, and once removed.
    pub parent: Option<NodeId>,
    /// Whether unlisted levels may stand between it and `parent`.
    pub detached: bool,
    /// Whether it is a run of unlisted users who may as well be in another account than `parent`.
    pub adrift: bool,
    /// `None` for the root, and where unknown.
    pub shares: Option<Shares>,
    /// For a share parent, the sum of its peers' shares.
    pub peer_shares: u64,
    /// Slurm's counter: for an account, all that was ever run below it.
    pub usage: F80,
    pub usage_known: Known,
    pub usage_bounds: Bounds,
    /// The part of an account's usage that is in none of its rows.
    pub left_behind: F80,
    /// The row that stands for this account's unlisted peers.
    pub others: Option<NodeId>,
    /// Its place in slurmctld's memory, which orders tied accounts. 0 for as listed.
    pub held: u32,
    pub placing: Placing,
    /// How many users it holds that a trial has left out, because only their number matters.
    pub folded_users: u32,
    /// Which way edits have moved its LevelFS against its peers'.
    pub drift: Drift,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Account,
    User,
    /// An account that has no row, but must exist.
    Implied,
    /// Unlisted peers.
    Unseen {
        /// What their shares may come to.
        shares: Bounds,
        /// Which of the cluster's gaps it is.
        gap: Option<u32>,
    },
}

/// How a row's result is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    /// By the algorithm.
    Computed,
    /// Tied with the user before, through unlisted rows.
    Tied,
    /// From its own printed values, because what they come from is unlisted.
    Read,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Drift {
    pub up: bool,
    pub down: bool,
}

impl Association {
    pub fn new(name: Rc<str>, role: Role, parent: Option<NodeId>) -> Self {
        Self {
            name,
            partition: None,
            role,
            parent,
            detached: false,
            adrift: false,
            shares: None,
            peer_shares: 0,
            usage: F80::ZERO,
            usage_known: Known::Unknown,
            usage_bounds: Bounds::ANY,
            left_behind: F80::ZERO,
            others: None,
            held: 0,
            placing: Placing::Computed,
            folded_users: 0,
            drift: Drift::default(),
        }
    }

    pub fn is_user(&self) -> bool {
        matches!(self.role, Role::User)
    }

    pub fn is_account(&self) -> bool {
        matches!(self.role, Role::Account | Role::Implied)
    }

    pub fn is_unseen(&self) -> bool {
        matches!(self.role, Role::Unseen { .. })
    }

    pub fn uses_parent(&self) -> bool {
        matches!(self.shares, Some(Shares::Parent))
    }

    /// What it adds to the sum of its peers' shares.
    pub fn share_count(&self) -> u32 {
        self.shares.map_or(0, Shares::count)
    }

    /// [`Self::peer_shares`] as Slurm has it, in a sum that wraps.
    pub fn share_total(&self) -> u32 {
        self.peer_shares as u32
    }

    /// Its shares as a fraction of those of its share parent's peers.
    pub fn share_in(&self, group: &Self) -> f64 {
        match group.share_total() {
            0 => 0.0,
            total => f64::from(self.share_count()) / f64::from(total),
        }
    }

    /// Its usage as a fraction of `whole`'s.
    pub fn usage_in(&self, whole: &Self) -> F80 {
        match whole.usage {
            F80::ZERO => F80::ZERO,
            total => self.usage / total,
        }
    }

    /// Its name, or what to call an account that has none in the paste.
    pub fn shown_name(&self) -> &str {
        match &*self.name {
            super::infer::UNNAMED => "(unseen account)",
            name => name,
        }
    }

    /// Whether its name was too long for `sshare`'s column.
    pub fn name_is_cut(&self) -> bool {
        self.name.ends_with('+')
    }

    pub fn set_usage(&mut self, usage: F80, known: Known) {
        self.usage = usage;
        self.usage_known = known;
        self.usage_bounds = Bounds::exactly(usage.to_f64());
    }
}

impl Drift {
    pub fn moved(self) -> bool {
        self.up || self.down
    }
}
