//! Turns pasted text into a [`Listing`].

use super::listing::{Listing, Row, Shares, Usage};
use crate::pace::Pace;
use crate::{Finding, Settings};

/// Reads a table of `Account|User|RawShares|RawUsage`.
pub async fn read(text: &str, _: &Settings, _: &dyn Pace) -> Result<Listing, Finding> {
    let mut listing = Listing {
        typed: true,
        ..Listing::default()
    };
    let mut open_accounts: Vec<(usize, u32)> = Vec::new();
    for (line, text) in (1..).zip(text.lines()).skip(1) {
        let [account, user, shares, usage] = text.split('|').collect::<Vec<_>>()[..] else {
            return Err(Finding::error("row", "Expected four fields.").on_line(line));
        };
        let indent = account.len() - account.trim_start().len();
        open_accounts.retain(|open| open.0 < indent);
        listing.rows.push(Row {
            line,
            account: account.trim().into(),
            user: (!user.is_empty()).then(|| user.into()),
            parent: open_accounts.last().map(|open| open.1),
            shares: Shares::parse(shares),
            usage: usage.parse().ok().map(Usage::Truncated),
            ..Row::default()
        });
        if user.is_empty() {
            open_accounts.push((indent, listing.rows.len() as u32 - 1));
        }
    }
    Ok(listing)
}
