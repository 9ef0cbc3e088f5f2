//! Odd numbers and repeated names get a finding, and one finding stands for many that are alike.

use sharetree::finding::Severity;
use sharetree::{Document, Edit, Finding};

use crate::texts::{capacity_lines, fair, yunikorn};

/// The errors and warnings.
fn complaints(text: &str) -> Vec<Finding> {
    let mut findings = Document::open(text)
        .unwrap()
        .explanation()
        .findings()
        .to_vec();
    findings.retain(|finding| finding.severity != Severity::Note);
    findings
}

#[test]
fn one_warning_stands_for_many_that_are_alike() {
    let texts = |width| {
        [
            capacity_lines(width, 1).replace("capacity=1w", "colour=red")
                + "yarn.scheduler.capacity.root.q0.capacity=100",
            fair(width, 1).replace("weight", "colour"),
            yunikorn(width, 1).replace("memory: 2Gi", "cpu: 2"),
        ]
    };
    let codes = ["unknown-key", "unknown-tag", "idle-type"];
    for ((few, many), code) in texts(5).iter().zip(texts(2_000)).zip(codes) {
        let of_code =
            |text: &str| Vec::from_iter(complaints(text).into_iter().filter(|it| it.code == code));
        assert_eq!(of_code(few).len(), 5, "{code}");
        let [finding] = &of_code(&many)[..] else {
            panic!("{code}")
        };
        let message = finding.message.to_string();
        assert!(
            message.ends_with("The same goes for q1, q2, q3 and 1,996 more."),
            "{message}"
        );
        assert_eq!(finding.line, of_code(few)[0].line);
    }
}

#[test]
fn a_warning_that_differs_is_not_lost_among_the_rest() {
    let text = fair(100, 1)
        .replace("weight", "colour")
        .replace("\"q70\">", "\"q70\"><wieght>1</wieght>");
    assert_eq!(complaints(&text).len(), 2);
}

#[test]
fn every_error_keeps_its_line() {
    for text in [
        capacity_lines(100, 1).replace("1w", "much"),
        fair(100, 1).replace(">2<", ">much<"),
        yunikorn(100, 1).replace("2Gi", "much"),
    ] {
        let mut lines = Vec::from_iter(complaints(&text).iter().filter_map(|it| it.line));
        lines.dedup();
        assert_eq!(lines.len(), 100);
    }
}

#[test]
fn numbers_that_are_no_amounts_get_a_finding() {
    let is_remarked = |text: &str| {
        let document = Document::open(text).unwrap();
        (document.explanation().findings().iter())
            .any(|it| it.severity != Severity::Note || it.code == "no-weight")
    };
    let mut silent = Vec::new();
    for number in [
        "NaN",
        "Infinity",
        "-Infinity",
        "1e999",
        "-3",
        ".nan",
        ".inf",
    ] {
        let capacity = |key: &str, unit: &str| {
            let line = format!("q0.{key}={number}{unit}");
            let text = capacity_lines(2, 1);
            match key {
                "capacity" => text.replace("q0.capacity=1w", &line),
                _ => text + "yarn.scheduler.capacity.root." + &line,
            }
        };
        let setting = |tag: &str| {
            fair(1, 1).replace("<weight>2</weight>", &format!("<{tag}>{number}</{tag}>"))
        };
        let texts = [
            capacity("capacity", ""),
            capacity("capacity", "w"),
            capacity("maximum-capacity", ""),
            capacity("user-limit-factor", ""),
            capacity("minimum-user-limit-percent", ""),
            capacity("maximum-am-resource-percent", ""),
            setting("weight"),
            setting("maxAMShare"),
            setting("maxResources"),
            setting("maxRunningApps"),
            setting("fairSharePreemptionThreshold"),
            yunikorn(1, 1).replace("2Gi", number),
            yunikorn(1, 1) + &format!("      maxapplications: {number}\n"),
            yunikorn(1, 1)
                + &format!("  nodesortpolicy: {{resourceweights: {{vcore: {number}}}}}\n"),
        ];
        let lines = texts
            .iter()
            .filter(|text| !is_remarked(text))
            .flat_map(|text| text.lines());
        silent.extend(lines.filter(|line| line.contains(number)).map(String::from));
    }
    assert!(silent.is_empty(), "{silent:#?}");
}

#[test]
fn repeated_names_and_circular_variables_get_a_finding() {
    let circle = "yarn.scheduler.capacity.root.q0.priority";
    for (text, code) in [
        (
            capacity_lines(2, 1).replace("q0,", "q0,q0,"),
            "listed-twice",
        ),
        (fair(2, 1).replace("q1", "q0"), "repeated-queue"),
        (yunikorn(2, 1).replace("q1", "Q0"), "repeated-queue"),
        (
            capacity_lines(2, 1) + &format!("{circle}=${{{circle}}}"),
            "bad-number",
        ),
    ] {
        assert!(complaints(&text).iter().any(|it| it.code == code), "{text}");
    }
}

#[test]
fn a_button_that_removes_something_says_what() {
    let ceiling = capacity_lines(2, 1).replace("1w", "50")
        + "yarn.scheduler.capacity.root.q0.maximum-capacity=10";
    for (text, label) in [
        (ceiling, "Remove the maximum-capacity setting"),
        (
            fair(1, 1).replace("weight", "colour"),
            "Remove the colour element",
        ),
        (
            fair(1, 1).replace("weight", &"x".repeat(41)),
            "Remove this element",
        ),
        (
            yunikorn(1, 1).replace("resources", "colour"),
            "Remove the colour key",
        ),
    ] {
        let actions = complaints(&text)
            .into_iter()
            .flat_map(|it| it.actions.clone());
        let labels = Vec::from_iter(actions.map(|it| it.label));
        assert!(labels.contains(&label.into()), "{labels:?}");
    }
}

#[test]
fn a_warning_about_an_edited_queue_comes_before_the_others() {
    let document = Document::open(fair(3, 1).replace("weight", "colour").as_str()).unwrap();
    let [first, last] = ["q0", "q2"].map(|name| document.explanation().search(name)[0]);
    assert_eq!(document.explanation().findings()[0].node, Some(first));
    let edited = document.edited(Edit::set(last, "weight", "-1")).unwrap();
    let findings = edited.explanation().findings();
    let nodes = Vec::from_iter(findings[..3].iter().flat_map(|it| it.node));
    assert_eq!(nodes, [last, last, first]);
    let negative = findings.iter().find(|it| it.code == "negative-weight");
    assert_eq!(
        negative.unwrap().message.to_string(),
        "Hadoop treats a weight of `-1` like 0, so root.q2 gets no share. It can still use what others leave free."
    );
}
