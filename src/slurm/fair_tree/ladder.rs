//! The ladder of ranks beside the tree.

use super::sentences::Teller;
use crate::NodeId;
use crate::explanation::Rung;
use crate::prose::{counted, grouped};
use crate::slurm::association::Placing;
use crate::slurm::columns::Measure;
use crate::walk::Walk;

impl Teller<'_> {
    pub fn rung(&self, run: &[NodeId], step: usize) -> Option<Rung> {
        let (&first, &last) = (run.first()?, run.last()?);
        let (tree, walk) = (self.tree, &self.ranking.walk);
        let is_sorted = walk
            .sorted
            .parent(first)
            .is_none_or(|group| walk.visit(group).sorted as usize <= step);
        let is_done = is_sorted && walk.visit(last).left as usize <= step;
        let ahead = self.ahead(first, step);
        let users = self.ahead(last, step) + self.ranking.of(last).users - ahead;
        let is_user = first == last && tree.cluster[first].is_user();
        if is_user && is_done {
            return Some(self.taken(first));
        }
        if users == 0 && !is_user {
            // Where there are gaps, they count all the unseen users.
            let is_counted = tree.cluster[first].is_unseen() && !tree.cluster.gaps.is_empty();
            let may_hide_users =
                !(tree.origin.complete || is_counted || tree.cluster[first].uses_parent());
            return may_hide_users.then(|| Rung {
                place: "?".into(),
                holder: if is_done { "not shown" } else { "" }.into(),
                ..Rung::default()
            });
        }
        let is_sure = tree.cluster.whole || !tree.cluster.edited;
        let count = tree.cluster.user_count.filter(|_| is_sure && users > 0);
        let top = count.map(|count| count.saturating_sub(ahead));
        let shared = [first, last].map(|node| {
            Some(self.ranking.of(node).place).filter(|_| is_done && tree.cluster[node].is_user())
        });
        if shared[0].is_some()
            && shared[0] == shared[1]
            && tree.cluster[last].placing != Placing::Read
        {
            return Some(Rung {
                holder: counted(users, "user"),
                sum: String::new(),
                ..self.taken(last)
            });
        }
        let place = match top {
            None => "?".into(),
            Some(top) if users == 1 => grouped(top.into()),
            Some(top) => format!(
                "{}–{}",
                grouped(top.into()),
                grouped((top + 1).saturating_sub(users).into())
            ),
        };
        Some(Rung {
            place,
            holder: if is_done {
                counted(users, "user")
            } else {
                String::new()
            },
            ..Rung::default()
        })
    }

    /// Slurm's counter as `step` begins, where it is known.
    pub fn counter(&self, step: usize) -> Option<String> {
        let (cluster, step) = (&self.tree.cluster, self.ranking.walk.steps[step]);
        let count = cluster
            .user_count
            .filter(|_| cluster.whole || !cluster.edited)?;
        let standing = self.ranking.of(step.node);
        let is_leaving = step.is(&super::LEAVE) || step.is(&Walk::FINISH);
        let ranked = standing.ahead + if is_leaving { standing.users } else { 0 };
        Some(grouped(count.saturating_sub(ranked).into()))
    }

    /// How many users stand above `node` in the picture at `step`.
    fn ahead(&self, node: NodeId, step: usize) -> u32 {
        let (walk, standing) = (&self.ranking.walk, self.ranking.of(node));
        match walk.sorted.parent(node) {
            Some(group) if step < walk.visit(group).sorted as usize => {
                self.ahead(group, step) + standing.ahead_unsorted
            }
            _ => standing.ahead,
        }
    }

    fn taken(&self, user: NodeId) -> Rung {
        let (tree, standing) = (self.tree, self.ranking.of(user));
        let place = tree.short(user, Measure::Rank).text;
        let count = tree
            .cluster
            .user_count
            .filter(|_| tree.number(user, Measure::Rank).is_some());
        let is_shared = standing.place < standing.ahead || standing.shared_by_next;
        Rung {
            sum: count
                .map(|count| format!("{place} ÷ {} =", grouped(count.into())))
                .unwrap_or_default(),
            place,
            holder: tree.cluster[user].name.to_string(),
            result: tree.short(user, Measure::FairShare).text,
            tie: (is_shared && tree.cluster[user].placing != Placing::Read)
                .then_some(standing.place),
        }
    }
}
