//! Hands files to the reader.

use gloo::timers::callback::Timeout;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, HtmlElement, Url};

/// Saves a text or a `Blob` under that name.
pub fn save(name: &str, content: &JsValue) {
    // With a type of text, some browsers add ".txt" to the name.
    let options = BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let parts = js_sys::Array::of1(content);
    let blob = Blob::new_with_str_sequence_and_options(&parts, &options);
    let url = blob.and_then(|blob| Url::create_object_url_with_blob(&blob));
    if let (Ok(url), Ok(link)) = (url, gloo::utils::document().create_element("a")) {
        let _ = link.set_attribute("href", &url);
        let _ = link.set_attribute("download", name);
        link.unchecked_into::<HtmlElement>().click();
        Timeout::new(60_000, move || drop(Url::revoke_object_url(&url))).forget();
    }
}
