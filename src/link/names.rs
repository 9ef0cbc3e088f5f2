//! The names that go along in a link, and their stand-ins.

use std::collections::BTreeMap;

use super::{Snapshot, View};
use crate::pace::{self, Pace, Phase};
use crate::scheduler::{NameKind, Rename};
use crate::tree::NodeKind;
use crate::{Document, Draft, Edit, NodeId, Settings};

/// The setting that says that names are stand-ins.
const REPLACED: (&str, &str) = ("names", "replaced");
/// The settings, assumptions and fields whose value is a name.
const NAMING_KEYS: [(&str, NameKind); 2] = [
    ("cluster", NameKind::Cluster),
    ("partition", NameKind::Partition),
];
/// Schedulers give this name a meaning, and it points at nobody.
const ROOT: &str = "root";
const USER: NameKind = NameKind::Node(NodeKind::User);
/// Ends a name that was cut for printing.
const CUT: &str = "+";

/// A name that a link would carry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub kind: NameKind,
    pub text: String,
}

/// Every name in the document's text, settings and edits and in the view, once each, by kind and
/// then by name. `root` is left out.
pub fn names(document: &Document, view: &View) -> Vec<Name> {
    pace::at_once(async |pace| names_paced(document, view, pace).await)
}

/// As [`names`], pausing whenever `pace` asks.
pub async fn names_paced(document: &Document, view: &View, pace: &dyn Pace) -> Vec<Name> {
    census(document, view, pace).await.0
}

/// The [`names`], and whether a user is called `root`.
async fn census(document: &Document, view: &View, pace: &dyn Pace) -> (Vec<Name>, bool) {
    // They are put in order as they come, since a sort could not pause.
    let (mut found, mut has_root_user) = (BTreeMap::new(), false);
    let mut note = |kind, text: &str| {
        has_root_user |= kind == USER && text == ROOT;
        if !matches!(text, "" | CUT | ROOT) {
            found.insert((word(kind), String::from(text)), kind);
        }
        String::new()
    };
    reduce(document, view.clone(), &mut note, pace).await;
    let names = found
        .into_iter()
        .map(|((_, text), kind)| Name { kind, text });
    (names.collect(), has_root_user)
}

/// Whether the names are stand-ins, so that no command may be made from them.
pub fn names_replaced(settings: &Settings) -> bool {
    settings.get(REPLACED.0) == Some(REPLACED.1)
}

/// The reduced snapshot with each name replaced by a word for its kind and a number. The stand-ins
/// sort as the names did, because the order of siblings breaks ties. With it comes the key
/// to the selected nodes.
pub(super) async fn replace(
    document: &Document,
    view: View,
    pace: &dyn Pace,
) -> (Snapshot, Option<String>) {
    let (names, has_root_user) = census(document, &view, &Phase::new(pace, 0.0, 0.5)).await;
    let mut stand_in = |kind, text: &str| {
        let key = order(kind, text);
        let Ok(index) = names.binary_search_by(|name| order(name.kind, &name.text).cmp(&key))
        else {
            return text.into();
        };
        let first = names.partition_point(|name| word(name.kind) < word(kind));
        let end = names.partition_point(|name| word(name.kind) <= word(kind));
        let (number, width) = (index - first + 1, (end - first).to_string().len());
        // The user `root` keeps its name, and so its place among the others.
        let precedes_root = has_root_user && kind == USER && text < ROOT;
        let word = if precedes_root { "person" } else { word(kind) };
        let mark = if text.ends_with(CUT) { CUT } else { "" };
        format!("{word}{number:0width$}{mark}")
    };
    let explanation = document.explanation();
    let mut pairs = Vec::new();
    for node in [view.question.node, view.question.other]
        .into_iter()
        .flatten()
    {
        if explanation.tree().contains(node) {
            let node = explanation.node(node);
            let new = stand_in(NameKind::Node(node.kind), node.name);
            pairs.extend((new != node.name).then(|| [node.name, " is ", &new].concat()));
        }
    }
    pairs.dedup();
    let key = (!pairs.is_empty()).then(|| ["In it, ", &pairs.join(" and "), "."].concat());
    let Snapshot {
        mut draft,
        mut view,
    } = reduce(document, view, &mut stand_in, &Phase::new(pace, 0.5, 0.95)).await;
    draft.settings = only_read(document, &draft.settings).with(REPLACED.0, REPLACED.1);
    let last = Phase::new(pace, 0.95, 1.0);
    if let Some((key, value)) = explanation.effect_of_names(&last).await {
        draft.settings = draft.settings.with(key, &value);
    }
    view.question.inputs = only_read(document, &view.question.inputs);
    (Snapshot { draft, view }, key)
}

/// `settings` without the text that the scheduler does not read.
fn only_read(document: &Document, settings: &Settings) -> Settings {
    let is_number =
        |value: &str| !value.contains(char::is_alphabetic) || value.parse::<f64>().is_ok();
    (settings.iter())
        .filter(|(key, value)| is_number(value) || document.source().text_keys().contains(key))
        .fold(Settings::default(), |all, (key, value)| {
            all.with(key, value)
        })
}

/// The snapshot without the text that it does not use, and with every name put through `rename`.
pub(super) async fn reduce(
    document: &Document,
    mut view: View,
    rename: Rename<'_>,
    pace: &dyn Pace,
) -> Snapshot {
    let text = document.source().reduced_paced(rename, pace).await.into();

    let mut all_renamed = |settings: &Settings| {
        settings
            .iter()
            .fold(Settings::default(), |all, (key, value)| {
                let (key, value) = renamed(document, key, value, rename);
                all.with(&key, &value)
            })
    };
    let settings = all_renamed(&document.draft().settings);
    view.question.inputs = all_renamed(&view.question.inputs);

    let before = document.before();
    let mut added = Vec::new();
    let mut edits = document.draft().edits.clone();
    for edit in &mut edits {
        let kind_of = |node: NodeId| match node.index().checked_sub(before.tree().id_count()) {
            // One edit of a config can bring in several queues.
            Some(number) => added.get(number).copied().unwrap_or(NodeKind::Queue),
            None => before.node(node).kind,
        };
        let (kind, name) = match edit {
            Edit::Rename { node, name } => (NameKind::Node(kind_of(*node)), name),
            Edit::Add { kind, name, .. } => {
                added.push(*kind);
                (NameKind::Node(*kind), name)
            }
            Edit::Set { field, value, .. } => {
                (*field, *value) = renamed(document, field, value, rename);
                continue;
            }
            Edit::Move { .. } | Edit::Remove { .. } => continue,
        };
        if document.source().is_reserved(name.trim()) {
            continue;
        }
        // An edit holds a name as it was typed, and spaces around it are not part of it.
        let renamed = document.source().renamed_node(kind, name.trim(), rename);
        if renamed != name.trim() {
            *name = renamed;
        }
    }
    let draft = Draft {
        text,
        settings,
        edits,
    };
    Snapshot { draft, view }
}

/// A setting, or the field and value of an edit, with every name put through `rename`.
fn renamed(document: &Document, key: &str, value: &str, rename: Rename) -> (String, String) {
    (document.source().renamed(key, value, rename)).unwrap_or_else(|| {
        match NAMING_KEYS.iter().find(|naming| naming.0 == key) {
            Some(&(_, kind)) => (key.into(), rename(kind, value.trim())),
            None => (key.into(), value.into()),
        }
    })
}

fn order(kind: NameKind, text: &str) -> (&'static str, &str) {
    (word(kind), text)
}

fn word(kind: NameKind) -> &'static str {
    match kind {
        NameKind::Node(NodeKind::Account) => "account",
        NameKind::Node(NodeKind::User) => "user",
        NameKind::Node(NodeKind::Queue) => "queue",
        NameKind::Node(NodeKind::Unseen) => "unseen",
        NameKind::Group => "group",
        NameKind::Partition => "partition",
        NameKind::Cluster => "cluster",
        NameKind::Tag => "tag",
    }
}
