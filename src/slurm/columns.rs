//! `sshare`'s columns, and what each algorithm shows.

use super::method::Formula;
use crate::cell::Column;
use crate::explanation::Algorithm;
use crate::prose::Tone;

pub static SHARES: Column = Column {
    key: "shares",
    name: "RawShares",
    help: "The entitlement that an administrator gave this row. Only its size next to its \
           siblings’ matters. “parent” means that it has none of its own and draws on the \
           account above.",
    tone: Tone::Shares,
};

pub static USAGE: Column = Column {
    key: "usage",
    name: "RawUsage",
    help: "How much this row has run, usually in core-seconds, with older jobs counting for \
           less. An account’s is that of everything ever run inside it.",
    tone: Tone::Usage,
};

pub static NORM_SHARES: Column = Column {
    key: "norm_shares",
    name: "NormShares",
    help: "This row’s part of the shares among its siblings. 0.25 is a quarter of them.",
    tone: Tone::Shares,
};

pub static NORM_USAGE: Column = Column {
    key: "norm_usage",
    name: "NormUsage",
    help: "This row’s part of all the usage on the cluster. Fair Tree prints it but does not \
           use it.",
    tone: Tone::Usage,
};

pub static EFFECTIVE_USAGE: Column = Column {
    key: "effective_usage",
    name: "EffectvUsage",
    help: "This row’s part of the usage of the account above it. 0.25 is a quarter of it.",
    tone: Tone::Usage,
};

pub static LEVEL_FS: Column = Column {
    key: "level_fs",
    name: "LevelFS",
    help: "Its part of the shares divided by its part of the usage. Above 1 it has had less \
           than its share, and below 1 more. “inf” means that it has run nothing. It is \
           compared only among siblings.",
    tone: Tone::Name,
};

pub static RANK: Column = Column {
    key: "rank",
    name: "Rank",
    help: "A user’s place, counted down from the number of users, so that higher is better and \
           1 is last. sshare does not print it.",
    tone: Tone::Result,
};

pub static FAIRSHARE: Column = Column {
    key: "fairshare",
    name: "FairShare",
    help: "The rank divided by the number of users: 1 for the first, near 0 for the last. The \
           higher it is, the more priority that user’s jobs get.",
    tone: Tone::Result,
};

pub static CLUSTER_SHARES: Column = Column {
    help: "This row’s part of the whole cluster: its part of its siblings’ shares, times its \
           account’s NormShares.",
    ..NORM_SHARES
};

pub static CLUSTER_USAGE: Column = Column {
    help: "This row’s part of all the usage on the cluster.",
    ..NORM_USAGE
};

pub static CHARGED_USAGE: Column = Column {
    help: "The part of the cluster that this row is charged for: its own usage, adjusted by that \
           of the account above it.",
    ..EFFECTIVE_USAGE
};

pub static FACTOR: Column = Column {
    help: "1 with no usage, and halved each time that EffectvUsage covers NormShares. The higher \
           it is, the more priority that user’s jobs get.",
    ..FAIRSHARE
};

static FAIR_TREE: Algorithm = Algorithm {
    key: "fair-tree",
    name: "Fair Tree",
    name_heading: "Account / user",
    columns: &[
        &SHARES,
        &USAGE,
        &NORM_SHARES,
        &NORM_USAGE,
        &EFFECTIVE_USAGE,
        &LEVEL_FS,
        &RANK,
        &FAIRSHARE,
    ],
    bars: &[
        (&NORM_SHARES, "shares"),
        (&EFFECTIVE_USAGE, "usage, among siblings"),
    ],
    figure: &LEVEL_FS,
    result: &FAIRSHARE,
    ladder: "Ranks, counted down",
};

static CLASSIC: Algorithm = Algorithm {
    key: "classic",
    name: "Classic",
    name_heading: "Account / user",
    columns: &[
        &SHARES,
        &USAGE,
        &CLUSTER_SHARES,
        &CLUSTER_USAGE,
        &CHARGED_USAGE,
        &FACTOR,
    ],
    bars: &[
        (&CLUSTER_SHARES, "shares"),
        (&CHARGED_USAGE, "usage charged, of the cluster"),
    ],
    figure: &FACTOR,
    result: &FACTOR,
    ladder: "FairShare, halved by usage",
};

static DEPTH_OBLIVIOUS: Algorithm = Algorithm {
    key: "depth-oblivious",
    name: "Depth-oblivious",
    ..CLASSIC
};

impl Formula {
    pub(super) fn algorithm(self) -> &'static Algorithm {
        match self {
            Self::FairTree => &FAIR_TREE,
            Self::Classic => &CLASSIC,
            Self::DepthOblivious => &DEPTH_OBLIVIOUS,
        }
    }
}

/// A column, whichever algorithm's words it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Shares,
    Usage,
    NormShares,
    NormUsage,
    EffectiveUsage,
    LevelFs,
    Rank,
    FairShare,
}

impl Measure {
    const ALL: [(Self, &Column); 8] = [
        (Self::Shares, &SHARES),
        (Self::Usage, &USAGE),
        (Self::NormShares, &NORM_SHARES),
        (Self::NormUsage, &NORM_USAGE),
        (Self::EffectiveUsage, &EFFECTIVE_USAGE),
        (Self::LevelFs, &LEVEL_FS),
        (Self::Rank, &RANK),
        (Self::FairShare, &FAIRSHARE),
    ];

    pub fn of(column: &Column) -> Self {
        let found = Self::ALL.iter().find(|each| each.1.key == column.key);
        found.map_or(Self::FairShare, |each| each.0)
    }

    pub fn column(self, formula: Formula) -> &'static Column {
        let usual = Self::ALL[self as usize].1;
        let mut columns = formula.algorithm().columns.iter();
        columns
            .find(|column| column.key == usual.key)
            .unwrap_or(&usual)
    }
}
