//! User and group limits: which of them hold for one person in one queue.

use std::collections::HashMap;

use super::amounts::Amounts;
use super::model::{Model, amounts_in, applications_in};
use super::yaml::Id;
use crate::NodeId;
use crate::config::Progress;

/// Stands for every other user, or every other group.
pub const ANY: &str = "*";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Whom {
    User,
    Group,
}

impl Whom {
    pub const BOTH: [Self; 2] = [Self::User, Self::Group];

    pub fn word(self) -> &'static str {
        ["user", "group"][self as usize]
    }

    /// The key of a limit's list of them.
    pub fn key(self) -> &'static str {
        ["users", "groups"][self as usize]
    }
}

/// For each queue, the limit of each user and each group, with its place among them. It ends
/// with the last queue that has any.
pub struct Index(Vec<[HashMap<String, (usize, Id)>; 2]>);

/// One limit that holds.
pub struct Cap<'a> {
    pub node: NodeId,
    pub whom: Whom,
    pub name: &'a str,
    pub resources: Amounts,
    pub applications: u64,
}

/// The first queue on the way up whose capital letter hides the limits of `node`. YuniKorn files
/// limits under the path as written, and looks them up under the path in lower case.
pub fn hidden_by(model: &Model, node: NodeId) -> Option<NodeId> {
    (model.ancestry(node)).find(|&above| model.queues.name(above).contains(char::is_uppercase))
}

impl Index {
    /// YuniKorn has one set of limits, by path, and each partition's replace those before.
    pub async fn new(model: &Model, progress: &Progress<'_>) -> Self {
        let mut index = Self(Vec::new());
        let last = model.roots().last().map(|&root| model.queues.subtree(root));
        let mut in_force: HashMap<String, NodeId> = HashMap::new();
        for node in last.into_iter().flatten() {
            progress.parsed(16).await;
            if !model.limits(node).1.is_empty() && hidden_by(model, node).is_none() {
                in_force.insert(model.path(node), node);
            }
        }
        for node in model.nodes().into_iter().filter(|_| !in_force.is_empty()) {
            progress.visit().await;
            let Some(limits) = in_force
                .get(&model.path(node))
                .map(|&source| model.limits(source).1)
            else {
                continue;
            };
            index
                .0
                .resize_with(index.0.len().max(node.index() + 1), Default::default);
            for whom in Whom::BOTH {
                let named = &mut index.0[node.index()][whom as usize];
                for (_, limit) in limits.items() {
                    for (_, name) in limit.field(whom.key()).items() {
                        named.insert(name.text().into(), (named.len(), limit.id));
                    }
                }
            }
        }
        index
    }

    /// The limits on `user`, who is in `groups`, from `node` up to the root.
    pub fn caps<'a>(
        &self,
        model: &Model,
        node: NodeId,
        user: &'a str,
        groups: &[&'a str],
    ) -> Vec<Cap<'a>> {
        let find = |node: NodeId, whom: Whom, name: &'a str| {
            let &(place, limit) = self.0.get(node.index())?[whom as usize].get(name)?;
            Some((place, name, limit))
        };
        // An application counts against one group: the first that matches, nearest to its queue.
        let group = model.ancestry(node).find_map(|node| {
            let named = groups
                .iter()
                .filter_map(|group| find(node, Whom::Group, group));
            named
                .min()
                .or_else(|| find(node, Whom::Group, groups.first().and(Some(ANY))?))
        });
        let mut caps = Vec::new();
        for node in model.ancestry(node) {
            let found = [
                find(node, Whom::User, user).or_else(|| find(node, Whom::User, ANY)),
                group.and_then(|group| find(node, Whom::Group, group.1)),
            ];
            for (whom, found) in Whom::BOTH.into_iter().zip(found) {
                caps.extend(found.map(|(_, name, limit)| Cap {
                    node,
                    whom,
                    name,
                    resources: amounts_in(model.doc.at(limit).field("maxresources")),
                    applications: applications_in(model.doc.at(limit)),
                }));
            }
        }
        caps
    }
}

/// The tightest of `caps`: resources, and applications.
pub fn tightest(caps: &[Cap]) -> (Amounts, Option<u64>) {
    let resources = (caps.iter()).fold(Amounts::default(), |all, cap| all.least(&cap.resources));
    let applications = caps.iter().map(|cap| cap.applications);
    (resources, applications.filter(|&most| most > 0).min())
}

/// The groups in a list that a person typed.
pub fn groups_in(typed: &str) -> Vec<&str> {
    const MOST: usize = 100;
    let names = typed.split([',', ' ']).filter(|name| !name.is_empty());
    names.take(MOST).collect()
}
