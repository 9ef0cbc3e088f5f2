//! Who gains and who loses by the edits?

use super::{headings, paragraphs};
use crate::answer::Part;
use crate::order::sorted;
use crate::pace::Pace;
use crate::prose::Prose;
use crate::settings::Field;
use crate::slurm::columns::Measure;
use crate::slurm::explained::Explained;
use crate::slurm::progress::Progress;
use crate::slurm::words::counted_with;
use crate::{NodeId, Settings, prose};

/// How many winners, and how many losers, are listed unless more are asked for.
const USUAL_ROWS: usize = 3;

/// A user, and their FairShare before and after.
type Move = (NodeId, f64, f64);

pub async fn answer(tree: &Explained, inputs: &Settings, pace: &dyn Pace) -> Vec<Part> {
    let before = tree.fairshares_before();
    let progress = Progress::expecting(pace, before.len() / 4);
    let (mut moves, mut steady, mut unknown) = (Vec::new(), 0, 0);
    for user in tree
        .cluster
        .users()
        .filter(|user| user.index() < before.len())
    {
        progress.step(1).await;
        match before[user.index()].zip(tree.fairshare(user)) {
            None => unknown += 1,
            Some((was, is)) if (is - was).abs() < 5e-7 => steady += 1,
            Some((was, is)) => moves.push((user, was, is)),
        }
    }
    let winners = moves.iter().filter(|(_, was, is)| is > was).count();
    let losers = moves.len() - winners;
    let tally = match (moves.len(), steady) {
        (0, 0) => Prose::default(),
        (0, _) if unknown == 0 => "Nobody’s FairShare changes.".into(),
        _ => prose!(
            "{}, {} and {} the same.",
            counted_with(winners as u32, "user", "gains", "gain"),
            with_verb(losers, "loses", "lose"),
            with_verb(steady, "stays", "stay")
        ),
    };
    let unsure = (unknown > 0).then(|| {
        prose!(
            "For {} it depends on rows that the paste does not show.",
            crate::prose::counted(unknown, "user")
        )
    });
    let mut parts = paragraphs([
        Some(tally.then(unsure)),
        cause(tree, moves.is_empty() && unknown == 0),
    ]);
    if moves.is_empty() {
        return parts;
    }

    let most = match inputs.get("listed") {
        Some("all") => usize::MAX,
        typed => typed
            .and_then(|typed| typed.parse().ok())
            .unwrap_or(USUAL_ROWS),
    };
    let gains = extremes(&moves, 1.0, most.min(winners));
    // Among equal losers, it is the last in the table who are listed.
    moves.reverse();
    let losses = extremes(&moves, -1.0, most.min(losers));
    let shown = gains.iter().chain(losses.iter().rev());
    let numbers = |&(_, was, is): &Move| [was, is, (is - was).abs()];
    let text = tree.aligned(shown.clone().flat_map(numbers));
    let row = |each @ &(user, was, is): &Move| {
        let [before, after, change] = numbers(each).map(&text);
        vec![
            tree.name_in_account(user),
            before.into(),
            prose!("{}", tree.linked(user, Measure::FairShare, after)),
            prose!("{}{}", if is > was { "+" } else { "−" }, change),
        ]
    };
    let rows = [headings(&["User", "Before", "After", "Change"])]
        .into_iter()
        .chain(shown.map(row));
    parts.push(Part::Table(rows.collect()));
    if winners.max(losers) > USUAL_ROWS {
        parts.push(Part::Fields(vec![Field::typed(
            "listed",
            "How many of each to list, or “all”",
            USUAL_ROWS.to_string(),
        )]));
    }
    parts
}

/// What is apt to surprise under Fair Tree, where a FairShare is a place in line.
fn cause(tree: &Explained, is_steady: bool) -> Option<Prose> {
    if !tree.cluster.method.is_fair_tree() {
        return None;
    }
    match (tree.origin.cluster.user_count?, tree.cluster.user_count?) {
        (was, is) if was != is => Some(prose!(
            "Every rank is now divided by {} users, not {}, so a FairShare can move although its user has passed nobody.",
            is,
            was
        )),
        _ => is_steady
            .then(|| "Only the order counts, and these edits take nobody past anybody.".into()),
    }
}

/// The `count` largest moves in a `direction`, largest first. Only those in the running are sorted.
fn extremes(moves: &[Move], direction: f64, count: usize) -> Vec<Move> {
    const BATCH: usize = 64;
    let size = |(_, was, is): &Move| (is - was) * direction;
    let (mut kept, mut bar) = (Vec::new(), 0.0);
    for batch in moves.chunks(count.max(BATCH)) {
        kept.extend(batch.iter().filter(|each| size(each) > bar));
        kept = sorted(&kept, |a: &Move, b| size(b).total_cmp(&size(a)));
        kept.truncate(count);
        if let Some(last) = kept.last().filter(|_| kept.len() == count) {
            bar = size(last);
        }
    }
    kept
}

fn with_verb(count: usize, singular: &str, plural: &str) -> Prose {
    prose!("{} {}", count, if count == 1 { singular } else { plural })
}
