//! The table of values. Only the rows in view exist.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use sharetree::NodeId;
use sharetree::cell::{Cell, CellId};
use web_sys::{Element, HtmlElement};
use yew::prelude::*;
use yew::virtual_dom::ListenerKind as On;

use super::cell::{self, Grip};
use super::row::{self, Row};
use super::rows::Rows;
use super::widths::Widths;
use super::{sideways, table_keys};
use crate::dom::{El, SizeWatch, div, keyed_component};
use crate::session::Ui;
use crate::state::{Action, Attention, Prompt, State};
use crate::widgets::{button, name_of};

/// The height of a row and of the headings, in pixels, as in the style sheet.
const ROW: usize = 26;
/// Rows drawn beyond each edge of the view.
const SPARE: usize = 2;

#[derive(Default)]
pub struct Table {
    grid: NodeRef,
    watch: Option<SizeWatch>,
    /// The first row in view, and how many fit.
    top: usize,
    fit: usize,
    /// Whether there are columns out of view on that side.
    hides_left: bool,
    hides_right: bool,
    /// What a row's key lacks of its node's id. It leaps when the walk does, so that the rows'
    /// elements are filled anew, which is quicker than making them anew.
    key_shift: u32,
    /// Whether `top` has been moved, and the element has yet to follow.
    moved: bool,
    /// Whether the columns may have changed their widths since they were measured.
    refit: bool,
    attended: Attention,
    grip: Rc<Grip>,
    widths: RefCell<Widths>,
    drawn: RefCell<Vec<Drawn>>,
}

/// A row that is in view.
type Drawn = (NodeId, Rc<[Cell]>);

impl Component for Table {
    /// It was scrolled or resized.
    type Message = ();
    type Properties = Ui;

    fn create(context: &Context<Self>) -> Self {
        Self {
            fit: 16,
            attended: context.props().state.attention,
            ..Self::default()
        }
    }

    fn update(&mut self, context: &Context<Self>, (): ()) -> bool {
        let before = (self.top, self.fit, self.hides_left, self.hides_right);
        if let Some(grid) = self.grid.cast::<Element>().filter(|_| !self.moved) {
            self.top = (grid.scroll_top().max(0) as usize).div_ceil(ROW);
            self.fit = (grid.client_height() as usize / ROW).max(2) - 1;
            let (left, beyond) = (
                grid.scroll_left(),
                grid.scroll_width() - grid.client_width(),
            );
            // A few pixels too many hide only the last column's margin.
            (self.hides_left, self.hides_right) = (left > 0, beyond > 4 && beyond - left > 1);
            self.leave_editor(&context.props().state);
        }
        before != (self.top, self.fit, self.hides_left, self.hides_right)
    }

    fn changed(&mut self, context: &Context<Self>, old: &Ui) -> bool {
        let state = &context.props().state;
        let other_columns = state.columns() != old.state.columns();
        if other_columns || !Rc::ptr_eq(state.document.before(), old.state.document.before()) {
            self.widths.take();
        }
        if other_columns || !state.has_tree_of(&old.state) {
            self.drawn.take();
            self.refit = true;
        }
        if state.attention != old.state.attention {
            let explanation = state.explanation();
            let walker = explanation.walk().steps[state.step].node;
            let node = state.view.selection.filter(|_| !state.attention.on_walk);
            let rows = Rows::new(explanation.tree(), &state.folded);
            let row = rows.row(node.unwrap_or(walker));
            let top = match row {
                // The walk turns whole pages, so that rows stand still from one step to the next.
                _ if node.is_none() && row == self.top + self.fit => row - 1,
                _ if row + 1 < self.top || row > self.top + self.fit => {
                    row.saturating_sub(self.fit / 2)
                }
                _ => self.top.clamp((row + 1).saturating_sub(self.fit), row),
            };
            if node.is_none() && top.abs_diff(self.top) > self.fit {
                let leap = rows.node(top).0.wrapping_sub(rows.node(self.top).0);
                self.key_shift = self.key_shift.wrapping_add(leap);
            }
            self.moved |= top != self.top;
            self.top = top;
            self.leave_editor(state);
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let ui = context.props();
        let Ui { state, send } = ui;
        let algorithm = state.explanation().algorithm();
        let rows = Rows::new(state.explanation().tree(), &state.folded);
        let Range { start, end } = self.window(&rows);
        let has_cursor =
            (state.view.selection).is_some_and(|it| (start..end).contains(&rows.row(it)));
        let (above, below) = (start * ROW, (rows.count() - end) * ROW);
        let earlier = self.drawn.take();
        let draw = |row| {
            let node = rows.node(row);
            let cells = self.cells(state, node, &earlier);
            self.drawn.borrow_mut().push((node, cells.clone()));
            let (ui, grip) = (ui.clone(), self.grip.clone());
            keyed_component::<Row>(
                node.0.wrapping_sub(self.key_shift).into(),
                row::Props {
                    ui,
                    node,
                    row,
                    cells,
                    grip,
                },
            )
        };
        let body = (div("rows").attr("role", "rowgroup")).sends(
            On::onpointerleave,
            send,
            Action::Hover(None),
        );
        let body = (start..end).map(draw).fold(body, El::html);
        let widths = self.widths.borrow();
        let columns = widths.columns(state);
        let body = body.style(&format!("padding:{above}px 0 {below}px;{columns}"));
        let (link, keyed, fit) = (context.link().clone(), ui.clone(), self.fit);
        let grid = (div("grid").node_ref(&self.grid))
            .attr("role", "treegrid")
            .attr("tabindex", "0")
            .label(algorithm.name)
            .number("aria-rowcount", rows.count() + 1)
            .attr_if(has_cursor, "aria-activedescendant", "cursor")
            .style(&widths.names())
            .on(On::onscroll, move |_| link.send_message(()))
            .on(On::onkeydown, move |event| {
                table_keys::handle(event, &keyed, fit)
            });
        let grid = (self
            .grip
            .watch(grid, send)
            .child(headings(ui).style(&columns)))
        .child(body);
        let overflows = self.hides_left || self.hides_right;
        (div("").classes(&[
            ("table", true),
            ("pins-names", overflows),
            ("pins-results", overflows && !widths.has_wide_result(state)),
            ("shifted", self.hides_left),
        ]))
        .child(grid)
        .child(
            div("signs")
                .children(widths.key())
                .maybe(overflows.then(|| sideways::turner(&self.grid, self.hides_right))),
        )
        .into()
    }

    fn rendered(&mut self, context: &Context<Self>, first: bool) {
        if first {
            let link = context.link().clone();
            self.watch = SizeWatch::new(&self.grid, Box::new(move || link.send_message(())));
        }
        let Some(grid) = self.grid.cast::<Element>() else {
            return;
        };
        if std::mem::take(&mut self.moved) {
            grid.set_scroll_top((self.top * ROW) as i32);
        }
        if std::mem::take(&mut self.refit) {
            context.link().send_message(());
        }
        let attention = context.props().state.attention;
        if std::mem::replace(&mut self.attended, attention) != attention && !attention.on_walk {
            sideways::uncover_cursor(&grid);
        }
    }
}

impl Table {
    /// The rows to draw.
    fn window(&self, rows: &Rows) -> Range<usize> {
        let end = (self.top + self.fit + SPARE).min(rows.count());
        end.saturating_sub(self.fit + 2 * SPARE)..end
    }

    /// Has a box hand in what was typed before its row goes, as a box that is removed does not.
    fn leave_editor(&self, state: &State) {
        let rows = Rows::new(state.explanation().tree(), &state.folded);
        if let Some(Prompt::Value(cell, _)) = &state.prompt
            && !self.window(&rows).contains(&rows.row(cell.node))
            && let Some(grid) = self.grid.cast::<HtmlElement>()
        {
            let _ = grid.focus();
        }
    }

    /// The cells of `node`, which are worked out once for as long as it stays in view.
    fn cells(&self, state: &State, node: NodeId, earlier: &[Drawn]) -> Rc<[Cell]> {
        if let Some((_, cells)) = earlier.iter().find(|drawn| drawn.0 == node) {
            return cells.clone();
        }
        let explanation = state.explanation();
        let cell = |&column| explanation.cell(CellId { node, column });
        let cells: Vec<_> = state.columns().iter().map(cell).collect();
        let (name, depth) = (name_of(explanation, node), explanation.indent(node));
        let typed_over = |at: usize| {
            let id = CellId {
                node,
                column: state.columns()[at],
            };
            cells[at]
                .input
                .as_ref()
                .and_then(|_| cell::before_edits(state, id, &cells[at]))
                .map(|old| old.text)
        };
        self.widths
            .borrow_mut()
            .fit(&name, depth, &cells, &typed_over);
        cells.into()
    }
}

fn headings(Ui { state, send }: &Ui) -> El {
    let algorithm = state.explanation().algorithm();
    let heading = |class| div(class).attr("role", "columnheader");
    let columns = state.columns().iter().map(|&column| {
        let help = button("", column.name).attr("title", column.help);
        heading(if column == algorithm.result {
            "outcome"
        } else {
            ""
        })
        .child(help.click(send, Action::ExplainColumn(column)))
    });
    // A lesson that picks the columns may not have said yet what the rows are.
    let names = match state.chosen_columns.is_empty() {
        true => algorithm.name_heading,
        false => "Name",
    };
    (div("headings")
        .attr("role", "row")
        .attr("aria-rowindex", "1"))
    .child(heading("").text(names))
    .children(columns)
}
