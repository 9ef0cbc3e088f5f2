//! The part of a tall picture that a page draws.

use sharetree::picture::{self, Scene, View};

use crate::recording::{find, open};

/// The heights at which an edge's path starts and ends.
fn heights(path: &str) -> (i32, i32) {
    let numbers = path.split(|it: char| !it.is_ascii_digit() && it != '-');
    let numbers: Vec<i32> = numbers.filter_map(|it| it.parse().ok()).collect();
    (numbers[1], numbers[numbers.len() - 1])
}

fn edges(scene: &Scene) -> Vec<(i32, i32)> {
    let edges = scene.groups.iter().filter(|group| group.class == "edge");
    edges
        .map(|edge| heights(&edge.shapes[0].attributes[0].1))
        .collect()
}

#[test]
fn an_edge_stays_if_it_passes_through_the_view() {
    let mut text = String::from("Account|User|RawShares|RawUsage\nroot|||\n");
    for depth in 1..=80 {
        let indent = " ".repeat(depth);
        // Some users are sorted after the account beside them, and so hang on a long edge.
        let usage = if depth % 10 == 0 {
            1_000_000 / depth.pow(2)
        } else {
            0
        };
        text += &format!("{indent}a{depth}||1000|\n{indent} a{depth}|u{depth}|1|{usage}\n");
    }
    let document = open(&text);
    let tree = &**document.explanation();
    let step = tree.walk().visit(find(tree, "u80")).reached as usize;
    let mut scene = picture::scene(tree, step, &View::default(), 900);
    let (all, view) = (edges(&scene), scene.height / 2..scene.height / 2 + 300);
    scene.crop(view.clone());

    let kept = edges(&scene);
    let is_seen = |edge: &&(i32, i32)| edge.0 < view.end && edge.1 > view.start;
    assert!(
        all.iter()
            .any(|edge| edge.0 < view.start - 500 && edge.1 > view.end + 500)
    );
    assert!(all.iter().filter(is_seen).all(|edge| kept.contains(edge)));
    assert!(
        kept.len() < all.len() / 4,
        "{} of {}",
        kept.len(),
        all.len()
    );
}
