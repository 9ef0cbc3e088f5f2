//! Stand-ins for text in a value that Hadoop cannot read, and that may be a secret or a name.

use super::conf::variable_in;
use super::load::{LEAF_POLICIES, PARENT_POLICIES};
use super::{keys, notation};
use crate::config::java;

/// Stands for a value that nothing here reads, and that might be a secret.
pub const WITHHELD: &str = "withheld";

/// `value` without what cannot be read, but refused in the same way. `last` ends its key.
pub fn masked(last: &str, value: &str) -> String {
    let word = java::trim(value);
    let is_among = |words: &[&str]| words.iter().any(|each| each.eq_ignore_ascii_case(word));
    let is_class = [keys::ORDERING, keys::CALCULATOR].contains(&last);
    let is_read = match last {
        keys::STATE => is_among(&["RUNNING", "STOPPED"]),
        _ if word.starts_with("org.apache.hadoop.") => true,
        _ if is_class => is_among(&LEAF_POLICIES) || is_among(&PARENT_POLICIES),
        _ => is_among(&["", "true", "false", "legacy", "json"]) || is_number(word),
    };
    if is_read {
        return value.into();
    }
    if variable_in(value).is_some() {
        return format!("${{{WITHHELD}}}");
    }
    if is_class {
        // A dot makes it a class that may exist, and the one word tells how it compares.
        let dot = if word.contains('.') { "." } else { "" };
        let is_dominant = word.to_lowercase().contains("dominant");
        let kind = if is_dominant { "Dominant" } else { "" };
        return format!("{WITHHELD}{dot}{kind}Class");
    }
    if last != keys::ALLOCATION && !notation::is_bracketed(value) {
        // With that last letter it is a weight that cannot be read.
        return [WITHHELD, if value.ends_with('w') { "w" } else { "" }].concat();
    }
    let inside = word.trim_matches(['[', ']']);
    let pairs = inside.split(',').map(|pair| match pair.split_once('=') {
        Some((name, amounts)) => {
            let amounts = amounts.split('=').map(|amount| match is_amount(amount) {
                true => amount.into(),
                false => masked_amount(amount.trim()),
            });
            format!("{name}={}", amounts.collect::<Vec<_>>().join("="))
        }
        None if pair.trim().is_empty() => pair.into(),
        None => WITHHELD.to_string(),
    });
    value.replacen(inside, &pairs.collect::<Vec<_>>().join(","), 1)
}

/// Keeps what Hadoop's two readers go by: the number that it starts with, whether another digit
/// follows, and whether the letters that it ends with are a unit.
fn masked_amount(amount: &str) -> String {
    let is_digit = |each: char| each.is_ascii_digit() || each == '.';
    let unit = notation::unit_of(amount);
    let before_unit = &amount[..amount.len() - unit.len()];
    if !notation::is_unit(unit)
        && (before_unit.chars().all(is_digit) || java::long(before_unit).is_some())
    {
        return format!("{before_unit}{WITHHELD}");
    }
    let rest = amount.trim_start_matches(is_digit);
    let (number, between) = match rest.contains(is_digit) {
        true => ("", "0"),
        false => (&amount[..amount.len() - rest.len()], "-"),
    };
    let unit = if notation::is_unit(unit) {
        unit
    } else {
        WITHHELD
    };
    [number, WITHHELD, between, unit].concat()
}

fn is_number(word: &str) -> bool {
    let is_hex = |digits| i64::from_str_radix(digits, 16).is_ok();
    java::double(word.strip_suffix('w').unwrap_or(word)).is_some()
        || word.strip_prefix("0x").is_some_and(is_hex)
}

/// A number with what may be meant as a unit, such as `10GB`.
pub fn is_amount(text: &str) -> bool {
    let unit = text.trim_start_matches(|each: char| each.is_ascii_digit() || " .-".contains(each));
    unit.trim().len() <= 3 && (unit.len() < text.len() || text.is_empty())
}
