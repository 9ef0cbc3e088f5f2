//! A builder of Yew's virtual nodes. `html!` expands to much more code for each element, and all
//! of it would be downloaded.

use std::rc::Rc;

use sharetree::NodeId;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, ResizeObserver};
use yew::prelude::*;
use yew::virtual_dom::{Key, Listener, ListenerKind, VComp, VTag, VText};

use crate::session::Dispatch;
use crate::state::Action;

/// An element being built.
#[must_use]
pub struct El(Box<VTag>);

pub fn el(tag: &'static str, class: &'static str) -> El {
    El(Box::new(VTag::new(tag))).attr_if(!class.is_empty(), "class", class)
}

pub fn div(class: &'static str) -> El {
    el("div", class)
}

pub fn component<C: BaseComponent>(props: C::Properties) -> Html {
    VComp::new::<C>(Rc::new(props), None).into()
}

/// A component that is told from its siblings by `key`.
pub fn keyed_component<C: BaseComponent>(key: u64, props: C::Properties) -> Html {
    VComp::new::<C>(Rc::new(props), Some(Key::from(key))).into()
}

impl El {
    /// An attribute whose value is in the program.
    pub fn attr(mut self, name: &'static str, value: &'static str) -> Self {
        self.0.add_attribute(name, value);
        self
    }

    pub fn attr_if(self, applies: bool, name: &'static str, value: &'static str) -> Self {
        if applies {
            self.attr(name, value)
        } else {
            self
        }
    }

    /// An attribute whose value was worked out.
    pub fn set(mut self, name: &'static str, value: &str) -> Self {
        self.0.add_attribute(name, AttrValue::Rc(value.into()));
        self
    }

    pub fn number(self, name: &'static str, value: usize) -> Self {
        self.set(name, &value.to_string())
    }

    /// An ARIA state, which is spelled out when false too.
    pub fn flag(self, name: &'static str, value: bool) -> Self {
        self.attr(name, if value { "true" } else { "false" })
    }

    /// Says which node it shows, so that it can be lit up without being drawn again.
    pub fn stands_for(self, node: NodeId) -> Self {
        self.number("data-node", node.index())
    }

    pub fn label(self, label: &str) -> Self {
        self.set("aria-label", label)
    }

    /// The classes that apply.
    pub fn classes(self, classes: &[(&str, bool)]) -> Self {
        let mut list = String::new();
        for (class, _) in classes.iter().filter(|class| class.1) {
            list.push_str(class);
            list.push(' ');
        }
        self.set("class", list.trim_end())
    }

    /// A property, which is written only when it changes and so leaves typing alone.
    pub fn property(mut self, name: &'static str, value: &str) -> Self {
        self.0.add_property(name, JsValue::from_str(value));
        self
    }

    /// Sets styles through the CSSOM, which a strict content security policy allows.
    pub fn style(self, declarations: &str) -> Self {
        self.property("style", declarations)
    }

    pub fn key(mut self, key: u64) -> Self {
        self.0.key = Some(Key::from(key));
        self
    }

    pub fn node_ref(mut self, node: &NodeRef) -> Self {
        self.0.node_ref = node.clone();
        self
    }

    pub fn html(mut self, child: Html) -> Self {
        self.0.add_child(child);
        self
    }

    pub fn child(self, child: Self) -> Self {
        self.html(child.into())
    }

    /// A child that keeps its place among its siblings while it is absent.
    pub fn maybe(self, child: Option<Self>) -> Self {
        self.html(child.map(Html::from).unwrap_or_default())
    }

    pub fn children(self, children: impl IntoIterator<Item = Self>) -> Self {
        children.into_iter().fold(self, Self::child)
    }

    pub fn text(self, text: &str) -> Self {
        self.html(VText::new(AttrValue::Rc(text.into())).into())
    }

    pub fn on(self, kind: ListenerKind, handle: impl Fn(&Event) + 'static) -> Self {
        self.listen(Handler(kind, Box::new(handle)))
    }

    fn listen(mut self, handler: Handler) -> Self {
        self.0.add_listener(Rc::new(handler));
        self
    }

    pub fn sends(self, kind: ListenerKind, send: &Dispatch, action: Action) -> Self {
        let send = send.clone();
        self.on(kind, move |_| send.emit(action.clone()))
    }

    pub fn click(self, send: &Dispatch, action: Action) -> Self {
        self.sends(ListenerKind::onclick, send, action)
    }

    /// Sends an action made from the value of the box that the event came from.
    pub fn value_to(
        self,
        kind: ListenerKind,
        send: &Dispatch,
        action: impl Fn(String) -> Action + 'static,
    ) -> Self {
        let send = send.clone();
        self.on(kind, move |event| {
            send.emit(action(value_of(&target(event))))
        })
    }
}

impl From<El> for Html {
    fn from(element: El) -> Self {
        (*element.0).into()
    }
}

struct Handler(ListenerKind, Box<dyn Fn(&Event)>);

impl Listener for Handler {
    fn kind(&self) -> ListenerKind {
        self.0.clone()
    }

    fn handle(&self, event: Event) {
        (self.1)(&event);
    }

    fn passive(&self) -> bool {
        false
    }
}

/// The element that an event came from, also inside a shadow root.
pub fn target(event: &Event) -> Element {
    event.composed_path().get(0).unchecked_into()
}

/// Whether an event came from within an element that `selector` matches.
pub fn is_from(event: &Event, selector: &str) -> bool {
    matches!(target(event).closest(selector), Ok(Some(_)))
}

/// Whether an event belongs to a box that is typed into.
pub fn is_typing(event: &Event) -> bool {
    is_from(event, "textarea,input:not([type=range],[type=file])")
}

/// The value of an `input`, a `select` or a `textarea`.
pub fn value_of(element: &Element) -> String {
    let value = js_sys::Reflect::get(element, &"value".into());
    value.ok().and_then(|it| it.as_string()).unwrap_or_default()
}

pub fn find(within: &NodeRef, selector: &str) -> Option<HtmlElement> {
    let found = within.cast::<Element>()?.query_selector(selector).ok()?;
    found.map(JsCast::unchecked_into)
}

/// Scrolls as little as will bring `element` into view.
pub fn uncover(element: &Element) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// What `selector` matches in the explainer that an event came from.
pub fn pane_near(event: &Event, selector: &str) -> Option<Element> {
    let explainer = target(event).closest(".explainer").ok()??;
    explainer.query_selector(selector).ok()?
}

/// Reports an element's changes of size until it is dropped.
pub struct SizeWatch {
    observer: ResizeObserver,
    _report: Closure<dyn Fn()>,
}

impl SizeWatch {
    pub fn new(element: &NodeRef, report: Box<dyn Fn()>) -> Option<Self> {
        let report = Closure::wrap(report);
        let observer = ResizeObserver::new(report.as_ref().unchecked_ref()).ok()?;
        observer.observe(&element.cast::<Element>()?);
        Some(Self {
            observer,
            _report: report,
        })
    }
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
