//! Our Fair Tree pass beside slurmctld's, on the same tree in the same run.

use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use serde::Deserialize;
use sharetree::slurm::{Cluster, fair_tree};

use super::clock::{cold, median, warm};
use crate::Outcome;

/// What `record.py time` prints, in seconds.
#[derive(Deserialize)]
struct Times {
    release: String,
    sshare: f64,
    passes: Vec<f64>,
}

/// `recorded` is the large tree's listing, which serves where Slurm cannot run.
pub fn print(recorded: &str) -> Outcome {
    println!("\nFair Tree on 20,001 users");
    let slurm = time_slurm().inspect_err(|cause| println!("Slurm was not timed: {cause}"));
    let cluster = Cluster::read(slurm.as_ref().map_or(recorded, |(listing, _)| listing))?;
    let pass = || fair_tree::run(&cluster);
    let ours = cold(pass);
    println!("{:28}{:>14.2?}", "our pass, warm caches", warm(pass));
    println!("{:28}{ours:>14.2?}", "our pass, cold caches");

    if let Ok((_, times)) = slurm {
        let passes: Vec<_> = times
            .passes
            .into_iter()
            .map(Duration::from_secs_f64)
            .collect();
        let theirs = median(passes.clone());
        let label = format!("slurmctld {}, CPU", times.release);
        println!("{label:28}{theirs:>14.2?}  the median of {passes:.2?}");
        println!(
            "{:28}{:>13.1}x",
            "slurmctld ÷ ours, cold",
            theirs.div_duration_f64(ours)
        );
        println!("{:28}{:>13.2}s", "sshare -alP, for scale", times.sshare);
    }
    Ok(())
}

/// What Slurm printed for the large tree, and how long it took.
fn time_slurm() -> Outcome<(String, Times)> {
    let passes: u32 = env::var("PASSES").map_or(Ok(3), |passes| passes.parse())?;
    if passes == 0 {
        return Err("PASSES is 0".into());
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench-slurm");
    fs::create_dir_all(&folder)?;
    let large = "random --seed 20000 --users 20000 --style realistic";
    fs::write(folder.join("tree.json"), record(large, None)?)?;
    println!(
        "Slurm needs about {} minutes. PASSES=0 leaves it out.",
        passes + 2
    );
    let times = record(&format!("time --passes {passes}"), Some(&folder))?;
    let listing = fs::read_to_string(folder.join("sshare-alP.txt"))?;
    Ok((listing, serde_json::from_slice(&times)?))
}

fn record(words: &str, folder: Option<&Path>) -> Outcome<Vec<u8>> {
    let mut command = Command::new("python3");
    command
        .arg("tests/oracles/record.py")
        .args(words.split(' '))
        .args(folder);
    let output = command
        .output()
        .map_err(|error| format!("python3: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).trim().into());
    }
    Ok(output.stdout)
}
