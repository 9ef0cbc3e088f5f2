//! Limits go down the tree, usage adds up it, and what is left goes down again.

use super::amounts::Amounts;
use super::model::{Model, ROOT, amounts_in, applications_in};
use super::order::{self, Standing};
use super::schema::{OFFSET, PRIORITY_POLICY, SORT_PRIORITY};
use super::yaml::{ABSENT, At};
use crate::NodeId;
use crate::config::Progress;

/// The priority of a queue in which nothing waits.
pub const NO_PRIORITY: i32 = i32::MIN;

/// All that is worked out for one queue.
#[derive(Clone, Default)]
pub struct Values {
    /// As the validator sees them, with maps of nothing but zeros.
    pub written_guaranteed: Amounts,
    pub written_max: Amounts,
    pub guaranteed: Amounts,
    pub max: Amounts,
    pub effective_max: Amounts,
    pub fair_max: Amounts,
    pub max_applications: u64,
    /// The queue whose template the leaves that rules create here get.
    pub template: Option<NodeId>,
    pub allocated: Amounts,
    pub pending: Amounts,
    pub headroom: Amounts,
    pub offset: i32,
    pub is_fenced: bool,
    /// Whether its children are compared by priority before usage.
    pub priority_first: bool,
    /// The highest priority inside it, before its own offset.
    pub inner_priority: i64,
    pub priority: i32,
    pub ratio: f64,
    /// `None` unless it competes for the next free resources.
    pub standing: Option<Standing>,
    /// Its children that compete, the first in line first.
    pub line: Vec<NodeId>,
}

/// The values of every node. The `cluster` is that of the partition under `root`.
pub async fn evaluate(
    model: &Model,
    root: NodeId,
    cluster: &Amounts,
    progress: &Progress<'_>,
) -> Vec<Values> {
    let nodes = model.nodes();
    let mut all = vec![Values::default(); model.slots.count()];
    for &node in &nodes {
        progress.visit().await;
        let size = Some(cluster).filter(|_| node == root);
        all[node.index()] = limit(model, node, size, &all);
    }
    for &node in nodes.iter().rev() {
        progress.parsed(16).await;
        add_up(model, node, &mut all);
    }
    for &node in &nodes {
        progress.parsed(16).await;
        let own = &all[node.index()];
        let left = own.max.less(&own.allocated);
        all[node.index()].headroom = match model.parent(node) {
            Some(parent) => left.least(&all[parent.index()].headroom),
            None => left,
        };
    }
    order::arrange(model, root, &mut all, progress).await;
    all
}

fn limit(model: &Model, node: NodeId, cluster: Option<&Amounts>, all: &[Values]) -> Values {
    let parent = model.parent(node).map(|parent| &all[parent.index()]);
    let inherited = parent.and_then(|parent| parent.template);
    let settings = settings(model, node, inherited);
    let [written_guaranteed, written_max] =
        ["guaranteed", "max"].map(|key| amounts_in(settings.field("resources").field(key)));
    // YuniKorn knows the root by its name alone.
    let (guaranteed, max) = match model.queues.name(node).eq_ignore_ascii_case(ROOT) {
        true if !model.slot(node).takes_template => {
            (Amounts::default(), cluster.cloned().unwrap_or_default())
        }
        _ => (written_guaranteed.kept(), written_max.kept()),
    };
    let property = |key| settings.field("properties").get(key);
    let has_template = model.is_parent(node) && says_anything(settings.field("childtemplate"));
    Values {
        effective_max: parent.map_or(max.clone(), |parent| max.least(&parent.effective_max)),
        fair_max: match parent {
            Some(parent) if parent.fair_max.is_empty() => Amounts::default(),
            Some(parent) => parent.fair_max.joined(&max, |_, own| own),
            None => max.clone(),
        },
        max_applications: applications_in(settings),
        template: if has_template { Some(node) } else { inherited },
        offset: property(OFFSET).text().parse().unwrap_or(0),
        is_fenced: (property(PRIORITY_POLICY).text()).eq_ignore_ascii_case("fence"),
        priority_first: match property(SORT_PRIORITY) {
            unset if unset.id == ABSENT => parent.is_none_or(|parent| parent.priority_first),
            set => !set.text().eq_ignore_ascii_case("disabled"),
        },
        written_guaranteed,
        written_max,
        guaranteed,
        max,
        ..Values::default()
    }
}

/// The item that a queue's settings come from: its own, or the template of `owner`.
pub fn settings(model: &Model, node: NodeId, owner: Option<NodeId>) -> At<'_> {
    match owner.filter(|_| model.slot(node).takes_template) {
        Some(owner) => model.item(owner).field("childtemplate"),
        None => model.item(node),
    }
}

/// A template that says nothing leaves that of the parent in force.
pub fn says_anything(template: At) -> bool {
    let resources = template.field("resources");
    let maps = [
        template.field("properties"),
        resources.field("guaranteed"),
        resources.field("max"),
    ];
    let is_filled = |(key, value): (At, At)| !key.text().is_empty() && !value.text().is_empty();
    applications_in(template) > 0 || maps.iter().any(|map| map.entries().any(is_filled))
}

fn add_up(model: &Model, node: NodeId, all: &mut [Values]) {
    let (slot, children) = (model.slot(node), model.queues.children(node));
    let (mut allocated, mut pending) = (slot.allocated.clone(), slot.pending.clone());
    let waits = children.is_empty() && pending.is_positive();
    let mut inner = if waits {
        slot.priority
    } else {
        NO_PRIORITY.into()
    };
    for child in children.iter().map(|child| &all[child.index()]) {
        allocated = allocated.plus(&child.allocated);
        pending = pending.plus(&child.pending);
        inner = inner.max(child.priority.into());
    }
    let own = &mut all[node.index()];
    // A reply whose sums were off can go below zero once it is edited.
    own.allocated = allocated.filtered(|_, amount| amount >= 0);
    own.pending = pending.filtered(|_, amount| amount >= 0);
    own.inner_priority = inner;
    own.priority = match inner {
        _ if inner == i64::from(NO_PRIORITY) => NO_PRIORITY,
        _ if own.is_fenced => own.offset,
        _ => (inner + i64::from(own.offset)).clamp(i32::MIN.into(), i32::MAX.into()) as i32,
    };
    own.ratio = own.dominant().map_or(0.0, |share| share.ratio);
}

/// One type's usage against its yardstick.
#[derive(Clone, Copy)]
pub struct Share<'a> {
    pub kind: &'a str,
    pub used: i64,
    pub of: i64,
    /// Whether the yardstick is the guarantee, and not the fair max.
    pub is_guaranteed: bool,
    pub ratio: f64,
}

pub fn ratio(used: i64, of: i64) -> f64 {
    match of {
        ..=0 => f64::from(used > 0),
        _ => used as f64 / of as f64,
    }
}

impl Values {
    /// Those of the allocated types that have a yardstick.
    pub fn shares(&self) -> impl Iterator<Item = Share<'_>> {
        self.allocated.iter().filter_map(|(kind, used)| {
            let guaranteed = self.guaranteed.get(kind);
            let of = guaranteed.or_else(|| self.fair_max.get(kind))?;
            Some(Share {
                kind,
                used,
                of,
                is_guaranteed: guaranteed.is_some(),
                ratio: ratio(used, of),
            })
        })
    }

    /// The share that gives the usage ratio.
    pub fn dominant(&self) -> Option<Share<'_>> {
        (self.shares()).reduce(|best, next| if next.ratio > best.ratio { next } else { best })
    }

    /// `absUsedCapacity`, with YuniKorn's order of operations.
    pub fn used_capacity(&self) -> Amounts {
        let mut percents = Amounts::default();
        for (kind, max) in self.max.iter() {
            if let Some(used) = self.allocated.get(kind) {
                percents.set(kind, ((ratio(used, max) * 100.0) as i32).into());
            }
        }
        percents
    }

    /// Whether its max was written with nothing but zeros, and so thrown away.
    pub fn ignores_max(&self) -> bool {
        !self.written_max.is_empty() && !self.written_max.is_positive()
    }
}
