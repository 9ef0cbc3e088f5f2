//! How large an input may be, and the refusal past each limit.

use crate::Finding;
use crate::prose::grouped;

/// The most bytes of text, also after inflating a link.
pub const BYTES: usize = 128 << 20;
/// The most nodes in a tree.
pub const NODES: usize = 500_000;
/// The most levels below the root.
pub const DEPTH: usize = 100;
/// The most elements in the XML of a config.
pub const ELEMENTS: usize = 12 * NODES;
/// The most keys and values in the JSON or YAML of a config.
pub const VALUES: usize = 30 * NODES;
/// A document with this many edits takes no further one. One that was saved with more still opens.
pub const EDITS: usize = 10_000;
/// The most bytes in the name of a Slurm account, which each of its users repeats.
pub const NAME: usize = 1_000;

/// Refuses more than [`BYTES`].
pub fn check_bytes(bytes: usize) -> Result<(), Finding> {
    check(bytes <= BYTES, "too-large", BYTES >> 20, "MiB of text")
}

/// Refuses more than [`NODES`].
pub fn check_nodes(nodes: usize) -> Result<(), Finding> {
    check(nodes <= NODES, "too-many-nodes", NODES, "rows")
}

/// Refuses more than [`DEPTH`].
pub fn check_depth(depth: usize) -> Result<(), Finding> {
    check(depth <= DEPTH, "too-deep", DEPTH, "levels")
}

/// Refuses more than [`ELEMENTS`].
pub fn check_elements(elements: usize) -> Result<(), Finding> {
    check(elements <= ELEMENTS, "too-many-nodes", ELEMENTS, "elements")
}

/// Refuses more than [`VALUES`].
pub fn check_values(values: usize) -> Result<(), Finding> {
    check(values <= VALUES, "too-many-nodes", VALUES, "values")
}

/// Refuses more than [`EDITS`].
pub fn check_edits(edits: usize) -> Result<(), Finding> {
    check(edits <= EDITS, "too-many-edits", EDITS, "edits")
        .map_err(|refusal| refusal.with_hint("Export the edited tree, and open that."))
}

/// Refuses more than [`NAME`].
pub fn check_name(bytes: usize) -> Result<(), Finding> {
    check(bytes <= NAME, "name-too-long", NAME, "bytes in a name")
        .map_err(|refusal| refusal.with_hint("Look for a line end that is missing."))
}

fn check(within: bool, code: &'static str, limit: usize, unit: &str) -> Result<(), Finding> {
    if within {
        return Ok(());
    }
    let limit = grouped(limit as u64);
    Err(
        Finding::error(code, format!("This is past the limit of {limit} {unit}."))
            .with_hint("Try one part of the tree."),
    )
}
