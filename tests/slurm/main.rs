//! The Slurm engine against what real Slurm printed.

mod answers;
mod asking;
mod commands;
mod conformance;
mod cropping;
mod edits;
mod excerpts;
mod f80;
mod findings;
#[path = "../support/mangle.rs"]
mod mangle;
mod partial;
mod properties;
mod recording;
mod unseen;
mod wording;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}
