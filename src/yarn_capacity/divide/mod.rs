//! Divides each partition down the tree, in Hadoop's own number types and order.

mod legacy;
pub mod limits;
mod vectors;

use super::evaluation::Evaluation;
use super::load::{Kind, Share};
use super::resources::Amounts;
use crate::NodeId;
use crate::config::{Progress, Queues};
pub use vectors::{Cut, Serving};

/// What one queue gets of one partition.
#[derive(Clone, Debug, Default)]
pub struct Figures {
    /// Its part of its parent's guarantee. In legacy mode it is 0 for a weight.
    pub capacity: f32,
    pub max_capacity: f32,
    /// In legacy mode: its percentage, or its part of the weights.
    pub part: f32,
    pub absolute: f32,
    pub absolute_max: f32,
    pub min: Amounts,
    pub max: Amounts,
    /// The absolute maximum by the written percentages, which stays where none can be derived.
    written_absolute_max: f32,
    /// In legacy mode: the sum of its children's weights, and of their amounts.
    pub weights: f32,
    pub claimed: Amounts,
    /// In legacy mode: what each of its children's amounts is multiplied by. Empty if they fit.
    pub scaling: Vec<Option<f32>>,
    /// Outside legacy mode: how each resource came about.
    pub servings: Vec<Serving>,
    /// Whether it was created when its parent had nothing left for it.
    pub is_crowded_out: bool,
}

impl Evaluation {
    pub(super) async fn divide(&mut self, progress: &Progress<'_>) {
        for share in &mut self.queues[Queues::ROOT.index()].shares {
            let size = self.site.size(&self.rules.labels[share.label]);
            let absolute_max = relative(share.max_fraction, 1.0);
            share.figures = Figures {
                capacity: 1.0,
                max_capacity: share.max_fraction,
                part: 1.0,
                absolute: 1.0,
                absolute_max,
                written_absolute_max: absolute_max,
                min: size.clone(),
                max: size.clone(),
                ..Figures::default()
            };
        }
        for parent in self.tree.rows().to_vec() {
            let children = self.tree.children(parent).to_vec();
            if children.is_empty() {
                continue;
            }
            let shares = children
                .iter()
                .flat_map(|child| &self.queues[child.index()].shares);
            let mut labels: Vec<usize> = shares.map(|share| share.label).collect();
            labels.sort_unstable();
            labels.dedup();
            let mode = self.mode(parent);
            for label in labels {
                let holders = children
                    .iter()
                    .filter_map(|&child| Some((child, self[child].place_of(label)?)));
                let group = Group {
                    parent,
                    label,
                    holders: holders.collect(),
                };
                match self.rules.is_legacy {
                    true => self.divide_legacy(&group, mode, progress).await,
                    false => self.divide_vectors(&group, progress).await,
                }
            }
        }
    }

    /// The leaves that the parent created the older way, and whether it had room for each.
    fn admissions(&self, group: &Group, above: &Share) -> Vec<(Holder, bool)> {
        const SLACK: f32 = 0.001;
        let parent = &self[group.parent];
        let is_created =
            |holder: &&Holder| parent.kind == Kind::Managed && self.model.is_created(holder.0);
        let mut taken = 0.0;
        let admit = |&holder: &Holder| {
            let share = self.held(holder);
            let part = match parent.is_absolute {
                true => self
                    .rules
                    .calculator
                    .part(&self.total, &share.amounts, &above.amounts),
                false => share.fraction,
            };
            let wanted = match self.rules.is_legacy && !parent.is_absolute {
                true => relative(part, above.figures.absolute),
                false => part * above.figures.absolute,
            };
            let has_room = above.figures.absolute - taken + SLACK >= wanted;
            taken += if has_room { wanted } else { 0.0 };
            (holder, has_room)
        };
        group.holders.iter().filter(is_created).map(admit).collect()
    }

    fn held(&self, (child, at): Holder) -> &Share {
        &self[child].shares[at]
    }

    fn figures_mut(&mut self, (child, at): Holder) -> &mut Figures {
        &mut self.queues[child.index()].shares[at].figures
    }
}

/// A child, and the place of its share.
type Holder = (NodeId, usize);

/// The children of one queue that have a share of one partition.
struct Group {
    parent: NodeId,
    label: usize,
    holders: Vec<Holder>,
}

/// A part of the parent's, which Hadoop works out only if it is above 0.
fn relative(part: f32, of_parent: f32) -> f32 {
    if part > 0.0 { part * of_parent } else { 0.0 }
}
