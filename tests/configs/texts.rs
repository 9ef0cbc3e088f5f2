//! Configs of any width and depth, in each form that is read.

/// Writes `width` leaves, so many `levels` below the root.
pub type Writer = fn(usize, usize) -> String;

pub const SCHEDULERS: [(&str, Writer); 3] = [
    ("Capacity", capacity_xml),
    ("Fair", fair),
    ("YuniKorn", yunikorn),
];

pub const OTHER_FORMS: [(&str, Writer); 5] = [
    ("Capacity lines", capacity_lines),
    ("Capacity JSON", capacity_json),
    ("Capacity reply", capacity_reply),
    ("ConfigMap", config_map),
    ("YuniKorn reply", yunikorn_reply),
];

fn each(count: usize, gap: &str, write: impl Fn(usize) -> String) -> String {
    (0..count).map(write).collect::<Vec<_>>().join(gap)
}

fn properties(width: usize, levels: usize, write: fn(&str, &str) -> String) -> String {
    let (mut text, mut path) = (String::new(), "yarn.scheduler.capacity.root".to_string());
    for _ in 1..levels {
        text += &write(&format!("{path}.queues"), "a");
        path += ".a";
        text += &write(&format!("{path}.capacity"), "1w");
    }
    text += &write(
        &format!("{path}.queues"),
        &each(width, ",", |at| format!("q{at}")),
    );
    text + &each(width, "", |at| {
        write(&format!("{path}.q{at}.capacity"), "1w")
    })
}

pub fn capacity_xml(width: usize, levels: usize) -> String {
    let all = properties(width, levels, |name, value| {
        format!("<property><name>{name}</name><value>{value}</value></property>\n")
    });
    format!("<configuration>\n{all}</configuration>\n")
}

pub fn capacity_lines(width: usize, levels: usize) -> String {
    properties(width, levels, |name, value| format!("{name}={value}\n"))
}

fn capacity_json(width: usize, levels: usize) -> String {
    let all = properties(width, levels, |name, value| {
        format!("\"{name}\": \"{value}\",\n")
    });
    format!("{{{}}}", all.trim_end_matches([',', '\n']))
}

fn capacity_reply(width: usize, levels: usize) -> String {
    let part = 100.0 / width as f64;
    let leaves = each(width, ",\n", |at| {
        format!(r#"{{"queueName":"q{at}","capacity":{part}}}"#)
    });
    let opening = r#"{"queueName":"a","capacity":100,"queues":{"queue":["#.repeat(levels - 1);
    let root = r#"{"scheduler":{"schedulerInfo":{"type":"capacityScheduler","queueName":"root","queues":{"queue":["#;
    [root, &opening, &leaves, &"]}}".repeat(levels), "}}"].concat()
}

pub fn fair(width: usize, levels: usize) -> String {
    let leaves = each(width, "\n", |at| {
        format!("<queue name=\"q{at}\"><weight>2</weight></queue>")
    });
    let [opening, closing] = ["<queue name=\"a\">", "</queue>"].map(|tag| tag.repeat(levels - 1));
    format!("<allocations>{opening}\n{leaves}\n{closing}</allocations>\n")
}

pub fn yunikorn(width: usize, levels: usize) -> String {
    let parents = each(levels, "", |level| {
        let (indent, name) = (
            "  ".repeat(level + 1),
            if level == 0 { "root" } else { "a" },
        );
        format!("{indent}- name: {name}\n{indent}  queues:\n")
    });
    let indent = "  ".repeat(levels + 1);
    let leaves = each(width, "", |at| {
        format!("{indent}- name: q{at}\n{indent}  resources: {{max: {{memory: 2Gi}}}}\n")
    });
    format!("partitions:\n- name: default\n  queues:\n{parents}{leaves}")
}

fn config_map(width: usize, levels: usize) -> String {
    let inner = yunikorn(width, levels).replace('\n', "\n    ");
    format!("kind: ConfigMap\ndata:\n  queues.yaml: |\n    {inner}")
}

fn yunikorn_reply(width: usize, levels: usize) -> String {
    let leaves = each(width, ",\n", |at| {
        format!(r#"{{"queuename":"q{at}","pendingResource":{{"vcore":{at}}}}}"#)
    });
    let opening = r#"{"queuename":"a","children":["#.repeat(levels - 1);
    [
        r#"{"queuename":"root","children":["#,
        &opening,
        &leaves,
        &"]}".repeat(levels),
    ]
    .concat()
}
