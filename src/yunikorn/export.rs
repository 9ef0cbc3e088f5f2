//! The edited config: the user's own text with the edits made, or a list of what changed.

use super::explained::Explained;
use super::model::Model;
use super::read::wrapper::{self, Holder};
use super::read::{Input, Origin};
use super::yaml::print::{block, block_entry, flow, indented};
use super::yaml::rewrite::rewrite;
use super::yaml::{ABSENT, At, Doc};
use crate::config::Progress;
use crate::config::data::quoted;
use crate::config::{Patch, is_reduced};
use crate::explanation::Export;
use crate::export::printable;
use crate::pace::Pace;
use crate::prose::Prose;

const APPLYING: &str = "YuniKorn reloads it once it is in the ConfigMap yunikorn-configs.";
const DRAINING: &str =
    "A queue that is no longer listed under its old path lets its applications finish.";

pub async fn export(tree: &Explained, pace: &dyn Pace) -> Export {
    let (origin, new) = (&*tree.origin, &tree.model.doc);
    // Most of the work is to read the result back.
    let progress = &Progress::new(pace, &origin.text, 0.8);
    let is_new = async |doc: &Doc| {
        progress.stage(1.0, new.item_count() / 8);
        doc.top().same_paced(new.top(), progress).await
    };
    let inner = async |inner: &str| {
        let says_it = async |text: &str| match Doc::read_paced(text, 0..text.len(), progress).await
        {
            Ok(doc) => is_new(&doc).await,
            Err(_) => false,
        };
        rewrite(inner, &origin.model.doc, new, says_it, progress).await
    };
    let (text, what) = match (&origin.input, &origin.holder) {
        (Input::QueuesReply(..), _) => {
            return changes(
                origin,
                &tree.model,
                "The reply is not the whole config",
                progress,
            )
            .await;
        }
        _ if is_reduced(&origin.text) => {
            return changes(
                origin,
                &tree.model,
                "A link does not carry the whole file",
                progress,
            )
            .await;
        }
        (Input::ConfigReply, _) => (
            block(new.top(), &|_| None),
            "The reply as a queues.yaml, without the keys that YuniKorn prints but would not read.",
        ),
        (_, Holder::Packed { inner: text, .. }) => (
            inner(text).await,
            "The unpacked queues.yaml with your edits. Compress it again, or the packed one still wins.",
        ),
        (_, Holder::Quoted { span, inner: text }) => {
            let (mut patch, edited) = (Patch::new(&origin.text), inner(text).await);
            if edited != *text {
                patch.replace(span.clone(), quoted(&edited));
            }
            (
                patch.finish_paced(progress).await,
                "Your file with your edits.",
            )
        }
        (_, Holder::Text) => {
            let says_it = async |text: &str| match wrapper::unwrap(text, progress).await {
                Ok(found) => is_new(&found.doc).await,
                Err(_) => false,
            };
            (
                rewrite(&origin.text, &origin.model.doc, new, says_it, progress).await,
                "Your file with your edits.",
            )
        }
    };
    let (file_name, way) = destination(&text, progress).await;
    Export {
        file_name,
        text,
        whole: true,
        note: Prose::from(what).then(way).then(DRAINING),
    }
}

/// What to call the file, and how to apply it.
async fn destination(text: &str, progress: &Progress<'_>) -> (&'static str, &'static str) {
    let mut found = ("queues.yaml", APPLYING);
    for line in text.lines() {
        progress.parsed(4).await;
        if line.starts_with("yunikornDefaults:") {
            return ("values.yaml", "Give it to helm upgrade.");
        }
        if line.starts_with("kind: ConfigMap") {
            found = ("configmap.yaml", "Give it to kubectl apply.");
        }
    }
    found
}

async fn changes(origin: &Origin, new: &Model, reason: &str, progress: &Progress<'_>) -> Export {
    progress.stage(1.0, 2 * new.slots.count());
    let (old, mut text) = (&origin.model, String::new());
    text += &section("# Top of the file", old.doc.top(), new.doc.top());
    for &root in new.roots() {
        let heading = format!("# Partition {}", quoted(new.partition_name(root)));
        text += &section(&heading, old.partition(root), new.partition(root));
    }
    let path = |model: &Model, node| printable(&model.path(node)).into_owned();
    for node in new
        .nodes()
        .into_iter()
        .filter(|&node| !new.slot(node).takes_template)
    {
        progress.visits(2).await;
        let (was, place) = (old.queues.contains(node), |model: &Model| {
            (model.parent(node), model.queues.name(node).to_string())
        });
        if !was {
            text += &format!("# Add {}\n", path(new, node));
        } else if place(old) != place(new) {
            text += &format!(
                "# Rename or move {} to {}\n",
                path(old, node),
                path(new, node)
            );
        }
        let before = if was {
            old.item(node)
        } else {
            old.doc.at(ABSENT)
        };
        let unlisted = if new.slot(node).is_created {
            ", which the config does not list yet"
        } else {
            ""
        };
        text += &section(
            &format!("# In {}{unlisted}", path(new, node)),
            before,
            new.item(node),
        );
    }
    for node in old
        .nodes()
        .into_iter()
        .filter(|&node| !new.queues.contains(node))
    {
        text += &format!("# Remove {}\n", path(old, node));
    }
    Export {
        file_name: "queues-changes.txt",
        text,
        whole: false,
        note: format!(
            "{reason}, so these are only the changes. Make them in your own queues.yaml."
        )
        .into(),
    }
}

fn section(heading: &str, old: At, new: At) -> String {
    match differences(old, new, &["name", "queues", "partitions"]) {
        lines if lines.is_empty() => lines,
        lines => format!("{heading}\n{lines}"),
    }
}

/// The keys of a map that differ, down to the values themselves.
fn differences(old: At, new: At, skipped: &[&str]) -> String {
    let mut lines = String::new();
    let counts = |entry: &(At, At)| !skipped.contains(&entry.0.text());
    for (key, value) in new.entries().filter(counts) {
        let before = old.get(key.text());
        if before.is_map() && value.is_map() {
            let inner = differences(before, value, &[]);
            if !inner.is_empty() {
                lines += &format!("{}:\n{}", flow(key, false), indented(&inner, 2, "\n"));
            }
        } else if !before.same(value) {
            lines += &block_entry(key, value, &|_| None);
        }
    }
    for (key, value) in old.entries().filter(counts) {
        if new.get(key.text()).is_null() && !value.is_null() {
            lines += &format!("# Remove {}\n", flow(key, false));
        }
    }
    lines
}
