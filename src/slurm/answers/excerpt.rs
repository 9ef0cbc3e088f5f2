//! A small document that gives one or two users the same values as the whole: the rows on the
//! way down to them. All else is then inferred as unseen, as it is for any partial paste.

use crate::answer::{Action, Effect, Part, Question};
use crate::explanation::Excerpt;
use crate::link::View;
use crate::scheduler::Source;
use crate::slurm::association::Role;
use crate::slurm::columns::Measure;
use crate::slurm::explained::{Explained, Outcome};
use crate::slurm::listing::{Digits, Listing, Printed, Row, Usage};
use crate::walk::StepName;
use crate::{Document, Draft, Finding, NodeId, Settings};

/// Not where edits have left only ranges to link to.
pub fn is_possible(tree: &Explained) -> bool {
    tree.cluster.whole || tree.is_comparable()
}

pub fn action(tree: &Explained, user: NodeId, other: Option<NodeId>) -> Option<Action> {
    let question = Question {
        node: Some(user),
        other,
        ..Question::default()
    };
    // The whole paste may bear a FairShare that was changed by hand, but so few rows would not.
    let cluster = &tree.cluster;
    let misfits = |user: NodeId| {
        let printed = cluster.row(user).and_then(|row| row.fairshare);
        (printed.zip(cluster.user_count))
            .is_some_and(|(printed, count)| printed.value > 0.0 && printed.as_rank(count).is_none())
    };
    let keeps_ranks = !cluster.whole && cluster.method.is_fair_tree();
    let would_open = !(keeps_ranks && (misfits(user) || other.is_some_and(misfits)));
    (is_possible(tree) && would_open)
        .then(|| Action::new("Link to this answer", Effect::Share(question)))
}

pub fn of(tree: &Explained, user: NodeId, other: Option<NodeId>) -> Result<Excerpt, Finding> {
    let cluster = &tree.cluster;
    let ways_down = [Some(user), other]
        .into_iter()
        .flatten()
        .flat_map(|user| cluster.tree.ancestry(user));
    let nodes: Vec<_> = ways_down
        .filter(|&node| cluster[node].role != Role::Implied)
        .collect();
    let mut nodes = crate::order::sorted(&nodes, |&a, &b| {
        cluster.tree.span(a).start.cmp(&cluster.tree.span(b).start)
    });
    nodes.dedup();
    let index = |node| {
        nodes
            .iter()
            .position(|&each| each == node)
            .map(|index| index as u32)
    };
    let last_place = |ranking: &crate::slurm::fair_tree::Ranking, node| {
        let users = [Some(user), other]
            .into_iter()
            .flatten()
            .filter(|&user| cluster.tree.ancestry(user).any(|above| above == node));
        users.map(|user| ranking.of(user).place).min()
    };
    let row = |&node: &NodeId| Row {
        parent: cluster[node].parent.and_then(index),
        users_ahead: match &tree.outcome {
            Outcome::Ranked(ranking)
                if cluster.whole && cluster[node].is_account() && !cluster[node].uses_parent() =>
            {
                last_place(ranking, node).map(|place| place.min(ranking.of(node).ahead))
            }
            _ => None,
        },
        ..match cluster.row(node).filter(|_| !cluster.whole) {
            Some(pasted) => pasted.clone(),
            None => full_row(tree, node),
        }
    };
    let listing = Listing {
        rows: nodes.iter().map(row).collect(),
        shows_partitions: cluster.listing.shows_partitions,
        cut: true,
        ..Listing::default()
    };

    let mut settings = Settings::default();
    if cluster.whole || tree.origin.formula_known != crate::cell::Known::Unknown {
        settings = settings.with("algorithm", cluster.method.formula.algorithm().key);
    }
    if !cluster.method.is_fair_tree() {
        settings = settings.with("dampening", &cluster.method.dampening.to_string());
    } else if let Some(count) = cluster.user_count {
        settings = settings.with("users", &count.to_string());
    }
    if tree.origin.choices.names_replaced {
        settings = settings.with("names", "replaced");
    }
    let draft = Draft {
        text: listing.reduced(&mut |_, name| name.into()).into(),
        settings,
        edits: Vec::new(),
    };
    let question = Question {
        node: index(user).map(NodeId),
        other: other.and_then(index).map(NodeId),
        ..Question::default()
    };
    let document = Document::open(draft)?;
    let step = deciding_step(&document, &question);
    Ok((document, View { question, step }))
}

/// The step that the excerpt's own answer leads to.
fn deciding_step(document: &Document, question: &Question) -> Option<StepName> {
    let topic = question.other.map_or("why", |_| "ahead");
    let Part::Actions(actions) = document.explanation().answer(topic, question).pop()? else {
        return None;
    };
    actions.into_iter().find_map(|action| match action.effect {
        Effect::Seek(step) => Some(step),
        _ => None,
    })
}

/// A row as `sshare` would print it, with no digit lost.
fn full_row(tree: &Explained, node: NodeId) -> Row {
    let row = &tree.cluster[node];
    let account = row.parent.filter(|_| row.is_user()).unwrap_or(node);
    let printed = |measure| {
        let digits = Digits::All;
        tree.figure(node, measure).map(|figure| Printed {
            value: figure.number,
            digits,
        })
    };
    Row {
        account: tree.cluster[account].name.clone(),
        user: row.is_user().then(|| row.name.clone()),
        partition: row.partition.clone(),
        shares: row.shares,
        usage: Some(Usage::Exact(row.usage)),
        norm_shares: printed(Measure::NormShares),
        effective_usage: printed(Measure::EffectiveUsage),
        fairshare: printed(Measure::FairShare),
        ..Row::default()
    }
}
