//! Refusals of user and group limits.

use std::collections::{HashMap, HashSet};

use super::{Checker, code, fix};
use crate::prose::{Prose, counted};
use crate::yunikorn::allowance::{ANY, Whom};
use crate::yunikorn::amounts::{Amounts, written};
use crate::yunikorn::model::{Place, ROOT, amounts_in, applications_in};
use crate::yunikorn::schema::{is_group_name, is_user_name};
use crate::yunikorn::words::contrasted;
use crate::yunikorn::yaml::At;
use crate::{Finding, NodeId, limits, prose};

/// One limit, and where an edit finds it.
struct Limit<'a> {
    node: NodeId,
    item: At<'a>,
    place: Place,
    resources: Amounts,
    applications: u64,
}

/// The limits that one queue passes down: resources, narrowed by those above, and applications.
struct Scope<'a> {
    node: NodeId,
    outer: Option<usize>,
    named: [HashMap<&'a str, (Amounts, u64)>; 2],
}

impl<'a> Checker<'a> {
    pub(super) async fn limits(&mut self) {
        let model = self.model;
        (model.roots().iter()).for_each(|&root| self.both_places(root));
        let mut has_any = false;
        for &node in &self.nodes {
            self.progress.parsed(16).await;
            has_any |= !model.limits(node).1.is_empty();
        }
        if !has_any {
            return;
        }
        // The validator keeps scopes by path, and starts the path afresh at any queue named root.
        let mut paths = vec![String::new(); model.slots.count()];
        let mut by_path: HashMap<String, Option<usize>> = HashMap::new();
        let mut scopes: Vec<Scope> = Vec::new();
        for node in self.nodes.clone() {
            self.progress.visit().await;
            let above = model
                .parent(node)
                .map_or("", |parent| &paths[parent.index()]);
            let path = match model.queues.name(node) {
                ROOT => ROOT.into(),
                name => format!("{above}.{name}"),
            };
            let mut scope = (by_path.get(above).copied().flatten()).filter(|_| path != above);
            let own = self.limits_of(node);
            if !own.is_empty() {
                self.listed_names(&own);
                let mut inner = Scope {
                    node,
                    outer: scope,
                    named: Default::default(),
                };
                for limit in &own {
                    self.within_queue(limit);
                    self.within_ancestors(limit, &mut inner, &scopes);
                }
                scope = Some(scopes.len());
                scopes.push(inner);
            }
            by_path.insert(path.clone(), scope);
            paths[node.index()] = path;
        }
    }

    fn limits_of(&self, node: NodeId) -> Vec<Limit<'a>> {
        let (place, list) = self.model.limits(node);
        let limits = list
            .items()
            .filter(|item| item.1.is_map())
            .map(|(at, item)| Limit {
                node,
                item,
                place: place.then(at),
                resources: amounts_in(item.field("maxresources")),
                applications: applications_in(item),
            });
        limits.collect()
    }

    fn both_places(&mut self, root: NodeId) {
        let shared = self.model.partition(root).field("limits");
        let own = self.model.item(root).field("limits");
        let alike = |((_, a), (_, b)): ((usize, At), (usize, At))| {
            let keys = ["users", "groups", "maxresources"];
            keys.iter().all(|key| a.field(key).same(b.field(key)))
                && a.field("limit").text() == b.field("limit").text()
                && applications_in(a) == applications_in(b)
        };
        let counts = [shared, own].map(|list| list.items().count());
        if counts.contains(&0)
            || counts[0] == counts[1] && shared.items().zip(own.items()).all(alike)
        {
            return;
        }
        let message = prose!(
            "{} and its partition both have limits, and they differ.",
            self.name(root)
        );
        let finding = Finding::error("limits-differ", message)
            .with_hint("A partition’s limits are its root’s, so keep them in one place.");
        self.report(root, shared, finding);
    }

    fn listed_names(&mut self, own: &[Limit]) {
        for whom in Whom::BOTH {
            let (mut seen, word) = (HashSet::new(), whom.word());
            for limit in own {
                for (_, item) in limit
                    .item
                    .field(whom.key())
                    .items()
                    .filter(|item| item.1.is_scalar())
                {
                    let name = item.text();
                    let is_name = [is_user_name, is_group_name][whom as usize](name);
                    let (key, fault) = match () {
                        () if !is_name && name != ANY => {
                            ("bad-limit-name", "is not a name that YuniKorn takes")
                        }
                        () if !seen.insert(name) => ("repeated-limit-name", "comes more than once"),
                        () if seen.contains(ANY) && name != ANY => {
                            ("name-after-wildcard", "comes after *, which must be last")
                        }
                        () if whom == Whom::Group && name == ANY && seen.len() == 1 => (
                            "lone-wildcard-group",
                            "must come after at least one named group",
                        ),
                        () => continue,
                    };
                    let message = prose!(
                        "In the limits of {}, the {} {} {}.",
                        self.name(limit.node),
                        word,
                        code(name),
                        fault
                    );
                    self.report(limit.node, item, Finding::error(key, message));
                }
            }
        }
    }

    fn within_queue(&mut self, limit: &Limit) {
        let (node, map) = (limit.node, limit.item.field("maxresources"));
        let names_nobody =
            (Whom::BOTH.iter()).all(|whom| limit.item.field(whom.key()).items().next().is_none());
        let is_all_zero = limit.resources.iter().count() == map.entries().count()
            && !limit.resources.is_positive();
        let faults = [
            (
                names_nobody,
                "limit-for-nobody",
                "lists no users and no groups",
            ),
            (
                map.is_empty() && limit.applications == 0,
                "limit-of-nothing",
                "sets neither maxresources nor maxapplications",
            ),
            (
                map.entries().next().is_some() && is_all_zero,
                "limit-all-zero",
                "has nothing but zeros in its maxresources",
            ),
        ];
        for (_, key, fault) in faults.into_iter().filter(|fault| fault.0) {
            let message = prose!("A limit of {} {}.", self.name(node), fault);
            self.report(node, limit.item, Finding::error(key, message));
        }
        let own = &self.tree[node];
        let is_root = self.model.queues.name(node) == ROOT;
        let most = own.written_max.filtered(|_, _| !is_root);
        let above = limit.applications > own.max_applications;
        let applications = if above { own.max_applications } else { 0 };
        self.above(limit, "limit-above-queue", (&most, applications), &|_| {
            ["A limit".into(), "the queue’s own max is".into()]
        });
    }

    fn within_ancestors(&mut self, limit: &Limit<'a>, inner: &mut Scope<'a>, scopes: &[Scope]) {
        for whom in Whom::BOTH {
            for name in limit
                .item
                .field(whom.key())
                .items()
                .map(|item| item.1.text())
            {
                let nearest = |name: &str| {
                    let outwards = std::iter::successors(inner.outer, |&at| scopes[at].outer);
                    (outwards.take(10 * limits::DEPTH).map(|at| &scopes[at]))
                        .find_map(|scope| Some((scope.node, scope.named[whom as usize].get(name)?)))
                };
                let named = nearest(name);
                if let Some((above, (resources, most))) = named.or_else(|| nearest(ANY)) {
                    let fits = (1..=*most).contains(&limit.applications);
                    let whose = code(if named.is_some() { name } else { ANY });
                    self.above(
                        limit,
                        "limit-above-ancestor",
                        (resources, if fits { 0 } else { *most }),
                        &|checker| {
                            [
                                prose!("The limit on {} {}", whom.word(), code(name)),
                                prose!(
                                    "by {} the limit on {} is already",
                                    checker.name(above),
                                    whose
                                ),
                            ]
                        },
                    );
                }
                let narrowed = named.map_or(limit.resources.clone(), |above| {
                    limit.resources.least(&above.1.0)
                });
                inner.named[whom as usize].insert(name, (narrowed, limit.applications));
            }
        }
    }

    /// Reports each resource above `most`, and the applications unless their `most` is 0.
    fn above(
        &mut self,
        limit: &Limit,
        key: &'static str,
        most: (&Amounts, u64),
        words: &dyn Fn(&Self) -> [Prose; 2],
    ) {
        let mut faults = Vec::new();
        for (kind, own, most) in limit.resources.above(most.0) {
            let (item, place) = (
                limit.item.field("maxresources").get(kind),
                limit.place.then("maxresources").then(kind),
            );
            faults.push((
                contrasted(kind, own, most),
                item,
                place,
                written(kind, most),
            ));
        }
        if most.1 > 0 {
            let own = match limit.applications {
                0 => "any number of applications".into(),
                own => counted(own, "application"),
            };
            let texts = [own, counted(most.1, "application")];
            faults.push((
                texts,
                limit.item,
                limit.place.then("maxapplications"),
                most.1.to_string(),
            ));
        }
        for ([own, most], item, place, to) in faults {
            let [subject, bound] = words(self);
            let message = prose!(
                "{} in {} allows {}, but {} {}.",
                subject,
                self.name(limit.node),
                own,
                bound,
                most
            );
            let action = fix(format!("Set it to {to}"), limit.node, &place, &to);
            self.report(
                limit.node,
                item,
                Finding::error(key, message).with_action(action),
            );
        }
    }
}
