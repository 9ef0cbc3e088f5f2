//! Arithmetic on numbers that are known only to lie between two others.

use std::ops::{Add, Div, Mul};

use super::listing::{Printed, Usage};
use crate::order::sorted;

/// From `least` to `most`, both included and neither negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub least: f64,
    pub most: f64,
}

impl Bounds {
    pub const ANY: Self = Self::new(0.0, f64::INFINITY);

    /// A factor that makes room for the rounding in a sum or a product.
    pub const ROUNDING: Self = Self::new(1.0 - 1e-12, 1.0 + 1e-12);

    pub const fn new(least: f64, most: f64) -> Self {
        Self { least, most }
    }

    pub const fn exactly(number: f64) -> Self {
        Self::new(number, number)
    }

    /// What a column allows: anything, where it was not printed.
    pub fn of(printed: Option<Printed>) -> Self {
        printed.map_or(Self::ANY, |printed| {
            let (least, most) = printed.bounds();
            Self::new(least, most)
        })
    }

    pub fn contains(self, number: f64) -> bool {
        self.least <= number && number <= self.most
    }

    /// What both allow, if anything.
    pub fn and(self, other: Self) -> Option<Self> {
        let both = Self::new(self.least.max(other.least), self.most.min(other.most));
        (both.least <= both.most).then_some(both)
    }

    /// Narrowed by `other`, unless that contradicts it.
    #[must_use]
    pub fn preferably(self, other: Self) -> Self {
        self.and(other).unwrap_or(self)
    }

    /// The whole numbers in it, if any.
    pub fn whole(self) -> Option<Self> {
        Self::new(self.least.ceil(), self.most.floor()).and(Self::ANY)
    }

    /// What is left after taking `other` away.
    #[must_use]
    pub fn less(self, other: Self) -> Self {
        Self::new(
            (self.least - other.most).max(0.0),
            (self.most - other.least).max(0.0),
        )
    }

    pub fn width(self) -> f64 {
        if self.least == self.most {
            0.0
        } else {
            self.most - self.least
        }
    }

    /// The number `fraction` of the way up, or the least where there is no top.
    pub fn at(self, fraction: f64) -> f64 {
        match self.width() {
            f64::INFINITY => self.least,
            width => self.least + width * fraction,
        }
    }

    pub fn middle(self) -> f64 {
        self.at(0.5)
    }

    /// What the most of `claims` agree on. Where it is level, the first claim is believed.
    pub fn consensus(claims: &[Self]) -> Self {
        if let Some(all) = (claims.iter()).try_fold(Self::ANY, |all, &claim| all.and(claim)) {
            return all;
        }
        let ends = claims.iter().enumerate().flat_map(|(index, claim)| {
            let votes = if index == 0 { 3 } else { 2 };
            [(claim.least, votes), (claim.most, -votes)]
        });
        let ends = sorted(&ends.collect::<Vec<(f64, i32)>>(), |a, b| {
            a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))
        });
        let (mut votes, mut best) = (0, (0, claims[0]));
        for pair in ends.windows(2) {
            votes += pair[0].1;
            if votes > best.0 {
                best = (votes, Self::new(pair[0].0, pair[1].0));
            }
        }
        best.1
    }

    /// Takes a NaN, from zero and infinity meeting, as no bound at all.
    fn widest(least: f64, most: f64) -> Self {
        Self::new(least.max(0.0), most.min(f64::INFINITY))
    }
}

impl Usage {
    /// What the usage was before it was printed.
    pub(super) fn bounds(self) -> Bounds {
        match self {
            Self::Truncated(whole) => {
                let least = whole as f64;
                Bounds::new(least, (least + 1.0).next_down().max(least))
            }
            Self::Rounded(printed) => Bounds::of(Some(printed)),
            Self::Exact(exact) => Bounds::exactly(exact.to_f64()),
        }
    }

    /// The number as it stands in the text.
    pub(super) fn at_face_value(self) -> super::f80::F80 {
        match self {
            Self::Truncated(whole) => whole.into(),
            Self::Rounded(printed) => printed.value.into(),
            Self::Exact(exact) => exact,
        }
    }
}

impl Add for Bounds {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.least + other.least, self.most + other.most)
    }
}

impl Mul for Bounds {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::widest(self.least * other.least, self.most * other.most)
    }
}

impl Div for Bounds {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::widest(self.least / other.most, self.most / other.least)
    }
}
