//! Measures processor time and peak memory. Neither depends much on what else the machine does.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::{env, mem};

use serde::{Deserialize, Serialize};

use crate::{Outcome, caches};

/// The argument with which this program runs [`watch`].
pub const WATCH: &str = "watch";

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Cost {
    pub seconds: f64,
    /// The most that the library has allocated at once, or that the command line has resident.
    pub bytes: usize,
}

/// Has freed memory kept for the next allocation, as it is in a browser. Otherwise only the
/// largest trees would pay the system for fresh pages each time. The command line pays for them all.
pub fn keep_freed_memory() {
    // SAFETY: these only set two of the allocator's options.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, -1);
    }
    // Nor should whichever feature comes first pay for them.
    const MOST_NEEDED: usize = 2 << 30;
    drop(black_box(vec![1_u8; MOST_NEEDED]));
}

/// Measures on one tree. Large and small trees are to meet the same conditions.
#[derive(Clone, Copy)]
pub struct Meter {
    pub nodes: usize,
    /// Whether work may find its data in the caches, left there by a run just before. Only a small
    /// tree's would fit.
    pub is_warm: bool,
}

impl Meter {
    /// The cost of `work`, with dropping its result.
    pub fn call<T>(self, mut work: impl FnMut() -> T) -> Outcome<Cost> {
        if self.is_warm {
            return self.repeated(work);
        }
        self.quickest(|| {
            caches::empty();
            Ok(sample(1, &mut work))
        })
    }

    /// The same, for work that is done many times in a row.
    pub fn repeated<T>(self, mut work: impl FnMut() -> T) -> Outcome<Cost> {
        /// Long enough for reading the clock not to count.
        const SHORTEST_SAMPLE: f64 = 2e-3;
        let mut repeats = 1;
        self.quickest(|| {
            loop {
                let cost = sample(repeats, &mut work);
                if cost.seconds * f64::from(repeats) >= SHORTEST_SAMPLE {
                    return Ok(cost);
                }
                repeats *= 4;
            }
        })
    }

    /// The cost of running `sharetree` with `arguments`.
    pub fn command(self, arguments: &[&str]) -> Outcome<Cost> {
        // A child's peak counts that of its parent, so a fresh and small process starts it.
        self.quickest(|| {
            let mut watcher = Command::new(env::current_exe()?);
            let output = watcher.arg(WATCH).args(arguments).output()?;
            let cost = serde_json::from_slice(&output.stdout);
            cost.map_err(|_| format!("{arguments:?} failed").into())
        })
    }

    /// The quickest of a few samples. A slow feature has fewer, but as many on a large tree as on
    /// a small one.
    fn quickest(self, mut sample: impl FnMut() -> Outcome<Cost>) -> Outcome<Cost> {
        const ENOUGH_SECONDS_A_NODE: f64 = 5e-6;
        const MOST_SAMPLES: u32 = 3;
        let enough = ENOUGH_SECONDS_A_NODE * self.nodes.max(10_000) as f64;
        let mut best = sample()?;
        for taken in 1..MOST_SAMPLES {
            if best.seconds * f64::from(taken) > enough {
                break;
            }
            best.seconds = best.seconds.min(sample()?.seconds);
        }
        Ok(best)
    }
}

fn sample<T>(repeats: u32, work: &mut impl FnMut() -> T) -> Cost {
    let held = HELD.load(Relaxed);
    PEAK.store(held, Relaxed);
    let began = now();
    (0..repeats).for_each(|_| drop(black_box(work())));
    Cost {
        seconds: (now() - began) / f64::from(repeats),
        bytes: PEAK.load(Relaxed) - held,
    }
}

/// Runs `sharetree`, and prints its [`Cost`].
pub fn watch(arguments: &[String]) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sharetree"));
    command.stdout(Stdio::null()).stderr(Stdio::null());
    if !command.args(arguments).status()?.success() {
        return Err("sharetree failed".into());
    }
    // SAFETY: all zeros are a valid `rusage`, and the call only writes to it.
    let usage = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage);
        usage
    };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let cost = Cost {
        seconds: seconds(usage.ru_utime) + seconds(usage.ru_stime),
        bytes: usage.ru_maxrss as usize * unit,
    };
    Ok(serde_json::to_writer(std::io::stdout(), &cost)?)
}

fn now() -> f64 {
    // SAFETY: all zeros are a valid `timespec`, and the call only writes to it.
    let time = unsafe {
        let mut time: libc::timespec = mem::zeroed();
        libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &raw mut time);
        time
    };
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

/// There is one thread, so this needs no locked instruction, which would show in the times.
fn count(freed: usize, taken: usize) {
    let held = HELD.load(Relaxed).saturating_sub(freed) + taken;
    HELD.store(held, Relaxed);
    PEAK.store(PEAK.load(Relaxed).max(held), Relaxed);
}

// SAFETY: each call goes to the system's allocator as it came.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(layout.size(), size);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(layout.size(), 0);
        unsafe { System.dealloc(block, layout) }
    }
}
