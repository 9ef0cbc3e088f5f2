//! Puts parents before their children, and refuses what is no tree.

use super::refusals;
use crate::order::sorted;
use crate::slurm::listing::Row;
use crate::{Finding, limits};

/// Refuses a row that lies too deep, or below a cycle.
fn check_depth(rows: &[Row], place: usize) -> Result<(), Finding> {
    let above = |place: &usize| rows[*place].parent.map(|parent| parent as usize);
    let ancestors = || std::iter::successors(above(&place), above);
    let depth = ancestors().take(limits::DEPTH + 1).count();
    // No path is longer than the list of rows, unless it goes round.
    if depth > limits::DEPTH
        && let Some(circling) = ancestors().nth(rows.len())
    {
        return Err(refusals::cycle(&rows[circling]));
    }
    limits::check_depth(depth).map_err(|refusal| refusal.on_line(rows[place].line))
}

/// Moves a row only where it comes after one of its children.
pub fn parents_first(rows: &mut Vec<Row>) -> Result<(), Finding> {
    check(rows)?;
    if (0..)
        .zip(&*rows)
        .all(|(place, row)| row.parent.is_none_or(|parent| parent < place))
    {
        return Ok(());
    }
    let mut placed = vec![false; rows.len()];
    let mut order = Vec::with_capacity(rows.len());
    for place in 0..rows.len() as u32 {
        let start = order.len();
        let path = std::iter::successors(Some(place), |&place| rows[place as usize].parent);
        order.extend(
            path.take_while(|&place| !std::mem::replace(&mut placed[place as usize], true)),
        );
        order[start..].reverse();
    }
    rearrange(rows, &order);
    Ok(())
}

/// Puts rows as `sshare` prints them: depth first, with users by name and then accounts by name.
pub fn as_printed(rows: &mut Vec<Row>) -> Result<(), Finding> {
    check(rows)?;
    let key = |place: u32| {
        let row = &rows[place as usize];
        let name = row.parent.map(|_| {
            (
                row.user.is_none(),
                row.user.as_ref().unwrap_or(&row.account),
                row.held,
            )
        });
        (row.parent, name)
    };
    let places: Vec<u32> = (0..rows.len() as u32).collect();
    let siblings = sorted(&places, |&a, &b| key(a).cmp(&key(b)));
    let children = |parent: Option<u32>| {
        let start = siblings.partition_point(|&place| rows[place as usize].parent < parent);
        let count =
            siblings[start..].partition_point(|&place| rows[place as usize].parent == parent);
        siblings[start..start + count].iter().rev()
    };
    let mut waiting: Vec<u32> = children(None).copied().collect();
    let mut order = Vec::with_capacity(rows.len());
    while let Some(place) = waiting.pop() {
        order.push(place);
        waiting.extend(children(Some(place)));
    }
    rearrange(rows, &order);
    Ok(())
}

fn check(rows: &[Row]) -> Result<(), Finding> {
    let mut last_parent = None;
    for (place, row) in rows.iter().enumerate() {
        if std::mem::replace(&mut last_parent, row.parent) != row.parent {
            check_depth(rows, place)?;
        }
    }
    Ok(())
}

fn rearrange(rows: &mut Vec<Row>, order: &[u32]) {
    let mut new_places = vec![0; rows.len()];
    (0..)
        .zip(order)
        .for_each(|(new, &old)| new_places[old as usize] = new);
    let moved = order.iter().map(|&old| {
        let mut row = std::mem::take(&mut rows[old as usize]);
        row.parent = row.parent.map(|parent| new_places[parent as usize]);
        row
    });
    *rows = moved.collect();
}
