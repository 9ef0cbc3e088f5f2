//! Whether an answer is right, and why not.

use super::formula::{Scope, settled};
use super::text::plain;
use super::{Case, Check, Lesson, Passage, Stage, Task, Written};
use crate::{Document, Finding};

/// What a reader gives in answer.
#[derive(Clone, Copy, Debug)]
pub enum Attempt<'a> {
    /// A place in [`Check::cases`].
    Choice(usize),
    Number(&'a str),
    Tree(&'a Document),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub is_right: bool,
    /// The place in [`Check::cases`] of a wrong answer that was foreseen.
    pub case: Option<usize>,
    pub reason: Passage,
}

impl Lesson {
    /// # Errors
    ///
    /// The attempt is not of the kind that the stage asks for, is no number, or has removed what
    /// the lesson speaks of.
    pub fn judge(&self, stage: &Stage, attempt: Attempt) -> Result<Judgement, Finding> {
        let unasked = || Finding::error("lesson", "This stage does not ask for that.");
        let check = stage.check.as_ref().ok_or_else(unasked)?;
        let mut scope = self.scope(stage, &stage.scene.document);
        let (is_right, case) = match (attempt, &check.task) {
            (Attempt::Choice(at), Task::Choose) => {
                let is_right = scope.holds(&check.cases.get(at).ok_or_else(unasked)?.claim)?;
                (is_right, (!is_right).then_some(at))
            }
            (Attempt::Number(typed), Task::Number { answer, unit }) => {
                let typed = Typed::read(typed, unit)?;
                let lacks_sign = typed.number > 1.0
                    && typed
                        .as_percentage()
                        .stands_for(scope.number(answer, &answer.text)?);
                let fits = |sum: &Written| Ok(typed.stands_for(scope.number(sum, &sum.text)?));
                match fits(answer)? {
                    true => (true, None),
                    false => match first(check, |case| fits(&case.given))? {
                        None if lacks_sign && unit.is_empty() => {
                            return Err(Finding::error(
                                "no-number",
                                "If you mean a percentage, add the % sign.",
                            ));
                        }
                        case => (false, case),
                    },
                }
            }
            (Attempt::Tree(edited), Task::Goal { claim, .. }) => {
                scope = self.scope(stage, edited);
                let case = first(check, |case| scope.holds(&case.claim))?;
                (scope.holds(claim)? && case.is_none(), case)
            }
            _ => return Err(unasked()),
        };
        let reason = match (is_right, case) {
            (true, _) => &check.right,
            (_, Some(at)) if !check.cases[at].why.is_empty() => &check.cases[at].why,
            _ => &check.wrong,
        };
        let then = check.then.as_ref().filter(|_| is_right);
        let shown = then.map_or(scope.now, |scene| &scene.document);
        Ok(Judgement {
            is_right,
            case,
            reason: Scope { shown, ..scope }.tell(reason)?,
        })
    }

    /// The value of `sum` in the tree of `stage`, as a reader would type it.
    ///
    /// # Errors
    ///
    /// It is no sum, or comes to no number.
    pub fn worked_out(&self, stage: &Stage, sum: &Written) -> Result<String, Finding> {
        let scope = self.scope(stage, &stage.scene.document);
        let number = scope.number(sum, &sum.text)?;
        let short = plain(number);
        Ok(match Typed::read(&short, "") {
            Ok(typed) if typed.stands_for(number) => short,
            _ => settled(number).to_string(),
        })
    }
}

fn first(
    check: &Check,
    applies: impl Fn(&Case) -> Result<bool, Finding>,
) -> Result<Option<usize>, Finding> {
    let applying: Result<Vec<_>, _> = check.cases.iter().map(applies).collect();
    Ok(applying?.iter().position(|&applies| applies))
}

/// A number from a person.
struct Typed {
    number: f64,
    /// What its last digit counts, if it has digits enough to stand for a longer number.
    last_digit: Option<f64>,
}

impl Typed {
    /// Takes `0.6`, `0,6`, `3/5`, `60%` and `20,480 MB`.
    fn read(text: &str, unit: &str) -> Result<Self, Finding> {
        let (text, unit) = (text.to_lowercase(), unit.to_lowercase());
        let text = text.replace(char::is_whitespace, "").replace('∞', "inf");
        let text = text.strip_suffix(&unit).unwrap_or(&text);
        let (text, is_percentage) = text
            .strip_suffix('%')
            .map_or((text, false), |it| (it, true));
        let read = match text.split_once(['/', '÷']) {
            Some((top, bottom)) => (Self::decimal(top).zip(Self::decimal(bottom))).map(|it| Self {
                number: it.0.number / it.1.number,
                last_digit: None,
            }),
            None => Self::decimal(text),
        };
        let scaled = read.filter(|it| !it.number.is_nan()).map(|it| {
            if is_percentage {
                it.as_percentage()
            } else {
                it
            }
        });
        scaled.ok_or_else(|| Finding::error("no-number", "Type a number, such as 12, 0.25 or 1/4."))
    }

    fn as_percentage(&self) -> Self {
        Self {
            number: self.number * 0.01,
            last_digit: self.last_digit.map(|digit| digit * 0.01),
        }
    }

    fn decimal(text: &str) -> Option<Self> {
        let is_grouped = !text.starts_with(['0', ','])
            && (text.split(',').skip(1)).all(|it| it.find('.').unwrap_or(it.len()) == 3);
        let text = text.replace(',', if is_grouped { "" } else { "." });
        let decimals = text.split_once('.').map_or(0, |it| it.1.len());
        let digits = text.trim_start_matches(['-', '0', '.']).replace('.', "");
        Some(Self {
            number: text.parse().ok()?,
            last_digit: (digits.len() > 1).then(|| 0.1f64.powi(decimals as i32)),
        })
    }

    /// Whether it is `exact`, or that rounded or cut short.
    fn stands_for(&self, exact: f64) -> bool {
        let (typed, exact) = (settled(self.number), settled(exact));
        let short_by = |digit: f64| settled((exact - typed) / digit * exact.signum());
        typed == exact || (self.last_digit).is_some_and(|it| (-0.5..1.0).contains(&short_by(it)))
    }
}

#[cfg(test)]
mod tests {
    use super::Typed;

    #[test]
    fn numbers_are_taken_as_people_type_them() {
        let fits = |text, unit, exact| Typed::read(text, unit).unwrap().stands_for(exact);
        for text in [
            "0.67", "0.66", ".667", "0,667", "2/3", "2 ÷ 3", "67%", " 66.7 % ",
        ] {
            assert!(fits(text, "", 2.0 / 3.0), "{text}");
        }
        for text in ["0.7", "0.68", "0.65", "1", "67", "3/2", "inf"] {
            assert!(!fits(text, "", 2.0 / 3.0), "{text}");
        }
        assert!(fits("20,480 mb", "MB", 20_480.0) && !fits("20479", "MB", 20_480.0));
        assert!(fits("20%", "%", 20.000_000_3) && !fits("19", "%", 19.999_999_9));
        assert!(!fits("0.59", "", 0.6) && fits("∞", "", f64::INFINITY));
        for text in ["", "half", "0/0", "nan", "1/"] {
            assert!(Typed::read(text, "").is_err(), "{text}");
        }
    }
}
