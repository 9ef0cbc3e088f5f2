//! The picture and its camera. Panning is the browser's own scrolling, which a mouse can also
//! drag.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use sharetree::picture::{self, Scene};
use wasm_bindgen::JsCast;
use web_sys::{Element, ScrollToOptions};
use yew::prelude::*;
use yew::virtual_dom::ListenerKind as On;

use super::finder::Finder;
use super::sight::Sight;
use super::svg;
use crate::dom::{El, SizeWatch, component, div, el};
use crate::keys;
use crate::session::Ui;
use crate::state::{Action, Attention};
use crate::widgets::{button, icon_button, icons};

/// The least and the most magnification, in percent.
const ZOOMS: (i32, i32) = (40, 200);
/// How far a press must move to be a pan, in pixels.
const SLACK: i32 = 5;

#[derive(Default)]
pub struct Stage {
    viewport: NodeRef,
    watch: Option<SizeWatch>,
    width: i32,
    zoom: i32,
    /// Whether it takes most of the table's room too.
    tall: bool,
    /// Whether the reader has taken the camera from the walk.
    panned: bool,
    /// Where the mouse was last, while it is pressed, and whether it has begun to pan.
    grip: Option<(i32, i32, bool)>,
    /// What was in view at the last scroll.
    sight: Sight,
    /// Whether it is being drawn again only because more has come into view.
    scrolled: bool,
    /// Where the camera is to go once the picture is drawn.
    heading: Cell<Option<Sight>>,
    /// The heights between which the picture is drawn whole.
    drawn: RefCell<Range<i32>>,
    /// What the camera was last aimed at.
    aimed: Option<(Attention, i32)>,
}

pub enum Message {
    Resized,
    Scrolled,
    /// Magnifies by this many percentage points.
    Zoom(i32),
    Follow,
    ToggleTall,
    /// Something that may move the camera has happened in the picture.
    Input(Event),
}

impl Component for Stage {
    type Message = Message;
    type Properties = Ui;

    fn create(_: &Context<Self>) -> Self {
        Self {
            zoom: 100,
            ..Self::default()
        }
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        let Some(viewport) = self.viewport.cast::<Element>() else {
            return false;
        };
        let before = (self.width, self.zoom, self.panned);
        match message {
            Message::Resized => {
                (self.width, self.aimed) = (viewport.client_width(), None);
                self.sight = Sight::of(&viewport);
            }
            Message::Scrolled => {
                self.sight = Sight::of(&viewport);
                self.scrolled = true;
                return !self.sight.is_within(&self.drawn.borrow());
            }
            Message::Zoom(by) => self.zoom = (self.zoom + by).clamp(ZOOMS.0, ZOOMS.1),
            Message::ToggleTall => (self.tall, self.aimed) = (!self.tall, None),
            Message::Follow => (self.panned, self.aimed) = (false, None),
            Message::Input(event) => {
                let scrolls = viewport.scroll_height() > viewport.client_height();
                self.panned |= self.pans(&event, &viewport) && scrolls;
            }
        }
        self.aimed.is_none() || before != (self.width, self.zoom, self.panned)
    }

    fn changed(&mut self, context: &Context<Self>, old: &Ui) -> bool {
        let state = &context.props().state;
        self.scrolled = false;
        // Only playback leaves a panned camera alone: any other move is asked for.
        if state.attention != old.state.attention && !(old.state.playing && state.attention.on_walk)
        {
            self.panned = false;
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let ui = context.props();
        let tell = context.link().callback(|message| message);
        let tells = |button: El, message: fn() -> Message| {
            let tell = tell.clone();
            button.on(On::onclick, move |_| tell.emit(message()))
        };
        let follow = self.panned && ui.state.attention.on_walk;
        let camera = div("group")
            .maybe(follow.then(|| tells(button("plain", "Follow the walk"), || Message::Follow)))
            .child(tells(icon_button(icons::MINUS, "Zoom out"), || {
                Message::Zoom(-20)
            }))
            .child(tells(icon_button(icons::PLUS, "Zoom in"), || {
                Message::Zoom(20)
            }));
        let tall = icon_button(icons::TALL, "Taller picture").flag("aria-pressed", self.tall);
        let camera = camera.child(tells(tall, || Message::ToggleTall));
        let toolbar = (div("toolbar").html(component::<Finder>(ui.clone()))).child(crumbs(ui));

        let mut viewport = (div(if self.scrolled {
            "viewport scrolled"
        } else {
            "viewport"
        })
        .node_ref(&self.viewport))
        .attr("tabindex", "0")
        .attr("role", "group")
        .label("The picture");
        for kind in [
            On::onpointerdown,
            On::onpointermove,
            On::onpointercancel,
            On::onkeydown,
        ] {
            let tell = tell.clone();
            viewport = viewport.on(kind, move |event| tell.emit(Message::Input(event.clone())));
        }
        let scrolled = tell.clone();
        viewport = viewport.on(On::onscroll, move |_| scrolled.emit(Message::Scrolled));
        viewport = viewport.on(On::onwheel, move |event| {
            let wheel: &WheelEvent = event.unchecked_ref();
            // A pinch on a touchpad arrives as this too.
            if wheel.ctrl_key() {
                event.prevent_default();
                tell.emit(Message::Zoom(-wheel.delta_y().clamp(-10.0, 10.0) as i32));
            } else {
                tell.emit(Message::Input(event.clone()));
            }
        });
        if self.width > 0 {
            viewport = viewport.children(self.picture(ui));
        }
        let scope = super::config::panes(ui).and_then(|it| (it.scope)(ui));
        (div("picture").child(toolbar.child(camera)))
            .maybe(scope)
            .child(viewport)
            .into()
    }

    fn rendered(&mut self, context: &Context<Self>, first: bool) {
        if first {
            let link = context.link().clone();
            let report = move || link.send_message(Message::Resized);
            self.watch = SizeWatch::new(&self.viewport, Box::new(report));
        }
        if let Some((heading, viewport)) = self.heading.take().zip(self.viewport.cast::<Element>())
        {
            self.aimed = Some((context.props().state.attention, self.zoom));
            if heading != self.sight {
                let options = ScrollToOptions::new();
                options.set_top(heading.top.into());
                if !self.sight.is_near(heading) {
                    options.set_behavior(web_sys::ScrollBehavior::Instant);
                }
                viewport.scroll_to_with_scroll_to_options(&options);
            }
        }
    }
}

impl Stage {
    /// The legend and the scene.
    fn picture(&self, ui: &Ui) -> [El; 2] {
        let state = &ui.state;
        let width = self.width * 100 / self.zoom;
        let mut scene = picture::scene(state.explanation(), state.step, &state.view, width);
        let subject = if state.attention.on_walk {
            scene.walk_y
        } else {
            scene.selection_y
        };
        let aims = self.aimed != Some((state.attention, self.zoom)) && !self.panned;
        let heading = aims.then(|| self.sight.aimed_at(subject.unwrap_or(0) * self.zoom / 100));
        self.heading.set(heading);
        let drawn = self.sight.way_to(heading.unwrap_or(self.sight));
        scene.crop(drawn.start * 100 / self.zoom..drawn.end * 100 / self.zoom);
        self.drawn.replace(drawn);
        let frame = |class, height: i32| {
            (el("svg", class).set("viewBox", &format!("0 0 {} {height}", scene.width)))
                .number("width", (scene.width * self.zoom / 100) as usize)
                .number("height", (height * self.zoom / 100) as usize)
        };
        let legend = frame("scene key", Scene::LEGEND_HEIGHT).attr("aria-hidden", "true");
        let is_tree = state.view.as_tree || state.explanation().scales().is_empty();
        let class = if is_tree {
            "scene tree"
        } else {
            "scene tree bands"
        };
        let tree = (frame(class, scene.height).attr("role", "img"))
            .label("A picture of the walk. The table holds the same values.");
        let groups = scene.groups.into_iter();
        [
            legend.children(scene.legend.iter().map(svg::shape)),
            groups
                .map(|group| svg::group(group, &ui.send))
                .fold(tree, El::html),
        ]
    }

    /// Whether the reader is panning with `event`. A mouse's drag is carried out here.
    fn pans(&mut self, event: &Event, viewport: &Element) -> bool {
        let pointer: &PointerEvent = event.unchecked_ref();
        match (event.type_().as_str(), self.grip) {
            // The browser cancels a touch when it takes it for scrolling.
            ("wheel" | "pointercancel", _) => true,
            ("keydown", _) => {
                matches!(
                    &*keys::key(event),
                    "ArrowUp" | "ArrowDown" | "PageUp" | "PageDown"
                )
            }
            ("pointerdown", _) if pointer.pointer_type() == "mouse" => {
                let on_scrollbar = pointer.offset_x() >= viewport.client_width();
                self.grip = Some((pointer.client_x(), pointer.client_y(), false));
                self.grip.take_if(|_| on_scrollbar).is_some()
            }
            ("pointermove", Some((x, y, begun))) if pointer.buttons() == 1 => {
                let (dx, dy) = (x - pointer.client_x(), y - pointer.client_y());
                if !begun && dx.abs() + dy.abs() < SLACK {
                    return false;
                }
                // The capture also keeps the release from clicking a node.
                let _ = viewport.set_pointer_capture(pointer.pointer_id());
                let options = ScrollToOptions::new();
                options.set_left(dx.into());
                options.set_top(dy.into());
                options.set_behavior(web_sys::ScrollBehavior::Instant);
                viewport.scroll_by_with_scroll_to_options(&options);
                self.grip = Some((pointer.client_x(), pointer.client_y(), true));
                true
            }
            _ => {
                self.grip = None;
                false
            }
        }
    }
}

/// The way down to what the camera looks at, most of which may be out of view.
fn crumbs(Ui { state, send }: &Ui) -> El {
    const MOST: usize = 5;
    let explanation = state.explanation();
    let walker = explanation.walk().steps[state.step].node;
    let subject = (state.view.selection).filter(|_| !state.attention.on_walk);
    let above = explanation.tree().ancestry(subject.unwrap_or(walker));
    let mut path: Vec<_> = above.take(MOST).collect();
    path.retain(|&node| node != explanation.tree().root());
    div("crumbs").children(
        path.into_iter().rev().map(|node| {
            button("plain", explanation.node(node).name).click(send, Action::Choose(node))
        }),
    )
}
