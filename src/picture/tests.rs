use super::*;
use crate::Document;

fn tree(accounts: usize, users: usize) -> Document {
    let mut text = String::from("Account|User|RawShares|RawUsage\nroot|||\n");
    for account in 0..accounts {
        text += &format!(" a{account}||1|\n");
        for user in 0..users {
            text += &format!(
                "  a{account}|u{account}x{user}|1|{}\n",
                (account + user * 7) % 5
            );
        }
    }
    Document::open(text.as_str()).unwrap()
}

fn of_class<'a>(scene: &'a Scene, class: &'a str) -> impl Iterator<Item = &'a Group> {
    (scene.groups.iter()).filter(move |group| group.class.split(' ').any(|each| each == class))
}

#[test]
fn every_step_has_unique_keys_and_no_boxes_on_top_of_each_other() {
    for (document, width) in [(tree(3, 4), 900), (tree(3, 4), 340), (tree(12, 20), 900)] {
        let explanation = &**document.explanation();
        let mut view = View::default();
        view.selection = explanation.search("u2x3").first().copied();
        for step in 0..=explanation.walk().last_step() {
            let scene = scene(explanation, step, &view, width);
            assert_eq!(scene.width, width);
            assert!(scene.groups.is_sorted_by(|a, b| a.key < b.key));
            let nodes: Vec<_> = of_class(&scene, "node").collect();
            for (at, a) in nodes.iter().enumerate() {
                let apart = |b: &&Group| a.x != b.x || (a.y - b.y).abs() >= grid::BOX_HEIGHT;
                assert!(nodes[..at].iter().all(apart), "step {step}");
            }
        }
    }
}

#[test]
fn a_large_tree_has_a_small_picture_that_shows_the_walk() {
    let document = tree(50, 400);
    let explanation = &**document.explanation();
    for step in (0..explanation.walk().last_step()).step_by(97) {
        let scene = scene(explanation, step, &View::default(), 900);
        assert!(scene.groups.len() < 100);
        let current = of_class(&scene, "current").find_map(|group| group.node);
        assert_eq!(current, Some(explanation.walk().steps[step].node));
    }
}

#[test]
fn a_click_on_a_fold_shows_more_siblings() {
    let document = tree(40, 2);
    let explanation = &**document.explanation();
    let mut view = View::default();
    let before = scene(explanation, 0, &view, 900);
    let Some(Hit::Reveal(node, places)) = of_class(&before, "fold").next().unwrap().hit.clone()
    else {
        panic!("a fold reveals");
    };
    view.reveal(node, places);
    let after = scene(explanation, 0, &view, 900);
    assert_eq!(
        of_class(&after, "node").count(),
        of_class(&before, "node").count() + 12
    );
}

#[test]
fn long_names_lose_their_middle() {
    assert_eq!(scene::fitted("physics", 100), "physics");
    assert_eq!(scene::fitted("åbcdeghknopq0123", 76), "åbcd…0123");
    assert_eq!(scene::fitted("åbcdeghknopq0123", 75), "åbc…123");
}
