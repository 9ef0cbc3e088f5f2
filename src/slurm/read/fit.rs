//! Whether a row's numbers allow it to be the child of an account.

use crate::slurm::bounds::Bounds;
use crate::slurm::listing::{Row, Shares};

/// On a busy cluster the columns are from slightly different moments.
const DRIFT: f64 = 0.01;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Refuted,
    Possible,
    /// The numbers point at this account, and would hardly at another.
    Confirmed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Algorithm {
    FairTree,
    /// Or depth-oblivious, which has the same NormShares.
    Classic,
    Unknown,
}

/// What an account's children so far have shown.
#[derive(Clone, Copy)]
struct Tally {
    /// The nearest account, itself included, whose shares are not `parent`.
    share_parent: Option<u32>,
    /// The sum of the peers' shares, seen or not.
    total: Bounds,
    shares: f64,
    usage: f64,
}

pub struct Ledger {
    algorithm: Algorithm,
    root_usage: Bounds,
    tallies: Vec<Tally>,
}

pub fn is_root(row: &Row) -> bool {
    row.user.is_none() && &*row.account == "root"
}

impl Ledger {
    pub fn new(rows: &[Row]) -> Self {
        let root = rows.iter().find(|row| is_root(row));
        let tally = |(place, row): (u32, &Row)| Tally {
            share_parent: (row.shares != Some(Shares::Parent)).then_some(place),
            total: Bounds::ANY,
            shares: 0.0,
            usage: 0.0,
        };
        Self {
            algorithm: algorithm(rows, root),
            root_usage: root.map_or(Bounds::ANY, Row::usage_bounds),
            tallies: (0..).zip(rows).map(tally).collect(),
        }
    }

    /// RawUsage, unless NormUsage shows that it was mistyped.
    fn usage(&self, row: &Row) -> Bounds {
        let (raw, scaled) = (
            row.usage_bounds(),
            Bounds::of(row.norm_usage) * self.root_usage,
        );
        if raw.meets(scaled, DRIFT) {
            raw
        } else {
            scaled
        }
    }

    /// The sum of its peers' shares that a row implies, were `head` its share parent.
    fn total(&self, row: &Row, head: &Row) -> Bounds {
        let mut fraction = Bounds::of(row.norm_shares);
        match self.algorithm {
            _ if row.shares.is_none_or(|shares| shares.count() == 0) => return Bounds::ANY,
            Algorithm::Classic => fraction = fraction / Bounds::of(head.norm_shares),
            Algorithm::FairTree
                if row.norm_shares.is_none()
                    && row.level_fs.is_some_and(|level| level.value.is_finite()) =>
            {
                fraction = Bounds::of(row.level_fs) * self.usage(row) / self.usage(head);
            }
            _ => {}
        }
        row.shares_bounds() / fraction
    }

    /// With `strictly`, the row must also find room among the children so far.
    pub fn fit(&self, rows: &[Row], child: usize, account: usize, strictly: bool) -> Fit {
        let (row, tally) = (&rows[child], &self.tallies[account]);
        let usage = self.usage(row);
        let (used, slack) = if strictly {
            (tally.usage, 1e-6)
        } else {
            (0.0, DRIFT)
        };
        if usage.least + used > self.usage(&rows[account]).most * (1.0 + slack) {
            return Fit::Refuted;
        }
        let Some(head) = tally.share_parent.map(|head| head as usize) else {
            return Fit::Possible;
        };
        let (peers, head_row) = (&self.tallies[head], &rows[head]);
        let implied = self.total(row, head_row);
        let total = implied.preferably(peers.total);
        let taken = f64::from(row.shares.map_or(0, Shares::count))
            + if strictly { peers.shares } else { 0.0 };
        // Slurm's sum wraps at 2^32.
        let has_room = taken <= total.most * (1.0 + 1e-9)
            || taken > u32::MAX.into()
            || row.norm_shares.is_some_and(|real| real.value > 1.0);
        let is_whole = (total.least * (1.0 - 1e-9)).ceil() <= total.most * (1.0 + 1e-9);
        let inherits = row.shares != Some(Shares::Parent)
            || Bounds::of(row.norm_shares).meets(Bounds::of(head_row.norm_shares), 0.0);
        let known = self.algorithm != Algorithm::Unknown;
        if !(implied.meets(peers.total, 1e-9) && has_room && inherits && (is_whole || !known)) {
            return Fit::Refuted;
        }
        if self.algorithm != Algorithm::FairTree {
            return Fit::Possible;
        }
        let (part, printed) = (
            usage / self.usage(head_row),
            Bounds::of(row.effective_usage),
        );
        // A sibling's usage differs from the parent's by at least this row's part.
        let is_sharp = part.spread() + printed.spread() < (printed.least / 2.0).min(0.01);
        match () {
            () if !part.meets(printed, DRIFT) => Fit::Refuted,
            () if is_sharp && head == account && part.meets(printed, 0.0) => Fit::Confirmed,
            () => Fit::Possible,
        }
    }

    /// Counts a row among its parent's children.
    pub fn add(&mut self, rows: &[Row], child: usize, account: usize) {
        let row = &rows[child];
        self.tallies[account].usage += self.usage(row).least;
        let head = self.tallies[account].share_parent;
        if row.shares == Some(Shares::Parent) {
            self.tallies[child].share_parent = head;
        } else if let Some(head) = head.map(|head| head as usize) {
            let implied = self.total(row, &rows[head]);
            let peers = &mut self.tallies[head];
            peers.shares += f64::from(row.shares.map_or(0, Shares::count));
            peers.total = peers.total.preferably(implied);
        }
    }

    /// Whether the shares counted so far make up every account's total.
    pub fn is_complete(&self) -> bool {
        let is_full = |tally: &Tally| {
            tally.shares == 0.0
                || tally.total.most.is_finite()
                    && tally.total.meets(Bounds::exactly(tally.shares), 1e-9)
        };
        self.tallies.iter().all(is_full)
    }
}

fn algorithm(rows: &[Row], root: Option<&Row>) -> Algorithm {
    let root_shares = root
        .and_then(|root| root.norm_shares)
        .map(|real| real.value);
    let is_rated = |row: &Row| row.user.is_none() && row.fairshare.is_some();
    let has_level = |row: &Row| row.level_fs.is_some_and(|level| level.value > 0.0);
    if root_shares == Some(0.0) || rows.iter().any(has_level) {
        return Algorithm::FairTree;
    }
    if root_shares == Some(1.0) || rows.iter().any(is_rated) {
        return Algorithm::Classic;
    }
    // Under Fair Tree, a user's EffectvUsage is their part of the account's usage.
    let votes = rows
        .windows(2)
        .filter(|pair| pair[0].user.is_none() && pair[0].account == pair[1].account);
    let vote = |pair: &[Row]| {
        let part = pair[1].usage_bounds() / pair[0].usage_bounds();
        let printed = Bounds::of(pair[1].effective_usage);
        match part.meets(printed, DRIFT) {
            true => i64::from(part.spread() + printed.spread() < 0.01),
            false => -i64::from(pair[0].shares != Some(Shares::Parent)),
        }
    };
    if votes.map(vote).sum::<i64>() > 0 {
        Algorithm::FairTree
    } else {
        Algorithm::Unknown
    }
}
