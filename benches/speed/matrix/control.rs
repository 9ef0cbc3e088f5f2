//! How work that is exactly linear grows on this machine.

use std::hint::black_box;

use super::meter::{self, Meter};
use crate::Outcome;
use crate::trees::SIZES;

/// About as large as a row of a tree.
type Record = [usize; 32];

pub fn print() -> Outcome {
    const PRIME: usize = 104_729;
    meter::keep_freed_memory();
    let [_, _, large, largest] = SIZES;
    println!("{:28}{:>8}{:>8}", "Ten times the records", "warm", "cold");
    for (name, stride, passes) in [
        ("one pass in order", 1, 1),
        ("ten passes in order", 1, 10),
        ("one pass out of order", PRIME, 1),
        ("ten passes out of order", PRIME, 10),
    ] {
        print!("{name:28}");
        for is_warm in [true, false] {
            let seconds = |nodes| -> Outcome<f64> {
                let records: Vec<Record> = vec![[1; _]; nodes];
                let order: Vec<_> = (0..nodes).map(|at| at * stride % nodes).collect();
                let add_up = |&at: &usize| black_box(records[at].iter().sum::<usize>());
                let work = || (0..passes).flat_map(|_| &order).map(add_up).sum::<usize>();
                Ok(Meter { nodes, is_warm }.call(work)?.seconds)
            };
            print!("{:>7.1}x", seconds(largest)? / seconds(large)?);
        }
        println!();
    }
    Ok(())
}
