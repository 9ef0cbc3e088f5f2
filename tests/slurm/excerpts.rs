//! Links to one answer.

use sharetree::answer::{Effect, Question};
use sharetree::cell::Value;
use sharetree::link::{Snapshot, View};
use sharetree::{Document, NodeId};

use crate::asking::*;
use crate::recording::*;

/// The link to an answer is short, and gives its users the values and the answer of the whole.
fn excerpt_faults(document: &Document, user: NodeId, other: NodeId) -> Vec<String> {
    let asked = Question {
        node: Some(user),
        other: Some(other),
        ..Question::default()
    };
    let Some(Effect::Share(shared)) = effects(document, "ahead", &asked).pop() else {
        return vec!["no link".into()];
    };
    let (draft, question) = *shared;
    let fragment = Snapshot {
        draft,
        view: View {
            question,
            step: None,
        },
    }
    .fragment();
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
    let Some(Effect::Share(shared)) = effects(&campus, "why", &question(&campus, &["dev"])).pop()
    else {
        panic!("no link");
    };
    let table = |document: &Document| {
        ask(document, "why", &["dev"])
            .split("On the way down")
            .nth(1)
            .unwrap()
            .to_string()
    };
    assert_eq!(table(&Document::open(shared.0).unwrap()), table(&campus));
}
