//! What a paste says, row by row, before anything is worked out from it.

use std::rc::Rc;

use super::f80::F80;

/// The rows of a paste. A row's index is its node's id.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listing {
    pub rows: Vec<Row>,
    pub cluster: Option<Rc<str>>,
    /// Whether a person typed it. A typed table is the whole of its tree; what Slurm printed may
    /// be a part.
    pub typed: bool,
    /// Whether rows show their partition, so that one without is known to have none.
    pub shows_partitions: bool,
    /// Whether the text says that rows were left out, by an ellipsis or by its command line.
    pub cut: bool,
    /// Pending jobs, from `sprio`.
    pub jobs: Vec<Job>,
}

/// An association: an account, or a user's membership of one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// The line of the text, from 1.
    pub line: u32,
    /// As printed, so perhaps cut and ending in `+`. Empty where the column is missing.
    pub account: Rc<str>,
    pub user: Option<Rc<str>>,
    pub partition: Option<Rc<str>>,
    /// The earlier row of the account directly above this one, where the text proves it.
    pub parent: Option<u32>,
    pub shares: Option<Shares>,
    pub usage: Option<Usage>,
    pub norm_shares: Option<Printed>,
    pub norm_usage: Option<Printed>,
    pub effective_usage: Option<Printed>,
    pub fairshare: Option<Printed>,
    pub level_fs: Option<Printed>,
    /// Its place in the order that slurmctld holds rows in, which only `scontrol` shows.
    pub held: Option<u32>,
    /// The sum of its peers' shares, seen or not, which only `scontrol` shows.
    pub peer_shares: Option<u32>,
    /// How many users rank above this account, which only an excerpt of a whole tree knows.
    pub users_ahead: Option<u32>,
}

/// The RawShares of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shares {
    Count(u32),
    Parent,
}

/// The RawUsage of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Usage {
    /// A whole number, whose fraction `sshare` may have dropped.
    Truncated(u64),
    /// Rounded for printing, as by `scontrol`.
    Rounded(Printed),
    /// Typed with a fraction or an exponent, so meant exactly.
    Exact(F80),
}

/// A real number as it was printed, which stands for all that round to it. Never negative or NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Printed {
    pub value: f64,
    pub digits: Digits,
}

/// How much of a number was printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Digits {
    /// `0.500000` has 6.
    Decimals(u8),
    /// `4.8639e+04` has 5.
    Significant(u8),
    /// All of an f64, as in JSON.
    All,
}

/// A row of `sprio`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Job {
    pub id: Rc<str>,
    pub user: Option<Rc<str>>,
    pub account: Option<Rc<str>>,
    pub partition: Option<Rc<str>>,
    pub priority: Option<f64>,
    /// The points from each factor, under `sprio`'s headings (AGE, FAIRSHARE, QOS and so on).
    /// NICE is as printed, and is subtracted.
    pub factors: Vec<(&'static str, f64)>,
    /// Whether the factors are fractions of 1 (`sprio -n`) and not points.
    pub normalized: bool,
}

impl Row {
    /// Whether it has a number that was worked out from shares or usage.
    pub(super) fn has_results(&self) -> bool {
        self.norm_shares.is_some()
            || self.norm_usage.is_some()
            || self.effective_usage.is_some()
            || self.fairshare.is_some()
            || self.level_fs.is_some()
    }
}

impl Shares {
    /// The number that Slurm stores for `parent`.
    const PARENT: u32 = 2_147_483_647;

    /// Reads a whole number or `parent`.
    pub fn parse(text: &str) -> Option<Self> {
        match text.parse() {
            Ok(Self::PARENT) => Some(Self::Parent),
            Ok(count) => Some(Self::Count(count)),
            Err(_) => text.eq_ignore_ascii_case("parent").then_some(Self::Parent),
        }
    }

    /// What the row adds to the sum of its peers' shares.
    pub fn count(self) -> u32 {
        match self {
            Self::Count(count) => count,
            Self::Parent => 0,
        }
    }
}

impl std::fmt::Display for Shares {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::Parent => f.write_str("parent"),
        }
    }
}

impl Printed {
    /// The least and the most that the number can have been.
    pub fn bounds(self) -> (f64, f64) {
        // Room for the f64 roundings between slurmctld and us.
        const NOISE: f64 = 8.0 * f64::EPSILON;
        if self.value.is_infinite() {
            return (self.value, self.value);
        }
        let half_step = match self.digits {
            Digits::Decimals(6) => 5e-7,
            Digits::Decimals(count) => 0.5 / 10_f64.powi(count.into()),
            Digits::Significant(count) => {
                5.0 * 10_f64.powi(self.value.log10().floor().max(-400.0) as i32 - i32::from(count))
            }
            Digits::All => 0.0,
        };
        let error = half_step + (self.value + half_step) * NOISE;
        ((self.value - error).max(0.0), self.value + error)
    }

    /// The rank among `count` users that prints as this FairShare, if one does.
    pub fn as_rank(self, count: u32) -> Option<u32> {
        let rank = (self.value * f64::from(count)).round() as u32;
        ((1..=count).contains(&rank) && self.admits(f64::from(rank) / f64::from(count)))
            .then_some(rank)
    }

    /// Whether `number` would have printed as this.
    pub fn admits(self, number: f64) -> bool {
        let (least, most) = self.bounds();
        (least..=most).contains(&number)
    }
}
