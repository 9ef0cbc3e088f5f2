//! Waiting for the parts of the program that [`sharetree::lazy!`] has asked `js/parts.js` for.

use gloo::events::EventListener;
use sharetree::Finding;

#[cfg(feature = "split")]
#[wasm_bindgen::prelude::wasm_bindgen(raw_module = "./parts.js")]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = downloads)]
    static DOWNLOADS: web_sys::EventTarget;

    fn settled() -> js_sys::Promise;
}

/// Calls `tell` whenever a part has arrived, or has failed to.
pub fn on_arrival(tell: impl Fn() + 'static) -> Option<EventListener> {
    #[cfg(feature = "split")]
    return Some(DOWNLOADS.with(|it| EventListener::new(it, "settle", move |_| tell())));
    #[cfg(not(feature = "split"))]
    return (drop(tell), None).1;
}

/// Waits until every part that has been asked for has arrived, or has failed to.
async fn arrival() {
    #[cfg(feature = "split")]
    let _ = wasm_bindgen_futures::JsFuture::from(settled()).await;
}

/// What `attempt` gives once it has all the parts that it needs.
pub async fn with_parts<T>(attempt: impl AsyncFn() -> Result<T, Finding>) -> Result<T, Finding> {
    loop {
        match attempt().await {
            Err(absent) if absent.is_loading() => arrival().await,
            result => return result,
        }
    }
}
