//! The Fair Scheduler in five lines, and each of its steps in a sentence.

mod rising;

use crate::cell::Known;
use crate::prose::{Prose, Span, Tone, percent};
use crate::yarn_fair::columns::Measure;
use crate::yarn_fair::creation::State;
use crate::yarn_fair::explained::Explained;
use crate::yarn_fair::keys::Key;
use crate::yarn_fair::model::ROOT;
use crate::yarn_fair::options::Share;
use crate::yarn_fair::story::{LIMIT, MISS, OTHERS, Phase, START, TAKE};
use crate::yarn_fair::water::Standing;
use crate::yarn_fair::words::agreeing;
use crate::{NodeId, prose};

pub fn lines(shown: Share) -> Vec<Prose> {
    let first = match shown {
        Share::Steady => "Each child starts on its floor",
        Share::Instantaneous => "Idle children get nothing; the rest start on their floors",
    };
    vec![
        "Root’s share is the whole cluster".into(),
        first.into(),
        prose!("Raise the water until the parent’s share is gone"),
        prose!(
            "A child holds {} × level, from its floor to its cap",
            Span::new("weight", Tone::Shares)
        ),
        prose!(
            "A leaf’s AM limit is its share × {}",
            Span::new("maxAMShare", Tone::Shares)
        ),
    ]
}

impl Explained {
    pub fn sentence_at(&self, number: usize) -> Prose {
        let step = self.story().walk.steps[number];
        let node = step.node;
        match self.beats_until(node, number).last() {
            _ if step.is(&START) => self.start(),
            _ if step.is(&TAKE) => self.take(self.shown(), node),
            _ if step.is(&MISS) => self.why_absent(node).then("It takes no share."),
            _ if step.is(&LIMIT) => self.limit(node),
            Some(&beat) if step.kind.line.is_some() => match beat.phase {
                Phase::SetAside => self.set_aside(node, beat.resource),
                Phase::Rise => self.rise(node, beat),
                Phase::Settle if beat.resource == OTHERS => self.settle_others(node),
                Phase::Settle => self.settle(node, beat),
            },
            _ => self.finish(),
        }
    }

    fn start(&self) -> Prose {
        let cluster = match self.cluster_known() {
            Known::Inferred => {
                "The file does not say how big the cluster is, so a sample stands in:"
            }
            _ => "The cluster has",
        };
        let size = self.exact(ROOT, Measure::Share(self.shown()));
        prose!(
            "{} {}. All of it is the share of {}.",
            cluster,
            size,
            self.name(ROOT)
        )
    }

    /// What `node` gets, and what decided its memory.
    pub fn take(&self, share: Share, node: NodeId) -> Prose {
        let parent = self.tree.parent(node).unwrap_or(ROOT);
        let (name, level) = (self.name(node), self.water_level(share, parent, 0));
        let (weight, height) = (self.setting_of(node, Key::Weight), self.height(0, level));
        let result = match self.divided(parent) {
            1 => self.share_of(share, node, 0),
            _ => self.exact(node, Measure::Share(share)),
        };
        let reason = match self.vessel(share, node, 0).standing(level) {
            Standing::Idle => {
                let steady = self.share_of(Share::Steady, node, 0);
                return prose!(
                    "{} is idle, so it has no share now. With every queue busy, it would have {}.",
                    name,
                    steady
                );
            }
            Standing::Shut => "Its cap allows it no memory.".into(),
            Standing::Weightless => {
                "Without a weight above 0, it gets no more than its floor.".into()
            }
            Standing::OnFloor => prose!(
                "That memory is its floor, which is more than its weight of {} would give it.",
                weight
            ),
            Standing::AtCap => prose!(
                "That memory is its cap, so its weight of {} can give it no more.",
                weight
            ),
            Standing::Afloat => self.nothing_left(share, node, parent).unwrap_or_else(|| {
                prose!(
                    "That memory is its weight of {} times the water level of {}.",
                    weight,
                    height
                )
            }),
        };
        let part = self.exact(node, Measure::Fraction(share));
        prose!(
            "{} gets {}: {} of the cluster’s memory.",
            name,
            result,
            part
        )
        .then(reason)
    }

    /// Why `node` gets no memory, if that is because `parent` has none left to divide by weight.
    fn nothing_left(&self, share: Share, node: NodeId, parent: NodeId) -> Option<Prose> {
        let floor = |it| self.vessel(share, it, 0).share(0.0);
        let pool = self.share(share, parent, 0);
        if self.share(share, node, 0) > 0 || !self.is_drained(share, parent) {
            return None;
        }
        if pool == 0 {
            return Some(prose!("{} has no memory to divide.", self.name(parent)));
        }
        let floored: Vec<NodeId> = self.children(parent).filter(|&it| floor(it) > 0).collect();
        Some(prose!(
            "The {} of {} {} all {} of {}, so nothing is left to divide by weight.",
            agreeing(floored.len(), "minimum", "minimums"),
            self.names(&floored),
            agreeing(floored.len(), "takes", "take"),
            self.share_of(share, parent, 0),
            self.name(parent),
        ))
    }

    /// Why no application can run in `node`, if none can.
    pub fn why_closed(&self, node: NodeId) -> Option<Prose> {
        let name = self.name(node);
        let Some((holder, resource)) = self.shut_by(node) else {
            return Some(prose!(
                "Nothing can run in {}: the maxRunningApps of {} allows no application.",
                name,
                self.name(self.barred_by(node)?)
            ));
        };
        let cause = prose!(
            "Nothing can run in {}: the cap of {} allows {}, and every master needs some. That \
             cap comes from {}.",
            name,
            self.name(holder),
            self.cap_of(holder, resource),
            self.source_of(holder, Key::Max),
        );
        // On submission Hadoop looks only at the leaf's own cap.
        let is_rejected = holder == node && self.state(node) == State::Leaf;
        Some(cause.then(is_rejected.then_some("Hadoop rejects an application as it is submitted.")))
    }

    pub fn limit(&self, leaf: NodeId) -> Prose {
        let name = self.name(leaf);
        let source = prose!(
            "Its maxAMShare of {} comes from {}.",
            self.setting_of(leaf, Key::AmShare),
            self.source_of(leaf, Key::AmShare),
        );
        let (part, unshared) = (
            f64::from(self.real(leaf, Key::AmShare)),
            self.unshared(leaf),
        );
        let room = match self.am_limit(leaf) {
            None => prose!("In {}, nothing limits the room for masters.", name),
            Some(_) if part <= 0.0 || part.is_nan() => {
                prose!("In {}, there is no room for any.", name)
            }
            Some(limit) => {
                // The derivation tells of the resources that have no share.
                let told = if unshared.is_empty() {
                    &limit[..]
                } else {
                    &limit[..1]
                };
                let amount = self.linked(leaf, Measure::AmLimit, self.amounts(told));
                let template = match unshared.first() {
                    Some(0) => {
                        "{} has no share now, so its masters may take {} of the memory that it \
                         could get: at most {}."
                    }
                    _ => "In {}, masters may take {} of the share: {}.",
                };
                prose!(template, name, percent(part), amount)
            }
        };
        Prose::from("Each application starts with one container, its master.")
            .then(room)
            .then(source)
    }

    fn finish(&self) -> Prose {
        let leaves = self
            .nodes
            .iter()
            .copied()
            .filter(|&it| self.state(it) == State::Leaf);
        let Some(largest) = leaves
            .rev()
            .max_by_key(|&it| self.share(self.shown(), it, 0))
        else {
            return "There are no queues to run applications in yet. Add one.".into();
        };
        let advice = match self.shown() {
            Share::Steady => "These are the shares if every queue is busy.",
            Share::Instantaneous => "Make a queue idle or busy to see the shares move.",
        };
        match self.share(self.shown(), largest, 0) {
            0 => "No leaf has a share.".into(),
            _ => prose!(
                "Every queue has its {} share. No leaf has more than {}, with {} of the memory.",
                self.shown().word(),
                self.name(largest),
                self.exact(largest, Measure::Fraction(self.shown())),
            ),
        }
        .then(advice)
    }
}
