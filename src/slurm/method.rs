//! Which of Slurm's algorithms applies, and the settings that choose it.

use crate::prose::Span;
use crate::{Finding, Settings, prose};

/// Slurm's three ways to compute FairShare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formula {
    FairTree,
    Classic,
    DepthOblivious,
}

/// A formula with its `FairShareDampeningFactor`, which Fair Tree ignores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Method {
    pub formula: Formula,
    pub dampening: u32,
}

/// What the user has said that the paste does not.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choices {
    pub formula: Option<Formula>,
    pub dampening: Option<u32>,
    pub user_count: Option<u32>,
    /// Whether usage that the paste lacks is to count as none.
    pub idle: bool,
    /// Whether the names are stand-ins for the real ones.
    pub names_replaced: bool,
}

impl Formula {
    pub const ALL: [Self; 3] = [Self::FairTree, Self::Classic, Self::DepthOblivious];
}

impl Method {
    pub const FAIR_TREE: Self = Self {
        formula: Formula::FairTree,
        dampening: 1,
    };

    pub fn is_fair_tree(self) -> bool {
        self.formula == Formula::FairTree
    }

    /// Whether the two give the same numbers.
    pub fn matches(self, other: Self) -> bool {
        self == other || (self.is_fair_tree() && other.is_fair_tree())
    }
}

impl Choices {
    pub fn read(settings: &Settings) -> Result<Self, Finding> {
        let refusal = |key: &str, value: &str, expected: &str| {
            let message = prose!("The setting {} is “{}”.", Span::code(key), value);
            Finding::error("bad-setting", message).with_hint(prose!("Give {}.", expected))
        };
        let formula = |value: &str| {
            let key = value.to_ascii_lowercase().replace(['_', ' '], "-");
            (Formula::ALL.into_iter())
                .find(|formula| formula.algorithm().key == key)
                .ok_or_else(|| refusal("algorithm", value, "fair-tree, classic or depth-oblivious"))
        };
        let count = |key: &str, most: u32| {
            let parse = |value: &str| {
                (value.parse().ok())
                    .filter(|count| (1..=most).contains(count))
                    .ok_or_else(|| refusal(key, value, &format!("a whole number from 1 to {most}")))
            };
            settings.get(key).map(parse).transpose()
        };
        Ok(Self {
            formula: settings.get("algorithm").map(formula).transpose()?,
            dampening: count("dampening", u16::MAX.into())?,
            user_count: count("users", 1_000_000)?,
            idle: match settings.get("usage") {
                None => false,
                Some("none") => true,
                Some(other) => return Err(refusal("usage", other, "none, or leave it unset")),
            },
            names_replaced: settings.get("names") == Some("replaced"),
        })
    }
}
