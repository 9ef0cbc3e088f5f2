//! The limits of a leaf on an idle cluster: on applications, on their masters, and on one user.

use crate::NodeId;
use crate::config::Progress;
use crate::yarn_capacity::evaluation::Evaluation;
use crate::yarn_capacity::load::{Kind, Share};
use crate::yarn_capacity::resources::Amounts;

/// A leaf's limits on the partition on show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Limits {
    pub applications: i32,
    pub basis: Basis,
    pub applications_per_user: i32,
    /// What the AM limit is a part of: the guarantee, or the ceiling where that is in reach.
    pub masters_base: Amounts,
    pub masters: Amounts,
    pub user_masters: Amounts,
    /// The most that a user can hold who has the queue to themselves.
    pub user: Amounts,
    /// Whether that comes from the ceiling, and not from the guarantee times the factor.
    pub is_user_unbound: bool,
}

/// Where a leaf's number of applications comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Basis {
    /// Its own key.
    #[default]
    Own,
    /// The number that holds for every leaf.
    Flat,
    /// Its part of `total`, on the partition where that is largest.
    Part { total: i32, label: usize },
}

impl Evaluation {
    pub(in crate::yarn_capacity) async fn limit_leaves(&mut self, progress: &Progress<'_>) {
        let (calculator, step) = (self.rules.calculator, &self.site.step);
        // What each queue could take of the default partition, as its ancestors allow.
        let mut reach = vec![Amounts::default(); self.queues.len()];
        let mut limits = vec![None; self.queues.len()];
        for &node in self.tree.rows() {
            progress.visit().await;
            let own = &self[node].shares[0].figures.max;
            let above = self
                .tree
                .parent(node)
                .map_or(&self.total, |parent| &reach[parent.index()]);
            if self[node].kind == Kind::Leaf {
                let own = calculator.down(own, step);
                limits[node.index()] =
                    Some(self.limits_of(node, calculator.smaller(&self.total, &own, above)));
            } else {
                reach[node.index()] =
                    calculator.down(calculator.smaller(&self.total, above, own), step);
            }
        }
        self.limits = limits;
    }

    fn limits_of(&self, node: NodeId, reach: &Amounts) -> Limits {
        let (calculator, step) = (self.rules.calculator, &self.site.step);
        let queue = &self[node];
        let none = Share::default();
        let share = self.share(node).unwrap_or(&none);
        let guarantee = &share.figures.min;
        let (applications, basis) = self.applications(node);
        let by_user =
            (applications as f32 * (queue.user_percent / 100.0) * queue.user_factor) as i32;

        let reach = if self.site.partition.is_empty() {
            reach
        } else {
            &none.amounts
        };
        let masters_base = if calculator.fits(guarantee, reach) {
            reach
        } else {
            guarantee
        };
        let masters = calculator.times_up(masters_base, share.masters, step);

        let is_user_unbound = queue.user_factor == -1.0 || guarantee.is_zero();
        let user = match is_user_unbound {
            true => calculator.down(&share.figures.max, step),
            false => calculator
                .larger(self.size(), guarantee, step)
                .times(queue.user_factor),
        };
        Limits {
            applications,
            basis,
            applications_per_user: if queue.user_factor == -1.0 {
                applications
            } else {
                applications.min(by_user)
            },
            user_masters: self.user_masters(node, &masters, 1),
            masters_base: masters_base.clone(),
            masters,
            user: calculator.up(&user, step),
            is_user_unbound,
        }
    }

    /// The AM limit of each of so many `users` who are active at once.
    pub fn user_masters(&self, node: NodeId, masters: &Amounts, users: u32) -> Amounts {
        let (queue, calculator) = (&self[node], self.rules.calculator);
        let Some(share) = self.share(node) else {
            return Amounts::default();
        };
        let factor = match queue.user_factor {
            -1.0 => share.masters,
            _ if queue.user_percent.is_nan() => f32::NAN,
            factor => {
                share.masters
                    * (queue.user_percent / 100.0)
                        .max(1.0 / users as f32)
                        .min(1.0)
                    * factor
            }
        };
        let own = calculator.times_up(&share.figures.min, factor, &self.site.step);
        calculator.smaller(&self.total, &own, masters).clone()
    }

    fn applications(&self, node: NodeId) -> (i32, Basis) {
        let (queue, rules) = (&self[node], &self.rules);
        let is_flat = rules.applications_each > 0;
        let total = if is_flat {
            rules.applications_each.min(rules.applications)
        } else {
            rules.applications
        };
        if queue.applications >= 0 {
            return (queue.applications, Basis::Own);
        }
        if (is_flat && !queue.is_absolute) || (!rules.is_legacy && self.total.is_zero()) {
            return (total, Basis::Flat);
        }
        let mut most = (queue.applications, Basis::Part { total, label: 0 });
        for share in queue.shares.iter().filter(|share| !share.is_implied) {
            let part = (total as f32 * share.figures.absolute) as i32;
            if part > most.0 {
                most = (
                    part,
                    Basis::Part {
                        total,
                        label: share.label,
                    },
                );
            }
        }
        most
    }
}
