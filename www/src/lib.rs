//! The explainer in a browser. It knows no scheduler, and draws what the engine describes.
//!
//! A host owns a [`session::Session`] and hands its [`session::Ui`] to an
//! [`explainer::Explainer`]. The whole [`page::Page`] is one such host. Only it touches storage
//! and the document's own events.

mod dom;
pub mod explainer;
mod keys;
pub mod page;
mod panes;
pub mod session;
pub mod state;
mod widgets;
