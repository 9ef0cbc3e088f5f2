//! The columns of Slurm's listings, and which of them each kind of row fills.

use crate::slurm::listing::{Row, Shares, Usage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Account,
    User,
    Partition,
    Parent,
    Cluster,
    RawShares,
    RawUsage,
    Id,
    NormShares,
    NormUsage,
    EffectvUsage,
    FairShare,
    LevelFs,
    /// A list such as `cpu=0,mem=0`, or a column that an ellipsis stands in for.
    Tres,
    Other,
}

use Column::*;

/// Each column's headings. The first is `sshare`'s.
const HEADINGS: [(Column, &str); 15] = [
    (Account, "Account Accounts AccountName Acct"),
    (User, "User Users UserName Login"),
    (Partition, "Partition"),
    (Parent, "Parent ParentName ParName ParentAccount"),
    (Cluster, "Cluster"),
    (RawShares, "RawShares RawShare Shares Share"),
    (RawUsage, "RawUsage Usage"),
    (Id, "ID"),
    (NormShares, "NormShares"),
    (NormUsage, "NormUsage"),
    (EffectvUsage, "EffectvUsage EffectiveUsage"),
    (FairShare, "FairShare"),
    (LevelFs, "LevelFS"),
    (Tres, "GrpTRESMins TRESRunMins GrpTRESRaw ... …"),
    (Other, "Other GrpCPUMins CPURunMins Priority QOS DefQOS"),
];

/// The columns that Slurm works out from shares and usage, in `sshare`'s order.
pub const DERIVED: [Column; 5] = [NormShares, NormUsage, EffectvUsage, FairShare, LevelFs];

impl Column {
    /// The column under a heading, whatever its case, spacing and decoration.
    pub fn headed(heading: &str) -> Option<Self> {
        // Most of what is asked about is a row's cells.
        if heading.is_empty()
            || heading.contains('=')
            || heading.starts_with(|first: char| first.is_ascii_digit())
        {
            return None;
        }
        let heading = heading.split('(').next()?;
        let is_letter = |byte: &u8| !b" _-*`\"'".contains(byte);
        let letters: Vec<u8> = heading.bytes().filter(is_letter).collect();
        let spells = |name: &str| name.as_bytes().eq_ignore_ascii_case(&letters);
        let found = HEADINGS.iter().find(|each| each.1.split(' ').any(spells));
        let is_limit = heading.starts_with("Grp") || heading.starts_with("Max");
        found.map(|each| each.0).or(is_limit.then_some(Other))
    }

    /// The column that an item of `-o` asks for. Slurm takes a name's first letters for all of it.
    pub fn requested(item: &str) -> Option<Self> {
        let name = item.split('%').next()?.trim();
        let begins = |full: &str| {
            (full.get(..name.len())).is_some_and(|start| start.eq_ignore_ascii_case(name))
        };
        let abbreviated = HEADINGS.iter().find(|each| begins(each.1));
        Self::headed(name).or(abbreviated.filter(|_| !name.is_empty()).map(|each| each.0))
    }

    pub fn heading(self) -> &'static str {
        let mut headings = HEADINGS[self as usize].1.split(' ');
        headings.next().unwrap_or_default()
    }

    pub fn is_name(self) -> bool {
        self as u8 <= Cluster as u8
    }

    pub fn is_whole(self) -> bool {
        matches!(self, RawShares | RawUsage | Id)
    }

    pub fn is_derived(self) -> bool {
        Set::default().with(self).has_derived()
    }
}

/// A set of columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Set(u16);

impl Set {
    pub const fn of(columns: &[Column]) -> Self {
        match columns {
            [] => Self(0),
            [first, rest @ ..] => Self::of(rest).with(*first),
        }
    }

    pub const fn with(self, column: Column) -> Self {
        Self(self.0 | 1 << column as u16)
    }

    pub fn has(self, column: Column) -> bool {
        self.0 & 1 << column as u16 != 0
    }

    pub fn has_derived(self) -> bool {
        self.0 & const { Self::of(&DERIVED).0 } != 0
    }

    /// Whether rows with these columns have both a name and a number.
    pub fn makes_table(self) -> bool {
        (self.has(Account) || self.has(User))
            && (self.has(RawShares) || self.has(RawUsage) || self.has_derived())
    }
}

/// What decides which cells Slurm leaves blank in a row.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub filled: Set,
    /// Whether the Account cell says `root`, or there is no such column.
    pub maybe_root: bool,
    pub shares_parent: bool,
    pub idle: bool,
}

impl Shape {
    pub fn of(row: &Row) -> Self {
        let cells = [
            (User, row.user.is_some()),
            (Partition, row.partition.is_some()),
            (RawShares, row.shares.is_some()),
            (RawUsage, row.usage.is_some()),
            (NormShares, row.norm_shares.is_some()),
            (NormUsage, row.norm_usage.is_some()),
            (EffectvUsage, row.effective_usage.is_some()),
            (FairShare, row.fairshare.is_some()),
            (LevelFs, row.level_fs.is_some()),
        ];
        let filled = cells.iter().filter(|cell| cell.1);
        Self {
            filled: filled.fold(Set::default(), |set, cell| set.with(cell.0)),
            maybe_root: matches!(&*row.account, "root" | ""),
            shares_parent: row.shares == Some(Shares::Parent),
            idle: row.usage == Some(Usage::Truncated(0)),
        }
    }

    /// How unusual these blanks are under `columns`: 0 for the usual, `None` where Slurm never
    /// prints them. `accounts_rated` says whether accounts have a FairShare, as in classic.
    pub fn oddity(self, columns: Set, accounts_rated: bool) -> Option<u32> {
        let blank = |column| columns.has(column) && !self.filled.has(column);
        let user = self.filled.has(User);
        let root = self.maybe_root && !user;
        let rated = user || accounts_rated || !columns.has(User) && self.filled.has(FairShare);
        let may_lack_level = root || self.shares_parent || !columns.has(RawShares);
        let never = blank(NormShares)
            || blank(EffectvUsage)
            || columns.has_derived() && (blank(RawUsage) || blank(RawShares) && !root)
            || blank(NormUsage) && !root && !self.idle
            || self.filled.has(NormUsage) && root && columns.has(Account)
            || columns.has(FairShare) && self.filled.has(FairShare) != rated
            || blank(LevelFs) && (accounts_rated || !may_lack_level)
            || self.filled.has(Partition) && !user;
        let unusual = [
            blank(RawShares) && !root,
            blank(RawShares) && !root,
            blank(NormUsage) && !root,
            root && self.filled.has(RawShares) && columns.has(Account) && columns.has(RawUsage),
            self.shares_parent && self.filled.has(LevelFs) && !accounts_rated,
        ];
        (!never).then(|| unusual.iter().map(|&is| u32::from(is)).sum())
    }

    /// Whether Slurm prints such a row under some algorithm.
    pub fn is_printable(self, columns: Set) -> bool {
        (self.oddity(columns, false).or(self.oddity(columns, true))).is_some()
    }
}
