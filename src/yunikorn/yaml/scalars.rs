//! Flags and numbers, as Go's YAML library takes them. `None` is what it refuses.

use super::{At, Shape};

pub fn is_null(plain: &str) -> bool {
    matches!(plain, "" | "~" | "null" | "Null" | "NULL")
}

impl<'a> At<'a> {
    /// The text, if it is not in quotes.
    pub fn plain(self) -> Option<&'a str> {
        matches!(self.shape(), Shape::Scalar { quoted: false, .. }).then(|| self.text())
    }

    pub fn flag(self) -> Option<bool> {
        match self.text() {
            "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" => Some(true),
            "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" => Some(false),
            "true" | "True" | "TRUE" => self.plain().map(|_| true),
            "false" | "False" | "FALSE" => self.plain().map(|_| false),
            _ => None,
        }
    }

    pub fn is_true(self) -> bool {
        self.flag() == Some(true)
    }

    /// A fraction is cut off.
    pub fn count(self) -> Option<u64> {
        match (self.integer(), self.real()?) {
            (Some(integer), _) => integer.try_into().ok(),
            (None, real) => (real <= u64::MAX as f64).then_some(real as i128 as u64),
        }
    }

    pub fn real(self) -> Option<f64> {
        let plain = self.plain()?;
        match plain {
            ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Some(f64::INFINITY),
            "-.inf" | "-.Inf" | "-.INF" => Some(f64::NEG_INFINITY),
            ".nan" | ".NaN" | ".NAN" => Some(f64::NAN),
            _ if plain.starts_with('_') => None,
            _ => (self.integer().map(|integer| integer as f64))
                .or_else(|| plain.replace('_', "").parse().ok())
                .filter(|real: &f64| real.is_finite()),
        }
    }

    fn integer(self) -> Option<i128> {
        let plain = self.plain()?.replace('_', "").to_lowercase();
        let unsigned = plain.strip_prefix(['+', '-']).unwrap_or(&plain);
        let (radix, digits) = match unsigned.split_at_checked(2) {
            Some(("0x", digits)) => (16, digits),
            Some(("0o", digits)) => (8, digits),
            Some(("0b", digits)) => (2, digits),
            _ if unsigned.starts_with('0') => (8, unsigned),
            _ => (10, unsigned),
        };
        let size = i128::from(u64::from_str_radix(digits, radix).ok()?);
        (!digits.starts_with('+')).then_some(if plain.starts_with('-') { -size } else { size })
    }
}
