//! Where each value comes from.

use super::columns::Measure;
use super::creation::State;
use super::explained::Explained;
use super::keys::{Key, Parsed, Policy};
use super::model::ROOT;
use super::options::Share;
use super::sizes::Size;
use super::water::Standing;
use super::words::quoted;
use super::written::Provenance;
use crate::cell::{Derivation, Known};
use crate::prose::{Prose, Span, Tone};
use crate::{NodeId, prose};

impl Explained {
    pub fn derive(&self, node: NodeId, measure: Measure) -> Derivation {
        let column = measure.column();
        let (mut formula, mut notes) = (Vec::new(), Vec::new());
        match measure {
            Measure::Setting(Key::AmShare) | Measure::AmLimit
                if self.state(node) == State::Parent =>
            {
                notes.push("Only a leaf has one, and it never takes it from its parent.".into());
            }
            Measure::Setting(key) => notes.extend(self.setting_notes(node, key)),
            _ if !self.exists(node) => notes.push(self.why_absent(node)),
            Measure::Existence => notes.push(self.how_it_exists(node)),
            Measure::Activity => notes.push(self.why_active(node)),
            Measure::Share(share) => {
                formula = self.share_formula(share, node);
                notes.extend(self.share_notes(share, node));
            }
            Measure::Fraction(share) => {
                formula.push("the share’s memory ÷ the cluster’s memory".into());
                let (part, all) = (self.share_of(share, node, 0), self.share_of(share, ROOT, 0));
                formula.push(prose!("{} ÷ {} = {}", part, all, self.exact(node, measure)));
            }
            Measure::AmLimit => {
                formula = self.am_formula(node);
                notes.extend(self.am_notes(node));
            }
        }
        notes.push(column.help.into());
        let is_sampled = self.cluster_known() == Known::Inferred && measure != Measure::Activity;
        if is_sampled && self.cell_of(node, measure).known == Known::Inferred {
            notes.push(
                "It rests on a sample cluster. Give the size of yours to see your own numbers."
                    .into(),
            );
        }
        Derivation {
            title: prose!("{} of {}", column.name, self.name(node)),
            formula,
            notes,
        }
    }

    /// "its own setting, on line 7", to follow "comes from".
    pub fn source_of(&self, node: NodeId, key: Key) -> Prose {
        let provenance = self.provenance(node, key);
        let tag = provenance
            .tag()
            .map(|tag| quoted(&self.model.tags[tag].name));
        let source = match provenance {
            Provenance::Own(_) => prose!("its own {}", tag),
            Provenance::Above(above, _) | Provenance::ChildMax(above, _) => {
                prose!("the {} of {}", tag, self.name(above))
            }
            Provenance::File(_) => prose!("the file’s {}", tag),
            Provenance::BuiltIn => "Hadoop’s own default".into(),
        };
        let line = provenance.tag().and_then(|tag| self.line_of(tag));
        prose!(
            "{}{}",
            source,
            line.map(|line| prose!(", on line {}", line))
        )
    }

    pub fn setting_notes(&self, node: NodeId, key: Key) -> Vec<Prose> {
        let value = self.setting_of(node, key);
        let mut notes = vec![prose!(
            "{} is {}. It comes from {}.",
            key.tag(),
            value,
            self.source_of(node, key)
        )];
        let provenance = self.provenance(node, key);
        let written = provenance
            .tag()
            .map(|tag| quoted(self.model.tags[tag].value()));
        match self.value(node, key) {
            Some(Parsed::Size(Size::Parts(_))) => notes.push(prose!(
                "{} is taken of the whole cluster ({}), and rounded down.",
                written,
                self.amounts(&self.cluster),
            )),
            Some(&Parsed::Real(real))
                if provenance.tag().is_some_and(|it| self.is_clamped(it, real)) =>
            {
                notes.push(prose!(
                    "It is written as {}, which is out of range.",
                    written
                ));
            }
            Some(&Parsed::Policy(policy)) if policy != self.policy(node) => notes.push(prose!(
                "The file asks for {}, but Hadoop keeps fair: the policies of root and \
                 root.default do not go together.",
                written,
            )),
            _ => {}
        }
        if key == Key::Max && self.raised_cap(node).is_some() {
            notes.push(
                "Where the cap is below the queue’s minimum, Hadoop raises it to the minimum."
                    .into(),
            );
        }
        if matches!(provenance, Provenance::Own(_)) {
            return notes;
        }
        if let Some(typed) = self.typed(node, key).filter(|_| key != Key::Preemptable) {
            notes.push(prose!(
                "Its own value, {}, has no effect. A finding says why.",
                quoted(typed)
            ));
        }
        let mut above = self.model.queues.ancestry(node).skip(1);
        if let Some(holder) = above.find(|&it| self.written.in_queue(it, key).is_some())
            && !key.is_inherited()
        {
            let binds = matches!(key, Key::Max | Key::MaxApps)
                .then_some(" It does limit all the queues below it taken together.");
            notes.push(prose!(
                "{} has a {} too, but that is not passed down.{}",
                self.name(holder),
                key.tag(),
                binds
            ));
        }
        notes
    }

    fn share_formula(&self, share: Share, node: NodeId) -> Vec<Prose> {
        let Some(parent) = self.model.queues.parent(node) else {
            return vec![prose!(
                "the whole cluster = {}",
                self.exact(node, Measure::Share(share))
            )];
        };
        let mut formula = vec!["weight × water level, kept between the floor and the cap".into()];
        for resource in 0..self.divided(parent) {
            let level = self.water_level(share, parent, resource);
            let height = Span::new(self.height(resource, level), Tone::Result);
            let poured = prose!("{} × {}", self.setting_of(node, Key::Weight), height);
            let (floor, cap) = (self.floor_of(node, resource), self.cap_of(node, resource));
            let result = self.share_of(share, node, resource);
            formula.push(match self.vessel(share, node, resource).standing(level) {
                Standing::Shut => prose!("its cap is {}, so {}", cap, result),
                Standing::Idle => prose!(
                    "it is {}, so {}",
                    self.exact(node, Measure::Activity),
                    result
                ),
                Standing::Weightless => prose!("it has no weight, so only its floor of {}", floor),
                Standing::OnFloor => prose!("{} is below its floor, so {}", poured, floor),
                Standing::AtCap => prose!("{} reaches its cap, so {}", poured, cap),
                Standing::Afloat => {
                    let is_exact =
                        level.fract() == 0.0 && self.real(node, Key::Weight).fract() == 0.0;
                    prose!("{} {} {}", poured, if is_exact { "=" } else { "≈" }, result)
                }
            });
        }
        formula
    }

    pub fn share_notes(&self, share: Share, node: NodeId) -> Vec<Prose> {
        let Some(parent) = self.model.queues.parent(node) else {
            return vec![
                "Root’s share is the whole cluster, whatever its own settings say.".into(),
            ];
        };
        let among = match share {
            Share::Steady => "children",
            Share::Instantaneous => "busy children",
        };
        let mut notes = vec![prose!(
            "The water level is how much each unit of weight gets. It rises until the share of \
             {} ({}) is handed out among its {}. Each result is rounded down.",
            self.name(parent),
            self.exact(parent, Measure::Share(share)),
            among,
        )];
        let mut above = self.model.queues.ancestry(parent);
        if let Some(fair) = above.find(|&it| self.policy(it) == Policy::Fair) {
            let meaning = match self.shut_by(node) {
                Some((_, 1)) => {
                    "So every share below it has 0 vcores, but 0 in a cap is a real limit."
                }
                _ => "The 0 vcores below it mean “not counted”: they are no limit.",
            };
            notes.push(prose!(
                "{} has the {} policy, which divides only memory. {}",
                self.name(fair),
                self.setting_of(fair, Key::Policy),
                meaning,
            ));
        }
        notes
    }

    pub fn am_formula(&self, leaf: NodeId) -> Vec<Prose> {
        let Some(limit) = self.am_limit(leaf) else {
            return Vec::new();
        };
        let line = |resource| {
            let base = match self.share(Share::Instantaneous, leaf, resource) {
                0 => prose!("{}", self.amount(resource, self.am_base(leaf, resource))),
                _ => prose!("{}", self.share_of(Share::Instantaneous, leaf, resource)),
            };
            let result = Span::new(self.amount(resource, limit[resource]), Tone::Result);
            prose!(
                "{} × {} → {}",
                base,
                self.setting_of(leaf, Key::AmShare),
                result
            )
        };
        let words = Prose::from("instantaneous share × maxAMShare, rounded up");
        [words]
            .into_iter()
            .chain((0..limit.len()).map(line))
            .collect()
    }

    pub fn am_notes(&self, leaf: NodeId) -> Vec<Prose> {
        let mut notes = self.setting_notes(leaf, Key::AmShare);
        let Some(limit) = self.am_limit(leaf) else {
            notes.push("-1 switches the limit off.".into());
            return notes;
        };
        let unshared = self.unshared(leaf);
        if !unshared.is_empty() {
            notes.push(prose!(
                "It has no instantaneous share of {}. Hadoop then takes what is free in the \
                 cluster, up to the queue’s cap. This is shown for an empty cluster: it shrinks \
                 as the cluster fills.",
                Prose::list(
                    unshared.iter().map(|&it| &self.resources[it]),
                    unshared.len()
                ),
            ));
        }
        let written: f64 = self
            .real(leaf, Key::AmShare)
            .to_string()
            .parse()
            .unwrap_or_default();
        let plain = self.am_base(leaf, 0) as f64 * written;
        if (plain - plain.round()).abs() < 1e-6 && limit[0] > plain.round() as i64 {
            notes.push(
                "It is a little more than you would expect, because Hadoop keeps \
                 the fraction a hair too high and then rounds up."
                    .into(),
            );
        }
        notes
    }

    pub fn why_active(&self, node: NodeId) -> Prose {
        let (name, activity) = (self.name(node), self.exact(node, Measure::Activity));
        let reason = match (
            self.barred_by(node),
            self.state(node),
            self.model.busy[node.index()],
        ) {
            (Some(bar), ..) => prose!("the maxRunningApps of {} lets nothing run", self.name(bar)),
            (_, State::Leaf, None) => "that is assumed until you change it".into(),
            (_, State::Leaf, Some(_)) => "that is how it was set here".into(),
            _ if self.is_active(node) => "a queue below it is busy".into(),
            _ => "no queue below it is busy".into(),
        };
        prose!("{} is {}: {}.", name, activity, reason)
    }

    pub fn how_it_exists(&self, node: NodeId) -> Prose {
        let template = match () {
            () if self.model.is_run_time(node) => {
                "{} is not in the file. A placement rule creates it for its first application, \
                 and Hadoop removes it once it is empty."
            }
            () if !self.model.is_declared(node) => {
                "{} is not in the file, but releases before Hadoop 3.4 always create it."
            }
            () if self.model.blocks(node).is_empty() => {
                "{} always exists, though the file does not name it."
            }
            () => "{} is declared in the file.",
        };
        prose!(template, self.name(node))
    }

    pub fn why_absent(&self, node: NodeId) -> Prose {
        let parent = self.model.queues.parent(node).unwrap_or(ROOT);
        let (above, policy) = (self.name(parent), self.written.policy(&self.model, node));
        let reason = match (self.state(parent), self.policy(parent)) {
            (State::Absent, _) => prose!("its parent {} is not created either", above),
            (State::Leaf, _) => prose!("{} is a leaf, which cannot have children", above),
            (_, Policy::Fifo) => prose!("{} has the fifo policy, which allows no children", above),
            (_, allowing) if !allowing.allows(policy) => {
                prose!(
                    "its policy is drf, which the fair policy of its parent {} does not allow",
                    above
                )
            }
            _ if policy == Policy::Fifo && self.model.intended(node) == State::Parent => {
                "it is a parent, and only a leaf can have the fifo policy".into()
            }
            _ => "a queue above it starts as a leaf, and loses it on becoming a parent".into(),
        };
        prose!("{} is never created, because {}.", self.path(node), reason)
    }
}
