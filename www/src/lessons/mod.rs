//! The lessons. The first download has only the ways to them, and their texts are fetched.

mod check;
mod classroom;
mod contents;
mod passage;
mod player;
mod progress;
pub mod signs;
mod ways;
