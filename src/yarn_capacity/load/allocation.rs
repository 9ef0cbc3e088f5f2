//! The sizes of containers.

use super::{Loader, Queue};
use crate::answer::{Action, Effect};
use crate::config::{cluster, java};
use crate::prose::Span;
use crate::yarn_capacity::index::Stated;
use crate::yarn_capacity::resources::Amounts;
use crate::yarn_capacity::site::{CONTAINER_DEFAULTS, LARGEST};
use crate::yarn_capacity::{keys, notation};
use crate::{Finding, NodeId, prose};

impl Loader<'_> {
    pub(super) fn check_containers(&mut self) {
        for at in 0..2 {
            let (least, most) = (self.site.step.of(at), self.site.largest[at]);
            if least <= 0 || most.is_some_and(|most| least > most) {
                let [least_key, most_key] = keys::SITE.map(|keys| Span::code(keys[at]));
                let message = prose!(
                    "{} must be above 0, and no more than {}.",
                    least_key,
                    most_key
                );
                self.faults
                    .add(None, None, Finding::error("container-sizes", message));
            }
        }
    }

    pub(super) fn allocation(&mut self, node: NodeId, queue: &mut Queue) {
        queue.largest = self
            .parent(node)
            .map_or(self.site.largest, |parent| parent.largest);
        queue.largest_others = self
            .parent(node)
            .and_then(|parent| parent.largest_others.clone());
        let whole = queue.scope.get(keys::ALLOCATION);
        let resources = &self.site.resources;
        let wanted = "a size such as memory-mb=8192,vcores=4";
        let amounts = self.faults.read(Some(node), whole, wanted, &|text| {
            container(text, resources)
        });
        for at in 0..2 {
            let stated = whole.or(queue.scope.get(keys::ALLOCATION_PARTS[at]));
            let amount = match whole {
                Some(_) => amounts.as_ref().map(|amounts| amounts.of(at)),
                None => self
                    .faults
                    .int(Some(node), stated)
                    .map(i64::from)
                    .filter(|&amount| amount != -1),
            };
            if let Some((amount, stated)) = amount.zip(stated) {
                queue.largest[at] = Some(amount);
                self.check_largest(node, stated, at, amount);
            }
        }
        if let Some(amounts) = amounts {
            queue.largest_others = Some(Amounts(
                (0..resources.len())
                    .map(|at| if at < 2 { 0 } else { amounts.of(at) })
                    .collect(),
            ));
        }
    }

    fn check_largest(&mut self, node: NodeId, stated: &Stated, at: usize, amount: i64) {
        let known = self.site.largest[at];
        let most = known.unwrap_or(CONTAINER_DEFAULTS[1][at]);
        if amount <= most {
            return;
        }
        let [asked, allowed] =
            [amount, most].map(|amount| cluster::yarn_amount(&self.site.resources[at], amount));
        let opening = prose!("{} allows containers of {}", self.name(node), asked);
        let finding = if known.is_some() {
            Finding::error(
                "container-too-large",
                prose!("{}, but the cluster’s largest is {}.", opening, allowed),
            )
        } else {
            let message = prose!(
                "{}. Hadoop refuses that unless yarn-site.xml raises {} from its default of {}.",
                opening,
                Span::code(keys::SITE[1][at]),
                allowed
            );
            let value = self.site.spelt(&Amounts(CONTAINER_DEFAULTS[1].into()));
            let unraised = Action::new(
                "It is not raised",
                Effect::Setting {
                    key: LARGEST,
                    value,
                },
            );
            Finding::warning("container-unchecked", message).with_action(unraised)
        };
        self.faults.add(Some(node), Some(stated), finding);
    }
}

/// `memory-mb=8G,vcores=4`, as `ResourceUtils.createResourceFromString` reads it.
fn container(text: &str, resources: &[String]) -> Option<Amounts> {
    let mut amounts = Amounts::default();
    for pair in java::split(java::trim(text), ',') {
        let (name, value) = java::trim(pair).split_once('=')?;
        let unit = notation::unit_of(value);
        let digits = &value[..value.len() - unit.len()];
        let digits = digits.strip_suffix(' ').unwrap_or(digits);
        let number = java::long(digits)
            .filter(|_| digits.starts_with(|first: char| first.is_ascii_digit()))?;
        let name = match name {
            "gpu" | "fpga" => &format!("yarn.io/{name}"),
            name => name,
        };
        let at = notation::place(name, resources)?;
        let amount = match (unit, at) {
            // Under this name, and only this, a bare number counts bytes.
            ("", _) if name == cluster::MEMORY => number >> 20,
            ("G" | "g", 0) => number.checked_mul(1024)?,
            ("" | "M" | "m" | "G" | "g", _) => number,
            _ => return None,
        };
        amounts.set(at, amount);
    }
    Some(amounts)
}
