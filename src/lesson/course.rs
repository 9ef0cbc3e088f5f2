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
    /// An estimate of how long a lesson takes, in whole minutes. Empty in the gallery.
    pub minutes: String,
    /// The name of the lesson whose terms it takes as known, with all that that one does.
    pub builds_on: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub name: String,
    pub meaning: String,
    /// Headings of columns that stand for the same thing.
    pub headings: Vec<String>,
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
                            minutes: entry.text("minutes")?.text,
                            builds_on: entry.text("builds-on")?.text,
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

    /// The lesson that the one with that name builds on.
    pub fn before(&self, name: &str) -> Option<&Entry> {
        let entry = self.entries().find(|it| it.name == name)?;
        self.entries().find(|it| it.name == entry.builds_on)
    }

    /// What comes after the entry with that name.
    pub fn after(&self, name: &str) -> Option<&Entry> {
        self.entries().skip_while(|it| it.name != name).nth(1)
    }
}

pub(super) fn terms(top: Field) -> Result<Vec<Term>, Finding> {
    let entries = top.entries_of("glossary")?.into_iter();
    let terms = entries.map(|(name, meaning)| {
        let mut names = name.text.split(" | ").map(String::from);
        Ok(Term {
            name: names.next().unwrap_or_default(),
            headings: names.collect(),
            meaning: meaning.written()?.text,
        })
    });
    terms.collect()
}
