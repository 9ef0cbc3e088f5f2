//! What a sentence must add where the cluster's size or the order is not sure.

use super::amounts::{Amounts, MEMORY, VCORE, called};
use super::columns::Measure;
use super::explained::Explained;
use super::words::kinds_listed;
use crate::cell::Known;
use crate::prose::Prose;
use crate::{NodeId, prose};

pub const LOOSE_ORDER: &str = "YuniKorn does not always keep to this order here.";

impl Explained {
    /// That no node has `kind`, as the start of a sentence, if the cluster's size says so.
    pub(super) fn absence(&self, kind: &str) -> Option<Prose> {
        let cluster = &self.origin.cluster;
        if cluster.is_empty() || cluster.get(kind).is_some() {
            return None;
        }
        let is_typed = self.origin.settings.get("cluster").is_some();
        match kind {
            _ if !is_typed => Some(prose!("No node has any {}", called(kind))),
            // Every node has these, so the size has only left them out.
            MEMORY | VCORE | "pods" | "ephemeral-storage" => None,
            _ => Some(prose!(
                "Going by the cluster size that was given, no node has any {}",
                kind
            )),
        }
    }

    /// Why the nodes may not have these `amounts`, though every max allows them.
    pub(super) fn size_caveats(&self, amounts: &Amounts) -> Vec<Prose> {
        let cluster = &self.origin.cluster;
        let unlisted = amounts.filtered(|kind, amount| amount > 0 && cluster.get(kind).is_none());
        let absent = unlisted.iter().filter_map(|each| self.absence(each.0));
        let mut told: Vec<Prose> = absent
            .map(|absence| {
                prose!(
                    "{}, so none can be allocated, whatever a max allows.",
                    absence
                )
            })
            .collect();
        let unknown = unlisted.filtered(|kind, _| self.absence(kind).is_none());
        told.extend((!unknown.is_empty()).then(|| {
            prose!(
                "The size of the cluster is not known for {}, so the nodes may have less room than this.",
                kinds_listed(unknown.iter().map(|each| each.0))
            )
        }));
        told
    }

    /// Whether chance orders it, or a queue above it, among its siblings.
    pub(super) fn is_tied(&self, node: NodeId) -> bool {
        (self.shape.ancestry(node)).any(|above| {
            self[above]
                .standing
                .is_some_and(|standing| standing.is_tied)
        })
    }

    /// Why the table marks its turn as inferred, if it does.
    pub(super) fn turn_caveat(&self, node: NodeId) -> Option<&'static str> {
        (self.known(node, Measure::Turn) == Known::Inferred).then(|| match () {
            () if self.is_tied(node) => {
                "Chance decides between queues that are level, so this is only one possible order."
            }
            () if self.origin.cluster.is_empty() => {
                "The size of the cluster is not known, and could change the order."
            }
            () => LOOSE_ORDER,
        })
    }
}
