//! The time of each feature, through the library and through the command line.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use sharetree::answer::Question;
use sharetree::export::{self, Csv, full_name};
use sharetree::link::{Snapshot, View};
use sharetree::prose::counted;
use sharetree::report::Report;
use sharetree::tree::NodeKind;
use sharetree::{Document, Edit, NodeId};

use crate::Outcome;
use crate::clock::warm;

type Times = Vec<(String, Duration)>;

/// Prints a table with a row for each feature and a column for each text.
pub fn print(texts: &[&str]) -> Outcome {
    let mut columns = Vec::new();
    print!("{:28}", "Median time");
    for &text in texts {
        let document = Document::open(text)?;
        let explanation = document.explanation();
        let rows = explanation.tree().rows();
        let user = (rows[rows.len() / 2..].iter().copied())
            .find(|&node| explanation.node(node).kind == NodeKind::User)
            .ok_or("the tree has no user")?;
        columns.push([library(&document, user)?, command_line(&document, user)?].concat());
        print!("{:>14}", counted(rows.len(), "row"));
    }
    println!();
    for (row, (feature, _)) in columns[0].iter().enumerate() {
        print!("{feature:28}");
        (columns.iter()).for_each(|column| print!("{:>14.2?}", column[row].1));
        println!();
    }
    Ok(())
}

fn library(document: &Document, user: NodeId) -> Outcome<Times> {
    let explanation = &**document.explanation();
    let walk = explanation.walk();
    let edit = Edit::set(user, "shares", "7");
    let question = Question {
        node: Some(user),
        ..Question::default()
    };
    let link = || Snapshot::reduced(document, View::default()).fragment();
    let fragment = link();
    let open_link = || Document::open(Snapshot::read(&fragment).expect("a link")?.draft);
    // A refusal would be quick, and must not pass for speed.
    document.edited(edit.clone())?;
    open_link()?;

    let mut step = 0;
    let seek = || {
        const LARGE_PRIME: usize = 1_000_003;
        step = (step + LARGE_PRIME) % walk.steps.len();
        let row: Vec<_> = export::cells(explanation, walk.steps[step].node).collect();
        (explanation.sentence(step), row)
    };
    let answer = || {
        let topics = explanation.topics(&question).into_iter();
        (topics.map(|topic| explanation.answer(topic.key, &question))).collect::<Vec<_>>()
    };
    let name = explanation.node(user).name;
    let times = [
        (
            "read and evaluate",
            warm(|| Document::open(document.draft().clone())),
        ),
        ("edit shares", warm(|| document.edited(edit.clone()))),
        ("seek: sentence and row", warm(seek)),
        ("find a name", warm(|| explanation.search(name))),
        ("answer every question", warm(answer)),
        (
            "JSON report",
            warm(|| serde_json::to_writer(io::sink(), &Report(document))),
        ),
        ("CSV", warm(|| Csv(explanation).to_string())),
        ("make a link", warm(link)),
        (
            "make an anonymous link",
            warm(|| Snapshot::anonymous(document, View::default()).fragment()),
        ),
        ("open a link", warm(open_link)),
    ];
    Ok(times.map(|(feature, time)| (feature.into(), time)).into())
}

fn command_line(document: &Document, user: NodeId) -> Outcome<Times> {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench-input.txt");
    std::fs::write(&file, &*document.draft().text)?;
    let name = full_name(&**document.explanation(), user);
    let commands: [(&str, &[&str]); 5] = [
        ("check", &[]),
        ("show", &[]),
        ("show --json", &[]),
        ("explain", &[&name]),
        ("link", &[]),
    ];
    let time = |(words, after): (&str, &[&str])| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sharetree"));
        command.args(words.split(' ')).arg(&file).args(after);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let time = warm(|| assert!(command.status().is_ok_and(|end| end.success()), "{words}"));
        (format!("sharetree {words}"), time)
    };
    Ok(commands.map(time).into())
}
