//! Moving through the steps.

use sharetree::NodeId;

use super::{Move, State};

/// Each speed's name, and the milliseconds that a step lasts.
const SPEEDS: [(&str, u32); 6] = [
    ("½×", 4000),
    ("1×", 2000),
    ("2×", 1000),
    ("4×", 500),
    ("8×", 250),
    ("32×", 62),
];
pub(super) const NORMAL_SPEED: usize = 1;

impl State {
    pub fn last_step(&self) -> usize {
        self.explanation().walk().last_step()
    }

    pub fn is_finished(&self) -> bool {
        self.step == self.last_step()
    }

    pub fn speed_name(&self) -> &'static str {
        SPEEDS[self.speed].0
    }

    pub fn step_millis(&self) -> u32 {
        SPEEDS[self.speed].1
    }

    /// The innermost branch that the walk has yet to finish, short of the root.
    pub fn branch_to_skip(&self) -> Option<NodeId> {
        let walk = self.explanation().walk();
        let mut above = walk.sorted.ancestry(walk.steps[self.step].node);
        let branch = above.find(|&node| {
            !walk.sorted.children(node).is_empty() && walk.visit(node).left as usize > self.step
        });
        branch.filter(|&node| node != walk.sorted.root())
    }

    /// The step that a move would lead to.
    pub fn destination(&self, way: Move) -> usize {
        let walk = self.explanation().walk();
        let step = match way {
            Move::First => 0,
            Move::Back => self.step.saturating_sub(1),
            Move::Forward => self.step + 1,
            Move::Last => usize::MAX,
            Move::To(step) => step,
            Move::Skip => {
                (self.branch_to_skip()).map_or(usize::MAX, |node| walk.visit(node).left as usize)
            }
            Move::ToSelection => (self.view.selection)
                .filter(|&node| walk.sorted.contains(node))
                .map_or(self.step, |node| walk.visit(node).reached as usize),
        };
        step.min(walk.last_step())
    }

    pub(super) fn travel(&mut self, way: Move) {
        self.playing = false;
        self.step = self.destination(way);
        self.attend(!self.is_finished());
    }

    pub(super) fn toggle_play(&mut self) {
        let play = !self.playing;
        match play {
            true if self.is_finished() => self.travel(Move::First),
            true => self.travel(Move::Forward),
            false => {}
        }
        self.playing = play && !self.is_finished();
    }

    pub(super) fn tick(&mut self) {
        if self.playing {
            self.travel(Move::Forward);
            self.playing = !self.is_finished();
        }
    }

    pub(super) fn change_speed(&mut self, notches: isize) {
        self.speed = (self.speed.saturating_add_signed(notches)).min(SPEEDS.len() - 1);
    }

    pub(super) fn next_speed(&mut self) {
        self.speed = (self.speed + 1) % SPEEDS.len();
    }
}
