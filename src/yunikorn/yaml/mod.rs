//! A YAML document that can be edited, read the way Go's YAML library reads it.
//!
//! Items keep their ids through edits, so [`rewrite`] can tell what changed.

pub mod print;
mod read;
pub mod rewrite;
mod scalars;

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use smol_str::SmolStr;

use crate::config::Progress;
use crate::config::{Pages, Span};

pub type Id = usize;

/// Stands for whatever is not there. It is null.
pub const ABSENT: Id = 0;

#[derive(Clone, Debug)]
pub struct Doc {
    items: Pages<Item>,
    pub top: Id,
    /// Whether any item was ever `<<`. Until then no map has to be searched for it.
    may_merge: bool,
}

#[derive(Clone, Debug)]
struct Item {
    shape: Shape,
    /// Empty at 0 for an item that an edit made.
    span: Range<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Null,
    /// In quotes it is text, whatever it looks like.
    Scalar {
        text: SmolStr,
        quoted: bool,
    },
    List(Vec<Id>),
    Map(Vec<(Id, Id)>),
}

/// An item to read.
#[derive(Clone, Copy)]
pub struct At<'a> {
    pub doc: &'a Doc,
    pub id: Id,
}

impl Shape {
    fn is_merge_key(&self) -> bool {
        matches!(self, Self::Scalar { text, quoted: false } if &**text == "<<")
    }

    /// Text, in quotes if it would otherwise be taken for null.
    pub fn text(text: &str) -> Self {
        let quoted = scalars::is_null(text);
        let text = text.into();
        Self::Scalar { text, quoted }
    }
}

impl Default for Doc {
    fn default() -> Self {
        let (shape, span) = (Shape::Null, 0..0);
        Self {
            items: Pages::starting_with(Item { shape, span }),
            top: ABSENT,
            may_merge: false,
        }
    }
}

impl Doc {
    pub fn at(&self, id: Id) -> At<'_> {
        At { doc: self, id }
    }

    pub fn item_count(&self) -> usize {
        self.items.count()
    }

    pub fn top(&self) -> At<'_> {
        self.at(self.top)
    }

    pub fn add(&mut self, shape: Shape, span: Span) -> Id {
        self.may_merge |= shape.is_merge_key();
        let span = span.start as u32..span.end as u32;
        self.items.push(Item { shape, span })
    }

    pub fn make(&mut self, shape: Shape) -> Id {
        self.add(shape, 0..0)
    }

    /// Copies an item of another document, with its spans if they count in the same text.
    pub fn copy(&mut self, from: At, with_spans: bool) -> Id {
        let mut copy = |id| self.copy(from.doc.at(id), with_spans);
        let shape = match from.shape() {
            Shape::List(items) => Shape::List(items.iter().map(|&id| copy(id)).collect()),
            Shape::Map(entries) => {
                Shape::Map((entries.iter().map(|entry| (copy(entry.0), copy(entry.1)))).collect())
            }
            plain => plain.clone(),
        };
        self.add(shape, if with_spans { from.span() } else { 0..0 })
    }

    pub fn reshape(&mut self, id: Id, shape: Shape) {
        if id != ABSENT {
            self.may_merge |= shape.is_merge_key();
            self.items[id].shape = shape;
        }
    }

    /// Sets what lies at `path` under `holder`, or with `None` removes it. A step is a key, or a
    /// number in a list. Maps on the way are made where missing, and dropped once empty.
    pub fn put(&mut self, holder: Id, path: &[&str], value: Option<Id>) {
        let Some((&step, rest)) = path.split_first() else {
            return;
        };
        let old = self.at(holder).step(step).id;
        let mut new = value;
        if !rest.is_empty() {
            let inner = match self.at(old).shape() {
                Shape::Map(_) | Shape::List(_) => old,
                _ if value.is_none() => return,
                _ => self.make(Shape::Map(Vec::new())),
            };
            self.put(inner, rest, value);
            new = Some(inner).filter(|&inner| !self.at(inner).is_empty());
        } else if let Some(value) = value.filter(|&value| self.at(value).is_scalar())
            && self.at(old).is_scalar()
        {
            return self.reshape(old, self.at(value).shape().clone());
        }
        if new.unwrap_or(ABSENT) != old {
            self.swap(holder, step, old, new);
        }
    }

    fn swap(&mut self, holder: Id, key: &str, old: Id, new: Option<Id>) {
        let replaced = |id| if id == old { new } else { Some(id) };
        let shape = match self.at(holder).shape() {
            Shape::List(items) => {
                Shape::List(items.iter().filter_map(|&id| replaced(id)).collect())
            }
            Shape::Map(own) if old == ABSENT => {
                let mut entries = own.clone();
                entries.extend(new.map(|new| (self.make(Shape::text(key)), new)));
                Shape::Map(entries)
            }
            // What `<<` brought in can be changed only once it is the map's own.
            _ => Shape::Map(
                (self.at(holder).merged().iter())
                    .filter_map(|&(key, value)| Some((key, replaced(value)?)))
                    .collect(),
            ),
        };
        self.reshape(holder, shape);
    }
}

impl<'a> At<'a> {
    pub fn shape(self) -> &'a Shape {
        &self.doc.items[self.id].shape
    }

    pub fn span(self) -> Span {
        let span = &self.doc.items[self.id].span;
        span.start as usize..span.end as usize
    }

    pub fn is_null(self) -> bool {
        matches!(self.shape(), Shape::Null)
    }

    pub fn is_scalar(self) -> bool {
        matches!(self.shape(), Shape::Scalar { .. })
    }

    pub fn is_map(self) -> bool {
        matches!(self.shape(), Shape::Map(_))
    }

    /// Whether it is null, or a map or list with nothing in it.
    pub fn is_empty(self) -> bool {
        match self.shape() {
            Shape::Null => true,
            Shape::Scalar { .. } => false,
            Shape::List(items) => items.is_empty(),
            Shape::Map(entries) => entries.is_empty(),
        }
    }

    /// Empty unless it is a scalar.
    pub fn text(self) -> &'a str {
        match self.shape() {
            Shape::Scalar { text, .. } => text,
            _ => "",
        }
    }

    /// A list's items with their places. Go passes over the null ones.
    pub fn items(self) -> impl Iterator<Item = (usize, Self)> + Clone {
        let items = match self.shape() {
            Shape::List(items) => &items[..],
            _ => &[],
        };
        (items.iter().map(move |&id| self.doc.at(id)).enumerate()).filter(|item| !item.1.is_null())
    }

    /// A map's keys and values, with those that `<<` brings in.
    pub fn entries(self) -> impl Iterator<Item = (Self, Self)> {
        let merged = self.merged();
        (0..merged.len()).map(move |at| (self.doc.at(merged[at].0), self.doc.at(merged[at].1)))
    }

    /// Whether it is the key `<<`, with a `value` that can be merged.
    fn merges(self, value: Self) -> bool {
        let is_list = matches!(value.shape(), Shape::List(_));
        self.shape().is_merge_key()
            && (value.is_map() || is_list && value.items().all(|item| item.1.is_map()))
    }

    #[inline]
    fn merged(self) -> Cow<'a, [(Id, Id)]> {
        match self.shape() {
            Shape::Map(own) if self.doc.may_merge => self.with_merges(own),
            Shape::Map(own) => own.into(),
            _ => Cow::Borrowed(&[]),
        }
    }

    fn with_merges(self, own: &'a [(Id, Id)]) -> Cow<'a, [(Id, Id)]> {
        let at = |id| self.doc.at(id);
        let Some(&merge) = own.iter().find(|entry| at(entry.0).merges(at(entry.1))) else {
            return own.into();
        };
        let mut entries: Vec<_> = own.iter().copied().filter(|&each| each != merge).collect();
        let mut keys: HashSet<&str> = entries.iter().map(|entry| at(entry.0).text()).collect();
        let listed = at(merge.1).items().map(|item| item.1);
        for source in listed.chain([at(merge.1)]) {
            let fresh = source.entries().filter(|entry| keys.insert(entry.0.text()));
            entries.extend(fresh.map(|(key, value)| (key.id, value.id)));
        }
        entries.into()
    }

    /// The value under exactly that key.
    pub fn get(self, key: &str) -> Self {
        let entries = self.merged();
        let found = entries
            .iter()
            .find(|entry| self.doc.at(entry.0).text() == key);
        self.doc.at(found.map_or(ABSENT, |entry| entry.1))
    }

    /// As [`At::get`], but also in another letter case, so that a refused file shows what it meant.
    pub fn field(self, key: &str) -> Self {
        let mut alike = None;
        for &(written, value) in self.merged().iter() {
            let written = self.doc.at(written).text();
            if written == key {
                return self.doc.at(value);
            }
            alike = alike.or(written.eq_ignore_ascii_case(key).then_some(value));
        }
        self.doc.at(alike.unwrap_or(ABSENT))
    }

    /// One step of a path. See [`Doc::put`].
    pub fn step(self, step: &str) -> Self {
        match (self.shape(), step.parse::<usize>()) {
            (Shape::List(items), Ok(place)) => self.doc.at(*items.get(place).unwrap_or(&ABSENT)),
            _ => self.get(step),
        }
    }

    /// Whether both say the same, in whatever style and order of keys.
    pub fn same(self, other: At) -> bool {
        Progress::unpaced(async |progress| self.same_paced(other, progress).await)
    }

    pub async fn same_paced(self, other: At<'_>, progress: &Progress<'_>) -> bool {
        fn parts(item: At<'_>) -> Vec<At<'_>> {
            let mut entries: Vec<_> = item.entries().collect();
            entries.sort_by_key(|entry| entry.0.text());
            let flat = entries.into_iter().flat_map(<[_; 2]>::from);
            flat.chain(item.items().map(|item| item.1)).collect()
        }
        let mut left = vec![(self, other)];
        while let Some((one, other)) = left.pop() {
            progress.parsed(8).await;
            let (ours, theirs) = (parts(one), parts(other));
            if std::mem::discriminant(one.shape()) != std::mem::discriminant(other.shape())
                || one.text() != other.text()
                || ours.len() != theirs.len()
            {
                return false;
            }
            left.extend(ours.into_iter().zip(theirs));
        }
        true
    }
}
