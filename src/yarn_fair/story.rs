//! The steps: the water that rises in each parent, from one thing that happens to the next.

use super::columns::Measure;
use super::creation::State;
use super::explained::Explained;
use super::keys::Key;
use super::model::ROOT;
use super::water::{Standing, Vessel};
use crate::bands::{Band, Level, Mark};
use crate::config::Progress;
use crate::config::descent::{self, Stop};
use crate::explanation::Rung;
use crate::prose::{counted, percent};
use crate::walk::{StepKind, Walk};
use crate::{NodeId, order};

pub const START: StepKind = StepKind::on_line("start", 0);
pub const TAKE: StepKind = StepKind::on_line("take", 3);
pub const MISS: StepKind = StepKind::on_line("miss", 3);
pub const LIMIT: StepKind = StepKind::on_line("limit", 4);

/// The steps of the water for memory, then for vcores. All other resources share one step.
static SET_ASIDE: [StepKind; 2] = [
    StepKind::on_line("set-aside", 1),
    StepKind::on_line("set-aside-vcores", 1),
];
static RISE: [[StepKind; 3]; 2] = [
    [
        StepKind::on_line("rise", 2),
        StepKind::on_line("rise-2", 2),
        StepKind::on_line("rise-3", 2),
    ],
    [
        StepKind::on_line("rise-vcores", 2),
        StepKind::on_line("rise-vcores-2", 2),
        StepKind::on_line("rise-vcores-3", 2),
    ],
];
static SETTLE: [StepKind; 3] = [
    StepKind::on_line("settle", 2),
    StepKind::on_line("settle-vcores", 2),
    StepKind::on_line("settle-others", 2),
];
pub const OTHERS: usize = 2;

pub struct Story {
    pub walk: Walk,
    /// For each parent.
    beats: Vec<Vec<Beat>>,
}

/// One step of the water among the children of a parent.
#[derive(Clone, Copy)]
pub struct Beat {
    kind: &'static StepKind,
    pub phase: Phase,
    /// [`OTHERS`] stands for all from there on.
    pub resource: usize,
    pub level: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Before any water: floors, and children that take no part.
    SetAside,
    Rise,
    Settle,
}

impl Explained {
    pub async fn tell(&self, progress: &Progress<'_>) -> Story {
        let mut beats = vec![Vec::new(); self.tree.id_count()];
        for &node in &self.nodes {
            progress.parsed(8).await;
            beats[node.index()] = self.beats(node);
        }
        let walk = descent::walk(
            &self.tree,
            &|node| Stop {
                own: match self.state(node) {
                    _ if node == ROOT => vec![&START],
                    State::Absent => vec![&MISS],
                    State::Leaf => vec![&TAKE, &LIMIT],
                    State::Parent => vec![&TAKE],
                },
                dividing: beats[node.index()].iter().map(|beat| beat.kind).collect(),
                leaving: Vec::new(),
            },
            progress,
        )
        .await;
        Story { walk, beats }
    }

    fn beats(&self, parent: NodeId) -> Vec<Beat> {
        let mut beats = Vec::new();
        let resources = match self.children(parent).next() {
            Some(_) => self.divided(parent).min(OTHERS + 1),
            None => 0,
        };
        for resource in 0..resources {
            let last = self.water_level(self.shown(), parent, resource);
            let vessels = self
                .children(parent)
                .map(|it| self.vessel(self.shown(), it, resource));
            let flowing = vessels.clone().filter(|vessel| !vessel.is_fixed()).count();
            let mut add = |kind, phase, level| {
                beats.push(Beat {
                    kind,
                    phase,
                    resource,
                    level,
                })
            };
            if resource < OTHERS && flowing > 0 {
                // Who is idle is told once, with memory.
                let is_told = |it: Vessel| it.idle && resource > 0;
                if vessels
                    .clone()
                    .any(|it| (it.is_fixed() || it.floor > 0) && !is_told(it))
                {
                    add(&SET_ASIDE[resource], Phase::SetAside, 0.0);
                }
                let turns = self
                    .children(parent)
                    .flat_map(|it| self.turns(it, resource));
                let turns: Vec<f64> = turns.flatten().filter(|&turn| turn < last).collect();
                let mut turns = order::sorted(&turns, f64::total_cmp);
                turns.dedup();
                if turns.is_empty() && resource == 0 && flowing > 1 && last > 1.0 {
                    turns.push((last / 2.0).floor());
                }
                for (kind, level) in RISE[resource].iter().zip(turns) {
                    add(kind, Phase::Rise, level);
                }
            }
            add(&SETTLE[resource], Phase::Settle, last);
        }
        beats
    }

    /// The levels at which the water lifts `node` off its floor, and brings it to its cap.
    pub fn turns(&self, node: NodeId, resource: usize) -> [Option<f64>; 2] {
        let vessel = self.vessel(self.shown(), node, resource);
        let moves = !vessel.is_fixed() && vessel.floor < vessel.cap;
        [vessel.floor, vessel.cap].map(|amount| {
            Some(amount as f64 / f64::from(vessel.weight)).filter(|&level| moves && level > 0.0)
        })
    }

    /// The beats of `parent` that have been told by `step`.
    pub fn beats_until(&self, parent: NodeId, step: usize) -> &[Beat] {
        let story = self.story();
        let beats = &story.beats[parent.index()];
        let to_come = (story.walk.visit(parent).measured as usize).saturating_sub(step);
        &beats[..beats.len().saturating_sub(to_come)]
    }

    fn beat_on(&self, parent: NodeId, resource: usize, step: usize) -> Option<Beat> {
        let mut beats = self.beats_until(parent, step).iter().copied();
        beats.rfind(|beat| beat.resource == resource.min(OTHERS))
    }

    pub fn revealed(&self, node: NodeId, measure: Measure) -> usize {
        let walk = &self.story().walk;
        match (measure, self.tree.parent(node)) {
            (Measure::Share(_), Some(parent)) => walk.visit(parent).measured as usize,
            (Measure::Fraction(_), Some(parent)) => {
                let later = self.beats_until(parent, usize::MAX).iter();
                walk.visit(parent).measured as usize - later.filter(|it| it.resource > 0).count()
            }
            (Measure::AmLimit, _) => walk.visit(node).measured as usize,
            _ => 0,
        }
    }

    /// What `node` holds at the level that the water has at `step`.
    pub fn share_at(&self, node: NodeId, resource: usize, step: usize) -> Option<i64> {
        if resource >= self.resources.len() || !self.exists(node) {
            return None;
        }
        let shown = self.shown();
        let last = self.share(shown, node, resource);
        let Some(parent) = self.tree.parent(node) else {
            return Some(last);
        };
        match self.beat_on(parent, resource, step) {
            Some(beat) if beat.phase != Phase::Settle => {
                Some(self.vessel(shown, node, resource).share(beat.level))
            }
            Some(_) => Some(last),
            None => (step >= self.revealed(node, Measure::Share(shown))).then_some(last),
        }
    }

    pub fn band_of(&self, node: NodeId, resource: usize, step: usize) -> Band {
        if resource >= self.resources.len() || !self.exists(node) {
            return Band::default();
        }
        let mark = |measure: Measure, amount: i64| Mark {
            amount: amount as f64,
            text: self.amount(resource, amount),
            column: measure.column(),
        };
        let (shown, vessel) = (self.shown(), self.vessel(self.shown(), node, resource));
        let share = self.share_at(node, resource, step);
        let is_capped = self
            .asked(node, Key::Max, resource)
            .is_some_and(|cap| cap < i64::MAX);
        let has_floor = vessel.floor > 0 && vessel.standing(0.0) != Standing::Idle && node != ROOT;
        Band {
            share: share.map(|share| mark(Measure::Share(shown), share)),
            floor: has_floor.then(|| mark(Measure::Setting(Key::Min), vessel.floor)),
            ceiling: is_capped.then(|| mark(Measure::Setting(Key::Max), vessel.cap)),
            used: None,
            weight: match vessel.is_fixed() {
                true => Some(0.0),
                false => Some(f64::from(vessel.weight)).filter(|weight| weight.is_finite()),
            },
        }
    }

    pub fn level_of(&self, parent: NodeId, resource: usize, step: usize) -> Option<Level> {
        let is_rising = step <= self.story().walk.visit(parent).measured as usize;
        let beat = self.beat_on(parent, resource, step);
        let beat = beat.filter(|_| is_rising && resource < self.divided(parent))?;
        let last_height = self.water_level(self.shown(), parent, resource);
        let height = if beat.phase == Phase::Settle {
            last_height
        } else {
            beat.level
        };
        last_height.is_finite().then(|| Level {
            height,
            last_height,
            text: format!("{} for each unit of weight", self.height(resource, height)),
        })
    }

    pub fn rung_of(&self, run: &[NodeId], step: usize) -> Option<Rung> {
        let run: Vec<NodeId> = run.iter().copied().filter(|&it| self.exists(it)).collect();
        let (&first, &last) = run.first().zip(run.last())?;
        let shown = self.shown();
        if step < self.revealed(first, Measure::Fraction(shown)) {
            return Some(Rung::default());
        }
        let memory = run
            .iter()
            .map(|&it| self.share(shown, it, 0))
            .fold(0, i64::saturating_add);
        let mut rung = Rung {
            place: percent(memory as f64 / self.cluster[0].max(1) as f64),
            ..Rung::default()
        };
        if step >= self.story().walk.visit(last).reached as usize {
            rung.holder = match run.len() {
                1 => self.model.queues.name(first).into(),
                count => counted(count, "queue"),
            };
            rung.result = self.amount(0, memory);
        }
        Some(rung)
    }
}
