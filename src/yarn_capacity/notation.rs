//! The ways to write a capacity. Hadoop has two readers, and runs both on every value: the older
//! gives a percentage, a weight or amounts, and the newer a vector.

use smallvec::{SmallVec, smallvec};

use super::resources::Amounts;
use crate::config::cluster::MEMORY;
use crate::config::java;

/// A number that Java cannot read, which stops the scheduler.
#[derive(Clone, Copy, Debug)]
pub struct Unreadable;

/// What a vector's number counts, in the order in which they are served.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Amount,
    Percent,
    Weight,
}

/// A number and a unit for each resource of the site. Empty where nothing could be made of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vector {
    pub terms: SmallVec<[(f64, Unit); 2]>,
    /// Resources that it names and the site does not have.
    pub foreign: Vec<(String, f64, Unit)>,
}

impl Vector {
    pub fn uniform(number: f64, unit: Unit, resources: usize) -> Self {
        Self {
            terms: smallvec![(number, unit); resources],
            foreign: Vec::new(),
        }
    }

    fn all_terms(&self) -> impl Iterator<Item = (f64, Unit)> {
        let foreign = self.foreign.iter().map(|term| (term.1, term.2));
        self.terms.iter().copied().chain(foreign)
    }

    pub fn is_all(&self, unit: Unit) -> bool {
        !self.terms.is_empty() && self.all_terms().all(|term| term.1 == unit)
    }

    /// Its weight, if that is the same for every resource.
    pub fn weight(&self) -> Option<f32> {
        let first = *self.terms.first().filter(|term| term.1 == Unit::Weight)?;
        self.all_terms()
            .all(|term| term == first)
            .then_some(first.0 as f32)
    }
}

/// What is between the brackets, if all of it is letters, digits or `allowed`.
fn bracketed<'a>(text: &'a str, allowed: &str) -> Option<&'a str> {
    // Java's `$` also matches before a last line end.
    let text = text.strip_suffix('\n').unwrap_or(text);
    let inside = text.strip_prefix('[')?.strip_suffix(']')?;
    let is_allowed = |each: char| each.is_ascii_alphanumeric() || allowed.contains(each);
    (!inside.is_empty() && inside.chars().all(is_allowed)).then_some(inside)
}

fn amounts_inside(text: &str) -> Option<&str> {
    bracketed(text, ".,-_= /")
}

/// Takes text without spaces.
fn vector_inside(text: &str) -> Option<&str> {
    let inside = bracketed(text, ".,-_=%/")?;
    let parts: Vec<&str> = inside.split('=').collect();
    let least = |at| {
        if at == 0 || at == parts.len() - 1 {
            1
        } else {
            2
        }
    };
    let is_paired = parts
        .iter()
        .enumerate()
        .all(|(at, part)| part.len() >= least(at));
    (parts.len() > 1 && is_paired).then_some(inside)
}

/// Whether the older reader takes it for amounts.
pub fn is_amounts(text: &str) -> bool {
    amounts_inside(text).is_some()
}

/// Whether either reader takes it for something in brackets.
pub fn is_bracketed(text: &str) -> bool {
    is_amounts(text) || (text.contains('[') && vector_inside(&text.replace(' ', "")).is_some())
}

/// -1 where it is no weight.
pub fn weight(text: &str) -> Result<f32, Unreadable> {
    match text.split_once('w').filter(|_| text.ends_with('w')) {
        Some((number, _)) => java::float(number).ok_or(Unreadable),
        None => Ok(-1.0),
    }
}

/// The `name=value` pairs between brackets.
pub fn pairs(inside: &str) -> impl Iterator<Item = (&str, &str)> {
    java::split(java::trim(inside), ',')
        .into_iter()
        .filter_map(|pair| {
            let parts = java::split(pair, '=');
            Some((java::trim(parts.first()?), *parts.get(1)?))
        })
}

/// Where the resource of that name stands among `resources`.
pub fn place(name: &str, resources: &[String]) -> Option<usize> {
    let name = if name == "memory-mb" { MEMORY } else { name };
    resources.iter().position(|resource| resource == name)
}

/// The letters at the end of a value.
pub fn unit_of(value: &str) -> &str {
    &value[value.trim_end_matches(char::is_alphabetic).len()..]
}

/// The older reader. It drops what has an unknown name or unit, and all if there is no memory.
pub fn amounts(text: &str, resources: &[String]) -> Result<Amounts, Unreadable> {
    let mut amounts = Amounts::default();
    for (name, value) in amounts_inside(text).into_iter().flat_map(pairs) {
        let unit = unit_of(value);
        let Some(at) = place(name, resources).filter(|_| is_unit(unit)) else {
            continue;
        };
        let number = java::long(&value[..value.len() - unit.len()]).ok_or(Unreadable)?;
        let amount = mebibytes(number, unit).ok_or(Unreadable)?;
        amounts.set(
            at,
            if at == 1 {
                (amount as i32).into()
            } else {
                amount
            },
        );
    }
    Ok(if amounts.memory() == 0 {
        Amounts::default()
    } else {
        amounts
    })
}

/// The newer reader. It too drops all if there is no memory.
pub fn vector(text: &str, resources: &[String]) -> Result<Vector, Unreadable> {
    let text = text.replace(' ', "");
    let is_digit = |each: char| each.is_ascii_digit() || each == '.';
    let Some(inside) = vector_inside(&text) else {
        let line = text.split(['\n', '\r']).next().unwrap_or_default();
        let suffix = line.trim_start_matches(is_digit);
        let (number, unit) = match (&line[..line.len() - suffix.len()], suffix) {
            (number, "") if !number.is_empty() => (number, Unit::Percent),
            (number, "w") if !number.is_empty() => (number, Unit::Weight),
            _ => return Ok(Vector::default()),
        };
        let number = java::float(number).ok_or(Unreadable)?;
        return Ok(Vector::uniform(number.into(), unit, resources.len()));
    };
    let mut vector = Vector::uniform(0.0, Unit::Amount, resources.len());
    for (name, value) in pairs(inside) {
        let suffix = value.replace(is_digit, "");
        let Some(number) = value.strip_suffix(&suffix) else {
            continue;
        };
        let number = java::float(number).ok_or(Unreadable)?;
        let (number, unit) = match &*suffix {
            "%" => (number, Unit::Percent),
            "w" => (number, Unit::Weight),
            unit if !unit.is_empty() && is_unit(unit) => (
                mebibytes(number as i64, unit).ok_or(Unreadable)? as f32,
                Unit::Amount,
            ),
            _ => (number, Unit::Amount),
        };
        match place(name, resources) {
            Some(at) => vector.terms[at] = (number.into(), unit),
            None => vector.foreign.push((name.into(), number.into(), unit)),
        }
    }
    Ok(if vector.terms[0].0 == 0.0 {
        Vector::default()
    } else {
        vector
    })
}

pub fn is_unit(unit: &str) -> bool {
    mebibytes(0, unit).is_some()
}

/// A number without a unit is taken as it is. `None` for an unknown unit, or past 64 bits.
fn mebibytes(number: i64, unit: &str) -> Option<i64> {
    let power = |letters: [&str; 5]| {
        letters
            .iter()
            .position(|&each| each == unit)
            .map(|at| at as u32 + 1)
    };
    let (times, over): (i128, i128) = match unit {
        "" => return Some(number),
        "m" => (1, 1_000),
        "u" => (1, 1_000_000),
        "n" => (1, 1_000_000_000),
        "p" => (1, 1_000_000_000_000),
        _ => match power(["k", "M", "G", "T", "P"]) {
            Some(power) => (1000_i128.pow(power), 1),
            None => (1024_i128.pow(power(["Ki", "Mi", "Gi", "Ti", "Pi"])?), 1),
        },
    };
    (i128::from(number) * times / (over << 20)).try_into().ok()
}
