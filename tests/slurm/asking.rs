//! Puts questions to a tree, and reads the answers.

use sharetree::answer::{Action, Effect, Part, Question};
use sharetree::tree::NodeKind;
use sharetree::{Document, NodeId};

use crate::recording::*;

pub fn question(document: &Document, names: &[&str]) -> Question {
    let mut nodes = names
        .iter()
        .map(|name| find(&**document.explanation(), name));
    Question {
        node: nodes.next(),
        other: nodes.next(),
        ..Question::default()
    }
}

pub fn words(parts: &[Part]) -> String {
    let text = |part: &Part| match part {
        Part::Paragraph(prose) => format!("{prose}\n"),
        Part::Code(code) => code.clone(),
        Part::Table(rows) => rows
            .iter()
            .map(|row| {
                row.iter()
                    .map(|cell| format!("{cell}|"))
                    .collect::<String>()
                    + "\n"
            })
            .collect(),
        _ => String::new(),
    };
    parts.iter().map(text).collect()
}

pub fn ask(document: &Document, topic: &str, names: &[&str]) -> String {
    words(
        &document
            .explanation()
            .answer(topic, &question(document, names)),
    )
}

pub fn effects(document: &Document, topic: &str, question: &Question) -> Vec<Effect> {
    let actions = |part| {
        if let Part::Actions(actions) = part {
            actions
        } else {
            Vec::new()
        }
    };
    let parts = document.explanation().answer(topic, question).into_iter();
    parts
        .flat_map(actions)
        .map(|action: Action| action.effect)
        .collect()
}

#[track_caller]
pub fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no “{phrase}” in:\n{text}");
    }
}

pub fn users(document: &Document) -> Vec<NodeId> {
    let tree = document.explanation();
    tree.tree()
        .rows()
        .iter()
        .copied()
        .filter(|&node| tree.node(node).kind == NodeKind::User)
        .collect()
}

pub fn fairshare(document: &Document, user: NodeId) -> f64 {
    cell(&**document.explanation(), user, "fairshare")
        .value
        .number()
        .unwrap()
}
