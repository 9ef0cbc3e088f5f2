//! Steps, sentences, derivations, bands and answers.

use sharetree::answer::{Effect, Part, Question};
use sharetree::cell::CellId;
use sharetree::{Document, Explanation};

use crate::{CLUSTER, node, open, open_with, scheduler, value};

fn teams() -> Document {
    open_with(scheduler().examples()[0].text, &[CLUSTER])
}

fn ask(explanation: &dyn Explanation, path: &str, topic: &str) -> Vec<Part> {
    let question = Question {
        node: Some(node(explanation, path)),
        ..Question::default()
    };
    assert!(
        explanation
            .topics(&question)
            .iter()
            .any(|each| each.key == topic)
    );
    explanation.answer(topic, &question)
}

fn opening(parts: &[Part]) -> String {
    match &parts[0] {
        Part::Paragraph(prose) => prose.to_string(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_walk_tells_of_each_queue_as_it_reveals_it() {
    let document = teams();
    let explanation = &**document.explanation();
    let reports = node(explanation, "root.analytics.reports");
    let reached = explanation.walk().visit(reports).reached as usize;
    assert_eq!(
        [reached, reached + 1].map(|step| explanation.sentence(step).to_string()),
        [
            "reports gets 50% of analytics’s 40%, which is 20% of the cluster. It is guaranteed 20,480 MB, 20 vcores.",
            "When others are idle, reports can grow to 60% of analytics’s ceiling of 80%, which is 48% of the cluster: 49,152 MB, 48 vcores.",
        ]
    );
    let band = |step| {
        let band = explanation.band(reports, 1, step);
        [band.share, band.ceiling].map(|mark| mark.map(|mark| mark.amount))
    };
    assert_eq!(
        [reached - 1, reached, reached + 1].map(band),
        [[None, None], [Some(20.0), None], [Some(20.0), Some(48.0)]]
    );
}

#[test]
fn rounding_is_explained_where_it_shows() {
    let document = open("root.queues=a,b root.a.capacity=90 root.b.capacity=10");
    let explanation = &**document.explanation();
    let notes = |path| {
        let cell = CellId {
            node: node(explanation, path),
            column: explanation.column("effective_min").unwrap(),
        };
        explanation
            .derivation(cell)
            .notes
            .iter()
            .map(ToString::to_string)
            .collect::<String>()
    };
    assert_eq!(
        value(&document, "root.a", "effective_min")["memory"],
        92_159
    );
    assert!(
        notes("root.a").contains("On paper it is 92,160 MB")
            && notes("root.a").contains("0.899999976")
    );
    assert!(!notes("root.b").contains("On paper"));
}

#[test]
fn a_stuck_job_is_told_how_many_can_run() {
    let document = teams();
    // 2,048 MB a master, under limits of 2,048 MB for a user and 5,120 MB for the queue.
    let answer = opening(&ask(
        &**document.explanation(),
        "root.analytics.reports",
        "accepted",
    ));
    assert!(
        answer.starts_with(
            "One user can run only 1 job at once in reports, and all users together 2."
        ),
        "{answer}"
    );
    let stopped = open("root.queues=a root.a.capacity=100 root.a.state=STOPPED");
    assert!(
        opening(&ask(&**stopped.explanation(), "root.a", "accepted")).starts_with("a is stopped")
    );
}

#[test]
fn the_offered_factor_lets_one_user_fill_the_queue() {
    let document = teams();
    let path = "root.analytics.reports";
    let parts = ask(&**document.explanation(), path, "one-user");
    assert!(
        opening(&parts).contains("guarantee of reports, which in whole containers is 20,480 MB")
    );
    let edit = parts.iter().find_map(|part| match part {
        Part::Actions(actions) => match &actions[0].effect {
            Effect::Edit(edit) => Some(edit.clone()),
            _ => None,
        },
        _ => None,
    });
    let edited = document.edited(edit.unwrap()).unwrap();
    assert!(opening(&ask(&**edited.explanation(), path, "one-user")).contains("enough to fill"));
    let Part::Table(rows) = &ask(&**edited.explanation(), path, "changes")[2] else {
        panic!("no table of changes");
    };
    let rows: Vec<String> = rows
        .iter()
        .map(|row| row.iter().map(|cell| format!("{cell}|")).collect())
        .collect();
    assert!(
        rows[1..3]
            == [
                "reports in analytics|||",
                "User limit|20,480\u{a0}MB|▲\u{a0}49,152\u{a0}MB|"
            ],
        "{rows:?}"
    );
}

/// The whole answer about `a`, one of two equal queues, with these further settings.
fn about_a(pairs: &str, topic: &str) -> String {
    let text = crate::lines(&format!(
        "root.queues=a,b root.a.capacity=50 root.b.capacity=50 {pairs}"
    ));
    let sizes = (
        "cluster",
        "@memory=102400,vcores=100;gpu@memory=8192,vcores=8",
    );
    let document = open_with(
        &text,
        &[if pairs.contains("gpu") {
            sizes
        } else {
            CLUSTER
        }],
    );
    let words = |part: &Part| match part {
        Part::Paragraph(prose) => format!("{prose} "),
        Part::Table(rows) => rows
            .iter()
            .flatten()
            .map(|cell| format!("{cell}|"))
            .collect(),
        Part::Actions(actions) => actions.iter().map(|action| action.label.clone()).collect(),
        _ => String::new(),
    };
    ask(&**document.explanation(), "root.a", topic)
        .iter()
        .map(words)
        .collect()
}

#[test]
fn answers_tell_of_the_limit_that_binds() {
    let gpu =
        "root.a.accessible-node-labels.gpu.capacity=100 root.a.default-node-label-expression=gpu";
    let (idle, low) = (
        "root.a.capacity=0 root.b.capacity=100",
        "root.a.maximum-capacity=20",
    );
    let stuck = [
        (
            "root.a.maximum-applications=2",
            "only 2 jobs at once. Any more are rejected",
            "Raise",
        ),
        (
            "root.a.user-limit-factor=0",
            "every job is rejected",
            "at once",
        ),
        (
            "root.a.maximum-am-resource-percent=50",
            "all users together 50.",
            "1,250",
        ),
        (
            "root.a.maximum-am-resource-percent=50 root.a.user-limit-factor=0.2",
            "One user can run only 6 jobs",
            "only 5 jobs",
        ),
        ("root.a.max-parallel-apps=0", "no job starts", "Raise"),
        ("root.a.max-parallel-apps=1", "only 1 job at once", "Raise"),
        (
            gpu,
            "`gpu` unless they ask for another, so its limits count. a runs only 1 job",
            "5 jobs",
        ),
        ("", "2,048 MB (1,536 MB rounded up", "rejected"),
    ];
    let why = [
        (idle, "every job is rejected", "idle"),
        (idle, "No user can start", "can fill"),
        ("root.a.state=STOPPED", "a is stopped", "can grow"),
        (low, "below its guarantee", "can grow"),
        (low, "one user may hold 20,480 MB", "hold 51,200"),
        (
            "root.a.capacity=50%",
            "cannot read the capacity",
            "guaranteed",
        ),
    ];
    for (topic, cases) in [("accepted", &stuck[..]), ("why", &why)] {
        for (pairs, said, unsaid) in cases {
            let answer = about_a(pairs, topic);
            assert!(
                answer.contains(said) && !answer.contains(unsaid),
                "{pairs}: {answer}"
            );
        }
    }
}

#[test]
fn a_file_that_cannot_be_refreshed_says_so_before_any_edit() {
    let document = open(
        "root.queues=a root.a.capacity=[memory=1024] root.a.auto-queue-creation-v2.enabled=true",
    );
    let answer = document
        .explanation()
        .verdict()
        .unwrap()
        .summary
        .to_string();
    assert!(
        answer.ends_with("would start on this, but would refuse it as a refresh, even unchanged."),
        "{answer}"
    );
}

#[test]
fn only_a_leaf_created_the_older_way_is_exempt_from_its_limit_on_jobs() {
    let about_new = |switch: &str, template: &str| {
        let document = open(&format!(
            "maximum-applications=3 root.queues=a root.a.capacity=100 root.a.{switch}.enabled=true {template}.maximum-applications=0"
        ));
        let parent = crate::node(&**document.explanation(), "root.a");
        let document = document
            .edited(sharetree::Edit::set(parent, "!create", "x"))
            .unwrap();
        opening(&ask(&**document.explanation(), "root.a.x", "accepted"))
    };
    let older = about_new(
        "auto-create-child-queue",
        "root.a.leaf-queue-template.capacity=100 root.a.leaf-queue-template",
    );
    assert!(
        older.contains("only 3 jobs at once. Any more are rejected"),
        "{older}"
    );
    let newer = about_new(
        "auto-queue-creation-v2",
        "root.a.auto-queue-creation-v2.leaf-template",
    );
    assert!(newer.contains("every job is rejected"), "{newer}");
}
