//! What `js/start.js` calls, and what it does for the page.

use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::Renderer;

use super::{Page, Props};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Helper;

    /// Says where in `memory` the reader's text lies, to be handed back if the program should stop.
    #[wasm_bindgen(method)]
    pub fn entrust(this: &Helper, memory: JsValue, start: *const u8, length: usize);

    #[wasm_bindgen(method, js_name = defineElement)]
    pub fn define_element(this: &Helper);

    #[wasm_bindgen(method, catch)]
    pub async fn png(this: &Helper, svg: &str) -> Result<JsValue, JsValue>;
}

#[wasm_bindgen(js_name = startPage)]
pub fn start_page(root: Element, helper: Helper) {
    Renderer::<Page>::with_root_and_props(root, Props { helper }).render();
}
