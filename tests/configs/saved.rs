//! A config as editors save it and web pages pass it on.

use sharetree::Document;
use sharetree::link::Snapshot;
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

#[test]
fn findings_keep_their_lines_whatever_ends_them() {
    let lines = |text: &str| match Document::open(text) {
        Ok(document) => {
            let tree = document.explanation();
            Vec::from_iter(tree.tree().rows().iter().map(|&node| tree.line(node)))
        }
        Err(refusal) => vec![refusal.line],
    };
    let texts = SCHEDULERS.map(|(_, write)| write(2, 2));
    for text in texts
        .into_iter()
        .chain(["<allocations>\n\n<queue &".into()])
    {
        assert!(lines(&text).iter().any(|&line| line > Some(2)));
        for end in ["\r\n", "\r"] {
            assert_eq!(lines(&text.replace('\n', end)), lines(&text));
        }
    }
}

#[test]
fn utf_16_without_its_mark_is_named() {
    for (_, write) in SCHEDULERS {
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes = Vec::from_iter(write(2, 2).encode_utf16().flat_map(bytes_of));
            let refusal = Document::open(&*String::from_utf8_lossy(&bytes)).unwrap_err();
            assert!(refusal.to_string().contains("UTF-16"), "{refusal}");
        }
    }
}

#[test]
fn slurms_names_are_not_garbled_by_utf_16_without_its_mark() {
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        let open = |name: &str| {
            let text =
                format!("Account|User|RawShares|RawUsage\r\nroot|||\r\n root|{name}|1|5\r\n");
            let bytes = Vec::from_iter(text.encode_utf16().flat_map(bytes_of));
            Document::open(&*String::from_utf8_lossy(&bytes))
        };
        assert_eq!(open("zoe").unwrap().explanation().search("zoe").len(), 1);
        for name in ["zoë", "зоя", "中"] {
            assert_eq!(open(name).unwrap_err().code, "encoding");
        }
    }
}

#[test]
fn comments_in_capacitys_json_change_nothing() {
    let text = |comment: &str| {
        let root = "yarn.scheduler.capacity.root";
        format!(
            "{{{comment}\n\"{root}.queues\": \"a\",{comment}\n\"site\": \"a \\\" //b\",\n\"{root}.a.capacity\": 100 {comment}\n}}"
        )
    };
    for comment in ["// \"ours", " /* é\n}, */", "/**/"] {
        assert_eq!(nodes_and_codes(&text(comment)), nodes_and_codes(&text("")));
    }
}

#[test]
fn a_comment_that_spoils_json_is_named() {
    for text in [
        "\n/* ours */{\"partitions\":\n[{\"name\": \"default\"}]}",
        "{\"queuename\": \"root\",\n// ours\n\"status\": \"Active\"}",
        "{\n// ours\n\"partitions\": [{\"name\": \"default\"}]}",
        "{\"shares\": {\"shares\": [\n// ours\n{\"name\": \"root\"}]}}",
        "{\"shares\": {\"shares\": [{\n/* ours */ \"name\": \"root\"}]}}",
        "{\"sharetree\": 1,\n// ours\n\"draft\": {\"text\": \"\"}}",
    ] {
        let saved = Snapshot::read(text).and_then(Result::err);
        let refusal = saved
            .unwrap_or_else(|| Document::open(text).unwrap_err())
            .to_string();
        assert!(
            refusal.starts_with("Line 2") && refusal.contains("a comment"),
            "{refusal}"
        );
    }
}

#[test]
fn a_saved_file_under_a_comment_is_not_read_as_its_text() {
    let draft = (*fair(2, 2)).into();
    let file = Snapshot {
        draft,
        ..Snapshot::default()
    }
    .file();
    for comment in ["// ours\n", "/* ours */"] {
        let refusal = Snapshot::read(&format!("{comment}{file}"))
            .unwrap()
            .unwrap_err();
        assert!(refusal.to_string().contains("a comment"), "{refusal}");
    }
}

#[test]
fn a_config_in_capitals_is_refused_for_that() {
    for (name, write) in SCHEDULERS {
        let refusal = Document::open(&*write(2, 1).to_uppercase()).unwrap_err();
        assert_eq!(refusal.code, "letter-case", "{name}");
        assert!(refusal.to_string().contains(name), "{refusal}");
    }
}

#[test]
fn one_key_in_capitals_is_pointed_out_in_each_form() {
    let forms = [SCHEDULERS[0], OTHER_FORMS[0], OTHER_FORMS[1]];
    for (form, write) in forms {
        let key = "yarn.scheduler.capacity.root.q1.capacity";
        let text = write(2, 1).replace(key, &key.to_uppercase());
        assert!(nodes_and_codes(&text).1.contains(&"unknown-key"), "{form}");
    }
}

#[test]
fn a_long_text_is_told_by_its_ends_or_else_by_its_middle() {
    let key = |text: String| sharetree::scheduler::for_text(&text).key;
    let (gap, remark) = (
        "\n".repeat(3 << 20),
        "<!-- yarn.scheduler.capacity.root -->",
    );
    assert_eq!(
        key(format!("{remark}<allocations>{gap}</allocations>")),
        "yarn-fair"
    );
    assert_eq!(key(format!("{gap}{}{gap}", yunikorn(2, 1))), "yunikorn");
}

#[test]
fn a_slip_in_a_capacity_tag_is_named_with_its_line() {
    let property = |name, value| {
        format!(
            "<property><name>yarn.scheduler.capacity.root.{name}</name>\n<value>{value}</value></property>\n"
        )
    };
    let (sound, last) = (
        property("queues", "a") + &property("a.capacity", "100"),
        property("a.maximum-capacity", "100"),
    );
    for (tag, slip, line) in [
        ("value", "VALUE", 6),
        ("name", "nmae", 5),
        ("property", "Property", 5),
    ] {
        let text = sound.clone() + &last.replace(&format!("{tag}>"), &format!("{slip}>"));
        let document = Document::open(&*text).unwrap();
        let mut findings = document.explanation().findings().iter();
        let found = findings.find(|it| it.code == "unknown-tag").expect(slip);
        assert_eq!(found.line, Some(line), "{found}");
        assert!(found.to_string().contains(&format!("<{tag}>")), "{found}");
    }
    let refusal = Document::open(&*sound.replace("property>", "PROPERTY>")).unwrap_err();
    assert_eq!((refusal.code, refusal.line), ("unknown-tag", Some(1)));
}
