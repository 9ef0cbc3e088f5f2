//! The classic formulas in five lines, and each of their steps in a sentence.

use super::{LEAVE, Rule, SCORE, SHARE_OUT, START, Scores, WEIGH};
use crate::cell::Known;
use crate::explanation::Rung;
use crate::prose::{Prose, Span, Tone, brief};
use crate::slurm::columns::Measure;
use crate::slurm::explained::Explained;
use crate::slurm::method::Formula;
use crate::walk::Step;
use crate::{NodeId, prose};

pub fn lines(formula: Formula) -> Vec<Prose> {
    let (shares, usage) = (
        Span::new("shares", Tone::Shares),
        Span::new("usage", Tone::Usage),
    );
    vec![
        "Start at root, which has the whole cluster".into(),
        prose!("Split an account’s {} among its children", shares),
        match formula {
            Formula::DepthOblivious => prose!("Scale a child’s {} by its account’s record", usage),
            _ => prose!("Charge a child its {} and some of its account’s", usage),
        },
        prose!("Halve FairShare each time {} covers {}", usage, shares),
        "Do the same inside each account".into(),
    ]
}

/// Tells of one pass.
pub struct Teller<'a> {
    pub tree: &'a Explained,
    pub scores: &'a Scores,
}

impl Teller<'_> {
    pub fn sentence(&self, step: Step) -> Prose {
        let (tree, node) = (self.tree, step.node);
        match () {
            () if step.is(&START) => prose!(
                "{} has all of the cluster’s shares and all of its usage. Both are handed down from here.",
                tree.name(node)
            ),
            () if step.is(&SHARE_OUT) => self.share_out(node),
            () if step.is(&WEIGH) => self.weigh(node),
            () if step.is(&SCORE) => self.score(node),
            () if step.is(&LEAVE) => prose!(
                "{} is finished, so the walk goes back up to {}.",
                tree.name(node),
                tree.group_name(node)
            ),
            () => prose!(
                "Every row has its FairShare. There are no ranks here: {} means that a row has had just its share.",
                format!("{:.3}", self.on_target())
            ),
        }
    }

    /// The FairShare of a row whose usage equals its shares.
    pub fn on_target(&self) -> f64 {
        super::Score::ROOT.fairshare(self.tree.cluster.method.dampening)
    }

    fn share_out(&self, group: NodeId) -> Prose {
        let tree = self.tree;
        let peers = tree.cluster.peers.children(group);
        let gets = |&peer: &NodeId| {
            prose!(
                "{} to {}",
                tree.short(peer, Measure::NormShares),
                tree.name(peer)
            )
        };
        match tree.part(group, Measure::NormShares, "the cluster") {
            _ if peers.is_empty() => {
                "There are no rows yet. Add a user, or an account to hold some.".into()
            }
            Some(part) => prose!(
                "{} has {}, and splits it by its children’s shares: {}.",
                tree.name(group),
                part,
                Prose::list(peers.iter().take(3).map(gets), peers.len())
            ),
            None => prose!(
                "The paste does not show how much of the cluster {} has to split.",
                tree.name(group)
            ),
        }
    }

    pub fn weigh(&self, node: NodeId) -> Prose {
        let (tree, score) = (self.tree, self.scores.of(node));
        let (name, group) = (tree.name(node), tree.group_name(node));
        if tree.cluster[node].is_unseen() {
            return prose!("{} also has children that the paste does not show.", group);
        }
        let Some(charged) = tree.part(node, Measure::EffectiveUsage, "the cluster") else {
            return prose!(
                "The paste does not show enough to tell what {} is charged for.",
                name
            );
        };
        let own = tree.short(node, Measure::NormUsage);
        let above = tree.short(
            tree.cluster.peers.parent(node).unwrap_or(node),
            Measure::EffectiveUsage,
        );
        match score.rule {
            Rule::Root | Rule::TopLevel => prose!(
                "{} is directly under root, and so is charged only for what was run there: {}.",
                name,
                charged
            ),
            Rule::Inherited => prose!(
                "{} has no shares to stand on, and so is charged the same as {}: {}.",
                name,
                group,
                charged
            ),
            Rule::Blended => prose!(
                "{} ran {} of the cluster’s usage, and takes on part of the {} charged to {}, which comes to {}.",
                name,
                own,
                above,
                group,
                charged
            ),
            Rule::Own => prose!(
                "{} has no usage or no shares to scale, and so is charged only for what was run: {}.",
                name,
                charged
            ),
            Rule::Oblivious {
                inherited, local, ..
            } => prose!(
                "{} is charged {} times its share, and within it {} ran {} times their part, which comes to a charge of {}.",
                group,
                brief(inherited),
                name,
                brief(local),
                charged
            ),
            Rule::Read => prose!(
                "The paste says that {} is charged for {}, which comes from rows that it does not show.",
                name,
                charged
            ),
        }
    }

    pub fn score(&self, node: NodeId) -> Prose {
        let (tree, score) = (self.tree, self.scores.of(node));
        let (name, fairshare) = (tree.name(node), tree.short(node, Measure::FairShare));
        let [usage, shares] =
            [Measure::EffectiveUsage, Measure::NormShares].map(|measure| tree.short(node, measure));
        let every = match tree.cluster.method.dampening {
            1 => "each time".into(),
            dampening => prose!("every {} times", dampening),
        };
        match (score.known(), score.shares, score.effective) {
            (Known::Unknown, ..) => prose!(
                "The FairShare of {} depends on what the paste does not show.",
                name
            ),
            (_, 0.0, _) => prose!(
                "None of the cluster’s shares reach {}, so FairShare is {}.",
                name,
                fairshare
            ),
            (_, _, 0.0) => prose!(
                "{} is charged for nothing, so FairShare is the full {}.",
                name,
                fairshare
            ),
            _ => prose!(
                "{} is charged {} against shares of {}, which is {} times as much. FairShare starts at 1 and halves {}, so it is {}.",
                name,
                usage,
                shares,
                brief(score.effective / score.shares),
                every,
                fairshare
            ),
        }
    }

    pub fn rung(&self, run: &[NodeId], step: usize) -> Option<Rung> {
        let &[user] = run else { return None };
        let (tree, score) = (self.tree, self.scores.of(user));
        if !tree.cluster[user].is_user() {
            return None;
        }
        if step < self.scores.walk.visit(user).left as usize {
            return Some(Rung::default());
        }
        let times = score.times_its_share();
        Some(Rung {
            holder: tree.cluster[user].name.to_string(),
            sum: times
                .map(|times| format!("{}× share →", brief(times)))
                .unwrap_or_default(),
            result: tree.short(user, Measure::FairShare).text,
            ..Rung::default()
        })
    }
}
