//! No input panics, and each limit is refused by name.

use std::cell::Cell;
use std::io::Read;

use sharetree::pace::{Pace, Work, at_once};
use sharetree::slurm::read::recognises;
use sharetree::{Settings, limits};

use crate::mangle::Dice;
use crate::{files_in, read, refusal, try_read};

#[test]
fn damaged_recordings_give_a_tree_or_a_refusal() {
    const SCRAPS: [&str; 24] = [
        "\n",
        " ",
        "\t",
        "|",
        ",",
        "\"",
        "'",
        "+",
        "...",
        "é",
        "\u{a0}",
        "\x1b[",
        "-",
        "0",
        "1e400",
        "inf",
        "parent",
        "root",
        "Account User Shares",
        "$ sshare -o",
        "{",
        "]",
        "*a",
        "%",
    ];
    let folder = std::path::Path::new("tests/conformance/slurm/ft-partitions");
    let files = files_in(folder)
        .into_iter()
        .chain(files_in(&folder.join("24.11")));
    let dice = &mut Dice(1);
    let rounds = std::env::var("SHARETREE_ROUNDS").map_or(40, |rounds| rounds.parse().unwrap());
    for clean in files.filter_map(|file| std::fs::read_to_string(file).ok()) {
        for _ in 0..rounds {
            let mut text = clean.clone();
            for _ in 0..1 + dice.roll(6) {
                let start = text.floor_char_boundary(dice.roll(text.len() + 1));
                let length = dice.pick(&[0, 1, 3, 40, 900]);
                let end = text.floor_char_boundary(start + length);
                text.replace_range(start..end, dice.pick(&SCRAPS));
            }
            recognises(&text);
            match try_read(&text) {
                Ok(listing) => {
                    for (place, row) in listing.rows.iter().enumerate() {
                        let is_above = |parent| {
                            (parent as usize) < place
                                && listing.rows[parent as usize].user.is_none()
                        };
                        assert!(row.parent.is_none_or(is_above), "{text}");
                    }
                }
                Err(refusal) => assert!(refusal.hint.is_some(), "{refusal}"),
            }
        }
    }
}

#[test]
fn limits_are_refused_by_name() {
    let chain = |levels| {
        (0..=levels).fold(String::from("Account|Shares\n"), |text, level| {
            format!("{text}{:level$}a{level}|1\n", "")
        })
    };
    assert_eq!(read(&chain(limits::DEPTH)).rows.len(), limits::DEPTH + 1);
    assert_eq!(refusal(&chain(limits::DEPTH + 1)), ("too-deep", Some(103)));
    assert_eq!(
        refusal(&format!(
            "User|Shares\n{}",
            "a|1\n".repeat(limits::NODES + 1)
        ))
        .0,
        "too-many-nodes"
    );
    assert_eq!(refusal(&" ".repeat(limits::BYTES + 1)).0, "too-large");
}

#[test]
fn lines_without_end_and_a_name_without_end_are_refused() {
    let lines = "a\n".repeat(17 * limits::NODES);
    assert_eq!(refusal(&lines).0, "too-many-nodes");
    let named = |length| format!("Account|Shares\n{}|1\n", "a".repeat(length));
    assert_eq!(read(&named(limits::NAME)).rows.len(), 1);
    assert_eq!(
        refusal(&named(limits::NAME + 1)),
        ("name-too-long", Some(2))
    );
}

#[test]
fn yaml_aliases_expand_up_to_a_limit() {
    let shared = "shares:\n- {name: a, type: &u [USER], parent: &p bio, shares: 1}\n- {name: b, type: *u, parent: *p, shares: 2}\n";
    assert_eq!(crate::outline(&read(shared)), "a@bio 1; b@bio 2");
    let doubling =
        (1..40).map(|level| format!("  a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1));
    let swollen = format!("shares:\n  a0: &a0 [x]\n{}", doubling.collect::<String>());
    assert!(
        try_read(&swollen)
            .unwrap_err()
            .to_string()
            .contains("limit")
    );
}

#[test]
fn other_schedulers_are_not_recognised() {
    assert!(!recognises(
        "<allocations><queue name=\"a\"><weight>2.0</weight><fairSharePreemptionTimeout/>"
    ));
    assert!(!recognises(
        "partitions:\n  - name: default\n    queues:\n      - name: root\n"
    ));
    assert!(recognises("account,user,shares\nbio,dee,1\n"));
}

#[test]
fn a_large_tree_reports_its_progress() {
    struct Watcher(Cell<(usize, f32)>);
    impl Pace for Watcher {
        fn progress(&self, done: f32) -> Option<Work<'static, ()>> {
            let (calls, before) = self.0.get();
            assert!((before..=1.0).contains(&done));
            self.0.set((calls + 1, done));
            None
        }
    }
    let mut text = String::new();
    let packed = std::fs::File::open("tests/conformance/large-sshare-alP.txt.gz").unwrap();
    flate2::read::GzDecoder::new(packed)
        .read_to_string(&mut text)
        .unwrap();
    let watcher = Watcher(Cell::default());
    let listing = at_once(async |_| {
        sharetree::slurm::read::read(&text, &Settings::default(), &watcher).await
    })
    .unwrap();
    assert_eq!(
        listing.rows.iter().filter(|row| row.user.is_some()).count(),
        20_001
    );
    assert!(listing.rows[1..].iter().all(|row| row.parent.is_some()));
    assert!(watcher.0.get().0 > 10);
}
