//! The file that `sacctmgr dump` writes.

use super::blocks::Line;
use super::cells;
use super::columns::Column;
use super::refusals;
use super::section::{Clue, Names, Section, name};
use crate::Finding;
use crate::slurm::listing::{Row, Shares};
use crate::slurm::progress::Progress;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Entity {
    Cluster,
    Parent,
    Account,
    User,
}

/// Splits `User - 'ana':Fairshare=1` at its dash.
fn entity(line: &str) -> Option<(Entity, &str)> {
    let (word, rest) = line.split_once(" - ")?;
    let entity = match word.trim() {
        "Cluster" => Entity::Cluster,
        "Parent" => Entity::Parent,
        "Account" => Entity::Account,
        "User" => Entity::User,
        _ => return None,
    };
    Some((entity, rest))
}

pub fn is_line(line: &str) -> bool {
    entity(line).is_some()
}

pub async fn read(lines: &[Line<'_>], progress: &Progress<'_>) -> Result<Section, Finding> {
    let mut section = Section::default();
    (section.unordered, section.shows_partitions) = (true, true);
    let mut names = Names::default();
    let (mut cluster, mut parent) = (None, None);
    for line in lines {
        progress.step(2).await;
        if line.text.is_empty() {
            // A `Parent` line may be among those left out.
            section.gap();
            parent = None;
        }
        let Some((entity, rest)) = entity(line.text) else {
            continue;
        };
        let mut quote = None;
        let mut fields = rest.split(|character| {
            if quote.take_if(|open| *open == character).is_none() && matches!(character, '\'' | '"')
            {
                quote.get_or_insert(character);
            }
            character == ':' && quote.is_none()
        });
        let own_name = fields.next().map(unquoted).filter(|name| !name.is_empty());
        let own_name = own_name.ok_or_else(|| refusals::unreadable_row(line.number, line.text))?;
        // Slurm gives one share where a line names none.
        let mut row = Row {
            line: line.number,
            shares: Some(Shares::Count(1)),
            ..Row::default()
        };
        for (key, value) in fields.filter_map(|field| field.split_once('=')) {
            let value = unquoted(value);
            match Column::headed(key) {
                Some(Column::Partition) => row.partition = name(value),
                Some(Column::FairShare | Column::RawShares) => {
                    cells::set(&mut row, Column::RawShares, value)
                        .ok_or_else(|| refusals::bad_value(line.number, Column::RawShares, value))?
                }
                _ => {}
            }
        }
        match entity {
            Entity::Parent => {
                parent = Some(names.get(own_name));
                continue;
            }
            Entity::Cluster => {
                (cluster, parent) = (name(own_name), None);
                (row.account, row.shares) = (names.get("root"), None);
            }
            Entity::Account => row.account = names.get(own_name),
            Entity::User => {
                (row.account, row.user) = (parent.clone().unwrap_or_default(), name(own_name))
            }
        }
        section.push(
            row,
            Clue {
                parent: parent.clone(),
                cluster: cluster.clone(),
                ..Clue::default()
            },
        )?;
    }
    Ok(section)
}

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['\'', '"'])
}
