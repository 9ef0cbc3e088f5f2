//! Times a piece of work.

use std::hint::black_box;
use std::time::{Duration, Instant};

const LEAST_SAMPLES: usize = 7;
const LEAST_TIME: Duration = Duration::from_millis(400);
/// Quicker work is repeated within a sample, so that reading the clock does not count.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(50);

/// The median time of `work`, done again and again. Dropping its result is part of it.
pub fn warm<T>(mut work: impl FnMut() -> T) -> Duration {
    let mut repeats = 1;
    while sample(repeats, &mut work) < SHORTEST_SAMPLE {
        repeats *= 2;
    }
    let began = Instant::now();
    let mut samples = Vec::new();
    while samples.len() < LEAST_SAMPLES || began.elapsed() < LEAST_TIME {
        samples.push(sample(repeats, &mut work) / repeats);
    }
    median(samples)
}

/// The median time of `work` when none of its data is in the processor's caches.
pub fn cold<T>(mut work: impl FnMut() -> T) -> Duration {
    let samples = (0..LEAST_SAMPLES).map(|_| {
        crate::caches::empty();
        sample(1, &mut work)
    });
    median(samples.collect())
}

pub fn median(mut samples: Vec<Duration>) -> Duration {
    samples.sort();
    samples[samples.len() / 2]
}

fn sample<T>(repeats: u32, work: &mut impl FnMut() -> T) -> Duration {
    let began = Instant::now();
    for _ in 0..repeats {
        black_box(work());
    }
    began.elapsed()
}
