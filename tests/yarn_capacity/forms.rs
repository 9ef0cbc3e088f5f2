//! The forms in which people hold a config: each reads the same, and is exported in its own way.

use serde_json::json;
use sharetree::tree::NodeKind;
use sharetree::{Document, Edit};

use crate::{CLUSTER, PREFIX, all_values, codes, exported, node, open, open_with, report, value};

const PAIRS: &str =
    "root.a.capacity=30 root.queues=a,b root.b.capacity=70 root.b.maximum-capacity=80";

/// `~` stands for the prefix. All of them can be edited in place.
const FORMS: &[&str] = &[
    "<?xml version=\"1.0\"?>\r\n<configuration>\r\n\t<!-- ours -->\r\n\t<property>\r\n\t\t<name>~root.a.capacity</name>\r\n\t\t<value>30</value>\r\n\t</property>\r\n\t<property><name>~root.queues</name><value>a,b</value></property>\r\n\t<property name=\"~root.b.capacity\" value=\"70\"/>\r\n\t<property name='~root.b.maximum-capacity' value='80'/>\r\n</configuration>\r\n",
    "$ grep -A3 root capacity-scheduler.xml\n<property><name>~root.a.capacity</name><value>30</value></property>\n<property><name>~root.queues</name><value>a,b</value></property>\n<property><name>~root.b.capacity</name><value>70</value></property>\n<property><name>~root.b.maximum-capacity</name><value>80</value></property>\n$ ",
    "\u{feff}~root.a.capacity=30\n# ~root.a.capacity=99\n\n~root.queues = a,b \n~root.b.capacity=70\n~root.b.maximum-capacity=80",
    "[me@rm ~]$ curl conf\n{\"property\":[{\"name\":\"~root.a.capacity\",\"value\":\"30\"},{\"name\":\"~root.queues\",\"value\":\"a,b\"},{\"name\":\"~root.b.capacity\",\"value\":\"70\"},{\"name\":\"~root.b.maximum-capacity\",\"value\":\"80\"}]}[me@rm ~]$ ",
    "{\"items\": [{\"properties\": {\n\t\"~root.a.capacity\": \"30\",\n\t\"~root.queues\": \"a,b\",\n\t\"~root.b.capacity\": 70,\n\t\"~root.b.maximum-capacity\": \"80\"\n}}]}\n",
    "[{\"Classification\":\"capacity-scheduler\",\"Properties\":{\"~root.a.capacity\":\"30\",\"~root.queues\":\"a,b\",\"~root.b.capacity\":\"70\",\"~root.b.maximum-capacity\":\"80\"}}]",
    "Configurations:\n  - Classification: capacity-scheduler\n    Role: !Ref Role\n    ConfigurationProperties:\n      ~root.a.capacity: 30\n      ~root.queues: 'a,b' # ours\n      ~root.b.capacity: \"70\"\n      ~root.b.maximum-capacity: 80\n",
    "softwareConfig:\n  properties:\n    capacity-scheduler:~root.a.capacity: '30'\n    capacity-scheduler:~root.queues: a,b\n    capacity-scheduler:~root.b.capacity: '70'\n    capacity-scheduler:~root.b.maximum-capacity: '80'\n",
];

/// Commands and templates, from which only the changed settings come.
const EMBEDDED: &[&str] = &[
    "gcloud dataproc clusters create c \\\n  --properties='^#^capacity-scheduler:~root.queues=a,b#capacity-scheduler:~root.a.capacity=30#spark:spark.x=1#capacity-scheduler:~root.b.capacity=70#capacity-scheduler:~root.b.maximum-capacity=80' \\\n  --region r",
    "override_properties = {\n  \"capacity-scheduler:~root.queues\" = \"a,b\"\n  \"capacity-scheduler:~root.a.capacity\" = \"30\"\n  \"capacity-scheduler:~root.b.capacity\" = 70\n  \"capacity-scheduler:~root.b.maximum-capacity\" = \"80\"\n}",
    "\"~root.queues\": \"a,b\",\n\"~root.a.capacity\": \"30\",\n\"~root.b.capacity\": \"70\",\n\"~root.b.maximum-capacity\": \"80\"",
    "~root.queues\ta,b\n~root.a.capacity\t30\n~root.b.capacity\t70\n~root.b.maximum-capacity\t80\n",
];

fn spelt(form: &str) -> String {
    form.replace("~root", &format!("{PREFIX}root"))
}

pub fn texts() -> impl Iterator<Item = String> {
    FORMS
        .iter()
        .chain(EMBEDDED)
        .map(|form| spelt(form))
        .chain([reply(30720)])
}

#[test]
fn every_form_gives_the_same_values() {
    for text in FORMS.iter().chain(EMBEDDED).map(|form| spelt(form)) {
        let document = open_with(&text, &[CLUSTER]);
        assert_eq!(all_values(&document), all_values(&open(PAIRS)), "{text}");
        assert_eq!(codes(&document), [""; 0], "{text}");
    }
}

#[test]
fn an_export_changes_only_what_was_edited() {
    for text in FORMS.iter().map(|form| spelt(form)) {
        let document = open_with(&text, &[CLUSTER]);
        assert_eq!(exported(&document), text);
        let b = node(&**document.explanation(), "root.b");
        let export = exported(
            &document
                .edited(Edit::set(b, "maximum-capacity", "95"))
                .unwrap(),
        );
        let unquoted = |text: &str| text.replace(['"', '\''], "");
        assert_eq!(unquoted(&export), unquoted(&text.replace("80", "95")));
    }
}

#[test]
fn an_export_reads_back_as_the_edited_tree() {
    for text in FORMS.iter().map(|form| spelt(form)) {
        let document = open_with(&text, &[CLUSTER]);
        let [root, a, b] =
            ["root", "root.a", "root.b"].map(|path| node(&**document.explanation(), path));
        let add = |parent| Edit::Add {
            parent,
            kind: NodeKind::Queue,
            name: "c".into(),
        };
        let lists = [
            vec![Edit::Remove { node: a }, Edit::set(b, "capacity", "100")],
            vec![Edit::Remove { node: b }, add(a)],
            vec![
                Edit::Remove { node: a },
                Edit::Remove { node: b },
                add(root),
            ],
            vec![
                Edit::Rename {
                    node: b,
                    name: "bee".into(),
                },
                Edit::set(a, "acl_submit_applications", "<\"x\">&"),
            ],
            vec![
                Edit::Move { node: a, parent: b },
                Edit::set(b, "maximum-capacity", ""),
            ],
        ];
        for edits in lists {
            let edited = document.with_edits(edits).unwrap();
            let export = edited.explanation().export().unwrap();
            assert!(export.whole, "{text}");
            assert_eq!(
                all_values(&open_with(&export.text, &[CLUSTER])),
                all_values(&edited),
                "{}",
                export.text
            );
            if text.starts_with("{\"") || text.starts_with("[{") {
                serde_json::from_str::<serde_json::Value>(&export.text).unwrap();
            }
        }
    }
}

#[test]
fn a_command_gives_only_the_changed_settings() {
    let document = open_with(&spelt(EMBEDDED[0]), &[]);
    let b = node(&**document.explanation(), "root.b");
    let edits = vec![
        Edit::set(b, "maximum-capacity", ""),
        Edit::set(b, "capacity", "60"),
    ];
    let export = document
        .with_edits(edits)
        .unwrap()
        .explanation()
        .export()
        .unwrap();
    assert!(!export.whole);
    assert_eq!(
        export.text,
        spelt("~root.b.capacity=60\n# Remove ~root.b.maximum-capacity\n")
    );
}

#[test]
fn a_clouds_overrides_stand_on_the_default_queue() {
    let text = spelt(
        r#"[{"Classification":"capacity-scheduler","Properties":{"~root.default.user-limit-factor":"2"}}]"#,
    );
    let document = open_with(&text, &[CLUSTER]);
    assert_eq!(value(&document, "root.default", "absolute_capacity"), 1.0);
    assert!(codes(&document).contains(&"vendor-file"));
}

#[test]
fn what_stands_around_a_config_is_accounted_for() {
    let file = crate::lines(PAIRS);
    let around = [
        (format!("{file}<!-- the end -->\n"), &[][..]),
        (format!("Ours:\n```yaml\n{}```\nWhy?", spelt(FORMS[6])), &[]),
        (format!("$ cat it\n{file}"), &["text-around"]),
        (
            format!("{file}<property><name>late</name></property>"),
            &["outside-configuration"],
        ),
        (
            file.replace(
                "</configuration>",
                "<xi:include xmlns:xi='x' href='more.xml'/></configuration>",
            ),
            &["include"],
        ),
    ];
    for (text, expected) in around {
        let document = open_with(&text, &[CLUSTER]);
        assert_eq!(codes(&document), expected, "{text}");
        assert_eq!(all_values(&document), all_values(&open(PAIRS)));
        if expected != ["text-around"] {
            crate::links::assert_links_agree(&document);
        }
    }
}

#[test]
fn unreadable_text_names_its_cause_and_line() {
    let texts = [
        (
            "<configuration>\n<property>\n<name>~root.queues</nam>\n</configuration>",
            "xml-syntax",
            Some(3),
        ),
        (
            "<configuration>\n<property><name>~root.queues</name>\n<value>a",
            "xml-syntax",
            Some(3),
        ),
        (
            "<!DOCTYPE c [<!ENTITY a 'b'>]>\n<configuration>~root</configuration>",
            "xml-entities",
            None,
        ),
        (
            "{\"a\": {\n\"~root.queues\": \"a\"\n\"b\": 1}}",
            "data-syntax",
            Some(3),
        ),
        (
            "~root.queues=a\n~root.a.capacity 100",
            "no-separator",
            Some(2),
        ),
        ("What does ~root.a.capacity mean?", "no-properties", None),
    ];
    for (text, code, line) in texts {
        let error = Document::open(&*spelt(text)).err().unwrap();
        assert_eq!((error.code, error.line), (code, line), "{text}");
    }
}

/// What `/ws/v1/cluster/scheduler` says of [`PAIRS`], with `memory` for the guarantee of `a`.
pub fn reply(memory: u64) -> String {
    let queue = |name, capacity, most, min: [u64; 2], max: [u64; 2], children| {
        let [min, max] =
            [min, max].map(|amounts| json!({"memory": amounts[0], "vCores": amounts[1]}));
        let partition = json!({
            "partitionName": "", "capacity": capacity, "maxCapacity": most, "absoluteCapacity": capacity,
            "absoluteMaxCapacity": most, "effectiveMinResource": min, "effectiveMaxResource": max,
        });
        json!({
            "type": "capacityScheduler", "queueName": name, "users": "ada", "queues": {"queue": children},
            "capacities": {"queueCapacitiesByPartition": [partition]},
        })
    };
    let all = [102_400, 100];
    let children = json!([
        queue("a", 30.000002, 100, [memory, 30], all, json!([])),
        queue("b", 70.0, 80, [71_679, 69], [81_920, 80], json!([])),
    ]);
    json!({"scheduler": {"schedulerInfo": queue("root", 100.0, 100, all, all, children)}})
        .to_string()
}

#[test]
fn a_reply_gives_the_size_and_is_checked_against() {
    let config = spelt(FORMS[0]);
    for text in [
        format!("{config}{}", reply(30720)),
        format!("{}\n{config}", reply(30720)),
        reply(30720),
    ] {
        let ours = report(&open_with(&text, &[]));
        assert_eq!(
            (&ours["known"]["cluster"], &ours["agreement"]["different"]),
            (&json!("given"), &json!(0))
        );
        assert_eq!(
            ours["nodes"][2]["values"]["effective_min"],
            json!({"memory": 71_679, "vcores": 69})
        );
    }
    let document = open_with(&format!("{config}{}", reply(999)), &[]);
    assert_eq!(codes(&document), ["reply-differs"]);
    assert_eq!(
        report(&document)["nodes"][1]["differs"],
        json!(["effective_min"])
    );
    assert_eq!(exported(&document), config);
    let after = open_with(&format!("{}\n{config}", reply(30720)), &[]);
    assert_eq!(exported(&after), config);
}

#[test]
fn a_reply_may_have_a_point_in_its_whole_numbers() {
    let plain = reply(30720).replace("\"users\"", "\"maxParallelApps\":5,\"users\"");
    let pointed = plain.replace("102400", "102400.0").replace(":5,", ":5.0,");
    let [plain, pointed] = [plain, pointed].map(|text| crate::report(&open_with(&text, &[])));
    assert_eq!(pointed, plain);
}
