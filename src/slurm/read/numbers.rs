//! Numbers as Slurm prints them and as people type them.

use crate::slurm::f80::F80;
use crate::slurm::listing::{Digits, Printed, Shares, Usage};

/// A real from zero up, or infinity, with as many digits as it shows.
pub fn printed(text: &str) -> Option<Printed> {
    // Nearly every real has this form. Both operands are exact, so this rounds as parsing does.
    if let 8..=15 = text.len()
        && let (whole, [b'.', fraction @ ..]) = text.as_bytes().split_at(text.len() - 7)
        && let (Some(whole), Some(fraction)) = (digits(whole), digits(fraction))
    {
        return Some(Printed {
            value: (whole * 1_000_000 + fraction) as f64 / 1e6,
            digits: Digits::Decimals(6),
        });
    }
    let value = text
        .parse::<f64>()
        .ok()
        .filter(|value| *value >= 0.0)?
        .abs();
    let count = |digits: &str| digits.bytes().filter(u8::is_ascii_digit).count().min(99) as u8;
    let digits = match text.split_once(['e', 'E']) {
        _ if value.is_infinite() => Digits::Decimals(6),
        Some((mantissa, _)) => Digits::Significant(count(mantissa)),
        None => Digits::Decimals(text.split_once('.').map_or(0, |parts| count(parts.1))),
    };
    Some(Printed { value, digits })
}

/// The number that up to 19 digits spell, and nothing else does.
fn digits(text: &[u8]) -> Option<u64> {
    if !matches!(text.len(), 1..=19) {
        return None;
    }
    let mut number = 0;
    for &byte in text {
        match byte.wrapping_sub(b'0') {
            digit @ ..10 => number = number * 10 + u64::from(digit),
            _ => return None,
        }
    }
    Some(number)
}

/// Takes `1200.0` for a whole number, as spreadsheets and data frames write them so.
pub fn usage(text: &str) -> Option<Usage> {
    if let Some(whole) = digits(text.as_bytes()) {
        return Some(Usage::Truncated(whole));
    }
    let without_zeros = text
        .split_once('.')
        .filter(|parts| parts.1.bytes().all(|digit| digit == b'0'));
    match without_zeros.map_or(text, |parts| parts.0).parse() {
        Ok(whole) => Some(Usage::Truncated(whole)),
        Err(_) => F80::parse(text).map(Usage::Exact),
    }
}

/// Also takes `30.0`, as spreadsheets and data frames write whole numbers.
pub fn shares(text: &str) -> Option<Shares> {
    Shares::parse(text).or_else(|| {
        let whole = F80::parse(text).filter(|number| number.is_whole())?;
        Shares::parse(&whole.truncated().to_string())
    })
}

/// Whether the text is digits and the marks that go between them.
pub fn is_numeric(text: &str) -> bool {
    let mut digits = text;
    while let [b'-' | b'+' | b'.', ..] = digits.as_bytes() {
        digits = &digits[1..];
    }
    let is_plain = |byte| matches!(byte, b'0'..=b'9' | b'.' | b',' | b'\'');
    matches!(digits.as_bytes(), [b'0'..=b'9', ..])
        && (digits.bytes().all(is_plain) || digits.parse::<f64>().is_ok())
}

/// Whether the text has the six decimals of `sshare`.
pub fn has_six_decimals(text: &str) -> bool {
    text.len() > 7 && text.as_bytes()[text.len() - 7] == b'.' && is_numeric(text)
}

/// The text without its thousands separators, if it is well formed with `mark` before a fraction.
pub fn plain(text: &str, mark: char) -> Option<String> {
    let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
    let groups: Vec<_> = whole.split([',', '.', ' ', '\'', '’', '_']).collect();
    let grouped = matches!(groups[0].len(), 1..=3)
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    let point = if whole == text { "" } else { "." };
    let plain = format!("{}{point}{fraction}", groups.concat());
    ((groups.len() == 1 || grouped) && plain.parse::<f64>().is_ok()).then_some(plain)
}

/// The decimal mark that the text must be using, if only one makes sense of it.
pub fn proven_mark(text: &str) -> Option<char> {
    match (plain(text, '.'), plain(text, ',')) {
        (Some(_), None) => Some('.'),
        (None, Some(_)) => Some(','),
        _ => None,
    }
}
