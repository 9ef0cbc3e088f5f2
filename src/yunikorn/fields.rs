//! What can be set on a queue by name, and where each lies in the YAML.

use super::explained::Explained;
use super::model::Model;
use super::schema::{OFFSET, PRIORITY_POLICY, SORT_PRIORITY};
use super::yaml::At;
use super::yaml::print::flow;
use crate::NodeId;
use crate::explanation::NodeField;

/// Of the pods that wait in a leaf. Like usage, it is in no config.
pub const POD_PRIORITY: &str = "pod priority";
pub const CREATED: &str = "created by a rule";

pub struct Setting {
    pub key: &'static str,
    pub path: &'static [&'static str],
    pub spelling: Spelling,
    on: On,
    help: &'static str,
    default: &'static str,
    choices: &'static [&'static str],
}

/// How a setting is typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// `memory=8Gi, vcore=2`.
    Amounts,
    Text,
    Yaml,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum On {
    /// It has a cell in the table.
    Table,
    Any,
    Parent,
    Child,
    Partition,
}

const PLAIN: Setting = Setting {
    key: "",
    path: &[],
    spelling: Spelling::Text,
    on: On::Any,
    help: "",
    default: "none",
    choices: &[],
};

pub static SETTINGS: [Setting; 14] = [
    Setting {
        key: "guaranteed",
        path: &["resources", "guaranteed"],
        spelling: Spelling::Amounts,
        on: On::Table,
        ..PLAIN
    },
    Setting {
        key: "max",
        path: &["resources", "max"],
        spelling: Spelling::Amounts,
        on: On::Table,
        ..PLAIN
    },
    Setting {
        key: "maxapplications",
        path: &["maxapplications"],
        spelling: Spelling::Yaml,
        help: "How many applications may run in it at once. If a parent has it, every child must too.",
        default: "no limit",
        ..PLAIN
    },
    Setting {
        key: "parent",
        path: &["parent"],
        spelling: Spelling::Yaml,
        on: On::Child,
        help: "Makes a queue with no children a parent, so that rules can create queues in it.",
        default: "whether it has children",
        choices: &["true", "false"],
    },
    Setting {
        key: OFFSET,
        path: &["properties", OFFSET],
        on: On::Child,
        help: "Added to the priority of what waits in it. The sibling with the higher priority goes first.",
        default: "0",
        ..PLAIN
    },
    Setting {
        key: PRIORITY_POLICY,
        path: &["properties", PRIORITY_POLICY],
        on: On::Child,
        help: "With fence, the priorities inside it do not show outside: only its offset counts.",
        default: "default",
        choices: &["default", "fence"],
        ..PLAIN
    },
    Setting {
        key: SORT_PRIORITY,
        path: &["properties", SORT_PRIORITY],
        on: On::Parent,
        help: "With disabled, its children are compared by usage first, and priority only breaks ties.",
        default: "as its parent, else enabled",
        choices: &["enabled", "disabled"],
        ..PLAIN
    },
    Setting {
        key: "submitacl",
        path: &["submitacl"],
        help: "Who may submit to it and to all below it: * for everyone, or users, a space, then groups.",
        default: "whoever may submit above it",
        ..PLAIN
    },
    Setting {
        key: "adminacl",
        path: &["adminacl"],
        help: "Who administers it and all below it. They may submit too.",
        default: "whoever administers above it",
        ..PLAIN
    },
    Setting {
        key: "limits",
        path: &["limits"],
        spelling: Spelling::Yaml,
        help: "Caps on each user or group, as in [{users: [ada], maxresources: {vcore: 4}}].",
        ..PLAIN
    },
    Setting {
        key: "childtemplate.guaranteed",
        path: &["childtemplate", "resources", "guaranteed"],
        spelling: Spelling::Amounts,
        on: On::Parent,
        help: "The guarantee of each leaf that a rule creates below it, as in memory=8Gi, vcore=2.",
        ..PLAIN
    },
    Setting {
        key: "childtemplate.max",
        path: &["childtemplate", "resources", "max"],
        spelling: Spelling::Amounts,
        on: On::Parent,
        help: "The max of each leaf that a rule creates below it, as in memory=32Gi, vcore=8.",
        ..PLAIN
    },
    Setting {
        key: "childtemplate.maxapplications",
        path: &["childtemplate", "maxapplications"],
        spelling: Spelling::Yaml,
        on: On::Parent,
        help: "How many applications may run in each leaf that a rule creates below it.",
        default: "no limit",
        ..PLAIN
    },
    Setting {
        key: "placementrules",
        path: &["placementrules"],
        spelling: Spelling::Yaml,
        on: On::Partition,
        help: "How applications find their queue, as in [{name: tag, value: namespace, create: true}].",
        default: "the queue that the application names",
        ..PLAIN
    },
];

impl Setting {
    pub fn named(key: &str) -> Option<&'static Self> {
        SETTINGS.iter().find(|setting| setting.key == key)
    }

    /// Whether it lies in the partition's item, and not the queue's.
    pub fn is_partitions(&self, model: &Model, node: NodeId) -> bool {
        self.on == On::Partition || self.key == "limits" && model.limits(node).0.has("partition")
    }

    pub fn item<'a>(&self, model: &'a Model, node: NodeId) -> At<'a> {
        let holder = match self.is_partitions(model, node) {
            true => model.partition(node),
            false => model.item(node),
        };
        self.path.iter().fold(holder, |item, key| item.field(key))
    }

    /// As it would be typed.
    pub fn written(&self, model: &Model, node: NodeId) -> Option<String> {
        let item = Some(self.item(model, node)).filter(|item| !item.is_null())?;
        Some(match self.spelling {
            Spelling::Amounts => {
                let pair = |(kind, amount): (At, At)| format!("{}={}", kind.text(), amount.text());
                item.entries().map(pair).collect::<Vec<_>>().join(", ")
            }
            Spelling::Text => item.text().into(),
            Spelling::Yaml => flow(item, false),
        })
    }

    pub fn applies(&self, model: &Model, node: NodeId) -> bool {
        match self.on {
            On::Table | On::Any => true,
            On::Parent => model.is_parent(node),
            On::Child => model.parent(node).is_some(),
            On::Partition => model.parent(node).is_none(),
        }
    }
}

pub fn node_fields(tree: &Explained, node: NodeId) -> Vec<NodeField> {
    let (model, mut fields) = (&tree.model, Vec::new());
    let slot = model.slot(node);
    if !model.is_parent(node) {
        fields.push(NodeField {
            key: POD_PRIORITY,
            help: "The priority of the most urgent pod that waits in it.",
            value: (slot.priority != 0).then(|| slot.priority.to_string()),
            default: "0".into(),
            choices: &[],
        });
    }
    if node.index() >= tree.origin.model.slots.count() && !model.is_parent(node) {
        fields.push(NodeField {
            key: CREATED,
            help: "Such a queue is in no file. It gets the child template of the nearest queue above it that has one.",
            value: slot.takes_template.then(|| "true".into()),
            default: "false".into(),
            choices: &["true", "false"],
        });
    }
    let in_no_reply = ["submitacl", "adminacl", "limits", "placementrules"];
    let offered = SETTINGS.iter().filter(|setting| {
        let is_unseen = tree.origin.is_live() && in_no_reply.contains(&setting.key);
        setting.on != On::Table
            && setting.applies(model, node)
            && !slot.takes_template
            && !is_unseen
    });
    fields.extend(offered.map(|setting| NodeField {
        key: setting.key,
        help: setting.help,
        value: setting.written(model, node),
        default: setting.default.into(),
        choices: setting.choices,
    }));
    fields
}
