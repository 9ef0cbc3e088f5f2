//! What only a scheduler that reads a config file needs. The first download leaves it out.

mod changes;
mod export;
mod listing;
mod node;
pub mod scope;
pub mod sheet;
mod source;
