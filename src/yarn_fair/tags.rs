//! The file's elements. Edits change these, and both the values and the export are read from
//! them, so the two cannot drift apart.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};

use smol_str::SmolStr;

use crate::config::xml::{self, Attribute, Event, Reader};
use crate::config::{Pages, Progress, Span};
use crate::{Finding, NodeId, limits};

pub type TagId = usize;

/// The element around all others.
pub const TOP: TagId = 0;

#[derive(Clone, Debug, Default)]
pub struct Tag {
    /// With its prefix, as Hadoop sees it.
    pub name: SmolStr,
    pub attributes: Vec<Attribute>,
    /// The text that it starts with. Hadoop reads no further.
    pub text: Option<SmolStr>,
    pub children: Vec<TagId>,
    pub parent: Option<TagId>,
    /// The queue that it declares.
    pub queue: Option<NodeId>,
    /// Where it stands in the source. `None` if an edit made it.
    pub span: Option<Span>,
    pub inside: Option<Span>,
    /// Whether an edit put it where it is.
    pub placed: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Tags(Pages<Tag>);

impl Tag {
    /// Empty where it is absent, as in Java.
    pub fn attribute(&self, name: &str) -> &str {
        let found = self.attributes.iter().find(|each| each.name == name);
        found.map_or("", |each| &each.value)
    }

    /// An empty value removes the attribute.
    pub fn set_attribute(&mut self, name: &str, value: &str) {
        match self.attributes.iter().position(|each| each.name == name) {
            Some(place) if value.is_empty() => drop(self.attributes.remove(place)),
            Some(place) => self.attributes[place].value = value.into(),
            None if value.is_empty() => {}
            None => self.attributes.push(Attribute {
                name: name.into(),
                value: value.into(),
                span: 0..0,
            }),
        }
    }

    /// Its text, trimmed.
    pub fn value(&self) -> &str {
        crate::config::java::trim(self.text.as_deref().unwrap_or_default())
    }

    /// Notes where the element stands, and returns its parent.
    fn close(&mut self, source: &str, span: Span, inside: Option<Span>) -> Option<TagId> {
        self.text = inside
            .clone()
            .and_then(|inside| leading_text(&source[inside]));
        (self.span, self.inside) = (Some(span), inside);
        self.parent
    }

    pub fn is_rule(&self) -> bool {
        self.name.eq_ignore_ascii_case("rule")
    }
}

impl Tags {
    /// The elements in that `extent` of `text`. Those of a fragment go into one without a name.
    pub async fn read(
        text: &str,
        extent: Span,
        is_fragment: bool,
        progress: &Progress<'_>,
    ) -> Result<Self, Finding> {
        let mut reader = Reader::new(text, extent.clone(), is_fragment);
        let (mut tags, mut queues) = (Self::default(), 0);
        let mut open = is_fragment.then(|| tags.create(""));
        while let Some(event) = reader.next(progress).await? {
            match (event, open) {
                (
                    Event::Open {
                        name,
                        mut attributes,
                    },
                    parent,
                ) => {
                    queues += usize::from(name == "queue" || name == "pool");
                    limits::check_nodes(queues)?;
                    attributes.shrink_to_fit();
                    let tag = tags.0.push(Tag {
                        name: name.into(),
                        attributes,
                        parent,
                        ..Tag::default()
                    });
                    parent
                        .into_iter()
                        .for_each(|parent| tags[parent].children.push(tag));
                    open = Some(tag);
                }
                (Event::Close { span, inside }, Some(tag)) => {
                    open = tags[tag].close(text, span, inside)
                }
                _ => {}
            }
        }
        if is_fragment {
            tags[TOP].close(text, extent.clone(), Some(extent));
        }
        Ok(tags)
    }

    pub fn count(&self) -> usize {
        self.0.count()
    }

    pub fn children(&self, tag: TagId) -> impl DoubleEndedIterator<Item = TagId> + Clone {
        self[tag].children.iter().copied()
    }

    pub fn named(&self, holder: TagId, name: &str) -> impl DoubleEndedIterator<Item = TagId> {
        (self.children(holder)).filter(move |&child| self[child].name == name)
    }

    pub fn queues(&self, holder: TagId) -> impl Iterator<Item = TagId> {
        (self.children(holder)).filter(|&child| self[child].queue.is_some())
    }

    pub fn rules(&self, holder: TagId) -> impl DoubleEndedIterator<Item = TagId> {
        (self.children(holder)).filter(|&child| self[child].is_rule())
    }

    /// A new element, which is nowhere yet.
    pub fn create(&mut self, name: &str) -> TagId {
        self.0.push(Tag {
            name: name.into(),
            ..Tag::default()
        })
    }

    /// Removes the children of `holder` that are `unwanted`, and returns them.
    pub fn detach(&mut self, holder: TagId, unwanted: &dyn Fn(TagId, &Tag) -> bool) -> Vec<TagId> {
        let (gone, kept): (Vec<_>, Vec<_>) =
            (self.children(holder)).partition(|&child| unwanted(child, &self[child]));
        self[holder].children = kept;
        gone.iter().for_each(|&tag| self[tag].parent = None);
        gone
    }

    pub fn remove(&mut self, tag: TagId) {
        if let Some(holder) = self[tag].parent {
            self.detach(holder, &|child, _| child == tag);
        }
    }

    /// Puts `tag` last in `holder`, or a setting of a queue before that queue's children.
    pub fn attach(&mut self, tag: TagId, holder: TagId) {
        self.remove(tag);
        let is_setting = self[tag].queue.is_none() && self[holder].queue.is_some();
        let first_queue = is_setting
            .then(|| (self.children(holder)).position(|child| self[child].queue.is_some()));
        let place = first_queue.flatten().unwrap_or(self[holder].children.len());
        self[holder].children.insert(place, tag);
        self[tag].parent = Some(holder);
        self[tag].placed = true;
    }
}

impl Index<TagId> for Tags {
    type Output = Tag;

    fn index(&self, tag: TagId) -> &Tag {
        &self.0[tag]
    }
}

impl IndexMut<TagId> for Tags {
    fn index_mut(&mut self, tag: TagId) -> &mut Tag {
        &mut self.0[tag]
    }
}

/// The first node of `markup`, if it is text. Comments do not count, and CDATA is a node of its
/// own.
fn leading_text(mut markup: &str) -> Option<SmolStr> {
    let mut text = Cow::from("");
    loop {
        let (before, rest) = markup.split_at(markup.find('<').unwrap_or(markup.len()));
        text += before;
        match (rest.strip_prefix("<!--")).and_then(|comment| comment.split_once("-->")) {
            Some((_, after)) => markup = after,
            None if text.is_empty() => {
                return Some(rest.strip_prefix("<![CDATA[")?.split_once("]]>")?.0.into());
            }
            None => return Some((*xml::resolved(&text).ok()?).into()),
        }
    }
}
