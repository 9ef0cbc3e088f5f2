//! The table of values. Only the rows in view exist.

use std::cell::RefCell;
use std::rc::Rc;

use sharetree::NodeId;
use sharetree::cell::{Cell, CellId};
use web_sys::Element;
use yew::prelude::*;
use yew::virtual_dom::ListenerKind as On;

use super::cell::{self, Grip};
use super::row::{self, Row};
use super::rows::Rows;
use super::table_keys;
use super::widths::Widths;
use crate::dom::{El, SizeWatch, div, find, keyed_component};
use crate::session::Ui;
use crate::state::{Action, Attention, State};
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
    /// Whether there are columns out of view, and whether some are to the right.
    hidden: (bool, bool),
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

    fn update(&mut self, _: &Context<Self>, (): ()) -> bool {
        let before = (self.top, self.fit, self.hidden);
        if let Some(grid) = self.grid.cast::<Element>().filter(|_| !self.moved) {
            self.top = (grid.scroll_top().max(0) as usize).div_ceil(ROW);
            self.fit = (grid.client_height() as usize / ROW).max(2) - 1;
            let beyond = grid.scroll_width() - grid.client_width();
            self.hidden = (beyond > 4, beyond - grid.scroll_left() > 4);
        }
        before != (self.top, self.fit, self.hidden)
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
            let row = Rows::new(explanation.tree(), &state.folded).row(node.unwrap_or(walker));
            let top = match row {
                // The walk turns whole pages, so that rows stand still from one step to the next.
                _ if node.is_none() && row == self.top + self.fit => row - 1,
                _ if row + 1 < self.top || row > self.top + self.fit => {
                    row.saturating_sub(self.fit / 2)
                }
                _ => self.top.clamp((row + 1).saturating_sub(self.fit), row),
            };
            self.moved |= top != self.top;
            self.top = top;
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let ui = context.props();
        let Ui { state, send } = ui;
        let algorithm = state.explanation().algorithm();
        let rows = Rows::new(state.explanation().tree(), &state.folded);
        let end = (self.top + self.fit + SPARE).min(rows.count());
        let start = end.saturating_sub(self.fit + 2 * SPARE);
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
                node.0.into(),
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
        (div("").classes(&[
            ("table", true),
            ("pins-names", self.hidden.0),
            (
                "pins-results",
                self.hidden.0 && !widths.has_wide_result(state),
            ),
        ]))
        .child(grid)
        .child(
            div("signs")
                .children(widths.key())
                .maybe(self.more_columns()),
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
            self.uncover_cursor(&grid);
        }
    }
}

impl Table {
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

    /// A button that goes through the columns, where they do not all fit.
    fn more_columns(&self) -> Option<El> {
        let (grid, (any, further)) = (self.grid.clone(), self.hidden);
        let label = if further {
            "More columns →"
        } else {
            "← First columns"
        };
        let turn = move |_: &Event| {
            if let Some(grid) = grid.cast::<Element>() {
                let next = grid.scroll_left() + grid.client_width() / 2;
                grid.set_scroll_left(if further { next } else { 0 });
            }
        };
        any.then(|| button("plain", label).on(On::onclick, turn))
    }

    /// Scrolls sideways if the cursor is under the names or the results, which stand still.
    fn uncover_cursor(&self, grid: &Element) -> Option<()> {
        let edges = |selector| Some(find(&self.grid, selector)?.get_bounding_client_rect());
        let cursor = edges("[role=gridcell]#cursor")?;
        let under_names = cursor.left() - edges("[role=rowheader]")?.right();
        let results = edges(".outcome:last-child").filter(|it| it.left() > cursor.left());
        let right = grid.get_bounding_client_rect().right();
        let under_results = cursor.right() - results.map_or(right, |it| it.left().min(right));
        let by = if under_names < 0.0 {
            under_names
        } else {
            under_results.max(0.0)
        };
        grid.set_scroll_left(grid.scroll_left() + by as i32);
        Some(())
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
