//! An amount of each resource type, and how YuniKorn and people spell one.

use std::rc::Rc;

use smol_str::SmolStr;

use crate::cell::Value;
use crate::config::cluster::whole;
use crate::config::spelling;
use crate::prose::grouped;

pub const MEMORY: &str = "memory";
/// Kept in thousandths of a core.
pub const VCORE: &str = "vcore";

const SUFFIXES: [(&str, i64); 13] = [
    ("", 1),
    ("k", 1_000),
    ("Ki", 1 << 10),
    ("M", 1_000_000),
    ("Mi", 1 << 20),
    ("G", 1_000_000_000),
    ("Gi", 1 << 30),
    ("T", 1_000_000_000_000),
    ("Ti", 1 << 40),
    ("P", 1_000_000_000_000_000),
    ("Pi", 1 << 50),
    ("E", 1_000_000_000_000_000_000),
    ("Ei", 1 << 60),
];

/// Amounts in base units: memory, then cores, then the rest by name. A type that is missing is
/// not the same as one that is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Amounts {
    /// Of the [`USUAL`] types, which so take no memory of their own. 0 where one is missing.
    usual: [i64; 2],
    has: [bool; 2],
    others: Option<Rc<Vec<(SmolStr, i64)>>>,
}

const USUAL: [&str; 2] = [MEMORY, VCORE];

impl Amounts {
    pub fn iter(&self) -> impl Iterator<Item = (&str, i64)> {
        let usual = (0..2)
            .filter(|&at| self.has[at])
            .map(|at| (USUAL[at], self.usual[at]));
        let others = self.others.as_deref().map_or(&[][..], |others| others);
        usual.chain(others.iter().map(|(kind, amount)| (&**kind, *amount)))
    }

    pub fn get(&self, kind: &str) -> Option<i64> {
        self.iter().find(|each| each.0 == kind).map(|each| each.1)
    }

    pub fn set(&mut self, kind: &str, amount: i64) {
        if let Some(at) = USUAL.iter().position(|&usual| usual == kind) {
            (self.has[at], self.usual[at]) = (true, amount);
            return;
        }
        let others = Rc::make_mut(self.others.get_or_insert_default());
        match others.binary_search_by(|each| (*each.0).cmp(kind)) {
            Ok(place) => others[place].1 = amount,
            Err(place) => others.insert(place, (kind.into(), amount)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// What YuniKorn asks of a map before it takes any notice of it.
    pub fn is_positive(&self) -> bool {
        self.iter().any(|each| each.1 > 0) && self.iter().all(|each| each.1 >= 0)
    }

    /// These amounts, or none if YuniKorn would throw them away.
    pub fn kept(&self) -> Self {
        match self.is_positive() {
            true => self.clone(),
            false => Self::default(),
        }
    }

    #[must_use]
    pub fn filtered(&self, keep: impl Fn(&str, i64) -> bool) -> Self {
        let mut kept = Self::default();
        for (kind, amount) in self.iter().filter(|each| keep(each.0, each.1)) {
            kept.set(kind, amount);
        }
        kept
    }

    /// The types of both, with `both` deciding those that they share.
    #[must_use]
    pub fn joined(&self, other: &Self, both: fn(i64, i64) -> i64) -> Self {
        let mut joined = self.clone();
        for (kind, amount) in other.iter() {
            let own = self.get(kind);
            joined.set(kind, own.map_or(amount, |own| both(own, amount)));
        }
        joined
    }

    #[must_use]
    pub fn plus(&self, other: &Self) -> Self {
        self.joined(other, i64::saturating_add)
    }

    #[must_use]
    pub fn least(&self, other: &Self) -> Self {
        self.joined(other, i64::min)
    }

    /// What is left of each of these types.
    #[must_use]
    pub fn less(&self, used: &Self) -> Self {
        let mut left = self.clone();
        for (kind, used) in used.iter() {
            if let Some(amount) = self.get(kind) {
                left.set(kind, amount.saturating_sub(used));
            }
        }
        left
    }

    /// Each type that is above `limit`, with its amount and that limit.
    pub fn above<'a>(&'a self, limit: &'a Self) -> impl Iterator<Item = (&'a str, i64, i64)> {
        self.iter().filter_map(|(kind, amount)| {
            Some((kind, amount, limit.get(kind).filter(|&most| amount > most)?))
        })
    }

    pub fn value(&self) -> Value {
        Value::Vector(
            (self
                .iter()
                .map(|(kind, amount)| (kind.into(), whole(amount))))
            .collect(),
        )
    }

    /// `memory=8Gi, vcore=500m`, which reads back exactly.
    pub fn typed(&self) -> String {
        let pair = |(kind, amount)| format!("{kind}={}", written(kind, amount));
        self.iter().map(pair).collect::<Vec<_>>().join(", ")
    }
}

/// `10Gi` as `10` and `Gi`.
pub fn split(quantity: &str) -> (&str, &str) {
    let quantity = quantity.trim();
    let suffix = quantity.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &quantity[..quantity.len() - suffix.len()];
    (digits, suffix.trim_ascii_start())
}

/// What one `suffix` stands for, in base units.
fn scale(kind: &str, suffix: &str) -> Option<i128> {
    let factor = SUFFIXES.iter().find(|each| each.0 == suffix);
    match (kind, suffix) {
        (VCORE, "m") => Some(1),
        (VCORE, _) => Some(i128::from(factor?.1) * 1000),
        _ => Some(factor?.1.into()),
    }
}

/// Reads a quantity as YuniKorn does. The error ends a sentence.
pub fn parse(kind: &str, quantity: &str) -> Result<i64, &'static str> {
    const TOO_LARGE: &str = "it is too large";
    let (digits, suffix) = split(quantity);
    let scale = match scale(kind, suffix) {
        _ if suffix.starts_with('.') => Err("it takes no fractions"),
        _ if digits.is_empty() => Err("it must start with a digit"),
        None if suffix == "m" => Err("only vcore can be written in thousandths"),
        None => Err("the only units are k, M, G, T, P, E and Ki, Mi, Gi, Ti, Pi, Ei"),
        Some(scale) => Ok(scale),
    }?;
    let number: i64 = digits.parse().map_err(|_| TOO_LARGE)?;
    let amount = scale.checked_mul(number.into());
    (amount.and_then(|amount| amount.try_into().ok())).ok_or(TOO_LARGE)
}

/// Reads an amount that goes into no config, and so may have decimals as the table's do.
pub fn parse_measured(kind: &str, quantity: &str) -> Result<i64, &'static str> {
    let Some((units, rest)) = quantity
        .split_once('.')
        .filter(|parts| !parts.1.contains('.'))
    else {
        return parse(kind, quantity);
    };
    let shifted = parse(kind, &[units, rest].concat())?;
    let shift = u32::try_from(split(rest).0.len())
        .ok()
        .and_then(|places| 10_i64.checked_pow(places));
    // A part of a byte is only the table's rounding.
    let shift = shift.filter(|shift| is_bytes(kind) || shifted % shift == 0);
    shift
        .map(|shift| shifted / shift)
        .ok_or("it is finer than YuniKorn counts")
}

/// The spelling that YuniKorn would take for `1.5Gi`, `10GB` or `4gi`.
pub fn respelt(kind: &str, quantity: &str) -> Option<String> {
    let number = quantity.trim().trim_end_matches(char::is_alphabetic);
    let unit = &quantity.trim()[number.len()..];
    let unit = unit.strip_suffix(['B', 'b']).unwrap_or(unit);
    let alike = SUFFIXES
        .iter()
        .find(|each| each.0.eq_ignore_ascii_case(unit));
    let scale = scale(kind, if unit == "m" { unit } else { alike?.0 })?;
    let amount = number.trim().parse::<f64>().ok()? * scale as f64;
    let is_sound = (0.0..9e15).contains(&amount) && amount.fract() == 0.0;
    is_sound.then(|| written(kind, amount as i64))
}

fn is_bytes(kind: &str) -> bool {
    kind == MEMORY || kind == "ephemeral-storage" || kind.starts_with("hugepages-")
}

/// The shortest exact spelling for a config.
pub fn written(kind: &str, amount: i64) -> String {
    let (suffix, size) = match kind {
        VCORE if amount % 1000 == 0 => ("", 1000),
        VCORE => ("m", 1),
        _ if !is_bytes(kind) || amount == 0 => SUFFIXES[0],
        _ => *(SUFFIXES.iter().rfind(|each| amount % each.1 == 0)).unwrap_or(&SUFFIXES[0]),
    };
    format!("{}{suffix}", amount / size)
}

/// Without the type's name: "8Gi", "~3.83Gi", "2.5".
pub fn figure(kind: &str, amount: i64) -> String {
    let (sign, size) = (if amount < 0 { "-" } else { "" }, amount.saturating_abs());
    let trimmed = |decimal: String| {
        decimal
            .trim_end_matches('0')
            .trim_end_matches('.')
            .to_string()
    };
    let exact = written(kind, size);
    match size {
        _ if kind == VCORE => {
            let cores = grouped(size as u64 / 1000);
            trimmed(format!("{sign}{cores}.{:03}", size % 1000))
        }
        _ if !is_bytes(kind) || size == 0 => format!("{sign}{}", grouped(size as u64)),
        ..=1_048_575 if size != 1_000_000 => format!("{sign}{} bytes", grouped(size as u64)),
        _ if split(&exact).0.len() <= 4 || size % 1_000_000_000 == 0 => format!("{sign}{exact}"),
        _ => {
            let fits = |each: &&(&str, i64)| each.0.ends_with('i') && each.1 <= size;
            let (suffix, unit) = SUFFIXES.iter().rfind(fits).unwrap_or(&SUFFIXES[0]);
            let rounded = trimmed(format!("{:.2}", size as f64 / *unit as f64));
            format!("~{sign}{rounded}{suffix}")
        }
    }
}

/// For a table: "8Gi", "2.5 cores", "4 nvidia.com/gpu".
pub fn shown(kind: &str, amount: i64) -> String {
    match (kind, amount) {
        (MEMORY, _) if amount != 0 => figure(kind, amount),
        (VCORE, 1000) => "1 core".into(),
        ("pods", 1) => "1 pod".into(),
        _ => format!("{} {}", figure(kind, amount), called(kind)),
    }
}

/// Each type and its quantity, from a list of amounts as they are [`shown`].
pub fn read_shown(list: &str) -> Option<Vec<(&str, &str)>> {
    let mut pairs: Vec<(&str, &str)> = Vec::new();
    for amount in list.trim().split(", ") {
        let pair = match amount.split_once(' ') {
            Some((quantity, "core" | "cores")) => (VCORE, quantity),
            Some((quantity, "pod")) => ("pods", quantity),
            Some((quantity, "bytes")) => (MEMORY, quantity),
            Some((quantity, kind)) if kind.contains('/') || kind == "pods" => (kind, quantity),
            None if amount.ends_with(['i', 'M', 'G', 'T', 'P']) => (MEMORY, amount),
            _ => return None,
        };
        if amount.contains(['=', ':']) || pairs.iter().any(|known| known.0 == pair.0) {
            return None;
        }
        pairs.push(pair);
    }
    Some(pairs).filter(|pairs| pairs.len() > 1)
}

/// For a sentence: "8Gi of memory", "2.5 cores".
pub fn spoken(kind: &str, amount: i64) -> String {
    match is_bytes(kind) && amount != 0 {
        true => format!("{} of {kind}", figure(kind, amount)),
        false => shown(kind, amount),
    }
}

/// The type in a sentence.
pub fn called(kind: &str) -> &str {
    if kind == VCORE { "cores" } else { kind }
}

/// The type that was meant by one that no pod asks for.
pub fn meant_type(kind: &str) -> Option<&'static str> {
    if matches!(kind, MEMORY | VCORE) {
        return None;
    }
    let meant = match &*kind.to_lowercase() {
        "cpu" | "cpus" | "core" | "cores" | VCORE | "vcores" | "vcpu" => VCORE,
        "mem" | MEMORY | "memory-mb" | "ram" => MEMORY,
        "pod" | "pods" => "pods",
        other => spelling::meant(other, [MEMORY, VCORE])?,
    };
    (meant != kind).then_some(meant)
}
