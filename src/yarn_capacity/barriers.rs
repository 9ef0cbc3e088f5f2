//! What keeps every job out of a queue.

use super::columns::Measure;
use super::divide::limits::Limits;
use super::evaluation::Evaluation;
use super::keys;
use super::load::Kind;
use super::words::{linked, on_label};
use crate::prose::{Prose, Span};
use crate::{NodeId, prose};

impl Evaluation {
    /// That the capacity of the queue, or of one above it, is refused.
    pub fn unreadable(&self, node: NodeId) -> Option<Prose> {
        let is_unreadable =
            |&above: &NodeId| self.share(above).is_some_and(|share| share.is_unreadable);
        let above = self.tree.ancestry(node).find(is_unreadable)?;
        Some(prose!(
            "Hadoop cannot read the capacity of {}, {}, and refuses the file. Mend that to see what {} gets.",
            self.name(above),
            Span::code(&*self.written(above, Measure::Capacity)?.value),
            self.name(node)
        ))
    }

    /// The queue on the path to the root that lets the fewest jobs run at once, if any has a limit.
    pub fn least_parallel(&self, node: NodeId) -> Option<NodeId> {
        let strictest = self
            .tree
            .ancestry(node)
            .min_by_key(|&above| self[above].parallel);
        strictest.filter(|&above| self[above].parallel < i32::MAX)
    }

    /// A leaf's limits, if it is held to its numbers of jobs. Hadoop works them out for a leaf
    /// that was created the older way too, but never checks them there.
    pub fn job_limits(&self, node: NodeId) -> Option<&Limits> {
        let is_managed = |parent| self[parent].kind == Kind::Managed;
        let is_exempt =
            self.model.is_created(node) && self.tree.parent(node).is_some_and(is_managed);
        self.limits(node).filter(|_| !is_exempt)
    }

    /// Why no new job starts in the queue, however much room it has.
    pub fn closure(&self, node: NodeId) -> Option<Prose> {
        let (name, limits) = (self.name(node), self.job_limits(node));
        Some(match () {
            () if self[node].is_stopped => prose!(
                "{} is {}, so new jobs are rejected.",
                name,
                linked(node, Measure::State, "stopped")
            ),
            () if limits.is_some_and(|limits| limits.applications <= 0) => prose!(
                "{} takes {}, so every job is rejected.",
                name,
                linked(node, Measure::Applications, "0 jobs")
            ),
            () if limits.is_some_and(|limits| limits.applications_per_user <= 0) => prose!(
                "{} takes 0 jobs from each user, so every job is rejected. That is its limit on jobs times {} and {}, rounded down.",
                name,
                Span::code(keys::USER_PERCENT),
                Span::code(keys::USER_FACTOR)
            ),
            () => {
                let above = self
                    .least_parallel(node)
                    .filter(|&above| self[above].parallel <= 0)?;
                prose!(
                    "{} of {} is {}, so no job starts there: all wait in ACCEPTED for ever.",
                    Span::code(keys::PARALLEL),
                    self.name(above),
                    self[above].parallel.to_string()
                )
            }
        })
    }

    /// What keeps every job off the partition on show, if anything does.
    pub fn barrier(&self, node: NodeId) -> Option<Prose> {
        let (name, label) = (self.name(node), &self.site.partition);
        let lack = match () {
            () if self[node].is_stopped => None,
            () if !self[node].may_use(label) => Some(prose!(
                "{} may not use the label {}, so jobs that ask for it are rejected.",
                name,
                Span::code(label)
            )),
            () if self.size().is_zero() => {
                Some("This partition has no nodes, so nothing can start on it.".into())
            }
            () if self.figures(node).max.is_zero() => Some(prose!(
                "The ceiling of {}{} is {}, so jobs wait there for ever.",
                name,
                on_label(label),
                linked(node, Measure::Max, "zero")
            )),
            () => None,
        };
        self.unreadable(node)
            .or(lack)
            .or_else(|| self.closure(node))
    }
}
