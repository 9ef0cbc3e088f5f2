//! The engine's scene as SVG elements. CSS moves each group from its last place to its next.

use sharetree::picture::{Group, Shape};
use yew::virtual_dom::ListenerKind as On;

use crate::dom::{El, el};
use crate::session::Ui;
use crate::state::Action;

pub fn group(group: &Group, Ui { state, send }: &Ui) -> El {
    let hovered = group.node.is_some() && group.node == state.hover;
    let drawn = (el("g", "").key(group.key))
        .classes(&[
            (&group.class, true),
            ("hover", hovered),
            ("hit", group.hit.is_some()),
        ])
        .style(&format!("transform:translate({}px,{}px)", group.x, group.y))
        .maybe(
            group
                .title
                .as_ref()
                .map(|title| el("title", "").text(title)),
        )
        .children(group.shapes.iter().map(shape));
    match &group.hit {
        Some(hit) => (drawn.click(send, Action::Hit(hit.clone())))
            .sends(On::onpointerover, send, Action::Hover(group.node))
            .sends(On::onpointerout, send, Action::Hover(None)),
        None => drawn,
    }
}

pub fn shape(shape: &Shape) -> El {
    let set = |drawn: El, (name, value): &(&'static str, String)| drawn.set(name, value);
    let spans = shape.spans.iter();
    (shape
        .attributes
        .iter()
        .fold(el(shape.tag, shape.class), set))
    .children(spans.map(|(class, text)| el("tspan", class).text(text)))
}
