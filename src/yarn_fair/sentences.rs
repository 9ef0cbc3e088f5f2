//! The Fair Scheduler in five lines, and each of its steps in a sentence.

use super::columns::Measure;
use super::creation::State;
use super::explained::Explained;
use super::keys::{Key, Policy};
use super::model::ROOT;
use super::options::Share;
use super::story::{Beat, LIMIT, MISS, OTHERS, Phase, START, TAKE};
use super::water::Standing;
use super::words::{agreeing, listed};
use crate::cell::Known;
use crate::prose::{Prose, Span, Tone};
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

    /// The children of `parent` that stand so at that level.
    fn standing(
        &self,
        parent: NodeId,
        resource: usize,
        level: f64,
        wanted: Standing,
    ) -> Vec<NodeId> {
        let stands =
            |&it: &NodeId| self.vessel(self.shown(), it, resource).standing(level) == wanted;
        self.children(parent).filter(stands).collect()
    }

    fn set_aside(&self, parent: NodeId, resource: usize) -> Prose {
        let pool = self.share_of(self.shown(), parent, resource);
        let mut sentence = prose!("{} has {} to divide.", self.name(parent), pool);
        for (standing, one, many) in [
            (
                Standing::Idle,
                "is idle, so it gets nothing",
                "are idle, so they get nothing",
            ),
            (
                Standing::Shut,
                "has a cap of 0, so it gets nothing",
                "have a cap of 0, so they get nothing",
            ),
            (
                Standing::Weightless,
                "has no weight, so it gets only its floor, if it has one",
                "have no weight, so they get only their floors, if they have any",
            ),
        ] {
            let nodes = self.standing(parent, resource, 0.0, standing);
            if !nodes.is_empty() && (standing != Standing::Idle || resource == 0) {
                sentence = sentence.then(prose!(
                    "{} {}.",
                    self.names(&nodes),
                    agreeing(nodes.len(), one, many)
                ));
            }
        }
        let floored = self.standing(parent, resource, 0.0, Standing::OnFloor);
        sentence.then(match floored[..] {
            [] => None,
            [only] => Some(prose!(
                "{} starts on its floor (its minimum) of {}.",
                self.name(only),
                self.floor_of(only, resource)
            )),
            _ => Some(prose!(
                "Some start on a floor (their minimum): {}.",
                listed(&floored, &|it| prose!(
                    "{} on {}",
                    self.name(it),
                    self.floor_of(it, resource)
                )),
            )),
        })
    }

    fn rise(
        &self,
        parent: NodeId,
        Beat {
            resource, level, ..
        }: Beat,
    ) -> Prose {
        let turning = |which: usize| -> Vec<NodeId> {
            (self
                .children(parent)
                .filter(|&it| self.turns(it, resource)[which] == Some(level)))
            .collect()
        };
        let (lifted, capped) = (turning(0), turning(1));
        let height = Span::new(self.height(resource, level), Tone::Result);
        let mut sentence = prose!(
            "In {}, the water rises to {} for each unit of weight.",
            self.name(parent),
            height
        );
        if lifted.is_empty() && capped.is_empty() {
            sentence = sentence.then("Think of each child as a tank as wide as its weight: at the same level, a wider one holds more.");
        }
        if !lifted.is_empty() {
            let verb = agreeing(
                lifted.len(),
                "its floor, and from here it grows",
                "their floors, and from here they grow",
            );
            sentence = sentence.then(prose!(
                "That lifts {} off {} with the rest.",
                self.names(&lifted),
                verb
            ));
        }
        sentence = sentence.then(match capped[..] {
            [] => None,
            [only] => Some(prose!(
                "{} reaches its cap of {} and stops growing.",
                self.name(only),
                self.cap_of(only, resource)
            )),
            _ => Some(prose!(
                "{} reach their caps and stop growing.",
                self.names(&capped)
            )),
        });
        let poured = self.sum(parent, |it| {
            self.vessel(self.shown(), it, resource).share(level)
        });
        let pool = self.share_of(self.shown(), parent, resource);
        sentence.then(prose!(
            "So far {} of its {} are handed out.",
            self.amount(resource, poured),
            pool
        ))
    }

    fn settle(
        &self,
        parent: NodeId,
        Beat {
            resource, level, ..
        }: Beat,
    ) -> Prose {
        let (shown, name) = (self.shown(), self.name(parent));
        let vessel = |it| self.vessel(shown, it, resource);
        let (pool, noun) = (
            self.share(shown, parent, resource),
            &self.resources[resource],
        );
        let pool_words = self.share_of(shown, parent, resource);
        let given = self.sum(parent, |it| self.share(shown, it, resource));
        let floors = self.sum(parent, |it| vessel(it).share(0.0));
        let mut takers: Vec<NodeId> = self.children(parent).collect();
        takers.retain(|&it| self.share(shown, it, resource) > 0);
        let shares = listed(&takers, &|it| {
            prose!(
                "{} gets {}",
                self.name(it),
                self.share_of(shown, it, resource)
            )
        });
        let sentence = match () {
            () if !level.is_finite() => prose!(
                "In {}, the search for the water level never ends. A finding says why.",
                name
            ),
            () if takers.is_empty() && self.children(parent).all(|it| vessel(it).idle) => {
                prose!(
                    "Every child of {} is idle, so none gets any {}.",
                    name,
                    noun
                )
            }
            () if takers.is_empty() => {
                prose!("{} has {}, and no child gets any of it.", name, pool_words)
            }
            () if floors >= pool => prose!(
                "{} has {}, and the floors alone take {}, so the water does not rise: {}.",
                name,
                pool_words,
                self.amount(resource, floors),
                shares,
            ),
            () if given < pool => prose!(
                "No child of {} can take more {}, so {} go to nobody: {}.",
                name,
                noun,
                self.amount(resource, pool - given),
                shares,
            ),
            () if takers.len() == 1 && given == pool => {
                prose!(
                    "Only {} takes any {} in {}, so it gets all {}.",
                    self.name(takers[0]),
                    noun,
                    name,
                    pool_words
                )
            }
            () => {
                let height = Span::new(self.height(resource, level), Tone::Result);
                let over = (given > pool).then(|| prose!(
                    "That is {} too many: Hadoop stops at the first level it finds that is high enough.",
                    self.amount(resource, given - pool),
                ));
                prose!(
                    "At {} for each unit of weight, all {} of {} are handed out: {}.",
                    height,
                    pool_words,
                    name,
                    shares
                )
                .then(over)
            }
        };
        let above = self.tree.parent(parent);
        let is_first_fair = self.policy(parent) == Policy::Fair
            && above.is_none_or(|it| self.policy(it) == Policy::Drf);
        sentence.then(is_first_fair.then(|| {
            prose!(
                "Its {} policy divides only memory, so the queues below show 0 vcores.",
                self.setting_of(parent, Key::Policy)
            )
        }))
    }

    fn settle_others(&self, parent: NodeId) -> Prose {
        let others = OTHERS..self.resources.len();
        let pools = others
            .clone()
            .take(4)
            .map(|it| self.share_of(self.shown(), parent, it));
        prose!(
            "{} divides its {} in the same way, with a water level for each resource.",
            self.name(parent),
            Prose::list(pools, others.len())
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
            Standing::Afloat => prose!(
                "That memory is its weight of {} times the water level of {}.",
                weight,
                height
            ),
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

    pub fn limit(&self, leaf: NodeId) -> Prose {
        let (name, part) = (self.name(leaf), self.setting_of(leaf, Key::AmShare));
        let (source, limit) = (
            self.source_of(leaf, Key::AmShare),
            self.exact(leaf, Measure::AmLimit),
        );
        if self.am_limit(leaf).is_none() {
            return prose!(
                "{} has a maxAMShare of {} ({}), so nothing limits its application masters.",
                name,
                part,
                source
            );
        }
        let base = match self.share(Share::Instantaneous, leaf, 0) {
            0 => "what is free, since it has no share now",
            _ => "its share now",
        };
        prose!(
            "Every application needs a master to start. In {}, masters may take {} of {} ({}): up to {}.",
            name,
            part,
            base,
            source,
            limit,
        )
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
