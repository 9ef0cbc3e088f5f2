//! A lesson's trees, and how a stage shows one.

use super::fields::{Field, unknown, within_limit};
use super::formula::{START, column};
use super::{Lesson, Written};
use crate::answer::Question;
use crate::cell::Column;
use crate::{Document, Draft, Explanation, Finding, NodeId, Settings};

pub(super) const KEYS: [&str; 7] = [
    "tree", "panes", "columns", "step", "select", "topic", "inputs",
];
const PANES: [&str; 8] = [
    "picture",
    "steps",
    "table",
    "algorithm",
    "answers",
    "findings",
    "bare-picture",
    "bare-steps",
];
/// Every name in a lesson is looked up among the rows when it is read.
const MOST_ROWS: usize = 500;

/// What the interface shows.
#[derive(Clone, Debug)]
pub struct Scene {
    pub document: Document,
    /// Their names in `<share-tree>`, or `bare-picture` and `bare-steps`, which hold fewer words.
    pub panes: Vec<String>,
    /// The table's columns. Empty for all of them.
    pub columns: Vec<&'static Column>,
    pub step: usize,
    pub selection: Option<NodeId>,
    /// The one question that the answers are about, if any.
    pub topic: Option<&'static str>,
    /// That question's assumptions.
    pub inputs: Settings,
}

impl Lesson {
    pub(super) fn tree(&self, place: &Written, name: &str) -> Result<&Document, Finding> {
        let found = self.trees.iter().find(|tree| tree.0 == name);
        found.map(|tree| &tree.1).ok_or_else(|| {
            let names: Vec<_> = self.trees.iter().map(|tree| &*tree.0).collect();
            unknown(place, "tree", name, &names)
        })
    }

    pub(super) fn open_tree(&self, name: &Written, field: Field) -> Result<Document, Finding> {
        if name.text == START {
            return Err(name.fault(format!("“{START}” stands for a stage’s own tree.")));
        }
        if !field.is_text() {
            field.allow(&["text", "from", "settings", "edits"])?;
        }
        let (mut draft, source) = match (field.get("from"), field.get("text")) {
            (Some(from), None) => {
                let from = from.written()?;
                (self.tree(&from, &from.text)?.draft().clone(), None)
            }
            (None, text) if text.is_some() || field.is_text() => {
                let source = text.unwrap_or(field).written()?;
                (Draft::from(&*source.text), Some(source))
            }
            _ => return Err(field.fault("A tree needs either “text” or “from”.")),
        };
        draft.settings = settings(field, "settings", draft.settings)?;
        let document = Document::open(draft).map_err(|finding| match (finding.line, source) {
            (Some(line), Some(source)) => finding.on_line(source.line + line.saturating_sub(1)),
            _ => name.blame(finding),
        })?;
        within_limit(document.source().unpacked_bytes()).map_err(|it| name.blame(it))?;
        if document.explanation().tree().rows().len() > MOST_ROWS {
            return Err(name.fault(format!("This tree is past the limit of {MOST_ROWS} rows.")));
        }
        field.text("edits")?.applied_to(&document)
    }

    /// The tree and the panes stay as they were `before` unless they are given, and so do the
    /// columns while the algorithm does.
    pub(super) fn scene(&self, field: Field, before: Option<&Scene>) -> Result<Scene, Finding> {
        let document = match before.filter(|_| field.get("tree").is_none()) {
            Some(before) => &before.document,
            None => {
                let name = field.needed_text("tree")?;
                self.tree(&name, &name.text)?
            }
        };
        let explanation = &**document.explanation();
        let (panes, columns) = (field.text("panes")?, field.text("columns")?);
        if let Some(stray) = words(&panes).find(|pane| !PANES.contains(pane)) {
            return Err(unknown(&panes, "pane", stray, &PANES));
        }
        let panes = match (panes.is_empty(), before) {
            (false, _) => words(&panes).map(String::from).collect(),
            (true, Some(before)) => before.panes.clone(),
            (true, None) => PANES[..3].iter().map(|&pane| pane.into()).collect(),
        };
        let alike =
            before.filter(|it| it.document.explanation().algorithm() == explanation.algorithm());
        let columns = match (columns.text.trim(), alike) {
            ("", Some(before)) => before.columns.clone(),
            ("all", _) => Vec::new(),
            _ => (words(&columns).map(|key| column(&columns, explanation, key)))
                .collect::<Result<_, _>>()?,
        };
        let select = field.text("select")?;
        let selection =
            (!select.is_empty()).then(|| node(&select, explanation, select.text.trim()));
        let mut scene = Scene {
            document: document.clone(),
            panes,
            columns,
            step: step(&field.text("step")?, explanation)?,
            selection: selection.transpose()?,
            topic: None,
            inputs: settings(field, "inputs", Settings::default())?,
        };
        let topic = field.text("topic")?;
        if !topic.is_empty() {
            let topics = explanation.topics(&scene.question());
            let keys: Vec<_> = topics.iter().map(|it| it.key).collect();
            let found = keys.iter().find(|key| **key == topic.text);
            scene.topic = Some(found.ok_or_else(|| unknown(&topic, "topic", &topic.text, &keys))?);
        }
        Ok(scene)
    }
}

impl Scene {
    pub fn question(&self) -> Question {
        Question {
            node: self.selection,
            other: None,
            inputs: self.inputs.clone(),
        }
    }
}

impl Written {
    /// Reads this as edits, one to a line, and makes them.
    ///
    /// # Errors
    ///
    /// One cannot be read, or the scheduler would not allow it.
    pub fn applied_to(&self, document: &Document) -> Result<Document, Finding> {
        let mut document = document.clone();
        for line in self.lines().filter(|line| !line.is_empty()) {
            let parts = line.text.split_once('=');
            let parts =
                parts.and_then(|(cell, value)| Some((cell.trim().rsplit_once('.')?, value)));
            let Some(((name, key), value)) = parts else {
                return Err(line.fault("An edit is written as in: ada.shares = 2"));
            };
            let explanation = &**document.explanation();
            let edit = explanation.setting(node(&line, explanation, name)?, key, value.trim());
            document = document.edited(edit).map_err(|it| line.blame(it))?;
        }
        Ok(document)
    }
}

pub(super) fn node(
    place: &Written,
    explanation: &dyn Explanation,
    name: &str,
) -> Result<NodeId, Finding> {
    explanation.named(name).map_err(|it| place.blame(it))
}

/// `first`, `last`, or a kind of step and the row that it stands on.
fn step(written: &Written, explanation: &dyn Explanation) -> Result<usize, Finding> {
    let walk = explanation.walk();
    let (kind, name) = match written.text.trim() {
        "first" => return Ok(0),
        "" | "last" => return Ok(walk.last_step()),
        other => other.split_once(' ').unwrap_or((other, "root")),
    };
    let node = node(written, explanation, name.trim())?;
    let there = || (walk.steps.iter().enumerate()).filter(|(_, step)| step.node == node);
    let found = there().find(|(_, step)| step.kind.key == kind);
    found.map(|(at, _)| at).ok_or_else(|| {
        let kinds: Vec<_> = there().map(|(_, step)| step.kind.key).collect();
        unknown(written, "step", kind, &kinds)
    })
}

fn settings(field: Field, key: &str, mut settings: Settings) -> Result<Settings, Finding> {
    for (name, value) in field.entries_of(key)? {
        settings = settings.with(&name.text, &value.written()?.text);
    }
    Ok(settings)
}

fn words(written: &Written) -> impl Iterator<Item = &str> {
    (written.text.split([' ', ',', '\n'])).filter(|word| !word.is_empty())
}
