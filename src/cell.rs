//! Values: the table's columns, what stands in them, and how each is known.

use serde::{Serialize, Serializer};

use crate::NodeId;
use crate::prose::{Prose, Tone};

/// One kind of value, under the scheduler's own name for it.
#[derive(Debug, PartialEq, Eq)]
pub struct Column {
    /// Its name in JSON, edits and links, which never changes.
    pub key: &'static str,
    /// The scheduler's heading.
    pub name: &'static str,
    /// What it means, for a newcomer.
    pub help: &'static str,
    pub tone: Tone,
}

/// One value of one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellId {
    pub node: NodeId,
    pub column: &'static Column,
}

/// A value, with all that a front end shows about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub value: Value,
    /// As the scheduler would print it. A range where only that is known, and "?" where nothing
    /// is. Empty where the column does not apply to the node.
    pub text: String,
    pub known: Known,
    /// The least and the most that it can be, where the input does not fix it.
    pub range: Option<(f64, f64)>,
    /// The step from which it shows.
    pub revealed: usize,
    /// The result that the input itself showed here, which is never passed off as ours.
    pub printed: Option<Value>,
    /// Whether an unedited tree's value disagrees with `printed`.
    pub differs: bool,
    /// How to change it with [`crate::Edit::Set`], if it can be changed.
    pub input: Option<Input>,
}

/// How an editable value is typed or dragged.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// What the text box starts with.
    pub text: String,
    /// Where a drag starts. Drags give whole numbers from 0 up.
    pub number: f64,
    /// Words that it takes beside numbers.
    pub words: &'static [&'static str],
}

/// A number, a word or an amount of each resource. Unset, zero and unlimited all differ.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Not set, not applicable, or [`Known::Unknown`].
    Unset,
    Whole(u64),
    Real(f64),
    Text(String),
    /// No limit. In JSON it is "unlimited".
    Unlimited,
    /// An amount for each resource, the most telling first. In JSON it is an object.
    Vector(Vec<(String, Value)>),
}

/// How a value is known, from the firmest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Known {
    /// The input or an edit says so.
    Given,
    /// Worked out from given values alone.
    Computed,
    /// It rests on something that was read between the input's lines.
    Inferred,
    Unknown,
}

/// Where a value comes from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Derivation {
    /// "LevelFS of bo".
    pub title: Prose,
    /// The formula in words, then with this tree's numbers, each leading to its own derivation.
    /// Empty for a value that was simply given.
    pub formula: Vec<Prose>,
    /// What it means, and how it is known.
    pub notes: Vec<Prose>,
}

impl Value {
    /// What to compare it by. For a vector, that is its first amount.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(whole) => Some(whole as f64),
            Self::Real(real) => Some(real),
            Self::Unlimited => Some(f64::INFINITY),
            Self::Vector(ref amounts) => amounts.first()?.1.number(),
            Self::Unset | Self::Text(_) => None,
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const LARGEST_SAFE_IN_JAVASCRIPT: u64 = 1 << 53;
        match *self {
            Self::Unset => serializer.serialize_none(),
            Self::Whole(whole) if whole > LARGEST_SAFE_IN_JAVASCRIPT => {
                serializer.collect_str(&whole)
            }
            Self::Whole(whole) => serializer.serialize_u64(whole),
            Self::Real(real) if real.is_finite() => serializer.serialize_f64(real),
            Self::Real(real) => serializer.collect_str(&real),
            Self::Text(ref text) => serializer.serialize_str(text),
            Self::Unlimited => serializer.serialize_str("unlimited"),
            Self::Vector(ref amounts) => {
                serializer.collect_map(amounts.iter().map(|(name, amount)| (name.as_str(), amount)))
            }
        }
    }
}
