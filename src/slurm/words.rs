//! The phrases from which every sentence about a cluster is built.

use super::columns::Measure;
use super::explained::Explained;
use crate::cell::{CellId, Known};
use crate::prose::{Prose, Span, Target, Tone, brief, counted, grouped, percent};
use crate::{NodeId, prose};

impl Explained {
    pub(super) fn name(&self, node: NodeId) -> Span {
        let row = &self.cluster[node];
        match &row.partition {
            Some(partition) => Span::name(&format!("{} ({partition})", row.name), node),
            None => Span::name(row.shown_name(), node),
        }
    }

    /// "kofi in civil", for a list in which one user may stand for several accounts.
    pub(super) fn name_in_account(&self, user: NodeId) -> Prose {
        let account = self.cluster[user].parent.unwrap_or(user);
        prose!(
            "{} in {}",
            self.name(user),
            Span::new(&*self.cluster[account].name, Tone::Name)
        )
    }

    /// The account among whose rows `node` is compared.
    pub(super) fn group_name(&self, node: NodeId) -> Span {
        self.name(self.cluster.peers.parent(node).unwrap_or(node))
    }

    /// "ada, bo, cy and 12 more".
    pub(super) fn names(&self, nodes: &[NodeId]) -> Prose {
        let shown = if nodes.len() > 4 { 3 } else { 4 };
        Prose::list(
            nodes.iter().take(shown).map(|&node| self.name(node)),
            nodes.len(),
        )
    }

    /// `text` in a column's colour, leading to the derivation of the node's value there.
    pub(super) fn linked(&self, node: NodeId, measure: Measure, text: impl Into<String>) -> Span {
        let column = measure.column(self.cluster.method.formula);
        Span::new(text, column.tone).leading_to(Target::Cell(CellId { node, column }))
    }

    /// A value as the table has it.
    pub(super) fn exact(&self, node: NodeId, measure: Measure) -> Span {
        self.linked(node, measure, self.cell_of(node, measure).text)
    }

    /// A value with no more digits than a sentence needs.
    pub(super) fn short(&self, node: NodeId, measure: Measure) -> Span {
        let text = match (self.number(node, measure), measure) {
            (None, _) => self.cell_of(node, measure).text,
            (Some(_), Measure::Shares) if self.cluster[node].uses_parent() => "parent".into(),
            (Some(number), Measure::Shares | Measure::Rank) => grouped(number as u64),
            (Some(number), Measure::Usage) => amount(number),
            (Some(number), Measure::LevelFs) => brief(number),
            (Some(number), Measure::FairShare) => self.fairshare_text(number),
            (Some(number), _) => percent(number),
        };
        self.linked(node, measure, text)
    }

    pub(super) fn fairshare_text(&self, fairshare: f64) -> String {
        format!("{fairshare:.*}", self.decimals(fairshare))
    }

    /// Enough to tell a FairShare from the next, and from zero.
    fn decimals(&self, fairshare: f64) -> usize {
        const MOST: u32 = 6;
        let usual = match self.cluster.user_count {
            Some(count @ 500..) if self.cluster.method.is_fair_tree() => count.ilog10() + 2,
            _ => 3,
        };
        let usual = usual.min(MOST);
        let is_tiny = fairshare > 0.0 && fairshare * f64::from(10_u32.pow(usual)) < 1.0;
        (if is_tiny { MOST } else { usual }) as usize
    }

    /// Writes each of `fairshares` as finely as any needs, so that they line up in a table.
    pub(super) fn aligned<All: Iterator<Item = f64>>(
        &self,
        fairshares: All,
    ) -> impl Fn(f64) -> String + use<All> {
        let decimals = fairshares.map(|each| self.decimals(each)).max();
        move |fairshare| format!("{fairshare:.*}", decimals.unwrap_or(0))
    }

    /// "33% of the shares".
    pub(super) fn part(&self, node: NodeId, measure: Measure, of: &str) -> Option<Span> {
        let text = match self.number(node, measure)? {
            0.0 => format!("none of {of}"),
            1.0 => format!("all of {of}"),
            part => format!("{} of {of}", percent(part)),
        };
        Some(self.linked(node, measure, text))
    }

    /// "33% of the shares and 25% of the usage", where both are known.
    pub(super) fn parts(&self, node: NodeId) -> Option<Prose> {
        let shares = self.part(node, Measure::NormShares, "the shares")?;
        let usage = self.part(node, Measure::EffectiveUsage, "the usage")?;
        Some(prose!("{} and {}", shares, usage))
    }

    /// The place in line of whoever has `rank`, which is counted down: "109th" for 2 of 110.
    pub(super) fn in_line(&self, rank: f64) -> String {
        ordinal((f64::from(self.cluster.user_count.unwrap_or(0)) + 1.0 - rank) as usize)
    }

    /// "rank 4 (11th in line)", or "a place from 6th to 12th in line".
    pub(super) fn rank_words(&self, user: NodeId) -> Span {
        let text = match self.figure(user, Measure::Rank) {
            Some(rank) if rank.known != Known::Unknown => {
                format!(
                    "rank {} ({} in line)",
                    grouped(rank.number as u64),
                    self.in_line(rank.number)
                )
            }
            Some(rank) if rank.bounds.most.is_finite() => {
                let [worst, best] =
                    [rank.bounds.least, rank.bounds.most].map(|rank| self.in_line(rank));
                format!("a place from {best} to {worst} in line")
            }
            _ => "a rank that the paste does not give".into(),
        };
        self.linked(user, Measure::Rank, text)
    }
}

/// An amount of usage: 1,200, 0.25, 3.1e-9.
pub fn amount(usage: f64) -> String {
    match usage {
        _ if usage.fract() == 0.0 && usage < 1e19 => grouped(usage as u64),
        100.0..1e19 => grouped(usage as u64),
        _ => brief(usage),
    }
}

/// "its one user", "both of its users", "all 5 of its users".
pub fn all_of_its(count: u32, noun: &str) -> String {
    match count {
        1 => format!("its one {noun}"),
        2 => format!("both of its {noun}s"),
        _ => format!("all {} of its {noun}s", grouped(count.into())),
    }
}

/// "1 user is", "2 users are".
pub fn counted_with(count: u32, noun: &str, singular: &str, plural: &str) -> String {
    format!(
        "{} {}",
        counted(count, noun),
        if count == 1 { singular } else { plural }
    )
}

/// "2nd", "13th".
pub fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    grouped(number as u64) + ending
}
