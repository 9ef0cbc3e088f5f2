//! What Go's YAML reader refuses: unknown keys, repeated keys and values of the wrong kind.

use std::collections::HashSet;

use super::{Checker, code, fix, with_fixes};
use crate::answer::Effect;
use crate::config::removal_label;
use crate::config::spelling::meant;
use crate::prose::{Prose, Span};
use crate::yunikorn::edits::Target;
use crate::yunikorn::model::Place;
use crate::yunikorn::schema::{FILE, Form, PARTITION};
use crate::yunikorn::yaml::print::flow;
use crate::yunikorn::yaml::{ABSENT, At, Id, Shape};
use crate::{Edit, Finding, NodeId, prose};

/// Where in the file a value is.
#[derive(Clone, Copy)]
struct Site<'a> {
    node: NodeId,
    /// "queue", "partition" or "file".
    scope: &'static str,
    /// The last key or place in a list, and the site that holds it.
    step: Option<(Step<'a>, &'a Site<'a>)>,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Key(&'a str),
    Item(usize),
}

impl<'a> Site<'a> {
    fn then(&'a self, step: Step<'a>) -> Self {
        let step = Some((step, self));
        Self { step, ..*self }
    }

    fn place(&self) -> Place {
        match self.step {
            Some((Step::Key(key), outer)) => outer.place().then(key),
            Some((Step::Item(at), outer)) => outer.place().then(at),
            None => Place(self.scope.into()),
        }
    }

    fn what(&self) -> Prose {
        match self.step {
            Some((Step::Key(key), _)) => prose!("{}", code(key)),
            Some((Step::Item(_), outer)) => prose!("each item of {}", outer.what()),
            None => "the whole".into(),
        }
    }
}

/// The queues and partitions. Each is checked by itself, so that the work can pause between them.
struct Scopes {
    /// The queue that each item is, or the root whose partition it is.
    by_item: Vec<Option<NodeId>>,
    /// Those that the check of the latest came upon.
    met: Vec<(Id, &'static Form)>,
}

impl Checker<'_> {
    pub(super) async fn shape(&mut self) {
        let mut scopes = Scopes {
            by_item: vec![None; self.model.doc.item_count()],
            met: Vec::new(),
        };
        for &node in &self.nodes {
            self.progress.parsed(16).await;
            let slot = self.model.slot(node);
            scopes.by_item[slot.item] = Some(node);
            if slot.partition != ABSENT {
                scopes.by_item[slot.partition] = Some(node);
            }
        }

        let mut pending = vec![(self.model.doc.top, &FILE)];
        while let Some((id, form)) = pending.pop() {
            self.progress.visit().await;
            let (node, scope) = match scopes.by_item[id] {
                Some(node) if self.model.slot(node).item == id => (node, "queue"),
                Some(root) => (root, "partition"),
                None => (self.tree.origin.root, "file"),
            };
            self.value(
                self.model.doc.at(id),
                form,
                &Site {
                    node,
                    scope,
                    step: None,
                },
                &mut scopes,
            );
            pending.extend(scopes.met.drain(..).rev());
        }
    }

    fn value(&mut self, item: At, form: &'static Form, site: &Site, scopes: &mut Scopes) {
        if item.is_null() {
            return;
        }
        if matches!(site.step, Some((Step::Item(_), _))) && scopes.by_item[item.id].is_some() {
            return scopes.met.push((item.id, form));
        }
        match (form, item.shape()) {
            (Form::Text(_), Shape::Scalar { .. }) => {}
            (Form::Flag, _) if item.flag().is_some() => {}
            (Form::Count, _) if item.count().is_some() => {}
            (Form::Real, _) if item.real().is_some() => {}
            (Form::List(inner), Shape::List(_)) => {
                for (at, each) in item.items() {
                    self.value(each, inner, &site.then(Step::Item(at)), scopes);
                }
            }
            (Form::Record(_) | Form::Map(_) | Form::Properties, Shape::Map(_)) => {
                self.entries(item, form, site, scopes);
            }
            _ => self.wrong_kind(item, form, site),
        }
    }

    fn entries(&mut self, map: At, form: &Form, site: &Site, scopes: &mut Scopes) {
        let mut seen = HashSet::new();
        for (key, value) in map.entries().filter(|entry| !entry.0.is_null()) {
            let inner = site.then(Step::Key(key.text()));
            if !seen.insert(key.text()) {
                let message = prose!("{} comes twice in {}.", code(key.text()), self.owner(site));
                let finding = Finding::error("repeated-key", message)
                    .with_hint("Keep one, or merge the two.");
                self.report(site.node, key, finding);
            }
            match form.inner(key.text()).filter(|_| key.is_scalar()) {
                Some(form) => self.value(value, form, &inner, scopes),
                None => {
                    self.unknown_key(map, key, form, &inner);
                    if let Some(form) = form.inner(&key.text().to_lowercase()) {
                        self.value(value, form, &inner, scopes);
                    }
                }
            }
        }
    }

    fn owner(&self, site: &Site) -> Prose {
        match site.scope {
            "queue" => prose!("{}", self.name(site.node)),
            "partition" => prose!("partition {}", self.model.partition_name(site.node)),
            _ => "the top of the file".into(),
        }
    }

    fn unknown_key(&mut self, map: At, key: At, form: &Form, site: &Site) {
        let (node, place) = (site.node, site.place());
        let meant = meant(key.text(), form.keys());
        let hint = match meant {
            Some(meant) if meant.eq_ignore_ascii_case(key.text()) => {
                prose!("Keys are all in lower case: {}.", code(meant))
            }
            Some(meant) => prose!("Did you mean {}?", code(meant)),
            None if matches!(key.text(), "max" | "guaranteed") => {
                prose!("It belongs under {}, indented further.", code("resources"))
            }
            None if site.scope == "queue" && PARTITION.inner(key.text()).is_some() => {
                "It belongs to the partition, beside its list of queues.".into()
            }
            None if form.keys().next().is_none() => "A key must be plain text.".into(),
            None => {
                let keys = Prose::list(form.keys().map(Span::code), form.keys().count());
                prose!("The keys here are {}. Check the indent too.", keys)
            }
        };
        let message = prose!(
            "YuniKorn knows no key {} in {}, and one unknown key refuses the whole file.",
            code(key.text()),
            self.owner(site)
        );
        let action = match meant.filter(|meant| map.get(meant).id == ABSENT) {
            Some(meant) => fix(format!("Change it to {meant}"), node, &place.key(), meant),
            None => fix(removal_label(key.text(), "key"), node, &place, ""),
        };
        let is_allowed = match &action.effect {
            Effect::Edit(Edit::Set { field, value, .. }) => {
                Target::parse(field).is_some_and(|target| !target.changes_structure(value))
            }
            _ => false,
        };
        let finding = Finding::error("unknown-key", message).with_hint(hint);
        self.report(node, key, with_fixes(finding, is_allowed.then_some(action)));
    }

    fn wrong_kind(&mut self, item: At, form: &Form, site: &Site) {
        let text = item.text();
        let is_literal = matches!(text, "true" | "false") || text.parse::<u64>().is_ok();
        let unquoted = (is_literal && item.plain().is_none()).then(|| text.to_string());
        let (wanted, mended) = match form {
            Form::Text(_) => ("a single value", None),
            Form::Flag => ("true or false, without quotes", unquoted),
            Form::Count => ("a whole number from 0 up, without quotes", unquoted),
            Form::Real => ("a number, without quotes", unquoted),
            Form::List(inner) => (
                "a list, with a dash before each item",
                (item.is_scalar() && matches!(inner, Form::Text(_)))
                    .then(|| format!("[{}]", flow(item, false))),
            ),
            Form::Record(_) | Form::Map(_) | Form::Properties => (
                "keys with values, on the lines below it",
                (form.keys().any(|key| key == "resourceweights"))
                    .then(|| format!("{{type: {text}}}"))
                    .filter(|_| matches!(text, "fair" | "binpacking")),
            ),
        };
        let message = prose!(
            "In {}, {} must be {}.",
            self.owner(site),
            site.what(),
            wanted
        );
        let action = mended.map(|to| fix(format!("Write {to}"), site.node, &site.place(), &to));
        let finding = with_fixes(Finding::error("wrong-kind", message), action);
        self.report(site.node, item, finding);
    }
}
