//! Where each value comes from: the inputs here, and the rest in each algorithm's own module.

use super::association::Role;
use super::bounds::Bounds;
use super::columns::Measure;
use super::explained::Explained;
use super::f80::F80;
use super::words::amount;
use crate::cell::{Derivation, Known};
use crate::prose::{Prose, Span, Tone, grouped};
use crate::{NodeId, prose};

/// How many terms of a sum are spelt out.
const TERMS: usize = 8;

impl Explained {
    pub(super) fn derive(&self, node: NodeId, measure: Measure) -> Derivation {
        let column = measure.column(self.cluster.method.formula);
        let mut derivation = Derivation {
            title: prose!("{} of {}", column.name, self.name(node)),
            ..Derivation::default()
        };
        let out = &mut derivation;
        match measure {
            _ if self.cluster[node].role == Role::Implied
                && self.number(node, measure).is_none() =>
            {
                out.notes.push(prose!(
                    "The paste has no row for this account. {} lists them all.",
                    Span::code("sshare -alP")
                ));
            }
            Measure::Shares => self.derive_shares(node, out),
            Measure::Usage => self.derive_usage(node, out),
            Measure::NormUsage if node != self.cluster.root() => {
                self.derive_usage_part(node, self.cluster.root(), measure, out)
            }
            _ => self.by_algorithm(
                out,
                |teller, out| teller.derive(node, measure, out),
                |teller, out| teller.derive(node, measure, out),
            ),
        }
        derivation.notes.extend(self.how_known(node, measure));
        if derivation.formula.is_empty() && derivation.notes.is_empty() {
            derivation
                .notes
                .push(prose!("Slurm has no {} for this row.", column.name));
        }
        derivation
    }

    fn derive_shares(&self, node: NodeId, out: &mut Derivation) {
        let row = &self.cluster[node];
        let group = self.group_name(node);
        let note = match row.shares {
            None => return,
            Some(_) if row.is_unseen() => {
                let peers = self
                    .cluster
                    .peers
                    .children(self.cluster[node].parent.unwrap_or(node));
                let Some(&witness) = peers
                    .iter()
                    .find(|&&peer| self.cluster[peer].share_count() > 0 && peer != node)
                else {
                    return;
                };
                let total = self
                    .share_total(self.cluster.peers.parent(node).unwrap_or(node))
                    .number;
                out.formula = vec![
                    "all the shares here − those shown".into(),
                    prose!(
                        "{} − {} = {}",
                        amount(total),
                        amount((total - f64::from(row.share_count())).max(0.0)),
                        self.short(node, Measure::Shares)
                    ),
                ];
                prose!(
                    "{} has {} as its RawShares and {} as its NormShares, which shows that the children of {} hold {} in all.",
                    self.name(witness),
                    self.short(witness, Measure::Shares),
                    self.exact(witness, Measure::NormShares),
                    group,
                    amount(total)
                )
            }
            Some(_) if row.uses_parent() && row.is_user() => prose!(
                "{} has no shares of its own, and stands on those of {}.",
                self.name(node),
                group
            ),
            Some(_) if row.uses_parent() => prose!(
                "{} has no shares of its own. Those in it compete directly in {}, as if it were not there.",
                self.name(node),
                group
            ),
            Some(_) => prose!(
                "An administrator sets this. It counts only against the shares of the others in {}.",
                group
            ),
        };
        out.notes.push(note);
    }

    fn derive_usage(&self, node: NodeId, out: &mut Derivation) {
        let row = &self.cluster[node];
        let children = self.cluster.tree.children(node);
        let is_sum = children.iter().all(|&child| {
            !self.cluster[child].detached && self.cluster[child].usage_known != Known::Unknown
        });
        if !children.is_empty() && is_sum {
            let mut sum = self.sum_of(children, Measure::Usage);
            if row.left_behind != F80::ZERO {
                sum = prose!("{} + {}", sum, amount(row.left_behind.to_f64()));
                out.notes.push(prose!("{} of it is in none of its rows. An account keeps the usage of users who were deleted.", amount(row.left_behind.to_f64())));
            }
            out.formula = vec![
                "the usage of all that is in it".into(),
                prose!("{} = {}", sum, self.short(node, Measure::Usage)),
            ];
        } else if row.is_unseen() {
            out.notes.push(prose!("This is what is left of the usage of {} after the rows shown. Some of it may have been left behind by deleted users.", self.group_name(node)));
        } else if row.usage_known != Known::Unknown {
            out.notes.push("Slurm adds to this for every second that a job runs, usually once for each core, and lets it fade as time passes.".into());
        }
        let printed = self.cluster.row(node).and_then(|row| row.usage);
        if let Some(printed) =
            printed.filter(|_| row.usage_known == Known::Inferred && !self.cluster.edited)
        {
            let face = amount(printed.at_face_value().to_f64());
            out.notes.push(match printed.bounds().and(row.usage_bounds) {
                Some(_) => prose!("The paste says {}, as sshare drops the fraction. The other columns show that there is one.", face),
                None => prose!("The paste says {}, but its other columns disagree, and they are what Slurm ranked by.", face),
            });
        }
    }

    /// "50 + 100 + 12 more", leaving out rows that the measure does not apply to.
    pub(super) fn sum_of(&self, nodes: &[NodeId], measure: Measure) -> Prose {
        let counts = |&&node: &&NodeId| {
            !(measure == Measure::Shares && self.cluster[node].uses_parent())
                && (!self.cluster[node].is_unseen() || self.holds_others(node))
        };
        let mut terms = nodes.iter().filter(counts);
        let first = terms
            .next()
            .map(|&node| prose!("{}", self.short(node, measure)));
        let sum = (terms.by_ref().take(TERMS - 1))
            .fold(first.unwrap_or("0".into()), |sum, &node| {
                prose!("{} + {}", sum, self.short(node, measure))
            });
        match terms.count() {
            0 => sum,
            more => prose!("{} + {} more", sum, more),
        }
    }

    /// "30 ÷ (30 + 20 + 50)".
    pub(super) fn share_fraction(&self, node: NodeId, group: NodeId) -> Prose {
        let sum = self.sum_of(self.cluster.peers.children(group), Measure::Shares);
        prose!("{} ÷ ({})", self.short(node, Measure::Shares), sum)
    }

    pub(super) fn derive_usage_part(
        &self,
        node: NodeId,
        whole: NodeId,
        measure: Measure,
        out: &mut Derivation,
    ) {
        let usage = Span::new("its usage", Tone::Usage);
        let total = match self.usage(whole).value() {
            Some(total) => self.linked(whole, Measure::Usage, amount(total)),
            None => self.short(whole, Measure::Usage),
        };
        out.formula = vec![
            prose!("{} ÷ the usage of {}", usage, self.name(whole)),
            prose!(
                "{} ÷ {} = {}",
                self.short(node, Measure::Usage),
                total,
                self.exact(node, measure)
            ),
        ];
        if self.usage(whole).value() == Some(0.0) {
            out.notes.push(prose!(
                "Nothing has run in {}, so Slurm takes this as 0.",
                self.name(whole)
            ));
        }
    }

    /// What is inferred or unknown about a value, and how it compares with the paste.
    fn how_known(&self, node: NodeId, measure: Measure) -> Option<Prose> {
        let (cell, figure) = (self.cell_of(node, measure), self.figure(node, measure)?);
        let printed = self
            .printed(node, measure)
            .map(|printed| super::cells::sshare_real(printed.value));
        let range = cell
            .range
            .map(|_| prose!("It lies {}.", between(figure.bounds)));
        let whole_tree = Span::code("sshare -alP");
        Some(match (figure.known, printed) {
            (_, Some(printed)) if cell.differs => prose!(
                "The paste has {} here. The findings say why it may differ.",
                printed
            ),
            (Known::Unknown, Some(printed)) => prose!(
                "{} is what the paste says. Working it out takes rows or columns that it lacks, which {} prints.",
                printed,
                whole_tree
            ),
            (Known::Unknown, None) => prose!(
                "This depends on rows or columns that the paste lacks, which {} prints.",
                whole_tree
            )
            .then(range),
            (Known::Inferred, _) if matches!(measure, Measure::Shares | Measure::Usage) => {
                Prose::from("It is inferred.").then(range)
            }
            (Known::Inferred, printed) => {
                let agrees = printed.map(|_| "It agrees with the paste.");
                Prose::from("It rests on numbers that the paste does not print in full, which are inferred from its other columns.").then(agrees).then(range)
            }
            (_, Some(_)) => "It agrees with the paste.".into(),
            (_, None) => Prose::from("sshare drops the fractions of usage.").then(range?),
        })
    }
}

/// "between 1,200.4 and 1,200.6", with enough digits to tell the two apart.
fn between(bounds: Bounds) -> String {
    let show = |number: f64| match (number, bounds.width()) {
        (1e15.. | ..1e-4, _) if number > 0.0 => format!("{number:.4e}"),
        (_, 1.0..) if number.fract() == 0.0 || number > 100.0 => grouped(number.round() as u64),
        (_, width) => format!(
            "{number:.digits$}",
            digits = (1.0 - width.log10().floor()).clamp(1.0, 9.0) as usize
        ),
    };
    match bounds.most {
        f64::INFINITY => format!("at {} or above", show(bounds.least)),
        most => format!("between {} and {}", show(bounds.least), show(most)),
    }
}
