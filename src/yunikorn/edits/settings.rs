//! Edits that set a value: usage, a setting by name, or any place in the YAML.

use crate::config::{cluster, refused_edit};
use crate::yunikorn::amounts::{self, Amounts};
use crate::yunikorn::fields::{CREATED, POD_PRIORITY, Setting, Spelling};
use crate::yunikorn::model::{Model, Place, ROOT, check_type_count};
use crate::yunikorn::schema::{self, Form};
use crate::yunikorn::yaml::{Doc, Shape};
use crate::{Finding, NodeId};

const AMOUNTS_EXAMPLE: &str = "memory=8Gi, vcore=2";

/// A place in the YAML, as the field of an edit gives it.
pub struct Target<'a> {
    /// The form of the queue, partition or file that `path` starts from.
    pub scope: &'static Form,
    pub path: Vec<&'a str>,
    pub is_key: bool,
}

impl<'a> Target<'a> {
    pub fn parse(field: &'a str) -> Option<Self> {
        let place = field.strip_suffix(Place::KEY);
        let mut steps = place.unwrap_or(field).split(Place::SEPARATOR);
        let scope = match steps.next()? {
            "queue" => &schema::QUEUE,
            "partition" => &schema::PARTITION,
            "file" => &schema::FILE,
            _ => return None,
        };
        let path: Vec<&str> = steps.collect();
        let is_key = place.is_some();
        (1..=crate::limits::DEPTH)
            .contains(&path.len())
            .then_some(Self {
                scope,
                path,
                is_key,
            })
    }

    /// Queues have ids, so only the edits of structure may add, remove or rename one.
    pub fn changes_structure(&self, value: &str) -> bool {
        let is_structural = |key: &str| {
            matches!(
                &*key.to_lowercase(),
                "queues" | "partitions" | "name" | "<<"
            )
        };
        match self.path[..] {
            [key] if self.is_key => {
                !key.eq_ignore_ascii_case(value) && (is_structural(key) || is_structural(value))
            }
            _ => is_structural(self.path[0]),
        }
    }
}

impl Model {
    pub(super) fn set(
        &mut self,
        node: NodeId,
        field: &str,
        value: &str,
        first_added: usize,
    ) -> Result<(), Finding> {
        let is_leaf = self.queues.children(node).is_empty();
        let slot = &mut self.slots[node.index()];
        match field {
            "allocated" | "pending" | POD_PRIORITY if !is_leaf => {
                return Err(refused_edit(
                    "Pods run only in leaves. A parent has the sum of its children.",
                ));
            }
            "allocated" => slot.allocated = typed_load(value)?,
            "pending" => slot.pending = typed_load(value)?,
            POD_PRIORITY if value.trim().is_empty() => slot.priority = 0,
            POD_PRIORITY => {
                let priority = value.trim().parse::<i32>();
                slot.priority = priority
                    .map_err(|_| {
                        refused_edit("A priority is a whole number of up to about 2 billion.")
                    })?
                    .into();
            }
            CREATED if node.index() < first_added || self.is_parent(node) => {
                return Err(refused_edit(
                    "Only a leaf that was added here can be one that a rule created.",
                ));
            }
            CREATED => {
                let (is_created, parent) =
                    (value.trim() == "true", self.parent(node).unwrap_or(node));
                let item = self.doc.make(Shape::Map(Vec::new()));
                let name = self.doc.make(Shape::text(self.queues.name(node)));
                self.doc.put(item, &["name"], Some(name));
                self.list(parent, node, false);
                let slot = &mut self.slots[node.index()];
                (slot.item, slot.is_created, slot.takes_template) = (item, is_created, is_created);
                self.list(parent, node, !is_created);
                self.keep_meaning(parent);
            }
            _ if self.slot(node).takes_template => {
                return Err(refused_edit(
                    "This queue’s settings come from a child template. Change them there.",
                ));
            }
            _ => return self.configure(node, field, value),
        }
        Ok(())
    }

    fn configure(&mut self, node: NodeId, field: &str, value: &str) -> Result<(), Finding> {
        if let Some(target) = Target::parse(field) {
            return self.set_target(node, &target, value);
        }
        let setting = Setting::named(field)
            .ok_or_else(|| refused_edit(format!("A queue has no “{field}”.")))?;
        let is_root = self.parent(node).is_none();
        if is_root && setting.path[0] == "resources" && !value.trim().is_empty() {
            return Err(refused_edit(
                "The root has no resources of its own: its max is the cluster’s size.",
            ));
        }
        let scope = match setting.is_partitions(self, node) {
            true => &schema::PARTITION,
            false => &schema::QUEUE,
        };
        let target = Target {
            scope,
            path: setting.path.into(),
            is_key: false,
        };
        match setting.spelling {
            Spelling::Yaml => return self.set_target(node, &target, value),
            _ if value.trim().is_empty() => return self.set_target(node, &target, ""),
            Spelling::Text => {
                let item = self.own_item(node);
                self.put_text(item, setting.path, value);
            }
            Spelling::Amounts => {
                let (pairs, item) = (typed_pairs(value, amounts::parse)?, self.own_item(node));
                let old = setting
                    .item(self, node)
                    .entries()
                    .map(|entry| entry.0.text().to_string());
                let gone: Vec<String> = old
                    .filter(|kind| pairs.iter().all(|pair| pair.0 != kind))
                    .collect();
                for (kind, quantity, _) in pairs {
                    self.put_text(item, &[setting.path, &[kind]].concat(), quantity);
                }
                (gone.iter())
                    .for_each(|kind| self.doc.put(item, &[setting.path, &[kind]].concat(), None));
            }
        }
        Ok(())
    }

    fn set_target(&mut self, node: NodeId, target: &Target, value: &str) -> Result<(), Finding> {
        let (path, value) = (&target.path[..], value.trim());
        let is_root_case = path == ["name"] && value == ROOT && self.parent(node).is_none();
        if target.changes_structure(value) && !is_root_case {
            return Err(refused_edit(
                "That would change which queues there are. Make this change in the text.",
            ));
        }
        let holder = match target.scope {
            scope if std::ptr::eq(scope, &schema::QUEUE) => self.own_item(node),
            scope if std::ptr::eq(scope, &schema::PARTITION) => self.partition(node).id,
            _ => self.doc.top,
        };
        if target.is_key {
            let map = (path[..path.len() - 1].iter())
                .fold(self.doc.at(holder), |item, key| item.step(key));
            let key = map
                .entries()
                .find(|entry| Some(&entry.0.text()) == path.last());
            let key = key
                .map(|entry| entry.0.id)
                .ok_or_else(|| refused_edit("That key is no longer there."))?;
            self.doc.reshape(key, Shape::text(value));
        } else if value.is_empty() {
            self.doc.put(holder, path, None);
        } else {
            let typed = Doc::read(value, 0..value.len())
                .map_err(|finding| refused_edit(finding.message.clone()))?;
            let copy = self.doc.copy(typed.top(), false);
            self.doc.put(holder, path, Some(copy));
        }
        Ok(())
    }
}

/// Each type with its quantity, as typed and in base units.
fn typed_pairs(
    typed: &str,
    parse: fn(&str, &str) -> Result<i64, &'static str>,
) -> Result<Vec<(&str, &str, i64)>, Finding> {
    let hint = format!("Name each resource once, as in {AMOUNTS_EXAMPLE}.");
    let unreadable =
        |_| refused_edit(format!("“{}” is no list of amounts.", typed.trim())).with_hint(&*hint);
    let pairs = match amounts::read_shown(typed) {
        Some(pairs) => pairs,
        None => cluster::pairs(typed.trim().trim_matches(['{', '}']), AMOUNTS_EXAMPLE)
            .map_err(unreadable)?,
    };
    check_type_count(pairs.len())?;
    let read = pairs
        .into_iter()
        .map(|(kind, quantity)| match parse(kind, quantity) {
            Ok(amount) => Ok((kind, quantity, amount)),
            Err(reason) => Err(refused_edit(format!(
                "YuniKorn cannot read “{quantity}” as an amount of {kind}: {reason}."
            ))),
        });
    read.collect()
}

/// YuniKorn keeps no zeros in what is allocated or pending.
fn typed_load(typed: &str) -> Result<Amounts, Finding> {
    let mut load = Amounts::default();
    for (kind, _, amount) in typed_pairs(typed, amounts::parse_measured)? {
        if let Some(meant) = amounts::meant_type(kind) {
            return Err(refused_edit(format!(
                "YuniKorn calls that resource {meant}."
            )));
        }
        load.set(kind, amount);
    }
    Ok(load.filtered(|_, amount| amount > 0))
}
