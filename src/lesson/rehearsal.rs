//! Plays a lesson through as it is read, so that its author meets each fault before a reader does.

use super::{Attempt, Check, Judgement, Lesson, Stage, Task, Written};
use crate::Finding;

impl Lesson {
    pub(super) fn rehearse(&self) -> Result<(), Finding> {
        for stage in &self.stages {
            self.tell(stage, &stage.text, &stage.scene.document)?;
            if let Some(check) = &stage.check {
                self.rehearse_check(stage, check)?;
            }
        }
        let last = self.last_stage();
        self.tell(last, &self.ending, &last.scene.document)
            .map(drop)
    }

    pub fn last_stage(&self) -> &Stage {
        &self.stages[self.stages.len() - 1]
    }

    fn rehearse_check(&self, stage: &Stage, check: &Check) -> Result<(), Finding> {
        let start = &stage.scene.document;
        self.tell(stage, &check.ask, start)?;
        self.tell(stage, &check.wrong, start)?;
        let attempt = |given: &Written| -> Result<Judgement, Finding> {
            match check.task {
                Task::Goal { .. } => self.judge(stage, Attempt::Tree(&given.applied_to(start)?)),
                _ => self.judge(stage, Attempt::Number(&self.worked_out(stage, given)?)),
            }
        };
        let right = match &check.task {
            Task::Choose => return self.rehearse_choices(stage, check),
            Task::Number { answer, .. } => answer,
            Task::Goal { claim, solution } => {
                if self.judge(stage, Attempt::Tree(start))?.is_right {
                    return Err(claim.fault("This goal is met before any edit."));
                }
                solution
            }
        };
        if !attempt(right)?.is_right {
            return Err((right.fault("This solution does not pass.")).with_hint("Check the goal too. A value that the table shows as 50% is 0.5, or 50%, and not 50."));
        }
        for (at, case) in check.cases.iter().enumerate() {
            let fault = match attempt(&case.given)? {
                judged if judged.is_right => "This mistake passes as the right answer.",
                judged if judged.case != Some(at) || case.why.is_empty() => {
                    "This mistake does not get a reason of its own."
                }
                _ => continue,
            };
            return Err(case.given.fault(fault));
        }
        Ok(())
    }

    fn rehearse_choices(&self, stage: &Stage, check: &Check) -> Result<(), Finding> {
        let mut right = 0;
        for (at, case) in check.cases.iter().enumerate() {
            self.tell(stage, &case.given, &stage.scene.document)?;
            let judged = self.judge(stage, Attempt::Choice(at))?;
            if judged.reason.0.is_empty() {
                return Err(case.given.fault("This choice is wrong, and has no “why”."));
            }
            right += usize::from(judged.is_right);
        }
        match right {
            1 => Ok(()),
            _ => Err((check.ask).fault(format!("One choice must be right, but {right} are."))),
        }
    }
}
