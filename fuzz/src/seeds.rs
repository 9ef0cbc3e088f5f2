//! The first inputs of a target, from the examples, the recordings and the tests.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use serde_json::{Value, json};
use sharetree::answer::{Part, Question};
use sharetree::link::{Snapshot, View};
use sharetree::scheduler::{self, SCHEDULERS};
use sharetree::{Document, Draft, Settings};

use crate::dice::Dice;
use crate::targets::{SETTINGS_MARK, Target};
use crate::usage;

/// Longer texts are slow, and reach little more.
const LONGEST: usize = 7000;

/// Fills `corpus`, unless an earlier run did.
pub fn write(target: Target, corpus: &Path) {
    if corpus.join("seed-0").exists() {
        return;
    }
    let seeds = match target {
        Target::Reader(key) => texts(key).iter().map(with_settings).collect(),
        Target::Links => links(),
        Target::Lessons => lessons(),
    };
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).expect("the corpus takes files");
    }
}

fn texts(key: &str) -> Vec<String> {
    let mut texts = Vec::new();
    for path in ["src", "tests"].into_iter().flat_map(files) {
        let name = path.to_string_lossy();
        if name.ends_with(&format!("{key}/recorded.jsonl.gz")) {
            let packed = File::open(&path).expect("a listed file opens");
            let lines = BufReader::new(GzDecoder::new(packed)).lines();
            let cases = lines.map_while(Result::ok).step_by(8);
            texts.extend(cases.filter_map(|case| config_in(&serde_json::from_str(&case).ok()?)));
        } else if let Ok(text) = fs::read_to_string(&path) {
            if name.starts_with("tests") && name.ends_with(".rs") {
                texts.extend(literals(&text));
            } else if name.contains("/examples/") || name.contains("/conformance/") {
                // The head of a long listing is a paste too.
                texts.push(text[..text.floor_char_boundary(LONGEST)].into());
            }
        }
    }
    if key == "yunikorn" {
        let wrapped = Vec::from_iter(texts.iter().step_by(9).flat_map(|text| config_maps(text)));
        texts.extend(wrapped);
    }
    texts.retain(|text| text.len() <= LONGEST && scheduler::for_text(text).key == key);
    texts.retain(|text| Document::open(&**text).is_ok());
    texts
}

fn config_in(case: &Value) -> Option<String> {
    let places = ["/config", "/request/config", "/requests/0/config"];
    let config = places.iter().find_map(|place| case.pointer(place))?;
    config.as_str().map(Into::into)
}

/// The strings in Rust source, which hold the forms that no recording has.
fn literals(source: &str) -> impl Iterator<Item = String> {
    let raw = (source.split("r#\"").skip(1)).filter_map(|rest| rest.split("\"#").next());
    let plain = source.lines().filter_map(|line| {
        let json = line[line.find('"')?..].replace("\\u{feff}", "");
        serde_json::Deserializer::from_str(&json)
            .into_iter()
            .next()?
            .ok()
    });
    (raw.map(String::from).chain(plain))
        .map(|text: String| text.replace("~root", "yarn.scheduler.capacity.root"))
}

fn config_maps(config: &str) -> [String; 2] {
    let indented = config.replace('\n', "\n    ");
    [
        format!("kind: ConfigMap\ndata:\n  queues.yaml: |\n    {indented}\n"),
        json!({"data": {"queues.yaml": config}}).to_string(),
    ]
}

fn with_settings(text: &String) -> String {
    let (settings, _) = asked(text, &mut Dice::new(text.len() as u64));
    let pairs = (settings.iter()).map(|(key, value)| format!("{key}={value}\n"));
    format!("{text}{SETTINGS_MARK}{}", String::from_iter(pairs))
}

/// Values for some of the settings and inputs that the tree offers, and a question to go with them.
fn asked(text: &str, dice: &mut Dice) -> (Settings, Question) {
    let document = Document::open(text).expect("a seed opens");
    let tree = document.explanation();
    let mut question = Question {
        node: Some(dice.pick(tree.tree().rows())),
        other: Some(dice.pick(tree.tree().rows())),
        ..Question::default()
    };
    let mut fields = tree.fields();
    for topic in tree.topics(&question) {
        for part in tree.answer(topic.key, &question) {
            if let Part::Fields(more) = part {
                fields.extend(more);
            }
        }
    }
    for field in fields {
        let value = match (field.key, document.scheduler().key) {
            _ if !field.choices.is_empty() => dice.pick(&field.choices).0,
            ("cluster", "yunikorn") => "memory=640Gi,vcore=160".into(),
            ("cluster", _) => "memory=102400,vcores=100".into(),
            _ if field.default.is_empty() => "2".into(),
            _ => field.default,
        };
        let settings = question.inputs.clone().with(field.key, &value);
        let draft = Draft {
            settings: settings.clone(),
            ..text.into()
        };
        if dice.chance(70) && Document::open(draft).is_ok() {
            question.inputs = settings;
        }
    }
    (question.inputs.clone(), question)
}

fn links() -> Vec<String> {
    let mut seeds = contents("tests/links/samples");
    let examples = SCHEDULERS.iter().flat_map(|scheduler| scheduler.examples());
    for (number, example) in examples.cycle().take(100).enumerate() {
        let dice = &mut Dice::new(number as u64);
        let (settings, question) = asked(example.text, dice);
        let draft = Draft {
            settings,
            ..example.text.into()
        };
        let mut document = Document::open(draft).expect("its settings were tried");
        for _ in 0..12 {
            let actions = usage::look(&document, &Question::default(), 0, dice);
            document = usage::edited(&document, actions, dice);
        }
        let walk = document.explanation().walk();
        let step = Some(walk.name_of(dice.below(walk.steps.len())));
        let snapshot = Snapshot::reduced(&document, View { question, step });
        // With a line for each value, the changes to whole lines apply.
        seeds.push(snapshot.file().replace("}},{", "}},\n{"));
        seeds.extend(dice.chance(5).then(|| snapshot.fragment()));
    }
    seeds
}

/// Each lesson, and each of its stages alone, which is quicker to try out.
fn lessons() -> Vec<String> {
    const STAGE: &str = "\n  - ";
    let mut seeds = contents("www/lessons");
    for lesson in seeds.clone() {
        if let Some((head, stages)) = lesson.split_once("\nstages:") {
            let stages = stages.split(STAGE).skip(1);
            seeds.extend(stages.map(|stage| format!("{head}\nstages:{STAGE}{stage}\n")));
        }
    }
    seeds
}

fn contents(folder: &str) -> Vec<String> {
    let texts = files(folder).into_iter().map(fs::read_to_string);
    texts.filter_map(Result::ok).collect()
}

fn files(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(&folder) else {
        return vec![folder.as_ref().into()];
    };
    let mut found = Vec::from_iter(entries.flatten().flat_map(|entry| files(entry.path())));
    found.sort();
    found
}
