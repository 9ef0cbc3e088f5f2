//! Adds, renames, moves and removes queues, with their keys.

use crate::config::{java, refused_edit};
use crate::yarn_capacity::keys::{self, CAPACITY};
use crate::yarn_capacity::model::{Model, check_path};
use crate::yarn_capacity::notation;
use crate::{Edit, Finding, NodeId};

pub fn apply(model: &mut Model, edit: &Edit) -> Result<(), Finding> {
    let (subject, target) = match *edit {
        Edit::Add {
            parent, ref name, ..
        } => (check_name(name).map(|()| None)?, Some(parent)),
        Edit::Rename { node, ref name } => (check_name(name).map(|()| Some(node))?, None),
        Edit::Move { node, parent } => (Some(node), Some(parent)),
        Edit::Remove { node } | Edit::Set { node, .. } => (Some(node), None),
    };
    let is_created = |node: Option<NodeId>| node.is_some_and(|node| model.is_created(node));
    if is_created(target) || (target.is_some() && is_created(subject)) {
        return Err(refused_edit(
            "A queue that the scheduler creates is in no file, so it cannot be moved or added to.",
        ));
    }
    let before = subject
        .filter(|&node| model.queues.contains(node))
        .map(|node| {
            (
                model.key(node, ""),
                model.queues.parent(node),
                model.queues.name(node).to_string(),
            )
        });
    let node = model.queues.apply(edit)?;
    if model.is_created(node) {
        return Ok(());
    }
    let Some((old, Some(old_parent), old_name)) = before else {
        return target.map_or(Ok(()), |parent| furnish(model, node, parent));
    };
    let new = model.queues.contains(node).then(|| model.key(node, ""));
    let namesake = model.queues.child(old_parent, &old_name);
    if new.is_some() && namesake.is_some_and(|other| other != node) {
        return Err(refused_edit(
            "This queue is listed twice. Remove one of the two first.",
        ));
    }
    if namesake.is_none() {
        let strays = new.as_ref().map(|new| model.conf.names_under(new));
        for stray in strays.unwrap_or_default() {
            model.conf.unset(&stray);
        }
        for name in model.conf.names_under(&old) {
            match &new {
                Some(new) => model
                    .conf
                    .rename(&name, &format!("{new}{}", &name[old.len()..])),
                None => model.conf.unset(&name),
            }
        }
    }
    if new.is_some() {
        let below = model.queues.subtree(node);
        below
            .iter()
            .try_for_each(|&node| check_path(&model.queues.path(node)))?;
    }
    [Some(old_parent), target]
        .into_iter()
        .flatten()
        .for_each(|parent| model.relist(parent));
    Ok(())
}

fn check_name(name: &str) -> Result<(), Finding> {
    let is_plain = |character: char| character.is_alphanumeric() || "-_".contains(character);
    match name.trim().chars().all(is_plain) {
        true => Ok(()),
        false => Err(refused_edit(
            "A queue’s name may hold only letters, digits, - and _.",
        )),
    }
}

/// Lists a new queue, with a capacity that leaves the file valid. It takes up any keys that were
/// already written for it.
fn furnish(model: &mut Model, node: NodeId, parent: NodeId) -> Result<(), Finding> {
    model.relist(parent);
    model.grow(node)?;
    let mut siblings = model
        .queues
        .children(parent)
        .iter()
        .filter(|&&child| child != node);
    let sibling = siblings.find(|&&child| !model.is_created(child)).copied();
    let capacity_of = |model: &Model, node, suffix: &str| model.conf.get(&model.key(node, suffix));
    let is_flexible =
        capacity_of(model, parent, keys::FLEXIBLE).is_some_and(|flag| flag.trim() == "true");
    let prefix = model.key(parent, "");
    let labelled = model
        .conf
        .names_under(&format!("{prefix}{}.", keys::LABELS));
    let labelled = labelled
        .iter()
        .map(|name| &name[prefix.len()..])
        .filter(|suffix| suffix.ends_with(".capacity") && sibling.is_none());
    for suffix in [CAPACITY].into_iter().chain(labelled) {
        let pattern = capacity_of(model, sibling.unwrap_or(parent), suffix).unwrap_or_default();
        let is_nothing = java::float(&pattern).map_or(pattern.is_empty(), |percent| percent == 0.0);
        let value = match sibling {
            Some(_) if notation::is_amounts(&pattern) => "[memory=0,vcores=0]",
            Some(_) if pattern.ends_with('w') => "1w",
            Some(_) => "0",
            None if is_flexible => "1w",
            None if notation::is_amounts(&pattern) => &pattern,
            None if is_nothing && model.queues.parent(parent).is_some() => "0",
            None => "100",
        };
        if capacity_of(model, node, suffix).is_none() {
            model.conf.set(&model.key(node, suffix), value);
        }
    }
    Ok(())
}

pub fn create(model: &mut Model, parent: NodeId, path: &str) -> Result<(), Finding> {
    let mut node = parent;
    let known = model.queues.id_count();
    for name in path.trim().split('.') {
        check_name(name)?;
        node = match model.queues.child(node, name) {
            _ if name.is_empty() => return Err(refused_edit("A queue needs a name.")),
            Some(child) => child,
            None => model.create(node, name)?,
        };
    }
    match model.queues.id_count() > known {
        true => check_path(&model.queues.path(node)),
        false => Err(refused_edit("That queue already exists.")),
    }
}
