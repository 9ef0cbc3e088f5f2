//! The keys of queues.yaml, and what each holds.

use crate::config::spelling::meant;

pub enum Form {
    Text(Meaning),
    Flag,
    Count,
    Real,
    List(&'static Form),
    /// Any keys.
    Map(&'static Form),
    Properties,
    /// These keys and no others.
    Record(&'static [(&'static str, &'static Form)]),
}

/// What a text is, as far as a link must know.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// It names nobody.
    Word,
    /// The name of a rule, a policy or the like.
    Choice,
    Property,
    Quantity,
    /// Nothing that is shown depends on it.
    Unused,
    Label,
    Partition,
    Queue,
    Path,
    User,
    Group,
    UserPattern,
    GroupPattern,
    Access,
}

use Form::{Count, Flag, List, Map, Properties, Real, Record, Text};

pub static WORD: Form = Text(Meaning::Word);
pub static AMOUNTS: Form = Map(&Text(Meaning::Quantity));
static CHOICE: Form = Text(Meaning::Choice);

pub static FILE: Form = Record(&[
    ("partitions", &List(&PARTITION)),
    ("checksum", &Text(Meaning::Unused)),
]);

pub static PARTITION: Form = Record(&[
    ("name", &Text(Meaning::Partition)),
    ("queues", &List(&QUEUE)),
    ("placementrules", &List(&RULE)),
    ("limits", &LIMITS),
    (
        "preemption",
        &Record(&[("enabled", &Flag), ("quotapreemptionenabled", &Flag)]),
    ),
    (
        "nodesortpolicy",
        &Record(&[("type", &CHOICE), ("resourceweights", &Map(&Real))]),
    ),
    ("usergroupresolver", &Record(&[("type", &CHOICE)])),
]);

pub static QUEUE: Form = Record(&[
    ("name", &Text(Meaning::Queue)),
    ("parent", &Flag),
    ("resources", &RESOURCES),
    ("maxapplications", &Count),
    ("properties", &Properties),
    ("adminacl", &Text(Meaning::Access)),
    ("submitacl", &Text(Meaning::Access)),
    ("childtemplate", &TEMPLATE),
    ("queues", &List(&QUEUE)),
    ("limits", &LIMITS),
]);

static RESOURCES: Form = Record(&[("guaranteed", &AMOUNTS), ("max", &AMOUNTS)]);

static TEMPLATE: Form = Record(&[
    ("maxapplications", &Count),
    ("properties", &Properties),
    ("resources", &RESOURCES),
]);

static LIMITS: Form = List(&Record(&[
    ("limit", &Text(Meaning::Label)),
    ("users", &List(&Text(Meaning::User))),
    ("groups", &List(&Text(Meaning::Group))),
    ("maxresources", &AMOUNTS),
    ("maxapplications", &Count),
]));

static RULE: Form = Record(&[
    ("name", &CHOICE),
    ("create", &Flag),
    ("filter", &FILTER),
    ("parent", &RULE),
    ("value", &Text(Meaning::Path)),
]);

static FILTER: Form = Record(&[
    ("type", &CHOICE),
    ("users", &List(&Text(Meaning::UserPattern))),
    ("groups", &List(&Text(Meaning::GroupPattern))),
]);

pub const OFFSET: &str = "priority.offset";
pub const PRIORITY_POLICY: &str = "priority.policy";
pub const SORT_PRIORITY: &str = "application.sort.priority";

/// What a property takes.
pub enum Takes {
    /// One of these in any letter case.
    Word(&'static [&'static str]),
    ExactWord(&'static [&'static str]),
    Offset,
    Count,
    Duration,
}

pub static PROPERTIES: [(&str, Takes); 9] = [
    (OFFSET, Takes::Offset),
    (PRIORITY_POLICY, Takes::Word(&["default", "fence"])),
    (SORT_PRIORITY, Takes::Word(&["enabled", "disabled"])),
    (
        "application.sort.policy",
        Takes::ExactWord(&["fifo", "fair"]),
    ),
    ("application.unschedasks.backoff", Takes::Count),
    ("application.unschedasks.backoff.delay", Takes::Duration),
    (
        "preemption.policy",
        Takes::Word(&["default", "fence", "disabled"]),
    ),
    ("preemption.delay", Takes::Duration),
    ("preemption.quota.delay", Takes::Duration),
];

/// Whether `text` is, or was meant to be, a kind of rule, filter, node sort or group resolver.
pub fn is_choice(text: &str) -> bool {
    let words = "provided user fixed tag test recovery allow deny fair binpacking os ldap";
    meant(text, words.split(' ')).is_some()
}

/// The property that `key` is, or was meant to be.
pub fn property_meant(key: &str) -> Option<&'static str> {
    meant(key, PROPERTIES.iter().map(|each| each.0))
}

/// What a property should have been, unless `text` will do.
pub fn wanted(takes: &Takes, text: &str) -> Option<String> {
    let (fits, wanted) = match takes {
        Takes::Word(words) => (
            words.iter().any(|word| word.eq_ignore_ascii_case(text)),
            words.join(" or "),
        ),
        Takes::ExactWord(words) => (words.contains(&text), words.join(" or ")),
        Takes::Offset => (
            text.parse::<i32>().is_ok(),
            "a whole number of up to about 2 billion".into(),
        ),
        Takes::Count => (text.parse::<u64>().is_ok(), "a whole number".into()),
        Takes::Duration => {
            let is_number = |c: char| c.is_ascii_digit() || c == '.';
            let mut units = text
                .trim_start_matches('+')
                .split(is_number)
                .filter(|unit| !unit.is_empty());
            let fits = units
                .all(|unit| matches!(unit, "ns" | "us" | "µs" | "ms" | "s" | "m" | "h"))
                && !text.ends_with(is_number)
                && text.contains(|c| ('1'..='9').contains(&c));
            (fits, "a length of time such as 30s or 5m".into())
        }
    };
    (!fits).then_some(wanted)
}

impl Form {
    /// The keys of a record.
    pub fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        let fields = if let Record(fields) = *self {
            fields
        } else {
            &[]
        };
        fields.iter().map(|field| field.0)
    }

    /// The form of what lies one step further in, under a key or at a place in a list.
    pub fn inner(&self, step: &str) -> Option<&'static Self> {
        match *self {
            Record(fields) => fields.iter().find(|each| each.0 == step).map(|each| each.1),
            List(form) | Map(form) => Some(form),
            Properties => Some(&Text(Meaning::Property)),
            Text(_) | Flag | Count | Real => None,
        }
    }

    /// As [`Form::inner`], also for a misspelt key.
    pub fn inner_meant(&self, step: &str) -> Option<&'static Self> {
        (self.inner(step)).or_else(|| self.inner(meant(step, self.keys())?))
    }
}

pub fn is_name(name: &str, others: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && is_made_of(name, others)
}

fn is_made_of(name: &str, others: &str) -> bool {
    (name.chars()).all(|c| c.is_ascii_alphanumeric() || c == '_' || others.contains(c))
}

pub const QUEUE_NAME_RULE: &str =
    "A queue’s name has 1 to 64 characters: letters from a to z, digits, and _ : # / @ or -.";

pub fn is_queue_name(name: &str) -> bool {
    (1..=64).contains(&name.len()) && is_made_of(name, ":#/@-")
}

pub fn is_user_name(name: &str) -> bool {
    is_name(name.strip_suffix('$').unwrap_or(name), ":#/.@-")
}

pub fn is_group_name(name: &str) -> bool {
    is_name(name, ":.-")
}
