//! The x87 `long double` in which Slurm keeps usage, for numbers from zero up.
//!
//! Its 64-bit significand decides which rows tie, so it is emulated bit for bit. A general soft
//! float would take most of a pass's time; the tests hold this one to LLVM's.

mod decimal;

use std::ops::{Add, Div, Mul};

/// `significand × 2^exponent`, with the significand's top bit set, or zero, or infinity.
/// The order of the fields is the order of the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(4))]
pub struct F80 {
    exponent: i32,
    significand: u64,
}

impl F80 {
    pub const ZERO: Self = Self {
        exponent: i32::MIN,
        significand: 0,
    };
    pub const ONE: Self = Self {
        exponent: -63,
        significand: 1 << 63,
    };
    pub const INFINITY: Self = Self {
        exponent: i32::MAX,
        significand: 0,
    };

    /// Rounds `wide × 2^exponent`, plus a little more if `inexact`, to nearest even.
    fn round(wide: u128, exponent: i32, inexact: bool) -> Self {
        // In halves, because WebAssembly shifts 128 bits only by a call.
        let (high, low, exponent) = match ((wide >> 64) as u64, wide as u64) {
            (0, 0) => return Self::ZERO,
            (0, low) => (low, 0, exponent),
            (high, low) => (high, low, exponent + 64),
        };
        let shift = high.leading_zeros();
        let high = high << shift | low >> 1 >> (63 - shift);
        let low = low << shift | u64::from(inexact);
        let up = low > 1 << 63 || (low == 1 << 63 && high & 1 == 1);
        Self::raised(high, exponent - shift as i32, up)
    }

    /// With 1 more in the last place, if `up`.
    fn raised(significand: u64, exponent: i32, up: bool) -> Self {
        match significand.wrapping_add(up.into()) {
            0 => Self {
                exponent: exponent + 1,
                significand: 1 << 63,
            },
            significand => Self {
                exponent,
                significand,
            },
        }
    }

    /// This number with `bits` added to its last place. Zero and infinity stay.
    #[must_use]
    pub fn nudged(self, bits: i64) -> Self {
        match self.significand {
            0 => self,
            significand => {
                let wide = u128::from(significand).saturating_add_signed(bits.into());
                Self::round(wide, self.exponent, false)
            }
        }
    }

    /// A whole number of 96 bits that sorts as this does.
    pub(super) fn ordinal(self) -> u128 {
        u128::from(self.exponent.abs_diff(i32::MIN)) << 64 | u128::from(self.significand)
    }

    /// Whether it is less than `other`, but by under a billionth or so.
    pub(super) fn is_just_below(self, other: Self) -> bool {
        const NEAR: u64 = 1 << 33;
        let (own, others) = (self.significand, other.significand);
        match other.exponent.wrapping_sub(self.exponent) {
            0 => own < others && others - own < NEAR,
            1 => own > u64::MAX - NEAR && others < (1 << 63) + NEAR,
            _ => false,
        }
    }

    /// The nearest f64.
    pub fn to_f64(self) -> f64 {
        // The common case, in which the power of two is itself an f64.
        if let -1022..=1023 = self.exponent {
            return self.significand as f64 * f64::from_bits(((self.exponent + 1023) as u64) << 52);
        }
        if self.significand == 0 {
            return if self == Self::ZERO {
                0.0
            } else {
                f64::INFINITY
            };
        }
        let power =
            |exponent: i32| f64::from_bits(((exponent.clamp(-1022, 1023) + 1023) as u64) << 52);
        let half = self.exponent / 2;
        self.significand as f64 * power(half) * power(self.exponent - half)
    }

    /// What is left after taking `other` away, or zero if that is more.
    #[must_use]
    pub fn less(self, other: Self) -> Self {
        if other >= self {
            return Self::ZERO;
        }
        if other == Self::ZERO || self == Self::INFINITY {
            return self;
        }
        let (aligned, inexact) = other.aligned_to(self);
        let rest = (u128::from(self.significand) << 63) - aligned - u128::from(inexact);
        Self::round(rest, self.exponent - 63, inexact)
    }

    /// The significand in units of 2^−63 of `larger`'s last place, and whether bits were lost.
    fn aligned_to(self, larger: Self) -> (u128, bool) {
        let gap = larger.exponent.abs_diff(self.exponent).min(127);
        let wide = u128::from(self.significand) << 63;
        (wide >> gap, wide >> gap << gap != wide)
    }

    /// The whole part, as `sshare` prints usage. It stops at `u64::MAX`.
    pub fn truncated(self) -> u64 {
        match self.exponent {
            ..=-64 => 0,
            -63..=0 => self.significand >> -self.exponent,
            _ => u64::MAX,
        }
    }

    /// Whether it is a whole number that [`F80::truncated`] can hold.
    pub fn is_whole(self) -> bool {
        Self::from(self.truncated()) == self
    }
}

impl Default for F80 {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<u64> for F80 {
    fn from(whole: u64) -> Self {
        Self::round(whole.into(), 0, false)
    }
}

impl From<f64> for F80 {
    /// Exact. Negative numbers and NaN become zero.
    fn from(real: f64) -> Self {
        let fraction = real.to_bits() & ((1 << 52) - 1);
        match (real.to_bits() >> 52) as i32 {
            0 => Self::round(fraction.into(), -1074, false),
            biased @ 1..2047 => Self {
                exponent: biased - 1086,
                significand: (fraction | 1 << 52) << 11,
            },
            _ if real == f64::INFINITY => Self::INFINITY,
            _ => Self::ZERO,
        }
    }
}

impl Add for F80 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (large, small) = (self.max(other), self.min(other));
        if small == Self::ZERO || large == Self::INFINITY {
            return large;
        }
        let (aligned, inexact) = small.aligned_to(large);
        let sum = (u128::from(large.significand) << 63) + aligned;
        Self::round(sum, large.exponent - 63, inexact)
    }
}

impl Mul for F80 {
    type Output = Self;

    /// Zero times infinity is zero.
    fn mul(self, other: Self) -> Self {
        if self == Self::ZERO || other == Self::ZERO {
            return Self::ZERO;
        }
        if self.max(other) == Self::INFINITY {
            return Self::INFINITY;
        }
        let product = u128::from(self.significand) * u128::from(other.significand);
        Self::round(product, self.exponent + other.exponent, false)
    }
}

impl Div for F80 {
    type Output = Self;

    /// Zero over anything is zero, as Slurm has it wherever it divides.
    fn div(self, other: Self) -> Self {
        let (dividend, divisor) = (self.significand, other.significand);
        if dividend == 0 || divisor == 0 {
            let is_zero = self == Self::ZERO || other == Self::INFINITY;
            return if is_zero { Self::ZERO } else { Self::INFINITY };
        }
        let exponent = self.exponent - other.exponent;
        let (high, low, exponent) = match dividend < divisor {
            true => (dividend, 0, exponent - 64),
            false => (dividend >> 1, (dividend & 1) << 31, exponent - 63),
        };
        let (upper, rest) = quotient_digit(high, low, divisor);
        let (lower, rest) = quotient_digit(rest, 0, divisor);
        // A quotient never lies just halfway.
        Self::raised(upper << 32 | lower, exponent, rest > divisor - rest)
    }
}

/// One step of long division in base 2^32: `high` and the digit `next`, over a larger `divisor`
/// whose top bit is set. It gives the digit and what is left. WebAssembly divides 128 bits slowly.
fn quotient_digit(high: u64, next: u64, divisor: u64) -> (u64, u64) {
    let (top, bottom) = (divisor >> 32, divisor & 0xffff_ffff);
    let mut digit = high / top;
    let mut rest = high - digit * top;
    while rest >> 32 == 0 && (digit >> 32 != 0 || digit * bottom > (rest << 32 | next)) {
        (digit, rest) = (digit - 1, rest + top);
    }
    (
        digit,
        (high << 32 | next).wrapping_sub(digit.wrapping_mul(divisor)),
    )
}
