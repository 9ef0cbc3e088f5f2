//! The file's elements, and the tree of queues that they declare.

use std::collections::HashMap;
use std::rc::Rc;

use smallvec::SmallVec;
use smol_str::SmolStr;

use super::keys::{ALLOCATIONS, RESERVATION};
use super::order::EditedOrder;
use super::tags::{TOP, TagId, Tags};
use crate::config::{self, Pages, Progress, Queues, Span, xml};
use crate::{Edit, Finding, NodeId};

pub const ROOT: NodeId = Queues::ROOT;
pub const DEFAULT: &str = "default";

#[derive(Clone, Debug)]
pub struct Model {
    pub tags: Tags,
    pub queues: Queues,
    /// The elements that declare each queue. One that is created at run time has none.
    pub blocks: Pages<SmallVec<[TagId; 2]>>,
    /// Whether each leaf has an application, where somebody said.
    pub busy: Vec<Option<bool>>,
    /// root.default, in a release that always has it.
    pub standing_default: Option<NodeId>,
    /// Whether the text came from a link.
    pub is_reduced: bool,
    /// How many edits were made.
    pub edits: usize,
    pub edited_order: Option<Rc<EditedOrder>>,
}

impl Model {
    /// The model, and the part of `text` that is markup.
    pub async fn read(
        text: &str,
        always_default: bool,
        progress: &Progress<'_>,
    ) -> Result<(Self, Span), Finding> {
        let extent = xml::extent(text, ALLOCATIONS).ok_or_else(|| {
            Finding::error("xml-syntax", "No line of this text starts with an XML tag.")
                .with_hint("Paste fair-scheduler.xml as it is in the file.")
        })?;
        let tags = match Tags::read(text, extent.clone(), false, progress).await {
            Ok(tags) if is_queue(&tags[TOP].name, true) => {
                let span = tags[TOP].span.clone().unwrap_or_default();
                Tags::read(text, span, true, progress).await?
            }
            Err(fault) if fault.code == "xml-syntax" && !text.contains("<allocations") => {
                let fragment = Tags::read(text, extent.clone(), true, progress).await;
                fragment.map_err(|other| {
                    if other.code == fault.code {
                        fault
                    } else {
                        other
                    }
                })?
            }
            tags => tags?,
        };
        progress.stage(0.5, tags.count());
        let mut model = Self {
            tags,
            queues: Queues::default(),
            blocks: Pages::starting_with(SmallVec::new()),
            busy: vec![None],
            standing_default: None,
            is_reduced: config::is_reduced(text),
            edits: 0,
            edited_order: None,
        };
        model.gather(progress).await?;

        // It takes an id in either kind of release, so that edits outlive a change of release.
        let declared = model.queues.child(ROOT, DEFAULT);
        let node = declared.map_or_else(|| model.queues.push(ROOT, DEFAULT), Ok)?;
        model.grow();
        if always_default {
            model.standing_default = Some(node);
        } else if declared.is_none() {
            model.queues.apply(&Edit::Remove { node })?;
        }
        Ok((model, extent))
    }

    async fn gather(&mut self, progress: &Progress<'_>) -> Result<(), Finding> {
        let mut known: HashMap<(NodeId, SmolStr), NodeId> = HashMap::new();
        // Each element comes after the one that holds it.
        for tag in TOP + 1..self.tags.count() {
            progress.visit().await;
            let holder = self.tags[tag].parent.unwrap_or(TOP);
            let parent = self.tags[holder].queue.or((holder == TOP).then_some(ROOT));
            let Some(parent) = parent.filter(|_| is_queue(&self.tags[tag].name, holder == TOP))
            else {
                continue;
            };
            let written = self.tags[tag].attribute("name");
            let place = (parent, written.trim().into());
            let node = match known.get(&place) {
                _ if holder == TOP && written == "root" => ROOT,
                Some(&node) => node,
                None => self.queues.push(parent, &place.1)?,
            };
            if node != ROOT {
                known.insert(place, node);
            }
            self.grow();
            self.blocks[node.index()].push(tag);
            self.tags[tag].queue = Some(node);
        }
        Ok(())
    }

    /// Makes room for the queues that were added.
    pub fn grow(&mut self) {
        while self.blocks.count() < self.queues.id_count() {
            self.blocks.push(SmallVec::new());
        }
        self.busy.resize(self.queues.id_count(), None);
    }

    pub fn blocks(&self, node: NodeId) -> &[TagId] {
        &self.blocks[node.index()]
    }

    /// Every element directly inside those of `node`.
    pub fn contents(&self, node: NodeId) -> impl DoubleEndedIterator<Item = TagId> {
        (self.blocks(node).iter()).flat_map(|&block| self.tags.children(block))
    }

    pub fn is_declared(&self, node: NodeId) -> bool {
        node == ROOT || !self.blocks(node).is_empty()
    }

    /// Whether a placement rule creates it.
    pub fn is_run_time(&self, node: NodeId) -> bool {
        !self.is_declared(node) && Some(node) != self.standing_default
    }

    /// Whether Hadoop takes `block` for the root, which it does in any letter case.
    pub fn passes_for_root(&self, block: TagId) -> bool {
        let tag = &self.tags[block];
        tag.parent == Some(TOP) && tag.attribute("name").eq_ignore_ascii_case("root")
    }

    /// Whether `node` is a `ROOT` or the like. Its settings and all below it are filed under
    /// names that nothing looks up.
    pub fn is_misspelt_root(&self, node: NodeId) -> bool {
        node != ROOT && (self.blocks(node).iter()).any(|&block| self.passes_for_root(block))
    }

    /// Whether the element holds queues or says `type="parent"`.
    pub fn declares_parent(&self, block: TagId) -> bool {
        self.tags[block].attribute("type") == "parent" || self.tags.queues(block).next().is_some()
    }

    pub fn is_reservable(&self, block: TagId) -> bool {
        self.tags.named(block, RESERVATION).next().is_some()
    }

    pub fn declares_leaf(&self, block: TagId) -> bool {
        !self.declares_parent(block) && !self.is_reservable(block)
    }

    /// The queue of that path, with or without its `root.`.
    pub fn find(&self, path: &str) -> Option<NodeId> {
        if path == "root" {
            return Some(ROOT);
        }
        let mut names = path.strip_prefix("root.").unwrap_or(path).split('.');
        names.try_fold(ROOT, |parent, name| self.queues.child(parent, name))
    }
}

/// Inside a queue, Hadoop takes every ending of the word "queue" for the word.
fn is_queue(tag: &str, at_top: bool) -> bool {
    tag == "queue" || tag == "pool" || (!at_top && "queue".ends_with(tag))
}
