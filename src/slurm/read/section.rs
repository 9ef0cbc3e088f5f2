//! The rows that one command printed, before they are linked into a tree.

use std::collections::HashMap;
use std::rc::Rc;

use crate::slurm::listing::Row;
use crate::{Finding, limits};

/// Numbers by name. It is the readers' one map type, to keep the page light.
pub type Index = HashMap<Rc<str>, u32>;

#[derive(Default)]
pub struct Section {
    pub rows: Vec<Row>,
    /// One for each row.
    pub clues: Vec<Clue>,
    pub typed: bool,
    pub shows_partitions: bool,
    pub cut: bool,
    /// Whether its columns are lined up by runs of spaces.
    pub aligned: bool,
    /// Whether rows name their parents, and come in an order other than `sshare`'s.
    pub unordered: bool,
    /// Whether rows are known to be missing before the next one.
    in_gap: bool,
}

/// What the text shows of a row's place.
#[derive(Clone, Default, PartialEq)]
pub struct Clue {
    /// Where in its line or cell the account's name starts.
    pub indent: Option<u32>,
    pub parent: Option<Rc<str>>,
    pub cluster: Option<Rc<str>>,
    pub after_gap: bool,
}

impl Section {
    pub fn with_room(rows: usize) -> Self {
        let rows = rows.min(limits::NODES);
        Self {
            rows: Vec::with_capacity(rows),
            clues: Vec::with_capacity(rows),
            ..Self::default()
        }
    }
    pub fn push(&mut self, row: Row, mut clue: Clue) -> Result<(), Finding> {
        limits::check_nodes(self.rows.len() + 1)?;
        limits::check_name(row.account.len()).map_err(|refusal| refusal.on_line(row.line))?;
        clue.after_gap = std::mem::take(&mut self.in_gap);
        self.rows.push(row);
        self.clues.push(clue);
        Ok(())
    }

    pub fn last_account(&self) -> Option<&str> {
        self.rows.last().map(|row| &*row.account)
    }

    /// Notes that rows were left out here.
    pub fn gap(&mut self) {
        (self.cut, self.in_gap) = (true, true);
    }

    /// Keeps the rows of one cluster, and those that name none.
    pub fn keep_cluster(&mut self, cluster: &str) {
        let kept = |clue: &Clue| clue.cluster.as_deref().is_none_or(|name| name == cluster);
        let mut clues = self.clues.iter();
        self.rows.retain(|_| clues.next().is_some_and(kept));
        self.clues.retain(kept);
    }
}

/// Hands out one copy of each account's name. Slurm ignores their case, so the first spelling wins.
#[derive(Default)]
pub struct Names {
    index: Index,
    spellings: Vec<Rc<str>>,
    last: Rc<str>,
}

impl Names {
    pub fn get(&mut self, name: &str) -> Rc<str> {
        if *self.last != *name {
            let key: Rc<str> = name.to_ascii_lowercase().into();
            let usual = (*key == *name || &*key == "root").then(|| key.clone());
            let next = self.spellings.len() as u32;
            let place = *self.index.entry(key).or_insert(next);
            if place == next {
                self.spellings.push(usual.unwrap_or_else(|| name.into()));
            }
            self.last = self.spellings[place as usize].clone();
        }
        self.last.clone()
    }
}

/// Whether Slurm cut a name to fit its column.
pub fn is_cut(name: &str) -> bool {
    matches!(name.as_bytes(), [.., b'+'])
}

/// Whether a name tells one account from all others.
pub fn is_intact(name: &str) -> bool {
    !name.is_empty() && !is_cut(name)
}

/// A name, unless it is blank.
pub fn name(text: &str) -> Option<Rc<str>> {
    (!text.is_empty()).then(|| text.into())
}
