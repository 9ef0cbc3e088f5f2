//! Puts figures into the table's cells, printed as `sshare` prints them.

use super::association::Role;
use super::bounds::Bounds;
use super::columns::Measure;
use super::explained::{Explained, Outcome};
use super::f80::F80;
use super::figures::Figure;
use crate::NodeId;
use crate::cell::{Cell, Input, Known, Value};
use crate::prose::brief;

/// A range no wider than what six decimals hide is not worth stating.
const LAST_DIGIT: f64 = 1.001e-6;

impl Explained {
    pub(super) fn cell_of(&self, node: NodeId, measure: Measure) -> Cell {
        let row = &self.cluster[node];
        let mut cell = Cell {
            value: Value::Unset,
            text: String::new(),
            known: Known::Computed,
            range: None,
            revealed: self.revealed(node, measure),
            printed: self
                .as_pasted(node, measure)
                .map(|printed| Value::Real(printed.value)),
            differs: false,
            input: None,
        };
        let Some(figure) = self.figure(node, measure) else {
            return cell;
        };
        let Bounds { least, most } = figure.bounds;
        let printed = self.printed(node, measure);
        cell.known = figure.known;
        cell.differs = self.differs(node, measure, figure);
        if figure.known != Known::Given
            && figure.bounds != Bounds::ANY
            && figure.bounds.width() > LAST_DIGIT
        {
            cell.range = Some((least, most));
        }
        (cell.value, cell.text) = match (figure.value(), measure) {
            (None, _) => {
                let text = printed.map(|printed| sshare_real(printed.value));
                (
                    Value::Unset,
                    text.unwrap_or_else(|| self.range_text(figure.bounds, measure)),
                )
            }
            (_, Measure::Shares) if row.uses_parent() => {
                (Value::Text("parent".into()), "parent".into())
            }
            (Some(number), Measure::Shares | Measure::Rank) => {
                (Value::Whole(number as u64), (number as u64).to_string())
            }
            (_, Measure::Usage) => (usage_value(row.usage), usage_text(row.usage)),
            (Some(number), _) => (Value::Real(number), sshare_real(number)),
        };
        let is_editable =
            matches!(row.role, Role::Account | Role::User) && figure.value().is_some();
        cell.input = match measure {
            Measure::Shares if is_editable => Some(&["parent"][..]),
            Measure::Usage if is_editable && node != self.cluster.root() => Some(&[][..]),
            _ => None,
        }
        .map(|words| Input {
            text: cell.text.clone(),
            number: figure.number,
            words,
        });
        cell
    }

    fn range_text(&self, bounds: Bounds, measure: Measure) -> String {
        let show = |number: f64| match measure {
            Measure::Rank => format!("{number:.0}"),
            Measure::FairShare => self.fairshare_text(number),
            _ => brief(number),
        };
        match (bounds.least, bounds.most) {
            (0.0, f64::INFINITY | 1.0) => "?".into(),
            (0.0, most) => format!("≤ {}", show(most)),
            (least, f64::INFINITY) => format!("≥ {}", show(least)),
            (least, most) if show(least) == show(most) => format!("≈ {}", show(least)),
            (least, most) => format!("{}–{}", show(least), show(most)),
        }
    }

    /// Whether the paste printed something that our figure cannot be.
    pub(super) fn differs(&self, node: NodeId, measure: Measure, figure: Figure) -> bool {
        self.printed(node, measure).is_some_and(|printed| {
            figure.value().is_some_and(|number| {
                !printed.admits(number) && sshare_real(number) != sshare_real(printed.value)
            }) && figure.bounds.and(Bounds::of(Some(printed))).is_none()
        })
    }

    fn revealed(&self, node: NodeId, measure: Measure) -> usize {
        let walk = self.outcome.walk();
        let Some(group) = walk.sorted.parent(node) else {
            return 0;
        };
        let step = match (measure, &self.outcome) {
            (Measure::Shares | Measure::Usage, _) => 0,
            (Measure::Rank | Measure::FairShare, Outcome::Ranked(_))
            | (Measure::EffectiveUsage, Outcome::Scored(_)) => walk.visit(node).reached,
            (Measure::FairShare, Outcome::Scored(_)) => walk.visit(node).reached + 1,
            _ => walk.visit(group).measured,
        };
        step as usize
    }
}

pub fn usage_value(usage: F80) -> Value {
    match usage.is_whole() {
        true => Value::Whole(usage.truncated()),
        false => Value::Real(usage.to_f64()),
    }
}

/// Truncated like `sshare`'s, except that some usage never shows as none.
fn usage_text(usage: F80) -> String {
    match usage.to_f64() {
        dust if dust > 0.0 && dust < 1.0 => brief(dust),
        huge @ 1.8e19.. => brief(huge),
        _ => usage.truncated().to_string(),
    }
}

/// Six decimals, or an exponent where those would not fit `sshare`'s ten columns.
pub fn sshare_real(number: f64) -> String {
    // Reals travel from slurmctld multiplied by a million, which can move their last bit.
    let number = Some(number * 1e6 / 1e6)
        .filter(|sent| sent.is_finite())
        .unwrap_or(number);
    // Exact printing is slow, and needed only near a half of the last digit.
    let millionths = (number * 1e6).round();
    if (0.0..1e9).contains(&millionths) && (number * 1e6 - millionths).abs() < 0.499 {
        let millionths = millionths as u32;
        return format!("{}.{:06}", millionths / 1_000_000, millionths % 1_000_000);
    }
    let plain = format!("{number:.6}");
    if plain.len() <= 10 {
        return plain;
    }
    let digits = if number < 1e100 { 4 } else { 3 };
    let scientific = format!("{number:.digits$e}");
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
    format!("{mantissa}e+{exponent:0>2}")
}
