//! What is said of a file, and that each button mends what it is offered for.

use sharetree::finding::Severity;
use sharetree::report::Report;

use crate::{codes, fixed, lines, open, open_with, report, scheduler, value};

const TWO: &str = "root.queues=a,b root.a.capacity=50 root.b.capacity=50";
const AMOUNTS: &str =
    "root.queues=a root.a.capacity=[memory=4096] root.a.queues=b root.a.b.capacity=[memory=1024]";

#[test]
fn each_fix_mends_its_finding() {
    let faults = [
        (TWO, "root.a.capacity=50%", "bad-number"),
        (TWO, "root.a.maximum-am-resource-percent=20%", "bad-number"),
        (TWO, "root.a.capacity=49.9", "capacity-sum"),
        (TWO, "root.a.queues=x,y,z", "capacity-sum-zero"),
        (TWO, "root.a.capacity=1w", "mixed-modes"),
        (TWO, "root.a.state=STOPED", "bad-state"),
        (
            TWO,
            "root.state=STOPPED root.a.state=RUNNING",
            "running-under-stopped",
        ),
        (TWO, "root.ordering-policy=fair", "ordering-policy"),
        (
            TWO,
            "resource-calculator=DominantResourceCalculator",
            "unknown-class",
        ),
        (TWO, "root.a.accessible-node-labels.gpu=5", "label-key"),
        (
            TWO,
            "root.a.accessible-node-labels=ssd root.a.default-node-label-expression=gpu",
            "default-label",
        ),
        (
            TWO,
            "root.a.maximum-application-lifetime=5 root.a.default-application-lifetime=9",
            "lifetime",
        ),
        (AMOUNTS, "root.a.b.capacity=[memory=8192]", "amounts-sum"),
        (
            AMOUNTS,
            "root.a.b.maximum-capacity=[memory=512]",
            "minimum-above-maximum",
        ),
        (
            AMOUNTS,
            "root.a.maximum-capacity=[memory=4096] root.a.b.maximum-capacity=[memory=5000]",
            "maximum-above-parent",
        ),
        (
            AMOUNTS,
            "root.a.maximum-capacity=[memory=10GB]",
            "unknown-unit",
        ),
        (AMOUNTS, "root.a.maximum-capacity=50", "maximum-ignored"),
        (TWO, "root.a.max-capacity=60", "unknown-key"),
        (TWO, "a.user-limit-factor=2", "unknown-key"),
        (TWO, "root.c.capacity=0", "unlisted-queue"),
        (TWO, "root.user-limit-factor=2", "leaf-setting-on-parent"),
        (TWO, "root.allow-zero-capacity-sum=yes", "mistyped-boolean"),
        (TWO, "root.a.maximum-capacity=40", "maximum-below-capacity"),
        (TWO, "root.a.maximum-am-resource-percent=20", "am-percent"),
        (
            TWO,
            "root.a.capacity=0 root.b.capacity=100",
            "no-applications",
        ),
        (
            TWO,
            "root.a.accessible-node-labels=ssd root.a.accessible-node-labels.gpu.capacity=100",
            "capacity-without-access",
        ),
        (TWO, "root.a.max-parallel-apps=0", "no-parallel-apps"),
        (TWO, "root.queues=a,a", "listed-twice"),
    ];
    for (base, fault, code) in faults {
        let mended = fixed(&open(&format!("{base} {fault}")), code);
        assert!(!codes(&mended).contains(&code), "{fault}");
        assert!(
            Report(&mended).accepted() || code == "listed-twice",
            "{fault}: {:?}",
            codes(&mended)
        );
    }
}

#[test]
fn a_fix_does_what_was_meant() {
    let after = |fault: &str, code| fixed(&open(&format!("{TWO} {fault}")), code);
    assert_eq!(
        value(
            &after("root.a.max-capacity=60", "unknown-key"),
            "root.a",
            "absolute_max_capacity"
        ),
        0.6
    );
    assert_eq!(
        value(
            &after("root.user-limit-factor=2", "leaf-setting-on-parent"),
            "root.b",
            "user_limit"
        )["memory"],
        102_400
    );
    assert_eq!(
        value(
            &after("root.a.maximum-am-resource-percent=25%", "bad-number"),
            "root.a",
            "am_limit"
        )["memory"],
        25_600
    );
    assert_eq!(
        value(
            &after("root.a.queue=x root.a.x.capacity=100", "unknown-key"),
            "root.a.x",
            "absolute_capacity"
        ),
        0.5
    );
}

#[test]
fn every_refusal_comes_at_once_with_its_queue_and_line() {
    let text = scheduler().examples()[1].text;
    let mut document = open_with(text, &[]);
    let ours = report(&document);
    let errors = ours["findings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|finding| finding["severity"] == "error");
    let placed = errors.map(|error| {
        let line = text
            .lines()
            .nth(error["line"].as_u64().unwrap() as usize - 1)
            .unwrap();
        (error["path"].as_str().unwrap(), line.trim())
    });
    let expected = [
        ("root.analytics", "<value>70%</value>"),
        ("root.analytics", "<value>finance,marketing,support</value>"),
        ("root.analytics.support", "<value>PAUSED</value>"),
    ];
    assert_eq!(placed.collect::<Vec<_>>(), expected);
    for code in ["bad-number", "capacity-sum", "bad-state"] {
        document = fixed(&document, code);
    }
    assert_eq!(
        document
            .explanation()
            .verdict()
            .unwrap()
            .summary
            .to_string(),
        "Hadoop 3.4.2 would load this."
    );
}

#[test]
fn traps_without_a_fix_are_named() {
    let traps = [
        (
            TWO,
            "root.a.accessible-node-labels=gpu",
            "label-without-capacity",
        ),
        (
            TWO,
            "root.a.capacity=10 root.a.capacity=50",
            "duplicate-key",
        ),
        (
            TWO,
            "root.auto-queue-creation-v2.enabled=true",
            "creation-needs-weights",
        ),
        (
            TWO,
            "root.a.maximum-allocation-mb=65536",
            "container-unchecked",
        ),
        (TWO, "root.a.user-limit-factor=0", "no-user-applications"),
        (TWO, "root.b.capacity=[memory=1024]", "mixed-by-luck"),
        (TWO, "root.a.capacity=1w root.b.capacity=1w", "needs-3.4"),
        (AMOUNTS, "root.a.capacity=[memory=999999]", "scaled-down"),
        (
            AMOUNTS,
            "root.a.queues=b,c root.a.c.capacity=[memory=0]",
            "yarn-10364",
        ),
    ];
    for (base, trap, code) in traps {
        let document = open(&format!("{base} {trap}"));
        assert!(
            codes(&document).contains(&code),
            "{trap}: {:?}",
            codes(&document)
        );
        assert!(
            document
                .explanation()
                .findings()
                .iter()
                .all(|finding| finding.severity != Severity::Error),
            "{trap}"
        );
    }
}

#[test]
fn what_older_releases_showed_for_yarn_8917_is_named() {
    let (config, _) = crate::cases::all().nth(1).unwrap();
    let document = open_with(&config, &[crate::CLUSTER]);
    let note = document
        .explanation()
        .findings()
        .iter()
        .find(|finding| finding.code == "yarn-8917")
        .unwrap();
    assert!(
        note.message.to_string().contains("125% in place of 20%"),
        "{note}"
    );
}

#[test]
fn only_what_rests_on_a_sample_is_marked() {
    let known =
        |pairs, key: &str| report(&open_with(&lines(pairs), &[]))["nodes"][1]["known"][key].clone();
    assert_eq!(known(TWO, "absolute_capacity"), "computed");
    assert_eq!(known(TWO, "effective_min"), "inferred");
    assert_eq!(known(AMOUNTS, "absolute_capacity"), "inferred");
    assert_eq!(
        report(&open(TWO))["nodes"][1]["known"]["effective_min"],
        "computed"
    );
}

#[test]
fn an_unreadable_capacity_is_in_no_sum() {
    let document = open(
        "root.queues=a,b root.b.capacity=50 root.a.capacity=50% root.a.queues=x root.a.x.capacity=100",
    );
    assert_eq!(codes(&document), ["bad-number"]);
}

#[test]
fn an_unknown_unit_of_memory_is_said_to_lose_everything() {
    let document = open("root.queues=a root.a.capacity=[memory=10GB,vcores=4]");
    let findings = report(&document)["findings"].to_string();
    assert!(
        findings.contains("whole value counts as zero") && findings.contains("Write `10Gi`"),
        "{findings}"
    );
}

#[test]
fn a_queue_that_nobody_may_submit_to_is_named() {
    const SUBMIT: &str = "acl_submit_applications";
    const ADMINISTER: &str = "acl_administer_queue";
    let shut = format!("root.{SUBMIT}=, root.{ADMINISTER}=,");
    let tree = format!("{TWO} root.b.queues=c root.b.c.capacity=100");
    for (lists, closed) in [
        (shut.clone(), Some("a and c")),
        (format!("{shut} root.a.{SUBMIT}=ada"), Some("c")),
        (format!("{shut} root.b.{ADMINISTER}=ada"), Some("a")),
        (format!("{shut} root.b.{SUBMIT}=* root.a.{SUBMIT}=,"), None),
        (
            format!("{shut} root.b.c.{SUBMIT}=* root.a.state=STOPPED"),
            None,
        ),
        (format!("root.{SUBMIT}=,"), None),
        (format!("root.{SUBMIT}=, root.{ADMINISTER}=yarn"), None),
        // Hadoop skips an empty value, so root keeps its default.
        (format!("root.{SUBMIT}= root.{ADMINISTER}="), None),
    ] {
        let text = lines(&format!("{tree} {lists}")).replace(">,<", "> <");
        let document = open_with(&text, &[]);
        let mut findings = document.explanation().findings().iter();
        let said = findings
            .find(|it| it.code == "no-access")
            .map(|it| it.message.to_string());
        let expected = closed
            .map(|names| format!("Nobody may submit to {names} while `yarn.acl.enable` is true."));
        assert_eq!(said, expected, "{lists}");
        crate::links::assert_links_agree(&document);
    }
}
