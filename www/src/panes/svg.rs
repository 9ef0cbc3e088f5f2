//! The engine's scene as SVG elements. CSS moves each group from its last place to its next.

use sharetree::picture::{Group, Shape};
use yew::prelude::*;
use yew::virtual_dom::ListenerKind as On;

use crate::dom::{El, el, keyed_component};
use crate::session::Dispatch;
use crate::state::Action;

/// A group that is left alone for as long as it stays the same, as most do in a step.
pub fn group(group: Group, send: &Dispatch) -> Html {
    let (key, send) = (group.key, send.clone());
    keyed_component::<Drawn>(key, Props { group, send })
}

#[derive(Properties)]
struct Props {
    group: Group,
    send: Dispatch,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        self.group == other.group
    }
}

struct Drawn;

impl Component for Drawn {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { group, send } = context.props();
        let title = group.title.as_ref().map(|it| el("title", "").text(it));
        let drawn = (el("g", "").classes(&[(&group.class, true), ("hit", group.hit.is_some())]))
            .style(&format!("transform:translate({}px,{}px)", group.x, group.y))
            .maybe(title)
            .children(group.shapes.iter().map(shape));
        let drawn = group.node.into_iter().fold(drawn, El::stands_for);
        Html::from(match &group.hit {
            Some(hit) => (drawn.click(send, Action::Hit(hit.clone())))
                .sends(On::onpointerover, send, Action::Hover(group.node))
                .sends(On::onpointerout, send, Action::Hover(None)),
            None => drawn,
        })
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
