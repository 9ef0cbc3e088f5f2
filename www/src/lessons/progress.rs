//! Where a reader is in a lesson, and how their answers have fared. Nothing here needs a browser.

use std::rc::Rc;

use sharetree::lesson::{Attempt, Check, Judgement, Lesson, Scene, Stage, Task};
use sharetree::{Document, Finding};

use crate::explainer::Panes;
use crate::state::{Action, Move, State};

pub struct Progress {
    pub lesson: Rc<Lesson>,
    /// One past the last stage at the ending.
    pub place: usize,
    /// What came of the latest answer in this stage.
    pub outcome: Option<Result<Judgement, Finding>>,
    /// The choices that have been tried in it, with the latest last.
    pub tried: Vec<usize>,
    /// For each stage, whether it has been answered, or read if it asks nothing.
    pub passed: Vec<bool>,
    /// How many of them the host knows of.
    kept: usize,
}

impl Progress {
    /// `earlier` holds the ids of the stages that were passed on earlier visits.
    pub fn new(lesson: Rc<Lesson>, place: usize, earlier: &[String]) -> Self {
        let passed = lesson.stages.iter().map(|it| earlier.contains(&it.id));
        let mut progress = Self {
            passed: passed.collect(),
            kept: 0,
            lesson,
            place,
            outcome: None,
            tried: Vec::new(),
        };
        progress.go(place);
        progress
    }

    /// The ids of the stages that are passed and of the first that is not, if they have changed.
    pub fn news(&mut self) -> Option<(Vec<String>, &str)> {
        let stages = self.lesson.stages.iter().zip(&self.passed);
        let ids: Vec<_> = stages
            .filter(|it| *it.1)
            .map(|it| it.0.id.clone())
            .collect();
        let next = self.passed.iter().take_while(|&&passed| passed).count();
        let is_news = std::mem::replace(&mut self.kept, ids.len()) < ids.len();
        is_news.then(|| (ids, self.lesson.id_at(next)))
    }

    pub fn go(&mut self, place: usize) {
        (self.place, self.outcome) = (place.min(self.passed.len()), None);
        self.tried.clear();
        if !self.is_at_end() && self.check().is_none() {
            self.passed[place] = true;
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.place == self.lesson.stages.len()
    }

    /// At the ending, the last stage.
    pub fn stage(&self) -> &Stage {
        (self.lesson.stages.get(self.place)).unwrap_or(self.lesson.last_stage())
    }

    pub fn check(&self) -> Option<&Check> {
        self.stage().check.as_ref().filter(|_| !self.is_at_end())
    }

    pub fn has_goal(&self) -> bool {
        matches!(self.check(), Some(check) if matches!(check.task, Task::Goal { .. }))
    }

    /// Whether nothing is left to answer here.
    pub fn is_settled(&self) -> bool {
        self.check().is_none() || matches!(&self.outcome, Some(Ok(it)) if it.is_right)
    }

    pub fn answer(&mut self, attempt: Attempt) {
        if let Attempt::Choice(at) = attempt {
            self.tried.push(at);
        }
        self.outcome = Some(self.lesson.judge(self.stage(), attempt));
        self.passed[self.place] |= self.is_settled();
    }

    /// Judges a goal by the tree as the reader now has it.
    pub fn follow(&mut self, document: &Document) {
        match document.draft() == self.stage().scene.document.draft() {
            _ if !self.has_goal() => {}
            true => self.outcome = None,
            false => self.answer(Attempt::Tree(document)),
        }
    }

    pub fn scene(&self) -> &Scene {
        let stage = self.stage();
        let then = stage.check.as_ref().and_then(|check| check.then.as_ref());
        (then.filter(|_| self.is_settled() && !self.has_goal())).unwrap_or(&stage.scene)
    }

    pub fn panes(&self) -> Panes {
        Panes::named(&self.scene().panes.join(" ").replace("bare-", ""))
    }

    /// The classes by which the style sheet leaves out what the scene has yet to bring in.
    pub fn restraints(&self) -> [(&'static str, bool); 4] {
        let scene = self.scene();
        let has = |name| scene.panes.iter().any(|pane| pane == name);
        let is_bare = has("bare-picture");
        let figure = scene.document.explanation().algorithm().figure;
        let has_figure = scene.columns.is_empty() || scene.columns.contains(&figure);
        [
            ("bare", is_bare),
            ("no-figures", is_bare && !has_figure),
            ("no-sentence", has("bare-steps")),
            ("one-topic", scene.topic.is_some()),
        ]
    }

    /// The explainer as the scene begins. A tree that is to be predicted cannot be changed.
    pub fn state(&self, before: Option<&State>) -> State {
        let scene = self.scene();
        let mut state = State::new(scene.document.clone(), self.is_settled() || self.has_goal());
        state.attention = before.map(|it| it.attention).unwrap_or_default();
        state.chosen_columns.clone_from(&scene.columns);
        state.inputs = scene.inputs.clone();
        if let Some(key) = scene.topic {
            let topics = state.explanation().topics(&scene.question());
            let astray = topics.iter().filter(|it| it.open != (it.key == key));
            state.toggled = astray.map(|it| it.key).collect();
        }
        if let Some(node) = scene.selection {
            state.apply(Action::Choose(node));
        }
        state.apply(Action::Move(Move::To(scene.step)));
        state
    }
}
