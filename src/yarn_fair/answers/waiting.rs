//! Why an application waits in ACCEPTED.

use crate::answer::{Part, Question};
use crate::config::Progress;
use crate::prose::{Prose, counted};
use crate::settings::Field;
use crate::yarn_fair::columns::Measure;
use crate::yarn_fair::explained::Explained;
use crate::yarn_fair::fields::field;
use crate::yarn_fair::keys::Key;
use crate::yarn_fair::words::agreeing;
use crate::{Edit, NodeId, prose};

/// The assumption of how much memory one application master takes.
const MASTER: &str = "am_memory";
const USUAL_MASTER: i64 = 2048;

/// What can keep one more application from starting.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Limit {
    /// The maxRunningApps of that queue.
    Running(NodeId),
    /// The maxResources of that queue.
    Cap(NodeId),
    /// The leaf's AM limit.
    Masters,
    Cluster,
}

impl Explained {
    pub(super) async fn waiting(
        &self,
        leaf: NodeId,
        question: &Question,
        progress: &Progress<'_>,
    ) -> Vec<Part> {
        let typed = question
            .inputs
            .get(MASTER)
            .map(|it| it.parse().ok().filter(|&it| it > 0));
        let field = Field::typed(
            MASTER,
            "Memory of one master, in MB",
            USUAL_MASTER.to_string(),
        );
        let Some(master) = typed.unwrap_or(Some(USUAL_MASTER)) else {
            let message = "The memory of a master must be a whole number of megabytes, above 0.";
            return vec![Part::Paragraph(message.into()), Part::Fields(vec![field])];
        };
        let mut paragraphs = Vec::new();
        if !self.is_active(leaf) && self.barred_by(leaf).is_none() {
            paragraphs.push(prose!(
                "{} is idle here. An application makes it busy, so this is how \
                 it would stand then.",
                self.name(leaf)
            ));
        }
        let woken = self
            .after(&[Edit::set(leaf, field::ACTIVITY, "busy")], progress)
            .await;
        let tree = woken.as_ref().unwrap_or(self);
        match tree.why_closed(leaf) {
            Some(cause) => paragraphs.push(cause),
            None => paragraphs.extend(tree.limits_told(leaf, master)),
        }
        let mut parts: Vec<Part> = paragraphs.into_iter().map(Part::Paragraph).collect();
        parts.push(Part::Fields(vec![field]));
        parts
    }

    /// The tightest limit of each kind, with how many masters of that memory it alone allows.
    fn limits(&self, leaf: NodeId, master: i64) -> Vec<(i64, Limit)> {
        let fitting = |room: &[i64]| (room[0] / master).min(room[1]).max(0);
        let above = || self.tree.ancestry(leaf);
        let running =
            above().filter_map(|it| Some((self.whole(it, Key::MaxApps)?, Limit::Running(it))));
        let caps = (above().filter(|&it| self.value(it, Key::Max).is_some()))
            .map(|it| (fitting(&[self.cap(it, 0), self.cap(it, 1)]), Limit::Cap(it)));
        let limits = [
            running.min_by_key(|it| it.0),
            caps.min_by_key(|it| it.0),
            self.am_limit(leaf)
                .map(|room| (fitting(&room), Limit::Masters)),
            Some((fitting(&self.cluster), Limit::Cluster)),
        ];
        limits.into_iter().flatten().collect()
    }

    /// The limit that binds, then the others.
    fn limits_told(&self, leaf: NodeId, master: i64) -> Vec<Prose> {
        let limits = self.limits(leaf, master);
        let Some(&(most, binding)) = limits.iter().min_by_key(|it| it.0) else {
            return Vec::new();
        };
        let each = prose!("{} and 1 vcore", self.amount(0, master));
        let room = match most {
            0 => prose!(
                "Not even one master of {} fits in that, so no such application starts.",
                each
            ),
            _ => prose!(
                "That is room for at most {} of {}.",
                counted(most, "master"),
                each
            ),
        };
        let next = (most > 0 && binding != Limit::Cluster).then_some(
            "The next application waits in ACCEPTED, even if the cluster is half empty.",
        );
        let lead = match binding {
            Limit::Running(holder) => prose!(
                "At most {} can run at once in {}{}. That limit comes from {}.",
                counted(most, "application"),
                self.name(holder),
                (holder != leaf).then_some(", in all its queues together"),
                self.source_of(holder, Key::MaxApps),
            ),
            Limit::Cap(holder) => prose!(
                "The cap of {} is {}, for all the masters and tasks in it.",
                self.name(holder),
                self.setting_of(holder, Key::Max),
            )
            .then(room),
            Limit::Masters => self.limit(leaf).then(room),
            Limit::Cluster => prose!(
                "The cluster has {}, for all masters and tasks.",
                self.amounts(&self.cluster)
            )
            .then(room),
        };
        let mut paragraphs = vec![lead.then(next)];
        if binding == Limit::Masters {
            paragraphs.extend(self.am_notes(leaf).into_iter().skip(1));
        }
        let looser = limits.iter().filter(|it| it.1 != binding);
        let looser: Vec<Prose> = looser
            .filter_map(|&(_, limit)| match limit {
                Limit::Running(it) => Some(prose!(
                    "the maxRunningApps of {} ({})",
                    self.name(it),
                    self.setting_of(it, Key::MaxApps)
                )),
                Limit::Cap(it) => Some(prose!(
                    "the cap of {} ({})",
                    self.name(it),
                    self.setting_of(it, Key::Max)
                )),
                Limit::Masters => Some(prose!(
                    "the AM limit of {} ({})",
                    self.name(leaf),
                    self.exact(leaf, Measure::AmLimit)
                )),
                Limit::Cluster => None,
            })
            .collect();
        if let count @ 1.. = looser.len() {
            paragraphs.push(prose!(
                "{} no tighter, but can bind once other work runs: {}.",
                agreeing(count, "One other limit is", "Other limits are"),
                Prose::list(looser, count)
            ));
        }
        paragraphs.push(
            "A user’s own maxRunningApps, or userMaxAppsDefault, can hold an application back too."
                .into(),
        );
        paragraphs
    }
}
