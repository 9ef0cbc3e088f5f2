//! The keys that Hadoop 3.4 reads.

pub(super) use super::PREFIX;

pub const QUEUES: &str = "queues";
pub const CAPACITY: &str = "capacity";
pub const MAXIMUM: &str = "maximum-capacity";
pub const STATE: &str = "state";
pub const LABELS: &str = "accessible-node-labels";
pub const DEFAULT_LABEL: &str = "default-node-label-expression";
pub const USER_PERCENT: &str = "minimum-user-limit-percent";
pub const USER_FACTOR: &str = "user-limit-factor";
pub const AM_PERCENT: &str = "maximum-am-resource-percent";
pub const APPLICATIONS: &str = "maximum-applications";
pub const APPLICATIONS_EACH: &str = "global-queue-max-application";
pub const PARALLEL: &str = "max-parallel-apps";
pub const ORDERING: &str = "ordering-policy";
pub const ALLOW_ZERO: &str = "allow-zero-capacity-sum";
pub const ALLOCATION: &str = "maximum-allocation";
pub const ALLOCATION_PARTS: [&str; 2] = ["maximum-allocation-mb", "maximum-allocation-vcores"];
pub const LONGEST_LIFE: &str = "maximum-application-lifetime";
pub const DEFAULT_LIFE: &str = "default-application-lifetime";
pub const RESERVABLE: &str = "reservable";
pub const MANAGED: &str = "auto-create-child-queue.enabled";
pub const MANAGED_MOST: &str = "auto-create-child-queue.max-queues";
pub const MANAGED_STRICT: &str = "auto-create-child-queue.fail-on-exceeding-parent-capacity";
pub const FLEXIBLE: &str = "auto-queue-creation-v2.enabled";
pub const FLEXIBLE_MOST: &str = "auto-queue-creation-v2.max-queues";
pub const FLEXIBLE_DEPTH: &str = "auto-queue-creation-v2.maximum-queue-depth";
pub const LEGACY: &str = "legacy-queue-mode.enabled";
pub const CALCULATOR: &str = "resource-calculator";
pub const MAPPINGS: &str = "queue-mappings";
pub const USER_SETTINGS: &str = "user-settings";

/// The two access lists that let their members submit.
pub const ACCESS: [&str; 2] = ["acl_submit_applications", "acl_administer_queue"];

pub const MANAGED_TEMPLATE: &str = "leaf-queue-template.";
pub const TEMPLATE: &str = "auto-queue-creation-v2.template.";
pub const LEAF_TEMPLATE: &str = "auto-queue-creation-v2.leaf-template.";
pub const PARENT_TEMPLATE: &str = "auto-queue-creation-v2.parent-template.";
pub const TEMPLATES: [&str; 4] = [MANAGED_TEMPLATE, TEMPLATE, LEAF_TEMPLATE, PARENT_TEMPLATE];

/// The keys of yarn-site.xml that matter here: the smallest container, then the largest.
pub const SITE: [[&str; 2]; 2] = [
    [
        "yarn.scheduler.minimum-allocation-mb",
        "yarn.scheduler.minimum-allocation-vcores",
    ],
    [
        "yarn.scheduler.maximum-allocation-mb",
        "yarn.scheduler.maximum-allocation-vcores",
    ],
];

/// Where a key has an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum On {
    Any,
    Leaf,
    Parent,
}

const ANY: &[&str] = &[
    QUEUES,
    CAPACITY,
    MAXIMUM,
    STATE,
    LABELS,
    DEFAULT_LABEL,
    PARALLEL,
    ORDERING,
    ALLOCATION,
    ALLOCATION_PARTS[0],
    ALLOCATION_PARTS[1],
    LONGEST_LIFE,
    DEFAULT_LIFE,
    RESERVABLE,
    MANAGED,
    FLEXIBLE,
    "priority",
    "disable_preemption",
    "intra-queue-preemption.disable_preemption",
    "multi-node-sorting.policy",
    ACCESS[0],
    ACCESS[1],
    "acl_administer_reservations",
    "acl_list_reservations",
    "acl_submit_reservations",
    "auto-queue-creation-v2.queue-auto-removal.enable",
];

const LEAF: &[&str] = &[
    USER_PERCENT,
    USER_FACTOR,
    AM_PERCENT,
    APPLICATIONS,
    "default-application-priority",
    "acl_application_max_priority",
    "average-capacity",
    "instantaneous-max-capacity",
    "reservation-window",
    "reservation-policy",
    "reservation-agent",
    "reservation-planner",
    "reservation-move-on-expiry",
    "reservation-enforcement-window",
    "show-reservations-as-queues",
];

const PARENT: &[&str] = &[
    ALLOW_ZERO,
    MANAGED_MOST,
    MANAGED_STRICT,
    FLEXIBLE_MOST,
    FLEXIBLE_DEPTH,
    "auto-create-child-queue.management-policy",
];

/// What can follow a label.
pub const BY_LABEL: [&str; 3] = [CAPACITY, MAXIMUM, AM_PERCENT];

/// The keys that belong to no queue.
pub const GLOBAL: &[&str] = &[
    APPLICATIONS,
    APPLICATIONS_EACH,
    AM_PERCENT,
    USER_PERCENT,
    USER_FACTOR,
    PARALLEL,
    LEGACY,
    CALCULATOR,
    MAPPINGS,
    FLEXIBLE_DEPTH,
    "queue-mappings-override.enable",
    "node-locality-delay",
    "rack-locality-additional-delay",
    "rack-locality-full-reset",
    "user-metrics.enable",
    "reservations-continue-look-all-nodes",
    "skip-allocate-on-nodes-with-reserved-containers",
    "per-node-heartbeat.maximum-offswitch-assignments",
    "per-node-heartbeat.multiple-assignments-enabled",
    "per-node-heartbeat.maximum-container-assignments",
    "schedule-asynchronously.enable",
    "schedule-asynchronously.maximum-threads",
    "schedule-asynchronously.maximum-pending-backlogs",
    "schedule-asynchronously.scheduling-interval-ms",
    "application.fail-fast",
    "workflow-priority-mappings",
    "workflow-priority-mappings-override.enable",
    "lazy-preemption-enabled",
    "mapping-rule-format",
    "mapping-rule-json",
    "mapping-rule-json-file",
    "multi-node-placement-enabled",
    "multi-node-sorting.policy",
    "auto-queue-creation-v2.queue-expiration-time",
    "queue.auto.refresh.monitoring-interval",
    "user.max-parallel-apps",
];

/// `name` for one partition.
pub fn labelled(label: &str, name: &str) -> String {
    match label {
        "" => name.into(),
        _ => format!("{LABELS}.{label}.{name}"),
    }
}

/// The label that a queue's key is for, and the rest of the key.
pub fn label_of(suffix: &str) -> Option<(&str, &str)> {
    suffix
        .strip_prefix(LABELS)?
        .strip_prefix('.')?
        .split_once('.')
}

/// The user whose weight a queue's key sets.
pub fn user_of(suffix: &str) -> Option<&str> {
    (suffix.strip_prefix(USER_SETTINGS)?.strip_prefix('.')?).strip_suffix(".weight")
}

/// Every key that a queue can have, apart from those that hold a name.
pub fn of_queues() -> impl Iterator<Item = &'static str> {
    ANY.iter().chain(LEAF).chain(PARENT).copied()
}

/// Where the key that ends in `suffix` has an effect. `None` if Hadoop never reads it.
pub fn effect(suffix: &str) -> Option<On> {
    let template = |prefix: &&str| suffix.trim_start_matches("*.").strip_prefix(*prefix);
    match TEMPLATES.iter().find_map(template) {
        Some(inner) if suffix.starts_with('*') => plain_effect(inner).and(Some(On::Any)),
        Some(inner) => plain_effect(inner).and(Some(On::Parent)),
        None => plain_effect(suffix),
    }
}

fn plain_effect(suffix: &str) -> Option<On> {
    let name = match label_of(suffix) {
        Some((_, name)) if BY_LABEL.contains(&name) => name,
        _ => suffix,
    };
    match name {
        _ if ANY.contains(&name) || user_of(name).is_some() => Some(On::Any),
        _ if LEAF.contains(&name) || name.starts_with("ordering-policy.") => Some(On::Leaf),
        _ => PARENT.contains(&name).then_some(On::Parent),
    }
}

/// Whether Hadoop reads this key of no queue.
pub fn is_global(suffix: &str) -> bool {
    let families = [
        "multi-node-sorting.policy.",
        "ordering-policy.priority-utilization.",
    ];
    GLOBAL.contains(&suffix)
        || families.iter().any(|family| suffix.starts_with(family))
        || (suffix.starts_with("user.") && suffix.ends_with(".max-parallel-apps"))
}
