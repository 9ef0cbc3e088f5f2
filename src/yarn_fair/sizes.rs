//! Amounts of resources, in each of the spellings that the file allows.

use crate::config::cluster::{MEMORY, VCORES};
use crate::config::java;

/// No limit, as Hadoop writes it.
pub const UNLIMITED: i64 = i64::MAX;
/// What Hadoop makes of the vcores that a `name=value` maximum leaves out: [`UNLIMITED`], cut to
/// 32 bits.
pub const FORGOTTEN_VCORES: i64 = -1;
/// Memory's name in the file.
pub const MEMORY_MB: &str = "memory-mb";

/// One entry for each resource of the cluster.
#[derive(Clone, Debug, PartialEq)]
pub enum Size {
    Amounts(Vec<i64>),
    /// Fractions of the whole cluster.
    Parts(Vec<f64>),
}

/// Why a value is refused.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Empty,
    /// What is wrong, to follow "because".
    Because(&'static str),
    UnknownResource(String),
}

const NEGATIVE: Fault = Fault::Because("an amount is below zero");

impl Size {
    /// `resources` names those of the cluster. `missing` stands for each that is left out.
    pub fn read(text: &str, resources: &[String], missing: i64) -> Result<Self, Fault> {
        match text {
            _ if text.contains('=') => named(text, resources, missing),
            _ if text.contains('%') => percentages(&text.to_lowercase(), resources.len()),
            _ => units(&text.to_lowercase(), resources.len()),
        }
    }

    pub fn amount(&self, resource: usize, cluster: &[i64]) -> i64 {
        match self {
            Self::Amounts(amounts) => amounts[resource],
            Self::Parts(parts) => fitted(
                resource,
                (cluster[resource] as f64 * parts[resource]) as i64,
            ),
        }
    }
}

/// `amount` as a resource holds it: vcores have 32 bits.
pub fn fitted(resource: usize, amount: i64) -> i64 {
    match resource {
        1 => amount.min(i32::MAX.into()),
        _ => amount,
    }
}

/// The resources that a `name=value` spelling names.
pub fn names(text: &str) -> impl Iterator<Item = &str> {
    (text.split(',')).filter_map(|pair| Some(java::trim(pair.split_once('=')?.0)))
}

/// What the file calls a resource.
pub fn name_in_file(resource: &str) -> &str {
    if resource == MEMORY {
        MEMORY_MB
    } else {
        resource
    }
}

/// `memory-mb=4096, vcores=2` or `memory-mb=40%, vcores=75%`.
fn named(text: &str, resources: &[String], missing: i64) -> Result<Size, Fault> {
    let mut size = match text.contains('%') {
        true => Size::Parts(vec![1.0; resources.len()]),
        false => Size::Amounts(vec![missing; resources.len()]),
    };
    if let (Size::Amounts(amounts), UNLIMITED) = (&mut size, missing) {
        amounts[1] = FORGOTTEN_VCORES;
    }
    for pair in java::split(text, ',') {
        let [name, value] = java::split(pair, '=')[..] else {
            return Err(Fault::Because("each part must be a name, = and a value"));
        };
        let (name, value) = (java::trim(name), java::trim(value));
        let resource = (resources.iter().position(|each| name_in_file(each) == name))
            .ok_or_else(|| Fault::UnknownResource(name.into()))?;
        match &mut size {
            Size::Parts(parts) => {
                parts[resource] = part(value, "", "if one amount is a percentage, all must be")?;
            }
            Size::Amounts(amounts) => match java::long(value) {
                Some(amount @ 0..) => amounts[resource] = fitted(resource, amount),
                Some(_) => return Err(NEGATIVE),
                None => return Err(Fault::Because("amounts are whole numbers without a unit")),
            },
        }
    }
    Ok(size)
}

/// `50%` or `50% memory, 25% cpu`.
fn percentages(text: &str, count: usize) -> Result<Size, Fault> {
    const FORM: &str = "percentages are one figure alone, or one for memory and one for cpu";
    let pieces = java::split(text, ',');
    if let [only] = pieces[..] {
        return Ok(Size::Parts(vec![part(java::trim(only), "", FORM)?; count]));
    }
    let mut parts = vec![0.0; count];
    for (slot, word) in parts.iter_mut().zip([MEMORY, "cpu"]) {
        *slot = part(holding(&pieces, word), word, FORM)?;
    }
    Ok(Size::Parts(parts))
}

fn part(text: &str, word: &str, form: &'static str) -> Result<f64, Fault> {
    let (number, rest) = leading_number(text).ok_or(Fault::Because(form))?;
    if rest.strip_prefix('%').map(past_blanks) != Some(word) {
        return Err(Fault::Because(form));
    }
    let part = number.parse::<f64>().unwrap_or_default() / 100.0;
    if part < 0.0 { Err(NEGATIVE) } else { Ok(part) }
}

/// `4096 mb, 2 vcores`.
fn units(text: &str, count: usize) -> Result<Size, Fault> {
    const FORM: Fault = Fault::Because("it needs one amount in mb and one in vcores");
    let mut pieces = java::split(text, ',');
    if pieces.len() != 2 {
        pieces = measures(text);
    }
    if pieces.len() != 2 {
        return Err(FORM);
    }
    let mut amounts = vec![0; count];
    for (slot, unit) in amounts.iter_mut().zip(["mb", VCORES]) {
        let measure = leading_number(holding(&pieces, unit));
        let (number, _) = (measure.filter(|(_, rest)| rest.starts_with(unit))).ok_or(FORM)?;
        *slot = match java::int(number.split('.').next().unwrap_or_default()) {
            Some(amount @ 0..) => amount.into(),
            Some(_) => return Err(NEGATIVE),
            None => return Err(Fault::Because("an amount is above 2,147,483,647")),
        };
    }
    Ok(Size::Amounts(amounts))
}

/// Every number that has a word after it.
fn measures(mut text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    while let Some(start) = text.find(|first: char| first == '-' || first.is_ascii_digit()) {
        text = &text[start..];
        let word = leading_number(text).map_or("", |(_, rest)| rest);
        let after = word.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
        if after.len() < word.len() {
            found.push(&text[..text.len() - after.len()]);
            text = after;
        } else {
            text = past_digits(&text[1..]);
        }
    }
    found
}

fn holding<'a>(pieces: &[&'a str], word: &str) -> &'a str {
    (pieces.iter().find(|piece| piece.contains(word))).map_or("", |piece| java::trim(piece))
}

/// The `-12.5` that `text` starts with, and what comes after it and any blanks.
fn leading_number(text: &str) -> Option<(&str, &str)> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let rest = Some(past_digits(digits)).filter(|rest| rest.len() < digits.len())?;
    let rest = rest.strip_prefix('.').map_or(rest, past_digits);
    Some((&text[..text.len() - rest.len()], past_blanks(rest)))
}

fn past_digits(text: &str) -> &str {
    text.trim_start_matches(|digit: char| digit.is_ascii_digit())
}

fn past_blanks(text: &str) -> &str {
    text.trim_ascii_start()
}

/// What a refused size such as `4 GB, 2 cores` plainly means, in a spelling that loads.
pub fn meant(text: &str) -> Option<String> {
    let text = text.to_lowercase();
    let (mut memory, mut vcores) = (None, None);
    for piece in text.split([',', ';']) {
        let start = piece.find(|first: char| "-.".contains(first) || first.is_ascii_digit());
        let start = piece.find('=').map(|at| at + 1).or(start)?;
        let (number, unit) = leading_number(piece[start..].trim())?;
        let number = number.parse::<f64>().ok().filter(|number| *number >= 0.0)?;
        let (slot, scale) = match unit.trim_end_matches("memory").trim() {
            _ if piece.contains("core") || piece.contains("cpu") => (&mut vcores, 1.0),
            "m" | "mb" | "mi" | "mib" => (&mut memory, 1.0),
            "g" | "gb" | "gi" | "gib" => (&mut memory, 1024.0),
            "t" | "tb" | "ti" | "tib" => (&mut memory, 1024.0 * 1024.0),
            "" | "%" if piece.contains("mem") => (&mut memory, 1.0),
            _ => return None,
        };
        if slot
            .replace((number * scale, unit.starts_with('%')))
            .is_some()
        {
            return None;
        }
    }
    match (memory?, vcores?) {
        ((memory, true), (cpu, true)) => Some(format!("{memory}% memory, {cpu}% cpu")),
        ((memory, false), (vcores, false)) => Some(spelt(memory as i64, vcores as i64)),
        _ => None,
    }
}

/// Memory and vcores in the commonest spelling that can hold them.
pub fn spelt(memory: i64, vcores: i64) -> String {
    match i32::try_from(memory) {
        Ok(_) => format!("{memory} mb, {vcores} vcores"),
        Err(_) => format!("{MEMORY_MB}={memory}, vcores={vcores}"),
    }
}
