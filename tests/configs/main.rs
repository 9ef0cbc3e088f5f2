//! What holds for all three schedulers that read a config: pauses, limits and findings at scale.

mod allocations;
mod changes;
mod findings;
mod limits;
mod links;
mod pauses;
mod saved;
mod texts;
