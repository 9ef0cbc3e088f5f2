//! Reads and writes an [`F80`] as decimal text, without losing a bit.

use std::fmt;

use super::F80;

impl F80 {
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
