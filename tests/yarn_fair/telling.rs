//! Sentences, derivations, answers and the rising water.

use sharetree::answer::{Part, Question};
use sharetree::cell::{CellId, Known};
use sharetree::{Document, Edit};

use crate::{CLUSTER, draft, example, file, open, queue};

fn cell(document: &Document, path: &str, key: &str) -> CellId {
    let column = document.explanation().column(key).unwrap();
    CellId {
        node: queue(document, path),
        column,
    }
}

fn answer(document: &Document, topic: &str, path: &str) -> String {
    let question = Question {
        node: Some(queue(document, path)),
        ..Question::default()
    };
    let lines = document
        .explanation()
        .answer(topic, &question)
        .into_iter()
        .flat_map(|part| match part {
            Part::Paragraph(prose) => vec![prose.to_string()],
            Part::Table(rows) => (rows
                .iter()
                .map(|row| row.iter().map(|it| format!("{it}|")).collect()))
            .collect(),
            _ => Vec::new(),
        });
    lines.collect::<Vec<String>>().join("\n")
}

#[test]
fn the_water_passes_a_cap_and_a_floor_and_settles() {
    let document = open(example(0));
    let (tree, root) = (document.explanation(), queue(&document, "root"));
    let memory = |path, step| {
        tree.band(queue(&document, path), 0, step)
            .share
            .map(|it| it.amount)
    };
    let seen: Vec<_> = (0..5)
        .map(|step| {
            (
                tree.level(root, 0, step).map(|it| it.height),
                memory("root.default", step),
                memory("root.streaming", step),
            )
        })
        .collect();
    assert_eq!(
        seen,
        [
            (None, None, None),
            (Some(0.0), Some(0.0), Some(12_288.0)),
            (Some(6400.0), Some(6400.0), Some(12_288.0)),
            (Some(12_288.0), Some(6400.0), Some(12_288.0)),
            (Some(16_000.0), Some(6400.0), Some(16_000.0)),
        ]
    );
    for (step, words) in [
        (
            1,
            "streaming starts on its floor (its minimum) of 12,288 MB.",
        ),
        (2, "default reaches its cap of 6,400 MB and stops growing."),
        (3, "That lifts streaming off its floor"),
        (4, "production gets 48,000 MB"),
    ] {
        assert!(
            tree.sentence(step).to_string().contains(words),
            "{}",
            tree.sentence(step)
        );
    }
}

#[test]
fn the_am_limit_says_where_each_part_came_from() {
    let text = file("\n<queueMaxAMShareDefault>0.1</queueMaxAMShareDefault><queue name='a'/>");
    let document = Document::open(draft(&text, &[("cluster", "memory=10240,vcores=8")])).unwrap();
    let derivation = document
        .explanation()
        .derivation(cell(&document, "root.a", "am_limit"));
    assert_eq!(
        derivation.formula[1].to_string(),
        "10,240 MB × 0.1 → 1,025 MB"
    );
    let notes: String = derivation.notes.iter().map(ToString::to_string).collect();
    for words in [
        "the file’s `queueMaxAMShareDefault`, on line 2",
        "a hair too high",
        "no instantaneous share of vcores",
    ] {
        assert!(notes.contains(words), "{notes}");
    }
    assert!(answer(&document, "waiting", "root.a").contains("Not even one master of 2,048 MB"));
}

#[test]
fn what_rests_on_an_assumption_is_marked() {
    let known = |settings: &[(&str, &str)]| {
        let document = Document::open(draft(example(0), settings)).unwrap();
        ["weight", "steady_fair_share", "instantaneous_fair_share"].map(|key| {
            document
                .explanation()
                .cell(cell(&document, "root.research", key))
                .known
        })
    };
    assert_eq!(known(&[]), [Known::Given, Known::Inferred, Known::Inferred]);
    assert_eq!(
        known(&[CLUSTER]),
        [Known::Given, Known::Computed, Known::Inferred]
    );
    assert_eq!(
        known(&[CLUSTER, ("busy", "root")]),
        [Known::Given, Known::Computed, Known::Computed]
    );
}

#[test]
fn answers_show_before_and_after_and_what_a_new_queue_gets() {
    let document = open(example(0));
    let idle = Edit::set(queue(&document, "root.research"), "activity", "idle");
    let changes = answer(&document.edited(idle).unwrap(), "changes", "root");
    assert!(
        changes
            .contains("production|||\nInstantaneous share|48,000\u{a0}MB|▲\u{a0}72,000\u{a0}MB|"),
        "{changes}"
    );
    assert!(!changes.contains("Steady"), "{changes}");

    let created = answer(&open(example(1)), "created", "root.users");
    for row in [
        "weight|5|1|no|Hadoop’s own default|",
        "fairSharePreemptionTimeout|120 s|120 s|yes|",
        "the `maxChildResources` of users",
    ] {
        assert!(created.contains(row), "{created}");
    }
}

/// A file in which the parent `p` has these settings, and children `x` and `y`.
fn under(settings: &str) -> Document {
    open(&file(&format!(
        "<queue name='p'>{settings}<queue name='y'/>
        <queue name='x'><minResources>40960 mb, 10 vcores</minResources></queue></queue>"
    )))
}

const CAP: &str = "<maxResources>10240 mb, 4 vcores</maxResources>";

#[test]
fn the_limit_that_binds_leads() {
    let running = format!("{CAP}<maxRunningApps>2</maxRunningApps>");
    for (settings, lead, rooms) in [
        (&*running, "At most 2 applications can run at once in p", 0),
        (CAP, "room for at most 4 masters", 1),
        (
            "<maxRunningApps>99</maxRunningApps>",
            "room for at most 12 masters",
            1,
        ),
        (
            "<maxRunningApps>0</maxRunningApps>",
            "Nothing can run in y",
            0,
        ),
    ] {
        let told = answer(&under(settings), "waiting", "root.p.y");
        assert!(told.lines().next().unwrap().contains(lead), "{told}");
        assert_eq!(told.matches("room for").count(), rooms, "{told}");
    }
}

#[test]
fn a_cap_of_no_vcores_lets_nothing_run() {
    let document = open(&file(
        "<queue name='a'><maxResources>8192 mb, 0 vcores</maxResources></queue>",
    ));
    for topic in ["why", "waiting"] {
        let told = answer(&document, topic, "root.a");
        assert!(
            told.contains("the cap of a allows 0 vcores") && told.contains("rejects"),
            "{told}"
        );
        for untrue in ["no limit", "can use", "maxAMShare"] {
            assert!(!told.contains(untrue), "{told}");
        }
    }
}

#[test]
fn a_minimum_that_takes_everything_is_named() {
    let told = answer(&under(CAP), "why", "root.p.y");
    assert!(
        told.contains("The minimum of x takes all 10,240 MB of p"),
        "{told}"
    );
}

#[test]
fn the_size_of_a_master_is_am_memory() {
    let document = under(CAP);
    let question = Question {
        node: Some(queue(&document, "root.p.y")),
        inputs: sharetree::Settings::default().with("am_memory", "5120"),
        ..Question::default()
    };
    let parts = document.explanation().answer("waiting", &question);
    assert!(
        matches!(&parts[0], Part::Paragraph(it) if it.to_string().contains("2 masters of 5,120 MB"))
    );
}

#[test]
fn busy_takes_a_last_name_if_it_is_unique() {
    let text = file(
        "<queue name='p'><queue name='x'/><queue name='y'/></queue><queue name='q'><queue name='y'/></queue>",
    );
    let busy = |name| Document::open(draft(&text, &[("busy", name)]));
    assert_eq!(
        crate::values(&busy("x").unwrap()),
        crate::values(&busy("root.p.x").unwrap())
    );
    let refusal = busy("y").unwrap_err().to_string();
    assert!(refusal.contains("root.p.y and root.q.y"), "{refusal}");
}

#[test]
fn only_answers_speak_of_the_numbers_of_a_refused_file() {
    let document = open(&file("<queue name='a'><weight>x</weight></queue>"));
    let verdict = document
        .explanation()
        .verdict()
        .unwrap()
        .summary
        .to_string();
    assert!(
        verdict.contains("refuses") && !verdict.contains("numbers"),
        "{verdict}"
    );
    assert!(answer(&document, "why", "root.a").contains("numbers here pass over"));
}

#[test]
fn csv_has_a_number_for_each_resource() {
    let csv = sharetree::export::Csv(&**under(CAP).explanation()).to_string();
    for cells in [
        r#",maxResources,"maxResources: memory","maxResources: vcores","#,
        r#","10,240 MB, 4 vcores",10240,4,"#,
        r#","none",,,"unlimited",unlimited,unlimited,"#,
        ",Activity;Instantaneous share,",
    ] {
        assert!(csv.contains(cells), "{csv}");
    }
}
