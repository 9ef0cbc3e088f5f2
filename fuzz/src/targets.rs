//! What each target takes its bytes for.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use sharetree::lesson::{Attempt, Course, Lesson, Term};
use sharetree::link::{Snapshot, View};
use sharetree::scheduler::{self, SCHEDULERS};
use sharetree::{Document, Draft, Settings};

use crate::dice::Dice;
use crate::{mutate, usage};

/// Parts a scheduler's text from `key=value` lines, which are both settings and inputs to answers.
pub const SETTINGS_MARK: char = '\u{1e}';

#[derive(Clone, Copy)]
pub enum Target {
    /// The scheduler with this key.
    Reader(&'static str),
    Links,
    Lessons,
}

impl Target {
    pub fn named(name: &str) -> Self {
        match (name, SCHEDULERS.iter().find(|each| each.key == name)) {
            (_, Some(scheduler)) => Self::Reader(scheduler.key),
            ("links", _) => Self::Links,
            ("lessons", _) => Self::Lessons,
            _ => panic!("there is no target {name}"),
        }
    }

    pub fn run(self, bytes: &[u8]) {
        let text = String::from_utf8_lossy(bytes);
        // An input makes its own choices, so that it fails in the same way when it is replayed.
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        let dice = &mut Dice::new(hasher.finish());
        match self {
            Self::Reader(key) => pasted(key, &text, dice),
            Self::Links => linked(&text, dice),
            Self::Lessons => taught(&text, dice),
        }
    }
}

fn pasted(key: &str, input: &str, dice: &mut Dice) {
    let (text, pairs) = input.split_once(SETTINGS_MARK).unwrap_or((input, ""));
    if scheduler::for_text(text).key != key {
        return;
    }
    let settings = (pairs
        .lines()
        .filter_map(|pair| pair.split_once('='))
        .take(20))
    .fold(Settings::default(), |all, (key, value)| {
        all.with(key, value)
    });
    let mut view = View::default();
    view.question.inputs = settings.clone();
    let draft = Draft {
        settings,
        ..text.into()
    };
    usage::open(Snapshot { draft, view }, dice);
}

/// Few changes to a link get past its checksum, so a saved file is tried inside a sound link too.
fn linked(text: &str, dice: &mut Dice) {
    let Some(read) = Snapshot::read(text) else {
        return;
    };
    if text.starts_with('{') && !text.contains(['#', '%']) {
        let packed = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), 0));
        assert_eq!(
            Snapshot::read(&format!("#tree=1.{packed}")),
            Some(read.clone())
        );
    }
    if let Ok(snapshot) = read {
        usage::open(snapshot, dice);
    }
}

fn taught(text: &str, dice: &mut Dice) {
    static GLOSSARY: LazyLock<Vec<Term>> = LazyLock::new(|| {
        let course = Course::read(include_str!("../../www/lessons/course.yaml"));
        course.expect("the course is sound").glossary
    });
    if let Ok(course) = Course::read(text) {
        for entry in course.entries() {
            course.before(&entry.name);
            course.after(&entry.name);
        }
    }
    let Ok(lesson) = Lesson::read(text, &GLOSSARY) else {
        return;
    };
    let place = dice.below(lesson.stages.len());
    assert_eq!(lesson.place_of(lesson.id_at(place)), Ok(place));
    let stage = &lesson.stages[place];
    let scene = &stage.scene;
    usage::look(&scene.document, &scene.question(), scene.step, dice);
    let edited: Document = usage::edited(&scene.document, Vec::new(), dice);
    drop(lesson.tell(stage, &stage.text, &edited));
    for attempt in [
        Attempt::Choice(dice.below(5)),
        Attempt::Number(mutate::awkward(dice)),
        Attempt::Tree(&edited),
    ] {
        drop(lesson.judge(stage, attempt));
    }
}
