//! One value in the table: shown, typed or dragged.

use std::rc::Rc;

use sharetree::cell::{Cell, CellId, Input, Known, Value};
use wasm_bindgen::JsCast;
use web_sys::PointerEvent;
use yew::virtual_dom::ListenerKind as On;

use super::detail::standing;
use crate::dom::{El, div, el, is_from, target};
use crate::keys;
use crate::session::{Dispatch, Ui};
use crate::state::{Action, Prompt, State};
use crate::widgets::{button, name_of, prompt_box};

/// How far a press must move to be a drag, in pixels.
const SLACK: i32 = 4;

/// The cell `id`, in the table's column number `at`.
pub fn view(ui: &Ui, id: CellId, cell: &Cell, at: usize, grip: &Rc<Grip>) -> El {
    let Ui { state, send } = ui;
    let is_result = id.column == state.explanation().algorithm().result;
    let frame = (div(if is_result { "outcome" } else { "" }).attr("role", "gridcell"))
        .attr("data-column", id.column.key);
    let input = cell.input.as_ref().filter(|_| state.editable);
    if let (Some(Prompt::Value(typed, _)), Some(input)) = (&state.prompt, input)
        && *typed == id
    {
        return frame.child(editor(ui, id, input));
    }
    let (clicked, picking, held) = (send.clone(), state.is_picking(), grip.clone());
    let (typed, explained) = (input.is_some(), !cell.text.is_empty());
    let frame = frame.on(On::onclick, move |_| {
        if held.dragged.get() {
            return;
        }
        clicked.emit(Action::Cursor(id.node, at));
        if explained && !picking {
            clicked.emit(Action::Explain(id));
        }
        if typed && !picking {
            clicked.emit(Action::Prompt(Prompt::Value(id, String::new())));
            keys::catch_up();
        }
    });
    let showing = showing(state, cell);
    if showing == Showing::Pending {
        return frame.child(el("i", "pending").attr("role", "img").label("Not yet"));
    }
    let mut value = el("span", "").classes(&[
        ("value", true),
        (kind(cell), true),
        ("editable", typed),
        ("fresh", showing == Showing::Fresh),
    ]);
    // Or it would not fade in, where it takes the place of another row's.
    if showing == Showing::Fresh {
        value = value.key(id.node.0.into());
    }
    if let Some(input) = input {
        let (grip, from) = (grip.clone(), input.number);
        value = value.attr("title", "Click to type, or drag sideways");
        value = value.on(On::onpointerdown, move |event| {
            let x = event.unchecked_ref::<PointerEvent>().client_x();
            grip.held.set(Some((id, from, x)));
        });
    }
    let (sign, meaning) = standing(cell).unwrap_or_default();
    let frame = if meaning.is_empty() {
        frame
    } else {
        frame.set("title", &meaning)
    };
    let mark = || el("span", if cell.differs { "sign bad" } else { "sign" }).text(sign);
    frame
        .maybe(
            (is_result || typed)
                .then(|| change(state, id, cell))
                .flatten(),
        )
        .child(value.text(if typed && !explained {
            "not set"
        } else {
            &cell.text
        }))
        .maybe((!sign.is_empty()).then(mark))
}

/// How far the walk has come with a value.
#[derive(PartialEq, Eq)]
pub enum Showing {
    Pending,
    /// This very step reveals it.
    Fresh,
    Settled,
}

pub fn showing(state: &State, cell: &Cell) -> Showing {
    match cell.revealed {
        step if step > state.step && !cell.text.is_empty() => Showing::Pending,
        step @ 1.. if step == state.step && !state.is_finished() => Showing::Fresh,
        _ => Showing::Settled,
    }
}

/// The class that keeps what is unset, and what is unlimited, from looking like a number.
pub fn kind(cell: &Cell) -> &'static str {
    match cell.value {
        Value::Unlimited => "unlimited",
        _ if cell
            .input
            .as_ref()
            .is_some_and(|input| input.text.is_empty()) =>
        {
            "unset"
        }
        Value::Unset
            if cell.known < Known::Unknown && cell.range.is_none() && cell.printed.is_none() =>
        {
            "unset"
        }
        _ => "",
    }
}

/// What the value was before the edits, if it has changed.
pub fn before_edits(state: &State, id: CellId, now: &Cell) -> Option<Cell> {
    let before = state.document.before();
    let edited = !state.document.draft().edits.is_empty();
    let old = (edited && before.tree().contains(id.node)).then(|| before.cell(id));
    old.filter(|old| old.text != now.text)
}

fn change(state: &State, id: CellId, now: &Cell) -> Option<El> {
    let old = before_edits(state, id, now)?;
    let class = match (old.value.number(), now.value.number()) {
        _ if now.input.is_some() => "was",
        (Some(old), Some(now)) if now > old => "was up",
        (Some(_), Some(_)) => "was down",
        _ => "was",
    };
    let old = if old.text.is_empty() {
        "not set"
    } else {
        &old.text
    };
    let mark = el("s", class).set("title", &["Before your edits: ", old].concat());
    // Of several amounts there is room only for those that have changed.
    let mut changed: Vec<_> = old.split(", ").collect();
    changed.retain(|amount| now.text.split(", ").all(|it| it != *amount));
    Some(mark.text(&if changed.is_empty() {
        old.into()
    } else {
        changed.join(", ")
    }))
}

fn editor(Ui { state, send }: &Ui, id: CellId, input: &Input) -> El {
    let label = [
        id.column.name,
        " of ",
        &name_of(state.explanation(), id.node),
    ]
    .concat();
    let words = input.words.iter().map(|&word| {
        // A press here must not take the focus, which would close the box.
        (button("", word).attr("tabindex", "-1"))
            .on(On::onmousedown, web_sys::Event::prevent_default)
            .click(send, Action::Submit(word.into()))
    });
    let typed = prompt_box(&label, &input.text, send).value_to(On::onblur, send, Action::Leave);
    div("editor").children(words).child(typed)
}

/// The value that the pointer holds.
#[derive(Default)]
pub struct Grip {
    /// The cell, its number and the pointer's place when it was pressed.
    held: std::cell::Cell<Option<(CellId, f64, i32)>>,
    /// Whether the last press became a drag, and so is no click.
    dragged: std::cell::Cell<bool>,
}

impl Grip {
    /// Lets the values inside `grid` be dragged.
    pub fn watch(self: &Rc<Self>, mut grid: El, send: &Dispatch) -> El {
        for kind in [
            On::onpointerdown,
            On::onpointermove,
            On::onpointerup,
            On::onpointercancel,
        ] {
            let (grip, send) = (self.clone(), send.clone());
            grid = grid.on(kind, move |event| grip.follow(event.unchecked_ref(), &send));
        }
        grid
    }

    fn follow(&self, event: &PointerEvent, send: &Dispatch) {
        match (event.type_().as_str(), self.held.get()) {
            ("pointerdown", _) => {
                self.dragged.set(false);
                self.held
                    .set(self.held.get().filter(|_| is_from(event, ".editable")));
            }
            ("pointermove", Some((id, from, x))) if event.buttons() == 1 => {
                let moved = event.client_x() - x;
                if !self.dragged.get() {
                    if moved.abs() < SLACK {
                        return;
                    }
                    self.dragged.set(true);
                    if let Ok(Some(grid)) = target(event).closest(".grid") {
                        let _ = grid.set_pointer_capture(event.pointer_id());
                    }
                }
                // A hundred pixels double a large number. A small one moves a unit in eight.
                let number = (from + f64::from(moved) * (from / 100.0).max(0.125)).round();
                send.emit(Action::Drag(id, number as u64));
            }
            (_, Some(_)) => {
                self.held.set(None);
                if self.dragged.get() {
                    send.emit(Action::Release);
                }
            }
            (_, None) => {}
        }
    }
}
