//! The data of the picture that suits a cluster divided among queues: a bar that splits level by
//! level.
//!
//! The root's band is the whole [`Scale`]. The bands of a queue's children lie side by side under
//! its own, in the order of [`crate::Explanation::tree`]. They may leave some of it empty, or add
//! up to more than it. Each is asked for separately, so draw only those that are wide enough to
//! see.

use crate::cell::{Column, Known};

/// One resource that the bar can show.
#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    /// "memory".
    pub name: String,
    /// The whole bar, in the unit of every [`Mark::amount`]. It may be 0.
    pub total: f64,
    /// "102,400 MB".
    pub text: String,
    /// [`Known::Inferred`] where it is a sample.
    pub known: Known,
}

/// One queue on one scale, at one step. What that step has not yet revealed is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Band {
    /// Its width: a guarantee, or a share at the present [`Level`].
    pub share: Option<Mark>,
    /// What it gets however low the level is.
    pub floor: Option<Mark>,
    /// How far it can grow, counted from the same edge. `None` also where nothing limits it.
    pub ceiling: Option<Mark>,
    pub used: Option<Mark>,
    /// How much its share grows as the level rises by 1: the width of its vessel.
    pub weight: Option<f64>,
}

/// An amount along a band.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub amount: f64,
    /// "40,960 MB".
    pub text: String,
    /// Names it in a legend. With the queue, it leads to the derivation.
    pub column: &'static Column,
}

/// Water that rises among the children of one queue. Each child holds its [`Band::weight`] times
/// the height, but no less than its floor and no more than its ceiling.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub height: f64,
    /// Where it will stop, so that the drawing can keep one scale from step to step.
    pub last_height: f64,
    /// "24,000 MB for each unit of weight".
    pub text: String,
}
