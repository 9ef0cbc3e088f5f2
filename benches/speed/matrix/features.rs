//! What each feature does with a tree, through the library and through the command line.

use std::io::{self, Write};

use sharetree::answer::Question;
use sharetree::export::{self, Csv};
use sharetree::link::{Snapshot, View};
use sharetree::report::Report;
use sharetree::{Document, Explanation, picture};

use super::meter::{Cost, Meter};
use crate::Outcome;
use crate::trees::{self, Sample};

/// What the names of the command line's features start with.
pub const COMMAND: &str = "sharetree ";

/// Is given a feature's name, and a way to measure it.
pub type Taker<'a> = &'a mut dyn FnMut(&str, &mut dyn FnMut(Meter) -> Outcome<Cost>) -> Outcome;

pub fn library(sample: &Sample, document: &Document, take: Taker) -> Outcome {
    let explanation = &**document.explanation();
    let leaf = explanation.search(&sample.leaf)[0];
    let about = |node| Question {
        node: Some(node),
        ..Question::default()
    };
    // A refusal would be quick, and must not pass for speed.
    let edited = document.edited(sample.edit.clone())?;
    let checked = |document: Document| document.explanation().findings().len();

    take("read", &mut |meter| {
        meter.call(|| Document::open(document.draft().clone()).map(checked))
    })?;
    take("evaluate", &mut |meter| {
        meter.call(|| explanation.edited(&[]))
    })?;
    take("edit", &mut |meter| {
        meter.call(|| document.edited(sample.edit.clone()).map(checked))
    })?;

    const LARGE_PRIME: usize = 1_000_003;
    let count = explanation.walk().steps.len();
    for (name, stride) in [("step", 1), ("seek", LARGE_PRIME)] {
        let mut step = count / 2;
        take(name, &mut |meter| {
            meter.repeated(|| {
                step = (step + stride) % count;
                show_step(explanation, step)
            })
        })?;
    }
    let view = picture::View::asking(&about(leaf), true);
    take("picture", &mut |meter| {
        meter.call(|| picture::scene(explanation, count / 2, &view, 1200))
    })?;
    take("find", &mut |meter| {
        meter.call(|| explanation.search(&sample.leaf))
    })?;

    let mut asked = Vec::new();
    for question in [about(leaf), about(explanation.tree().root())] {
        for topic in explanation.topics(&question) {
            if !asked.contains(&topic.key) {
                asked.push(topic.key);
                take(&feature_of(topic.key), &mut |meter| {
                    meter.call(|| explanation.answer(topic.key, &question))
                })?;
            }
        }
    }
    // A tree may keep this answer, so each is of a fresh edit.
    take("edit and its changes", &mut |meter| {
        let changes = |edited: Document| edited.explanation().answer("changes", &about(leaf));
        meter.call(|| document.edited(sample.edit.clone()).map(changes))
    })?;

    let mut fragment = None;
    let link = || {
        let snapshot = Snapshot::reduced(document, View::default()).checked(document);
        snapshot.expect("a link that opens alike").fragment()
    };
    take("link", &mut |meter| meter.call(|| fragment = Some(link())))?;
    take("link: open", &mut |meter| {
        let fragment = fragment.get_or_insert_with(link);
        let open = || Document::open(Snapshot::read(fragment).expect("a link")?.draft);
        meter.call(|| open().expect("our own link"))
    })?;
    take("export: JSON", &mut |meter| {
        meter.call(|| serde_json::to_writer(Discarded, &Report(document)))
    })?;
    take("export: CSV", &mut |meter| {
        meter.call(|| write!(Discarded, "{}", Csv(explanation)))
    })?;
    if document.source().file_name().is_some() {
        take("export: config", &mut |meter| {
            meter.call(|| edited.explanation().export())
        })?;
    }
    Ok(())
}

pub fn command_line(sample: &Sample, take: Taker) -> Outcome {
    let file = trees::folder().join(&sample.file);
    let file = file.to_str().ok_or("the folder's name is not UTF-8")?;
    let commands: [(&str, &[&str]); 4] = [
        ("check", &[]),
        ("explain", &[&sample.leaf]),
        ("link", &[]),
        ("show", &[]),
    ];
    for (name, rest) in commands {
        let mut arguments = [&[name, file], rest].concat();
        if let Some(cluster) = sample.settings.get("cluster") {
            arguments.extend(["--cluster", cluster]);
        }
        take(&format!("{COMMAND}{name}"), &mut |meter| {
            meter.command(&arguments)
        })?;
    }
    Ok(())
}

/// What changes on the screen at a step, apart from the picture.
fn show_step(explanation: &dyn Explanation, step: usize) -> impl Sized {
    let node = explanation.walk().steps[step].node;
    let row: Vec<_> = export::cells(explanation, node).collect();
    (explanation.sentence(step), explanation.counter(step), row)
}

fn feature_of(topic: &str) -> String {
    match topic {
        "move-up" => "what it takes".into(),
        "forecast" => "forecast".into(),
        "algorithms" | "convert" => "convert".into(),
        _ => format!("explain: {topic}"),
    }
}

/// Unlike `io::sink`, it has the text formatted.
struct Discarded;

impl Write for Discarded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(std::hint::black_box(bytes).len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
