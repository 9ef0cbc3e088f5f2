//! A queue's values, under the names of the ResourceManager's own pages.

use crate::cell::Column;
use crate::explanation::Algorithm;
use crate::prose::Tone;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Capacity,
    Maximum,
    Absolute,
    AbsoluteMax,
    Min,
    Max,
    State,
    Applications,
    UserApplications,
    Masters,
    UserMasters,
    User,
}

const fn column(key: &'static str, name: &'static str, tone: Tone, help: &'static str) -> Column {
    Column {
        key,
        name,
        help,
        tone,
    }
}

/// In the order of [`Measure`].
static COLUMNS: [Column; 12] = [
    column(
        "capacity",
        "Capacity",
        Tone::Shares,
        "What the file gives this queue of its parent’s guarantee: a percentage, a weight such as 3w, or fixed amounts in brackets.",
    ),
    column(
        "max_capacity",
        "Max",
        Tone::Usage,
        "How far the file lets this queue grow when others are idle. A percentage here is of the parent’s ceiling, not of its guarantee.",
    ),
    column(
        "absolute_capacity",
        "Abs. capacity",
        Tone::Shares,
        "The part of the whole cluster that this queue is guaranteed.",
    ),
    column(
        "absolute_max_capacity",
        "Abs. max",
        Tone::Usage,
        "The part of the whole cluster that this queue can grow to.",
    ),
    column(
        "effective_min",
        "Effective min",
        Tone::Result,
        "Its guarantee: what this queue can count on when every queue is busy.",
    ),
    column(
        "effective_max",
        "Effective max",
        Tone::Result,
        "Its ceiling: the most that this queue can hold, however idle the others are.",
    ),
    column(
        "state",
        "State",
        Tone::Plain,
        "A stopped queue takes no new jobs, but keeps its share.",
    ),
    column(
        "max_applications",
        "Max apps",
        Tone::Result,
        "How many jobs may be in this queue, running or waiting. Any more are rejected, except in a leaf that was auto-created the older way.",
    ),
    column(
        "max_applications_per_user",
        "Max apps per user",
        Tone::Result,
        "How many of those jobs may be one user’s.",
    ),
    column(
        "am_limit",
        "AM limit",
        Tone::Result,
        "Each job has a coordinator, its ApplicationMaster. This is how much all of them may hold together. Past it, jobs wait in ACCEPTED.",
    ),
    column(
        "user_am_limit",
        "User AM limit",
        Tone::Result,
        "How much the ApplicationMasters of one user may hold, when nobody else is in the queue.",
    ),
    column(
        "user_limit",
        "User limit",
        Tone::Result,
        "The most that one user can hold in this queue, even on an idle cluster. The ceiling applies as well.",
    ),
];

pub static ALGORITHM: Algorithm = Algorithm {
    key: "capacity",
    name: "Guarantees and ceilings",
    name_heading: "Queue",
    columns: &[
        &COLUMNS[0],
        &COLUMNS[1],
        &COLUMNS[2],
        &COLUMNS[3],
        &COLUMNS[4],
        &COLUMNS[5],
    ],
    bars: &[(&COLUMNS[2], "guarantee"), (&COLUMNS[3], "ceiling")],
    figure: &COLUMNS[2],
    result: &COLUMNS[4],
    ladder: "Guaranteed",
};

pub static DETAILS: &[&Column] = &[
    &COLUMNS[6],
    &COLUMNS[7],
    &COLUMNS[8],
    &COLUMNS[9],
    &COLUMNS[10],
    &COLUMNS[11],
];

impl Measure {
    pub const ALL: [Self; 12] = [
        Self::Capacity,
        Self::Maximum,
        Self::Absolute,
        Self::AbsoluteMax,
        Self::Min,
        Self::Max,
        Self::State,
        Self::Applications,
        Self::UserApplications,
        Self::Masters,
        Self::UserMasters,
        Self::User,
    ];

    pub fn column(self) -> &'static Column {
        &COLUMNS[self as usize]
    }

    pub fn named(key: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|measure| measure.column().key == key)
    }

    /// Whether only a leaf has it.
    pub fn is_limit(self) -> bool {
        self >= Self::Applications
    }
}
