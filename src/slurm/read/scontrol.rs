//! The association records of `scontrol show assoc_mgr`.

use super::blocks::Line;
use super::columns::Column;
use super::section::{Clue, Names, Section, name};
use super::{cells, numbers, records, refusals};
use crate::Finding;
use crate::slurm::f80::F80;
use crate::slurm::listing::{Row, Usage};
use crate::slurm::progress::Progress;

/// What each record starts with.
pub const RECORD: &str = "ClusterName=";

pub async fn read(lines: &[Line<'_>], progress: &Progress<'_>) -> Result<Section, Finding> {
    let mut section = Section::default();
    (section.unordered, section.shows_partitions) = (true, true);
    let mut names = Names::default();
    let mut lineages = Vec::new();
    for line in lines {
        progress.step(1).await;
        if line.text.is_empty() {
            section.gap();
        } else if line.text.trim() == "QOS Records" {
            break;
        }
        let words = line.text.split_ascii_whitespace();
        let fields = words.filter_map(|word| word.split_once('='));
        for (key, value) in fields.take_while(|field| field.0 != "Comment") {
            if key == "ClusterName" {
                let row = Row {
                    line: line.number,
                    ..Row::default()
                };
                section.push(
                    row,
                    Clue {
                        cluster: name(value),
                        ..Clue::default()
                    },
                )?;
            }
            let Some((row, clue)) = section.rows.last_mut().zip(section.clues.last_mut()) else {
                continue;
            };
            let without_id = value.split('(').next().unwrap_or(value);
            match key {
                "Account" => row.account = names.get(value),
                "UserName" if row.shares.is_none() => row.user = name(without_id),
                "Partition" => row.partition = name(value),
                "ParentAccount" if !value.is_empty() => clue.parent = Some(names.get(without_id)),
                "Lft" => row.held = value.parse().ok(),
                "Lineage" => lineages.push(section.rows.len() - 1),
                "SharesRaw/Norm/Level/Factor" | "UsageRaw/Norm/Efctv" => measures(row, key, value)
                    .ok_or_else(|| refusals::unreadable_row(line.number, line.text))?,
                _ => {}
            }
        }
    }
    // Since Lft went, records are listed in the order in which they are held.
    lineages
        .into_iter()
        .for_each(|place| section.rows[place].held = Some(place as u32));
    records::blank_unprinted(&mut section.rows);
    Ok(section)
}

fn measures(row: &mut Row, key: &str, value: &str) -> Option<()> {
    // A fraction that was never computed prints as a huge number.
    let fraction =
        |text| numbers::printed(text).map(|real| Some(real).filter(|real| real.value < 4e9));
    match value.split('/').collect::<Vec<_>>()[..] {
        [shares, norm, total, factor] if key.starts_with("Shares") => {
            cells::set(row, Column::RawShares, shares)?;
            (row.norm_shares, row.fairshare) = (fraction(norm)?, fraction(factor)?);
            row.peer_shares = Some(total.parse().ok()?);
        }
        [usage, norm, effective] if key.starts_with("Usage") => {
            let rounded = numbers::printed(usage).filter(|real| real.value.is_finite())?;
            // An f64 would lose the last digits.
            let whole = F80::parse(usage)
                .map(F80::truncated)
                .filter(|&whole| whole > 1 << 53);
            row.usage = Some(whole.map_or(Usage::Rounded(rounded), Usage::Truncated));
            (row.norm_usage, row.effective_usage) = (fraction(norm)?, fraction(effective)?);
        }
        _ => return None,
    }
    Some(())
}
