//! Carries a document's edits over to its text, and leaves the rest of the text as it was.

use super::print::{block, block_entry, block_item, flow, flow_entry, indented};
use super::{At, Doc, Id, Shape};
use crate::config::{Patch, Progress, Span, indent_at, joined, newline_of};

/// `text`, from which `old` was read, changed to say what `new` does. `says_it` reads a result
/// back, since an edit under an anchor also changes its aliases unless they are spelt out.
pub async fn rewrite(
    text: &str,
    old: &Doc,
    new: &Doc,
    says_it: impl AsyncFn(&str) -> bool,
    progress: &Progress<'_>,
) -> String {
    let newline = newline_of(text);
    let padding = if text.ends_with('\n') { "" } else { newline };
    let padded = joined(&[text, padding], progress).await;
    let mut rewriter = Rewriter {
        text: &padded,
        old,
        new,
        newline,
        as_json: text[old.top().span()].starts_with('{') && text.contains("\":"),
        spells_out_aliases: false,
        changed: Vec::new(),
    };
    let unpadded = |mut text: String| {
        text.truncate(text.strip_suffix(padding).unwrap_or(&text).len());
        text
    };
    for spells_out_aliases in [false, true] {
        rewriter.spells_out_aliases = spells_out_aliases;
        rewriter.changed.clear();
        for id in 0..old.item_count() {
            progress.parsed(1).await;
            rewriter.changed.push(rewriter.is_changed(id));
        }
        let mut patch = Patch::new(&padded);
        rewriter.item(old.top, &mut patch);
        let attempt = patch.finish_paced(progress).await;
        if says_it(&attempt).await {
            return unpadded(attempt);
        }
    }
    let (span, mut patch) = (old.top().span(), Patch::new(&padded));
    let lines = rewriter.placed(&block(new.top(), &|_| None), span.start);
    patch.replace(span, lines.trim());
    unpadded(patch.finish_paced(progress).await)
}

struct Rewriter<'a> {
    /// It ends with a line end.
    text: &'a str,
    old: &'a Doc,
    new: &'a Doc,
    newline: &'static str,
    as_json: bool,
    spells_out_aliases: bool,
    /// By id, as far as it has been worked out. An item is read after its parts.
    changed: Vec<bool>,
}

impl Rewriter<'_> {
    /// That `part` of the text, with the changes to `id`, which lies within it.
    fn patched(&self, id: Id, part: Span) -> String {
        let mut patch = Patch::new(&self.text[..part.end]);
        patch.replace(0..part.start, "");
        self.item(id, &mut patch);
        patch.finish()
    }

    fn raw(&self, id: Id) -> &str {
        &self.text[self.old.at(id).span()]
    }

    fn is_changed(&self, id: Id) -> bool {
        if let Some(&known) = self.changed.get(id) {
            return known;
        }
        let (shape, old) = (self.new.at(id).shape(), self.old.at(id));
        let is_alias = || {
            self.text
                .get(old.span())
                .is_some_and(|raw| raw.starts_with('*'))
        };
        shape != old.shape()
            || self.spells_out_aliases && is_alias()
            || parts(shape).into_iter().any(|part| self.is_changed(part))
    }

    fn item(&self, id: Id, patch: &mut Patch) {
        if !self.is_changed(id) {
            return;
        }
        let (old, new) = (self.old.at(id), self.new.at(id));
        let is_alias = self.raw(id).starts_with('*');
        let is_block = !is_alias && !self.raw(id).starts_with(['{', '[']) && !new.is_empty();
        let (before, after) = (parts(old.shape()), parts(new.shape()));
        match (old.shape(), new.shape(), before.last()) {
            (Shape::Map(old), Shape::Map(new), _) if is_block => self.block_map(old, new, patch),
            (Shape::List(old), Shape::List(new), _) if is_block => self.block_list(old, new, patch),
            (_, _, Some(&last)) if !is_alias && after.starts_with(&before) => {
                before.iter().for_each(|&part| self.item(part, patch));
                let at = |id| self.new.at(id);
                for added in after[before.len()..].chunks(1 + usize::from(new.is_map())) {
                    let added = match *added {
                        [key, value] => flow_entry(at(key), at(value), self.as_json),
                        _ => flow(at(added[0]), self.as_json),
                    };
                    patch.insert(self.old.at(last).span().end, format!(", {added}"));
                }
            }
            _ => patch.replace(old.span(), flow(new, self.as_json)),
        }
    }

    fn block_map(&self, old: &[(Id, Id)], new: &[(Id, Id)], patch: &mut Patch) {
        let span = |(key, value): (Id, Id)| {
            let (key, value) = (self.old.at(key).span(), self.old.at(value).span());
            let colon = self.text[key.end..].find(':').map_or(0, |at| at + 1);
            key.start..value.end.max(key.end + colon)
        };
        let entry = |(key, value): (Id, Id), like: usize| {
            let reuse = |item: At| self.reused(item.id);
            let lines = block_entry(self.new.at(key), self.new.at(value), &reuse);
            self.placed(&lines, like)
        };
        let now = |key: Id| new.iter().copied().find(|entry| entry.0 == key);
        let start = span(old[0]).start;
        // The first key may share its line with a dash, so the first that stays moves up there.
        let first_kept = old.iter().position(|each| now(each.0).is_some());
        let moves_up = first_kept.filter(|_| indent_at(self.text, start).is_none());
        patch.replace(start..span(old[moves_up.unwrap_or(0)]).start, "");
        for &each in &old[moves_up.unwrap_or(0)..] {
            match now(each.0) {
                None => patch.replace(self.lines(span(each)), ""),
                Some(now) if now != each => patch.replace(span(each), entry(now, start).trim()),
                Some(_) => [each.0, each.1]
                    .into_iter()
                    .for_each(|id| self.item(id, patch)),
            }
        }
        // A queue's own settings read best above its children.
        let children = (old.iter().skip(first_kept.map_or(0, |first| first + 1)))
            .find(|each| self.old.at(each.0).text() == "queues");
        let place = match children {
            Some(&children) => self.lines(span(children)).start,
            None => self.lines(span(old[old.len() - 1])).end,
        };
        for &added in new
            .iter()
            .filter(|each| old.iter().all(|old| old.0 != each.0))
        {
            patch.insert(place, entry(added, start));
        }
    }

    fn block_list(&self, old: &[Id], new: &[Id], patch: &mut Patch) {
        let mut coming = new.iter().peekable();
        for &id in old {
            match coming.next_if(|&&next| next == id) {
                Some(_) => self.item(id, patch),
                None => patch.replace(self.lines(self.dash(id)..self.old.at(id).span().end), ""),
            }
        }
        let end = self.lines(self.old.at(old[old.len() - 1]).span()).end;
        for &added in coming {
            let lines = block_item(self.new.at(added), &|item| self.reused(item.id));
            patch.insert(end, self.placed(&lines, self.dash(old[0])));
        }
    }

    /// The lines of a map that has moved, with its comments and without its indent.
    fn reused(&self, id: Id) -> Option<String> {
        let is_written = id < self.old.items.count() && self.old.at(id).is_map();
        if !is_written || self.raw(id).starts_with(['*', '{']) {
            return None;
        }
        let span = self.old.at(id).span();
        let indent = " ".repeat(self.column(span.start));
        let moved = self.patched(id, span.start..self.lines(span).end);
        let lines = (moved.lines()).map(|line| line.strip_prefix(&indent).unwrap_or(line.trim()));
        Some(lines.flat_map(|line| [line, "\n"]).collect())
    }

    /// `lines`, indented as far as the byte `like`.
    fn placed(&self, lines: &str, like: usize) -> String {
        indented(lines, self.column(like), self.newline)
    }

    fn column(&self, offset: usize) -> usize {
        let before = &self.text[self.lines(offset..offset).start..offset];
        before.trim_start_matches('\u{feff}').chars().count()
    }

    /// The whole lines that `span` touches.
    fn lines(&self, span: Span) -> Span {
        let start = self.text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let rest = &self.text[span.end..];
        start..span.end + rest.find('\n').map_or(rest.len(), |at| at + 1)
    }

    /// Where the dash before a list's item stands.
    fn dash(&self, id: Id) -> usize {
        let start = self.old.at(id).span().start;
        let mut dashes = self.text[..start].rmatch_indices('-').map(|dash| dash.0);
        (dashes.find(|&at| indent_at(self.text, at).is_some())).unwrap_or(start)
    }
}

/// A list's items, or a map's keys and values in turn.
fn parts(shape: &Shape) -> Vec<Id> {
    match shape {
        Shape::List(items) => items.clone(),
        Shape::Map(entries) => entries.iter().copied().flat_map(<[_; 2]>::from).collect(),
        _ => Vec::new(),
    }
}
