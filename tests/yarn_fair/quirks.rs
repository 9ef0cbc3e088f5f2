//! Files that the random ones would seldom or never hit on.

use serde_json::{Value, json};

use crate::{example, file};

const INSIDE_A_QUEUE: &[&str] = &[
    "<weight>1<!-- one number -->2</weight>",
    "<weight><![CDATA[3]]></weight>",
    "<weight> <![CDATA[3]]></weight>",
    "<weight>&#51;<b/>4</weight>",
    "<weight>NaN</weight>",
    "<weight>1e-45</weight>",
    "<weight>1e38</weight>",
    "<Weight>3</Weight>",
    "<x:weight xmlns:x=\"y\">3</x:weight>",
    "<maxResources>memory-mb=4096</maxResources>",
    "<maxResources>vcores=3000000000</maxResources>",
    "<maxResources>memory-mb=9007199254740993,vcores=1</maxResources>",
    "<maxResources>1.5.3 mb 2 vcores</maxResources>",
    "<maxResources>4 mbytes, 2 vcores please</maxResources>",
    "<maxResources>50% memory</maxResources>",
    "<maxResources>50% memory, 5% vcores</maxResources>",
    "<maxResources>5% cpu, 7% gpu, 50% memory</maxResources>",
    "<maxResources>memory-mb=50%, vcores=4</maxResources>",
    "<minResources>memory-mb=9223372036854775807</minResources>",
    "<minResources>1 mb, 1 vcores</minResources><minResources>5%</minResources>",
    "<maxAMShare>0.1</maxAMShare><reservation/>",
    "<allowPreemptionFrom> </allowPreemptionFrom>",
    "<schedulingPolicy>org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.policies.FifoPolicy</schedulingPolicy>",
    "<e name=\"odd\"/>",
];

const INSIDE_THE_FILE: &[&str] = &[
    "",
    "<queue name=\"ROOT\"><queue name=\"etl\"><queue name=\"bi\"/><queue name=\"bi\"><queue name=\"etl\"/><queue name=\"Etl\"/><queue name=\"c\"/></queue></queue></queue>",
    "<queue name=\"default\"><queue name=\"a\"/><queue name=\"a\" type=\"parent\"/></queue>",
    "<queue name=\"root\"><maxAMShare>0.2</maxAMShare></queue>",
    "<queue name=\"root\"><schedulingPolicy>fifo</schedulingPolicy><queue name=\"a\"/></queue>",
    "<queue name=\" root \"><queue name=\"a\"/></queue><queue name=\"b\"/>",
    "<queue name=\"default\"><queue name=\"a\"/><queue name=\"b\"><queue name=\"c\"/></queue></queue>",
    "<queue name=\"default\"><schedulingPolicy>drf</schedulingPolicy></queue>",
    "<queue name=\"a\"/><queue name=\"a\"><queue name=\"b\"/><queue name=\"x\"/><queue name=\"m\"/></queue>",
    "<queue name=\"\u{a0}a\u{2003}\"/><ue name=\"b\"/>",
    "<queue name=\"root\"><minSharePreemptionTimeout>1</minSharePreemptionTimeout></queue><defaultMinSharePreemptionTimeout>x</defaultMinSharePreemptionTimeout>",
    "<queueMaxAppsDefault>x</queueMaxAppsDefault><queueMaxAppsDefault>4</queueMaxAppsDefault>",
    "<queuePlacementPolicy> </queuePlacementPolicy>",
    "<queuePlacementPolicy><!-- none --></queuePlacementPolicy>",
    "<queuePlacementPolicy/><queuePlacementPolicy><rule name=\"reject\"/></queuePlacementPolicy>",
    "<queuePlacementPolicy><rule name=\"nestedUserQueue\"><rule name=\"bad\"/><rule name=\"default\"/></rule></queuePlacementPolicy>",
];

const WHOLE: &[&str] = &[
    "<!DOCTYPE allocations><allocations/>",
    "<!-- <!DOCTYPE allocations> --><allocations/>",
    "<Allocations><queue name=\"a\"/></Allocations>",
    "<queue name=\"a\"/>\n<queue name=\"b\"/>",
];

pub fn requests() -> impl Iterator<Item = Value> {
    let in_queue = INSIDE_A_QUEUE.iter().map(|inside| {
        file(&format!(
            "<defaultQueueSchedulingPolicy>drf</defaultQueueSchedulingPolicy><queue name=\"a\">{inside}</queue><queue name=\"b\"/>"
        ))
    });
    let whole = WHOLE.iter().copied().chain((0..4).map(example));
    let configs = (in_queue.chain(INSIDE_THE_FILE.iter().map(|inside| file(inside))))
        .chain(whole.map(String::from));
    configs.flat_map(|config| [false, true].map(|older| request(&config, older)))
}

pub fn request(config: &str, default_queue: bool) -> Value {
    json!({
        "scheduler": "yarn-fair",
        "config": config,
        "cluster": {"": {"memory": 102_400, "vcores": 100, "yarn.io/gpu": 16}},
        "default_queue": default_queue,
    })
}
