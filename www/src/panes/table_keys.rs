//! The keys that work in the table.

use sharetree::Edit;
use sharetree::cell::CellId;
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent};

use super::rows::Rows;
use crate::dom::is_from;
use crate::keys;
use crate::session::Ui;
use crate::state::{Action, Prompt, State};

/// Carries out a `keydown` in a table that shows `page` rows at a time.
pub fn handle(event: &Event, Ui { state, send }: &Ui, page: usize) {
    let modified = |it: &KeyboardEvent| it.ctrl_key() || it.meta_key() || it.alt_key();
    if is_from(event, "input,button") || event.dyn_ref().is_none_or(modified) {
        return;
    }
    if let Some(action) = action(&keys::key(event), state, page) {
        event.prevent_default();
        send.emit(action);
    }
}

fn action(key: &str, state: &State, page: usize) -> Option<Action> {
    let explanation = state.explanation();
    let (tree, columns) = (explanation.tree(), state.columns());
    let rows = Rows::new(tree, &state.folded);
    let node = state.view.selection.unwrap_or(tree.root());
    let (row, at) = (rows.row(node), state.column);
    let to_row = |row| Action::Cursor(rows.node(row), at);
    let cell = (at.checked_sub(1)).map(|at| CellId {
        node,
        column: columns[at],
    });
    let editable = cell.filter(|&cell| state.editable && explanation.cell(cell).input.is_some());
    let folds = at == 0 && !tree.children(node).is_empty();
    let folded = state.folded.contains(&node);
    let movable = explanation.node(node).movable;
    Some(match key {
        "ArrowDown" if state.view.selection.is_none() => to_row(0),
        "ArrowDown" => to_row(row + 1),
        "ArrowUp" => to_row(row.saturating_sub(1)),
        "PageDown" => to_row(row + page),
        "PageUp" => to_row(row.saturating_sub(page)),
        "Home" => to_row(0),
        "End" => to_row(usize::MAX),
        "ArrowLeft" if folds && !folded => Action::Fold(node),
        "ArrowLeft" if at == 0 => Action::Cursor(tree.parent(node).unwrap_or(node), 0),
        "ArrowLeft" => Action::Cursor(node, at - 1),
        "ArrowRight" if folds && folded => Action::Fold(node),
        "ArrowRight" => Action::Cursor(node, at + 1),
        "Enter" if folds => Action::Fold(node),
        "Enter" | "F2" if editable.is_some() => {
            Action::Prompt(Prompt::Value(editable?, String::new()))
        }
        "Enter" => Action::Explain(cell?),
        "F2" if movable => Action::Prompt(Prompt::Rename(node)),
        "Delete" if movable && at == 0 => Action::Edit(Edit::Remove { node }),
        _ if matches!(key.as_bytes(), [b'0'..=b'9']) => {
            Action::Prompt(Prompt::Value(editable?, key.into()))
        }
        _ => return None,
    })
}
