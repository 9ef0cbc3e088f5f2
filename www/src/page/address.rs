//! The page's own address.

use gloo::utils::window;
use sharetree::Finding;
use sharetree::link::{PUBLIC_ADDRESS, Snapshot};
use wasm_bindgen::JsValue;

use crate::work;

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

/// What an address holds, if it is a link.
pub type Linked = Option<Result<Snapshot, Finding>>;

/// It starts again if the address changes meanwhile.
pub async fn linked() -> Linked {
    let fragment = || window().location().hash().ok();
    loop {
        let link = fragment().filter(|it| Snapshot::is_packed_in(it))?;
        let held = work::sliced(&(), async |pace| work::unpack(&link, pace).await).await;
        if fragment() == Some(link) {
            return held;
        }
    }
}

/// Takes the link out of the address, so that a reload brings back the draft and not the link.
pub fn unlink() {
    let href = window().location().href().unwrap_or_default();
    if let (Some((page, _)), Ok(history)) = (href.split_once("#tree="), window().history()) {
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(page));
    }
}
