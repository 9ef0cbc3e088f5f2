//! Each finding, its line and its fix.

use sharetree::Document;
use sharetree::answer::Effect;
use sharetree::finding::Severity::{self, Error, Note, Warning};
use sharetree::report::Report;

use crate::{codes, example, export, file, finding, fixed, open, queue, values};

/// What is on the second line, inside a queue, and what it is found to be.
const IN_A_QUEUE: &[(&str, &str, Severity)] = &[
    ("<weight>1,5</weight>", "bad-value", Error),
    (
        "<maxResources>4 gb, 2 cores</maxResources>",
        "bad-value",
        Error,
    ),
    ("<aclSubmitApps></aclSubmitApps>", "bad-value", Error),
    ("<queue name='b.c'/>", "bad-name", Error),
    (
        "<reservation/><queue name='b'/>",
        "reservation-on-parent",
        Error,
    ),
    (
        "<userMaxAppsDefault>3</userMaxAppsDefault>",
        "misplaced-setting",
        Warning,
    ),
    (
        "<queuePlacementPolicy><rule name='reject'/></queuePlacementPolicy>",
        "misplaced-setting",
        Warning,
    ),
    (
        "<schedulingPolicy>drf</schedulingPolicy>",
        "drf-under-fair",
        Warning,
    ),
    (
        "<schedulingPolicy>fifo</schedulingPolicy><queue name='b'/>",
        "fifo-parent",
        Warning,
    ),
    (
        "<minResources>10%</minResources>",
        "dropped-percentage",
        Warning,
    ),
    (
        "<maxResources>memory-mb=4096</maxResources>",
        "vcores-left-out",
        Warning,
    ),
    (
        "<maxResources>4096 mb, 0 vcores</maxResources>",
        "zero-maximum",
        Warning,
    ),
    (
        "<minResources>9 mb, 1 vcores</minResources><maxResources>8 mb, 1 vcores</maxResources>",
        "minimum-above-maximum",
        Warning,
    ),
    ("<maxAmShare>0.2</maxAmShare>", "unknown-tag", Warning),
    ("<minShare>2</minShare>", "spark-pools", Warning),
    ("<maxAMShare>80</maxAMShare>", "out-of-range", Warning),
    ("<maxAMShare>0</maxAMShare>", "no-room-for-masters", Warning),
    (
        "<maxRunningApps>0</maxRunningApps>",
        "no-applications",
        Warning,
    ),
    (
        "<allowPreemptionFrom>yes</allowPreemptionFrom>",
        "not-true",
        Warning,
    ),
    (
        "<maxChildResources>5%</maxChildResources>",
        "no-effect",
        Warning,
    ),
    (
        "<weight>2</weight><weight>3</weight>",
        "overridden",
        Warning,
    ),
    ("<aclSubmitApps>ann</aclSubmitApps>", "open-root", Warning),
    ("<queue name='b' type='Parent'/>", "ignored-type", Warning),
    ("<ue name='b'/>", "odd-queue-tag", Warning),
    ("<weight>-1</weight>", "negative-weight", Warning),
    ("<weight>0</weight>", "no-weight", Note),
];

const IN_THE_FILE: &[(&str, &str, Severity)] = &[
    (
        "<queue name='root'/><queue name='default'/>",
        "beside-root",
        Error,
    ),
    (
        "<queue name='default'><weight>NaN</weight></queue>",
        "endless-search",
        Error,
    ),
    (
        "<defaultQueueSchedulingPolicy>fifo</defaultQueueSchedulingPolicy>",
        "fifo-default",
        Error,
    ),
    ("<queuePlacementPolicy/>", "empty-placement", Error),
    (
        "<queuePlacementPolicy><rule name='specified'/></queuePlacementPolicy>",
        "no-last-rule",
        Error,
    ),
    (
        "<queuePlacementPolicy><rule name='user'/><rule name='default'/></queuePlacementPolicy>",
        "unreachable-rule",
        Error,
    ),
    (
        "<queuePlacementPolicy><rule name='nestedUserQueue'/></queuePlacementPolicy>",
        "bad-rule",
        Error,
    ),
    (
        "<queue name='default' type='parent'/><queuePlacementPolicy><rule name='default'/></queuePlacementPolicy>",
        "rule-target",
        Warning,
    ),
    (
        "<queue name='ROOT'><queue name='default'/></queue>",
        "root-spelling",
        Warning,
    ),
    (
        "<queue name='a'/><queue name='a'/>",
        "repeated-queue",
        Warning,
    ),
    ("<maxAMShare>0.3</maxAMShare>", "misplaced-setting", Warning),
    (
        "<queueMaxAppsDefault>5</queueMaxAppsDefault>",
        "default-binds-root",
        Warning,
    ),
    (
        "<queueMaxResourcesDefault>50%</queueMaxResourcesDefault>",
        "default-binds-root",
        Warning,
    ),
];

#[test]
fn each_fault_is_found_on_its_line_and_its_fixes_mend_it() {
    let in_queue = IN_A_QUEUE
        .iter()
        .map(|it| (format!("<queue name='default'>\n{}\n</queue>", it.0), it));
    let in_file = IN_THE_FILE.iter().map(|it| (format!("\n{}\n", it.0), it));
    for (elements, &(_, code, severity)) in in_queue.chain(in_file) {
        let document = open(&file(&elements));
        let found = finding(&document, code);
        assert_eq!(
            (found.severity, found.line),
            (severity, Some(2)),
            "{elements}"
        );
        assert_eq!(
            Report(&document).accepted(),
            severity != Error,
            "{elements}"
        );
        for action in 0..found.actions.len() {
            let mended = open(&export(&fixed(&document, code, action)));
            assert!(
                !codes(&mended).contains(&code) && Report(&mended).accepted(),
                "{mended:?}"
            );
        }
    }
}

#[test]
fn am_share_on_a_parent_is_explained_and_put_where_it_works() {
    let text = file(
        "<queue name='other'/><queue name='team'>\n<maxAMShare>0.9</maxAMShare><queue name='a'/><queue name='b'><maxAMShare>0.2</maxAMShare></queue></queue>",
    );
    let document = open(&text);
    let found = finding(&document, "am-share-on-parent");
    assert_eq!(
        (found.node, found.line),
        (Some(queue(&document, "root.team")), Some(2))
    );
    let words = found.to_string();
    assert!(words.contains("root.team has child queues"), "{words}");
    assert!(
        words.contains(
            "would not have inherited it: each leaf without its own gets the default of 0.5"
        ),
        "{words}"
    );
    let shares = |document: &Document| {
        ["root.other", "root.team.a", "root.team.b"]
            .map(|path| values(document)[path]["max_am_share"].as_f64().unwrap())
    };
    assert_eq!(shares(&document), [0.5, 0.5, 0.2]);
    assert_eq!(
        shares(&fixed(&document, "am-share-on-parent", 0)),
        [0.5, 0.9, 0.2]
    );
    assert_eq!(
        shares(&fixed(&document, "am-share-on-parent", 1)),
        [0.9, 0.9, 0.2]
    );

    let document = open(&file(
        "<queue name='users' type='parent'><maxAMShare>0.9</maxAMShare></queue>",
    ));
    let words = finding(&document, "am-share-on-parent").to_string();
    assert!(
        words.contains("root.users has `type=\"parent\"`"),
        "{words}"
    );
    let mended = fixed(&document, "am-share-on-parent", 0);
    assert!(Report(&mended).accepted());
    assert!(export(&mended).contains("<queueMaxAMShareDefault>0.9</queueMaxAMShareDefault>"));
}

#[test]
fn the_misleading_example_is_mended_by_its_fixes() {
    let mut document = open(example(3));
    for _ in 0..10 {
        if let Some(first) = document.explanation().findings().first() {
            document = fixed(&document, first.code, 0);
        }
    }
    let mended = open(&export(&document));
    assert_eq!(codes(&mended), [""; 0]);
    assert_eq!(
        values(&mended)["root.analysts"]["max_resources"]["memory"],
        40_960
    );
    assert_eq!(values(&mended)["root.billing"]["weight"], 3.0);
}

#[test]
fn the_other_examples_are_sound() {
    for place in 0..3 {
        assert_eq!(
            codes(&Document::open(example(place)).unwrap()),
            ["sample-cluster"]
        );
    }
}

#[test]
fn queues_without_the_element_around_them_are_shown_and_refused() {
    let document = open("<queue name=\"a\"/>\n<queue name=\"default\"/>\n");
    assert_eq!(codes(&document), ["top-element"]);
    assert_eq!(
        values(&document)["root.a"]["steady_fair_share"]["memory"],
        51_200
    );
    let mended = export(&fixed(&document, "top-element", 0));
    assert_eq!(codes(&open(&mended)), [""; 0], "{mended}");
}

#[test]
fn elements_after_the_end_are_refused_and_kept() {
    let text = file("<queue name='default'/>") + "\n<!-- late -->\n<queue name='late'/>\n";
    let document = open(&text);
    assert_eq!(finding(&document, "after-allocations").line, Some(3));
    assert!(!Report(&document).accepted());
    assert_eq!(export(&document), text);
    crate::links::assert_link_keeps_all(&document);
}

#[test]
fn a_resource_that_the_cluster_lacks_can_be_added() {
    let document = open(example(2));
    let Effect::Setting { key, value } = &finding(&document, "bad-value").actions[0].effect else {
        panic!("no setting is offered");
    };
    assert_eq!(
        (*key, &**value),
        ("cluster", "memory=102400,vcores=100,yarn.io/gpu=16")
    );
}

#[test]
fn a_remark_on_another_scheduler_does_not_mislead() {
    let text = file("<!-- was yarn.scheduler.capacity.root.a.capacity -->\n<queue name='a'/>");
    assert_eq!(open(&text).scheduler().key, "yarn-fair");
}
