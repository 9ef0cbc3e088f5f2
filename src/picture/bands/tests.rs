use crate::picture::{Group, Hit, Scene, View, scene};
use crate::scheduler::SCHEDULERS;
use crate::{Document, Explanation};

fn of_class<'a>(scene: &'a Scene, class: &'a str) -> impl Iterator<Item = &'a Group> {
    (scene.groups.iter()).filter(move |group| group.class.split(' ').any(|each| each == class))
}

/// The width of the first rectangle of that class.
fn width(group: &Group, class: &str) -> i32 {
    let shape = group.shapes.iter().find(|shape| shape.class == class);
    shape.unwrap().attributes[2].1.parse().unwrap()
}

fn finished(explanation: &dyn Explanation, view: &View) -> Scene {
    scene(explanation, explanation.walk().last_step(), view, 1000)
}

/// Queues under the root, with these weights.
fn weighted(weights: impl Iterator<Item = usize>) -> Document {
    let (mut names, mut text) = (Vec::new(), String::new());
    for (at, weight) in weights.enumerate() {
        names.push(format!("q{at}"));
        text += &format!("yarn.scheduler.capacity.root.q{at}.capacity={weight}w\n");
    }
    text += &format!("yarn.scheduler.capacity.root.queues={}\n", names.join(","));
    Document::open(text.as_str()).unwrap()
}

#[test]
fn bands_stay_apart_and_inside_at_every_step_of_every_example() {
    for example in SCHEDULERS.iter().flat_map(|scheduler| scheduler.examples()) {
        let document = Document::open(example.text).unwrap();
        let explanation = &**document.explanation();
        let steps = 0..=explanation.walk().last_step();
        for (step, room) in steps.flat_map(|step| [(step, 340), (step, 1000)]) {
            for scale in 0..explanation.scales().len() {
                let mut view = View::default();
                view.scale = scale;
                let scene = scene(explanation, step, &view, room);
                let place = format!("{}, step {step}", example.title);
                assert!(scene.groups.is_sorted_by(|a, b| a.key < b.key), "{place}");
                let bands: Vec<_> = of_class(&scene, "band")
                    .filter(|it| !it.class.contains("unseen"))
                    .collect();
                assert!(!bands.is_empty(), "{place}");
                for (at, a) in bands.iter().enumerate() {
                    let right = a.x + width(a, "body");
                    let apart =
                        |b: &&Group| a.y != b.y || right <= b.x || b.x + width(b, "body") <= a.x;
                    assert!(right <= room && bands[..at].iter().all(apart), "{place}");
                }
            }
        }
    }
}

#[test]
fn a_band_is_as_wide_as_its_share() {
    let document = weighted([3, 1].into_iter());
    let scene = finished(&**document.explanation(), &View::default());
    // Each leaves a gap of 3 pixels.
    let widths: Vec<_> = of_class(&scene, "band")
        .map(|it| width(it, "body") + 3)
        .collect();
    assert_eq!(widths[1] + widths[2], widths[0]);
    assert!((widths[1] - 3 * widths[2]).abs() <= 2, "{widths:?}");
}

#[test]
fn five_thousand_siblings_make_a_small_picture_in_which_any_can_be_reached() {
    let document = weighted((0..5000).map(|at| if at % 500 == 0 { 400 } else { 1 }));
    let explanation = &**document.explanation();
    let mut view = View::default();
    view.selection = explanation.search("q4321").first().copied();
    let scene = finished(explanation, &view);
    assert!(scene.groups.len() < 50);
    assert_eq!(of_class(&scene, "selected").count(), 2);

    let Some(Hit::Page(place)) = of_class(&scene, "turn").last().unwrap().hit else {
        panic!("there are later queues");
    };
    view.page = Some(place);
    let turned = finished(explanation, &view);
    let first = of_class(&turned, "member").next().unwrap().node.unwrap();
    assert_eq!(explanation.node(first).name, "q4326");
}

#[test]
fn siblings_beyond_five_thousand_are_counted_and_said_not_to_be_to_scale() {
    let document = weighted(std::iter::repeat_n(1, 8000));
    let scene = finished(&**document.explanation(), &View::default());
    let titles: Vec<_> = of_class(&scene, "crowd")
        .flat_map(|it| it.title.as_deref())
        .collect();
    assert_eq!(
        titles,
        ["5,000 small queues", "3,000 more queues, not to scale"]
    );
}

#[test]
fn a_queue_that_gets_nothing_has_a_dashed_band_beside_a_sibling_that_gets_all() {
    let yunikorn = "partitions: [{name: default, queues: [{name: root, queues: [{name: team, queues: \
        [{name: bare}, {name: full, resources: {guaranteed: {memory: 1Gi}}}]}]}]}]";
    let capacity = ["queues=bare,full", "bare.capacity=0", "full.capacity=100"]
        .map(|line| format!("yarn.scheduler.capacity.root.{line}\n"))
        .concat();
    let fair = |setting| {
        format!(
            "<allocations><queue name='bare'>{setting}</queue><queue name='full'/></allocations>"
        )
    };
    for (text, words) in [
        (yunikorn, "no guarantee"),
        (&capacity, "0 MB"),
        (&fair("<weight>0</weight>"), "0 MB"),
        (
            &fair("<schedulingPolicy>drf</schedulingPolicy>"),
            "no share",
        ),
    ] {
        let document = Document::open(text).unwrap();
        let explanation = &**document.explanation();
        let scene = finished(explanation, &View::default());
        let [bare, full] = ["bare", "full"].map(|name| {
            let is_named = |it: &&Group| explanation.node(it.node.unwrap()).name == name;
            of_class(&scene, "band").find(is_named).unwrap()
        });
        assert!(bare.class.contains("open") && !full.class.contains("open"));
        assert_eq!((width(bare, "body"), full.x - bare.x), (101, 104), "{text}");
        assert!(format!("{:?}", bare.shapes).contains(words), "{text}");
        let says_what = format!("{:?}", scene.groups).contains("bands show guarantees");
        assert_eq!(says_what, text == yunikorn, "{text}");
    }
}
