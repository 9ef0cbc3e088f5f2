//! Each scheduler's work beside the real one's, on the same input in the same run.

mod clock;
mod hadoop;
mod slurmctld;
mod yarn_capacity;
mod yarn_fair;
#[path = "../../../tests/support/yarn_oracle.rs"]
mod yarn_oracle;
mod yunikorn;

use crate::Outcome;

pub fn print() -> Outcome {
    yarn_capacity::print()?;
    yarn_fair::print()?;
    yunikorn::print()?;
    slurmctld::print(&crate::trees::recorded()?)
}
