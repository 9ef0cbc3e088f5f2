//! One libFuzzer program for every target. `TARGET` picks it, and `FOLDER` is where it works.

#![no_main]

#[path = "../../tests/support/dice.rs"]
mod dice;
mod faults;
mod mutate;
mod seeds;
mod targets;
mod usage;

use std::path::PathBuf;
use std::sync::LazyLock;

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};

use targets::Target;

static TARGET: LazyLock<Target> = LazyLock::new(|| Target::named(&variable("TARGET")));
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| variable("FOLDER").into());

fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| panic!("{name} is not set: use fuzz/run"))
}

fuzz_target!(
    init: {
        seeds::write(*TARGET, &FOLDER.join("corpus"));
        faults::note_panics();
    },
    |bytes: &[u8]| -> Corpus {
        faults::keep(&FOLDER.join("faults"), bytes, || TARGET.run(bytes))
    }
);

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::mutate(data, size, most, &mut dice::Dice::new(seed.into()))
});
