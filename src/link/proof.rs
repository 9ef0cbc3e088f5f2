//! Opens a snapshot before it is given away, to see that it shows what its document does.

use super::{Snapshot, names_replaced};
use crate::cell::{CellId, Value};
use crate::config::Progress;
use crate::finding::Severity;
use crate::pace::{Pace, Phase};
use crate::{Document, Explanation, Finding, limits};

/// A tree with more rows takes long enough to open that it is spared if nothing in it is amiss.
const ALWAYS_TRIED: usize = 5_000;

pub(super) async fn check(
    snapshot: &Snapshot,
    document: &Document,
    pace: &dyn Pace,
) -> Result<(), Finding> {
    limits::check_bytes(snapshot.draft.text.len())?;
    let [before, now] = [document.before(), document.explanation()].map(|tree| &**tree);
    let rows = before.tree().rows().len().max(now.tree().rows().len());
    if rows > ALWAYS_TRIED && is_sound(before) && is_sound(now) {
        return Ok(());
    }
    let opening = Phase::new(pace, 0.0, 0.5);
    let opened = match Document::open_paced(snapshot.draft.clone(), &opening).await {
        Err(absent) if absent.is_about_download() => return Err(absent),
        opened => opened.map_err(|_| inexact(snapshot, document))?,
    };
    let edited = (!snapshot.draft.edits.is_empty()).then(|| (before, opened.before()));
    let rest = Phase::new(pace, 0.5, 1.0);
    let progress = Progress::over(&rest, rows * VISITS * (1 + usize::from(edited.is_some())));
    for (ours, theirs) in [(now, opened.explanation())].into_iter().chain(edited) {
        if !are_alike(ours, &**theirs, &progress).await {
            return Err(inexact(snapshot, document));
        }
    }
    Ok(())
}

/// Size alone brings `no-applications`, as Hadoop divides 10,000 jobs among all the queues.
fn is_sound(tree: &dyn Explanation) -> bool {
    (tree.findings().iter()).all(|it| it.severity == Severity::Note || it.code == "no-applications")
}

/// Comparing a row takes about as long as so many visits to it.
const VISITS: usize = 8;

async fn are_alike(
    ours: &dyn Explanation,
    theirs: &dyn Explanation,
    progress: &Progress<'_>,
) -> bool {
    let is_refused =
        |tree: &dyn Explanation| (tree.findings().iter()).any(|it| it.severity == Severity::Error);
    if ours.algorithm().key != theirs.algorithm().key
        || ours.tree().rows() != theirs.tree().rows()
        || is_refused(ours) != is_refused(theirs)
    {
        return false;
    }
    for &node in ours.tree().rows() {
        progress.visits(VISITS).await;
        let mut columns = ours.all_columns();
        let agrees = |column| {
            let cell = CellId { node, column };
            is_same(&ours.cell(cell).value, &theirs.cell(cell).value)
        };
        if ours.tree().depth(node) != theirs.tree().depth(node) || !columns.all(agrees) {
            return false;
        }
    }
    true
}

/// Equality under which NaN is itself.
fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Real(one), Value::Real(other)) if one.is_nan() => other.is_nan(),
        (Value::Vector(one), Value::Vector(other)) => {
            one.len() == other.len()
                && (one.iter().zip(other)).all(|(a, b)| a.0 == b.0 && is_same(&a.1, &b.1))
        }
        _ => one == other,
    }
}

fn inexact(snapshot: &Snapshot, document: &Document) -> Finding {
    let hides_names =
        names_replaced(&snapshot.draft.settings) && !names_replaced(&document.draft().settings);
    let (message, hint) = match hides_names {
        true => (
            "With its names replaced, this tree would open with other values or another verdict, so no link was made.",
            "Mend its errors and warnings, or keep the names.",
        ),
        false => (
            "This tree rests on text that a link leaves behind, so no link was made.",
            "Mend its errors and warnings, or send the whole text, as Export → Save document does.",
        ),
    };
    Finding::error("link-inexact", message).with_hint(hint)
}
