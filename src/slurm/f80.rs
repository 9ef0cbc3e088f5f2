//! The x87 `long double` in which Slurm keeps usage, for numbers from zero up.
//!
//! Its 64-bit significand decides which rows tie, so it is emulated bit for bit. A general soft
//! float would take most of a pass's time; the tests hold this one to LLVM's.

use std::fmt;
use std::ops::{Add, Div, Mul};

/// `significand × 2^exponent`, with the significand's top bit set, or zero, or infinity.
/// The order of the fields is the order of the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
        if wide == 0 {
            return Self::ZERO;
        }
        let shift = wide.leading_zeros();
        let wide = wide << shift;
        let (high, low) = ((wide >> 64) as u64, wide as u64 | u64::from(inexact));
        let exponent = exponent + 64 - shift as i32;
        let up = low > 1 << 63 || (low == 1 << 63 && high & 1 == 1);
        match high.checked_add(up.into()) {
            Some(significand) => Self {
                exponent,
                significand,
            },
            None => Self {
                exponent: exponent + 1,
                significand: 1 << 63,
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

    /// Reads decimal text such as `1200.5` or `1e-30`, correctly rounded. `None` for anything
    /// else, and for a number that an f64 cannot come near.
    pub fn parse(text: &str) -> Option<Self> {
        const LONGEST: usize = 400;
        let nearest = text.parse::<f64>().ok()?;
        let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        if text.len() > LONGEST || !digits().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        if digits().all(|digit| digit == b'0') {
            return Some(Self::ZERO);
        }
        if !nearest.is_normal() {
            return None;
        }
        let power = power.parse::<i32>().ok()? - fraction.len() as i32;
        let mut number = Natural::default();
        digits().for_each(|digit| number.multiply_add(10, (digit - b'0').into()));
        (0..power).for_each(|_| number.multiply_add(10, 0));
        // Scale up first, so that dividing by the power of ten leaves 128 bits or more.
        let limbs = 4 + (-power).max(0) as usize / 9 + 1;
        number.0.splice(0..0, std::iter::repeat_n(0, limbs));
        let mut inexact = false;
        (power..0).for_each(|_| inexact |= number.divide(10) != 0);
        let (low, high) = number.0.split_at(number.0.len() - 4);
        let wide = (high.iter().rev()).fold(0, |wide, &limb| wide << 32 | u128::from(limb));
        inexact |= low.iter().any(|&limb| limb != 0);
        let exponent = 32 * (low.len() as i32 - limbs as i32);
        Some(Self::round(wide, exponent, inexact))
    }

    /// The nearest f64.
    pub fn to_f64(self) -> f64 {
        if self.significand == 0 {
            return if self == Self::ZERO {
                0.0
            } else {
                f64::INFINITY
            };
        }
        // In two halves, because the whole power of two may be out of range.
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
        if self == Self::ZERO || other == Self::INFINITY {
            return Self::ZERO;
        }
        if other == Self::ZERO || self == Self::INFINITY {
            return Self::INFINITY;
        }
        let shift = 63 + i32::from(self.significand < other.significand);
        let dividend = u128::from(self.significand) << shift;
        let divisor = u128::from(other.significand);
        let quotient = dividend / divisor;
        let twice_rest = (dividend - quotient * divisor) << 1;
        let wide = quotient << 1 | u128::from(twice_rest >= divisor);
        let exponent = self.exponent - other.exponent - shift - 1;
        Self::round(wide, exponent, twice_rest != 0 && twice_rest != divisor)
    }
}

impl fmt::Display for F80 {
    /// Text that [`F80::parse`] reads back as this number, short where it can be.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_whole() {
            return self.truncated().fmt(f);
        }
        let short = format!("{:?}", self.to_f64());
        if self.significand == 0 || Self::parse(&short) == Some(*self) {
            return f.write_str(&short);
        }
        // 21 digits tell any two apart, and dropping those past the 24th does no harm.
        let mut number = Natural(vec![
            self.significand as u32,
            (self.significand >> 32) as u32,
        ]);
        let factor = if self.exponent < 0 { 5 } else { 2 };
        (0..self.exponent.abs()).for_each(|_| number.multiply_add(factor, 0));
        let mut digits = Vec::new();
        while !number.0.is_empty() {
            digits.push(number.divide(10));
        }
        let dropped = digits.len().saturating_sub(24);
        (digits[dropped..].iter().rev()).try_for_each(|digit| write!(f, "{digit}"))?;
        write!(f, "e{}", dropped as i32 + self.exponent.min(0))
    }
}

/// A whole number of any size, least significant limb first.
#[derive(Default)]
struct Natural(Vec<u32>);

impl Natural {
    fn multiply_add(&mut self, factor: u32, addend: u32) {
        let mut carry = u64::from(addend);
        for limb in &mut self.0 {
            carry += u64::from(*limb) * u64::from(factor);
            *limb = carry as u32;
            carry >>= 32;
        }
        if carry > 0 {
            self.0.push(carry as u32);
        }
    }

    /// Divides in place, and returns the remainder.
    fn divide(&mut self, divisor: u32) -> u32 {
        let mut rest = 0;
        for limb in self.0.iter_mut().rev() {
            rest = rest << 32 | u64::from(*limb);
            *limb = (rest / u64::from(divisor)) as u32;
            rest %= u64::from(divisor);
        }
        self.0.pop_if(|limb| *limb == 0);
        rest as u32
    }
}
