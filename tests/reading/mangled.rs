//! Whatever is stated of a mangled recording is true of the clean one.

use std::fs;

use sharetree::slurm::listing::Row;

use crate::mangle::{self, Dice};
use crate::{cases, read, try_read};

const FORMS: [&str; 5] = [
    "sshare-a",
    "sshare-al",
    "sshare-am",
    "sshare-alP",
    "user-sshare",
];

fn cells(row: &Row) -> Row {
    Row {
        line: 0,
        parent: None,
        ..row.clone()
    }
}

#[test]
fn mangled_recordings_state_nothing_false() {
    let (mut pastes, mut asked, mut parents, mut found) = (0, 0, 0, 0);
    let mut faults = Vec::new();
    for (seed, case) in (0..).zip(cases()) {
        let dice = &mut Dice(seed);
        for form in FORMS {
            let Ok(clean) = fs::read_to_string(case.join(format!("{form}.txt"))) else {
                continue;
            };
            let whole = read(&clean);
            for _ in 0..12 {
                let (text, places) = mangle::at_random(&clean, dice);
                pastes += 1;
                let part = match try_read(&text) {
                    Ok(part) => part,
                    Err(refusal) if refusal.code == "ambiguous-columns" => {
                        asked += 1;
                        continue;
                    }
                    Err(refusal) => {
                        faults.push(format!("{case:?} {refusal}\n{text}"));
                        continue;
                    }
                };
                let is_true = |(row, &place): (&Row, &usize)| {
                    let truth = whole.rows[place].parent.map(|parent| parent as usize);
                    let stated = row.parent.map(|parent| places[parent as usize]);
                    parents += usize::from(
                        row.user.is_none() && truth.is_some_and(|parent| places.contains(&parent)),
                    );
                    found += usize::from(row.user.is_none() && stated.is_some());
                    cells(row) == cells(&whole.rows[place]) && (stated.is_none() || stated == truth)
                };
                if part.rows.len() != places.len() {
                    faults.push(format!(
                        "{case:?} {} rows for {}\n{text}",
                        part.rows.len(),
                        places.len()
                    ));
                } else if let Some(wrong) = part
                    .rows
                    .iter()
                    .zip(&places)
                    .map(is_true)
                    .position(|is| !is)
                {
                    let kind = if cells(&part.rows[wrong]) == cells(&whole.rows[places[wrong]]) {
                        "PARENT"
                    } else {
                        "CELL"
                    };
                    faults.push(format!("{case:?} {kind} {:?}\n{text}", part.rows[wrong]));
                }
            }
        }
    }
    println!("{pastes} pastes, {asked} ambiguous; {found} of {parents} accounts placed");
    faults.sort_by_key(String::len);
    assert!(
        faults.is_empty(),
        "{} faults, shortest first:\n{}",
        faults.len(),
        faults.join("\n=====\n")
    );
    assert!(asked * 50 < pastes && found * 2 > parents);
}
