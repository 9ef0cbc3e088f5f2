//! `make bench`: how long each feature takes, and each scheduler beside the real one.
//!
//! After `cargo bench --bench speed --`:
//!
//! - nothing measures every feature on every tree, and writes `target/bench/native.json`;
//! - words such as `slurm deep 20000 edit` measure only a part of that;
//! - `warm` among them lets each feature find its data in the processor's caches;
//! - `control` shows how work that is exactly linear grows on this machine;
//! - `trees` writes the trees and their `index.json` to `target/bench`;
//! - `real` times the real schedulers beside us.

mod caches;
mod matrix;
mod real;
mod trees;

use std::error::Error;

use matrix::meter;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let words: Vec<String> = (std::env::args().skip(1))
        .filter(|word| word != "--bench")
        .collect();
    match words.first().map(String::as_str) {
        Some("trees") => trees::write_all(),
        Some("control") => matrix::control::print(),
        Some("real") => real::print(),
        Some(meter::WATCH) => meter::watch(&words[1..]),
        _ => matrix::run(&words),
    }
}
