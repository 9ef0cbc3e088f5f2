//! Joins the output of several commands into one list, with one row for each association.

use std::rc::Rc;

use super::section::{Index, Section, is_cut, is_intact};
use crate::slurm::bounds::Bounds;
use crate::slurm::listing::Row;
use crate::slurm::progress::Progress;
use crate::{Finding, limits};

/// What all the sections show of a row, and so can recognise it by.
struct Likeness {
    /// The fewest letters that survive in an account's name, and in a user's.
    letters: [usize; 2],
    partitions: bool,
    /// Whether some users have partitions that only some sections show.
    hidden_partitions: bool,
    shares: bool,
    usage: bool,
}

impl Likeness {
    fn of(sections: &[Section]) -> Self {
        let rows = || sections.iter().flat_map(|section| &section.rows);
        let fewest = |name: fn(&Row) -> &str| {
            let cut = rows().map(name).filter(|name| is_cut(name));
            cut.map(|name| name.len() - 1).min().unwrap_or(usize::MAX)
        };
        let all_show =
            |cell: fn(&Row) -> bool| sections.iter().all(|section| section.rows.iter().any(cell));
        let partitions = sections.iter().all(|section| section.shows_partitions);
        Self {
            letters: [
                fewest(|row| &row.account),
                fewest(|row| row.user.as_deref().unwrap_or("")),
            ],
            partitions,
            hidden_partitions: !partitions && rows().any(|row| row.partition.is_some()),
            shares: all_show(|row| row.shares.is_some()),
            usage: all_show(|row| row.usage.is_some()),
        }
    }

    fn key(&self, row: &Row) -> String {
        let names = [&*row.account, row.user.as_deref().unwrap_or("")];
        let mut key = format!("{}", row.user.is_some());
        let mut doubtful = self.hidden_partitions && row.user.is_some() || row.account.is_empty();
        for (name, letters) in names.into_iter().zip(self.letters) {
            key.extend(["\n", &name[..name.floor_char_boundary(letters)]]);
            doubtful |= name.len() > letters;
        }
        key.extend([
            "\n",
            row.partition
                .as_deref()
                .filter(|_| self.partitions)
                .unwrap_or(""),
        ]);
        if let Some(shares) = row.shares.filter(|_| doubtful && self.shares) {
            key += &format!("\n{shares}");
        }
        if doubtful && self.usage {
            key += &format!("\n{}", row.usage_bounds().least.floor());
        }
        key
    }
}

pub async fn merge(sections: Vec<Section>, progress: &Progress<'_>) -> Result<Vec<Row>, Finding> {
    let likeness = Likeness::of(&sections);
    let (mut rows, mut known) = (Vec::<Row>::new(), Index::new());
    for section in sections {
        let (mut places, mut repeats) = (Vec::new(), Index::new());
        for row in &section.rows {
            progress.step(4).await;
            // Rows that look alike within one command are different, and match up in their order.
            let key: Rc<str> = likeness.key(row).into();
            let repeat = repeats.entry(key.clone()).or_insert(0);
            *repeat += 1;
            let place = *known
                .entry(format!("{repeat}\n{key}").into())
                .or_insert(rows.len() as u32);
            match rows.get_mut(place as usize) {
                Some(first) if is_other_snapshot(first, row) => {
                    return Err(two_snapshots(first, row));
                }
                Some(first) => fill(first, row),
                None => rows.push(Row {
                    parent: None,
                    ..row.clone()
                }),
            }
            places.push(place);
        }
        limits::check_nodes(rows.len())?;
        for (row, &place) in section.rows.iter().zip(&places) {
            let parent = &mut rows[place as usize].parent;
            *parent = parent.or(row.parent.map(|parent| places[parent as usize]));
        }
    }
    Ok(rows)
}

/// Whether a row has changed by more than usage drifts between two commands.
fn is_other_snapshot(first: &Row, repeat: &Row) -> bool {
    let is_named_in_full = is_intact(&first.account) && !first.user.as_deref().is_some_and(is_cut);
    let shares_differ = first.shares.zip(repeat.shares).is_some_and(|(a, b)| a != b);
    let drifted = first.usage_bounds() * Bounds::new(0.9, 1.1);
    is_named_in_full && (shares_differ || !drifted.meets(repeat.usage_bounds(), 0.0))
}

fn two_snapshots(first: &Row, repeat: &Row) -> Finding {
    let name = repeat.user.as_ref().unwrap_or(&repeat.account);
    let message = crate::prose!(
        "{} is on line {} too, with other shares or usage, so the paste holds listings from two moments.",
        &**name,
        first.line
    );
    Finding::error("two-snapshots", message)
        .on_line(repeat.line)
        .with_hint("Keep one of them.")
}

/// Fills the blanks of a row from a repeat of it, unless the two are from different moments.
fn fill(first: &mut Row, repeat: &Row) {
    if is_intact(&repeat.account) && !is_intact(&first.account) {
        first.account = repeat.account.clone();
    }
    if first.user.as_deref().is_some_and(is_cut) {
        first.user = repeat.user.clone();
    }
    first.partition = first.partition.take().or(repeat.partition.clone());
    first.held = first.held.or(repeat.held);
    let same_shares = first.shares.zip(repeat.shares).is_none_or(|(a, b)| a == b);
    if !same_shares || !first.usage_bounds().meets(repeat.usage_bounds(), 0.0) {
        return;
    }
    first.shares = first.shares.or(repeat.shares);
    first.peer_shares = first.peer_shares.or(repeat.peer_shares);

    if repeat.usage_bounds().width() < first.usage_bounds().width() / 2.0 || first.usage.is_none() {
        first.usage = repeat.usage;
    }
    let cells = [
        (&mut first.norm_shares, repeat.norm_shares),
        (&mut first.norm_usage, repeat.norm_usage),
        (&mut first.effective_usage, repeat.effective_usage),
        (&mut first.fairshare, repeat.fairshare),
        (&mut first.level_fs, repeat.level_fs),
    ];
    for (cell, other) in cells {
        let (old, new) = (Bounds::of(*cell), Bounds::of(other));
        if cell.is_none() || new.meets(old, 0.0) && new.width() < old.width() / 2.0 {
            *cell = other;
        }
    }
}
