//! The seeds of a run against a real scheduler.

/// `COUNT` seeds from `SEED` on. Without these variables, 1,000 that no run has had yet.
pub fn fresh() -> std::ops::Range<u64> {
    let number = |name| std::env::var(name).ok().and_then(|text| text.parse().ok());
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64;
    let first = number("SEED").unwrap_or(now);
    println!("SEED={first}");
    first..first + number("COUNT").unwrap_or(1000)
}
