//! Hand-written files for the oracle: the examples, the cases, and the corners of Hadoop's XML.

use serde_json::{Value, json};

use crate::{PREFIX, lines, scheduler};

/// Each follows a file in which `a` and `b` have 50% each. `~` stands for the prefix.
const ENDINGS: &[&str] = &[
    "<property name='~root.a.maximum-capacity' value='70'/>",
    "<property><name>\n ~root.a.maximum-capacity\n </name><value>70</value></property>",
    "<property><value>70</value><description>x</description><name>~root.a.maximum-capacity</name></property>",
    "<property><name>~root.a.capacity</name><value></value></property>",
    "<property><name>~root.a.capacity</name></property>",
    "<property><name>~root.a.capacity</name><value> </value></property>",
    "<property><name>~root.a.maximum-capacity</name><value>60</value><value>70</value></property>",
    "<property><name>~root.a.maximum-capacity</name><value>7<!-- c -->&#48;</value></property>",
    "<property><name>~root.a.maximum-capacity</name><value><![CDATA[70]]></value></property>",
    "<group><property><name>~root.a.maximum-capacity</name><value>70</value></property></group>",
    "<Property><name>~root.a.maximum-capacity</name><value>70</value></Property>",
    "<property name='~root.a.maximum-capacity' value='60' final='true'/><property name='~root.a.maximum-capacity' value='70'/>",
    "<property><name>~root.a.maximum-capacity</name><value>60</value><final> true</final></property><property name='~root.a.maximum-capacity' value='70'/>",
    "<property><name>~root.a.maximum-capacity</name><final>true</final></property><property name='~root.a.maximum-capacity' value='70'/>",
    "<property name='most' value='70'/><property name='~root.a.maximum-capacity' value='${most}'/>",
    "<property name='m' value='n'/><property name='n' value='7'/><property name='~root.a.maximum-capacity' value='${${m}}0'/>",
    "<property name='loop' value='${loop}'/><property name='~root.a.maximum-capacity' value='${loop}'/>",
    "<property name='~root.a.maximum-capacity' value='0x1p6'/>",
    "<property name='~root.queues' value='a,b,'/>",
    "<property name='~root.queues' value='a,b, '/>",
    "<property name='~root.queues' value='a,c.d'/><property name='~root.c.d.capacity' value='50'/>",
    "<property name='~root.queues' value='a,root'/><property name='~root.root.capacity' value='50'/>",
    "<property name='~root.queues' value='a,b,c d'/>",
    "<property name='~root.queues' value=','/>",
    "<property name='~accessible-node-labels.gpu.capacity' value='50'/>",
    "<property name='~queue-mappings' value='g:a:a'/>",
    "<property name='~queue-mappings' value='u:%user:%user'/>",
    "<property name='~queue-mappings' value='u::ada:a'/>",
    "<property name='~queue-mappings' value='u:ada:a&#10;u:bo:b'/>",
    "<property name='~queue-mappings' value='U:ada:a'/>",
    "<property name='~queue-mappings' value='u:ada:b.c'/>",
    "<property name='~queue-mappings' value='u:ada:%default'/>",
    "<property name='~queue-mappings' value='g:%user:a'/>",
    "<property name='~root.a.capacity' value='49.96'/>",
    "<property name='~root.a.capacity' value='49.94'/>",
];

/// Whole files, as `key=value` between blanks.
const FILES: &[&str] = &[
    // A percentage passes if it is listed before amounts.
    "root.queues=a,b root.a.capacity=50 root.b.capacity=[memory=1024,vcores=1]",
    "root.queues=b,a root.a.capacity=50 root.b.capacity=[memory=1024,vcores=1]",
    // Every child without memory.
    "root.queues=a root.a.capacity=[memory=1024] root.a.queues=b root.a.b.capacity=[memory=0]",
    // A shortage of memory scales vcores up.
    "root.queues=a root.a.capacity=[memory=204800,vcores=10]",
    "root.queues=a root.a.capacity=[memory=1024,vcores=500]",
    // A maximum beyond the cluster, below the first level.
    "root.queues=a root.a.capacity=[memory=1024] root.a.maximum-capacity=[memory=999999] root.a.queues=b root.a.b.capacity=[memory=1024]",
    "root.queues=a,b root.a.capacity=90 root.b.capacity=10",
    "root.auto-queue-creation-v2.enabled=true",
    // No refresh gets past a parent with amounts and no children.
    "root.queues=a,b root.a.capacity=[memory=1024] root.b.capacity=[memory=1024] root.b.auto-queue-creation-v2.enabled=true",
];

pub fn requests() -> impl Iterator<Item = Value> {
    let base = lines("root.queues=a,b root.a.capacity=50 root.b.capacity=50");
    let endings = ENDINGS.iter().map(move |ending| {
        base.replace(
            "</configuration>",
            &format!("{}</configuration>", ending.replace('~', PREFIX)),
        )
    });
    let examples = scheduler()
        .examples()
        .iter()
        .map(|example| example.text.to_string());
    let cases = crate::cases::all().map(|case| case.0);
    let configs = endings
        .chain(FILES.iter().map(|file| lines(file)))
        .chain([lines("root.queues=a root.a.capacity=100") + "<property/>"])
        .chain(examples)
        .chain(cases)
        .chain([crate::exported(&crate::editing::yarn_10364())]);
    configs.zip(1_000_000_u64..).map(|(config, seed)| {
        let size = json!({"memory": 102_400, "vcores": 100});
        json!({"scheduler": "yarn-capacity", "seed": seed, "config": config, "cluster": {"": size, "gpu": size, "ssd": size}})
    })
}
