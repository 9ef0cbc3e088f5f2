//! The parts of an explainer. Each draws the state and sends actions.

pub mod answers;
mod cell;
pub mod config;
pub mod detail;
mod finder;
pub mod findings;
pub mod lines;
mod plot;
mod row;
mod rows;
pub mod settings;
mod sideways;
mod sight;
pub mod stage;
mod svg;
pub mod table;
mod table_keys;
pub mod toolbar;
pub mod transport;
mod widths;
