//! What a link carries: the scheduler's own settings and nothing else, with names replaceable.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::answers::NEW_QUEUE;
use super::edits::{CREATE, FORGET, MAKE_ROOM, PUSH_DOWN, RESCALE, RESPELL};
use super::export::file_name;
use super::findings::{meant_key, meant_prefix, names_nobody};
use super::keys::{self, PREFIX};
use super::origin::Origin;
use super::read::{INCLUDE, OUTSIDE, OVERRIDES};
use super::site::{LARGEST, PARTITION, SMALLEST};
use super::withheld::{WITHHELD, is_amount, masked};
use crate::config::{Progress, cluster, java, reduced_for, spelling, xml};
use crate::pace::{Pace, Work};
use crate::scheduler::{NameKind, Rename, Source};
use crate::tree::NodeKind;

/// A control character that XML can hold. Edits pass over a queue whose name has one.
const CONTROL: &str = "\u{7f}";

impl Origin {
    async fn reduce(&self, rename: Rename<'_>, pace: &dyn Pace) -> String {
        let conf = &self.first.model.conf;
        let overrides = if self.input.overrides {
            format!(" ({OVERRIDES})")
        } else {
            String::new()
        };
        let heading = reduced_for(&super::SCHEDULER);
        let mut text = format!("<!-- {heading}{overrides} -->\n<configuration>\n");
        let mut latest = Latest::default();
        let is_open = self.is_root_open();
        let replied = self
            .input
            .reply
            .as_ref()
            .map_or(0, |reply| reply.queues.len());
        let progress = &Progress::over(pace, self.input.places.len() * 2 + 4 * replied);
        for entry in conf.entries.iter().take(self.input.places.len()) {
            progress.visit().await;
            let is_site = keys::SITE.as_flattened().contains(&&*entry.name);
            let is_ours = entry.name.starts_with(PREFIX) || meant_prefix(&entry.name).is_some();
            if !(is_site || is_ours) || is_open && self.is_access_list(&entry.name) {
                continue;
            }
            let value = entry
                .value
                .as_ref()
                .map(|value| conf.expanded(value))
                .unwrap_or_default();
            let is_filled = entry.value.as_ref().is_some_and(|raw| *raw != value);
            let name = if is_site {
                entry.name.to_string()
            } else {
                latest.key(&entry.name, rename)
            };
            // One list can name all the queues there are.
            let is_list = entry.name.rsplit('.').next() == Some(keys::QUEUES);
            let mut parts = Vec::new();
            for part in value.split(|character| is_list && character == ',') {
                progress.parsed(32).await;
                parts.push(value_of(&entry.name, part, is_filled, rename));
            }
            let [name, value] = [name, parts.join(",")].map(|text| xml::escaped(&writable(&text)));
            let is_final = if entry.is_final {
                " final=\"true\""
            } else {
                ""
            };
            text += &format!("<property name=\"{name}\" value=\"{value}\"{is_final}/>\n");
        }
        let remarked = |code| {
            self.input
                .remarks
                .iter()
                .filter(|each| each.code == code)
                .count()
        };
        text += &"<include/>\n".repeat(remarked(INCLUDE));
        text.push_str("</configuration>\n");
        text += &"<property/>\n".repeat(remarked(OUTSIDE));
        if let Some(reply) = &self.input.reply {
            let mut rename = |is_label, name: &str| match is_label {
                true => label(name, rename),
                false => queue(name, rename),
            };
            text += &reply.reduced(&mut rename, progress).await;
        }
        text
    }
}

impl Source for Origin {
    fn reduced_paced<'a>(&'a self, rename: Rename<'a>, pace: &'a dyn Pace) -> Work<'a, String> {
        Box::pin(self.reduce(rename, pace))
    }

    fn renamed(&self, field: &str, value: &str, rename: Rename) -> Option<(String, String)> {
        let value = match field {
            PARTITION | RESCALE | MAKE_ROOM => label(value, rename),
            cluster::KEY => joined(value, ';', &mut |part| match part.split_once('@') {
                Some((name, size)) => format!("{}@{size}", label(name.trim(), rename)),
                None => part.into(),
            }),
            RESPELL => joined(value, '\n', &mut |name| key(name, rename)),
            FORGET | PUSH_DOWN => key(value, rename),
            CREATE | NEW_QUEUE => path(value, rename),
            _ if field.starts_with(PREFIX) || keys::effect(field).is_some() => {
                return Some((key(field, rename), value_of(field, value, false, rename)));
            }
            _ => value.into(),
        };
        Some((field.into(), value))
    }

    fn text_keys(&self) -> &'static [&'static str] {
        &[cluster::KEY, PARTITION, SMALLEST, LARGEST, NEW_QUEUE]
    }

    fn is_reserved(&self, name: &str) -> bool {
        is_vocabulary(name)
    }

    fn file_name(&self) -> Option<&'static str> {
        Some(file_name(&self.input.places))
    }
}

/// `text` as XML can hold it. Around an item, Hadoop takes a control character for a blank.
fn writable(text: &str) -> String {
    if !text.contains(is_unwritable) {
        return text.into();
    }
    joined(text, ',', &mut |item| {
        inside_blanks(item, |word| word.replace(is_unwritable, CONTROL)).replace(is_unwritable, " ")
    })
}

fn is_unwritable(character: char) -> bool {
    (character < ' ' && !"\t\n\r".contains(character))
        || ('\u{fffe}'..='\u{ffff}').contains(&character)
}

impl Origin {
    /// Whether root lets somebody in, so that no finding rests on the access lists.
    fn is_root_open(&self) -> bool {
        let root = self.first.index.of(self.first.tree.root());
        !(root.all().iter()).any(|it| it.suffix().starts_with("acl_") && names_nobody(&it.value))
    }

    /// Who may submit or administer changes no number. A misplaced list has a finding, so its key stays.
    fn is_access_list(&self, name: &str) -> bool {
        let parts = name
            .strip_prefix(PREFIX)
            .and_then(|rest| rest.rsplit_once('.'));
        parts.is_some_and(|(path, last)| {
            last.starts_with("acl_")
                && keys::effect(last) == Some(keys::On::Any)
                && self.first.listed(path).is_some()
        })
    }
}

fn joined(text: &str, separator: char, change: &mut dyn FnMut(&str) -> String) -> String {
    text.split(separator)
        .map(change)
        .collect::<Vec<_>>()
        .join(&separator.to_string())
}

/// Whether Hadoop gives the word a meaning, so that it must stay.
fn is_vocabulary(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let others = [PREFIX, "root.default.*.weight", keys::USER_SETTINGS];
        let all = keys::of_queues()
            .chain(keys::GLOBAL.iter().copied())
            .chain(keys::TEMPLATES)
            .chain(others);
        all.flat_map(|key| key.split('.')).collect()
    });
    WORDS.contains(word) || word.starts_with('%')
}

fn queue(name: &str, rename: Rename) -> String {
    if is_vocabulary(name) {
        return name.into();
    }
    let renamed = rename(NameKind::Node(NodeKind::Queue), name);
    match renamed != name && name.contains(char::is_control) {
        true => renamed + CONTROL,
        false => renamed,
    }
}

fn path(path: &str, rename: Rename) -> String {
    joined(path, '.', &mut |name| queue(name, rename))
}

fn label(name: &str, rename: Rename) -> String {
    if ["", "*"].contains(&name) {
        name.into()
    } else {
        rename(NameKind::Partition, name)
    }
}

fn user(name: &str, rename: Rename) -> String {
    if is_vocabulary(name) {
        name.into()
    } else {
        rename(NameKind::Node(NodeKind::User), name)
    }
}

fn key(name: &str, rename: Rename) -> String {
    Latest::default().key(name, rename)
}

/// The words of the latest key but for its last, as they were and as they became. The next key
/// as a rule shares most of that path.
#[derive(Default)]
struct Latest<'a>(Vec<(&'a str, String)>);

impl<'a> Latest<'a> {
    fn key(&mut self, name: &'a str, rename: Rename) -> String {
        let words: Vec<&str> = name.split('.').collect();
        let is_misprefixed = meant_prefix(name).is_some();
        let shared = (self.0.iter().zip(&words[..words.len() - 1]))
            .take_while(|(known, word)| known.0 == **word)
            .count();
        // The first three together tell whether the prefix is a slip.
        self.0.truncate(if shared > 3 { shared } else { 0 });
        for (at, &word) in words.iter().enumerate().skip(self.0.len()) {
            let renamed = match at.checked_sub(1).map(|before| words[before]) {
                _ if is_misprefixed && at < 3 => word.into(),
                Some(keys::LABELS) => label(word, rename),
                Some(keys::USER_SETTINGS) => user(word, rename),
                Some("user") if at == 4 => user(word, rename),
                _ if at + 1 == words.len()
                    && (is_vocabulary(word) || meant_key(word).is_some()) =>
                {
                    word.into()
                }
                _ => queue(word, rename),
            };
            self.0.push((word, renamed));
        }
        let key = self
            .0
            .iter()
            .map(|each| &*each.1)
            .collect::<Vec<_>>()
            .join(".");
        self.0.pop();
        key
    }
}

/// `text` with `change` made to what is between its blanks.
fn inside_blanks(text: &str, change: impl FnOnce(&str) -> String) -> String {
    match java::trim(text) {
        "" => text.into(),
        word => text.replacen(word, &change(word), 1),
    }
}

/// `is_filled` says that variables brought in text from other properties.
fn value_of(name: &str, value: &str, is_filled: bool, rename: Rename) -> String {
    let last = name.rsplit('.').next().unwrap_or_default();
    let last = if is_vocabulary(last) {
        last
    } else {
        meant_ending(name).unwrap_or(last)
    };
    match last {
        keys::QUEUES => joined(value, ',', &mut |part| {
            inside_blanks(part, |name| path(name, rename))
        }),
        keys::LABELS => joined(value, ',', &mut |part| {
            inside_blanks(part, |name| label(name, rename))
        }),
        keys::DEFAULT_LABEL => joined(value, '&', &mut |part| {
            inside_blanks(part, |name| label(name, rename))
        }),
        keys::MAPPINGS => joined(&value.replace('\n', ","), ',', &mut |rule| {
            let parts: Vec<&str> = rule.split(':').map(java::trim).collect();
            if is_filled && !matches!(parts[..], [""] | ["u" | "g", _, _, ..]) {
                return WITHHELD.into();
            }
            let part = |(at, &part): (usize, &&str)| match at {
                0 if part.len() <= 1 => part.into(),
                1 => user(part, rename),
                _ => path(part, rename),
            };
            parts
                .iter()
                .enumerate()
                .map(part)
                .collect::<Vec<_>>()
                .join(":")
        }),
        _ if value.is_empty() || last.starts_with("acl_") && names_nobody(value) => value.into(),
        _ if is_harmless(last, str::eq) => {
            let masked = masked(last, value);
            // A slip in the file itself goes along, unless names are replaced: it may hold one.
            let is_kept = masked == value
                || !is_filled && (is_amount(value) || queue(value, rename) == value);
            if is_kept { value.into() } else { masked }
        }
        // A slip in a known word, or for the dot before it, has a fix, after which the value counts.
        _ if is_harmless(last, |last, known| {
            last.ends_with(known) || spelling::meant(last, [known]).is_some()
        }) =>
        {
            masked(last, value)
        }
        _ => WITHHELD.into(),
    }
}

/// The last word of the key that `name` may be corrected to. The slip may be a dot in that word.
fn meant_ending(name: &str) -> Option<&'static str> {
    let mut endings = name
        .rmatch_indices('.')
        .map(|(at, _)| &name[at + 1..])
        .take(3);
    endings
        .find_map(meant_key)
        .or_else(|| meant_key(name))?
        .rsplit('.')
        .next()
}

/// Whether the key is one of Hadoop's, with a value that names nobody.
fn is_harmless(last: &str, fits: fn(&str, &str) -> bool) -> bool {
    let is_rule = last.starts_with("acl_")
        || last.ends_with("mappings")
        || last.starts_with("mapping-rule-json");
    let others = keys::GLOBAL
        .iter()
        .chain(keys::SITE.as_flattened())
        .chain(&["weight"]);
    let mut known = keys::of_queues().chain(others.copied());
    !is_rule && known.any(|key| fits(last, key.rsplit('.').next().unwrap_or(key)))
}
