//! The command line, run as a process.

#![cfg(feature = "cli")]

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::{fs, thread};

use serde_json::{Value, json};

const CAMPUS: &str = "tests/conformance/slurm/ft-campus/sshare-alP.txt";
const TABLE: &str = "\
Account|User|Partition|RawShares|RawUsage
root||||
 biology|||30|150
  biology|ada||1|100
  biology|eli||1|50
 physics|||50|600
  physics|ada|cpu|1|400
  physics|ada|gpu|1|50
  physics|bo||1|150
";
const AWKWARD_NAMES: &str = "\
Account,User,RawShares,RawUsage
root,,,
 root,=1+1,1,1
 root,<img onerror=alert(1)>,1,2
 root,$(id),1,3
 root,red\u{1b}[31m\u{9b}\u{202e},1,4
";

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sharetree"));
    command.args(arguments).stdin(Stdio::piped());
    (command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn())
    .unwrap()
}

fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    let mut child = start(arguments);
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_ref())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    Outcome {
        code: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

fn printed(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let Outcome { code, out, err } = run(arguments, input);
    assert_eq!(code, 0, "{err}");
    out
}

fn refusal(arguments: &[&str], input: &str) -> String {
    let Outcome { code, out, err } = run(arguments, input);
    assert_eq!((code, &*out), (2, ""));
    err
}

fn report(arguments: &[&str], input: impl AsRef<[u8]>) -> Value {
    serde_json::from_str(&printed(&[&["show", "--json"], arguments].concat(), input)).unwrap()
}

#[track_caller]
fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// The user and the FairShare of each user row that Slurm printed.
fn campus_fairshares() -> Vec<(String, String)> {
    let text = fs::read_to_string(CAMPUS).unwrap();
    let rows = text
        .lines()
        .skip(1)
        .map(|line| line.split('|').collect::<Vec<_>>());
    (rows
        .filter(|row| !row[1].is_empty())
        .map(|row| (row[1].into(), row[7].into())))
    .collect()
}

#[test]
fn json_has_the_documented_shape_and_slurms_values() {
    let report = report(&[CAMPUS], "");
    let expected = campus_fairshares();
    assert_eq!(report["scheduler"], "slurm");
    assert_eq!(report["algorithm"], "fair-tree");
    assert_eq!(report["accepted"], true);
    assert_eq!(report["user_count"], expected.len());
    assert!(report["known"]["user_count"].is_string());
    assert_eq!(report["agreement"]["different"], 0);

    let nodes = report["nodes"].as_array().unwrap();
    assert_eq!(
        [&nodes[0]["path"], &nodes[0]["parent"]],
        [&json!("root"), &Value::Null]
    );
    assert_eq!(nodes[0]["values"].get("fairshare"), None);
    let users: Vec<_> = nodes.iter().filter(|node| node["kind"] == "user").collect();
    assert_eq!(users.len(), expected.len());
    for (node, (user, fairshare)) in users.into_iter().zip(expected) {
        assert_eq!(node["user"], user);
        for part in ["values", "printed"] {
            assert_eq!(
                format!("{:.6}", node[part]["fairshare"].as_f64().unwrap()),
                fairshare
            );
        }
        assert!(node["known"]["fairshare"].is_string());
        assert!(!node["configured"]["shares"].is_null());
    }
}

#[test]
fn every_table_shows_slurms_values() {
    for format in [&[][..], &["--csv"], &["--markdown"]] {
        let table = printed(&[&["show", CAMPUS], format].concat(), "");
        let mut lines = table.lines();
        for (user, fairshare) in campus_fairshares() {
            let found = lines.any(|line| line.contains(&user) && line.contains(&fairshare));
            assert!(found, "no {user} with {fairshare} in:\n{table}");
        }
    }
}

#[test]
fn inferred_and_unknown_values_are_marked_and_explained() {
    let one_account = "tests/conformance/slurm/ft-campus/sshare-A-al.txt";
    let table = printed(&["show", one_account], "");
    assert_holds(&table, "\n* Inferred");
    assert_holds(&table, "\n? Unknown");
    assert!(!printed(&["show", "-"], TABLE).contains(['*', '?']));
}

#[test]
fn settings_reach_the_engine() {
    let report = report(&["-", "--algorithm", "classic", "--dampening", "2"], TABLE);
    assert_eq!(report["algorithm"], "classic");
    assert_eq!(
        report["settings"],
        json!({"algorithm": "classic", "dampening": "2"})
    );
    assert_holds(
        &refusal(&["show", "-", "--algorithm", "lottery"], TABLE),
        "lottery",
    );
}

#[test]
fn a_file_from_windows_gives_the_same_values() {
    let text = format!("\u{feff}{}", TABLE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(report(&["-"], utf16), report(&["-"], TABLE));
    assert_eq!(report(&["-"], text), report(&["-"], TABLE));
}

#[test]
fn check_shows_findings_at_their_lines_and_the_agreement() {
    let file = "tests/conformance/slurm/ft-tie-accounts-not-merged/sshare-alP.txt";
    let (text, report) = (printed(&["check", file], ""), report(&[file], ""));
    let finding = &report["findings"][0];
    assert_holds(&text, finding["message"].as_str().unwrap());
    assert_holds(&text, &format!("{file}:{}:", finding["line"]));
    assert_holds(&text, report["agreement"]["summary"].as_str().unwrap());
}

#[test]
fn unreadable_input_exits_with_2_and_names_its_place() {
    assert_holds(
        &refusal(&["show", "-"], &TABLE.replace("|400", "|-400")),
        "<stdin>:7:",
    );
    assert_holds(
        &refusal(&["check", "no-such-file"], ""),
        "no-such-file cannot be read",
    );
    assert_holds(
        &refusal(&["check", "#tree=1.eJyrVirOSCxK"], ""),
        "cut short",
    );
}

#[test]
fn endless_input_is_refused() {
    let mut child = start(&["check", "-"]);
    let mut stdin = child.stdin.take().unwrap();
    let twice_the_limit = 0..(2 * sharetree::limits::BYTES) >> 16;
    let writer = thread::spawn(move || {
        (twice_the_limit.into_iter()).try_for_each(|_| stdin.write_all(&[b'x'; 1 << 16]))
    });
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_holds(&String::from_utf8_lossy(&output.stderr), "128 MiB");
    assert!(writer.join().unwrap().is_err(), "it read all of the input");
}

#[test]
fn a_closed_pipe_is_no_error() {
    for format in [&[][..], &["--json"], &["--csv"], &["--markdown"]] {
        let mut child = start(&[&["show", "-"], format].concat());
        drop(child.stdout.take());
        child
            .stdin
            .take()
            .unwrap()
            .write_all(TABLE.as_bytes())
            .unwrap();
        let mut err = String::new();
        child
            .stderr
            .take()
            .unwrap()
            .read_to_string(&mut err)
            .unwrap();
        assert_eq!((child.wait().unwrap().code(), &*err), (Some(0), ""));
    }
}

#[test]
fn names_send_the_terminal_no_commands() {
    let commands: [&[&str]; 8] = [
        &["show", "-"],
        &["show", "-", "--json"],
        &["show", "-", "--csv"],
        &["show", "-", "--markdown"],
        &["explain", "-", "id=4", "=1+1"],
        &["explain", "-", "red"],
        &["link", "-", "--file"],
        &["check", "-"],
    ];
    for command in commands {
        let fault = if command[0] == "check" { "-4" } else { "4" };
        let Outcome { out, err, .. } = run(command, AWKWARD_NAMES.replace('4', fault));
        let text = out + &err;
        assert_holds(&text, "202e");
        assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{text:?}");
    }
}

#[test]
fn names_stay_text_in_exports() {
    let csv = printed(&["show", "-", "--csv"], AWKWARD_NAMES);
    assert_holds(&csv, r#""root/=1+1",user,"root","'=1+1","#);

    let markdown = printed(&["show", "-", "--markdown"], AWKWARD_NAMES);
    assert_holds(&markdown, "| root/&#60;img onerror=alert(1)&#62; |");
    assert_holds(&markdown, "| root/&#36;(id) |");

    let edits = [json!({"rename": {"node": 3, "name": "a|b,\"c\""}})];
    let saved = json!({"sharetree": 1, "draft": {"text": TABLE, "edits": edits}}).to_string();
    assert_holds(
        &printed(&["show", "-", "--csv"], &saved),
        r#","a|b,""c""","#,
    );
    assert_holds(
        &printed(&["show", "-", "--markdown"], &saved),
        "/a&#124;b,\"c\" |",
    );
}

#[test]
fn explain_takes_a_name_a_path_or_its_end() {
    let full = printed(&["explain", "-", "root/physics/ada@gpu"], TABLE);
    for name in ["ada@gpu", "physics/ada@gpu", "ADA@gpu", "id=6"] {
        assert_eq!(printed(&["explain", "-", name], TABLE), full);
    }
    assert_ne!(printed(&["explain", "-", "biology/ada"], TABLE), full);
}

#[test]
fn explain_takes_assumptions_and_refuses_unknown_ones() {
    let forecast = ["explain", CAMPUS, "mei", "--topic", "forecast", "--set"];
    let answer = printed(&[&forecast[..], &["cores=500"]].concat(), "");
    assert_holds(&answer, "500 (--set cores=");
    assert_eq!(answer.matches("\n---").count(), 1);
    // The plot's table reaches down to the last of the 14 ranks.
    assert_holds(&answer, "  0.0714  ");
    assert_holds(
        &refusal(&[&forecast[..], &["cpus=500"]].concat(), ""),
        "cores",
    );
}

#[test]
fn an_ambiguous_or_unknown_name_gets_the_candidates() {
    let candidates = "\n  root/biology/ada\n  root/physics/ada@cpu\n  root/physics/ada@gpu\n";
    assert_holds(&refusal(&["explain", "-", "ada", "bo"], TABLE), candidates);
    assert_holds(&refusal(&["link", "-", "ada"], TABLE), candidates);
    assert_holds(
        &refusal(&["explain", "-", "bo", "elli"], TABLE),
        "\n  root/biology/eli\n",
    );
    assert_holds(&refusal(&["explain", "-", "quux"], TABLE), "sharetree show");
}

#[test]
fn a_user_is_explained_in_each_account_and_partition() {
    let rows = [
        "root/biology/ada",
        "root/physics/ada@cpu",
        "root/physics/ada@gpu",
    ]
    .map(|row| {
        let answers = printed(&["explain", "-", row], TABLE);
        format!("{row}\n{}\n\n{answers}", "=".repeat(row.len()))
    });
    assert_eq!(printed(&["explain", "-", "ada"], TABLE), rows.join("\n"));
}

#[test]
fn a_link_or_a_saved_file_serves_as_input() {
    let expected = report(&["-", "--algorithm", "classic"], TABLE)["nodes"].clone();
    let make = ["link", "-", "bo", "--algorithm", "classic"];
    let link = printed(
        &[&make[..], &["--base", "https://example.org/"]].concat(),
        TABLE,
    );
    let file = printed(&[&make[..], &["--file"]].concat(), TABLE);
    assert!(link.starts_with("https://example.org/#tree=1."));
    assert_eq!(report(&[link.trim()], "")["nodes"], expected);
    assert_eq!(report(&["-"], &link)["nodes"], expected);
    assert_eq!(report(&["-"], &file)["nodes"], expected);
    assert_eq!(
        printed(&["explain", "-"], &link),
        printed(&["explain", "-", "bo"], &link)
    );
}

#[test]
fn link_says_what_it_carries_and_can_carry_no_names() {
    let named = run(&["link", "-"], TABLE);
    assert_holds(&named.err, "7 names");
    let config = run(&["link", "-", "--anonymous"], "<allocations/>");
    assert_holds(&config.err, "Resource types");
    if sharetree::link::PUBLIC_ADDRESS.is_none() {
        assert!(named.out.starts_with("#tree=1."));
        assert_holds(&named.err, "--base");
    }
    let table = printed(
        &["show", "-"],
        printed(&["link", "-", "--anonymous"], TABLE),
    );
    assert_holds(&table, "user1@partition2");
    assert_holds(
        &refusal(&["link", "-", "--base", "file:///home/ada/"], TABLE),
        "web address",
    );
}

#[test]
fn a_link_to_an_answer_is_short_and_says_who_is_who() {
    let make = ["link", CAMPUS, "eli", "mei", "--anonymous"];
    let link = run(&[&make[..], &["--answer"]].concat(), "");
    assert_holds(&link.err, "In it, eli is user1 and mei is user2.");
    assert!(link.out.len() < printed(&make, "").len());
    assert_holds(
        &printed(&["explain", "-"], &link.out),
        "Why is user2 ahead of user1?",
    );
    assert_holds(&printed(&["svg", "-"], &link.out), "(1.29) goes before");
    assert_holds(&refusal(&["link", CAMPUS, "--answer"], ""), "Name a user");
}

#[test]
fn svg_is_well_formed_on_every_step_and_needs_no_browser() {
    let examples = sharetree::scheduler::SCHEDULERS
        .iter()
        .map(|each| each.examples()[0].text);
    for text in examples.chain([AWKWARD_NAMES]) {
        for step in ["first", "3", "last"] {
            let svg = printed(&["svg", "-", "--step", step], text);
            let parsed = roxmltree::Document::parse(&svg).unwrap();
            let style = parsed.descendants().find(|it| it.has_tag_name("style"));
            let style = style.and_then(|it| it.text()).unwrap();
            assert_holds(style, ".scene .selected .plate { stroke: #1b2130;");
            for unportable in ["var(", "light-dark(", ":is(", "color-mix(", ": ;"] {
                assert!(!style.contains(unportable), "{unportable} in:\n{style}");
            }
        }
    }
}

#[test]
fn svg_takes_its_view_from_a_link_and_refuses_a_step_past_the_end() {
    let link = printed(&["link", "-", "bo"], TABLE);
    let selected = printed(&["svg", "-", "bo"], TABLE);
    assert_eq!(printed(&["svg", link.trim()], ""), selected);
    assert_ne!(printed(&["svg", "-"], TABLE), selected);
    assert_holds(&refusal(&["svg", "-", "--step", "999"], TABLE), "from 1 to");
}
