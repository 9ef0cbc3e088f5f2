//! The table's columns, and the further values of a selected queue.

use super::keys::Key;
use super::options::Share;
use crate::cell::Column;
use crate::explanation::Algorithm;
use crate::prose::Tone;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Setting(Key),
    Activity,
    Share(Share),
    /// The share's part of the cluster's memory.
    Fraction(Share),
    AmLimit,
    /// How the queue comes to exist, if it does.
    Existence,
}

const fn column(key: &'static str, name: &'static str, tone: Tone, help: &'static str) -> Column {
    Column {
        key,
        name,
        help,
        tone,
    }
}

static WEIGHT: Column = column(
    "weight",
    "weight",
    Tone::Shares,
    "How much the queue gets next to its siblings. A weight of 2 gets twice as much as a weight \
     of 1.",
);
static MIN: Column = column(
    "min_resources",
    "minResources",
    Tone::Shares,
    "A floor: the share never falls below it, unless the queue is idle. It is not added on top of \
     what the weight gives.",
);
static MAX: Column = column(
    "max_resources",
    "maxResources",
    Tone::Shares,
    "A cap: the queue never gets or uses more. A percentage is of the whole cluster, not of the \
     parent.",
);
static ACTIVITY: Column = column(
    "activity",
    "Activity",
    Tone::Usage,
    "Whether an application is running in the queue. The file does not say, so every queue is \
     taken to be busy until you make it idle.",
);
static STEADY: Column = column(
    "steady_fair_share",
    "Steady share",
    Tone::Result,
    "What the queue is owed if every queue is busy. It is only shown: the scheduler does not act \
     on it.",
);
static INSTANTANEOUS: Column = column(
    "instantaneous_fair_share",
    "Instantaneous share",
    Tone::Result,
    "What the queue is owed now, with idle queues left out. Preemption and the AM limit go by it. \
     It is no limit: a queue may use what others leave free.",
);
static AM_SHARE: Column = column(
    "max_am_share",
    "maxAMShare",
    Tone::Shares,
    "The part of a leaf’s instantaneous share that application masters may take. Each application \
     needs one master to start. -1 switches the limit off.",
);
static AM_LIMIT: Column = column(
    "am_limit",
    "AM limit",
    Tone::Result,
    "The room for application masters (AMs). Once it is full, new applications wait in ACCEPTED, \
     however empty the cluster is.",
);
static STEADY_FRACTION: Column = column(
    "steady_fraction",
    "Steady",
    Tone::Shares,
    "The steady share’s part of the cluster’s memory.",
);
static INSTANTANEOUS_FRACTION: Column = column(
    "instantaneous_fraction",
    "Now",
    Tone::Result,
    "The instantaneous share’s part of the cluster’s memory.",
);
static EXISTENCE: Column = column(
    "existence",
    "Exists",
    Tone::Plain,
    "Whether the queue comes from the file, from a placement rule or from Hadoop itself, or is \
     never created.",
);
static POLICY: Column = column(
    "policy",
    "schedulingPolicy",
    Tone::Plain,
    "How the queue divides its share. fair looks at memory alone, drf at every resource, and fifo \
     (leaves only) serves the oldest application first.",
);
static MAX_APPS: Column = column(
    "max_running_apps",
    "maxRunningApps",
    Tone::Shares,
    "How many applications may run at once in the queue and all below it.",
);
static MAX_CHILD: Column = column(
    "max_child_resources",
    "maxChildResources",
    Tone::Shares,
    "The cap of each child that a placement rule creates. Children in the file do not get it.",
);
static MAX_CONTAINER: Column = column(
    "max_container_allocation",
    "maxContainerAllocation",
    Tone::Shares,
    "The largest single container that may be asked for. The cluster’s own maximum holds too.",
);
static MIN_TIMEOUT: Column = column(
    "min_share_preemption_timeout",
    "minSharePreemptionTimeout",
    Tone::Plain,
    "How many seconds the queue waits below its minimum before it takes containers from others, \
     if preemption is switched on.",
);
static FAIR_TIMEOUT: Column = column(
    "fair_share_preemption_timeout",
    "fairSharePreemptionTimeout",
    Tone::Plain,
    "How many seconds the queue waits below its threshold before it takes containers from others, \
     if preemption is switched on.",
);
static THRESHOLD: Column = column(
    "fair_share_preemption_threshold",
    "fairSharePreemptionThreshold",
    Tone::Plain,
    "The part of its instantaneous share, from 0 to 1, below which the queue counts as starved.",
);
static PREEMPTABLE: Column = column(
    "allow_preemption_from",
    "allowPreemptionFrom",
    Tone::Plain,
    "Whether other queues may take its containers. false also protects every queue below it.",
);

static MEASURES: [(&Column, Measure); 19] = [
    (&WEIGHT, Measure::Setting(Key::Weight)),
    (&MIN, Measure::Setting(Key::Min)),
    (&MAX, Measure::Setting(Key::Max)),
    (&ACTIVITY, Measure::Activity),
    (&STEADY, Measure::Share(Share::Steady)),
    (&INSTANTANEOUS, Measure::Share(Share::Instantaneous)),
    (&AM_SHARE, Measure::Setting(Key::AmShare)),
    (&AM_LIMIT, Measure::AmLimit),
    (&STEADY_FRACTION, Measure::Fraction(Share::Steady)),
    (
        &INSTANTANEOUS_FRACTION,
        Measure::Fraction(Share::Instantaneous),
    ),
    (&EXISTENCE, Measure::Existence),
    (&POLICY, Measure::Setting(Key::Policy)),
    (&MAX_APPS, Measure::Setting(Key::MaxApps)),
    (&MAX_CHILD, Measure::Setting(Key::MaxChild)),
    (&MAX_CONTAINER, Measure::Setting(Key::MaxContainer)),
    (&MIN_TIMEOUT, Measure::Setting(Key::MinTimeout)),
    (&FAIR_TIMEOUT, Measure::Setting(Key::FairTimeout)),
    (&THRESHOLD, Measure::Setting(Key::Threshold)),
    (&PREEMPTABLE, Measure::Setting(Key::Preemptable)),
];

pub static DETAILS: &[&Column] = &[
    &STEADY_FRACTION,
    &INSTANTANEOUS_FRACTION,
    &EXISTENCE,
    &POLICY,
    &MAX_APPS,
    &MAX_CHILD,
    &MAX_CONTAINER,
    &MIN_TIMEOUT,
    &FAIR_TIMEOUT,
    &THRESHOLD,
    &PREEMPTABLE,
];

pub static INSTANTANEOUS_SHARES: Algorithm = Algorithm {
    key: "instantaneous",
    name: "Instantaneous shares",
    name_heading: "Queue",
    columns: &[
        &WEIGHT,
        &MIN,
        &MAX,
        &ACTIVITY,
        &STEADY,
        &INSTANTANEOUS,
        &AM_SHARE,
        &AM_LIMIT,
    ],
    bars: &[
        (&STEADY_FRACTION, "steady share"),
        (&INSTANTANEOUS_FRACTION, "share now"),
    ],
    figure: &INSTANTANEOUS_FRACTION,
    result: &INSTANTANEOUS,
    ladder: "Memory",
};

pub static STEADY_SHARES: Algorithm = Algorithm {
    key: "steady",
    name: "Steady shares",
    figure: &STEADY_FRACTION,
    result: &STEADY,
    ..INSTANTANEOUS_SHARES
};

impl Measure {
    /// What the column with that key holds.
    pub fn of(key: &str) -> Option<Self> {
        (MEASURES.iter().find(|pair| pair.0.key == key)).map(|pair| pair.1)
    }

    pub fn column(self) -> &'static Column {
        (MEASURES.iter().find(|pair| pair.1 == self)).map_or(&MAX_APPS, |pair| pair.0)
    }
}

impl Share {
    pub fn word(self) -> &'static str {
        match self {
            Self::Steady => "steady",
            Self::Instantaneous => "instantaneous",
        }
    }
}
