//! Values, sums and claims, as a lesson writes them. Their words are parted by blanks.

use std::cmp::Ordering;

use super::fields::unknown;
use super::scene::node;
use super::{Lesson, Stage, Written};
use crate::cell::{CellId, Column, Value};
use crate::finding::Severity;
use crate::{Document, Explanation, Finding};

/// Names the stage's tree as it was before the reader's edits.
pub const START: &str = "start";

/// The trees that a piece of a lesson can speak of.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub lesson: &'a Lesson,
    pub start: &'a Document,
    /// The one that is meant where none is named.
    pub now: &'a Document,
    /// The one that the reader sees.
    pub shown: &'a Document,
}

/// A value that the engine gave.
pub struct Reading {
    pub number: Option<f64>,
    /// As the table has it. Empty for what is not in the table.
    pub text: String,
    pub cell: Option<CellId>,
}

impl Lesson {
    pub(super) fn scope<'a>(&'a self, stage: &'a Stage, now: &'a Document) -> Scope<'a> {
        Scope {
            lesson: self,
            start: &stage.scene.document,
            now,
            shown: now,
        }
    }
}

impl Scope<'_> {
    /// `ada.shares`, `maps.effective_min#vcores`, `user_count`, `loads` or `finding(code)`, perhaps
    /// after `tree:`.
    pub fn value(&self, place: &Written, word: &str) -> Result<Reading, Finding> {
        let (document, word) = match word.split_once(':') {
            Some((START, word)) => (self.start, word),
            Some((tree, word)) => (self.lesson.tree(place, tree)?, word),
            None => (self.now, word),
        };
        let explanation = &**document.explanation();
        let (word, resource) = word.split_once('#').unwrap_or((word, ""));
        let Some((name, key)) = word.rsplit_once('.').filter(|_| !word.ends_with(')')) else {
            return Ok(Reading {
                number: fact(place, explanation, word)?,
                text: String::new(),
                cell: None,
            });
        };
        let id = CellId {
            node: node(place, explanation, name)?,
            column: column(place, explanation, key)?,
        };
        let cell = explanation.cell(id);
        let (number, text) = match (&cell.value, resource) {
            (value, "") => (value.number(), cell.text),
            (Value::Vector(amounts), _) => {
                let amount = amounts.iter().find(|amount| amount.0 == resource);
                (amount.and_then(|amount| amount.1.number()), String::new())
            }
            _ => (None, String::new()),
        };
        let cell = Some(id);
        Ok(Reading { number, text, cell })
    }

    /// Values and numbers, joined by `+`, `-`, `*` and `/`. `None` if one of them is no number.
    pub fn sum(&self, place: &Written, words: &[&str]) -> Result<Option<f64>, Finding> {
        let operand = |word: &str| match (word.parse(), word.trim_end_matches('%').parse::<f64>()) {
            (Ok(number), _) => Ok(Some(number)),
            (_, Ok(percent)) => Ok(Some(percent / 100.0)),
            _ => self.value(place, word).map(|it| it.number),
        };
        let unreadable = || {
            (place.fault(format!("“{}” cannot be read as a sum.", words.join(" "))))
                .with_hint("Join values with +, -, * or /, with a blank on each side.")
        };
        let (first, rest) = words.split_first().ok_or_else(unreadable)?;
        let (pairs, []) = rest.as_chunks() else {
            return Err(unreadable());
        };
        let (mut total, mut term) = (0.0, operand(first)?.unwrap_or(f64::NAN));
        for &[sign, word] in pairs {
            let next = operand(word)?.unwrap_or(f64::NAN);
            (total, term) = match sign {
                "*" => (total, term * next),
                "/" => (total, term / next),
                "+" => (total + term, next),
                "-" => (total + term, -next),
                _ => return Err(unreadable()),
            };
        }
        Ok(Some(total + term).filter(|sum| !sum.is_nan()))
    }

    /// A sum that must come to a number.
    pub fn number(&self, place: &Written, sum: &str) -> Result<f64, Finding> {
        let words: Vec<_> = sum.split_whitespace().collect();
        (self.sum(place, &words)?)
            .ok_or_else(|| place.fault(format!("“{}” is no number in this tree.", sum.trim())))
    }

    /// Comparisons joined by `and` and `or`. All are worked out, so that none hides a fault.
    pub fn holds(&self, claim: &Written) -> Result<bool, Finding> {
        let words: Vec<_> = claim.text.split_whitespace().collect();
        let mut any = false;
        for alternative in words.split(|word| *word == "or") {
            let mut all = true;
            for clause in alternative.split(|word| *word == "and") {
                all &= match clause {
                    ["not", clause @ ..] => !self.clause(claim, clause)?,
                    _ => self.clause(claim, clause)?,
                };
            }
            any |= all;
        }
        Ok(any)
    }

    fn clause(&self, place: &Written, words: &[&str]) -> Result<bool, Finding> {
        if let [value, "is", text @ ..] = words {
            return Ok(self.value(place, value)?.text == text.join(" "));
        }
        let is_sign = |word: &&str| matches!(*word, "<" | "<=" | "=" | "!=" | ">=" | ">");
        let Some(at) = words.iter().position(is_sign) else {
            return Ok(self.sum(place, words)?.is_some_and(|sum| sum != 0.0));
        };
        let left = self.sum(place, &words[..at])?.map(settled);
        let right = self.sum(place, &words[at + 1..])?.map(settled);
        let order = match (left, right) {
            (Some(_), None) | (None, Some(_)) => None,
            _ => left.partial_cmp(&right),
        };
        Ok(match (words[at], order) {
            ("!=", order) => order != Some(Ordering::Equal),
            (sign, Some(Ordering::Less)) => sign.contains('<'),
            (sign, Some(Ordering::Equal)) => sign.contains('='),
            (sign, Some(Ordering::Greater)) => sign.contains('>'),
            (_, None) => false,
        })
    }
}

/// Without the noise that a scheduler's 32-bit arithmetic leaves in the last digits.
pub fn settled(number: f64) -> f64 {
    format!("{number:.6e}").parse().unwrap_or(number)
}

pub fn column(
    place: &Written,
    explanation: &dyn Explanation,
    key: &str,
) -> Result<&'static Column, Finding> {
    explanation.column(key).ok_or_else(|| {
        let keys: Vec<_> = explanation.all_columns().map(|it| it.key).collect();
        unknown(place, "column", key, &keys)
    })
}

fn fact(place: &Written, explanation: &dyn Explanation, key: &str) -> Result<Option<f64>, Finding> {
    let findings = explanation.findings().iter();
    if key == "loads" {
        let loads = findings.clone().all(|it| it.severity != Severity::Error);
        return Ok(Some(loads.into()));
    }
    if let Some(code) = key
        .strip_prefix("finding(")
        .and_then(|it| it.strip_suffix(')'))
    {
        return Ok(Some(findings.filter(|it| it.code == code).count() as f64));
    }
    let facts = explanation.facts();
    let found = facts.iter().find(|fact| fact.0 == key);
    found.map(|fact| fact.1.number()).ok_or_else(|| {
        (place.fault(format!("There is no row or value “{key}”.")))
            .with_hint("A value is a row and a column, as in ada.shares.")
    })
}
