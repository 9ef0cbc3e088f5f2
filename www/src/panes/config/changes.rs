//! What differs between the given text and the exported one.

use std::ops::Range;
use std::rc::Rc;

use imara_diff::{Algorithm, Diff, InternedInput};

use super::listing::{self, Content, Entry, LONG_LINE, Line, Mark};
use sharetree::config::Progress;
use sharetree::pace::Pace;

/// How many unchanged pieces are shown on each side of a change.
const CONTEXT: u32 = 2;

/// The pieces that differ between two texts, with a few round them.
pub async fn between(texts: [Rc<str>; 2], pace: &dyn Pace) -> Content {
    let progress = &Progress::new(pace, &texts[1], 0.4);
    let (old, new) = (
        pieces(&texts[0], progress).await,
        pieces(&texts[1], progress).await,
    );
    progress.stage(1.0, (old.len() + new.len()) / 2);
    let mut input = InternedInput::default();
    input.reserve(old.len() as u32, new.len() as u32);
    for (side, text, tokens) in [
        (&old, &texts[0], &mut input.before),
        (&new, &texts[1], &mut input.after),
    ] {
        for (_, bytes) in side {
            progress.parsed(32).await;
            tokens.push(input.interner.intern(&text[bytes.clone()]));
        }
    }
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);

    let listed = |mark, places: Range<u32>| {
        let side = if mark == Mark::Removed { &old } else { &new };
        let pieces = side[places.start as usize..places.end as usize].iter();
        pieces.cloned().map(move |(number, bytes)| {
            Entry::Line(Line {
                number,
                bytes,
                mark,
                node: None,
            })
        })
    };
    let (mut entries, mut shown) = (Vec::new(), 0);
    let mut hunks = diff.hunks().peekable();
    while let Some(hunk) = hunks.next() {
        let start = hunk.after.start.saturating_sub(CONTEXT).max(shown);
        entries.extend((start > shown && !entries.is_empty()).then_some(Entry::Gap));
        let next = hunks.peek().map_or(new.len() as u32, |it| it.after.start);
        shown = next.min(hunk.after.end + CONTEXT);
        entries.extend(listed(Mark::Kept, start..hunk.after.start));
        entries.extend(listed(Mark::Removed, hunk.before));
        entries.extend(listed(Mark::Added, hunk.after.clone()));
        entries.extend(listed(Mark::Kept, hunk.after.end..shown));
    }
    Content { texts, entries }
}

/// How many lines have a piece with that mark.
pub fn lines_marked(changes: &Content, mark: Mark) -> usize {
    let numbers = changes.entries.iter().filter_map(|entry| match entry {
        Entry::Line(line) if line.mark == mark => Some(line.number),
        _ => None,
    });
    let mut numbers: Vec<_> = numbers.collect();
    numbers.dedup();
    numbers.len()
}

/// Each line with its number. A long one is cut at its commas, so that a change in it can be found.
async fn pieces(text: &str, progress: &Progress<'_>) -> Vec<(u32, Range<usize>)> {
    let mut pieces = Vec::new();
    for (number, mut line) in (1..).zip(listing::lines(text)) {
        progress.parsed(line.len() / 2).await;
        let is_long = line.len() > LONG_LINE;
        while is_long && let Some(comma) = text[line.clone()].find(',') {
            pieces.push((number, line.start..line.start + comma + 1));
            line.start += comma + 1;
        }
        pieces.push((number, line));
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(old: &str, new: &str) -> Vec<String> {
        let changes =
            sharetree::pace::at_once(async |pace| between([old.into(), new.into()], pace).await);
        let show = |entry: &Entry| match entry {
            Entry::Line(line) => match line.mark {
                Mark::Added => format!("{}+{}", line.number, changes.text(line)),
                Mark::Removed => format!("{}-{}", line.number, changes.text(line)),
                _ => format!("{} {}", line.number, changes.text(line)),
            },
            _ => "…".into(),
        };
        changes.entries.iter().map(show).collect()
    }

    #[test]
    fn changes_far_apart_have_a_gap_between_them() {
        let lines = shown(
            "a\r\nb\r\nc\r\nd\r\ne\r\nf\r\ng",
            "b\r\nc\r\nd\r\ne\r\nf\r\nG",
        );
        assert_eq!(
            lines,
            ["1-a", "1 b", "2 c", "…", "4 e", "5 f", "7-g", "6+G"]
        );
        assert!(shown("a\n", "a\n").is_empty());
    }

    #[test]
    fn a_change_in_one_long_line_is_shown_alone() {
        let old: String = (0..300).map(|number| format!("{number},")).collect();
        let lines = shown(&old, &old.replace(",77,", ",é,"));
        assert_eq!(lines, ["1 75,", "1 76,", "1-77,", "1+é,", "1 78,", "1 79,"]);
    }
}
