//! Places the accounts of a whole listing that has lost its indentation, where no one number
//! shows their parent, by trying each place and keeping one in which all the numbers come out.

use std::rc::Rc;

use super::explained::Explained;
use super::infer::{self, Origin};
use super::listing::Listing;
use super::method::Choices;
use crate::finding::Severity;
use crate::pace::Pace;
use crate::prose::{Span, Tone};
use crate::{Explanation, Finding, NodeId, prose};

/// The most rows that all the trials together may evaluate.
const EFFORT: usize = 50_000;
const MOST_TRIALS: usize = 64;

/// Whether some accounts have no parent, in a listing whose numbers could tell it.
pub fn is_needed(listing: &Listing) -> bool {
    let (rows, strays) = (&listing.rows, strays(listing));
    !strays.is_empty()
        && !listing.typed
        && !listing.cut
        && rows.iter().any(|row| row.fairshare.is_some())
        && &*rows[0].account == "root"
        && strays.iter().all(|&index| rows[index].user.is_none())
}

fn strays(listing: &Listing) -> Vec<usize> {
    (1..listing.rows.len())
        .filter(|&index| listing.rows[index].parent.is_none())
        .collect()
}

pub async fn by_trial(listing: &Listing, choices: Choices, pace: &dyn Pace) -> Option<Origin> {
    let (rows, strays) = (&listing.rows, strays(listing));
    let mut trials = vec![Vec::new()];
    for &stray in &strays {
        trials = trials
            .iter()
            .flat_map(|parents| extended(listing, &strays, parents, stray))
            .collect();
        if trials.len() > MOST_TRIALS.min(EFFORT / rows.len()) {
            return None;
        }
    }
    let mut fitting = Vec::new();
    for parents in trials {
        let mut trial = listing.clone();
        (strays.iter().zip(&parents))
            .for_each(|(&stray, &parent)| trial.rows[stray].parent = Some(parent));
        let Ok(origin) = infer::infer(Rc::new(trial), choices, pace).await else {
            continue;
        };
        let tree = Explained::unedited(Rc::new(origin), pace).await;
        let is_clean = tree.cluster.whole
            && tree
                .findings()
                .iter()
                .all(|finding| finding.severity == Severity::Note);
        if is_clean {
            fitting.push((parents, tree.origin));
        }
    }
    let (parents, origin) = fitting.pop()?;
    let mut origin = Rc::into_inner(origin)?;
    let differs = |&index: &usize| fitting.iter().any(|other| other.0[index] != parents[index]);
    if let Some(index) = (0..strays.len()).find(differs) {
        let name = |row: usize| Span::new(&*rows[row].account, Tone::Name);
        let message = prose!(
            "The paste does not show which account {} is in. It is drawn in {}, but the same values come out with it elsewhere.",
            name(strays[index]),
            name(parents[index] as usize)
        );
        let hint = prose!(
            "What an edit does may depend on it. {} keeps the indentation.",
            Span::code("sshare -alP")
        );
        origin.findings.push(
            Finding::note("parent-unknown", message)
                .with_hint(hint)
                .about(NodeId(strays[index] as u32)),
        );
    }
    Some(origin)
}

/// `parents` with each place that `stray` may have: an account that is still open above it.
fn extended(listing: &Listing, strays: &[usize], parents: &[u32], stray: usize) -> Vec<Vec<u32>> {
    let parent_of = |&row: &u32| match strays.binary_search(&(row as usize)) {
        Ok(index) => Some(parents[index]),
        Err(_) => listing.rows[row as usize].parent,
    };
    let above = std::iter::successors(Some(stray as u32 - 1), parent_of);
    let accounts = above.filter(|&row| listing.rows[row as usize].user.is_none());
    accounts
        .map(|account| [parents, &[account]].concat())
        .collect()
}
