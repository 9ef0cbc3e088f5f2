//! One tree under each of Slurm's algorithms.

use std::rc::Rc;

use super::paragraphs;
use crate::answer::{Action, Effect, Part};
use crate::slurm::columns::Measure;
use crate::slurm::explained::Explained;
use crate::slurm::method::{Formula, Method};
use crate::{NodeId, prose};

const MOST_ROWS: usize = 12;

pub fn answer(tree: &Explained, user: Option<NodeId>) -> Vec<Part> {
    let method = tree.cluster.method;
    let trees = Formula::ALL.map(|formula| {
        let mut cluster = (*tree.cluster).clone();
        cluster.switch_to(Method { formula, ..method });
        Explained::new(tree.origin.clone(), Rc::new(cluster), Vec::new())
    });
    // Those listed around the selected user, who are mostly their labmates.
    let place = user.and_then(|user| tree.cluster.users().position(|each| each == user));
    let first = place
        .unwrap_or(0)
        .saturating_sub(MOST_ROWS / 2)
        .min(tree.cluster.users().count().saturating_sub(MOST_ROWS));
    let row = |user| {
        let results = trees
            .iter()
            .map(|each| each.short(user, Measure::FairShare).text.into());
        [tree.name_in_account(user)]
            .into_iter()
            .chain(results)
            .collect()
    };
    let heading = ["User"]
        .into_iter()
        .chain(Formula::ALL.map(|formula| formula.algorithm().name));
    let users = tree.cluster.users().skip(first).take(MOST_ROWS);
    let is_unknown = |user| {
        trees
            .iter()
            .any(|each| each.number(user, Measure::FairShare).is_none())
    };
    let (lacks_some, rows) = (users.clone().any(is_unknown), users.map(row));

    let text = "Fair Tree ranks users, so everyone in a better account beats everyone in a worse one. The other two score each user alone, so a light user in a heavy account can come out ahead. Compare the order, not the numbers.";
    let unknown =
        lacks_some.then(|| "“?” stands where it takes rows that the paste does not show.".into());
    let count = tree.cluster.users().count();
    let more = (count > MOST_ROWS).then(|| {
        prose!(
            "These are {} of the {} users. Switch the algorithm to see them all.",
            MOST_ROWS,
            count
        )
    });
    let others = Formula::ALL
        .into_iter()
        .filter(|&formula| formula != method.formula)
        .map(Formula::algorithm);
    let switch = others.map(|other| {
        let effect = Effect::Setting {
            key: "algorithm",
            value: other.key.into(),
        };
        Action::new(format!("Switch to {}", other.name), effect)
    });
    let mut parts = vec![Part::Table(
        [heading.map(Into::into).collect()]
            .into_iter()
            .chain(rows)
            .collect(),
    )];
    parts.extend(paragraphs([more, Some(text.into()), unknown]));
    parts.push(Part::Actions(switch.collect()));
    parts
}
