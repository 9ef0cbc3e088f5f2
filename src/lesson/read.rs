//! From a lesson's YAML to its stages.

use super::fields::{self, Field};
use super::{Case, Check, Lesson, Scene, Stage, Task, Term, course, scene};
use crate::Finding;

const STAGE_KEYS: [&str; 3] = ["id", "title", "text"];
const CHECK_KEYS: [&str; 4] = ["ask", "right", "wrong", "then"];

impl Lesson {
    /// The name, in links, of what follows the last stage.
    pub const END: &str = "end";

    /// Reads a lesson, opens its trees and tries out all that it says.
    ///
    /// # Errors
    ///
    /// The first fault, with its line.
    pub fn read(text: &str, glossary: &[Term]) -> Result<Self, Finding> {
        let lesson = fields::read(text, |top| {
            top.allow(&["title", "trees", "stages", "ending", "glossary"])?;
            let mut lesson = Self {
                title: top.needed_text("title")?.text,
                stages: Vec::new(),
                ending: top.text("ending")?,
                terms: [&course::terms(top)?, glossary].concat(),
                trees: Vec::new(),
            };
            for (name, tree) in top.need("trees")?.entries()? {
                let document = lesson.open_tree(&name, tree)?;
                lesson.trees.push((name.text, document));
            }
            let stages = top.need("stages")?;
            for stage in stages.items()? {
                lesson.stages.push(lesson.stage(stage)?);
            }
            match lesson.stages.is_empty() {
                true => Err(stages.fault("A lesson needs a stage.")),
                false => Ok(lesson),
            }
        })?;
        lesson.rehearse()?;
        Ok(lesson)
    }

    /// The place of the stage with that id. [`Lesson::END`] is one past the last.
    ///
    /// # Errors
    ///
    /// There is no such stage.
    pub fn place_of(&self, id: &str) -> Result<usize, Finding> {
        let ids: Vec<_> = (0..=self.stages.len()).map(|at| self.id_at(at)).collect();
        ids.iter().position(|each| *each == id).ok_or_else(|| {
            Finding::error("no-stage", format!("This lesson has no stage “{id}”."))
                .with_hint(format!("Try one of: {}.", ids.join(", ")))
        })
    }

    pub fn id_at(&self, place: usize) -> &str {
        self.stages.get(place).map_or(Self::END, |stage| &stage.id)
    }

    fn stage(&self, field: Field) -> Result<Stage, Finding> {
        let task_keys: &[&str] = match ["choices", "answer", "goal"].map(|key| field.get(key)) {
            [Some(_), ..] => &["choices"],
            [_, Some(_), _] => &["answer", "unit", "mistakes"],
            [.., Some(_)] => &["goal", "solution", "mistakes"],
            _ => &["choices", "answer", "goal"],
        };
        field.allow(&[&STAGE_KEYS[..], &scene::KEYS, &CHECK_KEYS, task_keys].concat())?;
        let written = field.text("id")?;
        let id = match written.is_empty() {
            true => (self.stages.len() + 1).to_string(),
            false => written.text.clone(),
        };
        if !(id.bytes()).all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
            return Err(written.fault("An id may hold only letters, digits and hyphens."));
        }
        if self.place_of(&id).is_ok() {
            return Err(written.fault(format!("The id “{id}” is taken.")));
        }
        let scene = self.scene(field, self.stages.last().map(|stage| &stage.scene))?;
        let mut asking = CHECK_KEYS.iter().chain(task_keys);
        let asks = asking.any(|key| field.get(key).is_some());
        Ok(Stage {
            id,
            title: field.needed_text("title")?.text,
            text: field.needed_text("text")?,
            check: asks.then(|| self.check(field, &scene)).transpose()?,
            scene,
        })
    }

    fn check(&self, field: Field, scene: &Scene) -> Result<Check, Finding> {
        let (task, list, keys): (_, _, &[&str]) = if field.get("choices").is_some() {
            (Task::Choose, "choices", &["say", "if", "why"])
        } else if field.get("answer").is_some() {
            let (answer, unit) = (field.needed_text("answer")?, field.text("unit")?.text);
            (Task::Number { answer, unit }, "mistakes", &["is", "why"])
        } else if field.get("goal").is_some() {
            let (claim, solution) = (field.needed_text("goal")?, field.needed_text("solution")?);
            let keys = &["try", "if", "why"];
            (Task::Goal { claim, solution }, "mistakes", keys)
        } else {
            return Err(field.fault("A question needs “choices”, an “answer” or a “goal”."));
        };
        let cases = field.get(list).map(Field::items).transpose()?;
        let cases = cases.into_iter().flatten().map(|case| {
            case.allow(keys)?;
            Ok(Case {
                given: case.needed_text(keys[0])?,
                claim: match task {
                    Task::Number { .. } => case.text("if")?,
                    _ => case.needed_text("if")?,
                },
                why: case.text("why")?,
            })
        });
        let then =
            (field.get("then")).map(|then| self.scene(then.allow(&scene::KEYS)?, Some(scene)));
        Ok(Check {
            ask: field.needed_text("ask")?,
            cases: cases.collect::<Result<_, Finding>>()?,
            right: field.needed_text("right")?,
            wrong: match task {
                Task::Choose => field.text("wrong")?,
                _ => field.needed_text("wrong")?,
            },
            then: then.transpose()?,
            task,
        })
    }
}
