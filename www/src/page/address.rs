//! The page's own address.

use gloo::utils::window;
use sharetree::Finding;
use sharetree::link::{PUBLIC_ADDRESS, Snapshot};
use wasm_bindgen::JsValue;

use crate::parts::with_parts;

/// Who can open a link to this page.
pub enum Reach {
    Anyone(String),
    ThisComputer(String),
    /// It was opened from a file, whose path is nobody else's business.
    Nobody,
}

pub fn reach() -> Reach {
    if let Some(address) = PUBLIC_ADDRESS.filter(|address| !address.is_empty()) {
        return Reach::Anyone(address.into());
    }
    let location = window().location();
    let address = location.origin().unwrap_or_default() + &location.pathname().unwrap_or_default();
    let host = location.hostname().unwrap_or_default();
    let is_numeric = host.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
    let is_loopback = matches!(&*host, "localhost" | "[::1]" | "0.0.0.0")
        || host.ends_with(".localhost")
        || is_numeric && host.starts_with("127.");
    match address.starts_with("http") {
        true if is_loopback => Reach::ThisComputer(address),
        true => Reach::Anyone(address),
        false => Reach::Nobody,
    }
}

/// What the address links to, if it is a link.
pub fn linked() -> Option<Result<Snapshot, Finding>> {
    Snapshot::read(&window().location().hash().ok()?)
}

/// Waits for the code that reads the link in the address, if there is one.
pub async fn readable() {
    let _ = with_parts(async || linked().transpose()).await;
}

/// Takes the link out of the address, so that a reload brings back the draft and not the link.
pub fn unlink() {
    let href = window().location().href().unwrap_or_default();
    if let (Some((page, _)), Ok(history)) = (href.split_once("#tree="), window().history()) {
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(page));
    }
}
