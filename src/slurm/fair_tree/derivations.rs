//! Fair Tree's formulas, with one row's numbers in them.

use super::sentences::Teller;
use crate::cell::Derivation;
use crate::prose::{Prose, Span, Tone, brief, counted};
use crate::slurm::association::Placing;
use crate::slurm::columns::Measure;
use crate::slurm::words::counted_with;
use crate::{NodeId, prose};

impl Teller<'_> {
    pub fn derive(&self, node: NodeId, measure: Measure, out: &mut Derivation) {
        let (tree, row) = (self.tree, &self.tree.cluster[node]);
        let Some(group) = tree.cluster.peers.parent(node) else {
            out.notes.push("root has no siblings to be compared with, so what sshare prints for it means nothing.".into());
            return;
        };
        match measure {
            Measure::NormShares if row.uses_parent() => {
                out.formula = vec![
                    prose!("the NormShares of {}", tree.name(group)),
                    prose!("{}", tree.exact(group, measure)),
                ];
                out.notes.push(prose!("With {} shares it shows its account’s number, which plays no part in its rank.", self.level(node)));
            }
            Measure::NormShares => {
                out.formula = vec![
                    prose!(
                        "{} ÷ all the shares in {}",
                        Span::new("its shares", Tone::Shares),
                        tree.name(group)
                    ),
                    prose!(
                        "{} = {}",
                        tree.share_fraction(node, group),
                        tree.exact(node, measure)
                    ),
                ];
            }
            Measure::EffectiveUsage => tree.derive_usage_part(node, group, measure, out),
            Measure::LevelFs if !row.is_unseen() => self.derive_level(node, out),
            Measure::Rank if row.is_user() => self.derive_rank(node, out),
            Measure::FairShare if row.is_user() => {
                let count = tree
                    .cluster
                    .user_count
                    .map_or("?".into(), |count| prose!("{}", count));
                out.formula = vec![
                    prose!(
                        "{} ÷ the number of users",
                        Span::new("its rank", Tone::Result)
                    ),
                    prose!(
                        "{} ÷ {} = {}",
                        tree.short(node, Measure::Rank),
                        count,
                        tree.exact(node, measure)
                    ),
                ];
                out.notes.push("It is a place in a queue, not an amount: it does not say by how much anyone is ahead.".into());
            }
            Measure::Rank | Measure::FairShare if row.is_account() => {
                out.notes.push("Fair Tree ranks users, not accounts. An account’s LevelFS decides when its users get their turn.".into());
            }
            _ => {}
        }
        if tree.cluster[node].parent != Some(group)
            && matches!(measure, Measure::NormShares | Measure::EffectiveUsage)
        {
            out.notes.push(prose!(
                "Its own account has parent shares, so it is compared in {}.",
                tree.name(group)
            ));
        }
    }

    fn derive_level(&self, node: NodeId, out: &mut Derivation) {
        let (tree, row) = (self.tree, &self.tree.cluster[node]);
        if row.uses_parent() {
            out.notes.push(match row.is_user() {
                true => prose!("A user with {} shares counts as having an infinite LevelFS, and ties for first place in {} whatever they have run.", self.level(node), tree.group_name(node)),
                false => prose!("An account with {} shares has no LevelFS. Those in it compete in {}.", self.level(node), tree.group_name(node)),
            });
            return;
        }
        let [shares, usage, level_fs] = [
            Measure::NormShares,
            Measure::EffectiveUsage,
            Measure::LevelFs,
        ]
        .map(|measure| tree.exact(node, measure));
        out.formula = vec![
            prose!(
                "{} ÷ {}",
                Span::new("its part of the shares", Tone::Shares),
                Span::new("its part of the usage", Tone::Usage)
            ),
            prose!("{} ÷ {} = {}", shares, usage, level_fs),
        ];
        out.notes.extend(tree.number(node, Measure::LevelFs).map(|level_fs| match level_fs {
            _ if row.share_count() == 0 && row.shares.is_some() => "With no shares it is 0, which is last, even with no usage.".into(),
            f64::INFINITY => "It has run nothing, so no sibling can be ahead of it.".into(),
            1e4.. => "It has run next to nothing. Old usage fades but never reaches 0, so it still comes after those who have none.".into(),
            1.005.. => prose!("Above 1: it could have run {} times as much and still be within its share.", brief(level_fs)),
            0.995.. => "About 1: it has had just its share.".into(),
            _ => prose!("Below 1: it has had {} times its share.", brief(1.0 / level_fs)),
        }));
    }

    fn derive_rank(&self, user: NodeId, out: &mut Derivation) {
        let (tree, standing) = (self.tree, self.ranking.of(user));
        let Some(count) = tree.cluster.user_count else {
            return;
        };
        if tree.cluster[user].placing == Placing::Read {
            out.notes.push("The paste does not show enough for the walk to place this user. A rank here is the pasted FairShare times the number of users.".into());
            return;
        }
        if tree.number(user, Measure::Rank).is_some() {
            out.formula = vec![
                "the number of users − those ahead".into(),
                prose!(
                    "{} − {} = {}",
                    count,
                    standing.place,
                    tree.short(user, Measure::Rank)
                ),
            ];
            out.notes.extend(
                self.levels(user)
                    .into_iter()
                    .flatten()
                    .filter(|level| level.1 > 0)
                    .map(|(node, ahead)| {
                        let users = counted_with(ahead, "user", "is", "are");
                        let level = tree
                            .number(node, Measure::LevelFs)
                            .map(|_| prose!(", whose LevelFS is {}", self.level(node)));
                        prose!(
                            "In {}, {} ahead of {}{}.",
                            tree.group_name(node),
                            users,
                            tree.name(node),
                            level
                        )
                    }),
            );
        }
        match self.tie(user).filter(|_| standing.place < standing.ahead) {
            Some(tie) => out.notes.push(prose!(
                "{}, and so shares a rank with {}.",
                tie,
                counted(standing.ahead - standing.place, "earlier user")
            )),
            None if standing.ahead == 0 => out
                .notes
                .push(Prose::from("The walk reaches this user before any other.")),
            None => {}
        }
    }
}
