//! The lessons. The light build has only the ways to them, and no build holds their text.

#[cfg(feature = "full")]
mod check;
#[cfg(feature = "full")]
mod classroom;
#[cfg(feature = "full")]
mod contents;
#[cfg(feature = "full")]
mod passage;
#[cfg(feature = "full")]
mod player;
#[cfg(feature = "full")]
mod progress;
pub mod signs;
#[cfg(feature = "full")]
mod ways;
