//! Command lines, several commands in one paste, and rows whose columns must be told or picked.

use sharetree::answer::Effect;
use sharetree::{Finding, Settings};

use crate::{outline, read, read_with, recorded, refusal, try_read, unnumbered};

fn campus(form: &str) -> String {
    recorded(&format!("ft-campus/{form}.txt"))
}

fn offers(refusal: &Finding) -> Vec<(&str, &str)> {
    (refusal.actions.iter())
        .map(|action| match &action.effect {
            Effect::Setting { key, value } => (*key, &**value),
            other => panic!("{other:?}"),
        })
        .collect()
}

#[test]
fn the_command_line_says_whether_rows_were_left_out() {
    let is_cut = |command: &str| read(&format!("{command}\n{}", campus("sshare-a"))).cut;
    for whole in [
        "sshare -a",
        "$ sshare -la",
        "[me@h ~]$ sshare --all | less",
        "me@h:~$ /usr/bin/sshare -M demo -a",
        "$ cat saved",
    ] {
        assert!(!is_cut(whole), "{whole}");
    }
    for part in [
        "$ sshare",
        "sshare -aU",
        "# sshare -a -Aarts",
        "% sshare -a --users=bo",
        "$ sshare -a|head",
        "sshare -a | egrep x",
    ] {
        assert!(is_cut(part), "{part}");
    }
}

#[test]
fn repeats_across_commands_are_merged() {
    for case in ["ft-campus", "ft-long-names", "ft-partitions"] {
        let form = |form: &str| recorded(&format!("{case}/{form}.txt"));
        let whole = read(&form("sshare-almP"));
        let parts = [
            form("sshare-a"),
            form("sshare-aU"),
            form("sshare-almP"),
            form("sacctmgr-dump"),
        ];
        let [a, users, long, dump] = &parts;
        let merged = read(&format!(
            "$ sshare -a\n{a}$ ls\nrun.sh 2 3\n$ sshare -aU\n{users}{long}{dump}"
        ));
        assert_eq!(unnumbered(&merged.rows), unnumbered(&whole.rows), "{case}");
        assert!(!merged.cut && merged.shows_partitions);
    }
    let joined = read(&(campus("user-sshare-U") + &campus("sshare-A-a")));
    let expected = "kofi@civil 1 86400; robotics 3 2493100; kofi@robotics<robotics 1 2400000; \
                    mei@robotics<robotics 1 90000; noor@robotics<robotics parent 3100";
    assert_eq!(outline(&joined), expected);
}

#[test]
fn one_of_several_clusters_has_to_be_picked() {
    let text = format!(
        "CLUSTER: east\n{}\nCLUSTER: west\n{}",
        campus("sshare-a"),
        campus("sshare-A-a")
    );
    let asked = try_read(&text).unwrap_err();
    assert_eq!(offers(&asked), [("cluster", "east"), ("cluster", "west")]);
    let west = read_with(&text, &Settings::default().with("cluster", "west")).unwrap();
    assert_eq!(
        (west.cluster.as_deref(), west.rows.len()),
        (Some("west"), 4)
    );
}

#[test]
fn columns_in_any_order_are_told_from_the_numbers() {
    let clean = campus("sshare-alP");
    for order in [
        &[0, 1, 2, 3, 4, 5, 6, 8, 7][..],
        &[1, 0, 4, 2, 6, 3, 7],
        &[0, 1, 2, 3, 4, 6, 8],
    ] {
        let rearranged = |line: &str| {
            let cells: Vec<_> = line.split('|').collect();
            order
                .iter()
                .map(|&place| cells[place])
                .collect::<Vec<_>>()
                .join("|")
                + "\n"
        };
        let text: String = clean.lines().map(rearranged).collect();
        let headless = text.split_once('\n').unwrap().1;
        assert_eq!(
            unnumbered(&read(headless).rows),
            unnumbered(&read(&text).rows),
            "{order:?}"
        );
    }
}

#[test]
fn columns_that_the_numbers_leave_open_are_asked_for() {
    let text = "bio dee 100\nbio eli 300\n";
    let asked = try_read(text).unwrap_err();
    assert_eq!(
        offers(&asked),
        [
            ("columns", "Account,User,RawShares"),
            ("columns", "Account,User,RawUsage")
        ]
    );
    let picked = read_with(
        text,
        &Settings::default().with("columns", offers(&asked)[1].1),
    )
    .unwrap();
    assert!(
        picked
            .rows
            .iter()
            .all(|row| row.shares.is_none() && row.usage.is_some())
    );
    let commanded = read(&format!("$ sshare -an -o acc,user%9,rawu\n{text}"));
    assert_eq!(unnumbered(&commanded.rows), unnumbered(&picked.rows));
    let unknown = read_with(text, &Settings::default().with("columns", "Account,Colour"));
    assert_eq!(unknown.unwrap_err().code, "bad-setting");
}

#[test]
fn a_damaged_row_is_refused_and_not_dropped() {
    for form in ["sshare-a", "sshare-aP"] {
        for damage in ["0.85x143", "-0.857143", "0.857143 7 8"] {
            assert_eq!(
                refusal(&campus(form).replace("0.857143", damage))
                    .1
                    .unwrap(),
                5 + u32::from(form == "sshare-a")
            );
        }
    }
    let json = recorded("ft-partitions/24.11/sshare-a-json.txt");
    assert_eq!(refusal(&json[..json.len() / 2]).0, "bad-markup");
    assert_eq!(refusal("Hello, why is my job waiting?").0, "no-rows");
}

#[test]
fn what_surrounds_the_rows_is_passed_over() {
    let clean = campus("sshare-a");
    for after in [
        "\nMine is 0.428571 and I have 3 jobs waiting.\nTel 555 1234\n",
        "$ sacctmgr show qos\nName Priority\nnormal 0\nhigh 100\n",
    ] {
        assert_eq!(read(&(clean.clone() + after)), read(&clean), "{after}");
    }
    assert_eq!(
        read(&clean.replace("0.857143 ", "0.857143 <-- me")),
        read(&clean)
    );
    let json = recorded("ft-partitions/24.11/sshare-a-json.txt");
    let quoted: String = json.lines().flat_map(|line| ["> ", line, "\n"]).collect();
    assert_eq!(read(&quoted), read(&json));
}

#[test]
fn cpu_minutes_of_old_releases_take_no_other_cell() {
    let text = "Account User Raw Shares Norm Shares Raw Usage Norm Usage Effectv Usage FairShare GrpCPUMins CPURunMins
root 1.000000 10 1.000000 0.500000 0
lab 1 0.500000 10 1.000000 1.000000 0.250000 600 0
";
    for text in [text, &crate::mangle::wrap(text, 50)] {
        let factors: Vec<_> = read(text)
            .rows
            .iter()
            .map(|row| row.fairshare.unwrap().value)
            .collect();
        assert_eq!(factors, [0.5, 0.25], "{text}");
    }
}

#[test]
fn older_json_has_plain_numbers() {
    let text = r#"$ sshare -u ana --json
{"shares": {"shares": [
  {"name": "ana", "parent": "bio", "shares": {"set": true, "infinite": false, "number": 2}, "usage": 9007199254740993,
   "effective_usage": 0.25, "fairshare": {"factor": 0.5, "level": Infinity}, "type": ["USER"]}]}}"#;
    let listing = read(text);
    assert_eq!(outline(&listing), "ana@bio 2 9007199254740993");
    let row = &listing.rows[0];
    let reals = [row.effective_usage, row.fairshare, row.level_fs];
    assert_eq!(
        reals.map(|real| real.unwrap().value),
        [0.25, 0.5, f64::INFINITY]
    );
    assert!(listing.cut && row.line == 3);
}

#[test]
fn sprio_gives_jobs() {
    let jobs = "$ sprio
          JOBID PARTITION   PRIORITY       SITE        AGE  FAIRSHARE  PARTITION
             12 gpu             5300          0        100       5000        200
$ sprio -l
          JOBID PARTITION     USER  ACCOUNT   PRIORITY       SITE        AGE    QOSNAME        QOS        NICE                 TRES
           13_4 long          kofi    civil       1012          0         10     normal       1000          -5          cpu=4,mem=3
             14 long          kofi                  10          0         10                     0           0
$ sprio -n
          JOBID PARTITION PRIORITY   AGE        FAIRSHARE
             15 gpu       0.00000123 0.0100000  0.7142857
";
    assert_eq!(refusal(jobs).0, "no-rows");
    let listing = read(&(campus("user-sshare-U") + jobs));
    let [plain, long, bare, normalized] = &listing.jobs[..] else {
        panic!("{:?}", listing.jobs)
    };
    assert_eq!(listing.rows.len(), 2);
    assert_eq!(
        (plain.partition.as_deref(), plain.priority),
        (Some("gpu"), Some(5300.0))
    );
    assert_eq!(
        plain.factors,
        [
            ("SITE", 0.0),
            ("AGE", 100.0),
            ("FAIRSHARE", 5000.0),
            ("PARTITION", 200.0)
        ]
    );
    assert_eq!(
        (&*long.id, long.user.as_deref(), long.account.as_deref()),
        ("13_4", Some("kofi"), Some("civil"))
    );
    assert_eq!(
        long.factors[2..],
        [("QOS", 1000.0), ("NICE", -5.0), ("TRES", 7.0)]
    );
    assert_eq!((bare.account.as_deref(), bare.priority), (None, Some(10.0)));
    assert!(normalized.normalized && !plain.normalized);
    assert_eq!(normalized.factors[1], ("FAIRSHARE", 0.7142857));
}
