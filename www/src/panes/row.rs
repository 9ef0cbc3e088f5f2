//! One row of the table. It is drawn again only when something in it changes.

use std::rc::Rc;

use sharetree::NodeId;
use sharetree::cell::{Cell, CellId};
use sharetree::tree::NodeKind;
use yew::prelude::*;
use yew::virtual_dom::ListenerKind as On;

use super::cell::{self, Grip};
use crate::dom::{div, el};
use crate::session::Ui;
use crate::state::{Action, State};
use crate::widgets::{icon, icons, name_of};

#[derive(Properties)]
pub struct Props {
    pub ui: Ui,
    pub node: NodeId,
    /// Its number among the rows that are not folded away.
    pub row: usize,
    pub cells: Rc<[Cell]>,
    pub grip: Rc<Grip>,
}

/// What a row shows of the state, beside its cells.
#[derive(PartialEq)]
struct Marks {
    /// The column of the cursor, if the row is selected.
    cursor: Option<usize>,
    rival: bool,
    walked: bool,
    folded: bool,
}

impl Marks {
    fn of(state: &State, node: NodeId) -> Self {
        let walker = state.explanation().walk().steps[state.step].node;
        Self {
            cursor: (state.view.selection == Some(node)).then_some(state.column),
            rival: state.view.other == Some(node),
            walked: !state.is_finished() && walker == node,
            folded: state.folded.contains(&node),
        }
    }
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&*self.ui.state, &*other.ui.state);
        Rc::ptr_eq(&self.cells, &other.cells)
            && (self.row, a.editable, &a.prompt) == (other.row, b.editable, &b.prompt)
            && Marks::of(a, self.node) == Marks::of(b, self.node)
            && (self.cells.iter()).all(|it| cell::showing(a, it) == cell::showing(b, it))
    }
}

pub struct Row;

impl Component for Row {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let &Props {
            ref ui,
            node,
            row,
            ref cells,
            ref grip,
        } = context.props();
        let Ui { state, send } = ui;
        let explanation = state.explanation();
        let (tree, marks) = (explanation.tree(), Marks::of(state, node));
        let folds = !tree.children(node).is_empty();
        let knob = el("span", "twisty");
        let knob = match folds {
            true => (knob.click(send, Action::Fold(node))).child(icon(icons::FORWARD)),
            false => knob,
        };
        let name = name_of(explanation, node);
        let label = (el("span", "label").set("title", &name).text(&name))
            .click(send, Action::Cursor(node, 0));
        let heading = (div("").attr("role", "rowheader"))
            .attr_if(marks.cursor == Some(0), "id", "cursor")
            .style(&format!("--depth:{}", explanation.indent(node)))
            .child(knob)
            .child(label);
        let mut line = (div("").attr("role", "row").stands_for(node))
            .classes(&[
                ("branch", explanation.is_branch(node)),
                ("unseen", explanation.node(node).kind == NodeKind::Unseen),
                ("rival", marks.rival),
                ("current", marks.walked),
            ])
            .number("aria-rowindex", row + 2)
            .number("aria-level", explanation.indent(node) + 1)
            .flag("aria-selected", marks.cursor.is_some())
            .sends(On::onpointerover, send, Action::Hover(Some(node)));
        if folds {
            line = line.flag("aria-expanded", !marks.folded);
        }
        let columns = (1..).zip(state.columns()).zip(&**cells);
        let cells = columns.map(|((at, &column), value)| {
            let drawn = cell::view(ui, CellId { node, column }, value, at, grip);
            drawn.attr_if(marks.cursor == Some(at), "id", "cursor")
        });
        line.child(heading).children(cells).into()
    }
}
