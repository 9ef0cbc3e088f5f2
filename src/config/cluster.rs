//! The `cluster` setting: the size that a config file leaves out.

use crate::Finding;
use crate::cell::Value;
use crate::prose::grouped;

pub const KEY: &str = "cluster";
/// YARN's two built-in resources, by their names in JSON.
pub const MEMORY: &str = "memory";
pub const VCORES: &str = "vcores";
/// What stands in for a YARN cluster of unknown size. Whatever rests on it is
/// [inferred](crate::cell::Known::Inferred).
pub const YARN_SAMPLE: &str = "memory=102400,vcores=100";
/// How to write a YuniKorn cluster. It is only shown: nothing stands in for an unknown size there.
pub const YUNIKORN_EXAMPLE: &str = "memory=256Gi, vcore=64";

/// The `name=amount` pairs of the setting, in any scheduler's spelling.
///
/// # Errors
///
/// A part is no such pair, or a name comes twice. `example` goes into the hint.
pub fn pairs<'a>(text: &'a str, example: &str) -> Result<Vec<(&'a str, &'a str)>, Finding> {
    const MOST: usize = 64;
    let mut pairs: Vec<(&str, &str)> = Vec::new();
    let parts = text.trim().trim_matches(['[', ']', '<', '>']).split(',');
    for part in parts.map(str::trim).filter(|part| !part.is_empty()) {
        let pair = part.split_once(['=', ':']);
        match pair.map(|(name, amount)| (name.trim(), amount.trim())) {
            Some(pair) if pairs.len() < MOST && pairs.iter().all(|each| each.0 != pair.0) => {
                pairs.push(pair);
            }
            _ => return Err(refusal(part, example)),
        }
    }
    Ok(pairs)
}

/// Says that `part` of the setting cannot be read.
pub fn refusal(part: &str, example: &str) -> Finding {
    let message = format!("“{part}” cannot be read as part of a cluster’s size.");
    Finding::error("bad-cluster", message)
        .with_hint(format!("Name each resource once, as in {example}."))
}

/// A YARN cluster: [`MEMORY`] in megabytes, [`VCORES`], then any other resources. Memory may end
/// in MB, GB or TB, which count in 1,024s as they do on the ResourceManager's pages.
///
/// # Errors
///
/// An amount cannot be read, or memory or vcores are missing.
pub fn yarn(text: &str) -> Result<Vec<(String, i64)>, Finding> {
    let mut amounts = vec![(MEMORY.to_string(), -1), (VCORES.to_string(), -1)];
    for (name, amount) in pairs(text, YARN_SAMPLE)? {
        let place = match &*name.to_lowercase() {
            MEMORY | "memory-mb" => 0,
            VCORES => 1,
            _ => amounts.len(),
        };
        let digits = amount.trim_end_matches(char::is_alphabetic);
        let unit: f64 = match (&*amount[digits.len()..].to_lowercase(), place) {
            ("", _) | ("m" | "mb" | "mi" | "mib", 0) => 1.0,
            ("g" | "gb" | "gi" | "gib", 0) => 1024.0,
            ("t" | "tb" | "ti" | "tib", 0) => 1024.0 * 1024.0,
            _ => f64::NAN,
        };
        let most = if place == 1 { i32::MAX.into() } else { 1e15 };
        let number = (digits.trim().parse::<f64>().ok())
            .map(|number| number * unit)
            .filter(|number| (0.0..=most).contains(number) && !name.is_empty())
            .filter(|number| unit > 1.0 || number.fract() == 0.0)
            .ok_or_else(|| refusal(&format!("{name}={amount}"), YARN_SAMPLE))?;
        match amounts.get_mut(place) {
            Some(slot) => slot.1 = number as i64,
            None => amounts.push((name.into(), number as i64)),
        }
    }
    match amounts.iter().find(|amount| amount.1 < 0) {
        Some((name, _)) => {
            let message = format!("The cluster’s size does not give its {name}.");
            Err(Finding::error("bad-cluster", message)
                .with_hint(format!("Write it as in {YARN_SAMPLE}.")))
        }
        None => Ok(amounts),
    }
}

/// "92,159 MB", "1 vcore", "4 yarn.io/gpu".
pub fn yarn_amount(resource: &str, amount: i64) -> String {
    let sign = if amount < 0 { "-" } else { "" };
    let unit = match resource {
        MEMORY => "MB",
        VCORES if amount == 1 => "vcore",
        other => other,
    };
    format!("{sign}{} {unit}", grouped(amount.unsigned_abs()))
}

/// A whole number that may be below zero.
pub fn whole(amount: i64) -> Value {
    u64::try_from(amount).map_or(Value::Real(amount as f64), Value::Whole)
}
