//! Recorded cases, read without the engine's readers so that they can judge them.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use rustc_apfloat::Float;
use rustc_apfloat::ieee::X87DoubleExtended as LongDouble;
use serde_json::Value as Json;
use sharetree::cell::{Cell, CellId};
use sharetree::{Document, Draft, Explanation, NodeId, Settings};

pub struct Case {
    pub name: String,
    pub folder: PathBuf,
    pub tree: Json,
}

/// A row of `sshare -P`, by heading.
pub struct Printed(pub Vec<(String, String)>);

pub fn conformance() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance")
}

pub fn committed() -> Vec<Case> {
    cases_in(&conformance().join("slurm"))
}

pub fn case(name: &str) -> Case {
    Case::at(conformance().join("slurm").join(name))
}

/// The cases that `make oracles` has just recorded.
pub fn fresh() -> Vec<Case> {
    let folder =
        std::env::var("SHARETREE_RECORDINGS").expect("SHARETREE_RECORDINGS names a folder");
    cases_in(Path::new(&folder))
}

fn cases_in(folder: &Path) -> Vec<Case> {
    let mut folders: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    folders.retain(|folder| folder.join("tree.json").exists());
    folders.sort();
    assert!(!folders.is_empty());
    folders.into_iter().map(Case::at).collect()
}

pub fn large() -> String {
    let packed = fs::File::open(conformance().join("large-sshare-alP.txt.gz")).unwrap();
    let mut text = String::new();
    flate2::read::GzDecoder::new(packed)
        .read_to_string(&mut text)
        .unwrap();
    text
}

impl Case {
    fn at(folder: PathBuf) -> Self {
        Self {
            name: folder.file_name().unwrap().to_str().unwrap().into(),
            tree: serde_json::from_slice(&fs::read(folder.join("tree.json")).unwrap()).unwrap(),
            folder,
        }
    }

    pub fn file(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.folder.join(name)).ok()
    }

    pub fn listing(&self) -> String {
        self.file("sshare-alP.txt").unwrap()
    }

    pub fn is_fair_tree(&self) -> bool {
        self.algorithm() == "fair-tree"
    }

    pub fn algorithm(&self) -> String {
        self.tree["algorithm"]
            .as_str()
            .unwrap_or("fair_tree")
            .replace('_', "-")
    }

    pub fn settings(&self) -> Settings {
        let dampening = self.tree["dampening"].as_u64().unwrap_or(1).to_string();
        Settings::default()
            .with("algorithm", &self.algorithm())
            .with("dampening", &dampening)
    }

    pub fn associations(&self) -> &[Json] {
        self.tree["associations"].as_array().unwrap()
    }

    /// The exact inputs as a typed table, in the order that slurmctld held them.
    pub fn exact_table(&self) -> String {
        let text = |row: &Json, key: &str| row[key].as_str().unwrap_or_default().to_string();
        let owner = |row: &Json| {
            text(
                row,
                if row["user"].is_string() {
                    "account"
                } else {
                    "parent"
                },
            )
        };
        let parent_of = |account: &String| {
            let mut accounts = self
                .associations()
                .iter()
                .filter(|row| row["parent"].is_string());
            accounts.find(|row| row["account"] == *account).map(owner)
        };
        let above =
            |row: &Json| std::iter::successors(Some(owner(row)), parent_of).collect::<Vec<_>>();
        let usage = |row: &Json| {
            row["usage"]
                .as_str()
                .unwrap_or("0")
                .parse::<LongDouble>()
                .unwrap()
        };
        let mut counters = std::collections::HashMap::new();
        for row in self.associations() {
            let own = row["parent"].is_string().then(|| text(row, "account"));
            for account in own.into_iter().chain(above(row)) {
                let counter = counters.entry(account).or_insert(LongDouble::ZERO);
                *counter = (*counter + usage(row)).value;
            }
        }
        let mut rows: Vec<_> = self.associations().iter().collect();
        if self.tree["edited"] == true {
            let path = |row: &Json| {
                above(row)
                    .into_iter()
                    .rev()
                    .chain(row["parent"].is_string().then(|| text(row, "account")))
                    .collect::<Vec<_>>()
            };
            rows.sort_by_key(|row| path(row));
        }
        let mut table = format!(
            "Account|User|Partition|RawShares|RawUsage\nroot||||{:.24}\n",
            counters["root"]
        );
        for row in rows {
            let [account, user, partition] =
                ["account", "user", "partition"].map(|key| text(row, key));
            let usage = if user.is_empty() {
                counters[&account]
            } else {
                usage(row)
            };
            let (depth, shares) = (above(row).len(), row["shares"].to_string().replace('"', ""));
            table += &format!(
                "{:depth$}{account}|{user}|{partition}|{shares}|{usage:.24}\n",
                ""
            );
        }
        table
    }

    /// The rows that Slurm printed, with their partitions where there are any.
    pub fn printed(&self) -> Vec<Printed> {
        parse(
            &self
                .file("sshare-almP.txt")
                .unwrap_or_else(|| self.listing()),
        )
    }
}

pub fn parse(listing: &str) -> Vec<Printed> {
    let mut lines = listing
        .lines()
        .map(|line| line.split('|').map(String::from));
    let headings: Vec<_> = lines.next().unwrap().collect();
    lines
        .map(|cells| Printed(headings.iter().cloned().zip(cells).collect()))
        .collect()
}

/// A `-P` listing with only the columns named.
pub fn with_columns(listing: &str, columns: &[&str]) -> String {
    let line = |row: &Printed| {
        columns
            .iter()
            .map(|column| row.raw(column))
            .collect::<Vec<_>>()
            .join("|")
            + "\n"
    };
    columns.join("|") + "\n" + &parse(listing).iter().map(line).collect::<String>()
}

impl Printed {
    fn raw(&self, heading: &str) -> &str {
        self.0
            .iter()
            .find(|cell| cell.0 == heading)
            .map_or("", |cell| &cell.1)
    }

    pub fn get(&self, heading: &str) -> &str {
        self.raw(heading).trim()
    }

    pub fn is_user(&self) -> bool {
        !self.get("User").is_empty()
    }
}

pub fn open(text: &str) -> Document {
    open_with(text, Settings::default())
}

pub fn open_with(text: &str, settings: Settings) -> Document {
    let draft = Draft {
        settings,
        ..text.into()
    };
    Document::open(draft).unwrap_or_else(|error| panic!("{error}\n{:.2000}", text))
}

pub fn cell(tree: &dyn Explanation, node: NodeId, key: &str) -> Cell {
    let column = tree.column(key).unwrap();
    tree.cell(CellId { node, column })
}

/// A value as `sshare -P` would print it.
pub fn digits(tree: &dyn Explanation, node: NodeId, key: &str) -> String {
    let number = cell(tree, node, key).value.number();
    number.map_or(String::new(), |number| format!("{:.6}", number * 1e6 / 1e6))
}

/// The node of that name; a user where there is an account too.
pub fn find(tree: &dyn Explanation, name: &str) -> NodeId {
    let named = tree
        .tree()
        .rows()
        .iter()
        .rfind(|&&node| tree.node(node).name == name);
    *named.unwrap_or_else(|| panic!("no {name}"))
}

pub fn codes(document: &Document) -> Vec<&'static str> {
    document
        .explanation()
        .findings()
        .iter()
        .map(|finding| finding.code)
        .collect()
}

/// Fails with the first few of all the faults that `check` finds in `cases`.
pub fn check_all(cases: &[Case], check: impl Fn(&Case) -> Vec<String>) {
    let faulty: Vec<_> = (cases.iter().map(|case| (case, check(case))))
        .filter(|(_, faults)| !faults.is_empty())
        .map(|(case, faults)| {
            format!(
                "{}: {} faults, first {}",
                case.name,
                faults.len(),
                faults[0]
            )
        })
        .collect();
    assert!(
        faulty.is_empty(),
        "{} of {} cases:\n{}",
        faulty.len(),
        cases.len(),
        faulty[..faulty.len().min(12)].join("\n")
    );
    println!("{} cases agree", cases.len());
}
