//! The explainer in a browser. It knows no scheduler, and draws what the engine describes.
//!
//! A host owns a [`session::Session`] and hands its [`session::Ui`] to an
//! [`explainer::Explainer`]. The whole [`page::Page`] is one such host, and only it touches
//! storage and the document's own events. A [`figure::Figure`] in someone else's page is the other.
//!
//! With the feature `split` it loads in [`parts`]. Without it, it is whole and has the JS API.

#[cfg(not(feature = "split"))]
pub mod api;
mod dom;
pub mod explainer;
pub mod figure;
mod files;
mod keys;
mod lessons;
mod opening;
pub mod page;
mod panes;
mod parts;
pub mod session;
pub mod state;
mod widgets;
mod work;
mod writer;
