//! The values of a queue, and what the table and the picture show.

use crate::cell::Column;
use crate::explanation::Algorithm;
use crate::prose::Tone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Guaranteed,
    Max,
    EffectiveMax,
    Allocated,
    Pending,
    Used,
    Turn,
    Headroom,
    FairMax,
    Ratio,
    Priority,
    Place,
    MaxApplications,
    UserMax,
    UserApplications,
    /// The picture's, in its one resource.
    Ceiling,
    GuaranteeBar,
    UsageBar,
}

const fn column(key: &'static str, name: &'static str, tone: Tone, help: &'static str) -> Column {
    Column {
        key,
        name,
        help,
        tone,
    }
}

static COLUMNS: [(Measure, Column); 18] = [
    (
        Measure::Guaranteed,
        column(
            "guaranteed",
            "Guaranteed",
            Tone::Shares,
            "What the queue is promised. Nothing is set aside for it: the further it is below this, \
         the sooner its turn comes, and preemption never takes it lower.",
        ),
    ),
    (
        Measure::Max,
        column(
            "max",
            "Max",
            Tone::Shares,
            "The most that the queue may use, as set on the queue itself. A resource that is left out \
         is not limited here. The root’s is the whole cluster.",
        ),
    ),
    (
        Measure::EffectiveMax,
        column(
            "effective_max",
            "Effective max",
            Tone::Result,
            "The most that it can really use: for each resource, the smallest max on the way down \
         from the root.",
        ),
    ),
    (
        Measure::Allocated,
        column(
            "allocated",
            "Allocated",
            Tone::Usage,
            "What its running pods asked for and were given. A parent has the sum of its children.",
        ),
    ),
    (
        Measure::Pending,
        column(
            "pending",
            "Pending",
            Tone::Usage,
            "What its waiting pods ask for. A parent has the sum of its children.",
        ),
    ),
    (
        Measure::Used,
        column(
            "abs_used_capacity",
            "Used",
            Tone::Usage,
            "How much of its own max is allocated, which YuniKorn calls absolute used capacity. N/A \
         means that it has no max of its own.",
        ),
    ),
    (
        Measure::Turn,
        column(
            "turn",
            "Turn",
            Tone::Result,
            "When a leaf with waiting pods is offered free resources: 1 is first. The order is worked \
         out anew after every pod that starts.",
        ),
    ),
    (
        Measure::Headroom,
        column(
            "headroom",
            "Headroom",
            Tone::Result,
            "How much more it can be given now: the least that is left under its own max and under \
         every max above it.",
        ),
    ),
    (
        Measure::FairMax,
        column(
            "fair_max",
            "Fair max",
            Tone::Shares,
            "What its usage is measured against where it has no guarantee: for each resource, the \
         nearest max on the way up, even if one further up is smaller.",
        ),
    ),
    (
        Measure::Ratio,
        column(
            "usage_ratio",
            "Usage ratio",
            Tone::Name,
            "How much of its guarantee it is using, in the resource where that is highest. 0.5 is \
         half. Among siblings, the lowest goes first.",
        ),
    ),
    (
        Measure::Priority,
        column(
            "priority",
            "Priority",
            Tone::Name,
            "That of the most urgent pod that waits in it, plus the queue’s offset. Among siblings, \
         the highest goes first.",
        ),
    ),
    (
        Measure::Place,
        column(
            "place",
            "Place",
            Tone::Result,
            "Where it stands among those of its siblings that have pods waiting.",
        ),
    ),
    (
        Measure::MaxApplications,
        column(
            "max_applications",
            "Max applications",
            Tone::Shares,
            "How many applications may run in it at once.",
        ),
    ),
    (
        Measure::UserMax,
        column(
            "user_max",
            "User’s max",
            Tone::Shares,
            "The most that the user and group limits let one user have in it. It is for the user and \
         groups in the settings, or else for a user whom no limit names.",
        ),
    ),
    (
        Measure::UserApplications,
        column(
            "user_max_applications",
            "User’s applications",
            Tone::Shares,
            "How many applications the user and group limits let that same user run in it.",
        ),
    ),
    (
        Measure::Ceiling,
        column(
            "ceiling",
            "up to",
            Tone::Result,
            "Its effective max, in one resource.",
        ),
    ),
    (
        Measure::GuaranteeBar,
        column(
            "guarantee_bar",
            "Guaranteed",
            Tone::Shares,
            "Its guarantee, as a part of its effective max.",
        ),
    ),
    (
        Measure::UsageBar,
        column(
            "usage_bar",
            "Allocated",
            Tone::Usage,
            "What it is using, as a part of its effective max.",
        ),
    ),
];

impl Measure {
    /// The results that a reply prints.
    pub const PRINTED: [Self; 2] = [Self::Headroom, Self::Used];

    pub fn of(column: &Column) -> Self {
        let found = COLUMNS.iter().find(|each| each.1.key == column.key);
        found.map_or(Self::Headroom, |each| each.0)
    }

    pub const fn column(self) -> &'static Column {
        &COLUMNS[self as usize].1
    }
}

pub static DETAILS: [&Column; 7] = [
    Measure::FairMax.column(),
    Measure::Ratio.column(),
    Measure::Priority.column(),
    Measure::Place.column(),
    Measure::MaxApplications.column(),
    Measure::UserMax.column(),
    Measure::UserApplications.column(),
];

/// While no pod waits.
pub static AT_REST: Algorithm = Algorithm {
    key: "queues",
    name: "Limits and turns",
    name_heading: "Queue",
    columns: &[
        Measure::Guaranteed.column(),
        Measure::Max.column(),
        Measure::EffectiveMax.column(),
        Measure::Allocated.column(),
        Measure::Pending.column(),
        Measure::Used.column(),
        Measure::Turn.column(),
        Measure::Headroom.column(),
    ],
    bars: &[
        (Measure::GuaranteeBar.column(), "guaranteed"),
        (
            Measure::UsageBar.column(),
            "allocated, of its effective max",
        ),
    ],
    figure: Measure::Ceiling.column(),
    result: Measure::Headroom.column(),
    ladder: "The most it can use",
};

pub static CONTENDED: Algorithm = Algorithm {
    figure: Measure::Ratio.column(),
    ladder: "Who goes next",
    ..AT_REST
};
