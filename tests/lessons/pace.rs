//! Each lesson takes about three minutes, by the estimate that `docs/lessons.md` states.

use sharetree::lesson::{Lesson, Task};

use crate::{course, lessons, told};

const WORDS_A_MINUTE: f64 = 220.0;
const MINUTES_A_CHECK: f64 = 0.25;
/// Any more would round to four.
const MOST_MINUTES: f64 = 3.5;

/// The words that someone reads who answers right. A number is a word, and a sign is not.
fn words(lesson: &Lesson) -> usize {
    let mut text = told(lesson, lesson.last_stage(), &lesson.ending).to_string();
    for stage in &lesson.stages {
        let mut read = vec![&stage.text];
        if let Some(check) = &stage.check {
            read.extend([&check.ask, &check.right]);
            if let Task::Choose = check.task {
                read.extend(check.cases.iter().map(|case| &case.given));
            }
        }
        text += &format!(" {}", stage.title);
        text.extend(
            read.iter()
                .map(|it| format!(" {}", told(lesson, stage, it))),
        );
    }
    let words = text.split_whitespace();
    words
        .filter(|word| word.contains(char::is_alphanumeric))
        .count()
}

/// With `--nocapture`, this prints each estimate.
#[test]
fn the_list_gives_each_lessons_minutes_and_none_is_long() {
    let course = course();
    let numbered = course.sections.iter().filter(|it| it.is_numbered);
    let mut faults = Vec::new();
    for (entry, (name, lesson)) in numbered.flat_map(|it| &it.entries).zip(lessons()) {
        let checks = lesson.stages.iter().flat_map(|it| &it.check).count();
        let words = words(&lesson);
        let minutes = words as f64 / WORDS_A_MINUTE + checks as f64 * MINUTES_A_CHECK;
        println!("{name}: {words} words and {checks} checks, {minutes:.2} minutes");
        if minutes >= MOST_MINUTES || entry.minutes != minutes.round().to_string() {
            faults.push(name);
        }
    }
    assert_eq!(faults, [""; 0]);
}
