//! The list of lessons, and the glossary that they share.

use super::fields::{self, Field};
use crate::Finding;

#[derive(Debug, PartialEq, Eq)]
pub struct Course {
    pub sections: Vec<Section>,
    pub glossary: Vec<Term>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Section {
    pub title: String,
    /// Whether its entries are lessons to take in order, and not examples to browse.
    pub is_numbered: bool,
    pub entries: Vec<Entry>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its name in links, and its file's name less `.yaml`.
    pub name: String,
    pub title: String,
    pub summary: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub name: String,
    pub meaning: String,
}

impl Course {
    /// # Errors
    ///
    /// The text is no course.
    pub fn read(text: &str) -> Result<Self, Finding> {
        fields::read(text, |top| {
            let mut sections = Vec::new();
            for kind in ["lessons", "gallery"] {
                for (title, entries) in top.entries_of(kind)? {
                    let entries = entries.entries()?.into_iter().map(|(name, entry)| {
                        Ok(Entry {
                            name: name.text,
                            title: entry.needed_text("title")?.text,
                            summary: entry.needed_text("summary")?.text,
                        })
                    });
                    sections.push(Section {
                        title: title.text,
                        is_numbered: kind == "lessons",
                        entries: entries.collect::<Result<_, Finding>>()?,
                    });
                }
            }
            let glossary = terms(top)?;
            Ok(Self { sections, glossary })
        })
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.sections.iter().flat_map(|section| &section.entries)
    }

    /// What comes after the entry with that name.
    pub fn after(&self, name: &str) -> Option<&Entry> {
        self.entries().skip_while(|it| it.name != name).nth(1)
    }
}

pub(super) fn terms(top: Field) -> Result<Vec<Term>, Finding> {
    let entries = top.entries_of("glossary")?.into_iter();
    let terms = entries.map(|(name, meaning)| {
        Ok(Term {
            name: name.text,
            meaning: meaning.written()?.text,
        })
    });
    terms.collect()
}
