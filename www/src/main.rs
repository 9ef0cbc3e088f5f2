//! Starts the page.

fn main() {
    if let Some(root) = gloo::utils::document().get_element_by_id("page") {
        yew::Renderer::<sharetree_www::page::Page>::with_root(root).render();
    }
}
