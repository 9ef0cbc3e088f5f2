//! Other people's files, which are kept outside the repository.

use std::fs::{read_dir, read_to_string};
use std::path::PathBuf;

use sharetree::report::Report;

use crate::any_input::exercise;
use crate::dice::Dice;
use crate::links::assert_links_agree;
use crate::{codes, exported, open_with, value};

fn folder() -> PathBuf {
    PathBuf::from(std::env::var("SHARETREE_SHARED").unwrap()).join("yarn-capacity/public")
}

#[test]
#[ignore = "needs SHARETREE_SHARED"]
fn shared_files_are_read_and_load() {
    let entries = read_dir(folder())
        .unwrap()
        .chain(read_dir(folder().join("live-labels")).unwrap());
    let files = entries.map(|entry| entry.unwrap().path());
    let files: Vec<PathBuf> = files
        .filter(|path| path.is_file() && !path.ends_with("SOURCES.md"))
        .collect();
    assert!(files.len() >= 10);
    for file in files {
        let text = read_to_string(&file).unwrap();
        let document = open_with(&text, &[]);
        assert!(Report(&document).accepted(), "{}", file.display());
        assert!(
            file.ends_with("scheduler.json") || exported(&document) == text,
            "{}",
            file.display()
        );
        assert_links_agree(&document);
        exercise(&document, &mut Dice::new(0));
    }
}

#[test]
#[ignore = "needs SHARETREE_SHARED"]
fn shared_live_labels_match_their_reply() {
    let read = |name| read_to_string(folder().join("live-labels").join(name)).unwrap();
    let text = read("scheduler-conf.json") + &read("scheduler.json");
    for partition in ["", "fpga", "gpu"] {
        let document = open_with(&text, &[("partition", partition)]);
        let agreement = document.explanation().agreement().unwrap();
        assert!(
            agreement.independent > 150 && agreement.different == 0,
            "{agreement:?}"
        );
        assert!(codes(&document).contains(&"label-without-capacity"));
        assert_links_agree(&document);
    }
    let gpu = open_with(&text, &[("partition", "gpu")]);
    assert_eq!(
        value(&gpu, "root.production.prod02", "am_limit"),
        serde_json::json!({"memory": 4096, "vcores": 2})
    );
}
