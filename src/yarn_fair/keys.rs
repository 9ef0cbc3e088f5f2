//! The settings that the file can hold, and how each is read.

use super::sizes::{Fault, Size, UNLIMITED};
use crate::config::java;

pub const ALLOCATIONS: &str = "allocations";
pub const PLACEMENT: &str = "queuePlacementPolicy";
pub const USER: &str = "user";
pub const RESERVATION: &str = "reservation";
/// The tag by which a Spark pool file gives itself away.
pub const SPARK_MINIMUM: &str = "minShare";
pub const ACLS: [&str; 5] = [
    "aclSubmitApps",
    "aclAdministerApps",
    "aclAdministerReservations",
    "aclListReservations",
    "aclSubmitReservations",
];
/// Settings of the whole file that name a class. They have no bearing on shares.
pub const RESERVATION_CLASSES: [&str; 3] = [
    "reservation-agent",
    "reservation-planner",
    "reservation-policy",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Weight,
    Min,
    Max,
    AmShare,
    Policy,
    MaxApps,
    MaxChild,
    MaxContainer,
    MinTimeout,
    FairTimeout,
    Threshold,
    Preemptable,
    UserApps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    Fair,
    Drf,
    Fifo,
}

/// A value as Hadoop holds it.
#[derive(Clone, Debug, PartialEq)]
pub enum Parsed {
    Real(f32),
    Whole(i64),
    Size(Size),
    Policy(Policy),
    Flag(bool),
}

impl Key {
    pub const ALL: [Self; 13] = [
        Self::Weight,
        Self::Min,
        Self::Max,
        Self::AmShare,
        Self::Policy,
        Self::MaxApps,
        Self::MaxChild,
        Self::MaxContainer,
        Self::MinTimeout,
        Self::FairTimeout,
        Self::Threshold,
        Self::Preemptable,
        Self::UserApps,
    ];

    /// Its tags inside a queue, the usual one first.
    pub fn queue_tags(self) -> &'static [&'static str] {
        match self {
            Self::Weight => &["weight"],
            Self::Min => &["minResources"],
            Self::Max => &["maxResources"],
            Self::AmShare => &["maxAMShare"],
            Self::Policy => &["schedulingPolicy", "schedulingMode"],
            Self::MaxApps => &["maxRunningApps"],
            Self::MaxChild => &["maxChildResources"],
            Self::MaxContainer => &["maxContainerAllocation"],
            Self::MinTimeout => &["minSharePreemptionTimeout"],
            Self::FairTimeout => &["fairSharePreemptionTimeout"],
            Self::Threshold => &["fairSharePreemptionThreshold"],
            Self::Preemptable => &["allowPreemptionFrom"],
            Self::UserApps => &[],
        }
    }

    /// The tags of its default for the whole file, the usual one first.
    pub fn file_tags(self) -> &'static [&'static str] {
        match self {
            Self::Max => &["queueMaxResourcesDefault"],
            Self::AmShare => &["queueMaxAMShareDefault"],
            Self::Policy => &["defaultQueueSchedulingPolicy", "defaultQueueSchedulingMode"],
            Self::MaxApps => &["queueMaxAppsDefault"],
            Self::MinTimeout => &["defaultMinSharePreemptionTimeout"],
            Self::FairTimeout => &[
                "defaultFairSharePreemptionTimeout",
                "fairSharePreemptionTimeout",
            ],
            Self::Threshold => &["defaultFairSharePreemptionThreshold"],
            Self::UserApps => &["userMaxAppsDefault"],
            _ => &[],
        }
    }

    /// Its usual tag.
    pub fn tag(self) -> &'static str {
        (self.queue_tags().first()).unwrap_or_else(|| &self.file_tags()[0])
    }

    pub fn in_queue(tag: &str) -> Option<Self> {
        (Self::ALL.into_iter()).find(|key| key.queue_tags().contains(&tag))
    }

    pub fn in_file(tag: &str) -> Option<Self> {
        (Self::ALL.into_iter()).find(|key| key.file_tags().contains(&tag))
    }

    /// Whether a queue without it takes its parent's.
    pub fn is_inherited(self) -> bool {
        use Key::{FairTimeout, MaxContainer, MinTimeout, Preemptable, Threshold};
        [
            MaxContainer,
            MinTimeout,
            FairTimeout,
            Threshold,
            Preemptable,
        ]
        .contains(&self)
    }

    pub fn is_size(self) -> bool {
        [Self::Min, Self::Max, Self::MaxChild, Self::MaxContainer].contains(&self)
    }

    /// Reads a trimmed value. `resources` names those of the cluster.
    pub fn read(self, text: &str, resources: &[String]) -> Result<Parsed, Fault> {
        const NO_NUMBER: Fault = Fault::Because("it is not a plain number");
        const NOT_WHOLE: Fault = Fault::Because("it is not a whole number, or is too large");
        let fraction = || java::float(text).ok_or(NO_NUMBER);
        Ok(match self {
            Self::Preemptable => Parsed::Flag(text.eq_ignore_ascii_case("true")),
            _ if text.is_empty() => return Err(Fault::Empty),
            Self::Weight => Parsed::Real(java::double(text).ok_or(NO_NUMBER)? as f32),
            Self::AmShare => Parsed::Real(fraction()?.clamp(f32::NEG_INFINITY, 1.0)),
            Self::Threshold => Parsed::Real(fraction()?.clamp(0.0, 1.0)),
            Self::MaxApps | Self::UserApps => {
                Parsed::Whole(java::int(text).ok_or(NOT_WHOLE)?.into())
            }
            // Hadoop keeps milliseconds.
            Self::MinTimeout | Self::FairTimeout => {
                Parsed::Whole(java::long(text).ok_or(NOT_WHOLE)?.wrapping_mul(1000) / 1000)
            }
            Self::Policy => Parsed::Policy(Policy::read(text)?),
            Self::Min => Parsed::Size(Size::read(text, resources, 0)?),
            Self::Max | Self::MaxChild | Self::MaxContainer => {
                Parsed::Size(Size::read(text, resources, UNLIMITED)?)
            }
        })
    }
}

/// Whether Hadoop reads `tag` directly inside `allocations`, and nowhere else.
pub fn is_of_file(tag: &str) -> bool {
    let is_default = Key::in_file(tag).is_some() && Key::in_queue(tag).is_none();
    is_default || [PLACEMENT, USER].contains(&tag) || RESERVATION_CLASSES.contains(&tag)
}

/// Every tag that holds a value, in a queue or in the whole file.
pub fn value_tags() -> impl Iterator<Item = &'static str> {
    let tags = Key::ALL.into_iter();
    let tags = tags.flat_map(|key| key.queue_tags().iter().chain(key.file_tags()));
    tags.copied().chain(ACLS)
}

impl Policy {
    pub const NAMES: &[&str] = &["fair", "drf", "fifo"];

    fn read(text: &str) -> Result<Self, Fault> {
        const PACKAGE: &str =
            "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.policies.";
        match (&*text.to_lowercase(), text.strip_prefix(PACKAGE)) {
            ("fair", _) | (_, Some("FairSharePolicy")) => Ok(Self::Fair),
            ("drf", _) | (_, Some("DominantResourceFairnessPolicy")) => Ok(Self::Drf),
            ("fifo", _) | (_, Some("FifoPolicy")) => Ok(Self::Fifo),
            _ => Err(Fault::Because(
                "it is not fair, drf or fifo, nor a class that comes with Hadoop",
            )),
        }
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether a queue with this policy can have a child with that one.
    pub fn allows(self, child: Self) -> bool {
        self == Self::Drf || (self == Self::Fair && child != Self::Drf)
    }
}
