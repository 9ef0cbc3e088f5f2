//! Carries out edits on the properties.
//!
//! The field of an [`Edit::Set`] is the end of one of the queue's keys, the full name of any key,
//! or one of the commands below.

pub mod convert;
mod structure;

use super::columns::Measure;
use super::evaluation::{Evaluation, Indexed};
use super::keys::{self, CAPACITY, PREFIX};
use super::load::{Kind, refresh};
use super::model::Model;
use super::words::trimmed;
use crate::config::{Progress, Queues, java, refused_edit};
use crate::{Edit, Finding, NodeId};

/// Rewrites the whole tree. The value is a [`convert`] mode's key.
pub const CONVERT: &str = "!convert";
/// Makes the percentages of the queue's children add up to 100. The value is the label.
pub const RESCALE: &str = "!rescale";
/// As [`RESCALE`] for the queue's siblings, while it keeps its own percentage.
pub const MAKE_ROOM: &str = "!make-room";
/// Moves the queue's setting, whose suffix is the value, to the leaves below it.
pub const PUSH_DOWN: &str = "!push-down";
/// Renames a key. The value is the old name and the new, on a line each.
pub const RESPELL: &str = "!respell";
/// Removes all keys that start with the value.
pub const FORGET: &str = "!forget";
/// Marks the queues that were removed as stopped.
pub const STOP_REMOVED: &str = "!stop-removed";
/// Adds the queue that a job would bring about. The value is its path from this queue.
pub const CREATE: &str = "!create";

/// `now` after `edits`. `first` is the tree without any.
pub async fn after(
    first: &Evaluation,
    now: &Evaluation,
    edits: &[Edit],
    progress: &Progress<'_>,
) -> Result<Evaluation, Finding> {
    let evaluate = async |model: &Model| {
        let indexed = Indexed::new(model.clone(), progress).await;
        indexed.evaluate(first.site.clone(), progress).await
    };
    let mut indexed = Indexed::of(now);
    // Whether the index has been kept up with the model.
    let mut is_current = true;
    let model = &mut indexed.model;
    for edit in edits {
        progress.edit().await;
        let Edit::Set { field, value, .. } = edit else {
            structure::apply(model, edit)?;
            is_current = false;
            continue;
        };
        let node = model.queues.apply(edit)?;
        match &**field {
            CONVERT if edits.len() == 1 => convert::apply(now, value, model, progress).await?,
            CONVERT => convert::apply(&evaluate(model).await?, value, model, progress).await?,
            PUSH_DOWN => push_down(&evaluate(model).await?, node, value, model, progress).await,
            RESCALE => rescale(model, node, None, value, progress).await,
            MAKE_ROOM => {
                let parent = model
                    .queues
                    .parent(node)
                    .ok_or_else(|| refused_edit("The root has no siblings."))?;
                rescale(model, parent, Some(node), value, progress).await;
            }
            RESPELL => respell(model, value)?,
            FORGET => forget(model, value)?,
            CREATE => structure::create(model, node, value)?,
            STOP_REMOVED => stop_removed(first, model, progress).await,
            _ => {
                let name = set(model, node, field, value)?;
                indexed.index.update(model, &name);
                continue;
            }
        }
        is_current = false;
    }
    if !is_current || model.conf.has_variables {
        indexed = Indexed::new(indexed.model, progress).await;
    }
    indexed.evaluate(first.site.clone(), progress).await
}

async fn stop_removed(first: &Evaluation, model: &mut Model, progress: &Progress<'_>) {
    let present = Indexed::new(model.clone(), progress).await.index.by_path;
    let exists = |path: &str| present.contains_key(path);
    for path in refresh::dropped(first, &model.conf, &exists, progress).await {
        model
            .conf
            .set(&format!("{PREFIX}{path}.{}", keys::STATE), "STOPPED");
    }
}

fn check_text(text: &str) -> Result<(), Finding> {
    match text.contains(|character: char| {
        character.is_control() || ('\u{fffe}'..='\u{ffff}').contains(&character)
    }) {
        true => Err(refused_edit(
            "A setting cannot hold line breaks or other control characters.",
        )),
        false => Ok(()),
    }
}

fn is_list(name: &str) -> bool {
    name.ends_with(".queues")
}

/// Returns the full name of the key.
fn set(model: &mut Model, node: NodeId, field: &str, value: &str) -> Result<String, Finding> {
    let field = if field == Measure::Maximum.column().key {
        keys::MAXIMUM
    } else {
        field
    };
    let name = match field.starts_with(PREFIX) {
        true => field.into(),
        false if keys::effect(field).is_some() => model.key(node, field),
        false => {
            return Err(refused_edit(format!(
                "A queue has no setting called “{field}”."
            )));
        }
    };
    if is_list(&name) {
        return Err(refused_edit(
            "Add, move or remove a queue to change a list of queues.",
        ));
    }
    if !value.is_empty() {
        check_text(&name)?;
        check_text(value)?;
    }
    if field.rsplit('.').next() == Some(CAPACITY) {
        model.sized = Some(node);
    }
    model.conf.set(&name, value);
    Ok(name)
}

async fn push_down(
    evaluation: &Evaluation,
    node: NodeId,
    suffix: &str,
    model: &mut Model,
    progress: &Progress<'_>,
) {
    let Some(stated) = evaluation[node]
        .scope
        .get(suffix)
        .filter(|_| keys::effect(suffix) == Some(keys::On::Leaf))
    else {
        return;
    };
    for &below in &evaluation.tree.rows()[evaluation.tree.span(node)] {
        progress.visit().await;
        // A nearer parent's setting was meant to win.
        let is_set = |above| evaluation[above].scope.get(suffix).is_some();
        let nearest = evaluation.tree.ancestry(below).find(|&above| is_set(above));
        if evaluation[below].kind == Kind::Leaf && nearest == Some(node) && !model.is_created(below)
        {
            model.conf.set(&model.key(below, suffix), &stated.value);
        }
    }
    model.conf.unset(&stated.name);
}

async fn rescale(
    model: &mut Model,
    node: NodeId,
    kept: Option<NodeId>,
    label: &str,
    progress: &Progress<'_>,
) {
    let children = model
        .queues
        .children(node)
        .iter()
        .filter(|&&child| !model.is_created(child));
    let (mut names, mut parts, mut room) = (Vec::new(), Vec::new(), 100.0);
    for &child in children {
        progress.visit().await;
        let name = model.key(child, &keys::labelled(label, CAPACITY));
        let number = model.conf.get(&name).and_then(|text| java::double(&text));
        let part = number
            .filter(|number| (0.0..1e9).contains(number))
            .unwrap_or(0.0);
        if kept == Some(child) {
            room = (room - part).max(0.0);
        } else {
            parts.push(part);
            names.push(name);
        }
    }
    let old = parts.clone();
    if parts.iter().sum::<f64>() < 0.06 {
        parts.fill(1.0);
    }
    let decimals = if parts.len() > 100 { 4 } else { 2 };
    for ((name, percent), old) in names.iter().zip(dividing(room, &parts, decimals)).zip(old) {
        progress.visit().await;
        if percent != old && check_text(name).is_ok() {
            model.conf.set(name, &trimmed(percent, decimals));
        }
    }
}

/// `parts` as numbers of so many decimals that add up to `whole` exactly, unless all are 0.
fn dividing(whole: f64, parts: &[f64], decimals: usize) -> Vec<f64> {
    let (unit, sum) = (10_f64.powi(decimals as i32), parts.iter().sum::<f64>());
    let (mut reached, mut given) = (0.0, 0.0);
    let share = |part: &f64| {
        reached += part;
        let due = if sum > 0.0 {
            (reached / sum * whole * unit).round()
        } else {
            0.0
        };
        (due - std::mem::replace(&mut given, due)) / unit
    };
    parts.iter().map(share).collect()
}

fn respell(model: &mut Model, names: &str) -> Result<(), Finding> {
    let pair = names.split_once('\n').filter(|(old, new)| {
        new.starts_with(PREFIX) && model.conf.winner(new).is_none() && !is_live_list(model, old)
    });
    let (old, new) = pair.ok_or_else(|| refused_edit("That key cannot be renamed so."))?;
    check_text(new)?;
    model.conf.rename(old, new);
    match lister(model, new) {
        Some(node) => model.grow(node),
        None => Ok(()),
    }
}

fn forget(model: &mut Model, prefix: &str) -> Result<(), Finding> {
    let names = model.conf.names_under(prefix);
    let is_of_queue = |node: &NodeId| model.key(*node, "").starts_with(prefix);
    if !prefix.ends_with('.') || model.queues.subtree(Queues::ROOT).iter().any(is_of_queue) {
        return Err(refused_edit(
            "Those keys belong to a queue. Remove the queue instead.",
        ));
    }
    names.iter().for_each(|name| model.conf.unset(name));
    Ok(())
}

/// The queue whose children the key `name` lists.
fn lister(model: &Model, name: &str) -> Option<NodeId> {
    let nodes = is_list(name).then(|| model.queues.subtree(Queues::ROOT))?;
    nodes
        .into_iter()
        .find(|&node| model.key(node, keys::QUEUES) == name && !model.is_created(node))
}

fn is_live_list(model: &Model, name: &str) -> bool {
    lister(model, name).is_some()
}
