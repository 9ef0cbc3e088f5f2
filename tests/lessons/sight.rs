//! The words that the interface puts before a reader.

use sharetree::answer::{Part, Question};
use sharetree::cell::{CellId, Column};
use sharetree::lesson::Scene;
use sharetree::picture::{self, Shape, View};
use sharetree::prose::Prose;
use sharetree::{Explanation, Finding};

pub fn has(scene: &Scene, pane: &str) -> bool {
    scene.panes.iter().any(|each| each == pane)
}

/// The columns of the table, if it is shown.
pub fn columns(scene: &Scene) -> &[&'static Column] {
    match &scene.columns[..] {
        _ if !has(scene, "table") => &[],
        [] => scene.document.explanation().algorithm().columns,
        chosen => chosen,
    }
}

/// The steps that the reader can go to.
fn steps(scene: &Scene) -> std::ops::RangeInclusive<usize> {
    match has(scene, "steps") || has(scene, "bare-steps") {
        true => 0..=scene.document.explanation().walk().last_step(),
        false => scene.step..=scene.step,
    }
}

/// The table's text, and the picture's legend and labels, less what `lessons.css` takes from a bare one.
pub fn labels(scene: &Scene) -> Vec<String> {
    let explanation = &**scene.document.explanation();
    let algorithm = explanation.algorithm();
    let mut labels: Vec<String> = columns(scene).iter().map(|it| it.name.into()).collect();
    if has(scene, "table") && scene.columns.is_empty() {
        labels.push(algorithm.name_heading.into());
    }
    for &node in explanation.tree().rows() {
        let cell = |&column| explanation.cell(CellId { node, column }).text;
        labels.extend(columns(scene).iter().map(cell));
    }
    let is_bare = has(scene, "bare-picture");
    if !is_bare && !has(scene, "picture") {
        return labels;
    }
    let has_figure = scene.columns.is_empty() || scene.columns.contains(&algorithm.figure);
    let is_tree = explanation.scales().is_empty();
    for step in steps(scene) {
        let drawn = picture::scene(
            explanation,
            step,
            &View::asking(&scene.question(), true),
            900,
        );
        let legend = drawn.legend.iter();
        let legend = legend.filter(|it| !is_bare || is_tree && !it.class.contains("heading"));
        let groups = drawn.groups.iter();
        let groups = groups.filter(|it| !is_bare || !is_tree || it.class.starts_with("node"));
        let shapes = groups.flat_map(|group| &group.shapes);
        let shapes = shapes.filter(|it| !is_bare || has_figure || !it.class.starts_with("end"));
        let text = |shape: &Shape| shape.spans.iter().map(|span| &*span.1).collect::<String>();
        let named = legend
            .chain(shapes)
            .filter(|it| !it.class.starts_with("name"));
        labels.extend(named.map(text));
    }
    labels
}

/// The engine's own sentences in the panes on show.
pub fn sentences(scene: &Scene) -> Vec<Prose> {
    let explanation = &**scene.document.explanation();
    let mut all = Vec::new();
    if has(scene, "steps") {
        all.extend(steps(scene).map(|step| explanation.sentence(step)));
    }
    if has(scene, "algorithm") {
        all.extend(explanation.lines());
    }
    if has(scene, "findings") {
        all.extend(findings(explanation));
    }
    if has(scene, "answers") {
        all.extend(answers(explanation, &scene.question(), scene.topic));
    }
    all
}

pub fn findings(explanation: &dyn Explanation) -> impl Iterator<Item = Prose> {
    let told = |it: &Finding| [Some(it.message.clone()), it.hint.clone()];
    (explanation.findings().iter().flat_map(told))
        .chain([explanation.verdict().map(|it| it.summary)])
        .chain([explanation.agreement().map(|it| it.summary)])
        .flatten()
}

/// The answers to `question`: all of them, or that on one topic.
pub fn answers(
    explanation: &dyn Explanation,
    question: &Question,
    only: Option<&str>,
) -> Vec<Prose> {
    let topics = explanation.topics(question).into_iter();
    let topics = topics.filter(|topic| only.is_none_or(|key| key == topic.key));
    let parts = topics.flat_map(|topic| explanation.answer(topic.key, question));
    let prose = parts.flat_map(|part| match part {
        Part::Paragraph(prose) => vec![prose],
        Part::Table(rows) => rows.concat(),
        _ => Vec::new(),
    });
    prose.collect()
}
