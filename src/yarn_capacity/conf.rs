//! The properties, as Hadoop's `Configuration` holds them.

use crate::config::Pages;
use std::collections::HashMap;
use std::rc::Rc;

/// One definition of a property. Edits never move it, so its index finds it in the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: Rc<str>,
    /// `None` where it is empty or missing, which leaves an earlier value standing.
    pub value: Option<Rc<str>>,
    pub is_final: bool,
    pub line: Option<u32>,
    pub removed: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Conf {
    pub entries: Pages<Entry>,
    /// For each entry, whether it is the definition that counts.
    wins: Vec<bool>,
    names: Rc<HashMap<Rc<str>, Definitions>>,
    /// Whether any value ever held a `${variable}`.
    pub has_variables: bool,
    /// Where each name that was unset stood, so that setting it again puts it back there.
    retired: HashMap<Rc<str>, usize>,
}

#[derive(Clone, Debug, Default)]
struct Definitions {
    first: usize,
    later: Vec<usize>,
    winner: Option<usize>,
    locked: bool,
}

impl Entry {
    pub fn new(name: &str, value: &str) -> Self {
        Self {
            name: name.into(),
            value: (!value.is_empty()).then(|| value.into()),
            is_final: false,
            line: None,
            removed: false,
        }
    }
}

impl Conf {
    /// With room for so many names, as a table that grows cannot pause.
    pub fn with_capacity(names: usize) -> Self {
        Self {
            names: HashMap::with_capacity(names).into(),
            ..Self::default()
        }
    }

    pub fn push(&mut self, entry: Entry) {
        let index = self.entries.count();
        self.wins.push(false);
        self.has_variables |= entry.value.as_deref().and_then(variable_in).is_some();
        let definitions = (Rc::make_mut(&mut self.names).entry(entry.name.clone()))
            .and_modify(|known| known.later.push(index))
            .or_insert(Definitions {
                first: index,
                ..Definitions::default()
            });
        if entry.value.is_some() && !definitions.locked {
            if let Some(loser) = definitions.winner.replace(index) {
                self.wins[loser] = false;
            }
            self.wins[index] = true;
        }
        definitions.locked |= entry.is_final;
        self.entries.push(entry);
    }

    /// The index of the definition that counts.
    pub fn winner(&self, name: &str) -> Option<usize> {
        self.names.get(name)?.winner
    }

    /// The definitions that count, with their indexes.
    pub fn winners(&self) -> impl Iterator<Item = (usize, &Entry)> {
        (self.entries.iter().enumerate()).filter(|(at, _)| self.wins[*at])
    }

    /// Those of the [`winners`](Self::winners) that an edited or earlier copy does not have too.
    pub fn winners_beyond<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Entry> {
        let is_shared =
            |at, entry| other.wins.get(at) == Some(&true) && other.entries.get(at) == Some(entry);
        self.winners()
            .filter_map(move |(at, entry)| (!is_shared(at, entry)).then_some(entry))
    }

    /// The definitions that have a value and do not count, with their indexes.
    pub fn losers(&self) -> impl Iterator<Item = (usize, &Entry)> {
        (self.entries.iter().enumerate())
            .filter(|(at, entry)| !self.wins[*at] && !entry.removed && entry.value.is_some())
    }

    pub fn get(&self, name: &str) -> Option<Rc<str>> {
        Some(self.expanded(self.entries[self.winner(name)?].value.as_ref()?))
    }

    /// An empty value unsets it.
    pub fn set(&mut self, name: &str, value: &str) {
        if value.is_empty() || self.winner(name).is_none() {
            self.unset(name);
        }
        if value.is_empty() {
            return;
        }
        let Some(index) = self.winner(name).or_else(|| self.revive(name)) else {
            return self.push(Entry::new(name, value));
        };
        self.has_variables |= variable_in(value).is_some();
        self.entries[index].value = Some(value.into());
    }

    fn revive(&mut self, name: &str) -> Option<usize> {
        let (name, first) = self.retired.remove_entry(name)?;
        self.entries[first].removed = false;
        self.wins[first] = true;
        Rc::make_mut(&mut self.names).insert(
            name,
            Definitions {
                first,
                winner: Some(first),
                ..Definitions::default()
            },
        );
        Some(first)
    }

    pub fn unset(&mut self, name: &str) {
        let Some((name, definitions)) = self.take(name) else {
            return;
        };
        for index in definitions.all() {
            self.entries[index].removed = true;
            self.wins[index] = false;
        }
        self.retired
            .extend(definitions.winner.map(|winner| (name, winner)));
    }

    /// Gives every definition of `name` a new one, in place of any that had it.
    pub fn rename(&mut self, name: &str, new: &str) {
        let Some((_, definitions)) = self.take(name) else {
            return;
        };
        self.unset(new);
        let new: Rc<str> = new.into();
        for index in definitions.all() {
            self.entries[index].name = new.clone();
        }
        Rc::make_mut(&mut self.names).insert(new, definitions);
    }

    fn take(&mut self, name: &str) -> Option<(Rc<str>, Definitions)> {
        self.names.get(name)?;
        Rc::make_mut(&mut self.names).remove_entry(name)
    }

    /// The names that start with `prefix`, once each.
    pub fn names_under(&self, prefix: &str) -> Vec<Rc<str>> {
        let is_first = |at, name| self.names.get(name).is_some_and(|known| known.first == at);
        (self.entries.iter().enumerate())
            .filter(|(at, entry)| entry.name.starts_with(prefix) && is_first(*at, &entry.name))
            .map(|(_, entry)| entry.name.clone())
            .collect()
    }

    /// `value` with its `${variables}` filled in, as far as the text alone can tell.
    pub fn expanded(&self, value: &Rc<str>) -> Rc<str> {
        const MOST_SUBSTITUTIONS: usize = 20;
        const MOST_GROWTH: usize = 4096;
        if variable_in(value).is_none() {
            return value.clone();
        }
        let mut text = value.to_string();
        for _ in 0..MOST_SUBSTITUTIONS {
            let filling = variable_in(&text).and_then(|name| Some((name, self.filling(name)?)));
            let Some((name, filling)) = filling else {
                return text.into();
            };
            if text.len() + filling.len() > value.len() + MOST_GROWTH {
                break;
            }
            text = text.replacen(&format!("${{{name}}}"), filling, 1);
        }
        value.clone()
    }

    fn filling<'a>(&'a self, variable: &'a str) -> Option<&'a str> {
        match variable.strip_prefix("env.") {
            // The environment is out of sight, so only a fallback can be known.
            Some(name) => name.split_once('-').map(|parts| parts.1),
            None => self.entries[self.winner(variable)?].value.as_deref(),
        }
    }
}

impl Definitions {
    fn all(&self) -> impl Iterator<Item = usize> {
        std::iter::once(self.first).chain(self.later.iter().copied())
    }
}

/// The name in the first `${name}` that holds no other.
pub fn variable_in(text: &str) -> Option<&str> {
    text.split('$').skip(1).find_map(|rest| {
        let name = rest.strip_prefix('{')?.split_once('}')?.0;
        (!name.is_empty() && !name.contains(' ')).then_some(name)
    })
}
