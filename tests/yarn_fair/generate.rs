//! Seeded random files with every setting and spelling. About a third have a fault.

use serde_json::{Value, json};

use crate::dice::Dice;

pub const NAMES: &[&str] = &[
    "default", "etl", "web", "ml", "ops", "bi", "Etl", "q-7", "é", "root",
];
const FAULTS: &[&str] = &[
    "<weight>heavy</weight>",
    "<weight/>",
    "<weight> </weight>",
    "<weight>1,5</weight>",
    "<weight><b>2</b></weight>",
    "<maxRunningApps>5.0</maxRunningApps>",
    "<maxRunningApps>3000000000</maxRunningApps>",
    "<maxAMShare>50%</maxAMShare>",
    "<minSharePreemptionTimeout>60s</minSharePreemptionTimeout>",
    "<schedulingPolicy>capacity</schedulingPolicy>",
    "<aclSubmitApps></aclSubmitApps>",
    "<allowPreemptionFrom/>",
    "<queue name=\"a.b\"/>",
    "<queue name=\" \"/>",
    "<queue/>",
    "<queue name=\"p\" type=\"parent\"><maxAMShare>0.5</maxAMShare></queue>",
    "<queue name=\"p\"><maxAMShare>-1</maxAMShare><queue name=\"c\"/></queue>",
    "<queue name=\"p\" type=\"parent\"><reservation/></queue>",
];
const FILE_FAULTS: &[&str] = &[
    "<defaultQueueSchedulingPolicy>FIFO</defaultQueueSchedulingPolicy>",
    "<defaultQueueSchedulingMode>best</defaultQueueSchedulingMode>",
    "<queueMaxAppsDefault>many</queueMaxAppsDefault>",
    "<userMaxAppsDefault/>",
    "<queueMaxResourcesDefault>8 gb, 2 vcores</queueMaxResourcesDefault>",
    "<defaultMinSharePreemptionTimeout>1.5</defaultMinSharePreemptionTimeout>",
    "<fairSharePreemptionTimeout>soon</fairSharePreemptionTimeout>",
    "<user name=\"u\"><maxRunningApps>x</maxRunningApps></user>",
    "<reservation-agent/>",
    "<queuePlacementPolicy/>",
    "<queue name=\"root\"/>",
];
const IGNORED: &[&str] = &[
    "<!-- a remark -->",
    "<wieght>4</wieght>",
    "<minShare>2</minShare>",
    "<queueMaxAMShareDefault>0.9</queueMaxAMShareDefault>",
    "<aclSubmitApps>ann,bob staff</aclSubmitApps>",
    "<aclAdministerApps> </aclAdministerApps>",
    "<user name=\"ann\"><maxRunningApps>3</maxRunningApps></user>",
];

struct Writer {
    dice: Dice,
    cluster: Value,
    /// Whether most queues are `drf`.
    drf: bool,
    /// How many queues to write before the one with a fault.
    fault_in: Option<usize>,
}

pub fn request(seed: u64) -> Value {
    let mut dice = Dice::new(seed);
    let memory = dice.pick(&[
        0,
        1000,
        10_240,
        102_400,
        123_457,
        7_340_032,
        6_000_000_000_u64,
    ]);
    let mut cluster = json!({"memory": memory, "vcores": dice.pick(&[1, 7, 100, 100, 1536])});
    if dice.chance(30) {
        cluster["yarn.io/gpu"] = json!(dice.below(40));
    }
    let default_queue = dice.chance(25);
    let mut writer = Writer {
        drf: dice.chance(55),
        fault_in: dice.chance(22).then(|| dice.below(4)),
        dice,
        cluster,
    };
    let config = writer.file();
    json!({
        "scheduler": "yarn-fair",
        "seed": seed,
        "config": config,
        "cluster": {"": writer.cluster},
        "default_queue": default_queue,
    })
}

/// A size that Hadoop accepts, of at most about `most` megabytes.
pub fn size(dice: &mut Dice, most: usize, gpus: bool) -> String {
    let (memory, vcores) = (dice.below(most.min(2_000_000_000) + 1), dice.below(60));
    let (part, other) = (dice.below(120), dice.below(1000) as f64 / 10.0);
    match dice.below(13) {
        0 => format!("{vcores}VCORES,{memory}MB"),
        1 => format!("{memory}.9 mb {vcores} vcores"),
        2 => format!("{other} %"),
        3 => format!("{part}% CPU, {other}%memory"),
        4 => format!("memory-mb={part}%, vcores = {other}%"),
        5 => format!("vcores={part}%"),
        6 => format!("memory-mb={memory}"),
        7 => format!("vcores={vcores},"),
        8 | 9 if gpus => format!(
            "vcores={vcores}, yarn.io/gpu={}, memory-mb={memory}",
            part / 8
        ),
        8 => format!("memory-mb={memory}, vcores={vcores}"),
        _ => format!("{memory} mb, {vcores} vcores"),
    }
}

/// Pieces of the spellings in any order, which Hadoop mostly refuses.
fn jumbled_size(dice: &mut Dice) -> String {
    let piece = |dice: &mut Dice| {
        let name = dice.pick(&["", "", "", "", "", "memory-mb=", "vcores=", "memory=", "="]);
        let number = dice.pick(&[
            "5",
            "5",
            "40",
            "2.5",
            "7.",
            ".5",
            "-1",
            "-0",
            "+3",
            "3000000000",
        ]);
        let unit = dice.pick(&[
            "", " mb", "mb", " vcores", "vcores", " gb", "%", "% cpu", "% memory", " mbytes",
        ]);
        format!("{name}{number}{unit}")
    };
    let separator = dice.pick(&[",", ", ", " ", ";", ",,"]);
    let pieces: Vec<String> = (0..dice.pick(&[1, 2, 2, 2, 3]))
        .map(|_| piece(dice))
        .collect();
    pieces.join(separator)
}

fn element(tag: &str, value: &str) -> String {
    format!("<{tag}>{value}</{tag}>")
}

impl Writer {
    fn file(&mut self) -> String {
        let mut lines = Vec::new();
        if self.drf && self.dice.chance(85) {
            let tag = self
                .dice
                .pick(&["defaultQueueSchedulingPolicy", "defaultQueueSchedulingMode"]);
            lines.push(element(tag, "drf"));
        }
        let size = self.size(1);
        lines.extend(self.some(&[
            (12, "queueMaxResourcesDefault", &[&size]),
            (25, "queueMaxAMShareDefault", &["0.1", "0.75", "-1", "2"]),
            (15, "queueMaxAppsDefault", &["2", "50", "50", "0"]),
            (10, "userMaxAppsDefault", &["5"]),
            (15, "defaultMinSharePreemptionTimeout", &["30"]),
            (15, "defaultFairSharePreemptionTimeout", &["45"]),
            (10, "fairSharePreemptionTimeout", &["90"]),
            (15, "defaultFairSharePreemptionThreshold", &["0.8", "7"]),
            (5, "weight", &["9"]),
        ]));
        if self.dice.chance(50) {
            let name = if self.dice.chance(6) { "ROOT" } else { "root" };
            lines.extend(self.queue(name, 0));
        } else {
            lines.extend(self.children(1, &NAMES[..NAMES.len() - 1]));
        }
        if self.dice.chance(30) {
            lines.extend(self.placement());
        }
        if self.dice.chance(7) {
            lines.push(self.dice.pick(FILE_FAULTS).into());
        }
        let body: String = lines.iter().map(|line| format!("  {line}\n")).collect();
        let text = format!("<?xml version=\"1.0\"?>\n<allocations>\n{body}</allocations>\n");
        match self.dice.below(10) {
            0 => text.replace('\n', "\r\n"),
            1 => text.lines().map(str::trim).collect(),
            _ => text,
        }
    }

    fn size(&mut self, divisor: usize) -> String {
        let most = self.cluster["memory"].as_u64().unwrap() as usize / divisor + 100;
        size(
            &mut self.dice,
            most,
            self.cluster.get("yarn.io/gpu").is_some(),
        )
    }

    /// Each tag so many times in a hundred, with one of its values.
    fn some(&mut self, choices: &[(usize, &str, &[&str])]) -> Vec<String> {
        let mut lines = Vec::new();
        for &(percent, tag, values) in choices {
            if self.dice.chance(percent) {
                lines.push(element(tag, self.dice.pick(values)));
            }
        }
        lines
    }

    fn children(&mut self, depth: usize, names: &[&str]) -> Vec<String> {
        let mut unused = names.to_vec();
        let mut lines = Vec::new();
        for _ in 0..=self.dice.below(if depth == 1 { 5 } else { 3 }) {
            let place = self.dice.below(unused.len());
            let name = if self.dice.chance(10) {
                unused[place]
            } else {
                unused.remove(place)
            };
            lines.extend(self.queue(name, depth));
        }
        lines
    }

    fn queue(&mut self, name: &str, depth: usize) -> Vec<String> {
        let has_children = depth == 0 || (depth < 4 && self.dice.chance(40 / depth));
        let is_typed = self.dice.chance(12);
        let for_leaf = usize::from(!has_children && !is_typed);
        let (min, max, other) = (self.size(4), self.size(1), self.size(2));
        let policies: &[&str] = match self.drf {
            true => &["drf", "DRF", "drf", "drf", "fair", "fifo"],
            false => &["fair", "Fair", "fair", "fair", "drf", "fifo"],
        };
        let mut lines = self.some(&[
            (
                60,
                "weight",
                &[
                    "1", "2", "3.0", "0.1", "0.33", "10", "1e2", "2.5f", "0", "-1", "1e-6", "1e9",
                ],
            ),
            (4, "weight", &[" 7 ", "Infinity", "0x1p2"]),
            (30, "minResources", &[&min]),
            (30, "maxResources", &[&max]),
            (20, "maxChildResources", &[&other]),
            (10, "maxContainerAllocation", &[&other]),
            (12, "maxRunningApps", &["1", "20", "20", "+8", "0", "-1"]),
            (
                35 * for_leaf,
                "maxAMShare",
                &[
                    "0.1", ".3", "0.75f", "1", "80", "-1.0", "-1.00001", "0", "-0.5", "NaN",
                ],
            ),
            (25, "schedulingPolicy", policies),
            (4, "schedulingMode", policies),
            (10, "minSharePreemptionTimeout", &["5", "0", "-1"]),
            (
                10,
                "fairSharePreemptionTimeout",
                &["300", "9223372036854775807"],
            ),
            (10, "fairSharePreemptionThreshold", &["0.25", "600", "-2"]),
            (10, "allowPreemptionFrom", &["false", "TRUE", "yes"]),
            (3, "allowPreemptionFrom", &["true"]),
            (4 * for_leaf, "reservation", &[""]),
        ]);
        if self.dice.chance(15) {
            lines.push(self.dice.pick(IGNORED).into());
        }
        if self.fault_in == Some(0) {
            lines.push(match self.dice.chance(35) {
                true => element("maxResources", &jumbled_size(&mut self.dice)),
                false => self.dice.pick(FAULTS).into(),
            });
        }
        self.fault_in = self.fault_in.and_then(|count| count.checked_sub(1));
        if has_children {
            lines.extend(self.children(depth + 1, NAMES));
        }
        let tag = match self.dice.below(30) {
            0 | 1 => "pool",
            2 if depth > 1 => "ue",
            _ => "queue",
        };
        let kind = if is_typed {
            " type=\"parent\""
        } else {
            self.dice.pick(&["", "", "", "", "", "", " type='Parent'"])
        };
        wrapped(tag, &format!(" name=\"{name}\"{kind}"), lines)
    }

    fn placement(&mut self) -> Vec<String> {
        const SOUND: &[&str] = &[
            "<rule name=\"specified\"/>",
            "<rule name=\"user\" create=\"false\"/>",
            "<rule name=\"secondaryGroupExistingQueue\"/>",
            "<rule name=\"nestedUserQueue\"><rule name=\"primaryGroup\" create=\"no\"/></rule>",
        ];
        let mut lines: Vec<String> = (0..self.dice.below(3))
            .map(|_| self.dice.pick(SOUND).into())
            .collect();
        for _ in 0..self.dice.pick(&[1, 1, 1, 1, 1, 1, 1, 0, 2]) {
            lines.push(match self.dice.chance(45) {
                true => self.rule(true),
                false => self
                    .dice
                    .pick(&[
                        "<rule name=\"reject\"/>",
                        "<RULE name=\"default\" queue=\"etl\"/>",
                    ])
                    .into(),
            });
        }
        wrapped("queuePlacementPolicy", "", lines)
    }

    fn rule(&mut self, may_nest: bool) -> String {
        let name = self.dice.pick(&[
            "specified",
            "user",
            "primaryGroup",
            "secondaryGroupExistingQueue",
            "nestedUserQueue",
            "nestedUserQueue",
            "default",
            "reject",
            "User",
            "",
        ]);
        let create = self.dice.pick(&[
            "",
            "",
            " create=\"TRUE\"",
            " create=\"false\"",
            " create=\"\"",
        ]);
        let inner = (may_nest && self.dice.chance(50)).then(|| self.rule(false));
        format!(
            "<rule name=\"{name}\"{create}>{}</rule>",
            inner.unwrap_or_default()
        )
    }
}

fn wrapped(tag: &str, attributes: &str, lines: Vec<String>) -> Vec<String> {
    if lines.is_empty() {
        return vec![format!("<{tag}{attributes}/>")];
    }
    let inner = lines.into_iter().map(|line| format!("  {line}"));
    let opened = [format!("<{tag}{attributes}>")].into_iter().chain(inner);
    opened.chain([format!("</{tag}>")]).collect()
}
