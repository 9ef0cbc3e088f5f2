//! Finds the smallest edits that pass a rival. Each is tried on the engine.

use crate::pace::Pace;
use crate::slurm::answers::ahead;
use crate::slurm::columns::Measure;
use crate::slurm::explained::Explained;
use crate::slurm::trials::{Trial, Trials};
use crate::{Edit, NodeId};

/// The most shares that a row can have without their being read as `parent`.
const MOST_SHARES: u64 = (1 << 31) - 2;

/// An edit that passes the rival, and the tree that it gives.
pub struct Way {
    pub node: NodeId,
    pub measure: Measure,
    pub value: f64,
    pub edit: Edit,
    pub after: Trial,
}

struct Search<'a> {
    tree: &'a Explained,
    user: NodeId,
    rival: NodeId,
    trials: Trials<'a>,
}

/// By shares and then by usage, as far as each can do it.
pub async fn find(tree: &Explained, user: NodeId, rival: NodeId, pace: &dyn Pace) -> Vec<Way> {
    let search = Search {
        tree,
        user,
        rival,
        trials: Trials::new(tree, user, rival, pace),
    };
    match tree.cluster.method.is_fair_tree() {
        true => search.by_level_fs().await,
        false => search.by_trial().await,
    }
}

impl Search<'_> {
    async fn attempt(&self, node: NodeId, measure: Measure, value: f64) -> Option<Way> {
        let field = measure.column(self.tree.cluster.method.formula).key;
        let edit = Edit::set(node, field, value.to_string());
        let after = self.trials.run(&[(node, field, value.to_string())]).await?;
        let Trial {
            ref tree,
            user,
            rival,
        } = after;
        let reached = |node| tree.outcome.walk().visit(node).reached;
        let passes = match tree.cluster[rival].is_user() {
            true => ahead::in_order(tree, user, rival) == Some((user, rival)),
            false => reached(user) < reached(rival),
        };
        passes.then_some(Way {
            node,
            measure,
            value,
            edit,
            after,
        })
    }

    /// Under Fair Tree one comparison decides, so the break-even point can be worked out.
    async fn by_level_fs(&self) -> Vec<Way> {
        let cluster = &self.tree.cluster;
        let Some((mine, theirs)) = cluster.rivals(self.user, self.rival) else {
            return Vec::new();
        };
        let (merit, usage) = (cluster.merit(theirs), cluster[mine].usage.to_f64());
        let shares = f64::from(cluster[mine].share_count());
        // Rounding may tip an exact tie either way, so the break-even point is tried too.
        let even = (merit * usage * (1.0 - 1e-12)).ceil().max(shares + 1.0);
        let more_shares = [even, even + 1.0]
            .into_iter()
            .filter(|&shares| shares <= MOST_SHARES as f64);
        let even = shares / merit;
        let less_usage = match even {
            2.0..1e15 => vec![
                (even * (1.0 + 1e-12)).floor(),
                even.round().min(even.floor()) - 1.0,
            ],
            _ => vec![format!("{:.1e}", even * 0.9).parse().unwrap_or(0.0)],
        };
        let less_usage = less_usage
            .into_iter()
            .filter(|&value| value < usage && value > 0.0);
        let ways = [
            self.first_of(mine, Measure::Shares, more_shares.collect())
                .await,
            self.first_of(mine, Measure::Usage, less_usage.collect())
                .await,
        ];
        ways.into_iter().flatten().collect()
    }

    async fn first_of(&self, node: NodeId, measure: Measure, values: Vec<f64>) -> Option<Way> {
        for value in values {
            if let Some(way) = self.attempt(node, measure, value).await {
                return Some(way);
            }
        }
        None
    }

    /// Under the classic formulas every level counts, so each is tried from the user upwards.
    async fn by_trial(&self) -> Vec<Way> {
        let cluster = &self.tree.cluster;
        let (mut shares, mut usage) = (None, None);
        let path = cluster.peers.ancestry(self.user);
        for node in path.filter(|&node| node != cluster.root()) {
            let row = &cluster[node];
            if shares.is_none() && !row.uses_parent() {
                let failing = row.share_count().into();
                shares = self
                    .bisect(node, Measure::Shares, failing, MOST_SHARES / 2)
                    .await;
            }
            if usage.is_none() {
                let failing = row.usage.truncated().saturating_add(1);
                usage = self.bisect(node, Measure::Usage, failing, 0).await;
            }
        }
        [shares, usage].into_iter().flatten().collect()
    }

    /// The passing value nearest to `failing`, if `extreme` passes at all.
    async fn bisect(
        &self,
        node: NodeId,
        measure: Measure,
        mut failing: u64,
        extreme: u64,
    ) -> Option<Way> {
        let (mut passing, mut way) = (extreme, self.attempt(node, measure, extreme as f64).await?);
        while failing.abs_diff(passing) > 1 {
            let middle = failing.midpoint(passing);
            match self.attempt(node, measure, middle as f64).await {
                Some(better) => (passing, way) = (middle, better),
                None => failing = middle,
            }
        }
        Some(way)
    }
}
