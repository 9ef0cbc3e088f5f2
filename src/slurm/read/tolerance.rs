//! Comparing printed numbers, which need not agree to the last digit.

use crate::slurm::bounds::Bounds;
use crate::slurm::listing::{Row, Shares, Usage};

impl Bounds {
    /// Whether the two can be one number, give or take a fraction `slack` of it.
    pub(super) fn meets(self, other: Self, slack: f64) -> bool {
        self.least <= other.most * (1.0 + slack) && other.least <= self.most * (1.0 + slack)
    }

    /// Its width as a fraction of its size. Infinite or NaN if it may be zero or infinite.
    pub(super) fn spread(self) -> f64 {
        self.most / self.least - 1.0
    }
}

impl Row {
    pub(super) fn usage_bounds(&self) -> Bounds {
        self.usage.map_or(Bounds::ANY, Usage::bounds)
    }

    pub(super) fn shares_bounds(&self) -> Bounds {
        match self.shares {
            Some(Shares::Count(count)) => Bounds::exactly(count.into()),
            _ => Bounds::ANY,
        }
    }
}
