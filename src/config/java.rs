//! Text and numbers as Java reads and prints them. Its casts are Rust's `as`.

use std::fmt::LowerExp;
use std::str::FromStr;

/// `String.trim`: only blanks and control characters go, so a no-break space stays.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|character| character <= ' ')
}

/// `String.split`: empty parts at the end are dropped.
pub fn split(text: &str, separator: char) -> Vec<&str> {
    match text.trim_end_matches(separator) {
        "" if !text.is_empty() => Vec::new(),
        kept => kept.split(separator).collect(),
    }
}

/// `Float.parseFloat`, which takes ` 1e2 `, `.5f` and `NaN`, but not `inf` or `50%`.
///
/// ```
/// use sharetree::config::java;
///
/// assert_eq!(java::float(" .5f\n"), Some(0.5));
/// assert_eq!(java::float("0x1.8p1"), Some(3.0));
/// assert_eq!(java::float("inf"), None);
/// assert_eq!(java::float_text(0.6 * 100.0), "60.000004");
/// assert_eq!(java::double_text(1e7), "1.0E7");
/// ```
pub fn float(text: &str) -> Option<f32> {
    real(text, |wide| wide as f32)
}

/// `Double.parseDouble`.
pub fn double(text: &str) -> Option<f64> {
    real(text, |wide| wide)
}

fn real<T: FromStr>(text: &str, narrow: fn(f64) -> T) -> Option<T> {
    let text = trim(text);
    if matches!(unsigned(text), "NaN" | "Infinity") {
        return text.parse().ok();
    }
    let text = text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text);
    let digits = unsigned(text);
    if let Some(hex) = digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        let (mantissa, exponent) = hex.split_once(['p', 'P'])?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let mantissa = u128::from_str_radix(&[whole, fraction].concat(), 16).ok()?;
        let exponent = f64::from(exponent.parse::<i32>().ok()?) - 4.0 * fraction.len() as f64;
        let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
        return Some(narrow(sign * mantissa as f64 * exponent.exp2()));
    }
    let is_number = digits.starts_with(|first: char| first.is_ascii_digit() || first == '.');
    text.parse().ok().filter(|_| is_number)
}

fn unsigned(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

/// `Integer.parseInt`, which takes no blanks and no point.
pub fn int(text: &str) -> Option<i32> {
    text.parse().ok()
}

/// `Long.parseLong`.
pub fn long(text: &str) -> Option<i64> {
    text.parse().ok()
}

/// `Math.round`: halves go up, and NaN gives 0.
pub fn round(number: f64) -> i64 {
    let floor = number.floor();
    (floor + f64::from(number - floor >= 0.5)) as i64
}

/// `Float.toString`.
pub fn float_text(number: f32) -> String {
    real_text(number, number.into())
}

/// `Double.toString`.
pub fn double_text(number: f64) -> String {
    real_text(number, number)
}

fn real_text(number: impl LowerExp + ToString, wide: f64) -> String {
    let pointed = |digits: &str| match digits.contains('.') {
        true => digits.into(),
        false => format!("{digits}.0"),
    };
    if !wide.is_finite() {
        return wide.to_string().replace("inf", "Infinity");
    }
    if wide == 0.0 || (1e-3..1e7).contains(&wide.abs()) {
        return pointed(&number.to_string());
    }
    let scientific = format!("{number:e}");
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
    format!("{}E{exponent}", pointed(mantissa))
}

/// Where `key` comes when a `HashMap` that grew to `size` keys is walked. Keys with the same
/// number come in the order in which they were put in.
pub fn hash_place(key: &str, size: usize) -> usize {
    bucket(hash(0, key), size)
}

/// `String.hashCode` of `text` after a beginning whose hash is `start`.
pub fn hash(start: u32, text: &str) -> u32 {
    let step = |hash: u32, unit| hash.wrapping_mul(31).wrapping_add(u32::from(unit));
    text.encode_utf16().fold(start, step)
}

/// As [`hash_place`], for a key with that hash.
pub fn bucket(hash: u32, size: usize) -> usize {
    let buckets = (size * 4).div_ceil(3).next_power_of_two().max(16);
    (hash ^ hash >> 16) as usize % buckets
}
