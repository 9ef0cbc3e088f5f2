//! The processor's caches, which hold a tree of 20,000 nodes and not one of 200,000.

use std::hint::black_box;
use std::sync::LazyLock;

/// Several times as much as the caches hold.
static BALLAST: LazyLock<Vec<u8>> = LazyLock::new(|| vec![1; 256 << 20]);

/// Pushes all else out of the caches. It only reads, so as to leave no writes for others to finish.
pub fn empty() {
    const LINE: usize = 64;
    black_box((BALLAST.iter().step_by(LINE)).fold(0, |all, byte| all ^ byte));
}
