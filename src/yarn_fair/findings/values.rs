//! Values that Hadoop refuses, or takes otherwise than they read.

use super::elements::removal;
use super::{Reviewer, fix};
use crate::answer::{Action, Effect};
use crate::config::{cluster, java, spelling};
use crate::prose::Span;
use crate::yarn_fair::explained::Explained;
use crate::yarn_fair::keys::{Key, Parsed, Policy};
use crate::yarn_fair::model::ROOT;
use crate::yarn_fair::options::{self, SAMPLE_AMOUNT, could_be_registered};
use crate::yarn_fair::outcome::switches_off;
use crate::yarn_fair::sizes::{self, FORGOTTEN_VCORES, Fault, Size};
use crate::yarn_fair::tags::TagId;
use crate::yarn_fair::words::{self, quoted};
use crate::{Finding, NodeId, prose};

impl Explained {
    /// Whether the element reads otherwise than as `real`, which Hadoop makes of it.
    pub fn is_clamped(&self, tag: TagId, real: f32) -> bool {
        let written = java::float(self.model.tags[tag].value());
        real.abs() <= 1.0 && written.is_some_and(|written| (written - real).abs() > 1e-6)
    }
}

/// An element that holds a setting of a queue or, without `node`, of the file.
#[derive(Clone, Copy)]
struct Setting {
    node: Option<NodeId>,
    key: Key,
    tag: TagId,
}

impl Setting {
    fn change_to(self, value: &str) -> Action {
        let field = self
            .node
            .map_or_else(|| self.key.file_tags()[0], |_| self.key.tag());
        fix(
            format!("Change it to {value}"),
            self.node.unwrap_or(ROOT),
            field,
            value,
        )
    }
}

impl Reviewer<'_> {
    pub(super) fn check_setting(&mut self, node: NodeId, key: Key, tag: TagId) {
        let counts = self.tree.written.in_queue(node, key) == Some(tag);
        let node = Some(node);
        self.check_value(Setting { node, key, tag }, counts, true);
    }

    /// Hadoop reads a default only if it comes to need it, though it reads every policy.
    pub(super) fn check_default(&mut self, key: Key, tag: TagId) {
        let written = &self.tree.written;
        let counts = written.in_file(key) == Some(tag);
        let is_shadowed = key.is_inherited() && written.in_queue(ROOT, key).is_some();
        let is_read =
            (counts && !is_shadowed) || key == Key::Policy || self.tags[tag].text.is_none();
        let setting = Setting {
            node: None,
            key,
            tag,
        };
        if written.parsed(tag) == Some(&Parsed::Policy(Policy::Fifo)) {
            let finding = Finding::error(
                "fifo-default",
                "The default policy cannot be fifo, because root would get it too.",
            );
            let finding = finding.with_hint("Set fifo on each leaf that should have it.");
            return self.at(tag, finding.with_action(setting.change_to("fair")));
        }
        self.check_value(setting, counts && !is_shadowed, is_read);
    }

    fn check_value(&mut self, setting: Setting, counts: bool, is_read: bool) {
        let (tree, tag) = (self.tree, setting.tag);
        let finding = match &tree.written.values[tag] {
            Some(Err(fault)) if is_read => Some(self.refused(setting, fault, counts)),
            Some(Ok(value)) if counts => self.surprise(setting, value),
            _ => {
                let message = prose!(
                    "This {} has no effect, because another one overrides it.",
                    quoted(&self.tags[tag].name)
                );
                Some(Finding::warning("overridden", message))
            }
        };
        if let Some(finding) = finding {
            self.at(tag, finding);
        }
    }

    fn refused(&self, setting: Setting, fault: &Fault, counts: bool) -> Finding {
        let (tree, key, element) = (self.tree, setting.key, &self.tags[setting.tag]);
        let message = words::refusal(&element.name, element.value(), fault);
        let place = setting
            .node
            .map(|node| prose!("It is in {}.", tree.path(node)));
        let mut finding =
            Finding::error("bad-value", message.then(place)).with_hint(words::spelling(key));
        if let Fault::UnknownResource(name) = fault
            && could_be_registered(name)
        {
            let sizes = tree
                .resources
                .iter()
                .cloned()
                .zip(tree.cluster.iter().copied());
            let sizes: Vec<_> = sizes.chain([(name.clone(), SAMPLE_AMOUNT)]).collect();
            let (key, value) = (cluster::KEY, options::cluster_text(&sizes));
            let label = format!("Add {SAMPLE_AMOUNT} {name} to the cluster");
            finding = (finding
                .with_hint("If yarn.resource-types lists it, add it to the cluster’s size."))
            .with_action(Action::new(label, Effect::Setting { key, value }));
        }
        // Writing the value that counts leaves only that one.
        let counting = setting.node.map_or(tree.written.in_file(key), |it| {
            tree.written.in_queue(it, key)
        });
        let value = match counting.filter(|_| !counts) {
            Some(other) if other != setting.tag => Some(self.tags[other].value().to_string()),
            _ => value_meant(key, element.value()),
        };
        let is_allowed = |parsed| parsed != Parsed::Policy(Policy::Fifo) || setting.node.is_some();
        match value.filter(|it| {
            key.read(it, &tree.resources).is_ok_and(is_allowed) && !it.contains(char::is_control)
        }) {
            Some(value) => finding.with_action(setting.change_to(&value)),
            None => finding.with_action(removal(setting.node, &element.name)),
        }
    }

    fn surprise(&self, setting: Setting, value: &Parsed) -> Option<Finding> {
        let (tree, key, element) = (self.tree, setting.key, &self.tags[setting.tag]);
        let (name, written) = (quoted(&element.name), quoted(element.value()));
        Some(match (key, value) {
            (Key::Min | Key::MaxContainer, Parsed::Size(size @ Size::Parts(_))) => {
                let message = prose!(
                    "{} cannot be a percentage. Hadoop reads {} and then drops it without a word.",
                    name,
                    written
                );
                let finding =
                    Finding::warning("dropped-percentage", message).with_hint(words::spelling(key));
                // An amount that rests on a sample must not find its way into the file.
                match tree.origin.options.cluster {
                    Some(_) => {
                        let [memory, vcores] = [0, 1].map(|it| size.amount(it, &tree.cluster));
                        finding.with_action(setting.change_to(&sizes::spelt(memory, vcores)))
                    }
                    None => finding,
                }
            }
            (_, Parsed::Size(Size::Amounts(amounts))) if amounts[1] == FORGOTTEN_VCORES => {
                let message = prose!(
                    "{} does not name vcores. Hadoop then allows no vcores at all, though any \
                     other resource that is left out is unlimited.",
                    name
                );
                let completed = format!(
                    "{}, vcores={}",
                    element
                        .value()
                        .trim_end_matches(',')
                        .replace(char::is_control, " "),
                    i32::MAX
                );
                let action = Action {
                    label: "Leave vcores unlimited".into(),
                    ..setting.change_to(&completed)
                };
                Finding::warning("vcores-left-out", message).with_action(action)
            }
            (Key::Max | Key::MaxChild | Key::MaxContainer, Parsed::Size(size)) => {
                let is_raised = |it| {
                    key == Key::Max && setting.node.is_some_and(|node| tree.floor(node, it) > 0)
                };
                let zero = (0..2).find(|&it| {
                    !is_raised(it)
                        && match size {
                            Size::Amounts(amounts) => amounts[it] == 0,
                            Size::Parts(parts) => parts[it] == 0.0,
                        }
                })?;
                let message = prose!(
                    "{} allows {}. That means none, not “no limit”, so no application can start.",
                    name,
                    tree.amount(zero, 0)
                );
                Finding::warning("zero-maximum", message)
                    .with_hint("Give a real amount, or leave the setting out.")
            }
            (Key::AmShare | Key::Threshold, &Parsed::Real(real))
                if tree.is_clamped(setting.tag, real) =>
            {
                let message = prose!(
                    "{} is a fraction of the share, so Hadoop takes {} as {}.",
                    name,
                    written,
                    words::real(real)
                );
                let finding = Finding::warning("out-of-range", message);
                match java::double(element.value()).filter(|it| (2.0..=100.0).contains(it)) {
                    Some(percent) => {
                        finding.with_action(setting.change_to(&(percent / 100.0).to_string()))
                    }
                    None => finding
                        .with_hint("0.5 is half of it. A time in seconds belongs in a timeout."),
                }
            }
            (Key::AmShare, &Parsed::Real(real))
                if (real <= 0.0 || real.is_nan()) && !switches_off(real) =>
            {
                let message = prose!(
                    "With {} at {}, no application can start. Only -1 switches the limit off.",
                    name,
                    written
                );
                Finding::warning("no-room-for-masters", message)
                    .with_action(setting.change_to("-1"))
            }
            (Key::Weight, &Parsed::Real(weight))
                if let Some(node) = setting.node.filter(|&node| weight < 0.0 && node != ROOT) =>
            {
                let has_minimum = (0..tree.resources.len()).any(|it| tree.floor(node, it) > 0);
                let message = prose!(
                    "Hadoop treats a weight of {} like 0, so {} gets no share{}. It can still \
                     use what others leave free.",
                    written,
                    tree.path(node),
                    has_minimum.then_some(" beyond its minimum")
                );
                Finding::warning("negative-weight", message)
                    .with_action(removal(setting.node, &element.name))
            }
            (Key::Weight, &Parsed::Real(weight)) if weight <= 0.0 => {
                let message = prose!(
                    "With a weight of {}, the queue’s share is only its minimum. It can still \
                     use what others leave free.",
                    written
                );
                Finding::note("no-weight", message)
            }
            (Key::Weight | Key::Threshold, &Parsed::Real(real)) if !real.is_finite() => {
                let message = prose!(
                    "{} is {}, which is no finite number. Hadoop loads it all the same.",
                    name,
                    written
                );
                Finding::warning("odd-number", message)
                    .with_action(removal(setting.node, &element.name))
            }
            (Key::MaxApps | Key::UserApps, Parsed::Whole(..=0)) => {
                let message = prose!(
                    "With {} at {}, applications are accepted but never run.",
                    name,
                    written
                );
                Finding::warning("no-applications", message)
                    .with_hint("For no limit, leave the setting out.")
            }
            (Key::Preemptable, Parsed::Flag(false))
                if !element.value().eq_ignore_ascii_case("false") =>
            {
                let message = prose!(
                    "Hadoop takes {} as false, like everything but {}.",
                    written,
                    Span::code("true")
                );
                Finding::warning("not-true", message).with_action(setting.change_to("true"))
            }
            _ => return None,
        })
    }
}

/// What a refused value plainly means.
fn value_meant(key: Key, text: &str) -> Option<String> {
    match key {
        _ if key.is_size() => sizes::meant(text),
        Key::Policy => spelling::meant(text, Policy::NAMES.iter().copied()).map(String::from),
        Key::AmShare | Key::Threshold if text.ends_with('%') => {
            Some((java::double(text.trim_end_matches('%'))? / 100.0).to_string())
        }
        Key::AmShare | Key::Threshold => Some(text.replace(',', ".")),
        Key::Weight => Some(text.trim_end_matches('%').into()),
        _ => Some(
            text.trim_end_matches('s')
                .trim()
                .trim_end_matches(".0")
                .into(),
        ),
    }
}
