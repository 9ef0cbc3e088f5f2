//! Moves the table's columns sideways, between the names and the results, which stand still.

use web_sys::{DomRect, Element};
use yew::NodeRef;
use yew::virtual_dom::ListenerKind as On;

use crate::dom::El;
use crate::widgets::button;

/// A button that goes through the columns, and from the last back to the first.
pub fn turner(grid: &NodeRef, has_further: bool) -> El {
    let label = match has_further {
        true => "More columns →",
        false => "← First columns",
    };
    let grid = grid.clone();
    button("plain", label).on(On::onclick, move |_| {
        if let Some(grid) = grid.cast::<Element>() {
            let next = next_turn(&grid).filter(|_| has_further);
            grid.set_scroll_left(next.unwrap_or(0));
        }
    })
}

/// Where the first column that is cut off comes to stand whole beside the names.
fn next_turn(grid: &Element) -> Option<i32> {
    let mut heading = grid.query_selector("[role=columnheader]").ok()??;
    while let Some(next) = heading.next_element_sibling() {
        let (room_left, room_right) = room_around(grid, &next.get_bounding_client_rect())?;
        if room_left > 1.0 && room_right < -1.0 {
            return Some(grid.scroll_left() + room_left as i32);
        }
        heading = next;
    }
    Some(grid.scroll_width())
}

pub fn uncover_cursor(grid: &Element) -> Option<()> {
    let (room_left, room_right) = room_around(grid, &edges(grid, "[role=gridcell]#cursor")?)?;
    let by = match room_left < 0.0 {
        true => room_left,
        false => (-room_right).max(0.0),
    };
    grid.set_scroll_left(grid.scroll_left() + by as i32);
    Some(())
}

/// The pixels in view to the left of a cell and to its right. Below zero, so much of it is hidden.
fn room_around(grid: &Element, cell: &DomRect) -> Option<(f64, f64)> {
    let names = edges(grid, "[role=columnheader]")?;
    let results = edges(grid, ".outcome:last-child").filter(|it| it.left() != cell.left());
    let end = grid.get_bounding_client_rect().right();
    let end = results.map_or(end, |it| it.left().min(end));
    Some((cell.left() - names.right(), end - cell.right()))
}

fn edges(grid: &Element, selector: &str) -> Option<DomRect> {
    let element = grid.query_selector(selector).ok()??;
    Some(element.get_bounding_client_rect())
}
