//! What goes into a link: the config alone, without comments, free text or what stood around it.

use super::allowance::ANY;
use super::edits::Target;
use super::fields::{Setting, Spelling};
use super::model::{Place, ROOT};
use super::pattern::is_pattern;
use super::read::wrapper::Holder;
use super::read::{Input, Origin, REPLY};
use super::schema::{
    self, Form, Meaning, PROPERTIES, is_choice, is_group_name, is_name, is_queue_name,
    is_user_name, property_meant, wanted,
};
use super::yaml::print::{block, flow, unindented};
use super::yaml::{ABSENT, At, Doc, Id, Shape};
use crate::config::{Progress, reduced_for};
use crate::pace::{Pace, Work};
use crate::scheduler::{NameKind, Rename, Source};
use crate::tree::NodeKind;

const QUEUE: NameKind = NameKind::Node(NodeKind::Queue);
const USER: NameKind = NameKind::Node(NodeKind::User);
/// Stands for a text that nothing depends on.
const BLANK: &str = "-";
/// Stands for a name in an ACL, or for a word that YuniKorn does not know.
const WITHHELD: &str = "withheld";
/// With more values than this, indents could take a link past the limit on text.
const MOST_INDENTED: usize = 10_000;

impl Origin {
    async fn reduce(&self, rename: Rename<'_>, pace: &dyn Pace) -> String {
        let progress = &Progress::over(pace, self.model.doc.item_count() / 2);
        let mut reducer = Reducer::new(rename);
        let top = match &self.input {
            Input::QueuesReply(reply, _) => {
                reducer.is_reply = true;
                let first = reply.top().items().next();
                reducer
                    .value(first.map_or(reply.top(), |item| item.1), &REPLY, progress)
                    .await
            }
            _ => {
                reducer
                    .value(self.model.doc.top(), &schema::FILE, progress)
                    .await
            }
        };
        let yaml = match reducer.doc.item_count() {
            ..=MOST_INDENTED => block(reducer.doc.at(top), &|_| None),
            _ => unindented(reducer.doc.at(top), progress).await,
        };
        format!("# {}\n{yaml}", reduced_for(&super::SCHEDULER))
    }
}

impl Source for Origin {
    fn reduced_paced<'a>(&'a self, rename: Rename<'a>, pace: &'a dyn Pace) -> Work<'a, String> {
        Box::pin(self.reduce(rename, pace))
    }

    fn renamed(&self, key: &str, value: &str, rename: Rename) -> Option<(String, String)> {
        let mut reducer = Reducer::new(rename);
        if let Some(target) = Target::parse(key) {
            return Some(reducer.edit(key, &target, value));
        }
        let value = match (key, Setting::named(key)) {
            ("user", _) => reducer.text(value.trim(), Meaning::User),
            ("groups", _) => each_name(value, |name| reducer.text(name, Meaning::Group)),
            ("partition", _) => reducer.text(value.trim(), Meaning::Partition),
            ("submitacl" | "adminacl", _) => reducer.text(value, Meaning::Access),
            (_, Some(setting)) if setting.path[0] == "properties" => {
                reducer.text(value, Meaning::Property)
            }
            (_, Some(setting)) if setting.spelling == Spelling::Yaml => {
                let form = schema::QUEUE.inner(key).or(schema::PARTITION.inner(key));
                reducer.typed(value, form.unwrap_or(&Form::Count))
            }
            _ => value.into(),
        };
        Some((key.into(), value))
    }

    fn renamed_node(&self, _: NameKind, name: &str, rename: Rename) -> String {
        Reducer::new(rename).text(name, Meaning::Queue)
    }

    fn unpacked_bytes(&self) -> usize {
        match &self.holder {
            Holder::Packed { inner, .. } => inner.len(),
            _ => 0,
        }
    }

    fn text_keys(&self) -> &'static [&'static str] {
        &["cluster", "partition", "resource", "user", "groups"]
    }

    fn file_name(&self) -> Option<&'static str> {
        Some(if self.is_live() {
            "queues.json"
        } else {
            "queues.yaml"
        })
    }
}

struct Reducer<'a> {
    doc: Doc,
    rename: Rename<'a>,
    is_reply: bool,
    /// Limits' labels matter only in whether they are equal.
    labels: std::collections::HashMap<String, usize>,
}

impl<'a> Reducer<'a> {
    fn new(rename: Rename<'a>) -> Self {
        Self {
            doc: Doc::default(),
            rename,
            is_reply: false,
            labels: Default::default(),
        }
    }

    fn edit(&mut self, field: &str, target: &Target, value: &str) -> (String, String) {
        let mut place = Place(
            field
                .split(Place::SEPARATOR)
                .next()
                .unwrap_or_default()
                .to_string()
                .into(),
        );
        let mut form = Some(target.scope);
        for step in &target.path {
            let (key, inner) = form.map_or((BLANK.into(), None), |form| self.key(step, form));
            (place, form) = (place.then(key), inner);
        }
        match target.is_key {
            true => (place.key().0.into(), value.into()),
            false => (
                place.0.into(),
                self.typed(value, form.unwrap_or(&Form::Text(Meaning::Unused))),
            ),
        }
    }

    fn typed(&mut self, yaml: &str, form: &Form) -> String {
        match Doc::read(yaml, 0..yaml.len()) {
            Ok(typed) if !yaml.trim().is_empty() => {
                let reduced = Progress::unpaced(async |progress| {
                    self.value(typed.top(), form, progress).await
                });
                flow(self.doc.at(reduced), false)
            }
            _ => String::new(),
        }
    }

    /// A key, and the form of its value unless that is to be left out. An unknown key may well be
    /// a name that was put in the wrong place.
    fn key(&mut self, key: &str, form: &Form) -> (String, Option<&'static Form>) {
        let inner = match form {
            Form::Properties => property_meant(key).and(form.inner(key)),
            _ => form.inner_meant(key),
        };
        let is_misplaced = || {
            [&schema::QUEUE, &schema::PARTITION]
                .iter()
                .any(|form| form.inner(key).is_some())
        };
        match inner.is_some() || is_misplaced() || matches!(key, "max" | "guaranteed") {
            true => (key.into(), inner),
            false => ((self.rename)(QUEUE, key), None),
        }
    }

    async fn value(&mut self, item: At<'_>, form: &Form, progress: &Progress<'_>) -> Id {
        progress.parsed(32).await;
        let shape = match (item.shape(), form) {
            (Shape::Null, _) => return ABSENT,
            (Shape::Scalar { text, quoted }, _) => {
                let is_literal =
                    item.real().is_some() || item.flag().is_some() || text.parse::<u64>().is_ok();
                let meaning = match form {
                    Form::Text(meaning) | Form::List(Form::Text(meaning)) => *meaning,
                    _ if is_literal
                        || matches!(&**text, "true" | "false" | "fair" | "binpacking") =>
                    {
                        Meaning::Word
                    }
                    _ => Meaning::Unused,
                };
                let text = self.text(text, meaning).into();
                Shape::Scalar {
                    text,
                    quoted: *quoted,
                }
            }
            (Shape::List(items), Form::List(inner)) => {
                let mut kept = Vec::new();
                for &id in items {
                    kept.push(Box::pin(self.value(item.doc.at(id), inner, progress)).await);
                }
                Shape::List(kept)
            }
            (Shape::Map(_), Form::Record(_) | Form::Map(_) | Form::Properties) => {
                let mut kept = Vec::new();
                for (key, value) in item.entries() {
                    kept.extend(Box::pin(self.entry(item, key, value, form, progress)).await);
                }
                Shape::Map(kept)
            }
            (Shape::List(_), _) => Shape::List(Vec::new()),
            (Shape::Map(_), _) => Shape::Map(Vec::new()),
        };
        self.doc.make(shape)
    }

    async fn entry(
        &mut self,
        map: At<'_>,
        key: At<'_>,
        value: At<'_>,
        form: &Form,
        progress: &Progress<'_>,
    ) -> Option<(Id, Id)> {
        let is_unread = match form {
            Form::Properties => property_meant(key.text()).is_none(),
            _ => form.inner(key.text()).is_none(),
        };
        if key.is_null() || self.is_reply && is_unread {
            return None;
        }
        if !key.is_scalar() {
            return Some((self.doc.make(Shape::List(Vec::new())), ABSENT));
        }
        let (name, inner) = self.key(key.text(), form);
        let is_tag =
            value.text() == "namespace" && map.field("name").text().eq_ignore_ascii_case("tag");
        let inner = match inner {
            Some(_) if is_tag => Some(&schema::WORD),
            None if matches!(form, Form::Properties) => Some(&Form::Text(Meaning::Unused)),
            inner => inner,
        };
        let value = match inner {
            Some(inner) => self.value(value, inner, progress).await,
            None => ABSENT,
        };
        Some((self.doc.make(Shape::text(&name)), value))
    }

    /// Stand-ins keep what the checks look at: whether a name is allowed, and its letter case.
    fn text(&mut self, text: &str, meaning: Meaning) -> String {
        match meaning {
            _ if text.is_empty() => String::new(),
            Meaning::Word => text.into(),
            Meaning::Choice if is_choice(text) => text.into(),
            Meaning::Choice if is_name(text, "") => WITHHELD.into(),
            Meaning::Property if is_property_value(text.trim()) => text.into(),
            Meaning::Quantity if is_like_quantity(text) => text.into(),
            Meaning::Unused | Meaning::Choice | Meaning::Property | Meaning::Quantity => {
                BLANK.into()
            }
            Meaning::Label => {
                let count = self.labels.len();
                format!(
                    "limit{}",
                    self.labels.entry(text.into()).or_insert(count + 1)
                )
            }
            Meaning::Partition if text.eq_ignore_ascii_case("default") => text.into(),
            Meaning::Partition => self.caseless(NameKind::Partition, text, true),
            Meaning::Queue => self.caseless(QUEUE, text, is_queue_name(text)),
            Meaning::Path => {
                let parts = text.split('.').map(|part| self.text(part, Meaning::Queue));
                let path = parts.collect::<Vec<_>>().join(".");
                let looks_whole = |path: &str| path.to_lowercase().starts_with(ROOT);
                [
                    if looks_whole(text) && !looks_whole(&path) {
                        ROOT
                    } else {
                        ""
                    },
                    &path,
                ]
                .concat()
            }
            Meaning::User | Meaning::Group if text == ANY => text.into(),
            Meaning::User => self.marked(USER, text, if is_user_name(text) { "" } else { "!" }),
            Meaning::Group => self.marked(
                NameKind::Group,
                text,
                if is_group_name(text) { "" } else { "!" },
            ),
            Meaning::UserPattern if !is_user_name(text) && is_pattern(text) => {
                self.marked(USER, text, ".*")
            }
            Meaning::GroupPattern if is_pattern(text) => self.marked(NameKind::Group, text, ".*"),
            Meaning::UserPattern => self.text(text, Meaning::User),
            Meaning::GroupPattern => self.text(text, Meaning::Group),
            // The checks look only at the gaps, and at whether anyone is named.
            Meaning::Access => each_name(text, |name| match name {
                "" | ANY => name.into(),
                _ => WITHHELD.into(),
            }),
        }
    }

    fn marked(&mut self, kind: NameKind, name: &str, mark: &str) -> String {
        match (self.rename)(kind, name) {
            same if same == name => same,
            stand_in => stand_in + mark,
        }
    }

    fn caseless(&mut self, kind: NameKind, name: &str, is_allowed: bool) -> String {
        let lower = name.to_lowercase();
        match self.marked(kind, &lower, if is_allowed { "" } else { "!" }) {
            same if same == lower => name.into(),
            stand_in if lower != name => stand_in.to_uppercase(),
            stand_in => stand_in,
        }
    }
}

/// A list with its names replaced, and what stands between them as it is.
fn each_name(list: &str, mut replace: impl FnMut(&str) -> String) -> String {
    let is_gap = |c: char| c == ',' || c.is_whitespace();
    let pieces = list.split_inclusive(is_gap).map(|piece| {
        let name = piece.trim_end_matches(is_gap);
        replace(name) + &piece[name.len()..]
    });
    pieces.collect()
}

fn is_property_value(text: &str) -> bool {
    text.is_empty()
        || PROPERTIES
            .iter()
            .any(|each| wanted(&each.1, text).is_none())
}

/// A number with at most a short unit. One such as `1.5GiB` is refused, but has a fix.
fn is_like_quantity(text: &str) -> bool {
    let number = text.trim().trim_end_matches(char::is_alphabetic);
    number.trim().parse::<f64>().is_ok() && text.trim().len() - number.len() <= 3
}
