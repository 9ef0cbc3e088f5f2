//! What a running scheduler refuses when a file is applied with `-refreshQueues`.

use std::rc::Rc;

use super::faults::{Faults, fix};
use super::{Kind, Loader, Queue};
use crate::config::{Progress, java};
use crate::finding::Severity;
use crate::prose::{Prose, Span};
use crate::yarn_capacity::conf::Conf;
use crate::yarn_capacity::edits::STOP_REMOVED;
use crate::yarn_capacity::evaluation::Evaluation;
use crate::yarn_capacity::keys::{self, PREFIX};
use crate::yarn_capacity::resources::Calculator;
use crate::{Finding, NodeId, prose};

/// What the codes of these refusals start with.
pub const CODE: &str = "refresh-";

/// The paths of running queues that `new` no longer has, and has not marked as stopped.
pub async fn dropped(
    old: &Evaluation,
    conf: &Conf,
    exists: &dyn Fn(&str) -> bool,
    progress: &Progress<'_>,
) -> Vec<String> {
    let is_marked = |path: &str| {
        conf.get(&format!("{PREFIX}{path}.{}", keys::STATE))
            .as_deref()
            == Some("STOPPED")
    };
    let mut paths = Vec::new();
    for &node in old.tree.rows() {
        progress.visit().await;
        let is_running = !old[node].is_stopped && !old.model.is_created(node);
        let path = is_running.then(|| old.model.queues.path(node));
        paths.extend(path.filter(|path| !exists(path) && !is_marked(path)));
    }
    paths
}

/// `old` must be a config that the scheduler would start on.
pub async fn refusals(old: &Evaluation, new: &Evaluation, progress: &Progress<'_>) -> Vec<Finding> {
    let mut found = Vec::new();
    let has_same_queues = Rc::ptr_eq(&old.index.by_path, &new.index.by_path);
    let gone = match has_same_queues {
        true => Vec::new(),
        false => {
            dropped(
                old,
                &new.model.conf,
                &|path| new.listed(path).is_some(),
                progress,
            )
            .await
        }
    };
    if !gone.is_empty() {
        let message = prose!(
            "A refresh cannot remove a running queue, and to rename or move one is to remove it: {}.",
            Prose::list(gone.iter().take(4).map(Span::code), gone.len())
        );
        found.push(
            Finding::error("refresh-removal", message)
                .with_hint("Stop it, let its jobs finish, and then apply this file with its state still set to STOPPED.")
                .with_action(fix("Keep it in the file as STOPPED", None, STOP_REMOVED, "true")),
        );
    }
    let mut reloaded = reload(old, new, progress).await;

    // Whether each queue is stopped afterwards.
    let mut stopped = vec![false; new.queues.len()];
    for &node in new
        .tree
        .rows()
        .iter()
        .filter(|&&node| !new.model.is_created(node))
    {
        progress.visit().await;
        let above = new
            .tree
            .parent(node)
            .is_some_and(|parent| stopped[parent.index()]);
        stopped[node.index()] = new[node].is_stopped;
        let before = match has_same_queues {
            true => Some(new.index.first_of(node)),
            false => old.listed(&new.model.queues.path(node)),
        };
        let Some(before) = before else {
            continue;
        };
        let (was, is) = (&old[before], &new[node]);
        let name = new.name(node);
        let mut refuse = |code, message: Prose, action: Option<_>| {
            let finding = Finding::error(code, message)
                .about(node)
                .on_line(new.line(node));
            found.push(action.into_iter().fold(finding, Finding::with_action));
        };
        let stop = || fix("Stop it", Some(node), keys::STATE, "STOPPED");
        match (was.kind, is.kind) {
            (Kind::Leaf, Kind::Parent | Kind::Managed) if !was.is_stopped && !is.is_stopped => {
                refuse(
                    "refresh-leaf-to-parent",
                    prose!(
                        "A refresh can turn the leaf {} into a parent only if it is stopped.",
                        name
                    ),
                    Some(stop()),
                );
            }
            (Kind::Parent, Kind::Managed) | (Kind::Managed, Kind::Parent | Kind::Leaf) => {
                refuse(
                    "refresh-auto-create",
                    prose!(
                        "A refresh cannot turn {} on or off for {}.",
                        Span::code(keys::MANAGED),
                        name
                    ),
                    None,
                );
            }
            (Kind::Leaf, Kind::Leaf) if has_shrunk(was, is) => {
                refuse(
                    "refresh-allocation",
                    prose!("A refresh cannot lower the largest container of {}.", name),
                    None,
                );
            }
            _ => {}
        }
        if was.kind != is.kind {
            continue;
        }
        let state = is
            .scope
            .get(keys::STATE)
            .map(|stated| stated.value.to_uppercase());
        let is_started = state.as_deref() == Some("RUNNING");
        if was.is_stopped && is_started && above {
            let message = prose!(
                "A refresh cannot start {} while its parent is stopped. A stopped queue starts again only if its state is set to RUNNING.",
                name
            );
            refuse(
                "refresh-state",
                message,
                new.tree
                    .parent(node)
                    .map(|parent| fix("Start the parent", Some(parent), keys::STATE, "RUNNING")),
            );
        }
        stopped[node.index()] = is.is_stopped || (was.is_stopped && !is_started);
        if let (Some(loader), Kind::Parent) = (&mut reloaded, is.kind) {
            // A queue reads this key once, when it is made.
            let allows_zero = was.scope.flag(keys::ALLOW_ZERO, false);
            loader.check_siblings(node, &in_hash_order(new, node, progress).await, allows_zero);
        }
    }
    let again = reloaded.into_iter().flat_map(|loader| loader.faults.found);
    for fault in again
        .filter(|fault| fault.severity == Severity::Error && !fault.code.starts_with("not-created"))
    {
        let message = prose!("A restart would pass this, but a refresh checks again: in another order, against the cluster’s real size, and with allow-zero-capacity-sum as it was.").then(&fault.message);
        let finding = Finding::error("refresh-recheck", message).on_line(fault.line);
        let finding = fault.node.into_iter().fold(finding, Finding::about);
        if found.last() != Some(&finding) {
            found.push(finding);
        }
    }
    found
}

/// The queues as a refresh reads them. `None` where it would only repeat what a start-up refuses.
async fn reload<'a>(
    old: &Evaluation,
    new: &'a Evaluation,
    progress: &Progress<'_>,
) -> Option<Loader<'a>> {
    if !new.loads {
        return None;
    }
    // A file as it was pasted is not refused on the strength of a sample.
    let is_sized = new.site.known_size(&new.site.partition).is_some();
    let cluster = (is_sized || !std::ptr::eq(old, new)).then(|| new.total.clone());
    let (model, index, site) = (&new.model, &new.index, &*new.site);
    // The cluster's size counts only where this calculator compares amounts.
    let mut values = model.conf.entries.iter().flat_map(|entry| &entry.value);
    if cluster.is_some()
        && new.rules.calculator == Calculator::Dominant
        && values.any(|value| value.contains('['))
    {
        return Loader::run((model, index, site), new.tree.rows(), cluster, progress)
            .await
            .ok();
    }
    Some(Loader {
        model,
        index,
        site,
        rules: new.rules.clone(),
        cluster,
        queues: (&new.queues).into(),
        faults: Faults::default(),
    })
}

fn has_shrunk(was: &Queue, is: &Queue) -> bool {
    // Where it is unset and the cluster's is unknown, the cluster's is at least as large as any.
    let sizes = |queue: &Queue| queue.largest.map(|size| size.unwrap_or(i64::MAX));
    let others = match (&was.largest_others, &is.largest_others) {
        (_, None) => false,
        (None, Some(others)) => others.0.len() > 2,
        (Some(was), Some(is)) => !was.fits_in(is),
    };
    others || sizes(was).iter().zip(sizes(is)).any(|(was, is)| is < *was)
}

/// The listed children, as a refresh leaves them.
async fn in_hash_order(new: &Evaluation, parent: NodeId, progress: &Progress<'_>) -> Vec<NodeId> {
    let mut children = new.tree.children(parent).to_vec();
    children.retain(|&child| !new.model.is_created(child));
    let above = java::hash(0, &(new.model.queues.path(parent) + "."));
    let mut places = Vec::with_capacity(children.len());
    for &child in &children {
        progress.parsed(16).await;
        let hash = java::hash(above, new.model.queues.name(child));
        places.push((java::bucket(hash, children.len()), child));
    }
    places.sort_by_key(|place| place.0);
    places.into_iter().map(|place| place.1).collect()
}
