//! Why is my number this?

use crate::NodeId;
use crate::answer::Part;
use crate::slurm::columns::Measure;
use crate::slurm::explained::Explained;

pub fn answer(tree: &Explained, user: NodeId) -> Vec<Part> {
    tree.derive(user, Measure::Rank)
        .notes
        .into_iter()
        .map(Part::Paragraph)
        .collect()
}
