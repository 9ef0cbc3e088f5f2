//! Links to one answer.

use sharetree::answer::{Effect, Question};
use sharetree::cell::Value;
use sharetree::link::{Snapshot, View};
use sharetree::{Document, Edit, NodeId};

use crate::asking::*;
use crate::recording::*;

/// What "Link to this answer" gives under `topic`.
fn offered(document: &Document, topic: &str, asked: &Question) -> Option<(Document, View)> {
    let Effect::Share(question) = effects(document, topic, asked).pop()? else {
        return None;
    };
    document.explanation().excerpt(&question).unwrap()
}

/// The link to an answer is short, and gives its users the values and the answer of the whole.
fn excerpt_faults(document: &Document, user: NodeId, other: NodeId) -> Vec<String> {
    let asked = Question {
        node: Some(user),
        other: Some(other),
        ..Question::default()
    };
    let Some((part, view)) = offered(document, "ahead", &asked) else {
        return vec!["no link".into()];
    };
    let fragment = Snapshot::reduced(&part, view).fragment();
    let Snapshot { draft, view } = Snapshot::read(&fragment).unwrap().unwrap();
    let (whole, part) = (document.explanation(), Document::open(draft).unwrap());
    let mut faults = Vec::new();
    if fragment.len() > 1900 {
        faults.push(format!("{} characters", fragment.len()));
    }
    for (was, is) in [
        (user, view.question.node.unwrap()),
        (other, view.question.other.unwrap()),
    ] {
        for column in whole.algorithm().columns {
            let (was, is) = (
                cell(&**whole, was, column.key),
                cell(&**part.explanation(), is, column.key),
            );
            if was.text != is.text || (was.value == Value::Unset) != (is.value == Value::Unset) {
                faults.push(format!(
                    "{}: {} {:?} for {}\n{}",
                    column.name,
                    is.text,
                    is.known,
                    was.text,
                    part.draft().text
                ));
            }
        }
    }
    let warnings = part
        .explanation()
        .findings()
        .iter()
        .filter(|finding| finding.severity != sharetree::finding::Severity::Note);
    faults.extend(
        warnings
            .filter(|finding| finding.code != "shares-overflow")
            .map(ToString::to_string),
    );
    faults
}

fn excerpts(document: &Document) -> Vec<String> {
    let users = users(document);
    let pairs = (0..users.len())
        .step_by(users.len() / 12 + 1)
        .map(|index| (users[index], users[(index * 7 + 1) % users.len()]));
    pairs
        .filter(|pair| pair.0 != pair.1)
        .flat_map(|(user, other)| excerpt_faults(document, user, other))
        .collect()
}

#[test]
fn a_link_to_an_answer_keeps_its_values() {
    check_all(&committed(), |case| excerpts(&open(&case.listing())));
    assert_eq!(excerpts(&open(&large())), [""; 0]);
    assert_eq!(
        excerpts(&open(
            &case("ft-one-account-among-110")
                .file("sshare-A-al.txt")
                .unwrap()
        )),
        [""; 0]
    );
}

#[test]
fn a_link_to_an_answer_keeps_where_the_places_were_lost() {
    let campus = open(&case("ft-campus").listing());
    let (part, _) = offered(&campus, "why", &question(&campus, &["dev"])).unwrap();
    let table = |document: &Document| {
        ask(document, "why", &["dev"])
            .split("On the way down")
            .nth(1)
            .unwrap()
            .to_string()
    };
    assert_eq!(table(&part), table(&campus));
}

#[test]
fn a_link_to_an_answer_opens_on_its_deciding_step() {
    let campus = open(&case("ft-campus").listing());
    // The answer about one user leaves out whom they are compared with.
    for (topic, names, group) in [
        ("why", ["eli", "dev"], "root"),
        ("ahead", ["eli", "dev"], "physics"),
        ("ahead", ["eli", "cho"], "science"),
        ("ahead", ["eli", "mei"], "root"),
    ] {
        let (part, view) = offered(&campus, topic, &question(&campus, &names)).unwrap();
        let step = view.step.unwrap();
        assert_eq!(
            (part.explanation().node(step.node).name, &*step.kind),
            (group, "sort")
        );
        assert_eq!(view.question.other.is_some(), topic == "ahead");
    }
}

#[test]
fn cutting_usage_in_an_excerpt_lowers_no_bound() {
    let whole = open(&large());
    let mut tried = 0;
    for user in users(&whole).into_iter().step_by(997) {
        let asked = Question {
            node: Some(user),
            ..Question::default()
        };
        let (part, view) = offered(&whole, "why", &asked).unwrap();
        let (tree, user) = (part.explanation(), view.question.node.unwrap());
        let account = tree.tree().parent(user).unwrap();
        let usage = cell(&**tree, account, "usage").value.number().unwrap();
        let is_plain = |node| {
            cell(&**tree, node, "level_fs")
                .value
                .number()
                .is_some_and(f64::is_normal)
        };
        if account == tree.tree().root() || !is_plain(user) || !is_plain(account) {
            continue;
        }
        let after = part
            .edited(Edit::set(account, "usage", (usage / 7.0).to_string()))
            .unwrap();
        let after = cell(&**after.explanation(), user, "fairshare");
        let least = after
            .range
            .map_or(after.value.number(), |range| Some(range.0));
        assert!(
            least.unwrap() >= fairshare(&part, user) - 1e-9,
            "{}\n{}",
            after.text,
            part.draft().text
        );
        tried += 1;
    }
    assert!(tried >= 3, "{tried}");
}
