//! The slips that people make. Hadoop refuses most of them, and lets others pass.

use crate::generate::Config;

/// A queue's key, and values that are wrong or odd for it.
const OF_QUEUE: &[(&str, &[&str])] = &[
    (
        "capacity",
        &[
            "50%",
            "4W",
            "4w ",
            " 4w",
            "101",
            "-5",
            "0",
            "13",
            "3w",
            "10001w",
            "-1w",
            "-2w",
            "abc",
            "1e1",
            "\n 50\n",
            "NaN",
            "${nowhere}",
            "${env.NOWHERE:-50}",
            " ",
            "",
            "50f",
        ],
    ),
    (
        "capacity",
        &[
            "[memory=1.5Gi]",
            "[memory= 1024]",
            "[memory=0]",
            "[vcores=4]",
            "[memory=10GB,vcores=2]",
            "[memory=10G,vcores=2]",
            "[memory=2048]",
            "[memory=999999999,vcores=9999]",
            " [memory=1024,vcores=1] ",
            "[memory=1024,vcores=1]\n",
            "[memory=50%,vcores=50%]",
            "[memory=2w,vcores=2w]",
            "[memory=1024,disks=2]",
            "[memory-mb=4096,vcores=2]",
            "[memory=abc]",
            "[]",
            "[memory=1024;vcores=1]",
        ],
    ),
    (
        "maximum-capacity",
        &[
            "80%",
            "3w",
            "150",
            "0",
            "-1",
            "-7",
            "1",
            "[memory=1,vcores=1]",
            "[memory=999999999,vcores=99999]",
            "[memory=999999999,vcores=0]",
            "[memory=50%,vcores=2w]",
            "x",
        ],
    ),
    (
        "accessible-node-labels.gpu.capacity",
        &["30", "100", "0", "2w", "[memory=1024,vcores=1]", "120"],
    ),
    (
        "accessible-node-labels.gpu.maximum-capacity",
        &["50", "-1", "101", "2w", "0"],
    ),
    ("accessible-node-labels.gpu", &["50"]),
    (
        "accessible-node-labels",
        &[" ", "*", "gpu", "ssd,gpu", "tape"],
    ),
    ("default-node-label-expression", &["gpu", "tape", " "]),
    (
        "state",
        &[
            "RUNNING", "STOPPED", "PAUSED", " RUNNING", "DRAINING", "running",
        ],
    ),
    (
        "ordering-policy",
        &["fair", "utilization", "FAIR", "drf", " fifo "],
    ),
    ("user-limit-factor", &["two", "0", "1,5", "-2"]),
    ("minimum-user-limit-percent", &["25%", "0", "150"]),
    ("maximum-am-resource-percent", &["20%", "20", "0"]),
    (
        "maximum-applications",
        &["1e3", "10.0", "99999999999", "-7"],
    ),
    ("max-parallel-apps", &[" 5", "five", "0"]),
    ("priority", &["high", "3"]),
    ("default-application-priority", &["1.5", "2"]),
    ("maximum-allocation-mb", &["16384", "4096", "4g"]),
    ("maximum-allocation-vcores", &["8", "2"]),
    (
        "maximum-allocation",
        &[
            "memory-mb=4096,vcores=2",
            "memory=4G,vcores=2",
            "memory=16G",
            "memory=4Gi",
            "vcores=9",
            "4096",
            "disks=1",
        ],
    ),
    ("default-application-lifetime", &["7200", "60", "1h"]),
    ("maximum-application-lifetime", &["3600", "0"]),
    ("user-settings.cy.weight", &["5", "-1", "heavy", "1.5"]),
    ("allow-zero-capacity-sum", &["true", "yes"]),
    ("auto-queue-creation-v2.enabled", &["true"]),
    ("queues", &["extra", "a,a", "a,,b"]),
    ("max-capacity", &["50"]),
    ("ghost.accessible-node-labels.tape.capacity", &["100"]),
];

const OF_FILE: &[(&str, &[&str])] = &[
    (
        "resource-calculator",
        &[
            "DominantResourceCalculator",
            "org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator",
            "org.apache.hadoop.yarn.util.resource.Dominant",
        ],
    ),
    ("legacy-queue-mode.enabled", &["true", "FALSE", "no"]),
    ("maximum-applications", &["many", "10,000", "0"]),
    ("maximum-am-resource-percent", &["10%"]),
    ("node-locality-delay", &["40.0", "-1"]),
    ("max-parallel-apps", &["lots", " 9 "]),
    ("mapping-rule-format", &["xml", "legacy"]),
    (
        "queue-mappings",
        &[
            "u:ada",
            "x:ada:a",
            "u:ada:nowhere",
            "u:ada:root",
            "u:ada:a",
            "g:etl:etl",
            "u:%user:a.%user",
            "u:%user:root.%user",
            "u:ada:root.a.new",
            "u:ada:root..a",
            "u:ada:%user,",
            "u:ada:ml.new.er",
        ],
    ),
    (
        "root.capacity",
        &["50", "1w", "[memory=4096,vcores=4]", "abc"],
    ),
    ("root.maximum-capacity", &["50", "[memory=4096,vcores=4]"]),
    ("root.state", &["STOPPED"]),
];

pub fn spoil(config: &mut Config) {
    let queues = [&config.leaves[..], &config.parents[1..]].concat();
    let dice = &mut config.dice;
    match dice.below(100) {
        0..8 => {
            let at = dice.below(config.properties.len());
            config.properties.remove(at);
        }
        8..11 => {
            let key = format!("{}.reservable", dice.pick(&config.parents));
            config.set(&key, "true");
        }
        roll => {
            let is_of_file = roll < 28 || queues.is_empty();
            let end = if roll > 65 { 4 } else { OF_QUEUE.len() };
            let (key, values) = dice.pick(if is_of_file {
                OF_FILE
            } else {
                &OF_QUEUE[..end]
            });
            let key = if is_of_file {
                key.into()
            } else {
                format!("{}.{key}", dice.pick(&queues))
            };
            let value = dice.pick(values);
            config.set(&key, value);
        }
    }
}
