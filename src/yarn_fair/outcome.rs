//! Every number of one model.

use super::creation::{self, State};
use super::keys::{Key, Parsed, Policy};
use super::model::{Model, ROOT};
use super::options::{Options, Share};
use super::sizes::{self, UNLIMITED};
use super::water::{self, Vessel};
use super::written::Written;
use crate::NodeId;
use crate::config::Progress;

/// Hadoop's maxAMShare and preemption threshold where the file gives none.
pub const HALF: f32 = 0.5;

pub struct Outcome {
    pub model: Model,
    /// Each before its children.
    pub nodes: Vec<NodeId>,
    /// Memory, vcores, then any others.
    pub resources: Vec<String>,
    pub cluster: Vec<i64>,
    pub written: Written,
    states: Vec<State>,
    policies: Vec<Policy>,
    active: Vec<bool>,
    /// These hold an entry for each resource of each queue.
    vessels: Vec<Vessel>,
    shares: [Vec<i64>; 2],
    levels: [Vec<f64>; 2],
    /// For each parent, whether the floors of its children take all its memory.
    drained: [Vec<bool>; 2],
}

impl Outcome {
    pub async fn new(model: Model, options: &Options, progress: &Progress<'_>) -> Self {
        let (resources, cluster): (Vec<_>, Vec<_>) = options
            .cluster_for(&model, progress)
            .await
            .into_iter()
            .unzip();
        let nodes = model.queues.subtree(ROOT);
        let written = Written::new(&model, &nodes, &resources, progress).await;
        let (states, policies) = creation::create(&model, &written, &nodes, progress).await;
        let slots = states.len() * resources.len();
        let mut outcome = Self {
            active: vec![false; states.len()],
            vessels: Vec::with_capacity(slots),
            shares: [vec![0; slots], vec![0; slots]],
            levels: [(); 2].map(|()| vec![0.0; slots]),
            drained: [(); 2].map(|()| vec![false; states.len()]),
            model,
            nodes,
            resources,
            cluster,
            written,
            states,
            policies,
        };
        outcome.wake(progress).await;
        outcome.shape(progress).await;
        outcome.divide(Share::Steady, progress).await;
        outcome.divide(Share::Instantaneous, progress).await;
        outcome
    }

    async fn wake(&mut self, progress: &Progress<'_>) {
        let mut barred = vec![false; self.states.len()];
        for &node in &self.nodes {
            progress.visit().await;
            let parent = self.model.queues.parent(node).unwrap_or(ROOT);
            barred[node.index()] = barred[parent.index()] || self.bars(node);
        }
        for &node in self.nodes.iter().rev() {
            if self.state(node) == State::Leaf {
                let is_busy = self.model.busy[node.index()].unwrap_or(true);
                self.active[node.index()] = is_busy && !barred[node.index()];
            }
            if let Some(parent) = self.model.queues.parent(node) {
                self.active[parent.index()] |= self.active[node.index()];
            }
        }
    }

    async fn shape(&mut self, progress: &Progress<'_>) {
        for node in (0..self.states.len() as u32).map(NodeId) {
            progress.visit().await;
            let weight = self.real(node, Key::Weight);
            for resource in 0..self.resources.len() {
                let floor = self.asked(node, Key::Min, resource).unwrap_or(0);
                let cap = self.asked(node, Key::Max, resource).unwrap_or(UNLIMITED);
                self.vessels.push(Vessel {
                    weight,
                    floor,
                    cap: cap.max(floor),
                    idle: !self.is_active(node),
                });
            }
        }
    }

    async fn divide(&mut self, share: Share, progress: &Progress<'_>) {
        self.shares[share as usize][..self.cluster.len()].copy_from_slice(&self.cluster);
        for place in 0..self.nodes.len() {
            progress.parsed(8).await;
            let parent = self.nodes[place];
            let children: Vec<NodeId> = self.children(parent).collect();
            for resource in (0..self.divided(parent)).filter(|_| !children.is_empty()) {
                let vessel = |&child: &NodeId| self.vessel(share, child, resource);
                let vessels: Vec<Vessel> = children.iter().map(vessel).collect();
                let pool = self.share(share, parent, resource);
                if resource == 0 {
                    let floors = vessels.iter().map(|vessel| vessel.share(0.0));
                    self.drained[share as usize][parent.index()] =
                        floors.fold(0, i64::saturating_add) >= pool;
                }
                let level = water::fill(&vessels, pool, progress).await;
                let slot = self.slot(parent, resource);
                self.levels[share as usize][slot] = level;
                for (&child, vessel) in children.iter().zip(vessels) {
                    let slot = self.slot(child, resource);
                    self.shares[share as usize][slot] =
                        sizes::fitted(resource, vessel.share(level));
                }
            }
        }
    }

    fn slot(&self, node: NodeId, resource: usize) -> usize {
        node.index() * self.resources.len() + resource
    }

    pub fn state(&self, node: NodeId) -> State {
        self.states[node.index()]
    }

    pub fn exists(&self, node: NodeId) -> bool {
        self.state(node) != State::Absent
    }

    pub fn policy(&self, node: NodeId) -> Policy {
        self.policies[node.index()]
    }

    /// Whether an application runs in it or below it.
    pub fn is_active(&self, node: NodeId) -> bool {
        self.active[node.index()]
    }

    /// The children that exist.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        (self.model.queues.children(node).iter().copied()).filter(|&child| self.exists(child))
    }

    /// The leaves that exist at or below `node`.
    pub fn leaves(&self, node: NodeId) -> Vec<NodeId> {
        let mut leaves = self.model.queues.subtree(node);
        leaves.retain(|&each| self.state(each) == State::Leaf);
        leaves
    }

    /// How many resources `parent` divides: all of them, or memory alone.
    pub fn divided(&self, parent: NodeId) -> usize {
        match self.policy(parent) {
            Policy::Drf => self.resources.len(),
            Policy::Fair | Policy::Fifo => 1,
        }
    }

    pub fn vessel(&self, share: Share, node: NodeId, resource: usize) -> Vessel {
        let vessel = self.vessels[self.slot(node, resource)];
        Vessel {
            idle: vessel.idle && share == Share::Instantaneous,
            ..vessel
        }
    }

    pub fn share(&self, share: Share, node: NodeId, resource: usize) -> i64 {
        self.shares[share as usize][self.slot(node, resource)]
    }

    pub fn water_level(&self, share: Share, parent: NodeId, resource: usize) -> f64 {
        self.levels[share as usize][self.slot(parent, resource)]
    }

    pub fn is_drained(&self, share: Share, parent: NodeId) -> bool {
        self.drained[share as usize][parent.index()]
    }

    pub fn floor(&self, node: NodeId, resource: usize) -> i64 {
        self.vessels[self.slot(node, resource)].floor
    }

    pub fn cap(&self, node: NodeId, resource: usize) -> i64 {
        self.vessels[self.slot(node, resource)].cap
    }

    /// One amount for each resource.
    pub fn each(&self, amount: impl Fn(usize) -> i64) -> Vec<i64> {
        (0..self.resources.len()).map(amount).collect()
    }

    /// The sum of an amount over the children of `parent`.
    pub fn sum(&self, parent: NodeId, amount: impl Fn(NodeId) -> i64) -> i64 {
        (self.children(parent).map(amount)).fold(0, i64::saturating_add)
    }

    /// Its part of the cluster's memory.
    pub fn fraction(&self, share: Share, node: NodeId) -> f64 {
        self.share(share, node, 0) as f64 / self.cluster[0].max(1) as f64
    }

    pub fn value(&self, node: NodeId, key: Key) -> Option<&Parsed> {
        self.written.value(&self.model, node, key)
    }

    /// An amount as the file asks for it.
    pub fn asked(&self, node: NodeId, key: Key, resource: usize) -> Option<i64> {
        match self.value(node, key)? {
            Parsed::Size(size) => Some(size.amount(resource, &self.cluster)),
            _ => None,
        }
    }

    pub fn real(&self, node: NodeId, key: Key) -> f32 {
        match self.value(node, key) {
            Some(&Parsed::Real(real)) => real,
            _ if key == Key::Weight => 1.0,
            _ => HALF,
        }
    }

    /// `None` where there is no limit.
    pub fn whole(&self, node: NodeId, key: Key) -> Option<i64> {
        match self.value(node, key)? {
            &Parsed::Whole(whole) => Some(whole),
            _ => None,
        }
    }

    /// The queue, `node` or one above it, whose maxRunningApps lets nothing run.
    pub fn barred_by(&self, node: NodeId) -> Option<NodeId> {
        self.model.queues.ancestry(node).find(|&it| self.bars(it))
    }

    fn bars(&self, node: NodeId) -> bool {
        self.whole(node, Key::MaxApps).is_some_and(|most| most <= 0)
    }

    /// The queue, `node` or one above it, whose cap allows no memory or no vcores, and which.
    pub fn shut_by(&self, node: NodeId) -> Option<(NodeId, usize)> {
        let lacking = |it| Some((it, (0..2).find(|&resource| self.cap(it, resource) <= 0)?));
        self.model.queues.ancestry(node).find_map(lacking)
    }

    /// What maxAMShare is a part of. Where the instantaneous share is 0, Hadoop takes what is
    /// free in the cluster, which is taken here to be all of it.
    pub fn am_base(&self, leaf: NodeId, resource: usize) -> i64 {
        match self.share(Share::Instantaneous, leaf, resource) {
            0 => self.cluster[resource].min(self.cap(leaf, resource)),
            share => share,
        }
    }

    /// `None` where the check is switched off.
    pub fn am_limit(&self, leaf: NodeId) -> Option<Vec<i64>> {
        let part = self.real(leaf, Key::AmShare);
        let limit =
            |resource| (self.am_base(leaf, resource) as f64 * f64::from(part)).ceil() as i64;
        (!switches_off(part)).then(|| self.each(limit))
    }
}

/// Whether a maxAMShare is near enough to -1.
pub fn switches_off(am_share: f32) -> bool {
    f64::from((am_share + 1.0).abs()) < 0.0001
}
