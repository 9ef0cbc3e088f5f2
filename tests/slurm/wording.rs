//! Answers and captions name what decides, and hold no broken number.

use sharetree::answer::{Effect, Part, Question};
use sharetree::picture::{self, View};
use sharetree::{Document, NodeId};

use crate::asking::*;
use crate::recording::*;

/// The sentences that have a "?" for a number or a range with equal ends, and plots that say nothing.
fn broken_answers(document: &Document) -> Vec<String> {
    let tree = document.explanation();
    let is_broken = |word: &str| {
        let word = word.trim_matches([',', '.', ':', '(', ')']);
        word == "?" || word.split_once('–').is_some_and(|(from, to)| from == to)
    };
    let mut faults = Vec::new();
    let all = users(document);
    for (at, &user) in all.iter().enumerate().step_by(all.len() / 8 + 1) {
        let question = Question {
            node: Some(user),
            other: all.get(at + 1).copied(),
            ..Question::default()
        };
        for topic in tree.topics(&question) {
            for part in tree.answer(topic.key, &question) {
                match part {
                    Part::Paragraph(text) if text.to_string().split(' ').any(is_broken) => {
                        faults.push(text.to_string())
                    }
                    Part::Plot(plot) => {
                        let now = cell(&**tree, user, "fairshare").value.number();
                        let starts = plot.lines.iter().map(|line| line.points[0].1);
                        let off = starts
                            .filter(|start| now.is_some_and(|now| (now - start).abs() > 1e-6));
                        faults.extend(
                            off.map(|start| format!("a forecast starts at {start}, for {now:?}")),
                        );
                    }
                    _ => {}
                }
            }
        }
    }
    faults
}

#[test]
fn answers_about_parts_hold_no_broken_number() {
    for name in ["ft-campus", "ft-one-account-among-110"] {
        for form in ["sshare-A-al", "sshare-aU", "user-sshare", "user-sshare-U"] {
            if let Some(text) = case(name).file(&format!("{form}.txt")) {
                assert_eq!(broken_answers(&open(&text)), [""; 0], "{name} {form}");
            }
        }
    }
    let without_fairshare = "\
Account|User|RawShares|NormShares|RawUsage|EffectvUsage|LevelFS
lab||5|0.010000|9000|0.020000|0.500000
 lab|ada|1|0.250000|4500|0.500000|0.500000
";
    assert_eq!(broken_answers(&open(without_fairshare)), [""; 0]);
}

#[test]
#[ignore = "reads other people's pastes from SHARETREE_SHARED"]
fn shared_pastes_get_no_broken_number() {
    let folder = std::path::PathBuf::from(std::env::var("SHARETREE_SHARED").unwrap());
    let (mut opened, mut faults) = (0, Vec::new());
    for entry in folder.join("slurm-pastes").read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "txt")
            && let Ok(document) = Document::open(&*std::fs::read_to_string(&path).unwrap())
        {
            opened += 1;
            let broken = broken_answers(&document).into_iter();
            faults.extend(broken.map(|fault| format!("{}: {fault}", path.display())));
        }
    }
    assert!(opened >= 20 && faults.is_empty(), "{opened}: {faults:#?}");
}

#[test]
fn labmates_are_counted_in_the_account_that_the_paste_names() {
    let document = open(
        "\
Account|User|RawShares|NormShares|RawUsage|EffectvUsage|FairShare
  lab||parent|0.100000|8000|0.500000|
   lab|ada|parent|0.100000|6000|0.375000|0.500000
   lab|bo|parent|0.100000|2000|0.125000|0.500000
",
    );
    assert_says(
        &ask(&document, "labmates", &["ada"]),
        &[
            "in the account above lab",
            "Others ran 25% of the usage of lab.",
        ],
    );
}

#[test]
fn a_title_gives_the_place_in_line() {
    let campus = open(&case("ft-campus").listing());
    let topics = campus.explanation().topics(&question(&campus, &["eli"]));
    // Slurm printed 0.142857, which is 2 of 14.
    assert_eq!(topics[0].title.to_string(), "Why is eli 13th of 14?");
}

#[test]
fn the_deciding_step_names_and_shows_both_sides() {
    for document in [open(&case("ft-campus").listing()), open(&large())] {
        let (tree, all) = (&**document.explanation(), users(&document));
        for at in (1..all.len()).step_by(all.len() / 14 + 1) {
            let asked = Question {
                node: Some(all[at]),
                other: Some(all[at / 2]),
                ..Question::default()
            };
            let Effect::Seek(name) = &effects(&document, "ahead", &asked)[0] else {
                panic!("no step");
            };
            let (step, view) = (tree.walk().find(name).unwrap(), View::asking(&asked, true));
            let side = |user: Option<NodeId>| {
                tree.walk()
                    .sorted
                    .child_towards(name.node, user.unwrap())
                    .unwrap()
            };
            let caption = tree.caption(step, view.asked()).to_string();
            for width in [360, 1000] {
                let scene = picture::scene(tree, step, &view, width);
                for side in view.asked().map(side) {
                    assert_says(&caption, &[&format!("{} (", tree.node(side).name)]);
                    let drawn = scene.groups.iter().find(|group| group.node == Some(side));
                    assert!((drawn.unwrap().y - scene.walk_y.unwrap()).abs() <= 48);
                }
            }
        }
    }
}
