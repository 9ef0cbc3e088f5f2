//! `make bench`: how long each feature takes, and each scheduler beside the real one.
//!
//! `cargo bench --bench speed -- trees` only writes the trees to `target/bench`, and `-- real`
//! only runs the real schedulers.

mod clock;
mod features;
mod real;
mod trees;

use std::error::Error;

use sharetree::scheduler::SCHEDULERS;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let words: Vec<String> = std::env::args().skip(1).collect();
    match words.first().map(String::as_str) {
        Some("trees") => trees::write_all(),
        Some("real") => real::print(),
        _ => features::print(&[SCHEDULERS[0].examples[0].text, &trees::recorded()?]),
    }
}
