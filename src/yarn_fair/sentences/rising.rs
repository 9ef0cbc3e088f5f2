//! The sentences of the water in one parent.

use crate::prose::{Prose, Span, Tone};
use crate::yarn_fair::explained::Explained;
use crate::yarn_fair::keys::{Key, Policy};
use crate::yarn_fair::model::ROOT;
use crate::yarn_fair::story::{Beat, OTHERS, Phase};
use crate::yarn_fair::water::Standing;
use crate::yarn_fair::words::{agreeing, listed};
use crate::{NodeId, prose};

impl Explained {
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

    pub(super) fn set_aside(&self, parent: NodeId, resource: usize) -> Prose {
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

    pub(super) fn rise(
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
        let first = self
            .beats_until(ROOT, usize::MAX)
            .iter()
            .find(|it| it.phase == Phase::Rise);
        if parent == ROOT && first.is_some_and(|it| (it.resource, it.level) == (resource, level)) {
            sentence = sentence
                .then("Each child is a tank as wide as its weight, so a wider one holds more.");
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

    pub(super) fn settle(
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
                    "Only {} can take any {} in {}, so it gets all {}.",
                    self.name(takers[0]),
                    noun,
                    name,
                    pool_words
                )
            }
            () => {
                let height = Span::new(self.height(resource, level), Tone::Result);
                let over = (given > pool).then(|| prose!(
                    "That is {} too many: Hadoop stops at the first level it finds that is high \
                     enough.",
                    self.amount(resource, given - pool),
                ));
                prose!(
                    "The water stops at {} for each unit of weight, when all {} in {} are handed \
                     out: {}.",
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

    pub(super) fn settle_others(&self, parent: NodeId) -> Prose {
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
}
