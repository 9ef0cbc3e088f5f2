//! One value of one queue, before and after.

use crate::cell::Column;
use crate::config::cluster::MEMORY;
use crate::prose;
use crate::prose::{Prose, Span, grouped};

/// Something that every queue has, such as its guarantee.
#[derive(Clone, Copy)]
pub struct Quantity<'a> {
    /// The most telling has the lowest. Quantities with one rank have one `noun`.
    pub rank: usize,
    /// Its name in the table, and in a sentence.
    pub heading: &'static str,
    pub noun: &'static str,
    /// Empty for the default partition.
    pub partition: &'a str,
    /// Where the new value can be looked up.
    pub column: Option<&'static Column>,
    /// Words an amount of a resource, or a place.
    pub spell: fn(&str, i64) -> String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// Of a resource. Without one, it is a count.
    Amount(i64),
    /// In a line, where less is better.
    Place(i64),
    /// A word for what counts as 0.
    Nothing(&'static str),
    /// A word for more than any amount.
    Unlimited(&'static str),
    /// A word that is neither more nor less than anything.
    Word(&'static str),
}

#[derive(Clone, Copy)]
pub struct Shift<'a> {
    pub quantity: Quantity<'a>,
    /// Empty where the value is no amount of a resource.
    pub resource: &'a str,
    pub before: Reading,
    pub after: Reading,
}

/// Sorts shifts with the most telling first. Those of equal rank can be compared by size.
pub(super) type Rank<'a> = (usize, &'a str, bool, bool, &'a str);

impl Quantity<'_> {
    pub(super) fn on_partition(&self) -> Option<Prose> {
        (!self.partition.is_empty()).then(|| prose!(" on {}", Span::code(self.partition)))
    }
}

impl Reading {
    fn worth(self) -> Option<i128> {
        match self {
            Self::Amount(amount) => Some(amount.into()),
            Self::Place(place) => Some(-i128::from(place)),
            Self::Nothing(_) => Some(0),
            Self::Unlimited(_) => Some(1 << 100),
            Self::Word(_) => None,
        }
    }
}

impl<'a> Shift<'a> {
    pub(super) fn rank(&self) -> Rank<'a> {
        let (quantity, resource) = (self.quantity, self.resource);
        let (is_memory, is_cores) = (resource == MEMORY, resource.starts_with("vcore"));
        (
            quantity.rank,
            quantity.partition,
            !is_memory,
            !is_cores,
            resource,
        )
    }

    fn gain(&self) -> i128 {
        (self.before.worth().zip(self.after.worth())).map_or(0, |(before, after)| after - before)
    }

    /// `None` where it is neither a gain nor a loss.
    pub(super) fn is_gain(&self) -> Option<bool> {
        (self.gain() != 0).then(|| self.gain() > 0)
    }

    pub(super) fn size(&self) -> u128 {
        self.gain().unsigned_abs()
    }

    /// How much of a resource is gained or lost, where that is a number.
    pub(super) fn difference(&self) -> Option<String> {
        let size = i64::try_from(self.size()).ok();
        let size = size.filter(|_| !self.resource.is_empty())?;
        Some(self.text(Reading::Amount(size)))
    }

    pub(super) fn text(&self, reading: Reading) -> String {
        match reading {
            Reading::Amount(count) if self.resource.is_empty() => [
                if count < 0 { "-" } else { "" },
                &grouped(count.unsigned_abs()),
            ]
            .concat(),
            Reading::Amount(number) | Reading::Place(number) => {
                (self.quantity.spell)(self.resource, number)
            }
            Reading::Nothing(word) | Reading::Unlimited(word) | Reading::Word(word) => word.into(),
        }
    }
}
