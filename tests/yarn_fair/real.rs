//! Agreement with the real scheduler: on what was recorded from it, and on fresh files.

use std::fs::File;
use std::io::{BufReader, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sharetree::cell::{CellId, Known};
use sharetree::{Document, Edit};

use crate::comparison::{compare, draft_of};
use crate::dice::Dice;
use crate::random_edits::randomly_edited;
use crate::{cases, export, generate, quirks, yarn_oracle};

const RECORDED: &str = "tests/conformance/yarn-fair/recorded.jsonl.gz";
const RECORDED_SEEDS: u64 = 300;

/// A file and its edited export, and what Hadoop made of each.
#[derive(Serialize, Deserialize)]
struct Case {
    requests: [Value; 2],
    edits: Vec<Edit>,
    replies: [Value; 2],
}

/// `request` for the export of `edited`, with what only the page knows: who is idle, and which
/// queues a placement rule has created.
fn after_edits(request: &Value, edited: &Document) -> Value {
    let tree = edited.explanation();
    let column = tree.column("activity").unwrap();
    let (mut idle, mut create) = (Vec::new(), Vec::new());
    for &node in tree.tree().rows() {
        let cell = tree.cell(CellId { node, column });
        if cell.text == "idle" && cell.known == Known::Given {
            idle.push(tree.record(node).path);
        }
        let mut fields = tree.node_fields(node).into_iter();
        if fields.any(|it| it.key == "declared" && it.value.is_some()) && !tree.is_branch(node) {
            create.push(tree.record(node).path);
        }
    }
    let mut request = request.clone();
    request["config"] = json!(export(edited));
    (request["idle"], request["create"]) = (json!(idle), json!(create));
    request
}

fn ask(requests: impl Iterator<Item = Value>) -> Vec<Case> {
    let mut cases = Vec::new();
    for (place, request) in requests.enumerate() {
        let mut dice = Dice::new(!request["seed"].as_u64().unwrap_or(place as u64));
        let edited = randomly_edited(Document::open(draft_of(&request)).unwrap(), &mut dice);
        let second = after_edits(&request, &edited);
        cases.push(Case {
            requests: [request, second],
            edits: edited.draft().edits.clone(),
            replies: Default::default(),
        });
    }
    let requests: Vec<Value> = cases.iter().flat_map(|it| it.requests.clone()).collect();
    let mut replies = yarn_oracle::ask(&requests).into_iter();
    for reply in cases.iter_mut().flat_map(|case| &mut case.replies) {
        *reply = replies.next().unwrap();
        // Some refusals go on with a stack trace.
        let refusal = reply["refusal"].as_str().and_then(|it| it.lines().next());
        reply["refusal"] = json!(refusal);
    }
    cases
}

fn agree(case: &Case) -> Result<usize, String> {
    let [request, second] = &case.requests;
    let document = Document::open(draft_of(request)).unwrap();
    let config = |request: &Value| request["config"].as_str().unwrap().to_string();
    let count = compare(&document, &case.replies[0])
        .map_err(|fault| format!("{fault}, in\n{}", config(request)))?;
    let edited = document.with_edits(case.edits.clone()).unwrap();
    let more = match after_edits(request, &edited) == *second {
        true => compare(&edited, &case.replies[1]),
        false => Err("the export is not the one that Hadoop was given".into()),
    };
    let edits = json!(case.edits);
    Ok(count + more.map_err(|fault| format!("{fault}, after {edits}, in\n{}", config(second)))?)
}

fn assert_agreement(cases: &[Case]) {
    let (mut compared, mut faults) = (0, Vec::new());
    for case in cases {
        match agree(case) {
            Ok(count) => compared += count,
            Err(fault) => faults.push(format!("Seed {}: {fault}", case.requests[0]["seed"])),
        }
    }
    let refused = |at: usize| {
        cases
            .iter()
            .filter(|it| it.replies[at]["accepted"] == false)
            .count()
    };
    let (total, files, exports) = (cases.len(), refused(0), refused(1));
    println!(
        "Fair Scheduler: of {total} files Hadoop refuses {files}, and {exports} of their edited exports. {compared} values agree."
    );
    faults.sort_by_key(String::len);
    let shortest = faults[..faults.len().min(4)].join("\n\n");
    assert!(
        faults.is_empty(),
        "{} differ. The shortest:\n{shortest}",
        faults.len()
    );
}

#[test]
fn recorded_files_and_exports_agree() {
    let recorded = BufReader::new(GzDecoder::new(File::open(RECORDED).unwrap()));
    let cases = serde_json::Deserializer::from_reader(recorded).into_iter();
    let cases: Vec<Case> = cases.map(Result::unwrap).collect();
    assert!(cases.len() as u64 > RECORDED_SEEDS);
    assert_agreement(&cases);
}

/// `SEED` repeats a run, and `COUNT` is the number of files.
#[test]
#[ignore = "needs Java and Maven"]
fn oracle_agrees_on_fresh_files() {
    assert_agreement(&ask(crate::seeds::fresh().map(generate::request)));
}

#[test]
#[ignore = "needs Java and Maven, and rewrites the recorded set"]
fn record() {
    let random = (0..RECORDED_SEEDS).map(generate::request);
    let cases = ask(random.chain(quirks::requests()).chain(cases::requests()));
    let lines: String = cases
        .iter()
        .map(|case| format!("{}\n", json!(case)))
        .collect();
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(lines.as_bytes()).unwrap();
    std::fs::write(RECORDED, packed.finish().unwrap()).unwrap();
    assert_agreement(&cases);
}

#[test]
#[ignore = "needs other people's files, Java and Maven"]
fn public_files_agree_with_hadoop() {
    let texts = cases::public_files().into_iter().map(|(_, text)| text);
    assert_agreement(&ask(
        texts.flat_map(|it| [false, true].map(|older| quirks::request(&it, older)))
    ));
}
