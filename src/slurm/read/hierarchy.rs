//! Finds each row's parent, where the text proves it.

use super::fit::{Fit, Ledger, is_root};
use super::refusals;
use super::section::{Clue, Index, Section, is_cut, is_intact};
use crate::slurm::listing::Row;
use crate::slurm::progress::Progress;
use crate::{Finding, limits};

/// Where each account with an intact name has its row.
pub fn accounts(rows: &[Row]) -> Result<Index, Finding> {
    let mut index = Index::new();
    for (place, row) in (0..).zip(rows) {
        if row.user.is_none()
            && is_intact(&row.account)
            && let Some(first) = index.insert(row.account.clone(), place)
        {
            return Err(refusals::repeated_account(row, rows[first as usize].line));
        }
    }
    Ok(index)
}

/// Links each user without a parent to the account that it names.
pub fn link_users(rows: &mut [Row], accounts: &Index) {
    let mut last: Option<(std::rc::Rc<str>, Option<u32>)> = None;
    for row in rows
        .iter_mut()
        .filter(|row| row.user.is_some() && row.parent.is_none())
    {
        last.take_if(|last| last.0 != row.account);
        let found = || (row.account.clone(), accounts.get(&row.account).copied());
        row.parent = last.get_or_insert_with(found).1;
    }
}

pub async fn link(section: &mut Section, progress: &Progress<'_>) -> Result<(), Finding> {
    let Section {
        rows, clues, typed, ..
    } = section;
    let accounts = accounts(rows)?;
    link_users(rows, &accounts);
    if section.unordered || clues.iter().any(|clue| clue.parent.is_some()) {
        for (row, clue) in rows.iter_mut().zip(&*clues) {
            if let Some(parent) = clue.parent.as_ref().filter(|_| row.user.is_none()) {
                row.parent = accounts.get(parent).copied();
                if *typed && row.parent.is_none() && &**parent != "root" {
                    return Err(refusals::missing_parent(row, parent));
                }
            }
        }
        return Ok(());
    }
    let mut walk = Walk::new(section, true);
    let mut parents = walk.run(progress).await;
    // Indentation is proof where the shares show that no row is missing.
    if !walk.typed && walk.step.is_some() && (walk.last_gap > 0 || !walk.ledger.is_complete()) {
        parents = Walk::new(section, false).run(progress).await;
    }
    (section.rows.iter_mut().zip(parents)).for_each(|(row, parent)| row.parent = parent);
    Ok(())
}

/// The indent of one level, unless the indentation is lost or means something else.
fn indent_step(rows: &[Row], clues: &[Clue], typed: bool) -> Option<u32> {
    let placed = (rows.iter().zip(clues))
        .filter(|(row, clue)| !(typed && row.user.is_some() && clue.indent.is_none()));
    let mut last: Option<(&Row, u32)> = None;
    let (mut step, mut same_ends, mut has_own_user) = (u32::MAX, true, false);
    for (row, clue) in placed {
        let indent = clue.indent?;
        if let Some((above, above_indent)) = last {
            let is_own_user = above.user.is_none()
                && row.user.is_some()
                && above.account == row.account
                && is_intact(&row.account);
            if is_own_user && indent <= above_indent && !typed {
                return None;
            }
            has_own_user |= is_own_user;
            let end = |row: &Row, indent: u32| indent as usize + row.account.len();
            same_ends &= end(row, indent) == end(above, above_indent) && end(row, indent) > 6;
            if indent != above_indent {
                step = step.min(indent.abs_diff(above_indent));
            }
        }
        last = Some((row, indent));
    }
    // Names that are cut, or aligned to the right, all end in one place. Only the first show depth.
    let right_aligned = same_ends && !rows.iter().all(|row| is_cut(&row.account));
    // Slurm's step is one. Only an account's own user can show that an editor has widened it.
    (step != u32::MAX && !right_aligned).then_some(if has_own_user { step } else { 1 })
}

/// A pass over rows in `sshare`'s depth-first order.
struct Walk<'a> {
    rows: &'a [Row],
    clues: &'a [Clue],
    step: Option<u32>,
    typed: bool,
    /// Whether indentation goes unchecked.
    trusting: bool,
    ledger: Ledger,
    /// The accounts that may be above the next row, outermost first.
    open: Vec<usize>,
    /// The latest row before which some are missing.
    last_gap: usize,
    /// Whether runs of spaces survive. Collapsed, they put every account one level below root.
    spacing_intact: bool,
}

impl<'a> Walk<'a> {
    fn new(section: &'a Section, trusting: bool) -> Self {
        let (rows, clues, typed) = (&section.rows[..], &section.clues[..], section.typed);
        let step = indent_step(rows, clues, typed);
        let indents = clues.iter().filter_map(|clue| clue.indent);
        let depth = indents.clone().max().unwrap_or(0) - indents.min().unwrap_or(0);
        let spacing_intact = section.aligned || step.is_some_and(|step| depth > step);
        let ledger = Ledger::new(rows);
        Self {
            rows,
            clues,
            step,
            typed,
            trusting,
            ledger,
            open: Vec::new(),
            last_gap: 0,
            spacing_intact,
        }
    }

    async fn run(&mut self, progress: &Progress<'_>) -> Vec<Option<u32>> {
        let mut parents = Vec::with_capacity(self.rows.len());
        for (place, row) in self.rows.iter().enumerate() {
            progress.step(1).await;
            if self.clues[place].after_gap {
                self.last_gap = place;
            }
            let parent = match self.step {
                _ if row.user.is_some() => self.account_of_user(place),
                _ if is_root(row) => {
                    self.open.clear();
                    None
                }
                // From depth 19 the name is only `+`, and the indent grows no more.
                Some(step) if &*row.account != "+" => self.by_indent(place, step),
                _ => self.by_numbers(place),
            };
            if let Some(parent) = parent {
                self.ledger.add(self.rows, place, parent);
            }
            if row.user.is_none() {
                self.open.push(place);
            }
            parents.push(parent.map(|parent| parent as u32));
        }
        parents
    }

    fn indent(&self, place: usize) -> u32 {
        self.clues[place].indent.unwrap_or(0)
    }

    /// Closes the accounts that are indented by `indent` or more.
    fn close(&mut self, indent: u32) {
        while self
            .open
            .last()
            .is_some_and(|&top| self.indent(top) >= indent)
        {
            self.open.pop();
        }
    }

    fn account_of_user(&mut self, place: usize) -> Option<usize> {
        let row = &self.rows[place];
        let named = row.parent.map(|parent| parent as usize);
        if named.is_some() || self.typed {
            return named;
        }
        let top = self.open.last().copied().filter(|&top| {
            let is_below = self.step.is_none_or(|step| {
                self.indent(top) + step == self.indent(place) || &*self.rows[top].account == "+"
            });
            is_below && may_be_same(&self.rows[top].account, &row.account)
        });
        if top.is_none() {
            // Its account's row is missing, and perhaps others.
            self.last_gap = place;
        }
        top.filter(|&top| {
            self.last_gap <= top || self.ledger.fit(self.rows, place, top, false) == Fit::Confirmed
        })
    }

    fn by_indent(&mut self, place: usize, step: u32) -> Option<usize> {
        let indent = self.indent(place);
        self.close(indent);
        let top = *self.open.last()?;
        if self.typed {
            return Some(top);
        }
        // A paste often loses the blanks before its first row. Then its users show the true depth.
        let own_user = (self.rows.get(1)).filter(|next| top == 0 && next.parent == Some(0));
        let top_indent = own_user.map_or(self.indent(top), |_| self.indent(1).saturating_sub(step));
        if top_indent + step != indent {
            return None;
        }
        let under_root = is_root(&self.rows[top]);
        let needed = match () {
            () if under_root && self.spacing_intact => Fit::Refuted,
            () if self.last_gap > top && !under_root => Fit::Confirmed,
            () if self.trusting => Fit::Refuted,
            () => Fit::Possible,
        };
        (needed == Fit::Refuted || self.ledger.fit(self.rows, place, top, false) >= needed)
            .then_some(top)
    }

    /// The one open account that the numbers allow.
    fn by_numbers(&mut self, place: usize) -> Option<usize> {
        let shallowest = self
            .step
            .map_or(0, |step| self.indent(place).saturating_sub(step));
        let mut fitting = (self.open.iter().enumerate().rev().take(2 * limits::DEPTH))
            .filter(|(_, account)| self.step.is_none() || self.indent(**account) >= shallowest)
            .map(|(depth, &account)| {
                (
                    depth,
                    account,
                    self.ledger.fit(self.rows, place, account, true),
                )
            })
            .filter(|each| each.2 != Fit::Refuted);
        let Some((depth, account, fit)) = fitting.next() else {
            self.last_gap = place;
            return None;
        };
        let is_only = fitting.next().is_none() && self.open.len() <= 2 * limits::DEPTH;
        self.open.truncate(depth + 1);
        let nothing_missing = self.last_gap == 0 && is_root(&self.rows[0]);
        (is_only && (nothing_missing || fit == Fit::Confirmed && self.last_gap <= account))
            .then_some(account)
    }
}

/// Whether an account's row and a user's row can be naming one account.
fn may_be_same(account: &str, users: &str) -> bool {
    match (account.strip_suffix('+'), users.strip_suffix('+')) {
        (None, None) => account == users,
        (Some(stem), None) => users.starts_with(stem),
        (stem, Some(users)) => stem.unwrap_or(account).starts_with(users),
    }
}
