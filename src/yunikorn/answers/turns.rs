//! Who goes next, and why pods wait.

use super::{paragraphs, table};
use crate::answer::{Action, Effect, Part};
use crate::prose::{Prose, counted};
use crate::walk::StepName;
use crate::yunikorn::amounts::{called, spoken};
use crate::yunikorn::columns::Measure;
use crate::yunikorn::explained::Explained;
use crate::yunikorn::steps::COMPARE;
use crate::yunikorn::words::{UNSURE_ORDER, ordinal};
use crate::{NodeId, prose};

pub fn next(tree: &Explained) -> Vec<Part> {
    let (turns, mut parts) = (tree.turns(), paragraphs([tree.finish()]));
    let row = |&node: &NodeId| {
        let cell = |measure| prose!("{}", tree.link(node, measure, tree.text(node, measure)));
        vec![
            cell(Measure::Turn),
            prose!("{}", tree.name(node)),
            cell(Measure::Pending),
            cell(Measure::Headroom),
        ]
    };
    if !turns.is_empty() {
        parts.extend(table(
            &["Turn", "Queue", "Pending", "Headroom"],
            turns.iter().map(row),
        ));
    }
    parts
}

pub fn waiting(tree: &Explained, node: NodeId) -> Vec<Part> {
    let own = &tree[node];
    let short = own.pending.above(&own.headroom).next().map(|(kind, asked, left)| {
        prose!(
            "Not all of them fit: they ask for {}, and there is room for {}. The tightest limit on {} is that of {}.",
            tree.link(node, Measure::Pending, spoken(kind, asked)),
            tree.link(node, Measure::Headroom, spoken(kind, left)),
            called(kind),
            tree.tightest(node, kind).map(|above| tree.holder(above))
        )
    });
    let mut others = vec!["a single node with room for the pod"];
    if tree
        .shape
        .ancestry(node)
        .any(|above| tree[above].max_applications > 0)
    {
        others.push("a free place under maxapplications");
    }
    others.push("room under any user or group limit");
    let fits = prose!(
        "No max is in the way: there is room for all the {} that they ask for. Each pod also needs {}, which this tree does not show.",
        tree.told(node, Measure::Pending),
        Prose::list(&others, others.len())
    );
    let mut told = match tree.blocked(node).or(short) {
        Some(obstacle) => vec![obstacle],
        None => [vec![fits], tree.size_caveats(&own.pending)].concat(),
    };
    if let Some(turn) = own
        .standing
        .map(|standing| standing.turn)
        .filter(|&turn| turn > 0)
    {
        let (name, caveat) = (tree.name(node), tree.turn_caveat(node));
        let place = tree.link(node, Measure::Turn, ordinal(turn));
        told.push(match turn {
            _ if tree.is_tied(node) => prose!(
                "{} has no fixed turn, because of a tie. The table shows one possible order.",
                name
            ),
            _ if caveat.is_some() => prose!("{} may be {} in line.", name, place).then(caveat),
            1 => prose!("{} is first in line for free resources.", name),
            _ => prose!(
                "{} is {} in line: free resources are offered to {} before it.",
                name,
                place,
                counted(turn - 1, "other queue")
            ),
        });
    }
    told.extend(tree.way_to_turn(node));
    let mut parts = paragraphs(told);
    parts.push(Part::Actions(vec![Action::new(
        "Compare with another queue…",
        Effect::Compare(None),
    )]));
    parts
}

pub fn ahead(tree: &Explained, node: NodeId, other: NodeId) -> Vec<Part> {
    let way = |node| {
        tree.shape
            .ancestry(node)
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
    };
    let Some((ours, theirs)) = way(node).zip(way(other)).find(|pair| pair.0 != pair.1) else {
        return paragraphs(["One is inside the other, so they are never compared.".into()]);
    };
    let parent = tree.shape.parent(ours).unwrap_or(ours);
    let mut told = Vec::new();
    if (ours, theirs) != (node, other) {
        told.push(prose!(
            "Only siblings are compared, so it is settled in {}, between {} and {}.",
            tree.name(parent),
            tree.name(ours),
            tree.name(theirs)
        ));
    }
    let turn = |node: NodeId| tree[node].standing.map_or(0, |standing| standing.turn);
    let out_of_line = [node, other].into_iter().find(|&each| turn(each) == 0);
    told.extend(match out_of_line {
        Some(idle) => tree.way_to_turn(idle),
        None if turn(ours) < turn(theirs) => vec![tree.ahead_because(ours, theirs)],
        None => vec![tree.ahead_because(theirs, ours)],
    });
    told.extend((out_of_line.is_none() && !tree.is_firm(ours)).then(|| UNSURE_ORDER.into()));
    told.extend(
        [node, other]
            .into_iter()
            .filter_map(|each| tree.blocked(each)),
    );
    let row = |&each: &NodeId| {
        let cell = |measure| prose!("{}", tree.link(each, measure, tree.text(each, measure)));
        let cells = [
            Measure::Priority,
            Measure::Ratio,
            Measure::Allocated,
            Measure::Guaranteed,
        ]
        .map(cell);
        [prose!("{}", tree.name(each))]
            .into_iter()
            .chain(cells)
            .collect()
    };
    let mut parts = paragraphs(told);
    parts.extend(table(
        &[
            "Queue",
            "Priority",
            "Usage ratio",
            "Allocated",
            "Guaranteed",
        ],
        [ours, theirs].iter().map(row),
    ));
    if out_of_line.is_none() {
        let step = StepName {
            node: parent,
            kind: COMPARE.key.into(),
        };
        parts.push(Part::Actions(vec![Action::new(
            "Show that step",
            Effect::Seek(step),
        )]));
    }
    parts
}
