//! Remarks on the cluster's size, on usage, and on a reply's own figures.

use super::Checker;
use crate::config::cluster::YUNIKORN_EXAMPLE;
use crate::prose::Prose;
use crate::yunikorn::amounts::Amounts;
use crate::yunikorn::columns::Measure;
use crate::yunikorn::words::{UNSURE_ORDER, contrasted};
use crate::{Finding, NodeId, prose};

impl Checker<'_> {
    pub(super) async fn live(&mut self) {
        let tree = self.tree;
        if tree.origin.cluster.is_empty() {
            let message = "The size of the cluster is not known, so only the queues’ own maxes limit them here.";
            self.found
                .push(Finding::note("no-cluster", message).with_hint(format!(
                    "Give all the nodes added up as the cluster setting, as in {YUNIKORN_EXAMPLE}."
                )));
        }
        self.overpromised().await;
        for &node in tree.shape.rows() {
            self.progress.visit().await;
            let item = self.model.item(node);
            if tree[node]
                .line
                .first()
                .is_some_and(|&first| !tree.is_firm(first))
            {
                let message = prose!(
                    "In {}, YuniKorn may not keep to the order shown.",
                    self.name(node)
                );
                self.report(
                    node,
                    item,
                    Finding::note("unsure-order", message).with_hint(UNSURE_ORDER),
                );
            }
            let slot = self.model.slot(node);
            let mut own = slot.allocated.iter().chain(slot.pending.iter());
            if !tree.shape.children(node).is_empty() && own.any(|each| each.1 != 0) {
                let message = prose!(
                    "What is allocated or pending in {} is not the sum of its children’s.",
                    self.name(node)
                );
                let finding = Finding::warning("usage-sum", message)
                    .with_hint("Pods may have come or gone while the reply was written. Its own figures are used.");
                self.report(node, item, finding);
            }
            self.printed(node);
        }
    }

    async fn overpromised(&mut self) {
        let (tree, root) = (self.tree, self.tree.origin.root);
        let mut promised = vec![Amounts::default(); self.model.slots.count()];
        for &node in tree.shape.rows().iter().rev() {
            self.progress.parsed(16).await;
            let sum = promised[node.index()].joined(&tree[node].guaranteed, |_, own| own);
            let above = tree.shape.parent(node).map(NodeId::index);
            above
                .into_iter()
                .for_each(|above| promised[above] = promised[above].plus(&sum));
        }
        for (kind, total, size) in promised[root.index()].above(&tree.origin.cluster) {
            let [total, size] = contrasted(kind, total, size);
            let message =
                format!("The guarantees add up to {total}, but the cluster has only {size}.");
            let finding = Finding::warning("overpromised", message)
                .with_hint("YuniKorn does not check this. Until nodes are added, they cannot all be met at once.");
            self.report(root, self.model.item(root), finding);
        }
    }

    fn printed(&mut self, node: NodeId) {
        let mut differing = Measure::PRINTED.to_vec();
        differing.retain(|&measure| self.tree.differs(node, measure));
        if !differing.is_empty() {
            let names = differing.iter().map(|measure| measure.column().name);
            let message = prose!(
                "The reply’s {} for {} is not what its other figures give.",
                Prose::list(names, differing.len()),
                self.name(node)
            );
            let finding = Finding::warning("printed-differs", message).with_hint(
                "Pods may have come or gone while it was written, or it is from another release.",
            );
            self.report(node, self.model.item(node), finding);
        }
    }
}
