//! No term comes before its explanation.

use std::collections::{BTreeSet, HashMap};

use sharetree::lesson::{Attempt, Lesson, Passage, Piece, Scene, Stage, Task, Written};
use sharetree::prose::{Prose, Tone};
use sharetree::terms::{self, MARKED};

use crate::{course, lessons, sight, told};

/// Words that also do duty as plain English, and are held to the rule only as headings or links.
const EVERYDAY: [&str; 4] = ["root", "parent", "shares", "usage"];

/// Someone who reads one lesson, having read only those that it builds on.
struct Reader<'a> {
    lesson: &'a Lesson,
    /// Every term and its forms, as in [`MARKED`].
    terms: String,
    known: BTreeSet<String>,
    place: String,
    faults: BTreeSet<String>,
}

impl Reader<'_> {
    fn meet(&mut self, term: &str, within: &str) {
        let place = format!("{}: “{term}”", self.place);
        if !self.known.contains(term) && !self.faults.iter().any(|it| it.starts_with(&place)) {
            self.faults.insert(format!("{place} in: {within}"));
        }
    }

    fn skim(&mut self, text: &str) {
        let is_slurm = self.lesson.last_stage().scene.document.scheduler().key == "slurm";
        for (_, term) in terms::uses(text, &self.terms.clone()) {
            if !EVERYDAY.contains(&term) || is_slurm && term != "root" {
                self.meet(term, text);
            }
        }
    }

    fn hear(&mut self, prose: &Prose) {
        for span in prose.0.iter().filter(|span| span.tone != Tone::Code) {
            // Such a span is a row's name.
            if span.tone != Tone::Name || span.target.is_none() {
                self.skim(&span.text);
            }
        }
    }

    /// A term may come anywhere in the paragraph that explains it.
    fn read(&mut self, passage: &Passage) {
        for pieces in passage.lines() {
            for piece in pieces {
                if let Piece::NewTerm(_, at) = piece {
                    self.known.insert(self.lesson.terms[*at].name.clone());
                }
            }
            for piece in pieces {
                match piece {
                    Piece::Prose(prose) => self.hear(prose),
                    Piece::Term(words, at) => self.meet(&self.lesson.terms[*at].name, words),
                    Piece::NewTerm(..) => {}
                }
            }
        }
    }

    fn look(&mut self, scene: &Scene) {
        for label in sight::labels(scene) {
            match crate::glossary::entry(&self.lesson.terms, &label) {
                Some(term) => self.meet(&term.name, "the table or the picture"),
                None => self.skim(&label),
            }
        }
        sight::sentences(scene).iter().for_each(|it| self.hear(it));
    }

    fn take(&mut self, stage: &Stage) {
        let lesson = self.lesson;
        let tell = |written: &Written| told(lesson, stage, written);
        self.read(&tell(&stage.text));
        self.skim(&stage.title);
        self.look(&stage.scene);
        let Some(check) = &stage.check else { return };
        self.read(&tell(&check.ask));
        if let Task::Choose = check.task {
            check
                .cases
                .iter()
                .for_each(|it| self.read(&tell(&it.given)));
        }
        // Not everyone sees the reasons for wrong answers, so they teach no term.
        let known = self.known.clone();
        for reason in check.cases.iter().map(|it| &it.why).chain([&check.wrong]) {
            self.read(&tell(reason));
            self.known.clone_from(&known);
        }
        let right = match &check.task {
            Task::Goal { solution, .. } => {
                let solved = solution.applied_to(&stage.scene.document).unwrap();
                let reason = lesson.judge(stage, Attempt::Tree(&solved)).unwrap().reason;
                self.look(&Scene {
                    document: solved,
                    ..stage.scene.clone()
                });
                reason
            }
            _ => tell(&check.right),
        };
        self.read(&right);
        check.then.iter().for_each(|then| self.look(then));
    }
}

/// The terms that are known by the end of `lesson`, and each that came too early.
fn walk(name: &str, lesson: &Lesson, known: BTreeSet<String>) -> [BTreeSet<String>; 2] {
    let names = lesson.terms.iter().map(|it| format!(",{}", it.name));
    let mut reader = Reader {
        lesson,
        terms: MARKED.to_owned() + &names.collect::<String>(),
        known,
        place: String::new(),
        faults: BTreeSet::new(),
    };
    for stage in &lesson.stages {
        reader.place = format!("{name}/{}", stage.id);
        reader.take(stage);
    }
    reader.read(&told(lesson, lesson.last_stage(), &lesson.ending));
    [reader.known, reader.faults]
}

#[test]
fn no_term_comes_before_its_explanation() {
    let course = course();
    let mut taught: HashMap<String, BTreeSet<String>> = HashMap::new();
    let mut faults = Vec::new();
    for (entry, (name, lesson)) in course.entries().zip(lessons()) {
        // The gallery is for browsing, and has no order.
        if !entry.minutes.is_empty() {
            let known = match &*entry.builds_on {
                "" => BTreeSet::new(),
                earlier => taught[earlier].clone(),
            };
            let [known, early] = walk(&name, &lesson, known);
            taught.insert(name, known);
            faults.extend(early);
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn an_early_term_is_caught_wherever_it_shows() {
    let first = "panes: table\n    columns: shares\n";
    let cases = [
        ("Who goes first?", "Who is ranked first?", "rank"),
        (
            first,
            "panes: table\n    columns: shares norm_usage\n",
            "NormUsage",
        ),
        (
            first,
            "panes: bare-picture\n    columns: shares\n",
            "siblings",
        ),
        (
            first,
            "panes: table steps\n    columns: shares\n",
            "LevelFS",
        ),
    ];
    for (good, bad, term) in cases {
        let text = crate::file("fair-tree").replacen(good, bad, 1);
        let lesson = Lesson::read(&text, &course().glossary).unwrap();
        let [_, faults] = walk("", &lesson, BTreeSet::new());
        let expected = format!("/shares: “{term}”");
        assert!(faults.iter().any(|it| it.starts_with(&expected)), "{bad}");
    }
}
