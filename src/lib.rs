//! Explains a cluster scheduler's shares.
//!
//! Open a [`Document`] from text, and ask its [`Explanation`] for values, steps and findings.
//! The library has no DOM, clock, file or network: equal input gives equal output.

pub mod answer;
pub mod bands;
pub mod cell;
pub mod config;
pub mod document;
pub mod edit;
pub mod explanation;
pub mod export;
pub mod finding;
pub mod lazy;
pub mod lesson;
pub mod limits;
pub mod link;
mod lookup;
pub mod markup;
mod order;
pub mod pace;
mod pages;
pub mod picture;
pub mod prose;
pub mod report;
pub mod scheduler;
pub mod settings;
pub mod slurm;
pub mod terms;
pub mod tree;
pub mod walk;
mod yarn_capacity;
mod yarn_fair;
mod yunikorn;

pub use document::{Document, Draft};
pub use edit::Edit;
pub use explanation::Explanation;
pub use finding::Finding;
pub use settings::Settings;
pub use tree::NodeId;
