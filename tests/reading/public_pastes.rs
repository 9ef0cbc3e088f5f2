//! Pastes that other people published, which are kept outside the repository.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::{files_in, try_read};

#[test]
#[ignore = "needs the folder named by SHARETREE_SHARED"]
fn shared_pastes_give_their_users() {
    let shared = std::env::var("SHARETREE_SHARED").unwrap();
    let mut files = files_in(&Path::new(&shared).join("slurm-pastes"));
    files.retain(|file| file.extension().is_some_and(|extension| extension == "txt"));
    assert!(!files.is_empty());
    for file in files {
        let expected = fs::read(file.with_extension("expected.json")).unwrap();
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        let listing = match try_read(&fs::read_to_string(&file).unwrap()) {
            Ok(listing) => listing,
            Err(refusal) => {
                assert_eq!(
                    (refusal.code, &expected["users"]),
                    ("bad-markup", &json!([])),
                    "{file:?}: {refusal}"
                );
                continue;
            }
        };
        assert!(!listing.typed, "{file:?}");
        let users = listing.rows.iter().filter(|row| row.user.is_some());
        let mut users: Vec<_> = users
            .map(|row| {
                (
                    &*row.account,
                    row.user.as_deref(),
                    row.fairshare.map(|real| real.value),
                )
            })
            .collect();
        let mut expected: Vec<_> = (expected["users"].as_array().unwrap().iter())
            .map(|user| {
                let fairshare = user["fairshare"].to_string().trim_matches('"').parse().ok();
                (
                    user["account"].as_str().unwrap(),
                    user["user"].as_str(),
                    fairshare,
                )
            })
            .collect();
        // A dump's rows are put in the order that `sshare` prints.
        if file.ends_with("sacctmgr-dump.txt") {
            users.sort_by_key(|user| (user.0, user.1));
            expected.sort_by_key(|user| (user.0, user.1));
        }
        assert_eq!(users, expected, "{file:?}");
        let parents: Vec<_> = listing
            .rows
            .iter()
            .map(|row| row.parent.map_or(-1, i64::from))
            .collect();
        println!("{:?}: parents {parents:?}", file.file_name().unwrap());
    }
}
