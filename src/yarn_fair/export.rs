//! The edited file, with only the edited spans changed.

use super::FILE_NAME;
use super::change_list::changes;
use super::model::Model;
use super::origin::Origin;
use super::tags::{TOP, Tag, TagId, Tags};
use crate::config::xml::{escaped, past_comments};
use crate::config::{Patch, Progress, Span, indent_at, joined, newline_of};
use crate::explanation::Export;
use crate::pace::Pace;

pub async fn export(origin: &Origin, model: &Model, pace: &dyn Pace) -> Export {
    let progress = &Progress::over(pace, model.tags.count());
    let whole = !model.is_reduced;
    let (text, note) = match whole {
        true => (
            file(origin, &model.tags, progress).await,
            "Save it over the file that yarn.scheduler.fair.allocation.file names. The \
             ResourceManager reads it again within about 15 seconds. If it refuses the file, it \
             only says so in its log, and keeps the old queues.",
        ),
        false => (
            changes(&origin.model, model, progress).await,
            "A link does not carry the whole file. Make these changes in your own copy.",
        ),
    };
    Export {
        file_name: if whole { FILE_NAME } else { "changes.txt" },
        text,
        whole,
        note: note.into(),
    }
}

async fn file(origin: &Origin, tags: &Tags, progress: &Progress<'_>) -> String {
    let (text, old) = (&*origin.text, &origin.model.tags);
    let first = old[TOP]
        .children
        .first()
        .and_then(|&it| old[it].span.clone());
    let step = first.and_then(|span| indent_at(text, span.start));
    let writer = Writer {
        text,
        old,
        tags,
        progress,
        newline: newline_of(text),
        step: step.filter(|step| !step.is_empty()).unwrap_or("  "),
    };
    // What was pasted around the file is no part of it.
    let (before, after) = (&text[..origin.extent.start], &text[origin.extent.end..]);
    let mark = if before == "\u{feff}" { before } else { "" };
    let after = match origin.trailing() {
        rest if rest.is_empty() || origin.has_trailing_tags() => after,
        rest => &after[..after.len() - rest.len()],
    };
    let patched = writer.patched(TOP, origin.extent.clone()).await;
    joined(&[mark, &patched, after], progress).await
}

struct Writer<'a> {
    text: &'a str,
    old: &'a Tags,
    tags: &'a Tags,
    progress: &'a Progress<'a>,
    newline: &'a str,
    /// One level of indentation.
    step: &'a str,
}

/// A patch of one part of the text, which takes places in the whole.
struct Part<'a> {
    patch: Patch<'a>,
    start: usize,
}

impl Part<'_> {
    fn replace(&mut self, span: Span, with: impl Into<String>) {
        (self.patch).replace(span.start - self.start..span.end - self.start, with);
    }

    fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }
}

impl Writer<'_> {
    /// That span of the source, with the changes to `tag` made in it.
    async fn patched(&self, tag: TagId, span: Span) -> String {
        let mut part = Part {
            start: span.start,
            patch: Patch::new(&self.text[span]),
        };
        self.mend(tag, &mut part).await;
        part.patch.finish_paced(self.progress).await
    }

    async fn mend(&self, id: TagId, part: &mut Part<'_>) {
        self.progress.visit().await;
        let (old, new) = (&self.old[id], &self.tags[id]);
        let span = old.span.clone().unwrap_or_default();
        let is_wrapped = old.name.is_empty() && !new.name.is_empty();
        if is_wrapped {
            part.insert(span.start, format!("<{}>{}", new.name, self.newline));
        } else if old.name != new.name {
            let starts = old.inside.iter().map(|inside| inside.end + "</".len());
            for start in starts.chain([span.start + 1]) {
                part.replace(start..start + old.name.len(), &*new.name);
            }
        }
        mend_attributes(old, new, part);

        let is_filled = old.inside.is_none() && (new.text.is_some() || !new.children.is_empty());
        let start = old.inside.as_ref().map_or(span.end, |inside| inside.start);
        if is_filled {
            part.replace(self.text[..span.end - 2].trim_end().len()..span.end, ">");
        }
        if old.value() != new.value() {
            part.replace(self.value_span(old, start), escaped(new.value()));
        }
        if !(old.children.is_empty() && new.children.is_empty()) {
            Box::pin(self.mend_children(id, start, part)).await;
        }
        if is_filled {
            part.insert(span.end, format!("</{}>", new.name));
        } else if is_wrapped {
            part.insert(span.end, format!("{}</{}>", self.newline, new.name));
        }
    }

    /// Where the value stands, without the blanks and comments around it if it is in one piece.
    fn value_span(&self, old: &Tag, start: usize) -> Span {
        let inside = old.inside.clone().unwrap_or(start..start);
        let rest = past_comments(&self.text[inside.clone()]);
        let at = inside.end - rest.len();
        match rest.strip_prefix(old.value()) {
            _ if old.value().is_empty() && !rest.starts_with("<![") => start..start,
            Some(_) if !old.value().is_empty() && !rest.contains(['&', '[']) => {
                at..at + old.value().len()
            }
            _ => inside,
        }
    }

    async fn mend_children(&self, id: TagId, start: usize, part: &mut Part<'_>) {
        let (old, new) = (&self.old[id], &self.tags[id]);
        for &child in &old.children {
            let now = &self.tags[child];
            let span = match now.parent {
                Some(_) if !now.placed => continue,
                Some(_) => self.with_remarks(child),
                None => now.span.clone().unwrap_or_default(),
            };
            (part.patch).remove(span.start - part.start..span.end - part.start);
        }
        let own = self.indent(id).unwrap_or_default();
        let sibling = old.children.iter().find_map(|&child| self.indent(child));
        let indent = sibling.map_or_else(|| [own, self.step].concat(), String::from);
        let mut after = start;
        for &child in &new.children {
            if self.tags[child].placed {
                let text = self.placed(child, &indent).await;
                let at = if old.inside.is_some() {
                    self.line_end(after)
                } else {
                    after
                };
                part.insert(at, [self.newline, &indent, &text].concat());
            } else {
                self.mend(child, part).await;
                after = self.old[child].span.as_ref().map_or(after, |span| span.end);
            }
        }
        let inside = old.inside.clone().unwrap_or(start..start);
        let gained = new.children.iter().any(|&child| self.tags[child].placed);
        if gained && old.children.is_empty() && !self.text[inside.clone()].contains('\n') {
            part.insert(inside.end, [self.newline, own].concat());
        }
    }

    /// The text of an element that an edit made or moved, for a line that starts with `indent`.
    async fn placed(&self, id: TagId, indent: &str) -> String {
        let tag = &self.tags[id];
        if tag.span.is_some() {
            let (old, text) = (
                self.indent(id),
                self.patched(id, self.with_remarks(id)).await,
            );
            let mut lines = text.split_inclusive('\n');
            let first = lines.next().unwrap_or_default().to_string();
            return lines.fold(first, |text, line| {
                // The blanks in an ACL are part of it.
                let is_markup =
                    line.trim_start().starts_with('<') && !line.trim().starts_with("</acl");
                match line
                    .strip_prefix(old.unwrap_or_default())
                    .filter(|_| is_markup)
                {
                    Some(rest) => text + indent + rest,
                    None => text + line,
                }
            });
        }
        let mut text = format!("<{}", tag.name);
        (tag.attributes.iter()).for_each(|it| text += &attribute(&it.name, &it.value));
        if tag.text.is_none() && tag.children.is_empty() {
            return text + "/>";
        }
        text += &format!(">{}", escaped(tag.value()));
        let deeper = [indent, self.step].concat();
        for &child in &tag.children {
            let child = Box::pin(self.placed(child, &deeper)).await;
            text += &[self.newline, &deeper, &child].concat();
        }
        if !tag.children.is_empty() {
            text += &[self.newline, indent].concat();
        }
        text + &format!("</{}>", tag.name)
    }

    fn indent(&self, tag: TagId) -> Option<&str> {
        indent_at(self.text, self.tags[tag].span.as_ref()?.start)
    }

    /// An element's span, with the comments that stand on lines of their own above it.
    fn with_remarks(&self, tag: TagId) -> Span {
        let mut span = self.tags[tag].span.clone().unwrap_or_default();
        while let Some(comment) = self.text[..span.start].trim_end().strip_suffix("-->")
            && let Some(start) = comment.rfind("<!--")
            && indent_at(self.text, start).is_some()
        {
            span.start = start;
        }
        span
    }

    /// `at`, or past the comment that follows it on its line.
    fn line_end(&self, at: usize) -> usize {
        let rest = self.text[at..].trim_start_matches([' ', '\t']);
        match (rest.strip_prefix("<!--")).and_then(|comment| comment.split_once("-->")) {
            Some((_, after)) => self.text.len() - after.len(),
            None => at,
        }
    }
}

fn mend_attributes(old: &Tag, new: &Tag, part: &mut Part) {
    let mut end = old.span.as_ref().map_or(0, |span| span.start) + 1 + old.name.len();
    for was in &old.attributes {
        match new.attributes.iter().find(|it| it.span == was.span) {
            None => part.replace(end..was.span.end + 1, ""),
            Some(now) if now.value != was.value => {
                part.replace(was.span.clone(), escaped(&now.value));
            }
            Some(_) => {}
        }
        end = was.span.end + 1;
    }
    for added in new.attributes.iter().filter(|it| it.span == (0..0)) {
        part.insert(end, attribute(&added.name, &added.value));
    }
}

/// ` name="value"`.
pub fn attribute(name: &str, value: &str) -> String {
    format!(" {name}=\"{}\"", escaped(value))
}
