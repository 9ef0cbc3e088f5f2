//! A config's queues, each tied to its item in the YAML, and what runs in them.

use std::borrow::Cow;

use super::amounts::{self, Amounts};
use super::yaml::{ABSENT, At, Doc, Id};
use crate::config::{Pages, Progress, Queues};
use crate::{Finding, NodeId};

/// The node above every partition's root, so that no two partitions share an id.
pub const FILE: NodeId = Queues::ROOT;
pub const ROOT: &str = "root";
const MOST_TYPES: usize = 64;

#[derive(Clone)]
pub struct Model {
    pub doc: Doc,
    pub queues: Queues,
    pub slots: Pages<Slot>,
}

/// What belongs to one queue.
#[derive(Clone, Default)]
pub struct Slot {
    /// Absent for a root that YuniKorn inserts.
    pub item: Id,
    /// The partition, for a root.
    pub partition: Id,
    /// Its own, without its children's.
    pub allocated: Amounts,
    pub pending: Amounts,
    /// That of its most urgent waiting pod.
    pub priority: i64,
    pub is_stopped: bool,
    /// Whether it is in no config: a rule made it, or it is on its way out.
    pub is_created: bool,
    /// Whether its settings are those of its parent's template.
    pub takes_template: bool,
}

impl Model {
    pub async fn new(doc: Doc, progress: &Progress<'_>) -> Result<Self, Finding> {
        let mut model = Self {
            doc: Doc::default(),
            queues: Queues::forest(),
            slots: Pages::starting_with(Slot::default()),
        };
        for partition in maps(doc.top().field("partitions")) {
            let listed = partition.field("queues");
            let root = lone_root(listed);
            let node = model.push(FILE, ROOT, root.map_or(ABSENT, |root| root.id))?;
            model.slots[node.index()].partition = partition.id;
            model
                .push_all(
                    node,
                    root.map_or(listed, |root| root.field("queues")),
                    progress,
                )
                .await?;
        }
        model.doc = doc;
        Ok(model)
    }

    fn push(&mut self, parent: NodeId, name: &str, item: Id) -> Result<NodeId, Finding> {
        self.slots.push(Slot {
            item,
            ..Slot::default()
        });
        self.queues.push(parent, name)
    }

    async fn push_all(
        &mut self,
        root: NodeId,
        listed: At<'_>,
        progress: &Progress<'_>,
    ) -> Result<(), Finding> {
        let mut open = vec![(root, maps(listed))];
        while let Some((parent, items)) = open.last_mut() {
            let Some(item) = items.next() else {
                open.pop();
                continue;
            };
            progress.visit().await;
            let node = self.push(*parent, item.field("name").text(), item.id)?;
            open.push((node, maps(item.field("queues"))));
        }
        Ok(())
    }

    /// Refuses a config with so many types that passing them down the tree would take too long.
    pub async fn check_types(&self, progress: &Progress<'_>) -> Result<(), Finding> {
        let mut kinds = Vec::new();
        for node in self.nodes() {
            progress.visit().await;
            let (maps, slot) = (self.amount_maps(node), self.slot(node));
            let written = maps
                .iter()
                .flat_map(|map| map.1.entries().map(|entry| entry.0.text()));
            for kind in
                written.chain((slot.allocated.iter().chain(slot.pending.iter())).map(|each| each.0))
            {
                if !kinds.contains(&kind) {
                    kinds.push(kind);
                    check_type_count(kinds.len())?;
                }
            }
        }
        Ok(())
    }

    /// Every queue of every partition, each before its children.
    pub fn nodes(&self) -> Vec<NodeId> {
        self.queues.subtree(FILE).split_off(1)
    }

    pub fn roots(&self) -> &[NodeId] {
        self.queues.children(FILE)
    }

    pub fn slot(&self, node: NodeId) -> &Slot {
        &self.slots[node.index()]
    }

    pub fn item(&self, node: NodeId) -> At<'_> {
        self.doc.at(self.slot(node).item)
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.queues.parent(node).filter(|&parent| parent != FILE)
    }

    /// `node`, its parent, and so on up to its root.
    pub fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.queues.ancestry(node).filter(|&node| node != FILE)
    }

    pub fn root_of(&self, node: NodeId) -> NodeId {
        self.ancestry(node).last().unwrap_or(node)
    }

    pub fn partition(&self, node: NodeId) -> At<'_> {
        self.doc.at(self.slot(self.root_of(node)).partition)
    }

    pub fn partition_name(&self, node: NodeId) -> &str {
        match self.partition(node).field("name").text() {
            name if name.is_empty() || name.eq_ignore_ascii_case("default") => "default",
            name => name,
        }
    }

    /// In lower case, as YuniKorn has it.
    pub fn path(&self, node: NodeId) -> String {
        let path = self.queues.path(node).to_lowercase();
        path.split_once('.').map_or(ROOT, |parts| parts.1).into()
    }

    /// Whether it says `parent: true`, as a root is taken to.
    pub fn says_parent(&self, node: NodeId) -> bool {
        self.parent(node).is_none() || self.item(node).field("parent").is_true()
    }

    pub fn is_parent(&self, node: NodeId) -> bool {
        !self.queues.children(node).is_empty() || self.says_parent(node)
    }

    /// The list of limits, and where an edit finds it. A root may have its partition's.
    pub fn limits(&self, node: NodeId) -> (Place, At<'_>) {
        let shared = self.doc.at(self.slot(node).partition).field("limits");
        match self.item(node).field("limits") {
            own if own.is_empty() && !shared.is_empty() => {
                (Place("partition > limits".into()), shared)
            }
            own => (Place("queue > limits".into()), own),
        }
    }

    /// Every map of amounts that a queue has: its own, its template's, then its limits'.
    pub fn amount_maps(&self, node: NodeId) -> Vec<(Place, At<'_>)> {
        let (item, mut maps) = (self.item(node), Vec::new());
        let [own, template] =
            [item, item.field("childtemplate")].map(|holder| holder.field("resources"));
        let usual = [
            ("queue > resources > guaranteed", own.field("guaranteed")),
            ("queue > resources > max", own.field("max")),
            (
                "queue > childtemplate > resources > guaranteed",
                template.field("guaranteed"),
            ),
            (
                "queue > childtemplate > resources > max",
                template.field("max"),
            ),
        ];
        let present = usual.into_iter().filter(|each| !each.1.is_null());
        maps.extend(present.map(|(place, map)| (Place(place.into()), map)));
        let (place, limits) = self.limits(node);
        maps.extend(limits.items().map(|(at, limit)| {
            let place = place.then(at).then("maxresources");
            (place, limit.field("maxresources"))
        }));
        maps
    }
}

/// The field of an edit that sets any part of the YAML: `queue > resources > max > memory`.
#[derive(Clone)]
pub struct Place(pub Cow<'static, str>);

impl Place {
    pub const SEPARATOR: &str = " > ";
    /// Ends the field of an edit that changes a key and keeps its value.
    pub const KEY: &str = " (key)";

    pub fn queue(path: &str) -> Self {
        Self("queue".into()).then(path)
    }

    pub fn partition(path: &str) -> Self {
        Self("partition".into()).then(path)
    }

    #[must_use]
    pub fn then(&self, step: impl std::fmt::Display) -> Self {
        Self(format!("{}{}{step}", self.0, Self::SEPARATOR).into())
    }

    #[must_use]
    pub fn key(&self) -> Self {
        Self([&self.0, Self::KEY].concat().into())
    }

    pub fn has(&self, step: &str) -> bool {
        self.0
            .as_bytes()
            .split(|&byte| byte == b' ')
            .any(|each| each == step.as_bytes())
    }
}

pub fn check_type_count(count: usize) -> Result<(), Finding> {
    if count <= MOST_TYPES {
        return Ok(());
    }
    let message = format!("This is past the limit of {MOST_TYPES} resource types.");
    Err(Finding::error("too-many-types", message))
}

fn maps(list: At<'_>) -> impl Iterator<Item = At<'_>> {
    list.items().map(|item| item.1).filter(|item| item.is_map())
}

/// The root in a partition's list of queues. Without one, YuniKorn inserts it.
pub fn lone_root(listed: At<'_>) -> Option<At<'_>> {
    let mut queues = maps(listed);
    let lone = queues.next().filter(|_| queues.next().is_none());
    lone.filter(|queue| queue.field("name").text().eq_ignore_ascii_case(ROOT))
}

/// Those of a map's quantities that can be read.
pub fn amounts_in(map: At) -> Amounts {
    let mut read = Amounts::default();
    for (kind, quantity) in map.entries().filter(|entry| entry.0.is_scalar()) {
        if let Ok(amount) = amounts::parse(kind.text(), quantity.text()) {
            read.set(kind.text(), amount);
        }
    }
    read
}

/// `maxapplications` of a queue, a template or a limit. 0 is no limit.
pub fn applications_in(holder: At) -> u64 {
    holder.field("maxapplications").count().unwrap_or(0)
}
