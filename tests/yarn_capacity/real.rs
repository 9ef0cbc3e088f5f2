//! Agreement with the real scheduler: on what was recorded from it, and on fresh configs.

use std::fs::File;
use std::io::{Write, read_to_string};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sharetree::Edit;

use crate::comparison::{check, check_refresh, open};
use crate::dice::Dice;
use crate::random_edits::randomly_edited;
use crate::{generate, yarn_oracle};

const RECORDED: &str = "tests/conformance/yarn-capacity/recorded.jsonl.gz";
const RECORDED_SEEDS: std::ops::Range<u64> = 0..300;
/// Fresh configs on which the engine and Hadoop have differed.
const FOUND_SEEDS: [u64; 1] = [1_798_879_966_674];

/// One config, and what Hadoop made of it and of an edited export.
#[derive(Serialize, Deserialize)]
struct Case {
    request: Value,
    edits: Vec<Edit>,
    export: String,
    /// To the config, to the export, and to the export and the config as refreshes of the config.
    replies: [Value; 4],
}

fn without_created(request: &Value) -> Value {
    let mut request = request.clone();
    request["create"] = json!([]);
    request
}

fn ask(requests: impl Iterator<Item = Value>) -> Vec<Case> {
    let case = |request: Value| {
        let mut dice = Dice::new(!request["seed"].as_u64().unwrap_or(0));
        let edited = randomly_edited(open(&request, ""), &mut dice);
        let export = edited.explanation().export().unwrap();
        assert!(export.whole, "{request}");
        Case {
            edits: edited.draft().edits.clone(),
            export: export.text,
            request,
            replies: Default::default(),
        }
    };
    let mut cases: Vec<Case> = requests.map(case).collect();
    let requests = cases.iter().flat_map(|case| {
        let (mut alone, mut refresh) = (
            without_created(&case.request),
            without_created(&case.request),
        );
        let mut unchanged = without_created(&case.request);
        unchanged["refresh"] = case.request["config"].clone();
        (alone["config"], refresh["refresh"]) = (json!(case.export), json!(case.export));
        [case.request.clone(), alone, refresh, unchanged]
    });
    let replies = yarn_oracle::ask(&requests.collect::<Vec<_>>());
    for (case, replies) in cases.iter_mut().zip(replies.chunks(4)) {
        case.replies.clone_from_slice(replies);
        case.replies[2]["values"] = Value::Null;
        case.replies[3]["values"] = Value::Null;
    }
    cases
}

fn agree(case: &Case) -> Result<usize, String> {
    let edited = open(&case.request, "")
        .with_edits(case.edits.clone())
        .map_err(|error| error.to_string())?;
    let after_edits = |error| format!("after {}: {error}", json!(case.edits));
    let count = check(&case.request, &[], &case.replies[0])?;
    if edited.explanation().export().unwrap().text != case.export {
        return Err(after_edits(
            "the export is not the one that Hadoop was given".into(),
        ));
    }
    check_refresh(&open(&case.request, ""), &case.replies[3])
        .map_err(|error| format!("unchanged: {error}"))?;
    check_refresh(&edited, &case.replies[2]).map_err(after_edits)?;
    Ok(count
        + check(
            &without_created(&case.request),
            &case.edits,
            &case.replies[1],
        )
        .map_err(after_edits)?)
}

fn assert_agreement(cases: &[Case]) {
    let results: Vec<_> = cases.iter().map(agree).collect();
    let failures = cases.iter().zip(&results).filter_map(|(case, result)| {
        Some(format!(
            "seed {}: {}",
            case.request["seed"],
            result.as_ref().err()?
        ))
    });
    let failures: Vec<String> = failures.collect();
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join("yarn-capacity");
    std::fs::create_dir_all(&kept).unwrap();
    for (case, _) in cases.iter().zip(&results).filter(|each| each.1.is_err()) {
        let file = kept.join(format!("{}.json", case.request["seed"]));
        std::fs::write(file, json!(case).to_string()).unwrap();
    }
    let count = |at: usize, key: &str| {
        cases
            .iter()
            .filter(|case| case.replies[at][key] == false)
            .count()
    };
    println!(
        "{} configs, of which Hadoop refuses {}, and {} more as an unchanged refresh. Of their edited exports it refuses {} at start-up and {} as a refresh. {} values compared.",
        cases.len(),
        count(0, "accepted"),
        count(3, "refreshed"),
        count(1, "accepted"),
        count(2, "refreshed"),
        results.iter().flatten().sum::<usize>()
    );
    assert!(
        failures.is_empty(),
        "{} differ, and are kept in {}:\n{}",
        failures.len(),
        kept.display(),
        failures.join("\n")
    );
}

#[test]
fn recorded_configs_and_exports_agree() {
    let text = read_to_string(GzDecoder::new(File::open(RECORDED).unwrap())).unwrap();
    let cases: Vec<Case> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(cases.len() > RECORDED_SEEDS.count());
    assert_agreement(&cases);
}

/// `SEED` repeats a run, and `COUNT` is the number of configs.
#[test]
#[ignore = "needs Java and Maven"]
fn oracle_agrees_on_fresh_configs() {
    assert_agreement(&ask(crate::seeds::fresh().map(generate::request)));
}

#[test]
#[ignore = "needs Java and Maven, and rewrites the recorded set"]
fn record() {
    let cases = ask(RECORDED_SEEDS
        .chain(FOUND_SEEDS)
        .map(generate::request)
        .chain(crate::quirks::requests()));
    let mut file = GzEncoder::new(File::create(RECORDED).unwrap(), Compression::best());
    cases
        .iter()
        .for_each(|case| writeln!(file, "{}", json!(case)).unwrap());
    file.finish().unwrap();
    assert_agreement(&cases);
}
