//! Uses a tree as the page would. Each input gets a sample of what can be done, to stay quick.

use sharetree::answer::{Action, Effect, Part, Question};
use sharetree::cell::{CellId, Value};
use sharetree::export::{Csv, Markdown};
use sharetree::finding::Severity;
use sharetree::link::{Snapshot, View};
use sharetree::prose::{Prose, Target};
use sharetree::report::Report;
use sharetree::tree::NodeKind;
use sharetree::{Document, Edit, Explanation, picture};

use crate::dice::Dice;
use crate::mutate::awkward;

pub fn open(Snapshot { draft, view }: Snapshot, dice: &mut Dice) {
    let Ok(mut document) = Document::open(draft) else {
        return;
    };
    for is_edited in [false, true] {
        let tree = &**document.explanation();
        let mut view = view.clone().within(tree);
        let rows = tree.tree().rows();
        let question = &mut view.question;
        question.node = (question.node).or_else(|| dice.chance(90).then(|| dice.pick(rows)));
        question.other = (question.other).or_else(|| dice.chance(40).then(|| dice.pick(rows)));
        let step = (view.step.as_ref().and_then(|name| tree.walk().find(name)))
            .unwrap_or_else(|| dice.below(tree.walk().steps.len()));
        let actions = look(&document, &view.question, step, dice);
        if is_edited || dice.chance(50) {
            return send(&document, view, dice);
        }
        document = edited(&document, actions, dice);
    }
}

/// Returns the buttons that were offered.
pub fn look(document: &Document, question: &Question, step: usize, dice: &mut Dice) -> Vec<Action> {
    let tree = &**document.explanation();
    let check = |prose: &Prose| {
        for span in &prose.0 {
            if let Some(Target::Node(node) | Target::Cell(CellId { node, .. })) = span.target {
                assert!(tree.tree().contains(node), "it leads nowhere: {prose}");
            }
        }
    };
    let mut actions = Vec::new();
    for finding in tree.findings() {
        check(&finding.message);
        assert!(finding.node.is_none_or(|node| tree.tree().contains(node)));
        actions.extend(finding.actions.iter().cloned());
    }
    drop((
        tree.lines(),
        tree.fields(),
        tree.verdict(),
        tree.agreement(),
    ));

    let node = question.node.unwrap_or(tree.tree().root());
    tree.line(node);
    tree.search(tree.node(node).name);
    for column in tree.all_columns() {
        tree.cell(CellId { node, column });
        let derivation = tree.derivation(CellId { node, column });
        (derivation.formula.iter().chain(&derivation.notes)).for_each(check);
    }
    for _ in 0..6 {
        check(&tree.sentence(dice.below(tree.walk().steps.len())));
    }
    if dice.chance(30) {
        let mut view = picture::View::asking(question, dice.chance(50));
        view.as_tree = dice.chance(30);
        view.scale = dice.below(tree.scales().len().max(1));
        picture::svg(tree, step, &view, Some(dice.pick(&[360, 900])), false);
    }
    let topics = tree.topics(question);
    if !topics.is_empty() {
        for part in tree.answer(topics[dice.below(topics.len())].key, question) {
            match part {
                Part::Paragraph(prose) => check(&prose),
                Part::Table(rows) => rows.iter().flatten().for_each(check),
                Part::Actions(more) => actions.extend(more),
                _ => {}
            }
        }
    }
    actions
}

/// `document` after one of the `actions` or some other edit, if the scheduler allows it.
pub fn edited(document: &Document, actions: Vec<Action>, dice: &mut Dice) -> Document {
    let offered = (!actions.is_empty() && dice.chance(40)).then(|| dice.pick(&actions).effect);
    let outcome = match offered {
        Some(Effect::Edit(edit)) => document.edited(edit),
        Some(Effect::Share(question)) => {
            let excerpt = document.explanation().excerpt(&question);
            Ok(excerpt
                .expect("it was offered")
                .expect("an excerpt opens")
                .0)
        }
        _ => document.edited(any_edit(&**document.explanation(), dice)),
    };
    outcome.unwrap_or_else(|_| document.clone())
}

pub fn any_edit(tree: &dyn Explanation, dice: &mut Dice) -> Edit {
    let [node, parent] = [(); 2].map(|()| dice.pick(tree.tree().rows()));
    let name = awkward(dice).into();
    match dice.below(8) {
        0 => {
            let kind = dice.pick(&[NodeKind::Account, NodeKind::User, NodeKind::Queue]);
            Edit::Add { parent, kind, name }
        }
        1 => Edit::Rename { node, name },
        2 => Edit::Move { node, parent },
        3 => Edit::Remove { node },
        _ => {
            let has_input = |&column: &_| tree.cell(CellId { node, column }).input.is_some();
            let cells = tree
                .all_columns()
                .filter(has_input)
                .map(|column| column.key);
            let fields = tree.node_fields(node).into_iter().map(|field| field.key);
            let keys = Vec::from_iter(cells.chain(fields).chain(["shares"]));
            tree.setting(node, dice.pick(&keys), &name)
        }
    }
}

/// Takes one of the ways out.
fn send(document: &Document, view: View, dice: &mut Dice) {
    let tree = &**document.explanation();
    tree.export();
    let is_anonymous = dice.chance(40);
    let snapshot = match dice.below(8) {
        0 => return drop(serde_json::to_string(&Report(document)).expect("a report is JSON")),
        1 => return drop((Csv(tree).to_string(), Markdown(tree).to_string())),
        _ if is_anonymous => Snapshot::anonymous(document, view),
        _ => Snapshot::reduced(document, view),
    };
    let sent = match dice.chance(5) {
        true => snapshot.fragment(),
        false => snapshot.file(),
    };
    assert_eq!(Snapshot::read(&sent), Some(Ok(snapshot.clone())));
    let way = if is_anonymous { "anonymous" } else { "named" };
    if let Err(refusal) = snapshot.clone().checked(document) {
        // A large tree with nothing amiss is not checked, so no such tree may need it.
        let mut findings = tree.findings().iter().chain(document.before().findings());
        let is_amiss =
            findings.any(|it| it.severity != Severity::Note && it.code != "no-applications");
        assert!(is_amiss, "{way} link of a sound tree: {refusal}\n{sent}");
        return;
    }
    let opened = Document::open(snapshot.draft)
        .unwrap_or_else(|refusal| panic!("{way} link {}: {refusal}\n{sent}", refusal.code));
    let again = &**opened.explanation();
    let has_same_rows = tree.tree().rows() == again.tree().rows();
    assert!(has_same_rows, "{way} link has other rows:\n{sent}");
    for _ in 0..4 {
        let node = dice.pick(tree.tree().rows());
        for column in tree.all_columns() {
            let [was, is] =
                [tree, again].map(|it| numbers(&it.cell(CellId { node, column }).value));
            let key = column.key;
            assert!(
                was == is,
                "{way} link: {key} of {node:?} was {was}, is {is}\n{sent}"
            );
        }
    }
}

/// As text, so that NaN equals itself. Words are left out, as they may be names.
fn numbers(value: &Value) -> String {
    match value {
        Value::Text(_) => String::new(),
        Value::Vector(parts) => parts.iter().map(|part| numbers(&part.1)).collect(),
        number => format!("{number:?}"),
    }
}
