//! The classic and depth-oblivious formulas, with one row's numbers in them.

use super::Rule;
use super::sentences::Teller;
use crate::cell::Derivation;
use crate::prose::{Span, Tone, brief};
use crate::slurm::columns::Measure;
use crate::{NodeId, prose};

impl Teller<'_> {
    pub fn derive(&self, node: NodeId, measure: Measure, out: &mut Derivation) {
        let (tree, score) = (self.tree, self.scores.of(node));
        let result = tree.exact(node, measure);
        match (measure, tree.cluster.peers.parent(node)) {
            (Measure::FairShare, _) if !tree.cluster[node].is_unseen() => {
                self.derive_fairshare(node, out)
            }
            (_, None) => out.notes.push("root is the whole cluster.".into()),
            (Measure::NormShares, Some(group)) if tree.number(group, measure).is_some() => {
                let (name, above) = (tree.name(group), tree.exact(group, measure));
                out.formula = match tree.cluster[node].uses_parent() {
                    true => vec![prose!("the NormShares of {}", name), prose!("{}", above)],
                    false => vec![
                        prose!(
                            "{} ÷ all the shares in {} × the NormShares of {}",
                            Span::new("its shares", Tone::Shares),
                            name,
                            name
                        ),
                        prose!(
                            "{} × {} = {}",
                            tree.share_fraction(node, group),
                            above,
                            result
                        ),
                    ],
                };
            }
            (Measure::EffectiveUsage, Some(group)) if !tree.cluster[node].is_unseen() => {
                let (own, above) = (
                    tree.exact(node, Measure::NormUsage),
                    tree.exact(group, measure),
                );
                let (its_usage, name) = (Span::new("its own usage", Tone::Usage), tree.name(group));
                out.formula = match score.rule {
                    Rule::Root | Rule::TopLevel | Rule::Own => {
                        vec![prose!("{}", its_usage), prose!("{}", own)]
                    }
                    Rule::Inherited => {
                        vec![prose!("the EffectvUsage of {}", name), prose!("{}", above)]
                    }
                    Rule::Blended => vec![
                        prose!(
                            "{} + the rest of that of {} × {}",
                            its_usage,
                            name,
                            Span::new("its part of the shares", Tone::Shares)
                        ),
                        prose!(
                            "{} + ({} − {}) × {} = {}",
                            own,
                            above,
                            own,
                            tree.share_fraction(node, group),
                            result
                        ),
                    ],
                    Rule::Oblivious {
                        inherited,
                        local,
                        weight,
                    } => {
                        out.notes = vec![
                            prose!(
                                "The account’s record is its usage over its shares: {} ÷ {} = {}.",
                                above,
                                tree.exact(group, Measure::NormShares),
                                brief(inherited)
                            ),
                            prose!(
                                "Its own record is its part of its siblings’ usage over its part of their shares: {}.",
                                brief(local)
                            ),
                            match weight {
                                1.0 => "Both pull the same way, so its own record counts in full."
                                    .into(),
                                _ => prose!(
                                    "They pull opposite ways, so its own record counts for less. The weight is 1 ÷ (1 + (5 × ln {})²) = {}.",
                                    brief(inherited),
                                    brief(weight)
                                ),
                            },
                        ];
                        vec![
                            prose!(
                                "its account’s record × its own record ^ weight × {}",
                                Span::new("NormShares", Tone::Shares)
                            ),
                            prose!(
                                "{} × {} ^ {} × {} = {}",
                                brief(inherited),
                                brief(local),
                                brief(weight),
                                tree.exact(node, Measure::NormShares),
                                result
                            ),
                        ]
                    }
                    Rule::Read => Vec::new(),
                };
                out.notes.insert(0, self.weigh(node));
            }
            _ => {}
        }
    }

    fn derive_fairshare(&self, node: NodeId, out: &mut Derivation) {
        let tree = self.tree;
        let [usage, shares, result] = [
            Measure::EffectiveUsage,
            Measure::NormShares,
            Measure::FairShare,
        ]
        .map(|measure| tree.exact(node, measure));
        let (in_words, in_numbers) = match tree.cluster.method.dampening {
            1 => ("", None),
            dampening => (" ÷ the dampening factor", Some(prose!(" ÷ {}", dampening))),
        };
        if self.scores.of(node).shares > 0.0 {
            out.formula = vec![
                prose!(
                    "½ ^ ({} ÷ {}{})",
                    Span::new("EffectvUsage", Tone::Usage),
                    Span::new("NormShares", Tone::Shares),
                    in_words
                ),
                prose!("½ ^ ({} ÷ {}{}) = {}", usage, shares, in_numbers, result),
            ];
        }
        out.notes.push(self.score(node));
    }
}
