//! Amounts of resources, and Hadoop's two ways to compare and round them.

use std::cmp::Ordering;

use smallvec::SmallVec;

/// One amount for each resource of the site: memory, vcores, then any others. Empty is all zero.
#[derive(Clone, Debug, Default)]
pub struct Amounts(pub SmallVec<[i64; 2]>);

impl Amounts {
    pub fn of(&self, resource: usize) -> i64 {
        self.0.get(resource).copied().unwrap_or(0)
    }

    pub fn memory(&self) -> i64 {
        self.of(0)
    }

    pub fn set(&mut self, resource: usize, amount: i64) {
        self.0.resize(self.0.len().max(resource + 1), 0);
        self.0[resource] = amount;
    }

    pub fn is_zero(&self) -> bool {
        self.0.iter().all(|&amount| amount == 0)
    }

    pub fn map(&self, change: impl Fn(usize, i64) -> i64) -> Self {
        Self(
            self.0
                .iter()
                .enumerate()
                .map(|(at, &amount)| change(at, amount))
                .collect(),
        )
    }

    pub fn pairs<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (i64, i64)> + Clone + 'a {
        (0..self.0.len().max(other.0.len())).map(|at| (self.of(at), other.of(at)))
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self(self.pairs(other).map(|(a, b)| a.wrapping_add(b)).collect())
    }

    /// Rounded towards zero.
    pub fn times(&self, factor: f32) -> Self {
        self.map(|_, amount| (amount as f64 * f64::from(factor)) as i64)
    }

    /// Whether no amount is above that of `other`.
    pub fn fits_in(&self, other: &Self) -> bool {
        self.pairs(other).all(|(a, b)| a <= b)
    }
}

impl PartialEq for Amounts {
    fn eq(&self, other: &Self) -> bool {
        self.pairs(other).all(|(a, b)| a == b)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calculator {
    /// Looks at memory only.
    Default,
    /// Looks at the resource that is the largest part of the cluster.
    Dominant,
}

impl Calculator {
    pub const DEFAULT: &str = "org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator";
    pub const DOMINANT: &str = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator";

    pub fn compare(self, cluster: &Amounts, a: &Amounts, b: &Amounts) -> Ordering {
        if self == Self::Default {
            return a.memory().cmp(&b.memory());
        }
        if cluster.is_zero() {
            return b.fits_in(a).cmp(&a.fits_in(b));
        }
        let [a, b] = [a, b].map(|amounts| {
            let mut parts: SmallVec<[f64; 2]> = parts(cluster, amounts).collect();
            parts.sort_by(|a, b| b.total_cmp(a));
            parts
        });
        a.partial_cmp(&b).unwrap_or(Ordering::Equal)
    }

    /// One of the two as a whole, never the least of each resource.
    pub fn smaller<'a>(self, cluster: &Amounts, a: &'a Amounts, b: &'a Amounts) -> &'a Amounts {
        if self.compare(cluster, a, b).is_le() {
            a
        } else {
            b
        }
    }

    pub fn larger<'a>(self, cluster: &Amounts, a: &'a Amounts, b: &'a Amounts) -> &'a Amounts {
        if self.compare(cluster, a, b).is_ge() {
            a
        } else {
            b
        }
    }

    /// The part that `a` is of `b`. Infinity becomes 0, but NaN stays.
    pub fn part(self, cluster: &Amounts, a: &Amounts, b: &Amounts) -> f32 {
        let largest = |amounts| parts(cluster, amounts).fold(0.0, f64::max);
        let part = match self {
            Self::Default if b.memory() == 0 => 0.0,
            Self::Default => a.memory() as f32 / b.memory() as f32,
            Self::Dominant => (largest(a) / largest(b)) as f32,
        };
        if part.is_infinite() { 0.0 } else { part }
    }

    pub fn fits(self, a: &Amounts, b: &Amounts) -> bool {
        match self {
            Self::Default => a.memory() <= b.memory(),
            Self::Dominant => a.fits_in(b),
        }
    }

    /// Down to whole steps.
    pub fn down(self, amounts: &Amounts, step: &Amounts) -> Amounts {
        self.stepped(amounts, step, |amount, step| amount / step * step)
    }

    /// Up to whole steps.
    pub fn up(self, amounts: &Amounts, step: &Amounts) -> Amounts {
        self.stepped(amounts, step, |amount, step| {
            (amount.wrapping_add(step - 1) / step).wrapping_mul(step)
        })
    }

    /// `amounts` times `factor`, and up to whole steps.
    pub fn times_up(self, amounts: &Amounts, factor: f32, step: &Amounts) -> Amounts {
        let product = amounts.map(|_, amount| {
            let exact = amount as f64 * f64::from(factor);
            match self {
                Self::Default => (exact + 0.5) as i64,
                Self::Dominant => (exact as f32).ceil() as i64,
            }
        });
        self.up(&product, step)
    }

    fn stepped(self, amounts: &Amounts, step: &Amounts, round: fn(i64, i64) -> i64) -> Amounts {
        let rounded = amounts.map(|at, amount| match step.of(at) {
            step @ 1.. => round(amount, step),
            _ => amount,
        });
        match self {
            // It forgets all but memory, and puts one vcore beside any.
            Self::Default => Amounts([rounded.memory(), (rounded.memory() > 0).into()].into()),
            Self::Dominant => rounded,
        }
    }
}

/// Each amount as a part of the cluster, for the resources that the cluster has.
fn parts<'a>(cluster: &'a Amounts, amounts: &'a Amounts) -> impl Iterator<Item = f64> + 'a {
    let present = cluster.pairs(amounts).filter(|pair| pair.0 != 0);
    present.map(|(whole, amount)| amount as f64 / whole as f64)
}
