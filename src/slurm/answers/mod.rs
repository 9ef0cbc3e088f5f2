//! Answers to what people ask of their FairShare.

mod why;

use super::explained::Explained;
use crate::answer::{Part, Question, Topic};
use crate::prose;

pub fn topics(tree: &Explained, question: &Question) -> Vec<Topic> {
    let user = question
        .node
        .filter(|&node| tree.cluster.tree.contains(node) && tree.cluster[node].is_user());
    let topic = |user| Topic {
        key: "why",
        title: prose!("Why does {} have this FairShare?", tree.name(user)),
        open: true,
    };
    user.map(topic).into_iter().collect()
}

pub fn answer(tree: &Explained, _: &str, question: &Question) -> Vec<Part> {
    question
        .node
        .map_or(Vec::new(), |node| why::answer(tree, node))
}
