//! The text that [`crate::slurm::write`] makes for links. Every release must keep reading it.

use std::rc::Rc;

use super::section::Names;
use super::{hierarchy, numbers, order, refusals, sprio};
use crate::slurm::f80::F80;
use crate::slurm::listing::{Digits, Job, Listing, Printed, Row, Shares, Usage};
use crate::slurm::progress::Progress;
use crate::slurm::write::{ESCAPES, MARKER, usual_parent};
use crate::{Finding, limits};

pub async fn read(text: &str, progress: &Progress<'_>) -> Result<Listing, Finding> {
    let mut listing = Listing::default();
    let (mut names, mut last_account) = (Names::default(), None);
    for (number, line) in (1..).zip(text.lines()).filter(|line| !line.1.is_empty()) {
        progress.step(1).await;
        let mut fields = Fields(line.split('|'));
        let read = match fields.text() {
            MARKER => {
                let flags = fields.text();
                (listing.typed, listing.shows_partitions, listing.cut) = (
                    flags.contains('t'),
                    flags.contains('p'),
                    flags.contains('c'),
                );
                listing.cluster = fields.name();
                Some(())
            }
            "%j" => fields.job().map(|job| listing.jobs.push(job)),
            account => fields.row(&listing.rows, last_account).map(|mut row| {
                (row.line, row.account) = (number, unescaped(account).into());
                let shared = names.get(&row.account);
                if shared == row.account {
                    row.account = shared;
                }
                if row.user.is_none() {
                    last_account = Some(listing.rows.len() as u32);
                }
                listing.rows.push(row);
            }),
        };
        read.ok_or_else(|| refusals::unreadable_row(number, line))?;
        limits::check_nodes(listing.rows.len().max(listing.jobs.len()))?;
    }
    if listing.rows.is_empty() {
        return Err(refusals::no_rows());
    }
    hierarchy::accounts(&listing.rows)?;
    order::parents_first(&mut listing.rows)?;
    Ok(listing)
}

fn unescaped(text: &str) -> String {
    let mut text = String::from(text);
    if text.contains('%') {
        for (plain, escaped) in ESCAPES.iter().rev() {
            text = text.replace(escaped, plain);
        }
    }
    text
}

/// The fields of a line. Those past its end are blank.
struct Fields<'a>(std::str::Split<'a, char>);

impl<'a> Fields<'a> {
    fn text(&mut self) -> &'a str {
        self.0.next().unwrap_or("")
    }

    fn name(&mut self) -> Option<Rc<str>> {
        super::section::name(&unescaped(self.text()))
    }

    /// `Some(None)` for a blank field, and `None` for a damaged one.
    fn optional<T>(&mut self, parse: fn(&str) -> Option<T>) -> Option<Option<T>> {
        match self.text() {
            "" => Some(None),
            text => parse(text).map(Some),
        }
    }

    fn row(&mut self, earlier: &[Row], last_account: Option<u32>) -> Option<Row> {
        let user = self.name();
        let is_account = |place: &u32| {
            earlier
                .get(*place as usize)
                .is_some_and(|row| row.user.is_none())
        };
        Some(Row {
            parent: match self.text() {
                "" => usual_parent(user.is_some(), last_account),
                "-" => None,
                place => Some(place.parse().ok().filter(is_account)?),
            },
            user,
            shares: self.optional(Shares::parse)?,
            usage: self.optional(usage)?,
            norm_shares: self.optional(finite)?,
            effective_usage: self.optional(finite)?,
            fairshare: self.optional(finite)?,
            level_fs: self.optional(printed)?,
            norm_usage: self.optional(finite)?,
            partition: self.name(),
            held: self.optional(|text| text.parse().ok())?,
            peer_shares: self.optional(|text| text.parse().ok())?,
            users_ahead: self.optional(|text| text.parse().ok())?,
            ..Row::default()
        })
    }

    fn job(&mut self) -> Option<Job> {
        let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
        let factor = |field: &str| {
            let (heading, value) = field.split_once('=')?;
            Some((
                *sprio::FACTORS.iter().find(|each| **each == heading)?,
                number(value)?,
            ))
        };
        Some(Job {
            id: self.name().unwrap_or_default(),
            user: self.name(),
            account: self.name(),
            partition: self.name(),
            priority: self.optional(number)?,
            normalized: self.text() == "n",
            factors: self.0.by_ref().map(factor).collect::<Option<_>>()?,
        })
    }
}

fn usage(text: &str) -> Option<Usage> {
    match text.split_at_checked(1)? {
        ("~", rounded) => finite(rounded).map(Usage::Rounded),
        ("=", exact) => F80::parse(exact).map(Usage::Exact),
        _ => text.parse().ok().map(Usage::Truncated),
    }
}

fn finite(text: &str) -> Option<Printed> {
    printed(text).filter(|real| real.value.is_finite())
}

fn printed(text: &str) -> Option<Printed> {
    let (value, digits) = text.split_once(':').unwrap_or((text, "d6"));
    let digits = match digits.split_at_checked(1)? {
        ("d", count) => Digits::Decimals(count.parse().ok()?),
        ("s", count) => Digits::Significant(count.parse().ok()?),
        ("a", "") => Digits::All,
        _ => return None,
    };
    Some(Printed {
        digits,
        ..numbers::printed(value)?
    })
}
