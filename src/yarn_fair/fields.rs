//! Edits that set something: a tag's value, an assumption, or the fix of a finding.

use super::creation::State;
use super::keys::{self, ALLOCATIONS, Key, PLACEMENT, Parsed, Policy};
use super::model::{Model, ROOT};
use super::options::Options;
use super::sizes::{self, Fault};
use super::tags::{TOP, TagId};
use super::words;
use crate::config::Progress;
use crate::config::refused_edit;
use crate::prose::Span;
use crate::{Finding, NodeId, prose};

/// The fields of an [`crate::Edit::Set`] that are no tag of the file. Links hold these names.
pub mod field {
    /// `busy` or `idle`, for every leaf at or below the queue.
    pub const ACTIVITY: &str = "activity";
    /// `no` takes the queue out of the file, and leaves it to a placement rule.
    pub const DECLARED: &str = "declared";
    pub const TYPE: &str = "type";
    /// These three take the name of a tag inside the queue.
    pub const REMOVE: &str = "remove";
    pub const LIFT: &str = "lift";
    pub const RESPELL: &str = "respell";
    /// These two take the name of a tag directly inside `allocations`.
    pub const REMOVE_FROM_FILE: &str = "remove-from-file";
    pub const RESPELL_IN_FILE: &str = "respell-in-file";
    /// Moves a parent's maxAMShare to the leaves below it.
    pub const HAND_DOWN: &str = "hand-down";
    /// Moves a parent's maxAMShare to queueMaxAMShareDefault.
    pub const MAKE_DEFAULT: &str = "make-default";
    /// Gives the queue and all above it the `drf` policy.
    pub const DRF_UPWARDS: &str = "drf-upwards";
    /// Adds the placement rule `default` or `reject`.
    pub const ADD_RULE: &str = "add-rule";
    /// Keeps that many placement rules.
    pub const KEEP_RULES: &str = "keep-rules";
    /// Calls the top element `allocations`.
    pub const NAME_TOP: &str = "name-top";
}

pub const ACTIVITIES: &[&str] = &["busy", "idle"];

impl Model {
    pub fn set(
        &mut self,
        node: NodeId,
        field: &str,
        value: &str,
        options: &Options,
    ) -> Result<(), Finding> {
        let in_file = Key::in_file(field).filter(|_| node == ROOT && keys::is_of_file(field));
        let Some(key) = in_file.or(Key::in_queue(field)) else {
            return self.set_other(node, field, &value.to_lowercase(), value);
        };
        let node = in_file.is_none().then_some(node);
        self.write(node, key, value);
        if value.is_empty() {
            return Ok(());
        }
        let resources = match key.is_size() {
            true => Progress::unpaced(async |progress| options.cluster_for(self, progress).await)
                .into_iter()
                .map(|it| it.0)
                .collect(),
            false => Vec::new(),
        };
        let fault = match key.read(value, &resources) {
            Ok(Parsed::Policy(Policy::Fifo)) if node.is_none() => {
                Fault::Because("only a leaf can be fifo")
            }
            Ok(_) => return Ok(()),
            Err(fault) => fault,
        };
        let hint = match sizes::meant(value).filter(|_| key.is_size()) {
            Some(meant) => prose!("Write it as {}.", Span::code(meant)),
            None => words::spelling(key),
        };
        Err(refused_edit(words::refusal(field, value, &fault)).with_hint(hint))
    }

    fn set_other(
        &mut self,
        node: NodeId,
        field: &str,
        word: &str,
        tag: &str,
    ) -> Result<(), Finding> {
        let blocks = self.blocks(node).to_vec();
        let policy = self.tags.named(TOP, PLACEMENT).next_back();
        match (field, word, policy) {
            (field::ACTIVITY, "" | "busy" | "idle", _) => {
                for below in self.queues.subtree(node) {
                    self.busy[below.index()] = (!word.is_empty()).then_some(word == "busy");
                }
            }
            (field::ACTIVITY, ..) => return Err(refused_edit("A queue is either busy or idle.")),
            (field::DECLARED, "" | "yes", _) => drop(self.declare(node)),
            (field::DECLARED, "no", _) => {
                if node == ROOT || self.contents(node).any(|it| self.tags[it].queue.is_some()) {
                    return Err(refused_edit(
                        "Only a queue without children can leave the file.",
                    ));
                }
                self.undeclare(node);
            }
            (field::TYPE, "" | "parent", _) => {
                self.declare(node);
                for block in self.blocks(node).to_vec() {
                    self.tags[block].set_attribute("type", word);
                }
            }
            (field::REMOVE, ..) => drop(self.take(&blocks, tag)),
            (field::REMOVE_FROM_FILE, ..) => drop(self.take(&[TOP], tag)),
            (field::LIFT, ..) if keys::is_of_file(tag) => {
                for lifted in self.take(&blocks, tag) {
                    self.tags.attach(lifted, TOP);
                }
            }
            (field::RESPELL, ..) => self.respell(&blocks, tag),
            (field::RESPELL_IN_FILE, ..) => self.respell(&[TOP], tag),
            (field::HAND_DOWN | field::MAKE_DEFAULT, ..) => self.pass_on_am_share(node, field),
            (field::DRF_UPWARDS, ..) => {
                for above in self.queues.ancestry(node).collect::<Vec<_>>() {
                    self.write(Some(above), Key::Policy, Policy::Drf.name());
                }
            }
            (field::ADD_RULE, "default" | "reject", Some(policy)) => {
                let rule = self.tags.create("rule");
                self.tags[rule].set_attribute("name", word);
                self.tags.attach(rule, policy);
            }
            (field::KEEP_RULES, _, Some(policy)) => {
                let first = self
                    .tags
                    .rules(policy)
                    .nth(word.parse().unwrap_or(usize::MAX));
                let is_cut = |rule| first.is_some_and(|first| rule >= first);
                (self.tags).detach(policy, &|id, tag| tag.is_rule() && is_cut(id));
            }
            (field::NAME_TOP, ..) => self.tags[TOP].name = ALLOCATIONS.into(),
            _ => {
                return Err(refused_edit(format!(
                    "“{field}” cannot be set to “{tag}” here."
                )));
            }
        }
        Ok(())
    }

    /// Removes the elements of that name from `holders`, and returns them. Queues stay.
    fn take(&mut self, holders: &[TagId], name: &str) -> Vec<TagId> {
        let take = |&holder: &TagId| {
            (self.tags).detach(holder, &|_, tag| tag.name == name && tag.queue.is_none())
        };
        holders.iter().flat_map(take).collect()
    }

    fn respell(&mut self, holders: &[TagId], name: &str) {
        let Some(meant) = words::tag_meant(name) else {
            return;
        };
        for &holder in holders {
            for tag in self.tags.named(holder, name).collect::<Vec<_>>() {
                self.tags[tag].name = meant.into();
            }
        }
    }

    fn pass_on_am_share(&mut self, node: NodeId, field: &str) {
        let (key, blocks) = (Key::AmShare, self.blocks(node).to_vec());
        let Some(&last) = self.take(&blocks, key.tag()).last() else {
            return;
        };
        let value = self.tags[last].value().to_string();
        if field == field::MAKE_DEFAULT {
            return self.write(None, key, &value);
        }
        for leaf in self.heirs(node) {
            self.write(Some(leaf), key, &value);
        }
    }

    /// The declared leaves below `node` that have no maxAMShare of their own, nor one nearer.
    pub fn heirs(&self, node: NodeId) -> Vec<NodeId> {
        let has_own =
            |node| (self.contents(node)).any(|it| self.tags[it].name == Key::AmShare.tag());
        let children = self.queues.children(node).iter().copied();
        (children.filter(|&child| self.is_declared(child) && !has_own(child)))
            .flat_map(|child| match self.intended(child) {
                State::Leaf => vec![child],
                _ => self.heirs(child),
            })
            .collect()
    }

    /// Leaves one element for `key` in a queue or, with `None`, in the whole file. An empty value
    /// leaves none.
    fn write(&mut self, node: Option<NodeId>, key: Key, value: &str) {
        let (holders, names) = match node {
            Some(node) => (self.blocks(node).to_vec(), key.queue_tags()),
            None => (vec![TOP], key.file_tags()),
        };
        let all = holders
            .iter()
            .flat_map(|&holder| self.tags.children(holder));
        let last = (all
            .rev()
            .find(|&tag| names.contains(&&*self.tags[tag].name)))
        .filter(|_| !value.is_empty());
        for holder in holders {
            (self.tags).detach(holder, &|id, tag| {
                names.contains(&&*tag.name) && Some(id) != last
            });
        }
        if value.is_empty() {
            return;
        }
        let tag = last.unwrap_or_else(|| {
            let holder = node.map_or(TOP, |node| self.declare(node));
            let tag = self.tags.create(names[0]);
            self.tags.attach(tag, holder);
            tag
        });
        if !self.tags[tag].value().eq_ignore_ascii_case(value) || key != Key::Policy {
            self.tags[tag].text = Some(value.into());
        }
    }
}
