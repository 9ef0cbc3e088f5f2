//! `make bench`: how long each feature takes, and each scheduler beside the real one.

mod clock;
mod features;
mod hadoop;
mod slurmctld;
mod yarn_capacity;
mod yarn_fair;
#[path = "../../tests/support/yarn_oracle.rs"]
mod yarn_oracle;
mod yunikorn;

use std::error::Error;
use std::fs::File;
use std::io::read_to_string;

use flate2::read::GzDecoder;
use sharetree::scheduler::SCHEDULERS;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let large = File::open("tests/conformance/large-sshare-alP.txt.gz")?;
    let large = read_to_string(GzDecoder::new(large))?;
    features::print(&[SCHEDULERS[0].examples[0].text, &large])?;
    yarn_capacity::print()?;
    yarn_fair::print()?;
    yunikorn::print()?;
    slurmctld::print(&large)
}
