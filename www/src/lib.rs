//! The explainer in a browser. It knows no scheduler, and draws what the engine describes.
//!
//! A host owns a [`session::Session`] and hands its [`session::Ui`] to an
//! [`explainer::Explainer`]. The whole [`page::Page`] is one such host, and only it touches
//! storage and the document's own events. A [`figure::Figure`] in someone else's page is the other.
//!
//! It is built twice. The light build is the first download, and has only Slurm.

#[cfg(feature = "full")]
pub mod api;
mod dom;
pub mod explainer;
pub mod figure;
mod keys;
mod lessons;
mod opening;
pub mod page;
mod panes;
pub mod session;
pub mod state;
mod widgets;
mod writer;

/// Whether this is the full build. The light one sheds the code that stands behind this.
const FULL: bool = cfg!(feature = "full");
