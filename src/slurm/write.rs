//! Writes a listing as the plainest text that reads back as the same listing.

use super::listing::Listing;
use crate::scheduler::{NameKind, Source};
use crate::tree::NodeKind;

impl Source for Listing {
    fn reduced(&self, rename: &mut dyn FnMut(NameKind, &str) -> String) -> String {
        let mut text = String::from("Account|User|RawShares|RawUsage\n");
        let mut depths = Vec::new();
        for row in &self.rows {
            let depth = row.parent.map_or(0, |parent| depths[parent as usize] + 1);
            depths.push(depth);
            let account = rename(NameKind::Node(NodeKind::Account), &row.account);
            let user = (row.user.as_ref()).map(|user| rename(NameKind::Node(NodeKind::User), user));
            let shares = row.shares.map(|shares| shares.to_string());
            let usage = match row.usage {
                Some(super::listing::Usage::Truncated(usage)) => usage.to_string(),
                _ => String::new(),
            };
            let (user, shares) = (user.unwrap_or_default(), shares.unwrap_or_default());
            text += &format!("{:depth$}{account}|{user}|{shares}|{usage}\n", "");
        }
        text
    }
}
