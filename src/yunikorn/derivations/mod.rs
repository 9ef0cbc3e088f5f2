//! Where each value comes from.

mod order;
mod used;

use super::allowance::{ANY, Cap, Whom};
use super::amounts::{called, figure, spoken};
use super::columns::Measure;
use super::explained::Explained;
use super::words::listed;
use crate::cell::Derivation;
use crate::prose::{Prose, Span, counted};
use crate::{NodeId, prose};

/// A formula's lines, and notes on it.
type Working = (Vec<Prose>, Vec<Prose>);

impl Explained {
    pub(super) fn derive(&self, node: NodeId, measure: Measure) -> Derivation {
        let measure = match measure {
            Measure::Ceiling => Measure::EffectiveMax,
            Measure::GuaranteeBar => Measure::Guaranteed,
            Measure::UsageBar => Measure::Allocated,
            other => other,
        };
        let (formula, mut notes) = match measure {
            Measure::EffectiveMax => self.effective_max(node),
            Measure::Allocated | Measure::Pending => self.sum(node, measure),
            Measure::Used => self.used(node),
            Measure::Headroom => self.headroom(node),
            Measure::FairMax => self.fair_max(node),
            Measure::Ratio => self.ratio(node),
            Measure::Priority => self.priority(node),
            Measure::Turn | Measure::Place => (Vec::new(), self.way_to_turn(node)),
            Measure::UserMax | Measure::UserApplications => (
                self.caps(node)
                    .iter()
                    .map(|cap| self.cap_told(cap))
                    .collect(),
                Vec::new(),
            ),
            _ => (Vec::new(), self.given(node, measure)),
        };
        let needs_cluster = [
            Measure::EffectiveMax,
            Measure::Headroom,
            Measure::FairMax,
            Measure::Ratio,
            Measure::Turn,
            Measure::Place,
        ];
        if self.origin.cluster.is_empty() && needs_cluster.contains(&measure) {
            notes.push("The size of the cluster is not known, and could change this.".into());
        }
        if let Some(printed) = self
            .printed(node, measure)
            .filter(|_| self.differs(node, measure))
        {
            let each = printed
                .iter()
                .map(|(kind, amount)| format!("{kind}: {amount}"));
            notes.push(prose!(
                "The reply itself says {}.",
                Span::code(format!("{{{}}}", each.collect::<Vec<_>>().join(", ")))
            ));
        }
        notes.push(measure.column().help.into());
        Derivation {
            title: prose!("{} of {}", measure.column().name, self.name(node)),
            formula,
            notes,
        }
    }

    fn given(&self, node: NodeId, measure: Measure) -> Vec<Prose> {
        let (own, mut notes) = (&self[node], Vec::new());
        if let Some(owner) = own
            .template
            .filter(|_| self.model.slot(node).takes_template)
        {
            notes.push(prose!(
                "A rule created this queue, so this comes from the child template of {}.",
                self.name(owner)
            ));
        }
        let (written, kept) = match measure {
            Measure::Guaranteed => (&own.written_guaranteed, &own.guaranteed),
            Measure::Max => (&own.written_max, &own.max),
            _ => return notes,
        };
        if !written.is_empty() && !written.is_positive() {
            notes.push("It is written with nothing but zeros. YuniKorn throws that away, so it is the same as not set.".into());
        }
        let exact = kept
            .iter()
            .map(|(kind, amount)| format!("{kind}: {amount}"));
        if !kept.is_empty() {
            let exact = Span::code(exact.collect::<Vec<_>>().join(", "));
            notes.push(prose!(
                "It is {}. YuniKorn counts in bytes and thousandths of a core: {}.",
                listed(kept),
                exact
            ));
        }
        if measure == Measure::Max
            && kept.iter().any(|each| each.1 == 0)
            && self.shape.parent(node).is_some()
        {
            notes.push(
                "The 0 counts, because another amount is above 0: it forbids that resource.".into(),
            );
        }
        notes
    }

    fn effective_max(&self, node: NodeId) -> Working {
        let mut formula = vec!["For each resource, the smallest max from the root down".into()];
        for (kind, _) in self[node].effective_max.iter() {
            let mut setters: Vec<Prose> = (self.shape.ancestry(node))
                .filter_map(|above| {
                    let max = self.link(
                        above,
                        Measure::Max,
                        figure(kind, self[above].max.get(kind)?),
                    );
                    Some(prose!("{} from {}", max, self.holder(above)))
                })
                .collect();
            setters.reverse();
            formula.push(match &setters[..] {
                [only] => prose!("{}: {}", called(kind), only),
                _ => prose!(
                    "{}: the smallest of {} = {}",
                    called(kind),
                    Prose::list(&setters, setters.len()),
                    self.told_of(node, Measure::EffectiveMax, kind)
                ),
            });
        }
        (formula, vec![self.limit_told(node)])
    }

    fn sum(&self, node: NodeId, measure: Measure) -> Working {
        let children = self.shape.children(node);
        if children.is_empty() {
            let note = (!self.origin.is_live()).then(|| {
                "A config holds no usage. Type some in, as in memory=8Gi, vcore=2.".into()
            });
            return (Vec::new(), Vec::from_iter(note));
        }
        let mut formula = vec!["The sum of its children’s".into()];
        let slot = self.model.slot(node);
        let own = if measure == Measure::Pending {
            &slot.pending
        } else {
            &slot.allocated
        };
        for (kind, _) in self.amounts(node, measure).iter() {
            let amount = |child: NodeId| self.amounts(child, measure).get(kind);
            let having: Vec<NodeId> = children
                .iter()
                .copied()
                .filter(|&child| amount(child).is_some())
                .collect();
            let parts = self.some_of(&having, |child| {
                prose!(
                    "{} in {}",
                    self.link(child, measure, figure(kind, amount(child).unwrap_or(0))),
                    self.name(child)
                )
            });
            let rest = own
                .get(kind)
                .map(|rest| format!(" ({} that the reply gives to no child)", figure(kind, rest)));
            formula.push(prose!(
                "{}: {}{} = {}",
                called(kind),
                parts,
                rest,
                self.told_of(node, measure, kind)
            ));
        }
        (formula, Vec::new())
    }

    fn headroom(&self, node: NodeId) -> Working {
        let mut formula =
            vec!["For each resource, the least max − allocated from the root down".into()];
        for (kind, _) in self[node].headroom.iter() {
            let Some(above) = self.tightest(node, kind) else {
                continue;
            };
            let part = |measure| {
                self.link(
                    above,
                    measure,
                    figure(kind, self.amounts(above, measure).get(kind).unwrap_or(0)),
                )
            };
            formula.push(prose!(
                "{}, tightest in {}: {} − {} = {}",
                called(kind),
                self.holder(above),
                part(Measure::Max),
                part(Measure::Allocated),
                self.told_of(node, Measure::Headroom, kind)
            ));
        }
        let is_over = self[node].headroom.iter().any(|each| each.1 < 0);
        let over = is_over.then_some(
            "Below zero, more is running than a max allows, as happens when one is lowered.",
        );
        (formula, vec![self.room_told(node).then(over)])
    }

    pub(super) fn cap_told(&self, cap: &Cap) -> Prose {
        let whom = match (cap.whom, cap.name) {
            (Whom::User, ANY) => "each user with no limit of their own".into(),
            (Whom::Group, ANY) => "all other groups together".into(),
            (Whom::User, name) => prose!("{}", Span::code(name)),
            (Whom::Group, name) => prose!("the whole group {}", Span::code(name)),
        };
        let mut parts: Vec<String> = cap
            .resources
            .iter()
            .map(|(kind, amount)| spoken(kind, amount))
            .collect();
        parts.extend((cap.applications > 0).then(|| counted(cap.applications, "application")));
        prose!(
            "In {}, {} may have {}",
            self.name(cap.node),
            whom,
            Prose::list(&parts, parts.len())
        )
    }
}
