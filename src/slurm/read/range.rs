//! Arithmetic on numbers that are known only to lie between two bounds, from zero up.

use std::ops::{Div, Mul};

use crate::slurm::listing::{Printed, Row, Shares, Usage};

#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub least: f64,
    pub most: f64,
}

impl Range {
    pub const ANY: Self = Self {
        least: 0.0,
        most: f64::INFINITY,
    };

    pub fn exactly(number: f64) -> Self {
        Self {
            least: number,
            most: number,
        }
    }

    /// [`Range::ANY`] for a blank cell.
    pub fn of(printed: Option<Printed>) -> Self {
        let (least, most) = printed.map_or((0.0, f64::INFINITY), Printed::bounds);
        Self { least, most }
    }

    pub fn usage(row: &Row) -> Self {
        match row.usage {
            Some(Usage::Truncated(whole)) => Self {
                least: whole as f64,
                most: whole as f64 + 1.0,
            },
            Some(Usage::Rounded(printed)) => Self::of(Some(printed)),
            Some(Usage::Exact(exact)) => Self::exactly(exact.to_f64()),
            None => Self::ANY,
        }
    }

    pub fn shares(row: &Row) -> Self {
        match row.shares {
            Some(Shares::Count(count)) => Self::exactly(count.into()),
            _ => Self::ANY,
        }
    }

    /// Whether the two can be one number, give or take a fraction `slack` of it.
    pub fn meets(self, other: Self, slack: f64) -> bool {
        self.least <= other.most * (1.0 + slack) && other.least <= self.most * (1.0 + slack)
    }

    /// The part that both cover.
    pub fn within(self, other: Self) -> Self {
        Self {
            least: self.least.max(other.least),
            most: self.most.min(other.most),
        }
    }

    /// Its width as a fraction of its size. Infinite or NaN if it may be zero or infinite.
    pub fn spread(self) -> f64 {
        self.most / self.least - 1.0
    }
}

impl Mul for Range {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        // `max` and `min` turn the NaN of zero times infinity into the widest bound.
        Self::ANY.within(Self {
            least: self.least * other.least,
            most: self.most * other.most,
        })
    }
}

impl Div for Range {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::ANY.within(Self {
            least: self.least / other.most,
            most: self.most / other.least,
        })
    }
}
