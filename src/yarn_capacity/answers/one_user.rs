//! A user who cannot fill a queue.

use crate::answer::{Action, Part};
use crate::prose::{Prose, Span};
use crate::yarn_capacity::columns::Measure;
use crate::yarn_capacity::evaluation::Evaluation;
use crate::yarn_capacity::keys;
use crate::yarn_capacity::load::faults::fix;
use crate::yarn_capacity::resources::Calculator;
use crate::yarn_capacity::words::{linked, trimmed};
use crate::{NodeId, prose};

/// The least user factor that reaches the ceiling.
pub fn more_for_one(now: &Evaluation, node: NodeId) -> Option<Action> {
    let figures = now.figures(node);
    let enforced = if now.rules.calculator == Calculator::Default {
        1
    } else {
        usize::MAX
    };
    let ratios = figures
        .max
        .pairs(&figures.min)
        .take(enforced)
        .filter(|pair| pair.1 > 0);
    let needed = ratios
        .map(|(max, min)| max as f64 / min as f64)
        .fold(0.0, f64::max);
    let factor = trimmed((needed * 10.0 - 0.001).ceil() / 10.0, 1);
    (now.is_user_held_back(node) && needed > 0.0 && !now.model.is_created(node)).then(|| {
        fix(
            &format!("Raise {} to {factor}", keys::USER_FACTOR),
            Some(node),
            keys::USER_FACTOR,
            &factor,
        )
    })
}

pub fn answer(now: &Evaluation, node: NodeId) -> Vec<Part> {
    if let Some(barrier) = now.barrier(node) {
        return vec![Part::Paragraph(barrier)];
    }
    let queue = &now[node];
    let mut opening = now.users(node);
    if now.is_user_held_back(node) {
        opening = opening
            .then(prose!(
                "The queue could grow to {}, but only if several users are in it.",
                linked(node, Measure::Max, now.enforced(&now.figures(node).max))
            ))
            .then("The user factor says how many times the guarantee one user may hold.")
            .then(now.source(node, keys::USER_FACTOR, "1"));
    }
    let sharing = match queue.user_percent {
        100.0.. => prose!(
            "{} is 100, so whoever comes first is not held back to make room for others.",
            Span::code(keys::USER_PERCENT)
        ),
        percent => prose!(
            "When several users compete, each gets an equal part of the queue, but is never held below {}% of it ({}).",
            percent.to_string(),
            Span::code(keys::USER_PERCENT)
        ),
    };
    let weighted = queue
        .user_weights
        .iter()
        .rev()
        .take(3)
        .map(|(weight, stated)| {
            prose!("{} {}", keys::user_of(stated.suffix()), weight.to_string())
        });
    let weights = (!queue.user_weights.is_empty()).then(|| {
        prose!(
            "Some users’ limits are multiplied by a weight: {}.",
            Prose::list(weighted, queue.user_weights.len())
        )
    });
    let mut parts = vec![
        Part::Paragraph(opening),
        Part::Paragraph(sharing.then(weights)),
    ];
    parts.extend(more_for_one(now, node).map(|action| Part::Actions(vec![action])));
    parts
}
