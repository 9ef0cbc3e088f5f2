//! One tree under each of Slurm's algorithms.

use std::rc::Rc;

use super::{headings, paragraphs};
use crate::answer::{Action, Effect, Part};
use crate::pace::Pace;
use crate::slurm::columns::Measure;
use crate::slurm::explained::Explained;
use crate::slurm::method::{Formula, Method};
use crate::slurm::progress::Progress;
use crate::{NodeId, prose};

const MOST_ROWS: usize = 12;

pub async fn answer(tree: &Explained, user: Option<NodeId>, pace: &dyn Pace) -> Vec<Part> {
    let method = tree.cluster.method;
    let users: Vec<NodeId> = tree.cluster.users().collect();
    let count = users.len();
    // Those listed around the selected user, who are mostly their labmates.
    let place = users.iter().position(|&each| Some(each) == user);
    let first =
        (place.unwrap_or(0).saturating_sub(MOST_ROWS / 2)).min(count.saturating_sub(MOST_ROWS));
    let users = &users[first..count.min(first + MOST_ROWS)];

    let mut rows = vec![headings(&["User"])];
    rows.extend(users.iter().map(|&user| vec![tree.name_in_account(user)]));
    let mut lacks_some = false;
    let progress = Progress::expecting(pace, 2 * count);
    for formula in Formula::ALL {
        progress.step(count).await;
        let tree = match formula == method.formula {
            true => tree,
            false => &switched(tree, Method { formula, ..method }, &progress).await,
        };
        rows[0].push(formula.algorithm().name.into());
        let number = |&user: &NodeId| tree.number(user, Measure::FairShare);
        let numbers: Vec<_> = users.iter().map(number).collect();
        lacks_some |= numbers.contains(&None);
        let text = tree.aligned(numbers.iter().flatten().copied());
        for ((row, &user), number) in rows[1..].iter_mut().zip(users).zip(&numbers) {
            let unknown = || tree.short(user, Measure::FairShare).text;
            row.push(number.map_or_else(unknown, &text).into());
        }
    }

    let text = "Fair Tree ranks users, so everyone in a better account beats everyone in a worse one. The other two score each user alone, so a light user in a heavy account can come out ahead. Compare the order, not the numbers.";
    let unknown =
        lacks_some.then(|| "“?” stands where it takes rows that the paste does not show.".into());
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
    let mut parts = vec![Part::Table(rows)];
    parts.extend(paragraphs([more, Some(text.into()), unknown]));
    parts.push(Part::Actions(switch.collect()));
    parts
}

async fn switched(tree: &Explained, method: Method, progress: &Progress<'_>) -> Explained {
    let mut cluster = (*tree.cluster).clone();
    cluster.switch_to(method);
    let origin = tree.origin.clone();
    Explained::new(origin, Rc::new(cluster), Vec::new(), None, progress).await
}
