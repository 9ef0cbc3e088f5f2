//! What holds for any text, any edits and any way of reaching a step.

use proptest::prelude::*;
use proptest::sample::Index;
use sharetree::answer::Question;
use sharetree::cell::CellId;
use sharetree::picture;
use sharetree::tree::NodeKind;
use sharetree::{Document, Draft, Edit, Explanation, NodeId, Settings};

use crate::mangle::{self, Dice};
use crate::recording::*;
use crate::seeded;

fn small_listings() -> Vec<String> {
    let forms = [
        "sshare-alP.txt",
        "sshare-a.txt",
        "sshare-a-o.txt",
        "sshare-aU.txt",
        "user-sshare.txt",
        "sacctmgr-dump.txt",
        "scontrol-assoc_mgr.txt",
    ];
    let cases = committed()
        .into_iter()
        .filter(|case| case.associations().len() < 30);
    cases
        .flat_map(|case| forms.map(|form| case.file(form)))
        .flatten()
        .collect()
}

fn edit() -> impl Strategy<Value = Edit> {
    let node = || (0..24_u32).prop_map(NodeId);
    let value = prop::sample::select(
        &[
            "0",
            "1",
            "7",
            "parent",
            "0.5",
            "1e-300",
            "1e30",
            "4294967293",
            "x",
        ][..],
    );
    let field = prop::sample::select(&["shares", "usage", "left_behind"][..]);
    let kind = prop::sample::select(&[NodeKind::User, NodeKind::Account][..]);
    prop_oneof![
        4 => (node(), field, value).prop_map(|(node, field, value)| Edit::set(node, field, value)),
        1 => (node(), kind, "[a-c]").prop_map(|(parent, kind, name)| Edit::Add { parent, kind, name }),
        1 => (node(), "[a-c]").prop_map(|(node, name)| Edit::Rename { node, name }),
        1 => (node(), node()).prop_map(|(node, parent)| Edit::Move { node, parent }),
        1 => node().prop_map(|node| Edit::Remove { node }),
    ]
}

/// A recording, mangled, with some of its words replaced.
fn text() -> impl Strategy<Value = String> {
    let words = prop::sample::select(
        &[
            "0",
            "1",
            "inf",
            "parent",
            "root",
            "",
            "0.000000",
            "1.000000",
            "1e308",
            "18446744073709551615",
            "4294967295",
            "1e-320",
        ][..],
    );
    let swaps = prop::collection::vec((any::<Index>(), words), 0..4);
    (prop::sample::select(small_listings()), any::<u64>(), swaps).prop_map(
        |(clean, seed, swaps)| {
            let mut text = if seed % 2 == 0 {
                mangle::at_random(&clean, &mut Dice(seed)).0
            } else {
                clean
            };
            for (index, word) in swaps {
                let numbers: Vec<_> = text
                    .split(['|', ' '])
                    .filter(|word| word.parse::<f64>().is_ok())
                    .collect();
                if !numbers.is_empty() {
                    let old = *index.get(&numbers);
                    let start = old.as_ptr() as usize - text.as_ptr() as usize;
                    text.replace_range(start..start + old.len(), word);
                }
            }
            text
        },
    )
}

fn document() -> impl Strategy<Value = Document> {
    let algorithm =
        prop::sample::select(&["", "", "", "fair-tree", "classic", "depth-oblivious"][..]);
    let users = prop::sample::select(&["", "", "", "7", "1000"][..]);
    let edits = prop::collection::vec(edit(), 0..6);
    (text(), algorithm, users, edits).prop_filter_map(
        "unreadable",
        |(text, algorithm, users, edits)| {
            let settings = Settings::default()
                .with("algorithm", algorithm)
                .with("users", users);
            let opened = Document::open(Draft {
                settings,
                ..text.as_str().into()
            })
            .ok()?;
            Some(edits.into_iter().fold(opened, |document, edit| {
                document.edited(edit).unwrap_or(document)
            }))
        },
    )
}

fn cells(tree: &dyn Explanation) -> impl Iterator<Item = CellId> {
    let columns = tree.algorithm().columns;
    tree.tree()
        .rows()
        .iter()
        .flat_map(move |&node| columns.iter().map(move |&column| CellId { node, column }))
}

/// All that a step shows.
fn shown(tree: &dyn Explanation, step: usize) -> String {
    let revealed: Vec<_> = cells(tree)
        .map(|id| tree.cell(id))
        .filter(|cell| cell.revealed <= step)
        .map(|cell| cell.text)
        .collect();
    format!(
        "{} {revealed:?} {:?}",
        tree.sentence(step),
        picture::scene(tree, step, &picture::View::default(), 900)
    )
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn nothing_panics_or_says_nan(document in document(), pick in any::<[Index; 2]>()) {
        let tree = &**document.explanation();
        let [node, other] = pick.map(|index| Some(*index.get(tree.tree().rows())));
        let question = Question { node, other, ..Question::default() };
        let mut said = format!("{:?} {:?} {:?}", tree.findings(), tree.agreement(), tree.fields());
        for topic in tree.topics(&question) {
            said += &format!("{:?}", tree.answer(topic.key, &question));
        }
        for id in cells(tree) {
            said += &format!("{:?} {:?}", tree.cell(id), tree.derivation(id));
        }
        for step in 0..=tree.walk().last_step() {
            let node = tree.walk().steps[step].node;
            said += &format!("{} {:?} {}", tree.sentence(step), tree.rung(&[node], step), tree.counter(step));
        }
        let nan = said.find("NaN").map(|at| &said[said.floor_char_boundary(at.saturating_sub(300))..at]);
        prop_assert_eq!(nan, None);
    }

    #[test]
    fn the_last_step_shows_every_value(document in document()) {
        let tree = &**document.explanation();
        let last = tree.walk().last_step();
        prop_assert!(cells(tree).all(|id| tree.cell(id).revealed <= last));
        for &user in tree.tree().rows().iter().filter(|&&node| tree.node(node).kind == NodeKind::User) {
            let rung = tree.rung(&[user], last).unwrap();
            if let Some(value) = cell(tree, user, "fairshare").value.number() {
                prop_assert!((rung.result.parse::<f64>().unwrap() - value).abs() <= 5.1e-4);
            }
        }
    }

    #[test]
    fn edits_one_by_one_equal_edits_all_at_once(document in document()) {
        let (stepwise, replayed) = (document.explanation(), Document::open(document.draft().clone()).unwrap());
        for id in cells(&**stepwise) {
            prop_assert_eq!(stepwise.cell(id), replayed.explanation().cell(id));
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_step_is_the_same_however_it_is_reached(document in document(), seeks in any::<[Index; 5]>()) {
        let fresh = || Document::open(document.draft().clone()).unwrap();
        let steps = 0..document.explanation().walk().steps.len();
        let forwards: Vec<_> = steps.clone().map(|step| shown(&**document.explanation(), step)).collect();
        let backwards = fresh();
        for step in steps.clone().rev() {
            prop_assert_eq!(&shown(&**backwards.explanation(), step), &forwards[step]);
        }
        for step in seeks.map(|seek| seek.index(steps.len())) {
            let sought = fresh();
            let walk = sought.explanation().walk();
            prop_assert_eq!(walk.find(&walk.name_of(step)), Some(step));
            prop_assert_eq!(&shown(&**sought.explanation(), step), &forwards[step]);
        }
    }
}
