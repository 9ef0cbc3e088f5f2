//! Plays every lesson that comes with the page, and lessons with faults in them.

mod glossary;
mod order;
mod pace;
mod sight;

use std::fs;

use sharetree::lesson::{Attempt, Course, Lesson, Passage, Stage, Task, Written};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/www/lessons");

fn file(name: &str) -> String {
    fs::read_to_string(format!("{FOLDER}/{name}.yaml")).unwrap()
}

fn course() -> Course {
    Course::read(&file("course")).unwrap()
}

fn lessons() -> Vec<(String, Lesson)> {
    let course = course();
    let mut faults = String::new();
    let read = course.entries().filter_map(|entry| {
        let lesson = Lesson::read(&file(&entry.name), &course.glossary);
        let lesson = lesson.map_err(|fault| faults += &format!("{}: {fault}\n", entry.name));
        Some((entry.name.clone(), lesson.ok()?))
    });
    let read = read.collect();
    assert!(faults.is_empty(), "{faults}");
    read
}

/// All the prose of a stage, in the order in which it is read.
fn prose(stage: &Stage) -> Vec<&Written> {
    let mut all = vec![&stage.text];
    if let Some(check) = &stage.check {
        all.push(&check.ask);
        if let Task::Choose = check.task {
            all.extend(check.cases.iter().map(|case| &case.given));
        }
        all.extend(check.cases.iter().map(|case| &case.why));
        all.extend([&check.wrong, &check.right]);
    }
    all
}

fn told(lesson: &Lesson, stage: &Stage, written: &Written) -> Passage {
    lesson.tell(stage, written, &stage.scene.document).unwrap()
}

#[test]
fn the_course_lists_every_file_under_its_own_title() {
    let (course, lessons) = (course(), lessons());
    assert_eq!(fs::read_dir(FOLDER).unwrap().count(), lessons.len() + 1);
    for (entry, (_, lesson)) in course.entries().zip(&lessons) {
        assert_eq!(entry.title, lesson.title);
    }
}

/// With `--nocapture`, this prints each lesson as it is read.
#[test]
fn right_answers_pass_and_each_mistake_has_its_own_reason() {
    for (name, lesson) in lessons() {
        for stage in &lesson.stages {
            let text = told(&lesson, stage, &stage.text);
            println!("\n## {name}/{}: {}\n{text}", stage.id, stage.title);
            let Some(check) = &stage.check else { continue };
            println!("? {}", told(&lesson, stage, &check.ask));
            let start = &stage.scene.document;
            let judge = |at, given: &Written| {
                let judged = match check.task {
                    Task::Choose => lesson.judge(stage, Attempt::Choice(at)),
                    Task::Number { .. } => {
                        let typed = lesson.worked_out(stage, given).unwrap();
                        lesson.judge(stage, Attempt::Number(&typed))
                    }
                    Task::Goal { .. } => {
                        lesson.judge(stage, Attempt::Tree(&given.applied_to(start).unwrap()))
                    }
                };
                judged.unwrap()
            };
            let mut judged: Vec<_> = (check.cases.iter().enumerate())
                .map(|(at, case)| judge(at, &case.given))
                .collect();
            if let Task::Number { answer: right, .. }
            | Task::Goal {
                solution: right, ..
            } = &check.task
            {
                judged.push(judge(0, right));
            }
            let place = format!("{name}/{}", stage.id);
            assert!(judged.len() > 1, "{place} foresees no mistake");
            assert_eq!(judged.iter().filter(|it| it.is_right).count(), 1, "{place}");
            for (at, each) in judged.iter().enumerate() {
                println!("{} {}", if each.is_right { "✓" } else { "✕" }, each.reason);
                assert!(
                    judged[..at].iter().all(|it| it.reason != each.reason),
                    "{place}"
                );
            }
        }
    }
}

#[test]
fn no_prose_holds_a_number_that_the_engine_should_give() {
    // These are part of the rules, and no tree's results.
    const RULES: [&str; 4] = ["0", "0.5", "1", "100%"];
    for (name, lesson) in lessons() {
        let all = lesson.stages.iter().flat_map(prose).chain([&lesson.ending]);
        for written in all {
            let lines = written.text.split("```").step_by(2).flat_map(str::lines);
            let lines = lines.map(|line| match line.split_once(". ") {
                Some((number, item)) if number.parse::<u8>().is_ok() => item,
                _ => line,
            });
            let outside = lines.flat_map(|line| line.split(['{', '}', '`']).step_by(2));
            for word in outside.flat_map(str::split_whitespace) {
                let word = word.trim_matches(|it: char| !it.is_alphanumeric() && it != '%');
                let is_number = word.starts_with(|it: char| it.is_ascii_digit());
                assert!(
                    !is_number || RULES.contains(&word),
                    "{name}:{}: {word}",
                    written.line
                );
            }
        }
    }
}

/// The lesson in the manual.
fn example() -> &'static str {
    let manual = include_str!("../../docs/lessons.md");
    let (_, rest) = manual.split_once("```yaml\n").unwrap();
    rest.split_once("```").unwrap().0
}

#[test]
fn a_fault_is_named_with_its_line() {
    Lesson::read(example(), &course().glossary).unwrap();
    let cases = [
        ("{bo} has used", "{bob} has used", "no row or value “bob”"),
        ("{bo.usage}", "{bo.usge}", "no column “usge”"),
        ("{bo.usage}", "{old:bo.usage}", "no tree “old”"),
        ("{bo.usage}", "{bo.usage +}", "cannot be read as a sum"),
        ("{bo.usage}", "{bo.usage|x}", "no form “x”"),
        ("{bo.usage}", "{bo.usage", "not closed"),
        ("[shares]", "[chairs]", "no term “chairs”"),
        ("panes: table", "pane: table", "no key “pane”"),
        ("panes: table", "panes: chair", "no pane “chair”"),
        ("panes: table", "step: dance ada", "no step “dance”"),
        ("tree: lab", "tree: lob", "no tree “lob”"),
        ("root|bo|1|10", "root|bo|many|10", "many"),
        (
            "is: ada.rank",
            "is: ada.fairshare",
            "passes as the right answer",
        ),
        (
            "solution: ada.shares = 4",
            "solution: ada.shares = 2",
            "does not pass",
        ),
        (
            "solution: ada.shares = 4",
            "solution: ada",
            "An edit is written",
        ),
        (
            "goal: ada.rank > bo.rank",
            "goal: ada.rank < bo.rank",
            "before any edit",
        ),
        ("id: catch-up", "id: end", "is taken"),
        (
            "answer: ada.fairshare",
            "answer: {ada.fairshare}",
            "Text was expected",
        ),
    ];
    for (good, bad, expected) in cases {
        let line = example()
            .lines()
            .position(|line| line.contains(good))
            .unwrap()
            + 1;
        let fault =
            Lesson::read(&example().replacen(good, bad, 1), &course().glossary).unwrap_err();
        assert!(fault.to_string().contains(expected), "{bad}: {fault}");
        assert_eq!(fault.line, Some(line as u32), "{bad}: {fault}");
    }
}

#[test]
fn a_lesson_with_any_part_missing_gives_no_panic() {
    let (text, glossary) = (example(), course().glossary);
    let cuts = text
        .char_indices()
        .map(|(at, it)| [&text[..at], &text[at + it.len_utf8()..]].concat());
    let refused = cuts.filter(|cut| Lesson::read(cut, &glossary).is_err());
    assert!(refused.count() > 100);
    let long = Lesson::read(&"#".repeat(1 << 20), &[]).unwrap_err();
    assert!(long.to_string().contains("limit of 128 KiB"));
}

#[test]
fn a_percentage_can_be_written_and_a_missing_sign_is_pointed_out() {
    let text = "title: T\ntrees:\n  t: |\n    Account|User|RawShares|RawUsage\n    root|||\n     root|ada|3|6\n     root|bo|1|4\nstages:\n  - id: a\n    title: A\n    tree: t\n    text: Look.\n    ask: How much?\n    answer: ada.norm_shares - 50%\n    wrong: No.\n    right: Yes.\nending: Done.\n";
    let lesson = Lesson::read(text, &[]).unwrap();
    let judge = |typed| lesson.judge(&lesson.stages[0], Attempt::Number(typed));
    assert!(judge("25%").unwrap().is_right && !judge("26").unwrap().is_right);
    assert!(judge("25").unwrap_err().to_string().contains("% sign"));
}

#[test]
fn a_lesson_reads_the_same_as_windows_saves_it() {
    let told = |text: &str| -> Vec<String> {
        let lesson = Lesson::read(text, &course().glossary).unwrap();
        let tell = |stage: &Stage| lesson.tell(stage, &stage.text, &stage.scene.document);
        (lesson
            .stages
            .iter()
            .map(|stage| tell(stage).unwrap().to_string()))
        .collect()
    };
    let saved = format!("\u{feff}{}", example().replace('\n', "\r\n"));
    assert_eq!(told(&saved), told(example()));
}

#[test]
fn a_fence_or_utf_16_around_a_lesson_is_named() {
    let utf16 = String::from_iter(example().chars().flat_map(|each| [each, '\0']));
    for (text, cause) in [
        (format!("```yaml\n{}```\n", example()), "Markdown"),
        (utf16, "UTF-16"),
    ] {
        let refusal = Lesson::read(&text, &[]).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_lesson_past_a_limit_is_refused_by_name() {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    let config = format!("partitions: [{{name: a}}]\n{}", "#".repeat(1 << 18));
    std::io::Write::write_all(&mut encoder, config.as_bytes()).unwrap();
    let packed =
        base64::Engine::encode(&base64::prelude::BASE64_STANDARD, encoder.finish().unwrap());
    let doubling = |level| format!("a{0}: &a{0} [*a{level}, *a{level}]\n", level + 1);
    let aliases = |levels| {
        format!(
            "a0: &a0 x\n{}",
            String::from_iter((0..levels).map(doubling))
        )
    };
    let rows = String::from_iter((0..500).map(|at| format!("    u{at}|1\n")));
    for (text, limit) in [
        (
            format!("title: t\ntrees:\n  t: 'queues.yaml.gz: {packed}'"),
            "limit of 128 KiB",
        ),
        (aliases(16), "limit of 128 KiB"),
        (aliases(40), "limit of a million values"),
        ("[".repeat(1000), "limit of 320 levels"),
        (
            format!("title: t\ntrees: {{}}\nstages: [{}]", "a,".repeat(101)),
            "limit of 100 entries",
        ),
        (
            format!("title: t\ntrees:\n  t: |\n    User|Shares\n{rows}"),
            "limit of 500 rows",
        ),
    ] {
        let refusal = Lesson::read(&text, &[]).unwrap_err();
        assert!(refusal.to_string().contains(limit), "{refusal}");
    }
}
