//! The sentence on those who gain, or on those who lose.

use std::cmp::Ordering;

use super::{Reading, Shift};
use crate::config::Queues;
use crate::prose::Prose;
use crate::{NodeId, prose};

/// The queues that move one way, in the most telling value in which any does.
pub(super) struct Tally<'a> {
    /// The first of those that move most.
    leader: NodeId,
    shift: Shift<'a>,
    count: usize,
    /// How many move as much as the leader, itself included.
    level: usize,
}

impl<'a> Tally<'a> {
    pub fn count(tally: &mut Option<Self>, node: NodeId, shift: &Shift<'a>) {
        let alone = Self {
            leader: node,
            shift: *shift,
            count: 1,
            level: 1,
        };
        let Some(tally) = tally.as_mut().filter(|it| it.shift.rank() <= shift.rank()) else {
            *tally = Some(alone);
            return;
        };
        if tally.shift.rank() == shift.rank() {
            let count = tally.count + 1;
            match shift.size().cmp(&tally.shift.size()) {
                Ordering::Greater => *tally = alone,
                Ordering::Equal => tally.level += 1,
                Ordering::Less => {}
            }
            tally.count = count;
        }
    }

    /// It does not name again what the sentence of `earlier` has named.
    pub fn sentence(&self, queues: &Queues, earlier: Option<&Self>) -> Prose {
        let (shift, count, name) = (&self.shift, self.count, queues.mention(self.leader));
        let is_place = matches!(shift.after, Reading::Place(_));
        let [one, many] = match (is_place, shift.is_gain() == Some(true)) {
            (true, true) => ["moves up", "move up"],
            (true, false) => ["moves back", "move back"],
            (false, true) => ["gains", "gain"],
            (false, false) => ["loses", "lose"],
        };
        let is_named = earlier.is_some_and(|earlier| earlier.shift.rank() == shift.rank());
        let what = |link: &str| {
            let quantity = &shift.quantity;
            (!is_named).then(|| prose!(" {} {}{}", link, quantity.noun, quantity.on_partition()))
        };
        let Some(amount) = shift.difference() else {
            let [before, after] = [shift.before, shift.after].map(|it| shift.text(it));
            let who = match count {
                1 => prose!("{} {}{}", name, one, what("in")),
                _ => prose!(
                    "{} queues {}{}, among them {}",
                    count,
                    many,
                    what("in"),
                    name
                ),
            };
            return prose!("{}, from {} to {}.", who, before, after);
        };
        let all = prose!("{} queues {}", count, many);
        match self.level {
            _ if count == 1 => prose!("{} {} {}{}.", name, one, amount, what("of")),
            1 => prose!("{}{}, {} most, by {}.", all, what("in"), name, amount),
            level if level == count => prose!(
                "{} {}{} each, {} among them.",
                all,
                amount,
                what("of"),
                name
            ),
            _ => prose!(
                "{}{}, none more than {}, which {} {}.",
                all,
                what("in"),
                name,
                one,
                amount
            ),
        }
    }
}
