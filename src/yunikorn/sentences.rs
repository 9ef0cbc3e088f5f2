//! The algorithm in six lines, and each of its steps in a sentence.

use super::amounts::{called, figure, spoken};
use super::caveats::LOOSE_ORDER;
use super::columns::Measure::{Allocated, EffectiveMax, Guaranteed, Headroom, Max, Pending, Turn};
use super::explained::Explained;
use super::steps::{ADD, COMPARE, LIMIT, OFFER, ROOM, START};
use super::words::{kinds_listed, listed, ordinal};
use crate::prose::{Prose, Span, Tone};
use crate::walk::Step;
use crate::{NodeId, prose};

pub fn lines() -> Vec<Prose> {
    let (max, usage) = (
        Span::new("max", Tone::Shares),
        Span::new("usage", Tone::Usage),
    );
    vec![
        "The root may use the whole cluster".into(),
        prose!("Going down, the smallest {} wins", max),
        prose!("Going up, add the children’s {}", usage),
        prose!("Headroom is the least {} − {} on the path", max, usage),
        "Line up who waits: by priority, then least used".into(),
        "Offer what is free to each leaf in turn".into(),
    ]
}

impl Explained {
    pub(super) fn tell(&self, step: Step) -> Prose {
        let node = step.node;
        match () {
            () if step.is(&START) => self.start(node),
            () if step.is(&LIMIT) => self.limit_told(node),
            () if step.is(&ADD) => self.add(node),
            () if step.is(&ROOM) => self.room_told(node),
            () if step.is(&COMPARE) => self.compare(node),
            () if step.is(&OFFER) => self.offer(node),
            () => self.finish(),
        }
    }

    fn start(&self, root: NodeId) -> Prose {
        match self.origin.cluster.is_empty() {
            true => prose!(
                "{} may use all that the nodes have. The config does not say how much that is.",
                self.name(root)
            ),
            false => prose!(
                "The nodes add up to {}, and {} may use all of it.",
                self.told(root, Max),
                self.name(root)
            ),
        }
    }

    /// How a queue comes by its effective max.
    pub(super) fn limit_told(&self, node: NodeId) -> Prose {
        let Some(parent) = self.shape.parent(node) else {
            return self.start(node);
        };
        let (own, name) = (&self[node], self.name(node));
        let (max, effective) = (self.on_show(&own.max), self.on_show(&own.effective_max));
        let inherited = effective.filtered(|kind, most| max.get(kind) != Some(most));
        let opening = match () {
            () if own.ignores_max() => prose!(
                "{} has a {}, which YuniKorn ignores",
                name,
                self.link(node, Max, "max of nothing but zeros")
            ),
            () => prose!("{} sets no max", name),
        };
        if max.is_empty() && effective.is_empty() {
            return prose!("{}, so it may use the whole cluster.", opening);
        }
        if max.is_empty() {
            return prose!(
                "{}, so it may use as much as {} can: {}.",
                opening,
                self.name(parent),
                self.told(node, EffectiveMax)
            );
        }
        let setters: Vec<_> = (self.shape.ancestry(node))
            .filter_map(|above| {
                let held = inherited.filtered(|kind, _| self.capped_by(node, kind) == Some(above));
                let amounts = self.link(node, EffectiveMax, listed(&held));
                (!held.is_empty()).then(|| prose!("{} holds it to {}", self.holder(above), amounts))
            })
            .collect();
        let sets = prose!("{} sets a max of {}", name, self.told(node, Max));
        let is_cut = inherited.iter().any(|each| max.get(each.0).is_some());
        match (setters.len(), is_cut) {
            (0, _)
                if max
                    .iter()
                    .any(|each| self.origin.cluster.get(each.0).is_none()) =>
            {
                prose!("{}, and no queue above it sets a smaller one.", sets)
            }
            (0, _) => prose!("{}, and nothing above it is smaller.", sets),
            (count, true) => prose!("{}, but {}.", sets, Prose::list(setters, count)),
            (count, false) => prose!(
                "{}. It says nothing of {}, so {}.",
                sets,
                kinds_listed(inherited.iter().map(|each| each.0)),
                Prose::list(setters, count)
            ),
        }
    }

    fn add(&self, node: NodeId) -> Prose {
        let waiting = (!self.on_show(&self[node].pending).is_empty())
            .then(|| prose!(", and waiting for {}", self.told(node, Pending)));
        prose!(
            "Together, the queues in {} are using {}{}.",
            self.name(node),
            self.told(node, Allocated),
            waiting
        )
    }

    /// How a queue comes by its headroom.
    pub(super) fn room_told(&self, node: NodeId) -> Prose {
        let (own, name) = (&self[node], self.name(node));
        let headroom = self.on_show(&own.headroom);
        if headroom.is_empty() {
            return prose!(
                "No max limits {}, so it can have whatever the nodes have free.",
                name
            );
        }
        let (left, over) = (
            headroom.filtered(|_, left| left > 0),
            headroom.filtered(|_, left| left <= 0),
        );
        let full = kinds_listed(over.iter().map(|each| each.0));
        let room = self.link(node, Headroom, listed(&left));
        let opening = match (left.is_empty(), over.is_empty()) {
            (true, _) => prose!(
                "{} has {} for more {}.",
                name,
                self.link(node, Headroom, "no room"),
                full
            ),
            (false, true) => prose!("{} has room for another {}.", name, room),
            (false, false) => prose!(
                "{} has room for another {}, but for no more {}.",
                name,
                room,
                full
            ),
        };
        // Where its own max would allow more, say who does not.
        let squeezed = headroom.iter().find_map(|(kind, _)| {
            let own_left = own.max.less(&own.allocated).get(kind)?;
            let above = self.tightest(node, kind).filter(|&above| above != node)?;
            Some(prose!(
                "Its own max would leave {}, but {} does not have that much to spare.",
                spoken(kind, own_left),
                self.holder(above)
            ))
        });
        let sum = over.iter().chain(left.iter()).find_map(|(kind, _)| {
            let above = self.tightest(node, kind)?;
            let whose = if above == node {
                "it".into()
            } else {
                prose!("{}", self.holder(above))
            };
            Some(prose!(
                "Take {}: {} may use {}, and is using {}.",
                called(kind),
                whose,
                self.link(above, Max, figure(kind, self[above].max.get(kind)?)),
                self.link(
                    above,
                    Allocated,
                    figure(kind, self[above].allocated.get(kind).unwrap_or(0))
                )
            ))
        });
        opening.then(squeezed.filter(|_| over.is_empty()).or(sum))
    }

    fn compare(&self, parent: NodeId) -> Prose {
        match self[parent].line[..] {
            [] => Prose::default(),
            [only] => prose!(
                "In {}, only {} has pods waiting, so there is nobody to compare it with.",
                self.name(parent),
                self.name(only)
            ),
            [first, second] => prose!(
                "In {}, {}",
                self.name(parent),
                self.ahead_because(first, second)
            ),
            [first, second, ..] => {
                let line = self.some_of(&self[parent].line, |node| prose!("{}", self.name(node)));
                prose!(
                    "In {}, the queues with pods waiting line up: {}.",
                    self.name(parent),
                    line
                )
                .then(self.ahead_because(first, second))
                .then((!self.is_firm(first)).then_some(LOOSE_ORDER))
            }
        }
    }

    fn offer(&self, node: NodeId) -> Prose {
        let turn = self.link(node, Turn, ordinal(self.turn(node).unwrap_or(1)));
        prose!(
            "{} is {} in line for free resources, and is waiting for {}.",
            self.name(node),
            turn,
            self.told(node, Pending)
        )
        .then(self.turn_caveat(node))
        .then(self.blocked(node))
    }

    /// The waiting leaves, in the order of their turns.
    pub(super) fn turns(&self) -> Vec<NodeId> {
        let rows = self.steps().walk.sorted.rows().iter().copied();
        rows.filter(|&node| self.turn(node).is_some()).collect()
    }

    pub(super) fn finish(&self) -> Prose {
        let turns = self.turns();
        let Some(&first) = turns.first() else {
            let state = match self.origin.is_live() {
                true => "No pod is waiting",
                false => "A config does not say what runs or waits",
            };
            return prose!(
                "Every queue has its limits. {}: type into a leaf’s Allocated and Pending to see who would go next.",
                state
            );
        };
        let again = "After each pod that starts, the line is worked out again.";
        let caveat = turns.iter().find_map(|&node| self.turn_caveat(node));
        let is = if self.turn_caveat(first).is_some() {
            "may be"
        } else {
            "is"
        };
        match turns.iter().find(|&&node| self.blocked(node).is_none()) {
            None => "Every queue that waits is short of something that it asks for, so its pods wait for others to end.".into(),
            Some(&next) if next == first => prose!("{} {} offered the next free resources.", self.name(first), is).then(caveat).then(again),
            Some(&next) => prose!(
                "{} {} first in line, but has no room left. The first that has some is {}.",
                self.name(first),
                is,
                self.name(next)
            )
            .then(caveat)
            .then(again),
        }
    }

    /// What a guarantee does for a queue.
    pub(super) fn guarantee_told(&self, node: NodeId) -> Prose {
        match self[node].guaranteed.is_empty() {
            true => "It has no guarantee of its own.".into(),
            false => prose!(
                "It is guaranteed {}. That is not set aside, but the further the queue is below it, the sooner its turn comes.",
                self.told(node, Guaranteed)
            ),
        }
    }
}
