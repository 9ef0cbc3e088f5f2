//! What the reader may set beside the config: the cluster, and whose view of it to show.

use super::explained::Explained;
use super::read::usual_root;
use crate::config::cluster;
use crate::settings::Field;

/// The setting that narrows the table to one resource type.
pub const RESOURCE: &str = "resource";

impl Explained {
    pub(super) fn options(&self) -> Vec<Field> {
        let (origin, model) = (&self.origin, &self.model);
        let printed = origin
            .printed(origin.root)
            .map(|printed| self.on_show(&printed.max).typed());
        let mut fields = vec![Field::typed(
            cluster::KEY,
            "Cluster size",
            printed.unwrap_or_default(),
        )];
        let picked = |key, label, default: &str, names: Vec<String>| Field {
            choices: names
                .into_iter()
                .map(|name| {
                    (
                        name.clone(),
                        if name.is_empty() { "all".into() } else { name },
                    )
                })
                .collect(),
            ..Field::typed(key, label, default.into())
        };
        if model.roots().len() > 1 {
            let names = model
                .roots()
                .iter()
                .map(|&root| model.partition_name(root).into());
            let usual = usual_root(model).map_or("", |root| model.partition_name(root));
            fields.push(picked("partition", "Partition", usual, names.collect()));
        }
        let kinds = self.kinds_in_use.clone();
        if kinds.len() > 1 || origin.settings.get(RESOURCE).is_some() {
            fields.push(picked(
                RESOURCE,
                "Resource",
                "",
                [vec![String::new()], kinds].concat(),
            ));
        }
        if self.has_any_limits {
            fields.push(Field::typed("user", "Limits for user", String::new()));
            fields.push(Field::typed("groups", "In groups", String::new()));
        }
        fields
    }
}
