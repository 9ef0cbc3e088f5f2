//! The questions, answered for trees whose values Slurm printed.

use sharetree::answer::{Effect, Part, Question};
use sharetree::cell::{Known, Value};
use sharetree::{Document, Edit, NodeId, Settings};

use crate::asking::*;
use crate::recording::*;

/// The twenty members rank as printed, through a walk that counts the other ninety.
fn assert_one_account_among_110(text: &str, account: &str) {
    let document = open(text);
    let tree = &**document.explanation();
    assert!(
        tree.facts()
            .contains(&("user_count", Value::Whole(110), Known::Inferred))
    );
    let members = tree.tree().children(find(tree, account));
    let mut ranks: Vec<_> = members
        .iter()
        .map(|&user| cell(tree, user, "rank").value.number().unwrap() as u32)
        .collect();
    ranks.sort_unstable();
    assert_eq!(ranks, (1..=10).chain([20; 10]).collect::<Vec<_>>());
    let agreement = tree.agreement().unwrap();
    assert!(
        agreement.independent >= 19 && agreement.different == 0,
        "{agreement:?}"
    );
    assert_says(
        &ask(&document, "account", &[]),
        &[
            "An account has no FairShare",
            "from 91st to 110th of 110",
            "The 10 users who have run nothing tie",
            "6 users show RawUsage 0",
        ],
    );
}

#[test]
fn one_account_shows_the_size_of_the_cluster() {
    assert_one_account_among_110(
        &case("ft-one-account-among-110")
            .file("sshare-A-al.txt")
            .unwrap(),
        "optics",
    );
}

#[test]
#[ignore = "reads other people's pastes from SHARETREE_SHARED"]
fn shared_founding_pastes() {
    let folder = std::path::PathBuf::from(std::env::var("SHARETREE_SHARED").unwrap());
    for name in ["one-account.txt", "wrapped-email-one-account.txt"] {
        let text = std::fs::read_to_string(folder.join("slurm-pastes").join(name)).unwrap();
        assert_one_account_among_110(&text, "pine");
        assert!(codes(&open(&text)).contains(&"usage-sum"));
    }
}

#[test]
fn one_row_gives_no_rank_but_the_command_that_would() {
    let text = case("ft-one-account-among-110")
        .file("user-sshare-U.txt")
        .unwrap();
    let document = open(&text);
    let (tree, bo) = (&**document.explanation(), NodeId(0));
    assert_eq!(cell(tree, bo, "rank").known, Known::Unknown);
    assert_eq!(cell(tree, bo, "fairshare").value, Value::Unset);
    assert_says(
        &tree.findings()[0].to_string(),
        &["does not show how many", "sshare -aUn | wc -l"],
    );
    let counted = open_with(&text, Settings::default().with("users", "110"));
    assert_eq!(
        cell(&**counted.explanation(), bo, "rank").value,
        Value::Whole(1)
    );
}

#[test]
fn a_what_if_on_a_part_is_a_range_where_unseen_users_may_be_passed() {
    let document = open(
        &case("ft-one-account-among-110")
            .file("sshare-A-al.txt")
            .unwrap(),
    );
    let tree = &**document.explanation();
    let lighter = document
        .edited(Edit::set(find(tree, "bo"), "usage", "100"))
        .unwrap();
    let rank = cell(&**lighter.explanation(), find(tree, "gus"), "rank");
    assert_eq!((rank.value, rank.range), (Value::Unset, Some((1.0, 91.0))));
    let richer = document
        .edited(Edit::set(find(tree, "bo"), "shares", "6"))
        .unwrap();
    assert_eq!(
        cell(&**richer.explanation(), find(tree, "bo"), "rank").value,
        Value::Whole(2)
    );
}

#[test]
fn why_names_the_level_that_costs_the_most() {
    let campus = open(&case("ft-campus").listing());
    assert_says(
        &ask(&campus, "why", &["cho"]),
        &[
            "cho has run nothing",
            "But science has 50% of the shares and 69% of the usage",
            "9 users ahead",
            "10th in line is rank 5, for a FairShare of 0.357",
            "science|0.72|9|",
        ],
    );
    let classic = open(&case("classic-campus").listing());
    assert_says(
        &ask(&classic, "why", &["dev"]),
        &["The level that costs the most is dev"],
    );
}

#[test]
fn ahead_gives_the_one_comparison_and_its_step() {
    let campus = open(&case("ft-campus").listing());
    assert_says(
        &ask(&campus, "ahead", &["cho", "lena"]),
        &[
            "part in root",
            "LevelFS of 1.29",
            "LevelFS of 0.72",
            "although cho ran less than lena",
            "lena has FairShare 0.643 in civil, and cho has 0.357 in biology",
        ],
    );
    let Effect::Seek(step) = &effects(&campus, "ahead", &question(&campus, &["dev", "ana"]))[0]
    else {
        panic!("no step");
    };
    assert_eq!(
        (step.node, &*step.kind),
        (find(&**campus.explanation(), "science"), "sort")
    );
}

#[test]
fn what_it_takes_is_enough_and_one_less_is_not() {
    let mut tried = 0;
    for name in [
        "ft-campus",
        "ft-random-small-025",
        "ft-random-realistic-020",
        "classic-campus",
        "do-campus",
    ] {
        let document = open(&case(name).listing());
        for pair in users(&document).windows(2) {
            let (user, rival) = (pair[1], pair[0]);
            let is_ahead = |edit| {
                document
                    .edited(edit)
                    .map(|after| fairshare(&after, user) > fairshare(&after, rival))
                    .unwrap()
            };
            let asked = Question {
                node: Some(user),
                other: Some(rival),
                ..Question::default()
            };
            for effect in effects(&document, "move-up", &asked)
                .into_iter()
                .filter(|_| fairshare(&document, rival) > fairshare(&document, user))
            {
                let Effect::Edit(Edit::Set { node, field, value }) = effect else {
                    panic!("not an edit");
                };
                assert!(
                    is_ahead(Edit::set(node, &field, &*value)),
                    "{name} {node:?} {field} {value}"
                );
                if let Ok(value @ 2..) = value.parse::<u64>() {
                    let less = if field == "shares" {
                        value - 1
                    } else {
                        value + 1
                    };
                    assert!(
                        !is_ahead(Edit::set(node, &field, less.to_string())),
                        "{name} {node:?} {field} {value}"
                    );
                }
                tried += 1;
            }
        }
    }
    assert!(tried > 30, "{tried}");
}

#[test]
fn the_forecast_follows_slurms_decay() {
    // Two users who trade places when the first has decayed to the second's usage. Slurm took
    // 1e12 to 933009354810 in 60 s with a half-life of 600 s.
    let at = |rival: &str| {
        let document = open(&format!(
            "Account|User|RawShares|RawUsage\nroot|||\n root|me|1|1000000000000\n root|rival|1|{rival}\n"
        ));
        let inputs = [
            ("cores", "0".into()),
            ("hours", (60.0 / 3600.0).to_string()),
            ("half-life", (600.0 / 86400.0).to_string()),
        ];
        let inputs = inputs
            .iter()
            .fold(Settings::default(), |all, (key, value): &(_, String)| {
                all.with(key, value)
            });
        words(&document.explanation().answer(
            "forecast",
            &Question {
                inputs,
                ..question(&document, &["me"])
            },
        ))
    };
    assert_says(&at("933009354900"), &["from 0.500 to 1.000"]);
    assert_says(&at("933009354700"), &["still 0.500"]);
}

/// A forecast leaves most of the tree out of its trials. A job of no cores keeps every tie.
#[test]
fn the_forecast_is_what_an_edit_of_the_whole_tree_gives() {
    check_all(&committed(), |case| {
        let document = open_with(&case.exact_table(), case.settings());
        let tree = &**document.explanation();
        let mut faults = Vec::new();
        for (user, cores) in users(&document)
            .into_iter()
            .take(25)
            .flat_map(|user| [(user, 0), (user, 3)])
        {
            let inputs = Settings::default()
                .with("half-life", "0")
                .with("cores", &cores.to_string());
            let question = Question {
                node: Some(user),
                other: None,
                inputs,
            };
            let forecast =
                tree.answer("forecast", &question)
                    .into_iter()
                    .find_map(|part| match part {
                        Part::Plot(plot) => Some(plot.lines[0].points.last()?.1),
                        _ => None,
                    });
            let usage =
                cell(tree, user, "usage").value.number().unwrap() + f64::from(cores * 86_400);
            let edited = tree
                .edited(&[Edit::set(user, "usage", format!("{usage:e}"))])
                .unwrap();
            let whole = cell(&*edited, user, "fairshare").value.number();
            if forecast != whole {
                faults.push(format!(
                    "{user:?}, {cores} cores: {forecast:?}, not {whole:?}"
                ));
            }
        }
        faults
    });
}

#[test]
fn the_forecast_gives_the_cost_and_the_recovery() {
    let campus = open(&case("ft-campus").listing());
    assert_says(
        &ask(&campus, "forecast", &["lena"]),
        &[
            "adds 2,764,800",
            "from 0.643 to",
            "back to 0.643 in",
            "holds their usage steady",
        ],
    );
}

#[test]
fn sprio_sets_fairshare_beside_the_other_factors() {
    let sprio = "$ sprio -l\n  JOBID PARTITION     USER   PRIORITY       SITE        AGE  FAIRSHARE    JOBSIZE  PARTITION        QOS\n    101 batch          ana       2342          0        200       2142          0          0          0\n    102 batch          mei      15010          0         10       5000          0          0      10000\n";
    let document = open(&format!("{}{sprio}", case("ft-campus").listing()));
    assert_says(
        &ask(&document, "priority", &["ana"]),
        &[
            "priority of 2,342. FairShare gives it 2,142 points",
            "not mainly: the widest gap is in QOS, at 10,000",
            "AGE|200|10|",
        ],
    );
}

#[test]
fn winners_and_losers_are_those_that_slurm_showed() {
    let pasted = open(&case("ft-tie-accounts-hidden-order").listing());
    let edited = pasted
        .edited(Edit::set(
            find(&**pasted.explanation(), "a1"),
            "shares",
            "1",
        ))
        .unwrap();
    assert_says(
        &ask(&edited, "changes", &[]),
        &[
            "3 users gain, 3 lose and 1 stays the same",
            "a1 in a|0.571|0.857|+0.286|",
        ],
    );
}

#[test]
fn fairshares_in_a_table_line_up_and_show_the_smallest_change() {
    let cells = |text: &str| -> Vec<Vec<String>> {
        let rows = text.lines().filter(|line| line.ends_with('|')).skip(1);
        rows.map(|row| row.split_terminator('|').skip(1).map(Into::into).collect())
            .collect()
    };
    let pasted = open(&case("classic-random-realistic-030").listing());
    for user in users(&pasted) {
        let shares = cell(&**pasted.explanation(), user, "shares").value.number();
        let more = (shares.unwrap_or(0.0) + 1.0).to_string();
        let edited = pasted.edited(Edit::set(user, "shares", &more)).unwrap();
        let changes = cells(&ask(&edited, "changes", &[]));
        for row in &changes {
            assert_ne!(row[0], row[1]);
            assert_eq!(row[1].len(), changes[0][0].len(), "{changes:?}");
        }
    }
    let compared = cells(&ask(&pasted, "algorithms", &[]));
    let widths = |row: &Vec<String>| row.iter().map(String::len).collect::<Vec<_>>();
    assert_eq!(compared.len(), 12);
    for row in &compared {
        assert_eq!(widths(row), widths(&compared[0]), "{compared:?}");
    }
}

#[test]
fn every_example_opens_on_its_focus_without_a_warning() {
    for example in open(&case("ft-campus").listing()).scheduler().examples() {
        let document = open(example.text);
        assert!(fairshare(&document, find(&**document.explanation(), example.focus)) > 0.0);
        let mut findings = document.explanation().findings().iter();
        assert!(
            findings.all(|finding| finding.severity == sharetree::finding::Severity::Note),
            "{}",
            example.title
        );
    }
}

#[test]
fn plain_sshare_is_told_which_account_can_be_passed() {
    let case = case("ft-campus");
    let (own_view, whole) = (
        open(&case.file("user-sshare.txt").unwrap()),
        open(&case.listing()),
    );
    assert_says(
        &ask(&own_view, "move-up", &["kofi"]),
        &["robotics passes civil with 5 shares", "depends on rows"],
    );
    let after = whole
        .edited(Edit::set(
            find(&**whole.explanation(), "robotics"),
            "shares",
            "5",
        ))
        .unwrap();
    let [kofi, lena] =
        ["kofi", "lena"].map(|name| fairshare(&after, find(&**after.explanation(), name)));
    assert!(kofi > lena);
}

/// Wherever a part says that someone is first or last, or names the places lost, the whole agrees.
#[test]
fn what_a_part_says_of_places_is_what_the_whole_says() {
    let claims = |document: &Document, user| {
        let asked = Question {
            node: Some(user),
            ..Question::default()
        };
        let text = words(&document.explanation().answer("why", &asked));
        let place = text
            .split(", and is ")
            .nth(1)
            .and_then(|rest| rest.split('.').next())
            .map(String::from);
        let lost = text
            .lines()
            .filter(|line| line.ends_with('|') && !line.ends_with("?|"));
        let lost: Vec<_> = lost
            .map(|line| line.split('|').step_by(2).collect::<Vec<_>>().join(" "))
            .collect();
        (place, lost)
    };
    let cases = committed().into_iter().filter(|case| {
        case.is_fair_tree() && case.name.contains("campus")
            || case.name.contains("ft-random-realistic-0")
    });
    check_all(&cases.collect::<Vec<_>>(), |case| {
        let (whole, dice, mut faults) = (
            open(&case.listing()),
            &mut crate::mangle::Dice(3),
            Vec::new(),
        );
        for _ in 0..30 {
            let mut paste = crate::mangle::Paste::of(&case.listing());
            paste.excerpt(dice);
            let (part, places) = (open(&paste.text()), paste.places());
            for user in users(&part) {
                let (said, truth) = (
                    claims(&part, user),
                    claims(&whole, NodeId(places[user.index()] as u32)),
                );
                let is_misplaced = said.0.is_some() && said.0 != truth.0;
                if is_misplaced
                    || !said
                        .1
                        .iter()
                        .all(|row| truth.1.is_empty() || truth.1.contains(row))
                {
                    faults.push(format!("{said:?} for {truth:?}"));
                }
            }
        }
        faults
    });
}
