//! The trees that are timed, here and in the browser.

mod configs;
mod shape;
mod sshare;

use std::fs::{self, File};
use std::io::read_to_string;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use serde::Serialize;
use sharetree::{Document, Draft, Edit, Settings};

use crate::Outcome;
use shape::Node;
pub use shape::Shape;

pub const SIZES: [usize; 4] = [20, 5_000, 20_000, 200_000];

/// A scheduler, or one of its algorithms or inputs.
pub struct Format {
    pub key: &'static str,
    extension: &'static str,
    write: fn(&Node) -> Outcome<String>,
    /// The cluster's size, for so many gibibytes and cores.
    cluster: fn(u64) -> String,
    /// A leaf's field, and a value for it.
    edit: (&'static str, &'static str),
}

const SLURM: Format = Format {
    key: "slurm",
    extension: "txt",
    write: |root| sshare::printed(root, "fair-tree"),
    cluster: |_| String::new(),
    edit: ("shares", "7"),
};

const CAPACITY: Format = Format {
    key: "yarn-capacity",
    extension: "xml",
    write: configs::capacity,
    cluster: |size| format!("memory={},vcores={size}", size << 10),
    edit: ("maximum-capacity", "70"),
};

pub static FORMATS: [Format; 7] = [
    SLURM,
    Format {
        key: "slurm-classic",
        write: |root| sshare::printed(root, "classic"),
        ..SLURM
    },
    Format {
        key: "slurm-oblivious",
        write: |root| sshare::printed(root, "depth-oblivious"),
        ..SLURM
    },
    Format {
        key: "slurm-typed",
        write: sshare::typed,
        ..SLURM
    },
    CAPACITY,
    Format {
        key: "yarn-fair",
        write: configs::fair,
        edit: ("weight", "7"),
        ..CAPACITY
    },
    Format {
        key: "yunikorn",
        extension: "yaml",
        write: configs::yunikorn,
        cluster: |size| format!("memory={size}Gi,vcore={size}"),
        edit: ("guaranteed", "memory=512Mi, vcore=1"),
    },
];

/// A tree in a file, and what to do with it.
#[derive(Serialize)]
pub struct Sample {
    pub scheduler: &'static str,
    pub shape: &'static str,
    pub nodes: usize,
    /// In [`folder`].
    pub file: String,
    pub bytes: usize,
    pub settings: Settings,
    pub leaf: String,
    pub edit: Edit,
}

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("bench")
}

/// What a real Slurm printed for 20,001 users.
pub fn recorded() -> Outcome<String> {
    let file = File::open("tests/conformance/large-sshare-alP.txt.gz")?;
    Ok(read_to_string(GzDecoder::new(file))?)
}

/// Writes every tree, and `index.json`, which lists them.
pub fn write_all() -> Outcome {
    let mut index = Vec::new();
    for format in &FORMATS {
        for shape in Shape::ALL {
            for nodes in SIZES {
                let (sample, _) = write(format, shape, nodes)?;
                println!("{:40}{:>12} bytes", sample.file, sample.bytes);
                index.push(sample);
            }
        }
    }
    let index = serde_json::to_string_pretty(&index)?;
    Ok(fs::write(folder().join("index.json"), index)?)
}

/// Writes one tree, and gives it opened.
pub fn write(format: &Format, shape: Shape, nodes: usize) -> Outcome<(Sample, Document)> {
    let mut root = shape.grow(nodes);
    let text = (format.write)(&root)?;
    let file = format!(
        "{}-{}-{nodes}.{}",
        format.key,
        shape.key(),
        format.extension
    );
    fs::create_dir_all(folder())?;
    fs::write(folder().join(&file), &text)?;

    let cluster = (format.cluster)(4 * u64::from(root.size()));
    let settings = Settings::default().with("cluster", &cluster);
    let document = Document::open(Draft {
        settings: settings.clone(),
        ..text.as_str().into()
    })?;
    let leaf = root.middle_leaf().name.clone();
    let found = document.explanation().search(&leaf);
    let node = *found.first().ok_or("the leaf was not read")?;
    let sample = Sample {
        scheduler: format.key,
        shape: shape.key(),
        nodes,
        file,
        bytes: text.len(),
        settings,
        leaf,
        edit: Edit::set(node, format.edit.0, format.edit.1),
    };
    Ok((sample, document))
}
