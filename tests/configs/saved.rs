//! A config as editors save it and web pages pass it on.

use sharetree::Document;
use sharetree::report::Report;

use crate::texts::{OTHER_FORMS, SCHEDULERS, capacity_xml, fair, yunikorn};

fn nodes_and_codes(text: &str) -> (serde_json::Value, Vec<&'static str>) {
    let document = Document::open(text).unwrap_or_else(|refusal| panic!("{refusal}\n{text}"));
    let codes = document.explanation().findings().iter().map(|it| it.code);
    let mut report = serde_json::to_value(Report(&document)).unwrap();
    (report["nodes"].take(), codes.collect())
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let prompted = "$ curl conf\n{\"yarn.scheduler.capacity.root.queues\":\n\"a\"}".to_string();
    let texts = (SCHEDULERS.into_iter().chain(OTHER_FORMS)).map(|(_, write)| write(2, 2));
    for text in texts.chain([prompted]) {
        for end in ["\r\n", "\r"] {
            let saved = format!("\u{feff}{}", text.replace('\n', end));
            assert_eq!(nodes_and_codes(&saved), nodes_and_codes(&text));
        }
    }
}

#[test]
fn an_old_version_in_a_comment_at_the_end_changes_nothing() {
    for write in [capacity_xml, fair] {
        let text = write(2, 2);
        let longer = format!("{text}<!--\n{}-->\n<?editor tabs?>\n", write(3, 1));
        assert_eq!(nodes_and_codes(&longer), nodes_and_codes(&text));
    }
}

#[test]
fn a_queue_may_have_a_word_of_slurms_in_its_name() {
    for (_, write) in SCHEDULERS {
        let key = |text: &str| Document::open(text).unwrap().scheduler().key;
        assert_eq!(
            key(&write(2, 1).replace("q1", "opsshared")),
            key(&write(2, 1))
        );
    }
}

#[test]
fn a_character_that_looks_like_another_is_named() {
    let queue = |inside| format!("<allocations>\n<queue {inside}</queue></allocations>");
    let capacity = "properties:\n  a: b\n\tyarn.scheduler.capacity.root.queues: a\n";
    for (text, cause) in [
        (queue("name=“a”>"), "a curly quote"),
        (queue("\u{a0}name='a'>"), "a no-break space"),
        (
            queue("name='a'><minResources>1\u{a0}mb, 1 vcores</minResources>"),
            "a no-break space",
        ),
        (
            format!("<!-- ours -->\n<?xml version='1.0'?>{}", queue(">")),
            "can only come first",
        ),
        (capacity.into(), "indented with a tab"),
        (yunikorn(2, 1).replace(' ', "\u{a0}"), "a no-break space"),
    ] {
        let first = Document::open(&*text).map(|it| it.explanation().findings()[0].clone());
        let (Ok(finding) | Err(finding)) = first;
        assert!(finding.to_string().contains(cause), "{finding}");
    }
}
